//! How judging a class grows with its size: `cargo bench --bench class`.

mod common;

use common::{Bench, submissions};

fn main() {
    let mut kinds = submissions("worm", &["AC", "WA", "PE", "RE"]);
    kinds.retain(|path| !path.ends_with(".rs"));
    println!(
        "| Submissions | Run | Time | For each | Judge's peak memory | Compiled |\n|---|---|---|---|---|---|"
    );
    for size in [30, 300] {
        let bench = Bench::new();
        for student in 0..size {
            // The same mix at both sizes, and no two files alike, so that each must be compiled.
            let kind = &kinds[student % 30 % kinds.len()];
            let extension = kind.rsplit('.').next().unwrap();
            let comment = if extension == "py" { "#" } else { "//" };
            let source = format!("{}{comment} student {student}\n", std::fs::read_to_string(kind).unwrap());
            bench.write(&format!("class/s{student}.{extension}"), source);
        }
        for run in ["first", "second"] {
            let watched = bench.watch(&["judge", "worm", "class", "--html", "class.html", "--verbose"]);
            assert_eq!(watched.report["submissions"].as_array().unwrap().len(), size);
            let compiled = watched.stderr.lines().filter(|line| line.contains(": compiled")).count();
            let (time, each, memory) = (watched.seconds, watched.seconds / size as f64, watched.peak_mib());
            println!("| {size} | {run} | {time:.1} s | {each:.3} s | {memory:.0} MiB | {compiled} |");
        }
    }
}
