//! Which names are strings and reals, and what they are made of.

use std::collections::BTreeSet;

use super::draft::Drafting;
use super::layout::{Block, Field};
use super::mentions::{Mention, words};
use super::pattern::{pattern, rewritten};
use super::sections::Sections;
use crate::input::quoted;

pub const SAMPLES: &str = "as in the samples";

/// The most words of the samples that a rule lists.
const MOST_WORDS: usize = 200;

fn is_integer(token: &str) -> bool {
    pattern!(r"^(0|-?[1-9]\d*)$").is_match(token)
}

/// Gives every string its alphabet and its length, and every real its decimals.
pub fn declare(drafting: &mut Drafting) {
    let (layout, sections) = (drafting.layout, drafting.sections);
    let mut lengths = Vec::new();
    for field in layout.fields() {
        if !field.parts.is_empty() {
            drafting.declare_parts(field);
            continue;
        }
        let tokens = Vec::from_iter(drafting.tokens_of(field).iter().map(|token| token.to_string()));
        let about = sentences_about(field, sections);
        let is_called = |kind: &regex_lite::Regex| {
            about.iter().any(|it| {
                kind.captures_iter(it)
                    .any(|found| words(&found[1]).any(|word| word.base == field.mention.name))
            })
        };
        let is_count = layout.lines().iter().any(|line| {
            line.contains(&format!("[{}]", field.name)) || line.ends_with(&format!("repeat {}:", field.name))
        });
        let is_text = !is_count
            && (field.mention.is_text
                && (field.mention.count.is_some()
                    || field.mention.name.is_empty()
                    || tokens.iter().any(|token| token.len() > 2))
                || is_called(pattern!(r"string ([A-Za-z]\w*)"))
                || is_called(pattern!(r"1 ?<= ?\|([A-Za-z]\w*)\| ?<= ?\d"))
                    && field.count.is_none()
                    && !tokens.iter().any(|token| token.starts_with('-'))
                || is_called(pattern!(r"\b([A-Za-z]\w*) (?:is a string|consists of)")));
        let places = tokens.iter().map(|token| {
            pattern!(r"^-?(?:0|[1-9]\d*)(?:\.(\d+))?$")
                .captures(token)
                .map(|found| found.get(1).map_or(0, |it| it.len()))
        });
        let places = places.collect::<Option<Vec<usize>>>().filter(|_| !is_text);
        if drafting.rules.iter().any(|rule| {
            rule.0.starts_with(&format!("{} in", field.name))
                || rule.0.contains(&format!("decimals({})", field.name))
        }) {
            continue;
        }
        match places {
            Some(places)
                if places.iter().any(|&places| places > 0)
                    || is_called(pattern!(
                        r"(?:real|floating.point) numbers? ((?:[A-Za-z](?:_\w+)?\b(?:, | and | )?)+)"
                    )) =>
            {
                decimals(drafting, field, &places, &about)
            }
            _ if !is_text && tokens.iter().all(|token| is_integer(token)) => {}
            _ => {
                drafting.strings.push(field.name.clone());
                let (rule, source) = contents(drafting, field, &tokens, &about);
                drafting.assume(rule, source);
                lengths.push(field);
            }
        }
    }
    layout.fields().for_each(|field| drafting.bound_parts(field));
    for field in lengths {
        // The samples were read word by word, and so show nothing of other spacing.
        if field.is_phrase {
            let name = &field.name;
            for rule in ["§[1] != \" \"", "§[len(§)] != \" \"", "avoids(§, \"  \")"] {
                drafting.propose(rule.replace('§', name), SAMPLES);
            }
        }
        let told = sections.rules_and_story().find_map(|sentence| {
            let all = pattern!(r"\b([A-Za-z]) (?:is an? [a-z ]+ )?of length (\d? ?\*? ?[A-Za-z])\b")
                .captures_iter(sentence);
            let own = pattern!(r"\b([A-Za-z]), its length \(?([A-Za-z])\b").captures(sentence);
            all.chain(own).find(|found| found[1] == field.mention.name).map(|found| found[2].to_owned())
        });
        let said = field.mention.count.as_ref().or(told.as_ref()).filter(|_| field.count.is_none());
        let source = field.mention.sentence.map_or("the layout", |sentence| &sections.input[sentence]);
        match said.map(|count| (layout.count(count, &[]), count)) {
            Some((Some(count), _)) if drafting.propose(format!("len({}) = {count}", field.name), source) => {}
            Some((None, name)) if name.chars().all(char::is_alphabetic) => {
                drafting.aliases.push((name.clone(), format!("len({})", field.name)))
            }
            _ => {
                // A name that counts nothing else is likelier to be the length.
                let earlier = layout
                    .fields()
                    .take_while(|other| other.name != field.name)
                    .filter(|other| !layout.is_repeated(other) && !drafting.is_string(other))
                    .filter(|other| !drafting.counts_cases(other));
                let mut names = Vec::from_iter(earlier.map(|other| &other.name));
                names.sort_by_key(|name| layout.blocks.iter().any(|block| block.rows.as_ref() == Some(name)));
                let has_own_bound = sections
                    .rules()
                    .any(|it| it.contains(&format!("|{}", field.mention.name)) && !it.contains("| ="));
                let is_long = drafting.tokens_of(field).iter().any(|token| token.len() > 1);
                let is_letter = !is_long
                    && !has_own_bound
                    && !sentences_about(field, sections)
                        .iter()
                        .any(|it| pattern!(r"string|word|length").is_match(it));
                let is_known = is_letter && drafting.propose(format!("len({}) = 1", field.name), SAMPLES)
                    || is_long
                        && !has_own_bound
                        && names
                            .into_iter()
                            .any(|name| drafting.propose(format!("len({}) = {name}", field.name), SAMPLES));
                let alias = spare_name(drafting).filter(|_| !is_known && !has_own_bound);
                drafting.aliases.extend(alias.map(|name| (name, format!("len({})", field.name))));
            }
        }
    }
}

