//! `countercase shrink`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::{FailureFlags, Outputs};
use crate::cli::input::Input;
use crate::cli::judging::Judging;
use crate::cli::status::Status;
use crate::error::Result;
use crate::formats::Settings;
use crate::record::Command;
use crate::report::console::Console;

/// Reduce a failing test to the smallest legal one that fails in the same way
#[derive(Args)]
#[command(after_help = "\
Examples:
  countercase shrink worm sol.cpp big.in
  countercase shrink . sol.cpp big.in --ref brute.cpp --gen gen.py")]
pub struct Shrink {
    /// worm, abbott, a folder or a zip
    problem: String,
    /// A source or an executable
    submission: PathBuf,
    /// The test that it fails [default: standard input]
    input: Option<PathBuf>,
    /// Fixes the generated tests that the shape of a problem is learnt from [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    flags: Settings,
    #[command(flatten)]
    failures: FailureFlags,
    #[command(flatten)]
    outputs: Outputs,
}

impl Shrink {
    pub fn run(self, console: &Console) -> Result<Status> {
        let judging = Judging {
            command: Command::Shrink,
            problem: &self.problem,
            submissions: std::slice::from_ref(&self.submission),
            shard: None,
            flags: &self.flags,
            failures: &self.failures,
            outputs: &self.outputs,
        };
        // Before the session takes over Ctrl-C, since this may wait on a keyboard.
        let input = Input::new(self.input.as_deref());
        let bytes = input.read()?;
        self.outputs.check(self.input.as_slice())?;
        let mut session = judging.open(console)?;
        // Without a draft, the shape is learnt from the tests.
        session.description.use_draft()?;
        let field = judging.only_submission(&session)?;
        let seed = session.fixed_seed(self.seed);
        judging.run(&session, field, (seed, blake3::hash(&bytes).to_string()), |campaign, submissions, _| {
            let test = input.test(&bytes, campaign.problem, self.flags.raw, console)?;
            Ok(submissions.iter().map(|submission| campaign.examine(submission, &test)).collect())
        })
    }
}
