//! Tests that users bring: from the bytes as they were saved to a clean test, with what was done.

use std::fs;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::test_folder::TestFiles;
use crate::error::{Context, Error, Result, ensure};
use crate::exec::interrupt;
use crate::files;
use crate::pool::WorkerPool;
use crate::problem::{AnswerKind, InputFormat, Store, StoredTest, Test, Tidied, Validity, with_odd_spaces};
use crate::text::{self, Cleaned, some_of};

/// The clean form of every test is kept in the temporary folder, so that a class reads them once.
const MAX_TOTAL_GIB: u64 = 2;

/// How saved files are read.
#[derive(Clone, Copy)]
pub struct TestReader {
    pub inputs: &'static dyn InputFormat,
    /// Plain text where the user's own reference says what is right.
    pub answers: &'static dyn InputFormat,
    pub raw: bool,
    /// Outputs are compared byte for byte.
    pub is_exact: bool,
}

/// A test, and what there is to say about each of its two files.
struct Loaded {
    test: Test,
    was_changed: bool,
    /// How it is outside a built-in problem's statement. In a suite, the validator says so.
    warnings: Vec<String>,
    input_notes: Vec<String>,
    answer_notes: Vec<String>,
}

/// A test from a file's bytes as they were saved, and what was skipped or assumed. With `raw`, submissions get
/// those very bytes.
pub fn read_test(
    format: &'static dyn InputFormat,
    name: &str,
    saved: &[u8],
    raw: bool,
) -> Result<(Test, Vec<String>)> {
    let reader = TestReader { inputs: format, answers: format, raw, is_exact: false };
    let Loaded { test, was_changed, warnings, mut input_notes, .. } = reader.input(name, saved)?;
    input_notes.extend(warnings.iter().map(|warning| format!("{warning} (outside the statement)")));
    input_notes.extend(was_changed.then(|| reader.feeding("it")));
    Ok((test, input_notes))
}

impl TestReader {
    /// Every test, in order. A note that holds for many files is made once.
    pub fn read_all(
        &self,
        tests: &[TestFiles],
        store: &Store,
        pool: &WorkerPool,
        notes: &mut Vec<String>,
    ) -> Result<Vec<StoredTest>> {
        let paths = tests.iter().flat_map(|test| test.answer.iter().chain([&test.input]));
        let total: u64 = paths.filter_map(|path| fs::metadata(path).ok()).map(|file| file.len()).sum();
        ensure!(
            total <= MAX_TOTAL_GIB << 30,
            "the tests take more than {MAX_TOTAL_GIB} GiB; judge one folder of them at a time with --tests"
        );
        let (mut stored, mut loaded) = (Vec::new(), Vec::new());
        pool.first(
            tests.iter(),
            |files, _| {
                let loaded = self.load(files)?;
                let kept = store.keep(loaded.test)?;
                let loaded = Loaded { test: kept.details.clone(), ..loaded };
                Ok::<_, Error>(ControlFlow::<(), _>::Continue((kept, loaded)))
            },
            |(kept, remarks)| (stored.push(kept), loaded.push(remarks)).0,
        )?;

        let remarks = tests.iter().zip(&loaded).flat_map(|(files, loaded)| {
            let about_input = loaded.input_notes.iter().map(|note| (files.shown.clone(), note.as_str()));
            about_input.chain(loaded.answer_notes.iter().map(|note| (files.shown_answer(), note.as_str())))
        });
        notes.extend(once_each(remarks));
        let changed = loaded.iter().filter(|loaded| loaded.was_changed).count() as u64;
        notes.extend((changed > 0).then(|| self.feeding(&text::count(changed, "test"))));
        Ok(stored)
    }