/// The lines whose form tests may break, such as one of numbers and words that is only known by its characters.
pub fn unknown_forms(drafting: &Drafting) -> Vec<String> {
    let is_unknown = |field: &&Field| {
        let is_its_alphabet = |rule: &str| rule.starts_with(&format!("{} in [", field.name));
        field.is_phrase
            && drafting.rules.iter().any(|(rule, source)| is_its_alphabet(rule) && source == SAMPLES)
            && drafting.tokens_of(field).iter().any(|token| is_integer(token))
    };
    // Neither the words nor a count lead to such a line, so it may only happen to fit the samples.
    let is_name = |count: &String| drafting.layout.fields().any(|it| it.name == *count);
    let is_guessed = |block: &&Block| {
        !block.rows.as_ref().is_some_and(is_name)
            && block
                .fields()
                .iter()
                .all(|it| it.mention == Mention::default() && !it.count.as_ref().is_some_and(is_name))
    };
    let guessed =
        drafting.layout.blocks.iter().filter(is_guessed).filter_map(|it| it.fields().first().copied());
    let unknown = drafting.layout.fields().filter(is_unknown).chain(guessed);
    unknown.map(|field| format!("The form of the line `{}` was not understood.", field.name)).collect()
}

/// A name with bounds that stands for nothing in the input, as `n` does for the length of a string.
fn spare_name(drafting: &Drafting) -> Option<String> {
    let bounded = drafting
        .sections
        .rules()
        .flat_map(|sentence| pattern!(r"\d ?<= ?([LNln]) ?<= ?\d").captures_iter(sentence));
    bounded.map(|found| found[1].to_owned()).find(|name| {
        drafting.layout.fields().all(|field| field.mention.name != *name)
            && drafting.aliases.iter().all(|alias| alias.0 != *name)
    })
}

/// The sentence that brings a name in, those that follow it closely, and those that have the name.
pub fn sentences_about<'a>(field: &Field, sections: &'a Sections) -> Vec<&'a str> {
    let near = field.mention.sentence.map_or(&[][..], |start| &sections.input[start..]);
    let near = near.iter().enumerate().take_while(|(step, it)| {
        *step == 0 || !pattern!(r"\b(next|second|third|last|following) .{0,12}lines?\b").is_match(it)
    });
    let naming = sections.rules().filter(|sentence| {
        words(sentence).any(|word| {
            word.base == field.mention.name
                && (word.base != "a" || !word.index.is_empty() || pattern!(r"^a (is|and)").is_match(sentence))
        })
    });
    near.map(|near| near.1).chain(naming).map(String::as_str).collect()
}

