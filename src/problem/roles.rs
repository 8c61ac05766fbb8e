//! The parts that a problem is made of.

use std::fmt;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Test;
use crate::exec::Executor;
use crate::text::Judgement;

/// Which test a generator is to make. The test is a function of this alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct TestRequest<'a> {
    pub seed: u64,
    pub index: u64,
    /// A strategy's name, in place of the one that the index would choose.
    pub strategy: Option<&'a str>,
    /// The number of instances for a built-in problem, or `{size}` for a command, in place of
    /// the one that the index would choose.
    pub size: Option<usize>,
}

/// Makes tests.
pub trait Generator: Send + Sync {
    fn generate(&self, order: TestRequest, executor: &mut Executor) -> Result<Test>;

    /// The indices below this make up the fixed suite.
    fn suite_len(&self) -> u64;

    /// The `TestRequest::size` that an index gets by itself, if smaller ones can be asked for.
    fn size_at(&self, _index: u64) -> Option<usize> {
        None
    }

    /// Whether it has been seen to give two different tests for one order.
    fn is_unrepeatable(&self) -> bool {
        false
    }
}

/// Says whether a test is legal.
pub trait Validator: Send + Sync {
    /// What is wrong with the test, in words that are safe to print; `None` if it is legal.
    fn objection(&self, test: &Test, executor: &mut Executor) -> Result<Option<String>>;
}

/// Gives right answers.
pub trait Reference: Send + Sync {
    fn answer(&self, test: &Test, executor: &mut Executor) -> Result<Vec<u8>>;

    /// The answer once more, from a fresh start and, for C and C++, under the sanitizers. What those find is
    /// a [`HelperError`]. `None` if there is nothing more to learn.
    fn careful_answer(&self, _test: &Test, _executor: &mut Executor) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }
}

/// An output to be checked, with what it is checked against.
#[derive(Debug, Clone, Copy)]
pub struct CheckRequest<'a> {
    pub test: &'a Test,
    pub answer: &'a [u8],
    pub output: &'a [u8],
}

/// Says whether an output is right.
pub trait Checker: Send + Sync {
    fn check(&self, case: CheckRequest, executor: &mut Executor) -> Result<Judgement>;

    /// Whether it can judge nothing without the reference's answer.
    fn needs_answer(&self) -> bool {
        true
    }

    /// How its program is called, if it has one and that is known by now.
    fn known_protocol(&self) -> Option<super::Protocol> {
        None
    }

    /// A [`HelperError`] if it has accepted outputs, and could not be brought to reject any.
    fn ensure_it_rejects(&self) -> Result<()> {
        Ok(())
    }
}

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

/// The name of a part of a problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Generator,
    Validator,
    Reference,
    Checker,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Reference => "reference",
            Self::Checker => "checker",
        })
    }
}

/// The error of a part of the problem that broke. Its verdict is `JE`, never the submission's.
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
