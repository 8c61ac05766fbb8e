//! Whether a failure is the submission's fault, and whether a pass means anything.

use super::Judge;
use super::error::{JudgeError, JudgeResult};
use super::evaluation::FailingTest;
use super::prepare::with_answer;
use crate::error::{Error, HelperError, Role, failure};
use crate::exec::Executor;
use crate::problem::{AnswerKind, CheckRequest, Problem, Test, TestRequest, Validity};
use crate::text::escape_line;

/// On so many tests a reference must stay silent before it is taken to print nothing at all.
const SILENT_TESTS: u64 = 200;

impl Judge<'_> {
    /// Why a failure proves nothing against the submission, if so. Another test still may.
    pub fn doubt(
        &self,
        FailingTest { test, outcome }: &FailingTest,
        executor: &mut Executor,
    ) -> JudgeResult<Option<JudgeError>> {
        let is_anothers = test.shrunk_for.as_deref() != Some(&self.program.digest().to_string());
        let doubt = test.doubt.as_deref().or((test.validity == Validity::Inferred && is_anothers).then_some(
            "was shrunk for another program, and is only inferred to be legal; check it against the statement",
        ));
        if let Some(doubt) = doubt {
            let (name, verdict) = (escape_line(&test.name), outcome.verdict);
            let error = failure!("{verdict} proves nothing here, since the test {name} {doubt}");
            return Ok(Some(JudgeError::on(test, error)));
        }
        if !outcome.rests_on_answer() {
            return Ok(None);
        }
        if test.answer_kind == AnswerKind::Made && test.has_blank_answer() {
            ensure_reference_prints(self.problem, executor).map_err(|error| JudgeError::on(test, error))?;
        }
        match ensure_sound_answer(self.problem, test, executor) {
            Err(error @ JudgeError { cause: Error::Helper(_), .. }) => Ok(Some(error)),
            result => result.map(|()| None),
        }
    }
}

/// A [`HelperError`] if the reference made the test's answer by undefined behaviour, or by chance.
pub fn ensure_sound_answer(problem: &Problem, test: &Test, executor: &mut Executor) -> JudgeResult<()> {
    let (Some(reference), Some(answer), AnswerKind::Made) =
        (&problem.reference, &test.answer, test.answer_kind)
    else {
        return Ok(());
    };
    let mut check = || {
        let Some(again) = reference.careful_answer(test, executor)?.filter(|again| **again != **answer)
        else {
            return Ok(());
        };
        let judgement = problem.checker.check(CheckRequest { test, answer, output: &again }, executor)?;
        let Some(mismatch) = judgement.mismatch() else { return Ok(()) };
        let what = format!(
            "gives different answers on one test ({}): look for uninitialised memory or random numbers",
            mismatch.message
        );
        Err::<(), Error>(
            HelperError { role: Role::Reference, what, seed: test.seed, stderr: Vec::new() }.into(),
        )
    };
    check().map_err(|error| JudgeError::on(&test, error))
}

/// A [`HelperError`] if the reference's answers are all blank, as when it writes them where they are not looked for.
pub fn ensure_reference_prints(problem: &Problem, executor: &mut Executor) -> JudgeResult<()> {
    let prints = match problem.reference_prints.get() {
        Some(&known) => known,
        None => {
            let prints = ever_prints(problem, executor)?;
            *problem.reference_prints.get_or_init(|| prints)
        }
    };
    let what = "prints nothing on any test, so nothing can be compared".to_owned();
    if prints {
        Ok(())
    } else {
        Err(Error::from(HelperError { role: Role::Reference, what, seed: None, stderr: Vec::new() }).into())
    }
}

fn ever_prints(problem: &Problem, executor: &mut Executor) -> JudgeResult<bool> {
    for index in 0..SILENT_TESTS {
        let test = match (problem.tests.get(index as usize), &problem.generator) {
            (Some(supplied), _) => supplied.load()?,
            (None, Some(generator)) => {
                generator.generate(TestRequest { index, ..TestRequest::default() }, executor)?
            }
            (None, None) => break,
        };
        if !with_answer(problem, Test { answer: None, ..test }, executor)?.has_blank_answer() {
            return Ok(true);
        }
    }
    Ok(false)
}
