//! A problem given as an ICPC package.

use std::fs::File;
use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::doubling::{blames, c, failure, generator, printing, right, wrong};
use crate::support::{Desk, Ran};

const MODERN: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n";

/// Accepts an output that is at most its first argument away from the answer.
const LENIENT: &str = "return labs(read_from(stdin) - number(argv[2])) <= atoi(argv[4]) ? 42 : 43;";

/// The package `p`, whose secret test exposes `wrong.c`.
fn desk(yaml: &str) -> Desk {
    let desk = Desk::new();
    desk.write("right.c", right()).write("wrong.c", wrong()).write("p/problem.yaml", yaml);
    desk.write("p/data/sample/1.in", "1\n").write("p/data/sample/1.ans", "2\n");
    desk.write("p/data/secret/g/1.in", "50\n").write("p/data/secret/g/1.ans", "100\n");
    desk.write("p/submissions/accepted/right.c", right());
    desk
}

fn judge(desk: &Desk, submission: &str) -> Ran {
    desk.run(&["judge", "p", submission, "--json", "--no-shrink"])
}

#[test]
fn a_legacy_package_judges_by_its_data_limits_and_flags() {
    let desk = desk("limits:\n  memory: 32\n");
    desk.write("p/.timelimit", "0.2\n").write("hang.c", c("for (volatile int i = 0;; i = 0);"));
    desk.write(
        "hog.c",
        c("volatile char *p = malloc(99 << 20); for (int i = 0; i < 99 << 20; i += 999) p[i] = 1;"),
    );
    let report = judge(&desk, "right.c").exits(0).json();
    assert_eq!([&report["settings"]["time_limit_ms"], &report["submissions"][0]["tests"]], [200, 2]);
    assert_eq!(failure(judge(&desk, "wrong.c"), "WA")["test"], "secret/g/1");
    failure(judge(&desk, "hang.c"), "TLE");
    failure(judge(&desk, "hog.c"), "MLE");
    desk.write("p/data/secret/testdata.yaml", "output_validator_flags: float_relative_tolerance 0.01");
    judge(&desk, "wrong.c").exits(0);
    failure(desk.run(&["judge", "p", "wrong.c", "--json", "--no-shrink", "--compare", "exact"]), "WA");
}

#[test]
fn an_output_validator_gets_its_arguments_in_either_format() {
    let legacy = desk("validation: custom\nvalidator_flags: 1\n");
    legacy.write("p/output_validators/near/near.c", c(LENIENT));
    judge(&legacy, "wrong.c").exits(0);
    legacy.write("p/output_validators/second.c", c("return read_from(stdin) % 2 ? 43 : 42;"));
    failure(judge(&legacy, "wrong.c"), "WA");

    let modern = desk(&format!("{MODERN}constants: {{slack: 1, yes: 42}}"));
    modern.write("p/output_validator/near.c", c(&LENIENT.replace("42", "{{yes}}")));
    modern.write("p/data/sample/test_group.yaml", "output_validator_args: ['0']");
    modern.write("p/data/secret/test_group.yaml", "output_validator_args: ['{{slack}}']");
    judge(&modern, "wrong.c").exits(0);
    modern.write("p/data/secret/g/1.yaml", "output_validator_args: ['0']");
    failure(judge(&modern, "wrong.c"), "WA");
}

#[test]
fn a_secret_answer_need_not_be_an_output() {
    let desk = desk(MODERN);
    desk.write("p/data/secret/g/1.ans", "");
    desk.write("p/output_validator/v.c", c("return read_from(stdin) == 2 * number(argv[1]) ? 42 : 43;"));
    judge(&desk, "right.c").exits(0);
    failure(judge(&desk, "wrong.c"), "WA");
}

#[test]
fn a_broken_validator_of_either_kind_is_a_judge_error() {
    for (path, role) in [("p/output_validator/v.c", "checker"), ("p/input_validators/v.c", "validator")] {
        let desk = desk(MODERN);
        for (body, words) in
            [("return 0;", "status 0"), ("abort();", "SIGABRT"), ("typo", "does not compile")]
        {
            desk.write(path, c(body));
            blames(judge(&desk, "right.c"), role, words);
        }
    }
}

#[test]
fn an_accepted_submission_answers_new_tests_and_is_built_only_for_them() {
    let desk = desk(MODERN);
    desk.write("gen.c", generator());
    desk.write("p/data/secret/test_group.yaml", "input_validator_args: {v: ['1000']}");
    desk.write(
        "p/input_validators/v.c",
        c("long n = read_from(stdin); return n > 0 && (argc < 2 || n <= atoi(argv[1])) ? 42 : 43;"),
    );
    desk.write("large.c", printing("n > 50 ? 0 : 2 * n")).write("huge.c", c(r#"puts("1001");"#));
    let hunt = |submission, generator| {
        desk.run(&["stress", "p", submission, "--gen", generator, "--json", "--seed", "1", "--runs", "30"])
    };
    assert_eq!(failure(hunt("large.c", "gen.c"), "WA")["validity"], "checked");
    blames(hunt("right.c", "huge.c"), "generator", "the validator rejects");
    desk.write("p/submissions/accepted/right.c", "typo");
    judge(&desk, "right.c").exits(0);
    blames(hunt("right.c", "gen.c"), "reference", "does not compile");
}

#[test]
fn a_zip_is_read_with_or_without_a_wrapping_folder() {
    let desk = desk("");
    let checker = c(LENIENT);
    for (name, folder) in [("flat.zip", ""), ("wrapped.kpp", "p/")] {
        let mut zip = ZipWriter::new(File::create(desk.path(name)).unwrap());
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
        desk.run(&["judge", name, "right.c"]).exits(0);
        failure(desk.run(&["judge", name, "wrong.c", "--json"]), "WA");
    }
}

#[test]
fn an_interactive_package_is_refused_by_name() {
    judge(&desk("validation: custom interactive"), "right.c").exits(2).warns("interactive");
}

#[test]
fn a_solution_gets_included_files_and_each_test_s_own_files_and_arguments() {
    let desk = desk(&format!("{MODERN}constants: {{two: 2}}"));
    let driver =
        r#"long twice(long); printf("%ld\n", twice(number("n.txt")) * atoi(argv[1]) + number("zero.txt"));"#;
    desk.write("p/include/c/main.c", c(driver)).write("p/include/c/zero.txt", "0");
    desk.write("p/include/c/factor.h", "#define FACTOR {{two}}\n").write("p/include/default/main.c", "typo");
    desk.write("p/data/sample/1.files/n.txt", "1").write("p/data/sample/1.yaml", "args: ['1']");
    desk.write("p/data/secret/g/1.files/n.txt", "25").write("p/data/secret/test_group.yaml", "args: ['2']");
    desk.write("p/input_validators/v.c", c(r#"return argc == 2 && number("n.txt") > 0 ? 42 : 0;"#));
    desk.write("twice.c", "#include \"factor.h\"\nlong twice(long n) { return FACTOR * n; }\n");
    judge(&desk, "twice.c").exits(0);
    desk.write("twice.c", "long twice(long n) { return n + 1; }\n");
    assert_eq!(failure(judge(&desk, "twice.c"), "WA")["actual"], "52\n");
}
