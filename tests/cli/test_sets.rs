//! `gen --out`, with and without `--kill`.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::fixtures::{right_worm, sum_problem, sum_where, worm_with, wrong_worm};
use crate::support::TestDir;

fn contents(dir: &TestDir, folder: &str) -> BTreeMap<String, String> {
    let names =
        fs::read_dir(dir.path(folder)).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), dir.read(&format!("{folder}/{name}")))).collect()
}

fn listed(dir: &TestDir, folder: &str) -> Vec<Value> {
    let manifest: Value = serde_json::from_str(&dir.read(&format!("{folder}/manifest.json"))).unwrap();
    manifest["tests"].as_array().unwrap().clone()
}

#[test]
fn a_suite_is_valid_answered_listed_and_the_same_for_the_same_seed() {
    let dir = TestDir::new();
    for (folder, extra) in [("a", &["-j", "1"]), ("b", &["-j", "5"]), ("c", &["--seed", "2"])] {
        dir.run(&[&["gen", "worm", "--out", folder][..], extra].concat()).exits(0);
    }
    assert_eq!(contents(&dir, "a"), contents(&dir, "b"));
    assert_ne!(contents(&dir, "a"), contents(&dir, "c"));
    let tests = listed(&dir, "a");
    assert_eq!(contents(&dir, "a").len(), 2 * tests.len() + 1);
    let inputs: Vec<String> =
        tests.iter().map(|test| format!("a/{}.in", test["name"].as_str().unwrap())).collect();
    dir.run(&[vec!["validate", "worm"], inputs.iter().map(String::as_str).collect()].concat()).exits(0);
    dir.run(&["judge", "a", &right_worm()]).exits(0);
    let index = tests.last().unwrap()["index"].to_string();
    assert_eq!(
        dir.run(&["gen", "worm", "--seed", "1", "--index", &index]).stdout,
        dir.read(inputs.last().unwrap())
    );
}

#[test]
fn only_its_own_unchanged_files_are_replaced_or_removed() {
    let dir = TestDir::new();
    dir.write("tests/sample.in", "mine").write("other/manifest.json", "{}");
    dir.run(&["gen", "worm", "--out", "tests"]).exits(2).warns("sample.in");
    dir.run(&["gen", "worm", "--out", "other"]).exits(2).warns("manifest.json");
    assert_eq!(contents(&dir, "tests"), [("sample.in".into(), "mine".into())].into());
    fs::rename(dir.path("tests/sample.in"), dir.path("tests/mine.txt")).unwrap();
    dir.run(&["gen", "worm", "--out", "tests"]).exits(0);
    dir.run(&["gen", "worm", "--out", "tests", "--seed", "2"]).exits(0);
    dir.write("tests/walls.in", "edited").run(&["gen", "worm", "--out", "tests"]).exits(2).warns("walls.in");
    dir.run(&["gen", "worm", "--out", "tests", "--minimal", "--kill", &wrong_worm("blank_line_between")])
        .exits(0);
    let left: Vec<String> = contents(&dir, "tests").into_keys().collect();
    assert_eq!(left, ["manifest.json", "mine.txt", "sample.ans", "sample.in", "walls.in"]);
}

#[test]
fn one_small_test_is_added_for_survivors_that_share_a_fault() {
    let dir = sum_problem();
    let rare = "x != 42 || i != 6";
    dir.write("wrong/a.c", sum_where(rare))
        .write("wrong/b.c", sum_where(&format!("({rare})")))
        .write("wrong/c.c", sum_where("x < 50"));
    dir.run(&["gen", "sum", "--out", "plain"]).exits(0);
    dir.run(&["judge", "plain", "wrong/a.c"]).exits(0);
    dir.run(&["gen", "sum", "--out", "tests", "--kill", "wrong", "--runs", "50000"])
        .exits(0)
        .prints("kill-a")
        .prints("Added 1 test");
    assert_eq!(listed(&dir, "tests").len(), listed(&dir, "plain").len() + 1);
    dir.run(&["judge", "tests", "wrong", "--no-shrink"]).exits(1).prints("3 WA");
    dir.run(&["judge", "tests", "right.c"]).exits(0);
}

#[test]
fn a_survivor_is_named_and_the_suite_is_written_all_the_same() {
    let dir = TestDir::new();
    dir.write("sly.c", worm_with(""));
    dir.run(&["gen", "worm", "--out", "tests", "--kill", "sly.c", "--runs", "5"])
        .exits(1)
        .prints("Not killed: sly.c");
    assert!(listed(&dir, "tests").len() > 10);
}

#[test]
fn a_minimal_set_keeps_the_sample_and_still_kills_them_all() {
    let dir = TestDir::new();
    let wrong =
        ["tail_leaves_late", "south_wall_near", "start_row_off", "longest_loop_missed"].map(wrong_worm);
    let wrong = wrong.each_ref().map(String::as_str);
    dir.run(&[&["gen", "worm", "--out", "tests", "--minimal", "--kill"][..], &wrong].concat()).exits(0);
    let tests = listed(&dir, "tests");
    assert!(tests[0]["name"] == "sample" && tests.len() <= 3, "{tests:#?}");
    dir.run(&[&["judge", "tests", "--no-shrink"][..], &wrong].concat()).exits(1).prints("4 WA");
}
