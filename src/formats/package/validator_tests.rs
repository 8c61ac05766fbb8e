//! The data with which a package tests its own validators.

use std::path::{Path, PathBuf};

use super::flags::default_validator;
use crate::error::{Context, Error, Result};
use crate::exec::Executor;
use crate::files;
use crate::formats::test_folder::TestFiles;
use crate::problem::{CheckRequest, Problem, Test, Validity};
use crate::text::escape_line;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValidatorTestKind {
    InvalidInput,
    ValidInput,
    InvalidOutput,
    ValidOutput,
    /// Polygon's checker must report a failure of the answer's.
    FailingChecker,
}

impl ValidatorTestKind {
    /// The folders of `data/`. Drafts of the format had the plural, and older BAPCtools `bad`.
    pub const FOLDERS: [(&str, Self); 6] = [
        ("invalid_input", Self::InvalidInput),
        ("invalid_inputs", Self::InvalidInput),
        ("bad", Self::InvalidInput),
        ("invalid_output", Self::InvalidOutput),
        ("invalid_outputs", Self::InvalidOutput),
        ("valid_output", Self::ValidOutput),
    ];
}

#[derive(Debug, Clone)]
pub struct ValidatorTest {
    pub kind: ValidatorTestKind,
    pub test: TestFiles,
    pub output: Option<PathBuf>,
    /// Its files are taken byte for byte, and its input is legal unless that is its point. Polygon's are neither.
    pub is_exact: bool,
}

impl ValidatorTest {
    /// What the validators get wrong about it, safe to print. `has_all` says that none of them had to be skipped.
    pub fn run(&self, problem: &Problem, has_all: bool, executor: &mut Executor) -> Result<Option<String>> {
        let shown = escape_line(&self.test.shown);
        Ok(self
            .complaint(problem, has_all, executor)
            .with_context(|| shown.clone())?
            .map(|complaint| format!("{shown}: {complaint}")))
    }

    fn complaint(&self, problem: &Problem, has_all: bool, executor: &mut Executor) -> Result<Option<String>> {
        use ValidatorTestKind::{FailingChecker, InvalidInput, InvalidOutput, ValidInput, ValidOutput};
        let read = |path: Option<&Path>| {
            let mut bytes = files::read(path.context("it needs both an .ans and an .out file")?)?;
            bytes.retain(|&byte| self.is_exact || byte != b'\r');
            Result::<_>::Ok(bytes)
        };
        let mut test = Test::new(&self.test.name, read(Some(&self.test.input))?, Validity::Supplied);
        self.test.describe(&mut test)?;
        test.comparison = test.checker_args.as_ref().and_then(|flags| default_validator(&flags.for_all).ok());
        let validator = problem
            .validator
            .as_ref()
            .filter(|_| self.is_exact || matches!(self.kind, InvalidInput | ValidInput));
        match (self.kind, validator.map(|validator| validator.objection(&test, executor)).transpose()?) {
            (InvalidInput, Some(None)) if has_all => {
                return Ok(Some("no input validator that was run rejects it".into()));
            }
            (InvalidInput, _) | (ValidInput, None | Some(None)) => return Ok(None),
            (_, Some(Some(objection))) => {
                return Ok(Some(format!("the input must be valid, but {objection}")));
            }
            (_, _) => {}
        }
        let (answer, output) = (read(self.test.answer.as_deref())?, read(self.output.as_deref())?);
        test.answer = Some(answer.as_slice().into());
        let judgement = match problem
            .checker
            .check(CheckRequest { test: &test, answer: &answer, output: &output }, executor)
        {
            Err(Error::Helper(_)) if self.kind == FailingChecker => return Ok(None),
            Err(Error::Helper(fault)) => return Ok(Some(fault.to_string())),
            judgement => judgement?,
        };
        Ok(match (self.kind, judgement.mismatch()) {
            (FailingChecker, _) => Some("the checker must fail on it, and gives a verdict".to_owned()),
            (InvalidOutput, None) => Some("the output validator accepts its invalid output".to_owned()),
            (ValidOutput, Some(mismatch)) if judgement.score().is_none() => {
                Some(format!("its valid output is rejected: {}", mismatch.message))
            }
            _ => None,
        })
    }
}
