//! A problem given as an ICPC package.

use std::fs::File;
use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::doubling::{blames, c, failure, generator, printing, right, wrong};
use crate::support::{CommandOutput, TestDir};

const MODERN: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n";

/// Accepts an output that is at most its first argument away from the answer.
const LENIENT: &str = "return labs(read_from(stdin) - number(argv[2])) <= atoi(argv[4]) ? 42 : 43;";

/// The package `p`, whose secret test exposes `wrong.c`.
fn dir(yaml: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("right.c", right()).write("wrong.c", wrong()).write("p/problem.yaml", yaml);
    dir.write("p/data/sample/1.in", "1\n").write("p/data/sample/1.ans", "2\n");
    dir.write("p/data/secret/g/1.in", "50\n").write("p/data/secret/g/1.ans", "100\n");
    dir.write("p/submissions/accepted/right.c", right());
    dir
}

fn judge(dir: &TestDir, submission: &str) -> CommandOutput {
    dir.run(&["judge", "p", submission, "--json", "--no-shrink"])
}

#[test]
fn a_legacy_package_judges_by_its_data_limits_and_flags() {
    let dir = dir("limits:\n  memory: 32\n");
    dir.write("p/.timelimit", "0.2\n").write("hang.c", c("for (volatile int i = 0;; i = 0);"));
    dir.write(
        "hog.c",
        c("volatile char *p = malloc(99 << 20); for (int i = 0; i < 99 << 20; i += 999) p[i] = 1;"),
    );
    let report = judge(&dir, "right.c").exits(0).json();
    assert_eq!([&report["settings"]["time_limit_ms"], &report["submissions"][0]["tests"]], [200, 2]);
    assert_eq!(failure(judge(&dir, "wrong.c"), "WA")["test"], "secret/g/1");
    failure(judge(&dir, "hang.c"), "TLE");
    failure(judge(&dir, "hog.c"), "MLE");
    dir.write("p/data/secret/testdata.yaml", "output_validator_flags: float_relative_tolerance 0.01");
    judge(&dir, "wrong.c").exits(0);
    failure(dir.run(&["judge", "p", "wrong.c", "--json", "--no-shrink", "--compare", "exact"]), "WA");
}

#[test]
fn an_output_validator_gets_its_arguments_in_either_format() {
    let legacy = dir("validation: custom\nvalidator_flags: 1\n");
    legacy.write("p/output_validators/near/near.c", c(LENIENT));
    judge(&legacy, "wrong.c").exits(0);
    legacy.write("p/output_validators/second.c", c("return read_from(stdin) % 2 ? 43 : 42;"));
    failure(judge(&legacy, "wrong.c"), "WA");

    let modern = dir(&format!("{MODERN}constants: {{slack: 1, yes: 42}}"));
    modern.write("p/output_validator/near.c", c(&LENIENT.replace("42", "{{yes}}")));
    modern.write("p/data/sample/test_group.yaml", "output_validator_args: ['0']");
    modern.write("p/data/secret/test_group.yaml", "output_validator_args: ['{{slack}}']");
    judge(&modern, "wrong.c").exits(0);
    modern.write("p/data/secret/g/1.yaml", "output_validator_args: ['0']");
    failure(judge(&modern, "wrong.c"), "WA");
}

#[test]
fn a_secret_answer_need_not_be_an_output() {
    let dir = dir(MODERN);
    dir.write("p/data/secret/g/1.ans", "");
    dir.write("p/output_validator/v.c", c("return read_from(stdin) == 2 * number(argv[1]) ? 42 : 43;"));
    judge(&dir, "right.c").exits(0);
    failure(judge(&dir, "wrong.c"), "WA");
}

#[test]
fn a_broken_validator_of_either_kind_is_a_judge_error() {
    for (path, role) in [("p/output_validator/v.c", "checker"), ("p/input_validators/v.c", "validator")] {
        let dir = dir(MODERN);
        for (body, words) in
            [("return 0;", "status 0"), ("*(volatile int *)0 = 1;", "SIGSEGV"), ("typo", "does not compile")]
        {
            dir.write(path, c(body));
            blames(judge(&dir, "right.c"), role, words);
        }
    }
}

#[test]
fn an_accepted_submission_answers_new_tests_and_is_built_only_for_them() {
    let dir = dir(MODERN);
    dir.write("gen.c", generator());
    dir.write("p/data/secret/test_group.yaml", "input_validator_args: {v: ['1000']}");
    dir.write(
        "p/input_validators/v.c",
        c("long n = read_from(stdin); return n > 0 && (argc < 2 || n <= atoi(argv[1])) ? 42 : 43;"),
    );
    dir.write("large.c", printing("n > 50 ? 0 : 2 * n")).write("huge.c", c(r#"puts("1001");"#));
    let hunt = |submission, generator| {
        dir.run(&["stress", "p", submission, "--gen", generator, "--json", "--seed", "1", "--runs", "30"])
    };
    assert_eq!(failure(hunt("large.c", "gen.c"), "WA")["validity"], "checked");
    blames(hunt("right.c", "huge.c"), "generator", "the validator rejects");
    dir.write("p/submissions/accepted/right.c", "typo");
    judge(&dir, "right.c").exits(0);
    blames(hunt("right.c", "gen.c"), "reference", "does not compile");
}

#[test]
fn a_zip_is_read_with_or_without_a_wrapping_folder() {
    let dir = dir("");
    let checker = c(LENIENT);
    for (name, folder) in [("flat.zip", ""), ("wrapped.kpp", "p/")] {
        let mut zip = ZipWriter::new(File::create(dir.path(name)).unwrap());
        for (path, text) in [
            ("problem.yaml", "validation: custom\nvalidator_flags: 0"),
            (".timelimit", "1"),
            ("output_validators/v.c", &checker),
            ("data/secret/1.in", "9\n"),
            ("data/secret/1.ans", "18\n"),
        ] {
            zip.start_file(format!("{folder}{path}"), SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        dir.run(&["judge", name, "right.c"]).exits(0);
        failure(dir.run(&["judge", name, "wrong.c", "--json"]), "WA");
    }
}

#[test]
fn a_submit_answer_package_is_refused_by_name() {
    judge(&dir(&format!("{MODERN}type: submit-answer")), "right.c").exits(2).warns("submit-answer");
}

#[test]
fn a_solution_gets_included_files_and_each_test_s_own_files_and_arguments() {
    let dir = dir(&format!("{MODERN}constants: {{two: 2}}"));
    let driver =
        r#"long twice(long); printf("%ld\n", twice(number("n.txt")) * atoi(argv[1]) + number("zero.txt"));"#;
    dir.write("p/include/c/main.c", c(driver)).write("p/include/c/zero.txt", "0");
    dir.write("p/include/c/factor.h", "#define FACTOR {{two}}\n").write("p/include/default/main.c", "typo");
    dir.write("p/data/sample/1.files/n.txt", "1").write("p/data/sample/1.yaml", "args: ['1']");
    dir.write("p/data/secret/g/1.files/n.txt", "25").write("p/data/secret/test_group.yaml", "args: ['2']");
    dir.write("p/input_validators/v.c", c(r#"return argc == 2 && number("n.txt") > 0 ? 42 : 0;"#));
    dir.write("twice.c", "#include \"factor.h\"\nlong twice(long n) { return FACTOR * n; }\n");
    judge(&dir, "twice.c").exits(0);
    dir.write("twice.c", "long twice(long n) { return n + 1; }\n");
    assert_eq!(failure(judge(&dir, "twice.c"), "WA")["actual"], "52\n");
}
