//! Text copied from a browser, where a formula may come twice and has lost what was raised or lowered.

use regex_lite::Captures;

use crate::statement::pattern::{pattern, rewritten};

const MAX_FORMULA: usize = 60;

/// `plain` has been through `markup::plain`.
pub fn with_scripts(plain: &str) -> String {
    // Only a text with no power at all can have lost them.
    let text = match plain.contains('^') {
        true => plain.to_owned(),
        false => rewritten!(
            plain,
            r"(<=?|>=?|\*|exceed|most|than) ?(-?)10 ?([3-9]|1[0-8])\b" => "$1 ${2}10^$3",
            r"(^|[( ])-10 ?([3-9]|1[0-8]) ?<" => "$1-10^$2 <",
            r"(<=?) ?2 ?(3[0-2]|6[0-3])\b" => "$1 2^$2",
        ),
    };
    if pattern!(r"_\D").is_match(&text) {
        return text;
    }
    let is_word = |found: &str| {
        ["an", "in", "on", "am", "at", "it", "is", "as", "hi", "ok", "HH", "MM"].contains(&found)
    };
    let lowered = |found: &Captures| {
        if is_word(&found[0]) { found[0].to_owned() } else { format!("{}_{}", &found[1], &found[2]) }
    };
    rewritten!(
        text,
        r"\b([a-zA-Z])[ _]?([012])\b(,? ?)(\.\.\.,? ?)[a-zA-Z] ?([a-zA-Z]) ?"
        r"([+-] ?\d)?" => "${1}_$2$3$4${1}_{$5$6}",
        r"\b([a-zA-Z])(\d|i|j|i,?j|[NMQKHW])\b" => lowered,
        r"\b([A-Z]) (i|j|\d)\b" => "${1}_$2",
    )
}

/// Each formula once. It may stand twice, or before and after its source.
pub fn once_each(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let is_edge = |at: usize| letters.get(at).is_none_or(|letter| !letter.is_alphanumeric());
    let is_formula = |part: &[char]| {
        let is_sign = |letter: &char| "≤≥<≠…⋅=−".contains(*letter);
        let is_name = matches!(part, [first] | [first, 'i' | 'j' | '0'..='9'] if first.is_ascii_alphabetic());
        (is_name || part.iter().any(is_sign)) && !part.contains(&' ') && !part.contains(&'\n')
    };
    let (mut kept, mut at) = (String::new(), 0);
    while at < letters.len() {
        let rest = &letters[at..];
        let repeat = |length: usize| {
            let formula = rest.get(..length).filter(|formula| is_formula(formula))?;
            let is_source = |middle: &[char]| {
                middle.is_empty()
                    || middle == formula
                    || !middle.contains(&'\n') && middle.iter().any(|it| "\\^_".contains(*it))
            };
            let is_again = |&gap: &usize| {
                rest[length..].get(gap..gap + length) == Some(formula) && is_edge(at + 2 * length + gap)
            };
            let gap =
                (0..=3 * length).filter(is_again).find(|&gap| is_source(&rest[length..length + gap]))?;
            Some((if gap > 0 { &rest[length..length + gap] } else { formula }, 2 * length + gap))
        };
        let word = rest.iter().take(MAX_FORMULA).take_while(|letter| !letter.is_whitespace()).count();
        let (part, length) = (at == 0 || is_edge(at - 1))
            .then(|| (1..=word).rev().find_map(repeat))
            .flatten()
            .unwrap_or((&rest[..1], 1));
        kept.extend(part);
        at += length;
    }
    kept
}

/// Whether it shows signs of having formulas twice.
pub fn has_repeats(text: &str) -> bool {
    // In `hh:mm` it is a format.
    !text.contains('$')
        && pattern!(r"(^|[^:./-])\b(nn|NN|tt|mm|kk|nnn|NNN)\b[^:/-]|\d≤[^ ]*≤\d+\d(≤| \\le)").is_match(text)
}
