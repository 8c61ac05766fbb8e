//! Blocks of users' text, cut to a size that keeps the page small, and the buttons that copy them.

use std::collections::HashMap;

use maud::{Markup, html};

use crate::report::phrases::{Text, head};
use crate::text::escape;

/// What is shown of a text that is not there to be copied.
const MOST_LINES: usize = 60;
const MOST_BYTES: usize = 3 * 1024;
/// The bytes of all long inputs together. Past that, only the saved files have them whole.
const INPUT_BUDGET: usize = 2 << 20;
/// An input up to this size is repeated wherever it is needed.
const SHORT_INPUT: usize = 1024;

/// The long inputs that the page holds so far, each with its number.
#[derive(Default)]
pub struct Inputs<'a> {
    held: HashMap<&'a str, usize>,
    bytes: usize,
}

impl<'a> Inputs<'a> {
    /// A whole input with a button that copies it, or else its start and no button.
    pub fn show(&mut self, input: &'a str) -> Markup {
        if input.len() <= SHORT_INPUT {
            return copyable("Input", input, None);
        }
        if let Some(number) = self.held.get(input) {
            let id = format!("input-{number}");
            let whole = html! { a href={ "#" (id) } { "See all of it" } (copy_button("Input", Some(&id))) };
            return start_of("Input", input, SHORT_INPUT / 4, &whole);
        }
        if self.bytes + input.len() > INPUT_BUDGET {
            return start_of(
                "Input",
                input,
                SHORT_INPUT,
                &html! { span .muted { "Too long for this page" } },
            );
        }
        self.bytes += input.len();
        self.held.insert(input, self.held.len() + 1);
        copyable("Input", input, Some(&format!("input-{}", self.held.len())))
    }
}

/// All of `text`, with a button that copies it.
pub fn copyable(title: &str, text: &str, id: Option<&str>) -> Markup {
    let shown = escape(text);
    // What is copied must be the text itself, and not its escaped form.
    let exact = (shown != text).then(|| {
        text.encode_utf16()
            .map(|unit| match u8::try_from(unit) {
                Ok(byte @ b' '..=b'~') if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
                _ => format!("\\u{unit:04x}"),
            })
            .collect::<String>()
    });
    block(
        title,
        &copy_button(title, None),
        &html! { pre tabindex="0" id=[id] data-exact=[exact] { code { (shown) } } },
    )
}

/// The start of `text`, to be read only. Nothing if it is empty.
pub fn excerpt<'a>(title: &str, text: impl Into<Text<'a>>) -> Markup {
    let text = text.into();
    html! { @if !text.kept.is_empty() { (start_of(title, text, MOST_BYTES, &html! {})) } }
}

fn start_of<'a>(title: &str, text: impl Into<Text<'a>>, most_bytes: usize, tools: &Markup) -> Markup {
    let head = head(text, MOST_LINES, most_bytes);
    let content = html! {
        pre tabindex="0" { code { (escape(head.text)) } }
        @if let Some(left_out) = head.left_out { small { (left_out) } }
    };
    block(title, tools, &content)
}

/// `content` under a heading, which has `tools` at its right.
pub fn block(title: &str, tools: &Markup, content: &Markup) -> Markup {
    html! { div .block { div .heading { h4 { (title) } (tools) } (content) } }
}

/// It copies the text with that id, or else the one in its own block. The script reveals it.
fn copy_button(title: &str, id: Option<&str>) -> Markup {
    html! { button .copy type="button" hidden data-from=[id] aria-label={ "Copy " (title.to_lowercase()) } { "Copy" } }
}
