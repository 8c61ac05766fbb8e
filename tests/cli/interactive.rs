//! Problems in which a submission talks to a program, or is run several times on one test.

use serde_json::json;

use crate::doubling::{blames, c, failure};
use crate::support::{CommandOutput, TestDir};

/// Tells the test's number, and wants twice that. `{yes}` and `{no}` are its exit statuses.
const ASKS: &str = r#"long n = number(argv[1]); printf("%ld\n", n); fflush(stdout); return read_from(stdin) == 2 * n ? {yes} : {no};"#;
const DOUBLES: &str = r#"printf("%ld\n", 2 * read_from(stdin)); fflush(stdout);"#;
const ERRS: &str = r#"long n = read_from(stdin); printf("%ld\n", 2 * n + (n >= 7)); fflush(stdout);"#;

fn interactor(yes: &str, no: &str) -> String {
    c(&ASKS.replace("{yes}", yes).replace("{no}", no))
}

fn problem() -> TestDir {
    let dir = TestDir::new();
    dir.write("p/interactor.c", interactor("0", "1")).write("p/1.in", "50\n");
    dir
}

fn judge(dir: &TestDir, body: &str) -> CommandOutput {
    dir.write("sol.c", c(body)).run(&["judge", "p", "sol.c", "--json", "--no-shrink", "--time-limit", "0.5"])
}

#[test]
fn either_protocol_is_understood() {
    for (yes, no) in [("0", "1"), ("42", "43")] {
        let dir = problem();
        dir.write("p/interactor.c", interactor(yes, no));
        judge(&dir, DOUBLES).exits(0);
        let said = failure(judge(&dir, ERRS), "WA")["transcript"].take();
        assert_eq!(
            said,
            json!([{ "from": "interactor", "text": "50" }, { "from": "submission", "text": "101" }])
        );
    }
}

