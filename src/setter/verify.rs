//! A problem against itself: its tests must be valid, and its submissions do as their folders say.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use crate::campaign::{Campaign, ClassOptions, Coverage, Submission, Suite};
use crate::error::Result;
use crate::exec::Limits;
use crate::formats::{Description, ExampleSubmission, PackageFormat, PackageVerdict};
use crate::pool::lock;
use crate::problem::{Problem, StoredTest, Validity};
use crate::record::{PackageCheck, SubmissionResult, Verdict};
use crate::text::escape_line;

/// What the right submissions get while there is no limit yet to hold them to.
const UNTIMED: Duration = Duration::from_secs(60);

struct Check<'a> {
    campaign: &'a Campaign<'a>,
    description: &'a Description,
    /// With every test prepared.
    problem: Problem,
    found: Mutex<PackageCheck>,
}

/// Returns an entry for each of the examples.
pub fn verify(
    campaign: &Campaign,
    description: &Description,
    examples: &[ExampleSubmission],
) -> Result<(Vec<SubmissionResult>, PackageCheck)> {
    let check = Check::new(campaign, description)?;
    check.data()?;
    if !examples.iter().any(|example| example.expectation.is_accepted()) {
        check.report(true, "there is no accepted submission that can be run here".into());
    }
    let stated = (!description.derives_time_limit()).then_some(check.problem.limits.cpu);
    let (timed, rest): (Vec<_>, Vec<_>) =
        examples.iter().partition(|example| stated.is_some() || example.expectation.bounds_time_limit());
    let mut entries = check.judge_all(&timed, stated.unwrap_or(UNTIMED))?;

    let slowest = check.slowest(&timed, &entries)?.max(check.slowest_on_parts(examples)?);
    let (timing, millis) =
        (description.timing(), |time: Duration| u64::try_from(time.as_millis()).unwrap_or(u64::MAX));
    let suggested = slowest.map(|slowest| timing.limit_for(slowest));
    let limit = stated.or(suggested).unwrap_or(check.problem.limits.cpu);
    if stated.is_none() {
        campaign.builder.remember(&limit_key(campaign.problem, description), limit)?;
    }
    if let Some(slowest) =
        slowest.filter(|slowest| description.is_icpc_package() && slowest.mul_f64(timing.multiplier) > limit)
    {
        check.report(
            check.is_modern(),
            format!(
                "the time limit is less than {} times the slowest accepted run, of {} ms",
                timing.multiplier,
                millis(slowest)
            ),
        );
    }
    entries.extend(check.judge_all(&rest, limit)?);
    let judged = Vec::from_iter(timed.into_iter().chain(rest).zip(entries));
    campaign
        .pool
        .map(&judged, |(example, entry)| check.margin(example, entry, limit))
        .into_iter()
        .collect::<Result<()>>()?;

    let mut found = std::mem::take(&mut *lock(&check.found));
    found.warnings.sort();
    found.complaints.sort();
    let mut by_name =
        HashMap::<_, _>::from_iter(judged.into_iter().map(|(example, entry)| (&example.name, entry)));
    Ok((
        examples.iter().filter_map(|example| by_name.remove(&example.name)).collect(),
        PackageCheck {
            tests: check.problem.tests.len() as u64,
            validated: check.problem.validator.is_some(),
            unchecked: description.unchecked.clone(),
            slowest_accepted_ms: slowest.map(millis),
            suggested_time_limit_ms: suggested.map(millis),
            time_limit_ms: millis(limit),
            ..found
        },
    ))
}

