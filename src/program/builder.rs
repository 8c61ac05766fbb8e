//! The way into this layer: from a source to a program, or to the reason why there is none.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cache::Cache;
use super::context::BuildContext;
use super::gather::{self, SourceFiles};
use super::language::Language;
use super::purpose::{Purpose, Reach, Variant};
use super::settings::xdg_folder;
use super::source::SourceKind;
use super::tools::{Tool, Tools};
use super::{BuildSettings, Program, Source, recipes};
use crate::error::{CompileError, Context, Error, Result};
use crate::exec::{Executor, SandboxMode};
use crate::files;

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "it is taken apart as soon as it is returned")]
pub enum Built {
    Ready(Program),
    Rejected(CompileError),
}

/// A language and, if it is installed, the path and version of its compiler or interpreter.
#[derive(Debug, Clone)]
pub struct Toolchain {
    pub language: String,
    pub found: Option<(PathBuf, String)>,
}

/// Builds programs, from any number of threads.
#[derive(Debug, Clone)]
pub struct Builder {
    pub(super) settings: BuildSettings,
    pub(super) for_submissions: BuildSettings,
    cache: Arc<Cache>,
    asking: Arc<Mutex<()>>,
}

impl Builder {
    /// Adds the user-wide configuration to `settings`, and opens the user's build cache.
    pub fn new(settings: BuildSettings) -> Result<Self> {
        let config = super::settings::config_folder().map(|folder| folder.join("config.toml"));
        Self::at(settings, config.as_deref(), xdg_folder("XDG_CACHE_HOME", ".cache").as_deref())
    }

    pub(super) fn at(settings: BuildSettings, config: Option<&Path>, cache: Option<&Path>) -> Result<Self> {
        let settings = settings.completed(config)?;
        Ok(Self {
            for_submissions: settings.for_submissions()?,
            settings,
            cache: Arc::new(Cache::open(cache)?),
            asking: Arc::default(),
        })
    }

    pub fn cache_folder(&self) -> &Path {
        self.cache.root()
    }

    /// The folder that `make` has filled, now or in an earlier run with this key, and what it returned.
    pub fn cached<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        make: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<(PathBuf, T)> {
        let entry = self.cache.find(key).map_or_else(|| self.cache.store(key, make), Ok)?;
        Ok((entry.folder, entry.outcome))
    }

    /// Keeps a value for `cached` to find, in place of any other.
    pub fn remember<T: Serialize>(&self, key: &str, value: T) -> Result<()> {
        self.cache.store(key, |_| Ok(value)).map(drop)
    }

    /// A submission's files, and the name of the one where it starts.
    pub fn own_files(&self, source: &Source) -> Result<(String, BTreeMap<String, Vec<u8>>)> {
        let bundle = self
            .gather_within(source, Purpose::Submission, source.reach(Purpose::Submission))?
            .context("it has no files")?;
        Ok((bundle.entry, bundle.files))
    }

    /// Has `<bits/stdc++.h>` precompiled at its first use, as many builds are to come.
    pub fn expect_many_builds(&self) {
        self.cache.expects_many.store(true, Ordering::Relaxed);
    }

    fn settings_for(&self, purpose: Purpose) -> &BuildSettings {
        if purpose == Purpose::Submission { &self.for_submissions } else { &self.settings }
    }

    fn language_of_file(&self, source: &Source, path: &Path, purpose: Purpose) -> Result<Language> {
        let settings = self.settings_for(purpose);
        let Some(name) = &source.language else { return Language::of_file(path, settings) };
        settings
            .key_of(name)
            .and_then(|key| Language::by_key(key, settings))
            .with_context(|| format!("the language {} is not known", crate::text::quote(name)))
    }

    /// Whether the file is a source in a known language, an executable or a script.
    pub fn recognizes(&self, path: &Path) -> bool {
        self.settings.recognizes(path)
    }

    /// The name of a source's language. An error says why it could not be built here.
    pub fn language(&self, source: &Source) -> Result<String> {
        self.installed_language(source).with_context(|| format!("cannot run {source}"))
    }

    /// The same, with an error that does not name the source.
    pub fn installed_language(&self, source: &Source) -> Result<String> {
        let language = match &source.head {
            SourceKind::Tool { name, .. } => {
                return self.tools().named(name, &Language::Executable).map(|_| "command".to_owned());
            }
            SourceKind::Interpreted { interpreter, .. } => {
                return self.tools().named(interpreter, &Language::Python).map(|_| "Python".to_owned());
            }
            SourceKind::File(path) => self.language_of_file(source, path, source.likely_purpose())?,
            SourceKind::Folder(path) => {
                let purpose = source.likely_purpose();
                gather::folder(path, purpose, purpose.reach(), &source.off_limits, &self.settings)?.language
            }
        };
        if let (Language::Executable, Some(path)) = (&language, source.path()) {
            recipes::check_executable(path)?;
        }
        if let (Language::Script, Some(path)) = (&language, source.path().filter(|path| path.is_file())) {
            let named = super::language::shebang(&files::read(path)?).into_iter().next();
            if let Some(name) = named.filter(|name| !Path::new(name).is_file()) {
                self.tools().named(&files::file_name(name.as_ref()), &language)?;
            }
        }
        self.main_tool(&language, source.likely_purpose()).transpose()?;
        Ok(language.name().to_owned())
    }

