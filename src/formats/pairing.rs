//! Which files are tests, and which answer goes with which input, by their names alone.

use std::collections::BTreeMap;

use crate::files::natural_order;

const INPUT_WORDS: [&str; 4] = ["in", "input", "inp", "inputs"];

/// The surest first: beside an `.ans`, an `.out` is some program's output.
const ANSWER_WORDS: [&str; 11] =
    ["ans", "answer", "answers", "a", "expected", "exp", "ok", "out", "output", "outputs", "sol"];

/// These say "answer" only as an ending; elsewhere they are the names of problems and programs.
const ONLY_ENDINGS: [&str; 4] = ["a", "exp", "ok", "sol"];

/// Endings that say nothing. Notepad adds the first to any name.
const PLAIN_ENDINGS: [&str; 2] = ["txt", "dat"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Input,
    /// No word says what it is: `01`. It is an input if an answer goes with it.
    Bare,
    /// With its place in `ANSWER_WORDS`.
    Answer(usize),
}

impl Side {
    fn of(word: &str) -> Option<Self> {
        let place = |words: &[&str]| words.iter().position(|known| known.eq_ignore_ascii_case(word));
        place(&INPUT_WORDS).map(|_| Self::Input).or(place(&ANSWER_WORDS).map(Self::Answer))
    }

    fn is_output(self) -> bool {
        matches!(self, Self::Answer(word) if ANSWER_WORDS[word].starts_with("out"))
    }

    fn of_name_part(word: &str) -> Option<Self> {
        Self::of(word).filter(|_| !ONLY_ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(word)))
    }
}

/// A file that may belong to a test.
struct Candidate {
    index: usize,
    side: Side,
    /// Its path without the folder and the endings that say which side it is on.
    name: String,
    /// The same in lower case, and without such words within the file's name either.
    essence: String,
}

impl Candidate {
    fn new(index: usize, path: &str) -> Option<Self> {
        let mut folders: Vec<&str> = path.split('/').collect();
        let (stem, ending) = split_ending(folders.pop()?)?;
        let marked = folders.iter().rposition(|folder| Side::of_name_part(folder).is_some());
        let by_folder = marked.and_then(|place| Side::of(folders.remove(place)));
        let (words, rest): (Vec<&str>, Vec<&str>) =
            runs(stem).partition(|run| Side::of_name_part(run).is_some());
        let by_word = words.last().and_then(|word| Side::of(word));
        let within = |file: &str| folders.iter().copied().chain([file]).collect::<Vec<_>>().join("/");
        Some(Self {
            index,
            side: ending.or(by_folder).or(by_word).unwrap_or(Side::Bare),
            name: within(stem),
            essence: within(rest.concat().trim_matches(['.', '_', '-', ' '])).to_lowercase(),
        })
    }

    /// A bare file without a partner is worth a word only if it is named as a test would be.
    fn is_numbered(&self) -> bool {
        self.name.rsplit('/').next().is_some_and(|file| file.bytes().all(|byte| byte.is_ascii_digit()))
    }
}

/// A file's name without its endings, and the side that they put it on. `None` if it ends as a
/// source or a picture does.
fn split_ending(file: &str) -> Option<(&str, Option<Side>)> {
    let is_plain = |ending: &str| PLAIN_ENDINGS.iter().any(|plain| plain.eq_ignore_ascii_case(ending));
    let plain_stem = file.rsplit_once('.').filter(|(_, ending)| is_plain(ending)).map(|(stem, _)| stem);
    let file = plain_stem.unwrap_or(file);
    match file.rsplit_once('.') {
        Some((stem, ending)) if Side::of(ending).is_some() => Some((stem, Side::of(ending))),
        // `kino.in.1a` is a test; `1.in.7z` and `1.png` are not.
        Some((_, ending))
            if plain_stem.is_none() && (ending == "7z" || !ending.starts_with(char::is_numeric)) =>
        {
            None
        }
        _ => Some((file, None)),
    }
}

