//! Finding the files that make up one program, and copying them into memory.
//!
//! Compilers and submissions see only these copies. So an answer that lies beside a source is out
//! of reach, and a build depends on nothing that its key in the cache leaves out.

pub mod encoding;
mod folder_contents;
mod python_path;
mod reading;
pub mod references;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::language::{Language, is_header};
use super::purpose::{Purpose, Reach};
use super::{BuildSettings, lexer};
use crate::error::{Result, ensure};
use crate::files::{self, NamedFiles, file_name};
use reading::{MAX_FILES, normalize, read_code};

pub use folder_contents::{FolderContents, is_by_product, walk};
pub use reading::defines_main;

const MAX_MIB: usize = 256;

/// The files of one program.
#[derive(Debug, Clone)]
pub struct SourceFiles {
    pub language: Language,
    /// The file where the program starts, as it lies on the disk.
    pub origin: PathBuf,
    /// The name of that file within `files`.
    pub entry: String,
    /// The other sources that are compiled on their own.
    pub units: Vec<String>,
    /// By relative path, decoded.
    pub files: BTreeMap<String, Vec<u8>>,
    pub notes: Vec<String>,
    /// Files that the program asks for, and that are out of its reach.
    pub withheld: Vec<String>,
}

impl SourceFiles {
    pub fn code(&self) -> &[u8] {
        &self.files[&self.entry]
    }

    pub fn digest(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        hasher.update(format!("{:?} {:?}", self.entry, self.units).as_bytes());
        for (name, bytes) in &self.files {
            hasher.update(blake3::hash(name.as_bytes()).as_bytes()).update(blake3::hash(bytes).as_bytes());
        }
        hasher.finalize()
    }
}

/// A bundle in the making, by absolute path.
struct Collector<'a> {
    language: Language,
    origin: PathBuf,
    home: PathBuf,
    reach: Reach,
    /// It was named as a file, and not as a folder that is all its own.
    is_lone_file: bool,
    off_limits: &'a BTreeSet<PathBuf>,
    files: BTreeMap<PathBuf, Vec<u8>>,
    units: BTreeSet<PathBuf>,
    bytes: usize,
    notes: Vec<String>,
    withheld: Vec<String>,
}

/// A source file, and the headers, modules and classes that it refers to.
pub fn file(
    path: &Path,
    language: Language,
    reach: Reach,
    off_limits: &BTreeSet<PathBuf>,
) -> Result<SourceFiles> {
    let origin = locate(path)?;
    let home = origin.parent().unwrap_or(&origin).to_owned();
    let mut gathering = Collector::new(language, origin.clone(), home, reach, off_limits);
    gathering.is_lone_file = true;
    gathering.take(&origin)?;
    gathering.follow(vec![origin])?;
    Ok(gathering.finish())
}

/// The one program that the files of a folder make up.
pub fn folder(
    path: &Path,
    purpose: Purpose,
    reach: Reach,
    off_limits: &BTreeSet<PathBuf>,
    settings: &BuildSettings,
) -> Result<SourceFiles> {
    let home = fs::canonicalize(path).map_err(|error| files::explain("read", path, &error))?;
    let survey = FolderContents::of(&home, reach, settings)?.with_scripts(&home, purpose, settings);
    let (origin, language) = survey.entry()?;
    // The reference may lie in the folder, which is no rival of its own files.
    let within =
        off_limits.iter().filter(|rival| rival.starts_with(&home) && **rival != home).cloned().collect();
    let mut gathering = Collector::new(language.clone(), origin.to_owned(), home, reach, &within);
    gathering.take(origin)?;
    let helpers = survey.helpers.iter().filter(|helper| helper.1.goes_with(language));
    gathering.units.extend(helpers.map(|helper| helper.0.clone()));
    let takes_all = *language == Language::SelfBuilt || reach == Reach::Anywhere;
    for path in &survey.files {
        let is_code = gathering.units.contains(path) || language.is_c_family() && is_header(path);
        if takes_all || is_code {
            gathering.take(path)?;
        }
    }
    let code = gathering.units.iter().cloned().chain([origin.to_owned()]).collect();
    gathering.follow(code)?;
    Ok(gathering.finish())
}

impl<'a> Collector<'a> {
    fn new(
        language: Language,
        origin: PathBuf,
        home: PathBuf,
        reach: Reach,
        off_limits: &'a BTreeSet<PathBuf>,
    ) -> Self {
        let (files, units, notes, withheld) = Default::default();
        Self {
            language,
            origin,
            home,
            reach,
            is_lone_file: false,
            off_limits,
            files,
            units,
            bytes: 0,
            notes,
            withheld,
        }
    }

