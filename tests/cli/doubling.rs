//! A tiny problem for the tests of users' own problems: read a number, and print twice that.

use serde_json::Value;

use crate::support::{CommandOutput, TestDir};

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

/// A folder with `right.c`, `wrong.c`, and in `t/` one test that tells them apart.
pub fn with_one_test() -> TestDir {
    let dir = TestDir::new();
    dir.write("t/1.in", "8\n").write("t/1.ans", "16\n").write("right.c", right()).write("wrong.c", wrong());
    dir
}

/// A folder with `right.c`, `wrong.c`, a generator and a reference.
pub fn with_generator() -> TestDir {
    let dir = TestDir::new();
    dir.write("gen.c", generator())
        .write("brute.c", right())
        .write("right.c", right())
        .write("wrong.c", wrong());
    dir
}

/// A short hunt with a fixed seed, for a JSON report.
pub fn stress(dir: &TestDir, more: &[&str]) -> CommandOutput {
    dir.run(&[&["stress", "--json", "--seed", "1", "--runs", "24", "--no-shrink"], more].concat())
}

/// The failure of a report whose verdict is `verdict`, with the exit code that goes with it.
#[track_caller]
pub fn failure(ran: CommandOutput, verdict: &str) -> Value {
    let mut entry = ran.exits(if verdict == "JE" { 2 } else { 1 }).entry();
    assert_eq!(entry["verdict"], verdict, "{entry:#}");
    entry["failure"].take()
}

/// Asserts a `JE` that blames `role` in these `words`, and returns the failure.
#[track_caller]
pub fn blames(ran: CommandOutput, role: &str, words: &str) -> Value {
    let failure = failure(ran, "JE");
    assert_eq!(failure["role"], role, "{failure:#}");
    assert!(failure["message"].as_str().unwrap().contains(words), "no {words:?} in {failure:#}");
    failure
}
