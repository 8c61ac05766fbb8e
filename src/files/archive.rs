//! Unpacking a zip that a stranger made.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use tempfile::TempDir;
use zip::ZipArchive;
use zip::read::ZipFile;

use super::disk::explain;
use super::kind::signature;
use crate::error::{Context, Error, Result, bail, ensure, failure};
use crate::exec::{Limits, interrupt, os};
use crate::text::Signature;

/// What may still be unpacked. Archives within archives share one, so nesting multiplies nothing.
#[derive(Debug, Clone, Copy)]
pub struct UnzipBudget {
    bytes: u64,
    entries: u64,
}

impl Default for UnzipBudget {
    fn default() -> Self {
        Self { bytes: 2048 * Limits::MIB, entries: 100_000 }
    }
}

/// Folders within folders. Deeper nesting serves only to exhaust whatever walks it.
const MAX_DEPTH: usize = 32;

/// Whether `path` is a file that is named as a zip, or has no extension and starts like one.
pub fn is_zip(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    let starts_like_one = || signature(path) == Some(Signature::Zip);
    path.is_file() && path.extension().map_or_else(starts_like_one, |end| end.eq_ignore_ascii_case("zip"))
}

/// Unpacks a whole archive into a temporary folder. See [`UnzipBudget::unzip`].
pub fn unzip(path: impl AsRef<Path>) -> Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("countercase-zip-").tempdir();
    let folder = folder.context("cannot make a temporary folder")?;
    if let Some(link) = UnzipBudget::default().unzip(path.as_ref(), folder.path(), 1)?.first() {
        bail!("{} in {} is a link that leads out of the archive", link.display(), path.as_ref().display());
    }
    Ok(folder)
}

impl UnzipBudget {
    /// Unpacks plain files and folders, and nothing outside `folder`, within one of `shares` equal
    /// parts of what is left. A link to a file or folder of the archive becomes a copy of it; any
    /// other link is left out, and its name is returned.
    pub fn unzip(&mut self, path: &Path, folder: &Path, shares: u64) -> Result<Vec<PathBuf>> {
        let file = File::open(path).map_err(|error| explain("read", path, &error))?;
        let share = Self { bytes: self.bytes / shares, entries: self.entries / shares };
        let mut left = share;
        let unpacking = Unpacking { folder, allowance: &mut left, links: Vec::new() };
        let links = unpacking.run(BufReader::new(file));
        let links = links
            .with_context(|| format!("cannot unpack {}", path.file_name().unwrap_or_default().display()))?;
        self.bytes -= share.bytes - left.bytes;
        self.entries -= share.entries - left.entries;
        Ok(links)
    }
}

struct Unpacking<'a> {
    folder: &'a Path,
    allowance: &'a mut UnzipBudget,
    /// The name of each link and, if it lies within the archive, of its target.
    links: Vec<(PathBuf, Option<PathBuf>)>,
}

impl Unpacking<'_> {
    fn run(mut self, reader: impl Read + Seek) -> Result<Vec<PathBuf>> {
        let mut archive = ZipArchive::new(reader).context("it is damaged, or not a zip")?;
        ensure!(!archive.has_duplicate_names(), "it holds two files of the same name");
        let declared = archive.decompressed_size().unwrap_or(0);
        ensure!(declared <= self.allowance.bytes.into(), too_much());
        let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
        for index in 0..archive.len() {
            let name = archive.by_index_raw(index)?.name_raw().to_owned();
            detector.feed(if str::from_utf8(&name).is_ok() { b"/" } else { &name }, false);
        }
        let encoding = detector.guess(None, chardetng::Utf8Detection::Deny);
        for index in 0..archive.len() {
            let entry = archive.by_index(index).context("unpack it by hand and name the folder instead")?;
            self.extract(entry, encoding)?;
        }
        let mut left_out = Vec::new();
        for (name, target) in std::mem::take(&mut self.links) {
            // A link to a folder that holds it would be copied without end.
            match target.filter(|target| !name.starts_with(target) && self.folder.join(target).exists()) {
                Some(target) => self.copy(&self.folder.join(target), &self.folder.join(name))?,
                None => left_out.push(name),
            }
        }
        Ok(left_out)
    }

    fn extract(&mut self, mut entry: ZipFile<'_, impl Read>, encoding: &'static Encoding) -> Result<()> {
        let text = name_of(&entry, encoding)?;
        let Some(name) = resolve(Path::new(""), &text) else {
            bail!("its entry {text:?} would be written outside the folder");
        };
        ensure!(name.iter().count() <= MAX_DEPTH, "its folders are nested more than {MAX_DEPTH} deep");
        self.spend_entry()?;
        let path = self.folder.join(&name);
        if text.ends_with(['/', '\\']) {
            return fs::create_dir_all(path).map_err(|error| explain("write", &name, &error));
        }
        if entry.is_symlink() {
            let mut target = String::new();
            let is_text = entry.by_ref().take(4096).read_to_string(&mut target).is_ok();
            let target = name.parent().filter(|_| is_text).and_then(|parent| resolve(parent, &target));
            self.links.push((name, target));
            return Ok(());
        }
        let executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
        self.write(&mut entry, &path, executable)
    }

    fn write(&mut self, contents: &mut impl Read, path: &Path, executable: bool) -> Result<()> {
        let name = path.strip_prefix(self.folder).unwrap_or(path);
        let failed = |error: io::Error| match error.kind() {
            ErrorKind::AlreadyExists => failure!("it holds {} twice", name.display()),
            _ => explain("extract", name, &error),
        };
        fs::create_dir_all(path.parent().unwrap_or(self.folder)).map_err(failed)?;
        let mut file = File::create_new(path).map_err(failed)?;
        // The sizes that an archive declares may be false.
        let written = io::copy(&mut contents.take(self.allowance.bytes + 1), &mut file).map_err(failed)?;
        self.allowance.bytes = self.allowance.bytes.checked_sub(written).ok_or_else(too_much)?;
        if executable {
            os::make_executable(path).map_err(failed)?;
        }
        Ok(())
    }

    fn copy(&mut self, from: &Path, to: &Path) -> Result<()> {
        self.spend_entry()?;
        if from.is_file() {
            return self.write(&mut File::open(from)?, to, os::is_executable(from));
        }
        for child in super::list(from)? {
            self.copy(&child, &to.join(child.strip_prefix(from)?))?;
        }
        Ok(())
    }

    fn spend_entry(&mut self) -> Result<()> {
        interrupt::check()?;
        self.allowance.entries = self.allowance.entries.checked_sub(1).ok_or_else(too_much)?;
        Ok(())
    }
}

