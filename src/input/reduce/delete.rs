//! Passes that choose what to delete: cases, rows, columns, elements, letters, vertices.

use super::cut::{Cut, Mending};
use super::editor::{Care, Editor};
use crate::input::table::{Cell, FieldId};

/// Up to these many things, every subset is tried, and every pair and run.
const ALL_SUBSETS: usize = 6;
const ALL_PAIRS: usize = 20;
/// Cutting a column from rows that each have their own count takes a copy of the test for each row.
const MAX_ROWS: usize = 100;

/// The fields that count things, the outermost first.
pub fn counts(editor: &Editor) -> Vec<FieldId> {
    let (grammar, indices) = (&editor.reading.grammar, &editor.reading.rules.indices);
    let counts = |&field: &FieldId| grammar.is_count(field) || indices.iter().any(|index| index.of == field);
    let may_change = |&field: &FieldId| editor.care != Care::Everything || !grammar.counts_verbatim(field);
    (0..grammar.fields.len()).filter(counts).filter(may_change).collect()
}

/// The `nth` cell of a count, and how many things it counts.
pub fn things(editor: &Editor, count: FieldId, nth: usize) -> Option<(Cell, usize)> {
    let table = editor.table();
    let size = *table.columns[count].get(nth)?;
    // A count far beyond the amount of text bounds values, and is lowered with them.
    let most = 16 + 2 * table.columns.iter().map(Vec::len).sum::<usize>();
    Some((size, usize::try_from(size.value).ok().filter(|&all| all <= most).unwrap_or(0)))
}

/// Whether the count may have this value. It spares making candidates that would be refused.
pub fn may_leave(editor: &Editor, count: FieldId) -> impl Fn(usize) -> bool + use<> {
    let domain = (editor.care == Care::Everything).then(|| editor.reading.rules.domains[count].clone());
    move |left| domain.as_ref().is_none_or(|domain| domain.has(left as i128))
}

/// Deletes runs of things, long ones first.
pub fn runs(editor: &mut Editor) {
    for count in counts(editor) {
        columns(editor, count);
        let may_leave = may_leave(editor, count);
        let mut nth = 0;
        while let Some((_, all)) = things(editor, count, nth).filter(|_| !editor.is_over()) {
            let halves = std::iter::successors(Some(all.next_power_of_two()), |length| Some(length / 2));
            for length in halves.take_while(|&length| length > 2).chain([3, 2, 1]) {
                sweep(editor, count, nth, length, &may_leave);
            }
            nth += 1;
        }
    }
}

fn sweep(editor: &mut Editor, count: FieldId, nth: usize, length: usize, may_leave: &dyn Fn(usize) -> bool) {
    let (reading, mendings) = (editor.reading, Mending::all(editor.reading, count));
    let mut from = Some(0);
    while let Some((first, (size, all))) = from.zip(things(editor, count, nth)) {
        let table = &*editor.table();
        // Short runs may start anywhere, so that a pair of brackets can go.
        let starts = (first..all).step_by(if length == 2 { 1 } else { length });
        let edits = starts.filter(|start| may_leave(all - length.min(all - start))).flat_map(|start| {
            let cut = Cut::new(reading, count, size, |thing| (start..start + length).contains(&thing));
            mendings.iter().map(move |&mending| (start, cut.apply(table, mending)))
        });
        from = editor.offer(edits);
    }
}

/// Where a count has the same value on every row, deletes the same position from all of them.
fn columns(editor: &mut Editor, count: FieldId) {
    let reading = editor.reading;
    let mut from = Some(0);
    while let Some(first) = from {
        let table = &*editor.table();
        let sizes = &table.columns[count];
        let is_even =
            (2..=MAX_ROWS).contains(&sizes.len()) && sizes.iter().all(|size| size.value == sizes[0].value);
        let Some((_, width)) = things(editor, count, 0).filter(|_| is_even) else { return };
        from = editor.offer((first..width).map(|column| {
            let cut = |table, &size| {
                Cut::new(reading, count, size, |thing| thing == column).apply(&table, Mending::Nothing)
            };
            (column, sizes.iter().fold(table.clone(), cut))
        }));
    }
}

/// Deletes things that can only go together and are not neighbours: a push and its pop, or the two
/// ends of a palindrome.
pub fn scattered(editor: &mut Editor) {
    let reading = editor.reading;
    for count in counts(editor) {
        let (mendings, may_leave) = (Mending::all(reading, count), may_leave(editor, count));
        let mut nth = 0;
        while let Some((size, all)) = things(editor, count, nth).filter(|_| !editor.is_over()) {
            let table = &*editor.table();
            let edits =
                choices(all).into_iter().filter(|gone| may_leave(all - gone.len())).flat_map(|gone| {
                    let cut = Cut::new(reading, count, size, |thing| gone.contains(&thing));
                    mendings.iter().take(2).map(move |&mending| ((), cut.apply(table, mending)))
                });
            nth += usize::from(editor.offer(edits).is_none());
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
