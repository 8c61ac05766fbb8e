//! Short games made afresh, for faults whose smallest test is no simplification of the one at hand.

use super::{from_runs, splice};
use crate::builtin::common::{Rng, Simplification};
use crate::builtin::worm::body::{LENGTH, SIDE, START};
use crate::builtin::worm::game::{Game, MAX_MOVES};
use crate::builtin::worm::strategies::{FATAL_LOOPS, Walk, any_turn, earliest_closing};
use crate::problem::Direction;
use Direction::{East, North, South, West};

pub const SEARCHES: &[Simplification<Game>] = &[every_short_game, mutants, figures, few_runs];

/// How many games a random search proposes.
const SAMPLE: usize = 2500;

/// Every game of up to four moves, and the straightest ways to the walls and round the body.
pub fn simplest() -> Vec<Game> {
    let mut games = up_to(4);
    for count in 1..=START.column as usize + 1 {
        games.extend([East, North, South].map(|way| from_runs([(way, count.min(SIDE as usize / 2 + 2))])));
        for side in [North, South] {
            games.push(from_runs([(side, 1), (West, count)]));
            games.push(from_runs([(side, 1), (West, count), (side.opposite(), 1)]));
        }
    }
    games
}

/// Every legal game of up to `most` moves.
fn up_to(most: usize) -> Vec<Game> {
    let mut games = vec![Game::default()];
    let mut next = 0;
    while let Some(game) = games.get(next).filter(|game| game.moves.len() < most).cloned() {
        let (facing, end) = (game.moves.last().copied().unwrap_or(East), game.moves.len());
        games.extend([facing, facing.left(), facing.right()].map(|way| splice(&game, end, end, &[way])));
        next += 1;
    }
    games.split_off(1)
}

fn every_short_game(game: &Game, _: &mut Rng) -> Vec<Game> {
    up_to(game.moves.len().min(7))
}

/// A few edits at once, which can cross a ridge that no single one can.
fn mutants(game: &Game, rng: &mut Rng) -> Vec<Game> {
    let mutant = |rng: &mut Rng| {
        let mut moves = game.moves.clone();
        for _ in 0..rng.within(2..=5) {
            let at = rng.below(moves.len());
            match rng.below(5) {
                0 => moves.insert(at, rng.pick(&Direction::ALL)),
                1 => moves[at] = rng.pick(&Direction::ALL),
                2 => {
                    let other = rng.below(moves.len());
                    moves.swap(at, other);
                }
                _ if moves.len() > 1 => _ = moves.remove(at),
                _ => {}
            }
        }
        Game { moves }
    };
    let useful = |new: &Game| new.moves.len() <= game.moves.len() && new.is_legal();
    (0..SAMPLE * 4).map(|_| mutant(rng)).filter(useful).take(SAMPLE).collect()
}

/// A length just under that of `game`: the nearer, the likelier that a game of it fails.
fn shorter(game: &Game, rng: &mut Rng) -> usize {
    let most = rng.pick(&[2, 4, game.moves.len() / 2]);
    game.moves.len().saturating_sub(rng.within(1..=most.max(1))).clamp(1, MAX_MOVES)
}

/// Coils, and one or two loops, as early in the game as they can be.
fn figures(game: &Game, rng: &mut Rng) -> Vec<Game> {
    let figure = |walk: &mut Walk| {
        let moves = shorter(game, walk.rng);
        let bite = walk.rng.pick(&FATAL_LOOPS);
        match walk.rng.below(4) {
            0 if moves >= earliest_closing(LENGTH) + bite => {
                let last = walk.aim_loop(LENGTH, moves - bite)?;
                walk.go(last, 1)?;
                return walk.bite_here(bite);
            }
            1 if moves >= earliest_closing(bite) => {
                let last = walk.aim_loop(bite, moves)?;
                return walk.end_with(last);
            }
            2 => walk.wander(moves - 1)?,
            _ => walk.coil(moves - 1)?,
        }
        let last = any_turn(walk.facing(), walk.rng);
        walk.end_with(last)
    };
    (0..SAMPLE).map(|_| Walk::build(rng, figure)).collect()
}

/// A few straight runs, most of them short.
fn few_runs(game: &Game, rng: &mut Rng) -> Vec<Game> {
    let one = |rng: &mut Rng| {
        let mut counts = vec![1; rng.within(2..=6)];
        let long = [rng.below(counts.len()), rng.below(counts.len()), rng.below(counts.len())];
        let mut spare = shorter(game, rng).saturating_sub(counts.len());
        for at in &long[1..] {
            let limit = rng.pick(&[0, 2, spare]).min(spare);
            let more = rng.within(0..=limit);
            counts[*at] += more;
            spare -= more;
        }
        counts[long[0]] += spare;
        let mut facing = rng.pick(&[East, North]);
        from_runs(counts.into_iter().map(|count| {
            facing = rng.pick(&[facing.left(), facing.right()]);
            (facing, count)
        }))
    };
    (0..SAMPLE).map(|_| one(rng)).collect()
}
