//! Draws a maze with its signs, a right route, and the output's route up to its first bad step.

mod analysis;
mod panel;

use super::Abbott;
use super::claim::{Claim, read_claims};
use super::maze::Maze;
use super::signs::Intersection;
use crate::builtin::common::draw::Draw;
use crate::problem::{Caption, Meaning, Picture, Scene, Track};
use analysis::{MazeAnalysis, cell, extent};

/// Columns between two panels.
const GAP: usize = 4;

impl Draw for Abbott {
    type Claim = Claim;

    fn claims(mazes: &[Maze], output: &[u8]) -> Vec<Claim> {
        read_claims(mazes, output)
    }

    fn picture(maze: &Maze, claim: Option<&Claim>) -> Picture {
        let analysis = MazeAnalysis::new(maze, claim);
        let mut canvas = analysis.right_panel().draw(&analysis, extent(&analysis.used));
        if let Some(panel) = analysis.claimed_panel() {
            if 2 * canvas.width() + GAP <= Picture::WIDTH {
                canvas.paste(canvas.width() + GAP, 0, &panel.draw(&analysis, extent(&analysis.used)));
            } else {
                // The whole maze is above, so there is no need to repeat what the route never reaches.
                canvas.paste(0, canvas.height() + 1, &panel.draw(&analysis, extent(&analysis.claimed())));
            }
        }
        Picture {
            title: analysis.title(),
            lines: canvas.into_lines(),
            legend: analysis.legend(),
            caption: analysis.caption,
        }
    }

    fn scene(maze: &Maze, claim: Option<&Claim>) -> Scene {
        let analysis = MazeAnalysis::new(maze, claim);
        let track = |name, meaning, stops: &[Intersection]| {
            (!stops.is_empty()).then(|| Track {
                name,
                meaning,
                cells: stops.iter().copied().map(cell).collect(),
                length: None,
            })
        };
        let claimed = analysis.claimed();
        let tracks = [
            track("right route", Meaning::Right, &analysis.right),
            track("output", Meaning::Claimed, &claimed),
        ];
        let last = analysis.right.len().max(claimed.len()).saturating_sub(1);
        let remark = analysis.misstep.map(|at| Caption {
            at: cell(at),
            steps: analysis.walked.len()..=last,
            meaning: Meaning::Wrong,
            text: "The output has taken a bad step.",
        });
        let labels = if maze.entrance() == maze.goal() {
            vec![(cell(maze.goal()), "IN, GOAL")]
        } else {
            vec![(cell(maze.entrance()), "IN"), (cell(maze.goal()), "GOAL")]
        };
        Scene {
            title: analysis.title(),
            ground: analysis.ground(),
            labels,
            tracks: tracks.into_iter().flatten().collect(),
            remarks: remark.into_iter().collect(),
            step_noun: "step",
            steps: 0..=last,
            deciding: last,
            caption: analysis.caption,
        }
    }
}
