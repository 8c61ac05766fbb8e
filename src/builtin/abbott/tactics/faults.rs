//! A solver with a catalogue of faults to choose from, and the fewest turns known to expose each.

use std::collections::VecDeque;

use crate::builtin::abbott::maze::Maze;
use crate::builtin::abbott::signs::{Intersection, Turn};
use crate::builtin::common::trial::KnownFault;
use crate::problem::Direction;
use Direction::{North, West};
use Fault::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    DepthFirst,
    /// Marks do not tell directions apart, or not opposite ones, or not the two ways along a street.
    MarksIntersections,
    MarksAxes,
    MarksStreets,
    /// The entrance is marked before the search: in the first direction, or in all.
    EntranceMarked,
    EntranceClosed,
    /// The first state is not marked, so its parent link can form a cycle.
    FirstUnmarked,
    EntranceSignObeyed,
    /// The trace back stops at any visit to the entrance, or at one in the first direction.
    TraceStopsEarly,
    TraceStopsAtHeading,
    /// The goal is not looked for after the first step, or is found before it.
    GoalAfterTurnOnly,
    GoalAtStart,
    /// Of the goal's sides, the first is taken, clockwise from this one.
    FirstSide(Direction),
    /// With no sign, the walker crashes, or goes straight on.
    MissingSignCrashes,
    MissingSignForward,
    /// Left and right are exchanged for this heading.
    Mirrored(Direction),
    /// There is room for so many turns a sign, signs a line, lines, letters a name, or mazes.
    Turns(usize),
    Signs(usize),
    Lines(usize),
    Name(usize),
    Mazes(usize),
    /// There is room for so many intersections a route, states in all, or states waiting at once.
    Route(usize),
    Queue(usize),
    Frontier(usize),
    /// The last line of output is lost if it is full.
    FullLineLost,
    /// This row cannot be entered, or this intersection.
    RowClosed(u8),
    Closed(u8, u8),
    /// The grid is taken to end with the last row and column that have a line.
    SizeFromLines,
    /// Turns are taken to come in the order L, F, R, and lines in order.
    TurnsInOrder,
    LinesInOrder,
    /// A name that starts with this ends the input.
    EndsAt(&'static str),
    /// The digits that start a name are swallowed by the line before.
    DigitsSwallowed,
    /// Signs stay for the next maze: all, those on lines that it lacks, or those of one intersection.
    StaleSigns,
    StaleLines,
    StaleAt(u8, u8),
    /// Marks stay for this heading; the queue stays; the flag for a route stays up.
    StaleMarks(Direction),
    StaleQueue,
    FlagKept,
}

pub const CATALOGUE: &[(Fault, u64)] = &[
    (DepthFirst, 4),
    (MarksIntersections, 5),
    (MarksAxes, 5),
    (MarksStreets, 5),
    (EntranceMarked, 5),
    (EntranceClosed, 3),
    (FirstUnmarked, 5),
    (EntranceSignObeyed, 1),
    (TraceStopsEarly, 3),
    (TraceStopsAtHeading, 5),
    (GoalAfterTurnOnly, 0),
    (GoalAtStart, 0),
    (FirstSide(North), 4),
    (FirstSide(West), 4),
    (MissingSignCrashes, 0),
    (MissingSignForward, 0),
    (Mirrored(West), 1),
    (Turns(2), 3),
    (Signs(3), 4),
    (Lines(80), 81),
    (Lines(30), 31),
    (Name(19), 0),
    (Mazes(100), 0),
    (Route(20), 19),
    (Route(81), 80),
    (Route(255), 254),
    (Route(286), 285),
    (Queue(100), 100),
    (Frontier(8), 12),
    (Frontier(40), 67),
    (FullLineLost, 8),
    (RowClosed(9), 0),
    (Closed(9, 9), 0),
    (Closed(4, 7), 0),
    (SizeFromLines, 0),
    (TurnsInOrder, 2),
    (LinesInOrder, 2),
    (EndsAt("END"), 0),
    (EndsAt("end"), 0),
    (EndsAt("0"), 0),
    (DigitsSwallowed, 0),
    (StaleSigns, 1),
    (StaleLines, 1),
    (StaleAt(9, 9), 1),
    (StaleMarks(West), 1),
    (StaleQueue, 2),
    (FlagKept, 0),
];

