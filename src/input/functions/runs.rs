//! Functions of one list, or of the rows of several.

use std::cmp::Ordering;

use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::definition::Body::{Each, Figure, Promise};
use super::definition::Takes::Rows;
use super::definition::{Args, Draft, Function};
use crate::input::table::histogram;

const MANY: usize = 16;
const OPENERS: [u8; 4] = *b"([{<";
const CLOSERS: [u8; 4] = *b")]}>";

pub const ALL: &[Function] = &[
    Function::new("min", Rows, 1..=1, Figure(|args| args.first().iter().copied().min())),
    Function::new("max", Rows, 1..=1, Figure(|args| args.first().iter().copied().max())),
    Function::new(
        "gcd",
        Rows,
        1..=1,
        Figure(|args| args.first().iter().map(|value| value.abs()).reduce(|a, b| a.gcd(&b))),
    ),
    Function::new("first", Rows, 1..=1, Figure(|args| args.first().first().copied())).of_letters(),
    Function::new("last", Rows, 1..=1, Figure(|args| args.first().last().copied())).of_letters(),
    Function::new(
        "different",
        Rows,
        1..=1,
        Figure(|args| Some(histogram(args.first().to_vec()).len() as i128)),
    ),
    Function::new("turns", Rows, 1..=1, Figure(turns)),
    Function::new("copies", Rows, 1..=1, Each(copies)),
    Function::new("distinct", Rows, 1..=MANY, Promise(first_repeat)).mended_by(make_distinct),
    Function::new("sorted", Rows, 1..=MANY, Promise(|args| out_of_order(args, Ordering::is_le)))
        .mended_by(sort),
    Function::new("increasing", Rows, 1..=MANY, Promise(|args| out_of_order(args, Ordering::is_lt)))
        .mended_by(|draft| {
            make_distinct(draft);
            sort(draft);
        }),
    Function::new("reverse_sorted", Rows, 1..=MANY, Promise(|args| out_of_order(args, Ordering::is_ge)))
        .mended_by(sort_down),
    Function::new("decreasing", Rows, 1..=MANY, Promise(|args| out_of_order(args, Ordering::is_gt)))
        .mended_by(|draft| {
            make_distinct(draft);
            sort_down(draft);
        }),
    Function::new("permutation", Rows, 1..=1, Promise(outside_permutation)).mended_by(rank),
    Function::new("palindrome", Rows, 1..=1, Promise(asymmetry)).of_letters().built_by(mirror),
    Function::new("balanced", Rows, 1..=1, Promise(unmatched)).of_letters().built_by(balance),
];

/// Changes between rising and falling.
fn turns(args: &Args) -> Option<i128> {
    let mut slopes =
        Vec::from_iter(args.first().windows(2).map(|two| two[0].cmp(&two[1])).filter(|slope| slope.is_ne()));
    slopes.dedup();
    Some(slopes.len().saturating_sub(1) as i128)
}

fn copies(args: &Args) -> Vec<i128> {
    let counts = histogram(args.first().to_vec());
    args.first()
        .iter()
        .map(|value| counts[counts.partition_point(|count| count.0 < *value)].1 as i128)
        .collect()
}

fn first_repeat(args: &Args) -> Option<usize> {
    if let [column] = &args.columns[..] {
        // Half as much memory for the usual values, which is what the time goes on.
        let short = column.iter().map(|&value| i64::try_from(value).ok()).collect::<Option<Vec<_>>>();
        if let Some(short) = short {
            let mut seen = FxHashSet::with_capacity_and_hasher(short.len(), Default::default());
            return short.into_iter().position(|value| !seen.insert(value));
        }
    }
    order(args).windows(2).filter(|two| args.row(two[0]).eq(args.row(two[1]))).map(|two| two[1]).min()
}

/// The rows from the least to the greatest, and equal ones in their own order.
fn order(args: &Args) -> Vec<usize> {
    let mut keyed = Vec::from_iter(args.first().iter().copied().zip(0..));
    keyed.sort_unstable();
    let mut rows: Vec<usize> = keyed.into_iter().map(|pair| pair.1).collect();
    if args.columns.len() > 1 {
        for tied in rows.chunk_by_mut(|&a, &b| args.first()[a] == args.first()[b]) {
            tied.sort_by(|&a, &b| args.row(a).cmp(args.row(b)));
        }
    }
    rows
}

fn out_of_order(args: &Args, is_right: fn(Ordering) -> bool) -> Option<usize> {
    (1..args.len()).find(|&row| !is_right(args.row(row - 1).cmp(args.row(row))))
}

