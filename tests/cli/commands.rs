//! The commands that run no submission, and what every command does with bad input.

use std::io::Read;
use std::process::Stdio;

use crate::fixtures::right_worm;
use crate::support::{TestDir, repo};

const COMMANDS: [&str; 14] = [
    "problems",
    "solve",
    "validate",
    "check",
    "show",
    "gen",
    "judge",
    "stress",
    "shrink",
    "export",
    "merge",
    "init",
    "doctor",
    "completions",
];

#[test]
fn solve_gives_every_answer_in_the_corpus() {
    let dir = TestDir::new();
    for problem in ["worm", "abbott"] {
        let files =
            std::fs::read_dir(repo(&format!("corpus/{problem}"))).unwrap().map(|file| file.unwrap().path());
        let inputs: Vec<_> = files.filter(|path| path.extension().unwrap() == "in").collect();
        assert!(inputs.len() >= 5);
        for input in inputs {
            let answer = std::fs::read_to_string(input.with_extension("ans")).unwrap();
            let ran = dir.run(&["solve", problem, input.to_str().unwrap()]).exits(0);
            assert_eq!((ran.stdout, ran.stderr), (answer, String::new()));
        }
    }
}

#[test]
fn a_saved_file_is_solved_and_fixed_like_the_clean_one_but_is_not_valid() {
    let dir = TestDir::new();
    for problem in ["worm", "abbott"] {
        let clean = |end| std::fs::read_to_string(repo(&format!("corpus/{problem}/sample.{end}"))).unwrap();
        for way in ["notepad", "powershell", "web-page", "typed"] {
            let saved = repo(&format!("corpus/as-saved/{problem}/{way}.in"));
            assert_eq!(dir.run(&["solve", problem, &saved]).exits(0).warns("note:").stdout, clean("ans"));
            assert_eq!(dir.run(&["validate", problem, "--fix", &saved]).exits(0).stdout, clean("in"));
            dir.run(&["validate", problem, &saved]).exits(1).prints("--fix prints its clean form");
        }
    }
}

#[test]
fn text_that_cannot_be_parsed_is_a_no_from_validate_and_check_and_trouble_elsewhere() {
    let dir = TestDir::new();
    dir.write("bad.in", "3\nNNX\n0\n").write("out", "");
    for (args, code) in [
        (&["validate", "worm", "bad.in"][..], 1),
        (&["validate", "worm", "--fix", "bad.in"], 1),
        (&["check", "worm", "bad.in", "out"], 1),
        (&["solve", "worm", "bad.in"], 2),
        (&["show", "worm", "bad.in"], 2),
        (&["shrink", "worm", &right_worm(), "bad.in"], 2),
    ] {
        dir.run(args).exits(code).warns("bad.in:2:3").warns("NNX").warns("^");
    }
}

#[test]
fn a_test_outside_the_statement_is_solved_with_a_warning_and_has_no_clean_form() {
    let dir = TestDir::new();
    dir.feed(&["solve", "worm"], "2\nNS\n0\n").exits(0).prints("into itself on move 2").warns("warning:");
    assert_eq!(
        dir.feed(&["validate", "worm", "--fix"], "2\nNS\n0\n").exits(1).warns("no clean form").stdout,
        ""
    );
}

#[test]
fn validate_goes_on_past_a_file_that_it_cannot_open() {
    let dir = TestDir::new();
    dir.write("good.in", "1\nN\n0\n");
    dir.run(&["validate", "worm", "gone.in", "good.in"]).exits(2).warns("gone.in").prints("good.in: valid");
}

#[test]
fn check_takes_any_shortest_route_unless_told_to_be_exact() {
    let dir = TestDir::new();
    dir.write("in", "M\n3 2 N 1 3\n2 2 NFR *\n1 2 NR *\n2 3 EL *\n0\nEND\n");
    let check = |output: &str, mode| dir.feed(&["check", "abbott", "in", "-", "--compare", mode], output);
    let (engines, other) = ("M\n  (3,2) (2,2) (1,2) (1,3)\n", "M\n  (3,2) (2,2) (2,3) (1,3)\n");
    check(engines, "exact").exits(0);
    check(other, "lines").exits(0).prints("--compare exact");
    check(other, "exact").exits(1).prints("WA");
    check("M\n  No Solution Possible\n", "lines").exits(1).prints("a route exists");
    check(&engines.replace("  ", ""), "lines").exits(1).prints("PE");
    check(&engines.replace("  ", ""), "tokens").exits(0);
}

