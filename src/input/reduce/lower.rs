//! Passes that make values smaller and letters plainer.

use super::editor::Editor;
use super::hunt::plainness;
use crate::input::rules::Domain;
use crate::input::syntax::Kind;
use crate::input::table::{Cell, FieldId, Table, histogram};

/// With more values than this, one at a time is not worth a run each.
const MAX_SINGLES: usize = 400;

/// The fields whose values may change without a change of layout.
pub fn free_fields(editor: &Editor) -> Vec<FieldId> {
    let grammar = &editor.reading.grammar;
    let mut fields =
        grammar.fields_where(|kind| matches!(kind, Kind::Integer | Kind::Real(_) | Kind::Letter));
    fields.retain(|&field| !grammar.is_count(field));
    fields
}

/// Changes many values at once, in ways that keep their order or their equality.
pub fn together(editor: &mut Editor) {
    for group in groups(editor) {
        let domain = editor.domain(group[0]);
        if *editor.reading.grammar.kind(group[0]) != Kind::Letter {
            compress(editor, &group, &domain);
            while rescale(editor, &group, &domain) {}
        }
    }
    for field in free_fields(editor) {
        flatten(editor, field);
    }
    for group in groups(editor) {
        replace_everywhere(editor, &group);
    }
}

/// Changes one value at a time.
pub fn singly(editor: &mut Editor) {
    for field in free_fields(editor) {
        let (domain, cells) = (editor.domain(field), editor.table().columns[field].len());
        for index in 0..cells.min(MAX_SINGLES) {
            while !editor.is_over() {
                let table = &*editor.table();
                let Some(cell) = table.columns[field].get(index) else { break };
                let edits = simpler(editor, field, &domain, cell.value, cells).into_iter().map(|value| {
                    let mut edited = table.clone();
                    edited.columns[field][index].value = value;
                    ((), edited)
                });
                if editor.offer(edits).is_none() {
                    break;
                }
            }
        }
    }
}

/// Sets of fields whose values may be compared with each other: all of a kind, all of a kind that
/// are not indices, those of a line, and each alone.
fn groups(editor: &Editor) -> Vec<Vec<FieldId>> {
    let (grammar, rules) = (&editor.reading.grammar, &editor.reading.rules);
    let mut fields = free_fields(editor);
    fields.retain(|&field| editor.domain(field).ladder.len() > 1);
    let is_index = |field: FieldId| rules.indices.iter().any(|index| index.field == field);
    let ties: [&dyn Fn(FieldId, FieldId) -> bool; 4] = [
        &|_, _| true,
        &|a, b| is_index(a) == is_index(b),
        &|a, b| grammar.fields[a].line == grammar.fields[b].line && is_index(a) == is_index(b),
        &|a, b| a == b,
    ];
    let mut groups = Vec::new();
    for (tied, &field) in ties.iter().flat_map(|tied| fields.iter().map(move |field| (tied, field))) {
        let is_peer = |&peer: &FieldId| grammar.kind(peer) == grammar.kind(field) && tied(field, peer);
        let group: Vec<FieldId> = fields.iter().copied().filter(is_peer).collect();
        if !groups.contains(&group) {
            groups.push(group);
        }
    }
    groups
}

fn distinct(table: &Table, group: &[FieldId]) -> Vec<i128> {
    let values = group.iter().flat_map(|&field| &table.columns[field]).map(|cell| cell.value);
    histogram(values.collect()).into_iter().map(|count| count.0).collect()
}

fn mapped(table: &Table, group: &[FieldId], change: impl Fn(i128) -> i128) -> ((), Table) {
    let mut edited = table.clone();
    for &field in group {
        edited.columns[field].iter_mut().for_each(|cell| cell.value = change(cell.value));
    }
    ((), edited)
}

/// Replaces values by their ranks, on each side of zero.
fn compress(editor: &mut Editor, group: &[FieldId], domain: &Domain) {
    let table = &*editor.table();
    let values = distinct(table, group);
    let sides = [1, -1].map(|sign| {
        let mut own: Vec<i128> =
            values.iter().copied().filter(|value| value.signum() == sign).map(i128::abs).collect();
        own.sort_unstable();
        let mut rungs: Vec<i128> =
            domain.ladder.iter().copied().filter(|rung| rung.signum() == sign).collect();
        while let Some(next) =
            rungs.last().filter(|_| rungs.len() < own.len()).and_then(|last| domain.at_or_beyond(last + sign))
        {
            rungs.push(next);
        }
        (own, rungs)
    });
    // Leaving out the first rungs helps where something else must stay below the values.
    editor.offer([0, 1, 3, 8, 64].into_iter().map(|skipped| {
        mapped(table, group, |value| {
            let (own, rungs) = &sides[usize::from(value < 0)];
            let rung = own.binary_search(&value.abs()).ok().and_then(|rank| rungs.get(rank + skipped));
            rung.copied().filter(|rung| rung.abs() < value.abs()).unwrap_or(value)
        })
    }));
}

