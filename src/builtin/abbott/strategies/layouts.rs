//! Mazes that strain a search in ways that random ones come nowhere near.
//!
//! They were found once, by simulated annealing; `docs/strategies.md` gives the method. They are
//! varied by symmetry, and by arrows that shorten no route.

use super::plan::{Area, MazePlan, State, image};
use crate::builtin::abbott::signs::Intersection;
use crate::builtin::common::{DirectionSet, Rng, Symmetry};
use crate::problem::Direction;

pub struct Layout {
    /// The row, column and heading after the first step.
    first: (u8, u8, Direction),
    /// For each intersection, a digit for each arrival heading N, E, S and W: the bits of its exits.
    /// No arrow points at (1,1), which is kept for the goal.
    exits: [[u16; 9]; 9],
}

/// Over 10^15 equally short partial routes. A search that marks a state only when it takes it from
/// the queue, or that tries every shortest route, never gets through.
pub const TIES: &[Layout] = &[
    Layout {
        first: (6, 9, Direction::South),
        exits: [
            [0x0000, 0x2004, 0x200c, 0xa204, 0x020c, 0x020c, 0xa004, 0x200c, 0x8400],
            [0x2004, 0x21cc, 0x3384, 0x33cc, 0x30cc, 0x2285, 0x11ec, 0x30cc, 0x1580],
            [0x2045, 0x3384, 0x33cc, 0x21cc, 0x3384, 0x33cc, 0x21cc, 0x3380, 0x1180],
            [0x3040, 0x33cc, 0x21cc, 0x3384, 0x33cc, 0x21cc, 0x3384, 0x330c, 0x8500],
            [0x3040, 0xa144, 0x3384, 0x33cc, 0x21cc, 0x3384, 0x33cc, 0x21c0, 0x9100],
            [0x2041, 0x3384, 0x33cc, 0x21cc, 0x3384, 0x33cc, 0x21cc, 0x3384, 0x11c0],
            [0x3040, 0x33cc, 0x21cc, 0x3384, 0x33cc, 0x21cc, 0x3384, 0x33cc, 0x11c0],
            [0x3040, 0x21cc, 0x0384, 0x03cc, 0x21cc, 0x0384, 0x03cc, 0x03cc, 0x0180],
            [0x0021, 0x0281, 0x01a8, 0x0089, 0x00a1, 0x0388, 0x00a9, 0x00a0, 0x0000],
        ],
    },
    Layout {
        first: (8, 1, Direction::South),
        exits: [
            [0x0000, 0x0004, 0x200c, 0xa600, 0x2004, 0x220c, 0xa600, 0x2004, 0x8400],
            [0x2004, 0x21cc, 0x33cc, 0x2184, 0x33cc, 0x33cc, 0x2184, 0x33cc, 0x11c0],
            [0x2045, 0x33cc, 0x2184, 0x33cc, 0x33cc, 0x2184, 0x33cc, 0x33cc, 0x01c0],
            [0x3044, 0x2184, 0x33cc, 0x33cc, 0x2184, 0x33cc, 0x33cc, 0x2184, 0x8400],
            [0x2041, 0x3788, 0x3788, 0x2184, 0x33cc, 0x33cc, 0x2184, 0x33cc, 0x11c0],
            [0x3040, 0x3384, 0x210c, 0x33cc, 0x03cc, 0x2184, 0x33cc, 0x33cc, 0x11c0],
            [0x3000, 0x2144, 0x33cc, 0x2188, 0x2284, 0x33cc, 0x33cc, 0x3788, 0x0580],
            [0x0061, 0x3488, 0x2184, 0x330c, 0x33cc, 0x33cc, 0x33c0, 0x8120, 0x04c0],
            [0x0020, 0x0221, 0x0388, 0x0388, 0x0388, 0x0388, 0x01a0, 0x0100, 0x0000],
        ],
    },
];

/// 99 states at one depth: more than there are intersections.
pub const FRONTIER: Layout = Layout {
    first: (6, 5, Direction::East),
    exits: [
        [0x0000, 0x2004, 0xa404, 0xa60c, 0xa00c, 0xa404, 0xa600, 0xa600, 0x0000],
        [0x2004, 0xb00d, 0xb404, 0xb70d, 0x222d, 0xb004, 0xb700, 0xb700, 0x9500],
        [0x3005, 0xb00d, 0xb400, 0x8788, 0x07ed, 0x122c, 0xb040, 0x8788, 0x9500],
        [0x2025, 0x002d, 0x222d, 0x3068, 0xa545, 0x83c0, 0x8788, 0x92c0, 0x8580],
        [0x0065, 0x11e1, 0x9520, 0x8788, 0x160c, 0x222d, 0x30c1, 0xb444, 0x05c0],
        [0x3065, 0xb0ed, 0xb444, 0x05c0, 0x8788, 0x04a9, 0x00ed, 0x9600, 0x95c0],
        [0x3005, 0xb00d, 0x020d, 0x332c, 0x3048, 0x15a5, 0x92c0, 0x8788, 0x9400],
        [0x2025, 0x002d, 0x1168, 0x0168, 0x0780, 0x070d, 0x222d, 0x00e1, 0x05c0],
        [0x0021, 0x01a1, 0x03a9, 0x01a1, 0x03a0, 0x03a9, 0x00a9, 0x01a1, 0x0180],
    ],
};

impl Layout {
    /// Its image under `symmetry`, with no way to the goal.
    pub fn plan(&self, symmetry: Symmetry) -> MazePlan {
        let state = |at, heading| State::new(image(at, symmetry), symmetry.direction(heading));
        let (row, column, heading) = self.first;
        let first = Intersection::new(row, column).expect("a layout starts on the grid");
        let mut plan = MazePlan::bare(state(first, heading), image(Intersection::from_index(0), symmetry));
        for (at, digits) in Intersection::all().zip(self.exits.as_flattened()) {
            for heading in Direction::ALL {
                let exits = DirectionSet::from_bits((digits >> (12 - 4 * heading as u8)) as u8);
                exits
                    .members()
                    .iter()
                    .for_each(|&exit| plan.allow(state(at, heading), symmetry.direction(exit)));
            }
        }
        plan
    }
}

/// Adds arrows that shorten no route, and with `way_in`, one from the deepest state beside the goal.
pub fn vary(plan: &mut MazePlan, way_in: bool, rng: &mut Rng) {
    let depths = plan.depths();
    let sixteenths = rng.pick(&[0, 2, 8]);
    plan.scatter(Area::GRID, sixteenths, rng, |from, to| depths[to] <= depths[from]);
    plan.seal_goal();
    let entries = State::all_at(plan.goal).into_iter().flat_map(|arrival| {
        arrival.origin().into_iter().flat_map(State::all_at).map(move |state| (state, arrival.heading()))
    });
    // An unreached state has the greatest depth of all, and wraps round to the least.
    if let Some((state, exit)) =
        entries.max_by_key(|&(state, _)| depths[state].wrapping_add(1)).filter(|_| way_in)
    {
        plan.allow(state, exit);
    }
}
