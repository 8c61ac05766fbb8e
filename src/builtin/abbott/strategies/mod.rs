//! Mazes that aim at the boundaries of the rules, and at the shortcuts that programmers take.

mod dense_mazes;
mod files;
mod layouts;
mod plan;
mod routes;
mod spelling;
mod trail;

use super::maze::Maze;
use crate::builtin::common::Strategy;

pub(super) use plan::{Area, MazePlan, State, image};
pub(super) use spelling::PLAIN_NAME;
pub(super) use trail::Trail;

pub const ALL: &[Strategy<Maze>] = &[
    Strategy {
        name: "uniform",
        purpose: "any size, and each turn by the toss of a coin; aims at nothing",
        make: dense_mazes::uniform,
    },
    Strategy {
        name: "first-steps",
        purpose: "the goal one step away, no signs at all, or none that faces the walker",
        make: routes::first_steps,
    },
    Strategy {
        name: "line-breaks",
        purpose: "routes that just fill a line of output, or just do not",
        make: routes::line_breaks,
    },
    Strategy {
        name: "lengths",
        purpose: "every length of route, up to the longest possible, 287",
        make: routes::lengths,
    },
    Strategy {
        name: "entrance",
        purpose: "routes through the entrance each way, and signs there to be ignored",
        make: routes::entrance,
    },
    Strategy {
        name: "round-trips",
        purpose: "the entrance is the goal, with a way back and without",
        make: routes::round_trips,
    },
    Strategy {
        name: "places",
        purpose: "every intersection as the goal and as the entrance",
        make: routes::places,
    },
    Strategy {
        name: "borders",
        purpose: "routes along every border and round every corner",
        make: routes::borders,
    },
    Strategy {
        name: "outside",
        purpose: "entrance and goal beyond the signs, on every side",
        make: dense_mazes::outside,
    },
    Strategy {
        name: "sides",
        purpose: "a goal that is reached from several sides, sooner and later",
        make: dense_mazes::sides,
    },
    Strategy {
        name: "densities",
        purpose: "from a few turns to all of them, solvable and not",
        make: dense_mazes::densities,
    },
    Strategy { name: "open", purpose: "every turn everywhere; the longest files", make: dense_mazes::open },
    Strategy {
        name: "frontiers",
        purpose: "99 states in the queue of a search at once",
        make: dense_mazes::frontiers,
    },
    Strategy { name: "ties", purpose: "over 10^15 equally short partial routes", make: dense_mazes::ties },
    Strategy {
        name: "orders",
        purpose: "the one turn that matters, at each place on the longest line",
        make: files::orders,
    },
    Strategy {
        name: "names",
        purpose: "names that are long, repeated, numbers, or nearly END",
        make: files::names,
    },
    Strategy {
        name: "successions",
        purpose: "each kind of answer followed by each other",
        make: files::successions,
    },
    Strategy {
        name: "leftovers",
        purpose: "a maze that the last one's signs, marks or queue would spoil",
        make: files::leftovers,
    },
    Strategy {
        name: "missing-lines",
        purpose: "every intersection signed in one maze, and bare in the next",
        make: files::missing_lines,
    },
];

/// A file's first maze meets state that no later one does, and its last meets the terminator, so
/// the likeliest traps get a file of their own before the packed ones. A maze of ties comes alone
/// before any pack, where a wasteful search would outgrow a limit only over dozens of mazes.
pub const SUITE: &[(&str, usize)] = &[
    ("sides", 1),
    ("first-steps", 1),
    ("first-steps", 1),
    ("line-breaks", 1),
    ("line-breaks", 1),
    ("entrance", 1),
    ("entrance", 1),
    ("round-trips", 1),
    ("round-trips", 1),
    ("names", 1),
    ("names", 1),
    ("names", 1),
    ("names", 1),
    ("borders", 1),
    ("open", 1),
    ("open", 1),
    ("lengths", 1),
    ("ties", 1),
    ("leftovers", 2),
    ("line-breaks", 30),
    ("first-steps", 96),
    ("round-trips", 96),
    ("entrance", 192),
    ("orders", 144),
    ("names", 200),
    ("outside", 64),
    ("borders", 64),
    ("sides", 160),
    ("places", 162),
    ("missing-lines", 162),
    ("successions", 98),
    ("leftovers", 200),
    ("densities", 192),
    ("uniform", 200),
    ("lengths", 143),
    ("lengths", 143),
    ("open", 200),
    ("frontiers", 16),
    ("ties", 32),
    ("mixed", 200),
];

#[cfg(test)]
mod tests;
