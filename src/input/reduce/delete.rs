//! Passes that choose what to delete: cases, rows, columns, elements, letters, vertices.

use super::cut::{Cut, Mending};
use super::editor::{Care, Editor};
use crate::input::model::{Form, Kind};
use crate::input::table::VarId;

/// Up to these many things, every subset is tried, and every pair and run.
const ALL_SUBSETS: usize = 6;
const ALL_PAIRS: usize = 20;
/// Cutting a column from rows that each have their own count takes a copy of the test for each row.
const MAX_ROWS: usize = 100;
/// A fault that needs more things than this needs many of them, and not certain ones.
const MANY: usize = 300;

/// The names that count things, the outermost first.
pub fn counts(editor: &Editor) -> Vec<VarId> {
    let spec = editor.spec;
    let counts =
        |&var: &VarId| spec.is_count(var) || editor.reading.indices.iter().any(|index| index.of == var);
    let may_change = |&var: &VarId| !matches!(spec.vars[var].kind, Kind::Text { form: Form::Words(_), .. });
    (0..spec.vars.len()).filter(counts).filter(may_change).collect()
}

/// How many things a count counts in one of its rows. `None` past the last row.
pub fn things(editor: &Editor, count: VarId, row: usize) -> Option<usize> {
    let table = editor.table();
    // A count far beyond the amount of text bounds values, and is lowered with them.
    let most = 16 + 2 * table.cells();
    Some(usize::try_from(*table.columns[count].get(row)?).ok().filter(|&all| all <= most).unwrap_or(0))
}

/// Whether the count may have this value. It spares making candidates that would be refused.
pub fn may_leave(editor: &Editor, count: VarId) -> impl Fn(usize) -> bool + use<> {
    let domain = (editor.care == Care::Everything).then(|| editor.spec.vars[count].domain.clone());
    move |left| domain.as_ref().is_none_or(|domain| domain.has(left as i128))
}

/// Deletes runs of things, long ones first.
pub fn runs(editor: &mut Editor) {
    for count in counts(editor) {
        columns(editor, count);
        let may_leave = may_leave(editor, count);
        let mut row = 0;
        while let Some(all) = things(editor, count, row).filter(|_| !editor.is_over() && row < 4 * MANY) {
            let halves = std::iter::successors(Some(all.next_power_of_two()), |length| Some(length / 2));
            let mut last_gain = usize::MAX;
            for length in halves.take_while(|&length| length > 2).chain([3, 2, 1]) {
                let before = things(editor, count, row).unwrap_or(0);
                if before > MANY && (before / length > 16 && length < last_gain / 4 || before / length > 64) {
                    break;
                }
                sweep(editor, count, row, length, &may_leave);
                last_gain = if things(editor, count, row) < Some(before) { length } else { last_gain };
            }
            row += 1;
        }
    }
}

fn sweep(editor: &mut Editor, count: VarId, row: usize, length: usize, may_leave: &dyn Fn(usize) -> bool) {
    let (reading, mendings) = (editor.reading, Mending::all(editor.reading, count));
    let mut from = Some(0);
    while let Some((first, all)) = from.zip(things(editor, count, row)) {
        let table = &*editor.table();
        // Short runs may start anywhere, so that a pair of brackets can go.
        let starts = (first..all).step_by(if length == 2 { 1 } else { length });
        let mendings = &mendings[..if all > MANY { mendings.len().min(2) } else { mendings.len() }];
        let edits = starts.filter(|start| may_leave(all - length.min(all - start))).flat_map(|start| {
            let cut = Cut::new(reading, count, row, all, |thing| (start..start + length).contains(&thing));
            mendings.iter().map(move |&mending| (start, cut.apply(table, mending)))
        });
        from = editor.offer(edits);
    }
}

/// Where a count has the same value on every row, deletes the same position from all of them.
fn columns(editor: &mut Editor, count: VarId) {
    let reading = editor.reading;
    let mut from = Some(0);
    while let Some(first) = from {
        let table = &*editor.table();
        let sizes = &table.columns[count];
        let is_even = (2..=MAX_ROWS).contains(&sizes.len()) && sizes.iter().all(|size| *size == sizes[0]);
        let Some(width) = things(editor, count, 0).filter(|&width| is_even && width <= MANY) else { return };
        from = editor.offer((first..width).map(|column| {
            let cut = |table, row| {
                Cut::new(reading, count, row, width, |thing| thing == column).apply(&table, Mending::Nothing)
            };
            (column, (0..sizes.len()).try_fold(table.clone(), cut))
        }));
    }
}

/// Deletes things that can only go together and are not neighbours: a push and its pop, or the two
/// ends of a palindrome.
pub fn scattered(editor: &mut Editor) {
    let reading = editor.reading;
    for count in counts(editor) {
        let (mendings, may_leave) = (Mending::all(reading, count), may_leave(editor, count));
        let mut row = 0;
        while let Some(all) =
            things(editor, count, row).filter(|_| !editor.is_over() && editor.table().cells() < 10 * MANY)
        {
            let table = &*editor.table();
            let edits =
                choices(all).into_iter().filter(|gone| may_leave(all - gone.len())).flat_map(|gone| {
                    let cut = Cut::new(reading, count, row, all, |thing| gone.contains(&thing));
                    mendings.iter().take(2).map(move |&mending| ((), cut.apply(table, mending)))
                });
            row += usize::from(editor.offer(edits).is_none());
        }
    }
}

/// Sets of things, the largest first.
fn choices(all: usize) -> Vec<Vec<usize>> {
    let mut choices: Vec<Vec<usize>> = if all <= ALL_SUBSETS {
        (1..1 << all).map(|set: usize| (0..all).filter(|thing| set >> thing & 1 == 1).collect()).collect()
    } else if all <= ALL_PAIRS {
        (0..all)
            .flat_map(|last| (0..last).flat_map(move |first| [vec![first, last], (first..=last).collect()]))
            .collect()
    } else {
        (0..(all / 2).min(100))
            .flat_map(|first| [vec![first, all - 1 - first], vec![first, all / 2 + first]])
            .collect()
    };
    choices.sort_by_key(|gone| std::cmp::Reverse(gone.len()));
    choices
}
