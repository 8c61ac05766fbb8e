//! Ways in which a right program could be blamed.

use crate::doubling::{blames, c, failure, printing, right, stress, with_generator, with_one_test};
use crate::support::{TestDir, has};

#[test]
fn a_student_gets_the_same_verdict_alone_as_in_the_class() {
    let dir = TestDir::new();
    dir.write("tests/1.in", "8\n").write("tests/1.ans", "16\n");
    dir.write("week/alice/a.c", right()).write("week/bob/a.c", right());
    dir.write("week/alice/1.in", "5\n").write("week/alice/1.out", "11\n");
    for submission in ["week", "week/bob", "week/bob/a.c", "week/alice/a.c"] {
        assert_eq!(dir.run(&["judge", ".", submission, "--json"]).exits(0).entry()["tests"], 1);
    }
}

#[test]
fn an_illegal_test_counts_against_nobody() {
    let dir = with_one_test();
    dir.write("t/0.in", "0\n")
        .write("t/0.ans", "1\n")
        .write("t/validator.c", c("return read_from(stdin) < 1;"));
    for all in [&[][..], &["--all"]] {
        let judge =
            |submission| dir.run(&[&["judge", "t", submission, "--json", "--no-shrink"], all].concat());
        assert!(failure(judge("right.c"), "JE")["message"].to_string().contains("outside the statement"));
        assert_eq!(failure(judge("wrong.c"), "WA")["test"], "1");
    }
}

#[test]
fn settings_are_read_under_the_names_that_editors_give_them() {
    for (name, text) in [
        ("countercase.toml.txt", "tolerance = 0.1"),
        ("problem.yml", "validator_flags: float_tolerance 0.1"),
        ("Problem.yaml.txt", "validator_flags: float_tolerance 0.1"),
    ] {
        let dir = with_one_test();
        dir.write("p/data/secret/1.in", "8\n").write("p/data/secret/1.ans", "16.01\n");
        dir.write(&format!("p/{name}"), text).run(&["judge", "p", "right.c"]).exits(0);
    }
    let dir = with_one_test();
    dir.write("t/checker.cpp.txt", "").run(&["judge", "t", "right.c"]).exits(2).warns("checker.cpp.txt");
}

