//! The stand-alone validators of `reference/` against the engine. They share no code, so where they
//! agree on sound and damaged files alike, both have read the statement in the same way.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{TestDir, has, repo};

/// Bytes that mean something in a test or an answer of either problem, and some that never do.
const ALPHABET: &[u8] = b"\n\n\n   \r\t0123456789NESWLFRnl*(),.-+\0\x0c\xff";

/// A small seeded source of choices.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    /// `text` with one slip: in a byte, at the edge of a line, or in whole lines.
    fn damage(&mut self, text: &[u8]) -> Vec<u8> {
        let mut lines: Vec<Vec<u8>> = text.split_inclusive(|&byte| byte == b'\n').map(Vec::from).collect();
        let (row, other) = (self.below(lines.len()), self.below(lines.len()));
        let (length, byte) = (lines[row].len(), ALPHABET[self.below(ALPHABET.len())]);
        let column = self.below(length);
        match self.below(10) {
            0 => drop(lines[row].remove(column)),
            1 => lines[row].insert(column, byte),
            2 => lines[row][column] = byte,
            // A letter or a digit in place of its like is the slip that often leaves a text legal.
            3 | 4 => {
                let kinds: [&[u8]; 4] = [b"0123456789", b"NESW", b"LFR", b" \n"];
                if let Some(kind) = kinds.iter().find(|kind| kind.contains(&lines[row][column])) {
                    lines[row][column] = kind[self.below(kind.len())];
                }
            }
            5 => lines[row].insert([0, length - 1][self.below(2)], b" \t\r\n0"[self.below(5)]),
            6 => drop(lines.remove(row)),
            7 => lines.insert(other, lines[row].clone()),
            8 => lines.swap(row, other),
            _ => lines.push(vec![byte]),
        }
        lines.concat()
    }
}

fn files_in(folder: &str, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(repo(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.to_str().unwrap().ends_with(ending)).collect();
    paths.sort();
    paths
}

/// Builds one source of `reference/` with nothing but a compiler.
fn compile(dir: &TestDir, source: &Path) -> PathBuf {
    let program = dir.path(source.file_stem().unwrap().to_str().unwrap());
    let compiler = if source.extension().unwrap() == "c" { "cc" } else { "g++" };
    assert!(Command::new(compiler).arg(source).arg("-o").arg(&program).status().unwrap().success());
    program
}

fn says_yes(validator: &mut Command, stdin: &Path) -> bool {
    let status = validator.stdin(File::open(stdin).unwrap()).stderr(Stdio::null()).status().unwrap();
    assert!(matches!(status.code(), Some(42 | 43)), "{status} on {}", shown(stdin));
    status.code() == Some(42)
}

fn shown(path: &Path) -> String {
    fs::read(path).unwrap().escape_ascii().to_string()
}

/// The corpus, then tests of two instances from across the generator's strategies.
fn legal_tests(dir: &TestDir, problem: &str, generated: usize) -> Vec<Vec<u8>> {
    let corpus =
        files_in(&format!("corpus/{problem}"), ".in").into_iter().map(|path| fs::read(path).unwrap());
    let generate = |index: usize| {
        let args = ["gen", problem, "--seed", "5", "--instances", "2", "--index", &index.to_string()];
        dir.run(&args).exits(0).stdout.into_bytes()
    };
    corpus.chain((0..generated).map(generate)).collect()
}

fn input_validator_agrees(problem: &str) {
    let dir = TestDir::new();
    let validator = compile(&dir, repo(&format!("reference/{problem}/input_validators/validate.c")).as_ref());
    let legal = legal_tests(&dir, problem, 30);
    let odd =
        ["invalid", "as-saved"].map(|kind| files_in(&format!("corpus/{kind}/{problem}"), ".in")).concat();
    let mut dice = Dice(1);
    let damaged = legal.iter().cycle().take(800).map(|test| dice.damage(test));
    let inputs = legal.iter().cloned().chain(odd.iter().map(|path| fs::read(path).unwrap())).chain(damaged);
    let save = |(index, input): (usize, Vec<u8>)| {
        (dir.write(&format!("{index}.in"), input), format!("{index}.in")).1
    };
    let names: Vec<String> = inputs.enumerate().map(save).collect();

    let args: Vec<&str> = ["validate", problem].into_iter().chain(names.iter().map(String::as_str)).collect();
    let engine = dir.run(&args).exits(1).stdout;
    let valid: Vec<&str> = engine.lines().filter_map(|line| line.strip_suffix(": valid")).collect();
    for name in &names {
        let path = dir.path(name);
        assert_eq!(
            says_yes(&mut Command::new(&validator), &path),
            valid.contains(&&**name),
            "{}",
            shown(&path)
        );
    }
    assert_eq!(valid[..legal.len()], names[..legal.len()]);
    assert!((legal.len() + 50..names.len() - 400).contains(&valid.len()), "{} are valid", valid.len());
}

#[test]
fn the_worm_input_validator_agrees_with_validate() {
    input_validator_agrees("worm");
}

#[test]
fn the_maze_input_validator_agrees_with_validate() {
    input_validator_agrees("abbott");
}

/// One problem's output validator, beside the engine.
struct Referees<'a> {
    dir: &'a TestDir,
    problem: &'a str,
    validator: PathBuf,
}

