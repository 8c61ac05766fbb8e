//! A folder that a user named, or a zip of one, and small helpers for looking around in it.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::Result;
use crate::files;

/// A folder on disk. If it came from a zip, it is removed when this is dropped.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    name: String,
    _unpacked: Option<TempDir>,
}

impl Folder {
    /// Whether it is a zip; the package format also calls those `.kpp`.
    pub fn is_archive(path: &Path) -> bool {
        files::is_zip(path)
            || (path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("kpp")))
    }

    pub fn open(path: &Path) -> Result<Self> {
        let whole = fs::canonicalize(path).map_err(|error| files::explain("read", path, &error))?;
        let name =
            |part: Option<&std::ffi::OsStr>| part.map_or("problem".into(), |part| part.display().to_string());
        if !Self::is_archive(path) {
            return Ok(Self { path: path.to_owned(), name: name(whole.file_name()), _unpacked: None });
        }
        let unpacked = files::unzip(path)?;
        let mut inner = unpacked.path().to_owned();
        // Most zips wrap their contents in one folder.
        while let [only] = &entries(&inner)?[..]
            && only.is_dir()
        {
            inner.clone_from(only);
        }
        Ok(Self { path: inner, name: name(path.file_stem()), _unpacked: Some(unpacked) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// What a person put in a folder, in natural order. Those of the current folder have no `./`.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let all = files::list(or_dot(folder))?;
    let wanted = all.iter().filter(|path| path.file_name().is_some_and(|name| !files::is_system_file(name)));
    Ok(wanted.map(|path| without_dot(path).to_owned()).collect())
}

/// The entry of that name, in any letter case.
pub fn entry_named(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.symlink_metadata().is_ok() {
        return Some(exact);
    }
    let mut entries = fs::read_dir(or_dot(folder)).ok()?.flatten().map(|entry| entry.file_name());
    entries.find(|entry| entry.eq_ignore_ascii_case(name)).map(|entry| folder.join(entry))
}

/// The path without a leading `./`, as messages show it.
pub fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

/// The path from `root` on, as messages show it.
pub fn relative(root: &Path, path: &Path) -> String {
    path.strip_prefix(without_dot(root)).unwrap_or(path).display().to_string()
}

fn or_dot(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

pub fn same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(or_dot(a)), fs::canonicalize(or_dot(b))), (Ok(a), Ok(b)) if a == b)
}
