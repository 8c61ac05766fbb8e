//! A test is validated and answered before any submission sees it.

use super::error::{JudgeError, JudgeResult};
use crate::error::{Context, HelperError, Role};
use crate::exec::Executor;
use crate::problem::{AnswerKind, Problem, Test, TestRequest, Validity};

/// Whether a test can be used.
pub enum Readiness {
    Ready(Test),
    /// With the validator's objection.
    Illegal(String),
}

/// Asks the validator, unless one has accepted the test already, and then the reference, unless
/// the test has its answer.
pub fn prepare(problem: &Problem, mut test: Test, executor: &mut Executor) -> JudgeResult<Readiness> {
    if let Some(validator) = problem.validator.as_ref().filter(|_| test.validity != Validity::Checked) {
        if let Some(objection) =
            validator.objection(&test, executor).map_err(|error| JudgeError::on(&test, error))?
        {
            return Ok(Readiness::Illegal(objection));
        }
        test.validity = Validity::Checked;
    }
    with_answer(problem, test, executor).map(Readiness::Ready)
}

/// Makes a test and prepares it. An illegal one is the generator's fault.
pub fn prepare_generated(
    problem: &Problem,
    order: TestRequest,
    executor: &mut Executor,
) -> JudgeResult<Test> {
    let generator =
        problem.generator.as_ref().context("the problem has no generator; give one with --gen")?;
    let test = generator.generate(order, executor)?;
    match prepare(problem, test.clone(), executor)? {
        Readiness::Ready(test) => Ok(test),
        Readiness::Illegal(objection) => {
            let what = format!("made a test that the validator rejects: {objection}");
            let fault = HelperError { role: Role::Generator, what, seed: test.seed, stderr: Vec::new() };
            Err(JudgeError::on(&test, fault))
        }
    }
}

/// Fills in the reference's answer, if the test lacks one and there is a reference.
pub fn with_answer(problem: &Problem, mut test: Test, executor: &mut Executor) -> JudgeResult<Test> {
    if let Some(reference) = problem.reference.as_ref().filter(|_| test.answer.is_none()) {
        test.answer =
            Some(reference.answer(&test, executor).map_err(|error| JudgeError::on(&test, error))?.into());
        test.answer_kind = AnswerKind::Made;
    }
    Ok(test)
}