    /// An error is a fault of the machine or the settings, never of the source.
    pub fn build(&self, source: &Source, purpose: Purpose, executor: &mut Executor) -> Result<Built> {
        let sanitize = self.settings.sanitize && purpose == Purpose::Submission;
        let variant = if sanitize { Variant::Sanitized } else { Variant::Plain };
        match self.make(source, &mut self.context(purpose, variant, executor)) {
            Ok(program) => Ok(Built::Ready(program)),
            Err(Error::Compile(rejection)) => Ok(Built::Rejected(rejection)),
            Err(error) => Err(error.context(format!("cannot build {source}"))),
        }
    }

    /// A C or C++ source under the sanitizers. `None` for another language, or where they are not installed.
    pub fn sanitized(
        &self,
        source: &Source,
        purpose: Purpose,
        executor: &mut Executor,
    ) -> Result<Option<Program>> {
        self.variant(source, purpose, Variant::Sanitized, executor)
    }

    /// `None` where the language has no such build, or this machine cannot make it.
    pub fn variant(
        &self,
        source: &Source,
        purpose: Purpose,
        variant: Variant,
        executor: &mut Executor,
    ) -> Result<Option<Program>> {
        let mut context = self.context(purpose, variant, executor);
        let has_it = |language: Language| {
            language.is_c_family()
                || variant != Variant::Sanitized && matches!(language, Language::Rust | Language::Python)
        };
        let has_it = self.gather(source, &context)?.is_some_and(|bundle| has_it(bundle.language));
        let built = has_it.then(|| self.make(source, &mut context)).transpose();
        built.or_else(|error| if error.is_stopped() { Err(error) } else { Ok(None) })
    }

    /// A hash of the tool and the settings that would build a source, for one that is built only on demand.
    pub fn toolchain_identity(&self, source: &Source) -> blake3::Hash {
        let language = source.path().and_then(|path| Language::by_extension(path, &self.settings));
        let languages = language.map_or(vec![Language::C, Language::Cpp], |language| vec![language]);
        let tools: Vec<Tool> =
            languages.iter().filter_map(|language| self.main_tool(language, Purpose::Helper)?.ok()).collect();
        blake3::hash(format!("{tools:?} {:?}", self.settings).as_bytes())
    }

    pub fn toolchains(&self) -> Vec<Toolchain> {
        let added = self.settings.languages.iter().filter(|(_, language)| !language.run.0.is_empty());
        let languages =
            Language::BUILT_IN.into_iter().chain(added.map(|(name, _)| Language::Added(name.clone())));
        let describe = |language: Language| {
            let tool = self.main_tool(&language, Purpose::Helper).and_then(Result::ok);
            Toolchain {
                language: language.name().to_owned(),
                found: tool.map(|t| (t.path.clone(), t.version())),
            }
        };
        languages.map(describe).collect()
    }

    fn main_tool(&self, language: &Language, purpose: Purpose) -> Option<Result<Tool>> {
        let tools = Tools { settings: self.settings_for(purpose), ..self.tools() };
        if Language::BUILT_IN.contains(language) {
            return Some(tools.compiler(language));
        }
        let settings = self.settings.of(language);
        let name = settings
            .compiler
            .0
            .first()
            .or(settings.compile.0.first())
            .or(settings.run.0.first())
            .filter(|name| !name.contains('{'))?;
        Some(tools.named(name, language))
    }

    pub(super) fn tools(&self) -> Tools<'_> {
        Tools { settings: &self.settings, cache: &self.cache, asking: &self.asking }
    }

    fn context<'a>(
        &'a self,
        purpose: Purpose,
        variant: Variant,
        executor: &'a mut Executor,
    ) -> BuildContext<'a> {
        let confined = executor.sandbox().mode() != SandboxMode::Off;
        let (settings, cache) = (self.settings_for(purpose), &self.cache);
        let tools = Tools { settings, ..self.tools() };
        BuildContext { settings, tools, cache, executor, purpose, variant, confined }
    }

    /// A source's files. A command that starts with an installed program has none.
    fn gather(&self, source: &Source, context: &BuildContext) -> Result<Option<SourceFiles>> {
        let reach = if context.confined { source.reach(context.purpose) } else { Reach::Anywhere };
        self.gather_within(source, context.purpose, reach)
    }

    pub(super) fn gather_within(
        &self,
        source: &Source,
        purpose: Purpose,
        reach: Reach,
    ) -> Result<Option<SourceFiles>> {
        let mut bundle = match &source.head {
            SourceKind::Tool { .. } => return Ok(None),
            SourceKind::Folder(path) => {
                gather::folder(path, purpose, reach, &source.off_limits, &self.settings)?
            }
            SourceKind::File(path) => {
                gather::file(path, self.language_of_file(source, path, purpose)?, reach, &source.off_limits)?
            }
            SourceKind::Interpreted { script, .. } => {
                gather::file(script, Language::Python, reach, &source.off_limits)?
            }
        };
        bundle.files.extend(source.edited.as_ref().map(|code| (bundle.entry.clone(), code.to_vec())));
        Ok(Some(bundle))
    }

    fn make(&self, source: &Source, context: &mut BuildContext) -> Result<Program> {
        let bundle = self.gather(source, context)?;
        let plan = recipes::plan(source, bundle.as_ref(), context)?;
        Program::new(plan, source, bundle.as_ref(), context)
    }
}
