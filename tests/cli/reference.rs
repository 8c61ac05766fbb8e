//! Every submission under `reference/` gets the verdict in its first line, and a small counterexample.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{TestDir, has, repo};

/// For each wrong submission, the fewest instances known to expose it, and the fewest moves or turns
/// in them. `docs/strategies.md` says how they were found.
const SMALLEST: &[(&str, usize, usize)] = &[
    ("board_never_freed.cpp", 5, 5),
    ("exit_status_one.c", 1, 1),
    ("trail_too_short.cpp", 1, 81),
    ("moves_left_unread.c", 1, 4),
    ("FirstGameOnly.java", 2, 2),
    ("blank_line_between.c", 2, 2),
    ("head_erased_with_tail.cpp", 1, 15),
    ("last_move_forgiven.c", 1, 3),
    ("line_buffer_short.c", 2, 100),
    ("longest_loop_missed.c", 1, 10),
    ("no_full_stop.py", 1, 1),
    ("nothing_reset.cpp", 2, 2),
    ("singular_move.py", 1, 1),
    ("south_wall_near.c", 1, 25),
    ("stale_after_wall.c", 2, 22),
    ("start_row_off.c", 1, 25),
    ("tail_guessed.cpp", 1, 21),
    ("tail_leaves_late.c", 1, 11),
    ("wall_beats_bite.cpp", 1, 25),
    ("west_wall_far.cpp", 1, 31),
    ("missing_sign.cpp", 1, 0),
    ("route_too_long.cpp", 1, 161),
    ("start_unmarked.cpp", 1, 5),
    ("EndAsPrefix.java", 1, 0),
    ("depth_first.py", 1, 4),
    ("digits_swallowed.cpp", 2, 0),
    ("dot_for_comma.py", 1, 0),
    ("empty_line_after_ten.cpp", 2, 8),
    ("entrance_is_goal.c", 1, 3),
    ("entrance_marked.cpp", 1, 5),
    ("entrance_sign_obeyed.c", 1, 1),
    ("first_side_of_goal.cpp", 1, 4),
    ("goal_next_door.cpp", 1, 0),
    ("name_cut_short.c", 1, 0),
    ("ninth_row_stale.c", 2, 1),
    ("no_wrapping.c", 1, 9),
    ("third_turn_dropped.c", 1, 3),
    ("trace_stops_at_entrance.c", 1, 3),
];

/// These outgrow a limit on a large maze, and how large depends on the machine.
const SLOW_TO_SHRINK: [&str; 2] = ["marked_when_popped.cpp", "every_route.c"];

/// Limits that right C and C++ programs are far within, and that the wrong ones soon reach.
const TIGHT: [&str; 4] = ["--time-limit", "0.3", "--memory-limit", "64"];

struct Submission {
    path: String,
    verdict: String,
}

impl Submission {
    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap()
    }

    fn is_c(&self) -> bool {
        self.path.ends_with(".c") || self.path.ends_with(".cpp")
    }

    fn is_wrong(&self) -> bool {
        self.verdict != "AC"
    }

    fn is_shrunk(&self) -> bool {
        self.is_wrong() && !SLOW_TO_SHRINK.contains(&self.name())
    }
}

/// The submissions to a problem that this machine can build.
fn submissions(problem: &str) -> Vec<Submission> {
    let tools = [("c", "cc"), ("cpp", "g++"), ("py", "python3"), ("java", "javac"), ("rs", "rustc")];
    let missing: Vec<_> =
        tools.into_iter().filter(|(_, tool)| !has(tool)).map(|(ending, _)| ending).collect();
    let list =
        |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let folders = list(Path::new(&repo(&format!("reference/{problem}/submissions"))));
    let mut paths: Vec<_> =
        folders.iter().filter(|path| path.is_dir()).flat_map(|folder| list(folder)).collect();
    paths.sort();
    assert!(paths.len() >= 12 + 3, "{paths:?}");
    paths.retain(|path| !missing.iter().any(|ending| path.extension().unwrap() == *ending));
    let read = |path: &std::path::PathBuf| {
        let source = fs::read_to_string(path).unwrap();
        let verdict = source.split_once(':').unwrap().0.trim_start_matches(['/', '#', ' ']).to_owned();
        Submission { path: path.to_str().unwrap().to_owned(), verdict }
    };
    paths.iter().map(read).collect()
}

/// Judges `all` in one command, and checks their verdicts. Returns each one's failure.
#[track_caller]
fn judge(problem: &str, all: &[&Submission], flags: &[&str]) -> Vec<Value> {
    if all.is_empty() {
        return Vec::new();
    }
    let paths: Vec<&str> = all.iter().map(|submission| submission.path.as_str()).collect();
    let ran = TestDir::new().run(&[&["judge", problem, "--json"], flags, &paths].concat());
    let report = ran.exits(i32::from(all.iter().any(|submission| submission.is_wrong()))).json();
    let entries = report["submissions"].as_array().unwrap();
    let failure = |submission: &&Submission| {
        let entry = entries
            .iter()
            .find(|entry| entry["path"].as_str().unwrap().ends_with(submission.name()))
            .unwrap();
        assert_eq!(entry["verdict"], submission.verdict, "{} with {flags:?}", submission.name());
        entry["failure"].clone()
    };
    all.iter().map(failure).collect()
}

