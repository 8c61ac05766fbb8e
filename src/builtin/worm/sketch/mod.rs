//! Draws a game at the move that decides it.

mod analysis;
mod board;

use super::Worm;
use super::body::LENGTH;
use super::game::{Game, MAX_MOVES};
use super::outcome::Outcome;
use crate::builtin::common::draw::Draw;
use crate::problem::{Meaning, Picture, Scene, Track};
use crate::text::count;
use analysis::{GameAnalysis, cell, ground};

impl Draw for Worm {
    /// `None` for a line that names no ending.
    type Claim = Option<Outcome>;

    fn claims(_: &[Game], output: &[u8]) -> Vec<Self::Claim> {
        let text = String::from_utf8_lossy(output).to_ascii_lowercase();
        text.lines().filter(|line| line.contains("worm")).map(read_claim).collect()
    }

    fn picture(game: &Game, claim: Option<&Self::Claim>) -> Picture {
        let analysis = GameAnalysis::new(game, claim);
        let (lines, legend) = board::draw(&analysis);
        let title = format!("move {} of {}", analysis.deciding, game.moves().len());
        Picture { title, lines, legend, caption: analysis.caption() }
    }

    fn scene(game: &Game, claim: Option<&Self::Claim>) -> Scene {
        let analysis = GameAnalysis::new(game, claim);
        // A game outside the statement may be of any length.
        let steps =
            analysis.deciding.saturating_sub(MAX_MOVES)..=analysis.last().min(analysis.deciding + MAX_MOVES);
        let squares = &analysis.path[*steps.start()..steps.end() + LENGTH];
        let cells = squares.iter().copied().map(cell).collect();
        Scene {
            title: count(game.moves().len() as u64, "move"),
            ground: ground(squares),
            labels: Vec::new(),
            tracks: vec![Track { name: "head", meaning: Meaning::Right, cells, length: Some(LENGTH) }],
            remarks: analysis.remarks(),
            step_noun: "move",
            steps,
            deciding: analysis.deciding,
            caption: analysis.caption(),
        }
    }
}

fn read_claim(line: &str) -> Option<Outcome> {
    let number = line.split(|letter: char| !letter.is_ascii_digit()).rfind(|digits| !digits.is_empty())?;
    let endings = [
        ("itself", Outcome::RanIntoItself as fn(usize) -> Outcome),
        ("board", Outcome::RanOffBoard),
        ("made", Outcome::Survived),
    ];
    let (_, ending) = endings.into_iter().find(|(word, _)| line.contains(word))?;
    number.parse().ok().map(ending)
}
