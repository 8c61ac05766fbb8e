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
use layout::parts::{Layout, Reading, Sample};
use layout::{blocks, fit, mentions, prose};
use pattern::pattern;
use rules::draft::{Drafting, phrase};
use rules::times;
pub use rules::unexpressed::may_excuse;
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
        let reads = |layout: &Layout, sample: &Sample| {
            layout.read(sample, true, &mut Reading::default()).is_some_and(<[_]>::is_empty)
        };
        let layout = loop {
            let layout = self.layout(&searched)?;
            match samples.iter().find(|sample| !reads(&layout, sample)) {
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
        let (sections, mut queries) = (&self.sections, mentions::queries(&self.sections));
        // Not every word in quotes starts a query.
        let is_seen =
            |first: &String| samples.iter().flatten().any(|line| line.first() == Some(&first.as_str()));
        queries.retain(|(first, names)| is_seen(first) || first.len() == 1 && !names.is_empty());
        let says =
            |pattern: &regex_lite::Regex| sections.input.iter().any(|sentence| pattern.is_match(sentence));
        let has_cases = says(pattern!(
            r"(?i)test ?cases|each test case|\btests\b|data ?sets|\bcases\b|scenarios"
            r"|line of (each|the|a) query"
        ));
        let has_ending = says(pattern!(
            r"(?i)end of (the )?(file|input)|EOF|terminat|(multiple|several) (test|data)|ends with"
            r"|last (line|data)"
            r"|ends the input|(sequence|series) of data|followed by a line (containing|consisting)"
            r"|(not|n't) (to )?be processed|(one or more|several) lines"
            r"|\blast \w+ is followed by"
        ));
        let line_counts =
            Vec::from_iter(sections.input.iter().filter_map(|it| prose::count_before("lines", it)));
        let from_block = Some(blocks::from_blocks(sections)).filter(|all| !all.is_empty());
        let (has_input, mut stopped) = (!sections.input.is_empty() || !sections.blocks.is_empty(), None);
        for mentions in from_block
            .into_iter()
            .chain([prose::from_prose(sections, &queries)])
            .filter(|_| has_input && !samples.is_empty())
        {
            let mentions = mentions::with_definitions(mentions, sections);
            let input = &sections.input;
            match (fit::Search {
                mentions: &mentions,
                queries: &queries,
                samples,
                has_cases,
                has_ending,
                input,
                line_counts: &line_counts,
            })
            .run()
            {
                // With no name to go by, only the plainest layout is more than chance.
                Ok(layout) if mentions.is_empty() && layout.fields().count() > 1 => {}
                Ok(layout) => return Ok(layout),
                Err(partial) => _ = stopped.get_or_insert(partial),
            }
        }
        let partial = stopped.unwrap_or_default();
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
