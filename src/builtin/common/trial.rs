//! For tests: puts a faulty solver through the suite and the reducer, without starting a process.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;
use std::mem::discriminant;

use super::design::TestDesign;
use super::draw::Draw;
use super::over_bytes::Builtin;
use super::reader::ReadTest;
use crate::input::{Hit, Oracle};
use crate::problem::{InputFormat, TestRequest};

/// How a solver fails on a test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KnownFault {
    /// The first wrong answer is for this instance.
    Wrong(usize),
    /// No output is left to tell where.
    Crash,
}

impl KnownFault {
    fn instance(self) -> Option<usize> {
        match self {
            Self::Wrong(instance) => Some(instance),
            Self::Crash => None,
        }
    }
}

/// A solver and the check of its output, in one.
pub type Solver<'a, I> = &'a dyn Fn(&[I]) -> Option<KnownFault>;

/// The instances of each test of the suite.
pub fn suite<T: TestDesign + Draw>(problem: &T, seed: u64) -> Vec<Vec<T::Instance>> {
    let test = |index| problem.generate(TestRequest { seed, index, ..TestRequest::default() }).unwrap();
    (0..problem.suite_len()).map(|index| T::read_test(&test(index).input).unwrap()).collect()
}

/// Asserts that the tests of each suite show all of `wanted` between them.
#[track_caller]
pub fn assert_suites_show<I, T: Ord + Debug>(
    suites: &[Vec<Vec<I>>],
    wanted: impl IntoIterator<Item = T>,
    shown: impl Fn(&[I]) -> Vec<T>,
) {
    let wanted: BTreeSet<T> = wanted.into_iter().collect();
    assert!(!wanted.is_empty());
    for suite in suites {
        let seen = suite.iter().flat_map(|test| shown(test)).collect();
        let missing: Vec<_> = wanted.difference(&seen).collect();
        assert!(missing.is_empty(), "never reached: {missing:?}");
    }
}

/// Each of `first` with each of `second`.
pub fn pairs<A: Copy, B>(
    first: impl IntoIterator<Item = A>,
    second: impl IntoIterator<Item = B> + Clone,
) -> Vec<(A, B)> {
    first.into_iter().flat_map(|a| second.clone().into_iter().map(move |b| (a, b))).collect()
}

/// The first of each run of faults that differ only in a number or a direction.
pub fn one_of_each_kind<F>(catalogue: &[(F, u64)]) -> impl Iterator<Item = &(F, u64)> {
    catalogue.chunk_by(|a, b| discriminant(&a.0) == discriminant(&b.0)).map(|kind| &kind[0])
}

/// What came of shrinking.
#[derive(Debug)]
pub struct Shrunk<I> {
    pub instances: Vec<I>,
    pub text: String,
    pub units: u64,
    pub runs: usize,
    /// The runs that failed, which are the slow ones if the fault is a time-out.
    pub failed_runs: usize,
}

/// Shrinks `test` in at most `budget` runs, and checks that every candidate is legal, that none is
/// larger than a fair pack, and that the result fails.
pub fn shrink<T: TestDesign + Draw>(
    problem: &T,
    solver: Solver<T::Instance>,
    test: &[T::Instance],
    budget: usize,
) -> Shrunk<T::Instance> {
    let flaw = solver(test).expect("the test to shrink passes");
    let run = |input: &[u8]| {
        let instances = T::read_test(input).unwrap();
        assert!(instances.iter().all(T::is_legal) && T::write_test(&instances) == input);
        assert!((1..=T::PACK.max(test.len())).contains(&instances.len()));
        solver(&instances).filter(|found| found.instance().is_some() == flaw.instance().is_some())
    };
    let mut oracle = Counted { run: &run, budget, answers: HashMap::new() };
    let result = problem.reduce(&T::write_test(test), flaw.instance(), &mut oracle);
    let confirmed = oracle.answers.get(&result).is_some_and(Option::is_some);
    assert!(confirmed || result == T::write_test(test), "the result was never seen to fail");
    Shrunk {
        instances: T::read_test(&result).unwrap(),
        units: problem.measure(&result).units,
        text: String::from_utf8(result).unwrap(),
        runs: oracle.answers.len(),
        failed_runs: oracle.answers.values().flatten().count(),
    }
}

/// Shrinks the first test of `suite` that `solver` fails, if there is one.
pub fn judge<T: TestDesign + Draw>(
    problem: &T,
    solver: Solver<T::Instance>,
    suite: &[Vec<T::Instance>],
) -> Option<Shrunk<T::Instance>> {
    suite.iter().find(|test| solver(test).is_some()).map(|test| shrink(problem, solver, test, 5000))
}

/// An oracle that remembers its answers and has a budget, as the real one does.
struct Counted<'a> {
    run: &'a dyn Fn(&[u8]) -> Option<KnownFault>,
    budget: usize,
    answers: HashMap<Vec<u8>, Option<KnownFault>>,
}

impl Oracle for Counted<'_> {
    fn first_failing(&mut self, candidates: &[Vec<u8>]) -> Option<Hit> {
        for (candidate, input) in candidates.iter().enumerate() {
            if self.exhausted() {
                return None;
            }
            if let Some(flaw) = *self.answers.entry(input.clone()).or_insert_with(|| (self.run)(input)) {
                return Some(Hit { candidate, instance: flaw.instance() });
            }
        }
        None
    }

    fn exhausted(&self) -> bool {
        self.answers.len() >= self.budget
    }
}
