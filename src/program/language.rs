//! The kinds of program, and how a file's kind is told.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::BuildSettings;
use super::settings::LanguageSettings;
use crate::error::{Result, bail, ensure};
use crate::files::{self, extension_of};
use crate::text::Signature;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    C,
    Cpp,
    Python,
    Java,
    Rust,
    /// Defined by the `[build.languages.NAME]` table of this name.
    Added(String),
    /// A folder with a `build` or `run` script, as problem packages have them.
    SelfBuilt,
    Executable,
    /// A file that names its interpreter in its first line.
    Script,
}

impl Language {
    pub const BUILT_IN: [Self; 5] = [Self::C, Self::Cpp, Self::Python, Self::Java, Self::Rust];

    /// Its name in reports.
    pub fn name(&self) -> &str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Rust => "Rust",
            other => match other.key() {
                "go" => "Go",
                "kotlin" => "Kotlin",
                "javascript" => "JavaScript",
                "csharp" => "C#",
                "python2" => "Python 2",
                key => key,
            },
        }
    }

    /// Its name in configuration files.
    pub fn key(&self) -> &str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Python => "python",
            Self::Java => "java",
            Self::Rust => "rust",
            Self::Added(name) => name,
            Self::SelfBuilt | Self::Script => "script",
            Self::Executable => "executable",
        }
    }

    pub fn is_c_family(&self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether files of the two can make up one program.
    pub fn goes_with(&self, other: &Self) -> bool {
        self == other || self.is_c_family() && other.is_c_family()
    }

    /// The language of a source file, by its name alone.
    pub fn by_extension(path: &Path, settings: &BuildSettings) -> Option<Self> {
        // Notepad adds an ending of its own.
        let extension = match extension_of(path) {
            ending if ending == "txt" && path.with_extension("").extension().is_some() => {
                extension_of(&path.with_extension(""))
            }
            ending => ending,
        };
        let listed = settings.languages.iter().find(|(_, language)| {
            language.extensions.iter().any(|own| own.trim_start_matches('.').to_lowercase() == extension)
        });
        let key = match (listed, extension.as_str()) {
            (Some((key, _)), _) => key.as_str(),
            (_, "c") => "c",
            (_, "cpp" | "cc" | "cxx" | "c++" | "cp") => "cpp",
            (_, "py" | "py3") => "python",
            (_, "java") => "java",
            (_, "rs") => "rust",
            _ => return None,
        };
        Self::by_key(key, settings)
    }

    pub(super) fn by_key(key: &str, settings: &BuildSettings) -> Option<Self> {
        if settings.languages.get(key).is_some_and(|language| !language.run.0.is_empty()) {
            return Some(Self::Added(key.to_owned()));
        }
        Self::BUILT_IN.into_iter().find(|language| language.key() == key)
    }

    /// The language of a file, by its name or else by its first bytes. An error does not name the file.
    pub fn of_file(path: &Path, settings: &BuildSettings) -> Result<Self> {
        let failed = |error| files::explain("read", path, &error);
        ensure!(fs::metadata(path).map_err(failed)?.is_file(), "it is not a plain file");
        let forced = settings.forced.as_deref().and_then(|key| Self::by_key(key, settings));
        if let Some(language) = forced.or_else(|| Self::by_extension(path, settings)) {
            return Ok(language);
        }
        let mut head = Vec::new();
        File::open(path).and_then(|file| file.take(256).read_to_end(&mut head)).map_err(failed)?;
        let advice = "give the source instead";
        match Signature::of(&head) {
            Some(Signature::Elf) => Ok(Self::Executable),
            Some(Signature::Script) if shebang(&head).first().is_some_and(|tool| is_python(tool)) => {
                Ok(Self::Python)
            }
            Some(Signature::Script) => Ok(Self::Script),
            Some(other @ (Signature::Windows | Signature::MachO)) => {
                bail!("it is {other}, which Linux cannot run; {advice}")
            }
            Some(other @ Signature::JavaClass) => bail!("it is {other}; {advice}"),
            _ if extension_of(path) == "sh" => Ok(Self::Script),
            _ if is_header(path) => bail!("it is a header, not a program"),
            _ => bail!(
                "unknown language; the known ones are .c, .cpp, .py, .java, .rs, .go, .kt, .js, .cs, executables and \
                 #! scripts, and [build.languages.NAME] in countercase.toml adds others"
            ),
        }
    }
}

impl BuildSettings {
    /// Whether the file is a source in a known language, an executable or a script.
    pub fn recognizes(&self, path: &Path) -> bool {
        Language::of_file(path, self).is_ok()
    }

    pub(super) fn of(&self, language: &Language) -> LanguageSettings {
        self.languages.get(language.key()).cloned().unwrap_or_default()
    }
}

pub fn is_header(path: &Path) -> bool {
    matches!(
        extension_of(path).as_str(),
        "h" | "hh" | "hpp" | "hxx" | "h++" | "inc" | "inl" | "ipp" | "tcc" | "tpp"
    )
}

/// Whether a command such as `python3.12` or `/usr/bin/pypy3` is a Python interpreter.
pub fn is_python(command: &str) -> bool {
    let name = command.rsplit('/').next().unwrap_or(command);
    matches!(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'), "python" | "pypy")
}

/// The interpreter and arguments in a script's first line, without a leading `env`.
pub fn shebang(script: &[u8]) -> Vec<String> {
    let line = script.split(|&byte| byte == b'\n').next().and_then(|line| line.strip_prefix(b"#!"));
    let line = String::from_utf8_lossy(line.unwrap_or_default());
    let words = line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
    words.map(str::to_owned).collect()
}

/// What a program runs on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    Native,
    Sanitized,
    Python,
    Java,
    Node,
    /// A script's interpreter, a command, or a language that the user added.
    Other,
}
