//! What an audit found. It is the JSON report; users' text in it is not yet escaped.

use serde::Serialize;

use crate::judge::FailingTest;
use crate::problem::{Problem, Validity};
use crate::program::Mutant;
use crate::record::{Verdict, lossy};

#[derive(Debug, Clone, Default, Serialize)]
pub struct Audit {
    pub format: u32,
    pub problem: String,
    pub seed: u64,
    pub interrupted: bool,
    pub elapsed_ms: u64,
    pub tests: usize,
    /// Those that were built and run on the tests, and those of them that a test fails.
    pub mutants: usize,
    pub killed: usize,
    /// Those for which there was no time.
    pub untried: usize,
    /// How many new legal tests were tried.
    pub searched: usize,
    pub gaps: Vec<Gap>,
    /// They pass the tests, and no other test was found against them.
    pub perhaps_equivalent: Vec<Mutant>,
    pub disagreements: Vec<Disagreement>,
    pub unreached_bounds: Vec<String>,
    pub absent_shapes: Vec<String>,
    pub unreached_lines: Vec<UnreachedLines>,
    /// Each list has the names of tests with one input.
    pub repeated_tests: Vec<Vec<String>>,
    pub notes: Vec<String>,
    /// The names of the tests that were written.
    pub written: Vec<String>,
}

/// A mutant that passes every test, with a legal test that it fails.
#[derive(Debug, Clone, Serialize)]
pub struct Gap {
    #[serde(flatten)]
    pub mutant: Mutant,
    #[serde(flatten)]
    pub proof: Proof,
}

/// An accepted program that fails a legal test.
#[derive(Debug, Clone, Serialize)]
pub struct Disagreement {
    pub program: String,
    #[serde(flatten)]
    pub proof: Proof,
}

#[derive(Debug, Clone, Serialize)]
pub struct Proof {
    pub verdict: Verdict,
    pub validity: Validity,
    pub size: String,
    /// Each of the three is cut where it is long.
    pub input: String,
    pub expected: String,
    pub actual: String,
    pub truncated: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct UnreachedLines {
    pub program: String,
    pub lines: Vec<u32>,
}

impl Audit {
    pub const FORMAT: u32 = 1;

    /// An absent shape or an unreached line is only a suspicion.
    pub fn proves_weakness(&self) -> bool {
        !(self.gaps.is_empty() && self.disagreements.is_empty() && self.unreached_bounds.is_empty())
    }
}

impl Proof {
    const MOST_BYTES: usize = 16 << 10;

    pub fn of(problem: &Problem, FailingTest { test, outcome }: &FailingTest) -> Self {
        let texts = [&*test.input, test.answer.as_deref().unwrap_or_default(), &outcome.run.stdout];
        let [input, expected, actual] = texts.map(|text| lossy(&text[..text.len().min(Self::MOST_BYTES)]));
        Self {
            verdict: outcome.verdict,
            validity: test.validity,
            size: problem.format.measure(&test.input).words,
            input,
            expected,
            actual,
            truncated: texts.iter().any(|text| text.len() > Self::MOST_BYTES),
        }
    }
}
