//! The build cache, which any number of threads and judges share.
//!
//! Each build is made in a new folder of its own, and counts once a manifest named by its key
//! points to it. So nothing is ever changed in place: of two racing builds both are usable, and a
//! damaged one is simply left behind. Only a judge that has the cache to itself deletes anything.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::error::{Context, Result};
use crate::exec::{Limits, inode, os};
use crate::files;
use crate::text::Signature;

/// The version of the manifests and of the recipes. It is part of every key.
const FORMAT: u32 = 2;
const MAX_BYTES: u64 = 2048 * Limits::MIB;
const BUILDS_BETWEEN_PRUNINGS: u64 = 32;
/// How stale a manifest's time of last use may be. Renewing it at every use would cost a write.
const USE_PRECISION: Duration = Duration::from_secs(3600);

#[derive(Debug)]
pub struct Cache {
    root: PathBuf,
    /// Shared while any program of ours may run, which keeps other judges from pruning.
    _lock: File,
    _temporary: Option<TempDir>,
    pub expects_many: AtomicBool,
}

#[derive(Serialize, Deserialize)]
struct BuildManifest<T> {
    format: u32,
    folder: String,
    bytes: u64,
    /// Covers the name, size and last change of every file in the folder.
    seal: String,
    outcome: T,
}

/// A finished build.
pub struct CachedBuild<T> {
    pub folder: PathBuf,
    pub outcome: T,
    pub was_cached: bool,
}

impl Cache {
    /// Opens the cache at `root` or, if that cannot be written, one that lasts as long as this value.
    pub fn open(root: Option<&Path>) -> Result<Self> {
        if let Some(cache) = root.and_then(|root| Self::at(root, None).ok()) {
            return Ok(cache);
        }
        let advice =
            "cannot make a folder for builds; set XDG_CACHE_HOME or TMPDIR to one that you can write in";
        let temporary = tempfile::Builder::new().prefix("countercase-builds-").tempdir().context(advice)?;
        let root = temporary.path().to_owned();
        Self::at(&root, Some(temporary)).context(advice)
    }

