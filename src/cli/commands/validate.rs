//! `countercase validate`

use std::path::PathBuf;

use clap::Args;

use crate::builtin;
use crate::cli::input::{Input, unless_unreadable};
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::{Context, Result, ensure};
use crate::formats::Settings;
use crate::problem::{Test, Validity};
use crate::report::console::{Console, colour_wanted};
use crate::text::ParseError;

/// Say whether a test is legal, and if not, what is wrong and where
#[derive(Args)]
#[command(after_help = "\
Examples:
  countercase validate worm tests/*.in
  countercase validate abbott --fix pasted.txt > clean.in")]
pub struct Validate {
    /// worm, abbott, a folder or a zip
    problem: String,
    /// The tests [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print the clean form of one test, where there is one
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    flags: Settings,
}

/// Lists what is wrong with some bytes, as it is to be printed. Empty for a legal test.
type Objections<'a> = &'a dyn Fn(&Input, &[u8]) -> Result<Vec<String>>;

/// Gives the clean form of some bytes, and what was done to them.
type Clean<'a> = &'a dyn Fn(&[u8]) -> Result<(Vec<u8>, Vec<String>), ParseError>;

impl Validate {
    pub fn run(self, console: &Console) -> Result<Status> {
        ensure!(!self.fix || self.inputs.len() <= 1, "--fix prints one test, so give it one INPUT");
        let builtin = builtin::find(&self.problem);
        if let Some(builtin) = builtin.filter(|_| self.flags.validator.is_none()) {
            let render = |input: &Input, error: &ParseError| error.render(&input.name(), colour_wanted());
            let objections = |input: &Input, bytes: &[u8]| {
                Ok(builtin.validate(bytes).iter().map(|error| render(input, error)).collect())
            };
            let clean = |bytes: &[u8]| builtin.tidy(bytes).map(|tidied| (tidied.bytes, tidied.notes));
            return self.validate_all(&clean, None, &objections, console);
        }
        let reads_stdin = self.inputs().iter().any(Input::is_stdin);
        let read = || reads_stdin.then(|| Input::new(None).read()).transpose();
        let (stdin, mut session) = Session::for_input(&self.problem, &self.flags, console, read)?;
        let problem = session.problem_without_tests()?;
        let validator = problem
            .validator
            .as_ref()
            .context("the problem has no validator; give one with --validator, or write an input.spec")?;
        let clean = |bytes: &[u8]| {
            let tidied = problem.format.tidy(bytes)?;
            Ok(match problem.spec.as_ref().and_then(|spec| spec.respaced(&tidied.bytes)) {
                Some(respaced) => {
                    (respaced, [tidied.notes, vec!["its spacing was made that of the spec".into()]].concat())
                }
                None => (tidied.bytes, tidied.notes),
            })
        };
        let objections = |input: &Input, bytes: &[u8]| {
            if let Some(Err(error)) = problem.spec.as_ref().map(|spec| spec.validate(bytes)) {
                return Ok(vec![error.render(&input.name(), colour_wanted())]);
            }
            let test = Test::new(input.name(), bytes, Validity::Supplied);
            let objection = session.pool.with_executor(|executor| validator.objection(&test, executor))?;
            Ok(Vec::from_iter(objection.map(|objection| format!("{}: {objection}", input.name()))))
        };
        self.validate_all(&clean, stdin, &objections, console)
    }

    fn inputs(&self) -> Vec<Input> {
        match self.inputs.as_slice() {
            [] => vec![Input::new(None)],
            paths => paths.iter().map(|path| Input::new(Some(path))).collect(),
        }
    }

    /// A file that cannot be opened does not keep the others from being looked at.
    fn validate_all(
        &self,
        clean: Clean,
        mut stdin: Option<Vec<u8>>,
        objections: Objections,
        console: &Console,
    ) -> Result<Status> {
        let mut status = Status::Accepted;
        for input in self.inputs() {
            let bytes = stdin.take_if(|_| input.is_stdin()).map_or_else(|| input.read(), Ok);
            status = status.max(match bytes {
                Ok(bytes) if self.fix => fix(&input, &bytes, clean, objections, console)?,
                Ok(bytes) => validate(&input, &bytes, clean, objections, console)?,
                Err(error) => {
                    console.error(&format!("{error}"));
                    Status::Trouble
                }
            });
        }
        Ok(status)
    }
}

fn validate(
    input: &Input,
    bytes: &[u8],
    clean: Clean,
    objections: Objections,
    console: &Console,
) -> Result<Status> {
    let found = objections(input, bytes)?;
    if found.is_empty() {
        console.print(&format!("{}: valid\n", input.name()))?;
        return Ok(Status::Accepted);
    }
    list(&found, console);
    let fixable = match clean(bytes) {
        Ok((clean, _)) => clean != bytes && objections(input, &clean)?.is_empty(),
        Err(_) => false,
    };
    let advice = if fixable { "; --fix prints its clean form" } else { "" };
    console.print(&format!("{}: not valid{advice}\n", input.name()))?;
    Ok(Status::Rejected)
}

fn fix(
    input: &Input,
    bytes: &[u8],
    clean: Clean,
    objections: Objections,
    console: &Console,
) -> Result<Status> {
    let Some((clean, notes)) = unless_unreadable(clean(bytes).map_err(|error| input.blame(error)), console)?
    else {
        return Ok(Status::Rejected);
    };
    input.remark(&notes, &[], console);
    let found = objections(input, &clean)?;
    if found.is_empty() {
        console.data(&clean)?;
        return Ok(Status::Accepted);
    }
    list(&found, console);
    let places = if clean == bytes { "" } else { " (the places above are those in the cleaned text)" };
    console
        .error(&format!("{} has no clean form, since cleaning it leaves it illegal{places}", input.name()));
    Ok(Status::Rejected)
}

fn list(objections: &[String], console: &Console) {
    objections.iter().for_each(|objection| console.remark(&format!("{}\n", objection.trim_end())));
}
