//! Takes some of the things that a count counts out of a test: their rows, their columns, and the
//! numbers that name them.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::reading::{Edges, Graph, Reading};
use crate::input::expr::Expr;
use crate::input::model::Spec;
use crate::input::operator::Op;
use crate::input::rebuild::rebuild;
use crate::input::table::{ABSENT, FILE, LevelId, Place, Table, VarId};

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
    pub fn all(reading: &'a Reading, count: VarId) -> Vec<Self> {
        if !reading.indices.iter().any(|index| index.of == count) {
            return vec![Self::Nothing];
        }
        let graphs = reading.graphs.iter().filter(|graph| graph.size == count).take(2);
        graphs.map(Self::Contract).chain([Self::DropRow, Self::Earlier, Self::Later, Self::Nothing]).collect()
    }
}

/// The things to take out, among those that one value counts.
pub struct Cut<'a> {
    reading: &'a Reading,
    spec: &'a Spec,
    count: VarId,
    scope: Place,
    gone: Vec<bool>,
    /// How many of the things before each are gone, and last how many are in all.
    before: Vec<usize>,
}

/// For each level, the rows that go. It is empty for a level that loses none.
struct Dropped(Vec<Vec<bool>>);

impl Dropped {
    fn add(&mut self, table: &Table, level: LevelId, row: usize) {
        self.0[level].resize(table.rows(level), false);
        self.0[level][row] = true;
    }
}

impl<'a> Cut<'a> {
    pub fn new(
        reading: &'a Reading,
        count: VarId,
        row: usize,
        all: usize,
        is_gone: impl Fn(usize) -> bool,
    ) -> Self {
        let gone: Vec<bool> = (0..all).map(is_gone).collect();
        let mut before = vec![0];
        for &gone in &gone {
            before.push(before[before.len() - 1] + usize::from(gone));
        }
        let spec = &*reading.spec;
        Self { reading, spec, count, scope: Place { level: spec.vars[count].level, row }, gone, before }
    }

    /// `None` if some count then asks for more rows than are left.
    pub fn apply(&self, table: &Table, mending: Mending) -> Option<Table> {
        let (mut columns, mut dropped) =
            (table.columns.clone(), Dropped(vec![Vec::new(); self.spec.levels.len()]));
        columns[self.count][self.scope.row] = self.rank(self.gone.len()) as i128;
        self.renumber(table, &mut columns, &mut dropped, mending);
        if let Mending::Contract(graph) = mending {
            self.drop_collapsed_edges(graph, table, &columns, &mut dropped);
        }
        for level in FILE + 1..self.spec.levels.len() {
            match self.spec.levels[level].count.linear() {
                _ if dropped.0[level].is_empty() => self.drop_turns(table, level, &mut dropped),
                Some((of, 1, _)) if of != self.count => {
                    for at in table.places(level).filter(|at| dropped.0[level][at.row]) {
                        columns[of][table.up(at, self.spec.vars[of].level).row] -= 1;
                    }
                }
                _ => {}
            }
        }
        let dropped = &dropped.0;
        rebuild(self.spec, table, &columns, |level, rows| {
            rows.filter(move |&row| dropped[level].get(row) != Some(&true))
        })
    }

    fn is_gone(&self, thing: usize) -> bool {
        self.gone.get(thing) == Some(&true)
    }

    /// The new number of a survivor.
    fn rank(&self, thing: usize) -> usize {
        thing - self.before[thing.min(self.gone.len())]
    }

    /// The rows of `var` that go with the count's value.
    fn rows(&self, table: &Table, var: VarId) -> Range<usize> {
        let rows = table.within(self.scope, self.spec.vars[var].level);
        rows.start..rows.end.min(table.columns[var].len())
    }

    /// Gives the survivors their new numbers, and drops the rows that name what has no heir.
    fn renumber(&self, table: &Table, columns: &mut [Vec<i128>], dropped: &mut Dropped, mending: Mending) {
        if matches!(mending, Mending::Nothing) {
            return;
        }
        let nearest = self.nearest(mending);
        for index in self.reading.indices.iter().filter(|index| index.of == self.count) {
            let heirs = match mending {
                Mending::Contract(graph) => self.heirs(graph, table, index.var),
                Mending::DropRow => vec![None; self.gone.len()],
                _ => nearest.clone(),
            };
            let level = self.spec.vars[index.var].level;
            let may_go = level != self.scope.level && !self.has_row_each(level, mending);
            for row in self.rows(table, index.var) {
                let Ok(thing) = usize::try_from(columns[index.var][row].saturating_sub(index.base)) else {
                    continue;
                };
                let heir = if self.is_gone(thing) { heirs[thing] } else { Some(thing as i128) };
                if heir.is_none() && may_go {
                    dropped.add(table, level, row);
                }
                let heir = heir.or_else(|| nearest[thing]).unwrap_or(0);
                columns[index.var][row] =
                    index.base + usize::try_from(heir).map_or(heir, |heir| self.rank(heir) as i128);
            }
        }
    }

