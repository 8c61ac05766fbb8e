//! Which characters or words a string is made of.

use std::collections::BTreeSet;

use regex_lite::Captures;

use super::draft::{Drafting, SAMPLES};
use crate::input::{alphabet_of, quoted};
use crate::statement::layout::parts::Field;
use crate::statement::layout::prose::in_digits;
use crate::statement::pattern::{pattern, rewritten};
use crate::statement::text::written::words;

/// The most words of the samples that a rule lists.
const MOST_WORDS: usize = 200;

impl Drafting<'_> {
    /// Whether a sentence or a formula allows just the characters that some string has been given.
    pub fn is_alphabet(&self, text: &str) -> bool {
        let is_named = |name: &&String| !text.contains('<') || words(text).any(|word| word.base == *name);
        self.strings.iter().filter(is_named).any(|name| {
            let letters = letters_in(text, &|letter| !self.is_name(&letter.to_string()));
            let said = (!letters.is_empty()).then(|| format!("{name} in {}", alphabet_of(letters)));
            said.is_some_and(|said| self.rules.iter().any(|rule| rule.0 == said))
        })
    }
}

/// The rule that says which characters or words a string has, and its source.
pub fn contents<'a>(
    drafting: &Drafting<'a>,
    field: &Field,
    tokens: &[String],
    about: &[&'a str],
) -> (String, &'a str) {
    let seen = BTreeSet::from_iter(
        tokens.iter().flat_map(|token| token.chars()).chain(field.is_phrase.then_some(' ')),
    );
    let everywhere = Vec::from_iter(drafting.sections.rules_and_story().map(String::as_str));
    // In "S and T have 1 or more letters", none of the three is a letter of theirs.
    let is_letter = |letter: char| {
        let is_name = || drafting.layout.fields().any(|field| field.mention.name.chars().eq([letter]));
        seen.contains(&letter)
            || !(is_name() || letter.is_ascii_digit() && !seen.iter().any(char::is_ascii_digit))
    };
    let letters_in = |sentence: &str| {
        let mut letters = letters_in(sentence, &is_letter);
        letters.extend((field.is_phrase && !letters.is_empty()).then_some(' '));
        letters
    };
    let listed = |sentences: &[&'a str]| {
        let quotes = sentences.iter().flat_map(|it| pattern!(r#""([^" ]{1,20})""#).captures_iter(it));
        let quotes = BTreeSet::from_iter(quotes.map(|found| found[1].to_owned()));
        let is_list = quotes.len() > 1
            && quotes.iter().any(|word| word.len() > 1)
            && !tokens.is_empty()
            && tokens.iter().all(|token| quotes.contains(token));
        is_list.then(|| {
            (
                format!(
                    "{} in {{{}}}",
                    field.name,
                    Vec::from_iter(quotes.iter().map(|word| quoted(word))).join(", ")
                ),
                sentences[0],
            )
        })
    };
    let covering = |sentences: &[&'a str]| {
        let mut letters = BTreeSet::new();
        // One sentence may do, or several in a row.
        let alone = sentences.iter().map(|sentence| (letters_in(sentence), *sentence));
        let together = sentences.iter().map(|sentence| {
            letters.extend(letters_in(sentence));
            (letters.clone(), *sentence)
        });
        alone.chain(together).find(|(letters, _)| !letters.is_empty() && letters.is_superset(&seen))
    };
    let is_listing = |sentence: &&&str| {
        field.mention.count.as_ref().is_none_or(|count| count.parse::<u8>().is_ok())
            && !pattern!(r"(?i)example|e\.g\.|instance|such as").is_match(sentence)
    };
    // The words stand in one sentence, or each at the start of an item.
    let items = Vec::from_iter(about.iter().copied().filter(|it| it.starts_with('"')));
    let alone = about.iter().chain(&everywhere).filter(is_listing).map(std::slice::from_ref);
    // "The first symbol is the rank ("6", ..., "A"), and the second is the suit (...)."
    let by_place = || {
        let (text, places) = (
            about.join(" "),
            pattern!(r"first (?:symbol|character)(.*?)second (?:one|symbol|character)(.*)"),
        );
        let [firsts, seconds] = places.captures(&text)?.extract().1.map(&letters_in);
        let all =
            BTreeSet::from_iter(firsts.iter().flat_map(|a| seconds.iter().map(move |b| format!("{a}{b}"))));
        let source = about.iter().find(|it| it.contains("first"))?;
        let words = Vec::from_iter(all.iter().map(|word| quoted(word))).join(", ");
        (all.len() <= MOST_WORDS && !tokens.is_empty() && tokens.iter().all(|token| all.contains(token)))
            .then(|| (format!("{} in {{{words}}}", field.name), *source))
    };
    alone.chain([&items[..]]).find_map(listed).or_else(by_place).unwrap_or_else(|| {
        let stated = covering(about).or_else(|| covering(&everywhere));
        // "n digits, the i-th of which is 1 if ..., and 0 otherwise".
        let is_of_flags = |it: &&&str| {
            pattern!(r"\b[01] if\b.*\b[01],? (otherwise|if)|in binary|which are 0 or 1|\(0 or 1\)")
                .is_match(it)
        };
        let flags = about.iter().find(is_of_flags).filter(|_| seen.iter().all(|it| "01".contains(*it)));
        let stated = flags.map(|source| (BTreeSet::from(['0', '1']), *source)).or(stated);
        // Letters and digits together have a form, such as a card's or a square's, that no alphabet says.
        let has = |kind: fn(&char) -> bool| seen.iter().any(kind);
        let has_any_length = about.iter().any(|it| it.contains(&format!("|{}|", field.mention.name)));
        let has_form = has(char::is_ascii_digit) && has(|it| !it.is_ascii_digit()) && !has_any_length;
        // A keyword stands in the layout as itself.
        let is_keyword = !tokens.is_empty() && tokens.iter().all(|token| *token == field.mention.name);
        if stated.is_none()
            && (has_form || is_keyword)
            && (field.mention.count.is_none() || field.count.is_some())
            && !field.is_phrase
        {
            let words = BTreeSet::from_iter(tokens.iter().map(|token| quoted(token)));
            if words.len() <= MOST_WORDS && tokens.iter().all(|token| token.len() <= 40) {
                return (format!("{} in {{{}}}", field.name, Vec::from_iter(words).join(", ")), SAMPLES);
            }
        }
        let is_lower = seen.len() > 6 && seen.iter().all(char::is_ascii_lowercase);
        let (letters, source) = stated.unwrap_or((
            if is_lower || seen.is_empty() { ('a'..='z').collect() } else { seen.clone() },
            SAMPLES,
        ));
        (format!("{} in {}", field.name, alphabet_of(letters)), source)
    })
}

/// The characters that a sentence allows. `is_letter` is asked about those that stand without quotes.
fn letters_in(sentence: &str, is_letter: &dyn Fn(char) -> bool) -> BTreeSet<char> {
    let kind_of_digits =
        |found: &Captures| if found.get(1).is_some() { String::new() } else { found[0].into() };
    let first_letters = |found: &Captures| {
        let first = if pattern!("upper|capital").is_match(&found[2]) { b'A' } else { b'a' };
        let count = in_digits(&found[1]).parse::<u8>().unwrap_or(26).clamp(1, 26);
        format!(r#""{}" to "{}""#, char::from(first), char::from(first + count - 1))
    };
    let sentence = &rewritten!(
        sentence,
        r#"("\w")(?:, "\w")*,? \.\.\. ?,? (?:or |and )?("\w")"# => "$1 to $2",
        r"\b(?:digits|letters) (\w), ?(?:\w, ?)*\.\.\. ?, ?(\w)\b|\{(a), b, (?:c, )?\.\.\. ?, (?:\w, )?(\w)\}" => r#""$1$3" to "$2$4""#,
        r"\b(?:of|has|have) length \d+|number of digits" => "",
        r"\bfirst (\d\d?|two|three|four|five|six|seven|eight|nine|ten) ((?:[a-zA-Z-]+ ){0,3})letters(?: of (?:the )?\w+ alphabet)?" => first_letters,
        r"lucky digits" => r#""4" and "7""#,
        r"\b(?:digits?|is a number) (?:from (\d) to|between (\d) and) (\d)\b" => r#""$1$2" to "$3""#,
        // Only the story or the samples tell which digits are "lucky".
        r"\bonly (?:(?:of|the|decimal|binary) digits|([a-z]+) digits)" => kind_of_digits,
        r"^(\d) ?<= ?[A-Za-z]_(?:\w+|\{[^}]*\}) ?<= ?(\d)$" => r#""$1" to "$2""#,
    );
    let (lower, mut letters) = (sentence.to_lowercase(), BTreeSet::new());
    let range = pattern!(r#"\b([a-zA-Z0-9])["']? ?(?:-{1,2}|–|\.\.\.|to|through) ?["']?([a-zA-Z0-9])\b"#);
    for found in range.captures_iter(sentence).filter(|found| {
        ["a", "A", "0"].contains(&&found[1])
            || ["\"", "'"].iter().any(|quote| sentence.contains(&format!("{quote}{}{quote}", &found[1])))
    }) {
        let [first, last] = [1, 2].map(|end| found[end].chars().next().unwrap_or_default());
        letters.extend((first..=last).filter(|_| {
            first.is_ascii_digit() == last.is_ascii_digit() && first.is_lowercase() == last.is_lowercase()
        }));
    }
    let singles = pattern!(r#"["']([^ ])["']|[ (]([A-Z.#*?@012])(?:,| and| or| \(|\.?$| denot| mean| is)"#)
        .captures_iter(sentence);
    letters.extend(
        singles
            .filter_map(|found| {
                found
                    .get(1)
                    .or(found.get(2))?
                    .as_str()
                    .chars()
                    .next()
                    .filter(|&letter| found.get(1).is_some() || is_letter(letter))
            })
            .filter(|letter| !letter.is_control()),
    );
    let codes = pattern!(r"(?i)\bascii\D{1,30}(\d\d) (?:to|and|through) (\d{2,3})\b").captures(sentence);
    let codes = codes.and_then(|found| Some(found[1].parse::<u8>().ok()?..=found[2].parse().ok()?));
    let codes = codes.filter(|_| !pattern!("exclud|except").is_match(&lower)).into_iter().flatten();
    letters.extend(codes.filter(u8::is_ascii_graphic).map(char::from));
    let (is_listed, named) =
        (letters.len() > 1, Vec::from_iter(letters.iter().copied().filter(char::is_ascii_alphabetic)));
    let has_listed = |case: fn(&char) -> bool| named.len() > 1 && named.iter().all(case);
    let (is_lower, is_upper) = (
        pattern!(r"lower.?case|lower-? and upper|small (english |latin )?letters").is_match(&lower),
        pattern!(r"upper.?case|upper-? and lower|capital").is_match(&lower),
    );
    let has_case = is_lower || is_upper || has_listed(char::is_ascii_lowercase);
    let is_either = !has_case && pattern!(r"(english|latin) (letters|alphabet)").is_match(&lower);
    // "the uppercase letters U and D" lists them all.
    letters.extend(
        ('a'..='z')
            .filter(|_| (is_lower || is_either) && !has_listed(char::is_ascii_lowercase))
            .collect::<Vec<_>>(),
    );
    letters.extend(
        ('A'..='Z')
            .filter(|_| (is_upper || is_either) && !has_listed(char::is_ascii_uppercase))
            .collect::<Vec<_>>(),
    );
    let is_binary =
        pattern!(r"binary (string|digit|seq|repr|number)|in binary|bit string|\bbits\b|zero(es|s)? and ones?|binary notation")
            .is_match(&lower);
    letters.extend(('0'..=if is_binary { '1' } else { '9' }).filter(|_| {
        is_binary
            || pattern!("digits|or an? digit|numerals|(can|may) \\w+ leading zero|\\b[a-z]-digit")
                .is_match(&lower)
                && !is_listed
    }));
    let signs = [
        (',', "commas"),
        ('.', "periods"),
        ('.', "full stops"),
        ('-', "hyphens"),
        ('_', "underscores"),
        ('\'', "apostrophes"),
        ('?', "question mark"),
        ('!', "exclamation marks"),
        ('*', "asterisks"),
    ];
    letters.extend(
        signs
            .iter()
            .filter(|sign| {
                lower.contains(sign.1)
                    && (lower.contains("letter") || "?*".contains(sign.0) && lower.contains("digits"))
            })
            .map(|it| it.0),
    );
    letters.extend("()".chars().filter(|_| pattern!(r"bracket (seq|string)|parenthes").is_match(&lower)));
    letters
}
