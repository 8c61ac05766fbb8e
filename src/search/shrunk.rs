//! The result of shrinking.

use crate::judge::FailingTest;
use crate::record::ShrinkEnd;

/// The result of shrinking.
pub struct Shrunk {
    pub best: FailingTest,
    /// Where `best` is only inferred to be legal: the smallest failure that is legal as it stands.
    pub legal: Option<FailingTest>,
    pub candidates: u64,
    pub end: ShrinkEnd,
    pub hints: Vec<String>,
    pub shape: Option<std::sync::Arc<crate::input::Shape>>,
}

impl Shrunk {
    pub fn unchanged(found: FailingTest) -> Self {
        let end = ShrinkEnd::Finished;
        Self { best: found, legal: None, candidates: 0, end, hints: Vec::new(), shape: None }
    }
}