#[test]
fn the_verdict_never_depends_on_who_ends_first() {
    let dir = problem();
    dir.write("p/1.in", "7\n").write("p/interactor.c", interactor("42", "43"));
    (2..=20).for_each(|test| _ = dir.write(&format!("p/{test}.in"), format!("{}\n", test + 6)));
    for (body, verdict) in [
        (format!(r#"{ERRS} for (;;) puts("0"), fflush(stdout);"#), "WA"),
        (format!("{ERRS} assert(read_from(stdin) >= 0);"), "WA"),
        (format!("{ERRS} abort();"), "WA"),
        (format!("{DOUBLES} abort();"), "RE"),
        ("abort();".into(), "RE"),
        ("return 0;".into(), "WA"),
    ] {
        dir.write("sol.c", c(&body));
        let entry =
            dir.run(&["judge", "p", "sol.c", "--all", "--json", "--no-shrink", "-j", "8"]).exits(1).entry();
        let verdicts =
            Vec::from_iter(entry["failed_tests"].as_array().unwrap().iter().map(|it| &it["verdict"]));
        assert_eq!(verdicts, [verdict; 20], "{body}");
    }
}

#[test]
fn a_submission_that_floods_or_never_reads_gets_a_verdict() {
    let dir = problem();
    failure(judge(&dir, &format!(r#"{DOUBLES} for (;;) puts("0123456789");"#)), "OLE");
    dir.write(
        "p/interactor.c",
        c(r#"for (int i = 0; i < 3000000; i++) puts("1"); return read_from(stdin) != 1;"#),
    );
    failure(judge(&dir, "for (volatile int i = 0;; i = 0);"), "TLE");
    let slow = r#"while (read_from(stdin) == 1) usleep(1000), puts("1"), fflush(stdout); return 1;"#;
    dir.write("p/interactor.c", format!("#include <unistd.h>\n{}", c(slow)));
    failure(judge(&dir, r#"for (;;) puts("1");"#), "TLE");
}

#[test]
fn an_interactor_may_close_its_output_before_it_reads() {
    let dir = problem();
    dir.write("p/interactor.c", c(r#"puts("1 2"); fclose(stdout); return read_from(stdin) == 3 ? 42 : 43;"#));
    judge(&dir, r#"long sum = 0, n; while ((n = read_from(stdin)) > 0) sum += n; printf("%ld\n", sum);"#)
        .exits(0);
}

#[test]
fn a_missing_flush_is_named() {
    let unflushed = r#"printf("%ld\n", 2 * read_from(stdin)); read_from(stdin);"#;
    let failure = failure(judge(&problem(), unflushed), "TLE");
    assert!(failure["hints"].to_string().contains("flush"), "{failure:#}");
    let failure = crate::doubling::failure(judge(&problem(), "read_from(stdin); read_from(stdin);"), "TLE");
    assert!(failure["message"].as_str().unwrap().contains("wait"), "{failure:#}");
}

#[test]
fn a_broken_interactor_blames_no_submission() {
    let dir = problem();
    for (body, words) in [("*(volatile int *)0 = 1;", "SIGSEGV"), (r#"puts("1");"#, "accepts nonsense")] {
        dir.write("p/interactor.c", c(body));
        blames(judge(&dir, DOUBLES), "interactor", words);
    }
}

#[test]
fn the_interactor_s_time_is_its_own() {
    let dir = problem();
    let slow =
        format!("while (clock() < CLOCKS_PER_SEC); {}", ASKS.replace("{yes}", "42").replace("{no}", "43"));
    dir.write("p/interactor.c", format!("#include <time.h>\n{}", c(&slow)));
    dir.write("sol.c", c(DOUBLES)).run(&["judge", "p", "sol.c", "--time-limit", "0.1"]).exits(0);
}

#[test]
fn the_submission_cannot_read_the_test() {
    let dir = problem();
    let test = dir.path("p/1.in");
    let peeks = format!(r#"assert(number("input") < 0 && number("{}") < 0); {DOUBLES}"#, test.display());
    judge(&dir, &peeks).exits(0);
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_wrote() {
    let dir = problem();
    let relays = r#"printf("%ld\n", number(argv[1])); fflush(stdout); fprintf(fopen(argv[2], "w"), "%ld\n", read_from(stdin));"#;
    dir.write("p/interactor.c", c(relays)).write("p/1.ans", "100\n");
    dir.write("p/checker.c", c("return number(argv[2]) != number(argv[3]);"));
    judge(&dir, DOUBLES).exits(0);
    failure(judge(&dir, ERRS), "WA");
}

#[test]
fn a_hidden_test_from_a_spec_is_shrunk() {
    let dir = problem();
    dir.write("p/input.spec", "n\n\n1 <= n <= 1000\n").write("sol.c", c(ERRS));
    let found =
        failure(dir.run(&["stress", "p", "sol.c", "--seed", "1", "--json", "--html", "r.html"]), "WA");
    assert_eq!([&found["input"], &found["transcript"][1]["text"]], ["7\n", "15"]);
    assert!(dir.read("r.html").contains("Dialogue"));
}

#[test]
fn the_example_of_init_has_a_fault_that_is_found() {
    let dir = TestDir::new();
    dir.run(&["init", "demo", "--interactive"]).exits(0);
    dir.run(&["stress", "demo", "demo/sol.py", "--seed", "1"]).exits(1).prints("Dialogue");
}

#[test]
fn nothing_survives_from_one_pass_to_the_next() {
    let dir = TestDir::new();
    let yaml = "problem_format_version: 2025-09\ntype: multi-pass\nallow_file_writing: true\nlimits: {time_limit: 1}\n";
    dir.write("p/problem.yaml", yaml).write("p/data/secret/1.in", "3\n").write("p/data/secret/1.ans", "12\n");
    let validator = r#"long n = read_from(stdin);
        if (n != 2 * number(argv[1])) return 43;
        if (n < number(argv[2])) fprintf(fopen("feedback/nextpass.in", "w"), "%ld\n", n);
        return 42;"#;
    dir.write("p/output_validator/v.c", c(validator));
    judge(&dir, &format!(r#"assert(number("kept") < 0); fputs("1", fopen("kept", "w")); {DOUBLES}"#))
        .exits(0);
    failure(judge(&dir, r#"puts("6");"#), "WA");
    dir.write("p/data/secret/1.ans", "24\n");
    blames(judge(&dir, DOUBLES), "interactor", "more than 2 passes");
}

#[test]
fn an_exported_interactive_problem_is_judged_alike() {
    let dir = problem();
    dir.write("p/submissions/accepted/right.c", c(DOUBLES))
        .write("p/submissions/wrong_answer/wrong.c", c(ERRS));
    for format in ["legacy", "2025-09"] {
        dir.run(&["export", "p", "--out", "twice", "--format", format]).exits(0);
        assert!(dir.read("twice/problem.yaml").contains("interactive"));
        dir.run(&["judge", "twice"]).exits(0).prints("sound");
    }
}
