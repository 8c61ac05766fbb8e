//! What every built-in problem's file has in common: instances one after another and a terminator,
//! perhaps with a title above and other text below.

use std::io::{self, Read};
use std::iter::FusedIterator;

use super::engine::Engine;
use super::found::{Found, Prose};
use crate::text::{self, Deviation, Line, ParseError, Remarks, Scanner, Severity, Strictness};

/// The most lines above the data that are taken for a title.
pub(super) const MAX_TITLE_LINES: usize = 8;
/// How many lines after the terminator are searched for more data.
const SEARCHED_LINES: usize = 200;

pub static LOWER_CASE: Deviation =
    Deviation::new(Severity::Layout, "lower case", "read as capitals", "capitals");
pub static LEADING_ZERO: Deviation = Deviation::new(Severity::Layout, "a leading zero", "skipped", "none");
static TITLE: Deviation = Deviation::new(
    Severity::Layout,
    "text above the data",
    "skipped as a title",
    "the data to start the file",
);
static TRAILER: Deviation =
    Deviation::new(Severity::Mended, "text after the terminator", "ignored", "the end of the file");
static LOST_DATA: Deviation = Deviation::new(
    Severity::Mended,
    "what looks like more data after the terminator",
    "ignored, as a program would; remove the terminator above it to have it read",
    "one terminator, at the end of the file",
);
static NO_INSTANCE: Deviation = Deviation::new(
    Severity::Outside,
    "nothing before the terminator",
    "the answer is empty",
    "at least one instance",
);

/// The error for a line of a problem's output that stands where its input should.
pub fn output_for_input(line: &Line) -> ParseError {
    let error = line.error(line.all(), "expected input, found a line of this problem's output");
    error.with_help("give the input file, and not the answer")
}

/// A reading in progress.
pub(super) struct Cursor<R> {
    pub scanner: Scanner<R>,
    /// Whether the place for a title has been passed.
    in_data: bool,
}

impl<R: Read> Cursor<R> {
    pub fn new(input: R, reading: Strictness) -> Self {
        Self { scanner: Scanner::new(input, reading), in_data: false }
    }

    /// Reads the next instance into `instance`, whose memory is used again. Says whether there was one.
    pub fn read<E: Engine>(&mut self, instance: &mut E::Instance) -> Result<bool, ParseError> {
        if !std::mem::replace(&mut self.in_data, true) {
            return self.read_first::<E>(instance);
        }
        match E::read_instance(&mut self.scanner, instance)? {
            Found::Instance => return Ok(true),
            Found::Terminator(_) => self.read_trailer::<E>(),
            Found::EndOfFile => self.scanner.end().deviation(E::UNCLOSED, 0..0),
            Found::Prose(prose) => return Err(prose.error),
        }
        Ok(false)
    }

    /// As `read`, but a failure of the stream comes before whatever was made of its last bytes.
    pub fn read_stream<E: Engine>(&mut self, instance: &mut E::Instance) -> Result<bool, ReadError> {
        let result = self.read::<E>(instance);
        match self.scanner.take_io_error() {
            Some(error) => Err(error.into()),
            None => Ok(result?),
        }
    }

    fn read_first<E: Engine>(&mut self, instance: &mut E::Instance) -> Result<bool, ParseError> {
        // Lines are a title only if data follows them. If none does, the first of them is the error.
        let mut titles: Vec<Prose> = Vec::new();
        let found = loop {
            match E::read_instance(&mut self.scanner, instance) {
                Ok(Found::Prose(prose)) if titles.len() < MAX_TITLE_LINES => titles.push(*prose),
                found => break found,
            }
        };
        if !titles.is_empty() && !matches!(found, Ok(Found::Instance) | Err(_)) {
            return Err(titles.swap_remove(0).error);
        }
        for title in titles {
            self.scanner.earlier(title.number, &title.text).deviation(&TITLE, 0..title.text.len());
        }
        match found? {
            Found::Instance => Ok(true),
            Found::Terminator(number) => {
                self.scanner.earlier(number, E::TERMINATOR.as_bytes()).deviation(&NO_INSTANCE, 0..0);
                self.read_trailer::<E>();
                Ok(false)
            }
            Found::EndOfFile | Found::Prose(_) => {
                Err(ParseError::new(format!("the file is empty; expected a {}", E::NOUN), 1, b"", 0..0))
            }
        }
    }

