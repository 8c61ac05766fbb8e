//! How a test is to be shrunk: by the problem's own reducer, or within the shape that its tests show.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::background::interruptibly;
use super::samples::{self, MOST_BYTES, Samples};
use super::shrunk::Shrunk;
use crate::error::Result;
use crate::input::{Evidence, Guard, NotUnderstood, Oracle, Shape, reduce_blindly};
use crate::judge::{FailingTest, Judge};
use crate::pool::WorkerPool;
use crate::problem::{AnswerKind, Problem, Reducer, Test, Validity};

/// What is known of the problem's tests before any candidate is tried.
#[derive(Default)]
pub struct ShrinkPlan {
    /// Shortest first.
    generated: Vec<Test>,
    method: Method,
    pub cut_short: bool,
}

#[derive(Default, Clone)]
enum Method {
    #[default]
    None,
    Own(Arc<dyn Reducer>),
    Shape(Arc<Shape>),
    /// Plain deletions, which only a validator makes safe.
    Blind,
}

impl ShrinkPlan {
    pub fn new(
        judge: &Judge,
        pool: &WorkerPool,
        seed: u64,
        end: Instant,
        shrunk: &mut Shrunk,
    ) -> Result<Self> {
        let problem = judge.problem;
        let failing = &shrunk.best.test.clone();
        // With a spec, a crash can be shrunk though nothing gives answers.
        let needs_answer = problem.spec.is_none() || shrunk.best.outcome.rests_on_answer();
        if !problem.judges_new_tests() && failing.answer.is_some() && needs_answer {
            shrunk.hints.push(no_reference("supplied"));
            return Ok(Self::default());
        }
        // A draft may be too tight for a test that the user gave.
        let is_beyond_draft = problem
            .spec
            .as_ref()
            .is_some_and(|spec| problem.is_drafted() && spec.validate(&failing.input).is_err());
        if let Some(reducer) = problem.reducer.as_ref().filter(|_| !is_beyond_draft) {
            let is_supplied =
                problem.spec.is_some() && failing.answer_kind != AnswerKind::Made && needs_answer;
            if let Some(doubt) =
                is_supplied.then(|| doubt_of_reference(judge, pool, failing)).transpose()?.flatten()
            {
                shrunk.hints.push(format!("not shrunk, since on this test {doubt}"));
                return Ok(Self::default());
            }
            return Ok(Self { method: Method::Own(reducer.clone()), ..Self::default() });
        }
        let Samples { tests: mut generated, fault, cut_short } =
            match problem.generator.as_ref().filter(|_| !is_beyond_draft) {
                Some(generator) => samples::collect(
                    generator.as_ref(),
                    seed,
                    pool,
                    end.saturating_duration_since(Instant::now()) / 2,
                )?,
                None => Samples::default(),
            };
        generated.retain(|test| problem.hidden.contains(&failing.name) || !problem.hides(&test.input));
        if let Some(fault) = fault {
            let seed = fault.seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
            shrunk.hints.push(format!("while looking for a smaller failure, {fault}{seed}"));
        }
        let method = if !problem.judges_new_tests() {
            shrunk.hints.push(no_reference(if generated.is_empty() { "supplied" } else { "generated" }));
            Method::None
        } else if let Some(doubt) = doubt_of_reference(judge, pool, failing)? {
            shrunk.hints.push(format!("not shrunk, since on this test {doubt}"));
            return Ok(Self::default());
        } else {
            learn(problem, &generated, failing, shrunk)?
        };
        generated.sort_by(|a, b| shortlex(a).cmp(&shortlex(b)));
        Ok(Self { generated, method, cut_short })
    }

    /// The smallest generated test that fails too, if it is smaller than `failing`.
    pub fn smallest_failure(&self, failing: &Test, oracle: &mut dyn Oracle) -> Option<&Test> {
        let smaller = self.generated.iter().take_while(|test| shortlex(test) < shortlex(failing));
        let candidates: Vec<Vec<u8>> = smaller.map(|test| test.input.to_vec()).collect();
        oracle.first_failing(&candidates).map(|hit| &self.generated[hit.candidate])
    }

