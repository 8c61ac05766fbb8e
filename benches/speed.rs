//! The table of `docs/performance.md`: `cargo bench --bench speed [-- ROW...]`.
//!
//! Each ratio compares two commands that take turns, and is the median of several such rounds.

mod common;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use common::{Bench, ROUNDS, arguments, median, repo, seconds, side_by_side, submissions};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

const PROBLEMS: [&str; 2] = ["worm", "abbott"];

/// A guided search would take over from the generator in the longer runs.
const STRICT: [&str; 3] = ["--sandbox", "strict", "--unguided"];

type Row = fn(&Speed);

fn main() {
    let rows: [(&str, Row); 11] = [
        ("sources", Speed::sources),
        ("prebuilt", Speed::prebuilt),
        ("python", Speed::python),
        ("spec", Speed::spec),
        ("java", Speed::java),
        ("save", Speed::save),
        ("packed", Speed::packed),
        ("shrink", Speed::shrink),
        ("solve", Speed::solve),
        ("jobs", Speed::jobs),
        ("scaling", Speed::scaling),
    ];
    let speed = Speed::new();
    println!("| Work | countercase | Against | Ratio |\n|---|---|---|---|");
    for (name, row) in rows {
        if arguments().is_empty() || arguments().iter().any(|wanted| wanted == name) {
            row(&speed);
        }
    }
}

/// A generator, a reference and a submission.
type Trio = [String; 3];

fn trio(extension: &str) -> Trio {
    ["gen", "brute", "sol"].map(|name| repo(&format!("benches/programs/{name}.{extension}")))
}

/// Does `work` on a thread that is held to one core, as are the processes that it starts.
fn on_one_core(work: impl FnOnce() -> f64 + Send) -> f64 {
    let held = || {
        let mut core = CpuSet::new();
        core.set(sched_getcpu());
        sched_setaffinity(None, &core).unwrap();
        work()
    };
    std::thread::scope(|scope| scope.spawn(held).join().unwrap())
}

fn print_rates(work: &str, (ours, theirs): (f64, f64), rival: &str) {
    println!("| {work} | {ours:.0} tests/s | {rival}: {theirs:.0} tests/s | {:.2} |", ours / theirs);
}

struct Speed {
    bench: Bench,
    stressed: PathBuf,
    built: Trio,
}

impl Speed {
    fn new() -> Self {
        let root = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("stressed");
        let stressed = root.join("bin/stressed");
        if !stressed.exists() {
            seconds(Command::new(env!("CARGO")).args(["install", "stressed@1.1.2", "--root"]).arg(root), 0);
        }
        let bench = Bench::new();
        Self { built: trio("cpp").map(|source| bench.compile(&source)), bench, stressed }
    }

    fn stress(&self, [generator, reference, submission]: &Trio, runs: u32, extra: &[&str]) -> f64 {
        let args =
            ["stress", submission, "--gen", generator, "--ref", reference, "--runs", &runs.to_string()];
        f64::from(runs) / seconds(self.bench.countercase(&args).args(STRICT).args(extra), 0)
    }

    fn stressed(&self, [generator, reference, submission]: &Trio, runs: u32) -> f64 {
        let args = [submission, "-s", generator, "-c", reference, "--no-progress", "-n", &runs.to_string()];
        f64::from(runs) / seconds(&mut self.bench.command(&self.stressed, &args), 0)
    }

    fn sources(&self) {
        let rates = side_by_side(|| self.stress(&trio("cpp"), 4000, &[]), || self.stressed(&self.built, 800));
        print_rates("Three C++ sources", rates, "stressed, prebuilt");
    }

    fn prebuilt(&self) {
        let rates = side_by_side(|| self.stress(&self.built, 2500, &[]), || self.stressed(&self.built, 800));
        print_rates("Three dynamic executables", rates, "stressed");
    }

    fn python(&self) {
        let rates = side_by_side(|| self.stress(&trio("py"), 1000, &[]), || self.stressed(&trio("py"), 80));
        print_rates("Three Python scripts", rates, "stressed");
    }

