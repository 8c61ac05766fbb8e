//! The data with which a package tests its own validators.

use std::path::{Path, PathBuf};

use super::flags::default_validator;
use crate::error::{Context, Result};
use crate::exec::Executor;
use crate::files;
use crate::formats::test_folder::TestFiles;
use crate::problem::{CheckRequest, Problem, Test, Validity};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValidatorTestKind {
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

impl ValidatorTestKind {
    /// The folders of `data/`. Drafts of the format had the plural.
    pub const FOLDERS: [(&str, Self); 5] = [
        ("invalid_input", Self::InvalidInput),
        ("invalid_inputs", Self::InvalidInput),
        ("invalid_output", Self::InvalidOutput),
        ("invalid_outputs", Self::InvalidOutput),
        ("valid_output", Self::ValidOutput),
    ];
}

/// One such case. Its files are taken byte for byte, since a stray blank may be its very point.
#[derive(Debug, Clone)]
pub struct ValidatorTest {
    pub kind: ValidatorTestKind,
    pub test: TestFiles,
    pub output: Option<PathBuf>,
}

impl ValidatorTest {
    pub fn run(&self, problem: &Problem, executor: &mut Executor) -> Result<Option<String>> {
        let mut test = Test::new(&self.test.name, files::read(&self.test.input)?, Validity::Supplied);
        self.test.describe(&mut test)?;
        test.comparison = test.checker_args.as_ref().and_then(|flags| default_validator(&flags.for_all).ok());
        let objection =
            problem.validator.as_ref().map(|validator| validator.objection(&test, executor)).transpose()?;
        match (self.kind, objection) {
            // What a validator that cannot be run here would say is not known.
            (ValidatorTestKind::InvalidInput, None | Some(Some(_))) => return Ok(None),
            (ValidatorTestKind::InvalidInput, Some(None)) => {
                return Ok(Some("no input validator that was run rejects it".into()));
            }
            (_, Some(Some(objection))) => {
                return Ok(Some(format!("the input must be valid, but {objection}")));
            }
            (_, _) => {}
        }
        let read = |path: Option<&Path>| files::read(path.context("it needs both an .ans and an .out file")?);
        let (answer, output) = (read(self.test.answer.as_deref())?, read(self.output.as_deref())?);
        test.answer = Some(answer.as_slice().into());
        let judgement = problem
            .checker
            .check(CheckRequest { test: &test, answer: &answer, output: &output }, executor)?;
        Ok(match (self.kind, judgement.mismatch()) {
            (ValidatorTestKind::InvalidOutput, None) => {
                Some("the output validator accepts its invalid output".to_owned())
            }
            (ValidatorTestKind::ValidOutput, Some(mismatch)) => {
                Some(format!("its valid output is rejected: {}", mismatch.message))
            }
            _ => None,
        })
    }
}
