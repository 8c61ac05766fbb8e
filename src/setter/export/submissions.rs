//! `submissions/`: finding those that a problem brings, and filing each under its verdict.

use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::tree::Names;
use super::{Contents, Draft, embedded, own_file, programs};
use crate::files;
use crate::problem::{Blueprint, Outcome};
use crate::program::{Builder, Language, Purpose, Source};
use crate::text::escape_line;

const FOLDER: &str = "submissions";
/// Files that the judge adds to every submission.
const INCLUDED: &str = "include";

/// The legacy format's folders.
const FOLDERS: [(&str, Outcome); 4] = [
    ("accepted", Outcome::Accepted),
    ("wrong_answer", Outcome::WrongAnswer),
    ("time_limit_exceeded", Outcome::TimeLimit),
    ("run_time_error", Outcome::RunTimeError),
];

/// A program that goes into the package.
#[derive(Debug, Clone)]
pub struct Submission {
    /// Such as `accepted/sol.cpp`.
    pub name: String,
    pub source: Source,
    /// What its folder says. `None` for one that is only known to be wrong, which has no place in a
    /// legacy package until it has been judged.
    pub outcome: Option<Outcome>,
}

/// The submissions that a problem brings. A built-in problem's files last as long as this does.
#[derive(Debug, Default)]
pub struct OwnSubmissions {
    pub list: Vec<Submission>,
    /// What was passed over, and why.
    pub notes: Vec<String>,
    _unpacked: Option<TempDir>,
}

/// Those of `reference/` or of the problem's `submissions/`, and its reference if it is a program.
pub fn own_submissions(blueprint: &Blueprint, builder: &Builder) -> Result<OwnSubmissions> {
    let mut own = OwnSubmissions::default();
    if let Some(builtin) = blueprint.builtin {
        let unpacked =
            TempDir::with_prefix("countercase-reference-").context("cannot make a temporary folder")?;
        embedded::part_of(builtin.name(), FOLDER).unpack(unpacked.path())?;
        own.read(&unpacked.path().join(FOLDER), builder)?;
        own._unpacked = Some(unpacked);
    } else if let Some(package) = &blueprint.package {
        for example in &package.examples {
            let by_folder = outcome_of(example.name.split('/').next().unwrap_or_default());
            let by_folder = by_folder.filter(|outcome| *outcome != Outcome::Accepted);
            let outcome = if example.expectation.is_accepted() { Some(Outcome::Accepted) } else { by_folder };
            own.list.push(Submission { name: example.name.clone(), source: example.source.clone(), outcome });
        }
    } else if let Some(folder) = own_file(blueprint, FOLDER).filter(|folder| folder.is_dir()) {
        own.read(&folder, builder)?;
    }
    if let Some(reference) = &blueprint.parts.reference {
        own.add_reference(reference)?;
    }
    Ok(own)
}

impl OwnSubmissions {
    fn read(&mut self, top: &Path, builder: &Builder) -> Result<()> {
        let visible = |folder: &Path| -> Result<Vec<_>> {
            let named = files::list(folder)?
                .into_iter()
                .filter_map(|path| Some((path.file_name()?.to_owned(), path)));
            Ok(named
                .filter(|(name, _)| !files::is_litter(name))
                .map(|(name, path)| (name.display().to_string(), path))
                .collect())
        };
        let is_program = |path: &Path| path.is_dir() || builder.recognizes(path);
        for (folder, path) in visible(top)?.into_iter().filter(|(_, path)| is_program(path)) {
            let outcome = outcome_of(&folder);
            if !path.is_dir() || (outcome.is_none() && folder != "rejected") {
                let folders = FOLDERS.map(|(name, _)| name).join(", ");
                let shown = escape_line(&folder);
                self.notes
                    .push(format!("{FOLDER}/{shown} is left out; the folders are {folders} and rejected"));
                continue;
            }
            for (name, path) in visible(&path)?.into_iter().filter(|(_, path)| is_program(path)) {
                let source = if path.is_dir() { Source::folder(&path) } else { Source::file(&path) }?;
                self.list.push(Submission { name: format!("{folder}/{name}"), source, outcome });
            }
        }
        Ok(())
    }

    /// Unless it is there already, as after an earlier export.
    fn add_reference(&mut self, reference: &Source) -> Result<()> {
        let digest = reference.digest()?;
        if !self.list.iter().any(|own| own.source.digest().is_ok_and(|own| own == digest)) {
            let name = format!("accepted/{}", programs::file_name(reference));
            self.list.push(Submission { name, source: reference.clone(), outcome: Some(Outcome::Accepted) });
        }
        Ok(())
    }
}

fn outcome_of(folder: &str) -> Option<Outcome> {
    FOLDERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(folder)).map(|(_, outcome)| *outcome)
}

pub fn add(draft: &mut Draft, contents: &Contents) -> Result<()> {
    let mut names = Names::default();
    for Submission { source, outcome, name } in contents.submissions {
        let mut leave_out = |reason| draft.remark(format!("{} is left out: {reason}", escape_line(name)));
        let Some((folder, _)) = FOLDERS.iter().find(|(_, own)| Some(*own) == *outcome) else {
            leave_out("the legacy format has no folder for its verdict");
            continue;
        };
        let program = contents.builder.portable(source, Purpose::Submission)?.filter(|program| {
            let is_source =
                !matches!(program.language, Language::Executable | Language::Script | Language::SelfBuilt);
            is_source && program.args.is_empty()
        });
        let Some(mut program) = program else {
            leave_out("a package's submissions are source code, and take no arguments");
            continue;
        };
        programs::tidy_entry(&mut program);
        programs::add(draft, &mut names, &format!("{FOLDER}/{folder}"), source, program);
    }
    if let Some(included) = contents.blueprint.package.as_ref().and(own_file(contents.blueprint, INCLUDED)) {
        draft.tree.copy(&included, INCLUDED)?;
        draft
            .remark("include/ is not part of the ICPC subset of the format, so not every system will use it");
    }
    if !draft.tree.has_folder(&format!("{FOLDER}/accepted")) {
        draft.remark("the package has no accepted submission; put a source in submissions/accepted/");
    }
    Ok(())
}
