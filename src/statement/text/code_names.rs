//! Names that are set in code font, as olympiads do: `from[i]`, `N`. Code font otherwise marks a literal.

use std::collections::BTreeSet;

use regex_lite::Captures;

use crate::statement::pattern::{pattern, rewritten};

/// `"from"[i]`, `"from[i]"` and `"from["i"]"` as `From_{i}`.
pub fn with_indices(text: &str) -> String {
    let indexed = |found: &Captures| {
        let second = found.get(3).map_or(String::new(), |it| format!(",{}", it.as_str()));
        format!("{}_{{{}{second}}}", as_name(&found[1]), &found[2])
    };
    rewritten!(
        text,
        r#""(\w+)\[" ?([\w+ -]{1,7}?) ?"\]\[" ?(\w) ?"\]""# => "$1[$2][$3]",
        r#""(\w+)\[" ?([\w+ -]{1,7}?) ?"\]""# => "$1[$2]",
        r#""([A-Za-z]\w*)" ?(\[[\w+ -]{1,7}\])"# => "$1$2",
        r#""([A-Za-z]\w*(?:\[[\w+ -]{1,7}\]){1,2})""# => "$1",
        r"\b([A-Za-z]\w+)\[ ?(\w(?: ?[+-] ?1)?) ?\](?:\[(\w)\])?" => indexed,
    )
}

/// Takes the quotes off the words that a formula bounds, wherever they stand.
pub fn unquoted<const N: usize>(texts: [String; N]) -> [String; N] {
    let bounded = pattern!(r#"\d ?<=? ?((?:"\w+" ?(?:,|<=?) ?)*"\w+")|((?:"\w+", ?)*"\w+") ?[<>]=? ?\d"#);
    let quoted = pattern!(r#""([A-Za-z]\w*)""#);
    let lists = texts.iter().flat_map(|text| bounded.find_iter(text));
    let names =
        BTreeSet::from_iter(lists.flat_map(|list| quoted.find_iter(list.as_str())).map(|it| it.as_str()));
    let bare =
        |found: &Captures| if names.contains(&found[0]) { as_name(&found[1]) } else { found[0].into() };
    texts.each_ref().map(|text| quoted.replace_all(text, bare).into_owned())
}

/// Without underscores, which would start an index, and unlike a small word of the prose around it.
fn as_name(code: &str) -> String {
    match code {
        "from" | "to" | "on" | "in" | "at" | "by" | "of" | "for" => code[..1].to_uppercase() + &code[1..],
        _ if pattern!(r"^[A-Za-z]+_[ij]$").is_match(code) => code.into(),
        _ => code.replace('_', ""),
    }
}
