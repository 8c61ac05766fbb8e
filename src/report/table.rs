//! Columns that line up in a terminal, whatever script the cells are in.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::{self, paint};
use crate::text::escape_line;

/// The first column gives way to keep a row within this, and the last goes on a line of its own.
const WIDTH: usize = 80;
const LEAST_FIRST: usize = 16;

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

/// A column with an empty title is left out.
pub fn render<const N: usize>(
    columns: [(&str, Align); N],
    rows: impl IntoIterator<Item = [Cell; N]>,
) -> String {
    let header = columns.map(|(title, _)| Cell(title.into(), style::HEADING));
    let escaped = |row: [Cell; N]| row.map(|Cell(text, style)| Cell(escape_line(text), style));
    let rows: Vec<[Cell; N]> = std::iter::once(header).chain(rows).map(escaped).collect();
    let shown = Vec::from_iter((0..N).filter(|&column| !columns[column].0.is_empty()));
    let mut widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].0.width()).max().unwrap_or(0));
    let others: usize = shown[1..shown.len() - 1].iter().map(|&column| widths[column] + 2).sum();
    widths[0] = widths[0].min(WIDTH.saturating_sub(others + 2 + columns[N - 1].0.len()).max(LEAST_FIRST));
    let room = WIDTH.saturating_sub(widths[0] + 2 + others);
    let mut table = String::new();
    for row in rows {
        let mut line = String::new();
        for &column in &shown {
            let Cell(text, style) = &row[column];
            let is_apart = column == N - 1 && text.width() > room;
            let text = if is_apart { shortened(text, WIDTH - 4) } else { shortened(text, widths[column]) };
            let padding = " ".repeat(widths[column].saturating_sub(text.width()));
            let text = if text.is_empty() { text } else { paint(*style, text) };
            line = match columns[column].1 {
                _ if is_apart => format!("{}\n    {text}", line.trim_end()),
                Align::Left => format!("{line}{text}{padding}  "),
                Align::Right => format!("{line}{padding}{text}  "),
            };
        }
        table += line.trim_end();
        table.push('\n');
    }
    table
}

/// Without its middle, since names often differ only at their ends.
fn shortened(text: &str, width: usize) -> String {
    let part = |letters: &mut dyn Iterator<Item = char>, mut room: usize| {
        Vec::from_iter(letters.take_while(|letter| {
            room.checked_sub(unicode_width::UnicodeWidthChar::width(*letter).unwrap_or(0))
                .map(|left| room = left)
                .is_some()
        }))
    };
    if text.width() <= width {
        return text.into();
    }
    let (start, end) = (part(&mut text.chars(), width / 2), part(&mut text.chars().rev(), (width - 1) / 2));
    start.into_iter().chain(['…']).chain(end.into_iter().rev()).collect()
}