/// Like `judge`, with tight limits for those that can bear them.
#[track_caller]
fn judge_quickly<'a>(
    problem: &str,
    all: impl Iterator<Item = &'a Submission>,
    flags: &[&str],
) -> Vec<(&'a str, Value)> {
    let (native, hosted): (Vec<_>, Vec<_>) = all.partition(|submission| submission.is_c());
    let failures =
        [judge(problem, &native, &[flags, &TIGHT].concat()), judge(problem, &hosted, flags)].concat();
    native.iter().chain(&hosted).map(|submission| submission.name()).zip(failures).collect()
}

/// The instances in a test, and its moves or turns.
fn size(problem: &str, input: &str) -> (usize, usize) {
    if problem == "worm" {
        return (input.lines().count() / 2, input.chars().filter(char::is_ascii_alphabetic).count());
    }
    let signs = input.lines().filter(|line| line.ends_with('*'));
    let mazes = input.lines().filter(|line| line.len() == 9 && line.split(' ').count() == 5).count();
    (mazes, signs.flat_map(str::chars).filter(|letter| "FLR".contains(*letter)).count())
}

/// `assert_counterexamples_are_small` checks the verdicts of those that it shrinks, with fork servers.
fn assert_verdicts_hold_on_both_paths(problem: &str) {
    let all = submissions(problem);
    judge_quickly(problem, all.iter().filter(|submission| !submission.is_shrunk()), &["--no-shrink"]);
    judge_quickly(problem, all.iter(), &["--no-shrink", "--no-fork-server"]);
}

/// The samples and the corpus run first whatever the seed, so those that fail there are judged under
/// one seed only. A right program takes the whole suite, so one in C joins in every fifth time.
fn assert_verdicts_hold_under_20_other_seeds(problem: &str) {
    let all = submissions(problem);
    let mut at_stake: Vec<&Submission> = all.iter().filter(|submission| submission.is_wrong()).collect();
    let right = all.iter().find(|submission| !submission.is_wrong() && submission.path.ends_with(".c"));
    for seed in 101..=120 {
        let chosen = at_stake.iter().copied().chain(right.filter(|_| seed % 5 == 0));
        let failures = judge_quickly(problem, chosen, &["--no-shrink", "--seed", &seed.to_string()]);
        let is_fixed = |test: &str| Path::new(&repo(&format!("corpus/{problem}/{test}.in"))).exists();
        at_stake.retain(|submission| {
            let (_, failure) = failures.iter().find(|(name, _)| *name == submission.name()).unwrap();
            !is_fixed(failure["test"].as_str().unwrap())
        });
    }
}

fn assert_counterexamples_are_small(problem: &str) {
    let all = submissions(problem);
    let chosen = all.iter().filter(|submission| submission.is_shrunk());
    for (name, failure) in judge_quickly(problem, chosen, &[]) {
        let input = failure["input"].as_str().unwrap();
        let &(_, instances, units) = SMALLEST.iter().find(|known| known.0 == name).expect(name);
        let found = size(problem, input);
        assert!(found.0 <= instances * 115 / 100 && found.1 <= units * 115 / 100, "{name}:\n{input}");
        assert_eq!(failure["validity"], "checked");
    }
}

#[test]
fn worm_submissions_get_their_verdicts_with_and_without_fork_servers() {
    assert_verdicts_hold_on_both_paths("worm");
}

#[test]
fn maze_submissions_get_their_verdicts_with_and_without_fork_servers() {
    assert_verdicts_hold_on_both_paths("abbott");
}

#[test]
fn worm_submissions_get_their_verdicts_under_20_other_seeds() {
    assert_verdicts_hold_under_20_other_seeds("worm");
}

#[test]
fn maze_submissions_get_their_verdicts_under_20_other_seeds() {
    assert_verdicts_hold_under_20_other_seeds("abbott");
}

#[test]
fn worm_counterexamples_are_within_15_percent_of_the_smallest_known() {
    assert_counterexamples_are_small("worm");
}

#[test]
fn maze_counterexamples_are_within_15_percent_of_the_smallest_known() {
    assert_counterexamples_are_small("abbott");
}

#[test]
fn the_tail_that_leaves_too_late_takes_exactly_11_moves_however_it_is_found() {
    let program = repo("reference/worm/submissions/wrong_answer/tail_leaves_late.c");
    for command in [["judge", "--seed", "1"], ["stress", "--seed", "77"]] {
        let entry =
            TestDir::new().run(&[&command[..], &["worm", &program, "--json"]].concat()).exits(1).entry();
        assert_eq!(entry["failure"]["input"], "11\nNWWWWWWWWWS\n0\n");
    }
}

#[test]
fn one_job_and_four_give_the_same_counterexample_in_the_same_steps() {
    for (problem, name) in [("worm", "stale_after_wall.c"), ("abbott", "ninth_row_stale.c")] {
        let program = repo(&format!("reference/{problem}/submissions/wrong_answer/{name}"));
        let [one, four] = ["1", "4"].map(|jobs| {
            let entry = TestDir::new()
                .run(&["stress", problem, &program, "--seed", "5", "--runs", "60", "-j", jobs, "--json"])
                .exits(1)
                .entry();
            ["test", "input", "shrinking"].map(|field| entry["failure"][field].clone())
        });
        assert_eq!(one, four);
        assert_eq!(one[2]["end"], "finished");
    }
}
