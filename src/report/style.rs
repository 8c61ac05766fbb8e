//! The terminal's few colours, and its line width. Nothing is told by colour alone.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::problem::Picture;
use crate::record::Verdict;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const NOTE: Style = AnsiColor::Cyan.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style}")
}

pub fn of_verdict(verdict: Option<Verdict>) -> Style {
    match verdict {
        Some(Verdict::Ac) => GOOD,
        Some(Verdict::Je) | None => WARNING,
        Some(_) => BAD,
    }
}

/// Fills lines as wide as a picture with pieces, each given with the columns that it takes.
pub fn wrap(pieces: impl Iterator<Item = (String, usize)>, gap: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut used = 0;
    for (piece, width) in pieces {
        match lines.last_mut() {
            Some(line) if used + gap.len() + width <= Picture::WIDTH => {
                line.extend([gap, &piece]);
                used += gap.len() + width;
            }
            _ => {
                lines.push(piece);
                used = width;
            }
        }
    }
    lines
}