/// The time limit of a package that states none, as its last check found it or the next one would.
pub fn derived_limit(
    campaign: &Campaign,
    description: &Description,
    examples: &[ExampleSubmission],
) -> Result<Duration> {
    let measure = |_: &Path| {
        let (check, timed) = (
            Check::new(campaign, description)?,
            Vec::from_iter(examples.iter().filter(|example| example.expectation.bounds_time_limit())),
        );
        let entries = campaign
            .pool
            .map(&timed, |example| check.run(example, &check.problem, UNTIMED, Coverage::UntilFailure))
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        Ok(check
            .slowest(&timed, &entries)?
            .max(check.slowest_on_parts(examples)?)
            .map_or(campaign.problem.limits.cpu, |slowest| description.timing().limit_for(slowest)))
    };
    Ok(campaign.builder.cached(&limit_key(campaign.problem, description), measure)?.1)
}

fn limit_key(problem: &Problem, description: &Description) -> String {
    let examples = description.examples.iter().map(|example| {
        let parts =
            problem.tests.iter().map(|test| example.expectation.bounds_time_limit_on(&test.details.name));
        (
            &example.name,
            example.source.digest().ok(),
            example.expectation.bounds_time_limit(),
            Vec::from_iter(parts),
        )
    });
    format!(
        "time limit {} {} {:?} {:?}",
        problem.fingerprint,
        problem.toolchains,
        description.timing(),
        Vec::from_iter(examples)
    )
}

/// A complaint for each test of a prepared suite that the validator rejected.
pub fn invalid_tests(problem: &Problem) -> impl Iterator<Item = String> {
    let rejected = problem.tests.iter().map(|stored| &stored.details).filter(|test| test.doubt.is_some());
    rejected.map(|test| format!("test {} is not valid", escape_line(&test.name)))
}

impl<'a> Check<'a> {
    fn new(campaign: &'a Campaign<'a>, description: &'a Description) -> Result<Self> {
        Ok(Self {
            campaign,
            description,
            problem: campaign.problem.with_suite(Suite::new(campaign)?.all()?),
            found: Mutex::default(),
        })
    }

    fn is_modern(&self) -> bool {
        self.description.package_format() == Some(PackageFormat::Modern)
    }

    fn report(&self, is_fault: bool, text: String) {
        let mut found = lock(&self.found);
        if is_fault { &mut found.complaints } else { &mut found.warnings }.push(text);
    }

    /// The tests, and the validators' own tests.
    fn data(&self) -> Result<()> {
        let (pool, problem) = (self.campaign.pool, &self.problem);
        invalid_tests(problem).for_each(|complaint| self.report(true, complaint));
        let Some(package) = &self.description.package else { return Ok(()) };
        let has_all = package.validators.len() <= self.description.helpers.validators.len();
        let mut complaints = pool.map(&package.validator_tests, |case| {
            pool.with_executor(|executor| case.run(problem, has_all, executor))
        });
        // What ships is the file, and not its cleaned form.
        let as_saved = |stored: &StoredTest| {
            let (Some(validator), Some(_), None) =
                (&problem.validator, stored.hashes[1], &stored.details.doubt)
            else {
                return Ok(None);
            };
            let test = stored.load()?;
            let objection = pool.with_executor(|executor| {
                validator.objection(&test.with_input(test.stdin(), Validity::Supplied), executor)
            })?;
            Ok(objection.map(|objection| {
                format!("test {} is not valid as it is saved: {objection}", escape_line(&test.name))
            }))
        };
        complaints.extend(pool.map(&problem.tests, as_saved));
        complaints
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .chain(package.faults.clone())
            .for_each(|complaint| self.report(true, complaint));
        Ok(())
    }

    fn run(
        &self,
        example: &ExampleSubmission,
        problem: &Problem,
        cpu: Duration,
        coverage: Coverage,
    ) -> Result<SubmissionResult> {
        let problem = Problem { limits: Limits { cpu, ..problem.limits }, ..problem.clone() };
        let campaign = self.campaign.noting(&problem);
        let (mut entry, program) = campaign.judge_one(
            &Submission::of_example(example),
            &Suite::new(&campaign)?,
            &ClassOptions::plain(coverage),
        );
        entry.notes.extend(
            program
                .and_then(|program| program.hint_on_pypy())
                .filter(|_| entry.verdict == Some(Verdict::Tle) && !example.expectation.may_time_out()),
        );
        Ok(entry)
    }

