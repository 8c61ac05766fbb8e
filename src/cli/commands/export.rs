//! `countercase export`

use std::path::PathBuf;

use clap::Args;

use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::Result;
use crate::formats::{NamedPaths, Settings, values};
use crate::report::console::Console;
use crate::setter::export::{self, Complaint, Contents, ExportPath, Seriousness};
use crate::text::{count, escape_line};

/// Write an ICPC problem package, as DOMjudge and Kattis read them
#[derive(Args)]
#[command(after_help = "\
Examples:
  countercase export worm --out worm
  countercase export abbott --out abbott.zip
  countercase export my-problem --out sums --tests chosen/ --kill wrong/")]
pub struct Export {
    /// worm, abbott, a folder or a zip
    problem: String,
    /// The folder to write, or a file that ends in .zip. Only an unchanged earlier export is replaced
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// The format's version [default: legacy, unless the problem needs more]
    #[arg(long = "format", value_name = "VERSION", value_parser = values::one_of::<export::Version>())]
    version: Option<export::Version>,
    /// Fixes the generated tests [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// More wrong submissions, or folders of them, to check and to ship
    #[arg(long, value_name = "PATH", num_args = 1..)]
    kill: Vec<PathBuf>,
    /// Export even though a wrong submission passes, a right one fails, or a test is not valid
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: Settings,
}

impl Export {
    pub fn run(self, console: &Console) -> Result<Status> {
        let around = NamedPaths { submissions: &self.kill, out: Some(&self.out) };
        let session = Session::open(&self.problem, &self.flags, &around, console)?;
        let (description, builder) = (&session.description, &session.builder);
        let target = ExportPath::open(&self.out)?;
        let mut own = export::own_submissions(description, builder)?;
        let roster = (!self.kill.is_empty()).then(|| session.gather(&self.kill, None)).transpose()?;
        if let Some((roster, _)) = &roster {
            own.add_wrong(roster);
        }
        own.notes.iter().for_each(|note| console.warning(note));

        let problem = session.timed_problem()?;
        let version = self.version.unwrap_or(export::Version::for_problem(description, &problem));
        session.list_left_out();
        console.start_progress(own.list.len());
        let seed = session.fixed_seed(self.seed);
        let (tests, findings) =
            session.setting(&problem, seed, |campaign| export::check(campaign, &mut own.list, version))?;
        if let Some(refusal) = self.refusal(&findings, console) {
            return Ok(refusal);
        }

        let contents = Contents {
            version,
            problem: &problem,
            description,
            builder,
            tests: &tests,
            submissions: &own.list,
        };
        let written = session.pool.with_executor(|executor| target.write(&contents, executor))?;
        written.remarks.iter().for_each(|remark| console.warning(remark));
        console.print(&format!(
            "Wrote {}, with {} and {}.\n",
            escape_line(self.out.display().to_string()),
            count(tests.len() as u64, "test"),
            count(written.submissions, "submission")
        ))?;
        let samples: Vec<String> =
            tests.iter().filter(|test| test.sample).map(|test| escape_line(&test.name)).collect();
        if !samples.is_empty() {
            console.print(&format!("Contestants will see these, as samples: {}.\n", samples.join(", ")))?;
        }
        Ok(Status::Accepted)
    }

    /// Says what the check found, and how the command ends if that stands in the way.
    fn refusal(&self, findings: &[Complaint], console: &Console) -> Option<Status> {
        let is_grave = |finding: &&Complaint| finding.weight > Seriousness::Warning && !self.force;
        let (grave, slight): (Vec<_>, Vec<_>) = findings.iter().partition(is_grave);
        slight.iter().for_each(|finding| console.warning(&finding.text));
        grave.iter().for_each(|finding| console.error(&finding.text));
        let (status, advice) = match grave.iter().map(|finding| finding.weight).max()? {
            Seriousness::Trouble => (Status::Trouble, "mend that"),
            Seriousness::Survivor => (
                Status::Rejected,
                "add tests with `countercase gen PROBLEM --out DIR --kill PATH` and export with --tests DIR",
            ),
            Seriousness::Failure | Seriousness::Warning => (Status::Rejected, "mend that"),
        };
        console.error(&format!("nothing was exported; {advice}, or pass --force"));
        Some(status)
    }
}
