//! Games that aim at the boundaries of the rules, and at the shortcuts that programmers take.

mod endings;
mod walk;

use std::iter;

use super::body::{Body, LENGTH, SIDE, START, Square};
use super::game::{Game, MAX_MOVES};
use crate::builtin::common::{Strategy, StrategyInput};
use crate::problem::Direction;
use Direction::{East, North, South, West};
use endings::{beside_wall, maybe_go_on};

pub(super) use endings::{Aftermath, Ending, FATAL_LOOPS, any_turn, earliest_closing};
pub(super) use walk::Walk;

pub const ALL: &[Strategy<Game>] = &[
    Strategy { name: "uniform", purpose: "any legal move at each step; aims at nothing", make: uniform },
    Strategy {
        name: "lengths",
        purpose: "every number of moves from 1 to 99, with each ending on the last of them",
        make: lengths,
    },
    Strategy {
        name: "quickest",
        purpose: "the fewest moves that reach each wall, cross it, or close each loop",
        make: quickest,
    },
    Strategy {
        name: "walls",
        purpose: "every square beside a wall: touched, followed, bitten on and crossed",
        make: walls,
    },
    Strategy { name: "corners", purpose: "every corner, entered and left both ways", make: corners },
    Strategy { name: "sweeps", purpose: "every square of the board, along rows and columns", make: sweeps },
    Strategy { name: "loops", purpose: "a loop of every length, closed on every move", make: loops },
    Strategy {
        name: "tail-chase",
        purpose: "the head takes the square that the tail leaves, and what comes after",
        make: tail_chase,
    },
    Strategy {
        name: "revisits",
        purpose: "coming back to the starting squares, and to others left long ago",
        make: revisits,
    },
    Strategy { name: "coils", purpose: "a worm that lies tight against itself", make: coils },
    Strategy {
        name: "aftermath",
        purpose: "moves after the end that would crash again, come back or run far away",
        make: aftermath,
    },
    Strategy { name: "survivors", purpose: "99 moves without a crash; the longest files", make: survivors },
    Strategy {
        name: "successions",
        purpose: "each ending followed by each other, in short games and in long ones",
        make: successions,
    },
    Strategy {
        name: "leftovers",
        purpose: "a game that crosses the squares where the last worm came to lie",
        make: leftovers,
    },
];

/// A file's first game meets state that no later one does, and its last meets the terminator, so
/// each ending and each wall gets a file of its own before the packed ones.
pub const SUITE: &[(&str, usize)] = &[
    ("coils", 1),
    ("quickest", 1),
    ("loops", 1),
    ("loops", 1),
    ("tail-chase", 1),
    ("tail-chase", 1),
    ("revisits", 1),
    ("walls", 1),
    ("walls", 1),
    ("walls", 1),
    ("walls", 1),
    ("lengths", 1),
    ("lengths", 1),
    ("lengths", 1),
    ("aftermath", 1),
    ("aftermath", 1),
    ("leftovers", 2),
    ("quickest", 80),
    ("aftermath", 100),
    ("corners", 160),
    ("sweeps", 200),
    ("lengths", 297),
    ("coils", 300),
    ("tail-chase", 540),
    ("leftovers", 600),
    ("revisits", 600),
    ("successions", 648),
    ("loops", 990),
    ("walls", 1000),
    ("uniform", 500),
    ("survivors", 1000),
    ("mixed", 1000),
];

fn uniform(cue: &mut StrategyInput<Game>) -> Game {
    let mut facing = East;
    Game::new((0..cue.rng.within(1..=MAX_MOVES)).map(|_| {
        facing = any_turn(facing, cue.rng);
        facing
    }))
}

fn lengths(cue: &mut StrategyInput<Game>) -> Game {
    let ending = cue.each(&Ending::ALL);
    ending.on_move(MAX_MOVES - cue.each_below(MAX_MOVES), cue.rng)
}

fn survivors(cue: &mut StrategyInput<Game>) -> Game {
    Ending::Survival.on_move(MAX_MOVES, cue.rng)
}

