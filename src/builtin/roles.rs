//! The roles that a built-in problem fills itself.

use super::common::Builtin;
use crate::error::Result;
use crate::exec::Executor;
use crate::input::Oracle;
use crate::problem::{Generator, Reducer, Reference, Test, TestRequest, Validator, Validity};

/// A built-in problem as validator, reference and reducer.
pub struct BuiltinRoles(pub &'static dyn Builtin);

/// A built-in problem as generator.
pub struct Strategies {
    pub builtin: &'static dyn Builtin,
    /// Its tests keep the built-in rules by construction, but a user's validator has yet to see them.
    pub validity: Validity,
    /// Whether `judge` draws on it, or only a stress run.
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

impl Validator for BuiltinRoles {
    fn objection(&self, test: &Test, _: &mut Executor) -> Result<Option<String>> {
        Ok(self.0.validate(&test.input).first().map(ToString::to_string))
    }
}

impl Reference for BuiltinRoles {
    fn answer(&self, test: &Test, _: &mut Executor) -> Result<Vec<u8>> {
        Ok(self.0.answer(&test.input)?)
    }
}

impl Reducer for BuiltinRoles {
    fn reduce(&self, input: &[u8], instance: Option<usize>, oracle: &mut dyn Oracle) -> Vec<u8> {
        self.0.reduce(input, instance, oracle)
    }
}
