//! The CSV, JUnit and HTML reports, read back as a spreadsheet or a CI system would.

use roxmltree::{Document, Node};
use serde_json::{Value, json};

use crate::support::{TestDir, repo};

/// Names and outputs that would be markup, a formula or a terminal escape if they were not kept as text.
pub const HOSTILE: [&str; 9] = [
    "<img src=x onerror=\"document.title='broken'\">",
    "</pre></code></title><script>document.title='broken'</script>",
    "]]><!-- &amp; '\"",
    "=1+1",
    " @SUM(A1)",
    "-2+3",
    "a;+1,\"=2\"",
    "\t=1\r\n=2",
    "\x1b[31m\0\u{8}\u{9b}\u{202e}\u{ffff}",
];

const TAIL_CHASE: &str = "11\nNWWWWWWWWWS\n0\n";
const SURVIVED: &str = "The worm successfully made all 11 moves.\n";
const BITTEN: &str = "The worm ran into itself on move 11.\n";

pub fn report(problem: &str, submissions: Vec<Value>) -> Value {
    json!({ "format": 1, "problem": problem, "seed": 1, "submissions": submissions, "skipped": [] })
}

/// A submission with a wrong answer.
pub fn wrong(path: &str, input: &str, expected: &str, actual: &str) -> Value {
    let failure = json!({
        "test": "edge-3", "message": "line 1 differs", "input": input, "expected": expected, "actual": actual,
        "validity": "checked",
    });
    json!({
        "path": path, "name": path, "language": "C", "verdict": "WA", "tests": 4, "passed": 3, "planned": 20,
        "max_cpu_ms": 9, "max_memory_kib": 1500, "failure": failure,
    })
}

/// One accepted, two that share a fault, one that did not compile, one judge's error, and one skipped.
pub fn class() -> Value {
    let late_tail = |name, milliseconds| {
        let mut entry = wrong(name, TAIL_CHASE, SURVIVED, BITTEN);
        entry["max_cpu_ms"] = json!(milliseconds);
        entry["failure"]["size"] = json!("11 moves");
        entry
    };
    let accepted = json!({
        "path": "class/Ann Lee.py", "name": "Ann Lee", "language": "Python", "verdict": "AC",
        "tests": 20, "passed": 20, "planned": 20, "max_cpu_ms": 1200, "max_memory_kib": 9000,
    });
    let uncompiled = json!({ "message": "did not compile", "stderr": "a.c:1:\terror" });
    let misjudged = json!({ "message": "the checker exited with status 3", "role": "checker" });
    let mut report = report(
        "worm",
        vec![
            accepted,
            late_tail("s10", 9),
            late_tail("s2", 80),
            json!({ "path": "Ярослав", "verdict": "CE", "failure": uncompiled }),
            json!({ "path": "judged badly", "verdict": "JE", "failure": misjudged }),
        ],
    );
    report["skipped"] = json!([{ "path": "notes.pdf", "reason": "not a program" }]);
    report["groups"] =
        json!([{ "verdict": "WA", "input": TAIL_CHASE, "size": "11 moves", "submissions": ["s10", "s2"] }]);
    report
}

/// Has `merge` write a JSON report in another format.
pub fn convert(dir: &TestDir, report: &Value, flag: &str, file: &str) -> String {
    let ran = dir.write("report.json", report.to_string()).run(&["merge", "report.json", flag, file]);
    assert!(dir.path(file).exists(), "{ran:#?}");
    dir.read(file)
}

fn hostile_report() -> Value {
    let entries = HOSTILE.map(|text| {
        let mut entry = wrong(text, text, "right\n", text);
        entry["failure"]["message"] = text.into();
        entry["failure"]["stderr"] = text.into();
        entry
    });
    report(HOSTILE[1], entries.into())
}

fn rows(csv: &str) -> Vec<Vec<String>> {
    let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
    records.map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

fn child<'a>(node: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    node.descendants().find(|node| node.has_tag_name(tag))
}

