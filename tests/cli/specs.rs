//! Problems that come as an `input.spec` and a brute force.

use serde_json::Value;

use crate::doubling::{blames, c, failure};
use crate::support::{CommandOutput, TestDir, has};

const ARRAY: &str = "n\na[n]\n\n1 <= n <= 10^5\n1 <= a <= 10^9\n";

/// A program that reads an array, and then runs `body`.
fn on_array(body: &str) -> String {
    c(&format!(
        r#"static long a[100000]; long n = read_from(stdin), s = 0; for (int i = 0; i < n; i++) a[i] = read_from(stdin); {body}; printf("%ld\n", s);"#
    ))
}

const SUM: &str = "for (int i = 0; i < n; i++) s += a[i]";
const PAIRS: &str = "for (int i = 0; i < n; i++) for (volatile int j = 0; j < i; j++) s++";

fn problem(spec: &str, brute: &str, solution: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("input.spec", spec).write("brute.c", brute).write("sol.c", solution);
    dir
}

fn stress(dir: &TestDir, more: &[&str]) -> CommandOutput {
    dir.run(&[&["stress", "sol.c", "--json", "--seed", "1", "--runs", "75"], more].concat())
}

fn notes(entry: &Value) -> String {
    entry["notes"].to_string()
}

#[test]
fn a_spec_and_a_brute_force_are_enough_for_a_checked_and_small_counterexample() {
    let dir = problem(ARRAY, &on_array(SUM), &on_array(&format!("{SUM}; s = (int)s")));
    let found = failure(stress(&dir, &[]), "WA");
    assert!(
        found["input"].as_str().unwrap().starts_with("3\n")
            && found["validity"] == "checked"
            && found["purpose"].is_string(),
        "{found:#}"
    );
    assert_eq!(
        dir.write("sol.c", on_array(SUM)).run(&["judge", ".", "sol.c", "--json"]).exits(0).entry()["only_run"],
        0
    );
}

#[test]
fn tests_beyond_a_slow_brute_force_are_only_run_and_still_show_crashes_and_overflow() {
    let dir = problem(ARRAY, &on_array(PAIRS), &on_array("s = n * (n - 1) / 2"));
    let entry = stress(&dir, &[]).exits(0).entry();
    assert!(entry["only_run"].as_u64() > Some(0) && notes(&entry).contains("up to n = 100,000"), "{entry:#}");
    dir.write("input.spec", format!("{ARRAY}ref: n <= 50\n"))
        .write("sol.c", on_array("s = n * (n - 1) / 2; assert(n < 70000)"));
    failure(stress(&dir, &["--no-shrink"]), "RE");
    dir.write("sol.c", on_array("int m = n; s = m * (m - 1) / 2"));
    assert!(
        failure(stress(&dir, &[]), "RE")["message"].as_str().unwrap().contains("signed integer overflow")
    );
    // A hash overflows on compared tests too, and does no harm.
    dir.write("sol.c", on_array("volatile int hash = 1; for (int i = 0; i < n; i++) hash = hash * 31 + (int)a[i]; s = n * (n - 1) / 2"));
    stress(&dir, &[]).exits(0);
}

#[test]
fn a_pass_says_when_the_rules_kept_every_test_far_below_a_bound() {
    let dir = problem(ARRAY, &on_array(SUM), &on_array(SUM));
    let notes_with = |more: &[&str]| {
        let args = ["stress", "sol.c", "--json", "--seed", "1", "--runs", "150", "--unguided"];
        notes(&dir.run(&[&args, more].concat()).exits(0).entry())
    };
    assert_eq!(notes_with(&[]), "[]");
    assert_eq!(notes_with(&["--max-size", "9"]), "[]");
    dir.write("input.spec", format!("{ARRAY}distinct(a % 7)\n"));
    let said = notes_with(&[]);
    assert!(said.contains("though it may be 100,000. Check for a rule"), "{said}");
}

#[test]
fn a_brute_force_that_is_wrong_beyond_its_range_blames_nobody() {
    for brute in [
        "int sum = 0; for (int i = 0; i < n; i++) sum += (int)a[i]; s = sum",
        "static volatile struct { long b[20], next[100000]; } m; for (int i = 0; i < n; i++) m.b[i] = a[i]; m.next[0] = 0; for (int i = 0; i < n; i++) s += m.b[i]",
        "for (int set = 0; set < 1 << n; set++) if (set == (1 << n) - 1) for (int i = 0; i < n; i++) s += (set >> i & 1) * a[i]",
    ] {
        let dir = problem(ARRAY, &on_array(brute), &on_array(SUM));
        assert!(stress(&dir, &[]).exits(0).entry()["only_run"].as_u64() > Some(0), "{brute}");
    }
    let dir = problem(ARRAY, &on_array("abort()"), &on_array(SUM));
    blames(stress(&dir, &[]), "reference", "brute.c");
}

