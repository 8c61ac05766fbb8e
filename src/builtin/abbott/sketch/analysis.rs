//! What an output claims of a maze, held against its signs.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::builtin::abbott::claim::Claim;
use crate::builtin::abbott::maze::Maze;
use crate::builtin::abbott::sign_table::SignTable;
use crate::builtin::abbott::signs::{Intersection, Sign, Signpost};
use crate::problem::{Direction, Divergence, Floor, Ground, Position};
use crate::text::{count, escape_line};

/// A maze, solved and set against what the output says of it.
pub struct MazeAnalysis<'a> {
    pub maze: &'a Maze,
    /// A shortest route; empty if there is none.
    pub right: Vec<Intersection>,
    /// As much of the output's route as keeps the rules; empty unless that route is wrong.
    pub walked: Vec<Intersection>,
    /// Where the output's route goes next, against the rules.
    pub misstep: Option<Intersection>,
    /// If there is no route, every step that the walker can come to take.
    pub open_ways: Vec<[Intersection; 2]>,
    /// Every intersection that a drawing has something to say about.
    pub used: BTreeSet<Intersection>,
    pub caption: Vec<String>,
}

impl<'a> MazeAnalysis<'a> {
    pub fn new(maze: &'a Maze, claim: Option<&Claim>) -> Self {
        let right = maze.solve().map(|route| route.intersections().to_vec()).unwrap_or_default();
        let caption = vec![describe(maze, &right)];
        let open_ways = if right.is_empty() { open_ways(maze) } else { Vec::new() };
        let mut analysis = Self {
            maze,
            right,
            walked: Vec::new(),
            misstep: None,
            open_ways,
            used: BTreeSet::new(),
            caption,
        };
        match claim {
            Some(Claim::Route(stops)) if !stops.is_empty() => analysis.follow(stops),
            Some(Claim::NoSolution) if !analysis.right.is_empty() => {
                analysis.caption.push("The output says that there is no route.".to_owned());
            }
            _ => {}
        }
        let signed = maze.signposts().iter().map(Signpost::at);
        let visited =
            analysis.right.iter().copied().chain(analysis.claimed()).chain(analysis.open_ways.concat());
        analysis.used = signed.chain(visited).chain([maze.entrance(), maze.goal()]).collect();
        analysis
    }

    fn follow(&mut self, stops: &[Intersection]) {
        let (kept, remark) = match self.maze.walk(stops) {
            Ok(()) if stops.len() == self.right.len() => {
                (0, "The output's route is legal, and just as short.".to_owned())
            }
            Ok(()) => (stops.len(), format!("The output's route is legal, but takes {}.", steps(stops))),
            Err(bad) => {
                self.misstep = stops.get(bad.index()).copied().filter(|_| bad.index() <= MOST_STEPS);
                let opening = if bad.index() < stops.len() {
                    "In the output"
                } else {
                    "As far as the output can be read"
                };
                (bad.index().min(stops.len()), format!("{opening}, {bad}."))
            }
        };
        self.walked = stops[..kept.min(MOST_STEPS + 1)].to_vec();
        self.caption.push(remark);
        if kept > self.walked.len() {
            self.caption.push(format!("Its first {MOST_STEPS} steps are drawn."));
        }
    }

    pub fn title(&self) -> String {
        let mut name = escape_line(&self.maze.name);
        if let Some((cut, _)) = name.char_indices().nth(MOST_NAME) {
            name.replace_range(cut.., "…");
        }
        format!("{name}, from {} to {}", self.maze.entrance(), self.maze.goal())
    }

    /// The signs at an intersection, also where it is listed more than once.
    pub fn signs(&self, at: Intersection) -> Vec<Sign> {
        let listed = self.maze.signposts().iter().filter(|post| post.at() == at);
        Signpost::new(at, listed.flat_map(|post| post.signs().iter().copied())).signs().to_vec()
    }

    /// The output's route, up to and with its first bad step.
    pub fn claimed(&self) -> Vec<Intersection> {
        [self.walked.as_slice(), self.misstep.as_slice()].concat()
    }

    pub fn ground(&self) -> Ground {
        let fork = |at, sign: Sign| {
            let exits: Vec<Direction> = sign.turns().iter().map(|turn| turn.apply(sign.heading())).collect();
            Divergence { at: cell(at), heading: sign.heading(), exits }
        };
        let forks =
            Intersection::all().flat_map(|at| self.signs(at).into_iter().map(move |sign| fork(at, sign)));
        let [rows, columns] =
            extent(&self.used).map(|range| i32::from(*range.start())..=i32::from(*range.end()));
        let open_ways = self.open_ways.iter().map(|way| way.map(cell)).collect();
        Ground {
            floor: Floor::Crossings,
            rows,
            columns,
            walls: Vec::new(),
            forks: forks.collect(),
            open_ways,
        }
    }
}

/// Characters of a name outside the statement that a title shows.
const MOST_NAME: usize = 24;

/// A legal route can go round and round. A shortest one has far fewer steps than this.
const MOST_STEPS: usize = 999;

pub fn cell(at: Intersection) -> Position {
    (at.row().into(), at.column().into())
}

fn describe(maze: &Maze, right: &[Intersection]) -> String {
    let (entrance, heading, goal) = (maze.entrance(), maze.heading().letter(), maze.goal());
    if entrance.step(maze.heading()).is_none() {
        format!("The first step, {heading} from {entrance}, leaves the grid, so no route leads to {goal}.")
    } else if right.is_empty() {
        format!("No route leads from {entrance}, heading {heading}, to {goal}.")
    } else {
        format!("A shortest route from {entrance}, heading {heading}, to {goal} takes {}.", steps(right))
    }
}

/// The rows and the columns that hold all of `places`.
pub fn extent<'a>(
    places: impl IntoIterator<Item = &'a Intersection, IntoIter: Clone> + Copy,
) -> [RangeInclusive<u8>; 2] {
    [Intersection::row, Intersection::column].map(|part| {
        let parts = places.into_iter().copied().map(part);
        parts.clone().min().unwrap_or(1)..=parts.max().unwrap_or(1)
    })
}

fn open_ways(maze: &Maze) -> Vec<[Intersection; 2]> {
    let signage = SignTable::of(maze);
    let mut pending = vec![(maze.entrance(), maze.heading())];
    let mut ways = Vec::new();
    while let Some((from, heading)) = pending.pop() {
        if let Some(to) = from.step(heading).filter(|&to| !ways.contains(&[from, to])) {
            ways.push([from, to]);
            pending.extend(signage.turns(to, heading).map(|turn| (to, turn.apply(heading))));
        }
    }
    ways
}

fn steps(route: &[Intersection]) -> String {
    count(route.len() as u64 - 1, "step")
}
