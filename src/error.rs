//! Why work stopped. Callers act on the variant; the words are only for people.

use std::fmt::Display;
use std::io;

use serde::{Deserialize, Serialize};

use crate::text::{self, ParseError};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// None of these is a verdict on a run of a submission.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    Helper(#[from] HelperError),
    #[error(transparent)]
    Compile(#[from] CompileError),
    /// The reference exited with 43, or failed on a test of a draft's.
    #[error("the reference takes the test to be outside the statement")]
    OutsideStatement,
    /// The compiler is too old for one of its flags.
    #[error("{0}")]
    UnknownOption(String),
    /// With the name of the file, once that is known.
    #[error("{}{error}", file.as_ref().map_or(String::new(), |file| format!("{file}: ")))]
    Parse { file: Option<String>, error: ParseError },
    /// The machine, a file or a setting. `errno` is the system's own cause, if there is one.
    #[error("{message}")]
    Other { message: String, errno: Option<i32> },
}

impl Error {
    pub fn is_stopped(&self) -> bool {
        matches!(self, Self::Stopped(_))
    }

    pub fn errno(&self) -> Option<i32> {
        if let Self::Other { errno, .. } = self { *errno } else { None }
    }

    /// Says what was being done. The errors that callers act on say enough, and stay as they are.
    pub fn context(self, doing: impl Display) -> Self {
        match self {
            Self::Stopped(_) | Self::Helper(_) | Self::Compile(_) | Self::OutsideStatement => self,
            _ => Self::Other { message: format!("{doing}: {self}"), errno: self.errno() },
        }
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Other { message, errno: None }
    }
}

impl From<ParseError> for Error {
    fn from(error: ParseError) -> Self {
        Self::Parse { file: None, error }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Other { message: error.to_string(), errno: error.raw_os_error() }
    }
}

/// Libraries' errors, of which only the words matter.
macro_rules! from_message {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                error.to_string().into()
            }
        }
    )*};
}

from_message!(
    csv::Error,
    landlock::RulesetError,
    quick_junit::SerializeError,
    rayon::ThreadPoolBuildError,
    serde_json::Error,
    shlex::QuoteError,
    std::num::TryFromIntError,
    std::path::StripPrefixError,
    yaml_serde::Error,
    zip::result::ZipError
);

/// Adds what was being done to an error, or makes one of a missing value.
pub trait Context<T>: Sized {
    fn with_context<D: Display>(self, doing: impl FnOnce() -> D) -> Result<T>;

    fn context(self, doing: impl Display) -> Result<T> {
        self.with_context(|| doing)
    }
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn with_context<D: Display>(self, doing: impl FnOnce() -> D) -> Result<T> {
        self.map_err(|error| error.into().context(doing()))
    }
}

impl<T> Context<T> for Option<T> {
    fn with_context<D: Display>(self, missing: impl FnOnce() -> D) -> Result<T> {
        self.ok_or_else(|| missing().to_string().into())
    }
}

/// An [`Error`] from a format string, or from anything that converts to one.
macro_rules! failure {
    ($format:literal $($rest:tt)*) => { $crate::error::Error::from(format!($format $($rest)*)) };
    ($error:expr $(,)?) => { $crate::error::Error::from($error) };
}

macro_rules! bail {
    ($($error:tt)*) => { return Err($crate::error::failure!($($error)*).into()) };
}

macro_rules! ensure {
    ($condition:expr, $($error:tt)*) => { if !$condition { $crate::error::bail!($($error)*) } };
}

pub(crate) use {bail, ensure, failure};

/// A run was ended from outside, and so has no verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    /// By Ctrl-C or SIGTERM.
    #[error("interrupted")]
    Interrupted,
    /// By the judge, which no longer needs the result.
    #[error("cancelled")]
    Cancelled,
}

/// What one of a problem's helper programs is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Generator,
    Validator,
    Reference,
    Checker,
    Interactor,
    /// It gives a group of tests its verdict and score.
    Grader,
}

/// A helper of the problem broke. The verdict is `JE`.
#[derive(Debug, Clone, thiserror::Error)]
#[error("the {role} {what}")]
pub struct HelperError {
    pub role: Role,
    /// Completes "the generator ...": "gen.py exited with status 1". Safe to print.
    pub what: String,
    /// The seed that the generator was given for the test at hand.
    pub seed: Option<u64>,
    /// Its standard error, or the compiler's messages.
    pub stderr: Vec<u8>,
}

/// Why a source does not compile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct CompileError {
    /// A phrase that is safe to print.
    pub message: String,
    /// The compiler's messages.
    pub log: Vec<u8>,
    /// A quieter machine may finish in time, so this is not cached.
    #[serde(skip)]
    pub timed_out: bool,
}

impl CompileError {
    pub fn new(message: &str, log: &str) -> Self {
        let message = text::escape_line(&message[..message.floor_char_boundary(200)]);
        Self { message, log: log.as_bytes().to_vec(), timed_out: false }
    }
}

/// `None` where a helper broke, which then speaks only against the test that it was given.
pub fn unless_helper_broke<T>(result: Result<T, impl Into<Error>>) -> Result<Option<T>> {
    match result.map_err(Into::into) {
        Err(Error::Helper(_) | Error::OutsideStatement) => Ok(None),
        result => result.map(Some),
    }
}
