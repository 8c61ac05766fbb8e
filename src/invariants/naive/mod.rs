//! Second implementations of the built-in problems, written to be plainly right and not to be
//! quick. They work on text alone, and share no code with the engines.

mod abbott;
mod worm;

use arbitrary::{Result, Unstructured};

/// A built-in problem, done naively. In its texts each character stands for one byte.
pub struct Model {
    /// Whether a file is exactly what the statement allows.
    pub is_legal: fn(input: &str) -> bool,
    /// The output for a test in clean form. Where there are `n` right ways on, it takes `pick(n)`,
    /// of which the engine's is number 0.
    pub answer: fn(input: &str, pick: &mut dyn FnMut(usize) -> usize) -> String,
    /// The right output that has just these words, if there is one.
    pub right_output: fn(input: &str, words: &[&str]) -> Option<String>,
    /// Makes up a test in clean form, which now and then is outside the statement.
    pub invent: fn(&mut Unstructured) -> Result<String>,
}

pub fn model(problem: &str) -> &'static Model {
    match problem {
        "worm" => &worm::MODEL,
        "abbott" => &abbott::MODEL,
        _ => panic!("the built-in problem {problem} needs a naive implementation"),
    }
}

pub fn to_text(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

const BLANKS: [char; 6] = [' ', '\t', '\n', '\x0b', '\x0c', '\r'];

pub fn words(text: &str) -> Vec<&str> {
    text.split(BLANKS).filter(|word| !word.is_empty()).collect()
}

/// The lines as `lines` mode sees them.
pub fn lines(text: &str) -> Vec<&str> {
    let lines = text.trim_end_matches(BLANKS).split('\n');
    lines.map(|line| line.trim_start_matches('\r').trim_end_matches(BLANKS)).collect()
}
