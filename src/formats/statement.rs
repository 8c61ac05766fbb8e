//! A problem's statement, as the source of its limits and of a drafted spec.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::description::{Description, StatementFile};
use crate::error::{Context, Result, ensure};
use crate::files;
use crate::problem::SpecFile;
use crate::statement::{self, Draft, Statement, Unfinished};
use crate::text::{self, Tolerance, escape_line};

/// In the order in which they are preferred.
const NAMES: [&str; 8] = [
    "statement.md",
    "statement.txt",
    "statement.tex",
    "statement.html",
    "statement/problem.en.md",
    "statement/problem.en.tex",
    "problem_statement/problem.en.tex",
    "problem_statement/problem.tex",
];

/// The smallest tests, up to so many bytes, are the evidence for a draft.
const EVIDENCE_BYTES: u64 = 32 << 20;

/// The statement in `folder`, in any letter case, and perhaps with the `.txt` that Notepad adds.
pub fn find(folder: &Path) -> Result<Option<PathBuf>> {
    NAMES.iter().find_map(|name| files::find_settings(&folder.join(name)).transpose()).transpose()
}

impl Description {
    pub(super) fn read_statement(&mut self, path: &Path) -> Result<()> {
        let name = escape_line(path.strip_prefix("./").unwrap_or(path).display().to_string());
        let saved = files::read(path)?;
        let most = statement::MAX_BYTES;
        ensure!(saved.len() <= most, "{name} is larger than {} MiB, the limit for a statement", most >> 20);
        let cleaned = text::clean(&saved).with_context(|| format!("{name} cannot be read as text"))?;
        let statement = Statement::read(&String::from_utf8_lossy(&cleaned.bytes));
        self.statement = Some(Arc::new(StatementFile { name, statement }));
        Ok(())
    }

    /// Reads the statement in the problem's folder, even where there is a generator.
    pub fn read_own_statement(&mut self) -> Result<()> {
        let found = self.folder.as_deref().filter(|_| self.statement.is_none()).map(find).transpose()?;
        found.flatten().map_or(Ok(()), |path| self.read_statement(&path))
    }

    /// Takes the limits and the way of comparing from the statement, where nothing else has given them.
    pub(super) fn apply_terms(&mut self) {
        let Some(file) = self.statement.clone().filter(|_| self.package.is_none()) else { return };
        let (terms, settings, mut taken) = (&file.statement.terms, &mut self.settings, Vec::new());
        if let Some(time) = terms.time_limit.filter(|_| settings.time_limit.is_none()) {
            settings.time_limit = Some(time);
            taken.push(format!("a time limit of {} s", time.as_secs_f64()));
        }
        if let Some(memory) = terms.memory_mib.filter(|_| settings.memory_limit.is_none()) {
            settings.memory_limit = Some(memory);
            taken.push(format!("a memory limit of {memory} MiB"));
        }
        if self.helpers.checkers.is_empty() && settings.compare != Some(text::Mode::Exact) {
            if let Some(error) = terms.tolerance.filter(|_| settings.tolerance.is_none()) {
                self.comparison.tolerance = Tolerance { absolute: Some(error), relative: Some(error) };
                self.comparison.exact_integers = true;
                taken.push(format!("a tolerance of {error:e} for reals"));
            }
            if terms.ignores_case && !std::mem::replace(&mut self.comparison.ignore_case, true) {
                taken.push("answers in any letter case".into());
            }
            self.several_answers = terms.several_answers.clone().filter(|_| settings.compare.is_none());
        }
        self.notes.extend((!taken.is_empty()).then(|| format!("{} gives {}", file.name, taken.join(", "))));
    }

    /// The spec that the statement and the supplied tests suggest. `None` if there is no statement.
    pub fn draft(&self) -> Result<Option<Result<Draft, Unfinished>>> {
        let Some(file) = &self.statement else { return Ok(None) };
        let size = |path: &PathBuf| path.metadata().map_or(0, |file| file.len());
        let mut paths = Vec::from_iter(
            self.tests
                .iter()
                .filter(|test| test.input.is_file())
                .map(|test| (size(&test.input), &test.input)),
        );
        paths.sort();
        let (mut tests, mut bytes) = (Vec::new(), 0);
        for (size, path) in paths {
            bytes += size;
            if bytes > EVIDENCE_BYTES {
                break;
            }
            tests.push(text::clean(&files::read(path)?).with_context(|| path.display().to_string())?.bytes);
        }
        Ok(Some(file.statement.draft(&Vec::from_iter(tests.iter().map(Vec::as_slice)))))
    }

    /// Lets a draft stand in, where nothing else makes tests. Returns why there is none, if it was tried in vain.
    pub fn use_draft(&mut self) -> Result<Option<Unfinished>> {
        let Some(file) = self.statement.clone().filter(|_| !self.can_generate()) else { return Ok(None) };
        match self.draft()? {
            Some(Ok(Draft { text, unexpressed })) => {
                let spec = SpecFile::parse(format!("the draft from {}", file.name), text.as_bytes())?;
                (self.spec, self.unexpressed) = (Some(spec.into()), Some(unexpressed));
                self.notes.push(format!(
                    "tests are made by a spec drafted from {}, which `countercase spec` prints",
                    file.name
                ));
                Ok(None)
            }
            unfinished => Ok(unfinished.and_then(Result::err)),
        }
    }
}