/// Each is taken whole, a move short, and a move longer.
fn quickest(cue: &mut StrategyInput<Game>) -> Game {
    let side = cue.each(&[North, South]);
    let to_wall =
        |wall| walk::distance(START, beside_wall(wall, if wall == East { START.row } else { START.column }));
    let runs = match cue.each_below(13) {
        0 => [(side, 1), (East, 0), (East, 0)],
        1 => [(East, to_wall(East) + 1), (East, 0), (East, 0)],
        2 => [(side, to_wall(side) + 1), (East, 0), (East, 0)],
        3 => [(side, 1), (West, START.column as usize), (East, 0)],
        case => [(side, 1), (West, case - 3), (side.opposite(), 1)],
    };
    let mut game =
        Game::new(runs.into_iter().flat_map(|(direction, count)| iter::repeat_n(direction, count)));
    match cue.each_below(3) {
        0 => game,
        1 => Aftermath::OneMove.follow(game, cue.rng),
        _ => {
            game.moves.pop();
            if game.moves.is_empty() { Game::new([East]) } else { game }
        }
    }
}

/// What the worm does once it is beside a wall.
#[derive(Clone, Copy)]
enum AtWall {
    Cross,
    Stop,
    Follow,
    Leave,
    Bite,
}

impl AtWall {
    const ALL: [Self; 5] = [Self::Cross, Self::Stop, Self::Follow, Self::Leave, Self::Bite];

    fn play(self, walk: &mut Walk, wall: Direction) -> Option<Game> {
        match self {
            Self::Cross => Some(maybe_go_on(walk.end_with(wall)?, walk.rng)),
            Self::Stop => Some(walk.stop()),
            Self::Follow => {
                let along = walk.rng.pick(&[wall.left(), wall.right()]);
                walk.go(along, 1)?;
                // It may come to a corner, or run out of moves, before it has gone that far.
                let further = walk.rng.below(25).min(walk.room().saturating_sub(1));
                _ = walk.go(along, further);
                walk.rng.pick(&[Self::Cross, Self::Stop, Self::Leave]).play(walk, wall)
            }
            Self::Leave => walk.wander_off(),
            Self::Bite => {
                let length = walk.rng.pick(&FATAL_LOOPS);
                walk.bite_here(length)
            }
        }
    }
}

fn walls(cue: &mut StrategyInput<Game>) -> Game {
    let (wall, action) = (cue.each(&Direction::ALL), cue.each(&AtWall::ALL));
    // Starting from the middle keeps the first few away from the corners, where two walls meet.
    let edge = beside_wall(wall, (cue.each_below(SIDE as usize) as i32 + SIDE / 2) % SIDE + 1);
    Walk::build(cue.rng, |walk| {
        walk.reach_within(edge, MAX_MOVES - LENGTH)?;
        action.play(walk, wall)
    })
}

fn corners(cue: &mut StrategyInput<Game>) -> Game {
    let (wall, end) = (cue.each(&Direction::ALL), cue.each(&[1, SIDE]));
    let corner = beside_wall(wall, end);
    let other = match (wall, end) {
        (North | South, 1) => West,
        (North | South, _) => East,
        (_, 1) => North,
        _ => South,
    };
    let (arrival, action) = (cue.each(&[wall, other]), cue.each(&AtWall::ALL));
    Walk::build(cue.rng, |walk| {
        walk.reach_within(corner.step(arrival.opposite()), MAX_MOVES - LENGTH)?;
        walk.go(arrival, 1)?;
        // The only wall left to follow is the one ahead.
        action.play(walk, if matches!(action, AtWall::Follow) { arrival } else { wall })
    })
}

/// Half a row or column, from the middle of the board to a wall.
fn sweeps(cue: &mut StrategyInput<Game>) -> Game {
    let (wall, half) = (cue.each(&Direction::ALL), SIDE as usize / 2);
    let edge = beside_wall(wall, cue.each_below(SIDE as usize) as i32 + 1);
    let middle = (0..half).fold(edge, |square, _| square.step(wall.opposite()));
    Walk::build(cue.rng, |walk| {
        walk.reach_within(middle, MAX_MOVES - half)?;
        walk.go(wall, half).map(|()| walk.stop())
    })
}

fn loops(cue: &mut StrategyInput<Game>) -> Game {
    let length = 4 + 2 * cue.each_below(10);
    // The first case bites the square where the head started.
    let closing = ((cue.each_below(MAX_MOVES) + 3) % MAX_MOVES + 1).max(earliest_closing(length));
    let game = Walk::build(cue.rng, |walk| {
        let last = walk.aim_loop(length, closing)?;
        walk.end_with(last)
    });
    maybe_go_on(game, cue.rng)
}

