//! Figures that sum up a sequence of values. Most count the faults against some promise, so that
//! the promise is kept where the figure is zero.

use super::numbers::gcd;
use crate::input::table::histogram;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    First,
    Last,
    Least,
    Greatest,
    Sum,
    SumParity,
    /// What is left when the sum is shared out evenly.
    MeanRemainder,
    CommonDivisor,
    Variety,
    Occurrences(i128),
    /// How many more there are of the first value than of the second.
    Surplus(i128, i128),
    Falls,
    Rises,
    /// Falls within the first and second value, the third and fourth, and so on.
    PairFalls,
    /// Changes between rising and falling.
    Turns,
    EqualNeighbours,
    LongestStep,
    Repeats,
    MostCopies,
    /// How many other values are as great as the greatest, or as small as the least.
    TopTies,
    BottomTies,
    /// Times that the running total is below zero.
    Overdrafts,
    /// Values that occur an odd number of times.
    Unpaired,
    /// Values that are missing between the least and the greatest.
    Gaps,
    /// 1 if no value fills more than half of the places.
    NoMajority,
    /// Places that differ from their mirror image.
    Asymmetry,
    /// Brackets that are not closed by their own kind in the right order.
    Misnesting,
    /// Times that `user` comes while there have been no more `push` than `pop`.
    Underflows {
        push: i128,
        pop: Option<i128>,
        user: i128,
    },
}

impl Measure {
    /// `values` is not empty.
    pub fn of(self, values: &[i128]) -> i128 {
        let neighbours = |wanted: fn(i128, i128) -> bool| {
            values.windows(2).filter(|two| wanted(two[0], two[1])).count() as i128
        };
        let occurrences = |wanted: i128| values.iter().filter(|&&value| value == wanted).count() as i128;
        let copies = || histogram(values.to_vec()).into_iter().map(|count| count.1 as i128);
        let length = values.len() as i128;
        match self {
            Self::First => values[0],
            Self::Last => values[values.len() - 1],
            Self::Least => values.iter().fold(values[0], |least, &value| least.min(value)),
            Self::Greatest => values.iter().fold(values[0], |greatest, &value| greatest.max(value)),
            Self::Sum => values.iter().sum(),
            Self::SumParity => Self::Sum.of(values).rem_euclid(2),
            Self::MeanRemainder => Self::Sum.of(values).rem_euclid(length),
            Self::CommonDivisor => values.iter().fold(0, |divisor, &value| gcd(divisor, value)),
            Self::Variety => copies().count() as i128,
            Self::Occurrences(value) => occurrences(value),
            Self::Surplus(more, fewer) => occurrences(more) - occurrences(fewer),
            Self::Falls => neighbours(|a, b| a > b),
            Self::Rises => neighbours(|a, b| a < b),
            Self::PairFalls => values.chunks_exact(2).filter(|two| two[0] > two[1]).count() as i128,
            Self::Turns => turns(values),
            Self::EqualNeighbours => neighbours(|a, b| a == b),
            Self::LongestStep => values.windows(2).map(|two| (two[0] - two[1]).abs()).max().unwrap_or(0),
            Self::Repeats => length - Self::Variety.of(values),
            Self::MostCopies => copies().max().unwrap_or(0),
            Self::TopTies => occurrences(Self::Greatest.of(values)) - 1,
            Self::BottomTies => occurrences(Self::Least.of(values)) - 1,
            Self::Overdrafts => overdrafts(values),
            Self::Unpaired => copies().filter(|copies| copies % 2 == 1).count() as i128,
            Self::Gaps => Self::Greatest.of(values) - Self::Least.of(values) + 1 - Self::Variety.of(values),
            Self::NoMajority => (Self::MostCopies.of(values) * 2 <= length).into(),
            Self::Asymmetry => values.iter().zip(values.iter().rev()).filter(|(a, b)| a != b).count() as i128,
            Self::Misnesting => misnesting(values),
            Self::Underflows { push, pop, user } => underflows(values, push, pop, user),
        }
    }
}

fn turns(values: &[i128]) -> i128 {
    let mut slopes: Vec<_> =
        values.windows(2).map(|two| two[0].cmp(&two[1])).filter(|slope| slope.is_ne()).collect();
    slopes.dedup();
    slopes.len().saturating_sub(1) as i128
}

fn overdrafts(values: &[i128]) -> i128 {
    let step = |(total, faults), value| (total + value, faults + i128::from(total + value < 0));
    values.iter().fold((0, 0), step).1
}

fn misnesting(values: &[i128]) -> i128 {
    let kind =
        |brackets: &[u8], value: i128| brackets.iter().position(|&bracket| i128::from(bracket) == value);
    let mut open = Vec::new();
    let mut faults = 0;
    for &value in values {
        open.extend(kind(b"([{<", value));
        if let Some(closed) = kind(b")]}>", value) {
            faults += i128::from(open.pop() != Some(closed));
        }
    }
    faults + open.len() as i128
}

fn underflows(values: &[i128], push: i128, pop: Option<i128>, user: i128) -> i128 {
    let (mut held, mut faults) = (0, 0);
    for &value in values {
        faults += i128::from(value == user && held <= 0);
        held += i128::from(value == push) - i128::from(Some(value) == pop);
    }
    faults
}
