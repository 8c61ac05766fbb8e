//! `submissions/`: finding those that a problem brings, and filing each under its verdict.

use tempfile::TempDir;

use super::tree::Tree;
use crate::error::{Context, Result};
use crate::formats::{Description, ExampleSubmission, Package, PackageVerdict};
use crate::program::{Builder, Roster, RosterEntry, Source};
use crate::text::escape_line;

pub const FOLDER: &str = "submissions";

/// The legacy format's folders.
const FOLDERS: [(&str, PackageVerdict); 4] = [
    ("accepted", PackageVerdict::Accepted),
    ("wrong_answer", PackageVerdict::WrongAnswer),
    ("time_limit_exceeded", PackageVerdict::TimeLimit),
    ("run_time_error", PackageVerdict::RunTimeError),
];

/// A program that goes into the package.
#[derive(Debug, Clone)]
pub struct ShippedSubmission {
    /// Such as `accepted/sol.cpp`.
    pub name: String,
    pub source: Source,
    /// What its folder says. `None` for one that has no place in a package until it has been judged.
    pub outcome: Option<PackageVerdict>,
    /// Nothing says that it is wrong.
    pub may_pass: bool,
    /// Where it goes, if its verdict has no folder of its own.
    pub(super) folder: Option<&'static str>,
    /// The files that it uses in place of its standard streams, each with whether it is the input.
    pub(super) stream_files: Vec<(String, bool)>,
    origin: ShippedFrom,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ShippedFrom {
    /// It is one of `reference/`.
    BuiltIn,
    /// It gives the problem's answers, and may be a brute force.
    Reference,
    User,
}

impl ShippedSubmission {
    fn new(name: String, source: Source, outcome: Option<PackageVerdict>, origin: ShippedFrom) -> Self {
        Self { name, source, outcome, origin, may_pass: false, folder: None, stream_files: Vec::new() }
    }

    pub(super) fn is_ours(&self) -> bool {
        self.origin == ShippedFrom::BuiltIn
    }

    pub(super) fn is_reference(&self) -> bool {
        self.origin == ShippedFrom::Reference
    }
}

/// The submissions that a problem brings. A built-in problem's files last as long as this does.
#[derive(Debug, Default)]
pub struct OwnSubmissions {
    pub list: Vec<ShippedSubmission>,
    /// What was passed over, and why.
    pub notes: Vec<String>,
    _unpacked: Option<TempDir>,
}

/// Those of `reference/` or of the problem's `submissions/`, and its reference if it is a program.
pub fn own_submissions(description: &Description, builder: &Builder) -> Result<OwnSubmissions> {
    let mut own = OwnSubmissions::default();
    let mut bundled = Tree::default();
    bundled.add_bundled(description, FOLDER);
    if bundled.has_folder(FOLDER) {
        let unpacked =
            TempDir::with_prefix("countercase-reference-").context("cannot make a temporary folder")?;
        bundled.unpack(unpacked.path())?;
        own.add_examples(&Package::examples_in(unpacked.path(), &mut Vec::new())?, ShippedFrom::BuiltIn);
        own._unpacked = Some(unpacked);
    }
    let (examples, skipped) = description.runnable_examples(builder);
    own.notes.extend(skipped.into_iter().map(|(name, reason)| format!("{name} is left out: {reason}")));
    own.add_examples(&examples, ShippedFrom::User);
    if let Some(source) = description.helpers.reference.clone() {
        own.add(ShippedSubmission::new(
            format!("the reference {source}"),
            source,
            Some(PackageVerdict::Accepted),
            ShippedFrom::Reference,
        ));
    }
    Ok(own)
}

impl OwnSubmissions {
    fn add_examples(&mut self, examples: &[ExampleSubmission], origin: ShippedFrom) {
        for ExampleSubmission { name, source, expectation } in examples {
            let by_folder = outcome_in(name.split('/').next().unwrap_or_default())
                .filter(|outcome| *outcome != PackageVerdict::Accepted);
            let outcome = if expectation.is_accepted() { Some(PackageVerdict::Accepted) } else { by_folder };
            self.list.push(ShippedSubmission {
                may_pass: !expectation.must_fail(),
                ..ShippedSubmission::new(name.clone(), source.clone(), outcome, origin)
            });
        }
    }

    /// Adds programs of which it is only known that they are wrong.
    pub fn add_wrong(&mut self, roster: &Roster) {
        let skipped =
            roster.skipped.iter().map(|(path, reason)| escape_line(format!("{path} is skipped: {reason}")));
        self.notes.extend(skipped);
        for RosterEntry { path, source, .. } in &roster.members {
            self.add(ShippedSubmission::new(path.clone(), source.clone(), None, ShippedFrom::User));
        }
    }

    /// Unless the same program is there already, and is held to be just as right or wrong.
    fn add(&mut self, new: ShippedSubmission) {
        let identity = |submission: &ShippedSubmission| {
            Some((submission.source.digest().ok()?, submission.outcome == Some(PackageVerdict::Accepted)))
        };
        let wanted = identity(&new);
        if wanted.is_none() || self.list.iter().all(|own| identity(own) != wanted) {
            self.list.push(new);
        }
    }
}

pub fn folder_of(outcome: PackageVerdict) -> Option<&'static str> {
    FOLDERS.iter().find(|(_, own)| *own == outcome).map(|(name, _)| *name)
}

fn outcome_in(folder: &str) -> Option<PackageVerdict> {
    FOLDERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(folder)).map(|(_, outcome)| *outcome)
}
