//! Problems that come as a statement, samples and a right program.

use crate::doubling::{blames, c, failure, printing, right, wrong};
use crate::support::{CommandOutput, TestDir};

const INPUT: &str = "# Twice\n## Input\nThe only line has an integer $n$ ($1 \\le n \\le 1000$).";

fn problem(promise: &str, output: &str, reference: &str, solution: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("statement.md", format!("{INPUT} {promise}\n## Output\n{output}\n"));
    dir.write("sample1.in", "2\n").write("sample1.ans", "4\n");
    dir.write("reference.c", reference).write("sol.c", solution);
    dir
}

fn stress(dir: &TestDir) -> CommandOutput {
    dir.run(&["stress", "sol.c", "--json", "--seed", "1", "--runs", "60"])
}

#[test]
fn a_test_from_a_draft_is_inferred_until_the_draft_is_saved() {
    let dir = problem("You may assume that doubling is quick.", "", &right(), &wrong());
    let found = failure(stress(&dir), "WA");
    assert!(found["input"] == "7\n" && found["validity"] == "inferred", "{found:#}");
    assert!(found["hints"].to_string().contains("doubling is quick"), "{found:#}");
    dir.run_under(&["sh", "-c", r#""$0" "$@" > input.spec"#], &["spec"]).exits(0).warns("not expressed");
    assert_eq!(failure(stress(&dir), "WA")["validity"], "checked");
}

#[test]
fn a_failure_that_a_broken_promise_could_explain_is_one_to_check_and_no_verdict() {
    let dir = problem("It is guaranteed that n is not a lucky number.", "", &right(), &wrong());
    let found = failure(stress(&dir), "JE");
    assert!(found["input"] == "7\n" && found["expected"] == "14\n", "{found:#}");
    dir.run(&["stress", "sol.c"])
        .exits(2)
        .prints("a disagreement for you to check")
        .prints("not a lucky number");

    let exists = "It is guaranteed that an answer exists.";
    let crashing = c(r#"long n = read_from(stdin); assert(n % 3); printf("%ld\n", 2 * n);"#);
    failure(stress(&problem(exists, "", &right(), &crashing)), "JE");
    failure(stress(&problem("You may assume that doubling is quick.", "", &right(), &crashing)), "RE");
    let silent = c(r#"long n = read_from(stdin); if (n % 3) printf("%ld\n", 2 * n);"#);
    stress(&problem(exists, "", &silent, &right())).exits(0);
}

/// Right programs differ where a promised answer does not exist.
#[test]
fn a_right_program_is_not_rejected_on_a_test_with_no_answer() {
    let exists = "It is guaranteed that an answer exists.";
    let or_zero = printing("n % 3 ? 2 * n : 0");
    stress(&problem(exists, "", &printing("n % 3 ? 2 * n : -1"), &or_zero)).exits(0);
    let found = failure(stress(&problem(exists, "", &right(), &or_zero)), "JE");
    assert!(found["hints"].to_string().contains("an answer exists"), "{found:#}");
}

#[test]
fn a_crash_on_values_whose_bound_was_not_found_is_one_to_check() {
    let list = "The second line has n integers p_1, ..., p_n.";
    let with_sample = |solution: &str| {
        let dir = problem(list, "", &right(), solution);
        stress(dir.write("sample1.in", "2\n1 3\n"))
    };
    let found = failure(
        with_sample(&c(r#"long n = read_from(stdin); assert(n != 7); printf("%ld\n", 2 * n);"#)),
        "JE",
    );
    assert!(found["hints"].to_string().contains("not found for `p`"), "{found:#}");
    failure(with_sample(&wrong()), "WA");
}

#[test]
fn a_promise_on_the_size_of_the_answer_is_kept_by_dropping_tests() {
    let small = "It is guaranteed that the answer does not exceed 100.";
    stress(&problem(small, "", &right(), &printing("2 * n % 128"))).exits(0);
    assert_eq!(failure(stress(&problem(small, "", &right(), &wrong())), "WA")["input"], "7\n");
}

#[test]
fn a_test_that_the_reference_cannot_take_blames_nobody() {
    let reference = c(r#"long n = read_from(stdin); assert(n % 3); printf("%ld\n", 2 * n);"#);
    let dir = problem("", "", &reference, &printing("n % 3 ? 2 * n : 0"));
    assert!(stress(&dir).exits(0).entry()["notes"].to_string().contains("may be too loose"));
    blames(stress(dir.write("reference.c", printing("3 * n"))), "reference", "wrong on a sample");
}

#[test]
fn a_stated_tolerance_passes_near_reals_and_no_wrong_integer() {
    let output = "The relative error may be at most 10^{-2}. time limit per test: 1.5 seconds";
    let near = c(r#"printf("%f\n", 2.001 * read_from(stdin));"#);
    let dir = problem("", output, &right(), &near);
    assert_eq!(stress(&dir).exits(0).json()["settings"]["time_limit_ms"], 1500);
    failure(stress(dir.write("sol.c", printing("2 * n + (n > 500)"))), "WA");
}

#[test]
fn print_any_calls_for_a_checker_unless_one_side_finds_no_answer() {
    let output = "Print an even number. If there are several, print any. If there is none, print -1.";
    let dir = problem("", output, &right(), &printing("4 * n"));
    assert!(failure(stress(&dir), "JE")["message"].as_str().unwrap().contains("--checker"));
    assert_eq!(
        failure(stress(dir.write("sol.c", printing("n == 2 ? 4 : n == 3 ? -1 : 4 * n"))), "WA")["input"],
        "3\n"
    );
}

#[test]
fn where_no_layout_fits_the_partial_spec_is_offered() {
    let dir = problem("", "", &right(), &right());
    dir.write("sample1.in", "2\nx y\n7 7 7\nz\n1 2 3 4 5\n?\n")
        .write("sample2.in", "5\n1\n2 b\n")
        .write("sample2.ans", "1\n");
    dir.run(&["stress", "sol.c"]).exits(2).warns("countercase spec > input.spec");
    dir.run(&["spec"]).exits(2).prints("n\n").prints("# The rest of the layout goes here.");
    dir.write("statement.md", "x".repeat(3 << 20)).run(&["spec"]).exits(2).warns("2 MiB");
}
