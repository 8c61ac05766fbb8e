//! The verdicts.

use serde::{Deserialize, Serialize};

use crate::text::Judgement;

/// The judge's word on a submission, or on one of its runs.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Pe,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    Je,
}

impl Verdict {
    /// For an output that a program wrote within its limits.
    pub fn of(judgement: &Judgement) -> Self {
        match judgement {
            Judgement::Right | Judgement::RightOtherwise | Judgement::Scored(_) => Self::Ac,
            Judgement::Misspaced(_) => Self::Pe,
            Judgement::Wrong(_) | Judgement::Partial(..) => Self::Wa,
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Ac => "accepted",
            Self::Wa => "wrong answer",
            Self::Pe => "presentation error",
            Self::Tle => "time limit exceeded",
            Self::Mle => "memory limit exceeded",
            Self::Ole => "output limit exceeded",
            Self::Re => "run-time error",
            Self::Ce => "compile error",
            Self::Je => "judge error",
        }
    }
}
