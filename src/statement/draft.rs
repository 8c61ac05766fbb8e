//! A spec that grows rule by rule, and keeps only what the tests bear out.

use std::collections::HashMap;

use super::layout::{Field, Layout};
use super::sections::Sections;
use crate::input::Spec;

/// A quotation is cut to this many bytes.
const MAX_PHRASE: usize = 110;

pub struct Drafting<'a> {
    pub sections: &'a Sections,
    pub layout: &'a Layout,
    /// Each name's tokens in all the tests.
    pub tokens: HashMap<String, Vec<&'a str>>,
    pub tests: &'a [Vec<u8>],
    /// Each with its source phrase.
    pub rules: Vec<(String, String)>,
    /// The names that are strings.
    pub strings: Vec<String>,
    /// Names that the input lacks, with the expressions that they stand for.
    pub aliases: Vec<(String, String)>,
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
        if self.rules.iter().any(|known| known.0 == rule) {
            return true;
        }
        self.assume(rule, source);
        let holds = self.rules.len() < 200
            && self.spec().is_some_and(|spec| self.tests.iter().all(|test| spec.validate(test).is_ok()));
        self.rules.truncate(self.rules.len() - usize::from(!holds));
        holds
    }

    /// Whether a name's value or length lacks a bound.
    pub fn is_open(&self, field: &Field) -> bool {
        let value = self.value_of(field);
        self.spec().is_some_and(|spec| spec.missing_bounds().iter().any(|open| open.0 == value))
    }

    /// The first number of a case, which usually counts its things.
    pub fn size(&self) -> Option<&str> {
        let blocks = &self.layout.blocks[self.layout.cases.as_ref().map_or(0, |cases| cases.0)..];
        let first = *blocks.first()?.fields().first()?;
        (!self.layout.is_repeated(first) && !self.is_string(first)).then_some(first.name.as_str())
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