fn decimals(drafting: &mut Drafting, field: &Field, places: &[usize], about: &[&str]) {
    let (least, most) =
        (places.iter().copied().min().unwrap_or(0), places.iter().copied().max().unwrap_or(0).min(24));
    let said = about.iter().find_map(|&sentence| {
        let found = pattern!(r"(exactly )?(\d\d?|one|two|three|four|five|six) (?:digits? after|decimal)")
            .captures(sentence)?;
        let said = found[2].parse().ok().or(["one", "two", "three", "four", "five", "six"]
            .iter()
            .position(|word| *word == &found[2])
            .map(|at| at + 1))?;
        (most..=24).contains(&said).then_some((
            if found.get(1).is_some() && least == said { "=" } else { "<=" },
            said,
            sentence,
        ))
    });
    let (sign, places, source) = said.unwrap_or(("<=", most, SAMPLES));
    drafting.assume(format!("decimals({}) {sign} {places}", field.name), source);
}

/// The rule that says which characters or words a string has, and its source.
fn contents<'a>(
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
    let listed = |sentence: &&'a str| {
        let quotes = BTreeSet::from_iter(
            pattern!(r#""([^" ]{1,20})""#).captures_iter(sentence).map(|found| found[1].to_owned()),
        );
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
                *sentence,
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
    about.iter().chain(&everywhere).filter(is_listing).find_map(listed).unwrap_or_else(|| {
        let stated = covering(about).or_else(|| covering(&everywhere));
        // Letters and digits together have a form, such as a card's or a square's, that no alphabet says.
        let has = |kind: fn(&char) -> bool| seen.iter().any(kind);
        let has_form = has(char::is_ascii_digit) && has(|it| !it.is_ascii_digit());
        if stated.is_none()
            && has_form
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
        (format!("{} in {}", field.name, crate::input::alphabet_of(letters)), source)
    })
}

/// The characters that a sentence allows. `is_letter` is asked about those that stand without quotes.
fn letters_in(sentence: &str, is_letter: &dyn Fn(char) -> bool) -> BTreeSet<char> {
    let sentence =
        &rewritten!(sentence, r#"("\w")(?:, "\w")*,? \.\.\. ?,? (?:or |and )?("\w")"# => "$1 to $2");
    let (lower, mut letters) = (sentence.to_lowercase(), BTreeSet::new());
    let range = pattern!(r#"\b([a-zA-Z0-9])["']? ?(?:-{1,2}|–|\.\.\.|to|through) ?["']?([a-zA-Z0-9])\b"#);
    for found in range.captures_iter(sentence).filter(|found| {
        ["a", "A", "0"].contains(&&found[1]) || sentence.contains(&format!("\"{}\"", &found[1]))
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
    let is_listed = letters.len() > 1;
    let (is_lower, is_upper) = (
        pattern!(r"lower.?case|lower-? and upper|small (english |latin )?letters").is_match(&lower),
        pattern!(r"upper.?case|upper-? and lower|capital").is_match(&lower),
    );
    let is_either =
        !is_lower && !is_upper && pattern!(r"(english|latin) (letters|alphabet)").is_match(&lower);
    // "the uppercase letters U and D" lists them all.
    letters.extend(
        ('a'..='z')
            .filter(|_| {
                (is_lower || is_either) && !(is_listed && letters.iter().all(char::is_ascii_lowercase))
            })
            .collect::<Vec<_>>(),
    );
    letters.extend(
        ('A'..='Z')
            .filter(|_| {
                (is_upper || is_either) && !(is_listed && letters.iter().all(char::is_ascii_uppercase))
            })
            .collect::<Vec<_>>(),
    );
    let is_binary = pattern!(r"binary (string|digit|seq|repr)|bit string|\bbits\b|zero(es|s)? and ones?")
        .is_match(&lower);
    letters.extend(
        ('0'..=if is_binary { '1' } else { '9' })
            .filter(|_| is_binary || pattern!("digits|numerals").is_match(&lower) && !is_listed),
    );
    let signs = [
        (',', "commas"),
        ('.', "periods"),
        ('.', "full stops"),
        ('-', "hyphens"),
        ('_', "underscores"),
        ('\'', "apostrophes"),
        ('?', "question marks"),
        ('!', "exclamation marks"),
    ];
    letters.extend(
        signs.iter().filter(|sign| lower.contains(sign.1) && lower.contains("letters")).map(|it| it.0),
    );
    letters.extend("()".chars().filter(|_| pattern!(r"bracket (seq|string)|parenthes").is_match(&lower)));
    letters
}