    fn take(&mut self, path: &Path) -> Result<()> {
        if self.files.contains_key(path) {
            return Ok(());
        }
        let mut bytes = files::read(path)?;
        self.bytes += bytes.len();
        let fits = self.bytes <= MAX_MIB << 20 && self.files.len() < MAX_FILES;
        ensure!(fits, "it has more than {MAX_FILES} files or {MAX_MIB} MiB");
        let is_code = path == self.origin || self.is_code(path);
        if is_code && let Some(encoding) = encoding::decode(&mut bytes, &self.language) {
            self.notes.push(format!("read {} as {encoding}", file_name(path)));
        }
        self.files.insert(path.to_owned(), bytes);
        Ok(())
    }

    fn is_code(&self, path: &Path) -> bool {
        let language = Language::by_extension(path, &BuildSettings::default());
        // Such as the AtCoder Library's `atcoder/all`.
        let is_bare_header = || {
            self.language.is_c_family()
                && path.extension().is_none()
                && files::read(path).is_ok_and(|code| {
                    let starts_as_code = |start: &&str| code.trim_ascii_start().starts_with(start.as_bytes());
                    let starts = ["// ", "/*", "#include", "#pragma", "#if", "namespace ", "template"];
                    !files::is_binary(path) && starts.iter().any(starts_as_code)
                })
        };
        is_header(path)
            || is_bare_header()
            || language.is_some_and(|language| language.goes_with(&self.language))
    }

    /// Takes whatever the files in `queue` refer to, and whatever that refers to.
    fn follow(&mut self, mut queue: Vec<PathBuf>) -> Result<()> {
        let mut seen: BTreeSet<PathBuf> = queue.iter().cloned().collect();
        let mut included = BTreeSet::new();
        while let Some(from) = queue.pop() {
            for reference in references::of(&from, &self.files[&from], &self.language, &self.origin) {
                let path = normalize(&reference.path);
                if !path.is_file() || reference.is_unit && defines_main(&path, &self.language) {
                    continue;
                }
                if !self.files.contains_key(&path) && !self.may_take(&path) {
                    self.withheld.extend((!reference.is_unit).then(|| file_name(&path)));
                    continue;
                }
                if reference.is_unit { &mut self.units } else { &mut included }.insert(path.clone());
                if seen.insert(path.clone()) {
                    self.take(&path)?;
                    queue.push(path);
                }
            }
        }
        self.units.retain(|unit| !included.contains(unit) && *unit != self.origin);
        Ok(())
    }

    fn may_take(&self, path: &Path) -> bool {
        let Ok(real) = fs::canonicalize(path) else { return false };
        if real.ancestors().any(|ancestor| self.off_limits.contains(ancestor)) {
            return false;
        }
        let is_own =
            real.starts_with(&self.home) || self.reach == Reach::OwnLinks && path.starts_with(&self.home);
        self.reach == Reach::Anywhere
            || is_own && self.language == Language::Script
            || is_own && self.is_code(&real) && !self.is_another_program(&real)
    }

    /// A lone file may lie among classmates, so a Python program beside it is none of its modules.
    fn is_another_program(&self, path: &Path) -> bool {
        let is_beside = self.is_lone_file && path.parent() == Some(&self.home);
        match self.language {
            Language::Python => is_beside && lexer::is_python_program(&read_code(path, &self.language)),
            _ => defines_main(path, &self.language),
        }
    }

    fn finish(self) -> SourceFiles {
        let holds_all = |folder: &&Path| self.files.keys().all(|path| path.starts_with(folder));
        let root = self.home.ancestors().find(holds_all).unwrap_or(&self.home);
        let name = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
        let mut bundle = SourceFiles {
            language: self.language,
            entry: name(&self.origin),
            units: self.units.iter().map(|unit| name(unit)).collect(),
            files: self.files.into_iter().map(|(path, bytes)| (name(&path), bytes)).collect(),
            origin: self.origin,
            notes: self.notes,
            withheld: self.withheld,
        };
        if bundle.language == Language::Python {
            python_path::add_modules(&mut bundle.files, self.off_limits);
        }
        bundle
    }
}

/// Every file of a folder, by its path within.
pub fn read_folder(folder: &Path, reach: Reach) -> Result<NamedFiles> {
    walk(folder, reach)?.iter().map(|path| Ok((files::relative(folder, path), files::read(path)?))).collect()
}

/// An absolute path whose folder has no links in it. The file itself may be one.
pub fn locate(path: &Path) -> Result<PathBuf> {
    let failed = |error| files::explain("read", path, &error);
    let absolute = std::path::absolute(path).map_err(failed)?;
    let folder = fs::canonicalize(absolute.parent().unwrap_or(&absolute)).map_err(failed)?;
    Ok(folder.join(absolute.file_name().unwrap_or_default()))
}
