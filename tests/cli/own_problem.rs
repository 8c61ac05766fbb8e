//! A problem given as loose programs: by flag, by name, and in `countercase.toml`.

use crate::doubling::{blames, c, failure, generator, printing, right, stress, with_generator, wrong};
use crate::support::{CommandOutput, TestDir, has, repo};

/// Accept any output within one of the answer, in testlib's way and in the package format's.
const TESTLIB_CHECKER: &str = r#"
    if (number(argv[2]) < 0) return 2;
    if (labs(number(argv[2]) - number(argv[3])) <= 1) return 0;
    fprintf(stderr, "too far \033[2J\n");
    return 1;"#;
const PACKAGE_CHECKER: &str = r#"
    if (labs(read_from(stdin) - number(argv[2])) <= 1) return 42;
    char path[999];
    snprintf(path, sizeof path, "%sjudgemessage.txt", argv[3]);
    fputs("too far \033[2J\n", fopen(path, "w"));
    return 43;"#;

#[test]
fn three_files_expose_a_wrong_program_and_pass_a_right_one() {
    let dir = TestDir::new();
    dir.write("my gen.c", generator()).write("slow.c", right()).write("a.c", wrong()).write("b.c", right());
    dir.write("1.in", "another problem's test\n").write("1.out", "and its answer\n");
    let found = failure(stress(&dir, &["a.c", "--gen", "my gen.c", "--ref", "slow.c"]), "WA");
    assert_eq!(found["validity"], "generated");
    assert_eq!(found["input"], format!("{}\n", found["seed"].as_u64().unwrap() % 1000 + 1));
    assert_eq!(stress(&dir, &["b.c", "--gen", "my gen.c", "--ref", "slow.c"]).exits(0).entry()["tests"], 24);
}

#[test]
fn parts_are_found_by_name_and_the_suite_has_a_hundred_tests() {
    let dir = with_generator();
    dir.write("Validator.c", c("return 0;")).write("gen", "left by a compiler");
    assert_eq!(dir.run(&["judge", ".", "right.c", "--json"]).exits(0).entry()["tests"], 100);
    assert_eq!(failure(stress(&dir, &["wrong.c"]), "WA")["validity"], "checked");
    dir.write("BRUTE.py", "");
    stress(&dir, &["right.c"]).exits(2).warns("more than one file could be the reference");
    stress(&dir, &["right.c", "--ref", "brute.c"]).exits(0).warns("found by name: gen.c as the generator");
}

