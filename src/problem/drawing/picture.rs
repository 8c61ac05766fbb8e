//! A drawing made of characters, and a canvas to draw it on.

use super::meaning::Meaning;

/// A drawing for a terminal. It reads without colour, and all its text is safe to print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    pub title: String,
    /// At most [`Picture::WIDTH`] columns each.
    pub lines: Vec<Vec<PictureSpan>>,
    /// Each symbol in use, and what it stands for.
    pub legend: Vec<(PictureSpan, &'static str)>,
    /// Sentences that say what happens.
    pub caption: Vec<String>,
}

impl Picture {
    pub const WIDTH: usize = 80;
}

/// A run of characters of one meaning.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PictureSpan {
    pub text: String,
    pub meaning: Meaning,
}

impl PictureSpan {
    pub fn new(text: impl Into<String>, meaning: Meaning) -> Self {
        Self { text: text.into(), meaning }
    }
}

/// A sheet of characters one column wide, which grows as it is written on.
#[derive(Debug, Default)]
pub struct Canvas {
    rows: Vec<Vec<(char, Meaning)>>,
}

impl Canvas {
    /// Writes over whatever is there, rightwards from column `x` of line `y`.
    pub fn write(&mut self, x: usize, y: usize, text: &str, meaning: Meaning) {
        if self.rows.len() <= y {
            self.rows.resize(y + 1, Vec::new());
        }
        let row = &mut self.rows[y];
        for (x, letter) in (x..).zip(text.chars()) {
            if row.len() <= x {
                row.resize(x + 1, (' ', Meaning::Plain));
            }
            row[x] = (letter, meaning);
        }
    }

    /// Copies `other` with its top left corner at column `x` of line `y`.
    pub fn paste(&mut self, x: usize, y: usize, other: &Self) {
        for (y, row) in (y..).zip(&other.rows) {
            for (x, (letter, meaning)) in (x..).zip(row) {
                self.write(x, y, letter.encode_utf8(&mut [0; 4]), *meaning);
            }
        }
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn into_lines(self) -> Vec<Vec<PictureSpan>> {
        let span = |run: &[(char, Meaning)]| {
            PictureSpan::new(String::from_iter(run.iter().map(|cell| cell.0)), run[0].1)
        };
        self.rows.iter().map(|row| row.chunk_by(|a, b| a.1 == b.1).map(span).collect()).collect()
    }
}
