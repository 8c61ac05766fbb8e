//! A package against itself: its tests must be valid, and its submissions do as their folders say.

use std::time::Duration;

use crate::campaign::{Campaign, ClassOptions, Coverage, Submission, Suite};
use crate::error::Result;
use crate::formats::{ExampleSubmission, Package, PackageVerdict};
use crate::problem::{Problem, StoredTest, Test};
use crate::record::{PackageCheck, SubmissionResult, Verdict};
use crate::text::escape_line;

/// What the right submissions get while there is no limit yet to hold them to.
const UNTIMED: Duration = Duration::from_secs(60);

/// Returns an entry for each of the package's examples, which `submissions` are in the same order.
pub fn verify(
    campaign: &Campaign,
    package: &Package,
    stated_limit: Option<Duration>,
    submissions: &[Submission],
) -> Result<(Vec<SubmissionResult>, PackageCheck)> {
    let problem = campaign.problem.with_suite(Suite::new(campaign)?.all()?);
    let mut complaints =
        campaign.pool.with_executor(|executor| package.try_validators(campaign.problem, executor))?;
    complaints.extend(invalid_tests(&problem));
    if !package.examples.iter().any(|example| example.expectation.is_accepted()) {
        complaints.push("there is no accepted submission that can be run here".into());
    }
    let everyone = package.examples.iter().zip(submissions).enumerate();
    let (timed, rest): (Vec<_>, Vec<_>) =
        everyone.partition(|(_, (example, _))| example.expectation.bounds_time_limit());
    let mut entries = judge(campaign, &problem, stated_limit.unwrap_or(UNTIMED), &timed)?;
    let finished = entries.iter().filter(|(_, entry)| entry.tests > 0 && entry.verdict != Some(Verdict::Tle));
    let slowest = finished.map(|(_, entry)| entry.max_cpu_ms).max();
    let suggested = slowest.map(|slowest| package.timing.limit_for(Duration::from_millis(slowest)));
    let limit = stated_limit.or(suggested).unwrap_or(problem.limits.cpu);
    entries.extend(judge(campaign, &problem, limit, &rest)?);
    entries.sort_by_key(|(place, _)| *place);
    let millis = |time: Duration| u64::try_from(time.as_millis()).unwrap_or(u64::MAX);
    let check = PackageCheck {
        tests: problem.tests.len() as u64,
        validated: problem.validator.is_some(),
        complaints,
        slowest_accepted_ms: slowest,
        suggested_time_limit_ms: suggested.map(millis),
        time_limit_ms: millis(limit),
    };
    Ok((entries.into_iter().map(|(_, entry)| entry).collect(), check))
}

/// A complaint for each test of a prepared suite that the validator rejected.
pub fn invalid_tests(problem: &Problem) -> impl Iterator<Item = String> {
    let rejected = problem.tests.iter().map(|stored| &stored.details).filter(|test| test.doubt.is_some());
    rejected.map(|test| format!("test {} is not valid", escape_line(&test.name)))
}

type Placed<'a> = (usize, (&'a ExampleSubmission, &'a Submission));

fn judge(
    campaign: &Campaign,
    problem: &Problem,
    cpu: Duration,
    examples: &[Placed],
) -> Result<Vec<(usize, SubmissionResult)>> {
    let mut problem = problem.clone();
    problem.limits.cpu = cpu;
    let campaign = campaign.noting(&problem);
    let judge_one = |&(place, (example, submission)): &Placed| {
        let on = |coverage| -> Result<(SubmissionResult, Option<String>)> {
            let options = ClassOptions { coverage, resume: false, resume_log: None };
            let entry = campaign.judge_one(submission, &Suite::new(&campaign)?, &options).0;
            let breach = example.expectation.breach(&results(&entry, &problem.tests));
            Ok((entry, breach))
        };
        let (mut entry, mut breach) = on(Coverage::UntilFailure)?;
        // Further time-outs would cost minutes, so a time-out that is expected ends the matter.
        let is_settled = example.expectation.rests_on_first_failure() || entry.verdict == Some(Verdict::Tle);
        let could_change = if breach.is_some() { !example.expectation.is_accepted() } else { !is_settled };
        if entry.tests > 0 && entry.tests < problem.tests.len() as u64 && could_change {
            (entry, breach) = on(Coverage::EveryTest)?;
        }
        if !matches!(entry.verdict, None | Some(Verdict::Je)) {
            entry.as_expected = Some(breach.is_none());
            entry.notes.splice(0..0, breach.map(|breach| format!("not as its folder says: {breach}")));
        }
        campaign.finished_one();
        Ok((place, entry))
    };
    campaign.pool.map(examples, judge_one).into_iter().collect()
}

/// The result on each test that the entry went through.
fn results<'a>(entry: &SubmissionResult, tests: &'a [StoredTest]) -> Vec<(&'a str, PackageVerdict)> {
    if entry.verdict == Some(Verdict::Ce) {
        return vec![("", PackageVerdict::CompileError)];
    }
    let verdict_on = |index: u64, test: &Test| {
        let first = entry
            .verdict
            .filter(|_| entry.failure.as_ref().is_some_and(|failure| failure.index == Some(index)));
        first.or_else(|| {
            entry.failed_tests.iter().find(|failed| failed.test == test.name).map(|failed| failed.verdict)
        })
    };
    (0..entry.tests)
        .zip(tests.iter().map(|stored| &stored.details))
        .map(|(index, test)| {
            (test.name.as_str(), verdict_on(index, test).map_or(PackageVerdict::Accepted, outcome_of))
        })
        .collect()
}

/// What a package calls the verdict of one run.
pub(super) fn outcome_of(verdict: Verdict) -> PackageVerdict {
    match verdict {
        Verdict::Wa | Verdict::Pe => PackageVerdict::WrongAnswer,
        Verdict::Tle => PackageVerdict::TimeLimit,
        Verdict::Re | Verdict::Mle | Verdict::Ole => PackageVerdict::RunTimeError,
        Verdict::Ac | Verdict::Ce | Verdict::Je => PackageVerdict::Accepted,
    }
}
