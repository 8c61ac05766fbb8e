//! Which names are strings and reals, and what they are made of.

use super::alphabet::contents;
use super::draft::{Drafting, SAMPLES};
use crate::statement::layout::mentions::{Mention, UNKNOWN};
use crate::statement::layout::parts::{Block, Field};
use crate::statement::layout::prose::in_digits;
use crate::statement::pattern::{pattern, rewritten};
use crate::statement::text::sections::Sections;
use crate::statement::text::written::words;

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
        let is_text = is_text(drafting, field, &about);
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
        // Hours and minutes, as in "00 <= h <= 23".
        let is_padded = tokens.iter().any(|token| !is_integer(token))
            && tokens.iter().all(|token| pattern!(r"^\d\d$").is_match(token))
            && is_called(field, &about, pattern!(r"\d ?<= ?([A-Za-z]+) ?<"));
        if is_padded {
            drafting.assume(format!("digits({}) = 2", field.name), SAMPLES);
            continue;
        }
        let real = pattern!(r"(?:real|floating.point) numbers? ((?:[A-Za-z](?:_\w+)?\b(?:, | and | )?)+)");
        match places {
            Some(places) if places.iter().any(|&places| places > 0) || is_called(field, &about, real) => {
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
    lengths.into_iter().for_each(|field| length(drafting, field));
}

/// Whether one of the sentences has the name where `kind` has its group.
fn is_called(field: &Field, about: &[&str], kind: &regex_lite::Regex) -> bool {
    let mut found = about.iter().flat_map(|sentence| kind.captures_iter(sentence));
    found.any(|found| words(&found[1]).any(|word| word.base == field.mention.name))
}

/// Whether the words make it a string, even if the samples have only digits there.
fn is_text(drafting: &Drafting, field: &Field, about: &[&str]) -> bool {
    let (tokens, mention) = (drafting.tokens_of(field), &field.mention);
    let is_count = drafting.layout.lines().iter().any(|line| {
        line.contains(&format!("[{}]", field.name)) || line.ends_with(&format!("repeat {}:", field.name))
    });
    let is_mentioned_so = mention.is_text
        && (mention.count.is_some() || mention.name.is_empty() || tokens.iter().any(|token| token.len() > 2));
    let has_length = is_called(field, about, pattern!(r"1 ?<= ?\|([A-Za-z]\w*)\| ?<= ?\d"))
        && field.count.is_none()
        && !tokens.iter().any(|token| token.starts_with('-'));
    let is_called_so = is_called(field, about, pattern!(r"string ([A-Za-z]\w*)"))
        || is_called(field, about, pattern!(r"[Ss]trings ([A-Za-z](?:_\w| and [A-Za-z]|, [A-Za-z])\b)"))
        || is_called(field, about, pattern!(r"\b([A-Za-z]\w*) (?:is a string|consists of)"))
        || is_called(field, about, pattern!(r"\b(\w and \w) (?:are strings|consist of)"))
        || is_called(field, about, pattern!(r"[Ee]ach character (?:in|of) ([A-Za-z]\w*)"));
    // A number that is told by its digits may be too long for a spec's, or start with any number of zeros.
    let in_digits = pattern!(
        r"(exactly|of|has|with) \d? ?[A-Za-z] (digits|zeroe?s and ones)|\b[a-z]-digit"
        r"|\b10\^[5-7] digits|length of .*representation"
        r"|(can|may) (have|contain) leading zero|binary (representation|notation)"
    );
    let is_long = field.count.is_none()
        && drafting.layout.block_of(field).1.fields().len() == 1
        && about.iter().any(|it| in_digits.is_match(it))
        && !is_called(field, about, pattern!(r"<=? ?([A-Za-z]\w*) ?<"));
    // "Integers s_i (1 <= s_i <= 9), the letters of the string s" are numbers all the same.
    let is_bounded =
        is_called(field, about, pattern!(r"\d ?<=? ?([A-Za-z](?:_\w+|_\{[^}]*\})?(?:, ?\w+)*) ?<"))
            && (mention.count.is_none() || field.count.is_some())
            && !has_length
            && tokens.iter().all(|token| is_integer(token) && token.len() < 10);
    !is_count && !is_bounded && (is_mentioned_so || has_length || is_called_so || is_long)
}

/// The length that a sentence gives a string, as it is written there.
pub fn stated_length(field: &Field, sentence: &str) -> Option<String> {
    let plain = rewritten!(
        sentence,
        r"\b([A-Za-z]), its length \(?([A-Za-z])\b" => "$1 of length $2",
        r" (?:is an? (\d+)-character string"
        r"|(?:contains|has|consists of) exactly (\w+) (?:letters|characters|digits))" => " of length $1$2",
        r"\blengths? of (?:the )?(?:strings? )?([\w{}, ]{1,14}?) "
        r"(?:is|are|equals?)(?: both| all| exactly| equal| to)* " => " $1 of length ",
    );
    let form = pattern!(
        r"\b((?:[A-Za-z](?:_\w|_\{[^}]*\})?(?:, |,? and ))*[A-Za-z](?:_\w|_\{[^}]*\})?)"
        r" (?:(?:is an?|are) [a-z ]+ )?of length "
        r"((?:\d ?\*? ?)?(?:[A-Za-z](?: ?[-+] ?\w)?|\(\w ?\+ ?\w\))|\d+)(?:$|[,.;)]| (?:[^bo\W]|o[^r]|\())"
    );
    let has_name = |names: &str| words(names).any(|word| word.base == field.mention.name);
    form.captures_iter(&plain).find(|found| has_name(&found[1])).map(|found| found[2].to_owned())
}

/// Ties a string's length to the name that gives it.
fn length(drafting: &mut Drafting, field: &Field) {
    let (layout, sections) = (drafting.layout, drafting.sections);
    // The samples were read word by word, and so show nothing of other spacing.
    if field.is_phrase {
        let name = &field.name;
        for rule in ["§[1] != \" \"", "§[len(§)] != \" \"", "avoids(§, \"  \")"] {
            drafting.propose(rule.replace('§', name), SAMPLES);
        }
    }
    // A square or a card has its letter and its digit in the samples' order.
    let has_both = |token: &&str| token.len() == 2 && token.matches(char::is_numeric).count() == 1;
    let has_alphabet = drafting.rules.iter().any(|rule| rule.0.starts_with(&format!("{} in [", field.name)));
    let tokens = drafting.tokens_of(field);
    if has_alphabet && !tokens.is_empty() && tokens.iter().all(has_both) && field.count.is_none() {
        let rules = ["len(§) = 2", "§[1] > \"9\"", "§[2] <= \"9\"", "§[1] <= \"9\"", "§[2] > \"9\""];
        rules.iter().for_each(|rule| _ = drafting.propose(rule.replace('§', &field.name), SAMPLES));
    }
    let told = sections.rules_and_story().find_map(|sentence| stated_length(field, sentence));
    let said = field.mention.count.as_ref().filter(|_| field.count.is_none()).or(told.as_ref());
    let source = field.mention.sentence.map_or("the layout", |sentence| &sections.input[sentence]);
    match said.map(|count| (layout.count(count, &[]), count)) {
        Some((Some(count), _)) if drafting.propose(format!("len({}) = {count}", field.name), source) => {}
        Some((None, name)) if let Some((_, other)) = drafting.aliases.iter().find(|it| it.0 == *name) => {
            drafting.propose(format!("len({}) = {other}", field.name), source);
        }
        Some((None, name)) if name.chars().all(char::is_alphabetic) => {
            drafting.aliases.push((name.clone(), format!("len({})", field.name)))
        }
        Some((None, count)) if let Some(name) = count.strip_suffix("-1").filter(|it| it.len() == 1) => {
            drafting.aliases.push((name.into(), format!("(len({}) + 1)", field.name)))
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
            // Strings with a total length need not be as long as they are many.
            if sections.rules().any(|it| {
                pattern!(r"(total|sum of( the)?) lengths? of (all )?(the |these )?(strings|words)")
                    .is_match(it)
            }) {
                names.retain(|name| layout.block_of(field).1.rows.as_ref() != Some(name));
            }
            let has_own_bound = sections
                .rules()
                .any(|it| it.contains(&format!("|{}", field.mention.name)) && !it.contains("| ="));
            let is_long = drafting.tokens_of(field).iter().any(|token| token.len() > 1);
            let is_of_many = |it: &&str| pattern!(r"string|word|length").is_match(it);
            let is_letter = !is_long
                && !has_own_bound
                && (pattern!(r"\b(a|single|one) (symbol|character|letter)\b").is_match(source)
                    || !sentences_about(field, sections).iter().any(is_of_many));
            let is_told = |form: &String| {
                sections.rules().any(|it| it.replace([' ', '*'], "").contains(&form.replace([' ', '*'], "")))
            };
            let formulas =
                names.iter().flat_map(|name| [format!("2 * {name}"), format!("2^{name}")]).filter(is_told);
            let mut lengths = names.iter().map(|name| name.to_string()).chain(formulas);
            let is_known = is_letter && drafting.propose(format!("len({}) = 1", field.name), SAMPLES)
                || is_long
                    && !has_own_bound
                    && lengths
                        .any(|length| drafting.propose(format!("len({}) = {length}", field.name), SAMPLES));
            let alias = spare_name(drafting).filter(|_| !is_known && !has_own_bound);
            drafting.aliases.extend(alias.map(|name| (name, format!("len({})", field.name))));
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
            && block.fields().iter().all(|it| {
                *it.mention == Mention::default()
                    && it.parts.is_empty()
                    && !it.count.as_ref().is_some_and(is_name)
            })
    };
    // The words give a formula, and one sample happens to fit a number.
    let is_by_chance = |field: &&Field| {
        let is_number = |count: &String| !count.contains(char::is_alphabetic);
        field.count.as_ref().is_some_and(is_number)
            && field.mention.count.as_ref().is_some_and(|said| !is_number(said) && said != UNKNOWN)
    };
    let guessed =
        drafting.layout.blocks.iter().filter(is_guessed).filter_map(|it| it.fields().first().copied());
    let unknown = drafting.layout.fields().filter(|it| is_unknown(it) || is_by_chance(it)).chain(guessed);
    let whole = drafting
        .layout
        .is_far_fetched
        .then(|| "The layout reads the samples, but is not the one that the words describe.".into());
    unknown
        .map(|field| format!("The form of the line `{}` was not understood.", field.name))
        .chain(whole)
        .collect()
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
        words(sentence).any(|word| word.base == field.mention.name && !word.is_article(sentence))
    });
    near.map(|near| near.1).chain(naming).map(String::as_str).collect()
}

fn decimals(drafting: &mut Drafting, field: &Field, places: &[usize], about: &[&str]) {
    let (least, most) =
        (places.iter().copied().min().unwrap_or(0), places.iter().copied().max().unwrap_or(0).min(24));
    let said = about.iter().find_map(|&sentence| {
        let found =
            pattern!(r"(exactly |with |has )?(\d\d?|one|two|three|four|five|six) (?:digits? after|decimal)")
                .captures(sentence)?;
        let said = in_digits(&found[2]).parse().ok()?;
        (most..=24).contains(&said).then_some((
            if found.get(1).is_some() && least == said { "=" } else { "<=" },
            said,
            sentence,
        ))
    });
    let (sign, places, source) = said.unwrap_or(("<=", most.max(1), SAMPLES));
    drafting.assume(format!("decimals({}) {sign} {places}", field.name), source);
}
