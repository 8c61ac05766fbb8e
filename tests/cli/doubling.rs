//! A tiny problem for the tests of users' own problems: read a number, and print twice that.

use serde_json::Value;

use crate::support::Ran;

/// A C program around `body`. In it, `number(path)` is the first number of a file, or -1.
pub fn c(body: &str) -> String {
    format!(
        "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
         long read_from(FILE *file) {{ long n; return file && fscanf(file, \"%ld\", &n) == 1 ? n : -1; }}\n\
         long number(const char *path) {{ return read_from(fopen(path, \"r\")); }}\n\
         int main(int argc, char **argv) {{ {body} }}\n"
    )
}

/// A solution that prints `expression` of the input `n`.
pub fn printing(expression: &str) -> String {
    c(&format!(r#"long n = read_from(stdin); printf("%ld\n", (long)({expression}));"#))
}

pub fn right() -> String {
    printing("2 * n")
}

/// Wrong from 7 on.
pub fn wrong() -> String {
    printing("2 * n + (n >= 7)")
}

/// Prints a number from 1 to 1000.
pub fn generator() -> String {
    c(r#"printf("%d\n", atoi(argv[1]) % 1000 + 1);"#)
}

/// The failure of a report whose verdict is `verdict`, with the exit code that goes with it.
#[track_caller]
pub fn failure(ran: Ran, verdict: &str) -> Value {
    let mut entry = ran.exits(if verdict == "JE" { 2 } else { 1 }).entry();
    assert_eq!(entry["verdict"], verdict, "{entry:#}");
    entry["failure"].take()
}

/// Asserts a `JE` that blames `role` in these `words`, and returns the failure.
#[track_caller]
pub fn blames(ran: Ran, role: &str, words: &str) -> Value {
    let failure = failure(ran, "JE");
    assert_eq!(failure["role"], role, "{failure:#}");
    assert!(failure["message"].as_str().unwrap().contains(words), "no {words:?} in {failure:#}");
    failure
}
