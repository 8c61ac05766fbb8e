//! What a comparison is asked, and what it answers.

use serde::{Deserialize, Serialize};

/// How strictly an output is held to the answer.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// Line by line, ignoring CR, blanks at line ends and empty lines at the end.
    Lines,
    /// Any white space equals any other.
    Tokens,
    /// The answer's bytes and nothing else.
    Exact,
}

/// How far a number may be from the answer's. Either bound suffices, and both are inclusive.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

/// Everything that decides whether two texts agree.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Comparison {
    pub mode: Mode,
    pub tolerance: Tolerance,
    /// The tolerance does not apply where both numbers are written as integers.
    pub exact_integers: bool,
    /// ASCII letters match in either case, as with a problem package's default validator.
    pub ignore_case: bool,
    /// In `Tokens` mode, the white space between tokens must be the answer's too.
    pub same_spacing: bool,
}

impl From<Mode> for Comparison {
    fn from(mode: Mode) -> Self {
        Self {
            mode,
            tolerance: Tolerance::default(),
            exact_integers: false,
            ignore_case: false,
            same_spacing: false,
        }
    }
}

/// A checker's word on one output.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Judgement {
    Right,
    /// Right, but not the reference's answer, so that a plain diff would reject it.
    RightOtherwise,
    /// Right but for spacing or line breaks.
    Misspaced(Mismatch),
    Wrong(Mismatch),
}

impl Judgement {
    pub fn mismatch(&self) -> Option<&Mismatch> {
        match self {
            Self::Right | Self::RightOtherwise => None,
            Self::Misspaced(mismatch) | Self::Wrong(mismatch) => Some(mismatch),
        }
    }
}

/// Why an output was rejected.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch {
    /// A phrase that is safe to print, such as "line 3 differs".
    pub message: String,
    /// The first line of the output at fault, from 1, where the checker knows it.
    pub line: Option<usize>,
    /// The first instance at fault, from 0, where the checker knows it.
    pub instance: Option<usize>,
}

impl Mismatch {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None, instance: None }
    }
}
