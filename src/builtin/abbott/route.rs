//! A route: how it is printed, and whether the signs allow it.

use super::maze::Maze;
use super::sign_table::SignTable;
use super::signs::{Intersection, Turn};
use crate::problem::Direction;

/// How many intersections a line of output holds.
pub const PER_LINE: usize = 10;
/// What is printed in place of a route.
pub const NO_SOLUTION: &str = "No Solution Possible";

/// A way through a maze.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Route {
    pub(super) stops: Vec<Intersection>,
}

impl Route {
    /// Every intersection in turn, from the entrance to the goal. There are at least two.
    pub fn intersections(&self) -> &[Intersection] {
        &self.stops
    }
}

/// Where a list of intersections stops being a route. It displays as the reason.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct BadStep {
    index: usize,
    reason: String,
}

impl BadStep {
    /// The index of the first intersection that the walker cannot reach as listed, which is also
    /// the number of the bad step. It is the list's length if the list ends away from the goal.
    pub fn index(&self) -> usize {
        self.index
    }
}

impl Maze {
    /// Walks `stops` from the entrance to the goal, by the signs. The route need not be a shortest one.
    ///
    /// # Errors
    /// The first step that breaks the rules.
    pub fn walk(&self, stops: &[Intersection]) -> Result<(), BadStep> {
        let bad = |index, reason| Err(BadStep { index, reason });
        let (entrance, goal) = (self.entrance, self.goal);
        let (Some(&first), Some(&last)) = (stops.first(), stops.last()) else {
            return bad(0, "the route is empty".into());
        };
        if first != entrance {
            return bad(0, format!("the route starts at {first}, but the entrance is {entrance}"));
        }
        let signs_allow = SignTable::of(self);
        let mut arrival = None;
        for (step, pair) in (1..).zip(stops.windows(2)) {
            match self.take_step(&signs_allow, arrival, pair[0], pair[1]) {
                Ok(heading) => arrival = Some(heading),
                Err(reason) => return bad(step, format!("step {step} {reason}")),
            }
        }
        if last != goal {
            return bad(stops.len(), format!("the route ends at {last}, but the goal is {goal}"));
        }
        if arrival.is_none() {
            return bad(1, "the route has no step, but the first step is always taken".into());
        }
        Ok(())
    }

    /// The direction of a step, or what is wrong with it. The first step has no `arrival`.
    fn take_step(
        &self,
        signs_allow: &SignTable,
        arrival: Option<Direction>,
        from: Intersection,
        to: Intersection,
    ) -> Result<Direction, String> {
        let Some(leaving) = from.direction_to(to) else {
            return Err(format!("goes from {from} to {to}, which are not neighbours"));
        };
        let Some(arrival) = arrival else {
            let (taken, given) = (leaving.letter(), self.heading.letter());
            return (taken == given)
                .then_some(leaving)
                .ok_or_else(|| format!("leaves the entrance heading {taken}, but must head {given}"));
        };
        let manner = match Turn::between(arrival, leaving) {
            Some(turn) if signs_allow.allows(from, arrival, turn) => return Ok(leaving),
            Some(Turn::Forward) => "straight on",
            Some(Turn::Left) => "by a left turn",
            Some(Turn::Right) => "by a right turn",
            None => "by turning back",
        };
        let open: Vec<String> = signs_allow.turns(from, arrival).map(|turn| turn.letter().into()).collect();
        let (open, heading) = (open.join(" or "), arrival.letter());
        Err(if open.is_empty() {
            format!("leaves {from} {manner}, but it has no sign for {heading}")
        } else {
            format!("leaves {from} {manner}, but its sign for {heading} allows only {open}")
        })
    }

    /// Appends its lines of output.
    pub(crate) fn write_answer(&self, out: &mut Vec<u8>) {
        let mut printer = Printer::new(&self.name, out);
        self.search(|stop| printer.push(stop));
        printer.finish();
    }
}

/// Appends a maze's name and then its route, an intersection at a time.
pub struct Printer<'a> {
    out: &'a mut Vec<u8>,
    printed: usize,
}

impl<'a> Printer<'a> {
    pub fn new(name: &[u8], out: &'a mut Vec<u8>) -> Self {
        out.extend_from_slice(name);
        Self { out, printed: 0 }
    }

    pub fn push(&mut self, stop: Intersection) {
        if self.printed.is_multiple_of(PER_LINE) {
            self.out.extend(*b"\n ");
        }
        self.out.extend([b' ', b'(', b'0' + stop.row(), b',', b'0' + stop.column(), b')']);
        self.printed += 1;
    }

    /// Ends the route. One without an intersection means that there is no solution.
    pub fn finish(self) {
        if self.printed == 0 {
            self.out.extend(*b"\n  ");
            self.out.extend_from_slice(NO_SOLUTION.as_bytes());
        }
        self.out.push(b'\n');
    }
}
