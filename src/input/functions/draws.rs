//! Functions of a part and the whole that it is taken from.

use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Body::{Each, Promise};
use super::definition::Takes::{Apart, History};
use super::definition::{Args, Draft, Function};
use crate::input::table::ABSENT;

/// Subsets are gone through for this many values. A longer list is taken to have one for any sum.
const MAX_SUMMANDS: usize = 20;

pub const ALL: &[Function] = &[
    Function::new("member", Apart, 2..=2, Each(members)).built_by(|draft| take(draft, Taken::Any)),
    Function::new("subset", Apart, 2..=2, Promise(first_extra))
        .of_letters()
        .built_by(|draft| take(draft, Taken::Once)),
    Function::new("subsequence", Apart, 2..=2, Promise(first_unmatched))
        .of_letters()
        .built_by(|draft| take(draft, Taken::InOrder)),
    Function::new("substring", Apart, 2..=2, Promise(no_stretch))
        .of_letters()
        .built_by(|draft| take(draft, Taken::Stretch)),
    Function::new("sum_of_two", Apart, 2..=2, Promise(first_without_pair)).built_by(|draft| add_up(draft, 2)),
    Function::new("sum_of_some", Apart, 2..=2, Promise(first_without_subset))
        .built_by(|draft| add_up(draft, 3)),
    Function::new("present", History, 2..=8, Promise(|args| first_fault(args, true, false)))
        .built_by(rewrite_history),
    Function::new("mentioned", History, 2..=8, Promise(|args| first_fault(args, false, false)))
        .built_by(rewrite_history),
    Function::new("added_once", History, 2..=8, Promise(|args| first_fault(args, true, true)))
        .built_by(rewrite_history),
];

fn stock(args: &Args) -> FxHashMap<i128, usize> {
    let mut stock = FxHashMap::default();
    args.columns[1].iter().for_each(|&value| *stock.entry(value).or_default() += 1);
    stock
}

fn members(args: &Args) -> Vec<i128> {
    let stock = stock(args);
    args.first().iter().map(|value| stock.contains_key(value).into()).collect()
}

fn first_extra(args: &Args) -> Option<usize> {
    let mut stock = stock(args);
    args.first()
        .iter()
        .position(|value| stock.get_mut(value).filter(|left| **left > 0).map(|left| *left -= 1).is_none())
}

fn first_unmatched(args: &Args) -> Option<usize> {
    let mut rest = args.columns[1].iter();
    args.first().iter().position(|wanted| !rest.any(|value| value == wanted))
}

fn no_stretch(args: &Args) -> Option<usize> {
    // With a byte between the values that none of them has, a match cannot start inside one.
    let bytes = |column: &[i128]| {
        column.iter().flat_map(|value| format!(",{value},").into_bytes()).collect::<Vec<u8>>()
    };
    memchr::memmem::find(&bytes(&args.columns[1]), &bytes(args.first())).is_none().then_some(0)
}

fn first_without_pair(args: &Args) -> Option<usize> {
    let stock = stock(args);
    let has_pair = |sum: i128| {
        stock.keys().any(|value| {
            stock.get(&(sum - value)).is_some_and(|&copies| copies > usize::from(sum == 2 * value))
        })
    };
    args.first().iter().position(|&sum| !has_pair(sum))
}

fn first_without_subset(args: &Args) -> Option<usize> {
    let mut sums = FxHashSet::default();
    for value in (args.columns[1].len() <= MAX_SUMMANDS).then_some(&args.columns[1])? {
        sums.extend(Vec::from_iter(sums.iter().chain(&[0]).map(|sum: &i128| sum.saturating_add(*value))));
    }
    args.first().iter().position(|sum| !sums.contains(sum))
}

#[derive(PartialEq)]
enum Taken {
    Any,
    Once,
    InOrder,
    Stretch,
}

fn take(Draft { args, rng, .. }: &mut Draft, how: Taken) {
    let (wanted, all) = (args.len(), args.columns[1].len());
    if all == 0 || how != Taken::Any && wanted > all {
        return;
    }
    let mut places = Vec::from_iter(0..all);
    match how {
        Taken::Any => places = (0..wanted).map(|_| rng.below(all)).collect(),
        Taken::Stretch => _ = places.drain(..rng.below(all - wanted + 1)),
        Taken::Once | Taken::InOrder => rng.shuffle(&mut places),
    }
    places.truncate(wanted);
    if how == Taken::InOrder {
        places.sort_unstable();
    }
    args.columns[0] = places.into_iter().map(|place| args.columns[1][place]).collect();
}

/// Makes each value of the part the sum of neighbours in the whole.
fn add_up(Draft { args, rng, .. }: &mut Draft, most: usize) {
    let mut whole = args.columns[1].clone();
    rng.shuffle(&mut whole);
    for sum in &mut args.columns[0] {
        let start = rng.below(whole.len().saturating_sub(most) + 1);
        *sum = whole[start..].iter().take(most).sum();
    }
}

/// What a row takes away and what it adds.
fn halves(args: &Args, row: usize) -> [Option<Vec<i128>>; 2] {
    let (taken, added) = args.columns.split_at(args.columns.len() / 2);
    [taken, added]
        .map(|half| half.iter().map(|column| Some(column[row]).filter(|&value| value != ABSENT)).collect())
}

fn first_fault(args: &Args, is_used_up: bool, is_about_adding: bool) -> Option<usize> {
    let mut held: FxHashMap<Vec<i128>, usize> = FxHashMap::default();
    (0..args.len()).find(|&row| {
        let [taken, added] = halves(args, row);
        let is_missing = taken.is_some_and(|taken| {
            held.get_mut(&taken)
                .filter(|copies| **copies > 0)
                .map(|copies| *copies -= usize::from(is_used_up))
                .is_none()
        });
        let is_again =
            added.is_some_and(|added| *held.entry(added).and_modify(|copies| *copies += 1).or_insert(1) > 1);
        if is_about_adding { is_again } else { is_missing }
    })
}

fn rewrite_history(draft: &mut Draft) {
    let (half, mut held, mut known) = (draft.args.columns.len() / 2, Vec::new(), FxHashSet::default());
    for row in 0..draft.args.len() {
        let [taken, added] = halves(&draft.args, row);
        if taken.is_some() && !held.is_empty() {
            let place = draft.rng.below(held.len());
            let chosen: Vec<i128> =
                if draft.promises("mentioned") { Vec::clone(&held[place]) } else { held.swap_remove(place) };
            draft.args.columns.iter_mut().zip(&chosen).for_each(|(column, &value)| column[row] = value);
            known.remove(&chosen);
        }
        let Some(mut added) = added else { continue };
        for _ in 0..64 {
            if !draft.promises("added_once") || known.insert(added.clone()) {
                break;
            }
            (0..half).for_each(|column| added[column] = draft.draw(half + column).unwrap_or(added[column]));
        }
        draft.args.columns[half..].iter_mut().zip(&added).for_each(|(column, &value)| column[row] = value);
        held.push(added);
    }
}
