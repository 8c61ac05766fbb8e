//! Telling a program that died from one that said no.
//!
//! Most runtimes end an uncaught exception with status 1 or 2, which testlib's protocol uses for
//! verdicts. Only what they leave on standard error tells the two apart.

use memchr::memmem;

use crate::text;

/// How a runtime reported that its program died.
#[derive(Debug, PartialEq, Eq)]
pub struct Crash {
    /// The line that says most, safe to print.
    pub line: String,
    /// It was a failed assertion, which is how many validators reject a test.
    pub is_assertion: bool,
}

/// How testlib's own messages start. They may quote an output, which can hold anything.
const VERDICTS: [&str; 4] = ["wrong answer", "wrong output format", "unexpected eof", "FAIL"];

/// Python's reports start so, and end with the line that names the exception.
const PYTHON: [&str; 2] = ["Traceback (most recent call last)", "  File \""];

/// The JVM, Go, .NET, the C++ library, Node.js and PHP.
const OPENINGS: [&str; 11] = [
    "Exception in thread ",
    "Error: Could not find or load main class",
    "Error occurred during initialization",
    "panic: ",
    "fatal error: ",
    "Unhandled exception",
    "Unhandled Exception",
    "terminate called",
    "    at ",
    "Node.js v",
    "PHP Fatal error",
];

/// C's `assert`, Rust, sanitizers, Ruby, an interpreter that lacks its script, and shells.
const PHRASES: [&str; 12] = [
    ": Assertion `",
    " panicked at ",
    "Sanitizer: ",
    ": runtime error: ",
    ":in `",
    ":in '",
    ": can't open file '",
    ": command not found",
    ": Syntax error: ",
    ": syntax error",
    ": unbound variable",
    ": error while loading shared libraries",
];

/// A sign that also stands in `quoted`, the text that the program was judging, does not count.
pub fn find(stderr: &[u8], quoted: &[u8]) -> Option<Crash> {
    let text = String::from_utf8_lossy(stderr);
    let is_own = |sign: &str| memmem::find(quoted, sign.trim_matches([':', ' ']).as_bytes()).is_none();
    let starts = |line: &str, signs: &[&str]| signs.iter().any(|sign| line.starts_with(sign) && is_own(sign));
    if starts(&text, &VERDICTS) && text.trim_end().lines().count() == 1 {
        return None;
    }
    let line = if text.lines().any(|line| starts(line, &PYTHON)) {
        let after_frames = text.lines().rev().take_while(|line| !line.starts_with("  "));
        after_frames.filter(|line| !line.is_empty()).last().unwrap_or("Traceback")
    } else {
        // The POSIX shell's complaint is told from a checker's "7: not found" by the place before it.
        let lacks_command = |line: &str| {
            line.ends_with(": not found") && line.matches(": ").count() >= 3 && is_own("not found")
        };
        let has_phrase = |line: &str| PHRASES.iter().any(|phrase| line.contains(phrase) && is_own(phrase));
        text.lines().find(|line| starts(line, &OPENINGS) || has_phrase(line) || lacks_command(line))?
    };
    let is_assertion = ["AssertionError", ": Assertion `"].iter().any(|word| line.contains(word))
        || (line.contains(" panicked at ") && text.contains("\nassertion "));
    Some(Crash { line: remark([line.as_bytes()])?, is_assertion })
}

/// The first of `texts` that says anything, as one bounded line that is safe to print.
pub fn remark<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> Option<String> {
    const MAX_BYTES: usize = 400;
    let said = texts.into_iter().map(<[u8]>::trim_ascii).find(|said| !said.is_empty())?;
    let mut end = said.len().min(MAX_BYTES);
    let is_mid_character = |end: usize| said.get(end).is_some_and(|byte| byte & 0xc0 == 0x80);
    while end > MAX_BYTES - 4 && is_mid_character(end) {
        end -= 1;
    }
    let lines =
        said[..end].split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    let line = lines.map(text::escape_line).collect::<Vec<_>>().join(" | ");
    Some(if end < said.len() { line + "..." } else { line })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uncaught_exception_is_a_crash_in_every_runtime() {
        let python =
            "Traceback (most recent call last):\n  File \"c.py\", line 1\n    f()\nNameError: no f\n";
        assert_eq!(
            find(python.as_bytes(), b"").unwrap(),
            Crash { line: "NameError: no f".into(), is_assertion: false }
        );
        for stderr in [
            "  File \"c.py\", line 1\n    print 1\n          ^\nSyntaxError: invalid syntax\n",
            "checking\nException in thread \"main\" java.util.NoSuchElementException\n\tat Main.main(Main.java:3)\n",
            "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\n",
            "TypeError: x is not a function\n    at main (c.js:1:1)\n",
            "c.sh: 3: dif: not found\n",
            "wrong answer, I think\nTraceback (most recent call last):\n  File \"c.py\", line 9\nKeyError: 1\n",
        ] {
            assert!(find(stderr.as_bytes(), b"").is_some_and(|crash| !crash.is_assertion), "{stderr}");
        }
    }

    #[test]
    fn a_failed_assertion_is_told_from_other_crashes() {
        for stderr in [
            "Traceback (most recent call last):\n  File \"v.py\", line 2\n    assert n\nAssertionError: n is 0\n",
            "v: v.c:4: main: Assertion `n > 0' failed.\n",
            "\nthread 'main' panicked at v.rs:2:5:\nassertion failed: n > 0\n",
        ] {
            assert!(find(stderr.as_bytes(), b"").unwrap().is_assertion, "{stderr}");
        }
    }

    #[test]
    fn a_verdict_is_no_crash_whatever_it_quotes() {
        for stderr in
            ["", "expected 3, found 4\n", "wrong answer found 'x: command not found'\n", "5: not found"]
        {
            assert_eq!(find(stderr.as_bytes(), b""), None, "{stderr}");
        }
    }
}
