//! What a trial problem is, and the tools to write its generator and its strict validator with.

use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::input::oracle::{Hit, Oracle};

pub const BIG: i64 = 1_000_000_000;

pub struct Trial {
    pub name: &'static str,
    pub generate: fn(&mut Rng) -> String,
    /// Validates the test, and gives the answers of the reference and of the faulty solution.
    pub solve: fn(&mut Strict) -> Option<(i64, i64)>,
    /// A smallest failing test among those that the generator's counts allow.
    pub smallest: &'static str,
}

impl Trial {
    /// `None` if the test is illegal.
    pub fn fails(&self, test: &[u8]) -> Option<bool> {
        let text = str::from_utf8(test).ok()?.strip_suffix('\n')?;
        let mut strict = Strict(text.split('\n').collect());
        let (right, given) = (self.solve)(&mut strict)?;
        strict.0.is_empty().then_some(right != given)
    }

    pub fn samples(&self, seed: u64, count: usize) -> Vec<Vec<u8>> {
        let mut rng = Rng::new(seed);
        (0..count).map(|_| (self.generate)(&mut rng).into_bytes()).collect()
    }
}

/// Runs candidates as the product does, and notes the illegal ones.
pub struct Referee<'a> {
    trial: &'a Trial,
    pub runs: usize,
    pub illegal: Vec<String>,
}

impl<'a> Referee<'a> {
    pub fn new(trial: &'a Trial) -> Self {
        Self { trial, runs: 0, illegal: Vec::new() }
    }
}

impl Oracle for Referee<'_> {
    fn first_failing(&mut self, candidates: &[Vec<u8>]) -> Option<Hit> {
        self.runs += candidates.len();
        let verdicts: Vec<_> = candidates.iter().map(|test| self.trial.fails(test)).collect();
        let illegal = candidates.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_none());
        self.illegal.extend(illegal.map(|(test, _)| String::from_utf8_lossy(test).into_owned()));
        verdicts
            .iter()
            .position(|&verdict| verdict == Some(true))
            .map(|candidate| Hit { candidate, instance: None })
    }

    fn exhausted(&self) -> bool {
        self.runs >= 5_000
    }
}

pub struct Rng(Pcg64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub fn int(&mut self, low: i64, high: i64) -> i64 {
        self.0.random_range(low..=high)
    }

    pub fn ints(&mut self, count: i64, low: i64, high: i64) -> Vec<i64> {
        (0..count).map(|_| self.int(low, high)).collect()
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.random_range(0..items.len())]
    }

    pub fn word(&mut self, length: i64, letters: &str) -> String {
        (0..length).map(|_| char::from(self.pick(letters.as_bytes()))).collect()
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in 1..items.len() {
            items.swap(last, self.0.random_range(0..=last));
        }
        items
    }

    /// `l <= r` within the range.
    pub fn span(&mut self, low: i64, high: i64) -> [i64; 2] {
        let start = self.int(low, high);
        [start, self.int(start, high)]
    }

    /// The edges of a tree on shuffled vertices, from `base`.
    pub fn tree(&mut self, vertices: i64, base: i64) -> Vec<Vec<i64>> {
        let names = self.shuffled(base..base + vertices);
        let edges: Vec<_> =
            (1..names.len()).map(|child| vec![self.pick(&names[..child]), names[child]]).collect();
        self.shuffled(edges)
    }

    pub fn lines(&mut self, count: i64, mut make: impl FnMut(&mut Self) -> String) -> String {
        (0..count).map(|_| make(self)).collect()
    }
}

pub fn line<T: Display>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

pub fn table(rows: &[Vec<i64>]) -> String {
    rows.iter().map(|row| line(row)).collect()
}

pub fn need(promise: bool) -> Option<()> {
    promise.then_some(())
}

/// The lines of a test. Each method gives `None` unless the next are exactly as asked.
pub struct Strict<'a>(VecDeque<&'a str>);

impl<'a> Strict<'a> {
    pub fn peek(&self) -> Option<&'a str> {
        self.0.front().copied()
    }

    pub fn text(&mut self) -> Option<&'a str> {
        self.0.pop_front()
    }

    pub fn any(&mut self, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        numbers(self.text()?, range)
    }

    pub fn list(&mut self, count: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        self.any(range).filter(|values| values.len() as i64 == count)
    }

    pub fn ints<const N: usize>(&mut self, range: RangeInclusive<i64>) -> Option<[i64; N]> {
        self.any(range)?.try_into().ok()
    }

    pub fn rows<const N: usize>(&mut self, count: i64, range: RangeInclusive<i64>) -> Option<Vec<[i64; N]>> {
        (0..count).map(|_| self.ints(range.clone())).collect()
    }

    pub fn word(&mut self, lengths: RangeInclusive<i64>, letters: &str) -> Option<&'a str> {
        self.text().filter(|word| {
            lengths.contains(&(word.len() as i64)) && word.chars().all(|letter| letters.contains(letter))
        })
    }

    pub fn grid(&mut self, height: i64, width: i64, letters: &str) -> Option<Vec<&'a str>> {
        (0..height).map(|_| self.word(width..=width, letters)).collect()
    }
}

pub fn numbers(text: &str, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
    let number = |token: &str| {
        token.parse().ok().filter(|value: &i64| range.contains(value) && value.to_string() == token)
    };
    text.split(' ').filter(|_| !text.is_empty()).map(number).collect()
}

pub fn all_differ<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items.windows(2).all(|two| two[0] != two[1])
}

pub const FAR: i64 = i64::MAX / 4;

/// The shortest distances between vertices numbered up to `last`, over arcs (from, to, length).
pub fn distances(last: i64, arcs: impl IntoIterator<Item = [i64; 3]>) -> Vec<Vec<i64>> {
    let size = last as usize + 1;
    let mut best: Vec<Vec<i64>> =
        (0..size).map(|i| (0..size).map(|j| if i == j { 0 } else { FAR }).collect()).collect();
    for [from, to, length] in arcs {
        best[from as usize][to as usize] = length.min(best[from as usize][to as usize]);
    }
    for k in 0..size {
        for i in 0..size {
            for j in 0..size {
                best[i][j] = best[i][j].min(best[i][k] + best[k][j]);
            }
        }
    }
    best
}

pub fn both_ways(edges: impl IntoIterator<Item = [i64; 3]>) -> impl Iterator<Item = [i64; 3]> {
    edges.into_iter().flat_map(|[a, b, length]| [[a, b, length], [b, a, length]])
}
