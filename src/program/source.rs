//! A program as a user names it: a file, a folder or a quoted command.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use super::language::{Language, is_python};
use super::purpose::{Purpose, Reach};
use super::{BuildSettings, gather, hints};
use crate::error::{Context, Result, bail, ensure};
use crate::exec::inode;
use crate::{files, text};

/// A program that is not built yet.
#[derive(Debug, Clone)]
pub struct Source {
    pub(super) head: SourceKind,
    /// The rest of a command. It may hold placeholders.
    pub(super) args: Vec<OsString>,
    /// The files and folders among `args`.
    pub(super) named: Vec<PathBuf>,
    /// For a submission: itself, its classmates and the problem's programs, by canonical path. It may use no other.
    pub(super) off_limits: Arc<BTreeSet<PathBuf>>,
    pub(super) shown: String,
    /// The key of its language, where its name does not tell.
    pub(super) language: Option<String>,
    /// A folder whose files it finds in its working folder.
    pub(super) working_files: Option<PathBuf>,
    /// It is judged alone, and so is taken for the user's own.
    pub(super) follows_links: bool,
    /// In place of the code of the file where it starts.
    pub(super) edited: Option<Arc<[u8]>>,
}

#[derive(Debug, Clone)]
pub(super) enum SourceKind {
    File(PathBuf),
    Folder(PathBuf),
    /// A Python script, with the interpreter that a command names for it.
    Interpreted {
        interpreter: String,
        script: PathBuf,
    },
    /// An installed program, with the folder that its command was written in.
    Tool {
        name: String,
        base: PathBuf,
    },
}

