//! A search for plain files that follows links, but not in circles.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::folder::{entries, name_of};
use super::pairing::pair;
use crate::{files, text};

/// A folder with more files than this was named by mistake.
const MAX_ENTRIES: u64 = 500_000;

/// The files in `root`, and in the folders below it that `enters` allows, in natural order.
pub fn files_under(root: &Path, enters: impl FnMut(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut walk = Walk { enters, open: Vec::new(), seen: 0, found: Vec::new() };
    walk.search(root)?;
    Ok(walk.found)
}

struct Walk<F> {
    enters: F,
    /// The canonical paths of the folders that the search is within.
    open: Vec<PathBuf>,
    seen: u64,
    found: Vec<PathBuf>,
}

impl<F: FnMut(&Path) -> bool> Walk<F> {
    fn search(&mut self, folder: &Path) -> Result<()> {
        let whole = fs::canonicalize(Path::new(".").join(folder));
        let whole = whole.map_err(|error| files::explain("list", folder, &error))?;
        if self.open.iter().any(|open| open.starts_with(&whole)) {
            return Ok(());
        }
        self.open.push(whole);
        for path in entries(folder)? {
            self.seen += 1;
            ensure!(
                self.seen <= MAX_ENTRIES,
                "there are more than {} files to search; name the folder of tests with --tests",
                text::grouped(MAX_ENTRIES)
            );
            if path.is_file() {
                self.found.push(path);
            } else if path.is_dir() && (self.enters)(&path) {
                self.search(&path)?;
            } else if !path.exists() && !pair(&[name_of(&path)]).is_empty() {
                bail!("{} is a link that leads nowhere; mend or remove it", path.display());
            }
        }
        self.open.pop();
        Ok(())
    }
}
