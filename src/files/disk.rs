//! Reading and writing whole files, with errors that name the file and the cause.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::order::natural_order;
use crate::error::{Error, Result, bail, ensure, failure};

/// The most that [`read`] takes into memory.
const MAX_MIB: u64 = 256;

/// An error such as "cannot read a.in: no such file or folder; check the path".
pub fn explain(action: &str, path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        ErrorKind::NotFound if path.is_symlink() => {
            "it is a link that leads nowhere; mend or remove it".to_owned()
        }
        ErrorKind::NotFound => "no such file or folder; check the path".to_owned(),
        ErrorKind::PermissionDenied => "permission denied".to_owned(),
        ErrorKind::IsADirectory => "it is a folder, not a file".to_owned(),
        ErrorKind::NotADirectory => "a file stands where a folder is needed".to_owned(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full; free some space".to_owned(),
        ErrorKind::ReadOnlyFilesystem => "the file system is read-only".to_owned(),
        _ => error.to_string(),
    };
    Error::Other {
        message: format!("cannot {action} {}: {cause}", path.display()),
        errno: error.raw_os_error(),
    }
}

/// The bytes of a file or a pipe. One that is endless, or too large to hold, is refused.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let path = path.as_ref();
    let failed = |error| explain("read", path, &error);
    let too_large = || failure!("cannot read {}: it is larger than {MAX_MIB} MiB", path.display());
    let limit = MAX_MIB << 20;
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    ensure!(size <= limit, too_large());
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    ensure!(bytes.len() as u64 <= limit, too_large());
    Ok(bytes)
}

/// The entries of a folder, in natural order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|error| explain("list", folder, &error))?;
    paths.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()).then_with(|| a.cmp(b)));
    Ok(paths)
}

/// Whether a file or folder of this name was left by a system or a tool, and not by a person.
pub fn is_system_file(name: &OsStr) -> bool {
    const NAMES: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
    name.as_encoded_bytes().starts_with(b".") || NAMES.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Writes a file, and any missing folders, so that nobody ever sees a part of it.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    let path = path.as_ref();
    replace(path, bytes.as_ref()).map_err(|error| explain("write", path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be renamed over.
        return OpenOptions::new().write(true).open(path)?.write_all(bytes);
    }
    let path = behind_links(path);
    fs::create_dir_all(folder_of(&path))?;
    let mut draft = draft_in(folder_of(&path))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
        // Otherwise a power cut could lose the old contents along with the new.
        draft.as_file().sync_all()?;
    }
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Finds out, without changing anything, whether a file can be written in a folder that exists.
pub fn check_writable(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    let failed = |error| explain("write", path, &error);
    if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") || path.file_name().is_none() {
        return Err(failed(ErrorKind::IsADirectory.into()));
    }
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => return Ok(()),
        Ok(_) => drop(OpenOptions::new().append(true).open(path).map_err(failed)?),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(failed(error)),
        Err(_) => {}
    }
    let target = behind_links(path);
    let folder = folder_of(&target);
    if !folder.exists() {
        bail!("cannot write {}: there is no folder {}; create it first", path.display(), folder.display());
    }
    try_writing_in(folder).map_err(failed)
}

/// Finds out, without changing anything, whether a folder can be written in, or else created.
pub fn check_folder_writable(folder: impl AsRef<Path>) -> Result<()> {
    let folder = folder.as_ref();
    let nearest = folder.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok());
    try_writing_in(nearest.unwrap_or(Path::new("."))).map_err(|error| explain("write in", folder, &error))
}

fn try_writing_in(folder: &Path) -> io::Result<()> {
    // A full disk still takes an empty file.
    draft_in(folder)?.as_file_mut().write_all(b"\n")
}

/// Unlike other temporary files, this one has the permissions that any new file would get.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".countercase-").make_in(folder, |path| File::create_new(path))
}

fn behind_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message<T: std::fmt::Debug>(result: Result<T>) -> String {
        result.unwrap_err().to_string()
    }

    #[test]
    fn writing_makes_folders_replaces_the_file_and_leaves_no_draft() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("new/report.json");
        write_atomically(&path, "a long first text").unwrap();
        write_atomically(&path, "second").unwrap();
        assert_eq!(read(&path).unwrap(), b"second");
        assert_eq!(list(&dir.path().join("new")).unwrap(), [path]);
    }

    #[test]
    fn checking_a_path_changes_nothing_and_names_the_obstacle() {
        let dir = tempfile::tempdir().unwrap();
        let at = |name| dir.path().join(name);
        fs::write(at("old"), "kept").unwrap();
        check_writable(at("old")).unwrap();
        check_writable(at("new")).unwrap();
        check_folder_writable(at("a/b")).unwrap();
        assert!(message(check_writable(dir.path())).contains("is a folder"));
        assert!(message(check_writable(at("a/b"))).contains("there is no folder"));
        assert!(message(check_writable(at("old/b"))).contains("a file stands"));
        assert!(message(check_folder_writable(at("old"))).contains("a file stands"));
        assert_eq!(list(dir.path()).unwrap(), [at("old")]);
        assert_eq!(read(at("old")).unwrap(), b"kept");
    }

    #[test]
    fn reading_names_the_obstacle() {
        let dir = tempfile::tempdir().unwrap();
        let huge = dir.path().join("huge");
        File::create(&huge).unwrap().set_len((MAX_MIB << 20) + 1).unwrap();
        assert!(message(read(huge)).contains("larger than 256 MiB"));
        assert!(message(read(dir.path())).contains("is a folder"));
        assert!(message(read(dir.path().join("gone"))).contains("no such file"));
    }
}
