//! The names that the input has, in order, with what the statement says of where they stand.

use std::ops::RangeInclusive;

use crate::input::Spec;
use crate::statement::pattern::pattern;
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
    /// Its values alternate with those of the list before it.
    pub alternates: bool,
    /// The constant bounds of a number.
    pub range: Option<RangeInclusive<i128>>,
    /// The words may only refer to it, and not say that it stands here.
    pub is_doubtful: bool,
    /// The number of its first value.
    pub first: i128,
    /// The sentence of the input section that brings it in.
    pub sentence: Option<usize>,
}

impl Mention {
    /// Whether its sentence is about the number of test cases.
    pub fn is_said_to_count_cases(&self, sections: &Sections) -> bool {
        self.sentence.is_some_and(|at| counts_cases(&sections.input[at]))
    }
}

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

/// Gives each mention the constant bounds that its own sentence, or else the constraints, put on it.
pub fn with_ranges(mut mentions: Vec<Mention>, sections: &Sections) -> Vec<Mention> {
    let chain = pattern!(
        r"(?:^|[ (;,])(-?\d[\d^* ]*?) ?<=? ?([A-Za-z][\w{}, <=]*?) ?<=? ?(\d[\d^* ]*|[A-Za-z])([-+]?)"
    );
    let ranges = Vec::from_iter(sections.rules().map(|sentence| {
        Vec::from_iter(chain.captures_iter(sentence).filter_map(|found| {
            let limit = |group: usize| Spec::constant(found[group].trim_end_matches([' ', '*']));
            let most = limit(3).filter(|_| found[4].is_empty()).unwrap_or(i128::MAX);
            Some((found.get(2)?.as_str(), limit(1)?..=most))
        }))
    }));
    for mention in &mut mentions {
        let is_it = |word: Written| {
            !["i", "j"].contains(&word.base) && (word.joined() == mention.name || word.base == mention.name)
        };
        let own = mention.sentence.and_then(|at| ranges.get(at)).into_iter();
        let mut all = own.chain(&ranges[sections.input.len()..]).flatten();
        mention.range = all.find(|it| words(it.0).any(is_it)).map(|it| it.1.clone());
    }
    mentions
}

pub fn counts_cases(sentence: &str) -> bool {
    pattern!(r"(?i)number of (the )?(test ?cases|cases|tests|data ?sets|scenarios)").is_match(sentence)
}
