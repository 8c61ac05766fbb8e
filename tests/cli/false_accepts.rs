//! Ways in which a wrong program could get `AC`.

use crate::doubling::{blames, c, failure, printing, right, stress, with_generator, with_one_test, wrong};
use crate::support::{TestDir, has};

fn on_files(source: &str) -> String {
    source.replace(
        "long n = read",
        r#"freopen("a.in", "r", stdin); freopen("a.out", "w", stdout); long n = read"#,
    )
}

#[test]
fn programs_that_use_fixed_files_are_compared_on_those() {
    let dir = with_generator();
    dir.write("brute.c", on_files(&right()))
        .write("a.c", on_files(&wrong()))
        .write("b.c", on_files(&right()));
    assert_ne!(failure(stress(&dir, &["a.c"]), "WA")["expected"], "");
    stress(&dir, &["b.c"]).exits(0);
    stress(&dir, &["right.c"]).exits(0);
}

#[test]
fn empty_outputs_that_agree_prove_nothing() {
    let dir = with_generator();
    dir.write("brute.c", c("read_from(stdin);")).write("silent.c", c("getchar();"));
    blames(stress(&dir, &["silent.c"]), "reference", "prints nothing");
    blames(stress(&dir, &["right.c"]), "reference", "prints nothing");
    dir.write("t/1.in", "1\n").write("t/1.ans", "").write("t/2.in", "2\n").write("t/2.ans", "\n");
    dir.run(&["judge", "t", "silent.c"]).exits(2).prints("nothing was compared");
}

#[test]
fn a_bug_that_depends_on_an_address_is_found() {
    let dir = TestDir::new();
    for test in 0..200 {
        dir.write(&format!("t/{test}.in"), "1\n").write(&format!("t/{test}.ans"), "2\n");
    }
    dir.write("a.c", printing("(srand((unsigned long)malloc(1) >> 12), rand() % 2) ? 2 : 3"));
    for _ in 0..6 {
        dir.run(&["judge", "t", "a.c", "--no-shrink"]).exits(1);
    }
}

/// Fails in the way of `fault` on its first start alone.
fn fails_once(dir: &TestDir, fault: &str) -> serde_json::Value {
    let mark = dir.path("started").display().to_string();
    _ = std::fs::remove_file(&mark);
    let once = format!(
        r#"long n = read_from(stdin); if (fopen("{mark}", "wx")) {{ {fault} }} printf("%ld\n", 2 * n);"#
    );
    dir.write("once.c", c(&once));
    let flags = ["--sandbox", "off", "--time-limit", "0.3", "--no-shrink", "--json"];
    dir.run(&[&["judge", "t", "once.c"], &flags[..]].concat()).exits(1).entry()
}

#[test]
fn a_failure_that_never_comes_back_still_counts() {
    let dir = with_one_test();
    for (fault, verdict) in [("n++;", "WA"), ("for (volatile int i;;);", "TLE")] {
        let entry = fails_once(&dir, fault);
        assert_eq!(entry["verdict"], verdict);
        assert!(entry["failure"]["hints"].to_string().contains("only sometimes"), "{entry:#}");
    }
}

#[test]
fn a_thread_that_dies_is_never_passed_over() {
    if !has("python3") {
        return;
    }
    let dir = with_generator();
    dir.write("dies.py", "import threading\nthreading.Thread(target=lambda: [][int(input())]).start()\n");
    blames(stress(&dir, &["right.c", "--ref", "dies.py"]), "reference", "IndexError");
    assert!(failure(stress(&dir, &["dies.py"]), "WA")["hints"][0].to_string().contains("IndexError"));
    std::fs::remove_file(dir.path("brute.c")).unwrap();
    assert!(failure(stress(&dir, &["dies.py"]), "RE")["message"].to_string().contains("IndexError"));
}

#[test]
fn a_missing_return_is_not_mended_and_its_line_is_named() {
    if !has("g++") {
        return;
    }
    let dir = with_one_test();
    dir.write("a.cpp", "#include <stdio.h>\nint solve() {\n  puts(\"16\");\n}\nint main() { solve(); }\n");
    dir.run(&["judge", "t", "a.cpp", "--time-limit", "0.3"]).exits(1).prints("a.cpp:4");
}

