//! What a package gives a solution besides its standard input: included files, the files of one
//! test, and command-line arguments.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use super::test::{Extras, Test};
use crate::error::{Context, Result, ensure};
use crate::exec::RunRequest;
use crate::files::{self, NamedFiles, file_name, is_binary, read_files};
use crate::pool::lock;
use crate::program::{Builder, Source};

/// Empty for any problem but a package.
#[derive(Debug, Clone, Default)]
pub struct ExtraFiles {
    /// By the name of the folder in `include/`.
    included: Arc<BTreeMap<String, NamedFiles>>,
    /// Where every solution needs a grader: the names under which one in Python may import it.
    module_names: Option<[String; 2]>,
    /// For tests that bring none.
    usual: Arc<Extras>,
    /// The solutions that were put together with included files.
    completed: Arc<Mutex<Vec<TempDir>>>,
}

impl ExtraFiles {
    pub fn new(included: BTreeMap<String, NamedFiles>, usual: Arc<Extras>) -> Self {
        Self { included: Arc::new(included), usual, module_names: None, completed: Arc::default() }
    }

    /// For a task whose solutions are functions, called by a grader in their language.
    pub fn with_graders(self, task: &str) -> Self {
        Self { module_names: Some([format!("{task}.py"), "solution.py".into()]), ..self }
    }

    pub fn included(&self) -> &BTreeMap<String, NamedFiles> {
        &self.included
    }

    pub fn of_test<'a>(&'a self, test: &'a Test) -> &'a Extras {
        test.extras.as_ref().unwrap_or(&self.usual)
    }

    /// What to build for a solution: itself, or a copy with the included files of its language.
    pub fn complete(&self, source: &Source, builder: &Builder) -> Result<Source> {
        let is_source = |path: &&Path| !self.included.is_empty() && !is_binary(path);
        let Some(path) = source.path().filter(is_source) else {
            return Ok(source.clone());
        };
        let language = builder.language(source)?;
        let included = self.included_for(&language);
        if included.is_empty() {
            ensure!(self.module_names.is_none(), "the problem has no grader for {language}");
            return Ok(source.clone());
        }
        let folder =
            TempDir::with_prefix("countercase-solution-").context("cannot make a temporary folder")?;
        let own = if path.is_dir() {
            read_files(path)?
        } else {
            let (names, code) = (
                self.module_names
                    .clone()
                    .filter(|_| language == "Python")
                    .map_or(vec![file_name(path)], Vec::from),
                files::read(path)?,
            );
            names.into_iter().map(|name| (name, code.clone())).collect()
        };
        for (name, bytes) in own.iter().chain(included) {
            files::write_atomically(folder.path().join(name), bytes)?;
        }
        // Included code is compiled along, and may hold `main`. Python finds its modules by itself.
        let joins_in = |file: PathBuf| match language.as_str() {
            "Python" => file.file_stem().is_some_and(|stem| stem == "main" || stem == "__main__"),
            _ => builder.recognizes(&file),
        };
        let completed =
            if path.is_dir() || included.iter().any(|(name, _)| joins_in(folder.path().join(name))) {
                Source::folder(folder.path())
            } else {
                Source::file(folder.path().join(file_name(path)))
            };
        lock(&self.completed).push(folder);
        Ok(completed?.called(source.to_string()))
    }

    /// Hands `run` the request with what `test` brings. A solution has a `language`, and also
    /// finds the included files in its working folder; a validator has none.
    pub fn add_to<T>(
        &self,
        base: RunRequest,
        test: &Test,
        language: Option<&str>,
        run: impl FnOnce(RunRequest) -> T,
    ) -> T {
        let Extras { args, files } = self.of_test(test);
        let included = language
            .filter(|_| self.module_names.is_none())
            .map_or(&[][..], |language| self.included_for(language));
        if args.is_empty() && files.is_empty() && included.is_empty() {
            return run(base);
        }
        let args: Vec<OsString> = base.args.iter().cloned().chain(args.iter().map(OsString::from)).collect();
        // Of two files with one name, the test's own is the one that stays.
        let files: BTreeMap<&str, &[u8]> =
            included.iter().chain(files).map(|(name, bytes)| (&**name, &**bytes)).collect();
        run(RunRequest { args: &args, files: &Vec::from_iter(files), ..base })
    }

    fn included_for(&self, language: &str) -> &[(String, Vec<u8>)] {
        if self.included.is_empty() {
            return &[];
        }
        let code = match language {
            "C++" => "cpp".to_owned(),
            "Python" => "python3".to_owned(),
            other => other.to_lowercase(),
        };
        self.included.get(&code).or_else(|| self.included.get("default")).map_or(&[], Vec::as_slice)
    }

    /// Everything here that could change a verdict.
    pub(crate) fn contents(&self) -> impl Iterator<Item = &[u8]> {
        let files = self.included.iter().flat_map(|(language, files)| {
            files.iter().flat_map(|(name, bytes)| [language.as_bytes(), name.as_bytes(), bytes])
        });
        files.chain(self.usual.contents())
    }
}
