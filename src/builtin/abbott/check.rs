//! The checker: any shortest route is right, if it is printed as the statement says.

use super::claim::{Claim, ClaimReader, ClaimedRoute};
use super::maze::Maze;
use super::route::Printer;
use super::signs::Intersection;
use crate::error::{HelperError, Result, Role};
use crate::text::{self, Comparison, Judgement, Mismatch, Mode, count, quote};

/// Judges an output that differs from the answer.
pub fn judge(mazes: &[Maze], answer: &[u8], output: &[u8], how: &Comparison) -> Result<Judgement> {
    // A user's reference may break ties in its own way. It may also be wrong, and then nothing can
    // be held against an output for differing from it.
    let reference = reprint(mazes, answer).map_err(|mismatch| HelperError {
        role: Role::Reference,
        what: format!("gave a wrong answer: {}", mismatch.message),
        seed: None,
        stderr: Vec::new(),
    })?;
    let reprinted = match reprint(mazes, output) {
        Ok(reprinted) => reprinted,
        Err(mismatch) => return Ok(Judgement::Wrong(mismatch)),
    };

    let model = if how.mode == Mode::Exact { answer } else { &reprinted.bytes };
    let layout = if how.mode == Mode::Exact { &reference } else { &reprinted };
    let same_routes = reprinted.bytes == reference.bytes;
    Ok(match text::compare_by_instance(model, output, how, |line| layout.maze_at(line)) {
        Judgement::Right | Judgement::RightOtherwise if same_routes => Judgement::Right,
        Judgement::Right | Judgement::RightOtherwise => Judgement::RightOtherwise,
        Judgement::Wrong(mut mismatch) if how.mode == Mode::Exact && !same_routes => {
            mismatch.message.push_str(", although every route is a shortest one");
            Judgement::Wrong(mismatch)
        }
        // Words differ where `(1, 2)` stands for `(1,2)`, but all that is wrong with it is a space.
        Judgement::Wrong(mut mismatch) => {
            mismatch.message.push_str(" only in spacing");
            Judgement::Misspaced(mismatch)
        }
        other => other,
    })
}

/// A right output, laid out as the statement says.
pub struct Reprinted {
    pub bytes: Vec<u8>,
    /// The offset at which each maze's part ends.
    ends: Vec<usize>,
}

impl Reprinted {
    /// The index of the maze that has the line of that number.
    fn maze_at(&self, line: usize) -> Option<usize> {
        let end = memchr::memchr_iter(b'\n', &self.bytes).nth(line - 1)?;
        Some(self.ends.partition_point(|&maze_end| maze_end <= end))
    }
}

/// Walks and measures every route of `output`, whatever its spacing.
pub fn reprint(mazes: &[Maze], output: &[u8]) -> Result<Reprinted, Mismatch> {
    let mut reader = ClaimReader::new(output);
    if !mazes.is_empty() && reader.surplus().is_none() {
        return Err(Mismatch { message: "there is no output".into(), line: Some(1), instance: Some(0) });
    }
    let mut reprinted = Reprinted { bytes: Vec::with_capacity(output.len()), ends: Vec::new() };
    for (index, maze) in mazes.iter().enumerate() {
        let entry = reader.read(maze, mazes.get(index + 1));
        let stops = verify(maze, &entry).map_err(|(stop, reason)| Mismatch {
            message: format!("maze {}: {reason}", quote(&maze.name)),
            line: Some(entry.line(output, stop)),
            instance: Some(index),
        })?;
        let mut printer = Printer::new(&maze.name, &mut reprinted.bytes);
        stops.iter().for_each(|&stop| printer.push(stop));
        printer.finish();
        reprinted.ends.push(reprinted.bytes.len());
    }
    match reader.surplus() {
        None => Ok(reprinted),
        Some((line, found)) => Err(Mismatch {
            line: Some(line),
            ..Mismatch::new(format!("expected the end of the output after the last maze, found {found}"))
        }),
    }
}

/// The intersections of a right entry; none if there is no route. For a wrong one, the index of
/// the intersection at fault and the reason.
fn verify<'a>(maze: &Maze, entry: &'a ClaimedRoute) -> Result<&'a [Intersection], (usize, String)> {
    let stops = match &entry.claim {
        Claim::Route(stops) => &stops[..],
        Claim::NoSolution | Claim::Unreadable => &[],
    };
    let mut shortest = 0;
    maze.search(|_| shortest += 1);

    // A route that could not be read to its end is not blamed for ending where the reading did.
    let bad_step = maze.walk(stops).err().filter(|_| !stops.is_empty());
    match (bad_step, &entry.flaw) {
        (Some(bad), flaw) if flaw.is_none() || bad.index() < stops.len() => {
            let aside = if shortest == 0 { "; no route exists" } else { "" };
            Err((bad.index(), format!("{bad}{aside}")))
        }
        (_, Some(flaw)) => Err((stops.len(), flaw.clone())),
        _ if stops.len() == shortest => Ok(stops),
        _ if stops.is_empty() => {
            Err((0, format!("a route exists, of {}", count(shortest as u64, "intersection"))))
        }
        _ => {
            let length = count(stops.len() as u64, "intersection");
            Err((0, format!("a legal route of {length}, but {shortest} will do")))
        }
    }
}

#[cfg(test)]
mod tests;
