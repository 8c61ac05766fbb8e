//! The parts that a problem is made of.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::test::Test;
use crate::error::Result;
use crate::exec::Executor;
use crate::input::Oracle;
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

    /// The largest `TestRequest::size`, if its tests do not get there by themselves in a short run.
    fn max_size(&self) -> Option<usize> {
        None
    }

    /// What its tests fell far short of, given the `greatest` values that names have had in them.
    fn shortfall(&self, _greatest: &[(String, i128)]) -> Option<String> {
        None
    }

    /// Whether a test that the validator rejects is to be expected, and simply dropped.
    fn may_be_illegal(&self) -> bool {
        false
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

    /// Each bound that it declares, in words, with whether the test reaches it.
    fn bounds(&self, _test: &Test, _executor: &mut Executor) -> Result<Vec<(String, bool)>> {
        Ok(Vec::new())
    }
}

/// Makes a failing test smaller, knowing what is legal.
pub trait Reducer: Send + Sync {
    /// `input`, which fails, or a smaller legal test that the oracle has confirmed as it stands. `instance` is the
    /// first one at fault, from 0, where that is known.
    fn reduce(&self, input: &[u8], instance: Option<usize>, oracle: &mut dyn Oracle) -> Vec<u8>;
}

/// How a checker is called.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Protocol {
    /// `checker input output answer`; 0 accepts, 1 and 2 reject, 3 is the checker's own failure.
    Testlib,
    /// `checker input answer feedback/ < output`; 42 accepts and 43 rejects.
    Package,
    /// `checker input answer output`, which prints a share of the points from 0 to 1.
    Cms,
}

/// Gives right answers.
pub trait Reference: Send + Sync {
    fn answer(&self, test: &Test, executor: &mut Executor) -> Result<Vec<u8>>;

    /// The answer, unless it takes more CPU time than `patience`.
    fn answer_within(
        &self,
        _patience: Duration,
        test: &Test,
        executor: &mut Executor,
    ) -> Result<Option<Vec<u8>>> {
        self.answer(test, executor).map(Some)
    }

    /// The answer once more, from a fresh start and, for C and C++, under the sanitizers. What those find is
    /// a [`HelperError`]. `None` if there is nothing more to learn.
    fn careful_answer(&self, _test: &Test, _executor: &mut Executor) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// Its source, if it is an outside program.
    fn source(&self) -> Option<&crate::program::Source> {
        None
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
    fn known_protocol(&self) -> Option<Protocol> {
        None
    }

    /// A [`HelperError`] if it has accepted outputs, and could not be brought to reject any.
    fn ensure_it_rejects(&self) -> Result<()> {
        Ok(())
    }
}