#[test]
fn a_checker_is_not_asked_about_a_test_that_has_no_answer() {
    let dir = problem(&format!("{ARRAY}ref: n <= 5\n"), &on_array(SUM), &on_array(SUM));
    dir.write("checker.c", c("return number(argv[2]) != number(argv[3]);"));
    assert!(stress(&dir, &[]).exits(0).entry()["only_run"].as_u64() > Some(0));
}

#[test]
fn a_test_that_the_reference_or_a_validator_will_not_have_is_dropped_and_counted() {
    let solution = on_array(&format!("assert(n % 2); {SUM}; s += n == 3"));
    let by_reference = problem(ARRAY, &on_array(&format!("if (n % 2 == 0) return 43; {SUM}")), &solution);
    let by_validator = problem(ARRAY, &on_array(SUM), &solution);
    by_validator.write("validator.c", c("return read_from(stdin) % 2 == 0;"));
    for dir in [by_reference, by_validator] {
        let entry = stress(&dir, &[]).exits(1).entry();
        assert!(entry["failure"]["input"] == "3\n1 1 1\n" && notes(&entry).contains("dropped"), "{entry:#}");
    }
}

#[test]
fn validate_is_exact_and_names_the_rule_but_judging_forgives_spacing() {
    let dir = problem(ARRAY, &on_array(SUM), &on_array(SUM));
    dir.write("t/1.in", "2 \r\n\r\n1  2\r\n").write("t/1.ans", "3\n").write("zero", "2\n1 0\n");
    dir.run(&["validate", ".", "zero"])
        .exits(1)
        .warns("token 2: a is 0, which breaks `1 <= a <= 10^9`")
        .warns("zero:2:3");
    dir.run(&["validate", ".", "t/1.in"]).exits(1).prints("--fix");
    assert_eq!(dir.run(&["validate", ".", "--fix", "t/1.in"]).exits(0).stdout, "2\n1 2\n");
    dir.write("sol.c", on_array("s = 0"));
    assert_eq!(failure(dir.run(&["judge", ".", "sol.c", "--tests", "t", "--json"]), "WA")["input"], "1\n1\n");
    dir.write("input.spec", "n\n\n1 <= m\n").run(&["stress", "sol.c"]).exits(2).warns("input.spec:3:6");
}

