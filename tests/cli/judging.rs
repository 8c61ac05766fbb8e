//! One submission: its verdict, its report, and the hunt for its smallest failure.

use serde_json::{Value, json};

use crate::fixtures::{right_worm, sum_problem, sum_where, worm_with, wrong_worm};
use crate::support::{CommandOutput, TestDir, repo};

fn hints(entry: &Value) -> String {
    entry["failure"]["hints"].to_string()
}

/// Runs a report's own command line in a shell.
fn reproduce(dir: &TestDir, entry: &Value) -> Value {
    let line = entry["failure"]["reproduce"].as_str().unwrap();
    let words = shlex::split(line).unwrap();
    assert_eq!(words[0], "countercase");
    let args: Vec<&str> = words[1..].iter().map(String::as_str).chain(["--json"]).collect();
    dir.run(&args).exits(1).entry()
}

#[test]
fn the_json_report_has_the_fields_of_the_interface() {
    let dir = TestDir::new();
    let late = wrong_worm("tail_leaves_late");
    let report = dir.run(&["judge", "worm", &late, "--json"]).exits(1).json();
    assert_eq!(
        (&report["format"], &report["problem"], &report["seed"]),
        (&json!(1), &json!("worm"), &json!(1))
    );
    let entry = &report["submissions"][0];
    assert_eq!((&entry["path"], &entry["verdict"]), (&json!(late), &json!("WA")));
    for field in ["tests", "instances", "max_cpu_ms", "max_memory_kib"] {
        assert!(entry[field].as_u64().unwrap() > 0, "{field}");
    }
    let failure = &entry["failure"];
    assert!(failure["input"].as_str().unwrap().starts_with("11\n"));
    assert_eq!(failure["message"], "line 1 differs");
    assert_eq!(failure["expected"], "The worm successfully made all 11 moves.\n");
    assert_eq!(failure["actual"], "The worm ran into itself on move 11.\n");
    assert_eq!(failure["validity"], "checked");
    assert_eq!(failure["input"], dir.read(failure["saved"][0].as_str().unwrap()));
}

#[test]
fn an_accepted_program_has_no_failure_and_leaves_no_file() {
    let dir = TestDir::new();
    let entry = dir.run(&["judge", "worm", &right_worm(), "--json"]).exits(0).entry();
    assert_eq!(
        (&entry["verdict"], &entry["failure"], &entry["notes"]),
        (&json!("AC"), &Value::Null, &json!([]))
    );
    assert_eq!(entry["tests"], entry["planned"]);
    assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), 0);
}

#[test]
fn other_tie_breaks_are_accepted_with_a_note_and_rejected_by_an_exact_comparison() {
    let dir = TestDir::new();
    let compass = repo("reference/abbott/submissions/accepted/compass_order.c");
    dir.run(&["judge", "abbott", &compass]).exits(0).prints("--compare exact");
    dir.run(&["judge", "abbott", &compass, "--compare", "exact"]).exits(1).prints("WA");
}

