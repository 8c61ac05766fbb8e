//! One submission's result.

use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::verdict::Verdict;

/// One submission's result.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SubmissionResult {
    pub path: String,
    /// What a table calls it: the student's folder, or the file.
    pub name: String,
    pub language: String,
    /// `None` if the run was interrupted before there was one.
    pub verdict: Option<Verdict>,
    /// For a package's own submission: whether it does as its folder says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub as_expected: Option<bool>,
    /// `None` where the problem has no points, and for `JE`.
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    pub subtasks: Vec<Subtask>,
    /// The verdict by a package's own grader, which may forgive a failed test.
    #[serde(skip)]
    pub graded: Option<Verdict>,
    /// Tests judged, the failing ones included.
    pub tests: u64,
    pub passed: u64,
    /// Those of the passed tests that had no answer, and so could only show a crash or a broken limit.
    pub only_run: u64,
    /// Tests in the suite; `None` for a stress run, which has no fixed end.
    pub planned: Option<u64>,
    /// How many of the generated tests differed from one another, for an outside generator.
    pub distinct: Option<u64>,
    pub instances: u64,
    pub max_cpu_ms: u64,
    pub max_memory_kib: u64,
    pub failure: Option<Failure>,
    /// With `--all`, every test that failed.
    pub failed_tests: Vec<FailedTest>,
    pub notes: Vec<String>,
    /// The keys of other submissions' counterexamples, on which it fails as they do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fails_alike: Vec<String>,
    #[serde(skip)]
    pub feedback: Feedback,
    /// Where a guided search found nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    /// What the sanitizers found on tests that were passed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undefined_behaviour: Vec<UndefinedBehaviour>,
    /// With `--slow`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowest: Option<Slowest>,
}

/// All that its author may be told, besides verdicts and points. Nothing in it comes of a run on a hidden test.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Feedback {
    pub notes: Vec<String>,
    pub failure: Option<(Verdict, Failure)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Subtask {
    pub name: String,
    /// `None` if it was not run.
    pub verdict: Option<Verdict>,
    pub score: f64,
    pub max_score: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    pub tests: u64,
    /// How many of them reached something new.
    pub corpus: u64,
    pub file: String,
    /// Its lines of code; 0 where it could not be traced.
    pub lines: u64,
    pub unreached: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct UndefinedBehaviour {
    /// It starts with the file and the line.
    pub finding: String,
    pub saved: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slowest {
    pub cpu_ms: u64,
    /// The path of the input.
    pub saved: String,
    pub size: String,
    pub purpose: Option<String>,
    /// Such as "about n^2".
    pub growth: Option<String>,
    /// Such as "sol.cpp:12".
    pub hottest_line: Option<String>,
}

/// A test that a submission failed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailedTest {
    pub test: String,
    pub verdict: Verdict,
    pub message: String,
}
