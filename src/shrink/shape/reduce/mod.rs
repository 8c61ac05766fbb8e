//! Runs the passes over a failing test until none of them makes it smaller.

mod blind;
mod cut;
mod delete;
mod editor;
mod hunt;
mod lower;
mod shake;

pub use blind::reduce_blindly;
use editor::{Care, Editor};
use hunt::Hunt;

use super::Guard;
use super::reading::Reading;
use crate::problem::Oracle;

/// The cheap passes that gain most come first, and each success starts the list again.
const PASSES: [fn(&mut Editor); 5] =
    [delete::runs, delete::scattered, lower::together, lower::singly, shake::shake];

pub fn reduce(readings: &[Reading], input: &[u8], guard: Guard, oracle: &mut dyn Oracle) -> Vec<u8> {
    let cares: &[Care] = match guard {
        Guard::Validator => &[Care::Everything, Care::Rules, Care::Layout],
        Guard::None => &[Care::Everything],
    };
    let mut hunt = Hunt::new(input, oracle);
    let mut next = 0;
    while next < PASSES.len() && !hunt.is_over() {
        let before = hunt.best().to_vec();
        for (reading, &care) in
            readings.iter().flat_map(|reading| cares.iter().map(move |care| (reading, care)))
        {
            if let Some(mut editor) = Editor::new(&mut hunt, readings, reading, care) {
                PASSES[next](&mut editor);
            }
        }
        next = if hunt.best() == before { next + 1 } else { 0 };
    }
    if guard == Guard::Validator {
        blind::passes(&mut hunt);
    }
    hunt.into_best()
}
