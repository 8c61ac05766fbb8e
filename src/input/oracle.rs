//! How a reducer asks about the submission, without knowing how it is run.

/// The one question that a reducer may ask: does the submission still fail in the same way?
pub trait Oracle {
    /// The first of `candidates`, in order, that fails in the same way. `None` if none does, and
    /// from the moment that the oracle is exhausted.
    fn first_failing(&mut self, candidates: &[Vec<u8>]) -> Option<Hit>;

    /// No further question will be answered, so the reducer should return the best that it has.
    fn exhausted(&self) -> bool;
}

/// A candidate that fails in the same way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hit {
    pub candidate: usize,
    /// The first instance at fault within it, from 0, where the checker knows it.
    pub instance: Option<usize>,
}
