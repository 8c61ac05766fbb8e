//! Shows a problem's picture in the terminal.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::problem::builtin::sketch::{Meaning, Picture, Span};

/// The title, the drawing, its legend and its caption, with ANSI styles and within
/// [`Picture::WIDTH`] columns. Every line ends with a newline.
pub fn render(picture: &Picture) -> String {
    let bold = Style::new().bold();
    let mut lines = vec![format!("{bold}{}{bold:#}", picture.title)];
    lines.extend(picture.lines.iter().map(|line| line.iter().map(paint).collect()));
    lines.push(String::new());

    let legend = picture.legend.iter().map(|(symbol, words)| {
        let width = symbol.text.width() + 1 + words.width();
        (format!("{} {}", paint(symbol), paint(&Span::new(*words, Meaning::Faint))), width)
    });
    lines.extend(wrap(legend, "   "));
    for sentence in &picture.caption {
        lines.extend(wrap(sentence.split(' ').map(|word| (word.to_owned(), word.width())), " "));
    }
    lines.join("\n") + "\n"
}

fn paint(span: &Span) -> String {
    let style = match span.meaning {
        Meaning::Plain => Style::new(),
        Meaning::Faint => Style::new().dimmed(),
        Meaning::Right => AnsiColor::Green.on_default(),
        Meaning::Claimed => AnsiColor::Magenta.on_default(),
        Meaning::Wrong => AnsiColor::Red.on_default().bold(),
        Meaning::Focus => AnsiColor::Cyan.on_default().bold(),
    };
    format!("{style}{}{style:#}", span.text)
}

/// Fills lines with pieces, each given with the columns that it takes.
fn wrap(pieces: impl Iterator<Item = (String, usize)>, gap: &str) -> Vec<String> {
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
