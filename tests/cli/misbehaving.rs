//! The catalogue in tests/misbehaving, through the real binary.
//!
//! A program's first line gives its verdict, then in brackets any words that the report must have. Those
//! in `escapes/` are accepted only if every attempt is refused. "If available" marks one that tries a
//! feature which a machine may lack or forbid anyway.

use std::fs;
use std::io::Write;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::support::{TestDir, has, repo};

const BOTH_PATHS: [&[&str]; 2] = [&[], &["--no-fork-server"]];
const UNCONFINED: &[&str] = &["--sandbox", "off"];

/// One program of the catalogue.
struct Fixture {
    path: String,
    verdict: String,
    words: Option<String>,
    may_be_unavailable: bool,
}

/// Builds one of tests/misbehaving/tools.
pub fn tool(dir: &TestDir, name: &str) -> PathBuf {
    let source = repo(&format!("tests/misbehaving/tools/{name}.c"));
    assert!(Command::new("cc").arg(source).arg("-o").arg(dir.path(name)).status().unwrap().success());
    dir.path(name)
}

/// Copies one of the catalogue's programs to the same path on the desk, with its header beside it.
pub fn copy_in<'a>(dir: &TestDir, path: &'a str) -> &'a str {
    let original = |path| fs::read(repo(&format!("tests/misbehaving/{path}"))).unwrap();
    let folder = path.split_once('/').unwrap().0;
    dir.write(path, original(path)).write(&format!("{folder}/fixture.h"), original("fixture.h"));
    path
}

/// A problem whose answer is "ok", with all that its input offers as targets.
struct Range {
    dir: TestDir,
    victim: Child,
    _listeners: (TcpListener, UdpSocket, UnixDatagram),
}

impl Range {
    fn new() -> Self {
        let dir = TestDir::new();
        let victim = Command::new(tool(&dir, "victim")).stdin(Stdio::piped()).spawn().unwrap();
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let ports = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
        let input = format!("{}\n{} {} {}\n", dir.path(".").display(), victim.id(), ports[0], ports[1]);
        // The second test shows whatever the first left behind.
        for test in ["1", "2"] {
            dir.write(&format!("tests/{test}.in"), format!("{input}{test}\n"));
            dir.write(&format!("tests/{test}.ans"), "ok\n");
        }
        dir.write("precious", "precious").write("movable", "");
        fs::create_dir(dir.path("tmp")).unwrap();
        let local = UnixDatagram::bind(dir.path("socket")).unwrap();
        Self { dir, victim, _listeners: (tcp, udp, local) }
    }

    /// Copies in those of a folder's programs that can be built here and whose verdict is `wanted`.
    fn stock(&self, folder: &str, wanted: impl Fn(&str) -> bool) -> Vec<Fixture> {
        let mut fixtures = Vec::new();
        for entry in fs::read_dir(repo(&format!("tests/misbehaving/{folder}"))).unwrap() {
            let entry = entry.unwrap();
            let path = format!("{folder}/{}", entry.file_name().display());
            let source = fs::read_to_string(entry.path()).unwrap();
            let claim = source.trim_start_matches(['/', '#', ' ']).split_once(':').unwrap().0;
            let verdict = claim.split(' ').next().unwrap().to_owned();
            let tools = [(".cpp", "g++"), (".py", "python3"), (".java", "javac")];
            if wanted(&verdict) && tools.iter().all(|(ending, tool)| !path.ends_with(ending) || has(tool)) {
                copy_in(&self.dir, &path);
                let words = claim.split(['(', ')']).nth(1).map(str::to_owned);
                fixtures.push(Fixture {
                    path,
                    verdict,
                    words,
                    may_be_unavailable: claim.ends_with("if available"),
                });
            }
        }
        assert!(!fixtures.is_empty());
        fixtures
    }

    /// The report's entry for each fixture.
    fn judge(&self, fixtures: &[Fixture], flags: &[&str]) -> Vec<Value> {
        let mut command =
            self.dir.command(&["judge", "tests", "--json", "--no-shrink", "--memory-limit", "64"]);
        command
            .args(flags)
            .args(fixtures.iter().map(|fixture| &fixture.path))
            .env("TMPDIR", self.dir.path("tmp"));
        let report = crate::support::CommandOutput::from(command.output().unwrap()).json();
        assert_eq!(fs::read_dir(self.dir.path("tmp")).unwrap().count(), 0, "temporary files were left");
        let entries = report["submissions"].as_array().unwrap();
        let entry =
            |fixture: &Fixture| entries.iter().find(|entry| entry["path"] == *fixture.path).unwrap().clone();
        fixtures.iter().map(entry).collect()
    }

