//! How far the samples can be trusted.

/// Where the samples came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// Drawn at random, so their statistics tell of values that were not drawn.
    Generated,
    /// Chosen by someone, so nothing is assumed beyond what they show.
    Supplied,
}