/// Divides all values, or moves them all towards zero.
fn rescale(editor: &mut Editor, group: &[FieldId], domain: &Domain) -> bool {
    let table = &*editor.table();
    let least = distinct(table, group).first().copied().unwrap_or(0);
    let spare = (least - domain.ladder[0]).max(0);
    let legal = |value: i128| domain.at_or_beyond(value).unwrap_or(value);
    let divided =
        [1_000_000, 1_000, 10, 2].into_iter().map(|by| mapped(table, group, |value| legal(value / by)));
    let moved = [spare, spare / 2].into_iter().map(|by| mapped(table, group, |value| legal(value - by)));
    editor.offer(divided.chain(moved)).is_some()
}

/// Gives runs of a field its simplest value, long runs first.
fn flatten(editor: &mut Editor, field: FieldId) {
    let Some(&simplest) = ladder(editor, field, &editor.domain(field)).first() else { return };
    let cells = editor.table().columns[field].len();
    let halves = std::iter::successors(Some(cells), |&length| (length > 2).then(|| length.div_ceil(2)));
    for length in halves.filter(|&length| length > cells / MAX_SINGLES) {
        let mut from = Some(0);
        while let Some(first) = from {
            let table = &*editor.table();
            let cells = table.columns[field].len();
            let run = |start: usize| start..cells.min(start + length);
            let is_flat = |cells: &[Cell]| cells.iter().all(|cell| cell.value == simplest);
            let starts =
                (first..cells).step_by(length).filter(|&start| !is_flat(&table.columns[field][run(start)]));
            from = editor.offer(starts.map(|start| {
                let mut edited = table.clone();
                edited.columns[field][run(start)].iter_mut().for_each(|cell| cell.value = simplest);
                (start + length, edited)
            }));
        }
    }
}

/// Lowers all copies of a value at once.
fn replace_everywhere(editor: &mut Editor, group: &[FieldId]) {
    let domain = editor.domain(group[0]);
    let values = distinct(&editor.table(), group);
    for &value in values.iter().take(MAX_SINGLES) {
        let table = &*editor.table();
        if group.iter().flat_map(|&field| &table.columns[field]).filter(|cell| cell.value == value).count()
            > 1
        {
            let targets = simpler(editor, group[0], &domain, value, values.len()).into_iter();
            editor.offer(
                targets.map(|target| mapped(table, group, |old| if old == value { target } else { old })),
            );
        }
    }
}

fn ladder(editor: &Editor, field: FieldId, domain: &Domain) -> Vec<i128> {
    let mut ladder = domain.ladder.clone();
    if *editor.reading.grammar.kind(field) == Kind::Letter {
        ladder.sort_by_key(|&letter| plainness(letter as u8));
    }
    ladder
}

/// Values to try in place of `value`, the simplest first. The more values wait their turn, the fewer.
fn simpler(editor: &Editor, field: FieldId, domain: &Domain, value: i128, waiting: usize) -> Vec<i128> {
    let rungs = (48 / waiting.max(1)).max(3);
    let mut simpler: Vec<i128> =
        ladder(editor, field, domain).into_iter().take_while(|&rung| rung != value).take(rungs).collect();
    if *editor.reading.grammar.kind(field) == Kind::Letter {
        return simpler;
    }
    // Round numbers, since a threshold is as well shown by 47000 as by 46341.
    let magnitude = value.abs();
    let top = 10i128.pow(magnitude.max(1).ilog10());
    let mut round: Vec<i128> = (1..=top.ilog10()).map(|digits| 10i128.pow(digits)).collect();
    round.extend([magnitude / 2, magnitude / top * top]);
    if waiting <= 12 {
        round.extend((2..10).map(|digit| digit * top).chain((2..10).map(|digit| digit * top / 10)));
        round.extend((1..10).map(|digit| magnitude / top * top + digit * top / 10));
    }
    round.extend((magnitude <= 100).then_some(magnitude - 1));
    round.sort_unstable();
    let legal = round.into_iter().filter_map(|round| domain.at_or_beyond(round * value.signum()));
    simpler.extend(legal.filter(|round| round.abs() < magnitude));
    simpler.extend((value < 0).then_some(magnitude));
    simpler
}
