//! A built-in problem over bytes, so that the registry can hold any of them.

use std::io::{Read, Write};

use super::design::TestDesign;
use super::draw::Draw;
use super::engine::Engine;
use super::reader::{Cursor, MAX_TITLE_LINES, ReadError, ReadTest, for_each};
use super::{reduce, strategy};
use crate::error::{Result, failure};
use crate::input::Oracle;
use crate::problem::{InputFormat, Picture, Scene, Size, Test, TestRequest, Tidied, Validity};
use crate::text::{self, Cleaned, Comparison, Judgement, ParseError, Remarks, Severity, Strictness};

/// How much output `solve` gathers before it writes.
const WRITE_BYTES: usize = 64 << 10;

static CORPUS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// What a built-in problem can do besides reading and drawing its tests.
pub trait Builtin: InputFormat {
    /// What the command line calls it.
    fn name(&self) -> &'static str;

    /// Its fixed tests with their answers, the sample first.
    fn corpus(&self) -> Vec<Test>;

    /// Reads a test strictly. It is legal if the list is empty.
    fn validate(&self, input: &[u8]) -> Vec<ParseError>;

    /// Answers a test of any length in bounded memory. After an error, the instances before it have been answered.
    fn solve(&self, input: &mut dyn Read, output: &mut dyn Write) -> Result<Remarks>;

    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, ParseError>;

    /// Each strategy's name, and what it is after.
    fn strategies(&self) -> Vec<(&'static str, &'static str)>;

    /// A legal test with its answer, which is a function of `request` alone.
    fn generate(&self, request: TestRequest) -> Result<Test>;

    /// The indices below this make up the fixed suite.
    fn suite_len(&self) -> u64;

    /// As [`Reducer::reduce`](crate::problem::Reducer::reduce).
    fn reduce(&self, input: &[u8], instance: Option<usize>, oracle: &mut dyn Oracle) -> Vec<u8>;
}

impl<E: TestDesign + Draw> Builtin for E {
    fn name(&self) -> &'static str {
        E::NAME
    }

    fn corpus(&self) -> Vec<Test> {
        let files = CORPUS.get_dir(E::NAME).into_iter().flat_map(|folder| folder.files());
        let test = |file: &include_dir::File<'static>| {
            let (name, input) = (file.path().file_name()?.to_str()?.strip_suffix(".in")?, file.contents());
            Some(Test {
                answer: Some(CORPUS.get_file(file.path().with_extension("ans"))?.contents().into()),
                instances: self.measure(input).instances,
                sample: name == "sample",
                ..Test::new(name, input, Validity::Checked)
            })
        };
        let mut tests: Vec<Test> = files.filter_map(test).collect();
        tests.sort_by_key(|test| !test.sample);
        tests
    }

    fn strategies(&self) -> Vec<(&'static str, &'static str)> {
        strategy::list::<E>()
    }

    fn generate(&self, request: TestRequest) -> Result<Test> {
        strategy::generate::<E>(request)
    }

    fn suite_len(&self) -> u64 {
        E::SUITE.len() as u64
    }

    fn reduce(&self, input: &[u8], instance: Option<usize>, oracle: &mut dyn Oracle) -> Vec<u8> {
        reduce::reduce::<E>(input, instance, oracle).unwrap_or_else(|| input.to_vec())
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
}

impl<E: TestDesign + Draw> InputFormat for E {
    fn is_known(&self) -> bool {
        true
    }

    fn title(&self) -> Option<&'static str> {
        Some(E::TITLE)
    }

    fn noun(&self) -> &'static str {
        E::NOUN
    }

    fn tidy(&self, input: &[u8]) -> Result<Tidied, ParseError> {
        let (mut bytes, mut instances) = (Vec::new(), 0);
        let cursor = for_each::<E>(input, |instance| {
            E::write_instance(instance, &mut bytes);
            instances += 1;
        })?;
        bytes.extend(E::write_test([]));
        let Remarks { notes, warnings } =
            cursor.scanner.log.remarks(|severity| severity == Severity::Outside);
        Ok(Tidied { bytes, instances, notes, warnings })
    }

    fn measure(&self, input: &[u8]) -> Size {
        let Ok(instances) = E::read_test(input) else {
            return Size { instances: 0, units: 0, words: text::count(input.len() as u64, "byte") };
        };
        let (count, size) = (instances.len() as u64, E::size_in_words(&instances));
        Size {
            instances: count,
            units: instances.iter().map(|instance| E::cost(instance)[0] as u64).sum(),
            words: if count == 1 { size } else { format!("{}, {size}", text::count(count, E::NOUN)) },
        }
    }

    fn pictures(&self, input: &[u8], output: Option<&[u8]>) -> Vec<Picture> {
        let instances = E::read_test(input).unwrap_or_default();
        let claims = output.map(|output| E::claims(&instances, output)).unwrap_or_default();
        let draw = |(index, instance)| {
            let picture = E::picture(instance, claims.get(index));
            Picture { title: numbered::<E>(&picture.title, index, instances.len()), ..picture }
        };
        instances.iter().enumerate().map(draw).collect()
    }

    fn scene(&self, input: &[u8], output: Option<&[u8]>, index: usize) -> Option<Scene> {
        let instances = E::read_test(input).ok()?;
        let claims = output.map(|output| E::claims(&instances, output)).unwrap_or_default();
        let scene = E::scene(instances.get(index)?, claims.get(index));
        Some(Scene { title: numbered::<E>(&scene.title, index, instances.len()), ..scene })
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
                .ok_or_else(|| failure!("it is not a right answer: {}", mismatch.message))?,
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

fn numbered<E: Engine>(title: &str, index: usize, instances: usize) -> String {
    if instances == 1 {
        title.to_owned()
    } else {
        format!("{} {} of {instances}: {title}", E::NOUN, index + 1)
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
