//! The roles that are played by Rust code: a built-in problem's, and plain comparison.

use anyhow::Result;

use super::builtin::Builtin;
use super::request::CompareOverride;
use super::{CheckRequest, Checker, Generator, Reference, Test, TestRequest, Validator, Validity};
use crate::exec::Executor;
use crate::text::{self, Comparison, Judgement};

/// A built-in problem as validator and reference.
pub(super) struct Native(pub &'static dyn Builtin);

/// A built-in problem as generator.
pub(super) struct Strategies {
    pub builtin: &'static dyn Builtin,
    /// Its tests keep the built-in rules by construction, but a user's validator has yet to see them.
    pub validity: Validity,
    /// Whether `judge` draws on it, or only a hunt.
    pub has_suite: bool,
    /// Whether its answers stand, or a user's reference is to give them.
    pub has_answers: bool,
}

impl Generator for Strategies {
    fn generate(&self, order: TestRequest, _: &mut Executor) -> Result<Test> {
        let test = self.builtin.generate(order)?;
        Ok(Test { validity: self.validity, answer: test.answer.filter(|_| self.has_answers), ..test })
    }

    fn suite_len(&self) -> u64 {
        if self.has_suite { self.builtin.suite_len() } else { 0 }
    }
}

impl Validator for Native {
    fn objection(&self, test: &Test, _: &mut Executor) -> Result<Option<String>> {
        Ok(self.0.validate(&test.input).first().map(ToString::to_string))
    }
}

impl Reference for Native {
    fn answer(&self, test: &Test, _: &mut Executor) -> Result<Vec<u8>> {
        Ok(self.0.answer(&test.input)?)
    }
}

/// The checker of a problem that has no program for it.
pub(super) struct Comparer {
    /// It knows where several answers are right.
    pub builtin: Option<&'static dyn Builtin>,
    /// For tests that bring no flags of their own.
    pub usual: Comparison,
    pub strictness: CompareOverride,
}

impl Checker for Comparer {
    fn check(
        &self,
        CheckRequest { test, answer, output }: CheckRequest,
        _: &mut Executor,
    ) -> Result<Judgement> {
        let how = self.strictness.comparison_on(test, self.usual)?;
        match self.builtin {
            Some(builtin) => builtin.check(&test.input, answer, output, &how),
            None => Ok(text::compare(answer, output, &how)),
        }
    }
}
