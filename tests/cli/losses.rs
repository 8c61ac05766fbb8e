//! Ways in which a result or a user's file could be lost, leaked or told untruly.

use std::fs;
use std::process::Stdio;

use crate::doubling::{c, failure, printing, stress, with_generator, with_one_test};
use crate::lifetime::{eventually, send};
use crate::support::{CommandOutput, TestDir};

#[test]
fn a_report_replaces_only_an_earlier_one_of_its_kind() {
    let dir = with_one_test();
    dir.write("empty.c", "");
    let all = ["judge", "t", "right.c", "--html", "a", "--csv", "b", "--junit", "c"];
    dir.run(&all).exits(0);
    dir.run(&all).exits(0);
    for (flag, path) in [("--html", "wrong.c"), ("--csv", "t/1.ans"), ("--junit", "a"), ("--html", "empty.c")]
    {
        let before = dir.read(path);
        dir.run(&["judge", "t", "right.c", flag, path]).exits(2).warns("is not replaced");
        assert_eq!(dir.read(path), before);
    }
}

#[test]
fn a_test_set_that_was_cut_off_is_refused_and_then_completed() {
    let dir = with_generator();
    dir.run(&["gen", ".", "--out", "set"]).exits(0);
    // What a kill leaves, before and after the change is committed.
    dir.write("set/.countercase-draft/generated-1.in", "7\n");
    dir.run(&["judge", "set", "right.c"]).exits(0);
    fs::create_dir(dir.path("set/.countercase-committed")).unwrap();
    for name in ["generated-1.in", "generated-1.ans"] {
        fs::rename(dir.path("set").join(name), dir.path("set/.countercase-committed").join(name)).unwrap();
    }
    dir.run(&["judge", "set", "right.c"]).exits(2).warns("run it again");
    dir.run(&["gen", ".", "--out", "set", "--seed", "2"]).exits(0);
    assert_eq!(fs::read_dir(dir.path("set")).unwrap().count(), 201);
    dir.run(&["judge", "set", "right.c"]).exits(0);
}

#[test]
fn export_publishes_only_plain_samples_and_lists_them() {
    let dir = TestDir::new();
    let names =
        ["sample1", "00_example_02", "samples/big", "counterexample1", "anti_sample", "secret/sample3"];
    for (n, name) in names.iter().enumerate() {
        dir.write(&format!("p/{name}.in"), format!("{n}\n")).write(&format!("p/{name}.ans"), "0\n");
    }
    dir.run(&["export", "p", "--out", "out"])
        .exits(0)
        .prints("as samples: 00_example_02, sample1, samples/big.");
    assert_eq!(fs::read_dir(dir.path("out/data/sample")).unwrap().count(), 6);
}

#[test]
fn a_failure_is_on_disk_before_it_is_shrunk_and_ctrl_c_keeps_it() {
    let dir = with_generator();
    // It answers the first test at once, and stalls on any other.
    let first = failure(stress(&dir, &["wrong.c", "--out", "first"]), "WA")["input"].take();
    let stalls = format!("n == {} ? 0 : sleep(100)", first.as_str().unwrap());
    dir.write("a.c", format!("#include <unistd.h>\n{}", printing(&stalls)));
    let mut command = dir.command(&["stress", "a.c", "--seed", "1", "--json", "--time-limit", "50"]);
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the failure is saved", || {
        let mut saved = fs::read_dir(dir.path("countercase.out")).ok()?.flatten();
        saved.find(|file| file.path().extension().is_some_and(|ending| ending == "json"))
    });
    send("INT", &judge);
    let entry = CommandOutput::from(judge.wait_with_output().unwrap()).exits(130).entry();
    assert_eq!(entry["verdict"], "WA");
    assert_eq!(dir.read(entry["failure"]["saved"][0].as_str().unwrap()), first);
}

#[test]
fn ctrl_c_during_confirmation_gives_no_verdict_and_saves_the_test() {
    let dir = with_generator();
    let [failed, again] = ["failed", "again"].map(|name| dir.path(name).display().to_string());
    let body =
        format!(r#"n < 900 ? 2 * n : fopen("{failed}", "wx") ? 0 : (fopen("{again}", "w"), sleep(100))"#);
    dir.write("a.c", format!("#include <unistd.h>\n{}", printing(&body)));
    let flags = ["--seed", "2", "--json", "--time-limit", "50", "--sandbox", "off", "-j", "1"];
    let mut command = dir.command(&[&["stress", "a.c"], &flags[..]].concat());
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("it is run again", || dir.path("again").exists().then_some(()));
    send("INT", &judge);
    let entry = CommandOutput::from(judge.wait_with_output().unwrap()).exits(130).entry();
    assert!(entry["verdict"].is_null() && entry["passed"] != 0, "{entry:#}");
    assert_eq!(dir.read(entry["failure"]["saved"][0].as_str().unwrap()), entry["failure"]["input"]);
}

#[test]
fn saved_failures_are_replayed_after_the_generator_is_edited() {
    let dir = with_generator();
    failure(stress(&dir, &["wrong.c"]), "WA");
    dir.write("gen.c", dir.read("gen.c") + "// a comment\n");
    dir.run(&["stress", "wrong.c", "--runs", "1", "--no-shrink"]).exits(1).prints("saved by an earlier run");
    dir.write("gen.c", c(r#"puts("1");"#));
    dir.run(&["stress", "wrong.c", "--runs", "1"]).exits(0).prints("which the generator no longer makes");
}

#[test]
fn a_difference_far_into_a_long_output_is_shown_with_true_figures() {
    let dir = TestDir::new();
    let lines: String = (1_000_001..=1_200_000).map(|n| format!("{n}\n")).collect();
    dir.write("t/1.in", &lines).write("t/1.ans", &lines);
    dir.write(
        "a.c",
        c(r#"for (long n; (n = read_from(stdin)) > 0;) printf("%ld\n", n == 1190000 ? -7 : n);"#),
    );
    dir.write("r.json", dir.run(&["judge", "t", "a.c", "--json"]).exits(1).stdout);
    let shown = dir.run(&["merge", "r.json", "--html", "r.html"]).exits(1);
    shown
        .prints("│ 1190000")
        .prints("189,997 earlier lines")
        .prints("9,999 more lines")
        .prints("of 1,600,000 bytes");
    assert!(dir.read("r.html").contains("1190000"));
}

#[test]
fn a_folder_named_worm_is_not_drawn_as_the_built_in_problem() {
    let dir = with_one_test();
    dir.write("worm/1.in", "3\nEEN\n0\n").write("worm/1.ans", "2\n");
    dir.run(&["judge", "./worm", "right.c", "--html", "r.html"]).exits(1);
    assert!(!dir.read("r.html").contains("The Worm Turns"));
    dir.run(&["judge", "worm", "right.c", "--no-shrink"]).warns("the folder is ./worm");
}

#[test]
fn settings_past_their_limits_are_refused() {
    for (file, text, words) in [
        ("problem.yaml", format!("name: {}", "[".repeat(200_000)), "nested more than 64 deep"),
        ("countercase.toml", "jobs = 100000".into(), "from 1 to 1024 jobs"),
    ] {
        let dir = with_one_test();
        dir.write(&format!("t/{file}"), text).run(&["judge", "t", "right.c"]).exits(2).warns(words);
    }
}