fn case<'a>(document: &'a Document, name: &str) -> Node<'a, 'a> {
    let is_it = |node: &Node| node.has_tag_name("testcase") && node.attribute("name") == Some(name);
    document.descendants().find(is_it).unwrap_or_else(|| panic!("no case {name} in {document:?}"))
}

#[track_caller]
fn assert_printable(text: &str) {
    let unseen = text
        .replace("\r\n", "\n")
        .chars()
        .find(|&c| (c.is_control() && c != '\n' && c != '\t') || c == '\u{202e}');
    assert_eq!(unseen, None);
}

#[test]
fn the_csv_has_a_row_for_everything_handed_in() {
    let csv = convert(&TestDir::new(), &class(), "--csv", "class.csv");
    let lines = [
        "\u{feff}name,path,language,verdict,tests_passed,tests_run,tests_planned,max_cpu_ms,max_memory_kib,\
         reason,failed_tests,counterexample,shared_fault,notes,score,max_score,subtasks",
        "Ann Lee,class/Ann Lee.py,Python,AC,20,20,20,1200,9000,,,,,,,,",
        "s10,s10,C,WA,3,4,20,9,1500,line 1 differs,edge-3,11 moves,1,,,,",
        "s2,s2,C,WA,3,4,20,80,1500,line 1 differs,edge-3,11 moves,1,,,,",
        "Ярослав,Ярослав,,CE,0,0,,0,0,did not compile,,,,,,,",
        "judged badly,judged badly,,JE,0,0,,0,0,the checker exited with status 3,,,,,,,",
        "notes.pdf,notes.pdf,,skipped,,,,,,not a program,,,,,,,",
    ];
    assert_eq!(csv, lines.join("\r\n") + "\r\n");
}