fn too_much() -> Error {
    failure!("it holds too many files or bytes to unpack safely; if you trust it, unpack it by hand")
}

/// Many tools write UTF-8 names without marking them so. East Asian Windows writes its own code page, and the rest that of DOS.
fn name_of(entry: &ZipFile<'_, impl Read>, encoding: &'static Encoding) -> Result<String> {
    match str::from_utf8(entry.name_raw()) {
        Ok(name) => Ok(name.to_owned()),
        Err(_) if !encoding.is_single_byte() => {
            Ok(encoding.decode_without_bom_handling(entry.name_raw()).0.into_owned())
        }
        Err(_) => Ok(entry.name()?.into_owned()),
    }
}

/// Where `name` leads from `start`, unless that is outside the archive. Windows tools write `\`.
fn resolve(start: &Path, name: &str) -> Option<PathBuf> {
    if name.starts_with(['/', '\\']) && name.len() > 1 {
        return None;
    }
    let mut path = start.to_owned();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => path.pop().then_some(())?,
            _ => path.push(part),
        }
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    /// Unpacks into `out/`, beside the archive. Contents that start with `->` make a link.
    fn unpack(entries: &[(&str, &str)], mut allowance: UnzipBudget) -> (TempDir, Result<Vec<PathBuf>>) {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("a.zip");
        let mut zip = ZipWriter::new(File::create(&path).unwrap());
        for (name, contents) in entries {
            let mode = if contents.starts_with("#!") { 0o755 } else { 0o644 };
            let options = SimpleFileOptions::default().unix_permissions(mode);
            if let Some(target) = contents.strip_prefix("->") {
                zip.add_symlink(*name, target, options).unwrap();
            } else {
                zip.start_file(*name, options).unwrap();
                zip.write_all(contents.as_bytes()).unwrap();
            }
        }
        zip.finish().unwrap();
        let result = allowance.unzip(&path, &dir.path().join("out"), 1);
        (dir, result)
    }

    #[test]
    fn files_keep_their_names_contents_and_exec_bits() {
        let (dir, result) = unpack(&[("p/run", "#!/bin/sh"), ("p\\张三.c", "int")], UnzipBudget::default());
        assert!(result.unwrap().is_empty());
        let at = |name| dir.path().join("out/p").join(name);
        assert_eq!(fs::read(at("张三.c")).unwrap(), b"int");
        assert!(os::is_executable(&at("run")) && !os::is_executable(&at("张三.c")));
    }

    #[test]
    fn nothing_is_written_outside_the_folder() {
        for name in ["../escaped", "a/../../escaped", "..\\escaped"] {
            let (dir, result) = unpack(&[(name, "x")], UnzipBudget::default());
            assert!(format!("{}", result.unwrap_err()).contains("outside the folder"), "{name}");
            assert!(!dir.path().join("escaped").exists());
        }
        assert_eq!(resolve(Path::new(""), "/absolute"), None);
    }

    #[test]
    fn inner_links_become_copies_and_outer_links_are_left_out() {
        let entries =
            [("b/1", "->../a/1"), ("c", "->a"), ("a/1", "one"), ("up", "->../a.zip"), ("a/x", "->.")];
        let (dir, result) = unpack(&entries, UnzipBudget::default());
        assert_eq!(result.unwrap(), [Path::new("up"), Path::new("a/x")]);
        for name in ["out/b/1", "out/c/1"] {
            assert!(!dir.path().join(name).is_symlink());
            assert_eq!(fs::read(dir.path().join(name)).unwrap(), b"one");
        }
    }

    #[test]
    fn bytes_and_entries_are_bounded_also_when_links_multiply_them() {
        let entries = [("a", "12345"), ("b", "->a"), ("c", "->a")];
        assert!(unpack(&entries, UnzipBudget { bytes: 15, entries: 5 }).1.is_ok());
        for tight in [UnzipBudget { bytes: 14, entries: 5 }, UnzipBudget { bytes: 15, entries: 4 }] {
            assert!(
                format!("{}", unpack(&entries, tight).1.unwrap_err()).contains("too many files or bytes")
            );
        }
    }
}
