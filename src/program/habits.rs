//! Habits from Windows and from a first course, which a judge does not forgive.

use super::lexer::{Kind, Token};

/// What a compiler's first error quotes, with the explanation.
const COMPILE_ERRORS: [(&str, &str); 6] = [
    ("conio.h", "conio.h exists only on Windows; remove it, and the getch() and clrscr() that need it"),
    ("getch'", "getch() exists only on Windows, and no key is ever pressed; remove it"),
    ("scanf_s", "scanf_s exists only in Visual Studio; write scanf, without the sizes"),
    ("printf_s", "printf_s exists only in Visual Studio; write printf"),
    ("windows.h", "windows.h exists only on Windows; remove it"),
    ("stdafx.h", "stdafx.h belongs to a Visual Studio project; include the standard headers instead"),
];

pub fn behind_compile_error(message: &str) -> Option<&'static str> {
    COMPILE_ERRORS.iter().find(|(sign, _)| message.contains(sign)).map(|(_, explanation)| *explanation)
}

/// Those that may spoil a run.
pub fn in_source(tokens: &[Token]) -> Vec<String> {
    let has_long_format = tokens.iter().any(|token| token.kind == Kind::Text && token.text.contains("%I64"));
    let pauses =
        tokens.windows(3).any(|call| call[0].is("system") && call[2].text.eq_ignore_ascii_case("pause"));
    let habits = [
        (has_long_format, "%I64d works only on Windows; write %lld"),
        (pauses, "system(\"pause\") works only on Windows, and no key is ever pressed; remove it"),
    ];
    habits.into_iter().filter(|habit| habit.0).map(|habit| habit.1.to_owned()).collect()
}
