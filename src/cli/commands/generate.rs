//! `countercase gen`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::campaign::Submission;
use crate::cli::args::StressFlags;
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::{Context, Result};
use crate::formats::{ExampleSubmission, NamedPaths, Settings};
use crate::problem::TestRequest;
use crate::report::console::Console;
use crate::report::kills;
use crate::setter::{Destination, Keep, TestSet};
use crate::text::{count, escape_line};

/// Print one test, or write a suite with answers
#[derive(Args)]
#[command(after_help = "\
Examples:
  countercase gen worm --strategy uniform --instances 5 --seed 7
  countercase gen abbott --out tests
  countercase gen worm --out tests --kill wrong/ --minimal")]
pub struct Gen {
    /// worm, abbott, a folder or a zip
    problem: String,
    /// Fixes every test [default: 1 with --out, or else a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// One of the strategies that `countercase problems` lists
    #[arg(long, value_name = "NAME", conflicts_with = "out")]
    strategy: Option<String>,
    /// How many instances the test holds; for a generator of your own, its {size}
    #[arg(long, value_name = "N", conflicts_with = "out")]
    instances: Option<usize>,
    /// Print the test that `stress` makes at this index, as a manifest gives it
    #[arg(long, value_name = "N", conflicts_with = "out")]
    index: Option<u64>,
    /// Write the suite here, as NAME.in, NAME.ans and manifest.json
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Wrong submissions, or folders of them. Tests are added until each fails one
    #[arg(long, value_name = "PATH", num_args = 1.., requires = "out")]
    kill: Vec<PathBuf>,
    /// Keep just the samples and the fewest tests that still kill them all
    #[arg(long, requires = "kill")]
    minimal: bool,
    #[command(flatten)]
    hunt: StressFlags,
    #[command(flatten)]
    flags: Settings,
}

impl Gen {
    pub fn run(self, console: &Console) -> Result<Status> {
        let around = NamedPaths { submissions: &self.kill, out: self.out.as_ref() };
        let session = Session::open(&self.problem, &self.flags, &around, console)?;
        match &self.out {
            Some(out) => self.write_suite(out, &session),
            None => self.print_one(session),
        }
    }

    fn print_one(&self, mut session: Session) -> Result<Status> {
        session.use_draft()?;
        let problem = session.problem_without_tests()?;
        let generator =
            problem.generator.as_ref().context("the problem has no generator; give one with --gen")?;
        let seed = session.fresh_seed(self.seed)?;
        let index = self.index.unwrap_or(generator.suite_len());
        // Unless a very test is asked for, one that a person can read is the most useful.
        let readable = (self.index.is_none() && session.description.helpers.generator.is_none())
            .then_some(if problem.spec.is_some() { 10 } else { 1 });
        let order = TestRequest {
            seed,
            index,
            strategy: self.strategy.as_deref(),
            size: self.instances.or(readable),
        };
        let test = session.pool.with_executor(|executor| {
            // What a spec makes may be dropped for another test, or lack a promise that only the other helpers know.
            let prepared = problem
                .spec
                .as_ref()
                .and_then(|_| crate::judge::prepare_generated(&problem, order, executor).ok());
            prepared.map_or_else(|| generator.generate(order, executor), Ok)
        })?;
        session.console.data(&test.input)?;
        if generator.is_unrepeatable() {
            session
                .console
                .warning("the generator gives different tests for one seed; seed it from its first argument");
        }
        Ok(Status::Accepted)
    }

    fn write_suite(&self, out: &Path, session: &Session) -> Result<Status> {
        let console = session.console;
        let destination = Destination::open(out)?;
        let (roster, wrong) =
            (!self.kill.is_empty()).then(|| session.gather(&self.kill, None)).transpose()?.unzip();
        for (path, reason) in roster.iter().flat_map(|roster| &roster.skipped) {
            console.warning(&escape_line(format!("{path} is skipped: {reason}")));
        }
        let mut wrong: Vec<Submission> = wrong.unwrap_or_default();
        if session.description.package.is_none() {
            let (examples, skipped) = session.description.runnable_examples(&session.builder);
            skipped
                .iter()
                .for_each(|(name, reason)| console.warning(&format!("{name} is skipped: {reason}")));
            let is_new = |example: &&ExampleSubmission| {
                example.expectation.must_fail()
                    && wrong.iter().all(|own| own.member.source.digest().ok() != example.source.digest().ok())
            };
            wrong.extend(Vec::from_iter(examples.iter().filter(is_new).map(Submission::of_example)));
        }
        let problem = if wrong.is_empty() { session.problem()? } else { session.timed_problem()? };
        session.list_left_out();
        let seed = session.fixed_seed(self.seed);
        console.start_progress(1);
        let mut set = session.setting(&problem, seed, |campaign| {
            let mut set = TestSet::of_suite(campaign)?;
            let keep = if self.minimal { Keep::Minimal } else { Keep::Suite };
            set.kill(campaign, &wrong, &session.stress_options(&self.hunt), keep)?;
            Ok(set)
        })?;
        destination.write(&mut set, &problem.name, seed)?;
        set.notes.iter().for_each(|note| console.note(note));
        let written = format!(
            "Wrote {} to {}.\n",
            count(set.tests.len() as u64, "test"),
            escape_line(&*out.to_string_lossy())
        );
        console.print(&(kills::render(&set) + &written))?;
        Ok(if crate::exec::interrupt::requested() {
            Status::Interrupted
        } else if set.survivors().next().is_some() {
            Status::Rejected
        } else {
            Status::Accepted
        })
    }
}
