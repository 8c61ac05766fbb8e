//! The sequences and graphs that are known to bring out an algorithm's worst case.

use crate::rng::Rng;

/// The numbers of buckets that libstdc++'s hash tables grow through: since GCC 7, and two from before.
const BUCKETS: [i128; 12] = [59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933];
const OLD_BUCKETS: [i128; 2] = [107_897, 126_271];

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
pub enum Classic {
    /// From the least value plus `start`. If it `rests`, the second half stays at its first value.
    #[strum(to_string = "consecutive values")]
    Counting { start: i128, is_falling: bool, rests: bool },
    #[strum(to_string = "the middle of the range")]
    Middle,
    /// The least value everywhere but at this many halves of the way along.
    #[strum(to_string = "equal values but for one")]
    AllButOne(usize),
    /// The values with these ranks, each for half of the list.
    #[strum(to_string = "one value, and then another")]
    Halves(i128, i128),
    #[strum(to_string = "values that rise and then fall")]
    OrganPipe,
    /// With the middle rounded up, or not.
    #[strum(to_string = "an order that breaks a quicksort")]
    AgainstQuicksort(Pivot, bool),
    #[strum(to_string = "multiples of {0}")]
    Multiples(i128),
    /// Aimed at the table so many growths before the largest that the list could fill.
    #[strum(to_string = "values that collide in unordered_map")]
    AgainstUnorderedMap(usize),
    #[strum(to_string = "values that collide in Python's dict or set")]
    AgainstPython { is_set: bool },
    /// Column 0 or 1 for the ends, and 2 for the weights.
    #[strum(to_string = "a graph that shortest paths are slow on")]
    Edges(Network, usize),
}

/// How a quicksort picks its pivot, and what its partition does when that is an extreme.
#[derive(Debug, Clone, Copy, PartialEq, strum::VariantArray)]
pub enum Pivot {
    MiddleToFront,
    MiddleToBack,
    /// The parts are new lists, in the old order.
    MiddleOfList,
    MedianInPlace,
    MedianToFront,
    MedianToBack,
    MedianBeforeBack,
}

#[derive(Debug, Clone, Copy, PartialEq, strum::VariantArray)]
pub enum Network {
    /// A vertex with many edges, whose distance keeps falling.
    Hub,
    /// Long and narrow, with uneven weights.
    Grid,
}

impl Classic {
    /// Those for one list by itself. `constants` may be a hash table's size.
    pub fn for_lists(constants: &[i128]) -> Vec<Self> {
        let mut all = vec![Self::OrganPipe, Self::Middle, Self::Halves(0, 1), Self::Halves(1, 0)];
        all.extend([false, true].map(|is_falling| Self::Counting { start: 0, is_falling, rests: false }));
        all.extend((0..3).map(Self::AllButOne).chain((0..5).map(Self::AgainstUnorderedMap)));
        for flag in [false, true] {
            all.push(Self::AgainstPython { is_set: flag });
            all.extend(
                <Pivot as strum::VariantArray>::VARIANTS
                    .iter()
                    .map(|&pivot| Self::AgainstQuicksort(pivot, flag)),
            );
        }
        let sizes = constants.iter().copied().filter(|size| (100..10_000_000).contains(size)).take(6);
        all.extend(sizes.chain(OLD_BUCKETS).chain([1 << 16]).map(Self::Multiples));
        all
    }

    /// `vertices` is for a graph's weights, whose own range does not tell.
    pub fn values(self, length: usize, (low, high): (i128, i128), vertices: usize) -> Vec<i128> {
        let (width, places, base) = (high - low + 1, 0..length as i128, low.max(0).min(high));
        let ranked = |ranks: Vec<usize>| {
            let scaled = |rank: usize| {
                if width < length as i128 { rank as i128 * width / length as i128 } else { rank as i128 }
            };
            ranks.into_iter().map(|rank| low + scaled(rank)).collect()
        };
        let multiples = |step: i128| (base / step + 1..=high / step).map(move |times| times * step);
        let values: Vec<i128> = match self {
            Self::Counting { start, is_falling, rests } => {
                let counted = if rests { length.div_ceil(2) } else { length } as i128;
                let step = |place: i128| {
                    if place >= counted {
                        0
                    } else if is_falling {
                        counted - 1 - place
                    } else {
                        place
                    }
                };
                places.map(|place| low + (start + step(place)) % width).collect()
            }
            Self::Middle => vec![low + width / 2; length],
            Self::AllButOne(halves) => places
                .map(|place| low + i128::from(place == (length as i128 - 1) * halves as i128 / 2))
                .collect(),
            Self::Halves(first, second) => {
                places.map(|place| low + if place < length as i128 / 2 { first } else { second }).collect()
            }
            Self::OrganPipe => {
                ranked((0..length).map(|place| (2 * place).min(2 * (length - place) - 1)).collect())
            }
            Self::AgainstQuicksort(pivot, rounds_up) => ranked(against_quicksort(length, pivot, rounds_up)),
            Self::Multiples(step) => Vec::from_iter(multiples(step).take(length)),
            Self::AgainstUnorderedMap(back) => {
                let at =
                    BUCKETS.partition_point(|&buckets| buckets < length as i128 * 2).saturating_sub(1 + back);
                let buckets = BUCKETS[at];
                let colliding = Vec::from_iter(multiples(buckets).take((buckets as usize).min(length)));
                // Other values make the table grow to that size, where too few multiples are legal.
                let others = (buckets as usize / 2 + 1).saturating_sub(colliding.len());
                (base + 1..).take(others).chain(colliding.into_iter().cycle()).take(length).collect()
            }
            Self::AgainstPython { is_set } => against_python(length, is_set),
            Self::Edges(network, column) => {
                let edges = network.edges(vertices, length, high);
                edges.into_iter().map(|edge| edge[column] + if column < 2 { low } else { 0 }).collect()
            }
        };
        values
            .into_iter()
            .cycle()
            .chain(std::iter::repeat(low))
            .take(length)
            .map(|value| value.clamp(low, high))
            .collect()
    }
}

