//! The quick way through a line of signs of which nothing is to be said, as of nearly all.
//!
//! A sign's length is as good as random, so it is looked up, which spares a mispredicted branch.

use super::{Intersection, Sign, Signpost, Turn};
use crate::problem::Direction;

/// What a byte stands for as a direction, and as a turn: its place in [`Turn::ALL`], or else 3.
static LETTERS: [(Option<Direction>, u8); 256] = {
    let mut letters = [(None, 3); 256];
    let mut byte = 0;
    while byte < 256 {
        letters[byte].0 = Direction::from_letter(byte as u8 as char);
        if let Some(turn) = Turn::from_letter(byte as u8 as char) {
            letters[byte].1 = turn as u8;
        }
        byte += 1;
    }
    letters
};

/// For three bytes as turns, two bits each, a sign with those up to the first that is not a new one.
static TURNS: [Sign; 64] = {
    let mut signs = [Sign::empty(Direction::North); 64];
    let mut code = 0;
    while code < 64 {
        let mut rest = code | 3 << 6;
        while rest & 3 != 3 && signs[code].add(Turn::ALL[rest & 3]) {
            rest >>= 2;
        }
        code += 1;
    }
    signs
};

/// For each intersection and direction of travel, a bit for each turn that stays on the grid.
static INWARD: [[u8; 4]; 81] = {
    let mut inward = [[0; 4]; 81];
    let mut i = 0;
    while i < 81 * 12 {
        let (at, heading, turn) = (i / 12, i / 3 % 4, i % 3);
        if Intersection::from_index(at).step(Turn::ALL[turn].apply(Direction::ALL[heading])).is_some() {
            inward[at][heading] |= 1 << turn;
        }
        i += 1;
    }
    inward
};

impl Signpost {
    /// The signpost of `line`, if that is legal and in clean form.
    #[inline]
    pub(in crate::builtin::abbott) fn from_clean(line: &[u8]) -> Option<Self> {
        let [row, b' ', column, b' ', rest @ ..] = line else { return None };
        let at = Intersection::new(row.wrapping_sub(b'0'), column.wrapping_sub(b'0'))?;
        let (mut post, mut rest) = (Self::new(at, []), rest);
        // Once a direction has had its sign, no turn is left for another.
        let mut free = INWARD[at.index()];
        while let &[heading, a, b, c, ..] = rest {
            let letter = |byte: u8| LETTERS[usize::from(byte)];
            let code = letter(a).1 | letter(b).1 << 2 | letter(c).1 << 4;
            let sign = Sign { heading: letter(heading).0?, ..TURNS[usize::from(code) % 64] };
            if sign.set == 0 || sign.set & !std::mem::take(&mut free[sign.heading as usize]) != 0 {
                return None;
            }
            post.signs[usize::from(post.len)] = sign;
            post.len += 1;
            rest = rest[1 + usize::from(sign.len)..].strip_prefix(b" ")?;
        }
        (rest == b"*" && post.len > 0).then_some(post)
    }
}