type State = (Intersection, Direction);

fn index((at, heading): State) -> usize {
    at.index() * 4 + heading as usize
}

struct Crash;

/// What a solver keeps in its global variables.
struct Solver {
    fault: Fault,
    signs: [[bool; 3]; 324],
    marked: [bool; 324],
    parents: [Option<State>; 324],
    queue: VecDeque<State>,
}

impl Solver {
    fn read(&mut self, maze: &Maze) {
        let fault = self.fault;
        for at in Intersection::all() {
            let listed = || maze.signposts.iter().any(|post| post.at() == at);
            if !(fault == StaleSigns
                || fault == StaleLines && !listed()
                || fault == StaleAt(at.row(), at.column()))
            {
                self.signs[at.index() * 4..][..4].fill([false; 3]);
            }
        }
        let mut latest = None;
        for (line, post) in maze.signposts.iter().enumerate() {
            latest = latest.max(Some(post.at()));
            for (place, sign) in post.signs().iter().enumerate() {
                for (nth, &turn) in sign.turns().iter().enumerate() {
                    let lost = match fault {
                        Lines(room) => line >= room,
                        Signs(room) => place >= room,
                        Turns(room) => nth >= room,
                        LinesInOrder => latest != Some(post.at()),
                        TurnsInOrder => turn == Turn::Left && nth > 0,
                        _ => false,
                    };
                    self.signs[index((post.at(), sign.heading()))][turn as usize] |= !lost;
                }
            }
        }
    }

    fn mark(&mut self, (at, heading): State) -> &mut bool {
        let key = match self.fault {
            MarksIntersections => (at, North),
            MarksAxes => (at, Direction::ALL[heading as usize % 2]),
            MarksStreets if matches!(heading, North | West) => {
                (at.step(heading.opposite()).unwrap(), heading.opposite())
            }
            _ => (at, heading),
        };
        &mut self.marked[index(key)]
    }

    fn can_enter(&self, maze: &Maze, at: Intersection) -> bool {
        let within =
            |part: fn(Intersection) -> u8| maze.signposts.iter().any(|post| part(post.at()) >= part(at));
        ![RowClosed(at.row()), Closed(at.row(), at.column())].contains(&self.fault)
            && (self.fault != SizeFromLines || within(Intersection::row) && within(Intersection::column))
    }

    fn exits(&self, state: State) -> Result<Vec<Direction>, Crash> {
        let mut allowed = self.signs[index(state)];
        match self.fault {
            MissingSignCrashes if allowed == [false; 3] => return Err(Crash),
            MissingSignForward if allowed == [false; 3] => allowed[0] = true,
            Mirrored(heading) if heading == state.1 => allowed.swap(1, 2),
            _ => {}
        }
        Ok(Turn::ALL
            .into_iter()
            .filter(|&turn| allowed[turn as usize])
            .map(|turn| turn.apply(state.1))
            .collect())
    }

    fn start(&mut self, maze: &Maze) {
        let fault = self.fault;
        for (state, marked) in self.marked.iter_mut().enumerate() {
            *marked &= fault == StaleMarks(Direction::ALL[state % 4]);
        }
        self.parents.fill(None);
        self.queue.retain(|_| fault == StaleQueue);
        for heading in Direction::ALL {
            self.marked[index((maze.entrance, heading))] |=
                fault == EntranceClosed || fault == EntranceMarked && heading == maze.heading;
        }
        let mut headings = vec![maze.heading];
        if fault == EntranceSignObeyed && self.signs[index((maze.entrance, maze.heading))] != [false; 3] {
            headings = self.exits((maze.entrance, maze.heading)).unwrap_or_default();
        }
        for first in headings.into_iter().map(|heading| (maze.entrance.step(heading).unwrap(), heading)) {
            if self.can_enter(maze, first.0) {
                *self.mark(first) = fault != FirstUnmarked;
                self.queue.push_back(first);
            }
        }
    }

