//! How judging a class grows with its size, and what points and pages add: `cargo bench --bench class [-- size|points]`.

mod common;

use common::{Bench, arguments, repo, seconds, submissions};

fn main() {
    for (name, row) in [("size", size as fn()), ("points", points)] {
        if arguments().is_empty() || arguments().iter().any(|wanted| wanted == name) {
            row();
        }
    }
}

/// A third of the class is right, a third fails an open test, and a third only hidden ones.
fn points() {
    let (bench, read) = (Bench::new(), |name: &str| {
        std::fs::read_to_string(repo(&format!("benches/programs/{name}"))).unwrap()
    });
    for student in 0..300 {
        let slip = ["", "if (best < 0) best = 0;", "if (n > 10) best++;"][student % 3];
        let code = format!(
            "#include <stdio.h>\nint main(void) {{ /* {student} */ int n, x, here = 0, best = -999; scanf(\"%d\", &n);\n\
             while (scanf(\"%d\", &x) == 1) {{ here = (here > 0 ? here : 0) + x; if (here > best) best = here; }}\n\
             {slip} printf(\"%d\\n\", best); }}\n"
        );
        bench.write(&format!("class/s{student}.c"), code);
    }
    for problem in ["plain", "scored"] {
        ["input.spec", "brute.cpp"]
            .into_iter()
            .for_each(|name| bench.write(&format!("{problem}/{name}"), read(name)));
        for n in 1..=20 {
            let numbers =
                String::from_iter((0..n).map(|place| format!(" {}", (n * 7 + place * 37) % 101 - 60)));
            let folder = if n <= 10 { "open" } else { "secret" };
            bench.write(&format!("{problem}/{folder}/{n}.in"), format!("{n}\n{}\n", numbers.trim()));
        }
    }
    let subtask = |name| format!("[[subtask]]\nname = '{name}'\ntests = ['{name}/*']\npoints = 50\n");
    bench.write(
        "scored/countercase.toml",
        format!("hidden = ['secret/*']\n{}{}", subtask("open"), subtask("secret")),
    );
    let time = |args: &[&str]| seconds(&mut bench.countercase(args), 1);
    time(&["judge", "plain", "class"]);
    let (with, without) =
        (time(&["judge", "scored", "class", "--feedback", "pages"]), time(&["judge", "plain", "class"]));
    println!("| 300 with points and pages | {with:.1} s | without: {without:.1} s | {:.2} |", with / without);
}

fn size() {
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
