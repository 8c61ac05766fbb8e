//! One input file, and where it came from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// One input file, and so one run of a program. Cheap to clone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Test {
    /// Such as `sample` or `tail-chase-3`.
    pub name: String,
    /// The clean text, which the problem's own roles read.
    pub input: Arc<[u8]>,
    /// The bytes as they were saved, where the submission is to get those instead.
    pub raw: Option<Arc<[u8]>>,
    /// The answer that came with it.
    pub answer: Option<Arc<[u8]>>,
    pub instances: u64,
    pub validity: Validity,
    /// The seed that an outside generator was given.
    pub seed: Option<u64>,
    /// What it is after, where that is known.
    pub purpose: Option<&'static str>,
    /// Whether the statement shows it.
    pub sample: bool,
    /// Arguments that a package's test group gives to the input validators and to the checker.
    pub validator_args: Arc<[String]>,
    pub checker_args: Arc<[String]>,
}

impl Test {
    pub fn new(name: impl Into<String>, input: impl Into<Arc<[u8]>>, validity: Validity) -> Self {
        Self {
            name: name.into(),
            input: input.into(),
            raw: None,
            answer: None,
            instances: 1,
            validity,
            seed: None,
            purpose: None,
            sample: false,
            validator_args: Arc::default(),
            checker_args: Arc::default(),
        }
    }

    /// What the submission reads.
    pub fn stdin(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(&self.input)
    }
}

/// Why a test can be trusted to be legal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Validity {
    /// A validator accepted it.
    Checked,
    /// The generator made it as it stands.
    Generated,
    /// The user gave it.
    Supplied,
    /// It keeps every rule that the generator's tests were seen to keep.
    Inferred,
}
