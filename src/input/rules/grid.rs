//! Promises about a matrix or a map as a whole.

use super::graph::Parts;
use super::measure::Measure;
use crate::input::syntax::Grammar;
use crate::input::table::{Cell, FieldId, Path, Table, groups, lookup, values};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    Symmetric,
    /// Off the diagonal, entries (i, j) and (j, i) differ, as in a tournament.
    Lopsided,
    Diagonal(i128),
    Border(i128),
    /// The measure is zero down every column.
    Columns(Measure),
    /// No entry is more than the two of a detour together.
    Metric,
    /// All squares but those of this value hang together.
    OpenAround(i128),
    /// The squares of this value hang together.
    OnePiece(i128),
    /// Steps right and down lead from the first square to the last, and avoid this value.
    Descent(i128),
    /// A path that avoids `wall` joins the squares with these values, or else the first and the last.
    Passage {
        wall: i128,
        ends: Option<(i128, i128)>,
    },
}

impl Pattern {
    /// `cells` are one grid, whose rows are the runs at `depth`.
    pub fn holds(self, cells: &[Cell], depth: usize) -> bool {
        let rows: Vec<Vec<i128>> = groups(cells, depth).map(values).collect();
        let (height, width) = (rows.len(), rows[0].len());
        if rows.iter().any(|row| row.len() != width) {
            return false;
        }
        let mut squares = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
        let is_square = height == width;
        match self {
            Self::Symmetric => is_square && squares.all(|(i, j)| rows[i][j] == rows[j][i]),
            Self::Lopsided => is_square && squares.all(|(i, j)| i == j || rows[i][j] != rows[j][i]),
            Self::Diagonal(value) => is_square && (0..height).all(|i| rows[i][i] == value),
            Self::Border(value) => squares.all(|(i, j)| {
                rows[i][j] == value || (1..height - 1).contains(&i) && (1..width - 1).contains(&j)
            }),
            Self::Columns(measure) => {
                (0..width).all(|j| measure.of(&rows.iter().map(|row| row[j]).collect::<Vec<_>>()) == 0)
            }
            Self::Metric => {
                is_square
                    && squares.all(|(i, j)| (0..width.min(64)).all(|k| rows[i][j] <= rows[i][k] + rows[k][j]))
            }
            Self::OpenAround(wall) => {
                are_joined(cells, width, |value| value != wall, |_, value| value != wall)
            }
            Self::Descent(wall) => {
                let mut reached: Vec<bool> = (0..width).map(|j| j == 0).collect();
                for (i, j) in squares {
                    reached[j] = rows[i][j] != wall && (reached[j] || j > 0 && reached[j - 1]);
                }
                reached[width - 1]
            }
            Self::OnePiece(piece) => {
                are_joined(cells, width, |value| value == piece, |_, value| value == piece)
            }
            Self::Passage { wall, ends } => are_joined(
                cells,
                width,
                |value| value != wall,
                |index, value| match ends {
                    Some((start, goal)) => value == start || value == goal,
                    None => index == 0 || index == cells.len() - 1,
                },
            ),
        }
    }
}

/// Whether steps between open squares lead from each wanted square to every other.
fn are_joined(
    cells: &[Cell],
    width: usize,
    open: impl Fn(i128) -> bool,
    wanted: impl Fn(usize, i128) -> bool,
) -> bool {
    let mut parts = Parts::new(cells.len());
    for index in (0..cells.len()).filter(|&index| open(cells[index].value)) {
        let left = (index % width > 0).then(|| index - 1);
        for next in
            [left, index.checked_sub(width)].into_iter().flatten().filter(|&next| open(cells[next].value))
        {
            parts.join(index, next);
        }
    }
    let mut roots =
        (0..cells.len()).filter(|&index| wanted(index, cells[index].value)).map(|index| parts.root(index));
    let first = roots.next();
    roots.all(|root| Some(root) == first)
}

/// What the grid holds at each place that a row and a column field name, or `None` off the grid.
pub fn named_squares(
    grammar: &Grammar,
    table: &Table,
    grid: FieldId,
    place: [FieldId; 2],
    base: i128,
) -> impl Iterator<Item = Option<i128>> {
    let depth = grammar.depth(grid);
    let turn = move |cell: &Cell| usize::try_from(cell.value - base).ok().filter(|&turn| turn < Path::LIMIT);
    table.columns[place[0]].iter().zip(&table.columns[place[1]]).map(move |(row, column)| {
        let at = row.at.up_to(depth - 2).with(depth - 1, turn(row)?).with(depth, turn(column)?);
        lookup(&table.columns[grid], depth, at)
    })
}
