//! What is known of how a problem's tests are written.

use super::cleaning::clean_saved;
use super::drawing::{Picture, Scene};
use super::roles::{CheckRequest, Checker};
use crate::error::Result;
use crate::exec::Executor;
use crate::text::{self, Cleaned, Comparison, Judgement, ParseError};

/// How large a test is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Size {
    pub instances: u64,
    /// Moves, or turns on signs.
    pub units: u64,
    /// Such as "11 moves" or "2 games, 26 moves".
    pub words: String,
}

/// A test in its clean form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tidied {
    pub bytes: Vec<u8>,
    pub instances: u64,
    /// What was changed. There is a note if and only if `bytes` differ from the input.
    pub notes: Vec<String>,
    /// How the clean form is still outside the statement. It is legal if and only if there are none.
    pub warnings: Vec<String>,
}

impl From<Cleaned> for Tidied {
    fn from(Cleaned { bytes, notes }: Cleaned) -> Self {
        Self { bytes, instances: 1, notes, warnings: Vec::new() }
    }
}

/// How a problem's tests and answers are read, measured and drawn. The defaults serve any text.
pub trait InputFormat: Sync {
    /// Whether the statement's own rules stand behind it, so that what it cannot read is no test.
    fn is_known(&self) -> bool {
        false
    }

    fn title(&self) -> Option<&'static str> {
        None
    }

    /// The word for an instance.
    fn noun(&self) -> &'static str {
        "instance"
    }

    /// Reads a saved test leniently, and writes it again.
    fn tidy(&self, saved: &[u8]) -> Result<Tidied, ParseError> {
        clean_saved(saved).map(Tidied::from)
    }

    /// A saved answer file in clean form, or an error that says why it is not a right answer.
    fn tidy_answer(&self, _input: &[u8], saved: &[u8]) -> Result<Cleaned> {
        Ok(clean_saved(saved)?)
    }

    /// Judges `output` where there is no checker program.
    fn check(&self, _input: &[u8], answer: &[u8], output: &[u8], how: &Comparison) -> Result<Judgement> {
        Ok(text::compare(answer, output, how))
    }

    fn measure(&self, input: &[u8]) -> Size {
        let (lines, bytes) =
            (input.split_inclusive(|&byte| byte == b'\n').count() as u64, input.len() as u64);
        Size {
            instances: 1,
            units: bytes,
            words: format!("{}, {}", text::count(lines, "line"), text::count(bytes, "byte")),
        }
    }

    /// One instance, counted from 0, as a test of its own.
    fn excerpt(&self, _input: &[u8], _instance: usize) -> Option<Vec<u8>> {
        None
    }

    /// One picture an instance, with what `output` claims.
    fn pictures(&self, _input: &[u8], _output: Option<&[u8]>) -> Vec<Picture> {
        Vec::new()
    }

    /// The scene of one instance, counted from 0.
    fn scene(&self, _input: &[u8], _output: Option<&[u8]>, _instance: usize) -> Option<Scene> {
        None
    }
}

/// The format of a problem of which nothing is known.
pub struct PlainText;

impl InputFormat for PlainText {}

/// The checker of a problem that has no program for it.
pub struct Comparer {
    pub format: &'static dyn InputFormat,
    /// For tests that bring no way of their own.
    pub usual: Comparison,
}

impl Checker for Comparer {
    fn check(
        &self,
        CheckRequest { test, answer, output }: CheckRequest,
        _: &mut Executor,
    ) -> Result<Judgement> {
        self.format.check(&test.input, answer, output, &test.comparison.unwrap_or(self.usual))
    }
}
