//! The verdicts.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::Judgement;

/// The judge's word on a submission, or on one of its runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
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
            Judgement::Right | Judgement::RightOtherwise => Self::Ac,
            Judgement::Misspaced(_) => Self::Pe,
            Judgement::Wrong(_) => Self::Wa,
        }
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Ac => ("AC", "accepted"),
            Self::Wa => ("WA", "wrong answer"),
            Self::Pe => ("PE", "presentation error"),
            Self::Tle => ("TLE", "time limit exceeded"),
            Self::Mle => ("MLE", "memory limit exceeded"),
            Self::Ole => ("OLE", "output limit exceeded"),
            Self::Re => ("RE", "run-time error"),
            Self::Ce => ("CE", "compile error"),
            Self::Je => ("JE", "judge error"),
        }
    }

    /// Such as "wrong answer".
    pub fn meaning(self) -> &'static str {
        self.words().1
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words().0)
    }
}
