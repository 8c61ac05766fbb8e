//! The evidence against a submission.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::diff::Diff;
use crate::error::Role;
use crate::problem::Validity;

/// Why a submission was not accepted. For `CE`, and for a `JE` before any test, there is no test.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Failure {
    /// The test on which the fault was found.
    pub test: String,
    /// That test's place in the run, from 0.
    pub index: Option<u64>,
    /// What that test was after, where that is known.
    pub purpose: Option<String>,
    /// The reason in a phrase.
    pub message: String,
    /// What is wrong with the output, in a few words.
    pub difference: Option<String>,
    /// The smallest failing test found. Results that have the same one share it.
    pub input: Arc<str>,
    pub expected: Arc<str>,
    pub actual: String,
    /// One of the three texts above was cut; the saved files have it all.
    pub truncated: bool,
    pub cut: Cut,
    /// Where `expected` or `actual` was cut: the diff of the whole texts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<Diff>,
    pub validity: Option<Validity>,
    /// The size of `input` in words, such as "11 moves".
    pub size: String,
    /// The first line of `actual` at fault, from 1.
    pub line: Option<usize>,
    /// The first instance of `input` at fault, from 1.
    pub instance: Option<usize>,
    /// The program's standard error, or the compiler's messages.
    pub stderr: String,
    /// For `JE`: the helper that broke.
    pub role: Option<Role>,
    /// The seed that an outside generator was given.
    pub seed: Option<u64>,
    pub shrinking: Option<Shrinking>,
    /// The trees, graphs and grids of `input`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<crate::input::Figure>,
    /// For an interactive or a multi-pass problem.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub transcript: Vec<Message>,
    /// Likely causes, and whatever else helps to read the result.
    pub hints: Vec<String>,
    /// The files that hold the test, the input first.
    pub saved: Vec<String>,
    /// A shell command that shows the failure again.
    pub reproduce: String,
}

impl Failure {
    /// The most of one text that a report holds.
    pub const TEXT_BYTES: usize = 1 << 20;
}

/// One line of a dialogue.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub from: crate::exec::Speaker,
    pub text: String,
}

/// The bytes that were cut from the end of each text of a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Cut {
    pub input: u64,
    pub expected: u64,
    pub actual: u64,
}

/// How a failing test was made smaller.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shrinking {
    /// The size as found, in words.
    pub from: String,
    pub candidates: u64,
    pub end: ShrinkEnd,
}

/// Why shrinking ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShrinkEnd {
    /// Nothing smaller was left to try.
    Finished,
    /// It had tried as many candidates as it may.
    Budget,
    /// It ran out of time, so another run may give another result.
    Backstop,
    Interrupted,
}

/// JSON holds only Unicode, so a byte that is not UTF-8 is spelt out as `\xff`.
pub fn lossy(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}
