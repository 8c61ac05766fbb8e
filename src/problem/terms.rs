//! The terms on which one test is judged.

use anyhow::Result;

use super::request::CompareOverride;
use super::{Arguments, Description, Role, Test, outside};
use crate::text::Comparison;

impl Description {
    /// What the programs that play `role` are given on `test`. Only a package's own get anything.
    pub fn arguments_on(&self, test: &Test, role: Role) -> Arguments {
        let Some(package) = self.package.as_ref().filter(|_| self.is_packaged(role)) else {
            return Arguments::default();
        };
        let (own, usual) = match role {
            Role::Validator => (&test.validator_args, &package.usual.validator_args),
            _ => (&test.checker_args, &package.usual.checker_args),
        };
        Arguments::clone(own.as_ref().unwrap_or(usual))
    }

    /// How an output is compared on `test` where there is no checker.
    pub fn comparison_on(&self, test: &Test) -> Result<Comparison> {
        self.settings.strictness.comparison_on(test, self.comparison)
    }
}

impl CompareOverride {
    /// How an output is compared on `test`: by its own flags if it brings any, or else as `usual`.
    pub fn comparison_on(self, test: &Test, usual: Comparison) -> Result<Comparison> {
        Ok(match &test.checker_args {
            Some(flags) => self.applied_to(outside::default_validator(&flags.for_all)?),
            None => usual,
        })
    }
}
