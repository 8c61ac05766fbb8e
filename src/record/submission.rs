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
}

/// A test that a submission failed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailedTest {
    pub test: String,
    pub verdict: Verdict,
    pub message: String,
}
