//! Guided search beside blind search: `cargo bench --bench guided [-- narrow|slow [guided|unguided [TIME]]]`.

mod common;

use common::{Bench, arguments, repo};

fn main() {
    let arguments = arguments();
    let wanted = |place: usize, word: &&str| arguments.get(place).is_none_or(|given| given == word);
    let time = arguments.get(2).map_or("60s", String::as_str);
    for sort in ["narrow", "slow"].into_iter().filter(|sort| wanted(0, sort)) {
        let entries = |folder: &str| {
            let entries = walkdir::WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name();
            Vec::from_iter(entries.into_iter().map(|entry| entry.unwrap().path().display().to_string()))
        };
        let problems = entries(&repo(&format!("benches/guided/{sort}")));
        for search in ["guided", "unguided"].into_iter().filter(|search| wanted(1, search)) {
            let flag = match (sort, search) {
                (_, "unguided") => Some("--unguided"),
                ("slow", _) => Some("--slow"),
                _ => None,
            };
            let finds = |problem: &&String| {
                let program = entries(problem).into_iter().find(|path| path.contains("/sol.")).unwrap();
                let args = ["stress", problem, &program, "--seed", "1", "--no-shrink", "--for", time];
                let run = Bench::new().watch(&Vec::from_iter(args.into_iter().chain(flag)));
                let (name, verdict) =
                    (problem.rsplit('/').next().unwrap(), &run.report["submissions"][0]["verdict"]);
                println!("{name:24} {verdict:6} {:5.1} s {:4.0} MiB", run.seconds, run.peak_mib());
                verdict != "AC" && verdict != "JE"
            };
            println!(
                "{sort}, {search}: {} of {} in {time}\n",
                problems.iter().filter(finds).count(),
                problems.len()
            );
        }
    }
}
