//! What a maze means, apart from how it is written.

use std::ops::{Index, IndexMut};

use crate::builtin::abbott::maze::Maze;
use crate::builtin::abbott::signs::{Intersection, SIDE};
use crate::builtin::common::{DirectionSet, Rng, Symmetry};
use crate::problem::Direction;

const STATES: usize = 81 * 4;

/// Where a walker is, and the way in which it came there: the place of one sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct State(u16);

/// For each state, the exits that neither turn back nor leave the grid.
static LEGAL_EXITS: [DirectionSet; STATES] = {
    let mut legal = [DirectionSet::NONE; STATES];
    let mut i = 0;
    while i < STATES * 4 {
        let (state, exit) = (i / 4, i % 4);
        if exit != (state + 2) % 4 && Intersection::from_index(state / 4).step(Direction::ALL[exit]).is_some()
        {
            legal[state] = DirectionSet::from_bits(legal[state].bits() as u8 | 1 << exit);
        }
        i += 1;
    }
    legal
};

impl State {
    pub fn new(at: Intersection, heading: Direction) -> Self {
        Self((at.index() * 4 + heading as usize) as u16)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..STATES as u16).map(Self)
    }

    pub fn all_at(at: Intersection) -> [Self; 4] {
        Direction::ALL.map(|heading| Self::new(at, heading))
    }

    pub fn at(self) -> Intersection {
        Intersection::from_index(usize::from(self.0) / 4)
    }

    pub fn heading(self) -> Direction {
        Direction::ALL[usize::from(self.0) % 4]
    }

    /// The intersection that a walker in this state has just left, if there is one.
    pub fn origin(self) -> Option<Intersection> {
        self.at().step(self.heading().opposite())
    }

    pub fn legal_exits(self) -> DirectionSet {
        LEGAL_EXITS[usize::from(self.0)]
    }

    /// The state after leaving by `exit`, which must stay on the grid.
    pub fn after(self, exit: Direction) -> Self {
        let step = [-4 * i16::from(SIDE), 4, 4 * i16::from(SIDE), -4][exit as usize];
        Self((self.0 & !3).wrapping_add_signed(step) + exit as u16)
    }
}

/// A value for each state.
#[derive(Debug, Clone)]
pub struct ByState<T>([T; STATES]);

impl<T: Copy> ByState<T> {
    pub fn filled(value: T) -> Self {
        Self([value; STATES])
    }
}

impl<T> Index<State> for ByState<T> {
    type Output = T;

    fn index(&self, state: State) -> &T {
        &self.0[usize::from(state.0)]
    }
}

impl<T> IndexMut<State> for ByState<T> {
    fn index_mut(&mut self, state: State) -> &mut T {
        &mut self.0[usize::from(state.0)]
    }
}

/// The depth of a state that no walker reaches.
pub const UNREACHED: u16 = u16::MAX;

/// A rectangle of intersections.
#[derive(Debug, Clone, Copy)]
pub struct Area {
    top: u8,
    left: u8,
    rows: u8,
    columns: u8,
}

impl Area {
    pub const GRID: Self = Self::new(1, 1, 9, 9);

    pub const fn new(top: usize, left: usize, rows: usize, columns: usize) -> Self {
        Self { top: top as u8, left: left as u8, rows: rows as u8, columns: columns as u8 }
    }

    /// One whose sides are from `least` to `most` long, and which often touches a border.
    pub fn any(least: usize, most: usize, rng: &mut Rng) -> Self {
        let mut span = || {
            let length = rng.within(least..=most);
            let last_start = usize::from(SIDE) + 1 - length;
            (rng.within(0..=last_start + 1).clamp(1, last_start), length)
        };
        let ((top, rows), (left, columns)) = (span(), span());
        Self::new(top, left, rows, columns)
    }

    pub fn contains(self, at: Intersection) -> bool {
        at.row().wrapping_sub(self.top) < self.rows && at.column().wrapping_sub(self.left) < self.columns
    }

    pub fn len(self) -> usize {
        usize::from(self.rows * self.columns)
    }

    /// Its intersections count row by row.
    pub fn nth(self, index: usize) -> Intersection {
        let (down, across) = (index as u8 / self.columns, index as u8 % self.columns);
        Intersection::from_index(usize::from((self.top - 1 + down) * SIDE + self.left - 1 + across))
    }

    pub fn all(self) -> impl Iterator<Item = Intersection> {
        (0..self.len()).map(move |index| self.nth(index))
    }

    pub fn pick(self, rng: &mut Rng) -> Intersection {
        self.nth(rng.below(self.len()))
    }

