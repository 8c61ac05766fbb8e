//! `judge PACKAGE` with no submission: a package against itself.

use crate::doubling::{c, right, wrong};
use crate::support::TestDir;

const HANGS: &str = "for (volatile int i = 0;; i = 0);";

/// The package `p`, in which everything is as it should be.
fn sound_package() -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "name: Twice\n").write("p/.timelimit", "0.2\n");
    dir.write("p/data/sample/1.in", "1\n").write("p/data/sample/1.ans", "2\n");
    dir.write("p/data/secret/1.in", "50\n").write("p/data/secret/1.ans", "100\n");
    dir.write("p/input_validators/v.c", c("return read_from(stdin) > 0 ? 42 : 43;"));
    dir.write("p/submissions/accepted/right.c", right());
    dir.write("p/submissions/wrong_answer/wrong.c", wrong());
    dir
}

#[test]
fn a_package_is_sound_when_each_submission_does_as_its_folder_says() {
    let dir = sound_package();
    dir.write("p/submissions/time_limit_exceeded/hangs.c", c(HANGS));
    dir.write("p/submissions/run_time_error/aborts.c", c("abort();"));
    dir.run(&["judge", "p"]).exits(0).prints("The package is sound: 2 tests, all valid");
    let report = dir.run(&["judge", "p", "--json"]).exits(0).json();
    let entries = report["submissions"].as_array().unwrap();
    let mut verdicts: Vec<_> = entries.iter().map(|entry| entry["verdict"].as_str().unwrap()).collect();
    verdicts.sort_unstable();
    assert_eq!(verdicts, ["AC", "RE", "TLE", "WA"]);
    assert!(entries.iter().all(|entry| entry["as_expected"] == true), "{report:#}");
}

#[test]
fn a_submission_in_the_wrong_folder_is_a_fault() {
    for (path, source) in [
        ("accepted/astray.c", wrong()),
        ("accepted/astray.c", "typo".into()),
        ("wrong_answer/astray.c", right()),
        ("wrong_answer/astray.c", c("abort();")),
        ("time_limit_exceeded/astray.c", wrong()),
    ] {
        let dir = sound_package();
        dir.write(&format!("p/submissions/{path}"), source);
        let fault = format!("{path} does not get the verdict that its folder names");
        let ran = dir.run(&["judge", "p"]).exits(1).prints(&fault);
        assert_eq!(ran.stdout.matches("fault:").count(), 1, "{}", ran.stdout);
    }
}

#[test]
fn an_invalid_test_is_a_fault() {
    let dir = sound_package();
    dir.write("p/data/secret/zero.in", "0\n").write("p/data/secret/zero.ans", "0\n");
    dir.run(&["judge", "p"]).exits(1).prints("test secret/zero is not valid");
}

#[test]
fn a_validator_that_passes_an_invalid_input_is_a_fault() {
    let dir = sound_package();
    dir.write("p/data/invalid_input/zero.in", "0\n");
    dir.run(&["judge", "p"]).exits(0);
    dir.write("p/data/invalid_input/huge.in", "999999\n");
    dir.run(&["judge", "p"]).exits(1).prints("huge.in: no input validator that was run rejects it");
}

#[test]
fn a_package_without_a_time_limit_gets_one_from_its_accepted_submissions() {
    let dir = sound_package();
    std::fs::remove_file(dir.path("p/.timelimit")).unwrap();
    let slow = r#"while (clock() < CLOCKS_PER_SEC / 4); printf("%ld\n", 2 * read_from(stdin));"#;
    dir.write("p/submissions/accepted/slow.c", format!("#include <time.h>\n{}", c(slow)));
    let report = dir.run(&["judge", "p", "--json"]).exits(0).json();
    let figure = |field: &str| report["package"][field].as_u64().unwrap();
    assert!(figure("slowest_accepted_ms") >= 250, "{report:#}");
    // Five times the slowest, in whole seconds, is the legacy format's rule.
    assert_eq!(figure("suggested_time_limit_ms"), (5 * figure("slowest_accepted_ms")).div_ceil(1000) * 1000);
    assert_eq!(figure("time_limit_ms"), figure("suggested_time_limit_ms"));
    let judged = dir.run(&["judge", "p", "p/submissions/accepted/right.c"]).exits(0);
    assert_eq!(judged.stderr.matches("states no time limit").count(), 1, "{}", judged.stderr);
}

