//! Who is in a class: from files, folders and zips as course systems export them to one program a row.

mod course;
mod entries;
mod search;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Builder, Source};
use crate::error::{Result, bail};
use crate::exec::interrupt;

pub use course::CanvasFile;
pub use entries::{Roster, RosterEntry};

impl Roster {
    /// Fails if a path does not exist, or if there is no program among them all.
    /// No submission may use the files or folders in `private`.
    /// `wanted` is the name of the assignment's file, where a student has several programs.
    pub fn gather(
        paths: &[PathBuf],
        wanted: Option<&str>,
        private: &[&Path],
        builder: &Builder,
    ) -> Result<Self> {
        let mut roster = search::run(paths, wanted, builder)?;
        if let ([path], [only]) = (paths, &mut roster.members[..]) {
            only.source.follows_links = only.source.path() == Some(path);
        }
        // Otherwise an archive that was being unpacked would pass for a broken one.
        interrupt::check()?;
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
        roster.isolate(private);
        Ok(roster)
    }

    /// The one submission in a file or a folder.
    pub fn single(path: &Path, private: &[&Path]) -> Result<RosterEntry> {
        let source = if path.is_dir() { Source::folder(path)? } else { Source::file(path)? };
        let source = Source { follows_links: true, ..source };
        let shown = path.to_string_lossy().into_owned();
        let name = path.file_name().map_or(shown.clone(), |name| name.to_string_lossy().into_owned());
        let mut roster = Self { members: vec![RosterEntry { name, path: shown, source }], ..Self::default() };
        roster.isolate(private);
        Ok(roster.members.remove(0))
    }

    /// Gives each member a name of its own, and puts the others out of its reach.
    fn isolate(&mut self, private: &[&Path]) {
        let paths =
            self.members.iter().filter_map(|member| member.source.path()).chain(private.iter().copied());
        let off_limits =
            Arc::new(paths.filter_map(|path| fs::canonicalize(path).ok()).collect::<BTreeSet<_>>());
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
            member.source.off_limits = Arc::clone(&off_limits);
        }
    }
}
