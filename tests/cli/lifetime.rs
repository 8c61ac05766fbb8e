//! What becomes of programs and their files when the judge is stopped, killed or suspended.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::misbehaving::copy_in;
use crate::support::{CommandOutput, TestDir};

/// The flags, and the input that tells the program whether to fork.
const WAYS: [(&[&str], &str); 4] =
    [(&[], "-"), (&["--no-fork-server"], "-"), (&["--processes", "2"], "f"), (&["--sandbox", "off"], "f")];

pub fn eventually<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(result) = found() {
            return result;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        sleep(Duration::from_millis(10));
    }
}

pub fn send(signal: &str, to: &Child) {
    let kill = format!("kill -{signal} {}", to.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// A zombie counts as gone: an orphan stays one where nothing reaps.
fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

fn dir(input: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("tests/1.in", format!("{input}\n")).write("tests/1.ans", "ok\n");
    fs::create_dir(dir.path("tmp")).unwrap();
    dir
}

fn start(dir: &TestDir, submission: &str, flags: &[&str]) -> Child {
    let mut command = dir.command(&["judge", "tests", submission, "--json"]);
    command.args(flags).env("TMPDIR", dir.path("tmp"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A judge in the middle of a run, and the ids of that run's processes.
fn judge_at_work(dir: &TestDir, flags: &[&str]) -> (Child, String) {
    let judge = start(dir, copy_in(dir, "tools/lingers.c"), &[flags, &["--time-limit", "60"]].concat());
    let pids = eventually("the program started", || {
        let mut scratch = fs::read_dir(dir.path("tmp")).unwrap().flatten();
        scratch.find_map(|folder| fs::read_to_string(folder.path().join("pids")).ok())
    });
    assert!(pids.split(' ').all(is_running));
    (judge, pids)
}

fn litter(dir: &TestDir) -> usize {
    fs::read_dir(dir.path("tmp")).unwrap().count()
}

#[test]
fn an_interrupted_judge_gives_no_verdict_and_leaves_nothing() {
    for (signal, (flags, input)) in
        ["INT", "TERM"].into_iter().flat_map(|signal| WAYS.map(|way| (signal, way)))
    {
        let dir = dir(input);
        let (judge, pids) = judge_at_work(&dir, flags);
        send(signal, &judge);
        let ran = CommandOutput::from(judge.wait_with_output().unwrap()).exits(130);
        assert!(ran.entry()["verdict"].is_null(), "{ran:?}");
        assert!(!pids.split(' ').any(is_running), "{signal} {flags:?}");
        assert_eq!(litter(&dir), 0);
    }
}

#[test]
fn a_killed_judge_takes_its_programs_along_and_the_next_sweeps_up() {
    for (flags, input) in WAYS {
        let dir = dir(input);
        let (mut judge, pids) = judge_at_work(&dir, flags);
        judge.kill().unwrap();
        judge.wait().unwrap();
        eventually("the programs died", || (!pids.split(' ').any(is_running)).then_some(()));
        assert_ne!(litter(&dir), 0);
        let right = copy_in(&dir, "oddities/ignores_its_input.c");
        eventually("the folder was swept", || {
            CommandOutput::from(start(&dir, right, &[]).wait_with_output().unwrap()).exits(0);
            (litter(&dir) == 0).then_some(())
        });
    }
}

#[test]
fn one_judge_does_not_sweep_away_the_folder_of_another() {
    let dir = dir("-");
    let (first, _) = judge_at_work(&dir, &[]);
    let second = start(&dir, copy_in(&dir, "oddities/ignores_its_input.c"), &[]);
    CommandOutput::from(second.wait_with_output().unwrap()).exits(0);
    let left = litter(&dir);
    send("TERM", &first);
    first.wait_with_output().unwrap();
    assert_eq!(left, 1);
}

#[test]
fn time_that_the_judge_spends_suspended_is_not_the_programs() {
    let dir = dir("-");
    // It logs each start, since a second run would hide a time-out. Then it waits to be released.
    let source = r#"#include <fcntl.h>
        #include <stdio.h>
        #include <unistd.h>
        int main(void) {
            dprintf(open("HERE/starts", O_WRONLY | O_CREAT | O_APPEND, 0600), "+");
            for (int i = 0; i < 600 && access("HERE/release", F_OK); i++) usleep(100000);
            puts(getchar() == '-' ? "ok" : "no");
        }"#;
    dir.write("waits.c", source.replace("HERE", dir.path(".").to_str().unwrap()));
    let judge = start(&dir, "waits.c", &["--sandbox", "off", "--time-limit", "1"]);
    eventually("the program started", || dir.path("starts").exists().then_some(()));
    send("STOP", &judge);
    sleep(Duration::from_millis(3200));
    send("CONT", &judge);
    sleep(Duration::from_millis(100));
    dir.write("release", "");
    CommandOutput::from(judge.wait_with_output().unwrap()).exits(0);
    assert_eq!(dir.read("starts"), "+");
}
