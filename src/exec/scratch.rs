//! The folder that a program runs in: furnished, measured, emptied and removed, whatever was done in it.

use std::env;
use std::ffi::CString;
use std::fs::{self, File, FileTimes, Permissions};
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use rustix::fs::{AtFlags, Dir, Mode, OFlags, chmodat, openat, renameat, unlinkat};
use rustix::io::Errno;

use crate::error::{Context, Result, ensure};

const PREFIX: &str = "countercase-run-";
const PRIVATE: u32 = 0o700;
const FOLDER: OFlags = OFlags::DIRECTORY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);

/// What even an empty file is taken to cost, which bounds their number.
const SMALLEST_FILE: u64 = 4096;

/// Locked for as long as it is in use, so that `sweep` can tell it from one that a killed judge left.
#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
    folder: File,
}

impl Scratch {
    pub fn create() -> Result<Self> {
        Self::create_and_lock().with_context(|| {
            format!(
                "cannot make a scratch folder in {} (set TMPDIR to choose another)",
                env::temp_dir().display()
            )
        })
    }

    fn create_and_lock() -> io::Result<Self> {
        loop {
            let mut builder = tempfile::Builder::new();
            builder.prefix(PREFIX).permissions(Permissions::from_mode(PRIVATE));
            let path = builder.tempdir_in(path::absolute(env::temp_dir())?)?.keep();
            // Until it is locked, another judge may take it for litter.
            let folder = match File::open(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                opened => opened?,
            };
            // Where there are no locks there is no sweeping either.
            let _ = folder.lock();
            if path.exists() {
                let scratch = Self { path, folder };
                scratch.mark_untouched()?;
                return Ok(scratch);
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A name that ends in `/` makes a folder.
    pub fn write_files(&self, files: &[(&str, &[u8])]) -> Result<()> {
        for &(name, bytes) in files {
            let path = self.path.join(inside(name)?);
            let made = match path.parent() {
                Some(parent) if !name.ends_with('/') => {
                    fs::create_dir_all(parent).and_then(|()| fs::write(&path, bytes))
                }
                _ => fs::create_dir_all(&path),
            };
            made.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    /// The plain file of this name, if the program has left one. No link is followed.
    fn open(&self, name: &str) -> Option<File> {
        let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let mut file = self.folder.try_clone().ok()?;
        for part in inside(name).ok()? {
            file = openat(&file, part, flags, Mode::empty()).ok()?.into();
        }
        file.metadata().ok()?.is_file().then_some(file)
    }

    pub fn length_of(&self, name: &str) -> u64 {
        self.open(name).and_then(|file| file.metadata().ok()).map_or(0, |file| file.len())
    }

    pub fn fetch(&self, name: &str, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let Some(file) = self.open(name) else { return Ok(None) };
        let mut bytes = Vec::new();
        file.take(most_bytes).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// The first few plain files at its top that are not among `supplied`, in order of name.
    pub fn fetch_others(
        &self,
        supplied: &[(&str, &[u8])],
        most_bytes: u64,
    ) -> io::Result<Vec<(String, Vec<u8>)>> {
        const MOST_FILES: usize = 8;
        let names = fs::read_dir(&self.path).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let mut names: Vec<String> = names.filter_map(|name| name.into_string().ok()).collect();
        names.retain(|name| supplied.iter().all(|file| file.0 != name));
        names.sort();
        let fetch = |name: String| Ok(self.fetch(&name, most_bytes)?.map(|bytes| (name, bytes)));
        names.into_iter().map(fetch).filter_map(Result::transpose).take(MOST_FILES).collect()
    }

    /// The plain files in a folder whose name ends in `/`, by their paths.
    pub fn fetch_folder(&self, folder: &str, most_bytes: u64) -> io::Result<Vec<(String, Vec<u8>)>> {
        const MOST_FILES: usize = 64;
        let entries = fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| Some(format!("{folder}{}", entry.file_name().to_str()?)));
        let fetch = |name: String| Ok(self.fetch(&name, most_bytes)?.map(|bytes| (name, bytes)));
        names.map(fetch).filter_map(Result::transpose).take(MOST_FILES).collect()
    }

    /// Whether a write here could have failed for want of space. Some file systems report no totals.
    pub fn disk_is_full(&self) -> bool {
        const SPARE_BYTES: u64 = 64 << 10;
        rustix::fs::fstatvfs(&self.folder).is_ok_and(|disk| {
            disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < SPARE_BYTES
                || disk.f_files > 0 && disk.f_favail == 0
        })
    }

    /// The room that its files take. Counting stops beyond `enough`.
    pub fn bytes(&self, enough: u64) -> u64 {
        let (mut total, mut folders) = (0u64, vec![self.path.clone()]);
        while let Some(folder) = folders.pop().filter(|_| total <= enough) {
            let listed = fs::read_dir(&folder).or_else(|_| {
                fs::set_permissions(&folder, Permissions::from_mode(PRIVATE))?;
                fs::read_dir(&folder)
            });
            let entries = match listed {
                Ok(entries) => entries.flatten(),
                // Anything could lie deeper than a path can reach.
                Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return u64::MAX,
                Err(_) => continue,
            };
            for entry in entries {
                let found = entry.metadata().or_else(|_| {
                    fs::set_permissions(&folder, Permissions::from_mode(PRIVATE))?;
                    entry.metadata()
                });
                let Ok(file) = found else { continue };
                total = total.saturating_add((file.blocks() * 512).max(SMALLEST_FILE));
                folders.extend(file.is_dir().then(|| entry.path()));
            }
        }
        total
    }

    /// One system call, since most programs never touch their folder.
    pub fn is_untouched(&self) -> bool {
        rustix::fs::fstat(&self.folder).is_ok_and(|folder| folder.st_mtime == 0)
    }

    /// Any change sets the time to the present, however coarse the file system's clock.
    fn mark_untouched(&self) -> io::Result<()> {
        self.folder.set_times(FileTimes::new().set_modified(SystemTime::UNIX_EPOCH))
    }

    /// Lifts nested folders to the top, one level at a time, so that no depth is too great.
    pub fn empty(&self) -> io::Result<()> {
        let top = self.folder.as_fd();
        let mut new_names = (0u64..).map(|number| format!(".{number}"));
        let _ = self.folder.set_permissions(Permissions::from_mode(PRIVATE));
        loop {
            let folders = remove_files(top)?;
            if folders.is_empty() {
                return self.mark_untouched();
            }
            for name in folders {
                let folder: OwnedFd = openat(top, &name, FOLDER, Mode::empty())?;
                for inner in remove_files(folder.as_fd())? {
                    let mut tries = new_names.by_ref().map(|new| renameat(&folder, &inner, top, new));
                    tries.find(|moved| !matches!(moved, Err(Errno::EXIST | Errno::NOTEMPTY))).transpose()?;
                }
                unlinkat(top, &name, AtFlags::REMOVEDIR)?;
            }
        }
    }
}

impl AsFd for Scratch {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.folder.as_fd()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What cannot be removed now is left to a later sweep.
        if fs::remove_dir(&self.path).is_err() && self.empty().is_ok() {
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// Removes this user's scratch folders that no judge holds any more.
pub fn sweep() {
    let user = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && let Ok(folder) = rustix::fs::open(entry.path(), FOLDER, Mode::empty()).map(File::from)
            && folder.metadata().is_ok_and(|folder| folder.uid() == user)
            && folder.try_lock().is_ok()
        {
            drop(Scratch { path: entry.path(), folder });
        }
    }
}

pub fn inside(name: &str) -> Result<&Path> {
    let path = Path::new(name);
    let plain =
        path.components().all(|part| matches!(part, path::Component::Normal(_) | path::Component::CurDir));
    ensure!(plain, "{name:?} is not a path within the program's folder");
    Ok(path)
}

/// Returns the names of the folders that remain, having made each one open to us.
fn remove_files(folder: BorrowedFd) -> io::Result<Vec<CString>> {
    let mut folders = Vec::new();
    for entry in Dir::read_from(folder)? {
        let name = entry?.file_name().to_owned();
        if matches!(name.as_bytes(), b"." | b"..") {
            continue;
        }
        match unlinkat(folder, &name, AtFlags::empty()) {
            Err(Errno::ISDIR) => {
                chmodat(folder, &name, Mode::from_raw_mode(PRIVATE), AtFlags::empty())?;
                folders.push(name);
            }
            removed => removed?,
        }
    }
    Ok(folders)
}
