//! `audit`: gaps that are proved, and the tests that close them.

use serde_json::Value;

use crate::support::{TestDir, has};

const SPEC: &str = "n\na[n]\n\n1 <= n <= 5\n1 <= a <= 10^9\n";
/// Each prints the sum of the numbers above 100.
const PROGRAMS: [(&str, &str, &str); 3] = [
    (
        "gcc",
        "sum.c",
        "#include <stdio.h>\nint main(void) {\n  int n, x;\n  long long sum = 0;\n  scanf(\"%d\", &n);\n  \
         for (int i = 0; i < n; i++) {\n    scanf(\"%d\", &x);\n    if (x > 100) sum += x;\n  }\n  \
         printf(\"%lld\\n\", sum);\n}\n",
    ),
    ("python3", "sum.py", "input()\nprint(sum(x for x in map(int, input().split()) if x > 100))\n"),
    (
        "javac",
        "Sum.java",
        "public class Sum {\n  public static void main(String[] args) {\n    \
         java.util.Scanner in = new java.util.Scanner(System.in);\n    int sum = in.nextInt() * 0, x = in.nextInt();\n    \
         if (x > 100) sum += x;\n    System.out.println(sum);\n  }\n}\n",
    ),
];

fn problem(name: &str, code: &str, spec: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(&format!("p/submissions/accepted/{name}"), code).write("p/input.spec", spec);
    dir.write("p/1.in", "1\n200\n").write("p/1.ans", "200\n");
    dir
}

fn has_gap(report: &Value, after: &str) -> bool {
    report["gaps"].as_array().unwrap().iter().any(|gap| gap["after"].as_str().unwrap().contains(after))
}

#[test]
fn a_gap_comes_with_its_smallest_proof_in_each_language() {
    for (_, name, code) in PROGRAMS.into_iter().filter(|program| has(program.0)) {
        let dir = problem(name, code, "n\na[n]\n\nn == 1\n98 <= a <= 102\n");
        let report = dir.run(&["audit", "p", "--json", "--for", "100s"]).exits(1).json();
        let gaps = report["gaps"].as_array().unwrap();
        let gap = gaps.iter().find(|gap| gap["after"].as_str().unwrap().contains("x >= 100"));
        assert_eq!(gap.map(|gap| &gap["input"]), Some(&"1\n100\n".into()), "{report:#}");
    }
}

#[test]
fn the_tests_that_are_written_close_the_gaps_and_overwrite_nothing() {
    let dir = problem(PROGRAMS[0].1, PROGRAMS[0].2, SPEC);
    let args = ["audit", "p", "--json", "--for", "100s", "--out", "more", "--html", "audit.html"];
    let report = dir.run(&args).exits(1).json();
    assert!(
        has_gap(&report, "int sum") && report["unreached_bounds"].to_string().contains("n at its greatest"),
        "{report:#}"
    );
    assert!(dir.read("audit.html").contains("32 bits for 64"));
    for name in report["written"].as_array().unwrap() {
        dir.run(&["validate", "p", &format!("more/{}.in", name.as_str().unwrap())]).exits(0);
    }
    dir.write("more/1.in", dir.read("p/1.in")).write("more/1.ans", dir.read("p/1.ans"));
    let again = dir.run(&["audit", "p", "--tests", "more", "--json", "--for", "100s"]).json();
    assert!(!has_gap(&again, "int sum") && again["unreached_bounds"] == serde_json::json!([]), "{again:#}");

    dir.write("more/audit-01.in", "mine\n").run(&args).exits(2).warns("audit-01.in");
    assert_eq!(dir.read("more/audit-01.in"), "mine\n");
}

#[test]
fn a_mutant_that_no_legal_test_kills_is_no_gap() {
    let dir = problem(PROGRAMS[0].1, PROGRAMS[0].2, "n\na[n]\n\nn == 1\na == 200\n");
    let report = dir.run(&["audit", "p", "--json", "--for", "100s"]).exits(0).json();
    assert!(report["perhaps_equivalent"].to_string().contains("x >= 100"), "{report:#}");
}

#[test]
fn two_accepted_programs_that_differ_are_shown() {
    let dir = problem("a.c", PROGRAMS[0].2, SPEC);
    dir.write(
        "p/submissions/accepted/b.c",
        PROGRAMS[0].2.replace("long long sum", "unsigned sum").replace("%lld", "%u"),
    );
    dir.write("p/2.in", "1\n200\n").write("p/2.ans", "200\n");
    let report = dir.run(&["audit", "p", "--json", "--for", "100s"]).exits(1).json();
    assert_eq!(report["disagreements"][0]["program"], "submissions/accepted/b.c", "{report:#}");
    assert_eq!(report["repeated_tests"], serde_json::json!([["1", "2"]]));
}
