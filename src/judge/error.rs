//! An error of judging, with the test that it came up on.

use super::evaluation::Evaluation;
use crate::error::Error;
use crate::problem::Test;
use crate::text::escape_line;

/// The report shows that test, and saves it.
#[derive(Debug, Clone)]
pub struct JudgeError {
    pub cause: Error,
    pub test: Option<Box<Test>>,
    /// Where an interrupt came between a failure and its confirmation: how the test was failed.
    pub unconfirmed: Option<Box<Evaluation>>,
}

pub type JudgeResult<T> = Result<T, JudgeError>;

impl JudgeError {
    pub fn on(test: &Test, cause: impl Into<Error>) -> Self {
        Self { cause: cause.into(), test: Some(test.clone().into()), unconfirmed: None }
    }
}

impl From<Error> for JudgeError {
    fn from(cause: Error) -> Self {
        Self { cause, test: None, unconfirmed: None }
    }
}

impl From<JudgeError> for Error {
    fn from(JudgeError { cause, test, .. }: JudgeError) -> Self {
        match test {
            Some(test) => cause.context(format!("on test {}", escape_line(&test.name))),
            None => cause,
        }
    }
}
