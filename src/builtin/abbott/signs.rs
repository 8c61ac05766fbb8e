//! Intersections, and the signs that stand at them.

mod clean;

use std::fmt;

use crate::problem::Direction;

/// The number of rows, and of columns.
pub const SIDE: u8 = 9;

/// A place on the 9 by 9 grid. (1,1) is the top left. It displays as `(row,column)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Intersection {
    row: u8,
    column: u8,
}

impl Intersection {
    /// The intersection at `row` and `column`, if both are from 1 to 9.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        if matches!((row, column), (1..=SIDE, 1..=SIDE)) { Some(Self { row, column }) } else { None }
    }

    /// All 81, row by row.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..usize::from(SIDE * SIDE)).map(Self::from_index)
    }

    /// The row, from 1 to 9.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The column, from 1 to 9.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// Its neighbour in `direction`, unless that is off the grid.
    pub const fn step(self, direction: Direction) -> Option<Self> {
        let (down, across) = direction.delta();
        Self::new((self.row as i32 + down) as u8, (self.column as i32 + across) as u8)
    }

    /// The direction in which `other` lies, if it is a neighbour.
    pub(crate) fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == Some(other))
    }

    /// Its place in [`Self::all`].
    pub(crate) const fn index(self) -> usize {
        ((self.row - 1) * SIDE + self.column - 1) as usize
    }

    /// The intersection with that [`Self::index`], taken modulo 81.
    pub(crate) const fn from_index(index: usize) -> Self {
        let side = SIDE as usize;
        Self { row: (index / side % side) as u8 + 1, column: (index % side) as u8 + 1 }
    }
}

impl fmt::Display for Intersection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.column)
    }
}

/// A way to leave an intersection, seen from the direction of arrival.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Turn {
    /// Straight on.
    Forward,
    /// A quarter turn anticlockwise.
    Left,
    /// A quarter turn clockwise.
    Right,
}

impl Turn {
    /// All three, in the order in which the solver tries them.
    pub const ALL: [Self; 3] = [Self::Forward, Self::Left, Self::Right];

    /// The turn that one of `F`, `L` and `R` stands for.
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'F' => Some(Self::Forward),
            'L' => Some(Self::Left),
            'R' => Some(Self::Right),
            _ => None,
        }
    }

    /// The letter that a test has for it.
    pub const fn letter(self) -> char {
        b"FLR"[self as usize] as char
    }

    /// The direction of travel after this turn.
    pub const fn apply(self, heading: Direction) -> Direction {
        match self {
            Self::Forward => heading,
            Self::Left => heading.left(),
            Self::Right => heading.right(),
        }
    }

    /// The turn from one direction of travel to another. No turn leads straight back.
    pub(crate) fn between(from: Direction, to: Direction) -> Option<Self> {
        Self::ALL.into_iter().find(|turn| turn.apply(from) == to)
    }
}

/// The turns that are open to a walker who arrives heading one way, such as `WLF`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sign {
    heading: Direction,
    /// Places past `len` hold `Forward`, so that the derived equality is right.
    turns: [Turn; 3],
    len: u8,
    /// A bit for each of the turns.
    set: u8,
}

impl Sign {
    /// A sign with `turns` in the order given, each once. It is legal if it has any.
    pub fn new(heading: Direction, turns: impl IntoIterator<Item = Turn>) -> Self {
        let mut sign = Self::empty(heading);
        for turn in turns {
            sign.add(turn);
        }
        sign
    }

    const fn empty(heading: Direction) -> Self {
        Self { heading, turns: [Turn::Forward; 3], len: 0, set: 0 }
    }

    /// The direction of travel that it applies to.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// Its turns, as they are written.
    pub fn turns(&self) -> &[Turn] {
        &self.turns[..usize::from(self.len)]
    }

    /// Adds `turn`, and says whether it is new.
    pub(crate) const fn add(&mut self, turn: Turn) -> bool {
        let new = self.set >> turn as u8 & 1 == 0;
        if new {
            self.turns[self.len as usize] = turn;
            self.set |= 1 << turn as u8;
            self.len += 1;
        }
        new
    }
}

/// The signs at one intersection: one line of a maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signpost {
    at: Intersection,
    /// Places past `len` hold an empty sign, so that the derived equality is right.
    signs: [Sign; 4],
    len: u8,
}

impl Signpost {
    /// A signpost with `signs` in the order given. Signs for the same heading are merged, and
    /// those without a turn are left out. It is legal if any remain.
    pub fn new(at: Intersection, signs: impl IntoIterator<Item = Sign>) -> Self {
        let mut post = Self { at, signs: [Sign::empty(Direction::North); 4], len: 0 };
        for sign in signs {
            post.add(sign);
        }
        post
    }

    /// Where it stands.
    pub fn at(&self) -> Intersection {
        self.at
    }

    /// Its signs, as they are written.
    pub fn signs(&self) -> &[Sign] {
        &self.signs[..usize::from(self.len)]
    }

    /// For each direction of travel, a bit for each turn that is open.
    pub(super) fn turn_sets(&self) -> [u8; 4] {
        // Empty signs add nothing, and going over all four saves a branch.
        self.signs
            .iter()
            .fold(0, |sets, sign| sets | u32::from(sign.set) << (8 * sign.heading as u32))
            .to_le_bytes()
    }

    /// Adds `sign`, and says whether it is the first for its heading.
    pub(crate) fn add(&mut self, sign: Sign) -> bool {
        let known = self.signs().iter().position(|known| known.heading == sign.heading);
        match known {
            Some(index) => sign.turns().iter().for_each(|&turn| _ = self.signs[index].add(turn)),
            None if sign.len == 0 => {}
            None => {
                self.signs[usize::from(self.len)] = sign;
                self.len += 1;
            }
        }
        known.is_none()
    }
}
