//! The mutants of a program. Most share one build, which reads the number of the one to be from a file.

mod slips;

use std::collections::BTreeSet;

use serde::Serialize;

use super::builder::{Builder, Built};
use super::language::Language;
use super::purpose::Purpose;
use super::runnable::Program;
use super::source::Source;
use crate::error::Result;
use crate::exec::{Executor, Run};
use crate::text::line_at;
use slips::{Change, Switch};

const CHOICE: &str = "countercase-mutant";
/// It says whether this is the chosen mutant. With none chosen, it records each number once.
const SWITCH: &str = "countercase_mutant";
const C_SWITCH: &str = include_str!("switch.h");
const JAVA_SWITCH: &str = include_str!("Switch.java");
const PYTHON_SWITCH: &str = include_str!("switch.py");
/// How often the shared build is tried again without the lines that do not compile.
const ATTEMPTS: usize = 5;
/// A larger source has no mutants.
const MOST_BYTES: usize = 256 << 10;

/// What a report shows of one mutant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Mutant {
    pub program: String,
    pub line: usize,
    pub slip: String,
    pub before: String,
    pub after: String,
}

pub struct Mutants {
    source: Source,
    code: String,
    language: Language,
    /// The mutants, the likeliest gaps first, and then the probes.
    changes: Vec<Change>,
    shared: Option<Program>,
}

impl Mutants {
    /// `original` is the build of `source`.
    pub fn of(
        source: &Source,
        original: &Program,
        builder: &Builder,
        executor: &mut Executor,
    ) -> Result<Self> {
        let main = &original.main_source;
        let (code, language) = (
            String::from_utf8_lossy(&main.code).into_owned(),
            main.language.clone().unwrap_or(Language::Executable),
        );
        let changes = if code.len() <= MOST_BYTES { slips::find(&code, &language) } else { Vec::new() };
        let mut mutants = Self { source: source.clone(), code, language, changes, shared: None };
        for _ in 0..ATTEMPTS {
            if mutants.changes.is_empty() {
                break;
            }
            match builder.build(
                &source.edited(mutants.shared_code().as_bytes()),
                Purpose::Submission,
                executor,
            )? {
                Built::Ready(program) => {
                    mutants.shared = Some(program);
                    break;
                }
                Built::Rejected(error)
                    if mutants.give_up_lines(&String::from_utf8_lossy(&error.log), &main.name) => {}
                Built::Rejected(_) => break,
            }
        }
        Ok(mutants)
    }

    pub fn len(&self) -> usize {
        self.changes.partition_point(|change| change.slip.is_some())
    }

    pub fn describe(&self, index: usize) -> Mutant {
        let Change { range, text, slip, .. } = &self.changes[index];
        let (start, end) = (
            self.code[..range.start].rsplit('\n').next().unwrap_or_default(),
            self.code[range.end..].split('\n').next().unwrap_or_default(),
        );
        let line = |middle: &str| [start, middle, end].concat().trim().to_owned();
        Mutant {
            program: self.source.to_string(),
            line: self.line_of(index),
            slip: slip.map(|slip| slip.to_string()).unwrap_or_default(),
            before: line(&self.code[range.clone()]),
            after: line(text),
        }
    }

    fn line_of(&self, index: usize) -> usize {
        line_at(self.code.as_bytes(), self.changes[index].range.start)
    }

    /// Whether it is in the shared build, so that it is known which runs reach it.
    pub fn is_shared(&self, index: usize) -> bool {
        self.shared.is_some() && self.changes[index].switch != Switch::None
    }

    /// `None` if it does not compile.
    pub fn build(&self, index: usize, builder: &Builder, executor: &mut Executor) -> Result<Option<Program>> {
        if let Some(shared) = self.shared.as_ref().filter(|_| self.is_shared(index)) {
            return Ok(Some(shared.with_file(CHOICE, index.to_string().into_bytes())));
        }
        let (Change { range, text, .. }, mut code) = (&self.changes[index], self.code.clone());
        code.replace_range(range.clone(), text);
        Ok(match builder.build(&self.source.edited(code.as_bytes()), Purpose::Submission, executor)? {
            Built::Ready(program) => Some(program),
            Built::Rejected(_) => None,
        })
    }