    /// The state in which the goal is reached.
    fn search(&mut self, maze: &Maze) -> Result<Option<State>, Crash> {
        let (fault, mut queued, mut arrivals) = (self.fault, 1, Vec::new());
        while let Some(state) =
            if fault == DepthFirst { self.queue.pop_back() } else { self.queue.pop_front() }
        {
            if state.0 == maze.goal && (fault != GoalAfterTurnOnly || self.parents[index(state)].is_some()) {
                arrivals.push(state);
                if !matches!(fault, FirstSide(_)) {
                    break;
                }
            }
            for exit in self.exits(state)? {
                let Some(at) = state.0.step(exit).filter(|&at| self.can_enter(maze, at)) else { continue };
                if !std::mem::replace(self.mark((at, exit)), true) {
                    self.parents[index((at, exit))] = Some(state);
                    self.queue.push_back((at, exit));
                    queued += 1;
                }
            }
            if matches!(fault, Queue(room) if queued > room)
                || matches!(fault, Frontier(room) if self.queue.len() > room)
            {
                return Err(Crash);
            }
        }
        let first = if let FirstSide(first) = fault { first } else { North };
        Ok(arrivals.into_iter().min_by_key(|&(_, heading)| (heading as usize + 4 - first as usize) % 4))
    }

    fn solve(&mut self, maze: &Maze) -> Result<Option<Vec<Intersection>>, Crash> {
        self.read(maze);
        self.start(maze);
        let Some(last) = self.search(maze)? else { return Ok(None) };
        let ends = |&(at, heading): &State| {
            at == maze.entrance
                && (self.fault == TraceStopsEarly
                    || self.fault == TraceStopsAtHeading && heading == maze.heading)
        };
        let back = std::iter::successors(Some(last), |&state| self.parents[index(state)]).take(400);
        let mut route: Vec<_> =
            back.take_while(|state| !ends(state)).map(|(at, _)| at).chain([maze.entrance]).collect();
        route.reverse();
        let room = if let Route(room) = self.fault { room } else { 324 };
        if route.len() > room { Err(Crash) } else { Ok(Some(route)) }
    }
}

impl Fault {
    pub fn run(self, mazes: &[Maze]) -> Option<KnownFault> {
        let mut solver = Solver {
            fault: self,
            signs: [[false; 3]; 324],
            marked: [false; 324],
            parents: [None; 324],
            queue: VecDeque::new(),
        };
        let routes: Result<Vec<_>, Crash> = mazes.iter().map(|maze| solver.solve(maze)).collect();
        let Some(routes) = routes.ok().filter(|_| !matches!(self, Mazes(room) if mazes.len() > room)) else {
            return Some(KnownFault::Crash);
        };
        let is_wrong = |&number: &usize| {
            let (maze, route) = (&mazes[number], routes[number].as_deref());
            let shortest = maze.solve().map(|route| route.intersections().len());
            let is_right =
                route.map(<[_]>::len) == shortest && route.is_none_or(|route| maze.walk(route).is_ok());
            !is_right
                || match self {
                    GoalAtStart => maze.entrance == maze.goal,
                    Name(room) => maze.name.len() > room,
                    FullLineLost => shortest.is_some_and(|length| length % 10 == 0),
                    EndsAt(prefix) => maze.name.starts_with(prefix.as_bytes()),
                    DigitsSwallowed => number > 0 && maze.name[0].is_ascii_digit(),
                    FlagKept => route.is_none() && routes[..number].iter().any(Option::is_some),
                    _ => false,
                }
        };
        (0..mazes.len()).find(is_wrong).map(KnownFault::Wrong)
    }
}
