//! Functions of pairs: intervals and points.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::definition::Body::{Figure, Promise};
use super::definition::Takes::Rows;
use super::definition::{Args, Draft, Function, unless};

pub const ALL: &[Function] = &[
    Function::new("disjoint", Rows, 2..=2, Promise(first_overlap)).built_by(separate),
    Function::new("convex", Rows, 2..=2, Promise(first_dent)).built_by(build_convex),
    Function::new("bends_one_way", Rows, 2..=2, Promise(|args| unless(bends_one_way(args))))
        .built_by(build_convex),
    Function::new("polygon", Rows, 2..=2, Promise(first_crossing)).built_by(build_polygon),
    Function::new("no_three_in_line", Rows, 2..=2, Promise(first_in_line)).built_by(build_convex),
    Function::new("area", Rows, 2..=2, Figure(twice_the_area)),
];

type Point = (i128, i128);
const ORIGIN: Point = (0, 0);

fn first_overlap(args: &Args) -> Option<usize> {
    let mut intervals = Vec::from_iter(args.pairs().into_iter().zip(0..));
    intervals.sort_unstable();
    intervals.windows(2).find(|two| two[0].0.1 >= two[1].0.0).map(|two| two[0].1.max(two[1].1))
}

/// Sorts all the ends, and pairs them off.
fn separate(draft: &mut Draft) {
    let (Some((low, _)), Some((_, high))) = (draft.range(0), draft.range(1)) else { return };
    let mut ends = draft.args.columns.concat();
    ends.sort_unstable();
    let least_step = |index: usize| if index % 2 == 1 { draft.gap.unwrap_or(0) } else { 1 };
    for index in 0..ends.len() {
        ends[index] =
            ends[index].max(index.checked_sub(1).map_or(low, |before| ends[before] + least_step(index)));
    }
    for index in (0..ends.len()).rev() {
        ends[index] =
            ends[index].min(ends.get(index + 1).map_or(high, |after| after - least_step(index + 1)));
    }
    let mut intervals = Vec::from_iter(ends.chunks(2).map(|two| (two[0], two[1])));
    if !draft.promises("sorted") && draft.rng.one_in(2) {
        draft.rng.shuffle(&mut intervals);
    }
    draft.args.set_pairs(intervals);
}

/// `Greater` if `c` is to the left of the line from `a` to `b`.
fn side(a: Point, b: Point, c: Point) -> Ordering {
    let factors = [(b.0 - a.0, c.1 - a.1), (b.1 - a.1, c.0 - a.0)];
    match factors.map(|(x, y)| x.checked_mul(y)) {
        [Some(left), Some(right)] => left.cmp(&right),
        _ => (BigInt::from(factors[0].0) * factors[0].1).cmp(&(BigInt::from(factors[1].0) * factors[1].1)),
    }
}

fn corners(points: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    (0..points.len()).map(|index| [points.len() - 1, 0, 1].map(|step| points[(index + step) % points.len()]))
}

/// Counter-clockwise, once round, with no three corners in a line.
fn first_dent(args: &Args) -> Option<usize> {
    let points = args.pairs();
    let lowest = corners(&points).filter(|[a, b, c]| b < a && b < c).count();
    corners(&points).position(|[a, b, c]| side(a, b, c).is_le()).or(unless(lowest == 1))
}

fn bends_one_way(args: &Args) -> bool {
    [Ordering::Less, Ordering::Greater]
        .into_iter()
        .any(|wrong| corners(&args.pairs()).all(|[a, b, c]| side(a, b, c) != wrong))
}

/// Sides that meet, other than neighbours at their corner.
fn first_crossing(args: &Args) -> Option<usize> {
    let points = args.pairs();
    let folds = corners(&points).position(|[a, b, c]| a == b || side(a, b, c).is_eq() && (a < b) == (c < b));
    let mut sides =
        Vec::from_iter(corners(&points).zip(0..).map(|([_, b, c], index)| (b.min(c), b.max(c), index)));
    sides.sort_unstable();
    let parts = |a, b, c, d| side(a, b, c) as i8 * side(a, b, d) as i8 <= 0;
    let crossing = |(place, &(a, b, index)): (usize, &(Point, Point, usize))| {
        let mut near = sides[place + 1..].iter().take_while(|other| other.0 <= b);
        let is_neighbour = |other: usize| [1, points.len() - 1].contains(&index.abs_diff(other));
        near.find(|&&(c, d, other)| !is_neighbour(other) && parts(a, b, c, d) && parts(c, d, a, b))
            .map(|other| other.2.max(index))
    };
    folds.or_else(|| sides.iter().enumerate().find_map(crossing))
}

