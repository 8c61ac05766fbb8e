//! What users can set about building: flags, compilers and languages of their own.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Context, Result, ensure};
use crate::files;

/// The version of the user-wide configuration file.
const FORMAT: u32 = 1;
const BUILT_IN: [&str; 5] = ["c", "cpp", "python", "java", "rust"];

/// How programs are built and started.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildSettings {
    /// Build C and C++ submissions with sanitizers.
    pub sanitize: bool,
    /// How many processes a submission may have at once.
    pub processes: Option<u32>,
    /// A name under which the test is also supplied as a file.
    #[serde(alias = "input-file")]
    pub input_file: Option<String>,
    /// The file that holds a program's output, if the program writes it.
    #[serde(alias = "output-file")]
    pub output_file: Option<String>,
    pub languages: BTreeMap<String, LanguageSettings>,
    #[serde(skip_deserializing)]
    pub submission: SubmissionSettings,
    /// Where these are the settings for submissions: the language of any single file.
    #[serde(skip)]
    pub(super) forced: Option<String>,
}

/// What holds for submissions, and not for the problem's own programs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct SubmissionSettings {
    /// With a shell's quoting.
    pub flags: Option<String>,
    pub language: Option<String>,
    /// Python runs under PyPy, where that is installed.
    pub prefers_pypy: bool,
    pub forbids_writing: bool,
}

/// One `[build.languages.NAME]` table. With `run`, it defines a language; without, it adjusts a built-in one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageSettings {
    pub(super) extensions: Vec<String>,
    pub(super) compiler: Words,
    pub(super) flags: Words,
    pub(super) compile: Words,
    pub(super) run: Words,
    pub(super) readable: Vec<PathBuf>,
    pub(super) env: BTreeMap<String, String>,
}

/// A command or its flags, written as a list or as one string with a shell's quoting.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Words(pub Vec<String>);

impl TryFrom<toml::Value> for Words {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(line) => shlex::split(&line).ok_or("a quote is never closed"),
            list => list.try_into().map_err(|_| "expected a string, or a list of strings"),
        }
        .map(Self)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UserConfig {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    build: UserBuild,
}

/// The part of a problem's `[build]` table that makes sense for all problems.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct UserBuild {
    languages: BTreeMap<String, LanguageSettings>,
}

impl BuildSettings {
    /// Makes relative paths absolute, given the folder of the file that they were written in.
    pub fn anchor(&mut self, folder: &Path) {
        let folder = std::path::absolute(folder.join(".")).unwrap_or_else(|_| folder.to_owned());
        self.languages.values_mut().for_each(|language| language.anchor(&folder));
    }

    /// Adds the user's own languages, which give way to the problem's, and checks the whole.
    pub(super) fn completed(mut self, user_config: Option<&Path>) -> Result<Self> {
        self.anchor(Path::new("."));
        if let Some(path) = user_config.map(files::find_settings).transpose()?.flatten() {
            let read =
                files::read(&path).and_then(|saved| Self::parse(&saved, path.parent().unwrap_or(&path)));
            for (name, defaults) in read.with_context(|| format!("in {}", path.display()))?.languages {
                self.languages.entry(name).or_default().fill_from(defaults);
            }
        }
        for (name, defaults) in Self::parse(include_bytes!("languages.toml"), Path::new("."))?.languages {
            let claims = |own: &LanguageSettings| {
                own.extensions
                    .iter()
                    .any(|it| it.trim_start_matches('.').eq_ignore_ascii_case(&defaults.extensions[0]))
            };
            if self.languages.iter().all(|(other, own)| *other == name || !claims(own)) {
                self.languages.entry(name).or_default().fill_from(defaults);
            }
        }
        self.check()?;
        Ok(self)
    }

    /// The same, with `--language` and `--flags` applied.
    pub(super) fn for_submissions(&self) -> Result<Self> {
        let mut own = self.clone();
        let mut set_compiler = |key: &str, tool: &str| {
            own.languages.entry(key.into()).or_default().compiler = Words(vec![tool.into()])
        };
        let name = self.submission.language.as_deref().map(str::to_lowercase);
        let forced = match name.as_deref() {
            None if self.submission.prefers_pypy
                && self.languages.get("python").is_none_or(|it| it.compiler.0.is_empty())
                && which::which("pypy3").is_ok() =>
            {
                set_compiler("python", "pypy3");
                None
            }
            None => None,
            Some("clang" | "clang++") => {
                set_compiler("c", "clang");
                set_compiler("cpp", "clang++");
                None
            }
            Some("pypy" | "pypy3") => {
                set_compiler("python", "pypy3");
                Some("python")
            }
            Some(name) => Some(self.key_of(name).with_context(|| {
                let added = String::from_iter(
                    self.languages
                        .iter()
                        .filter(|(_, it)| !it.run.0.is_empty())
                        .map(|(name, _)| format!(", {name}")),
                );
                format!(
                    "there is no language {}; there are c, cpp, clang, python, pypy, java, rust{added}",
                    crate::text::quote(name)
                )
            })?),
        };
        own.forced = forced.map(str::to_owned);
        if let Some(flags) = &self.submission.flags {
            let flags = Words(shlex::split(flags).context("--flags has a quote that is never closed")?);
            let mut added = LanguageSettings { flags, ..LanguageSettings::default() };
            added.anchor(&std::path::absolute(".")?);
            BUILT_IN.iter().for_each(|key| _ = own.languages.entry((*key).into()).or_default());
            own.languages.values_mut().for_each(|language| language.flags.0.extend(added.flags.0.clone()));
        }
        Ok(own)
    }

