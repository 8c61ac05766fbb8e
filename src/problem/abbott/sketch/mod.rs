//! Draws a maze with its signs, a right route, and the output's route up to its first bad step.

mod panel;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Abbott, Claim, Direction, Intersection, Maze, Sign, SignTable, Signpost, read_claims};
use crate::problem::builtin::sketch::{
    Caption, Divergence, Draw, Floor, Ground, Meaning, Picture, PictureSpan, Position, Scene, Track,
};
use crate::text::{count, escape_line};
use panel::{Panel, Step};

/// A legal route can go round and round. A shortest one has far fewer steps than this.
const MOST_STEPS: usize = 999;
/// Characters of a name outside the statement that a title shows.
const MOST_NAME: usize = 24;
/// Columns between two panels.
const GAP: usize = 4;

impl Draw for Abbott {
    type Claim = Claim;

    fn claims(mazes: &[Maze], output: &[u8]) -> Vec<Claim> {
        read_claims(mazes, output)
    }

    fn picture(maze: &Maze, claim: Option<&Claim>) -> Picture {
        let study = MazeAnalysis::new(maze, claim);
        let mut canvas = study.right_panel().draw(&study, extent(&study.used));
        if let Some(panel) = study.claimed_panel() {
            if 2 * canvas.width() + GAP <= Picture::WIDTH {
                canvas.paste(canvas.width() + GAP, 0, &panel.draw(&study, extent(&study.used)));
            } else {
                // The whole maze is above, so there is no need to repeat what the route never reaches.
                canvas.paste(0, canvas.height() + 1, &panel.draw(&study, extent(&study.claimed())));
            }
        }
        Picture {
            title: study.title(),
            lines: canvas.into_lines(),
            legend: study.legend(),
            caption: study.caption,
        }
    }

    fn scene(maze: &Maze, claim: Option<&Claim>) -> Scene {
        let study = MazeAnalysis::new(maze, claim);
        let track = |name, meaning, stops: &[Intersection]| {
            (!stops.is_empty()).then(|| Track {
                name,
                meaning,
                cells: stops.iter().copied().map(cell).collect(),
                length: None,
            })
        };
        let claimed = study.claimed();
        let tracks =
            [track("right route", Meaning::Right, &study.right), track("output", Meaning::Claimed, &claimed)];
        let last = study.right.len().max(claimed.len()).saturating_sub(1);
        let remark = study.misstep.map(|at| Caption {
            at: cell(at),
            steps: study.walked.len()..=last,
            meaning: Meaning::Wrong,
            text: "The output has taken a bad step.",
        });
        let labels = if maze.entrance() == maze.goal() {
            vec![(cell(maze.goal()), "IN, GOAL")]
        } else {
            vec![(cell(maze.entrance()), "IN"), (cell(maze.goal()), "GOAL")]
        };
        Scene {
            title: study.title(),
            ground: study.ground(),
            labels,
            tracks: tracks.into_iter().flatten().collect(),
            remarks: remark.into_iter().collect(),
            step_noun: "step",
            steps: 0..=last,
            deciding: last,
            caption: study.caption,
        }
    }
}

/// A maze, solved and set against what the output says of it.
struct MazeAnalysis<'a> {
    maze: &'a Maze,
    /// A shortest route; empty if there is none.
    right: Vec<Intersection>,
    /// As much of the output's route as keeps the rules; empty unless that route is wrong.
    walked: Vec<Intersection>,
    /// Where the output's route goes next, against the rules.
    misstep: Option<Intersection>,
    /// If there is no route, every step that the walker can come to take.
    open_ways: Vec<[Intersection; 2]>,
    /// Every intersection that a drawing has something to say about.
    used: BTreeSet<Intersection>,
    caption: Vec<String>,
}

