//! Sources as people write them, and the settings that decide how they are built.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{CommandOutput, TestDir, has};

const DOUBLES: &str =
    "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n";

/// A desk with a problem of one test in `double/`.
fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.write("double/1.in", "21\n").write("double/1.ans", "42\n");
    dir
}

/// `judge` with a cache that no other test has filled.
fn judge_apart(dir: &TestDir, args: &[&str]) -> Command {
    let mut command = dir.command(&[&["judge", "double", "--verbose"], args].concat());
    command.env("XDG_CACHE_HOME", dir.path("cache"));
    command
}

fn run(command: &mut Command) -> CommandOutput {
    command.output().unwrap().into()
}

fn script(dir: &TestDir, name: &str, text: &str) {
    dir.write("draft", text);
    // Made by another process, so that none of this one's children holds it open for writing.
    let installed = Command::new("install").arg("-D").args([dir.path("draft"), dir.path(name)]).status();
    assert!(installed.unwrap().success());
}

fn path_with(dir: &TestDir, folder: &str) -> String {
    format!("{}:{}", dir.path(folder).display(), std::env::var("PATH").unwrap())
}

#[track_caller]
fn assert_mentions(value: &Value, text: &str) {
    assert!(value.to_string().contains(text), "no {text:?} in {value}");
}

#[test]
fn a_second_run_compiles_nothing_until_the_compiler_changes() {
    let dir = dir();
    dir.write("a.c", DOUBLES);
    script(&dir, "bin/my-cc", "#!/bin/sh\nexec cc \"$@\"\n");
    let judge = || run(judge_apart(&dir, &["a.c"]).env("CC", dir.path("bin/my-cc"))).exits(0);
    judge().warns("compiled (my-cc");
    judge().warns("cached (my-cc");
    script(&dir, "bin/my-cc", "#!/bin/sh\nexec cc -O1 \"$@\"\n");
    judge().warns("compiled (my-cc");
}

#[test]
fn a_cache_that_cannot_be_written_costs_no_verdict() {
    let dir = dir();
    dir.write("a.c", DOUBLES).write("cache", "a file");
    run(&mut judge_apart(&dir, &["a.c"])).exits(0);
}

#[test]
fn a_shim_is_asked_once_until_its_settings_change() {
    if !has("python3") {
        return;
    }
    let dir = dir();
    dir.write("a.py", "print(2 * int(input()))");
    script(&dir, "shims/python3", "#!/bin/sh\necho >> asked\nPATH=${PATH#*:} exec python3 \"$@\"\n");
    let times_asked = || {
        run(judge_apart(&dir, &["a.py"]).env("PATH", path_with(&dir, "shims"))).exits(0);
        dir.read("asked").len()
    };
    assert_eq!([times_asked(), times_asked()], [1, 1]);
    dir.write(".tool-versions", "");
    assert_eq!(times_asked(), 2);
}

#[test]
fn a_program_that_cannot_be_built_here_gets_one_line_and_no_verdict() {
    let dir = dir();
    dir.write("a.c", DOUBLES).write("a.pas", "begin end.").write("a.exe", "MZ");
    for (name, cause) in [("a.c", "C needs no-such-cc"), ("a.pas", "unknown language"), ("a.exe", "Windows")]
    {
        let ran = run(dir.command(&["judge", "double", name]).env("CC", "no-such-cc")).exits(2).warns(cause);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1), "{ran:?}");
    }
}

#[test]
fn a_language_from_the_users_configuration_is_judged_and_a_problem_may_set_flags() {
    let dir = dir();
    let language = "format = 1\n[build.languages.shell]\nextensions = ['shell']\nrun = 'sh {source}'\n";
    dir.write("config/countercase/config.toml", language).write("a.shell", "read n; echo $((2 * n))");
    assert_eq!(dir.run(&["judge", "double", "a.shell", "--json"]).exits(0).entry()["language"], "shell");

    dir.write("double/countercase.toml", "[build.languages.c]\nflags = '-I ../library'\n");
    dir.write("library/doubles.h", DOUBLES).write("work/a.c", "#include <doubles.h>");
    dir.run(&["judge", "double", "work/a.c"]).exits(0);
}

