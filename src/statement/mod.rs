//! Drafts a spec from a problem's statement and its samples. Nothing here does I/O.
//!
//! The statement suggests, and the tests decide: a layout must read every one of them, and a rule is kept only if
//! they all keep it. What was not understood is listed, and never guessed at.

#[cfg(any(test, fuzzing))]
pub mod invariants;
mod layout;
mod pattern;
mod rules;
mod terms;
#[cfg(test)]
mod tests;
mod text;

use crate::text::escape_line;
use layout::parts::Layout;
use layout::reading::{Reading, Sample};
use rules::draft::{Drafting, phrase};
use rules::times;
pub use rules::unexpressed::{is_broken_by, may_excuse};
pub use terms::{SeveralAnswers, Terms};
use text::formulas;
pub use text::markup::lines as plain_lines;
use text::sections::Sections;

pub const MAX_BYTES: usize = 2 << 20;
/// The layout is looked for in this many of the smallest tests, and rules are first tried on this many bytes of them.
const SEARCHED_TESTS: usize = 4;
const FIRST_BYTES: usize = 20_000;

pub struct Statement {
    sections: Sections,
    pub terms: Terms,
}

/// Its texts are safe to print.
#[derive(Debug, Clone)]
pub struct Draft {
    /// A spec, with the source of each rule as a comment.
    pub text: String,
    /// What the statement promises and the spec does not say.
    pub unexpressed: Vec<String>,
}

/// Why there is no draft, and the spec as far as it was understood.
#[derive(Debug, Clone)]
pub struct Unfinished {
    pub reason: String,
    pub text: String,
}

impl Statement {
    pub fn read(text: &str) -> Self {
        let sections = Sections::of(text);
        Self { terms: Terms::of(&sections), sections }
    }

    /// `supplied` are legal tests. Without any, the statement's own samples serve.
    pub fn draft(&self, supplied: &[&[u8]]) -> Result<Draft, Unfinished> {
        let own = Vec::from_iter(self.sections.samples.iter().map(String::as_bytes));
        // The statement's samples add to the evidence, unless copying has spoilt them.
        let with_own = (!supplied.is_empty() && !own.is_empty())
            .then(|| self.draft_from(&[supplied, &own].concat()).ok());
        with_own
            .flatten()
            .map_or_else(|| self.draft_from(if supplied.is_empty() { &own } else { supplied }), Ok)
    }

    fn draft_from(&self, tests: &[&[u8]]) -> Result<Draft, Unfinished> {
        let mut texts = Vec::from_iter(tests.iter().map(|test| String::from_utf8_lossy(test)));
        texts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        texts.dedup();
        let samples: Vec<Sample> = texts
            .iter()
            .map(|text| text.trim_end().lines().map(|line| line.split_whitespace().collect()).collect())
            .collect();
        let mut searched = samples[..samples.len().min(SEARCHED_TESTS)].to_vec();
        let layout = loop {
            let layout = self.layout(&searched)?;
            match samples.iter().find(|sample| !layout.reads(sample)) {
                Some(sample) => searched.push(sample.clone()),
                None => break layout,
            }
        };
        let spaced = |sample: &Sample| {
            Vec::from_iter(sample.iter().flat_map(|line| (line.join(" ") + "\n").into_bytes()))
        };
        let all = Vec::from_iter(samples.iter().map(spaced));
        let mut checked = Vec::from_iter(
            all.iter()
                .enumerate()
                .filter(|(at, _)| *at == 0 || all[..=*at].iter().map(Vec::len).sum::<usize>() < FIRST_BYTES)
                .map(|it| it.1.clone()),
        );
        loop {
            let (draft, spec) = self.rules(&layout, &samples, &mut checked)?;
            let is_refuting =
                |test: &&Vec<u8>| spec.validate(&spec.respaced(test).unwrap_or(test.to_vec())).is_err();
            match all.iter().find(is_refuting) {
                Some(test) if !checked.contains(test) => checked.push(test.clone()),
                Some(_) => {
                    return Err(Unfinished {
                        reason: "a test has a token that a spec cannot read".into(),
                        text: draft.text,
                    });
                }
                None => return Ok(draft),
            }
        }
    }

    fn layout(&self, samples: &[Sample]) -> Result<Layout, Unfinished> {
        let sections = &self.sections;
        let has_input = !sections.input.is_empty() || !sections.blocks.is_empty();
        let partial = match (has_input && !samples.is_empty()).then(|| layout::find(sections, samples)) {
            Some(Ok(layout)) => return Ok(layout),
            Some(Err(partial)) => partial,
            None => Layout::default(),
        };
        let stop = samples.iter().find_map(|sample| {
            partial.read(sample, false, &mut Reading::default())?.first().map(|line| line.join(" "))
        });
        let reason = match stop {
            _ if !has_input => "it has no section headed Input".into(),
            None if samples.is_empty() => "there is no sample; save one as sample1.in".into(),
            None => "its words lead to no layout that reads every sample".into(),
            Some(line) => {
                format!("its words do not explain the samples from the line `{}` on", phrase(&line))
            }
        };
        let formulas = sections
            .rules()
            .flat_map(|sentence| formulas::comparisons(sentence, &|_| false))
            .map(|formula| format!("# {}", phrase(formula)));
        let lines = partial
            .lines()
            .into_iter()
            .chain(["# The rest of the layout goes here.".into(), String::new()])
            .chain(formulas);
        Err(Unfinished {
            reason: escape_line(reason),
            text: lines.map(|line| escape_line(line) + "\n").collect(),
        })
    }

    fn rules(
        &self,
        layout: &Layout,
        samples: &[Sample],
        tests: &mut [Vec<u8>],
    ) -> Result<(Draft, crate::input::Spec), Unfinished> {
        let (sections, mut reading) = (&self.sections, Reading::keeping_tokens());
        samples.iter().for_each(|sample| _ = layout.read(sample, true, &mut reading));
        // An empty list at the end has lost its line.
        let ends_empty = |test: &[u8]| {
            layout.lines().last().is_some_and(|line| line.contains('['))
                && layout.lines().len() > test.split(|&byte| byte == b'\n').count() - 1
                && layout.cases.is_none()
                && layout.group.is_none()
                && layout.blocks.iter().all(|it| it.rows.is_none())
        };
        tests.iter_mut().filter(|test| ends_empty(test)).for_each(|test| test.push(b'\n'));
        let tokens = reading.tokens.unwrap_or_default();
        let layout = &times::with_parts(layout, &tokens, sections);
        let mut drafting = Drafting {
            sections,
            layout,
            tokens,
            tests,
            rules: Vec::new(),
            strings: Vec::new(),
            aliases: Vec::new(),
        };
        let unexpressed = drafting.add_rules();
        let width =
            drafting.rules.iter().map(|rule| rule.0.len()).filter(|&width| width < 44).max().unwrap_or(0);
        let rules = drafting.rules.iter().map(|(rule, source)| format!("{rule:width$}  # {source}"));
        let open = unexpressed.iter().map(|sentence| format!("# Not expressed: {sentence}"));
        let text = String::from_iter(
            layout
                .lines()
                .into_iter()
                .chain([String::new()])
                .chain(rules)
                .chain(open)
                .map(|line| escape_line(line) + "\n"),
        );
        match crate::input::Spec::parse(text.as_bytes()) {
            Ok(spec) => Ok((Draft { text, unexpressed }, spec)),
            Err(error) => {
                Err(Unfinished { reason: format!("what was understood is no spec ({error})"), text })
            }
        }
    }
}
