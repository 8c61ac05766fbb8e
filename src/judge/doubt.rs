//! Whether a failure is the submission's fault, and whether a pass means anything.

use super::Judge;
use super::error::{JudgeError, JudgeResult};
use super::evaluation::Evaluation;
use super::evaluation::FailingTest;
use super::prepare::with_answer;
use crate::error::{Error, HelperError, Role, failure};
use crate::exec::Executor;
use crate::problem::{AnswerKind, CheckRequest, Problem, Reach, Test, TestRequest, Validity};
use crate::statement::SeveralAnswers;
use crate::text::escape_line;

/// On so many tests a reference must stay silent before it is taken to print nothing at all.
const SILENT_TESTS: u64 = 200;

/// Why a failure proves nothing against the submission. Another test still may.
pub enum Doubt {
    /// The problem is at fault, and the run is `JE` unless another test proves something.
    Broken(JudgeError),
    /// The test is too large for the reference, so it counts as one that was only run.
    BeyondReference,
}

impl Judge<'_> {
    /// The statement's leave to print another answer, where it may be all that is wrong with this outcome.
    pub fn leave_to_differ(&self, test: &Test, outcome: &Evaluation) -> Option<&SeveralAnswers> {
        let answer = test.answer.as_deref().filter(|_| outcome.rests_on_answer())?;
        self.problem
            .several_answers
            .as_ref()
            .filter(|several| !several.contradict(answer, &outcome.run.stdout))
    }

    /// What is wrong with the reference, if it does not give this test's own answer.
    pub fn doubt_of_reference(&self, test: &Test, executor: &mut Executor) -> JudgeResult<Option<String>> {
        let judgement = with_answer(self.problem, Test { answer: None, ..test.clone() }, executor)
            .and_then(|fresh| fresh.answer.map_or(Ok(None), |answer| self.check(test, &answer, executor)));
        match judgement {
            Ok(judgement) => {
                Ok(judgement.as_ref().and_then(|judgement| judgement.mismatch()).map(|mismatch| {
                    format!("a new run of the reference disagrees with the answer: {}", mismatch.message)
                }))
            }
            Err(JudgeError { cause: Error::Helper(error), .. }) => Ok(Some(error.to_string())),
            Err(error) => Err(error),
        }
    }

    pub fn doubt(
        &self,
        FailingTest { test, outcome }: &FailingTest,
        executor: &mut Executor,
    ) -> JudgeResult<Option<Doubt>> {
        let is_anothers = test.seed.is_none()
            && !test.is_from_spec
            && test.shrunk_for.as_deref() != Some(&self.program.digest().to_string());
        let doubt = test.doubt.as_deref().or((test.validity == Validity::Inferred && is_anothers).then_some(
            "was shrunk for another program, and is only inferred to be legal; check it against the statement",
        ));
        if let Some(doubt) = doubt {
            let (name, verdict) = (escape_line(&test.name), outcome.verdict);
            let error = failure!("{verdict} proves nothing here, since the test {name} {doubt}");
            return Ok(Some(Doubt::Broken(JudgeError::on(test, error))));
        }
        if !outcome.rests_on_answer() || self.problem.interactor.is_some() {
            return Ok(None);
        }
        if let Some(several) = self.leave_to_differ(test, outcome) {
            let error = failure!(
                "the outputs differ, but the statement allows several: \"{}\" Give a checker with --checker, or \
                 insist on the one answer with --compare tokens",
                several.sentence
            );
            return Ok(Some(Doubt::Broken(JudgeError::on(test, error))));
        }
        if test.answer_kind == AnswerKind::Made && test.has_blank_answer() {
            ensure_reference_prints(self.problem, executor).map_err(|error| JudgeError::on(test, error))?;
        }
        let (reach, spec) = (&self.problem.learnt.reach, self.problem.spec.as_ref());
        let demand = spec
            .filter(|_| test.is_from_spec)
            .and_then(|spec| spec.demand(&test.input))
            .filter(|it| !Reach::is_tiny(it) || self.problem.is_drafted());
        // A quick answer on a larger test than one that took too long comes of a bound in the reference.
        if demand.as_ref().is_some_and(|demand| reach.is_beyond(demand)) {
            return Ok(Some(Doubt::BeyondReference));
        }
        match (ensure_sound_answer(self.problem, test, executor), demand) {
            (Err(JudgeError { cause: Error::Helper(fault), .. }), Some(demand)) => {
                // A tiny test of a draft's is not too large, but illegal.
                if !Reach::is_tiny(&demand) {
                    reach.note_failure(&demand, std::time::Duration::ZERO, &fault.what);
                }
                Ok(Some(Doubt::BeyondReference))
            }
            (Err(error @ JudgeError { cause: Error::Helper(_), .. }), _) => Ok(Some(Doubt::Broken(error))),
            (result, _) => result.map(|()| None),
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
    check().map_err(|error| JudgeError::on(test, error))
}

/// A [`HelperError`] if the reference's answers are all blank, as when it writes them where they are not looked for.
pub fn ensure_reference_prints(problem: &Problem, executor: &mut Executor) -> JudgeResult<()> {
    let prints = match problem.learnt.reference_prints.get() {
        Some(&known) => known,
        None => {
            let prints = ever_prints(problem, executor)?;
            *problem.learnt.reference_prints.get_or_init(|| prints)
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
        match with_answer(problem, Test { answer: None, ..test }, executor) {
            Ok(test) if test.answer.is_some() && !test.has_blank_answer() => return Ok(true),
            Ok(_) | Err(JudgeError { cause: Error::OutsideStatement, .. }) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(false)
}