    pub fn corners(self) -> [Intersection; 4] {
        let (row, all) = (usize::from(self.columns), self.len());
        [0, row - 1, all - row, all - 1].map(|index| self.nth(index))
    }

    /// The ways from `at`, which is in it, to its other intersections.
    pub fn ways_from(self, at: Intersection) -> DirectionSet {
        let (down, across) = (at.row() - self.top, at.column() - self.left);
        DirectionSet::such_that(|way| {
            [down > 0, across + 1 < self.columns, down + 1 < self.rows, across > 0][way as usize]
        })
    }
}

/// The image of an intersection when the whole grid is turned and mirrored.
pub fn image(at: Intersection, symmetry: Symmetry) -> Intersection {
    let centre = i32::from(SIDE) / 2;
    let (down, across) =
        symmetry.offset((i32::from(at.row()) - 1 - centre, i32::from(at.column()) - 1 - centre));
    Intersection::from_index(((down + centre) * i32::from(SIDE) + across + centre) as usize)
}

/// A legal maze without a name or an order of lines.
#[derive(Debug, Clone)]
pub struct MazePlan {
    /// The state after the first step.
    pub first: State,
    pub goal: Intersection,
    /// The directions in which each state's sign lets a walker leave.
    pub exits: ByState<DirectionSet>,
}

impl MazePlan {
    /// One with no signs. `first` must have an origin.
    pub fn bare(first: State, goal: Intersection) -> Self {
        Self { first, goal, exits: ByState::filled(DirectionSet::NONE) }
    }

    /// One with no signs, whose entrance, first step and goal are anywhere in `area`.
    pub fn anywhere(area: Area, rng: &mut Rng) -> Self {
        let entrance = area.pick(rng);
        let heading = rng.pick(area.ways_from(entrance).members());
        Self::bare(State::new(entrance, heading).after(heading), area.pick(rng))
    }

    /// The meaning of a legal maze.
    pub fn of(maze: &Maze) -> Self {
        let mut plan = Self::bare(State::new(maze.entrance, maze.heading).after(maze.heading), maze.goal);
        maze.arrows().for_each(|arrow| {
            plan.allow(State::new(arrow.at, arrow.heading), arrow.turn.apply(arrow.heading))
        });
        plan
    }

    pub fn entrance(&self) -> Intersection {
        self.first.origin().expect("the first step comes from an intersection")
    }

    /// Adds a turn, if it is legal.
    pub fn allow(&mut self, state: State, exit: Direction) {
        self.exits[state] = self.exits[state] | (DirectionSet::only(exit) & state.legal_exits());
    }

    /// Adds each turn that stays within `area` with a chance of `sixteenths`, where `fits` allows.
    pub fn scatter(
        &mut self,
        area: Area,
        sixteenths: u64,
        rng: &mut Rng,
        fits: impl Fn(State, State) -> bool,
    ) {
        for at in area.all() {
            let (mut roll, ways) = (rng.bits(), area.ways_from(at));
            for state in State::all_at(at) {
                let drawn = DirectionSet::such_that(|way| (roll >> (4 * way as u8) & 15) < sixteenths);
                let drawn = drawn & ways & state.legal_exits();
                // Looking at the state itself in place of a closed exit saves a branch.
                let to = |way| std::hint::select_unpredictable(drawn.has(way), state.after(way), state);
                self.exits[state] =
                    self.exits[state] | (drawn & DirectionSet::such_that(|way| fits(state, to(way))));
                roll >>= 16;
            }
        }
    }

    /// Takes away every arrow that points at the goal.
    pub fn seal_goal(&mut self) {
        for arrival in State::all_at(self.goal) {
            for state in arrival.origin().into_iter().flat_map(State::all_at) {
                self.exits[state] = self.exits[state].without(arrival.heading());
            }
        }
    }

    /// The fewest steps after the first that lead to each state, for a walker who ignores the goal.
    pub fn depths(&self) -> ByState<u16> {
        let mut depths = ByState::filled(UNREACHED);
        let mut queue = Vec::with_capacity(STATES);
        queue.push(self.first);
        depths[self.first] = 0;
        let mut front = 0;
        while let Some(&state) = queue.get(front) {
            for &exit in self.exits[state].members() {
                let next = state.after(exit);
                if depths[next] == UNREACHED {
                    depths[next] = depths[state] + 1;
                    queue.push(next);
                }
            }
            front += 1;
        }
        depths
    }
}

impl ByState<u16> {
    pub fn reaches(&self, state: State) -> bool {
        self[state] != UNREACHED
    }

    /// The least depth of any arrival at an intersection.
    pub fn nearest(&self, at: Intersection) -> u16 {
        State::all_at(at).into_iter().fold(UNREACHED, |least, state| least.min(self[state]))
    }
}
