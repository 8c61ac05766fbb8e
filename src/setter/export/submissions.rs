//! `submissions/`: finding those that a problem brings, and filing each under its verdict.

use std::path::Path;

use tempfile::TempDir;

use super::tree::Tree;
use crate::error::{Context, Result};
use crate::files;
use crate::formats::{Description, PackageVerdict};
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
    /// What its folder says. `None` for one that is only known to be wrong, which has no place in a
    /// legacy package until it has been judged.
    pub outcome: Option<PackageVerdict>,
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
        own.read(&unpacked.path().join(FOLDER), ShippedFrom::BuiltIn, builder)?;
        own._unpacked = Some(unpacked);
    } else if let Some(package) = &description.package {
        for example in &package.examples {
            let by_folder = outcome_in(example.name.split('/').next().unwrap_or_default());
            let by_folder = by_folder.filter(|outcome| *outcome != PackageVerdict::Accepted);
            let outcome =
                if example.expectation.is_accepted() { Some(PackageVerdict::Accepted) } else { by_folder };
            own.list.push(ShippedSubmission {
                name: example.name.clone(),
                source: example.source.clone(),
                outcome,
                origin: ShippedFrom::User,
            });
        }
    } else if let Some(folder) = description.own_file(FOLDER).filter(|folder| folder.is_dir()) {
        own.read(&folder, ShippedFrom::User, builder)?;
    }
    if let Some(source) = description.helpers.reference.clone() {
        let (name, outcome) = (format!("the reference {source}"), Some(PackageVerdict::Accepted));
        own.add(ShippedSubmission { name, source, outcome, origin: ShippedFrom::Reference });
    }
    Ok(own)
}

impl OwnSubmissions {
    fn read(&mut self, top: &Path, origin: ShippedFrom, builder: &Builder) -> Result<()> {
        let visible = |folder: &Path| -> Result<Vec<_>> {
            Ok(files::entries(folder)?.into_iter().map(|path| (files::file_name(&path), path)).collect())
        };
        let is_program = |path: &Path| path.is_dir() || builder.recognizes(path);
        for (folder, path) in visible(top)?.into_iter().filter(|(_, path)| is_program(path)) {
            let outcome = outcome_in(&folder);
            if !path.is_dir() || (outcome.is_none() && folder != "rejected") {
                let folders = FOLDERS.map(|(name, _)| name).join(", ");
                let shown = escape_line(&folder);
                self.notes
                    .push(format!("{FOLDER}/{shown} is left out; the folders are {folders} and rejected"));
                continue;
            }
            for (name, path) in visible(&path)?.into_iter().filter(|(_, path)| is_program(path)) {
                let source = if path.is_dir() { Source::folder(&path) } else { Source::file(&path) }?;
                self.list.push(ShippedSubmission {
                    name: format!("{folder}/{name}"),
                    source,
                    outcome,
                    origin,
                });
            }
        }
        Ok(())
    }

    /// Adds programs of which it is only known that they are wrong.
    pub fn add_wrong(&mut self, roster: &Roster) {
        let skipped =
            roster.skipped.iter().map(|(path, reason)| escape_line(format!("{path} is skipped: {reason}")));
        self.notes.extend(skipped);
        for RosterEntry { path, source, .. } in &roster.members {
            self.add(ShippedSubmission {
                name: path.clone(),
                source: source.clone(),
                outcome: None,
                origin: ShippedFrom::User,
            });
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