#[test]
fn a_submission_in_a_language_that_is_not_installed_is_skipped() {
    let dir = sound_package();
    dir.write("p/submissions/accepted/right.cob", "DISPLAY 2.\n");
    let report = dir.run(&["judge", "p", "--json"]).exits(0).json();
    assert_eq!(report["skipped"][0]["path"], "submissions/accepted/right.cob");
    std::fs::remove_file(dir.path("p/submissions/accepted/right.c")).unwrap();
    dir.run(&["judge", "p"]).exits(1).prints("there is no accepted submission that can be run here");
}

#[test]
fn a_test_is_validated_as_it_is_saved() {
    let dir = sound_package();
    dir.write("p/input_validators/v.c", c(r"read_from(stdin); return getchar() == '\n' ? 42 : 43;"));
    dir.write("p/data/secret/1.in", "50\r\n")
        .run(&["judge", "p"])
        .exits(1)
        .prints("not valid as it is saved");
}

#[test]
fn a_later_failure_is_a_warning_in_a_legacy_package_and_else_a_fault() {
    let dir = sound_package();
    dir.write("p/data/secret/2.in", "60\n").write("p/data/secret/2.ans", "120\n");
    dir.write("p/submissions/wrong_answer/wrong.c", c(r#"assert(read_from(stdin) != 60); puts("2");"#));
    dir.run(&["judge", "p"]).exits(0).prints("after its first failure");
    dir.write("p/problem.yaml", "problem_format_version: 2025-09\n").run(&["judge", "p"]).exits(1);
}

#[test]
fn the_margins_on_both_sides_of_the_limit_are_checked() {
    let busy = |share: &str| {
        let body =
            format!(r#"while (clock() < CLOCKS_PER_SEC * {share}); printf("%ld\n", 2 * read_from(stdin));"#);
        format!("#include <time.h>\n{}", c(&body))
    };
    let dir = sound_package();
    let limits = "{time_limit: 0.5, time_multipliers: {ac_to_time_limit: 10, time_limit_to_tle: 10}}";
    dir.write("p/problem.yaml", format!("problem_format_version: 2025-09\nlimits: {limits}\n"));
    dir.write("p/submissions/accepted/slow.c", busy("0.1"));
    dir.write("p/submissions/time_limit_exceeded/near.c", busy("0.6"));
    dir.run(&["judge", "p"])
        .exits(1)
        .prints("less than 10 times the slowest")
        .prints("less than 10 times the time limit");
}

#[test]
fn what_cannot_be_run_is_named_and_a_stray_file_is_no_validator() {
    let dir = sound_package();
    dir.write("p/input_validators/notes.log", "words\n").write("p/input_validators/v.viva", "<n>;\n");
    dir.write("p/data/secret/a copy.in", "0\n");
    let report = dir.run(&["judge", "p", "--json"]).exits(0).warns("a copy.in").json();
    assert_eq!(report["package"]["unchecked"], serde_json::json!(["input_validators/v.viva"]));
}

#[test]
fn a_submission_that_must_pass_some_tests_bounds_the_limit_on_those() {
    let dir = sound_package();
    std::fs::remove_file(dir.path("p/.timelimit")).unwrap();
    dir.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 0.1}\n");
    let slow =
        r#"long n = read_from(stdin); while (n > 1 || clock() < CLOCKS_PER_SEC / 4) clock(); puts("2");"#;
    dir.write("p/submissions/rejected/slow.c", format!("#include <time.h>\n{}", c(slow)));
    dir.write("p/submissions/submissions.yaml", "rejected/slow.c: {sample: {permitted: [AC]}}\n");
    let report = dir.run(&["judge", "p", "--json"]).exits(0).json();
    assert!(report["package"]["time_limit_ms"].as_u64().unwrap() >= 500, "{report:#}");
}

#[test]
fn a_submission_s_folder_may_hold_links() {
    let dir = sound_package();
    dir.write("p/submissions/accepted/linked/README", "");
    std::os::unix::fs::symlink("../right.c", dir.path("p/submissions/accepted/linked/main.c")).unwrap();
    dir.run(&["judge", "p"]).exits(0).prints("2 AC");
}
