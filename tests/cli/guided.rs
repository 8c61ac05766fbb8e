//! The guided search for narrow faults, and `stress --slow`.

use serde_json::Value;

use crate::doubling::{c, failure};
use crate::support::{CommandOutput, TestDir, has};

const ARRAY: &str = "n\na[n]\n\n1 <= n <= 100\n1 <= a <= 10^9\n";

/// A C program that reads an array and sums it, and then runs `body`, which is on line 8.
fn summing(body: &str) -> String {
    c(&format!(
        "static long a[100000]; long n = read_from(stdin), s = 0; for (int i = 0; i < n; i++) s += a[i] = read_from(stdin);\n{body};\nprintf(\"%ld\\n\", s);"
    ))
}

fn problem(spec: &str, name: &str, solution: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("input.spec", spec).write("brute.c", summing("")).write(name, solution);
    dir
}

/// Guidance starts after 5,000 tests.
fn stress(dir: &TestDir, name: &str, more: &[&str]) -> CommandOutput {
    dir.run(&[&["stress", name, "--json", "--seed", "1", "--runs", "9000"], more].concat())
}

fn numbers(found: &Value) -> Vec<u64> {
    found["input"].as_str().unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn a_narrow_fault_is_found_with_guidance_alike_each_time_and_not_without() {
    let dir =
        problem(ARRAY, "sol.c", &summing("if (n == 47 && a[0] == a[n - 1] + 9 && s % 1000003 == 77) s++"));
    let found = failure(stress(&dir, "sol.c", &["--no-shrink"]), "WA");
    assert!(numbers(&found)[0] == 47 && found["validity"] == "checked", "{found:#}");
    assert_eq!(
        failure(stress(&dir, "sol.c", &["--no-shrink", "--jobs", "1"]), "WA")["input"],
        found["input"]
    );
    stress(&dir, "sol.c", &["--unguided"]).exits(0);
}

#[test]
fn a_comparison_is_solved_over_several_values_though_it_ties_on_every_test() {
    let bytes = "n\na[n]\n\n3 <= n <= 50\n0 <= a <= 255\n";
    let packed = "long keys[] = {7340033, a[0] * 65536 + a[1] * 256 + a[2] + 5000000};\n\
        for (int i = 0; i < 2; i++) if (keys[i] == 7340033) s += i";
    let found = numbers(&failure(
        stress(&problem(bytes, "sol.c", &summing(packed)), "sol.c", &["--no-shrink"]),
        "WA",
    ));
    assert_eq!(found[1..4], [35, 180, 193]);
}

#[test]
fn reals_are_brought_together_too() {
    let dir = problem(ARRAY, "sol.c", &summing("double x = a[0] / 7e8 - 0.3141; if (x > 0 && x < 1e-8) s++"));
    let found = numbers(&failure(stress(&dir, "sol.c", &["--no-shrink"]), "WA"));
    assert!((219_870_000..=219_870_007).contains(&found[1]), "{found:?}");
}

#[test]
fn a_large_failure_is_shrunk_from_a_pattern_of_a_size_in_between() {
    let grid = "h w\nrepeat h:\n  row\n\n1 <= h, w <= 1500\nrow in [a-z]\nlen(row) = w\n";
    let sides = |wrong: &str| {
        c(&format!(r#"long h = read_from(stdin), w = read_from(stdin); printf("%ld\n", h + w + {wrong});"#))
    };
    let dir = TestDir::new();
    dir.write("input.spec", grid)
        .write("brute.c", sides("0"))
        .write("sol.c", sides("(h >= 120 && w >= 120)"));
    let found = failure(stress(&dir, "sol.c", &[]), "WA");
    let saved = dir.read(found["saved"][0].as_str().unwrap());
    assert!(saved.len() < 2 * 120 * 121, "{} bytes", saved.len());
}

#[test]
fn python_and_rust_are_traced_too() {
    let python = "n = int(input())\na = list(map(int, input().split()))\nprint(sum(a) + (n > 2 and a[0] - a[2] == 31337 * 41))\n";
    let rust = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let a: Vec<i64> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
        let mut sum: i64 = a.iter().sum(); if a.len() > 2 && a[0] - a[2] == 31337 * 41 { sum += 1 } println!(\"{sum}\") }";
    for (tool, name, code) in [("python3", "sol.py", python), ("rustc", "sol.rs", rust)] {
        if has(tool) {
            let found = numbers(&failure(stress(&problem(ARRAY, name, code), name, &["--no-shrink"]), "WA"));
            assert_eq!(found[1] - found[3], 31337 * 41);
        }
    }
}

#[test]
fn a_generators_tests_are_mutated_within_their_shape() {
    let dir = TestDir::new();
    dir.write("gen.c", c(r#"srand(atoi(argv[1])); int n = 1 + rand() % 9; printf("%d\n", n); while (n--) printf("%d ", 1 + rand() % 50000); puts("");"#));
    dir.write("brute.c", summing(""))
        .write("sol.c", summing("if (n == 2 && a[0] == 31337 && a[1] == 4242) s++; assert(a[0] != 777777)"));
    let found = failure(stress(&dir, "sol.c", &[]), "WA");
    assert!(numbers(&found) == [2, 31337, 4242] && found["validity"] == "inferred", "{found:#}");
}

#[test]
fn a_pass_comes_with_the_lines_not_reached_and_harmless_undefined_behaviour() {
    let body = "if (a[0] == 123456) { volatile int x = a[0]; x = x * x; }\nif (n > 100)\ns = 0";
    let dir = problem(ARRAY, "sol.c", &summing(body));
    let entry = stress(&dir, "sol.c", &[]).exits(0).entry();
    assert_eq!(entry["coverage"]["unreached"], serde_json::json!([10]), "{entry:#}");
    let undefined = &entry["undefined_behaviour"][0];
    assert!(
        undefined["finding"].as_str().unwrap().starts_with("sol.c:8: signed integer overflow"),
        "{entry:#}"
    );
    assert!(dir.read(undefined["saved"].as_str().unwrap()).contains("\n123456"));
    assert_eq!(std::fs::read_dir(dir.path("countercase.out/corpus")).unwrap().count(), 1);
}

#[test]
fn the_slowest_test_of_a_quicksort_is_found_and_explained() {
    let sort = "void sort(long *a, long l, long r) { long i = l, j = r, p = a[(l + r) / 2];\n\
        while (i <= j) { while (a[i] < p) i++; while (a[j] > p) j--; if (i <= j) { long t = a[i]; a[i++] = a[j]; a[j--] = t; } }\n\
        if (l < j) sort(a, l, j); if (i < r) sort(a, i, r); }\n";
    let dir = TestDir::new();
    dir.write("input.spec", ARRAY.replace("100", "10^5"))
        .write("sol.c", sort.to_owned() + &summing("sort(a, 0, n - 1)"));
    let entry = dir
        .run(&["stress", "sol.c", "--slow", "--json", "--time-limit", "0.25", "--runs", "30"])
        .exits(1)
        .entry();
    let slowest = &entry["slowest"];
    assert!(
        entry["verdict"] == "TLE" && slowest["growth"] == "about n^2" && slowest["hottest_line"] == "sol.c:2",
        "{slowest:#}"
    );
    dir.run(&["validate", ".", slowest["saved"].as_str().unwrap()]).exits(0);
    dir.write("sol.c", summing(""))
        .run(&["stress", "sol.c", "--slow", "--runs", "3"])
        .exits(0)
        .prints("of the 3,000 allowed");
}
