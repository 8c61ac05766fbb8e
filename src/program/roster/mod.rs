//! Who is in a class: from files, folders and zips as course systems export them to one program a row.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::gather::{self, Reach, Survey, file_name};
use super::language::Language;
use super::source::Head;
use super::{BuildSettings, Builder, Source};
use crate::files::{self, Allowance};

/// Folders and archives within one another.
const MAX_DEPTH: usize = 12;

/// The folders of a problem package in which every entry is a program of its own.
const COLLECTIONS: [&str; 7] = [
    "submissions",
    "accepted",
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
    "rejected",
    "brute_force",
];

/// The submissions to judge.
#[derive(Debug, Default)]
pub struct Roster {
    pub members: Vec<Member>,
    /// The path of each entry that has no row, and the reason.
    pub skipped: Vec<(String, String)>,
    unpacked: Vec<TempDir>,
}

/// One submission.
#[derive(Debug, Clone)]
pub struct Member {
    /// Short, and unique within the roster.
    pub name: String,
    /// As the user would find it; within an archive, the archive's path comes first.
    pub path: String,
    pub source: Source,
}

/// A file or folder, and what to call it.
#[derive(Clone)]
struct Place {
    real: PathBuf,
    shown: PathBuf,
    /// Its path within what the user named.
    name: PathBuf,
    depth: usize,
}

impl Place {
    fn child(&self, real: PathBuf) -> Self {
        let own = real.strip_prefix(&self.real).unwrap_or(&real);
        Self { shown: self.shown.join(own), name: self.name.join(own), depth: self.depth + 1, real }
    }

    fn is_top(&self) -> bool {
        self.name.as_os_str().is_empty()
    }

    fn is_collection(&self) -> bool {
        COLLECTIONS.contains(&file_name(&self.real).as_str())
    }
}

impl Roster {
    /// Fails if a path does not exist, or if there is no program among them all.
    pub fn gather(paths: &[PathBuf], builder: &Builder) -> Result<Self> {
        let mut search =
            Search { roster: Self::default(), settings: &builder.settings, allowance: Allowance::default() };
        for path in paths {
            search.named(path)?;
        }
        let mut roster = search.roster;
        match (roster.members.is_empty(), roster.skipped.as_slice()) {
            (false, _) => {}
            (true, []) => {
                bail!("there is no submission in {}", paths.first().map_or(Path::new("."), |p| p).display())
            }
            (true, [(path, reason)]) => bail!("cannot judge {path}: {reason}"),
            (true, [(path, reason), ..]) => {
                bail!("none of the entries is a submission; for one, {path}: {reason}")
            }
        }
        roster.keep_apart();
        Ok(roster)
    }

    /// Gives each member a name of its own, and puts the others out of its reach.
    fn keep_apart(&mut self) {
        let paths = self.members.iter().filter_map(|member| fs::canonicalize(member.source.path()?).ok());
        let rivals = Arc::new(paths.collect::<BTreeSet<_>>());
        let mut uses = BTreeMap::<String, usize>::new();
        for member in &self.members {
            *uses.entry(member.name.clone()).or_default() += 1;
        }
        let mut taken = BTreeSet::new();
        for member in &mut self.members {
            let name = if uses[&member.name] > 1 { &member.path } else { &member.name };
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let free = [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone()));
            member.name = free.unwrap_or_default();
            member.source.rivals = Arc::clone(&rivals);
        }
    }
}

struct Search<'a> {
    roster: Roster,
    settings: &'a BuildSettings,
    allowance: Allowance,
}

