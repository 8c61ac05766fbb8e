//! The kinds of query: lines whose first token tells what the others are.

use std::collections::BTreeMap;

use regex_lite::Regex;

use super::mentions::Mention;
use super::reading::{Sample, is_word};
use crate::statement::pattern::{pattern, rewritten};
use crate::statement::text::sections::Sections;
use crate::statement::text::written::{Written, words};

/// A kind of query: its first token, and the names after that.
pub type Query = (String, Vec<String>);

const MOST_KINDS: usize = 12;

fn name(word: Written) -> String {
    if word.has_running_index() { word.base.into() } else { word.joined() }
}

/// Whether a name may be that of the first token.
pub fn is_kind_name(name: &str) -> bool {
    ["", "t", "T", "type", "op"].contains(&name)
}

/// The kinds of query that the statement lists, as in `"1 i x"`.
pub fn listed(sections: &Sections, samples: &[Sample]) -> Vec<Query> {
    let form = pattern!(
        r#"(?:^|"|looks like |(?:form|format|is): )"?(?:t_i ?= ?)?"#
        r#"(\d|[A-Za-z]+|[-+?!*=])"?((?: +[A-Za-z]{1,3}(?:_\w)?)*) *"#
        r#"(?:"|:| —| --| - |\.?$| \()"#
    );
    let by_type = pattern!(
        r"(?:\b[Ii]f [^.]{0,40}?\b(?:t|type|op)(?:_[ijk])? ?= ?|\b[Tt]ype )(\d)\b"
        r"(?:.{0,130}?\b(?:integers?|numbers?)\b(?: in that line| follows?| are)?:?(?: \d)?"
        r"((?:,?(?: and)? ?[a-z](?:_\w)?\b)+))?"
    );
    let of = |sentences: &[String], form: &Regex| {
        let mut found: Vec<Query> = Vec::new();
        for query in sentences.iter().flat_map(|sentence| form.captures_iter(sentence)) {
            let names =
                words(query.get(2).map_or("", |names| names.as_str())).filter(|word| word.base != "and");
            let is_word =
                |word: &Written| ["is", "of", "or", "if", "in", "to", "the", "for"].contains(&word.base);
            let names = Vec::from_iter(names.take_while(|word| !is_word(word)).map(name));
            match found.iter_mut().find(|known| known.0 == query[1]) {
                // "Of type 1 or 2" may come before what each has.
                Some(known) if known.1.is_empty() && !query[0].contains('"') => known.1 = names,
                Some(_) => {}
                None => found.push((query[1].into(), names)),
            }
        }
        found.truncate(MOST_KINDS);
        Some(found).filter(|found| found.len() > 1 && found.iter().any(|query| !query.1.is_empty()))
    };
    let listed = of(&sections.input, form).or_else(|| of(&sections.story, form));
    let listed = listed.or_else(|| of(sections.blocks.get(1).filter(|block| has_alternatives(block))?, form));
    let numbered = || {
        let is_after_first =
            |at: usize| at > 0 && pattern!(r"^If (t|type)(_\w)? ?= ?1\b").is_match(&sections.input[at - 1]);
        Vec::from_iter(sections.input.iter().enumerate().map(|(at, sentence)| {
            rewritten!(
                with_type_numbers(sentence),
                r"^Otherwise" => if is_after_first(at) { "type 2" } else { "$0" },
                r"^If (the first (number|integer)|t(_\w)?|(the )?line) "
                r"(is|equals|starts with)( equal)?( to)? " => "type ",
                r"\bt_\w \(t_\w ?= ?\d\)" => "",
                r"(integers) t_\w ?= ?\d," => "$1",
                r"^type (\d) or (\d)(.*)" => "type $1$3\ntype $2$3",
            )
        }))
    };
    let mut queries = listed.or_else(|| of(&numbered(), by_type)).unwrap_or_default();
    // Not every word in quotes starts a query.
    let is_seen = |first: &str| samples.iter().flatten().any(|line| line.first() == Some(&first));
    let is_any_seen = queries.iter().any(|query| is_seen(&query.0));
    queries.retain(|(first, names)| is_seen(first) || is_any_seen && first.len() == 1 && !names.is_empty());
    queries
}

/// Whether a block shows the forms that one line may have.
pub fn has_alternatives(block: &[String]) -> bool {
    block.iter().any(|line| line == "or")
}

/// "The first type" and "the 1st type" as "the type 1".
pub fn with_type_numbers(sentence: &str) -> String {
    rewritten!(
        sentence,
        r"(\d)-?(?:st|nd|rd|th) type" => "type $1",
        r"first[ -](type|kind)" => "type 1",
        r"second[ -](type|kind)" => "type 2",
        r"third[ -](type|kind)" => "type 3",
        r"fourth[ -](type|kind)" => "type 4",
    )
}

