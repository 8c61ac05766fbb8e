//! One maze, as it is written.

use std::borrow::Cow;

use super::signs::{Intersection, Signpost, Turn};
use crate::problem::Direction;

/// A maze. Signposts, signs and turns keep the order in which they are written.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Maze {
    /// Bytes, since an answer must repeat a name in whatever encoding it came.
    pub(crate) name: Vec<u8>,
    pub(crate) entrance: Intersection,
    pub(crate) heading: Direction,
    pub(crate) goal: Intersection,
    pub(crate) signposts: Vec<Signpost>,
}

/// One turn of one sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Arrow {
    pub at: Intersection,
    pub heading: Direction,
    pub turn: Turn,
}

impl Arrow {
    /// The intersection that it points to, unless that is off the grid.
    pub fn target(self) -> Option<Intersection> {
        self.at.step(self.turn.apply(self.heading))
    }
}

impl Maze {
    /// A maze, legal or not, whose walker leaves `entrance` in the direction `heading`.
    pub fn new(
        name: &str,
        entrance: Intersection,
        heading: Direction,
        goal: Intersection,
        signposts: impl IntoIterator<Item = Signpost>,
    ) -> Self {
        Self { name: name.into(), entrance, heading, goal, signposts: signposts.into_iter().collect() }
    }

    /// Its name, with U+FFFD for any bytes that are not UTF-8.
    pub fn name(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.name)
    }

    /// Where the walker starts.
    pub fn entrance(&self) -> Intersection {
        self.entrance
    }

    /// The direction of the first step.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// Where the walker is to arrive.
    pub fn goal(&self) -> Intersection {
        self.goal
    }

    /// Its lines of signs.
    pub fn signposts(&self) -> &[Signpost] {
        &self.signposts
    }

    /// Every turn of every sign, as they are written.
    pub(crate) fn arrows(&self) -> impl Iterator<Item = Arrow> {
        self.signposts.iter().flat_map(|post| {
            post.signs().iter().flat_map(|sign| {
                sign.turns().iter().map(|&turn| Arrow { at: post.at(), heading: sign.heading(), turn })
            })
        })
    }

    /// Whether the statement allows it: a name of 1 to 20 letters and digits other than `END`, no
    /// intersection listed twice or without a sign, and no first step or arrow that leaves the grid.
    pub fn is_legal(&self) -> bool {
        let mut listed = [false; 81];
        let mut is_new = |post: &Signpost| !std::mem::replace(&mut listed[post.at().index()], true);
        is_legal_name(&self.name)
            && self.entrance.step(self.heading).is_some()
            && self.signposts.iter().all(|post| is_new(post) && !post.signs().is_empty())
            && self.arrows().all(|arrow| arrow.target().is_some())
    }

    /// Appends its lines of input.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let place = |at: Intersection| [b'0' + at.row(), b' ', b'0' + at.column()];
        out.extend_from_slice(&self.name);
        out.push(b'\n');
        out.extend(place(self.entrance));
        out.extend([b' ', self.heading.letter() as u8, b' ']);
        out.extend(place(self.goal));
        out.push(b'\n');
        for post in &self.signposts {
            out.extend(place(post.at()));
            for sign in post.signs() {
                out.extend([b' ', sign.heading().letter() as u8]);
                out.extend(sign.turns().iter().map(|turn| turn.letter() as u8));
            }
            out.extend(*b" *\n");
        }
        out.extend(*b"0\n");
    }
}

pub(super) fn is_legal_name(name: &[u8]) -> bool {
    (1..=MAX_NAME).contains(&name.len()) && name.iter().all(u8::is_ascii_alphanumeric) && name != b"END"
}

/// The longest name that the statement allows.
pub(crate) const MAX_NAME: usize = 20;
