//! An [`Engine`] over bytes, so that the registry can hold any of them.

use std::io::{Read, Write};

use anyhow::{Result, anyhow};

use super::engine::for_each;
use super::reader::{Cursor, MAX_TITLE_LINES};
use super::{Engine, ReadError};
use crate::problem::{Test, Validity};
use crate::text::{self, Cleaned, Comparison, Judgement, ParseError, Remarks, Severity, Strictness};

/// How much output `solve` gathers before it writes.
const WRITE_BYTES: usize = 64 << 10;

/// A test under `corpus/`.
struct Embedded {
    problem: &'static str,
    name: &'static str,
    input: &'static [u8],
    answer: &'static [u8],
}

static CORPUS: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

/// A test in its clean form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tidied {
    pub bytes: Vec<u8>,
    pub instances: u64,
    /// What was changed. There is a note if and only if `bytes` differ from the input.
    pub notes: Vec<String>,
    /// How the clean form is still outside the statement. It is legal if and only if there are none.
    pub warnings: Vec<String>,
}

/// A built-in problem's rules, over bytes.
pub trait DynEngine: Sync {
    /// What the command line calls it.
    fn name(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// The word for an instance.
    fn noun(&self) -> &'static str;

    /// Its fixed tests with their answers, the sample first.
    fn corpus(&self) -> Vec<Test>;

    /// Reads a test leniently, and writes it again.
    fn tidy(&self, input: &[u8]) -> Result<Tidied, ParseError>;

    /// Reads a test strictly. It is legal if the list is empty.
    fn validate(&self, input: &[u8]) -> Vec<ParseError>;

    /// Answers a test of any length in bounded memory. After an error, the instances before it
    /// have been answered. The error is a `ParseError`, or the `io::Error` of either stream.
    fn solve(&self, input: &mut dyn Read, output: &mut dyn Write) -> Result<Remarks>;

    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, ParseError>;

    /// Judges `output`. The error is a `ParseError` for `input`, or the `Fault` of a wrong `answer`.
    fn check(&self, input: &[u8], answer: &[u8], output: &[u8], how: &Comparison) -> Result<Judgement>;

    /// A saved answer file in clean form, or an error that says why it is not a right answer.
    fn tidy_answer(&self, input: &[u8], saved: &[u8]) -> Result<Cleaned>;

    /// One instance, counted from 0, as a test of its own.
    fn excerpt(&self, input: &[u8], instance: usize) -> Option<Vec<u8>>;
}

impl<E: Engine> DynEngine for E {
    fn name(&self) -> &'static str {
        E::NAME
    }

    fn title(&self) -> &'static str {
        E::TITLE
    }

    fn noun(&self) -> &'static str {
        E::NOUN
    }

    fn corpus(&self) -> Vec<Test> {
        let test = |file: &Embedded| Test {
            answer: Some(file.answer.into()),
            instances: E::read_test(file.input).map_or(0, |instances| instances.len() as u64),
            sample: file.name == "sample",
            ..Test::new(file.name, file.input, Validity::Checked)
        };
        let mut tests: Vec<Test> = CORPUS.iter().filter(|file| file.problem == E::NAME).map(test).collect();
        tests.sort_by_key(|test| !test.sample);
        tests
    }

    fn tidy(&self, input: &[u8]) -> Result<Tidied, ParseError> {
        let (mut bytes, mut instances) = (Vec::new(), 0);
        let cursor = for_each::<E>(input, |instance| {
            E::write_instance(instance, &mut bytes);
            instances += 1;
        })?;
        bytes.extend(E::write_test([]));
        let Remarks { notes, warnings } = cursor.scanner.log.remarks(|weight| weight == Severity::Outside);
        Ok(Tidied { bytes, instances, notes, warnings })
    }

    fn validate(&self, input: &[u8]) -> Vec<ParseError> {
        match text::check_size(input) {
            Ok(()) => Cursor::new(input, Strictness::Strict).into_errors::<E>(),
            Err(error) => vec![error],
        }
    }

    fn solve(&self, input: &mut dyn Read, output: &mut dyn Write) -> Result<Remarks> {
        let mut cursor = Cursor::new(input, Strictness::Lenient);
        let mut instance = E::blank();
        let mut answers = Vec::new();
        let ending = loop {
            match cursor.read_stream::<E>(&mut instance) {
                Ok(true) => E::write_answer(&instance, &mut answers),
                ending => break ending,
            }
            if answers.len() >= WRITE_BYTES {
                output.write_all(&answers)?;
                answers.clear();
            }
        };
        output.write_all(&answers)?;
        output.flush()?;
        match ending {
            Ok(_) => Ok(cursor.remarks()),
            Err(ReadError::Io(error)) => Err(error.into()),
            Err(ReadError::Parse(error)) => Err(error.into()),
        }
    }

    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, ParseError> {
        let mut answer = Vec::new();
        for_each::<E>(input, |instance| E::write_answer(instance, &mut answer))?;
        Ok(answer)
    }

    fn check(&self, input: &[u8], answer: &[u8], output: &[u8], how: &Comparison) -> Result<Judgement> {
        if text::compare(answer, output, how) == Judgement::Right {
            return Ok(Judgement::Right);
        }
        E::judge(&E::read_test(input)?, answer, output, how)
    }

    fn tidy_answer(&self, input: &[u8], saved: &[u8]) -> Result<Cleaned> {
        let instances = E::read_test(input)?;
        let Cleaned { bytes: text, mut notes } = text::clean(saved)?;
        let (body, bytes) = match E::reprint(&instances, &text) {
            Ok(bytes) => (&text[..], bytes),
            Err(mismatch) => below_titles::<E>(&text)
                .find_map(|body| Some((body, E::reprint(&instances, body).ok()?)))
                .ok_or_else(|| anyhow!("it is not a right answer: {}", mismatch.message))?,
        };
        if body.len() < text.len() {
            let title = text::quote(text[..text.len() - body.len()].trim_ascii());
            notes.push(format!("text above the answer ({title}); skipped as a title"));
        }
        if body != bytes {
            notes.push(
                "spacing or line breaks other than the statement's; read as the statement has them".into(),
            );
        }
        Ok(Cleaned { bytes, notes })
    }

    fn excerpt(&self, input: &[u8], instance: usize) -> Option<Vec<u8>> {
        let mut cursor = Cursor::new(input, Strictness::Lenient);
        let mut found = E::blank();
        (0..=instance).all(|_| cursor.read::<E>(&mut found) == Ok(true)).then(|| E::write_test([&found]))
    }
}

/// What is left of an answer file without its first line, without its first two, and so on for as
/// long as those could be a title.
fn below_titles<E: Engine>(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let below_first = |text: &&[u8]| {
        let title = text.trim_ascii_start();
        let end = memchr::memchr(b'\n', title)?;
        (!E::is_output(title[..end].trim_ascii())).then_some(title.len() - end - 1)
    };
    std::iter::successors(Some(text), move |text| Some(&text[text.len() - below_first(text)?..]))
        .skip(1)
        .take(MAX_TITLE_LINES)
}

#[cfg(test)]
mod tests;
