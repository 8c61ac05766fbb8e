//! A spec, with what its rules mean for an edit: which numbers name things, and what can be repaired.

use std::sync::Arc;

use crate::input::bounds::Side;
use crate::input::eval::Evaluator;
use crate::input::expr::{Call, Expr, Run};
use crate::input::functions::{GraphShape, Takes};
use crate::input::model::{Form, Kind, Purpose, Spec};
use crate::input::operator::Op;
use crate::input::repair::Repair;
use crate::input::table::{ABSENT, FILE, Table, VarId};
use crate::rng::Rng;

#[derive(Debug)]
pub struct Reading {
    pub spec: Arc<Spec>,
    pub indices: Vec<Index>,
    /// The one that deletions should follow comes first.
    pub graphs: Vec<Graph>,
    repairs: Vec<Repair>,
    /// Bounds that depend on other values.
    limits: Vec<(VarId, Side, Expr)>,
    /// Sums that must come out exactly.
    sums: Vec<(VarId, Run, Expr)>,
}

/// A name whose values can name the things that another counts, and are renumbered with them.
#[derive(Debug, Clone, Copy)]
pub struct Index {
    pub var: VarId,
    pub of: VarId,
    /// What the first thing is called.
    pub base: i128,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Graph {
    /// The name that gives the number of vertices, or one less if `extra` is 1.
    pub size: VarId,
    pub extra: usize,
    pub base: i128,
    pub edges: Edges,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edges {
    /// Each row names both ends.
    Listed(VarId, VarId),
    /// Row i of the level inside the size's own names where vertex i + `skipped` leads.
    Pointers { vars: Vec<VarId>, skipped: usize },
}

impl Reading {
    pub fn new(spec: Arc<Spec>) -> Self {
        let mut calls = Vec::from_iter(spec.calls());
        calls.sort_by_key(|call| !["tree", "forest", "connected", "parents"].contains(&call.function.name));
        let mut graphs = Vec::new();
        for graph in calls.into_iter().filter_map(|call| graph_of(&spec, call)) {
            graphs.extend((!graphs.contains(&graph)).then_some(graph));
        }
        let is_free = |var: VarId| is_free(&spec, var);
        let repairs = spec.conditions().filter_map(|condition| Repair::of(&spec, condition));
        let repairs = repairs.filter(|repair| {
            repair.call.function.repairs_gently
                && repair.targets.iter().all(Option::is_some)
                && repair.vars().all(is_free)
        });
        let (mut limits, mut sums) = (Vec::new(), Vec::new());
        for condition in spec.conditions() {
            let is_exact = matches!(condition, Expr::Binary(Op::Equal, ..));
            for var in condition
                .vars()
                .into_iter()
                .filter(|&var| is_free(var) && spec.level_of(condition) == Some(spec.vars[var].level))
            {
                let bounds = spec.isolate(condition, &Expr::Var(var)).into_iter().flatten();
                let bounds = bounds
                    .filter(|(side, bound)| (is_exact || *side == Side::Upper) && bound.constant().is_none());
                limits.extend(bounds.map(|(side, bound)| (var, side, bound)));
            }
            if let Expr::Binary(Op::Equal, sum, total) = condition
                && let Expr::Sum(each, run) = &**sum
                && let Expr::Var(var) = **each
                && is_free(var)
                && !total.vars().into_iter().any(is_free)
            {
                sums.push((var, *run, Expr::clone(total)));
            }
        }
        Self {
            indices: indices(&spec, &graphs),
            graphs,
            repairs: repairs.collect(),
            limits,
            sums,
            spec: spec.clone(),
        }
    }

    pub fn admits(&self, test: &[u8]) -> bool {
        self.spec.read(test).is_ok_and(|table| self.spec.first_breach(&table, false).is_none())
    }

    /// Whether it keeps every rule but those that only give a number its range.
    pub fn keeps_relations(&self, table: &Table) -> bool {
        let is_range = |condition: &Expr| {
            let is_plain = |part: &&Expr| {
                matches!(part, Expr::Number(_) | Expr::Var(_) | Expr::Binary(..) | Expr::In(..))
            };
            let vars = condition.vars();
            condition.all().iter().all(is_plain)
                && vars.iter().all(|&var| var == vars[0] && self.spec.vars[var].kind != Kind::Letter)
        };
        self.spec
            .breach_of(table, |rule, condition| rule.purpose != Purpose::Reference && !is_range(condition))
            .is_none()
    }

    /// Repairs after an edit, where the repair is evident. No count is touched, so the table still fits the layout.
    pub fn mend(&self, table: &mut Table) {
        let spec = &*self.spec;
        for repair in &self.repairs {
            for scope in table.places(repair.call.scope) {
                if !Evaluator::new(spec).holds(table, &Expr::Call(repair.call.clone()), scope) {
                    repair.apply(spec, table, scope, GraphShape::Random, &mut Rng::new(0, 0));
                }
            }
        }
        for (var, side, bound) in &self.limits {
            let (evaluator, end) = (Evaluator::new(spec), self.other_end(*var, bound));
            for at in table.places(spec.vars[*var].level) {
                let value = table.get(*var, at.row);
                let Some(limit) = evaluator.value(table, bound, at).ok().filter(|_| value != ABSENT) else {
                    continue;
                };
                match end.map(|end| (end, table.get(end, at.row))) {
                    Some((end, other)) if value > other => [(*var, other), (end, value)]
                        .into_iter()
                        .for_each(|(var, value)| table.set(var, at.row, value)),
                    _ => table.set(*var, at.row, side.of(side.narrow((value, value), limit))),
                }
            }
        }
        for (var, run, total) in &self.sums {
            for scope in table.places(run.scope) {
                let (rows, evaluator) = (table.within(scope, run.level), Evaluator::new(spec));
                let lack = Expr::clone(total).with(Op::Subtract, Expr::Sum(Expr::Var(*var).into(), *run));
                if let (Ok(lack), Some(last)) = (
                    evaluator.value(table, &lack, scope),
                    rows.rev().find(|&row| table.get(*var, row) != ABSENT),
                ) {
                    table.columns[*var][last] += lack;
                }
            }
        }
    }

    /// The name that `bound` is, if it and `var` name vertices or places of one thing, side by side.
    fn other_end(&self, var: VarId, bound: &Expr) -> Option<VarId> {
        let of = |var| self.indices.iter().find(|index| index.var == var).map(|index| index.of);
        let (other, 1, ..=0) = bound.linear()? else { return None };
        (self.spec.vars[var].block == self.spec.vars[other].block
            && of(var).is_some()
            && of(var) == of(other))
        .then_some(other)
    }
}

/// Whether its values may change without a change of layout.
pub fn is_free(spec: &Spec, var: VarId) -> bool {
    let is_letter = matches!(spec.string_of(var), Some((_, Form::Alphabet(_) | Form::Number(..))));
    (spec.vars[var].is_number() || is_letter) && !spec.is_count(var)
}

fn indices(spec: &Spec, graphs: &[Graph]) -> Vec<Index> {
    let mut indices = Vec::new();
    for (var, own) in spec
        .vars
        .iter()
        .enumerate()
        .filter(|(var, own)| matches!(own.kind, Kind::Integer { .. }) && !spec.is_count(*var))
    {
        let least = own.domain.range().0;
        let scopes = spec.outwards(own.level).skip(usize::from(own.level != FILE));
        let bounds = scopes
            .flat_map(|scope| spec.outer_bounds(&Expr::Var(var), Side::Upper, scope))
            .chain(spec.stated_bounds(var, Side::Upper));
        let is_header = |of: VarId| {
            of != var
                && (spec.depth(of) < spec.depth(var)
                    || spec.is_count(of)
                    || graphs.iter().any(|graph| graph.size == of))
        };
        let mut found = Vec::from_iter(
            bounds
                .filter_map(|bound| bound.linear())
                .filter(|&(of, times, plus)| times == 1 && (-2..=1).contains(&plus) && is_header(of)),
        );
        found.sort_unstable();
        found.dedup_by_key(|found| found.0);
        // A count that can be far larger than another bounds the name by chance, or loosely.
        let reach = |&(of, ..): &(VarId, i128, i128)| spec.vars[of].domain.range().1;
        let tightest = found.iter().map(reach).min();
        for &(of, _, plus) in found.iter().filter(|found| least >= -1 && Some(reach(found)) == tightest) {
            let base = graphs
                .iter()
                .find(|graph| graph.size == of)
                .map_or((least > 0 || plus >= 0).into(), |graph| graph.base);
            indices.push(Index { var, of, base });
        }
    }
    // `0 <= l < r < n`: the right end is never 0, but counts as the left one does.
    let all = indices.clone();
    for index in &mut indices {
        let is_peer = |peer: &&Index| {
            peer.of == index.of && spec.vars[peer.var].origin.line == spec.vars[index.var].origin.line
        };
        let is_below =
            |peer: &Index| spec.vars[peer.var].domain.range().1 < spec.vars[peer.of].domain.range().1;
        index.base = if all.iter().filter(is_peer).all(is_below) {
            all.iter().filter(is_peer).map(|peer| peer.base).min().unwrap_or(1)
        } else {
            index.base
        };
    }
    indices
}

fn graph_of(spec: &Spec, call: &Call) -> Option<Graph> {
    let var_of =
        |run: &(Expr, usize)| if let Expr::Var(var) = run.0.unconditional().0 { Some(*var) } else { None };
    if call.function.name == "parents" {
        let (size, 1, 0) = spec.levels[call.runs[0].1].count.linear()? else { return None };
        return Some(Graph {
            size,
            extra: 0,
            base: 1,
            edges: Edges::Pointers { vars: vec![var_of(&call.runs[0])?], skipped: 0 },
        });
    }
    let (true, [Expr::Number(base), last, ..]) = (call.function.takes == Takes::Edges, &call.numbers[..])
    else {
        return None;
    };
    let (size, 1, plus) = last.linear()? else { return None };
    let position = |run: &(Expr, usize)| {
        if let (Expr::Index(_), plus) = run.0.unconditional().0.offset() { Some(plus) } else { None }
    };
    let edges =
        match (call.runs.iter().find_map(position), Vec::from_iter(call.runs.iter().filter_map(var_of))) {
            (Some(plus), vars) if !vars.is_empty() => {
                Edges::Pointers { vars, skipped: usize::try_from(1 + plus - base).ok()? }
            }
            (None, vars) if vars.len() == 2 && spec.depth(vars[0]) == spec.depth(size) + 1 => {
                Edges::Listed(vars[0], vars[1])
            }
            _ => return None,
        };
    let is_inside =
        spec.encloses(spec.vars[size].level, call.runs[0].1) && spec.vars[size].level != call.runs[0].1;
    Some(Graph {
        size,
        extra: usize::try_from(plus - base + 1).ok().filter(|&extra| extra <= 1 && is_inside)?,
        base: *base,
        edges,
    })
}