impl Source {
    /// A source file, an executable or a script.
    pub fn file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let metadata = fs::metadata(path).map_err(|error| files::explain("read", path, &error))?;
        ensure!(metadata.is_file(), "{} is not a plain file; name a source or an executable", path.display());
        Ok(Self::new(SourceKind::File(path.to_owned()), path.display()))
    }

    /// One program of several files.
    pub fn folder(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        fs::read_dir(path).map_err(|error| files::explain("list", path, &error))?;
        Ok(Self::new(SourceKind::Folder(path.to_owned()), path.display()))
    }

    pub(super) fn new(head: SourceKind, shown: impl ToString) -> Self {
        Self {
            head,
            args: Vec::new(),
            named: Vec::new(),
            off_limits: Arc::default(),
            shown: shown.to_string(),
            language: None,
            working_files: None,
            follows_links: false,
            edited: None,
        }
    }

    /// A file or a folder of a setter's, where `.py` often stands for Python 2.
    pub fn in_package(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Self::folder(path);
        }
        let is_old = Language::by_extension(path, &BuildSettings::default()) == Some(Language::Python)
            && hints::is_python_2(&files::read(path)?);
        Ok(Self { language: is_old.then(|| "python2".into()), ..Self::file(path)? })
    }

    pub fn in_language(self, name: &str) -> Self {
        Self { language: Some(name.into()), ..self }
    }

    pub fn with_working_files(self, folder: &Path) -> Self {
        Self { working_files: folder.is_dir().then(|| folder.into()), ..self }
    }

    /// The same program, with other code in the file where it starts.
    pub fn edited(&self, code: &[u8]) -> Self {
        Self { edited: Some(code.into()), ..self.clone() }
    }

    /// The same program, with the rest of its command left out and returned.
    pub fn without_args(mut self) -> (Self, Vec<String>) {
        let args = std::mem::take(&mut self.args);
        (self, args.iter().map(|arg| arg.to_string_lossy().into_owned()).collect())
    }

    pub(super) fn reach(&self, purpose: Purpose) -> Reach {
        if self.follows_links && purpose == Purpose::Submission { Reach::OwnLinks } else { purpose.reach() }
    }

    /// The same program, under another name in messages.
    pub fn called(self, name: impl Into<String>) -> Self {
        Self { shown: name.into(), ..self }
    }

    /// A path, or a command with a shell's quoting. Relative paths start at `base`.
    pub fn parse(text: &str, base: &Path) -> Result<Self> {
        ensure!(!text.trim().is_empty(), "an empty text names no program");
        let at = |word: &str| if base == Path::new(".") { PathBuf::from(word) } else { base.join(word) };
        if at(text).exists() {
            return if at(text).is_dir() { Self::folder(at(text)) } else { Self::file(at(text)) };
        }
        let words = shlex::split(text).with_context(|| {
            format!("`{text}` is no file, and as a command it has a quote that is never closed")
        })?;
        if let Some(operator) = words.iter().find(|word| ["|", "<", ">", ">>", "&&", ";"].contains(&&***word))
        {
            bail!("`{text}` is not run by a shell, so it cannot use `{operator}`; put it in a script");
        }
        let (head, rest) = match words.as_slice() {
            [] => bail!("`{text}` names no program"),
            [interpreter, script, rest @ ..] if is_python(interpreter) && !script.starts_with('-') => {
                Self::file(at(script))?;
                let path = interpreter.contains('/').then(|| at(interpreter).display().to_string());
                let interpreter = path.unwrap_or_else(|| interpreter.clone());
                (SourceKind::Interpreted { interpreter, script: at(script) }, rest)
            }
            [first, rest @ ..] if first.contains('/') && at(first).is_dir() => {
                (SourceKind::Folder(at(first)), rest)
            }
            [first, rest @ ..] if at(first).is_file() || looks_like_path(first) => {
                (Self::file(at(first))?.head, rest)
            }
            [name, rest @ ..] => (SourceKind::Tool { name: name.clone(), base: absolute(&at("."))? }, rest),
        };
        let mut source = Self::new(head, text);
        for word in rest {
            // A program runs in a scratch folder, where a relative path would lead nowhere.
            if word.contains(['.', '/']) && at(word).exists() {
                let path = absolute(&at(word))?;
                source.named.push(path.clone());
                source.args.push(path.into());
            } else {
                source.args.push(word.into());
            }
        }
        Ok(source)
    }

    /// The file or folder that holds the program. A command such as `seq {size}` has none.
    pub fn path(&self) -> Option<&Path> {
        match &self.head {
            SourceKind::File(path)
            | SourceKind::Folder(path)
            | SourceKind::Interpreted { script: path, .. } => Some(path),
            SourceKind::Tool { .. } => None,
        }
    }

    /// A hash of its files' contents and its arguments, wherever those files lie.
    pub fn digest(&self) -> Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        let mut add = |bytes: &[u8]| {
            hasher.update(blake3::hash(bytes).as_bytes());
        };
        match &self.head {
            SourceKind::Tool { name, .. } => add(name.as_bytes()),
            SourceKind::Folder(folder) => {
                for path in gather::walk(folder, self.likely_purpose().reach())? {
                    add(path.strip_prefix(folder)?.as_os_str().as_encoded_bytes());
                    add(hash_of(&path)?.as_bytes());
                }
            }
            SourceKind::File(path) | SourceKind::Interpreted { script: path, .. } => {
                let language = match &self.head {
                    SourceKind::Interpreted { interpreter, .. } => {
                        add(interpreter.as_bytes());
                        Ok(Language::Python)
                    }
                    _ => Language::of_file(path, &BuildSettings::default()),
                };
                // A file in a language that only the user's settings know has no parts to look for.
                let language = language.unwrap_or(Language::Executable);
                add(gather::file(path, language, self.reach(self.likely_purpose()), &self.off_limits)?
                    .digest()
                    .as_bytes());
            }
        }
        self.hash_args(&mut hasher)?;
        Ok(hasher.finalize())
    }

    /// Whether `path` belongs to another submission or to the problem.
    pub(super) fn is_forbidden(&self, path: &Path) -> bool {
        let own = self.path().and_then(|own| fs::canonicalize(own).ok());
        let is_another = |place: &Path| self.off_limits.contains(place) && Some(place) != own.as_deref();
        fs::canonicalize(path).is_ok_and(|real| real.ancestors().any(is_another))
    }

    /// For questions that come before the build. Only a submission has `off_limits`.
    pub(super) fn likely_purpose(&self) -> Purpose {
        if self.off_limits.is_empty() { Purpose::Helper } else { Purpose::Submission }
    }

    pub(super) fn hash_args(&self, hasher: &mut blake3::Hasher) -> Result<()> {
        for arg in &self.args {
            let file = self.named.iter().find(|path| path.as_os_str() == arg && path.is_file());
            let hash = file.map_or_else(|| Ok(blake3::hash(arg.as_encoded_bytes())), |path| hash_of(path))?;
            hasher.update(hash.as_bytes());
        }
        Ok(())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::escape_line(&self.shown))
    }
}

fn hash_of(path: &Path) -> Result<blake3::Hash> {
    let hash =
        fs::File::open(path).and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
    hash.map_err(|error| files::explain("read", path, &error))
}

/// `gen.py` does, and a versioned command such as `perl5.36` does not.
fn looks_like_path(word: &str) -> bool {
    word.contains('/') || word.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic))
}

fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|error| files::explain("find", path, &error))
}

fn braced(placeholder: &str) -> String {
    format!("{{{}}}", placeholder.trim_matches(['{', '}']))
}

pub(super) fn holds(args: &[OsString], placeholder: &str) -> bool {
    let braced = braced(placeholder);
    args.iter().any(|arg| arg.to_string_lossy().contains(&braced))
}

/// `word` with each placeholder replaced by its value. Values are not searched for placeholders.
pub(super) fn fill(word: &[u8], placeholders: &[(&str, &[u8])]) -> OsString {
    let (mut rest, mut filled) = (word, Vec::new());
    while let Some((&first, tail)) = rest.split_first() {
        let mut candidates = placeholders.iter().filter(|_| first == b'{');
        let found =
            candidates.find_map(|(name, value)| Some((*value, rest.strip_prefix(braced(name).as_bytes())?)));
        let (piece, tail) = found.unwrap_or((&rest[..1], tail));
        filled.extend(piece);
        rest = tail;
    }
    inode::name_from_bytes(&filled)
}
