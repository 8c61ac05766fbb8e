//! Takes some of the things that a count counts out of a test: their rows, their columns, and the
//! numbers that name them.

use std::collections::{BTreeSet, HashSet, VecDeque};

use crate::input::reading::Reading;
use crate::input::rules::{Edges, Graph};
use crate::input::syntax::{Formula, Grammar, LoopId};
use crate::input::table::{Cell, FieldId, Path, Table, lookup, position, within};

/// What becomes of a number that names something that is gone.
#[derive(Clone, Copy)]
pub enum Mending<'a> {
    /// It was no name after all, so no number is changed.
    Nothing,
    /// It names the nearest survivor before, or after.
    Earlier,
    Later,
    /// Its row goes too.
    DropRow,
    /// It names a neighbour in the graph, and the edge between the two goes.
    Contract(&'a Graph),
}

impl<'a> Mending<'a> {
    /// Those that make a difference for the things that `count` counts, the likeliest first.
    pub fn all(reading: &'a Reading, count: FieldId) -> Vec<Self> {
        if !reading.rules.indices.iter().any(|index| index.of == count) {
            return vec![Self::Nothing];
        }
        let graphs = reading.rules.graphs.iter().filter(|graph| graph.size == count);
        let graphs = graphs.filter(|graph| !matches!(graph.edges, Edges::Matrix { .. })).take(2);
        graphs.map(Self::Contract).chain([Self::DropRow, Self::Earlier, Self::Later, Self::Nothing]).collect()
    }
}

/// The things to take out, among those that one cell counts.
pub struct Cut<'a> {
    reading: &'a Reading,
    count: FieldId,
    size: Cell,
    gone: Vec<bool>,
    /// How many of the things before each are gone, and last how many are in all.
    before: Vec<usize>,
}

/// Turns of loops that go because of what they hold, not because of their position.
type Dropped = BTreeSet<(LoopId, Path)>;

impl<'a> Cut<'a> {
    pub fn new(reading: &'a Reading, count: FieldId, size: Cell, is_gone: impl Fn(usize) -> bool) -> Self {
        let gone: Vec<bool> = (0..size.value as usize).map(is_gone).collect();
        let mut before = vec![0];
        for &gone in &gone {
            before.push(before[before.len() - 1] + usize::from(gone));
        }
        Self { reading, count, size, gone, before }
    }

    pub fn apply(&self, table: &Table, mending: Mending) -> Table {
        let mut edited = table.clone();
        let depth = self.grammar().depth(self.count);
        if let Some(found) = position(&table.columns[self.count], depth, self.size.at) {
            edited.columns[self.count][found].value = self.rank(self.gone.len()) as i128;
        }
        let mut dropped = self.renumber(table, &mut edited, mending);
        if let Mending::Contract(graph) = mending {
            dropped.extend(self.collapsed_edges(graph, table, &edited));
        }
        self.drop_rows(&mut edited, &dropped);
        for id in 0..self.grammar().loops.len() {
            let is_dropped = |&(from, _): &(LoopId, Path)| self.takes_along(from, id);
            if !dropped.iter().any(is_dropped) {
                self.drop_turns(&mut edited, id);
            }
        }
        edited
    }

