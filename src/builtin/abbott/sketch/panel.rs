//! A maze in characters: a box of signs for each intersection, and numbered steps between them.
//!
//! Each corridor has a lane for either direction. A shortest route never takes a lane twice, so
//! one number a lane tells the whole of it, however often it crosses itself.

use std::ops::RangeInclusive;

use super::analysis::MazeAnalysis;
use crate::builtin::abbott::signs::{Intersection, SIDE, Sign};
use crate::problem::{Canvas, Direction, Meaning, Picture, PictureSpan};

pub const MISSTEP: &str = "✗";

/// Columns for a box: the longest sign between two sides.
const BOX: usize = 6;
/// Columns for the row numbers, and lines for the title and the column numbers.
const MARGIN: usize = 2;

/// One route through the maze.
pub struct Panel {
    pub title: &'static str,
    pub meaning: Meaning,
    pub steps: Vec<Step>,
    pub misstep: Option<Step>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub from: Intersection,
    pub to: Intersection,
    pub number: Option<usize>,
}

impl Step {
    fn heading(self) -> Option<Direction> {
        self.from.direction_to(self.to)
    }
}

/// Where everything goes. It does not depend on the panel, so that two panels line up.
struct Layout {
    rows: RangeInclusive<u8>,
    columns: RangeInclusive<u8>,
    /// Of the highest step number.
    digits: usize,
    /// Columns between two boxes.
    corridor: usize,
    /// By row: the line of its boxes' top sides, and the lines within them.
    bands: [(usize, usize); SIDE as usize + 1],
}

impl Layout {
    fn new(analysis: &MazeAnalysis, [rows, columns]: [RangeInclusive<u8>; 2]) -> Self {
        let digits = analysis.right.len().saturating_sub(1).max(analysis.walked.len()).to_string().len();
        let room = (Picture::WIDTH - MARGIN - BOX * columns.len()) / (columns.len() - 1).max(1);

        let mut bands = [(0, 0); _];
        let mut top = MARGIN;
        for row in rows.clone() {
            let signs = analysis
                .used
                .iter()
                .filter(|at| at.row() == row && columns.contains(&at.column()))
                .map(|&at| analysis.signs(at).len());
            // Two lanes need two lines. A row without a box takes one line in all.
            let inside = signs.max().map(|most| most.max(2));
            bands[usize::from(row)] = inside.map_or((top - 1, 0), |inside| (top, inside));
            top += inside.map_or(1, |inside| inside + 3);
        }
        Self { rows, columns, digits, corridor: room.min(digits + 2), bands }
    }

    fn x(&self, column: u8) -> usize {
        MARGIN + usize::from(column - self.columns.start()) * (BOX + self.corridor)
    }

    /// The left column and the top line of a box, and the lines within it.
    fn place(&self, at: Intersection) -> (usize, usize, usize) {
        let (top, inside) = self.bands[usize::from(at.row())];
        (self.x(at.column()), top, inside)
    }
}

impl Panel {
    /// Draws the rows and columns of `extent`, which must hold all the steps.
    pub fn draw(&self, analysis: &MazeAnalysis, extent: [RangeInclusive<u8>; 2]) -> Canvas {
        let layout = Layout::new(analysis, extent);
        let mut canvas = Canvas::default();
        canvas.write(MARGIN, 0, self.title, self.meaning);
        for column in layout.columns.clone() {
            canvas.write(layout.x(column) + 2, 1, &column.to_string(), Meaning::Faint);
        }
        for at in Intersection::all()
            .filter(|at| layout.rows.contains(&at.row()) && layout.columns.contains(&at.column()))
        {
            let (x, top, _) = layout.place(at);
            canvas.write(0, top + 1, &at.row().to_string(), Meaning::Faint);
            if analysis.used.contains(&at) {
                self.draw_box(&mut canvas, &layout, analysis, at);
            } else {
                canvas.write(x + 2, top + 1, "·", Meaning::Faint);
            }
        }
        // Backwards, so that a lane which a roundabout route takes twice shows its first number.
        for &step in self.steps.iter().rev() {
            draw_step(&mut canvas, &layout, step, None, self.meaning);
        }
        if let Some(step) = self.misstep {
            draw_step(&mut canvas, &layout, step, Some(MISSTEP), Meaning::Wrong);
        }
        canvas
    }