    pub fn reduce(&self, problem: &Problem, start: &FailingTest, oracle: &mut dyn Oracle) -> Result<Vec<u8>> {
        let guard = if problem.validator.is_some() { Guard::Validator } else { Guard::None };
        let method = self.method.clone();
        let (input, instance) = (start.test.input.clone(), start.outcome.reason.instance);
        interruptibly(Some(oracle), move |oracle| match method {
            Method::None => input.to_vec(),
            Method::Own(reducer) => reducer.reduce(&input, instance, oracle),
            Method::Shape(shape) => shape.reduce(&input, guard, oracle),
            Method::Blind => reduce_blindly(&input, oracle),
        })
    }

    /// Gives a candidate that the generator itself made its seed, and marks it `generated`.
    pub fn labelled(&self, mut failing: FailingTest) -> FailingTest {
        if let Some(made) = self.generated.iter().find(|made| made.input == failing.test.input) {
            (failing.test.seed, failing.test.origin) = (made.seed, made.origin);
            if failing.test.validity == Validity::Inferred {
                failing.test.validity = Validity::Generated;
            }
        }
        failing
    }
}

fn shortlex(test: &Test) -> (usize, &[u8]) {
    (test.input.len(), &test.input)
}

fn no_reference(origin: &str) -> String {
    format!(
        "with no reference to run there is no right answer for a smaller test, so this one is as {origin}; \
         give --ref to have it shrunk"
    )
}

/// A reference that gets a supplied test wrong cannot be trusted with smaller ones.
fn doubt_of_reference(judge: &Judge, pool: &WorkerPool, failing: &Test) -> Result<Option<String>> {
    Ok(pool.with_executor(|executor| judge.doubt_of_reference(failing, executor))?)
}

/// The spec that the generator's tests show, or else the supplied ones.
pub fn infer(problem: &Problem, pool: &WorkerPool, seed: u64) -> Result<Result<Shape, NotUnderstood>> {
    let generator = problem.generator.as_ref();
    let Samples { tests, fault, .. } = generator
        .map(|it| samples::collect(it.as_ref(), seed, pool, Duration::MAX))
        .transpose()?
        .unwrap_or_default();
    fault.filter(|_| tests.is_empty()).map_or_else(|| shape(problem, &tests, None), |fault| Err(fault.into()))
}

fn shape(
    problem: &Problem,
    generated: &[Test],
    failing: Option<&Test>,
) -> Result<Result<Shape, NotUnderstood>> {
    let mut samples: Vec<Arc<[u8]>> =
        failing.into_iter().chain(generated).map(|test| test.input.clone()).collect();
    let evidence = if generated.is_empty() { Evidence::Supplied } else { Evidence::Generated };
    let mut room = MOST_BYTES;
    // What is learnt from a hidden test could show in a test that a student sees.
    let is_open = failing.is_some_and(|failing| !problem.hidden.contains(&failing.name));
    for supplied in problem
        .tests
        .iter()
        .filter(|it| generated.is_empty() && !(is_open && problem.hidden.contains(&it.details.name)))
    {
        crate::exec::interrupt::check()?;
        let input = supplied.load()?.input;
        if let Some(left) = room.checked_sub(input.len()) {
            room = left;
            samples.push(input);
        }
    }
    interruptibly(None, move |_| Shape::learn(&Vec::from_iter(samples.iter().map(|it| &**it)), evidence))
}

fn learn(problem: &Problem, generated: &[Test], failing: &Test, shrunk: &mut Shrunk) -> Result<Method> {
    Ok(match shape(problem, generated, Some(failing))? {
        Ok(shape) => Method::Shape(shrunk.shape.insert(shape.into()).clone()),
        Err(_) if problem.validator.is_some() => Method::Blind,
        Err(reason) => {
            shrunk.hints.push(format!(
                "not reduced further, since the shape of the tests is not understood: {reason}; \
                 with --validator or an input.spec it can be"
            ));
            Method::None
        }
    })
}
