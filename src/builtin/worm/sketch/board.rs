//! The board in characters, just before the deciding move.

use super::analysis::{GameAnalysis, ground};
use crate::builtin::worm::body::{LENGTH, SIDE, Square};
use crate::problem::{Canvas, Direction, Ground, Meaning, PictureSpan};

/// Columns a square: room for its number above it, and for brackets around it.
const PITCH: usize = 3;
/// Columns for the row numbers.
const MARGIN: usize = 3;

const FREE: &str = "·";
const VACATED: &str = "∘";
const WALL: &str = "###";

type Legend = Vec<(PictureSpan, &'static str)>;

struct Board {
    canvas: Canvas,
    ground: Ground,
}

pub fn draw(analysis: &GameAnalysis) -> (Vec<Vec<PictureSpan>>, Legend) {
    let (body, target) = (analysis.body(), analysis.target());
    let mut board = Board { canvas: Canvas::default(), ground: ground(&[body, &[target]].concat()) };
    board.floor();
    let mut legend = vec![
        (PictureSpan::new("H", Meaning::Focus), "head"),
        (PictureSpan::new("T", Meaning::Focus), "tail"),
        (PictureSpan::new("─→─", Meaning::Right), "body, before the move"),
    ];

    let vacated = analysis.vacated().iter().filter(|square| !body.contains(square));
    if vacated.clone().any(|&square| board.shows(square)) {
        legend.push((PictureSpan::new(VACATED, Meaning::Plain), "left earlier"));
    }
    vacated.for_each(|&square| board.put(square, 1, VACATED, Meaning::Plain));
    board.worm(body);

    let meaning = if analysis.crash().is_some() { Meaning::Wrong } else { Meaning::Focus };
    board.put(target, 0, "[", meaning);
    board.put(target, 2, "]", meaning);
    legend.push((PictureSpan::new("[ ]", meaning), "where the head goes"));
    if !board.ground.walls.is_empty() {
        legend.push((PictureSpan::new(WALL, Meaning::Plain), "off the board"));
    }
    (board.canvas.into_lines(), legend)
}

impl Board {
    fn shows(&self, square: Square) -> bool {
        self.ground.rows.contains(&square.row) && self.ground.columns.contains(&square.column)
    }

    fn x(&self, column: i32) -> usize {
        MARGIN + PITCH * column.abs_diff(*self.ground.columns.start()) as usize
    }

    fn y(&self, row: i32) -> usize {
        1 + row.abs_diff(*self.ground.rows.start()) as usize
    }

    /// Writes from `offset` columns into the square, if that is in view.
    fn put(&mut self, square: Square, offset: usize, text: &str, meaning: Meaning) {
        if self.shows(square) {
            self.canvas.write(self.x(square.column) + offset, self.y(square.row), text, meaning);
        }
    }

    fn floor(&mut self) {
        let (rows, columns) = (self.ground.rows.clone(), self.ground.columns.clone());
        let on_board = |place: &i32| (1..=SIDE).contains(place);
        for column in columns.clone().filter(on_board) {
            self.canvas.write(self.x(column), 0, &format!("{column:2}"), Meaning::Faint);
        }
        for row in rows.clone().filter(on_board) {
            self.canvas.write(0, self.y(row), &format!("{row:2}"), Meaning::Faint);
        }
        for square in rows.flat_map(|row| columns.clone().map(move |column| Square { row, column })) {
            if square.is_on_board() {
                self.put(square, 1, FREE, Meaning::Faint);
            } else {
                self.put(square, 0, WALL, Meaning::Plain);
            }
        }
    }

    fn worm(&mut self, body: &[Square]) {
        let towards = |from: Square, to: Option<&Square>| {
            Direction::ALL.into_iter().find(|&direction| Some(&from.step(direction)) == to)
        };
        for (index, &square) in body.iter().enumerate() {
            let back = towards(square, body[..index].last());
            let on = towards(square, body.get(index + 1));
            self.put(square, 1, segment(back, on), Meaning::Right);
            for (side, offset) in [(Direction::West, 0), (Direction::East, 2)] {
                if [back, on].contains(&Some(side)) {
                    self.put(square, offset, "─", Meaning::Right);
                }
            }
        }
        self.put(body[0], 1, "T", Meaning::Focus);
        self.put(body[LENGTH - 1], 1, "H", Meaning::Focus);
    }
}

/// A square of the body, by the sides on which its neighbours towards the tail and the head lie.
fn segment(back: Option<Direction>, on: Option<Direction>) -> &'static str {
    use Direction::{East, North, South, West};
    let joins = |side| [back, on].contains(&Some(side));
    match on {
        _ if joins(North) && joins(East) => "└",
        _ if joins(North) && joins(West) => "┘",
        _ if joins(South) && joins(East) => "┌",
        _ if joins(South) && joins(West) => "┐",
        Some(North) => "↑",
        Some(South) => "↓",
        Some(West) => "←",
        Some(East) | None => "→",
    }
}