    fn load(&self, files: &TestFiles) -> Result<Loaded> {
        interrupt::check()?;
        let saved = files::read(&files.input)?;
        let mut loaded = self.input(&files.name, &saved).with_context(|| files.shown.clone())?;
        files.describe(&mut loaded.test)?;
        if let Some(path) = &files.answer {
            let saved_answer = files::read(path)?;
            let answer = self.answer(&loaded.test, &saved_answer).with_context(|| files.shown_answer())?;
            loaded.answer_notes = answer.notes;
            if answer.bytes.trim_ascii().is_empty() && loaded.test.answer_kind == AnswerKind::Supplied {
                loaded
                    .answer_notes
                    .push("the file is empty, so the right output is taken to be none".to_owned());
            }
            loaded.test.answer = Some(answer.bytes.into());
            loaded.test.as_saved = self.as_saved(&loaded.test, &saved, saved_answer).map(Arc::new);
        }
        Ok(loaded)
    }

    /// The other reading of a test, where cleaning took from it what a program could have been meant to see
    /// or to print. A built-in problem's statement leaves no such doubt.
    fn as_saved(&self, test: &Test, input: &[u8], answer: Vec<u8>) -> Option<Test> {
        let cleaned = test.answer.as_deref().filter(|_| !self.inputs.is_known())?;
        let input = with_odd_spaces(input, &test.input).map_or(test.input.clone(), Arc::from);
        let answer = if self.is_exact { Some(answer) } else { with_odd_spaces(&answer, cleaned) };
        let other = Test { input, answer: answer.map(Arc::from).or(test.answer.clone()), ..test.clone() };
        (other != *test).then_some(other)
    }

    fn input(&self, name: &str, saved: &[u8]) -> Result<Loaded> {
        let Tidied { bytes, instances, notes, warnings } = match self.inputs.tidy(saved) {
            Err(error) if !self.inputs.is_known() => Tidied::from(self.as_it_is(saved, error.into())?),
            tidied => tidied?,
        };
        let was_changed = bytes != saved;
        let raw = (self.raw && was_changed).then(|| Arc::from(saved));
        let test = Test { raw, instances, ..Test::new(name, bytes, Validity::Supplied) };
        Ok(Loaded { test, was_changed, warnings, input_notes: notes, answer_notes: Vec::new() })
    }

    fn answer(&self, test: &Test, saved: &[u8]) -> Result<Cleaned> {
        match self.answers.tidy_answer(&test.input, saved) {
            Err(error) if !self.answers.is_known() => self.as_it_is(saved, error),
            cleaned => cleaned,
        }
    }

    /// With `--raw`, a file need not be text at all.
    fn as_it_is(&self, saved: &[u8], error: Error) -> Result<Cleaned> {
        ensure!(self.raw, error.context("it cannot be read as text (--raw takes it as it is)"));
        Ok(Cleaned { bytes: saved.to_vec(), notes: Vec::new() })
    }

    fn feeding(&self, tests: &str) -> String {
        if self.raw {
            format!("submissions are fed {tests} as saved, without cleaning")
        } else {
            format!("submissions are fed the cleaned form of {tests}; --raw feeds the bytes as they are")
        }
    }
}

/// Each kind of note once, as the first file has it, with the names of the others.
fn once_each<'a>(remarks: impl Iterator<Item = (String, &'a str)>) -> Vec<String> {
    // A note gives its line, what was found there with any quotation, and what was made of it.
    let kind = |note: &'a str| {
        let found = note.split_once(": ").map_or(note, |(_, found)| found);
        found.split(['`', '(', ';']).next().unwrap_or(found)
    };
    let mut kinds: Vec<(&str, Vec<String>)> = Vec::new();
    for (file, note) in remarks {
        match kinds.iter_mut().find(|(first, _)| kind(first) == kind(note)) {
            Some((_, files)) => files.push(file),
            None => kinds.push((note, vec![file])),
        }
    }
    let say = |(note, files): (&str, Vec<String>)| match files.split_at(1) {
        (first, []) => format!("{}: {note}", some_of(first)),
        (first, others) => format!("{}: {note} (likewise {})", some_of(first), some_of(others)),
    };
    kinds.into_iter().map(say).collect()
}
