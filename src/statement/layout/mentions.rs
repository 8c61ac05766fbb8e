//! The names that the input has, in order, with what the statement says of where they stand.

use crate::statement::pattern::{pattern, rewritten};
use crate::statement::text::sections::Sections;
use crate::statement::text::written::{Written, words};

pub const MAX_MENTIONS: usize = 40;

/// The count of a list whose length the words do not give.
pub const UNKNOWN: &str = "unknown";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mention {
    /// As the statement has it, without an index. Empty if it has none.
    pub name: String,
    /// How many values or characters it has.
    pub count: Option<String>,
    /// On how many lines it stands.
    pub rows: Option<String>,
    /// The same for names that are said to share a line.
    pub line: usize,
    pub is_text: bool,
    pub has_index: bool,
    /// The words may only refer to it, and not say that it stands here.
    pub is_doubtful: bool,
    /// The number of its first value.
    pub first: i128,
    /// The sentence of the input section that brings it in.
    pub sentence: Option<usize>,
}

/// A kind of query: its first token, and the names after that.
pub type Query = (String, Vec<String>);

/// Puts a count that the statement defines, as in `m = n * k`, in place of its name.
pub fn with_definitions(mut mentions: Vec<Mention>, sections: &Sections) -> Vec<Mention> {
    let definition = pattern!(r"(?:^|[ (])([A-Za-z]) ?= ?(\w ?[*^] ?(?:\{[^}]*\}|\w\b))");
    for found in sections.rules().flat_map(|sentence| definition.captures_iter(sentence)) {
        // "n = 2^k for some k" promises something of n.
        if words(&found[2]).any(|word| mentions.iter().all(|it| it.name != word.base)) {
            continue;
        }
        let counts =
            mentions.iter_mut().flat_map(|mention| [&mut mention.count, &mut mention.rows]).flatten();
        if counts.filter(|count| **count == found[1]).map(|count| *count = found[2].into()).count() > 0 {
            mentions.retain(|mention| mention.name != found[1]);
        }
    }
    mentions
}

/// The kinds of query that the statement lists, as in `"1 i x"`.
pub fn queries(sections: &Sections) -> Vec<Query> {
    let form = pattern!(
        r#"(?:^|"|looks like |(?:form|format|is): )"?(?:t_i ?= ?)?"#
        r#"(\d|[A-Za-z]+|[-+?!*=])"?((?: +[A-Za-z]{1,3}(?:_\w)?)*) *"#
        r#"(?:"|:| —| --| - |\.?$| \()"#
    );
    let by_type = pattern!(
        r"(?:\b[Ii]f [^.]{0,40}?\b(?:t|type|op)(?:_[ijk])? ?= ?|\b[Tt]ype )(\d)\b"
        r"(?:.{0,130}?\b(?:integers?|numbers?)(?: in that line| follows?| are)?:?(?: \d)?"
        r"((?:,?(?: and)? ?[a-z](?:_\w)?\b)+))?"
    );
    let name = |word: Written| if word.has_running_index() { word.base.into() } else { word.joined() };
    let of = |sentences: &[String], form: &regex_lite::Regex| {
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
        found.truncate(12);
        Some(found).filter(|found| found.len() > 1 && found.iter().any(|query| !query.1.is_empty()))
    };
    let listed = of(&sections.input, form).or_else(|| of(&sections.story, form));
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
    listed.or_else(|| of(&numbered(), by_type)).unwrap_or_default()
}

/// "The first type" and "the 1st type" as "the type 1".
pub fn with_type_numbers(sentence: &str) -> String {
    rewritten!(
        sentence,
        r"(\d)-?(?:st|nd|rd|th) type" => "type $1",
        r"first type" => "type 1",
        r"second type" => "type 2",
        r"third type" => "type 3",
    )
}

pub fn counts_cases(sentence: &str) -> bool {
    pattern!(r"(?i)number of (the )?(test ?cases|cases|tests|data ?sets|scenarios)").is_match(sentence)
}
