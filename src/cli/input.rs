//! An INPUT argument: a file, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::campaign::load_test;
use crate::error::{Context, Error, Result, ensure};
use crate::files;
use crate::problem::{Problem, Test};
use crate::report::console::Console;
use crate::text::{MAX_TEST_BYTES, escape_line};

/// Standard input where the argument is `-` or left out.
pub struct Input(Option<PathBuf>);

impl Input {
    pub fn new(path: Option<&Path>) -> Self {
        Self(path.filter(|path| *path != Path::new("-")).map(Path::to_owned))
    }

    pub fn is_stdin(&self) -> bool {
        self.0.is_none()
    }

    pub fn name(&self) -> String {
        self.0.as_ref().map_or("<stdin>".into(), |path| escape_line(&*path.to_string_lossy()))
    }

    pub fn open(&self) -> Result<Box<dyn Read>> {
        let Some(path) = &self.0 else { return Ok(Box::new(io::stdin().lock())) };
        ensure!(!path.is_dir(), "{} is a folder; name a file in it", self.name());
        Ok(Box::new(File::open(path).map_err(|error| files::explain("read", path, &error))?))
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let limit = MAX_TEST_BYTES as u64;
        let too_large = || format!("{} is over the limit of {} MiB for a test", self.name(), limit >> 20);
        let size = self.0.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |metadata| metadata.len());
        ensure!(size <= limit, too_large());
        let mut bytes = Vec::new();
        self.open()?
            .take(limit + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {}", self.name()))?;
        ensure!(bytes.len() as u64 <= limit, too_large());
        Ok(bytes)
    }

    /// Takes `bytes`, as read from here, for a test of `problem`, and says what was assumed.
    pub fn test(&self, bytes: &[u8], problem: &Problem, raw: bool, console: &Console) -> Result<Test> {
        let name = self.0.as_ref().map_or("<stdin>".into(), |path| path.to_string_lossy());
        let (test, notes) = load_test(problem, &name, bytes, raw).map_err(|error| self.blame(error))?;
        notes.iter().for_each(|note| console.note(note));
        Ok(test)
    }

    /// Says what was skipped or assumed in reading it, and how it departs from the statement.
    pub fn remark(&self, notes: &[String], warnings: &[String], console: &Console) {
        notes.iter().for_each(|note| console.note(&format!("{}: {note}", self.name())));
        warnings.iter().for_each(|warning| console.warning(&format!("{}: {warning}", self.name())));
    }

    /// Gives a parse error this input's name. Any other error is left as it is.
    pub fn blame(&self, error: impl Into<Error>) -> Error {
        match error.into() {
            Error::Parse { error, .. } => Error::Parse { file: Some(self.name()), error },
            error => error,
        }
    }
}

/// For the commands whose answer to text that cannot be parsed is "no": shows why, and gives `None`.
pub fn unless_unreadable<T>(result: Result<T>, console: &Console) -> Result<Option<T>> {
    if let Err(Error::Parse { file: Some(file), error }) = &result {
        console.parse_error(file, error);
        return Ok(None);
    }
    result.map(Some)
}
