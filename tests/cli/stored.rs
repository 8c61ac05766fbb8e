//! What a release has stored opens, whole, in every later one. The samples are never edited.

use std::fs;

use serde_json::Value;

use crate::doubling::{c, generator, right};
use crate::support::{TestDir, repo};

fn stored(name: &str) -> String {
    repo(&format!("tests/stored/format-1/{name}"))
}

fn read(name: &str) -> Vec<u8> {
    fs::read(stored(name)).unwrap()
}

fn copy_folder(dir: &TestDir, name: &str, to: &str) {
    for entry in fs::read_dir(stored(name)).unwrap().map(Result::unwrap) {
        dir.write(&format!("{to}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
    }
}

fn worm(submission: &str) -> String {
    repo(&format!("reference/worm/submissions/{submission}"))
}

/// `now` may have more fields than `then`, and no other difference.
#[track_caller]
fn assert_keeps(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(then), _) => {
            then.iter().for_each(|(key, value)| assert_keeps(value, &now[key], &format!("{place}.{key}")));
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            then.iter().zip(now).for_each(|(then, now)| assert_keeps(then, now, place));
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[test]
fn the_library_keeps_its_names() {
    use countercase::{ParseError, ReadError, Reader, Remarks, abbott, worm};
    type Names<R> = (
        (ParseError, ReadError, Reader<worm::Game, R>, Remarks, worm::Outcome),
        (
            abbott::Maze,
            abbott::Route,
            abbott::BadStep,
            abbott::Intersection,
            abbott::Sign,
            abbott::Signpost,
            abbott::Turn,
        ),
    );
    assert_ne!(size_of::<Names<&[u8]>>(), 0);
    assert_eq!(worm::Direction::North, abbott::Direction::North);
}

#[test]
fn a_report_is_shown_again_with_every_field() {
    let again = TestDir::new().run(&["merge", &stored("report.json"), "--json"]).exits(1).json();
    assert_keeps(&serde_json::from_slice(&read("report.json")).unwrap(), &again, "report");
}

#[test]
fn a_saved_counterexample_is_replayed() {
    let dir = TestDir::new();
    copy_folder(&dir, "saved", "countercase.out");
    let program = worm("wrong_answer/tail_leaves_late.c");
    let ran = dir.run(&["stress", "worm", &program, "--runs", "1", "--no-shrink"]);
    ran.exits(1).prints("saved by an earlier run").prints("NWWWWWWWWWS");
}

#[test]
fn a_finished_entry_is_resumed() {
    let dir = TestDir::new();
    dir.write("class/cy.c", fs::read(worm("accepted/timestamps.c")).unwrap());
    dir.write("class/di.c", "typo");
    dir.run(&["judge", "worm", "class"]).exits(1);
    let path = fs::read_dir(dir.path("countercase.out/progress")).unwrap().next().unwrap().unwrap().path();
    let fresh: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    // These two name the compiler and the release, so that only the same work is taken up again.
    let mut page: Value = serde_json::from_slice(&read("progress.json")).unwrap();
    (page["fingerprint"], page["program"]) = (fresh["fingerprint"].clone(), fresh["program"].clone());
    page["entry"]["max_cpu_ms"] = 2718.into();
    fs::write(path, page.to_string()).unwrap();
    let entry = dir.run(&["judge", "worm", "class", "--resume", "--json"]).exits(1).entry();
    assert_keeps(&page["entry"], &entry, "entry");
}

#[test]
fn a_manifest_tells_which_files_may_be_replaced() {
    let dir = TestDir::new();
    copy_folder(&dir, "test-set", "set");
    dir.write("p/gen.c", generator()).write("p/brute.c", right());
    dir.run(&["gen", "p", "--out", "set"]).exits(0);
    assert!(!dir.path("set/sample.in").exists());
}

#[test]
fn a_problem_s_settings_and_the_user_s_are_followed() {
    let dir = TestDir::new();
    copy_folder(&dir, "problem", "p");
    dir.write("config/countercase/config.toml", read("config.toml"));
    dir.write("p/make.c", c(r#"puts(atoi(argv[2]) <= 12 ? "1" : "0");"#)).write("p/slow.c", right());
    dir.write("flags.c", c(r#"printf("%d.0000001\n", FROM_PROBLEM + FROM_USER);"#));
    let report = dir.run(&["stress", "p", "flags.c", "--json"]).exits(0).json();
    let (settings, entry) = (&report["settings"], &report["submissions"][0]);
    let limits = ["time_limit_ms", "memory_limit_mib", "output_limit_mib"].map(|limit| &settings[limit]);
    assert_eq!(limits, [1500, 64, 2]);
    assert_eq!([&report["seed"], &entry["tests"]], [9, 7]);
    dir.write("two.shell", "echo $ANSWER\n").run(&["stress", "p", "two.shell"]).exits(0);
}

#[test]
fn a_finished_entry_with_a_long_test_is_resumed() {
    let dir = TestDir::new();
    dir.write("t/1.in", "8\n").write("t/1.ans", "16\n").write("a.c", crate::doubling::wrong());
    let args = ["judge", "t", "a.c", "--resume", "--json"];
    dir.run(&args).exits(1);
    let path = fs::read_dir(dir.path("countercase.out/progress")).unwrap().next().unwrap().unwrap().path();
    let fresh: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let mut page: Value = serde_json::from_slice(&read("../format-2/progress.json")).unwrap();
    (page["fingerprint"], page["program"]) = (fresh["fingerprint"].clone(), fresh["program"].clone());
    page["entry"]["failure"]["saved"] = fresh["entry"]["failure"]["saved"].clone();
    let (name, input) = (page["texts"][0].as_str().unwrap(), format!("8{}\n", " 0".repeat(9000)));
    dir.write(&format!("countercase.out/progress/{name}"), &input);
    fs::write(path, page.to_string()).unwrap();
    page["entry"]["failure"]["input"] = input.into();
    assert_keeps(&page["entry"], &dir.run(&args).exits(1).entry(), "entry");
}

#[test]
fn a_corpus_is_tried_again() {
    let dir = TestDir::new();
    dir.write("input.spec", "n\n\n1 <= n <= 10^9\n").write("brute.c", right()).write("sol.c", right());
    let args = ["stress", "sol.c", "--runs", "5010", "--no-shrink", "--json"];
    dir.run(&args).exits(0);
    let path = fs::read_dir(dir.path("countercase.out/corpus")).unwrap().next().unwrap().unwrap().path();
    fs::write(path, read("corpus.json")).unwrap();
    let entry = dir
        .write("sol.c", crate::doubling::printing("2 * n + (n * 3 == 1554921819)"))
        .run(&args)
        .exits(1)
        .entry();
    assert_eq!(entry["failure"]["input"], "518307273\n");
}