#[test]
fn no_cell_is_a_formula_whether_rows_are_split_at_commas_or_semicolons() {
    let csv = convert(&TestDir::new(), &hostile_report(), "--csv", "class.csv");
    assert_printable(&csv);
    assert_eq!(csv.lines().count(), 1 + HOSTILE.len());
    let cells = rows(&csv).concat();
    for cell in cells.iter().map(String::as_str).chain(csv.split([';', '\n'])) {
        assert!(!cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']), "{cell}");
    }
    assert!(cells.contains(&"'=1+1".to_owned()) && cells.contains(&HOSTILE[0].to_owned()), "{cells:?}");
}

#[test]
fn junit_tells_failures_from_errors_and_from_what_was_skipped() {
    let xml = convert(&TestDir::new(), &class(), "--junit", "class.xml");
    let document = Document::parse(&xml).unwrap();
    let suite = child(document.root(), "testsuite").unwrap();
    let totals =
        ["name", "tests", "failures", "errors", "skipped"].map(|name| suite.attribute(name).unwrap());
    assert_eq!(totals, ["worm", "6", "3", "1", "1"]);

    let outcome = |name| {
        ["failure", "error", "skipped"].into_iter().find(|tag| child(case(&document, name), tag).is_some())
    };
    let names = ["class/Ann Lee.py", "s2", "Ярослав", "judged badly", "notes.pdf"];
    assert_eq!(names.map(outcome), [None, Some("failure"), Some("failure"), Some("error"), Some("skipped")]);

    let failure = child(case(&document, "s2"), "failure").unwrap();
    assert_eq!(
        (failure.attribute("type"), failure.attribute("message")),
        (Some("WA"), Some("WA: line 1 differs"))
    );
    assert!(
        [TAIL_CHASE, SURVIVED, BITTEN].iter().all(|part| failure.text().unwrap().contains(part)),
        "{xml}"
    );
    assert_eq!(child(case(&document, "Ярослав"), "system-err").unwrap().text(), Some("a.c:1:\\terror\n"));
}

#[test]
fn a_package_passes_where_its_submissions_do_as_their_folders_say() {
    let mut killed = wrong("wrong_answer/a.c", TAIL_CHASE, SURVIVED, BITTEN);
    killed["as_expected"] = true.into();
    let survivor = json!({ "path": "wrong_answer/b.c", "verdict": "AC", "as_expected": false });
    let mut report = report("worm", vec![killed, survivor]);
    report["package"] = json!({ "complaints": ["secret/3 is not valid"] });

    let dir = TestDir::new();
    let xml = convert(&dir, &report, "--junit", "package.xml");
    let document = Document::parse(&xml).unwrap();
    let message = |name| child(case(&document, name), "failure").and_then(|node| node.attribute("message"));
    assert_eq!(message("wrong_answer/a.c"), None);
    assert_eq!(message("wrong_answer/b.c"), Some("AC: not the verdict that its folder names"));
    assert_eq!(message("fault 1 of the package"), Some("secret/3 is not valid"));
    let html = convert(&dir, &report, "--html", "package.html");
    assert!(html.contains("1</strong> of 2 submissions as their folders say") && html.contains("secret/3"));
}

#[test]
fn junit_stays_well_formed_whatever_programs_print() {
    let xml = convert(&TestDir::new(), &hostile_report(), "--junit", "class.xml");
    assert_printable(&xml);
    let document = Document::parse(&xml).unwrap();
    for name in [HOSTILE[0], HOSTILE[2], r"\t=1\r\n=2", r"\x1b[31m\x00\x08\u{9b}\u{202e}\u{ffff}"] {
        assert!(child(case(&document, name), "failure").is_some());
    }
}

#[test]
fn the_page_holds_users_text_only_escaped() {
    let html = convert(&TestDir::new(), &hostile_report(), "--html", "class.html");
    assert_printable(&html);
    assert_eq!([html.matches("<script").count(), html.matches("<img").count()], [1, 0]);
    assert!(html.contains("&lt;img src=x") && html.contains("default-src 'none'"));
}

#[test]
fn a_page_for_three_hundred_failures_stays_small() {
    let moves = format!("99\n{}\n0\n", &"NNNNNNWWWWWWSSSSSSEEEEEE".repeat(5)[..99]);
    let answer = "The worm successfully made all 99 moves.\n";
    let worms = (0..300).map(|number| wrong(&format!("s{number}.c"), &moves, answer, BITTEN));
    let html = convert(&TestDir::new(), &report("worm", worms.collect()), "--html", "class.html");
    assert_eq!(html.matches("<figure").count(), 300);
    assert!(html.len() < 1_500_000, "{} bytes", html.len());

    let long = |number: usize| format!("case {number}\n{}\n", "7 ".repeat(25_000));
    let sums = (0..300).map(|number| wrong(&format!("s{number}.c"), &long(number / 2), "1\n", "2\n"));
    let html = convert(&TestDir::new(), &report("sums", sums.collect()), "--html", "class.html");
    assert!(html.len() < 3_000_000, "{} bytes", html.len());
    assert_eq!(html.matches(&long(0)).count(), 1);
}

#[test]
fn one_run_of_real_programs_writes_all_three() {
    let dir = TestDir::new();
    let late_tail =
        std::fs::read(repo("reference/worm/submissions/wrong_answer/tail_leaves_late.c")).unwrap();
    let noisy = r#"#include <stdio.h>
        int main(void) { puts("<b>\033[2J\377"); fputs("\033]0;title\007", stderr); }"#;
    dir.write("class/=late.c", late_tail).write("class/<i>.c", noisy).write("class/notes.pdf", "%PDF");
    dir.run(&["judge", "worm", "class", "--csv", "r.csv", "--junit", "r.xml", "--html", "r.html"]).exits(1);

    let [csv, xml, html] = ["r.csv", "r.xml", "r.html"].map(|file| dir.read(file));
    [&csv, &xml, &html].into_iter().for_each(|text| assert_printable(text));
    let verdicts: Vec<_> = rows(&csv).into_iter().map(|row| row[3].clone()).collect();
    assert_eq!(verdicts, ["WA", "WA", "skipped"]);
    assert!(csv.contains("'=late") && csv.contains("11 moves"), "{csv}");
    assert_eq!(Document::parse(&xml).unwrap().root_element().attribute("failures"), Some("2"));
    assert!(html.contains(r"&lt;b&gt;\x1b[2J") && html.contains("since the tail leaves it in the same move"));
}