#[test]
fn gen_is_a_function_of_its_seed_and_prints_a_fresh_one() {
    let dir = TestDir::new();
    for problem in ["worm", "abbott"] {
        let first = dir.run(&["gen", problem, "--instances", "20"]).exits(0);
        let seed = first.stderr.trim().strip_prefix("note: seed ").unwrap();
        assert_eq!(dir.run(&["gen", problem, "--instances", "20", "--seed", seed]).stdout, first.stdout);
        assert_ne!(
            dir.run(&["gen", problem, "--instances", "20", "--seed", &format!("{seed}1")]).stdout,
            first.stdout
        );
        dir.feed(&["validate", problem], &first.stdout).exits(0);
    }
    assert_eq!(
        dir.run(&["gen", "worm", "--strategy", "uniform", "--instances", "3"]).stdout.lines().count(),
        7
    );
    dir.run(&["gen", "worm", "--strategy", "nope"]).exits(2).warns("nope");
}

#[test]
fn problems_and_show_describe_both_problems() {
    let dir = TestDir::new();
    dir.run(&["problems"]).exits(0).prints("The Worm Turns").prints("Abbott's Revenge").prints("uniform");
    dir.run(&["show", "abbott", &repo("corpus/abbott/sample.in")]).exits(0).prints("NOSOLUTION");
    dir.run(&["show", "worm", &repo("corpus/worm/sample.in"), "--instance", "5"])
        .exits(2)
        .warns("only 4 games");
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let dir = TestDir::new();
    let completions = ["bash", "zsh", "fish"].map(|shell| dir.run(&["completions", shell]).exits(0).stdout);
    for command in COMMANDS {
        dir.run(&[command, "--help"]).exits(0).prints("Example").prints(&format!("  countercase {command}"));
        assert!(completions.iter().all(|script| script.contains(command)));
    }
}

#[test]
fn bad_input_gets_one_line_that_names_it() {
    let dir = TestDir::new();
    dir.write("sol.cobol", "DISPLAY 1.\n").write("file", "");
    let right = right_worm();
    for (args, named) in [
        (&["judge", "worm", "gone.cpp"][..], "gone.cpp"),
        (&["stress", "worm", "gone.cpp"], "gone.cpp"),
        (&["solve", "worm", "gone.in"], "gone.in"),
        (&["judge", "wrom", &right], "wrom"),
        (&["solve", "wrom"], "wrom"),
        (&["show", "wrom"], "wrom"),
        (&["judge", "worm", "sol.cobol"], "cobol"),
        (&["judge", "worm"], "submission is missing"),
        (&["stress", "worm"], "submission is missing"),
        (&["judge", "worm", &right, "--tests", "gone"], "gone"),
        (&["judge", "worm", &right, "--html", "gone/page.html"], "gone"),
        (&["judge", "worm", &right, "--out", "file/out"], "file"),
        (&["judge", "worm", "sol.cobol", "--csv", "sol.cobol"], "overwrite"),
        (&["merge", "file"], "not a report"),
    ] {
        let ran = dir.run(args).exits(2).warns(named);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1), "{args:?}: {}", ran.stderr);
    }
}

#[test]
fn a_closed_pipe_is_met_in_silence() {
    let dir = TestDir::new();
    dir.write("big.in", "1\nN\n".repeat(200_000) + "0\n");
    let mut command = dir.command(&["solve", "worm", "big.in"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let dir = TestDir::new();
    let output =
        dir.command(&["solve", "worm", &repo("corpus/worm/sample.in")]).stdout(full).output().unwrap();
    crate::support::CommandOutput::from(output).exits(2).warns("No space left");
}