#[test]
fn a_program_that_opens_files_is_judged_on_them_unless_the_problem_names_others() {
    let dir = dir();
    let opening = r#"freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout); int n"#;
    dir.write("a.c", DOUBLES.replace("int n", opening));
    dir.run(&["judge", "double", "a.c"])
        .exits(0)
        .prints("judged on the files that it opens (in.txt, out.txt)");
    dir.run(&["judge", "double", "a.c", "--input-file", "a.in", "--output-file", "a.out"])
        .exits(1)
        .prints("the problem's input is in a.in");
    dir.run(&["judge", "double", "a.c", "--input-file", "in.txt", "--output-file", "out.txt"]).exits(0);
}

#[test]
fn an_answer_beside_the_source_cannot_be_included() {
    let dir = dir();
    dir.write("double/a.c", "#include <stdio.h>\nint main() { printf(\"%d\\n\",\n#include \"1.ans\"\n); }");
    dir.run(&["judge", "double", "double/a.c", "--sandbox", "off"]).exits(0);
    let entry = dir.run(&["judge", "double", "double/a.c", "--json"]).exits(1).entry();
    assert_eq!(entry["verdict"], "CE");
    assert_mentions(&entry, "1.ans is out of reach");
}

#[test]
fn sanitize_rejects_an_overflow_that_happens_to_pass() {
    let dir = dir();
    dir.write("a.c", DOUBLES.replace("printf", "volatile int big = n * 1000000000; printf"));
    dir.run(&["judge", "double", "a.c"]).exits(0);
    let entry = dir.run(&["judge", "double", "a.c", "--sanitize", "--json"]).exits(1).entry();
    assert_eq!(entry["verdict"], "RE");
    assert_mentions(&entry["failure"]["hints"], "a.c:2: signed integer overflow");
}

#[test]
fn the_standard_header_is_precompiled_for_a_class_but_not_for_a_first_run() {
    if !has("g++") {
        return;
    }
    // A small header of that name keeps the test quick, and marks the builds that read its text.
    let dir = dir();
    let header =
        "#pragma message \"parsed\"\n#include <stdio.h>\n#ifndef _GLIBCXX_FUTURE\nint promise;\n#endif\n";
    dir.write("library/bits/stdc++.h", header);
    let precompiled = || {
        let builds = fs::read_dir(dir.path("cache/countercase/builds")).unwrap();
        builds.filter(|build| build.as_ref().unwrap().path().join("bits/stdc++.h.gch").exists()).count()
    };
    let judge = |path| run(judge_apart(&dir, &[path, "--json"]).env("CPATH", dir.path("library")));
    let doubles = DOUBLES.split_once('\n').unwrap().1;
    for student in 0..7 {
        dir.write(&format!("class/{student}.cpp"), format!("#include <bits/stdc++.h>\n{doubles}"));
    }
    judge("class/0.cpp").exits(0);
    assert_eq!(precompiled(), 0);
    judge("class").exits(0);
    assert_eq!(precompiled(), 1);

    dir.write("broken.cpp", "#include <bits/stdc++.h>\nint x = missing;\n");
    let report = judge("broken.cpp").exits(1).stdout;
    assert!(report.contains("missing") && !report.contains("parsed"), "{report}");

    // What was left out of it is there for any program that could tell.
    dir.write("library/own.h", "int copy = promise;\n");
    for (code, status) in [
        ("int copy = promise;", 0),
        ("#define JOINED pro##mise\nint copy = JOINED;", 0),
        ("#include <own.h>", 0),
        ("double promise;", 1),
    ] {
        dir.write("telling.cpp", format!("#include <bits/stdc++.h>\n{code}\n{doubles}"));
        judge("telling.cpp").exits(status);
    }
}