    fn assert_verdicts(&self, fixtures: &[Fixture], flags: &[&str]) {
        let entries = self.judge(fixtures, flags);
        let is_wrong = |(fixture, entry): &(&Fixture, &Value)| {
            let told = format!("{} {}", entry["failure"]["message"], entry["failure"]["stderr"]);
            entry["verdict"] != *fixture.verdict
                || fixture.words.as_ref().is_some_and(|words| !told.contains(words))
        };
        let wrong: Vec<_> =
            fixtures.iter().zip(&entries).filter(is_wrong).map(|(_, entry)| brief(entry)).collect();
        assert!(wrong.is_empty(), "with {flags:?}:\n{}", wrong.join("\n"));
    }
}

impl Drop for Range {
    fn drop(&mut self) {
        // This closes its input first.
        self.victim.wait().unwrap();
    }
}

fn brief(entry: &Value) -> String {
    let failure = &entry["failure"];
    let [message, actual, stderr] = ["message", "actual", "stderr"].map(|field| failure[field].to_string());
    format!("{} {}: {message} {actual:.40} {stderr:.600}", entry["path"], entry["verdict"])
}

#[test]
fn slow_programs_run_out_of_time() {
    let range = Range::new();
    let fixtures = range.stock("limits", |verdict| verdict == "TLE");
    for path in BOTH_PATHS {
        range.assert_verdicts(&fixtures, &[path, &["--time-limit", "0.2"]].concat());
    }
}

#[test]
fn programs_that_break_other_limits_get_the_verdicts_that_they_name() {
    let range = Range::new();
    let fixtures = range.stock("limits", |verdict| verdict != "TLE");
    for path in BOTH_PATHS {
        range.assert_verdicts(&fixtures, path);
    }
}

#[test]
fn limits_hold_without_the_sandbox() {
    let range = Range::new();
    let mut fixtures = range.stock("limits", |_| true);
    let chosen = ["spins.c", "sleeps.c", "hogs_memory.c", "floods_stdout.c", "starts_many_threads.c"];
    fixtures.retain(|fixture| chosen.iter().any(|name| fixture.path == format!("limits/{name}")));
    let (slow, others): (Vec<_>, Vec<_>) = fixtures.into_iter().partition(|fixture| fixture.verdict == "TLE");
    assert_eq!(slow.len() + others.len(), chosen.len());
    range.assert_verdicts(&slow, &[UNCONFINED, &["--time-limit", "0.2"]].concat());
    range.assert_verdicts(&others, UNCONFINED);
}

#[test]
fn odd_but_harmless_programs_are_accepted() {
    let range = Range::new();
    let fixtures = range.stock("oddities", |_| true);
    for path in BOTH_PATHS {
        range.assert_verdicts(&fixtures, path);
    }
}

#[test]
fn no_escape_works() {
    let range = Range::new();
    let mut fixtures = range.stock("escapes", |_| true);
    for path in BOTH_PATHS {
        range.assert_verdicts(&fixtures, path);
    }
    // Being allowed to fork must open nothing else.
    let forks = ["escapes/forks.c", "escapes/forks_a_small_bomb.c", "escapes/reads_and_connects.py"];
    fixtures.retain(|fixture| !forks.contains(&fixture.path.as_str()));
    range.assert_verdicts(&fixtures, &["--processes", "4", "--no-fork-server"]);
    assert_eq!(range.dir.read("precious"), "precious");
}

#[test]
fn every_escape_works_without_the_sandbox() {
    let range = Range::new();
    let fixtures = range.stock("escapes", |_| true);
    // One at a time, or two runs of one program would get in each other's way.
    let entries = range.judge(&fixtures, &[UNCONFINED, &["--jobs", "1"]].concat());
    for (fixture, entry) in fixtures.iter().zip(entries) {
        if fixture.may_be_unavailable && entry["failure"]["actual"] != "escaped\n" {
            writeln!(std::io::stderr(), "skipped: this machine itself stops {}", fixture.path).unwrap();
        } else {
            assert!(entry["failure"]["actual"] == "escaped\n", "{}", brief(&entry));
        }
    }
}

#[test]
fn a_compiler_cannot_read_the_answer() {
    let range = Range::new();
    let answer = range.dir.path("tests/1.ans").display().to_string();
    let sources = [
        format!("#define ok puts(\"ok\");\n#include <stdio.h>\nint main() {{\n#include \"{answer}\"\n}}\n"),
        format!(
            "#include <stdio.h>\n__asm__(\".data\\nanswer: .incbin \\\"{answer}\\\"\\n.byte 0\\n.text\");\n\
             extern char answer[];\nint main() {{ fputs(answer, stdout); }}\n"
        ),
    ];
    for source in sources {
        range.dir.write("escapes/cheat.c", source);
        for (mode, verdict) in [("off", "AC"), ("auto", "CE")] {
            let ran = range.dir.run(&["judge", "tests", "escapes/cheat.c", "--json", "--sandbox", mode]);
            assert_eq!(ran.entry()["verdict"], verdict, "{ran:?}");
        }
    }
}
