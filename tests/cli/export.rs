//! `export`: what goes into a package, when it refuses, and that the package judges as its problem does.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::fixtures::{sum_problem, sum_where};
use crate::support::{CommandOutput, TestDir, has};

/// Every file in and below a folder, by its path from there.
fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(
                files_under(&entry.path()).into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

fn paths_under(dir: &TestDir, folder: &str) -> Vec<String> {
    files_under(&dir.path(folder)).into_keys().collect()
}

/// A folder of tests with a right program, which exports quickly.
fn small_problem() -> TestDir {
    let dir = TestDir::new();
    dir.write("sum/sample.in", "2\n1 2\n").write("sum/sample.ans", "3\n");
    dir.write("sum/large one.in", "2\n60 9\n").write("sum/large one.ans", "69\n");
    dir.write("sum/brute.c", sum_where("1"));
    dir
}

fn export(dir: &TestDir, flags: &[&str]) -> CommandOutput {
    dir.run(&[&["export", "sum", "--out", "pkg"], flags].concat())
}

/// Whether the exported package takes `output` for the sample of `small_problem`.
fn package_accepts(dir: &TestDir, output: &str) -> bool {
    let ran = dir.feed(&["check", "pkg", "pkg/data/sample/01-sample.in", "-"], output);
    assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
    ran.code == Some(0)
}

/// Each of `reference/` gets, in the package, the verdict that its first line gives for the built-in problem.
fn built_in_package_judges_alike(problem: &str, out: &str) {
    if !["g++", "python3", "javac", "rustc"].into_iter().all(has) {
        return;
    }
    let dir = TestDir::new();
    // The check takes those that break a limit up to it on every test.
    let limits = ["--time-limit", "1", "--memory-limit", "128"];
    let exported = dir.run(&[&["export", problem, "--out", out], &limits[..]].concat()).exits(0);
    assert_eq!(exported.stderr.lines().find(|line| !line.contains("protections")), None);
    let report = dir.run(&["judge", out, "--json"]).exits(0).json();
    let entries = report["submissions"].as_array().unwrap();
    let sources = files_under(crate::support::repo(&format!("reference/{problem}/submissions")).as_ref());
    assert_eq!(entries.len(), sources.len());
    for entry in entries {
        let source = String::from_utf8_lossy(&sources[entry["name"].as_str().unwrap()]);
        let verdict = source.split([' ', ':']).nth(1).unwrap().replace("PE", "WA");
        assert_eq!(entry["verdict"], verdict, "{}", entry["name"]);
    }
}

#[test]
fn the_exported_worm_package_accepts_and_rejects_what_the_built_in_problem_does() {
    built_in_package_judges_alike("worm", "worm.zip");
}

#[test]
fn the_exported_maze_package_accepts_and_rejects_what_the_built_in_problem_does() {
    built_in_package_judges_alike("abbott", "mazes");
}

#[test]
fn a_user_s_problem_exports_and_is_told_what_it_lacks() {
    let dir = small_problem();
    let ran = export(&dir, &["--time-limit", "1.5", "--memory-limit", "64"]).exits(0);
    ran.prints("2 tests and 1 submission").warns("has no statement").warns("has no input validator");
    let wanted = [
        ".timelimit",
        "data/sample/01-sample.ans",
        "data/sample/01-sample.in",
        "data/secret/01-large-one.ans",
        "data/secret/01-large-one.in",
        "domjudge-problem.ini",
        "problem.yaml",
        "submissions/accepted/brute.c",
    ];
    assert_eq!(paths_under(&dir, "pkg"), wanted);
    assert_eq!(dir.read("pkg/.timelimit"), "1.5\n");
    assert_eq!(dir.read("pkg/domjudge-problem.ini"), "name = \"sum\"\ntimelimit = 1.5\n");
    let yaml = "limits:\n  memory: 64\n  output: 8\nvalidation: default\nvalidator_flags: case_sensitive\n#";
    assert!(dir.read("pkg/problem.yaml").starts_with(yaml));

    dir.write("sum/statement.tex", "\\problemname{Sums}\n");
    assert!(!export(&dir, &[]).exits(0).stderr.contains("statement"));
    assert_eq!(dir.read("pkg/problem_statement/problem.en.tex"), "\\problemname{Sums}\n");
}

#[test]
fn the_same_problem_gives_the_same_bytes_as_a_folder_and_as_a_zip() {
    let (first, second) = (sum_problem(), sum_problem());
    for (dir, jobs) in [(&first, "1"), (&second, "3")] {
        export(dir, &["-j", jobs]).exits(0).warns("has no sample");
        dir.run(&["export", "sum", "--out", "pkg.zip", "-j", jobs]).exits(0);
    }
    let zip = fs::read(first.path("pkg.zip")).unwrap();
    assert!(zip == fs::read(second.path("pkg.zip")).unwrap());
    zip::ZipArchive::new(std::io::Cursor::new(zip)).unwrap().extract(first.path("unzipped")).unwrap();
    let folder = files_under(&first.path("pkg"));
    assert!(folder == files_under(&second.path("pkg")) && folder == files_under(&first.path("unzipped")));
}

#[test]
fn only_an_unchanged_earlier_export_is_replaced() {
    let dir = small_problem();
    let refuses = |out: &str| {
        let before = files_under(&dir.path(""));
        dir.run(&["export", "sum", "--out", out, "--force"]).exits(2).warns("choose another --out");
        assert!(before == files_under(&dir.path("")));
    };
    dir.write("mine/notes.txt", "keep").write("mine.zip", "keep").write("file", "keep");
    ["mine", "mine.zip", "file", "sum"].into_iter().for_each(refuses);
    dir.run(&["export", "sum", "--out", "."]).exits(2).warns("the folder that you are in");

    for (path, text) in
        [("pkg/.hidden", ""), ("pkg/data/sample/01-sample.ans", "4\n"), ("pkg/problem.yaml", "{}")]
    {
        export(&dir, &[]).exits(0);
        dir.write(path, text);
        refuses("pkg");
        fs::remove_dir_all(dir.path("pkg")).unwrap();
    }

    for out in ["pkg", "pkg.zip"] {
        dir.run(&["export", "sum", "--out", out]).exits(0);
        dir.run(&["export", "sum", "--out", out, "--tests", "sum/sample.in"])
            .exits(0)
            .warns("no secret test");
    }
    assert!(!dir.path("pkg/data/secret").exists());
    assert!(!paths_under(&dir, "").iter().any(|path| path.starts_with('.')));
}

#[test]
fn export_refuses_while_a_wrong_submission_passes_unless_forced() {
    let dir = small_problem();
    dir.write("sum/submissions/wrong_answer/no_sevens.c", sum_where("x != 7"));
    export(&dir, &[])
        .exits(1)
        .warns("wrong_answer/no_sevens.c is meant to be wrong, but passes")
        .warns("--kill");
    assert!(!dir.path("pkg").exists());
    export(&dir, &["--force"]).exits(0).warns("warning: wrong_answer/no_sevens.c");
    assert!(dir.path("pkg/submissions/wrong_answer/no_sevens.c").exists());

    dir.write("sum/seven.in", "1\n7\n").write("sum/seven.ans", "7\n");
    export(&dir, &[]).exits(0);
    dir.run(&["judge", "pkg"]).exits(0);
}

#[test]
fn export_refuses_while_a_right_submission_fails_or_a_test_is_not_valid() {
    let dir = small_problem();
    dir.write(
        "no_sixty.c",
        "#include <stdio.h>\nint main(void) { int x; return scanf(\"%*d%d\", &x) < 1 || x == 60; }",
    );
    export(&dir, &["--validator", "no_sixty.c"]).exits(1).warns("test large one is not valid");
    dir.write("sum/submissions/accepted/small.c", sum_where("x < 50"));
    export(&dir, &[]).exits(1).warns("accepted/small.c is meant to be right, but gets WA on large one");
    assert!(!dir.path("pkg").exists());
}

#[test]
fn wrong_submissions_are_filed_by_their_verdicts_under_names_that_the_format_allows() {
    let dir = small_problem();
    dir.write("wrong/Ann Lee.C", sum_where("x < 50")).write("wrong/ann-lee.c", sum_where("x > 50"));
    dir.write("sum/submissions/wrong_answer/exits.c", "int main(void) { return 3; }");
    dir.write("sum/submissions/loose.c", sum_where("0"));
    let ran = export(&dir, &["--kill", "wrong"]).exits(0);
    ran.warns("exits.c gets RE on sample, so it goes into run_time_error").warns("not checked: loose.c");
    let wanted =
        ["accepted/brute.c", "run_time_error/exits.c", "wrong_answer/Ann-Lee.c", "wrong_answer/ann-lee-2.c"];
    assert_eq!(paths_under(&dir, "pkg/submissions"), wanted);
}

#[test]
fn a_java_submission_gets_the_file_name_of_its_class() {
    if !has("javac") {
        return;
    }
    let dir = small_problem();
    dir.write("s18.java", "public class Main { public static void main(String[] args) {} }");
    export(&dir, &["--kill", "s18.java"]).exits(0);
    assert_eq!(paths_under(&dir, "pkg/submissions/wrong_answer"), ["s18/Main.java"]);
}

#[test]
fn the_package_compares_as_the_problem_does() {
    let dir = small_problem();
    let outputs = ["3\n", "3 \r\n\n", " 3\n", "3.0001\n", "3.1\n"];
    for (flags, verdicts) in [
        (["--compare", "exact"], [true, false, false, false, false]),
        (["--compare", "lines"], [true, true, false, false, false]),
        (["--compare", "tokens"], [true, true, true, false, false]),
        (["--tolerance", "0.001"], [true, true, true, true, false]),
    ] {
        export(&dir, &flags).exits(0);
        assert_eq!(outputs.map(|output| package_accepts(&dir, output)), verdicts, "{flags:?}");
    }
}

/// In testlib's protocol. It allows the error that its first argument gives, fails on a negative
/// number, and dies as Python does on a large one.
const CHECKER: &str = r#"#include "../lib/near.h"
int main(int argc, char **argv) {
    if (argc != 5) return 3;
    int found, wanted = 0;
    if (fscanf(fopen(argv[3], "r"), "%d", &found) != 1) return 2;
    if (found < 0 || fscanf(fopen(argv[4], "r"), "%d", &wanted) != 1) return 3;
    if (found > 99) fputs("Traceback (most recent call last):\n", stderr);
    fprintf(stderr, "Error: off by %d\n", found - wanted);
    return !near(found, wanted, atoi(argv[1]));
}
"#;
const NEAR: &str =
    "#include <stdio.h>\n#include <stdlib.h>\nint near(int a, int b, int by) { return abs(a - b) <= by; }\n";

#[test]
fn a_testlib_checker_and_validator_speak_the_package_s_protocol_without_their_old_folder() {
    let dir = small_problem();
    dir.write("parts/it's near.c", CHECKER).write("lib/near.h", NEAR);
    dir.write("sum/validator.c", "#include <stdio.h>\nint main(void) { return getchar() != '2'; }");
    export(&dir, &["--checker", "\"parts/it's near.c\" 2"]).exits(0);
    let wanted = ["build", "it-s-near.c", "near.h", "run"].map(|name| format!("it-s-near/{name}"));
    assert_eq!(paths_under(&dir, "pkg/output_validators"), wanted);
    for folder in ["parts", "lib", "sum"] {
        fs::remove_dir_all(dir.path(folder)).unwrap();
    }

    assert_eq!(["3", "5", "6", "x"].map(|output| package_accepts(&dir, output)), [true, true, false, false]);
    let check = ["check", "pkg", "pkg/data/sample/01-sample.in", "-"];
    dir.feed(&check, "9").exits(1).prints("off by 6");
    dir.feed(&check, "-1").exits(2).warns("JE");
    dir.feed(&check, "100").exits(2).warns("JE");
    dir.feed(&["validate", "pkg"], "2\n1 1\n").exits(0);
    dir.feed(&["validate", "pkg"], "1\n1\n").exits(1);
}

#[test]
fn a_checker_in_the_package_s_protocol_is_shipped_as_it_is() {
    let dir = small_problem();
    let checker = crate::support::repo("reference/worm/output_validators/compare_lines.c");
    export(&dir, &["--checker", &checker]).exits(0);
    assert_eq!(paths_under(&dir, "pkg/output_validators"), ["compare_lines.c"]);
}

#[test]
fn a_newer_package_becomes_a_legacy_one_that_keeps_its_groups_flags() {
    let dir = TestDir::new();
    let yaml = "problem_format_version: 2025-09\nname: {en: 'Sums \"$1\"'}\ncredits: {authors: [A, B]}\n";
    dir.write("sum/problem.yaml", format!("{yaml}limits: {{time_limit: 2}}\n"));
    dir.write("sum/statement/problem.en.md", "Add.").write("sum/submissions/accepted/all.c", sum_where("1"));
    dir.write("sum/submissions/rejected/none.c", sum_where("0"));
    for (test, answer) in [("sample/1", "3"), ("secret/a/1", "3"), ("secret/b/1", "3.4")] {
        dir.write(&format!("sum/data/{test}.in"), "2\n1 2\n").write(&format!("sum/data/{test}.ans"), answer);
    }
    dir.write("sum/data/secret/b/test_group.yaml", "output_validator_args: [float_tolerance, '0.5']\n");
    export(&dir, &[]).exits(0).warns("its plain text is set in LaTeX");
    assert!(dir.read("pkg/problem.yaml").starts_with("name: Sums \"$1\"\nauthor: A, B\n"));
    assert_eq!(dir.read("pkg/domjudge-problem.ini"), "name = \"Sums 1\"\ntimelimit = 2\n");
    assert_eq!(
        dir.read("pkg/data/secret/group02/testdata.yaml"),
        "output_validator_flags: float_tolerance 5e-1\n"
    );
    assert!(dir.path("pkg/submissions/wrong_answer/none.c").exists());
    dir.run(&["judge", "pkg"]).exits(0);
}