    fn at(root: &Path, temporary: Option<TempDir>) -> Result<Self> {
        for part in ["builds", "manifests", "tallies"] {
            inode::create_private_folder(&root.join(part))?;
        }
        let root = fs::canonicalize(root)?;
        files::check_folder_writable(root.join("builds"))?;
        let lock = OpenOptions::new().create(true).append(true).read(true).open(root.join("lock"))?;
        let totals = root.join("tallies/builds");
        let is_due = fs::metadata(&totals).is_ok_and(|totals| totals.len() >= BUILDS_BETWEEN_PRUNINGS);
        if is_due && lock.try_lock().is_ok() {
            prune(&root, MAX_BYTES)?;
            fs::remove_file(totals).ok();
        }
        lock.lock_shared()?;
        Ok(Self { root, _lock: lock, _temporary: temporary, expects_many: false.into() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The build of this key, if there is one and it is intact.
    pub fn find<T: DeserializeOwned>(&self, key: &str) -> Option<CachedBuild<T>> {
        let path = self.manifest_path(key);
        let manifest: BuildManifest<T> = read_manifest(&path)?;
        let folder = self.root.join("builds").join(&manifest.folder);
        if seal(&folder).ok()?.0 != manifest.seal {
            return None;
        }
        if last_use(&path).elapsed().is_ok_and(|age| age > USE_PRECISION) {
            File::open(&path).and_then(|file| file.set_modified(SystemTime::now())).ok();
        }
        Some(CachedBuild { folder, outcome: manifest.outcome, was_cached: true })
    }

    /// Has `make` fill a new folder, and keeps that under `key`. Nothing is kept of an error.
    pub fn store<T: Serialize>(
        &self,
        key: &str,
        make: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<CachedBuild<T>> {
        let builds = self.root.join("builds");
        let failed = |error| files::explain("write in", &builds, &error);
        self.totals("builds");
        let draft = tempfile::Builder::new().prefix("").rand_bytes(16).tempdir_in(&builds).map_err(failed)?;
        let outcome = make(draft.path())?;
        let (seal, bytes) = seal(draft.path()).map_err(failed)?;
        let folder = draft.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let manifest = BuildManifest { format: FORMAT, folder, bytes, seal, outcome };
        files::write_atomically(self.manifest_path(key), serde_json::to_vec(&manifest)?)?;
        Ok(CachedBuild { folder: draft.keep(), outcome: manifest.outcome, was_cached: false })
    }

    /// Counts one more event of this name, over all judges, and returns the count.
    pub fn totals(&self, name: &str) -> u64 {
        let count = || -> io::Result<u64> {
            let mut file =
                OpenOptions::new().create(true).append(true).open(self.root.join("tallies").join(name))?;
            file.write_all(b".")?;
            Ok(file.metadata()?.len())
        };
        count().unwrap_or(0)
    }

    fn manifest_path(&self, key: &str) -> PathBuf {
        let hash = blake3::hash(format!("{FORMAT} {} {key}", env!("CARGO_PKG_VERSION")).as_bytes());
        self.root.join("manifests").join(format!("{hash}.json"))
    }
}

fn read_manifest<T: DeserializeOwned>(path: &Path) -> Option<BuildManifest<T>> {
    let manifest: BuildManifest<T> = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    (manifest.format == FORMAT).then_some(manifest)
}

fn last_use(manifest: &Path) -> SystemTime {
    fs::metadata(manifest).and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
}

/// Everything in and below a folder but folders, in order. Links are not followed.
pub fn contents(folder: &Path) -> io::Result<Vec<(PathBuf, fs::Metadata)>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let files = entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()));
    let described = |entry: Result<walkdir::DirEntry, walkdir::Error>| {
        let path = entry?.into_path();
        fs::symlink_metadata(&path).map(|metadata| (path, metadata))
    };
    files.map(described).collect()
}

/// A hash that changes with any file in the folder, and their total size.
fn seal(folder: &Path) -> io::Result<(String, u64)> {
    let (mut hasher, mut bytes) = (blake3::Hasher::new(), 0);
    for (path, metadata) in contents(folder)? {
        hasher.update(path.as_os_str().as_encoded_bytes()).update(inode::stamp(&metadata).as_bytes());
        bytes += metadata.len();
    }
    Ok((hasher.finalize().to_string(), bytes))
}

/// Keeps the most recently used builds that fit in `budget`, and deletes all else.
fn prune(root: &Path, mut budget: u64) -> Result<()> {
    /// What even an empty build takes of the disk.
    const OVERHEAD: u64 = 8192;
    let mut manifests = files::list(&root.join("manifests"))?;
    manifests.sort_by_cached_key(|path| std::cmp::Reverse(last_use(path)));
    let mut kept = BTreeSet::new();
    for path in manifests {
        match read_manifest::<serde::de::IgnoredAny>(&path) {
            Some(manifest) if manifest.bytes.saturating_add(OVERHEAD) <= budget => {
                budget -= manifest.bytes + OVERHEAD;
                kept.insert(root.join("builds").join(manifest.folder));
            }
            _ => drop(fs::remove_file(path)),
        }
    }
    for folder in files::list(&root.join("builds"))?.iter().filter(|folder| !kept.contains(*folder)) {
        fs::remove_dir_all(folder).ok();
    }
    Ok(())
}

/// Writes a file of a build so that it can be executed at once.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::create(path)?;
        file.write_all(bytes)?;
        if !Signature::is_runnable(bytes) {
            return Ok(());
        }
        os::make_executable(path)?;
        // A child that another thread forked meanwhile still has the file open for writing, and
        // exec would fail with ETXTBSY. It shares this lock too, so wait until the lock is gone.
        file.lock()?;
        drop(file);
        File::open(path)?.lock_shared()
    };
    write().map_err(|error| files::explain("write", path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn store(cache: &Cache, key: &str, size: usize) -> PathBuf {
        cache.store(key, |folder| write(&folder.join("file"), &vec![0; size])).unwrap().folder
    }

    fn has(cache: &Cache, key: &str) -> bool {
        cache.find::<()>(key).is_some()
    }

    #[test]
    fn a_damaged_build_is_not_found() {
        let cache = Cache::open(None).unwrap();
        let damages: [&dyn Fn(&Path); 4] = [
            &|folder| fs::write(folder.join("file"), "cut").unwrap(),
            &|folder| fs::write(folder.join("stray"), "").unwrap(),
            &|folder| fs::remove_dir_all(folder).unwrap(),
            &|_| fs::write(cache.manifest_path("key"), "{").unwrap(),
        ];
        for damage in damages {
            let folder = store(&cache, "key", 10);
            assert!(has(&cache, "key") && !has(&cache, "other"));
            damage(&folder);
            assert!(!has(&cache, "key"));
        }
    }

    #[test]
    fn nothing_is_kept_of_a_build_that_erred() {
        let cache = Cache::open(None).unwrap();
        assert!(cache.store::<()>("key", |_| crate::error::bail!("no")).is_err());
        assert!(!has(&cache, "key"));
        assert!(files::list(&cache.root.join("builds")).unwrap().is_empty());
    }

    #[test]
    fn pruning_keeps_the_recently_used_builds_that_fit() {
        let cache = Cache::open(None).unwrap();
        for (seconds, key) in [(1, "used again"), (2, "old"), (3, "new")] {
            store(&cache, key, 100_000);
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            File::open(cache.manifest_path(key)).unwrap().set_modified(time).unwrap();
        }
        assert!(has(&cache, "used again"));
        prune(&cache.root, 250_000).unwrap();
        assert_eq!(["used again", "old", "new"].map(|key| has(&cache, key)), [true, false, true]);
        assert_eq!(files::list(&cache.root.join("builds")).unwrap().len(), 2);
    }

    #[test]
    fn nothing_is_deleted_while_another_judge_has_the_cache_open() {
        let root = tempfile::tempdir().unwrap();
        let first = Cache::open(Some(root.path())).unwrap();
        let replaced: Vec<_> = (0..BUILDS_BETWEEN_PRUNINGS).map(|_| store(&first, "key", 1)).collect();
        let second = Cache::open(Some(root.path())).unwrap();
        assert!(replaced[0].exists());
        // Dropping would not do: a child that another test forks shares the locks for a moment.
        first._lock.unlock().and(second._lock.unlock()).unwrap();
        assert!(has(&Cache::open(Some(root.path())).unwrap(), "key"));
        assert!(!replaced[0].exists());
    }

    #[test]
    fn a_cache_that_cannot_be_written_gives_way_to_a_temporary_one() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let cache = Cache::open(Some(&file.path().join("cache"))).unwrap();
        let folder = store(&cache, "key", 1);
        assert!(has(&cache, "key"));
        drop(cache);
        assert!(!folder.exists());
    }
}
