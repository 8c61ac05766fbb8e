//! The result of a run as one value. It is the JSON report, and every other output renders it.

pub mod diff;
mod failure;
mod group;
mod merge;
mod submission;
mod verdict;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use failure::{Cut, Failure, Message, ShrinkEnd, Shrinking, lossy};
pub use group::{Counterexample, Group};
pub use submission::{
    Coverage, FailedTest, Feedback, Slowest, SubmissionResult, Subtask, UndefinedBehaviour,
};
pub use verdict::Verdict;

/// The version of the stored report. Fields may be added without raising it.
pub const FORMAT: u32 = 1;

/// What `judge`, `stress`, `shrink` or `merge` found.
///
/// Names, paths, inputs and outputs are held as they were, so each renderer escapes them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub problem: String,
    /// Whether `problem` names a built-in problem, and not a folder of that name.
    #[serde(default)]
    pub builtin: Option<bool>,
    pub seed: u64,
    #[serde(default)]
    pub command: Command,
    #[serde(default)]
    pub settings: Conditions,
    #[serde(default)]
    pub shard: Option<Shard>,
    #[serde(default)]
    pub interrupted: bool,
    #[serde(default)]
    pub elapsed_ms: u64,
    pub submissions: Vec<SubmissionResult>,
    #[serde(default)]
    pub skipped: Vec<Skipped>,
    /// Files among the tests that were not used.
    #[serde(default)]
    pub left_out: Vec<Skipped>,
    #[serde(default)]
    pub groups: Vec<Group>,
    /// Only where a package was checked against its own submissions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<PackageCheck>,
}

/// What checking a package found, besides its submissions' verdicts.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PackageCheck {
    pub tests: u64,
    /// Whether there was an input validator to run on them.
    pub validated: bool,
    /// Invalid tests, and other faults of the package.
    pub complaints: Vec<String>,
    /// What a contest system would let pass.
    pub warnings: Vec<String>,
    /// The parts of the package that were not checked.
    pub unchecked: Vec<String>,
    pub slowest_accepted_ms: Option<u64>,
    pub suggested_time_limit_ms: Option<u64>,
    /// The package's own, or else the suggested one.
    pub time_limit_ms: u64,
}

/// The command that a report came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Command {
    #[default]
    Judge,
    Stress,
    Shrink,
}

/// The conditions under which the verdicts hold.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Conditions {
    pub time_limit_ms: u64,
    pub memory_limit_mib: u64,
    pub output_limit_mib: u64,
    /// `auto`, `strict` or `off`.
    pub sandbox: String,
    /// The protections that held, and those that did not.
    pub protections: Vec<String>,
    pub missing_protections: Vec<String>,
    /// Equal for two runs of the same work, whichever shards they took.
    pub fingerprint: String,
}

/// The `index`-th of `count` shares of the work, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Work is dealt out in turn. Whether the item at `position`, from 0, falls to this shard.
    pub fn takes(self, position: usize) -> bool {
        position as u64 % self.count == self.index - 1
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)))
        {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("expected I/N with I from 1 to N, such as 2/4"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// A file or folder that was passed over.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_counts_from_one() {
        assert_eq!("4/4".parse(), Ok(Shard { index: 4, count: 4 }));
        for text in ["0/4", "5/4", "0/0", "2", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
