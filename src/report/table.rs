//! Columns that line up in a terminal, whatever script the cells are in.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::{self, paint};
use crate::text::escape_line;

/// A wider cell pushes along the rest of its own row, and not that of every other.
const WIDEST: usize = 60;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Its text is escaped when the table is rendered.
pub struct Cell(pub String, pub Style);

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self(text.into(), Style::new())
    }
}

pub fn render<const N: usize>(
    columns: [(&str, Align); N],
    rows: impl IntoIterator<Item = [Cell; N]>,
) -> String {
    let header = columns.map(|(title, _)| Cell(title.into(), style::HEADING));
    let escaped = |row: [Cell; N]| row.map(|Cell(text, style)| Cell(escape_line(text), style));
    let rows: Vec<[Cell; N]> = std::iter::once(header).chain(rows).map(escaped).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].0.width()).filter(|&width| width <= WIDEST).max().unwrap_or(0)
    });
    let mut table = String::new();
    for row in rows {
        let mut line = String::new();
        for ((Cell(text, style), width), (_, align)) in row.iter().zip(widths).zip(columns) {
            let padding = " ".repeat(width.saturating_sub(text.width()));
            let text = if text.is_empty() { String::new() } else { paint(*style, text) };
            line += &match align {
                Align::Left => format!("{text}{padding}  "),
                Align::Right => format!("{padding}{text}  "),
            };
        }
        table += line.trim_end();
        table.push('\n');
    }
    table
}
