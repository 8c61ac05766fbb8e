//! `countercase judge`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::campaign::{ClassOptions, Coverage, ResumeLog};
use crate::cli::args::{FailureFlags, Outputs, StudentOutputs};
use crate::cli::judging::{Judging, Results, Submissions};
use crate::cli::status::Status;
use crate::cli::watch;
use crate::error::Result;
use crate::files::Folder;
use crate::formats::Settings;
use crate::record::{Command, Shard, Skipped};
use crate::report::console::Console;

/// Give verdicts on a fixed suite, the same every time
#[derive(Args)]
#[command(after_help = "\
Examples:
  countercase judge sol.cpp --watch
  countercase judge worm sol.cpp
  countercase judge abbott submissions/ --html class.html --csv class.csv
  countercase judge tests/ sol.py --tolerance 1e-6
  countercase judge package.zip")]
pub struct JudgeArgs {
    /// worm, abbott, a folder or a zip; the current folder if only a submission is given
    problem: String,
    /// Sources, executables, or folders or zips of them. Without any, a problem package is checked against
    /// its own submissions
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Run again whenever a file of the submission or the problem is saved
    #[arg(long)]
    watch: bool,
    /// Fixes the generated tests [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on past a submission's first failure, and show which tests fail
    #[arg(long)]
    all: bool,
    /// Which of a student's several programs is the assignment: its name, with or without its ending
    #[arg(long, value_name = "NAME")]
    file: Option<String>,
    /// Judge only what an earlier run left unfinished, or what has changed since
    #[arg(long)]
    resume: bool,
    /// Take the I-th of N shares of the submissions
    #[arg(long, value_name = "I/N", requires = "submissions")]
    shard: Option<Shard>,
    #[command(flatten)]
    flags: Settings,
    #[command(flatten)]
    failures: FailureFlags,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    students: StudentOutputs,
}

impl JudgeArgs {
    pub fn run(mut self, console: &Console) -> Result<Status> {
        let is_source = |path: &Path| {
            path.is_file() && !Folder::is_archive(path) && crate::builtin::find(&self.problem).is_none()
        };
        if self.submissions.is_empty() && is_source(self.problem.as_ref()) {
            self.submissions.push(std::mem::replace(&mut self.problem, ".".into()).into());
        }
        self.outputs.students = self.students.clone();
        let judging = Judging {
            command: Command::Judge,
            problem: &self.problem,
            submissions: &self.submissions,
            shard: self.shard,
            flags: &self.flags,
            failures: &self.failures,
            outputs: &self.outputs,
        };
        if self.watch && !crate::cli::session::is_watched() {
            return watch::run(&judging, console);
        }
        let mut session = judging.open(console)?;
        let seed = session.fixed_seed(self.seed);
        if self.submissions.is_empty() {
            return super::package::verify(&judging, &mut session, seed);
        }
        let (roster, everyone) = session.gather(&self.submissions, self.file.as_deref())?;
        if let ([only], []) = (roster.members.as_slice(), roster.skipped.as_slice()) {
            // Among many, a missing compiler is one row of the table. Alone, it is the whole story.
            session.builder.language(&only.source)?;
        }
        let identity: Vec<_> =
            roster.members.iter().map(|member| (&member.name, member.source.digest().ok())).collect();
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let field = Submissions {
            submissions: everyone,
            skipped: roster.skipped.iter().cloned().map(|(path, reason)| Skipped { path, reason }).collect(),
            identity: format!("{identity:?}"),
        };
        let all = self.all || session.description.settings.all == Some(true);
        let coverage = if all { Coverage::EveryTest } else { Coverage::UntilFailure };
        judging.run(&session, field, (seed, format!("{coverage:?}")), |campaign, submissions, fingerprint| {
            // A single submission leaves nothing half done to come back to.
            let resume_log = self.resume || roster.members.len() > 1;
            let here = format!(
                "{fingerprint} {} {:?}",
                campaign.problem.toolchains,
                session.sandbox.protection_names(true)
            );
            let resume_log = resume_log.then(|| ResumeLog::new(&campaign.saved_failures.folder, &here));
            let options = ClassOptions {
                coverage,
                resume: self.resume,
                resume_log: resume_log.as_ref(),
                gives_feedback: self.students.feedback.is_some() || self.students.gradescope.is_some(),
            };
            let (submissions, groups) = campaign.judge_class(submissions, shard, &options)?;
            Ok(Results { submissions, groups, package: None })
        })
    }
}
