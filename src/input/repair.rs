//! Makes a promise hold in a table, by its function's own repair.

use std::sync::Arc;

use super::bounds::Side;
use super::domain::Domain;
use super::eval::{Evaluator, Gathered};
use super::expr::{Call, Expr};
use super::functions::{Draft, GraphShape};
use super::model::Spec;
use super::operator::Op;
use super::table::{ABSENT, Place, Table, VarId};
use crate::rng::Rng;

/// A promise, with what else is known of its columns.
#[derive(Debug, Clone)]
pub struct Repair {
    pub call: Arc<Call>,
    /// For each column that is a name plus a constant.
    pub targets: Vec<Option<Target>>,
    gap: Option<i128>,
    differ: bool,
    promises: Vec<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Target {
    pub var: VarId,
    plus: i128,
    bounds: Vec<(Side, Expr)>,
}

impl Repair {
    /// `None` unless the condition is a promise that can be repaired.
    pub fn of(spec: &Spec, condition: &Expr) -> Option<Self> {
        let Expr::Call(call) = condition else { return None };
        call.function.repair?;
        let target = |(expr, level): &(Expr, usize)| match expr.unconditional().0.offset() {
            (own @ &Expr::Var(var), plus) if spec.vars[var].level == *level => {
                let bounds = |side| {
                    spec.outer_bounds(own, side, call.scope).into_iter().map(move |bound| (side, bound))
                };
                Some(Target { var, plus, bounds: Side::BOTH.into_iter().flat_map(bounds).collect() })
            }
            _ => None,
        };
        let targets: Vec<Option<Target>> = call.runs.iter().map(target).collect();
        let mut repair = Self { call: call.clone(), targets, gap: None, differ: false, promises: Vec::new() };
        let is_alike = |other: &Arc<Call>| other.runs.iter().zip(&call.runs).all(|(a, b)| a == b);
        for condition in spec.conditions() {
            match (condition, &repair.targets[..]) {
                (Expr::Call(other), _)
                    if is_alike(other)
                        && (other.runs.len() == call.runs.len() || other.function.name == "sorted") =>
                {
                    repair.promises.push(other.function.name);
                }
                (Expr::Binary(Op::Differ, ..), [Some(a), Some(b), ..]) => {
                    repair.differ |= [[a.var, b.var], [b.var, a.var]]
                        .contains(&condition.vars()[..].try_into().unwrap_or_default());
                }
                _ => {}
            }
        }
        if let [Some(a), Some(b), ..] = &repair.targets[..] {
            let gaps = spec.stated_bounds(b.var, Side::Lower).into_iter().filter_map(|bound| bound.linear());
            repair.gap = gaps
                .filter(|&(var, times, _)| (var, times) == (a.var, 1))
                .map(|gap| gap.2 + b.plus - a.plus)
                .max();
        }
        Some(repair)
    }

    pub fn vars(&self) -> impl Iterator<Item = VarId> {
        self.targets.iter().flatten().map(|target| target.var)
    }

    /// The promise's columns in one run, repaired.
    pub fn repaired<'t>(
        &self,
        spec: &Spec,
        table: &'t Table,
        scope: Place,
        shape: GraphShape,
        rng: &mut Rng,
    ) -> Option<Gathered<'t>> {
        let evaluator = Evaluator::new(spec);
        let Gathered { args, rows, words } = evaluator.gather(table, &self.call, scope).ok()?;
        let domain = |Target { var, plus, bounds }: &Target| {
            let own = &spec.vars[*var].domain;
            let narrow = |range, (side, bound): &(Side, Expr)| {
                evaluator.value(table, bound, scope).map_or(range, |limit| side.narrow(range, limit))
            };
            let (low, high) = bounds.iter().fold(own.range(), narrow);
            let range = Domain::between(low + plus, high + plus);
            if *plus == 0 { own.intersection(&range) } else { range }
        };
        let domains = self.targets.iter().map(|target| target.as_ref().map(domain)).collect();
        let mut draft =
            Draft { args, domains, gap: self.gap, differ: self.differ, promises: &self.promises, shape, rng };
        self.call.function.repair?(&mut draft);
        Some(Gathered { args: draft.args, rows, words })
    }

    pub fn apply(&self, spec: &Spec, table: &mut Table, scope: Place, shape: GraphShape, rng: &mut Rng) {
        let Some(Gathered { args, rows, .. }) = self.repaired(spec, table, scope, shape, rng) else { return };
        for ((target, column), rows) in self.targets.iter().zip(args.columns).zip(rows) {
            let Some(Target { var, plus, .. }) = *target else { continue };
            for (value, row) in column.into_iter().zip(rows).filter(|cell| cell.0 != ABSENT) {
                table.set(var, row as usize, value - plus);
            }
        }
    }
}
