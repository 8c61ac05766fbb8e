//! Sets of directions, for generators that choose among the ways that are open.

use std::ops::{BitAnd, BitOr};

use crate::problem::Direction;

/// Some of the four directions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct DirectionSet(u8);

/// Each set's members, repeated to fill twelve places, which 1, 2, 3 and 4 all divide.
const MEMBERS: [[Direction; 12]; 16] = {
    let mut members = [[Direction::North; 12]; 16];
    let mut set = 1;
    while set < 16 {
        let (mut place, mut next) = (0, 0);
        while place < 12 {
            if set >> (next % 4) & 1 == 1 {
                members[set][place] = Direction::ALL[next % 4];
                place += 1;
            }
            next += 1;
        }
        set += 1;
    }
    members
};

impl DirectionSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(15);

    /// The set that the low four bits stand for, north in the lowest and then clockwise.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 15)
    }

    pub const fn bits(self) -> usize {
        (self.0 & 15) as usize
    }

    pub const fn only(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    /// The directions that pass `test`. It has no branch, as the outcomes are as good as random.
    pub fn such_that(mut test: impl FnMut(Direction) -> bool) -> Self {
        let mut bit = |direction| u8::from(test(direction)) << direction as u8;
        Self(bit(Direction::North) | bit(Direction::East) | bit(Direction::South) | bit(Direction::West))
    }

    pub const fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    /// Its members, clockwise from north.
    pub fn members(self) -> &'static [Direction] {
        &MEMBERS[self.bits()][..self.0.count_ones() as usize]
    }

    /// The member that a random `roll` selects, unless it has none.
    pub fn pick(self, roll: u32) -> Option<Direction> {
        (!self.is_empty()).then(|| MEMBERS[self.bits()][((u64::from(roll) * 12) >> 32) as usize])
    }
}

impl BitAnd for DirectionSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for DirectionSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
