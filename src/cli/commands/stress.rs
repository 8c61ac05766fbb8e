//! `countercase stress`

use std::path::PathBuf;

use clap::Args;

use crate::builtin;
use crate::campaign::{Aim, StressOptions};
use crate::cli::args::{FailureFlags, Outputs, StressFlags};
use crate::cli::judging::Judging;
use crate::cli::status::Status;
use crate::cli::watch;
use crate::error::{Context, Result, ensure};
use crate::formats::Settings;
use crate::record::{Command, Shard};
use crate::report::console::Console;

/// Hunt with fresh tests until one fails
#[derive(Args)]
#[command(
    override_usage = "countercase stress [OPTIONS] [PROBLEM] <SUBMISSION>",
    after_help = "\
Examples:
  countercase stress worm sol.cpp --for 30s
  countercase stress sol.cpp --gen gen.py --ref brute.cpp
  countercase stress sol.cpp --gen 'python3 gen.py {seed} {size}' --ref brute.py --runs 5000"
)]
pub struct Stress {
    /// worm, abbott or a folder; the current folder if only a submission is given
    #[arg(value_name = "PROBLEM")]
    first: PathBuf,
    /// A source or an executable
    #[arg(value_name = "SUBMISSION")]
    second: Option<PathBuf>,
    #[command(flatten)]
    hunt: StressFlags,
    /// Run again whenever a file of the submission or the problem is saved
    #[arg(long)]
    watch: bool,
    /// Look for the legal test that takes longest. It needs no reference [default time: 30s]
    #[arg(long, conflicts_with = "shard")]
    slow: bool,
    /// Run only the generator's tests, and never go on to a guided search
    #[arg(long, conflicts_with = "slow")]
    unguided: bool,
    /// Fixes every test [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take the I-th of N shares of the tests
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    flags: Settings,
    #[command(flatten)]
    failures: FailureFlags,
    #[command(flatten)]
    outputs: Outputs,
}

impl Stress {
    pub fn run(self, console: &Console) -> Result<Status> {
        let (problem, submission) = self.operands()?;
        let judging = Judging {
            command: Command::Stress,
            problem,
            submissions: std::slice::from_ref(submission),
            shard: self.shard,
            flags: &self.flags,
            failures: &self.failures,
            outputs: &self.outputs,
        };
        if self.watch && !crate::cli::session::is_watched() {
            return watch::run(&judging, console);
        }
        let mut session = judging.open(console)?;
        if !session.description.derives_time_limit() {
            session.description.forget_unmade_tests();
        }
        session.use_draft()?;
        ensure!(
            session.description.can_generate(),
            "the problem has no generator; give one with --gen, write an input.spec, save its statement as \
             statement.md, or run its tests with `countercase judge`"
        );
        if let Some(file) =
            session.description.spec.as_ref().filter(|_| session.description.helpers.generator.is_none())
        {
            file.maker()?;
        }
        let field = judging.only_submission(&session)?;
        let is_fresh = self.seed.or(session.description.settings.seed).is_none();
        if is_fresh && self.shard.is_some() {
            console.warning("shards can be merged only if all are given the same --seed");
        }
        let seed = session.fresh_seed(self.seed)?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let is_timed = self.hunt.time.or(session.description.settings.duration).is_some();
        let mut options = StressOptions {
            aim: if self.slow {
                Aim::Slowest
            } else if self.unguided {
                Aim::Unguided
            } else {
                Aim::Failure
            },
            shard,
            replay: is_fresh && self.shard.is_none(),
            ..session.stress_options(&self.hunt)
        };
        options.time = options.time.map(|time| if self.slow && !is_timed { 3 * time } else { time });
        judging.run(&session, field, (seed, format!("{:?}", options.runs)), |campaign, submissions, _| {
            if !self.slow && !campaign.problem.judges_new_tests() && campaign.problem.checker.needs_answer() {
                console.warning("there is no reference, so this hunts only for crashes and timeouts");
            }
            Ok(submissions.iter().map(|submission| campaign.stress(submission, &options)).collect())
        })
    }

    /// The problem, empty if it was left out, and the submission.
    fn operands(&self) -> Result<(&str, &PathBuf)> {
        let Some(submission) = &self.second else {
            let builtin = self.first.to_str().and_then(builtin::find).filter(|_| !self.first.is_file());
            let name = builtin.map(|builtin| builtin.name());
            ensure!(
                name.is_none(),
                "a submission is missing: try `countercase stress {} sol.cpp`",
                name.unwrap_or_default()
            );
            return Ok(("", &self.first));
        };
        Ok((self.first.to_str().context("the problem's path is not valid UTF-8; rename it")?, submission))
    }
}
