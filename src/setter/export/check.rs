//! Whether a problem is fit to ship: its tests are valid, the right submissions pass, the wrong fail.

use super::draft::Version;
use super::submissions::{ShippedSubmission, folder_of};
use crate::campaign::{Campaign, ClassOptions, Coverage, Submission, Suite};
use crate::error::{Result, bail};
use crate::exec::interrupt;
use crate::formats::PackageVerdict;
use crate::problem::Test;
use crate::program::{Program, RosterEntry};
use crate::record::{SubmissionResult, Verdict};
use crate::setter::TestSet;
use crate::setter::verify::{invalid_tests, outcome_of};
use crate::text::escape_line;

/// One thing that the check came upon.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Complaint {
    pub weight: Seriousness,
    /// Safe to print.
    pub text: String,
}

/// In rising order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seriousness {
    /// The package is sound all the same.
    Warning,
    /// A test is not valid, or a right submission fails.
    Failure,
    /// A wrong submission passes.
    Survivor,
    /// A submission could not be judged.
    Trouble,
}

/// Returns the package's tests and what speaks against it. Each wrong submission is given the outcome
/// of its first failure, which is the one that a contest system reports.
pub fn check(
    campaign: &Campaign,
    submissions: &mut [ShippedSubmission],
    version: Version,
) -> Result<(Vec<Test>, Vec<Complaint>)> {
    if let Some(need) = Version::beyond_legacy(campaign.problem).filter(|_| version == Version::Legacy) {
        bail!("the legacy format has no {need}; use --format 2025-09");
    }
    let mut tests: Vec<Test> =
        TestSet::of_suite(campaign)?.tests.into_iter().map(|chosen| chosen.test).collect();

    tests.sort_by_key(|test| !test.sample);
    let stored = tests.iter().map(|test| campaign.problem.store.keep(test.clone()));
    let problem = campaign.problem.with_suite(stored.collect::<Result<_>>()?);
    let mut findings: Vec<Complaint> =
        invalid_tests(&problem).map(|text| Seriousness::Failure.of(text)).collect();
    let coverage = version.pick(Coverage::UntilFailure, Coverage::EveryTest);
    let (entries, programs): (Vec<_>, Vec<_>) =
        judge(&campaign.noting(&problem), submissions, coverage)?.into_iter().unzip();
    for (submission, program) in
        submissions.iter_mut().zip(programs).filter_map(|(submission, program)| Some((submission, program?)))
    {
        submission.stream_files = program.stream_files();
        let notes = program.notes().iter().filter(|_| !submission.is_ours());
        findings.extend(notes.map(|note| {
            Seriousness::Warning.of(format!("{}: {note}; a contest system may be stricter", submission.name))
        }));
    }
    let has_fast_solution = submissions.iter().zip(&entries).any(|(submission, entry)| {
        submission.outcome == Some(PackageVerdict::Accepted) && entry.verdict == Some(Verdict::Ac)
    });
    for (submission, entry) in submissions.iter_mut().zip(&entries) {
        findings.extend(match entry.verdict {
            // A built-in problem must export also where some of its five languages are not installed.
            Some(Verdict::Je)
                if submission.is_ours() && campaign.builder.language(&submission.source).is_err() =>
            {
                let ending = submission.name.rsplit('.').next().unwrap_or_default();
                Some(
                    Seriousness::Warning
                        .of(format!("the .{ending} submissions are shipped untried, for want of a compiler")),
                )
            }
            Some(Verdict::Tle) if submission.is_reference() && has_fast_solution => {
                Some(move_to_its_folder(submission, entry))
            }
            _ => check_verdict(submission, entry),
        });
        let is_mixed =
            entry.failed_tests.iter().any(|failed| Some(outcome_of(failed.verdict)) != submission.outcome);
        if submission.outcome != Some(PackageVerdict::Accepted) && entry.tests > 0 {
            // A legacy grader accepts whatever passes some group. Those of samples alone are not shipped as groups.
            let is_secret = |name: &String| {
                problem.scoring.iter().flat_map(|it| it.root.all()).any(|group| {
                    group.name == *name
                        && group
                            .tests()
                            .any(|name| tests.iter().any(|test| test.name == *name && !test.sample))
                })
            };
            let passes_some = entry.score > Some(0.0)
                || entry
                    .subtasks
                    .iter()
                    .any(|subtask| subtask.verdict == Some(Verdict::Ac) && is_secret(&subtask.name));
            submission.folder =
                version.pick(passes_some.then_some("partially_accepted"), is_mixed.then_some("rejected"));
        }
    }
    Ok((tests, findings))
}

fn judge(
    campaign: &Campaign,
    submissions: &[ShippedSubmission],
    coverage: Coverage,
) -> Result<Vec<(SubmissionResult, Option<Program>)>> {
    let suite = Suite::new(campaign)?;
    let entries = campaign.pool.map(submissions, |ShippedSubmission { name, source, outcome, .. }| {
        let mut submission =
            Submission::new(RosterEntry { name: name.clone(), path: name.clone(), source: source.clone() });
        let is_right = *outcome == Some(PackageVerdict::Accepted);
        submission.is_meant_to_time_out = *outcome == Some(PackageVerdict::TimeLimit);
        let judged = campaign.judge_one(
            &submission,
            &suite,
            &ClassOptions::plain(if is_right { Coverage::UntilFailure } else { coverage }),
        );
        campaign.finished_one();
        judged
    });
    interrupt::check()?;
    Ok(entries)
}

fn check_verdict(submission: &mut ShippedSubmission, entry: &SubmissionResult) -> Option<Complaint> {
    let (name, is_right) = (&submission.name, submission.outcome == Some(PackageVerdict::Accepted));
    let reason = entry.failure.as_ref().map_or("", |failure| &failure.message);
    Some(match entry.verdict.unwrap_or(Verdict::Je) {
        Verdict::Ac if is_right || submission.may_pass => {
            submission.outcome = Some(PackageVerdict::Accepted);
            return None;
        }
        // A package's own grader may forgive a failed test.
        _ if is_right && entry.graded == Some(Verdict::Ac) && entry.score == entry.max_score => return None,
        Verdict::Ac => {
            Seriousness::Survivor.of(format!("{name} is meant to be wrong, but passes every test"))
        }
        Verdict::Je => Seriousness::Trouble.of(format!("{name} could not be judged: {reason}")),
        Verdict::Ce => Seriousness::Failure.of(format!("{name} does not compile: {reason}")),
        _ if is_right => {
            Seriousness::Failure.of(format!("{name} is meant to be right, but {}: {reason}", fate(entry)))
        }
        verdict if submission.outcome.is_some_and(|own| own != outcome_of(verdict)) => {
            move_to_its_folder(submission, entry)
        }
        verdict => {
            submission.outcome = Some(outcome_of(verdict));
            return None;
        }
    })
}

fn move_to_its_folder(submission: &mut ShippedSubmission, entry: &SubmissionResult) -> Complaint {
    submission.outcome = entry.verdict.map(outcome_of);
    let folder = submission.outcome.and_then(folder_of).unwrap_or_default();
    Seriousness::Warning.of(format!("{} {}, so it goes into {folder}", submission.name, fate(entry)))
}

/// Such as "gets WA on sample".
fn fate(entry: &SubmissionResult) -> String {
    let test = entry.failure.as_ref().map_or("", |failure| &failure.test);
    format!("gets {} on {test}", entry.verdict.unwrap_or(Verdict::Je))
}

impl Seriousness {
    fn of(self, text: String) -> Complaint {
        Complaint { weight: self, text: escape_line(text) }
    }
}
