//! The start and the end of what two programs said to each other.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// So many lines are kept from each end, each up to so many bytes.
const KEPT_LINES: usize = 50;
const LINE_BYTES: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Speaker {
    Submission,
    Interactor,
    /// Remarks of our own: what was left out, and where a pass starts.
    Judge,
}

#[derive(Debug, Clone, Default)]
pub struct Transcript {
    lines: VecDeque<(Speaker, Vec<u8>)>,
    left_out: u64,
    /// Whether the last line still lacks its newline.
    is_open: bool,
    /// The start of what the submission wrote only once a deadlock had been broken.
    pub unflushed: Vec<u8>,
}

impl Transcript {
    pub fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_open || self.lines.back().is_none_or(|last| last.0 != speaker) {
                self.lines.push_back((speaker, Vec::new()));
            }
            self.is_open = !piece.ends_with(b"\n");
            if let Some((_, line)) = self.lines.back_mut() {
                line.extend(piece.strip_suffix(b"\n").unwrap_or(piece).iter().take(LINE_BYTES - line.len()));
            }
            if self.lines.len() > 2 * KEPT_LINES {
                self.lines.remove(KEPT_LINES);
                self.left_out += 1;
            }
        }
    }

    /// Whether the last thing said is a line of the submission's with no newline.
    pub fn ends_in_open_line(&self) -> bool {
        self.is_open && self.lines.back().is_some_and(|last| last.0 == Speaker::Submission)
    }

    pub fn lines(&self) -> Vec<(Speaker, Vec<u8>)> {
        let mut lines = Vec::from(self.lines.clone());
        if self.left_out > 0 {
            lines.insert(
                KEPT_LINES,
                (
                    Speaker::Judge,
                    format!("{} left out", crate::text::count(self.left_out, "line")).into_bytes(),
                ),
            );
        }
        lines
    }
}
