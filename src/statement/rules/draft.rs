//! A spec that grows rule by rule, and keeps only what the tests bear out.

use crate::input::Spec;
use crate::statement::layout::parts::{Block, Field, Layout, Unit};
use crate::statement::layout::reading::Tokens;
use crate::statement::pattern::pattern;
use crate::statement::text::sections::Sections;
use crate::statement::text::written::words;

/// The sources of rules that the statement does not give.
pub const SAMPLES: &str = "as in the samples";
pub const NOT_FOUND: &str = "as in the samples; the statement's bound was not found";

/// A quotation is cut to this many bytes.
const MAX_PHRASE: usize = 110;

pub struct Drafting<'a> {
    pub sections: &'a Sections,
    pub layout: &'a Layout,
    pub tokens: Tokens<'a>,
    pub tests: &'a [Vec<u8>],
    /// Each with its source phrase.
    pub rules: Vec<(String, String)>,
    /// The names that are strings.
    pub strings: Vec<String>,
    /// Names that the input lacks, with the expressions that they stand for.
    pub aliases: Vec<(String, String)>,
}

/// Rules that a phrase may mean, the strictest first. The first that the tests bear out is kept.
pub type Candidates = Vec<String>;

/// A sentence that may promise something in words.
pub struct Promise<'a> {
    pub sentence: &'a str,
    /// In lower case, and without what it takes back.
    pub lower: String,
    /// Its place in the input section.
    pub number: Option<usize>,
    pub subjects: Vec<&'a Field>,
}

impl Promise<'_> {
    pub fn says(&self, words: &regex_lite::Regex) -> bool {
        words.is_match(&self.lower)
    }

    pub fn names(&self) -> Vec<&str> {
        self.subjects.iter().map(|field| field.name.as_str()).collect()
    }
}

pub fn phrase(sentence: &str) -> String {
    let cut = sentence.floor_char_boundary(MAX_PHRASE);
    format!("{}{}", &sentence[..cut], if cut < sentence.len() { "..." } else { "" })
}

impl Drafting<'_> {
    pub fn spec(&self) -> Option<Spec> {
        let rules = self.rules.iter().map(|rule| rule.0.clone());
        Spec::parse(
            Vec::from_iter(self.layout.lines().into_iter().chain([String::new()]).chain(rules))
                .join("\n")
                .as_bytes(),
        )
        .ok()
    }

    /// Adds a rule that reading needs, unchecked.
    pub fn assume(&mut self, rule: String, source: &str) {
        self.rules.push((rule, phrase(source)));
    }

    /// Adds a rule if it is well formed and every test keeps it.
    pub fn propose(&mut self, rule: String, source: &str) -> bool {
        let rule = self.with_parts_named(rule);
        let is_idle = rule.split_once(" = ").is_some_and(|(left, right)| left == right);
        if is_idle || self.rules.iter().any(|known| known.0 == rule) {
            return true;
        }
        self.assume(rule, source);
        let holds = self.rules.len() < 200
            && self.spec().is_some_and(|spec| self.tests.iter().all(|test| spec.validate(test).is_ok()));
        self.rules.truncate(self.rules.len() - usize::from(!holds));
        holds
    }

    /// `distinct(time)` as `distinct(hour, minute)`.
    fn with_parts_named(&self, rule: String) -> String {
        let Some(call) = pattern!(r"^(\w+)\(([\w, ]+)\)$").captures(&rule) else { return rule };
        let names = call[2].split(", ").flat_map(|name| {
            let field = self.layout.fields().find(|field| field.name == name);
            let mut parts = Vec::from_iter(field.into_iter().flat_map(|field| &field.parts));
            // Dates are compared by the year first, however they are written.
            parts.sort_by_key(|part| Some(part.unit).filter(|&unit| unit < Unit::Hour).unwrap_or(Unit::Hour));
            if parts.is_empty() { vec![name] } else { parts.iter().map(|part| part.name.as_str()).collect() }
        });
        format!("{}({})", &call[1], Vec::from_iter(names).join(", "))
    }

    /// Whether a name's value or length lacks a bound.
    pub fn is_open(&self, field: &Field) -> bool {
        let value = self.value_of(field);
        self.spec().is_some_and(|spec| spec.missing_bounds().iter().any(|open| open.0 == value))
    }

    /// The first number of a case, which usually counts its things.
    pub fn size(&self) -> Option<&str> {
        let blocks = &self.layout.blocks[self.layout.cases.as_ref().map_or(0, |cases| cases.0)..];
        let first = blocks.iter().flat_map(Block::fields).next()?;
        (!self.layout.is_repeated(first) && !self.is_string(first)).then_some(first.name.as_str())
    }

    /// What ends a rule that is about all the rows of a matrix or a grid together.
    pub fn per_table(&self, field: &Field) -> String {
        let rows = self.layout.block_of(field).1.rows.as_ref();
        let rows = rows.filter(|_| field.count.is_some() || self.is_string(field));
        rows.map_or(String::new(), |rows| format!(" per {}", words(rows).next().map_or("file", |it| it.base)))
    }

    /// Whether the sentence that brings a name in has these words.
    pub fn is_brought_with(&self, field: &Field, words: impl Fn(&str) -> bool) -> bool {
        field.mention.sentence.is_some_and(|at| words(&self.sections.input[at]))
    }

    pub fn is_string(&self, field: &Field) -> bool {
        self.strings.contains(&field.name)
    }

    pub fn tokens_of(&self, field: &Field) -> &[&str] {
        self.tokens.get(&field.name).map_or(&[], Vec::as_slice)
    }

    /// The number that a name is, or the length of a string.
    pub fn value_of(&self, field: &Field) -> String {
        if self.is_string(field) { format!("len({})", field.name) } else { field.name.clone() }
    }
}
