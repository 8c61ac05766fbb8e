//! The tables of `docs/strategies.md`: `cargo bench --bench strategies [-- PROBLEM...]`.
//!
//! For each wrong submission: the instances that uniform generation needs to expose it, those that
//! the strategies need, and the size of its counterexample.

mod common;

use std::iter;

use common::{Bench, arguments, submissions};
use serde_json::Value;

/// Each count is the median over this many seeds.
const SEEDS: u64 = 3;
/// Uniform generation is given up after this many packed tests.
const PACKS: usize = 100;

fn main() {
    for (problem, pack) in [("worm", 1000), ("abbott", 200)] {
        if arguments().is_empty() || arguments().iter().any(|wanted| wanted == problem) {
            table(problem, pack);
        }
    }
}

fn table(problem: &str, pack: usize) {
    let bench = Bench::new();
    let given: usize =
        (1..=SEEDS).map(|seed| write_uniform_tests(&bench, problem, pack, seed)).max().unwrap();
    println!("\n| `{problem}` | Verdict | Uniform | Strategies | After shrinking |\n|---|---|--:|--:|---|");
    for path in submissions(problem, &["WA", "PE", "RE", "TLE", "MLE"]) {
        let entry = |command: &str, flags: &[&str]| {
            let mut report =
                bench.watch(&[&[command, problem, &path, "--time-limit", "1"], flags].concat()).report;
            report["submissions"][0].take()
        };
        let median = |needed: &dyn Fn(&str) -> Value| {
            let mut counts: Vec<_> = (1..=SEEDS)
                .map(|seed| exposed_after(&needed(&seed.to_string())).unwrap_or(u64::MAX))
                .collect();
            counts.sort_unstable();
            Some(counts[counts.len() / 2]).filter(|&count| count != u64::MAX)
        };
        let uniform = median(&|seed| entry("judge", &["--no-shrink", "--tests", seed]));
        let aimed = median(&|seed| entry("stress", &["--no-shrink", "--seed", seed, "--runs", "100"]));
        let judged = entry("judge", &[]);
        println!(
            "| `{}` | {} | {} | {} | {} |",
            path.rsplit('/').next().unwrap(),
            judged["verdict"].as_str().unwrap(),
            uniform.map_or(format!("over {given}"), |count| count.to_string()),
            aimed.expect("the strategies expose every wrong submission"),
            judged["failure"]["size"].as_str().unwrap(),
        );
    }
}

/// Fills a folder named after `seed`, and returns how many instances it holds. The tests start small,
/// since a crash does not tell which instance caused it.
fn write_uniform_tests(bench: &Bench, problem: &str, pack: usize, seed: u64) -> usize {
    let growing = iter::successors(Some(1), |size| Some(size * 2)).take_while(|&size| size < pack);
    let sizes: Vec<usize> = growing.chain(iter::repeat_n(pack, PACKS)).collect();
    for (number, size) in (0..).zip(&sizes) {
        let (own_seed, size) = ((seed * 1000 + number).to_string(), size.to_string());
        let make = ["gen", problem, "--strategy", "uniform", "--seed", &own_seed, "--instances", &size];
        let name = format!("{seed}/{number}");
        for (args, ending) in [(&make[..], "in"), (&["solve", problem, &format!("{name}.in")], "ans")] {
            let output = bench.countercase(args).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            bench.write(&format!("{name}.{ending}"), output.stdout);
        }
    }
    sizes.iter().sum()
}

/// The instances up to the first wrong one, or to the end of the failing test if that is not known.
fn exposed_after(entry: &Value) -> Option<u64> {
    let failure = entry["failure"].as_object()?;
    // The size of a packed test starts like "1,000 games, ".
    let count = failure["size"].as_str()?.split_once(", ").and_then(|(count, _)| count.split(' ').next());
    let in_test: u64 = count.map_or(1, |count| count.replace(',', "").parse().unwrap());
    Some(entry["instances"].as_u64()? - in_test + failure["instance"].as_u64().unwrap_or(in_test))
}
