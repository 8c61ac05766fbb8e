//! Whether a long run keeps its verdicts right and its footprint flat: `cargo bench --bench soak`.

mod common;

use common::{Bench, Sample, Watched, repo};

const RIGHT_RUNS: u64 = 200_000;
const MIXED_RUNS: usize = 10_000;

fn main() {
    let bench = Bench::new();
    println!(
        "| Work | Wrong verdicts | Time | Memory, MiB | Descriptors | Processes |\n|---|---|---|---|---|---|"
    );
    let [generator, reference, submission] =
        ["gen", "brute", "sol"].map(|name| repo(&format!("benches/programs/{name}.cpp")));
    let stress = |runs: u64| {
        bench.watch(&[
            "stress",
            &submission,
            "--gen",
            &generator,
            "--ref",
            &reference,
            "-j",
            "8",
            "--runs",
            &runs.to_string(),
        ])
    };
    stress(1);
    let right = stress(RIGHT_RUNS);
    let passed = right.report["submissions"][0]["passed"].as_u64().unwrap();
    print_row(&format!("{RIGHT_RUNS} tests of a right program"), (RIGHT_RUNS - passed) as usize, &right);

    let orders: Vec<&str> = (0..MIXED_RUNS).map(order).collect();
    for (number, order) in orders.iter().enumerate() {
        bench.write(&format!("tests/{number}.in"), format!("{order}\n"));
        bench.write(&format!("tests/{number}.ans"), "done\n");
    }
    let obedient = repo("benches/programs/obedient.c");
    let mixed = bench.watch(&[
        "judge",
        "tests",
        &obedient,
        "--all",
        "-j",
        "8",
        "--time-limit",
        "0.3",
        "--memory-limit",
        "64",
    ]);
    let entry = &mixed.report["submissions"][0];
    assert_eq!(entry["tests"], MIXED_RUNS);
    let mut verdicts = vec!["AC"; MIXED_RUNS];
    for failed in entry["failed_tests"].as_array().unwrap() {
        verdicts[failed["test"].as_str().unwrap().parse::<usize>().unwrap()] =
            failed["verdict"].as_str().unwrap();
    }
    let wrong = verdicts.iter().zip(&orders).filter(|(verdict, order)| verdict != order).count();
    print_row(&format!("{MIXED_RUNS} tests that each order a verdict"), wrong, &mixed);
}

/// The slow verdicts are the rare ones.
fn order(number: usize) -> &'static str {
    match (number % 400, number % 5) {
        (100, _) => "TLE",
        (200, _) => "MLE",
        (300, _) => "OLE",
        (_, 1) => "WA",
        (_, 2) => "RE",
        _ => "AC",
    }
}

/// Each figure is the largest in the second tenth of the run, and then in the last.
fn print_row(work: &str, wrong: usize, watched: &Watched) {
    let tenths: Vec<&[Sample]> = watched.samples.chunks(watched.samples.len().div_ceil(10)).collect();
    let change = |figure: fn(&Sample) -> f64| {
        let [early, late] =
            [tenths[1], tenths[tenths.len() - 1]].map(|tenth| tenth.iter().map(figure).fold(0.0, f64::max));
        format!("{early:.0} to {late:.0}")
    };
    let memory = change(|sample| sample.resident_mib);
    let (descriptors, processes) =
        (change(|sample| sample.descriptors as f64), change(|sample| sample.descendants as f64));
    println!("| {work} | {wrong} | {:.0} s | {memory} | {descriptors} | {processes} |", watched.seconds);
}