/// The runs of letters in `text`, and the runs of anything else between them.
fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let of_letters = text.chars().next()?.is_alphabetic();
        let end = text.find(|next: char| next.is_alphabetic() != of_letters).unwrap_or(text.len());
        let (run, rest) = text.split_at(end);
        text = rest;
        Some(run)
    })
}

/// One test. Its files are given by their places in the list of paths.
#[derive(Debug, PartialEq, Eq)]
pub struct Pair {
    pub name: String,
    pub input: usize,
    pub answer: Option<usize>,
    /// Further files that could be its input or its answer.
    pub doubles: Vec<Double>,
}

/// A file that has the same part in a test as one that is used.
#[derive(Debug, PartialEq, Eq)]
pub struct Double {
    pub file: usize,
    pub of: usize,
    /// Its name says less, so it may differ: beside `1.ans`, `1.out` is some program's output.
    pub gives_way: bool,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Pairing {
    /// In natural order, with distinct names.
    pub tests: Vec<Pair>,
    /// Answers that have no input.
    pub strays: Vec<usize>,
}

/// Pairs relative paths, whose folders are separated by `/`.
pub fn pair(paths: &[String]) -> Pairing {
    let mut left: Vec<Candidate> =
        paths.iter().enumerate().filter_map(|(index, path)| Candidate::new(index, path)).collect();
    let mut pairing = Pairing::default();
    // The closest likeness first, so that `A.in` and `a.in` each keep their own answer.
    let likenesses: [fn(&Candidate) -> String; 3] =
        [|file| file.name.clone(), |file| file.name.to_lowercase(), |file| file.essence.clone()];
    for (round, likeness) in likenesses.into_iter().enumerate() {
        let mut groups: BTreeMap<String, Vec<Candidate>> = BTreeMap::new();
        left.drain(..).for_each(|file| groups.entry(likeness(&file)).or_default().push(file));
        for mut group in groups.into_values() {
            group.sort_by_key(|file| (file.side, file.index));
            match pair_of(&group, round == 0) {
                Some(pair) => pairing.tests.push(pair),
                None => left.append(&mut group),
            }
        }
    }
    left.sort_by_key(|file| file.index);
    for file in left {
        match file.side {
            Side::Answer(_) => pairing.strays.push(file.index),
            Side::Bare if !file.is_numbered() => {}
            Side::Input | Side::Bare => pairing.tests.push(Pair {
                name: file.name,
                input: file.index,
                answer: None,
                doubles: Vec::new(),
            }),
        }
    }
    name_apart(&mut pairing.tests, paths);
    pairing.tests.sort_by(|a, b| natural_order(&a.name, &b.name).then(a.input.cmp(&b.input)));
    pairing
}

/// The test that a sorted group of like files makes. Two inputs make one only if they have the `same_name`.
fn pair_of(group: &[Candidate], same_name: bool) -> Option<Pair> {
    let (inputs, answers) = group.split_at(group.partition_point(|file| file.side <= Side::Bare));
    let (input, answer) = (inputs.first()?, answers.first()?);
    if !same_name && inputs.get(1).is_some_and(|second| second.side == input.side) {
        return None;
    }
    let double = |file: &Candidate, of: &Candidate| Double {
        file: file.index,
        of: of.index,
        gives_way: match file.side {
            Side::Input | Side::Bare => file.side != of.side,
            Side::Answer(_) => file.side.is_output() && of.side < file.side && !of.side.is_output(),
        },
    };
    let doubles = inputs[1..].iter().map(|file| double(file, input));
    let doubles = doubles.chain(answers[1..].iter().map(|file| double(file, answer))).collect();
    Some(Pair { name: input.name.clone(), input: input.index, answer: Some(answer.index), doubles })
}

/// Whether a file is named as only an answer is, and not as a program's output may be.
pub fn is_surely_an_answer(path: &str) -> bool {
    let is_sure = |side| matches!(side, Side::Answer(word) if ANSWER_WORDS[word] == "ans");
    Candidate::new(0, path).is_some_and(|file| is_sure(file.side))
}

/// Tests that would share a name go by their whole paths.
fn name_apart(tests: &mut [Pair], paths: &[String]) {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for test in tests.iter() {
        *uses.entry(test.name.clone()).or_default() += 1;
        if paths[test.input] != test.name {
            *uses.entry(paths[test.input].clone()).or_default() += 1;
        }
    }
    for test in tests.iter_mut().filter(|test| uses[&test.name] > 1 || test.name.is_empty()) {
        test.name.clone_from(&paths[test.input]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each test as `name=input+answer`, and then each stray answer as `?path`.
    fn paired(paths: &str) -> String {
        let paths: Vec<String> = paths.split(' ').map(str::to_owned).collect();
        let Pairing { tests, strays } = pair(&paths);
        let tests = tests.iter().map(|Pair { name, input, answer, doubles }| {
            let rivals = doubles
                .iter()
                .filter(|double| !double.gives_way)
                .map(|double| format!("|{}", paths[double.file]));
            format!(
                "{name}={}+{}{}",
                paths[*input],
                answer.map_or("", |answer| &paths[answer]),
                rivals.collect::<String>()
            )
        });
        tests.chain(strays.iter().map(|&stray| format!("?{}", paths[stray]))).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn every_common_layout_is_paired() {
        for (name, input, answer) in [
            ("1", "1.in", "1.ans"),
            ("deep/er/x", "deep/er/x.in", "deep/er/x.out"),
            ("01", "01", "01.a"),
            ("sample", "sample", "sample.a"),
            ("input0", "input/input0.txt", "output/output0.txt"),
            ("set/1", "set/in/1.txt", "set/out/1.txt"),
            ("1", "in/1.in", "out/1.out"),
            ("in1", "in1.txt", "ans1.txt"),
            ("1_in", "1_in.txt", "1_out.txt"),
            ("input1", "input1.txt", "input1.ans"),
            ("t1/input", "t1/input.txt", "t1/output.txt"),
            ("kino.in.1a", "kino.in.1a", "kino.out.1a"),
            ("Big", "Big.IN", "big.Ans"),
            ("1", "1.in.txt", "1.out.txt"),
            ("no-answer", "no-answer.in", "no-answer.ans"),
            ("a", "a.in", "a.out"),
        ] {
            assert_eq!(paired(&format!("{answer} {input}")), format!("{name}={input}+{answer}"));
        }
    }

    #[test]
    fn tests_come_in_natural_order() {
        assert_eq!(paired("10.in 9.in b/1.in"), "9=9.in+ 10=10.in+ b/1=b/1.in+");
    }

    #[test]
    fn a_file_without_a_partner_is_kept_and_other_files_are_not() {
        assert_eq!(
            paired("1.in 2.ans 03 README notes.txt input.py out.cpp 1.png sol"),
            "1=1.in+ 03=03+ ?2.ans"
        );
        assert_eq!(paired("a/1.in b/1.ans"), "a/1=a/1.in+ ?b/1.ans");
    }

    #[test]
    fn the_surest_partner_wins_and_a_doubtful_one_is_not_guessed() {
        assert_eq!(paired("1.out 1.in 1.ans"), "1=1.in+1.ans");
        assert_eq!(paired("x x.in x.out"), "x=x.in+x.out");
        assert_eq!(
            paired("A.in a.in a.ans A.ans")
                .split(' ')
                .filter(|test| ["A=A.in+A.ans", "a=a.in+a.ans"].contains(test))
                .count(),
            2
        );
        assert_eq!(paired("1.in 1.input 1.ans"), "1=1.in+1.ans|1.input");
        assert_eq!(paired("1.in 1.out 1.sol"), "1=1.in+1.out|1.sol");
        assert_eq!(paired("1.in 1.ans output/1.ans"), "1=1.in+1.ans|output/1.ans");
    }
}
