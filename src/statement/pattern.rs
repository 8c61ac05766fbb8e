//! Regular expressions that are compiled once.

/// A `&'static Regex`.
macro_rules! pattern {
    ($($part:literal)+) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new(concat!($($part),+)).expect("the pattern is well formed"));
        &*COMPILED
    }};
}

/// `text` with each pattern replaced in turn.
macro_rules! rewritten {
    ($text:expr, $($($part:literal)+ => $replacement:expr),+ $(,)?) => {{
        let text = String::from($text);
        $(let text = $crate::statement::pattern::pattern!($($part)+).replace_all(&text, $replacement).into_owned();)+
        text
    }};
}

pub(super) use {pattern, rewritten};