fn tail_chase(cue: &mut StrategyInput<Game>) -> Game {
    let (sequel, bite) = (cue.each_below(6), cue.each(&FATAL_LOOPS));
    let spared = [bite, 1, 1, 0, bite + 1, LENGTH + 2][sequel];
    let (earliest, latest) = (earliest_closing(LENGTH), MAX_MOVES - spared);
    let closing = match cue.each_below(10) {
        0 => earliest,
        1 => latest,
        2 => LENGTH,
        _ => cue.rng.within(earliest..=latest),
    };
    Walk::build(cue.rng, |walk| {
        let last = walk.aim_loop(LENGTH, closing)?;
        walk.go(last, 1)?;
        match sequel {
            0 => walk.bite_here(bite),
            1 => walk.chase_tail(walk.room()).map(|()| walk.stop()),
            2 => walk.wander_off(),
            3 => Some(walk.stop()),
            4 => {
                let more = walk.rng.within(1..=walk.room() - bite);
                walk.chase_tail(more)?;
                walk.bite_here(bite)
            }
            _ => walk.reach(walk.head(), LENGTH + 2).map(|()| walk.stop()),
        }
    })
}

/// Having come back, the worm stops, goes on, or bites itself on that very square.
fn revisits(cue: &mut StrategyInput<Game>) -> Game {
    let (sequel, case) = (cue.each_below(3), cue.each_below(60));
    Walk::build(cue.rng, |walk| {
        if case <= LENGTH + 1 {
            // The starting squares from the tail on, and the one beyond each end.
            let column = START.column - LENGTH as i32 + (case as i32 + 1) % (LENGTH as i32 + 2);
            walk.wander(2)?;
            walk.reach_within(Square { column, ..START }, MAX_MOVES - 4)?;
        } else {
            let away = 2 * (case - LENGTH / 2 - 1);
            let before = walk.rng.within(0..=(MAX_MOVES - away).saturating_sub(4));
            walk.wander(before)?;
            walk.reach(walk.head(), away)?;
        }
        match sequel {
            0 => walk.wander_off(),
            1 if walk.room() >= FATAL_LOOPS[0] => {
                let length = walk.rng.pick(&FATAL_LOOPS);
                walk.bite_here(length)
            }
            _ => Some(walk.stop()),
        }
    })
}

/// The last move is any, so that some end in a bite and some in a near miss.
fn coils(cue: &mut StrategyInput<Game>) -> Game {
    Walk::build(cue.rng, |walk| {
        let count = walk.rng.within(LENGTH / 2..=MAX_MOVES - 1);
        walk.coil(count)?;
        let last = any_turn(walk.facing(), walk.rng);
        walk.end_with(last)
    })
}

fn aftermath(cue: &mut StrategyInput<Game>) -> Game {
    let (ending, wall) = (cue.each(&[Ending::Bite, Ending::Wall]), cue.rng.pick(&Direction::ALL));
    let (aftermath, wall) = (cue.each(&Aftermath::ALL), cue.each(&[wall, North, East, South, West]));
    let game = match ending {
        Ending::Wall => Walk::build(cue.rng, |walk| {
            let edge = beside_wall(wall, walk.rng.within(20..=35) as i32);
            walk.reach_within(edge, 40)?;
            walk.end_with(wall)
        }),
        _ => ending.on_move(cue.rng.within(3..=30), cue.rng),
    };
    aftermath.follow(game, cue.rng)
}

fn successions(cue: &mut StrategyInput<Game>) -> Game {
    let kind = cue.each_sequence::<_, 3>(&[0, 1, 2, 3, 4, 5]);
    let ending = Ending::ALL[kind / 2];
    match (kind % 2, ending) {
        (0, _) => ending.on_move(ending.earliest() + cue.rng.below(12), cue.rng),
        (_, Ending::Survival) => ending.on_move(cue.rng.within(50..=MAX_MOVES), cue.rng),
        _ => Aftermath::Random.follow(ending.on_move(cue.rng.within(25..=75), cue.rng), cue.rng),
    }
}

/// A game, the same again, and another way to where that worm's head or tail was left.
fn leftovers(cue: &mut StrategyInput<Game>) -> Game {
    match (cue.each_below(3), cue.previous) {
        (1, Some(previous)) => previous.clone(),
        (2, Some(previous)) => {
            let mut worm = Body::new();
            _ = previous.moves.iter().try_for_each(|&direction| worm.step(direction));
            let target = cue.each(&[worm.head(), worm.tail()]);
            Walk::build(cue.rng, |walk| {
                walk.reach_within(target, MAX_MOVES - 1)?;
                walk.wander_off()
            })
        }
        _ => match cue.each_below(3) {
            0 => cue.each(&Ending::ALL).any(cue.rng),
            1 => walls(cue),
            _ => corners(cue),
        },
    }
}

#[cfg(test)]
mod tests;
