//! One right program, its mutants, and how a mutant is tried on a test.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use crate::campaign::Campaign;
use crate::error::Result;
use crate::exec::{Executor, Limits, RunMode};
use crate::judge::{Evaluation, Judge};
use crate::problem::Test;
use crate::program::{Built, Mutants, Purpose, Source};

/// A mutant that takes this many times as long as its original, and this much more, is taken to loop.
const SLOWER: u32 = 4;
const SPARE_TIME: Duration = Duration::from_millis(30);

pub struct Subject<'a> {
    pub name: String,
    pub judge: Judge<'a>,
    pub mutants: Mutants,
    probe: Option<Judge<'a>>,
}

/// What the original did on one test.
pub struct Baseline {
    /// `None` where that is not known.
    pub reached: Option<BTreeSet<usize>>,
    pub passed: bool,
    pub cpu: Duration,
}

impl<'a> Subject<'a> {
    /// `Err` holds the reason why it cannot be audited.
    pub fn build(campaign: &Campaign<'a>, source: &Source) -> Result<Result<Self, String>> {
        let (problem, builder) = (campaign.problem, campaign.builder);
        let complete = problem.extra_files.complete(source, builder)?;
        campaign.pool.with_executor(|executor| {
            Ok(match builder.build(&complete, Purpose::Submission, executor)? {
                Built::Rejected(error) => Err(format!("{source} does not compile: {error}")),
                // Where it starts in the problem's grader, that is not the code to change.
                Built::Ready(_)
                    if complete.path().is_some_and(Path::is_dir) && complete.path() != source.path() =>
                {
                    Err(format!("{source} is built with a grader, and so has no mutants"))
                }
                Built::Ready(program) => {
                    let mutants = Mutants::of(&complete, &program, builder, executor)?;
                    Ok(Self {
                        name: source.to_string(),
                        probe: mutants.probe().map(|probe| Judge::new(problem, probe)),
                        judge: Judge::new(problem, program),
                        mutants,
                    })
                }
            })
        })
    }

    pub fn baseline(&self, test: &Test, executor: &mut Executor) -> Result<Baseline> {
        let outcome = self.probe.as_ref().unwrap_or(&self.judge).quick_verdict(test, executor)?;
        Ok(Baseline {
            reached: self.probe.as_ref().map(|_| Mutants::reached(&outcome.run)),
            passed: outcome.passed(),
            cpu: outcome.run.cpu,
        })
    }

    /// How the mutant with this number fails the test, if it does. A time-out is under a lowered limit.
    pub fn try_mutant(
        &self,
        (number, mutant): (usize, &Judge),
        test: &Test,
        baseline: &Baseline,
        executor: &mut Executor,
    ) -> Result<Option<Evaluation>> {
        if !baseline.passed
            || self.mutants.is_shared(number)
                && baseline.reached.as_ref().is_some_and(|reached| !reached.contains(&number))
        {
            return Ok(None);
        }
        // Few limits, since each has a fork server of its own.
        let cpu = Duration::from_millis(
            ((baseline.cpu * SLOWER + SPARE_TIME).as_millis() as u64).next_power_of_two(),
        );
        let limits = Limits { cpu: cpu.min(mutant.problem.limits.cpu), ..mutant.problem.limits };
        Ok(Some(mutant.evaluate(test, limits, RunMode::Fast, executor)?).filter(|outcome| !outcome.passed()))
    }
}