    fn grammar(&self) -> &'a Grammar {
        &self.reading.grammar
    }

    fn is_gone(&self, thing: usize) -> bool {
        self.gone.get(thing) == Some(&true)
    }

    /// The new number of a survivor.
    fn rank(&self, thing: usize) -> usize {
        thing - self.before[thing.min(self.gone.len())]
    }

    fn is_in_scope(&self, cell: &Cell) -> bool {
        cell.at.up_to(self.grammar().depth(self.count)) == self.size.at
    }

    /// Gives the survivors their new numbers, and returns the rows that name what has no heir.
    fn renumber(&self, table: &Table, edited: &mut Table, mending: Mending) -> Dropped {
        let mut dropped = Dropped::new();
        if matches!(mending, Mending::Nothing) {
            return dropped;
        }
        let (grammar, nearest) = (self.grammar(), self.nearest(mending));
        for index in self.reading.rules.indices.iter().filter(|index| index.of == self.count) {
            let heirs = match mending {
                Mending::Contract(graph) => self.heirs(graph, table, index.field),
                Mending::DropRow => vec![None; self.gone.len()],
                _ => nearest.clone(),
            };
            let row = grammar.fields[index.field].loops[grammar.depth(self.count)..].last();
            for cell in edited.columns[index.field].iter_mut().filter(|cell| self.is_in_scope(cell)) {
                let Ok(thing) = usize::try_from(cell.value - index.base) else { continue };
                let heir = if self.is_gone(thing) { heirs[thing] } else { Some(thing as i128) };
                if let Some(&row) = row.filter(|&&row| heir.is_none() && !self.has_row_each(row, mending)) {
                    dropped.insert((row, cell.at));
                }
                let heir = heir.or_else(|| nearest[thing]).unwrap_or(0);
                cell.value = index.base + usize::try_from(heir).map_or(heir, |heir| self.rank(heir) as i128);
            }
        }
        dropped
    }

    /// Whether the loop's rows belong to the things by position, as a list of parents does.
    fn has_row_each(&self, id: LoopId, mending: Mending) -> bool {
        let lists_edges = matches!(mending, Mending::Contract(Graph { edges: Edges::Listed(..), .. }));
        self.grammar().loops[id].count.numbers().contains(&self.count) && !lists_edges
    }

    fn nearest(&self, mending: Mending) -> Vec<Option<i128>> {
        let survivors: Vec<usize> = (0..self.gone.len()).filter(|&thing| !self.gone[thing]).collect();
        let nearest = |thing: usize| {
            let later = self.rank(thing);
            let earlier = later.saturating_sub(1);
            let choices = if matches!(mending, Mending::Later) { [later, earlier] } else { [earlier, later] };
            choices.into_iter().find_map(|choice| Some(*survivors.get(choice)? as i128))
        };
        (0..self.gone.len()).map(nearest).collect()
    }

    /// For each thing, the survivor that it merges into. A negative one is a mark such as "no parent".
    fn heirs(&self, graph: &Graph, table: &Table, field: FieldId) -> Vec<Option<i128>> {
        let (grammar, things) = (self.grammar(), self.gone.len() + graph.extra);
        let mut heirs: Vec<_> =
            (0..things).map(|thing| (!self.is_gone(thing)).then_some(thing as i128)).collect();
        let mut followers = vec![Vec::new(); things];
        if let Edges::Pointers { fields, skipped } = &graph.edges {
            let (depth, field) =
                (grammar.depth(self.count), if fields.contains(&field) { field } else { fields[0] });
            for cell in within(&table.columns[field], depth, self.size.at) {
                let (from, to) = (cell.at.step(depth + 1) + skipped, cell.value - graph.base);
                match usize::try_from(to).ok().and_then(|to| followers.get_mut(to)) {
                    Some(followers) if self.is_gone(from) => followers.push(from),
                    None if self.is_gone(from) => heirs[from] = Some(to),
                    _ => {}
                }
            }
        } else {
            for (a, b) in graph.edges(grammar, table, &self.size) {
                followers[a].push(b);
                followers[b].push(a);
            }
        }
        let mut pending: VecDeque<usize> = (0..things).filter(|&thing| heirs[thing].is_some()).collect();
        while let Some(thing) = pending.pop_front() {
            for &follower in &followers[thing] {
                if heirs[follower].is_none() {
                    heirs[follower] = heirs[thing];
                    pending.push_back(follower);
                }
            }
        }
        heirs
    }

    /// The edges that contraction has made into loops, or into copies of others.
    fn collapsed_edges(&self, graph: &Graph, table: &Table, edited: &Table) -> Dropped {
        let Edges::Listed(from, to) = graph.edges else { return Dropped::new() };
        let depth = self.grammar().depth(self.count);
        let ends = |table: &Table| -> Vec<(Path, (i128, i128))> {
            let [from, to] = [from, to].map(|field| within(&table.columns[field], depth, self.size.at));
            from.iter().zip(to).map(|(a, b)| (a.at, (a.value.min(b.value), a.value.max(b.value)))).collect()
        };
        let (mut old_known, mut known) = (HashSet::new(), HashSet::new());
        let mut dropped = Dropped::new();
        for ((at, old), (_, new)) in ends(table).into_iter().zip(ends(edited)) {
            let was_proper = old_known.insert(old) && old.0 != old.1;
            let is_proper = known.insert(new) && new.0 != new.1;
            if was_proper && !is_proper || old.0 != old.1 && new.0 == new.1 {
                dropped.insert((self.grammar().fields[from].loops[depth], at));
            }
        }
        dropped
    }

    /// Whether a row that is dropped from one loop takes the same row of the other with it. Rows of
    /// edges do not take along an array with a value for each vertex, even if there are as many.
    fn takes_along(&self, from: LoopId, other: LoopId) -> bool {
        from == other
            || self.grammar().in_step(from, other)
                && self.grammar().loops[from].count != Formula::just(self.count)
    }

    fn drop_rows(&self, edited: &mut Table, dropped: &Dropped) {
        let grammar = self.grammar();
        let mut loops: Vec<LoopId> = dropped.iter().map(|row| row.0).collect();
        loops.dedup();
        for &from in &loops {
            for id in (0..grammar.loops.len()).filter(|&id| self.takes_along(from, id)) {
                retain(grammar, edited, id, |cell| {
                    !dropped.contains(&(from, cell.at.up_to(grammar.loops[id].depth)))
                });
            }
        }
        for &(id, at) in dropped {
            if let Formula::Linear { of, times: 1, .. } = grammar.loops[id].count
                && of != self.count
                && let Some(found) = position(&edited.columns[of], grammar.depth(of), at)
            {
                edited.columns[of][found].value -= 1;
            }
        }
    }

    /// Drops the turns of a loop that belong to the things that are gone.
    fn drop_turns(&self, edited: &mut Table, id: LoopId) {
        let (grammar, each) = (self.grammar(), &self.grammar().loops[id]);
        let turn = |cell: &Cell| cell.at.step(each.depth);
        match each.count {
            Formula::Linear { of, times, plus } if of == self.count => {
                // With n - 1 rows the first thing has none, and the first survivor will have none.
                let skipped = if times == 1 { (-plus).max(0) as usize } else { 0 };
                retain(grammar, edited, id, |cell| {
                    let thing = turn(cell) / times as usize + skipped;
                    !self.is_in_scope(cell) || !self.is_gone(thing) && self.rank(thing) >= skipped
                });
            }
            Formula::Row(_) if grammar.is_inside_loop_of(id, self.count) => {
                retain(grammar, edited, id, |cell| !self.is_in_scope(cell) || !self.is_gone(turn(cell)));
            }
            // Which turn belongs to which thing is not known, so the last ones go.
            count if count.numbers().contains(&self.count) => {
                let numbers: Vec<_> =
                    count.numbers().into_iter().map(|field| (field, edited.columns[field].clone())).collect();
                retain(grammar, edited, id, |cell| {
                    let number = |field| {
                        lookup(
                            &numbers.iter().find(|known| known.0 == field)?.1,
                            grammar.depth(field),
                            cell.at,
                        )
                    };
                    let turns = count.evaluate(number, self.rank(cell.at.step(each.depth - 1)));
                    !self.is_in_scope(cell) || Some(turn(cell)) < turns
                });
            }
            _ => {}
        }
    }
}

/// Filters the cells that lie inside a loop.
fn retain(grammar: &Grammar, table: &mut Table, id: LoopId, keep: impl Fn(&Cell) -> bool) {
    for (field, column) in grammar.fields.iter().zip(&mut table.columns) {
        if field.loops.contains(&id) {
            column.retain(&keep);
        }
    }
}