    /// The program unchanged, in a build whose runs tell what they `reached`.
    pub fn probe(&self) -> Option<Program> {
        let mut program = self.shared.as_ref()?.with_file(CHOICE, b"-1".to_vec());
        program.is_traced = true;
        Some(program)
    }

    pub fn reached(run: &Run) -> BTreeSet<usize> {
        let numbers =
            crate::text::words(run.collected.first().and_then(Option::as_deref).unwrap_or_default());
        numbers.filter_map(|number| str::from_utf8(number).ok()?.parse().ok()).collect()
    }

    /// The lines that have a statement which is not among those reached.
    pub fn unreached_lines(&self, reached: &BTreeSet<usize>) -> Vec<u32> {
        let missed = (self.len()..self.changes.len())
            .filter(|index| self.is_shared(*index) && !reached.contains(index));
        Vec::from_iter(BTreeSet::from_iter(missed.map(|index| self.line_of(index) as u32)))
    }

    /// Takes out of the shared build the lines that a compiler complains of. Returns whether there were any.
    fn give_up_lines(&mut self, log: &str, file: &str) -> bool {
        let place = |line: &str| line.split_once(&format!("{file}:"))?.1.split(':').next()?.parse().ok();
        let lines: BTreeSet<usize> = log
            .lines()
            .filter(|line| {
                line.contains("error")
                    || line.contains("in expansion of")
                    || line.contains("required from here")
            })
            .filter_map(place)
            .collect();
        let spoilt = Vec::from_iter((0..self.changes.len()).filter(|&index| {
            self.changes[index].switch != Switch::None && lines.contains(&self.line_of(index))
        }));
        spoilt.iter().for_each(|&index| self.changes[index].switch = Switch::None);
        !spoilt.is_empty()
    }

    /// Each change opens a bracket before its text and closes it after, so every line keeps its number.
    fn shared_code(&self) -> String {
        let (is_python, on) = (
            self.language == Language::Python,
            if self.language == Language::Java { "Switch_.on" } else { SWITCH },
        );
        let mut insertions = Vec::new();
        for (index, Change { range, text, switch, .. }) in self.changes.iter().enumerate() {
            let (opening, closing) = match switch {
                Switch::None => continue,
                Switch::Expression if is_python => (format!("(({text}) if {on}({index}) else ("), "))"),
                Switch::Expression => (format!("({on}({index}) ? ({text}) : ("), "))"),
                Switch::Statement => (format!("{{ if (!{on}({index})) "), "}"),
                Switch::Probe if is_python => (format!("{on}({index}); "), ""),
                Switch::Probe => (format!("{{ {on}({index}); "), "}"),
            };
            // Of two that start together the longer is the outer, and then the later: a probe comes last.
            let size = (range.len() * self.changes.len() + index) as i64;
            insertions.extend([
                ((range.start, true, -size), opening),
                ((range.end, false, size), closing.to_owned()),
            ]);
        }
        insertions.sort();
        let (mut code, mut copied) = (String::new(), 0);
        for ((at, ..), text) in insertions {
            code.extend([&self.code[copied..at], &text]);
            copied = at;
        }
        code += &self.code[copied..];
        let filled = |switch: &str| {
            switch.replace("65535", &self.changes.len().to_string()).replace("TRACE_FILE", super::trace::FILE)
        };
        match code.split_once('\n') {
            _ if is_python => filled(PYTHON_SWITCH) + &code,
            _ if self.language == Language::Java => format!("{code}\n{}", filled(JAVA_SWITCH)),
            // It must stay first to be precompiled.
            Some((first, rest)) if first.starts_with("#include") => {
                format!("{first}\n{}#line 2\n{rest}", filled(C_SWITCH))
            }
            _ => format!("{}#line 1\n{code}", filled(C_SWITCH)),
        }
    }
}
