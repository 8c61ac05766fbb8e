//! The many ways to write one maze: its name, and the order of its lines, signs and turns.

use std::sync::LazyLock;

use super::plan::{MazePlan, State};
use crate::builtin::abbott::maze::{MAX_NAME, Maze};
use crate::builtin::abbott::signs::{Intersection, Sign, Signpost, Turn};
use crate::builtin::common::{DirectionSet, Rng};
use crate::problem::Direction;

/// The name of a maze whose name does not matter.
pub const PLAIN_NAME: &[u8] = b"A";

/// Legal names that a careless reader takes for something else, or has no room for.
pub const AWKWARD_NAMES: &[&str] = &[
    "ABCDEFGHIJKLMNOPQRST",
    "1A",
    "ENDS",
    "0",
    "end",
    "End",
    "E",
    "EN",
    "END0",
    "END1",
    "ENDEND",
    "BEND",
    "xENDx",
    "1END",
    "00",
    "0A",
    "007",
    "7",
    "11",
    "12345",
    "4294967296",
    "99999999999999999999",
    "00000000000000000000",
    "END45678901234567890",
    "1e5",
    "0x1F",
    "N",
    "S",
    "W",
    "L",
    "F",
    "R",
    "NL",
    "WLFR",
    "NESW",
    "z",
    "Zz",
    "aZ09",
    "nan",
    "inf",
    "null",
    "None",
    "true",
    "EOF",
    "No",
    "NoSolutionPossible",
    "NOSOLUTION",
    "SAMPLE",
    "3N3",
    "A0",
];

const LETTERS: &[u8; 62] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// The sign for each heading and set of exits, in each of the six orders of three turns.
static SIGNS: LazyLock<[[[Sign; 6]; 16]; 4]> = LazyLock::new(|| {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    Direction::ALL.map(|heading| {
        std::array::from_fn(|bits| {
            let allowed = |turn: &Turn| DirectionSet::from_bits(bits as u8).has(turn.apply(heading));
            orders.map(|order| Sign::new(heading, order.map(|i| Turn::ALL[i]).into_iter().filter(allowed)))
        })
    })
});

/// A name of `length` that starts with a letter and is no keyword.
pub fn ordinary_name(length: usize, rng: &mut Rng) -> Vec<u8> {
    let mut name: Vec<u8> = (0..length).map(|_| rng.pick(LETTERS)).collect();
    name[0] = b'M';
    name
}

/// One of the 24 orders of the four directions.
fn shuffled_headings(roll: u8) -> [Direction; 4] {
    let (mut headings, roll) = (Direction::ALL, usize::from(roll));
    headings.swap(3, roll % 4);
    headings.swap(2, roll / 4 % 3);
    headings.swap(1, roll / 12 % 2);
    headings
}

impl MazePlan {
    /// Written in the order that the reducer prefers, under the plain name.
    pub fn plainly(&self) -> Maze {
        let alphabetical = [Direction::East, Direction::North, Direction::South, Direction::West];
        self.write(PLAIN_NAME.to_vec(), |at| {
            Signpost::new(at, alphabetical.map(|heading| self.sign(at, heading, 0)))
        })
    }

    /// Written in any order, and now and then under an awkward name.
    pub fn anyhow(&self, rng: &mut Rng) -> Maze {
        let name = match rng.below(16) {
            0 => rng.pick(AWKWARD_NAMES).into(),
            1 => ordinary_name(MAX_NAME, rng),
            _ => ordinary_name(rng.within(1..=8), rng),
        };
        let mut maze = self.write(name, |at| {
            let [headings, orders @ ..]: [u8; 8] = rng.bits().to_le_bytes();
            let sign = |heading| self.sign(at, heading, usize::from(orders[heading as usize]) % 6);
            Signpost::new(at, shuffled_headings(headings).map(sign))
        });
        match rng.below(4) {
            0 => {}
            1 => maze.signposts.reverse(),
            _ => rng.shuffle(&mut maze.signposts),
        }
        maze
    }

    fn sign(&self, at: Intersection, heading: Direction, order: usize) -> Sign {
        SIGNS[heading as usize][self.exits[State::new(at, heading)].bits()][order]
    }

    fn write(&self, name: Vec<u8>, signpost: impl FnMut(Intersection) -> Signpost) -> Maze {
        let signed = |&at: &Intersection| {
            State::all_at(at).iter().fold(0, |any, &state| any | self.exits[state].bits()) != 0
        };
        let mut signposts = Vec::with_capacity(81);
        signposts.extend(Intersection::all().filter(signed).map(signpost));
        Maze { name, entrance: self.entrance(), heading: self.first.heading(), goal: self.goal, signposts }
    }
}
