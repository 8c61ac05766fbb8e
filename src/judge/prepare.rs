//! A test is validated and answered before any submission sees it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::error::{JudgeError, JudgeResult};
use crate::error::{Context, Error, HelperError, Role};
use crate::exec::Executor;
use crate::problem::{AnswerKind, Problem, Reach, Reference, Test, TestRequest, Validity};
use crate::rng::Rng;

/// After so many tests in a row were dropped, no legal one is to be expected.
const MOST_DROPS: u64 = 1_000;

/// Whether a test can be used.
#[expect(clippy::large_enum_variant, reason = "the large variant is the usual one")]
pub enum Readiness {
    Ready(Test),
    /// With the objection of the validator, or of the reference.
    Illegal(Role, String),
}

impl Readiness {
    pub fn legal(self) -> Option<Test> {
        if let Self::Ready(test) = self { Some(test) } else { None }
    }
}

/// Asks the validator, unless one has accepted the test already, and then the reference, unless
/// the test has its answer.
pub fn prepare(problem: &Problem, test: Test, executor: &mut Executor) -> JudgeResult<Readiness> {
    let test = match validate(problem, test, executor)? {
        Readiness::Ready(test) => test,
        illegal => return Ok(illegal),
    };
    match with_answer(problem, test, executor) {
        Err(JudgeError { cause: cause @ Error::OutsideStatement, .. }) => {
            Ok(Readiness::Illegal(Role::Reference, cause.to_string()))
        }
        answered => answered.map(Readiness::Ready),
    }
}

/// Asks only the validator.
pub fn validate(problem: &Problem, mut test: Test, executor: &mut Executor) -> JudgeResult<Readiness> {
    if let Some(validator) = problem.validator.as_ref().filter(|_| test.validity != Validity::Checked) {
        let mut objection =
            |test: &Test| validator.objection(test, executor).map_err(|error| JudgeError::on(test, error));
        if let Some(mut found) = objection(&test)? {
            if let Some(input) = problem.spec.as_ref().and_then(|spec| spec.respaced(&test.input)) {
                test.input = input.into();
                problem.learnt.respaced.fetch_add(1, Relaxed);
                found = objection(&test)?.unwrap_or_default();
            }
            if !found.is_empty() {
                return Ok(Readiness::Illegal(Role::Validator, found));
            }
        }
        test.validity = Validity::Checked;
    }
    Ok(Readiness::Ready(test))
}

/// Makes a test and prepares it. One that the reference will not have gives way to another, as does one of a spec's
/// that the validator rejects. Any other illegal test is the generator's fault.
pub fn prepare_generated(
    problem: &Problem,
    first: TestRequest,
    executor: &mut Executor,
) -> JudgeResult<Test> {
    let generator = problem
        .generator
        .as_ref()
        .context("the problem has no generator; give one with --gen, or write an input.spec")?;
    let (learnt, mut request, mut name) = (&problem.learnt, first, None);
    for attempt in 1.. {
        let made = generator.generate(request, executor)?;
        let test = Test { name: name.get_or_insert(made.name.clone()).clone(), ..made };
        let (role, objection) = match prepare(problem, test.clone(), executor)? {
            // Only the reference knows whether it is legal, and it was not asked.
            Readiness::Ready(test)
                if test.answer.is_none() && learnt.dropped_by_reference.load(Relaxed) > 0 =>
            {
                (None, String::new())
            }
            Readiness::Ready(test) => return Ok(test),
            Readiness::Illegal(role, objection) => (Some(role), objection),
        };
        if attempt == MOST_DROPS
            || role == Some(Role::Validator) && !test.is_from_spec && !generator.may_be_illegal()
        {
            let what = match attempt {
                MOST_DROPS => {
                    format!("made {MOST_DROPS} tests in a row that were outside the statement: {objection}")
                }
                _ => format!("made a test that the validator rejects: {objection}"),
            };
            return Err(JudgeError::on(
                &test,
                HelperError { role: Role::Generator, what, seed: test.seed, stderr: Vec::new() },
            ));
        }
        role.map(|role| {
            if role == Role::Validator { &learnt.dropped_by_validator } else { &learnt.dropped_by_reference }
                .fetch_add(1, Relaxed)
        });
        // The kind of test may be what is illegal, so after a second try another kind is taken.
        let mut rng = Rng::new(first.seed ^ attempt << 32, first.index);
        request = TestRequest {
            seed: rng.bits() >> 32,
            index: if attempt < 2 { first.index } else { 200 + rng.bits() % 10_000 },
            ..first
        };
    }
    unreachable!("the last attempt returns")
}

/// Fills in the reference's answer, if the test lacks one and there is a reference. With a spec, a test that is too
/// large for the reference stays without.
pub fn with_answer(problem: &Problem, mut test: Test, executor: &mut Executor) -> JudgeResult<Test> {
    if let Some(reference) = problem.reference.as_ref().filter(|_| test.answer.is_none()) {
        let answer = answer(problem, reference.as_ref(), &test, executor)
            .map_err(|error| JudgeError::on(&test, error))?;
        (test.answer, test.answer_kind) = (answer.map(Into::into), AnswerKind::Made);
    }
    Ok(test)
}

fn answer(
    problem: &Problem,
    reference: &dyn Reference,
    test: &Test,
    executor: &mut Executor,
) -> Result<Option<Vec<u8>>, Error> {
    let Some(demand) = problem.spec.as_ref().and_then(|spec| spec.demand(&test.input)) else {
        return reference.answer(test, executor).map(Some);
    };
    let (reach, is_drafted) = (&problem.learnt.reach, problem.is_drafted() && test.is_from_spec);
    // A test that a person chose is worth the whole of the helper's time.
    let patience = match test.is_from_spec || !demand.suits_reference {
        true => reach.patience(&demand, problem.limits.cpu, test.purpose.is_some()),
        false => Some(Duration::MAX),
    };
    let (Some(patience), started) = (patience, Instant::now()) else { return Ok(None) };
    let patience =
        if is_drafted && Reach::is_tiny(&demand) { reach.patience_with_draft(patience) } else { patience };
    match reference.answer_within(patience, test, executor) {
        Ok(Some(answer)) if is_drafted && problem.breaks_promise(&answer) => {
            return Err(Error::OutsideStatement);
        }
        Ok(Some(answer)) => {
            reach.note_answer(&demand, started.elapsed());
            return Ok(Some(answer));
        }
        // A draft may allow what the statement does not, and a right program need not survive that.
        Ok(None) if is_drafted && Reach::is_tiny(&demand) => return Err(Error::OutsideStatement),
        Err(Error::Helper(_)) if is_drafted => return Err(Error::OutsideStatement),
        Ok(None) if Reach::is_tiny(&demand) => return reference.answer(test, executor).map(Some),
        Ok(None) => reach.note_time_out(&demand, patience, started.elapsed()),
        Err(Error::Helper(fault)) if !Reach::is_tiny(&demand) => {
            reach.note_failure(&demand, started.elapsed(), &fault.what)
        }
        Err(error) => return Err(error),
    }
    Ok(None)
}
