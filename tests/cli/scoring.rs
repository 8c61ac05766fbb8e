//! Points: subtasks of a problem's own, and the groups of a package.

use serde_json::{Value, json};

use crate::doubling::{c, generator, right, wrong};
use crate::support::TestDir;

/// `wrong.c` passes the tests `small/1`, `small/2` and `large/1`, and fails `large/2`.
fn with_tests(top: &str) -> TestDir {
    let dir = TestDir::new();
    for (name, n) in [("small/1", 1), ("small/2", 2), ("large/1", 6), ("large/2", 50)] {
        dir.write(&format!("{top}/{name}.in"), format!("{n}\n"));
        dir.write(&format!("{top}/{name}.ans"), format!("{}\n", 2 * n));
    }
    dir.write("right.c", right()).write("wrong.c", wrong());
    dir
}

/// `rule` is how the large tests are scored.
pub fn with_subtasks(rule: &str) -> TestDir {
    let dir = with_tests("p");
    let settings = format!(
        "hidden = ['large/*']\n[[subtask]]\nname = 'small'\ntests = ['small/*']\npoints = 30\n\
         [[subtask]]\nname = 'large'\ntests = ['large/*']\npoints = 70\nscoring = '{rule}'\n"
    );
    dir.write("p/countercase.toml", settings);
    dir
}

fn judge(dir: &TestDir, submission: &str) -> Value {
    dir.run(&["judge", "p", submission, "--json", "--no-shrink"]).entry()
}

#[track_caller]
fn assert_scores(dir: &TestDir, submission: &str, score: f64) {
    let entry = judge(dir, submission);
    assert_eq!(entry["score"], score, "{entry:#}");
}

#[test]
fn a_subtask_gives_all_its_points_or_a_share_for_each_test() {
    let entry = judge(&with_subtasks("all"), "wrong.c");
    assert_eq!(json!([entry["verdict"], entry["score"], entry["max_score"]]), json!(["WA", 30.0, 100.0]));
    assert_eq!(
        entry["subtasks"][1],
        json!({ "name": "large", "verdict": "WA", "score": 0.0, "max_score": 70.0 })
    );
    let dir = with_subtasks("each");
    assert_scores(&dir, "wrong.c", 65.0);
    dir.run(&["judge", "p", "right.c"]).exits(0).prints("100");
    assert_scores(dir.write("typo.c", "typo"), "typo.c", 0.0);
}

#[test]
fn a_pattern_that_matches_nothing_is_an_error_and_a_judge_error_is_no_score() {
    let dir = with_subtasks("all");
    dir.write("p/checker.c", c("*(volatile int *)0 = 1;"));
    let entry = judge(&dir, "right.c");
    assert_eq!(json!([entry["verdict"], entry["score"]]), json!(["JE", null]));
    let dir = with_subtasks("all");
    dir.write("p/countercase.toml", dir.read("p/countercase.toml").replace("small/*", "smal/*"));
    let ran = dir.run(&["judge", "p", "right.c"]).exits(2);
    assert!((ran.stdout + &ran.stderr).contains("matches no test"));
}

#[test]
fn a_subtask_makes_its_own_tests() {
    let dir = TestDir::new();
    dir.write("p/make.c", generator()).write("p/one.c", c(r#"puts("1");"#)).write("p/brute.c", right());
    let plan = "[[subtask]]\nname = 'one'\npoints = 10\ngenerate = ['one.c']\n\
        [[subtask]]\nname = 'any'\npoints = 90\ngenerate = [{ run = 'make.c {seed}', count = 3 }]\n";
    dir.write("p/countercase.toml", plan).write("wrong.c", wrong()).write("right.c", right());
    assert_scores(&dir, "wrong.c", 10.0);
    assert_eq!(judge(&dir, "right.c")["tests"], 4);
}

#[test]
fn a_legacy_package_is_graded_by_its_flags_or_its_grader() {
    let dir = with_tests("p/data/secret");
    dir.write("p/problem.yaml", "type: scoring\n").write("p/.timelimit", "1\n");
    dir.write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n");
    dir.write("p/data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: accept_if_any_accepted\n");
    dir.write("p/data/secret/small/testdata.yaml", "accept_score: 30\ngrader_flags: min\n");
    for (settings, score) in [
        ("grader_flags: min", 30.0),
        ("grader_flags: always_accept avg", 65.0),
        ("grader_flags: always_accept max", 100.0),
        ("grading: custom", 42.0),
    ] {
        dir.write("p/graders/grader.c", c(r#"puts("AC 12");"#));
        dir.write(
            "p/data/secret/large/testdata.yaml",
            format!("on_reject: continue\naccept_score: 70\n{settings}\n"),
        );
        assert_scores(&dir, "wrong.c", score);
    }
}

#[test]
fn a_2025_package_holds_its_submissions_to_their_scores() {
    let dir = with_tests("p/data/secret");
    dir.write("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n");
    dir.write("p/data/secret/small/test_group.yaml", "max_score: 30\n");
    dir.write("p/data/secret/large/test_group.yaml", "max_score: 70\nscore_aggregation: sum\n");
    assert_scores(&dir, "wrong.c", 65.0);
    dir.write("p/submissions/accepted/right.c", right()).write("p/submissions/rejected/wrong.c", wrong());
    dir.write("p/submissions/submissions.yaml", "rejected/wrong.c: {score: 65}\n")
        .run(&["judge", "p"])
        .exits(0);
    dir.write("p/submissions/submissions.yaml", "rejected/wrong.c: {score: [0, 60]}\n");
    dir.run(&["judge", "p"]).exits(1).prints("65");

    dir.write("p/data/sample/1.in", "9\n").write("p/data/sample/1.ans", "18\n");
    dir.write("p/data/secret/small/test_group.yaml", "max_score: 30\nrequire_pass: sample\n");
    assert_scores(&dir, "wrong.c", 35.0);
    let halves = r#"if (number(argv[1]) == 6 || number(argv[1]) == 50) fputs("0.5", fopen("feedback/score_multiplier.txt", "w"));
        return read_from(stdin) == number(argv[2]) ? 42 : 43;"#;
    assert_scores(dir.write("p/output_validator/v.c", c(halves)), "right.c", 65.0);
}

#[test]
fn an_export_keeps_the_points() {
    let dir = with_subtasks("each");
    dir.write("p/submissions/accepted/right.c", right());
    for format in ["legacy", "2025-09"] {
        dir.run(&["export", "p", "--out", "twice", "--format", format]).exits(0);
        assert_eq!(
            dir.run(&["judge", "twice", "wrong.c", "--json"]).exits(1).entry()["score"],
            65.0,
            "{format}"
        );
        dir.run(&["judge", "twice"]).exits(0);
    }
}