    fn spec(&self) {
        let ([_, reference, submission], spec) = (&trio("cpp"), repo("benches/programs/input.spec"));
        let args = ["stress", submission, "--spec", &spec, "--ref", reference, "--runs", "6000"];
        let ours = || 6000.0 / seconds(self.bench.countercase(&args).args(STRICT), 0);
        print_rates(
            "Two C++ sources and a spec",
            side_by_side(ours, || self.stressed(&self.built, 800)),
            "stressed, prebuilt",
        );
    }

    fn java(&self) {
        let (mut sources, mut built) = (trio("cpp"), self.built.clone());
        sources[2] = repo("benches/programs/Sol.java");
        seconds(&mut self.bench.command("javac", &["-d", ".", &sources[2]]), 0);
        self.bench.write("java.sh", "#!/bin/sh\nexec java Sol\n");
        seconds(&mut self.bench.command("chmod", &["+x", "java.sh"]), 0);
        built[2] = self.bench.path("java.sh").display().to_string();
        let rates = side_by_side(|| self.stress(&sources, 1500, &[]), || self.stressed(&built, 40));
        print_rates("A Java submission", rates, "stressed");
    }

    /// From writing a changed source to the report of `--watch`.
    fn save(&self) {
        let (bench, code) =
            (&self.bench, fs::read_to_string(repo("benches/programs/statistics.cpp")).unwrap());
        let small = format!("#include <bits/stdc++.h>\n{}", fs::read_to_string(&trio("cpp")[2]).unwrap());
        for (lines, code) in [("15", small), ("110", code)] {
            bench.write("plain.cpp", &code);
            bench.write("watched/1.in", "3 1\n4 2 5\n");
            let plain = || {
                seconds(
                    &mut bench.command("sh", &["-c", "g++ -O2 plain.cpp && ./a.out <watched/1.in >answer"]),
                    0,
                )
            };
            plain();
            bench.write("watched/1.ans", fs::read(bench.path("answer")).unwrap());
            bench.write("watched/sol.cpp", &code);
            let mut watch = bench.countercase(&["judge", "watched", "watched/sol.cpp", "--watch", "--json"]);
            let mut child = watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            let printed = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
            let mut verdicts = printed.filter(|line| line.contains("\"verdict\"")).enumerate();
            let mut saves = verdicts.next().unwrap().0;
            let ours = || {
                let started = Instant::now();
                bench.write("watched/sol.cpp", format!("{code}// {saves}\n"));
                let (count, verdict) = verdicts.next().unwrap();
                assert!(verdict.contains("AC"));
                saves = count;
                started.elapsed().as_secs_f64()
            };
            let (ours, theirs) = side_by_side(ours, plain);
            println!(
                "| From a save to the verdict, {lines} lines | {ours:.2} s | `g++ -O2` and a run: {theirs:.2} s | {:.2} |",
                theirs / ours
            );
            child.kill().and_then(|()| child.wait()).unwrap();
        }
    }

    fn packed(&self) {
        const TESTS: usize = 1000;
        for problem in PROBLEMS {
            let source =
                submissions(problem, &["AC"]).into_iter().find(|path| path.ends_with(".cpp")).unwrap();
            let executable = self.bench.compile(&source);
            for index in 0..TESTS {
                let args = ["gen", problem, "--seed", "1", "--index", &index.to_string()];
                self.bench.write(
                    &format!("packed/{index}"),
                    self.bench.countercase(&args).output().unwrap().stdout,
                );
            }
            let args = ["stress", problem, &executable, "--seed", "1", "--runs", &TESTS.to_string()];
            let ours = || TESTS as f64 / seconds(&mut self.bench.countercase(&args), 0);
            let rates = side_by_side(ours, || self.alone(&executable, TESTS));
            print_rates(&format!("`stress {problem}`, packed tests"), rates, "the submission alone");
        }
    }

    /// The rate of an executable on the packed files, on every core, with its output thrown away.
    fn alone(&self, executable: &str, tests: usize) -> f64 {
        let (next, started) = (AtomicUsize::new(0), Instant::now());
        std::thread::scope(|scope| {
            for _ in 0..std::thread::available_parallelism().unwrap().get() {
                scope.spawn(|| {
                    for index in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                        .take_while(|&index| index < tests)
                    {
                        let input = File::open(self.bench.path(&format!("packed/{index}"))).unwrap();
                        seconds(self.bench.command(executable, &[]).stdin(input), 0);
                    }
                });
            }
        });
        tests as f64 / started.elapsed().as_secs_f64()
    }

