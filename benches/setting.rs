//! A dialogue, a package check and an audit: `cargo bench --bench setting [-- dialogue|package|audit]`.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use common::{Bench, arguments, repo, seconds, side_by_side};

fn main() {
    for (name, row) in [("dialogue", dialogue as fn()), ("package", package), ("audit", audit)] {
        if arguments().is_empty() || arguments().iter().any(|wanted| wanted == name) {
            row();
        }
    }
}

fn program(name: &str) -> String {
    repo(&format!("benches/programs/{name}"))
}

fn dialogue() {
    let bench = Bench::new();
    bench.write("p/1.in", "50000\n");
    let [asks, replies] = ["asks.c", "replies.c"].map(|name| bench.compile(&program(name)));
    let args =
        ["judge", "p", &program("replies.c"), "--interactor", &program("asks.c"), "--time-limit", "20"];
    let on_bare_pipes = || {
        let started = Instant::now();
        let mut replier =
            bench.command(&replies, &[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (to, from) = (replier.stdin.take().unwrap(), replier.stdout.take().unwrap());
        assert!(bench.command(&asks, &["p/1.in"]).stdin(from).stdout(to).status().unwrap().success());
        replier.wait().unwrap();
        started.elapsed().as_secs_f64()
    };
    let (ours, bare) = side_by_side(|| seconds(&mut bench.countercase(&args), 0), on_bare_pipes);
    println!(
        "| A dialogue of 100,000 messages | {ours:.2} s | bare pipes: {bare:.2} s | {:.2} |",
        ours / bare
    );
}

fn package() {
    let tools = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bapctools");
    if !tools.join("bin/bt").exists() {
        seconds(Command::new("python3").args(["-m", "venv"]).arg(&tools), 0);
        seconds(Command::new(tools.join("bin/pip")).args(["install", "bapctools"]), 0);
    }
    // Each side gets a fresh copy and an empty cache.
    let cold = || {
        let bench = Bench::new();
        let name =
            "problem_format_version: 2025-09\nname: Subarray\nuuid: 0b7e3c1a-52d4-4f0e-9a31-6c2f8d7e4b10\n";
        bench.write("p/problem.yaml", format!("{name}limits: {{time_limit: 2}}\n"));
        bench.write(
            "config/bapctools/config.yaml",
            "ignore_warning: [No dedicated answer validators found.]\n",
        );
        bench.write("p/statement/problem.en.tex", "\\problemname{}\n");
        let secret =
            "[cpp: {generate: 'gen.cpp {seed}', count: 30}, py: {generate: 'gen.py {seed}', count: 20}]";
        let data = format!("sample: {{data: [one: 'gen.py 1']}}, secret: {{data: {secret}}}");
        bench.write(
            "p/generators/generators.yaml",
            format!("solution: /submissions/accepted/sol.cpp\ndata: {{{data}}}\n"),
        );
        for (folder, names) in [
            ("generators", &["gen.cpp", "gen.py"][..]),
            ("input_validators", &["validator.py"]),
            ("submissions/accepted", &["sol.cpp", "brute.cpp", "sol.py", "brute.py"]),
        ] {
            names.iter().for_each(|name| {
                bench.write(&format!("p/{folder}/{name}"), fs::read(program(name)).unwrap())
            });
        }
        bench.write("p/submissions/wrong_answer/zero.py", "print(0)\n");
        bench
    };
    let theirs = || {
        let bench = cold();
        let mut run =
            bench.command(tools.join("bin/bt"), &["run", "--problem", "p", "--jobs", "2", "--no-bar"]);

        seconds(run.env("TMPDIR", bench.path("")), 0)
    };
    let (ours, theirs) = side_by_side(|| seconds(&mut cold().countercase(&["judge", "p"]), 0), theirs);
    println!("| A package check from cold | {ours:.2} s | `bt run`: {theirs:.2} s | {:.2} |", theirs / ours);
}

fn audit() {
    let bench = Bench::new();
    bench.write("p/reference.cpp", fs::read(program("statistics.cpp")).unwrap());
    bench.write("p/input.spec", "n k\na[n]\n\n1 <= k <= n <= 1000\n1 <= a <= 10^9\n");
    for index in 0..50 {
        let test =
            bench.countercase(&["gen", "p", "--seed", "7", "--index", &(100 + index).to_string()]).output();
        bench.write(&format!("p/tests/{index}.in"), test.unwrap().stdout);
    }
    let run = bench.watch(&["audit", "p", "--for", "55s"]);
    let (mutants, untried) = (&run.report["mutants"], &run.report["untried"]);
    println!(
        "| An audit on {} tests | {:.1} s | {mutants} mutants tried, {untried} not | |",
        run.report["tests"], run.seconds
    );
}