fn first_in_line(args: &Args) -> Option<usize> {
    let points = args.pairs();
    let is_in_line = |&last: &usize| {
        let mut directions = FxHashSet::default();
        points[..last].iter().any(|other| {
            let (x, y) = (other.0 - points[last].0, other.1 - points[last].1);
            let divisor = x.gcd(&y) * if (x, y) < ORIGIN { -1 } else { 1 };
            divisor == 0 || !directions.insert((x / divisor, y / divisor))
        })
    };
    first_dent(args).and_then(|_| (0..points.len()).find(is_in_line))
}

/// Positive if the corners go counter-clockwise.
fn twice_the_area(args: &Args) -> Option<i128> {
    corners(&args.pairs()).try_fold(0i128, |sum, [a, b, c]| sum.checked_add(b.0.checked_mul(c.1 - a.1)?))
}

/// Half of the sides have distinct directions, and the other half undoes them.
fn build_convex(draft: &mut Draft) {
    let (corners, Some(across), Some(up)) = (draft.args.len(), draft.range(0), draft.range(1)) else {
        return;
    };
    let half = corners.div_ceil(2).max(2);
    let radius = half.isqrt() as i128 + 2;
    let mut sides = Vec::from_iter((-radius..=radius).flat_map(|x| (0..=radius).map(move |y| (x, y))));
    sides.retain(|&(x, y)| x.gcd(&y) == 1 && (y > 0 || x > 0));
    draft.rng.shuffle(&mut sides);
    let room = (across.1 - across.0).min(up.1 - up.0);
    if room < half as i128 * radius {
        sides.sort_by_key(|(x, y)| x.abs() + y);
    }
    sides.truncate(half);
    sides.sort_by(|&a, &b| side(ORIGIN, b, a));
    // Each side is stretched by its own factor, within its share of the room.
    let extent =
        sides.iter().map(|side| side.0.abs()).sum::<i128>().max(sides.iter().map(|side| side.1).sum());
    let most = (room / extent).max(1).min(draft.rng.pick(&[2, 10, i128::MAX]));
    for side in &mut sides {
        let factor = draft.rng.between(1, most);
        *side = (side.0 * factor, side.1 * factor);
    }
    let steps = sides.iter().copied().chain(sides.iter().map(|&(x, y)| (-x, -y)));
    let mut points = Vec::from_iter(
        steps.scan(ORIGIN, |at, (x, y)| Some(std::mem::replace(at, (at.0 + x, at.1 + y)))).take(corners),
    );
    let mut shift = |(low, high): Point, along: fn(&Point) -> i128| {
        let (least, greatest) = (
            low - points.iter().map(along).min().unwrap_or(0),
            high - points.iter().map(along).max().unwrap_or(0),
        );
        draft.rng.pick(&[0.min(greatest).max(least), least, greatest])
    };
    let (x, y) = (shift(across, |point| point.0), shift(up, |point| point.1));
    points.rotate_left(draft.rng.below(corners.max(1)));
    draft.args.set_pairs(points.into_iter().map(|point| (point.0 + x, point.1 + y)));
}

/// Joins the points from left to right below the line between the outermost two, and back above it.
fn build_polygon(draft: &mut Draft) {
    let mut points = draft.args.pairs();
    points.sort_unstable();
    if let [first, .., last] = points[..] {
        let (above, below): (Vec<Point>, Vec<Point>) =
            points.into_iter().partition(|&point| side(first, last, point).is_gt());
        draft.args.set_pairs(below.into_iter().chain(above.into_iter().rev()));
    }
    if draft.promises("convex") || first_crossing(&draft.args).is_some() {
        build_convex(draft);
    }
}
