//! The last resort for a small test: delete something and change other values in the same step.
//! Five numbers whose sum overflows can lose none, though three larger ones would do.

use super::cut::{Cut, Mending};
use super::editor::Editor;
use super::{delete, lower};
use crate::input::table::{FieldId, Table};

/// Beyond this many cells a blind change is too unlikely to keep the failure.
const MAX_CELLS: usize = 250;
/// It gives up after making, or running, this many candidates in vain.
const MAX_MADE: usize = 2_000;
const MAX_RUN: usize = 300;
const ROUND: usize = 50;

pub fn shake(editor: &mut Editor) {
    let (reading, table) = (editor.reading, &*editor.table());
    let fields = lower::free_fields(editor);
    let mut cuts = Vec::new();
    for count in delete::counts(editor) {
        let may_leave = delete::may_leave(editor, count);
        for (size, all) in
            (0..).map_while(|nth| delete::things(editor, count, nth)).filter(|things| things.1 <= MAX_CELLS)
        {
            cuts.extend(
                (1..=all.min(4)).filter(|gone| may_leave(all - gone)).map(|gone| (count, size, all, gone)),
            );
        }
    }
    if cuts.is_empty() || fields.is_empty() || table.columns.iter().map(Vec::len).sum::<usize>() > MAX_CELLS {
        return;
    }
    let mut rng = Rng(0);
    let enough = editor.misses() + MAX_RUN;
    for _ in 0..MAX_MADE / ROUND {
        let edits: Vec<_> = (0..ROUND)
            .map(|_| {
                let (count, size, all, gone) = rng.pick(&cuts);
                let start = rng.below(all - gone + 1);
                let cut = Cut::new(reading, count, size, |thing| (start..start + gone).contains(&thing));
                let mut edited = cut.apply(table, rng.pick(&Mending::all(reading, count)));
                for _ in 0..=rng.below(3) {
                    disturb(editor, &mut edited, rng.pick(&fields), &mut rng);
                }
                ((), edited)
            })
            .collect();
        if editor.offer(edits.into_iter()).is_some() || editor.misses() > enough {
            return;
        }
    }
}

fn disturb(editor: &Editor, edited: &mut Table, field: FieldId, rng: &mut Rng) {
    let (domain, old) = (&editor.reading.rules.domains[field], &editor.table().columns[field]);
    let cells = &mut edited.columns[field];
    if cells.is_empty() || domain.ladder.is_empty() {
        return;
    }
    let (index, low) = (rng.below(cells.len()), &domain.ladder[..domain.ladder.len().min(6)]);
    let extreme = rng.pick(&[domain.seen[0], domain.seen[domain.seen.len() - 1]]);
    match rng.below(8) {
        0 => cells.iter_mut().for_each(|cell| cell.value = extreme),
        1 => cells.iter_mut().for_each(|cell| cell.value = rng.pick(low)),
        2 => cells.iter_mut().for_each(|cell| cell.value = rng.pick(&domain.seen)),
        3 => cells[index].value = rng.pick(old).value,
        4 => cells[index].value = rng.pick(&domain.seen),
        5 => cells[index].value = rng.pick(low),
        6 => cells[index].value = extreme,
        _ => {
            let moved = cells[index].value + rng.pick(&[-1, 1, old[index].value, old[old.len() - 1].value]);
            cells[index].value = if domain.has(moved) { moved } else { extreme };
        }
    }
}

/// The same throws every time, so that a result can be had again.
struct Rng(u64);

impl Rng {
    fn below(&mut self, bound: usize) -> usize {
        // Knuth's linear congruential generator, of which the high bits are good.
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
