//! What a parser can come upon next in a test.

use crate::text::{Line, ParseError};

/// What a problem's parser found next.
pub enum Found {
    Instance,
    /// The line of this number.
    Terminator(u64),
    EndOfFile,
    Prose(Box<Prose>),
}

impl Found {
    pub fn prose(line: &Line, error: ParseError) -> Self {
        let text = line.text[..line.text.len().min(KEPT_BYTES)].to_vec();
        Self::Prose(Box::new(Prose { number: line.number, text, error }))
    }
}

/// A line that is nothing like data. Above the data it is a title, and anywhere else an error.
pub struct Prose {
    pub number: u64,
    pub text: Vec<u8>,
    pub error: ParseError,
}

/// How much of a title is kept in order to quote it.
const KEPT_BYTES: usize = 256;
