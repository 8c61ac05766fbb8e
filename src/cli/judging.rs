//! What `judge`, `stress` and `shrink` have in common: from submissions to a delivered report.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::args::{FailureFlags, Outputs};
use super::reproduce;
use super::session::{CampaignOptions, Session};
use super::status::Status;
use crate::campaign::{Campaign, Failures, Submission, judge_error_result};
use crate::error::{Error, Result, ensure};
use crate::exec::{Limits, interrupt};
use crate::files;
use crate::formats::{NamedPaths, Settings};
use crate::problem::{Problem, Test};
use crate::program::Roster;
use crate::record::{
    self, Command, Conditions, Group, PackageCheck, Report, Shard, Skipped, SubmissionResult,
};
use crate::report::console::Console;
use crate::text::escape_line;

/// The arguments that the three commands share.
pub struct Judging<'a> {
    pub command: Command,
    pub problem: &'a str,
    pub submissions: &'a [PathBuf],
    pub shard: Option<Shard>,
    pub flags: &'a Settings,
    pub failures: &'a FailureFlags,
    pub outputs: &'a Outputs,
}

/// Who is judged.
pub struct Submissions {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// The same for every shard of one run.
    pub identity: String,
}

/// What a command's own part of the work yields.
#[derive(Default)]
pub struct Results {
    pub submissions: Vec<SubmissionResult>,
    pub groups: Vec<Group>,
    pub package: Option<PackageCheck>,
}

impl FromIterator<SubmissionResult> for Results {
    fn from_iter<I: IntoIterator<Item = SubmissionResult>>(entries: I) -> Self {
        Self { submissions: entries.into_iter().collect(), ..Self::default() }
    }
}

impl<'a> Judging<'a> {
    /// Refuses what it can before any work is done.
    pub fn open(&self, console: &'a Console) -> Result<Session<'a>> {
        let around = NamedPaths { submissions: self.submissions, out: self.failures.out.as_ref() };
        let session = Session::open(self.problem, self.flags, &around, console)?;
        self.outputs.check(self.submissions)?;
        self.outputs.gradebook(&session.description.name)?;
        files::check_folder_writable(session.out(self.failures.out.as_ref()))?;
        Ok(session)
    }

    /// The one submission of `stress` or `shrink`.
    pub fn only_submission(&self, session: &Session) -> Result<Submissions> {
        let path = &self.submissions[0];
        let member = Roster::single(path, &session.description.program_paths())?;
        ensure!(
            !files::is_zip(path),
            "{} is a zip; only `judge` takes many submissions",
            escape_line(&member.path)
        );
        session.builder.language(&member.source)?;
        let identity = member.source.digest()?.to_string();
        Ok(Submissions { submissions: vec![Submission::new(member)], skipped: Vec::new(), identity })
    }

    /// Builds the problem, does `work`, and delivers the report. `terms` is whatever else of the
    /// command's could change an entry; `work` gets a fingerprint of all that could.
    pub fn run(
        &self,
        session: &Session,
        field: Submissions,
        (seed, terms): (u64, String),
        work: impl FnOnce(&Campaign, &[Submission], &str) -> Result<Results>,
    ) -> Result<Status> {
        let started = Instant::now();
        session.console.start_progress(
            (0..field.submissions.len())
                .filter(|&place| self.shard.is_none_or(|shard| shard.takes(place)))
                .count()
                .max(1),
        );
        let mut limits = session.description.settings.limits();
        let mut fingerprint = String::new();
        let (Results { submissions, groups, package }, unsaved) =
            match self.build(session, &field.submissions) {
                Ok(problem) => {
                    limits = problem.limits;
                    let failures = self.failures(session);
                    let facts = serde_json::json!({
                        "problem": problem.fingerprint.to_string(),
                        "seed": seed,
                        "command": terms,
                        "shrinks": failures == Failures::Shrunk,
                    });
                    fingerprint = blake3::hash(facts.to_string().as_bytes()).to_string();
                    let reproduce = |path: &str, saved: &str, test: &Test| {
                        reproduce::command(
                            self.problem,
                            self.flags,
                            self.failures.out.as_ref(),
                            path,
                            saved,
                            test,
                        )
                    };
                    let terms = CampaignOptions {
                        seed,
                        out: session.out(self.failures.out.as_ref()),
                        failures,
                        reproduce: &reproduce,
                    };
                    session.with_campaign(&problem, terms, |campaign| {
                        work(campaign, &field.submissions, &fingerprint)
                    })?
                }
                Err(error @ Error::Helper(_)) if !field.submissions.is_empty() => {
                    let is_own = |place: usize| {
                        self.command != Command::Judge || self.shard.is_none_or(|shard| shard.takes(place))
                    };
                    let entries = field
                        .submissions
                        .iter()
                        .enumerate()
                        .filter(|(place, _)| is_own(*place))
                        .map(|(_, submission)| submission)
                        .map(|submission| judge_error_result(submission, &session.builder, &error));
                    (entries.collect(), None)
                }
                Err(error) => return Err(error),
            };
        limits.cpu = package.as_ref().map_or(limits.cpu, |check| Duration::from_millis(check.time_limit_ms));
        // The other commands do not judge on the problem's tests.
        let left_out =
            session.description.omissions.left_out.iter().filter(|_| self.command == Command::Judge);
        let report = Report {
            builtin: Some(session.description.format().is_known()),
            left_out: left_out.cloned().map(|(path, reason)| Skipped { path, reason }).collect(),
            format: record::FORMAT,
            problem: session.description.name.clone(),
            seed,
            command: self.command,
            settings: settings(session, limits, &(fingerprint + &field.identity)),
            shard: self.shard,
            interrupted: interrupt::requested(),
            elapsed_ms: u64::try_from(started.elapsed().as_millis()).unwrap_or(u64::MAX),
            submissions,
            skipped: field.skipped,
            groups,
            package,
        };
        let status = self.outputs.deliver(report, session.console)?;
        Ok(unsaved.map_or(status, |error| {
            session.console.error(&format!("{error}"));
            status.max(Status::Trouble)
        }))
    }

    /// A lone submission is compiled while the problem's helpers are.
    fn build(&self, session: &Session, submissions: &[Submission]) -> Result<Problem> {
        let build_early = || {
            if let [only] = submissions {
                only.build_early(&session.description.extra_files(), &session.builder, &session.pool);
            }
        };
        session
            .pool
            .join(build_early, || {
                if self.submissions.is_empty() { session.problem() } else { session.timed_problem() }
            })
            .1
    }

    fn failures(&self, session: &Session) -> Failures {
        let unwanted = self.command != Command::Shrink && session.description.settings.shrink == Some(false);
        if self.failures.no_shrink || unwanted { Failures::AsFound } else { Failures::Shrunk }
    }
}

fn settings(session: &Session, limits: Limits, identity: &str) -> Conditions {
    let named = |held: bool| session.sandbox.protection_names(held).into_iter().map(str::to_owned).collect();
    Conditions {
        time_limit_ms: u64::try_from(limits.cpu.as_millis()).unwrap_or(u64::MAX),
        memory_limit_mib: limits.memory_bytes / Limits::MIB,
        output_limit_mib: limits.output_bytes / Limits::MIB,
        sandbox: session.sandbox.mode().to_string(),
        protections: named(true),
        missing_protections: named(false),
        fingerprint: blake3::hash(identity.as_bytes()).to_hex()[..32].to_owned(),
    }
}
