//! The order in which people expect names: `2` before `10`, whatever the letter case.

use std::cmp::Ordering;
use std::iter;

/// Compares runs of digits as numbers and letters without their case. Only equal names tie.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// The variants are in sorting order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    /// First, so that a folder's contents stay together.
    Slash,
    /// Next, so that `a.in` comes before `a-2.in` and `a1.in`.
    Dot,
    /// Without leading zeros, so that numbers of any size compare by length and then by digits.
    Number(usize, &'a str),
    Other(char),
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    iter::from_fn(move || {
        let first = rest.chars().next()?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (piece, tail) = rest.split_at(digits.max(first.len_utf8()));
        rest = tail;
        Some(match first {
            '/' => Piece::Slash,
            '.' => Piece::Dot,
            '0'..='9' => {
                let number = piece.trim_start_matches('0');
                Piece::Number(number.len(), number)
            }
            _ => Piece::Other(first.to_lowercase().next().unwrap_or(first)),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_a_sorted_list_compares_as_listed() {
        let names = [
            "",
            "01",
            "1",
            "2",
            "10",
            "99999999999999999999998",
            "99999999999999999999999",
            "a/2.in",
            "a/10.in",
            "a.in",
            "a1.in",
            "a-2.in",
            "Ann",
            "ann",
            "Bob",
            "Émile",
            "émile 2",
        ];
        for (i, a) in names.iter().enumerate() {
            for (j, b) in names.iter().enumerate() {
                assert_eq!(natural_order(a, b), i.cmp(&j), "{a:?} against {b:?}");
            }
        }
    }
}