    /// Whether the level's rows belong to the things by position, as a list of parents does.
    fn has_row_each(&self, level: LevelId, mending: Mending) -> bool {
        let lists_edges = matches!(mending, Mending::Contract(Graph { edges: Edges::Listed(from, _), .. })
            if self.spec.vars[*from].level == level);
        self.spec.levels[level].count.mentions(self.count) && !lists_edges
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
    fn heirs(&self, graph: &Graph, table: &Table, var: VarId) -> Vec<Option<i128>> {
        let things = self.gone.len() + graph.extra;
        let mut heirs: Vec<_> =
            (0..things).map(|thing| (!self.is_gone(thing)).then_some(thing as i128)).collect();
        let vertex = |value: i128| {
            usize::try_from(value.saturating_sub(graph.base)).ok().filter(|&vertex| vertex < things)
        };
        let mut followers: Vec<(usize, usize)> = Vec::new();
        match &graph.edges {
            Edges::Pointers { vars, skipped } => {
                let var = if vars.contains(&var) { var } else { vars[0] };
                let level = self.spec.vars[var].level;
                let lines = self
                    .spec
                    .outwards(level)
                    .find(|&lines| self.spec.parent(lines) == self.scope.level)
                    .unwrap_or(level);
                for row in self.rows(table, var).filter(|&row| table.get(var, row) != ABSENT) {
                    let from = table.up(Place { level, row }, lines).row
                        - table.within(self.scope, lines).start
                        + skipped;
                    match vertex(table.get(var, row)) {
                        Some(to) if self.is_gone(from) => followers.push((to, from)),
                        None if self.is_gone(from) => heirs[from] = Some(table.get(var, row) - graph.base),
                        _ => {}
                    }
                }
            }
            &Edges::Listed(from, to) => {
                let ends = self
                    .rows(table, from)
                    .filter_map(|row| vertex(table.get(from, row)).zip(vertex(table.get(to, row))));
                followers.extend(
                    ends.flat_map(|(a, b)| [(a, b), (b, a)]).filter(|&(_, follower)| self.is_gone(follower)),
                );
            }
        }
        followers.sort_by_key(|pair| pair.0);
        let mut pending: VecDeque<usize> = (0..things).filter(|&thing| heirs[thing].is_some()).collect();
        while let Some(thing) = pending.pop_front() {
            for &(_, follower) in followers[followers.partition_point(|pair| pair.0 < thing)..]
                .iter()
                .take_while(|pair| pair.0 == thing)
            {
                if heirs[follower].is_none() {
                    heirs[follower] = heirs[thing];
                    pending.push_back(follower);
                }
            }
        }
        heirs
    }

    /// The edges that contraction has made into loops, or into copies of others.
    fn drop_collapsed_edges(
        &self,
        graph: &Graph,
        table: &Table,
        columns: &[Vec<i128>],
        dropped: &mut Dropped,
    ) {
        let Edges::Listed(from, to) = graph.edges else { return };
        let ends = |columns: &[Vec<i128>], row: usize| {
            let [a, b] = [from, to].map(|var| columns[var].get(row).copied().unwrap_or(ABSENT) as i64);
            (a.min(b), a.max(b))
        };
        let (mut old_known, mut known) = (FxHashSet::default(), FxHashSet::default());
        for row in self.rows(table, from) {
            let (old, new) = (ends(&table.columns, row), ends(columns, row));
            let was_proper = old_known.insert(old) && old.0 != old.1;
            let is_proper = known.insert(new) && new.0 != new.1;
            if was_proper && !is_proper || old.0 != old.1 && new.0 == new.1 {
                dropped.add(table, self.spec.vars[from].level, row);
            }
        }
    }

    /// Drops the rows of a level that belong to the things that are gone. Where it is not known which those are,
    /// `rebuild` leaves out the last ones.
    fn drop_turns(&self, table: &Table, level: LevelId, dropped: &mut Dropped) {
        let (own, parent) = (&self.spec.levels[level].count, self.spec.parent(level));
        if !self.spec.encloses(self.scope.level, parent) {
            return;
        }
        let is_triangle = parent != self.scope.level && self.spec.levels[parent].count.mentions(self.count);
        for owner in table.within(self.scope, parent) {
            let rows = table.within(Place { level: parent, row: owner }, level);
            let (times, skipped) = match (own.linear(), own.offset().0) {
                // With n - 1 rows the first thing has none, and the first survivor will have none.
                (Some((of, times @ 1.., plus)), _) if of == self.count => {
                    (times as usize, if times == 1 { (-plus).max(0) as usize } else { 0 })
                }
                (_, Expr::Index(_)) if is_triangle => (1, 0),
                (_, Expr::Binary(Op::Subtract, _, index))
                    if is_triangle && matches!(**index, Expr::Index(_)) =>
                {
                    (1, self.gone.len().saturating_sub(rows.len()))
                }
                _ => return,
            };
            for (turn, row) in rows.enumerate() {
                let thing = turn / times + skipped;
                if self.is_gone(thing) || own.linear().is_some() && self.rank(thing) < skipped {
                    dropped.add(table, level, row);
                }
            }
        }
    }
}
