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
    /// The lines may come in any order, and each is compared by its tokens.
    Unordered,
    /// The tokens of the first line, and nothing after it.
    #[serde(rename = "first-line", alias = "first_line")]
    #[strum(serialize = "first-line")]
    FirstLine,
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
#[derive(Debug, Clone, PartialEq)]
pub enum Judgement {
    Right,
    /// Accepted, with a score of the checker's own.
    Scored(Score),
    /// Not right, but worth this share of the test's points.
    Partial(Mismatch, f64),
    /// Right, but not the reference's answer, so that a plain diff would reject it.
    RightOtherwise,
    /// Right but for spacing or line breaks.
    Misspaced(Mismatch),
    Wrong(Mismatch),
}

/// What a checker gives for one test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    Points(f64),
    /// Of what the test is worth.
    Share(f64),
}

impl Judgement {
    /// For a checker that gives a share of the points, and perhaps a reason.
    pub fn of_share(share: f64, said: Option<String>) -> Self {
        let reason =
            |usual: String| Mismatch::new(said.map_or(usual.clone(), |said| format!("{usual}: {said}")));
        match share {
            1.0.. => Self::Right,
            ..=0.0 => Self::Wrong(reason("it earns no points".into())),
            _ => Self::Partial(
                reason(format!("it earns only {}% of the points", (share * 1e4).floor() / 100.0)),
                share,
            ),
        }
    }

    pub fn score(&self) -> Option<Score> {
        match *self {
            Self::Scored(score) => Some(score),
            Self::Partial(_, share) => Some(Score::Share(share)),
            _ => None,
        }
    }

    pub fn mismatch(&self) -> Option<&Mismatch> {
        match self {
            Self::Right | Self::RightOtherwise | Self::Scored(_) => None,
            Self::Misspaced(mismatch) | Self::Partial(mismatch, _) | Self::Wrong(mismatch) => Some(mismatch),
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