#[test]
fn the_terminal_report_tells_the_whole_story_without_colour() {
    let dir = TestDir::new();
    dir.write(
        "it's late.c",
        worm_with(r#"fputs("\033[2Jdebug\n", stderr); if (n == 7) { puts("The worm fell."); return; }"#),
    );
    let ran = dir
        .run(&["judge", "worm", "it's late.c"])
        .exits(1)
        .prints("WA")
        .prints("7 moves")
        .prints("The worm fell.");
    let ran =
        ran.prints("debug").prints("Saved:").prints("Reproduce: countercase judge worm \"it's late.c\"");
    assert!(!ran.stdout.contains('\x1b') && ran.stderr.is_empty(), "{ran:?}");
    let coloured = |no_colour| {
        CommandOutput::from(
            dir.command(&["judge", "worm", "it's late.c"])
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", no_colour)
                .output()
                .unwrap(),
        )
    };
    assert!(coloured("").stdout.contains("\x1b[31m"));
    assert!(!coloured("1").stdout.contains('\x1b'));
}

#[test]
fn an_unshrunk_packed_test_is_shown_by_the_instance_that_failed() {
    let dir = TestDir::new();
    dir.write("late.c", worm_with(r#"static int games; if (++games == 500) puts("oops");"#));
    dir.run(&["judge", "worm", "late.c", "--no-shrink"]).exits(1).prints("Input, game 500 of");
}

#[test]
fn the_failure_is_the_same_for_any_number_of_jobs() {
    let failure = |jobs| {
        let args =
            ["stress", "worm", &wrong_worm("longest_loop_missed"), "--seed", "5", "--json", "-j", jobs];
        let mut entry = TestDir::new().run(&args).exits(1).entry();
        (entry["tests"].take(), entry["instances"].take(), entry["failure"].take())
    };
    assert_eq!(failure("1"), failure("7"));
}

#[test]
fn the_reproducing_command_gives_the_same_failure() {
    let dir = sum_problem();
    dir.write("Ann's sum.c", sum_where("x != 42")).write("crash.c", "int main(void) { return 3; }");
    let tail = wrong_worm("tail_leaves_late");
    for args in [
        &["judge", "worm", &tail][..],
        &["stress", "Ann's sum.c", "--gen", "sum/gen.c", "--ref", "sum/brute.c", "--seed", "1"],
        &["stress", "crash.c", "--gen", "sum/gen.c", "--seed", "1"],
    ] {
        let found = dir.run(&[args, &["--json"]].concat()).exits(1).entry();
        let again = reproduce(&dir, &found);
        assert_eq!(
            (&again["verdict"], &again["failure"]["input"]),
            (&found["verdict"], &found["failure"]["input"])
        );
    }
}

#[test]
fn stress_runs_as_many_tests_as_it_is_told() {
    let dir = sum_problem();
    let entry =
        dir.run(&["stress", "sum", "right.c", "--runs", "37", "--json"]).exits(0).warns("seed").entry();
    assert_eq!((&entry["verdict"], &entry["tests"]), (&json!("AC"), &json!(37)));
    assert!(
        dir.run(&["stress", "sum", "right.c", "--for", "1ms", "--json"]).exits(0).entry()["tests"].as_u64()
            > Some(0)
    );
}

#[test]
fn saved_counterexamples_are_replayed_first_unless_a_seed_is_given() {
    let dir = TestDir::new();
    let wall = wrong_worm("south_wall_near");
    let first = dir.run(&["judge", "worm", &wall, "--json"]).exits(1).entry();
    let second = dir.run(&["judge", "worm", &wrong_worm("tail_leaves_late"), "--json"]).exits(1).entry();
    assert_eq!(first["failure"]["input"], dir.read(first["failure"]["saved"][0].as_str().unwrap()));
    assert_ne!(first["failure"]["saved"], second["failure"]["saved"]);
    let replayed = dir.run(&["stress", "worm", &wall, "--runs", "1", "--json"]).exits(1).entry();
    assert_eq!(replayed["failure"]["test"], first["failure"]["saved"][0]);
    let tests = |extra: &[&str]| {
        dir.run(&[&["stress", "worm", &right_worm(), "--runs", "2", "--json"], extra].concat())
            .exits(0)
            .entry()["tests"]
            .take()
    };
    assert_eq!([tests(&[]), tests(&["--seed", "3"]), tests(&["--shard", "1/1"])], [4, 2, 2]);
    dir.write(first["failure"]["saved"][0].as_str().unwrap(), "2\nNS\n0\n");
    assert_eq!(tests(&[]), 3);
}

#[test]
fn without_a_validator_a_saved_test_is_replayed_only_for_the_same_generator() {
    let dir = sum_problem();
    dir.write("wrong.c", sum_where("x != 42"));
    dir.run(&["stress", "sum", "wrong.c", "--seed", "1"]).exits(1);
    let tests =
        || dir.run(&["stress", "sum", "right.c", "--runs", "1", "--json"]).exits(0).entry()["tests"].take();
    assert!(tests().as_u64() > Some(1));
    dir.write("sum/gen.c", dir.read("sum/gen.c").replace("% 100", "% 10"));
    assert_eq!(tests(), 1);
}

#[test]
fn a_leak_between_instances_is_named() {
    let entry =
        TestDir::new().run(&["judge", "worm", &wrong_worm("stale_after_wall"), "--json"]).exits(1).entry();
    assert_eq!(entry["failure"]["input"].as_str().unwrap().lines().count(), 5);
    assert!(hints(&entry).contains("state leaks between instances"), "{entry:#}");
}

#[test]
fn a_crash_that_loses_the_output_is_shrunk_and_traced_to_its_line() {
    let dir = TestDir::new();
    let source = worm_with(r#"if (strstr(moves, "SSE")) *(volatile int *)0 = 1;"#);
    let line = source.lines().position(|line| line.contains("SSE")).unwrap() + 1;
    let entry = dir.write("crash.c", source).run(&["judge", "worm", "crash.c", "--json"]).exits(1).entry();
    assert_eq!((&entry["verdict"], &entry["failure"]["input"]), (&json!("RE"), &json!("3\nSSE\n0\n")));
    assert!(entry["failure"]["message"].as_str().unwrap().contains("SIGSEGV"));
    assert!(hints(&entry).contains(&format!("crash.c:{line}")), "{entry:#}");
}

#[test]
fn a_bad_exit_status_after_right_output_is_told_apart() {
    let program = repo("reference/worm/submissions/run_time_error/exit_status_one.c");
    TestDir::new().run(&["judge", "worm", &program]).exits(1).prints("status 1").prints("right all the same");
}

#[test]
fn an_endless_loop_is_shrunk_too() {
    let dir = TestDir::new();
    dir.write("loop.c", worm_with("if (n > 2) for (volatile int i = 0;; i++) {}"));
    let entry = dir.run(&["judge", "worm", "loop.c", "--time-limit", "0.3", "--json"]).exits(1).entry();
    assert_eq!((&entry["verdict"], &entry["failure"]["size"]), (&json!("TLE"), &json!("3 moves")));
}

#[test]
fn a_program_that_fails_only_sometimes_is_rejected_as_such() {
    let dir = TestDir::new();
    let toss = r#"static unsigned char coin = 1, tossed; if (!tossed && ++tossed && getrandom(&coin, 1, 0) == 1 && coin % 4 == 0) exit(0);"#;
    dir.write("flaky.c", worm_with(toss));
    // It passes all of 200 tests once in 10^25 times, and fails 12 runs in a row once in 10^7.
    let entry = dir.run(&["stress", "worm", "flaky.c", "--runs", "200", "--json"]).exits(1).entry();
    assert_eq!(entry["verdict"], "WA");
    assert!(hints(&entry).contains("fails only sometimes"), "{entry:#}");
}

#[test]
fn shrink_reduces_a_given_test_and_accepts_one_that_passes() {
    let dir = TestDir::new();
    dir.write("big.in", "3\r\nnne\r\n16\r\nEESWWWWWWWWWNNNE\r\n0");
    let entry =
        dir.run(&["shrink", "worm", &wrong_worm("tail_leaves_late"), "big.in", "--json"]).exits(1).entry();
    assert_eq!(entry["failure"]["size"], "11 moves");
    dir.feed(&["shrink", "worm", &right_worm()], "1\nN\n0\n").exits(0).prints("AC");
}

#[test]
fn a_submission_gets_cleaned_tests_unless_raw_ones_are_asked_for() {
    let dir = TestDir::new();
    dir.write("tests/1.in", "\u{feff}1\r\nN\r\n0")
        .write("tests/1.ans", "The worm successfully made all 1 moves.\r\n");
    dir.run(&["judge", "worm", &right_worm(), "--tests", "tests"]).exits(0).warns("clean");
    dir.run(&["judge", "worm", &right_worm(), "--tests", "tests", "--raw"])
        .exits(1)
        .prints("leave out --raw");
}

#[test]
fn a_generator_that_repeats_itself_is_pointed_out() {
    let dir = sum_problem();
    dir.write("sum/gen.c", dir.read("sum/gen.c").replace("atoi(argv[1])", "7"));
    let entry = dir.run(&["stress", "sum", "right.c", "--runs", "20", "--json"]).exits(0).entry();
    assert_eq!(entry["distinct"], 1);
    assert!(entry["notes"].to_string().contains("repeats itself"));
}

#[test]
fn an_inferred_result_is_labelled_and_has_a_generated_failure_beside_it() {
    let dir = sum_problem();
    dir.write("wrong.c", sum_where("x != 42 || n < 3"));
    let ran = dir.run(&["stress", "sum", "wrong.c", "--seed", "1", "--json", "-v"]).exits(1).warns("shape:");
    let failure = ran.entry()["failure"].take();
    assert_eq!(failure["validity"], "inferred");
    let inputs: Vec<_> = failure["saved"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(Value::as_str)
        .filter(|path| path.ends_with(".in"))
        .collect();
    let [inferred, generated] = inputs[..] else { panic!("{failure:#}") };
    assert!(dir.read(inferred).len() <= dir.read(generated).len() && dir.read(generated).contains("42"));
}

#[test]
fn with_no_reference_a_supplied_test_is_reported_as_it_is() {
    let dir = TestDir::new();
    dir.write("tests/1.in", "3\n1 42 5\n")
        .write("tests/1.ans", "48\n")
        .write("wrong.c", sum_where("x != 42"));
    let entry = dir.run(&["judge", "tests", "wrong.c", "--json"]).exits(1).entry();
    assert_eq!(
        (&entry["failure"]["input"], &entry["failure"]["validity"]),
        (&json!("3\n1 42 5\n"), &json!("supplied"))
    );
    assert!(hints(&entry).contains("no reference"));
}
