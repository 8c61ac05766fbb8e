//! Many submissions: the table, shared faults, `--resume`, shards and `merge`.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::fixtures::{right_worm, sum_problem, sum_where, worm_with, wrong_worm};
use crate::support::{CommandOutput, TestDir, has, repo};

fn source(path: &str) -> String {
    fs::read_to_string(repo(&format!("reference/worm/submissions/{path}"))).unwrap()
}

/// Five submissions in `class/`, two of them with the same fault.
fn small_class() -> TestDir {
    let dir = TestDir::new();
    let late = source("wrong_answer/tail_leaves_late.c");
    dir.write("class/s1.c", source("accepted/timestamps.c"))
        .write("class/s2.c", &late)
        .write("class/s3.c", source("wrong_answer/south_wall_near.c"))
        .write("class/s4.c", "not C")
        .write("class/s10.c", late + "/* copied */\n");
    dir
}

/// What must not depend on how the work was split: each submission's verdict and failure.
fn findings(report: &Value) -> Vec<[Value; 3]> {
    let entries = report["submissions"].as_array().unwrap().iter();
    entries.map(|entry| ["path", "verdict", "failure"].map(|field| entry[field].clone())).collect()
}

#[test]
fn a_class_of_thirty_in_four_languages_with_awkward_names_loses_nobody() {
    if !["g++", "python3", "javac"].into_iter().all(has) {
        return;
    }
    let kinds = [
        ("accepted/timestamps.c", "AC", &["s1.c", "O'Brien.C", "-rf.c", "=SUM(A1).c", "Zoë Ünal/main.c"][..]),
        (
            "accepted/deque.cpp",
            "AC",
            &["s2.CPP", "李雷.cc", "a;b&c $(x).cpp", "Dee Ray_101_assignsubmission_file_/worm.cpp"],
        ),
        ("accepted/trail.py", "AC", &["Ann Lee.py", "s3.PY", "<script>.py", "random.py"]),
        ("accepted/LinkedSquares.java", "AC", &["s18.java", "Bo Chen/Main.java"]),
        (
            "wrong_answer/tail_leaves_late.c",
            "WA",
            &["t1.c", "t2.c", "t3.c", "t4.c", "t5.c", "tab\there.c", "esc\x1b[31m.c"],
        ),
        ("wrong_answer/no_full_stop.py", "WA", &["\"quoted\".py", "s4.py"]),
        ("wrong_answer/FirstGameOnly.java", "WA", &["s19.java"]),
        ("wrong_answer/blank_line_between.c", "PE", &["s5.c"]),
        ("run_time_error/exit_status_one.c", "RE", &["s6.c"]),
    ];
    let dir = TestDir::new();
    let mut expected = vec![("broken.cpp", "CE"), ("empty.py", "WA"), ("empty.c", "CE")];
    dir.write("class/broken.cpp", "int main( {")
        .write("class/empty.py", "")
        .write("class/empty.c", "")
        .write("class/essay.pdf", "%PDF-1.7");
    for (path, verdict, names) in kinds {
        for name in names {
            dir.write(&format!("class/{name}"), source(path));
            expected.push((name, verdict));
        }
    }
    let report = dir.run(&["judge", "worm", "class", "--json"]).exits(1).json();
    let entries = report["submissions"].as_array().unwrap();
    assert_eq!((entries.len(), expected.len()), (30, 30));
    for (name, verdict) in expected {
        let owner = format!("class/{}", name.split('/').next().unwrap());
        let entry = entries.iter().find(|entry| entry["path"].as_str().unwrap().starts_with(&owner));
        assert_eq!(entry.unwrap_or_else(|| panic!("no row for {name}"))["verdict"], verdict, "{name}");
    }
    assert_eq!(report["skipped"][0]["path"], "class/essay.pdf");
    dir.write("report.json", report.to_string());
    let table = dir
        .run(&["merge", "report.json"])
        .exits(1)
        .prints("7 submissions fail on these 11 moves")
        .prints("essay.pdf");
    assert!(!table.stdout.contains('\x1b'));
}

#[test]
fn a_submission_with_two_faults_joins_those_who_share_one() {
    let dir = small_class();
    let late = source("wrong_answer/tail_leaves_late.c");
    let two_faults = late.replace("all %d moves.", "all %d moves!");
    assert_ne!(two_faults, late);
    let report =
        dir.write("class/both.c", two_faults).run(&["judge", "worm", "class", "--json"]).exits(1).json();
    assert_eq!(report["submissions"][0]["failure"]["size"], "1 move");
    assert_eq!(report["groups"].as_array().unwrap().len(), 1);
    assert_eq!(report["groups"][0]["submissions"], json!(["class/both.c", "class/s2.c", "class/s10.c"]));
}

#[test]
fn all_runs_every_test_and_names_those_that_fail() {
    let dir = TestDir::new();
    let judge = |extra: &[&str]| {
        dir.run(&[&["judge", "worm", &wrong_worm("south_wall_near"), "--json"], extra].concat())
            .exits(1)
            .entry()
    };
    let (first, all) = (judge(&[]), judge(&["--all"]));
    assert!(first["tests"].as_u64() < first["planned"].as_u64());
    assert_eq!((&all["tests"], &all["failure"]), (&all["planned"], &first["failure"]));
    let failed = all["failed_tests"].as_array().unwrap().len() as u64;
    assert!(failed > 1);
    assert_eq!(all["passed"].as_u64().unwrap() + failed, all["tests"]);
}

