//! What a part of a drawing stands for.

/// What a part of a drawing stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Plain,
    /// There only to find one's way by.
    Faint,
    /// What the rules make happen.
    Right,
    /// What the submission's output says.
    Claimed,
    /// Where the rules are broken, or the game ends badly.
    Wrong,
    /// The place to look at first.
    Focus,
}