#[test]
fn an_inferred_test_is_no_proof_against_another_program_and_is_never_shipped() {
    // The second number is the square of the first, which shape inference does not see.
    let dir = TestDir::new();
    let reads = "long n = read_from(stdin), square = read_from(stdin);";
    dir.write("gen.c", c(r#"long n = atoi(argv[1]) % 900 + 50; printf("%ld %ld\n", n, n * n + n / 7);"#));
    dir.write("brute.c", c(&format!(r#"{reads} printf("%ld\n", square);"#)));
    dir.write("right.c", c(&format!(r#"{reads} printf("%ld\n", n * n + n / 7);"#)));
    dir.write("wrong.c", c(&format!(r#"{reads} printf("%ld\n", n > 500 ? 0 : square);"#)));
    let found = failure(dir.run(&["stress", "wrong.c", "--json", "--seed", "1", "--out", "fails"]), "WA");
    assert_eq!(found["validity"], "inferred");
    let saved = found["saved"][0].as_str().unwrap();
    dir.run(&["judge", ".", "wrong.c", "--tests", saved, "--no-shrink"]).exits(1);
    dir.run(&["judge", ".", "right.c", "--tests", saved]).exits(2).prints("only inferred to be legal");
    dir.run(&["stress", "right.c", "--runs", "5", "--out", "fails"]).exits(0);
    dir.run(&["judge", ".", "right.c"]).exits(0).prints("not known to be legal");
    dir.run(&["gen", ".", "--out", "set"]).exits(0);
    assert!(!dir.read("set/manifest.json").contains("inferred"));
}

#[test]
fn a_reference_with_undefined_behaviour_blames_nobody_where_it_is_unsound() {
    let dir = with_generator();
    dir.write("brute.c", printing("({ volatile int big = (int)n * 5000000; big / 2500000; })"));
    blames(stress(&dir, &["right.c"]), "reference", "brute.c:7: signed integer overflow");
    dir.write("late.c", printing("2 * n + (n > 100)"));
    let found = failure(dir.run(&["stress", "late.c", "--json", "--seed", "1"]), "WA");
    assert!((101..430).contains(&found["input"].as_str().unwrap().trim().parse::<u32>().unwrap()));
    dir.run(&["gen", ".", "--out", "set"]).exits(2).warns("undefined behaviour");
}

#[test]
fn a_program_that_prints_the_very_bytes_of_the_answer_is_right() {
    let dir = TestDir::new();
    dir.write("t/1.in", "1\n")
        .write("t/1.ans", "a\u{a0}b\n")
        .write("a.c", c(r#"getchar(); puts("a\xc2\xa0" "b");"#));
    dir.run(&["judge", "t", "a.c"]).exits(0);
    dir.write("t/1.ans", "1\r\n2").write("b.c", c(r#"getchar(); printf("1\r\n2");"#));
    dir.run(&["judge", "t", "b.c", "--compare", "exact"]).exits(0);
}

#[test]
fn a_zipped_problem_keeps_its_settings() {
    use std::io::Write;
    let dir = TestDir::new();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(dir.path("p.zip")).unwrap());
    let settings = "out = 'kept'\n[build.languages.c]\nflags = '-DK=2'\n";
    for (name, text) in [("p/1.in", "8\n"), ("p/1.ans", "16\n"), ("p/countercase.toml", settings)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    dir.write("a.c", printing("K * n")).write("b.c", printing("K")).run(&["judge", "p.zip", "a.c"]).exits(0);
    let found = failure(dir.run(&["judge", "p.zip", "b.c", "--json"]), "WA");
    assert_eq!(dir.read(found["saved"][0].as_str().unwrap()), "8\n");
}

#[test]
fn a_checker_s_files_are_its_own_and_what_it_quotes_changes_nothing() {
    let dir = with_one_test();
    let quotes = r#"char said[99] = ""; fread(said, 1, 98, fopen(argv[2], "r"));
        if (atol(said) == 2 * number(argv[1])) return 0;
        fprintf(stderr, "found:\n%s", said); return 1;"#;
    dir.write("t/checker.c", c(quotes)).write("a.c", c(r#"printf("%ld\n", 2 * number("input"));"#));
    dir.run(&["judge", "t", "a.c", "--input-file", "input"]).exits(0);
    for words in ["line 1: syntax error", "Traceback (most recent call last)", "partially correct (5)"] {
        dir.write("b.c", c(&format!(r#"getchar(); puts("{words}");"#)));
        failure(dir.run(&["judge", "t", "b.c", "--json"]), "WA");
    }
}

#[test]
fn the_standard_streams_behave_as_pipes_do() {
    let dir = TestDir::new();
    dir.write("t/1.in", "1 2\n").write("t/1.ans", "1\n2\n");
    let reopens = r#"for (int i = 0; i < 2; i++) {
        FILE *in = fopen("/dev/stdin", "r"), *out = fopen("/dev/stdout", "w");
        setbuf(in, NULL); fprintf(out, "%ld\n", read_from(in)); fclose(out); }"#;
    dir.write("a.c", c(reopens)).run(&["judge", "t", "a.c"]).exits(0);
}

#[test]
fn a_limit_that_the_judge_inherited_is_named_and_blames_nobody() {
    let dir = with_one_test();
    let deep = "int dfs(int n) { volatile char b[100] = {1}; return n ? dfs(n - 1) * b[0] : 16; }\n";
    dir.write("deep.c", format!("{deep}{}", printing("dfs(200000)")));
    dir.write("sparse.c", format!("volatile char a[1500000000];\n{}", printing("a[5] = 16")));
    dir.write(
        "slow.c",
        format!("#include <time.h>\n{}", c(r#"getchar(); while (clock() < 1200000); puts("16");"#)),
    );
    for (ulimit, submission) in [("-s 8192", "deep.c"), ("-v 1400000", "sparse.c"), ("-t 1", "slow.c")] {
        dir.run(&["judge", "t", submission]).exits(0);
        dir.run_limited(ulimit, &["judge", "t", submission, "-j", "1"])
            .exits(2)
            .prints(&format!("ulimit {}", &ulimit[..2]));
    }
}

#[test]
fn there_are_only_as_many_workers_as_the_machine_allows() {
    with_generator().run_limited("-n 128", &["stress", "right.c", "--runs", "200", "-j", "64"]).exits(0);
}

#[test]
fn the_default_output_limit_leaves_room_for_the_answer() {
    let dir = TestDir::new();
    dir.write("t/1.in", "1\n").write("t/1.ans", "123456789\n".repeat(1_000_000));
    dir.write("a.c", c(r#"getchar(); for (int i = 0; i < 1000000; i++) puts("123456789");"#));
    dir.run(&["judge", "t", "a.c"]).exits(0);
    failure(dir.run(&["judge", "t", "a.c", "--output-limit", "8", "--json"]), "OLE");
}

#[test]
fn a_source_in_an_unknown_code_page_is_not_guessed_at() {
    if !has("python3") {
        return;
    }
    let dir = with_one_test();
    dir.write("a.py", b"print('R\xe9sultat')\n")
        .run(&["judge", "t", "a.py"])
        .exits(1)
        .prints("CE")
        .prints("utf-8");
}

#[test]
fn no_filter_is_installed_without_spec_allow() {
    // It starts the judge under a filter that refuses any further one that lacks the flag.
    const WRAPPER: &str = r#"
        #include <linux/filter.h>
        #include <linux/seccomp.h>
        #include <stddef.h>
        #include <sys/prctl.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        #define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
        int main(int argc, char **argv) {
            struct sock_filter code[] = {
                LOAD(nr), BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_seccomp, 0, 7),
                LOAD(args[0]), BPF_JUMP(BPF_JMP | BPF_JEQ, SECCOMP_SET_MODE_FILTER, 0, 5),
                LOAD(args[2]), BPF_JUMP(BPF_JMP | BPF_JEQ, 0, 3, 0),
                LOAD(args[1]), BPF_JUMP(BPF_JMP | BPF_JSET, SECCOMP_FILTER_FLAG_SPEC_ALLOW, 1, 0),
                BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | 1), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
            struct sock_fprog program = {sizeof code / sizeof *code, code};
            if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program)) return 9;
            return execv(argv[1], argv + 1);
        }"#;
    let dir = with_one_test();
    dir.write("wrapper.c", WRAPPER);
    let built = std::process::Command::new("cc")
        .args(["wrapper.c", "-o", "wrapper"])
        .current_dir(dir.path(""))
        .status();
    assert!(built.unwrap().success());
    dir.run_under(&["./wrapper"], &["judge", "t", "right.c", "-v"])
        .exits(0)
        .warns("1 run from a fork server");
}
