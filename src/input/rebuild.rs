//! Makes a table from some of another's rows, in any order.

use std::ops::Range;

use super::eval::Evaluator;
use super::model::{Kind, Spec};
use super::table::{ABSENT, FILE, LevelId, Place, Table};

/// `columns` take the place of the table's own. `choose` says which rows stand for those of one run, and each brings
/// what lies in it. Those that a count no longer reaches are left out. `None` if a count asks for more than are chosen.
pub fn rebuild<Rows: Iterator<Item = usize>>(
    spec: &Spec,
    table: &Table,
    columns: &[Vec<i128>],
    choose: impl Fn(LevelId, Range<usize>) -> Rows,
) -> Option<Table> {
    let (mut rebuilt, mut kept) = (spec.empty_table(), vec![vec![0]]);
    rebuilt.add_rows(FILE, 0, 1);
    for (level, own) in spec.levels.iter().enumerate() {
        let (mut rows, evaluator) = (Vec::new(), Evaluator::new(spec));
        for (row, &old) in kept[own.parent].iter().enumerate().filter(|_| level != FILE) {
            let owner = Place { level: own.parent, row };
            if evaluator.is_present(&rebuilt, own.presence.as_ref(), owner) {
                let (count, start) =
                    (usize::try_from(evaluator.value(&rebuilt, &own.count, owner).ok()?).ok()?, rows.len());
                let left = choose(level, table.within(Place { row: old, ..owner }, level));
                rows.extend(left.take(count));
                rebuilt.add_rows(level, row, Some(count).filter(|&count| rows.len() - start == count)?);
            }
        }
        kept.extend((level != FILE).then_some(rows));
        for var in (0..spec.vars.len()).filter(|&var| spec.vars[var].level == level) {
            rebuilt.columns[var] =
                kept[level].iter().map(|&row| columns[var].get(row).copied().unwrap_or(ABSENT)).collect();
        }
    }
    for (var, own) in spec.vars.iter().enumerate() {
        let Kind::Text { letters, .. } = own.kind else { continue };
        for at in rebuilt.places(own.level) {
            let length = rebuilt.within(at, spec.vars[letters].level).len() as i128;
            rebuilt.set(var, at.row, if rebuilt.get(var, at.row) == ABSENT { ABSENT } else { length });
        }
    }
    Some(rebuilt)
}