#[test]
fn the_spec_that_is_learnt_from_a_generator_can_take_its_place() {
    let dir = TestDir::new();
    dir.write("gen.c", c(r#"srand(atoi(argv[1])); int n = 1 + rand() % 9; printf("%d\n", n); while (n--) printf("%d ", 1 + rand() % 50); puts("");"#));
    dir.write("brute.c", on_array(SUM)).write("sol.c", on_array(&format!("{SUM}; s += s == 450")));
    let learnt = dir.run(&["spec"]).exits(0).prints("\nn\na[n]\n\n1 <= n <= 9\n1 <= a <= 50\n").stdout;
    std::fs::remove_file(dir.write("input.spec", learnt).path("gen.c")).unwrap();
    assert_eq!(failure(stress(&dir, &[]), "WA")["validity"], "checked");
    dir.write("input.spec", format!("{ARRAY}distinct(a) # no two alike\n"))
        .run(&["spec"])
        .exits(0)
        .prints("distinct(a) per file\n");
}

#[test]
fn a_failing_tree_is_drawn_in_the_terminal_and_on_the_page() {
    let spec = "n\nrepeat n - 1:\n  u v\n\n1 <= n <= 50\n1 <= u, v <= n\ntree(u, v)\n";
    let degrees = |printed: &str| {
        c(&format!(
            r#"int d[51] = {{0}}, most = 0; for (long n = 2 * read_from(stdin); n > 2; n--) {{ int *at = d + read_from(stdin); most = ++*at > most ? *at : most; }} printf("%d\n", {printed});"#
        ))
    };
    let dir = problem(spec, &degrees("most"), &degrees("most > 2 ? 2 : most"));
    dir.run(&["stress", "sol.c", "--seed", "1", "--html", "page.html"])
        .exits(1)
        .prints("The tree\n  1\n  ├─ 2\n  ├─ 3\n  └─ 4\n");
    assert_eq!(dir.read("page.html").matches("<circle cx").count(), 4);
}

#[test]
fn an_exported_package_validates_by_the_spec_and_says_what_each_test_is_after() {
    if !has("python3") {
        return;
    }
    let dir = problem(&ARRAY.replace("10^5", "300"), &on_array(SUM), &on_array(SUM));
    dir.run(&["export", ".", "--out", "pkg"]).exits(0);
    assert!(dir.read("pkg/data/secret/001-generated-1.desc").contains("tiniest"));
    dir.feed(&["validate", "pkg"], "2\n1 5\n").exits(0);
    dir.feed(&["validate", "pkg"], "2\n0 5\n").exits(1).warns("1 <= a <= 10^9");
}

#[test]
fn a_generator_s_single_cases_are_joined_and_its_largest_size_is_reached() {
    let dir = TestDir::new();
    let cases = |reset: &str| {
        c(&format!(
            r#"long s = 0; for (long t = read_from(stdin); t--;) {{ {reset}; s += read_from(stdin); printf("%ld\n", s); }}"#
        ))
    };
    dir.write("gen.c", c(r#"printf("1\n%d\n", atoi(argv[1]) % 9 + 1);"#))
        .write("brute.c", cases("s = 0"))
        .write("sol.c", cases(""));
    assert_eq!(failure(stress(&dir, &[]), "WA")["validity"], "inferred");
    // Here the 1 is a mode and no count, as the reference shows.
    dir.write("brute.c", c(r#"read_from(stdin); printf("%ld\n", read_from(stdin));"#));
    stress(&dir, &[]).exits(0);
    dir.write("gen.c", c(r#"printf("1\n%s\n", argv[1]);"#))
        .write("sol.c", dir.read("brute.c").replace("read_from(stdin));", "read_from(stdin) % 90000);"));
    let sized = ["--gen", "gen.c {size}", "--max-size", "90000", "--no-shrink"];
    for command in [
        &["stress", "sol.c", "--runs", "3"][..],
        &["stress", "sol.c", "--for", "1ms"],
        &["judge", ".", "sol.c"],
    ] {
        dir.run(&[command, &sized].concat()).exits(1).prints("90000");
    }
}

#[test]
fn a_brute_force_that_walks_an_interval_is_still_asked_about_every_short_one() {
    let spec = "k l r\n\n1 <= k <= 10^9\n1 <= l <= r <= 10^18\n";
    let with = |body: &str| {
        let read = "long k = read_from(stdin), l = read_from(stdin), r = read_from(stdin), s = 0";
        c(&format!(r#"{read}; {body}; printf("%ld\n", s);"#))
    };
    let brute = with("for (volatile long x = l; x <= r; x++) s += x % k == 0");
    for fault in ["k > 5 && k < 99 && r < 999", "l > 1L << 40"] {
        let dir = problem(spec, &brute, &with(&format!("s = r / k - (l - 1) / k + ({fault})")));
        failure(dir.run(&["stress", "sol.c", "--json", "--seed", "1", "--runs", "144", "--no-shrink"]), "WA");
    }
}

#[test]
fn a_wrong_answer_on_a_small_test_is_shown_before_a_time_out_on_a_large_one() {
    let body = format!(
        "for (volatile int hangs = n > 9999; hangs;); {SUM}; s += n == 7 && a[0] > a[1] && a[2] > a[3]"
    );
    let dir = problem(ARRAY, &on_array(SUM), &on_array(&body));
    let arguments = ["stress", "sol.c", "--json", "--seed", "1", "--time-limit", "0.2"];
    let entry = dir.run(&arguments).exits(1).entry();
    assert!(entry["verdict"] == "WA" && notes(&entry).contains("also runs out of time"), "{entry:#}");
}

#[test]
fn a_large_value_beside_a_fixed_one_is_lowered_in_few_steps() {
    let with =
        |k: &str| c(&format!(r#"read_from(stdin); long k = read_from(stdin); printf("%ld\n", (long){k});"#));
    let dir =
        problem("n k\np[n]\n\n1 <= n <= 9\n0 <= k <= 10^18\npermutation(p)\n", &with("k"), &with("(int)k"));
    dir.write("large.in", "1 4294967296\n1\n");
    let found = failure(dir.run(&["shrink", ".", "sol.c", "large.in", "--json"]), "WA");
    assert!(found["shrinking"]["candidates"].as_u64() < Some(1500), "{found:#}");
}

#[test]
fn shrinking_does_not_wait_for_a_brute_force_on_short_tests_with_huge_numbers() {
    let with = |body: &str| {
        c(&format!(r#"long k = read_from(stdin), n = read_from(stdin); {body}; printf("%ld\n", k);"#))
    };
    let brute = with("for (volatile long i = 0; i < n * n; i++)");
    let dir = problem("k n\n\n1 <= k, n <= 10^9\n", &brute, &with("k += k > 777777777"));
    dir.write("large.in", "999999999 12\n");
    let found = failure(dir.run(&["shrink", ".", "sol.c", "large.in", "--json", "--time-limit", "1"]), "WA");
    assert!(
        found["shrinking"]["end"] == "finished" && found["input"].as_str().unwrap().ends_with(" 1\n"),
        "{found:#}"
    );
}
