//! Plays a game in a few instructions a move. [`Body`](super::Body) is the same worm for those
//! who need to look at it.
//!
//! The body is never stored. Each square remembers the move on which the tail will leave it, and
//! since only the last 20 squares matter, the board is folded onto 256 slots that are quick to reset.

use super::body::{LENGTH, SIDE, START};
use super::outcome::Outcome;
use crate::problem::Direction;

/// A square's slot is this times its row, plus its column, modulo 256. No two squares that are
/// within a worm's length of each other share one.
const ROW_STRIDE: i32 = 40;

/// Move numbers are kept in bytes, so they start again after this many.
const LAP: usize = 200;

/// The head's place is one word. Each of its four low bytes measures the way to a wall, and has its
/// top bit set once the head is past it. Its high byte is the slot.
const PAST_A_WALL: i64 = 0x8080_8080;

/// What a step of `down` rows and `across` columns adds to a place.
const fn offset(down: i32, across: i32) -> i64 {
    let (walls, slot) =
        ((down - (down << 8) + (across << 16) - (across << 24)) as i64, down * ROW_STRIDE + across);
    walls.wrapping_add((slot as i64) << 56)
}

const fn place(row: i32, column: i32) -> i64 {
    // At (0,0) the head is just past the north and west walls, and far from the others.
    let far = (0x7f - SIDE) as u8;
    (u32::from_le_bytes([far, 0x80, far, 0x80]) as i64).wrapping_add(offset(row, column))
}

const fn slot(place: i64) -> usize {
    (place >> 56) as u8 as usize
}

const STEPS: [i64; 4] = [offset(-1, 0), offset(0, 1), offset(1, 0), offset(0, -1)];

/// For each slot, the first move on which the head may take it.
const FREE_AT_FIRST: [u8; 256] = {
    let mut free_at = [0; 256];
    let mut behind = 0;
    while behind < LENGTH {
        free_at[slot(place(START.row, START.column - behind as i32))] = (LENGTH - behind) as u8;
        behind += 1;
    }
    free_at
};

pub fn play(moves: &[Direction]) -> Outcome {
    let (mut head, mut free_at) = (place(START.row, START.column), FREE_AT_FIRST);
    for (lap, moves) in moves.chunks(LAP).enumerate() {
        if lap > 0 {
            free_at = free_at.map(|number| number.saturating_sub(LAP as u8));
        }
        for (number, &direction) in (1_u8..).zip(moves) {
            head = head.wrapping_add(STEPS[direction as usize]);
            if head & PAST_A_WALL != 0 {
                return Outcome::RanOffBoard(lap * LAP + usize::from(number));
            }
            if number < free_at[slot(head)] {
                return Outcome::RanIntoItself(lap * LAP + usize::from(number));
            }
            free_at[slot(head)] = number + LENGTH as u8;
        }
    }
    Outcome::Survived(moves.len())
}

#[cfg(test)]
mod tests {

    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::builtin::worm::body::{Body, Crash};

    #[test]
    fn squares_within_a_worms_length_have_different_slots() {
        let reach = LENGTH as i32;
        for down in -reach..=reach {
            for across in down.abs() - reach..=reach - down.abs() {
                let same = slot(place(25 + down, 25 + across)) == slot(place(25, 25));
                assert_eq!(same, (down, across) == (0, 0), "{down} {across}");
            }
        }
    }

    #[test]
    fn games_of_many_laps_end_as_the_visible_worm_does() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        let mut late_endings = Vec::new();
        for _ in 0..500 {
            let (mut worm, mut moves) = (Body::new(), Vec::new());
            let crash = loop {
                // Mostly a safe move, and mostly straight on, so that the worm lives long and goes far.
                let careless = moves.len() > 2 * LAP && rng.random_ratio(1, 10);
                let ahead = [moves.last().copied().unwrap_or(Direction::East); 4];
                let mut ways = [ahead, ahead, Direction::ALL].concat();
                ways.retain(|&way| careless || worm.obstacle(way).is_none());
                moves.push(*ways.choose(&mut rng).unwrap_or(&Direction::North));
                if let Err(crash) = worm.step(moves[moves.len() - 1]) {
                    break crash;
                }
            };
            let last = moves.len();
            let expected =
                if crash == Crash::Wall { Outcome::RanOffBoard(last) } else { Outcome::RanIntoItself(last) };
            assert_eq!((play(&moves[..last - 1]), play(&moves)), (Outcome::Survived(last - 1), expected));
            late_endings.extend((last > 2 * LAP).then_some(crash));
        }
        assert!(late_endings.contains(&Crash::Wall) && late_endings.contains(&Crash::Itself));
    }
}
