//! The last resort for a small test: delete something and change other values in the same step.
//! Five numbers whose sum overflows can lose none, though three larger ones would do.

use super::cut::{Cut, Mending};
use super::editor::{Choices, Editor};
use super::{delete, lower};
use crate::input::table::{ABSENT, Table, VarId};
use crate::rng::Rng;

/// Beyond this many values a blind change is too unlikely to keep the failure.
const MAX_CELLS: usize = 250;
/// It gives up after making, or running, this many candidates in vain.
const MAX_MADE: usize = 2_000;
const MAX_RUN: usize = 300;
const ROUND: usize = 50;

pub fn shake(editor: &mut Editor) {
    let (reading, table) = (editor.reading, &*editor.table());
    if table.cells() > MAX_CELLS {
        return;
    }
    let vars = Vec::from_iter(lower::free_vars(editor).into_iter().map(|var| (var, editor.choices(var))));
    let mut cuts = Vec::new();
    for count in delete::counts(editor) {
        let may_leave = delete::may_leave(editor, count);
        for (row, all) in (0..)
            .map_while(|row| delete::things(editor, count, row))
            .enumerate()
            .filter(|things| things.1 <= MAX_CELLS)
        {
            cuts.extend(
                (1..=all.min(4)).filter(|gone| may_leave(all - gone)).map(|gone| (count, row, all, gone)),
            );
        }
    }
    if cuts.is_empty() || vars.is_empty() {
        return;
    }
    let (mut rng, enough) = (Rng::new(0, 0), editor.misses() + MAX_RUN);
    for _ in 0..MAX_MADE / ROUND {
        let edit = |_| {
            let (count, row, all, gone) = rng.pick(&cuts);
            let start = rng.below(all - gone + 1);
            let cut = Cut::new(reading, count, row, all, |thing| (start..start + gone).contains(&thing));
            let mut edited = cut.apply(table, rng.pick(&Mending::all(reading, count)))?;
            for _ in 0..=rng.below(3) {
                let (var, choices) = &vars[rng.below(vars.len())];
                disturb(editor, &mut edited, *var, choices, &mut rng);
            }
            Some(edited)
        };
        let edits = Vec::from_iter((0..ROUND).map(edit));
        if editor.offer(edits.into_iter().map(|edited| ((), edited))).is_some() || editor.misses() > enough {
            return;
        }
    }
}

fn disturb(editor: &Editor, edited: &mut Table, var: VarId, choices: &Choices, rng: &mut Rng) {
    let (domain, old) = (&editor.spec.vars[var].domain, Vec::from_iter(editor.table().values(var)));
    let mut values = Vec::from_iter(edited.columns[var].iter_mut().filter(|value| **value != ABSENT));
    let (least, most) = domain.range();
    if values.is_empty() || choices.ladder.is_empty() || least > most {
        return;
    }
    let (index, low) = (rng.below(values.len()), &choices.ladder[..choices.ladder.len().min(6)]);
    let extreme = rng.pick(&[least, most]);
    let any = |rng: &mut Rng| domain.near(rng.between(least, most), (least, most)).unwrap_or(most);
    match rng.below(8) {
        0 => values.into_iter().for_each(|value| *value = extreme),
        1 => values.into_iter().for_each(|value| *value = rng.pick(low)),
        2 => values.into_iter().for_each(|value| *value = any(rng)),
        3 => *values[index] = rng.pick(&old),
        4 => *values[index] = any(rng),
        5 => *values[index] = rng.pick(low),
        6 => *values[index] = extreme,
        _ => {
            let moved = *values[index] + rng.pick(&[-1, 1, old[index], old[old.len() - 1]]);
            *values[index] = if domain.has(moved) { moved } else { extreme };
        }
    }
}
