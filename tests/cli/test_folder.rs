//! A problem given as a folder of tests, alone or through `--tests`.

use std::os::unix::fs::symlink;

use crate::doubling::{blames, c, failure, generator, printing, right, wrong};
use crate::support::{CommandOutput, TestDir, repo};

fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.write("right.c", right()).write("wrong.c", wrong());
    dir
}

fn judge(dir: &TestDir, more: &[&str]) -> CommandOutput {
    dir.run(&[&["judge", "--json"], more].concat())
}

#[test]
fn every_layout_is_judged_in_natural_order() {
    let dir = dir();
    for (n, input, answer) in [
        (9, "t/10.in", "t/10.ans"),
        (8, "t/9.IN", "t/9.Out"),
        (1, "t/deep/01", "t/deep/01.a"),
        (2, "t/input/input0.txt", "t/output/output0.txt"),
    ] {
        dir.write(input, format!("{n}\n")).write(answer, format!("{}\n", 2 * n));
    }
    assert_eq!(judge(&dir, &["t", "right.c"]).exits(0).entry()["tests"], 4);
    let found = failure(judge(&dir, &["t", "wrong.c"]), "WA");
    assert_eq!([&found["test"], &found["input"], &found["validity"]], ["9", "8\n", "supplied"]);
}

#[test]
fn a_file_without_its_partner_is_reported_and_never_counts_as_passed() {
    let dir = dir();
    dir.write("t/1.in", "1\n").write("t/1.ans", "2\n").write("t/2.in", "8\n").write("t/3.ans", "6\n");
    judge(&dir, &["t", "wrong.c"]).exits(2).warns("no answer file for 2.in").warns("no input file for 3.ans");
    std::fs::remove_file(dir.path("t/3.ans")).unwrap();
    failure(judge(&dir, &["t", "wrong.c", "--ref", "right.c"]), "WA");
    dir.write("t/2.ans", "");
    judge(&dir, &["t", "right.c"]).exits(1).warns("2.ans: the file is empty");
    dir.write("bare/1.in", "1\n");
    judge(&dir, &["bare", "wrong.c"]).exits(2).warns("no answer file for 1.in");
    judge(&dir, &["t", "wrong.c", "--tests", "bare"]).exits(2).warns("no answer file for 1.in");
}

#[test]
fn links_are_followed_but_not_in_circles_and_a_broken_one_is_an_error() {
    let dir = dir();
    dir.write("store/1.in", "8\n").write("store/1.ans", "16\n").write("t/2.ans", "16\n");
    for (target, link) in
        [("../store", "t/more"), ("../store/1.in", "t/2.in"), ("..", "t/up"), (".", "t/self")]
    {
        symlink(target, dir.path(link)).unwrap();
    }
    assert_eq!(judge(&dir, &["t", "right.c"]).exits(0).entry()["tests"], 2);
    symlink("gone", dir.path("t/3.in")).unwrap();
    judge(&dir, &["t", "right.c"]).exits(2).warns("3.in: it is a link that leads nowhere");
}

#[test]
fn saved_files_are_cleaned_with_one_note_unless_they_are_wanted_raw() {
    let dir = dir();
    dir.write("length.c", c(r#"int n = 0; while (getchar() != EOF) n++; printf("%d\n", n);"#));
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    dir.write("t/1.in", "7\r\n").write("t/1.ans", utf16("\u{feff}2\r\n"));
    dir.write("t/2.in", "7\r\n8\r\n").write("t/2.ans", "4");
    let ran =
        judge(&dir, &["t", "length.c", "--compare", "exact"]).exits(0).warns("the cleaned form of 2 tests");
    assert_eq!(ran.stderr.matches("CR LF").count(), 1, "{}", ran.stderr);
    assert_eq!(failure(judge(&dir, &["t", "length.c", "--raw"]), "WA")["actual"], "3\n");
}

#[test]
fn what_else_lies_in_a_contestant_s_folder_is_not_taken_for_tests() {
    let dir = dir();
    dir.write("gen.c", generator()).write("brute.c", right()).write("other/countercase.toml", "");
    for folder in [".git", "target", "node_modules", "countercase.out", "other"] {
        dir.write(&format!("{folder}/1.in"), "1\n").write(&format!("{folder}/1.ans"), "3\n");
    }
    dir.write("input.txt", "1\n").write("output.txt", "3\n").write("a.in", "1\n").write("a.out", b"\x7fELF");
    assert_eq!(judge(&dir, &[".", "right.c"]).exits(0).entry()["tests"], 101);
}

#[test]
fn an_answer_file_that_the_reference_contradicts_fails_no_right_program() {
    let dir = dir();
    dir.write("t/1.in", "8\n")
        .write("t/1.out", "17\n")
        .write("t/brute.c", right())
        .write("zero.c", printing("0"));
    blames(judge(&dir, &["t", "right.c"]), "reference", "not with the answer file of 1");
    failure(judge(&dir, &["t", "zero.c", "--no-shrink"]), "WA");
}

#[test]
fn a_built_in_problem_tidies_supplied_tests_and_vouches_for_their_answers() {
    let dir = TestDir::new();
    let faulty = repo("reference/worm/submissions/wrong_answer/tail_leaves_late.c");
    let on_tests = || judge(&dir, &["worm", &faulty, "--tests", "t"]);
    dir.write("t/1.in", "  1\r\n\r\n  n\r\n")
        .write("t/1.ans", "\r\nThe worm successfully made all 1 moves.\r\n");
    dir.write("t/2.in", "2\nNS\n0\n");
    let ran = on_tests().exits(0).warns("no answer file for 2.in").warns("outside the statement");
    assert_eq!(ran.entry()["tests"], 2);
    dir.write("t/2.ans", "The worm successfully made all 2 moves.\n");
    on_tests().exits(2).warns("2.ans");
}