    fn judge_all(&self, examples: &[&ExampleSubmission], cpu: Duration) -> Result<Vec<SubmissionResult>> {
        let judge = |example: &&ExampleSubmission| {
            let is_graded = self.problem.scoring.is_some() && example.expectation.rests_on_first_failure();
            let coverage = if example.expectation.needs_every_test() && !is_graded {
                Coverage::EveryTest
            } else {
                Coverage::UntilFailure
            };
            let mut entry = self.run(example, &self.problem, cpu, coverage)?;
            if !matches!(entry.verdict, None | Some(Verdict::Je)) {
                let breach = self.breach(example, &entry);
                entry.as_expected = Some(breach.is_none());
                let crash = entry
                    .failure
                    .as_ref()
                    .filter(|_| breach.is_some() && entry.verdict == Some(Verdict::Re))
                    .and_then(|failure| crash_line(&failure.stderr));
                entry.notes.splice(
                    0..0,
                    breach.map(|breach| format!("not as its folder says: {breach}")).into_iter().chain(crash),
                );
            }
            self.campaign.finished_one();
            Ok(entry)
        };
        self.campaign.pool.map(examples, judge).into_iter().collect()
    }

    fn breach(
        &self,
        ExampleSubmission { name, expectation, .. }: &ExampleSubmission,
        entry: &SubmissionResult,
    ) -> Option<String> {
        // Endless output ends as a time-out where nothing cuts it short.
        let breach = |results: &[(&str, Verdict)]| {
            let reading = |flood| {
                expectation.breach(&Vec::from_iter(results.iter().map(|&(test, verdict)| {
                    (test, if verdict == Verdict::Ole { flood } else { outcome_of(verdict) })
                })))
            };
            reading(PackageVerdict::RunTimeError).filter(|_| reading(PackageVerdict::TimeLimit).is_some())
        };
        let first = entry
            .failure
            .as_ref()
            .zip(entry.verdict)
            .map(|(failure, verdict)| (failure.test.as_str(), verdict));
        if let Some(graded) = entry
            .graded
            .filter(|_| expectation.rests_on_first_failure() && self.description.package.is_some())
        {
            let is_full = entry.score.zip(entry.max_score).map(|(score, most)| score >= most);
            if graded == Verdict::Ac && is_full == Some(expectation.is_partial) {
                self.report(
                    false,
                    format!(
                        "{name} gets {} the points",
                        if expectation.is_partial { "all" } else { "less than all" }
                    ),
                );
            }
            return breach(&[("the whole", graded)]);
        }
        let all = match (&entry.failed_tests[..], first) {
            ([], Some(first)) => vec![first],
            (failed, _) => Vec::from_iter(
                self.problem.tests.iter().map(|stored| stored.details.name.as_str()).map(|test| {
                    (test, failed.iter().find(|it| it.test == test).map_or(Verdict::Ac, |it| it.verdict))
                }),
            ),
        };
        let score_of = |group: &str| {
            if ["", "secret"].contains(&group) {
                entry.score
            } else {
                entry.subtasks.iter().find(|subtask| subtask.name == group).map(|subtask| subtask.score)
            }
        };
        match breach(&all) {
            Some(later) if expectation.rests_on_first_failure() && breach(first.as_slice()).is_none() => {
                self.report(false, format!("{name} gets {later}, after its first failure"));
                None
            }
            breach => breach.or_else(|| expectation.score_breach(score_of)),
        }
    }