    /// The key of a language, by any of its usual names.
    pub(super) fn key_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        let key = match name {
            "c++" | "cppgmp" => "cpp",
            "cgmp" => "c",
            "py" | "python3" | "python3numpy" => "python",
            "js" | "node" => "javascript",
            "c#" | "cs" => "csharp",
            name => name,
        };
        (BUILT_IN.contains(&key) || self.languages.contains_key(key)).then_some(key)
    }

    fn parse(saved: &[u8], folder: &Path) -> Result<Self> {
        let config: UserConfig = files::parse_toml(saved, FORMAT)?;
        let mut settings = Self { languages: config.build.languages, ..Self::default() };
        settings.anchor(folder);
        Ok(settings)
    }

    fn check(&self) -> Result<()> {
        ensure!(
            self.processes.is_none_or(|most| (1..=1024).contains(&most)),
            "--processes must be from 1 to 1,024"
        );
        for (flag, name) in [("--input-file", &self.input_file), ("--output-file", &self.output_file)] {
            let stays_inside = |name: &str| name.split('/').all(|part| !matches!(part, "" | "." | ".."));
            ensure!(name.as_deref().is_none_or(stays_inside), "{flag} takes a plain name, such as data.txt");
        }
        let apart = self.input_file.is_none() || self.input_file != self.output_file;
        ensure!(apart, "--input-file and --output-file need different names");
        for (name, language) in &self.languages {
            language.check(name).with_context(|| format!("in [build.languages.{name}]"))?;
        }
        Ok(())
    }
}

impl LanguageSettings {
    fn check(&self, name: &str) -> Result<()> {
        let built_in = BUILT_IN.contains(&name);
        if self.run.0.is_empty() {
            ensure!(built_in, "a new language needs `run`; those built in are c, cpp, python, java and rust");
            ensure!(self.compile.0.is_empty(), "`compile` needs `run`; to adjust a build, set `flags`");
        } else {
            ensure!(built_in || !self.extensions.is_empty(), "a new language needs `extensions`");
            let adjusts = !self.flags.0.is_empty() || !self.compiler.0.is_empty();
            ensure!(
                !adjusts || self.takes_flags(),
                "with `run`, write the compiler and its flags in `compile`"
            );
        }
        Ok(())
    }

    fn takes_flags(&self) -> bool {
        self.compile.0.iter().chain(&self.run.0).any(|word| word == "{flags}")
    }

    fn fill_from(&mut self, defaults: Self) {
        let can_be_adjusted = defaults.run.0.is_empty() || defaults.takes_flags();
        fn fill<T>(own: &mut Vec<T>, default: Vec<T>) {
            if own.is_empty() {
                *own = default;
            }
        }
        fill(&mut self.extensions, defaults.extensions);
        self.readable.extend(defaults.readable);
        for (name, value) in defaults.env {
            self.env.entry(name).or_insert(value);
        }
        let adjusts = !self.flags.0.is_empty() || !self.compiler.0.is_empty();
        if self.run.0.is_empty() && (!adjusts || can_be_adjusted) {
            fill(&mut self.compiler.0, defaults.compiler.0);
            fill(&mut self.compile.0, defaults.compile.0);
            self.run = defaults.run;
            // Of two flags that disagree, a compiler obeys the later.
            self.flags.0.splice(..0, defaults.flags.0);
        }
    }

    fn anchor(&mut self, folder: &Path) {
        let absolute = |path: &Path| match (path.strip_prefix("~"), env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => folder.join(path),
        };
        self.readable = self.readable.iter().map(|path| absolute(path)).collect();
        let mut flags = std::mem::take(&mut self.flags.0).into_iter();
        while let Some(flag) = flags.next() {
            self.flags.0.push(match flag.strip_prefix("-I") {
                Some("") => format!("-I{}", absolute(flags.next().unwrap_or_default().as_ref()).display()),
                Some(path) => format!("-I{}", absolute(path.as_ref()).display()),
                None => flag,
            });
        }
        for command in [&mut self.compiler, &mut self.compile, &mut self.run] {
            let tool = command.0.first_mut().filter(|tool| tool.contains('/') && !tool.contains('{'));
            if let Some(tool) = tool {
                *tool = absolute(tool.as_ref()).display().to_string();
            }
        }
    }
}

/// Our folder within the one that an XDG variable names, or else within `fallback` at home.
pub(super) fn xdg_folder(variable: &str, fallback: &str) -> Option<PathBuf> {
    let named = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    named.or_else(|| Some(env::home_dir()?.join(fallback))).map(|path| path.join("countercase"))
}

/// Where the user's own settings are.
pub fn config_folder() -> Option<PathBuf> {
    xdg_folder("XDG_CONFIG_HOME", ".config")
}
