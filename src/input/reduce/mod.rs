//! Runs the passes over a failing test until none of them makes it smaller.

mod blind;
mod cut;
mod delete;
mod editor;
mod hunt;
mod lower;
mod reading;
mod shake;

use super::oracle::Oracle;
pub use blind::reduce_blindly;
use editor::{Care, Editor};
use hunt::Hunt;
pub use reading::Reading;

/// What stands between a candidate and the submission.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// The oracle refuses illegal tests, so candidates may break what was learnt.
    Validator,
    None,
}

type Pass = fn(&mut Editor);

/// The cheap passes that gain most come first, and each success starts the list again. With each is
/// the number of readings that make its edits. All readings judge them.
const PASSES: [(Pass, usize); 5] =
    [(delete::runs, 4), (delete::scattered, 2), (lower::together, 2), (lower::singly, 1), (shake::shake, 1)];

/// `input` fails. Returns it, or a smaller test that the oracle confirmed.
pub fn reduce(readings: &[Reading], input: &[u8], guard: Guard, oracle: &mut dyn Oracle) -> Vec<u8> {
    let cares: &[Care] = match guard {
        Guard::Validator => &[Care::Everything, Care::Rules, Care::Layout],
        Guard::None => &[Care::Everything],
    };
    let mut hunt = Hunt::new(input, oracle);

    let mut next = 0;
    while next < PASSES.len() && !hunt.is_over() {
        let (before, (pass, makers)) = (hunt.best().to_vec(), PASSES[next]);
        for (reading, &care) in
            readings.iter().take(makers).flat_map(|reading| cares.iter().map(move |care| (reading, care)))
        {
            if let Some(mut editor) = Editor::new(&mut hunt, readings, reading, care) {
                pass(&mut editor);
            }
        }
        next = if hunt.best() == before { next + 1 } else { 0 };
    }
    if guard == Guard::Validator {
        blind::passes(&mut hunt);
    }
    hunt.into_best()
}
