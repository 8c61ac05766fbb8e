//! Reads what an output says of each maze, in any spacing.

use super::maze::Maze;
use super::route::NO_SOLUTION;
use super::signs::Intersection;
use crate::text::{is_space, line_at, quote, run_of, words};

/// What an output says of one maze.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Claim {
    /// Its intersections, up to the first that is unreadable or off the grid.
    Route(Vec<Intersection>),
    NoSolution,
    Unreadable,
}

/// What `output` says of each of `mazes`, as far as that can be made out.
pub fn read_claims(mazes: &[Maze], output: &[u8]) -> Vec<Claim> {
    let mut reader = ClaimReader::new(output);
    let mut read = |index: usize| {
        let entry = reader.read(&mazes[index], mazes.get(index + 1));
        if let (Some(_), Some(next)) = (&entry.flaw, mazes.get(index + 1)) {
            reader.skip_to(next);
        }
        entry.claim
    };
    (0..mazes.len()).map(&mut read).collect()
}

/// One maze's part of an output.
pub(super) struct ClaimedRoute {
    pub claim: Claim,
    /// Why it could not be read to its end.
    pub flaw: Option<String>,
    /// The offset of each intersection of the route, and then of the place where the reading ended.
    offsets: Vec<usize>,
}

impl ClaimedRoute {
    /// The line of `output` with the intersection of that index, or else the one where the entry ends.
    pub fn line(&self, output: &[u8], index: usize) -> usize {
        line_at(output, self.offsets.get(index).or(self.offsets.last()).copied().unwrap_or(0))
    }
}

pub(super) struct ClaimReader<'a> {
    text: &'a [u8],
    /// The end of the last thing read.
    at: usize,
}

impl<'a> ClaimReader<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// Reads the name and the route of `maze`, which `next` follows.
    pub fn read(&mut self, maze: &Maze, next: Option<&Maze>) -> ClaimedRoute {
        let mut offsets = Vec::new();
        let (claim, flaw) = if !self.take_words(&maze.name) {
            (Claim::Unreadable, Some(self.expected("its name")))
        } else if self.take_words(NO_SOLUTION.as_bytes()) {
            (Claim::NoSolution, self.leftover(next, "the end of the line"))
        } else {
            let mut stops = Vec::new();
            while !(self.follows_line_feed() && self.is_at(next)) {
                let start = self.upcoming();
                let Some(stop) = self.take_stop() else { break };
                stops.push(stop);
                offsets.push(start);
            }
            if stops.is_empty() {
                (Claim::Unreadable, Some(self.expected(&format!("a route or `{NO_SOLUTION}`"))))
            } else {
                (Claim::Route(stops), self.leftover(next, "an intersection from (1,1) to (9,9)"))
            }
        };
        offsets.push(if flaw.is_some() { self.upcoming() } else { self.at });
        ClaimedRoute { claim, flaw, offsets }
    }

    /// The line of whatever is left of the text, and its quotation.
    pub fn surplus(&self) -> Option<(usize, String)> {
        let start = self.upcoming();
        (start < self.text.len()).then(|| (line_at(self.text, start), self.found()))
    }

    /// The offset of the next thing that is not white space.
    fn upcoming(&self) -> usize {
        self.at + run_of(&self.text[self.at..], is_space)
    }

    /// Whether the next thing starts its line, as a name does and an intersection does not.
    fn follows_line_feed(&self) -> bool {
        self.text[..self.upcoming()].ends_with(b"\n")
    }

    fn is_at(&self, maze: Option<&Maze>) -> bool {
        maze.is_some_and(|maze| Self { ..*self }.take_words(&maze.name))
    }

    /// Complains of what follows an answer, if that is not the next maze's and seems a part of this one.
    fn leftover(&self, next: Option<&Maze>, what: &str) -> Option<String> {
        let start = self.upcoming();
        let first = *self.text.get(start)?;
        let belongs = first == b'(' || !self.text[self.at..start].contains(&b'\n');
        (belongs && !self.is_at(next)).then(|| self.expected(what))
    }

    fn expected(&self, what: &str) -> String {
        format!("expected {what}, found {}", self.found())
    }

    fn found(&self) -> String {
        match &self.text[self.upcoming()..] {
            [] => "the end of the output".into(),
            rest => quote(rest[..run_of(rest, |byte| byte != b'\n')].trim_ascii_end()),
        }
    }

    /// Passes `token` and the white space before it, if it comes next.
    fn take(&mut self, token: &[u8]) -> bool {
        let start = self.upcoming();
        let found = self.text[start..].starts_with(token);
        if found {
            self.at = start + token.len();
        }
        found
    }

    /// Passes the words of `phrase`, if they come next. A route may follow without a space.
    fn take_words(&mut self, phrase: &[u8]) -> bool {
        let mut ahead = Self { ..*self };
        let found = words(phrase).all(|word| {
            ahead.take(word) && ahead.text.get(ahead.at).is_none_or(|&next| is_space(next) || next == b'(')
        });
        if found {
            *self = ahead;
        }
        found
    }

    fn take_stop(&mut self) -> Option<Intersection> {
        let mut ahead = Self { ..*self };
        let mut digit_after = |mark: &[u8]| {
            ahead.take(mark).then_some(())?;
            ahead.at = ahead.upcoming() + 1;
            ahead.text.get(ahead.at - 1)?.checked_sub(b'0')
        };
        let stop = Intersection::new(digit_after(b"(")?, digit_after(b",")?)?;
        ahead.take(b")").then(|| *self = ahead)?;
        Some(stop)
    }

    /// Skips lines until one starts with the name of `maze`.
    fn skip_to(&mut self, maze: &Maze) {
        while self.at < self.text.len() && !self.is_at(Some(maze)) {
            let start = self.upcoming();
            self.at = start + run_of(&self.text[start..], |byte| byte != b'\n');
        }
    }
}