#[test]
fn a_command_places_the_seed_and_a_size_that_stops_at_its_maximum() {
    let dir = with_generator();
    dir.write(
        "sized.c",
        c(r#"assert(argc == 4 && !strcmp(argv[1], "a b") && atoi(argv[3]) > 0); puts(argv[2]);"#),
    );
    let sized = ["wrong.c", "--gen", "sized.c 'a b' {size} {seed}"];
    assert_eq!(
        failure(dir.run(&[&["stress", "--json", "--runs", "99"], &sized[..]].concat()), "WA")["input"],
        "7\n"
    );
    dir.run(&[&["stress", "--runs", "99", "--seed", "1", "--max-size", "6"], &sized[..]].concat()).exits(0);
}

#[test]
fn settings_hold_from_any_folder_and_flags_overrule_them() {
    let dir = TestDir::new();
    dir.write("p/make.c", generator()).write("p/slow.c", right()).write("wrong.c", wrong());
    dir.write(
        "p/countercase.toml",
        "\u{feff}format = 1\r\ngen = 'make.c'\r\nref = 'slow.c'\r\ntolerance = 1\r\n",
    );
    stress(&dir, &["p", "wrong.c"]).exits(0);
    failure(stress(&dir, &["p", "wrong.c", "--tolerance", "0"]), "WA");
    stress(&dir, &["p", "wrong.c", "--tolerance", "0", "--ref", "wrong.c"]).exits(0);
    stress(&dir, &["p", "wrong.c", "--tolerance", "nan"]).exits(2);
    dir.write("p/countercase.toml", "\n\nrefrence = 'slow.c'\n");
    stress(&dir, &["p", "wrong.c"])
        .exits(2)
        .warns("countercase.toml: line 3, column 1: unknown key `refrence`");
}

#[test]
fn a_part_that_crashes_hangs_or_does_not_compile_is_a_judge_error() {
    let dir = with_generator();
    dir.write("crash.c", c(r#"fputs("last words\n", stderr); abort();"#));
    dir.write("hang.c", c("for (volatile int i = 0;; i = 0);")).write("typo.c", "int main( {");
    for (flag, role) in [
        ("--gen", "generator"),
        ("--ref", "reference"),
        ("--validator", "validator"),
        ("--checker", "checker"),
    ] {
        let crashed = blames(stress(&dir, &["wrong.c", flag, "crash.c"]), role, "SIGABRT");
        assert!(crashed["seed"].is_u64() && crashed["stderr"] == "last words\n", "{crashed:#}");
        let hurried = ["wrong.c", flag, "hang.c", "--part-time-limit", "0.1", "-j1"];
        blames(stress(&dir, &hurried), role, "--part-time-limit");
        let typo = blames(stress(&dir, &["wrong.c", flag, "typo.c"]), role, "does not compile");
        assert!(typo["stderr"].as_str().unwrap().contains("error"));
    }
}

#[test]
fn a_generator_is_blamed_for_an_empty_or_an_illegal_test() {
    let dir = with_generator();
    dir.write("mute.c", c("return 0;"));
    blames(stress(&dir, &["right.c", "--gen", "mute.c"]), "generator", "printed nothing");
    for rejection in ["return 3;", "return 43;", "assert(0);"] {
        dir.write("strict.c", c(&format!("if (read_from(stdin) > 9) {{ {rejection} }} return 42;")));
        blames(stress(&dir, &["right.c", "--validator", "strict.c"]), "generator", "the validator rejects");
    }
}

#[test]
fn a_validator_that_only_prints_its_verdict_vouches_for_nothing() {
    let dir = with_generator();
    dir.write("validator.c", c(r#"puts(read_from(stdin) > 0 ? "valid" : "invalid");"#));
    blames(stress(&dir, &["right.c"]), "validator", "print its verdict");
}

#[test]
fn a_checker_may_speak_either_protocol() {
    let dir = with_generator();
    dir.write("far.c", printing("2 * n + 5")).write("words.c", c(r#"puts("many");"#));
    for checker in [PACKAGE_CHECKER, TESTLIB_CHECKER] {
        dir.write("checker.c", c(checker));
        stress(&dir, &["wrong.c"]).exits(0);
        let message = failure(stress(&dir, &["far.c"]), "WA")["message"].take();
        assert!(
            message.as_str().is_some_and(|it| it.contains("too far") && !it.contains('\x1b')),
            "{message}"
        );
    }
    failure(stress(&dir, &["words.c"]), "WA");
    blames(stress(&dir, &["right.c", "--checker-protocol", "package"]), "checker", "no verdict (42 or 43)");
}

#[test]
fn a_checker_s_word_on_an_answer_serves_each_submission_but_no_other_test() {
    let dir = TestDir::new();
    dir.write("t/checker.c", c("return number(argv[2]) != 2 * number(argv[1]);"));
    dir.write("right.c", right()).write("wrong.c", wrong());
    dir.write("t/1.in", "8\n").write("t/1.ans", "16\n");
    let judge = || dir.run(&["judge", "t", "right.c", "wrong.c", "--json", "--no-shrink", "-j", "1"]);
    let report = judge().exits(1).json();
    assert_eq!([0, 1].map(|at| report["submissions"][at]["verdict"].clone()), ["AC", "WA"]);
    dir.write("t/2.in", "9\n").write("t/2.ans", "16\n");
    blames(judge(), "checker", "rejects the right answer itself");
}

#[test]
fn a_checker_that_cannot_be_believed_gives_no_verdict() {
    let dir = with_generator();
    for (body, words) in [
        ("return 1;", "rejects the right answer itself"),
        ("return 43;", "rejects the right answer itself"),
        ("return number(argv[2]) == number(argv[3]) ? 0 : 3;", "status 3"),
        ("return number(argv[2]) == number(argv[3]) ? 0 : 7;", "cannot be read; use quitp"),
        ("return read_from(stdin) == number(argv[2]) ? 0 : 43;", "exited with status 0"),
        (r#"puts(number(argv[2]) == number(argv[3]) ? "OK" : "WA");"#, "print its verdict"),
        ("return number(argv[3]) != 2 * number(argv[1]);", "another order"),
        ("return 0;", "never seen to reject"),
        (r#"printf("%d.0\n", number(argv[3]) == 2 * number(argv[1]));"#, "prints a score"),
        (
            r#"if (number(argv[2]) < 0) return 1; printf("%d\n", number(argv[2]) == number(argv[3]));"#,
            "prints a score",
        ),
        (
            r#"if (number(argv[2]) < 0) return 1; if (number(argv[2]) != number(argv[3])) puts("Wrong");"#,
            "printed a rejection",
        ),
        (
            r#"if (number(argv[2]) != number(argv[3])) fputs("x\npartially correct (0) no", stderr);"#,
            "gave a score",
        ),
    ] {
        dir.write("checker.c", c(body));
        blames(stress(&dir, &["wrong.c"]), "checker", words);
    }
    dir.write("checker.c", c("return 0;")).write("t/1.in", "8\n").write("t/1.ans", "16\n");
    let named = ["judge", ".", "wrong.c", "--tests", "t", "--checker-protocol", "testlib", "--json"];
    blames(dir.run(&named), "checker", "never seen to reject");
}

#[test]
fn an_exception_in_a_checker_is_not_a_wrong_answer() {
    if !has("python3") {
        return;
    }
    let dir = with_generator();
    dir.write(
        "checker.py",
        "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read():\n    oops\n",
    );
    stress(&dir, &["right.c"]).exits(0);
    blames(stress(&dir, &["wrong.c"]), "checker", "NameError");
}

#[test]
fn with_no_reference_only_crashes_are_found_and_the_report_says_so() {
    let dir = TestDir::new();
    dir.write("gen.c", generator()).write("wrong.c", wrong()).write("crash.c", c("abort();"));
    dir.write("one.txt", "7\n");
    let notes = |ran: CommandOutput| ran.exits(0).entry()["notes"].to_string();
    let hunted = stress(&dir, &["wrong.c"]).warns("only for crashes and timeouts");
    assert!(notes(hunted).contains("not checked on 24 tests"));
    dir.run(&["judge", ".", "wrong.c"]).exits(2).prints("no answer to compare");
    dir.run(&["shrink", ".", "wrong.c", "one.txt"]).exits(2).prints("no answer to compare");
    failure(stress(&dir, &["crash.c"]), "RE");
    dir.write("checker.c", c("return number(argv[2]) != 2 * number(argv[1]);")).write("right.c", right());
    assert_eq!(notes(stress(&dir, &["right.c"])), "[]");
}

#[test]
fn a_checker_judges_without_a_reference_only_if_it_needs_no_answer() {
    let dir = TestDir::new();
    dir.write("gen.c", generator()).write("right.c", right()).write("wrong.c", wrong());
    dir.write("checker.c", c("return number(argv[2]) != 2 * number(argv[1]);"));
    stress(&dir, &["right.c"]).exits(0);
    failure(stress(&dir, &["wrong.c"]), "WA");
    dir.write("checker.c", c(TESTLIB_CHECKER));
    blames(stress(&dir, &["right.c"]), "checker", "give a reference");
}

#[test]
fn partial_answers_are_not_put_to_the_checker_as_outputs() {
    let dir = with_generator();
    dir.write("brute.c", printing("n"))
        .write("checker.c", c("return number(argv[2]) != 2 * number(argv[3]);"));
    blames(stress(&dir, &["right.c"]), "checker", "partial_answers");
    dir.write("countercase.toml", "partial_answers = true");
    stress(&dir, &["right.c"]).exits(0);
    failure(stress(&dir, &["wrong.c"]), "WA");
}

#[test]
fn the_parts_of_a_built_in_problem_can_be_replaced() {
    let dir = TestDir::new();
    let faulty = repo("reference/worm/submissions/wrong_answer/tail_leaves_late.c");
    dir.write("chase.c", c(r#"puts("1\nN\n11\nNWWWWWWWWWS\n0");"#))
        .write("reverse.c", c(r#"puts("2\nNS\n0");"#));
    dir.write("short.c", c(r#"puts("5\nN\n0");"#)).write("never.c", c("return 1;"));
    assert_eq!(failure(stress(&dir, &["worm", &faulty, "--gen", "chase.c"]), "WA")["validity"], "checked");
    stress(&dir, &["worm", &faulty, "--gen", "chase.c", "--ref", &faulty]).exits(0);
    for generator in ["reverse.c", "short.c"] {
        blames(
            stress(&dir, &["worm", &faulty, "--gen", generator, "--ref", &faulty]),
            "generator",
            "rejects",
        );
    }
    blames(
        stress(&dir, &["worm", &faulty, "--ref", &faulty, "--validator", "never.c"]),
        "generator",
        "never.c",
    );
}

#[test]
fn an_unknown_problem_gets_one_line_with_the_next_step() {
    let ran = with_generator()
        .run(&["judge", "wurm", "right.c"])
        .exits(2)
        .warns("worm, abbott")
        .warns("countercase init");
    assert_eq!(ran.stderr.lines().count(), 1);
}

#[test]
fn init_writes_a_bug_that_shrinks_to_three_numbers_and_overwrites_nothing() {
    let dir = TestDir::new();
    // With no Python to be seen, the example is in C.
    std::fs::create_dir(dir.path("bin")).unwrap();
    std::os::unix::fs::symlink("/bin/true", dir.path("bin/cc")).unwrap();
    let in_c = dir.command(&["init", "c"]).env("PATH", dir.path("bin")).output().unwrap();
    CommandOutput::from(in_c).exits(0).prints("sol.c");
    let mut editions = vec![("c", "c")];
    if has("python3") {
        dir.run(&["init", "python"]).exits(0);
        editions.push(("python", "py"));
    }
    for (folder, ending) in editions {
        let (solution, brute) = (format!("{folder}/sol.{ending}"), format!("{folder}/brute.{ending}"));
        let found =
            failure(dir.run(&["stress", folder, &solution, "--json", "--seed", "1", "--runs", "99"]), "WA");
        assert!(found["input"].as_str().unwrap().starts_with("3\n"), "{found:#}");
        dir.write(&solution, dir.read(&brute));
        stress(&dir, &[folder, &solution]).exits(0);
        dir.run(&["init", folder]).exits(2).warns("already there");
        assert_eq!(dir.read(&solution), dir.read(&brute));
    }
}
