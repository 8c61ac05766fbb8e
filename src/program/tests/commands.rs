//! Executables, scripts, commands and folders that build themselves.

use super::*;
use crate::testing::has;

#[test]
fn an_executable_runs_with_its_own_library_and_without_an_exec_bit() {
    let mut fixture = BuildFixture::new();
    fixture.write("lib.c", "int x(void) { return 42; }").cc("-shared -fPIC lib.c -o libx.so");
    fixture.write("a.c", "#include <stdio.h>\nint x(void); int main() { printf(\"%d\", x()); }");
    fixture.cc("a.c -L. -lx -Wl,-rpath,$ORIGIN -o dynamic");
    let program = fixture.ready("dynamic", Purpose::Submission);
    assert_eq!(fixture.output(&program), "42");
    assert_says(
        fixture.answers("unmarked", fs::read(fixture.path("dynamic")).unwrap()),
        "not marked executable",
    );
    assert_says(fixture.error("libx.so"), "not a program");

    fs::remove_file(fixture.path("libx.so")).unwrap();
    let program = fixture.ready("dynamic", Purpose::Submission);
    let error = program.run(&mut executor(SandboxMode::Auto), RunRequest::default()).unwrap_err();
    assert_says(error.to_string(), "libx.so");
}

#[test]
fn a_file_that_cannot_run_here_is_an_error_and_no_verdict() {
    let mut fixture = BuildFixture::new();
    fixture.write("a.c", ANSWER_IN_C).cc("a.c -o native");
    let native = fs::read(fixture.path("native")).unwrap();
    let mut foreign = native.clone();
    foreign[18] = 8;
    for (name, bytes, cause) in [
        ("a.exe", &b"MZ\x90\0"[..], "Windows"),
        ("foreign", &foreign, "another kind of processor"),
        ("cut", &native[..2000], "cut short"),
        ("a.pas", b"begin end.", "unknown language"),
        ("script", b"#!/no/such-interpreter\n", "such-interpreter"),
    ] {
        fixture.write(name, bytes);
        assert_says(fixture.error(name), cause);
    }
}

#[test]
fn a_command_that_cannot_work_says_why() {
    let mut fixture = BuildFixture::new();
    for (text, cause) in [
        ("gen.py {seed}", "gen.py: no such file"),
        ("python3 gen.py", "gen.py: no such file"),
        ("no-such-tool 1", "`no-such-tool` was found"),
        ("seq 5 | sort", "not run by a shell"),
        ("seq '5", "never closed"),
        (" ", "names no program"),
    ] {
        assert_says(fixture.error(text), cause);
    }
}

#[test]
fn placeholders_are_filled_and_named_files_can_be_read() {
    let mut fixture = BuildFixture::new();
    fixture.write("my gen.c", "int puts(); int main(int n, char **v) { while (--n) puts(*++v); }");
    fixture.write("words.txt", "a b\n").write("gen.sh", "cat \"$(dirname \"$0\")/words.txt\" | tr a $1\n");
    fixture.write("gen.py", "import sys, pathlib\nprint(pathlib.Path(__file__).with_name('words.txt').read_text()[0], sys.argv[1])");
    let python = has("python3").then_some(("python3 gen.py {size}", "a 30\n"));
    let commands = [
        ("'my gen.c' -n={size} '{seed} $HOME'", "-n=30\n7 $HOME\n"),
        ("cat words.txt", "a b\n"),
        ("gen.sh {seed}", "7 b\n"),
    ];
    for (text, output) in commands.into_iter().chain(python) {
        let program = fixture.ready(text, Purpose::Helper);
        assert_eq!(program.takes("size"), text.contains("{size}"));
        let run =
            program.run_with(&[("seed", "7"), ("size", "30")], &mut fixture.executor, RunRequest::default());
        assert_eq!(String::from_utf8(run.unwrap().stdout).unwrap(), output, "{text}");
    }
}

#[test]
fn a_folder_may_bring_its_own_build_and_run_scripts() {
    let mut fixture = BuildFixture::new();
    fixture.write(
        "v/build",
        "#!/bin/sh\nset -e\ncc a.c -o a\nprintf '#!/bin/sh\\n%s/a' \"$PWD\" > run\nchmod +x run\n",
    );
    fixture
        .write("v/a.c", ANSWER_IN_C)
        .write("w/run", "#!/bin/sh\ncat \"$(dirname \"$0\")/data\"")
        .write("w/data", "42");
    for folder in ["v", "w"] {
        let program = fixture.ready(folder, Purpose::Helper);
        assert_eq!(fixture.output(&program), "42");
    }
    fixture.write("v/a.c", "broken");
    assert!(matches!(fixture.build("v", Purpose::Helper).unwrap(), Built::Rejected(_)));
}

#[test]
fn a_part_comes_from_a_fork_server_unless_it_starts_processes() {
    let mut fixture = BuildFixture::new();
    fixture
        .write("plain.c", ANSWER_IN_C)
        .write("forks.c", "int system(); int main() { system(\"echo 42\"); }");
    for (name, forked) in [("plain", true), ("forks", false)] {
        fixture.cc(&format!("-w {name}.c -o {name}"));
        for text in [format!("{name}.c"), name.to_owned()] {
            let program = fixture.ready(&text, Purpose::Helper);
            let run = fixture.run(&program, "");
            assert_eq!((run.stdout.as_slice(), run.forked), (b"42\n".as_slice(), forked), "{text}");
        }
    }
}

#[test]
fn a_digest_follows_the_contents_and_not_the_place() {
    let fixture = BuildFixture::new();
    for folder in ["a", "b"] {
        fixture.write(&format!("{folder}/s.c"), "#include \"h.h\"").write(&format!("{folder}/h.h"), "");
    }
    let digest = |text| fixture.source(text).digest().unwrap();
    assert_eq!([digest("a/s.c"), digest("a")], [digest("b/s.c"), digest("b")]);
    assert_ne!(digest("a/s.c"), digest("a/s.c 1"));
    fixture.write("b/h.h", " ");
    assert_ne!(digest("a/s.c"), digest("b/s.c"));
    assert_ne!(digest("a"), digest("b"));
}
