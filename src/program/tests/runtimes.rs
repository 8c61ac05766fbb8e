//! Python, Java and Rust.

use super::*;
use crate::exec::{Exceeded, Limits};
use crate::testing::has;

#[test]
fn python_finds_its_own_modules_and_the_standard_ones() {
    if !has("python3") {
        return;
    }
    let mut fixture = BuildFixture::new();
    fixture
        .write("helper.py", "from pack.inner import X")
        .write("pack/inner.py", "from . import last\nX = last.X");
    fixture.write("pack/last.py", "X = 42").write("heapq.py", "X = 42");
    fixture.answers("uses.PY", "import os, helper as h\nprint(h.X)");
    fixture.answers("shadowed.py", "import heapq\nprint(heapq.X)");
    fixture.answers("queue.py", "from queue import Queue\nprint(input())");
    assert_says(fixture.answers("gbk.py", b"# \xc4\xe3\xba\xc3\nprint(42)"), "comments in another encoding");
    fixture.answers("no-extension", "#!/usr/bin/env python3\r\nprint(42)");
    fixture.write("several/solve.py", "import util").write("several/util.py", "print(42)");
    let program = fixture.ready("several", Purpose::Submission);
    assert_eq!(fixture.output(&program), "42");
}

#[test]
fn python_failures_name_their_cause() {
    if !has("python3") {
        return;
    }
    let mut fixture = BuildFixture::new();
    assert_says(fixture.reject("a.py", "x = 1\nif x\n").message, "a.py:2: SyntaxError");
    assert_says(fixture.reject("a.py", "print 42").message, "a.py:1: this is Python 2");
    let program = fixture.submit("a.py", "n = raw_input()");
    let run = fixture.run(&program, "1\n");
    assert_says(String::from_utf8_lossy(&run.stderr), "File \"a.py\", line 1");
    assert_says(&program.hints(&run)[0], "Python 2");
    let program = fixture.submit("a.py", "a = [0] * 10**17");
    assert_eq!(fixture.run(&program, "").exceeded, Some(Exceeded::Memory));
}

#[test]
fn java_may_have_any_names_recurse_deeply_and_fill_the_memory_limit() {
    if !has("javac") {
        return;
    }
    let code = "\u{feff}package a.b;\npublic class Solution {\n\
        static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }\n\
        public static void main(String[] args) throws Exception {\n\
        int c = System.in.read();\n\
        if (c == 'm') { Thread t = new Thread(() -> System.out.print(new byte[90 << 20].length)); t.start(); }\n\
        else if (c == 'f') { byte[] all = new byte[60 << 20]; System.out.print(all.length); }\n\
        else if (c == 's') depth(-1);\n\
        else System.out.print(depth(500_000) / 500_000 * Helper.X); } }";
    let mut fixture = BuildFixture::new();
    fixture.write("Helper.java", "package a.b; class Helper { static int X = 42; }");
    let program = fixture.submit("s18 (1).JAVA", code);
    assert_eq!(fixture.output(&program), "42");
    let limits = Limits { memory_bytes: 64 * Limits::MIB, ..Limits::default() };
    let mut run = |stdin| {
        program.run(&mut fixture.executor, RunRequest { stdin, limits, ..RunRequest::default() }).unwrap()
    };
    assert!(run(b"f").succeeded());
    let endless = run(b"s");
    assert_eq!(endless.exceeded, None);
    assert_says(String::from_utf8_lossy(&endless.stderr), "StackOverflowError");
    assert_eq!(run(b"m").exceeded, Some(Exceeded::Memory));
}

#[test]
fn a_java_error_names_the_users_file() {
    if !has("javac") {
        return;
    }
    let mut fixture = BuildFixture::new();
    assert_says(
        fixture.reject("s1.java", "public class Main {\n int x = y; }").message,
        "s1.java:2: cannot find",
    );
    assert_eq!(fixture.reject("empty.java", "").message, "no class has a main method");
}

#[test]
fn rust_builds_with_its_modules_in_an_old_edition_but_cannot_include_an_answer() {
    let mut fixture = BuildFixture::new();
    fixture.write("util.rs", "pub const X: u8 = 42;").write("1.ans", "42");
    let code = "mod util; fn main() { let async = util::X; println!(\"{}\", async); }";
    assert_says(fixture.answers("1 old.rs", code), "Rust 2015");
    let thief = fixture.reject("a.rs", "fn main() { print!(\"{}\", include_str!(\"1.ans\")); }");
    assert_says(thief.message, "1.ans is out of reach");
}
