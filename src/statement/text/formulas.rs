//! The comparisons in a sentence.

use super::written::words;
use crate::statement::pattern::{pattern, rewritten};

/// A formula of a statement's, with the signs that a spec needs.
pub fn arithmetic(text: &str) -> String {
    rewritten!(
        text,
        r"[{\[]" => "(",
        r"[}\]]" => ")",
        r"\b(\d+) ?([a-df-zA-DF-Z(])" => "$1 * $2",
        r"(\b[A-Za-z]|\)) ?\(([^()]*[-+])" => "$1 * ($2",
        r"\b([A-Z]) ([A-Z])\b" => "$1 * $2",
        r"\)([A-Za-z(])" => ") * $1",
        r"\) ([A-Za-z]\b|\()" => ") * $1",
        r" ?(<=|>=|!=|<|>|=) ?" => " $1 ",
        r" ?\^ ?" => "^",
        r" *, *" => ", ",
        r" +" => " ",
    )
    .trim()
    .into()
}

/// The stretches of a sentence that compare things. `is_name` tells a name from a word.
pub fn comparisons<'a>(sentence: &'a str, is_name: &dyn Fn(&str) -> bool) -> Vec<&'a str> {
    let mut breaks = Vec::new();
    for word in words(sentence) {
        let is_function = ["min", "max", "sum", "gcd", "abs"].contains(&word.base);
        let is_exponent = sentence[..word.start].ends_with(|digit: char| digit.is_ascii_digit())
            && word.base.starts_with('e');
        if word.is_article(sentence)
            || !(is_function
                || is_exponent
                || word.base.len() == 1
                || !word.index.is_empty()
                || is_name(word.base))
        {
            breaks.push((word.start, word.end));
        }
    }
    breaks.extend(
        pattern!(r#"[;:—"]| – |--|\. |\.$| - [a-z]{2}"#)
            .find_iter(sentence)
            .filter(|found| !sentence[..found.start()].ends_with('.'))
            .map(|found| (found.start(), found.end())),
    );
    breaks.push((sentence.len(), sentence.len()));
    breaks.sort_unstable();
    let (mut stretches, mut start) = (Vec::new(), 0);
    for (end, next) in breaks {
        stretches.extend(sentence.get(start..end).into_iter().flat_map(balanced));
        start = start.max(next);
    }
    stretches.into_iter().flat_map(separate).filter(|stretch| stretch.contains(['<', '>', '='])).collect()
}

/// The parts of a stretch, split at the brackets that are not a formula's own.
fn balanced(stretch: &str) -> Vec<&str> {
    let (mut open, mut cuts) = (Vec::new(), Vec::new());
    for (at, sign) in stretch.match_indices(['(', ')']) {
        match (sign, open.last().copied()) {
            ("(", _) => open.push(at),
            (_, Some(start)) => cuts.extend(
                open.pop()
                    .filter(|_| stretch[start..at].contains(['<', '>', '=']))
                    .into_iter()
                    .flat_map(|start| [start, at]),
            ),
            _ => cuts.push(at),
        }
    }
    cuts.extend(open.into_iter().chain([stretch.len()]));
    cuts.sort_unstable();
    cuts.into_iter()
        .scan(0, |start, end| {
            Some(
                stretch[std::mem::replace(start, end + 1)..end]
                    .trim_start_matches([' ', '}'])
                    .trim_matches([' ', ',', '.']),
            )
        })
        .collect()
}

/// `1 <= u, v <= n, u != v` as two formulas. A comma lists names, unless a bound has just ended before it.
fn separate(stretch: &str) -> Vec<&str> {
    let (mut depth, mut cuts) = (0, vec![0]);
    for (at, sign) in stretch.match_indices(['(', ')', '{', '}', ',']) {
        depth += i32::from("({".contains(sign)) - i32::from(")}".contains(sign));
        let (before, after) = (&stretch[cuts[cuts.len() - 1]..at], &stretch[at + 1..]);
        let signs = pattern!(r"[<>!]=?|=").find_iter(before).count();
        let is_bound =
            |term: Option<&str>| term.is_some_and(|term| pattern!(r"^ *-?\d[^{}]*($|\{)").is_match(term));
        let (last, next) =
            (before.rsplit(['<', '>', '=', ',']).next(), after.split(['<', '>', '=', ',']).next());
        let has_more = after.contains(['<', '>', '=']);
        let is_chain = signs >= 2
            && (!has_more
                || pattern!(r"^[^,<>=]*(!=|[<>]=?[^,<>=]*([<>]|$))").is_match(after)
                    && !pattern!(r"^[^,<>=]*<=? *-?\d[^<>=]*$").is_match(after));
        let ends_here = signs > 0
            && (is_bound(last)
                || signs >= 2 && last.is_some_and(|term| term.contains(['+', '*', '^', '/', ')']))
                || is_chain
                || signs >= 2
                    && after.trim_start().starts_with('|')
                    && !last.is_some_and(|term| term.contains('|'))
                || signs >= 2 && pattern!(r"^ *(\w+\([\w, ]+\)|[^,<>=]+) ?=").is_match(after)
                || before.contains("!=")
                || !has_more && (signs > 1 || !pattern!(r"^ *\d ?<").is_match(before)))
            || is_bound(next) && !after.trim_start().starts_with("...");
        cuts.extend((sign == "," && depth == 0 && ends_here).then_some(at + 1));
    }
    cuts.push(stretch.len() + 1);
    cuts.windows(2).map(|two| stretch[two[0]..two[1] - 1].trim()).collect()
}