impl<'a> Referees<'a> {
    fn new(dir: &'a TestDir, problem: &'a str) -> Self {
        let validator = compile(dir, &files_in(&format!("reference/{problem}/output_validators"), "")[0]);
        Self { dir, problem, validator }
    }

    /// Makes `input` the test at hand, and returns its answer.
    fn set(&self, input: &[u8]) -> Vec<u8> {
        let answer = self.dir.feed(&["solve", self.problem], input).exits(0).stdout;
        self.dir.write("test.in", input).write("test.ans", &answer);
        answer.into_bytes()
    }

    /// Their verdict, which must be the same.
    #[track_caller]
    fn accept(&self, output: &[u8]) -> bool {
        let path = self.dir.write("test.out", output).path("test.out");
        let mut validator = Command::new(&self.validator);
        let accepted =
            says_yes(validator.args(["test.in", "test.ans", "./"]).current_dir(self.dir.path("")), &path);
        let engine =
            self.dir.run(&["check", self.problem, "test.in", "test.out", "--raw", "--sandbox", "off"]);
        assert_eq!(engine.code, Some(i32::from(!accepted)), "{}\n{engine:?}", shown(&path));
        accepted
    }

    fn agree_on_damaged_answers(&self) {
        let (mut dice, mut verdicts) = (Dice(2), [0, 0]);
        for input in legal_tests(self.dir, self.problem, 8) {
            let answer = self.set(&input);
            let loose = String::from_utf8(answer.clone()).unwrap().replace('\n', " \t\r\n") + "\n \n";
            assert!(
                self.accept(loose.as_bytes()) && self.accept(answer.trim_ascii_end()) && !self.accept(b"")
            );
            for _ in 0..10 {
                verdicts[usize::from(self.accept(&dice.damage(&answer)))] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
    }
}

#[test]
fn the_worm_output_validator_agrees_with_check() {
    Referees::new(&TestDir::new(), "worm").agree_on_damaged_answers();
}

#[test]
fn the_maze_output_validator_agrees_with_check_and_takes_any_shortest_route() {
    if !has("g++") {
        return;
    }
    let dir = TestDir::new();
    let referees = Referees::new(&dir, "abbott");
    referees.agree_on_damaged_answers();

    referees.set(b"M\n1 1 E 2 3\n1 2 EFR *\n1 3 EFR *\n2 2 SL *\n1 4 ER *\n2 4 SR *\n0\nEND\n");
    let routes = [
        ("  (1,1) (1,2) (1,3) (2,3)", true),
        ("  (1,1) (1,2) (2,2) (2,3)", true),
        ("  (1,1) (1,2) (1,3) (1,4) (2,4) (2,3)", false),
        ("  (1,1) (2,1) (2,2) (2,3)", false),
        ("  (1,1) (1,2) (1,3) (1,4)", false),
        ("  (1,1) (1,2) (2,3)", false),
        ("  (1,1) (1,2)\n  (2,2) (2,3)", false),
        (" (1,1) (1,2) (2,2) (2,3)", false),
        ("  No Solution Possible", false),
    ];
    for (route, is_right) in routes {
        assert_eq!(referees.accept(format!("M\n{route}\n").as_bytes()), is_right, "{route}");
    }

    let other = compile(&dir, repo("reference/abbott/submissions/accepted/compass_order.c").as_ref());
    let answer =
        referees.set(dir.run(&["gen", "abbott", "--seed", "5", "--instances", "200"]).stdout.as_bytes());
    let output = Command::new(other).stdin(File::open(dir.path("test.in")).unwrap()).output().unwrap().stdout;
    assert!(output != answer && referees.accept(&output));
}
