//! Whose program it is, and so how far it is trusted.

/// Whose program it is, which decides how far it is trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A stranger's, on trial.
    Submission,
    /// The user's own reference, validator or checker.
    Helper,
    /// The user's own too, with its randomness tied to the test's seed.
    Generator,
}

impl Purpose {
    pub(super) fn reach(self) -> Reach {
        match self {
            Self::Submission => Reach::OwnCode,
            Self::Helper | Self::Generator => Reach::Anywhere,
        }
    }
}

/// What a build is for. Only the plain one earns a verdict, unless the user asks for the sanitizers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Plain,
    Sanitized,
    /// It records its basic blocks and comparisons.
    Traced,
    /// For a debugger.
    Debug,
}

/// What a build for a debugger calls its working folder, whose real name is gone when the debugger starts.
pub const DEBUG_FOLDER: &str = "/proc/self/cwd";

/// How far a program may reach for its parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Code that is no program itself, in the source's folder or below.
    OwnCode,
    /// The same, where links that lie there are followed.
    OwnLinks,
    Anywhere,
}