#[test]
fn a_generator_that_ignores_its_seed_gives_one_test_for_each_seed() {
    let dir = with_generator();
    dir.write(
        "clock.c",
        format!("#include <time.h>\n{}", c(r#"srand(time(0)); printf("%d\n", rand() % 1000000000);"#)),
    );
    dir.write("unseeded.c", c(r#"printf("%d\n", rand() % 1000000000);"#));
    dir.write("free.py", "import random\nprint(random.randrange(10**9))\n");
    for generator in
        ["clock.c", "unseeded.c", "free.py"].into_iter().filter(|name| name.ends_with('c') || has("python3"))
    {
        let entry = stress(&dir, &["right.c", "--gen", generator]).exits(0).entry();
        assert_eq!(
            (&entry["distinct"], &entry["notes"]),
            (&24.into(), &serde_json::json!([])),
            "{generator}"
        );
        let test = |seed| dir.run(&["gen", ".", "--gen", generator, "--seed", seed]).exits(0).stdout;
        assert!(test("1") == test("1") && test("1") != test("2"), "{generator}");
    }
    dir.write(
        "device.c",
        c(r#"unsigned n; fread(&n, 4, 1, fopen("/dev/urandom", "r")); printf("%u\n", n);"#),
    );
    stress(&dir, &["right.c", "--gen", "device.c"]).exits(0).prints("different tests for one seed");
}

#[test]
fn resume_judges_again_after_the_user_s_flags_change() {
    let dir = with_one_test();
    dir.write("a.c", format!("#ifndef K\n#define K 2\n#endif\n{}", printing("K * n")));
    dir.write("u/1.in", "8\n");
    let runs =
        [&["judge", "t", "a.c", "--resume"][..], &["judge", "u", "right.c", "--ref", "a.c", "--resume"]];
    runs.iter().for_each(|args| _ = dir.run(args).exits(0));
    dir.write("config/countercase/config.toml", "[build.languages.c]\nflags = '-DK=3'\n");
    runs.iter().for_each(|args| _ = dir.run(args).exits(1));
}

#[test]
fn two_files_for_one_test_must_agree_and_every_report_lists_the_one_left_out() {
    let dir = with_one_test();
    dir.write("t/output/1.ans", "17\n");
    dir.run(&["judge", "t", "wrong.c"]).exits(2).warns("1.ans and output/1.ans");
    dir.write("t/output/1.ans", "16\r\n");
    let ran = dir
        .run(&["judge", "t", "right.c", "--json", "--html", "r.html", "--csv", "r.csv", "--junit", "r.xml"]);
    assert_eq!(ran.exits(0).json()["left_out"][0]["path"], "output/1.ans");
    assert!(["r.html", "r.csv", "r.xml"].iter().all(|report| dir.read(report).contains("output/1.ans")));
    dir.run(&["judge", "t", "right.c"]).prints("output/1.ans: 1.ans is used in its place");
    dir.write("u/1.in", "8\n").write("u/1.sol", "16\n").write("u/1.out", "17\n");
    dir.run(&["judge", "u", "wrong.c"]).exits(2).warns("1.out and 1.sol");
}

#[test]
fn a_submission_has_no_use_of_a_classmate_or_of_the_reference() {
    if !has("python3") {
        return;
    }
    let (dir, doubles) = (with_one_test(), "print(2 * int(input()))");
    dir.write("class/alice.py", doubles).write("class/bob.py", "import alice");
    dir.write("model.py", doubles).write("cy.py", "import model");
    dir.run(&["judge", "t", "class/alice.py"]).exits(0);
    dir.run(&["judge", "t", "class/bob.py"]).exits(1);
    dir.run(&["judge", "t", "cy.py", "--ref", "model.py"]).exits(1);
    dir.run(&["shrink", "t", "cy.py", "t/1.in", "--ref", "model.py"]).exits(1);
}

#[test]
fn the_size_of_an_answer_is_hidden_or_the_report_says_that_it_is_not() {
    let dir = with_one_test();
    let answer = dir.path("t/1.ans").display().to_string();
    let peek =
        format!(r#"struct stat s; getchar(); puts(!stat("{answer}", &s) && s.st_size == 3 ? "16" : "0");"#);
    dir.write("peek.c", format!("#include <sys/stat.h>\n{}", c(&peek)));
    dir.run(&["judge", "t", "peek.c", "--sandbox", "off"]).exits(0);
    let ran = dir.run(&["judge", "t", "peek.c", "--json"]);
    let is_admitted = ran.json()["settings"]["missing_protections"].to_string().contains("answer sizes");
    ran.exits(if is_admitted { 0 } else { 1 });
}
