//! Tries a test on traced copies of the submission and the reference. They only ever raise suspicions.

use std::sync::Arc;
use std::time::Duration;

use super::corpus::Observed;
use crate::error::{Result, unless_helper_broke};
use crate::exec::{Executor, Limits, RunMode};
use crate::judge::{self, Judge};
use crate::pool::WorkerPool;
use crate::problem::Test;
use crate::program::{Builder, Literals, Purpose, Source, Variant};

/// A traced reference that takes longer leaves the test to the ordinary one.
const REFERENCE_TIME: Duration = Duration::from_millis(100);

pub struct Guide<'a> {
    judge: &'a Judge<'a>,
    pub submission: Option<Judge<'a>>,
    reference: Option<Judge<'a>>,
    /// Of both sources.
    pub literals: Literals,
}

pub struct Trial {
    pub test: Test,
    pub outcome: judge::Evaluation,
    pub observed: Arc<Observed>,
}

impl<'a> Guide<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        source: &Source,
        reference: Option<&Source>,
        builder: &Builder,
        pool: &WorkerPool,
    ) -> Result<Self> {
        let traced = |source: Option<&Source>, purpose| {
            let build = |source| {
                pool.with_executor(|executor| builder.variant(source, purpose, Variant::Traced, executor))
            };
            Result::<_>::Ok(
                source.map(build).transpose()?.flatten().map(|program| Judge::new(judge.problem, program)),
            )
        };
        let (submission, reference) =
            pool.join(|| traced(Some(source), Purpose::Submission), || traced(reference, Purpose::Helper));
        let (submission, reference) = (submission?, reference?);
        let others = reference.as_ref().map(|it| it.program.main_source.literals()).unwrap_or_default();
        Ok(Self {
            judge,
            submission,
            reference,
            literals: judge.program.main_source.literals().with(&others),
        })
    }

    /// `None` if the reference will not have the test.
    pub fn try_test(&self, test: Test, executor: &mut Executor) -> Result<Option<Trial>> {
        let (problem, mut traces) = (self.judge.problem, [None, None]);
        let demand = problem.spec.as_ref().and_then(|spec| spec.demand(&test.input));
        let mut answered = test.clone();
        if let Some(reference) =
            self.reference.as_ref().filter(|_| demand.is_none_or(|it| problem.learnt.reach.is_quick(&it)))
        {
            let limits = Limits { cpu: REFERENCE_TIME, ..problem.limits };
            let outcome =
                reference.evaluate(&Test { answer: None, ..test }, limits, RunMode::Fast, executor)?;
            traces[1] = outcome.trace();
            answered.answer = answered.answer.or(outcome.passed().then(|| outcome.run.stdout.into()));
        }
        let Some(test) = unless_helper_broke(judge::with_answer(problem, answered, executor))? else {
            return Ok(None);
        };
        let submission = self.submission.as_ref().unwrap_or(self.judge);
        let Some(outcome) = unless_helper_broke(submission.quick_verdict(&test, executor))? else {
            return Ok(None);
        };
        traces[0] = self.submission.as_ref().and_then(|_| outcome.trace());
        let observed = Observed::new(&test.input, traces, &outcome.run.stdout).into();
        Ok(Some(Trial { test, outcome, observed }))
    }
}