    fn shrink(&self) {
        let mut times = Vec::new();
        for problem in PROBLEMS {
            for source in submissions(problem, &["WA"])
                .iter()
                .filter(|path| path.ends_with(".c") || path.ends_with(".cpp"))
            {
                let executable = self.bench.compile(source);
                times.push(median(
                    (0..3)
                        .map(|_| seconds(&mut self.bench.countercase(&["judge", problem, &executable]), 1))
                        .collect(),
                ));
            }
        }
        let theirs = median((0..ROUNDS).map(|_| 200.0 / self.stressed(&self.built, 200)).collect());
        let (programs, ours) = (times.len(), median(times));
        let work = format!("`judge` with shrinking, median of {programs} wrong programs");
        println!("| {work} | {ours:.3} s | stressed, 200 tests: {theirs:.3} s | {:.2} |", theirs / ours);
    }

    fn solve(&self) {
        for problem in PROBLEMS {
            self.write_100_mb(problem);
            let on_big =
                |mut command: Command| seconds(command.stdin(File::open(self.bench.path("big")).unwrap()), 0);
            // Python and Java are several times slower still.
            let compiled = submissions(problem, &["AC"]).into_iter().filter_map(|source| {
                match source.rsplit('.').next() {
                    Some("c" | "cpp") => Some(self.bench.compile(&source)),
                    Some("rs") => Some(self.compile_rust(&source)),
                    _ => None,
                }
            });
            let timed = compiled.map(|executable| (on_big(self.bench.command(&executable, &[])), executable));
            let (_, fastest) = timed.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            let (ours, theirs) = side_by_side(
                || on_big(self.bench.countercase(&["solve", problem])),
                || on_big(self.bench.command(&fastest, &[])),
            );
            let name = fastest.rsplit('/').next().unwrap().trim_end_matches("-built");
            println!(
                "| `solve {problem}` on 100 MB | {ours:.2} s | `{name}`: {theirs:.2} s | {:.2} |",
                theirs / ours
            );
        }
    }

    fn compile_rust(&self, source: &str) -> String {
        let executable = self.bench.path(source.rsplit('/').next().unwrap().trim_end_matches(".rs"));
        seconds(self.bench.command("rustc", &["-O", "--edition", "2021", source, "-o"]).arg(&executable), 0);
        executable.to_str().unwrap().to_owned()
    }

    /// The instances of the first 100 tests of a `stress`, over and over.
    fn write_100_mb(&self, problem: &str) {
        let (mut instances, mut terminator) = (String::new(), String::new());
        for index in 0..100 {
            let output = self
                .bench
                .countercase(&["gen", problem, "--seed", "1", "--index", &index.to_string()])
                .output();
            let test = String::from_utf8(output.unwrap().stdout).unwrap();
            let (body, last) = test.split_at(test.trim_end().rfind('\n').unwrap() + 1);
            instances += body;
            last.clone_into(&mut terminator);
        }
        fs::write(
            self.bench.path("big"),
            instances.repeat(100_000_000usize.div_ceil(instances.len())) + &terminator,
        )
        .unwrap();
    }

    fn jobs(&self) {
        const RUNS: u32 = 6000;
        let sources = trio("cpp");
        let two = || self.stress(&sources, RUNS, &["-j", "2"]);
        let one = || self.stress(&sources, RUNS, &["-j", "1"]);
        print_rates("Two jobs, C++ sources", side_by_side(two, one), "one job");
        // One job is faster when it cannot spill onto a sleeping core, so this is the harder comparison.
        print_rates("The same", side_by_side(two, || on_one_core(one)), "one job held to one core");
    }

    fn scaling(&self) {
        let [generator, reference, submission] = &trio("cpp");
        let watch = |runs| {
            self.bench.watch(&[
                "stress",
                submission,
                "--gen",
                generator,
                "--ref",
                reference,
                "--unguided",
                "--runs",
                runs,
            ])
        };
        let [_, few, many] = ["1", "5000", "50000"].map(watch);
        let shown = |run: &common::Watched| format!("{:.1} s, {:.1} MiB", run.seconds, run.peak_mib());
        println!(
            "| 50,000 tests | {} | 5,000 tests: {} | {:.2} |",
            shown(&many),
            shown(&few),
            many.seconds / few.seconds
        );
    }
}
