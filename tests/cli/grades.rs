//! From a class's download to grades, and a page for each student.

use serde_json::Value;

use crate::doubling::{c, generator, printing, right, wrong};
use crate::scoring::with_subtasks;
use crate::support::TestDir;

const SECRET: &str = "7364519";

/// Its one hidden test holds `SECRET`.
fn with_secret() -> TestDir {
    let dir = TestDir::new();
    dir.write("p/countercase.toml", "hidden = ['secret/*']\n");
    dir.write("p/open/1.in", "1\n").write("p/open/1.ans", "2\n");
    dir.write("p/secret/1.in", format!("{SECRET}\n")).write("p/secret/1.ans", "14729038\n");
    dir
}

#[test]
fn no_page_holds_anything_of_a_hidden_test_or_of_a_classmate() {
    let dir = with_secret();
    let checker =
        r#"fprintf(stderr, "for %ld", number(argv[1])); return number(argv[2]) != number(argv[3]);"#;
    dir.write("p/checker.c", c(checker));
    let on_secret = |deed: &str| {
        c(&format!(r#"long n = read_from(stdin); char text[99]; if (n > 9) {{ {deed} }} puts("2");"#))
    };
    let students = [
        ("prints.c", printing("n > 9 ? n : 2")),
        ("logs.c", on_secret(r#"fprintf(stderr, "%ld", n); abort();"#)),
        ("indexes.c", on_secret("volatile char *p = text; p[n] = 1; abort();")),
        ("opens.c", on_secret(r#"sprintf(text, "%ld.in", n); fopen(text, "r"); return 1;"#)),
        ("writes.c", on_secret(r#"sprintf(text, "%ld.out", n); fputs("x", fopen(text, "w")); return 0;"#)),
        ("floods.c", on_secret(r#"for (;;) printf("%ld\n", n);"#)),
        ("includes.c", format!("#include \"{}\"\n", dir.path("p/secret/1.in").display())),
        ("throws.py", "n = int(input())\nif n > 9:\n    raise ValueError(n)\nprint(2)\n".into()),
    ];
    students.iter().for_each(|(name, code)| _ = dir.write(&format!("class/{name}"), code));
    for more in [&[][..], &["--all"], &["--resume"]] {
        let ran =
            dir.run(&[&["judge", "p", "class", "--feedback", "pages", "--json"], more].concat()).exits(1);
        assert!(ran.stdout.contains(SECRET), "the coach sees it");
        for (name, _) in &students {
            let page = dir.read(&format!("pages/{}.html", name.split('.').next().unwrap()));
            assert!(!page.contains(SECRET) && !page.contains("14729038"), "{name}: {page}");
            assert!(students.iter().all(|(other, _)| other == name || !page.contains(other)), "{name}");
        }
    }
}

#[test]
fn a_fault_on_hidden_tests_is_shown_on_a_fresh_one() {
    let dir = with_secret();
    dir.write("p/gen.c", generator())
        .write("p/brute.c", right())
        .write("ann.c", printing("2 * n + (n >= 777)"));
    dir.run(&["judge", "p", "ann.c", "--feedback", "pages"]).exits(1);
    let page = dir.read("pages/ann.html");
    assert!(page.contains("What went wrong") && !page.contains(SECRET), "{page}");
}

#[test]
fn canvas_s_gradebook_is_filled_in() {
    let dir = with_subtasks("all");
    dir.write("class/leeann_11_501_sum.c", "typo").write("class/leeann_11_502_sum-1.c", right());
    dir.write("class/raybo_LATE_12_503_sum.c", wrong()).write("class/wucy_13_504_essay.pdf", "%PDF-1.4");
    let book = |[ann, bo]: [&str; 2]| {
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Twice (77)\n    Points Possible,,,,,10.00\n\
             \"Lee, Ann\",11,,ann,A,{ann}\n\"Ray, Bo\",12,,bo,A,{bo}\n\"Wu, Cy\",13,,cy,A,\n\"Zed, Di\",14,,di,A,\n"
        )
    };
    dir.write("book.csv", book(["", ""]));
    let args = ["judge", "p", "class", "--roster", "book.csv"];
    dir.run(&args).exits(1).prints("Zed, Di").prints("nothing was sent");
    assert_eq!(dir.read("book-graded.csv").trim_start_matches('\u{feff}'), book(["10", "3"]));
    dir.run(&args).exits(2).warns("is there already");
    let retyped = format!(
        "sep=,\nGrades of week 1\n{}",
        book(["", ""]).replace("Section,", " section , ").replace(",11,", ",11.0,")
    );
    dir.write("book.csv", retyped).run(&[&args[..], &["--grades", "again.csv"]].concat()).exits(1);
    assert!(dir.read("again.csv").contains(",ann,A,10\n"));
}

#[test]
fn moodle_s_worksheet_is_filled_in() {
    let dir = with_subtasks("each");
    dir.write("class/Ann Lee_21_assignsubmission_file_/sum.c", wrong());
    let head = "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n";
    dir.write(
        "sheet.csv",
        format!("{head}Participant 21,Ann Lee,Submitted,,20.00,\nParticipant 22,Bo Ray,,,20.00,\n"),
    );
    dir.run(&["judge", "p", "class", "--roster", "sheet.csv", "--grades", "done.csv"]).exits(1);
    let rows = Vec::from_iter(dir.read("done.csv").lines().map(str::to_owned));
    assert!(rows[1].starts_with("Participant 21,Ann Lee,Submitted,13,20.00,"), "{rows:?}");
    assert_eq!(rows[2], "Participant 22,Bo Ray,,,20.00,nothing was sent");
}

#[test]
fn gradescope_gets_a_result_unless_judging_failed() {
    let dir = with_subtasks("all");
    let args = ["judge", "p", "wrong.c", "--gradescope", "results.json"];
    dir.run(&args).exits(1);
    let results: Value = serde_json::from_str(&dir.read("results.json")).unwrap();
    assert_eq!([&results["score"], &results["tests"][1]["max_score"]], [30.0, 70.0]);
    dir.write("p/checker.c", "typo").run(&args).exits(2);
    assert!(!dir.path("results.json").exists());
}

#[test]
fn each_student_gets_one_row() {
    let dir = with_subtasks("all");
    for student in ["ann", "bo", "cy"] {
        dir.write(&format!("class/hw-{student}/run_tests.sh"), "#!/bin/sh\nexit 0\n");
        dir.write(&format!("class/hw-{student}/README.md"), "Write sum.\n");
    }
    dir.write("class/hw-ann/sum.py.txt", "print(2 * int(input()))\n");
    dir.write("class/hw-bo/sum.c", wrong()).write("class/hw-bo/other.c", right());
    let report = dir.run(&["judge", "p", "class", "--file", "sum", "--json"]).exits(1).json();
    let rows = report["submissions"].as_array().unwrap().iter().map(|it| [&it["name"], &it["verdict"]]);
    assert_eq!(Vec::from_iter(rows), [["hw-ann", "AC"], ["hw-bo", "WA"]], "{report:#}");
    assert!(report["skipped"].to_string().contains("hw-cy"), "{report:#}");
}

#[test]
fn beginners_habits_are_explained() {
    let dir = with_subtasks("all");
    for (name, code, words) in [
        ("a.py", "print(2 * int(input('Enter n: ')))\n".into(), "prompt"),
        ("b.py", "print(2 * int(input()))\ninput()\n".into(), "Enter"),
        ("c.c", format!("#include <conio.h>\n{}", right()), "only on Windows"),
        ("d.c", c(r#"int n; scanf_s("%d", &n);"#), "Visual Studio"),
        ("e.c", c(r#"long long n = 0; scanf("%I64d", &n); printf("%I64d", n);"#), "write %lld"),
        ("f.c", c(r#"system("pause");"#), "no key is ever pressed"),
    ] {
        dir.write(name, code).run(&["judge", "p", name]).exits(1).prints(words);
    }
}

#[test]
fn shards_give_the_scores_and_shared_faults_of_one_run() {
    let dir = with_subtasks("each");
    for (name, code) in
        [("a", wrong()), ("b", printing("2 * n + (n >= 3)")), ("c", right()), ("d", wrong() + "\n")]
    {
        dir.write(&format!("class/{name}.c"), code);
    }
    let judge = |more: &[&str]| dir.run(&[&["judge", "p", "class", "--json"], more].concat());
    for shard in ["1", "2"] {
        dir.write(&format!("{shard}.json"), judge(&["--shard", &format!("{shard}/2")]).stdout);
    }
    let [whole, merged] = [judge(&[]).json(), dir.run(&["merge", "1.json", "2.json", "--json"]).json()];
    let scores = |report: &Value| {
        Vec::from_iter((0..4).map(|row| report["submissions"][row]["score"].as_f64().unwrap()))
    };
    assert_eq!([scores(&whole), scores(&merged)], [[65.0, 30.0, 100.0, 65.0]; 2]);
    assert!(whole["groups"][0].is_object() && whole["groups"] == merged["groups"], "{whole:#}\n{merged:#}");
}

#[test]
fn the_table_fits_eighty_columns_and_says_what_is_wrong() {
    let dir = with_subtasks("all");
    dir.write(&format!("class/{}.c", "Wolfeschlegelsteinhausen ".repeat(4)), wrong())
        .write("class/bo.c", right());
    let table = dir.run(&["judge", "p", "class"]).exits(1).prints("in place of").stdout;
    assert!(table.lines().take(5).all(|line| line.chars().count() <= 80), "{table}");
}