impl Search<'_> {
    /// A path from the command line. Unlike those found within it, it may be a link.
    fn named(&mut self, path: &Path) -> Result<()> {
        let metadata = fs::metadata(path).map_err(|error| files::explain("read", path, &error))?;
        let place = Place { real: path.to_owned(), shown: path.to_owned(), name: PathBuf::new(), depth: 0 };
        if metadata.is_dir() {
            self.class(place)
        } else if files::is_zip(path) {
            let unpacked = self.unpack(&place)?;
            self.class(unpacked)
        } else {
            self.file(&Place { name: path.to_owned(), ..place });
            Ok(())
        }
    }

    /// A whole class, perhaps inside the one folder that zipping it added.
    fn class(&mut self, place: Place) -> Result<()> {
        let (litter, entries): (Vec<_>, Vec<_>) =
            files::list(&place.real)?.into_iter().partition(|path| gather::is_by_product(path));
        let is_wrapper = |only: &Path| {
            let inside = files::list(only).unwrap_or_default();
            !only.is_symlink()
                && !COLLECTIONS[1..].contains(&file_name(only).as_str())
                && !inside.is_empty()
                && Survey::of(only, Reach::OwnCode, self.settings)
                    .ok()
                    .is_none_or(|survey| survey.entries.len() != 1 || survey.files.iter().any(files::is_zip))
        };
        match entries.as_slice() {
            [only] if place.depth < MAX_DEPTH && is_wrapper(only) => {
                litter.into_iter().for_each(|path| self.entry(place.child(path)));
                self.class(Place { name: PathBuf::new(), ..place.child(only.clone()) })
            }
            _ if self.is_self_built(&place.real) => {
                self.add(&Place { name: place.shown.clone(), ..place.clone() }, Head::Folder(place.real));
                Ok(())
            }
            _ => self.collection(&place),
        }
    }

    fn is_self_built(&self, folder: &Path) -> bool {
        let is_script =
            |name| Language::of_file(&folder.join(name), self.settings).is_ok_and(|l| l == Language::Script);
        is_script("build") && !folder.join("build").is_symlink()
    }

    /// A folder in which each entry is a program of its own, or a part of one beside it.
    fn collection(&mut self, place: &Place) -> Result<()> {
        let paths = files::list(&place.real)?;
        let parts = self.parts_among(&paths, place);
        for path in paths {
            let user = gather::locate(&path).ok().and_then(|path| parts.get(&path));
            match user {
                Some(user) => self.skip(&place.child(path), format!("it is a part of {user}")),
                None => self.entry(place.child(path)),
            }
        }
        Ok(())
    }

    /// The files that some program among `paths` is built from, each with that program's name.
    fn parts_among(&self, paths: &[PathBuf], place: &Place) -> BTreeMap<PathBuf, String> {
        let mut parts = BTreeMap::new();
        for path in paths.iter().filter(|path| !path.is_symlink() && path.is_file()) {
            let Some(language) = Language::by_extension(path, self.settings) else { continue };
            // Nothing tells a Python module from a program, and importing a classmate must not remove their row.
            let is_python_of_one_student =
                language == Language::Python && !place.is_top() && !place.is_collection();
            if !is_python_of_one_student && !gather::defines_main(path, &language) {
                continue;
            }
            let Ok(bundle) = gather::file(path, language, Reach::OwnCode, &BTreeSet::new()) else { continue };
            let others = bundle.files.keys().filter(|name| **name != bundle.entry);
            parts.extend(others.map(|name| (bundle.origin.with_file_name(name), bundle.entry.clone())));
        }
        parts
    }

    /// One entry of a collection. Whatever is wrong with it, the rest go on.
    fn entry(&mut self, place: Place) {
        let outcome = if place.real.is_symlink() {
            Err(anyhow::anyhow!("it is a symbolic link; name it on the command line to follow it"))
        } else if gather::is_by_product(&place.real) {
            Err(anyhow::anyhow!("it is hidden, or was made by a system or a tool"))
        } else if place.depth > MAX_DEPTH {
            Err(anyhow::anyhow!("it lies more than {MAX_DEPTH} folders deep"))
        } else if place.real.is_dir() {
            self.student(&place)
        } else if files::is_zip(&place.real) {
            self.unpack(&place).and_then(|unpacked| self.student(&unpacked))
        } else {
            self.file(&place);
            Ok(())
        };
        if let Err(error) = outcome {
            self.skip(&place, format!("{error:#}"));
        }
    }

    /// A folder that is one row if it holds one program, and else a collection.
    fn student(&mut self, place: &Place) -> Result<()> {
        let survey = match Survey::of(&place.real, Reach::OwnCode, self.settings) {
            Ok(survey) if !place.is_collection() && !survey.files.iter().any(files::is_zip) => survey,
            _ => return self.nonempty_collection(place),
        };
        let languages: Vec<_> =
            survey.entries.iter().chain(&survey.helpers).map(|source| &source.1).collect();
        match (survey.entries.len(), languages.first()) {
            (0 | 1, Some(_)) => {
                let only =
                    survey.entries.iter().chain(&survey.helpers).next().filter(|_| languages.len() == 1);
                let shown =
                    only.map_or_else(|| place.shown.clone(), |source| place.child(source.0.clone()).shown);
                self.add(&Place { shown, ..place.clone() }, Head::Folder(place.real.clone()));
                let others = survey.helpers.iter().filter(|helper| !helper.1.goes_with(languages[0]));
                for (path, _) in others {
                    self.skip(&place.child(path.clone()), "it has no main function".to_owned());
                }
                Ok(())
            }
            _ => self.nonempty_collection(place),
        }
    }

    fn nonempty_collection(&mut self, place: &Place) -> Result<()> {
        let before = self.roster.members.len() + self.roster.skipped.len();
        self.collection(place)?;
        anyhow::ensure!(
            self.roster.members.len() + self.roster.skipped.len() > before,
            "it is an empty folder"
        );
        Ok(())
    }

    fn file(&mut self, place: &Place) {
        match Language::of_file(&place.real, self.settings) {
            Ok(_) => self.add(place, Head::File(place.real.clone())),
            Err(error) => self.skip(place, format!("{error:#}")),
        }
    }

    fn unpack(&mut self, place: &Place) -> Result<Place> {
        let folder = tempfile::Builder::new().prefix("countercase-class-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let unpacked = Place { real: folder.path().to_owned(), ..place.clone() };
        let links = files::unzip_into(&place.real, folder.path(), &mut self.allowance)?;
        for link in links {
            self.skip(
                &unpacked.child(folder.path().join(link)),
                "it is a link that leads out of the archive".to_owned(),
            );
        }
        self.roster.unpacked.push(folder);
        Ok(unpacked)
    }

    fn add(&mut self, place: &Place, head: Head) {
        let path = place.shown.to_string_lossy().into_owned();
        let name = without_moodle_suffix(&place.name.to_string_lossy());
        self.roster.members.push(Member { name, source: Source::new(head, &path), path });
    }

    fn skip(&mut self, place: &Place, reason: String) {
        self.roster.skipped.push((place.shown.to_string_lossy().into_owned(), reason));
    }
}

/// Moodle names a student's folder `Ann Lee_123456_assignsubmission_file_`.
fn without_moodle_suffix(name: &str) -> String {
    let Some((student, rest)) = name.split_once("_assignsubmission_file") else { return name.to_owned() };
    let student = student.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('_');
    match rest.trim_start_matches(['_', '/']) {
        "" => student.to_owned(),
        file => format!("{student}/{file}"),
    }
}
