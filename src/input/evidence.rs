//! How far the samples and the candidates can be trusted.

/// Where the samples came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// Drawn at random, so their statistics tell of values that were not drawn.
    Generated,
    /// Chosen by someone, so nothing is assumed beyond what they show.
    Supplied,
}

/// What stands between a candidate and the submission.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// The oracle refuses illegal tests, so candidates may break what was learnt.
    Validator,
    None,
}
