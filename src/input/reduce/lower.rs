//! Passes that make values smaller and letters plainer.

use super::editor::{Choices, Editor};
use super::reading::is_free;
use crate::input::model::Kind;
use crate::input::table::{ABSENT, Table, VarId, histogram};

/// With more values than this, one at a time is not worth a run each.
const MAX_SINGLES: usize = 400;

/// The names whose values may change without a change of layout.
pub fn free_vars(editor: &Editor) -> Vec<VarId> {
    (0..editor.spec.vars.len()).filter(|&var| is_free(editor.spec, var)).collect()
}

/// Changes many values at once, in ways that keep their order or their equality.
pub fn together(editor: &mut Editor) {
    for group in groups(editor) {
        let choices = editor.choices(group[0]);
        if editor.spec.vars[group[0]].kind != Kind::Letter {
            compress(editor, &group, &choices);
            while rescale(editor, &group, &choices) {}
        }
    }
    for var in free_vars(editor) {
        flatten(editor, var);
    }
    for group in groups(editor) {
        replace_everywhere(editor, &group);
    }
}

/// Changes one value at a time.
pub fn singly(editor: &mut Editor) {
    for var in free_vars(editor) {
        let (choices, rows) = (editor.choices(var), editor.table().columns[var].len());
        for row in (0..rows).filter(|_| rows <= MAX_SINGLES) {
            while !editor.is_over() {
                let table = &*editor.table();
                let edits =
                    simpler(editor, var, &choices, table.get(var, row), rows).into_iter().map(|value| {
                        let mut edited = table.clone();
                        edited.set(var, row, value);
                        ((), Some(edited))
                    });
                if editor.offer(edits).is_none() {
                    break;
                }
            }
        }
    }
}

/// Sets of names whose values may be compared with each other: all of a kind, all of a kind that
/// are not indices, those of a line, and each alone.
fn groups(editor: &Editor) -> Vec<Vec<VarId>> {
    let all = &editor.spec.vars;
    let mut vars = free_vars(editor);
    vars.retain(|&var| editor.choices(var).ladder.len() > 1);
    let is_index = |var: VarId| editor.reading.indices.iter().any(|index| index.var == var);
    let ties: [&dyn Fn(VarId, VarId) -> bool; 4] = [
        &|_, _| true,
        &|a, b| is_index(a) == is_index(b),
        &|a, b| all[a].origin.line == all[b].origin.line && is_index(a) == is_index(b),
        &|a, b| a == b,
    ];
    let mut groups = Vec::new();
    for (tied, &var) in ties.iter().flat_map(|tied| vars.iter().map(move |var| (tied, var))) {
        let group: Vec<VarId> =
            vars.iter().copied().filter(|&peer| all[peer].kind == all[var].kind && tied(var, peer)).collect();
        if !groups.contains(&group) {
            groups.push(group);
        }
    }
    groups
}

/// Each value of the group, in rising order, with how often it occurs.
fn occurrences(table: &Table, group: &[VarId]) -> Vec<(i128, usize)> {
    histogram(group.iter().flat_map(|&var| table.values(var)))
}

fn mapped(table: &Table, group: &[VarId], change: impl Fn(i128) -> i128) -> ((), Option<Table>) {
    let mut edited = table.clone();
    for &var in group {
        edited.columns[var]
            .iter_mut()
            .filter(|value| **value != ABSENT)
            .for_each(|value| *value = change(*value));
    }
    ((), Some(edited))
}