#[test]
fn resume_judges_only_what_has_changed() {
    let dir = small_class();
    let before = dir.run(&["judge", "worm", "class", "--json"]).exits(1).json();
    dir.write("class/s3.c", source("accepted/timestamps.c"));
    let resumed = dir.run(&["judge", "worm", "class", "--json", "--resume", "-v"]).exits(1);
    assert_eq!(resumed.stderr.matches("not judged again").count(), 3, "{}", resumed.stderr);
    assert_eq!(resumed.json()["submissions"][2]["verdict"], "AC");
    assert_eq!(
        (&resumed.json()["submissions"][1], &resumed.json()["groups"]),
        (&before["submissions"][1], &before["groups"])
    );
    let stricter = dir.run(&["judge", "worm", "class", "--resume", "-v", "--time-limit", "2"]).exits(1);
    assert!(!stricter.stderr.contains("not judged again"));
}

#[test]
fn an_interrupted_or_killed_run_keeps_what_it_finished() {
    for signal in ["-INT", "-KILL"] {
        let dir = TestDir::new();
        dir.write("class/a.c", source("accepted/timestamps.c")).write("class/b.c", worm_with("sleep(100);"));
        let args = ["judge", "worm", "class", "--json", "-j", "1", "--time-limit", "60"];
        let child = dir.command(&args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let is_page = |file: fs::DirEntry| file.path().extension().is_some_and(|end| end == "json");
        let has_page = || {
            fs::read_dir(dir.path("countercase.out/progress")).is_ok_and(|files| files.flatten().any(is_page))
        };
        let finished_one =
            (0..6000).any(|_| has_page() || (std::thread::sleep(Duration::from_millis(10)), false).1);
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let ran = CommandOutput::from(child.wait_with_output().unwrap());
        assert!(finished_one);
        if signal == "-INT" {
            let report = ran.exits(130).json();
            assert_eq!(
                (&report["submissions"][0]["verdict"], &report["submissions"][1]["verdict"]),
                (&json!("AC"), &Value::Null)
            );
        }
        dir.write("class/b.c", worm_with(""));
        dir.run(&[&args[..], &["--resume", "-v"]].concat()).exits(0).warns("class/a.c: unchanged");
    }
}

#[test]
fn a_report_that_cannot_be_written_is_an_error_that_costs_no_other() {
    let dir = TestDir::new();
    let full = fs::File::create("/dev/full").unwrap();
    let output =
        dir.command(&["judge", "worm", &right_worm(), "--csv", "class.csv"]).stdout(full).output().unwrap();
    CommandOutput::from(output).exits(2).warns("No space left");
    assert!(dir.read("class.csv").contains("AC"));
}

#[test]
fn shards_of_a_class_merge_into_the_whole_and_no_other_way() {
    let dir = small_class();
    let judge = |extra: &[&str]| dir.run(&[&["judge", "worm", "class", "--json"], extra].concat());
    for shard in 1..=3 {
        dir.write(&format!("{shard}.json"), judge(&["--shard", &format!("{shard}/3")]).stdout);
    }
    let (whole, merged) =
        (judge(&[]).json(), dir.run(&["merge", "3.json", "1.json", "2.json", "--json"]).exits(1).json());
    assert_eq!((findings(&merged), &merged["groups"]), (findings(&whole), &whole["groups"]));
    dir.run(&["merge", "1.json", "3.json"]).exits(2).warns("2/3");
    dir.run(&["merge", "1.json", "2.json", "3.json", "2.json"]).exits(2).warns("twice");
    for (extra, named) in [
        (&["--shard", "3/3", "--seed", "9"][..], "seeds"),
        (&["--shard", "3/4"], "numbers of shards"),
        (&["--shard", "3/3", "--compare", "tokens"], "settings"),
    ] {
        dir.write("other.json", judge(extra).stdout)
            .run(&["merge", "1.json", "2.json", "other.json"])
            .exits(2)
            .warns(named);
    }
    dir.write("class/s1.c", worm_with("")).write("other.json", judge(&["--shard", "3/3"]).stdout);
    dir.run(&["merge", "1.json", "2.json", "other.json"]).exits(2).warns("submissions");
}

#[test]
fn shards_of_a_hunt_merge_into_the_failure_of_the_whole() {
    let dir = sum_problem();
    dir.write("wrong.c", sum_where("x != 42"));
    for (program, code) in [("wrong.c", 1), ("right.c", 0)] {
        let stress = |extra: &[&str]| {
            dir.run(&[&["stress", "sum", program, "--seed", "4", "--runs", "200", "--json"], extra].concat())
        };
        for shard in 1..=3 {
            dir.write(&format!("{shard}.json"), stress(&["--shard", &format!("{shard}/3")]).stdout);
        }
        let merged = dir.run(&["merge", "1.json", "2.json", "3.json", "--json"]).exits(code).json();
        assert_eq!(findings(&merged), findings(&stress(&[]).json()));
        assert!(code == 1 || merged["submissions"][0]["tests"] == 200);
    }
}

#[test]
fn the_documented_recipe_for_gnu_parallel_works() {
    if !has("parallel") {
        return;
    }
    let guide = fs::read_to_string(repo("docs/coach.md")).unwrap();
    let recipe = guide
        .split("```sh\n")
        .find(|block| block.starts_with("parallel "))
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let dir = small_class();
    fs::rename(dir.path("class"), dir.path("submissions")).unwrap();
    let judge = dir.command(&[]);
    let folder = std::path::Path::new(judge.get_program()).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", recipe]).current_dir(dir.path("")).env("PARALLEL_HOME", dir.path(""));
    shell.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
    CommandOutput::from(shell.output().unwrap()).exits(1).prints("5 submissions: 1 AC, 3 WA, 1 CE");
    assert!(dir.read("class.html").contains("s10.c"));
}