/// Ranks by which each pivot is the least or greatest value left. Such a partition moves only a few values, so the whole
/// sort can be followed in linear time.
fn against_quicksort(length: usize, pivot: Pivot, rounds_up: bool) -> Vec<usize> {
    let (mut places, mut left, mut right) = (Vec::from_iter(0..length), 0, length.saturating_sub(1));
    while left + 3 < right {
        let middle = (left + right + usize::from(rounds_up)) / 2;
        let (swaps, done): (&[(usize, usize)], usize) = match pivot {
            Pivot::MiddleOfList => break,
            Pivot::MiddleToFront => (&[(left, middle)], 1),
            Pivot::MiddleToBack => (&[(middle, right)], 0),
            Pivot::MedianInPlace => (&[(left + 1, middle)], 2),
            Pivot::MedianToFront => (&[(left, middle), (left + 1, middle), (left, left + 1)], 2),
            Pivot::MedianToBack => (&[(middle, right), (left + 1, right)], 2),
            Pivot::MedianBeforeBack => (&[(middle, right - 1), (left + 1, right - 1)], 2),
        };
        swaps.iter().for_each(|&(a, b)| places.swap(a, b));
        (left, right) = (left + done, right - usize::from(done == 0));
    }
    if pivot == Pivot::MiddleOfList {
        places.sort_by_key(|&place| (4 * place + if rounds_up { 1 } else { 3 }).abs_diff(2 * length));
    }
    let mut ranks = vec![0; length];
    places.into_iter().enumerate().for_each(|(rank, place)| ranks[place] = rank);
    ranks
}

/// Keys that fill the slots which CPython probes for the key 1, and then that key again and again.
fn against_python(length: usize, is_set: bool) -> Vec<i128> {
    let (keys, mut slots) = (length / 2, 8);
    // A set grows fourfold while it is small, when it is three fifths full. A dict doubles at two thirds.
    while if is_set { keys * 5 >= (slots - 1) * 3 } else { keys * 3 > slots * 2 } {
        slots *= if is_set && slots * 3 / 5 <= 50_000 { 4 } else { 2 };
    }
    let (mut values, mut is_taken, mut slot) = (vec![slots as i128 + 1], vec![false; slots], 1);
    is_taken[1] = true;
    while values.len() < keys {
        let neighbours = if is_set && slot + 9 < slots { 9 } else { 0 };
        let free = (slot..=slot + neighbours).filter(|&near| !std::mem::replace(&mut is_taken[near], true));
        values.extend(free.map(|near| if near == 0 { slots } else { near } as i128));
        slot = (5 * slot + 1) % slots;
    }
    values.truncate(keys);
    values.resize(length, 1);
    values
}

impl Network {
    /// Edges from lower to higher vertices, which count from 0, with weights up to `heaviest`.
    fn edges(self, vertices: usize, wanted: usize, heaviest: i128) -> Vec<[i128; 3]> {
        let (vertices, mut edges) = (vertices as i128, Vec::new());
        let mut rng = Rng::new(0, 0);
        match self {
            // Each step of a chain gives the hub a shorter way, so its edges are gone through again.
            Self::Hub => {
                let spare = wanted as i128 - vertices + 1;
                let hub = if spare * 5 >= vertices { spare } else { wanted as i128 / 3 }.min(vertices / 2);
                for link in 0..hub {
                    edges.extend((link + 1 < hub).then_some([link, link + 1, 1]));
                    edges.push([link, hub, heaviest.min(2 * hub + 2) - 2 * link]);
                }
                edges.extend((hub + 1..vertices).rev().map(|leaf| [hub, leaf, heaviest]));
            }
            Self::Grid => {
                const ROWS: i128 = 6;
                for vertex in 0..vertices.min(wanted as i128 / 2) {
                    edges.extend((vertex % ROWS > 0).then_some([vertex - 1, vertex, 1]));
                    edges.extend(
                        (vertex >= ROWS).then(|| [vertex - ROWS, vertex, rng.between(1, heaviest.max(1))]),
                    );
                }
                rng.shuffle(&mut edges);
            }
        }
        let gaps = (7..vertices)
            .flat_map(|gap| (vertices / 2 + 1..vertices - gap).map(move |from| [from, from + gap, heaviest]));
        edges.into_iter().chain(gaps).take(wanted).collect()
    }
}