/// The kinds that some rows of the samples show, if each has a width of its own. `listed` are those that the statement
/// was seen to list, and `mentions` may name the values of the others.
pub fn in_rows(
    rows: &[&[&str]],
    listed: &[Query],
    mentions: &[Mention],
    sections: &Sections,
) -> Option<Vec<Query>> {
    let mut widths = BTreeMap::new();
    for row in rows {
        let (first, rest) = row.split_first()?;
        let is_kind = first.len() == 1 || is_word(first);
        (is_kind && *widths.entry(*first).or_insert(rest.len()) == rest.len()).then_some(())?;
    }
    let do_widths_differ = widths.values().min() != widths.values().max();
    // A row that starts with the length of its list also has a width for each first token.
    let are_lists = widths.iter().all(|(first, &width)| first.parse() == Ok(width))
        && mentions.iter().take(2).all(|it| !is_kind_name(&it.name) || it.count.is_some());
    let is_told = |first: &&str| {
        let is_it = |token: &str| token == *first || token.trim_matches(['\'', '.', ':', ')']) == *first;
        !is_word(first) || sections.rules_and_story().any(|it| it.split([' ', '"', ',']).any(is_it))
    };
    if !(2..=MOST_KINDS).contains(&widths.len())
        || !do_widths_differ && !widths.keys().all(|it| is_word(it))
        || are_lists
        || !widths.keys().all(is_told)
    {
        return None;
    }
    let named = |first: &str, width: usize| {
        let known = listed.iter().find(|query| query.0 == first && query.1.len() == width);
        let names = known.map(|query| query.1.clone()).or_else(|| names_after(first, width, sections));
        names.or((width == 0).then(Vec::new))
    };
    let mut found = Vec::from_iter(widths.iter().map(|(first, &width)| (*first, width, named(first, width))));
    if !do_widths_differ && found.iter().any(|kind| kind.2.is_none()) {
        return None;
    }
    // The others take the names that are left: each its own if there are enough, or else the same.
    let is_left = |name: &&String| !found.iter().flat_map(|kind| &kind.2).flatten().any(|own| own == *name);
    let left = mentions.iter().map(|it| &it.name).filter(|name| !is_kind_name(name)).filter(is_left);
    let mut left = Vec::from_iter(left.cloned());
    let are_own =
        found.iter().filter(|kind| kind.2.is_none()).map(|kind| kind.1).sum::<usize>() <= left.len();
    for (_, width, names) in found.iter_mut().filter(|kind| kind.2.is_none()) {
        let own = left.get(..*width).map(<[_]>::to_vec);
        left.drain(..if are_own { *width } else { 0 });
        *names = own.or_else(|| Some(vec![String::new(); *width]));
    }
    let unseen = listed.iter().filter(|query| !widths.contains_key(query.0.as_str())).cloned();
    Some(found.into_iter().map(|kind| (kind.0.into(), kind.2.unwrap_or_default())).chain(unseen).collect())
}

/// The first run of just so many names that follows a query's first token in some sentence.
fn names_after(first: &str, width: usize, sections: &Sections) -> Option<Vec<String>> {
    let run = pattern!(
        r#"(?:^"? |(?:integers?|numbers?|string|letter|character|followed by|triple):? )"#
        r"((?:[A-Za-z]{1,4}(?:_\w)?\b(?:, and |, | and | )?)+)"
    );
    let is_name = |word: &Written| {
        let is_bounded = |it: &String| it.contains(&format!("<= {}", word.base));
        word.base.len() == 1 || !word.index.is_empty() || sections.rules().any(is_bounded)
    };
    let of_sentence = |sentence: &String| {
        let sentence = rewritten!(with_type_numbers(sentence), r" ?\([^()]*[<=][^()]*\)" => "", r" an? ([a-z]{3})" => " $1");
        let is_alone = |&(at, _): &(usize, &str)| {
            let (before, after) = (&sentence[..at], &sentence[at + first.len()..]);
            let is_kind = is_word(first) || pattern!(r#"(^|"|type |with |[^<>]= ?|: )$"#).is_match(before);
            is_kind && !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        };
        sentence.match_indices(first).filter(is_alone).find_map(|(at, _)| {
            let rest = &sentence[at + first.len()..];
            run.captures_iter(rest).find_map(|found| {
                let listed = words(&found[1]).filter(|word| word.base != "and");
                let listed = listed.take_while(is_name).map(name);
                let mut names = Vec::from_iter(listed);
                names.drain(..usize::from(names.len() == width + 1 && is_kind_name(&names[0])));
                (names.len() == width).then_some(names)
            })
        })
    };
    sections.rules_and_story().find_map(of_sentence)
}
