//! `countercase audit`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::report::html;
use clap::Args;

use crate::cli::args::Outputs;
use crate::cli::outputs::write_page;
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::{Result, ensure};
use crate::formats::{NamedPaths, PackageVerdict, Settings, values};
use crate::report::console::Console;
use crate::report::terminal;
use crate::setter::Destination;
use crate::text::{count, escape_line};

/// Prove where a problem's tests are weak, and write the ones that are missing
#[derive(Args)]
#[command(after_help = "\
Examples:
  countercase audit package/
  countercase audit . --ref sol.cpp --for 20s --out more-tests")]
pub struct AuditArgs {
    /// A folder or a zip, with tests and a right program
    #[arg(default_value = ".")]
    problem: String,
    /// How long the whole run may take
    #[arg(long = "for", value_name = "TIME", default_value = "60s", value_parser = values::duration)]
    time: Duration,
    /// Write here at most 50 tests that close the gaps, as NAME.in and NAME.ans
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Fixes the new tests [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the report as JSON, and nothing else on standard output
    #[arg(long)]
    json: bool,
    /// Also write it as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    flags: Settings,
}

impl AuditArgs {
    pub fn run(self, console: &Console) -> Result<Status> {
        let started = Instant::now();
        let mut session = Session::open(
            &self.problem,
            &self.flags,
            &NamedPaths { submissions: &[], out: self.out.as_ref() },
            console,
        )?;
        Outputs { html: self.html.clone(), ..Outputs::default() }.check(&[])?;
        let destination = self.out.as_deref().map(Destination::open).transpose()?;
        // A draft's tests are known to be legal only where a validator has seen them.
        let mut drafted = session.description.clone();
        if !drafted.helpers.validators.is_empty()
            && drafted.use_draft().is_ok()
            && drafted.spec.as_ref().is_some_and(|spec| spec.maker().is_ok())
        {
            session.description = drafted;
        }
        let own = crate::setter::export::own_submissions(&session.description, &session.builder)?;
        let mut right = Vec::from_iter(
            own.list
                .iter()
                .filter(|it| it.outcome == Some(PackageVerdict::Accepted))
                .map(|it| it.source.clone()),
        );
        right.retain(|source| session.builder.language(source).is_ok());
        right.sort_by_cached_key(|source| {
            session.builder.language(source).is_ok_and(|language| !["C", "C++"].contains(&language.as_str()))
        });
        ensure!(
            !right.is_empty(),
            "there is no right program to audit with; give one with --ref, or put it in submissions/accepted"
        );

        console.start_progress(1);
        let (problem, seed) = (session.problem()?, session.fixed_seed(self.seed));
        session.list_left_out();
        let (mut audit, mut set) = session.setting(&problem, seed, |campaign| {
            crate::setter::audit::audit(campaign, &right, (started, self.time))
        })?;
        if let Some(destination) = destination {
            destination.write(&mut set, &problem.name, seed)?;
            audit.written = set.tests.iter().map(|chosen| chosen.test.name.clone()).collect();
        }
        self.html.iter().try_for_each(|path| write_page(path, &html::audit::render(&audit)))?;
        let written = self.out.iter().map(|out| {
            format!(
                "Wrote {} to {}.\n",
                count(set.tests.len() as u64, "test"),
                escape_line(&*out.to_string_lossy())
            )
        });
        if self.json {
            console.json(&audit)?
        } else {
            console.print(&(terminal::audit::render(&audit) + &String::from_iter(written)))?
        }
        Ok(if audit.interrupted {
            Status::Interrupted
        } else if audit.proves_weakness() {
            Status::Rejected
        } else {
            Status::Accepted
        })
    }
}
