//! The files in and below a folder.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::disk::{explain, is_system_file, read};
use super::folder::{relative, without_dot};
use super::order::natural_order;
use crate::error::{Result, ensure};
use crate::text;

/// A folder with more files than this was named by mistake.
const MAX_ENTRIES: usize = 500_000;

/// The contents of files, by relative path.
pub type NamedFiles = Vec<(String, Vec<u8>)>;

/// The files that a person put in `root`, and in the folders below it that `enters` allows, in natural order.
/// Links are followed, but not in circles. One that leads nowhere is listed, so that reading it says so.
pub fn files_under(root: &Path, mut enters: impl FnMut(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let top = Path::new(".").join(root);
    let real_top = fs::canonicalize(&top).map_err(|error| explain("list", root, &error))?;
    let leads_above = |path: &Path| fs::canonicalize(path).is_ok_and(|real| real_top.starts_with(real));
    let walk = WalkDir::new(&top).min_depth(1).follow_links(true);
    let walk = walk
        .sort_by(|a, b| natural_order(&a.file_name().to_string_lossy(), &b.file_name().to_string_lossy()));
    let entries = walk.into_iter().filter_entry(|entry| {
        let path = without_dot(entry.path());
        !is_system_file(entry.file_name())
            && (!entry.file_type().is_dir() || !leads_above(path) && enters(path))
    });
    let mut found = Vec::new();
    for (seen, entry) in entries.enumerate() {
        ensure!(
            seen < MAX_ENTRIES,
            "there are more than {} files to search; name the folder of tests with --tests",
            text::grouped(MAX_ENTRIES as u64)
        );
        match entry {
            Ok(entry) => {
                found.extend(entry.file_type().is_file().then(|| without_dot(entry.path()).to_owned()))
            }
            Err(error) => match error.path().map(|path| without_dot(path).to_owned()) {
                Some(path) if path.is_symlink() && !path.exists() => found.push(path),
                _ if error.loop_ancestor().is_some() => {}
                path => return Err(explain("list", &path.unwrap_or_default(), &error.into())),
            },
        }
    }
    Ok(found)
}

pub fn read_files(folder: &Path) -> Result<NamedFiles> {
    let paths = files_under(folder, |_| true)?.into_iter().filter(|path| path.exists());
    paths.map(|path| Ok((relative(folder, &path), read(&path)?))).collect()
}
