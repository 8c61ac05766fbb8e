//! Replacing many files of a folder as one change, among others that must stay.
//!
//! The new files are written to a hidden folder, and renaming that commits the change. A kill before then leaves
//! the old files; after it, the next writer completes the change, and readers can tell that it is under way.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

const DRAFT: &str = ".countercase-draft";
const COMMITTED: &str = ".countercase-committed";
/// In the hidden folder: the names of the files that go, a line each.
const OBSOLETE: &str = ".obsolete";

/// Whether a change to `folder` is under way, or was cut off.
pub fn is_half_written(folder: &Path) -> bool {
    folder.join(COMMITTED).exists()
}

/// A folder that no other writer is at, with no change left half done.
pub struct LockedFolder {
    path: PathBuf,
    _lock: File,
}

impl LockedFolder {
    pub fn open(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        let folder = Self { path: path.to_owned(), _lock: File::open(path)? };
        // Some network file systems have no locks.
        _ = folder._lock.lock();
        if path.join(DRAFT).exists() {
            fs::remove_dir_all(path.join(DRAFT))?;
        }
        if is_half_written(path) {
            folder.complete()?;
        }
        Ok(folder)
    }

    /// Removes the `obsolete` files, and writes the `new` ones.
    pub fn replace(&self, obsolete: &[&str], new: &BTreeMap<String, &[u8]>) -> io::Result<()> {
        let draft = self.path.join(DRAFT);
        fs::create_dir(&draft)?;
        let written = new.iter().try_for_each(|(name, bytes)| fs::write(draft.join(name), bytes));
        let written = written.and_then(|()| fs::write(draft.join(OBSOLETE), obsolete.join("\n")));
        written.inspect_err(|_| _ = fs::remove_dir_all(&draft))?;
        fs::rename(draft, self.path.join(COMMITTED))?;
        self.complete()
    }

    /// All the old files go first, so that none ever lies beside a new one.
    fn complete(&self) -> io::Result<()> {
        let committed = self.path.join(COMMITTED);
        if let Ok(obsolete) = fs::read_to_string(committed.join(OBSOLETE)) {
            let paths = obsolete.lines().filter(|name| !name.contains('/')).map(|name| self.path.join(name));
            paths.filter(|path| path.is_file()).try_for_each(fs::remove_file)?;
            fs::remove_file(committed.join(OBSOLETE))?;
        }
        for entry in fs::read_dir(&committed)?.collect::<io::Result<Vec<_>>>()? {
            fs::rename(entry.path(), self.path.join(entry.file_name()))?;
        }
        fs::remove_dir(committed)
    }
}
