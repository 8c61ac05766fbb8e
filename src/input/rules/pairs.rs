//! Promises that tie two fields together: value by value, as rows of pairs, or as two sequences.

use std::collections::{BTreeMap, BTreeSet};

use super::numbers::gcd;
use crate::input::table::{Cell, histogram, values};

/// Between two values that meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Differs,
    Divides,
    Coprime,
    SameParity,
}

impl Link {
    pub fn holds(self, a: i128, b: i128) -> bool {
        match self {
            Self::Differs => a != b,
            Self::Divides => a != 0 && b % a == 0,
            Self::Coprime => gcd(a, b) == 1,
            Self::SameParity => (a - b) % 2 == 0,
        }
    }
}

/// Among the rows of two columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    /// By the first column, and then by the second.
    Sorted,
    /// As intervals, which are at least this far apart.
    Apart(i128),
    /// As the corners of a convex polygon, in order.
    Convex,
    /// As the corners of a polygon whose sides do not meet.
    SimplePolygon,
    NoThreeInLine,
}

/// Promises that take more than linear time to check are checked on this many rows.
const MAX_POINTS: usize = 24;

impl Arrangement {
    pub fn holds(self, rows: &[(i128, i128)]) -> bool {
        let corner = |index: usize| rows[index % rows.len()];
        let few = rows.len().min(MAX_POINTS);
        match self {
            Self::Sorted => rows.is_sorted(),
            Self::Apart(gap) => {
                let mut sorted = rows.to_vec();
                sorted.sort_unstable();
                rows.iter().all(|row| row.0 <= row.1)
                    && sorted.windows(2).all(|two| two[0].1 + gap <= two[1].0)
            }
            Self::Convex => [1, -1].into_iter().any(|wrong| {
                let bends = (0..rows.len()).map(|i| side(corner(i), corner(i + 1), corner(i + 2)));
                bends.into_iter().all(|bend| bend != wrong)
            }),
            Self::SimplePolygon => (0..few).all(|i| {
                let last = if i == 0 { rows.len() - 1 } else { rows.len() };
                (i + 2..last).all(|j| !meet((corner(i), corner(i + 1)), (corner(j), corner(j + 1))))
            }),
            Self::NoThreeInLine => {
                (0..few).all(|i| (0..i).all(|j| (0..j).all(|k| side(rows[i], rows[j], rows[k]) != 0)))
            }
        }
    }
}

type Point = (i128, i128);

/// 1 if `c` is to the left of the line from `a` to `b`, -1 if to the right, 0 if on it.
fn side(a: Point, b: Point, c: Point) -> i8 {
    (b.0 - a.0).saturating_mul(c.1 - a.1).cmp(&(b.1 - a.1).saturating_mul(c.0 - a.0)) as i8
}

fn meet((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    let overlap = a.min(b) <= c.max(d) && c.min(d) <= a.max(b);
    overlap && side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0
}

/// How the values of one field, the part, are taken from those of another, the whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Draw {
    Member,
    /// No value is taken more often than it is there.
    Portion,
    Subsequence,
    Substring,
    /// Each was put in earlier in the text and has not been taken out since.
    Withdrawal,
    /// Each was given earlier in the text.
    Mention,
    /// None is put in again before the whole has taken it out.
    Deposit,
    SumOfTwo,
    SumOfSome,
    /// None is there at all.
    Absent,
}

/// Subsets are gone through for this many values. A longer list is taken to have one for any sum.
pub const MAX_SUMMANDS: usize = 12;

impl Draw {
    pub fn holds(self, part: &[Cell], whole: &[Cell]) -> bool {
        let stock = histogram(values(whole));
        let copies = |value: i128| {
            stock.binary_search_by_key(&value, |count| count.0).map_or(0, |found| stock[found].1)
        };
        match self {
            Self::Member => part.iter().all(|cell| copies(cell.value) > 0),
            Self::Portion => histogram(values(part)).into_iter().all(|(value, taken)| taken <= copies(value)),
            Self::Subsequence => {
                let mut rest = whole.iter();
                part.iter().all(|wanted| rest.any(|cell| cell.value == wanted.value))
            }
            Self::Substring => {
                let wanted = values(part);
                values(whole).windows(wanted.len()).any(|window| window == wanted)
            }
            Self::Withdrawal | Self::Mention => {
                let mut held = BTreeMap::new();
                let mut deposits = whole.iter().peekable();
                part.iter().all(|wanted| {
                    while let Some(deposit) = deposits.next_if(|deposit| deposit.order < wanted.order) {
                        *held.entry(deposit.value).or_insert(0) += 1;
                    }
                    let left = held.entry(wanted.value).or_insert(0);
                    let there = *left > 0;
                    *left -= i32::from(self == Self::Withdrawal);
                    there
                })
            }
            Self::Deposit => {
                let mut held = BTreeSet::new();
                let mut withdrawals = whole.iter().peekable();
                part.iter().all(|deposit| {
                    while let Some(taken) = withdrawals.next_if(|taken| taken.order < deposit.order) {
                        held.remove(&taken.value);
                    }
                    held.insert(deposit.value)
                })
            }
            Self::Absent => part.iter().all(|cell| copies(cell.value) == 0),
            Self::SumOfSome if whole.len() > MAX_SUMMANDS => true,
            Self::SumOfSome => {
                let mut sums = vec![0];
                for cell in whole {
                    sums.extend(sums.iter().map(|sum| sum + cell.value).collect::<Vec<_>>());
                }
                part.iter().all(|cell| sums[1..].contains(&cell.value))
            }
            Self::SumOfTwo => part.iter().all(|sum| {
                stock
                    .iter()
                    .any(|&(value, _)| copies(sum.value - value) > usize::from(sum.value == 2 * value))
            }),
        }
    }
}