fn sort(draft: &mut Draft) {
    if let [column] = &mut draft.args.columns[..] {
        return column.sort_unstable();
    }
    let rows = order(&draft.args);
    draft.args.columns.iter_mut().for_each(|column| *column = rows.iter().map(|&row| column[row]).collect());
}

fn sort_down(draft: &mut Draft) {
    sort(draft);
    draft.args.columns.iter_mut().for_each(|column| column.reverse());
}

/// Moves equal values apart, and keeps their order.
fn make_distinct(draft: &mut Draft) {
    if draft.args.columns.len() > 1 {
        return redraw_repeated_rows(draft);
    }
    let (Some(domain), mut rows) = (&draft.domains[0], order(&draft.args)) else { return };
    let (column, (low, high)) = (&mut draft.args.columns[0], domain.range());
    for (sign, mut free) in [(1, low), (-1, high)] {
        for &row in &rows {
            let wanted = if sign > 0 { column[row].max(free) } else { column[row].min(free) };
            column[row] =
                if domain.is_plain() { wanted } else { domain.next(wanted, sign).unwrap_or(wanted) };
            free = column[row] + sign;
        }
        rows.reverse();
    }
}

fn redraw_repeated_rows(draft: &mut Draft) {
    let (mut seen, mut tries_left) = (FxHashSet::default(), 1000 + 30 * draft.args.len());
    for index in 0..draft.args.len() {
        let mut row = Vec::from_iter(draft.args.row(index));
        while draft.gap.is_some_and(|gap| row[0] + gap > row[1])
            || draft.differ && row[0] == row[1]
            || seen.contains(&row)
        {
            let Some(left) = tries_left.checked_sub(1) else { return };
            tries_left = left;
            (0..row.len()).for_each(|column| row[column] = draft.draw(column).unwrap_or(row[column]));
        }
        draft.args.columns.iter_mut().zip(&row).for_each(|(column, &value)| column[index] = value);
        seen.insert(row);
    }
}

fn outside_permutation(args: &Args) -> Option<usize> {
    let mut unseen = vec![true; args.len()];
    let mut takes = |value: i128| {
        usize::try_from(value - 1).ok().and_then(|index| unseen.get_mut(index)).is_some_and(std::mem::take)
    };
    args.first().iter().position(|&value| !takes(value))
}

fn rank(draft: &mut Draft) {
    order(&draft.args).into_iter().zip(1..).for_each(|(row, rank)| draft.args.columns[0][row] = rank);
}

fn asymmetry(args: &Args) -> Option<usize> {
    args.first().iter().zip(args.first().iter().rev()).position(|(a, b)| a != b)
}

fn mirror(draft: &mut Draft) {
    let column = &mut draft.args.columns[0];
    let length = column.len();
    (0..length / 2).for_each(|index| column[length - 1 - index] = column[index]);
}

fn bracket(among: [u8; 4], letter: i128) -> Option<usize> {
    among.iter().position(|&bracket| i128::from(bracket) == letter)
}

/// Other letters may stand between the brackets.
fn unmatched(args: &Args) -> Option<usize> {
    let mut open = Vec::new();
    for (row, &letter) in args.first().iter().enumerate() {
        open.extend(bracket(OPENERS, letter).map(|kind| (kind, row)));
        if bracket(CLOSERS, letter).is_some_and(|kind| open.pop().map(|last| last.0) != Some(kind)) {
            return Some(row);
        }
    }
    open.last().map(|last| last.1)
}

/// Turns round only the brackets that cannot stay as they are, so all-open gives the deepest nest.
fn balance(draft: &mut Draft) {
    let Some(domain) = &draft.domains[0] else { return };
    let column = &mut draft.args.columns[0];
    let kind_of = |letter| bracket(OPENERS, letter).or(bracket(CLOSERS, letter));
    let mut places = Vec::from_iter((0..column.len()).filter(|&row| kind_of(column[row]).is_some()));
    if places.len() % 2 == 1
        && let Some(other) = domain.simplest(domain.range(), 1).find(|&letter| kind_of(letter).is_none())
        && let Some(spare) = places.pop()
    {
        column[spare] = other;
    }
    let mut open = Vec::new();
    for (done, &row) in places.iter().enumerate() {
        let may_open = bracket(OPENERS, column[row]).is_some() && open.len() + 1 < places.len() - done;
        let own = kind_of(column[row]).unwrap_or(0);
        column[row] = match open.pop_if(|_| !may_open) {
            Some(kind) => CLOSERS[kind],
            None => {
                open.push(own);
                OPENERS[own]
            }
        }
        .into();
    }
}
