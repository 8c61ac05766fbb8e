//! Functions of a matrix or a map as a whole.

use rustc_hash::FxHashSet;

use super::definition::Body::{Figure, Promise};
use super::definition::Takes::Grid;
use super::definition::{Args, Draft, Function, unless};
use super::graphs::Parts;

pub const ALL: &[Function] = &[
    Function::new("symmetric", Grid, 1..=1, Promise(asymmetry)).mended_by(mirror),
    Function::new("metric", Grid, 1..=1, Promise(first_long_way)).built_by(shorten),
    Function::new("distinct_rows", Grid, 1..=1, Promise(first_repeated_row)),
    Function::new("regions", Grid, 1..=2, Figure(regions)),
    Function::new("descends", Grid, 1..=1, Promise(|args| unless(descends(args)))),
];

fn is_square(args: &Args) -> bool {
    args.len() == args.width * args.width || args.len() == 0
}

fn opposite(args: &Args, cell: usize) -> usize {
    cell % args.width * args.width + cell / args.width
}

fn asymmetry(args: &Args) -> Option<usize> {
    unless(is_square(args))
        .or_else(|| (0..args.len()).find(|&cell| args.first()[cell] != args.first()[opposite(args, cell)]))
}

fn mirror(Draft { args, .. }: &mut Draft) {
    if is_square(args) {
        args.columns[0] =
            (0..args.len()).map(|cell| args.first()[cell].min(args.first()[opposite(args, cell)])).collect();
    }
}

fn detour(args: &Args, cell: usize, by: usize) -> i128 {
    args.first()[cell - cell % args.width + by] + args.first()[by * args.width + cell % args.width]
}

/// An entry that is more than the two of a detour together.
fn first_long_way(args: &Args) -> Option<usize> {
    let is_long = |&cell: &usize| (0..args.width).any(|by| args.first()[cell] > detour(args, cell, by));
    unless(is_square(args)).or_else(|| (0..args.len()).find(is_long))
}

fn shorten(Draft { args, .. }: &mut Draft) {
    if is_square(args) && args.first().iter().all(|&entry| entry >= 0) {
        for by in 0..args.width {
            (0..args.len())
                .for_each(|cell| args.columns[0][cell] = args.first()[cell].min(detour(args, cell, by)));
        }
    }
}

fn first_repeated_row(args: &Args) -> Option<usize> {
    let mut seen = FxHashSet::default();
    args.first().chunks(args.width).position(|row| !seen.insert(row)).map(|row| row * args.width)
}

/// The parts that the open squares form. With a second column, only those that hold a marked square.
fn regions(args: &Args) -> Option<i128> {
    let (open, marks) = (args.first(), &args.columns[args.columns.len() - 1]);
    let mut parts = Parts::new(open.len());
    for cell in (0..open.len()).filter(|&cell| open[cell] != 0) {
        let neighbours = [(cell % args.width > 0).then(|| cell - 1), cell.checked_sub(args.width)];
        neighbours
            .into_iter()
            .flatten()
            .filter(|&next| open[next] != 0)
            .for_each(|next| _ = parts.join(cell, next));
    }
    Some(
        FxHashSet::from_iter((0..open.len()).filter(|&cell| marks[cell] != 0).map(|cell| parts.root(cell)))
            .len() as i128,
    )
}

/// Whether steps right and down over open squares lead from the first square to the last.
fn descends(args: &Args) -> bool {
    let mut reached = Vec::from_iter((0..args.width).map(|column| column == 0));
    for (column, &open) in (0..args.width).cycle().zip(args.first()) {
        reached[column] = open != 0 && (reached[column] || column > 0 && reached[column - 1]);
    }
    reached[args.width - 1]
}