    fn draw_box(&self, canvas: &mut Canvas, layout: &Layout, analysis: &MazeAnalysis, at: Intersection) {
        let (x, top, inside) = layout.place(at);
        let bottom = top + inside + 1;
        canvas.write(x, top, "┌────┐", Meaning::Faint);
        (top + 1..bottom).for_each(|y| canvas.write(x, y, "│    │", Meaning::Faint));
        canvas.write(x, bottom, "└────┘", Meaning::Faint);
        if at == analysis.maze.entrance() {
            canvas.write(x + 2, top, "IN", Meaning::Focus);
        }
        if at == analysis.maze.goal() {
            canvas.write(x + 1, bottom, "GOAL", Meaning::Focus);
        }
        for (y, sign) in (top + 1..).zip(analysis.signs(at)) {
            let letters =
                [sign.heading().letter()].into_iter().chain(sign.turns().iter().map(|turn| turn.letter()));
            canvas.write(x + 1, y, &String::from_iter(letters), self.meaning_of(at, sign));
        }
    }

    /// A sign stands out if the route reads it.
    fn meaning_of(&self, at: Intersection, sign: Sign) -> Meaning {
        let reads = |step: &Step| step.to == at && step.heading() == Some(sign.heading());
        if self.misstep.is_some() && self.steps.last().is_some_and(reads) {
            Meaning::Wrong
        } else if self.steps.iter().any(reads) {
            self.meaning
        } else {
            Meaning::Plain
        }
    }
}

/// Draws a step in its lane, with `tip` in place of the arrowhead. One that has no lane, because
/// it joins no neighbours, is marked on the corner of the box where it ends.
fn draw_step(canvas: &mut Canvas, layout: &Layout, step: Step, tip: Option<&str>, meaning: Meaning) {
    let number = step.number.map(|number| number.to_string()).unwrap_or_default();
    let (x, top, inside) = layout.place(step.to);
    let shaft = layout.corridor - 1;
    // In the widest mazes, a long number pushes its arrowhead onto the side of the box.
    let overhang = number.len().saturating_sub(shaft);
    let (x, y, text) = match step.heading() {
        Some(Direction::East) => {
            (x - layout.corridor, top + 1, format!("{number:─>shaft$}{}", tip.unwrap_or("→")))
        }
        Some(Direction::West) => {
            (x + BOX - overhang, top + 2, format!("{}{number:─<shaft$}", tip.unwrap_or("←")))
        }
        Some(Direction::South) => (x + 1 - number.len(), top - 1, format!("{number}{}", tip.unwrap_or("↓"))),
        Some(Direction::North) => {
            (x + BOX - 1 - layout.digits, top + inside + 2, format!("{}{number}", tip.unwrap_or("↑")))
        }
        None => (x, top, MISSTEP.to_owned()),
    };
    canvas.write(x, y, &text, meaning);
}

impl MazeAnalysis<'_> {
    pub fn right_panel(&self) -> Panel {
        let ways = self.open_ways.iter().map(|&[from, to]| Step { from, to, number: None });
        let (title, steps) = if self.right.is_empty() {
            ("every open way", ways.collect())
        } else {
            ("a right route", numbered(&self.right))
        };
        Panel { title, meaning: Meaning::Right, steps, misstep: None }
    }

    pub fn claimed_panel(&self) -> Option<Panel> {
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

    pub fn legend(&self) -> Vec<(PictureSpan, &'static str)> {
        let has_signs = !self.maze.signposts().is_empty();
        let has_numbers = !self.right.is_empty() || self.walked.len() > 1;
        let entries = [
            (true, "IN", Meaning::Focus, "entrance"),
            (has_signs, "NLF", Meaning::Plain, "arriving northwards, go left or forward"),
            (has_numbers, "3→", Meaning::Right, "step 3"),
            (self.misstep.is_some(), MISSTEP, Meaning::Wrong, "first bad step"),
        ];
        let used = entries.into_iter().filter(|entry| entry.0);
        used.map(|(_, symbol, meaning, words)| (PictureSpan::new(symbol, meaning), words)).collect()
    }
}

pub fn numbered(route: &[Intersection]) -> Vec<Step> {
    route
        .windows(2)
        .zip(1..)
        .map(|(pair, number)| Step { from: pair[0], to: pair[1], number: Some(number) })
        .collect()
}