    /// The slowest run that the limit must allow. One that was cut short is made again, to see how long it takes.
    fn slowest(
        &self,
        examples: &[&ExampleSubmission],
        entries: &[SubmissionResult],
    ) -> Result<Option<Duration>> {
        let times =
            self.campaign.pool.map(&Vec::from_iter(examples.iter().zip(entries)), |&(example, entry)| {
                let is_cut = entry.verdict == Some(Verdict::Tle) && !self.description.derives_time_limit();
                let entry = match example.expectation.bounds_time_limit() {
                    false => return Ok(None),
                    true if is_cut => &self.run(
                        example,
                        &self.problem,
                        UNTIMED.min(self.problem.limits.cpu * 10),
                        Coverage::UntilFailure,
                    )?,
                    true => entry,
                };
                Ok((entry.tests > 0 && (is_cut || entry.verdict != Some(Verdict::Tle)))
                    .then_some(Duration::from_millis(entry.max_cpu_ms)))
            });
        Ok(times.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().max())
    }

    /// The same, of the submissions that must be in time on some tests only.
    fn slowest_on_parts(&self, examples: &[ExampleSubmission]) -> Result<Option<Duration>> {
        let time = |example: &ExampleSubmission| {
            let expectation = &example.expectation;
            let tests =
                self.problem.tests.iter().filter(|test| expectation.bounds_time_limit_on(&test.details.name));
            let part = Problem { scoring: None, ..self.problem.with_suite(tests.cloned().collect()) };
            if part.tests.is_empty() || expectation.bounds_time_limit() || !self.description.is_icpc_package()
            {
                return Ok(None);
            }
            let entry = self.run(example, &part, UNTIMED, Coverage::EveryTest)?;
            Ok((entry.verdict != Some(Verdict::Tle)).then_some(Duration::from_millis(entry.max_cpu_ms)))
        };
        Ok(self
            .campaign
            .pool
            .map(examples, time)
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .max())
    }

    /// One that must time out has to do so with room to spare.
    fn margin(&self, example: &ExampleSubmission, entry: &SubmissionResult, limit: Duration) -> Result<()> {
        let timed_out = |stored: &&StoredTest| {
            entry
                .failed_tests
                .iter()
                .any(|failed| failed.test == stored.details.name && failed.verdict == Verdict::Tle)
        };
        let (tests, margin) = (
            Vec::from_iter(self.problem.tests.iter().rev().filter(timed_out).cloned()),
            self.description.timing().margin,
        );
        if !self.description.is_icpc_package()
            || !example.expectation.must_time_out()
            || tests.is_empty()
            || margin == 1.0
        {
            return Ok(());
        }
        let mut slowest = 0;
        for test in tests {
            let again = self.run(
                example,
                &Problem { scoring: None, ..self.problem.with_suite(vec![test]) },
                limit.mul_f64(margin),
                Coverage::UntilFailure,
            )?;
            if matches!(again.verdict, None | Some(Verdict::Tle)) {
                return Ok(());
            }
            slowest = slowest.max(again.max_cpu_ms);
        }
        self.report(
            self.is_modern(),
            format!(
                "{} takes at most {slowest} ms, which is less than {margin} times the time limit",
                example.name
            ),
        );
        Ok(())
    }
}

fn crash_line(stderr: &str) -> Option<String> {
    let line = crate::problem::crash::find(stderr.as_bytes(), b"")
        .map(|crash| crash.line)
        .or_else(|| crate::problem::crash::remark([stderr.as_bytes()]))?;
    Some(format!("it crashes with: {line}"))
}

/// What a package calls the verdict of one run.
pub(super) fn outcome_of(verdict: Verdict) -> PackageVerdict {
    match verdict {
        Verdict::Wa | Verdict::Pe => PackageVerdict::WrongAnswer,
        Verdict::Tle => PackageVerdict::TimeLimit,
        Verdict::Re | Verdict::Mle | Verdict::Ole => PackageVerdict::RunTimeError,
        Verdict::Ce => PackageVerdict::CompileError,
        Verdict::Ac | Verdict::Je => PackageVerdict::Accepted,
    }
}