    /// Looks at enough of what follows the terminator to say what is being ignored.
    fn read_trailer<E: Engine>(&mut self) {
        for index in 0..SEARCHED_LINES {
            match self.scanner.next_line() {
                Ok(Some(mut line)) if E::is_data(line.text) => return line.deviation(&LOST_DATA, line.all()),
                Ok(Some(mut line)) if index == 0 => line.deviation(&TRAILER, line.all()),
                Ok(Some(_)) => {}
                Err(_) if index == 0 => return self.scanner.end().deviation(&TRAILER, 0..0),
                Ok(None) | Err(_) => return,
            }
        }
    }

    /// Lists everything that keeps the file from being legal.
    pub fn into_errors<E: Engine>(mut self) -> Vec<ParseError> {
        let mut instance = E::blank();
        let last = loop {
            match self.read::<E>(&mut instance) {
                Ok(true) if !self.scanner.log.is_full() => {}
                Ok(_) => break None,
                Err(error) if self.scanner.is_broken() => break Some(error),
                Err(error) => {
                    match self.scanner.log.survive(error).and_then(|()| E::resume(&mut self.scanner)) {
                        Ok(true) => {}
                        Ok(false) => break None,
                        Err(error) => break Some(error),
                    }
                }
            }
        };
        self.scanner.log.into_errors(last)
    }

    /// What was skipped or assumed, with all that the statement forbids as warnings.
    pub fn remarks(&self) -> Remarks {
        self.scanner.log.remarks(|weight| weight != Severity::Layout)
    }
}

/// Why a stream could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The stream failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its text is not a test.
    #[error(transparent)]
    Parse(#[from] ParseError),
}

/// The instances of a test, read leniently from a stream of any length in bounded memory.
///
/// It comes from [`worm::read`](crate::worm::read) or [`abbott::read`](crate::abbott::read), does
/// its own buffering, and ends after the first error.
pub struct Reader<T, R> {
    cursor: Cursor<R>,
    read: fn(&mut Cursor<R>, &mut T) -> Result<bool, ReadError>,
    /// The last instance; `None` once there are no more.
    instance: Option<T>,
}

impl<T, R: Read> Reader<T, R> {
    pub(crate) fn new<E: Engine<Instance = T>>(input: R) -> Self {
        let cursor = Cursor::new(input, Strictness::Lenient);
        Self { cursor, read: Cursor::read_stream::<E>, instance: Some(E::blank()) }
    }

    /// What has been skipped or assumed so far.
    pub fn remarks(&self) -> Remarks {
        self.cursor.remarks()
    }
}

impl<T: Clone, R> Iterator for Reader<T, R> {
    type Item = Result<T, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let result = (self.read)(&mut self.cursor, self.instance.as_mut()?);
        if !matches!(result, Ok(true)) {
            self.instance = None;
        }
        result.map(|_| self.instance.clone()).transpose()
    }
}

impl<T: Clone, R> FusedIterator for Reader<T, R> {}

/// Reads a test leniently, an instance at a time. The finished cursor has the deviations.
pub fn for_each<E: Engine>(
    input: &[u8],
    mut visit: impl FnMut(&E::Instance),
) -> Result<Cursor<&[u8]>, ParseError> {
    text::check_size(input)?;
    let mut cursor = Cursor::new(input, Strictness::Lenient);
    let mut instance = E::blank();
    while cursor.read::<E>(&mut instance)? {
        visit(&instance);
    }
    Ok(cursor)
}

/// Reading a whole test, which every engine can.
pub trait ReadTest: Engine {
    /// The instances of a test, read leniently.
    fn read_test(input: &[u8]) -> Result<Vec<Self::Instance>, ParseError> {
        let mut instances = Vec::new();
        for_each::<Self>(input, |instance| instances.push(instance.clone()))?;
        Ok(instances)
    }
}

impl<E: Engine> ReadTest for E {}