impl<'a> MazeAnalysis<'a> {
    fn new(maze: &'a Maze, claim: Option<&Claim>) -> Self {
        let right = maze.solve().map(|route| route.intersections().to_vec()).unwrap_or_default();
        let caption = vec![describe(maze, &right)];
        let open_ways = if right.is_empty() { open_ways(maze) } else { Vec::new() };
        let mut study = Self {
            maze,
            right,
            walked: Vec::new(),
            misstep: None,
            open_ways,
            used: BTreeSet::new(),
            caption,
        };
        match claim {
            Some(Claim::Route(stops)) if !stops.is_empty() => study.follow(stops),
            Some(Claim::NoSolution) if !study.right.is_empty() => {
                study.caption.push("The output says that there is no route.".to_owned());
            }
            _ => {}
        }
        let signed = maze.signposts().iter().map(Signpost::at);
        let visited = study.right.iter().copied().chain(study.claimed()).chain(study.open_ways.concat());
        study.used = signed.chain(visited).chain([maze.entrance(), maze.goal()]).collect();
        study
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

    fn title(&self) -> String {
        let mut name = escape_line(&self.maze.name);
        if let Some((cut, _)) = name.char_indices().nth(MOST_NAME) {
            name.replace_range(cut.., "…");
        }
        format!("{name}, from {} to {}", self.maze.entrance(), self.maze.goal())
    }

    /// The signs at an intersection, also where it is listed more than once.
    fn signs(&self, at: Intersection) -> Vec<Sign> {
        let listed = self.maze.signposts().iter().filter(|post| post.at() == at);
        Signpost::new(at, listed.flat_map(|post| post.signs().iter().copied())).signs().to_vec()
    }

    /// The output's route, up to and with its first bad step.
    fn claimed(&self) -> Vec<Intersection> {
        [self.walked.as_slice(), self.misstep.as_slice()].concat()
    }

    fn right_panel(&self) -> Panel {
        let ways = self.open_ways.iter().map(|&[from, to]| Step { from, to, number: None });
        let (title, steps) = if self.right.is_empty() {
            ("every open way", ways.collect())
        } else {
            ("a right route", numbered(&self.right))
        };
        Panel { title, meaning: Meaning::Right, steps, misstep: None }
    }

    fn claimed_panel(&self) -> Option<Panel> {
        // A route that stays at the entrance has nothing to show.
        self.misstep.as_ref().or(self.walked.get(1))?;
        let from = self.walked.last().copied().or(self.misstep)?;
        let misstep = self.misstep.map(|to| Step { from, to, number: Some(self.walked.len()) });
        Some(Panel {
            title: "the output's route",
            meaning: Meaning::Claimed,
            steps: numbered(&self.walked),
            misstep,
        })
    }

    fn legend(&self) -> Vec<(PictureSpan, &'static str)> {
        let has_signs = !self.maze.signposts().is_empty();
        let has_numbers = !self.right.is_empty() || self.walked.len() > 1;
        let entries = [
            (true, "IN", Meaning::Focus, "entrance"),
            (has_signs, "NLF", Meaning::Plain, "arriving northwards, go left or forward"),
            (has_numbers, "3→", Meaning::Right, "step 3"),
            (self.misstep.is_some(), panel::MISSTEP, Meaning::Wrong, "first bad step"),
        ];
        let used = entries.into_iter().filter(|entry| entry.0);
        used.map(|(_, symbol, meaning, words)| (PictureSpan::new(symbol, meaning), words)).collect()
    }

    fn ground(&self) -> Ground {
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

fn numbered(route: &[Intersection]) -> Vec<Step> {
    route
        .windows(2)
        .zip(1..)
        .map(|(pair, number)| Step { from: pair[0], to: pair[1], number: Some(number) })
        .collect()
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

fn steps(route: &[Intersection]) -> String {
    count(route.len() as u64 - 1, "step")
}

/// The rows and the columns that hold all of `places`.
fn extent<'a>(
    places: impl IntoIterator<Item = &'a Intersection, IntoIter: Clone> + Copy,
) -> [RangeInclusive<u8>; 2] {
    [Intersection::row, Intersection::column].map(|part| {
        let parts = places.into_iter().copied().map(part);
        parts.clone().min().unwrap_or(1)..=parts.max().unwrap_or(1)
    })
}

fn cell(at: Intersection) -> Position {
    (at.row().into(), at.column().into())
}
