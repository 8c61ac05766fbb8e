//! Shows a problem's picture in the terminal.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::style::{self, wrap};
use crate::problem::{Meaning, Picture, PictureSpan};

/// The title, the drawing, its legend and its caption, with ANSI styles and within
/// [`Picture::WIDTH`] columns. Every line ends with a newline.
pub fn render(picture: &Picture) -> String {
    let mut lines = sentence(&picture.title, style::HEADING);
    lines.extend(picture.lines.iter().map(|line| line.iter().map(paint).collect()));
    lines.push(String::new());

    let legend = picture.legend.iter().map(|(symbol, words)| {
        let width = symbol.text.width() + 1 + words.width();
        (format!("{} {}", paint(symbol), paint(&PictureSpan::new(*words, Meaning::Faint))), width)
    });
    lines.extend(wrap(legend, "   "));
    lines.extend(picture.caption.iter().flat_map(|text| sentence(text, Style::new())));
    lines.join("\n") + "\n"
}

fn sentence(text: &str, style: Style) -> Vec<String> {
    let lines = wrap(text.split(' ').map(|word| (word.to_owned(), word.width())), " ");
    lines.into_iter().map(|line| style::paint(style, line)).collect()
}

fn paint(span: &PictureSpan) -> String {
    let style = match span.meaning {
        Meaning::Plain => Style::new(),
        Meaning::Faint => style::FAINT,
        Meaning::Right => AnsiColor::Green.on_default(),
        Meaning::Claimed => AnsiColor::Magenta.on_default(),
        Meaning::Wrong => style::BAD,
        Meaning::Focus => style::NOTE,
    };
    style::paint(style, &span.text)
}
