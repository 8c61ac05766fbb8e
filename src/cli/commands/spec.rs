//! `countercase spec`

use clap::Args;

use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::{Result, ensure, failure};
use crate::formats::{NamedPaths, Settings};
use crate::report::console::Console;
use crate::search;
use crate::text::escape_line;

/// Print the problem's input.spec, or draft one from its statement and its tests
#[derive(Args)]
#[command(after_help = "\
Examples:
  countercase spec
  countercase spec --statement problem.html > input.spec
  countercase spec --gen gen.py")]
pub struct Spec {
    /// A folder or a zip
    #[arg(default_value = ".")]
    problem: String,
    /// Fixes the generated tests that a draft is learnt from [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    flags: Settings,
}

impl Spec {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut session = Session::open(&self.problem, &self.flags, &NamedPaths::default(), console)?;
        session.description.read_own_statement()?;
        ensure!(
            !session.description.format().is_known(),
            "{} is built in, and has no spec",
            session.description.name
        );
        let lines = match &session.description.spec {
            Some(file) => {
                file.maker().err().inspect(|error| console.warning(&error.to_string()));
                file.spec.lines()
            }
            None if let Some(draft) = session.description.draft()? => {
                console
                    .print(draft.as_ref().map_or_else(|unfinished| &unfinished.text, |draft| &draft.text))?;
                let unexpressed =
                    draft.map_err(|it| failure!("the draft is unfinished, since {}", it.reason))?.unexpressed;
                unexpressed
                    .iter()
                    .for_each(|sentence| console.warning(&format!("not expressed: {sentence}")));
                return Ok(Status::Accepted);
            }
            None => {
                let shape = search::infer(&session.problem()?, &session.pool, session.fixed_seed(self.seed))?;
                let shape = shape.map_err(|reason| {
                    failure!("the problem has no input.spec, and none can be learnt: {reason}")
                })?;
                let heading = "# Learnt from tests. Widen the bounds to the statement's, and delete the \
                    rules that hold only by chance.";
                [vec![heading.to_owned()], shape.describe()].concat()
            }
        };
        console.print(&String::from_iter(lines.iter().map(|line| escape_line(line) + "\n")))?;
        Ok(Status::Accepted)
    }
}
