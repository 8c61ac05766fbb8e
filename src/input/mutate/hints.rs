//! Values to put into a test.

use crate::rng::Rng;

/// Values that the program cares about.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hints<'a> {
    pub numbers: &'a [i128],
    pub words: &'a [String],
    /// Two values that it compared on this very test, and that are to become equal, or nearly.
    pub compared: Option<(i128, i128)>,
}

impl Hints<'_> {
    /// One of the numbers, or a neighbour.
    pub(super) fn number(&self, rng: &mut Rng) -> i128 {
        let number = match self.compared {
            Some((a, b)) if rng.one_in(2) => rng.pick(&[a, b]),
            _ => rng.pick_from(self.numbers.iter().copied()).unwrap_or(2),
        };
        number + rng.pick(&[0, 0, 0, 0, -1, 1])
    }
}
