//! Sources as people write them, and the settings that decide how they are built.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{Desk, Ran, has};

const DOUBLES: &str =
    "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n";

/// A desk with a problem of one test in `double/`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("double/1.in", "21\n").write("double/1.ans", "42\n");
    desk
}

/// `judge` with a cache that no other test has filled.
fn judge_apart(desk: &Desk, args: &[&str]) -> Command {
    let mut command = desk.command(&[&["judge", "double", "--verbose"], args].concat());
    command.env("XDG_CACHE_HOME", desk.path("cache"));
    command
}

fn run(command: &mut Command) -> Ran {
    command.output().unwrap().into()
}

fn script(desk: &Desk, name: &str, text: &str) {
    desk.write("draft", text);
    // Made by another process, so that none of this one's children holds it open for writing.
    let installed = Command::new("install").arg("-D").args([desk.path("draft"), desk.path(name)]).status();
    assert!(installed.unwrap().success());
}

fn path_with(desk: &Desk, folder: &str) -> String {
    format!("{}:{}", desk.path(folder).display(), std::env::var("PATH").unwrap())
}

#[track_caller]
fn assert_mentions(value: &Value, text: &str) {
    assert!(value.to_string().contains(text), "no {text:?} in {value}");
}

#[test]
fn a_second_run_compiles_nothing_until_the_compiler_changes() {
    let desk = desk();
    desk.write("a.c", DOUBLES);
    script(&desk, "bin/my-cc", "#!/bin/sh\nexec cc \"$@\"\n");
    let judge = || run(judge_apart(&desk, &["a.c"]).env("CC", desk.path("bin/my-cc"))).exits(0);
    judge().warns("compiled (my-cc");
    judge().warns("cached (my-cc");
    script(&desk, "bin/my-cc", "#!/bin/sh\nexec cc -O1 \"$@\"\n");
    judge().warns("compiled (my-cc");
}

#[test]
fn a_cache_that_cannot_be_written_costs_no_verdict() {
    let desk = desk();
    desk.write("a.c", DOUBLES).write("cache", "a file");
    run(&mut judge_apart(&desk, &["a.c"])).exits(0);
}

#[test]
fn a_shim_is_asked_once_until_its_settings_change() {
    if !has("python3") {
        return;
    }
    let desk = desk();
    desk.write("a.py", "print(2 * int(input()))");
    script(&desk, "shims/python3", "#!/bin/sh\necho >> asked\nPATH=${PATH#*:} exec python3 \"$@\"\n");
    let times_asked = || {
        run(judge_apart(&desk, &["a.py"]).env("PATH", path_with(&desk, "shims"))).exits(0);
        desk.read("asked").len()
    };
    assert_eq!([times_asked(), times_asked()], [1, 1]);
    desk.write(".tool-versions", "");
    assert_eq!(times_asked(), 2);
}

#[test]
fn a_program_that_cannot_be_built_here_gets_one_line_and_no_verdict() {
    let desk = desk();
    desk.write("a.c", DOUBLES).write("a.pas", "begin end.").write("a.exe", "MZ");
    for (name, cause) in [("a.c", "C needs no-such-cc"), ("a.pas", "unknown language"), ("a.exe", "Windows")]
    {
        let ran = run(desk.command(&["judge", "double", name]).env("CC", "no-such-cc")).exits(2).warns(cause);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1), "{ran:?}");
    }
}

#[test]
fn a_language_from_the_users_configuration_is_judged_and_a_problem_may_set_flags() {
    let desk = desk();
    let language = "format = 1\n[build.languages.shell]\nextensions = ['shell']\nrun = 'sh {source}'\n";
    desk.write("config/countercase/config.toml", language).write("a.shell", "read n; echo $((2 * n))");
    assert_eq!(desk.run(&["judge", "double", "a.shell", "--json"]).exits(0).entry()["language"], "shell");

    desk.write("double/countercase.toml", "[build.languages.c]\nflags = '-I ../library'\n");
    desk.write("library/doubles.h", DOUBLES).write("work/a.c", "#include <doubles.h>");
    desk.run(&["judge", "double", "work/a.c"]).exits(0);
}

#[test]
fn a_program_that_opens_files_is_judged_on_them_unless_the_problem_names_others() {
    let desk = desk();
    let opening = r#"freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout); int n"#;
    desk.write("a.c", DOUBLES.replace("int n", opening));
    desk.run(&["judge", "double", "a.c"])
        .exits(0)
        .prints("judged on the files that it opens (in.txt, out.txt)");
    desk.run(&["judge", "double", "a.c", "--input-file", "a.in", "--output-file", "a.out"])
        .exits(1)
        .prints("the problem's input is in a.in");
    desk.run(&["judge", "double", "a.c", "--input-file", "in.txt", "--output-file", "out.txt"]).exits(0);
}

#[test]
fn an_answer_beside_the_source_cannot_be_included() {
    let desk = desk();
    desk.write("double/a.c", "#include <stdio.h>\nint main() { printf(\"%d\\n\",\n#include \"1.ans\"\n); }");
    desk.run(&["judge", "double", "double/a.c", "--sandbox", "off"]).exits(0);
    let entry = desk.run(&["judge", "double", "double/a.c", "--json"]).exits(1).entry();
    assert_eq!(entry["verdict"], "CE");
    assert_mentions(&entry, "1.ans is out of reach");
}

#[test]
fn sanitize_rejects_an_overflow_that_happens_to_pass() {
    let desk = desk();
    desk.write("a.c", DOUBLES.replace("printf", "volatile int big = n * 1000000000; printf"));
    desk.run(&["judge", "double", "a.c"]).exits(0);
    let entry = desk.run(&["judge", "double", "a.c", "--sanitize", "--json"]).exits(1).entry();
    assert_eq!(entry["verdict"], "RE");
    assert_mentions(&entry["failure"]["hints"], "a.c:2: signed integer overflow");
}

#[test]
fn the_standard_header_is_precompiled_for_a_class_but_not_for_a_first_run() {
    if !has("g++") {
        return;
    }
    // A small header of that name keeps the test quick, and marks the builds that read its text.
    let desk = desk();
    desk.write("library/bits/stdc++.h", "#pragma message \"parsed\"\n#include <stdio.h>\n");
    let precompiled = || {
        let builds = fs::read_dir(desk.path("cache/countercase/builds")).unwrap();
        builds.filter(|build| build.as_ref().unwrap().path().join("bits/stdc++.h.gch").exists()).count()
    };
    let judge = |path| run(judge_apart(&desk, &[path, "--json"]).env("CPATH", desk.path("library")));
    for student in 0..7 {
        desk.write(&format!("class/{student}.cpp"), format!("#include <bits/stdc++.h>\n{DOUBLES}"));
    }
    judge("class/0.cpp").exits(0);
    assert_eq!(precompiled(), 0);
    judge("class").exits(0);
    assert_eq!(precompiled(), 1);

    desk.write("broken.cpp", "#include <bits/stdc++.h>\n#include \"missing.h\"\n");
    let report = judge("broken.cpp").exits(1).stdout;
    assert!(report.contains("missing.h") && !report.contains("parsed"), "{report}");
}
