//! The terminal's few colours. Nothing is told by colour alone.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::record::Verdict;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const NOTE: Style = AnsiColor::Cyan.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn of_verdict(verdict: Option<Verdict>) -> Style {
    match verdict {
        Some(Verdict::Ac) => GOOD,
        Some(Verdict::Je) | None => WARNING,
        Some(_) => BAD,
    }
}
