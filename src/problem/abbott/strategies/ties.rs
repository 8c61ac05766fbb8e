//! Mazes with more than 10^15 equally short partial routes. A search that marks a state when it
//! takes it from the queue, or that tries every shortest route, never gets through one.
//!
//! Random mazes come nowhere near, so these layouts were found once, by simulated annealing;
//! `docs/strategies.md` gives the method. They are varied by symmetry and by arrows that lead back.

use super::plan::{Area, Plan, State, image};
use crate::problem::abbott::{Direction, Intersection};
use crate::problem::builtin::{Dice, DirectionSet, Symmetry};

pub struct Layout {
    /// The row, column and heading after the first step.
    first: (u8, u8, Direction),
    /// For each intersection, a digit for each arrival heading N, E, S and W: the bits of its exits.
    /// No arrow points at (1,1), which is kept for the goal.
    exits: [[u16; 9]; 9],
}

pub const LAYOUTS: &[Layout] = &[
    Layout {
        first: (4, 1, Direction::North),
        exits: [
            [0x0000, 0x2000, 0x2200, 0xa200, 0x2400, 0x2204, 0x220c, 0x820c, 0x8400],
            [0x2000, 0x330c, 0x330c, 0x210c, 0x33c0, 0x33cc, 0x21cc, 0x2281, 0x9140],
            [0x3004, 0xb344, 0x21cc, 0x33cc, 0x3384, 0x21cc, 0x3384, 0x330c, 0x8140],
            [0x3000, 0x21cc, 0x33cc, 0x3384, 0x21cc, 0x3384, 0x33cc, 0x2184, 0x11c0],
            [0x2004, 0x33cc, 0x3384, 0x21cc, 0x3384, 0x33cc, 0x2184, 0x33cc, 0x11c0],
            [0x3044, 0x33c0, 0x21cc, 0x33c0, 0xb344, 0x21c0, 0x33cc, 0x33cc, 0x0180],
            [0x3044, 0x33c0, 0xb044, 0x3384, 0x21cc, 0x3384, 0x33cc, 0x2184, 0x9500],
            [0x3044, 0x2184, 0x3348, 0x21cc, 0x33c0, 0x8344, 0x2184, 0x33cc, 0x0580],
            [0x0021, 0x0388, 0x0128, 0x0388, 0x0380, 0x0029, 0x0388, 0x0380, 0x0080],
        ],
    },
    Layout {
        first: (3, 4, Direction::South),
        exits: [
            [0x0000, 0x2004, 0x220c, 0x8608, 0x8608, 0x8608, 0x8600, 0x0000, 0x0000],
            [0x0004, 0x30cc, 0x2181, 0x8021, 0x9669, 0x9669, 0x9669, 0xb409, 0x8100],
            [0x2044, 0x1681, 0xb409, 0x8160, 0x0429, 0x9669, 0x9669, 0x9669, 0x9400],
            [0x1060, 0x0421, 0x0669, 0x9429, 0x9669, 0x8421, 0x9669, 0x9669, 0x9440],
            [0x1024, 0x9669, 0x9429, 0x8661, 0x9429, 0x9669, 0x8421, 0x9669, 0x9440],
            [0x1061, 0x8421, 0x9669, 0x9429, 0x8661, 0x9429, 0x9669, 0x8421, 0x9440],
            [0x1061, 0x9669, 0x8421, 0x9669, 0x9429, 0x8661, 0x9069, 0x9660, 0x9040],
            [0x1061, 0x9669, 0x9669, 0x8421, 0x9669, 0x9609, 0x8421, 0x9224, 0x01c0],
            [0x0021, 0x0229, 0x0229, 0x03a0, 0x00a1, 0x0229, 0x0229, 0x0388, 0x0180],
        ],
    },
];

impl Layout {
    /// Its image under `symmetry`, with no way to the goal.
    pub fn plan(&self, symmetry: Symmetry) -> Plan {
        let state = |at, heading| State::new(image(at, symmetry), symmetry.direction(heading));
        let (row, column, heading) = self.first;
        let first = Intersection::new(row, column).expect("a layout starts on the grid");
        let mut plan = Plan::bare(state(first, heading), image(Intersection::from_index(0), symmetry));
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
pub fn vary(plan: &mut Plan, way_in: bool, dice: &mut Dice) {
    let depths = plan.depths();
    let sixteenths = dice.pick(&[0, 2, 8]);
    plan.scatter(Area::GRID, sixteenths, dice, |from, to| depths[to] <= depths[from]);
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