/// Replaces values by their ranks, on each side of zero.
fn compress(editor: &mut Editor, group: &[VarId], choices: &Choices) {
    let table = &*editor.table();
    let values = occurrences(table, group);
    let sides = [1, -1].map(|sign| {
        let mut own: Vec<i128> = values
            .iter()
            .map(|value| value.0)
            .filter(|value| value.signum() == sign)
            .map(i128::abs)
            .collect();
        own.sort_unstable();
        let mut rungs: Vec<i128> =
            choices.ladder.iter().copied().filter(|rung| rung.signum() == sign).collect();
        while let Some(next) = rungs
            .last()
            .filter(|_| rungs.len() < own.len())
            .and_then(|last| choices.at_or_beyond(last + sign))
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
fn rescale(editor: &mut Editor, group: &[VarId], choices: &Choices) -> bool {
    let table = &*editor.table();
    let least = group.iter().flat_map(|&var| table.values(var)).min().unwrap_or(0);
    let spare = (least - choices.ladder[0]).max(0);
    let legal = |value: i128| choices.at_or_beyond(value).unwrap_or(value);
    let divided =
        [1_000_000, 1_000, 10, 2].into_iter().map(|by| mapped(table, group, |value| legal(value / by)));
    // Repair may put the least value back, and a far greater one would then come down a step at a time.
    let greatest = group.iter().flat_map(|&var| table.values(var)).max().unwrap_or(0);
    let moves = [spare, spare / 2].into_iter().filter(|&by| by >= greatest / 16);
    let moved = moves.map(|by| mapped(table, group, |value| legal(value - by)));
    editor.offer(divided.chain(moved)).is_some()
}

/// Gives runs of a name its simplest value, long runs first.
fn flatten(editor: &mut Editor, var: VarId) {
    let Some(&simplest) = editor.choices(var).ladder.first() else { return };
    let rows = editor.table().columns[var].len();
    let halves = std::iter::successors(Some(rows), |&length| (length > 2).then(|| length.div_ceil(2)));
    for length in
        halves.filter(|&length| length > rows / if rows > 4 * MAX_SINGLES { 16 } else { MAX_SINGLES })
    {
        let mut from = Some(0);
        while let Some(first) = from {
            let table = &*editor.table();
            let rows = table.columns[var].len();
            let run = |start: usize| start..rows.min(start + length);
            let is_flat = |values: &[i128]| values.iter().all(|&value| value == simplest || value == ABSENT);
            let starts =
                (first..rows).step_by(length).filter(|&start| !is_flat(&table.columns[var][run(start)]));
            from = editor.offer(starts.map(|start| {
                let mut edited = table.clone();
                edited.columns[var][run(start)]
                    .iter_mut()
                    .filter(|value| **value != ABSENT)
                    .for_each(|value| *value = simplest);
                (start + length, Some(edited))
            }));
        }
    }
}

/// Lowers all copies of a value at once.
fn replace_everywhere(editor: &mut Editor, group: &[VarId]) {
    let (choices, values) = (editor.choices(group[0]), occurrences(&editor.table(), group));
    let most = if editor.table().cells() > 4 * MAX_SINGLES { 8 } else { MAX_SINGLES };
    for &(value, _) in values.iter().filter(|value| value.1 > 1).take(most) {
        let table = &*editor.table();
        let targets =
            simpler(editor, group[0], &choices, value, values.len().max(table.cells() / 100)).into_iter();
        editor
            .offer(targets.map(|target| mapped(table, group, |old| if old == value { target } else { old })));
    }
}

/// Values to try in place of `value`, the simplest first. The more values wait their turn, the fewer.
fn simpler(editor: &Editor, var: VarId, choices: &Choices, value: i128, waiting: usize) -> Vec<i128> {
    let rungs = if value == ABSENT { return Vec::new() } else { (48 / waiting.max(1)).max(3) };
    let mut simpler: Vec<i128> =
        choices.ladder.iter().copied().take_while(|&rung| rung != value).take(rungs).collect();
    if editor.spec.vars[var].kind == Kind::Letter {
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
    let legal = round.into_iter().filter_map(|round| choices.at_or_beyond(round * value.signum()));
    simpler.extend(legal.filter(|round| round.abs() < magnitude));
    simpler.extend((value < 0).then_some(magnitude));
    simpler
}
