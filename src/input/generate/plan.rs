//! The order in which names get their values, and what each must keep when its turn comes.
//!
//! A condition falls to the last name in it. What it asks of earlier names, so that this one still has a value left,
//! becomes a condition of its own and falls to them.

use super::implied;
use crate::input::bounds::Side;
use crate::input::domain::UNBOUNDED;
use crate::input::expr::{Expr, Run, both};
use crate::input::functions::Takes;
use crate::input::model::{Kind, Purpose, Spec};
use crate::input::operator::Op;
use crate::input::repair::Repair;
use crate::input::table::{FILE, LevelId, VarId};

/// No name hands on more conditions than this, and none that is larger.
const MAX_IMPLIED: usize = 48;
const MAX_PARTS: usize = 80;

/// With no bound on the cases of a `repeat until`, no test has more.
const USUAL_CASES: i128 = 10;
/// What has no count beyond this within it cannot be one huge case.
const SMALL_COUNT: i128 = 100;

/// What a name's value is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    Count,
    /// It counts things that have counts of their own, such as test cases.
    Cases,
    Edges,
}

/// A bound on the sum of `each` over a run.
#[derive(Debug, Clone)]
pub struct Total {
    pub each: Expr,
    pub run: Run,
    pub side: Side,
    pub limit: Expr,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub var: VarId,
    pub role: Role,
    /// Whether a later name beside it may not be below it.
    pub is_left_end: bool,
    /// Whether it and the next name may be the ends of an edge, in a graph of which nothing is promised.
    pub starts_edge: bool,
    /// Its values are made, and made again if need be, for one row of this level at a time.
    pub unit: LevelId,
    /// Those that are the same for a whole run, and the others.
    pub run_bounds: Vec<(Side, Expr)>,
    pub row_bounds: Vec<(Side, Expr)>,
    /// Conditions that each value is tried against.
    pub filters: Vec<Expr>,
    /// Sums that grow with it.
    pub budgets: Vec<Total>,
    /// Numbers of values that keep a condition.
    pub quotas: Vec<Total>,
    pub repairs: Vec<Repair>,
    /// Conditions that can only be checked once the unit is full.
    pub checks: Vec<Expr>,
    /// For a count: how many values its largest list will have, at the least.
    pub cells: Option<Expr>,
}

pub fn plan(spec: &Spec, is_for_reference: bool) -> Vec<Step> {
    let rules = spec.rules.iter().filter(|rule| is_for_reference || rule.purpose != Purpose::Reference);
    let mut conditions: Vec<Expr> =
        rules.flat_map(|rule| &rule.conditions).map(|condition| by_rows(spec, condition)).collect();
    let calls = conditions
        .iter()
        .filter_map(|condition| if let Expr::Call(call) = condition { Some(call) } else { None });
    conditions.extend(Vec::from_iter(calls.flat_map(|call| implied::needs(spec, call))));
    let order = order(spec, &conditions);
    let mut steps = Vec::new();
    for (turn, &var) in order.iter().enumerate().rev() {
        let mut step = Step::new(spec, var, &order[..turn]);
        for condition in conditions.extract_if(.., |condition| condition.mentions(var)) {
            step.take(spec, condition);
        }
        for condition in step.implied(spec).into_iter().flat_map(Expr::conditions).take(MAX_IMPLIED) {
            let is_needed = spec.range(condition.unconditional().0).0 < 1 && !conditions.contains(&condition);
            conditions.extend(
                (is_needed && spec.level_of(&condition).is_some() && condition.all().len() < MAX_PARTS)
                    .then_some(condition),
            );
        }
        steps.insert(0, step);
    }
    steps
}

/// A condition on one place of a list, such as `a[1] = 1`, as one on each of its values.
fn by_rows(spec: &Spec, condition: &Expr) -> Expr {
    let place_of = |part: &Expr| match part {
        Expr::At(var, places) => Some((*var, places.clone())),
        Expr::Call(call)
            if let [(Expr::Var(var), level)] = call.runs[..]
                && spec.parent(level) == call.scope =>
        {
            match call.function.name {
                "first" => Some((var, vec![Expr::Number(1)])),
                "last" => Some((var, vec![spec.length(spec.own_run(level))])),
                _ => None,
            }
        }
        _ => None,
    };
    let is_alone = |var| condition.vars().iter().filter(|&&other| other >= var).count() == 1;
    let found = condition
        .all()
        .into_iter()
        .find_map(|part| Some((part, place_of(part).filter(|place| is_alone(place.0))?)));
    let Some((part, (var, places))) = found else { return condition.clone() };
    let is_there =
        |(level, place): (LevelId, Expr)| Some(Expr::Index(spec.own_run(level)).with(Op::Equal, place));
    let when =
        spec.outwards(spec.vars[var].level).zip(places.into_iter().rev()).map(is_there).fold(None, both);
    let rewritten = condition.replace(&|other| (other == part).then_some(Expr::Var(var))).when(when);
    if spec.level_of(&rewritten) == Some(spec.vars[var].level) { rewritten } else { condition.clone() }
}

/// That of the layout, but a value that is held against a figure of a later list waits for that list.
fn order(spec: &Spec, conditions: &[Expr]) -> Vec<VarId> {
    let presences = || {
        spec.vars
            .iter()
            .map(|var| &var.presence)
            .chain(spec.levels.iter().map(|level| &level.presence))
            .flatten()
    };
    let may_wait = |var: VarId| {
        spec.vars[var].is_number()
            && role(spec, var) == Role::Value
            && !presences().any(|it| it.mentions(var))
    };
    let mut turns = Vec::from_iter((0..spec.vars.len()).map(|var| (var, 0)));
    for condition in conditions {
        let in_runs = |part: &Expr| match part {
            Expr::Sum(..) => part.vars(),
            Expr::Call(call) => call.runs.iter().flat_map(|run| run.0.vars()).collect(),
            Expr::At(var, _) => vec![*var],
            _ => Vec::new(),
        };
        let within = Vec::from_iter(condition.all().into_iter().flat_map(in_runs));

        let Some(&last) = within.iter().max() else { continue };
        for var in
            condition.vars().into_iter().filter(|var| *var < last && !within.contains(var) && may_wait(*var))
        {
            let is_bound_on_them = within
                .iter()
                .any(|&inner| spec.stated_bounds(inner, Side::Upper).iter().any(|it| it.mentions(var)));
            turns[var] = if is_bound_on_them { turns[var] } else { turns[var].max((last, var + 1)) };
        }
    }
    let mut order = Vec::from_iter(0..spec.vars.len());
    order.sort_by_key(|&var| turns[var]);
    order
}

fn role(spec: &Spec, var: VarId) -> Role {
    let counted = || (FILE + 1..spec.levels.len()).filter(|&level| spec.levels[level].count.mentions(var));
    let graphs = || spec.calls().filter(|call| call.function.takes == Takes::Edges);
    let has_counts = |level| {
        (0..spec.vars.len()).any(|inner| {
            spec.encloses(level, spec.vars[inner].level)
                && spec.is_count(inner)
                && spec.vars[inner].domain.range().1 > SMALL_COUNT
        })
    };
    if graphs().any(|call| call.numbers[1].mentions(var)) {
        Role::Count
    } else if graphs()
        .any(|call| counted().any(|level| level == call.runs[0].1 && spec.parent(level) == call.scope))
    {
        Role::Edges
    } else if counted().any(has_counts) {
        Role::Cases
    } else if spec.is_count(var) {
        Role::Count
    } else {
        Role::Value
    }
}

/// The outermost level over whose rows `expr` needs all of `var` at once.
fn reach(spec: &Spec, expr: &Expr, var: VarId) -> Option<LevelId> {
    let own = |part: &Expr| match part {
        _ if !part.mentions(var) => None,
        Expr::Sum(_, run) => Some(run.scope),
        Expr::Call(call) => Some(call.scope),
        Expr::At(own, places) if *own == var => spec.outwards(spec.vars[var].level).nth(places.len()),
        Expr::Digits(_) | Expr::Word(_) | Expr::WordIn(..) | Expr::WordOrder(..) => {
            Some(spec.parent(spec.vars[var].level))
        }
        _ => None,
    };
    expr.all().into_iter().filter_map(own).min()
}

impl Step {
    fn new(spec: &Spec, var: VarId, earlier: &[VarId]) -> Self {
        let (level, role) = (spec.vars[var].level, role(spec, var));
        let is_listed = matches!(spec.string_of(var), Some((_, crate::input::model::Form::Words(_))));
        let (lines, (low, high)) = (spec.parent(level), spec.vars[var].domain.range());
        let is_left_end = level != FILE
            && spec.stated_bounds(var, Side::Upper).iter().any(|bound| {
                bound.vars().iter().any(|&other| other > var && spec.vars[other].level == level)
            });
        let is_promised = spec.calls().any(|call| call.runs.iter().any(|run| run.0.mentions(var)));
        let is_beside = |next: &&crate::input::model::Var| level != FILE && next.level == level;
        let next = spec.vars.get(var + 1).filter(is_beside).filter(|_| !is_left_end && !is_promised);
        Self {
            var,
            role,
            is_left_end,
            starts_edge: next.is_some_and(|next| spec.are_ends(&spec.vars[var].name, &next.name)),
            unit: if spec.is_grid(var) && !is_listed { spec.parent(lines) } else { lines },
            run_bounds: Vec::new(),
            row_bounds: Vec::from_iter(
                (high >= UNBOUNDED).then_some((Side::Upper, Expr::Number(low.max(USUAL_CASES)))),
            ),
            filters: Vec::new(),
            budgets: Vec::new(),
            quotas: Vec::new(),
            repairs: Vec::new(),
            checks: Vec::new(),
            cells: (role != Role::Value).then(|| cells(spec, var, earlier)),
        }
    }

    fn take(&mut self, spec: &Spec, condition: Expr) {
        let (own, level) = (Expr::Var(self.var), spec.vars[self.var].level);
        let Some(at) = spec.level_of(&condition) else { return };
        let Some(scope) = reach(spec, &condition, self.var) else {
            match spec.isolate(&condition, &own).filter(|_| at == level) {
                Some(bounds) => {
                    for bound in bounds {
                        let is_for_run = level != FILE && spec.is_fixed_in(&bound.1, spec.parent(level));
                        if is_for_run { &mut self.run_bounds } else { &mut self.row_bounds }.push(bound);
                    }
                }
                None if at == level => self.filters.push(condition),
                // It is about a list that this name comes after.
                None => self.checks.push(condition),
            }
            return;
        };
        let sum = condition
            .all()
            .into_iter()
            .find(|part| matches!(part, Expr::Sum(_, run) if run.level == level) && part.mentions(self.var));
        let bounds = sum
            .and_then(|sum| spec.isolate(&condition, sum))
            .filter(|all| all.iter().all(|bound| !bound.1.mentions(self.var)));
        if let (Some(Expr::Sum(each, run)), Some(bounds)) = (sum, bounds)
            && reach(spec, each, self.var).is_none()
            && at == run.scope
        {
            let is_quota = spec.range(each) == (0, 1) && **each != own;
            let totals = bounds.into_iter().map(|(side, limit)| Total {
                each: Expr::clone(each),
                run: *run,
                side,
                limit,
            });
            if is_quota { &mut self.quotas } else { &mut self.budgets }.extend(totals);
            self.unit = if is_quota { self.unit.min(scope) } else { self.unit };
            return;
        }
        self.unit = self.unit.min(spec.common_level(scope, level));
        match Repair::of(spec, &condition) {
            Some(repair) => self.repairs.push(repair),
            // The rows before are known, so it can be tried at once as well.
            None if at == level
                && !condition.all().iter().any(|part| matches!(part, Expr::Sum(..) | Expr::Call(_))) =>
            {
                self.filters.push(condition.clone());
                self.checks.push(condition);
            }
            None => self.checks.push(condition),
        }
    }

    fn implied(&self, spec: &Spec) -> Vec<Expr> {
        let var = &spec.vars[self.var];
        let is_earlier = |bound: &Expr| !bound.all().iter().any(|part| matches!(part, Expr::Previous(..)));
        let ends = |side: Side| {
            let stated = self
                .run_bounds
                .iter()
                .chain(&self.row_bounds)
                .filter(move |bound| bound.0 == side && is_earlier(&bound.1));
            let mut ends =
                Vec::from_iter(stated.map(|bound| bound.1.clone()).filter(|end| end.constant().is_none()));
            let constants = self.run_bounds.iter().chain(&self.row_bounds).filter(|bound| bound.0 == side);
            let tightest =
                constants.filter_map(|bound| if let Expr::Number(end) = bound.1 { Some(end) } else { None });
            ends.push(Expr::Number(
                side.of(tightest.fold(var.domain.range(), |range, end| side.narrow(range, end))),
            ));
            ends
        };
        let (lows, highs) = (ends(Side::Lower), ends(Side::Upper));
        let mut implied = Vec::new();
        for ((low, if_low), (high, if_high)) in lows
            .iter()
            .flat_map(|low| highs.iter().map(move |high| (low.unconditional(), high.unconditional())))
        {
            let condition =
                low.clone().at_most(high.clone()).when(both(var.presence.clone(), both(if_low, if_high)));
            // An empty list asks nothing of its bounds.
            let levels =
                spec.outwards(var.level).take_while(|&level| Some(level) != spec.level_of(&condition));
            let may_be_empty =
                levels.map(|level| &spec.levels[level]).filter(|level| spec.range(&level.count).0 < 1).last();
            let is_needed = spec.range(condition.unconditional().0).0 < 1;
            implied.extend(is_needed.then(|| {
                condition.when(may_be_empty.map(|level| Expr::Number(1).at_most(level.count.clone())))
            }));
        }
        for Total { each, run, side, limit } in &self.budgets {
            for end in side.of((&highs, &lows)) {
                let each = each.replace(&|part| (*part == Expr::Var(self.var)).then(|| end.clone()));
                let total = spec.total(each.when(var.presence.clone()), *run);
                implied.push(if *side == Side::Upper {
                    total.at_most(limit.clone())
                } else {
                    limit.clone().at_most(total)
                });
            }
        }
        // Each symbol that must occur needs a place of its own.
        let mut needed: Vec<(Run, Expr)> = Vec::new();
        for quota in self.quotas.iter().filter(|quota| quota.side == Side::Lower) {
            let is_symbol =
                matches!(&quota.each, Expr::Binary(Op::Equal, _, symbol) if symbol.constant().is_some());
            match needed.iter_mut().find(|known| known.0 == quota.run && is_symbol) {
                Some(known) => known.1 = known.1.clone().with(Op::Add, quota.limit.clone()),
                None => needed.push((quota.run, quota.limit.clone())),
            }
        }
        implied.extend(needed.into_iter().map(|(run, places)| places.at_most(spec.length(run))));
        implied
    }
}

fn cells(spec: &Spec, var: VarId, earlier: &[VarId]) -> Expr {
    let own = spec.vars[var].level;
    let is_known = |part: &Expr| {
        spec.is_fixed_in(part, own)
            && part.vars().iter().all(|other| *other == var || earlier.contains(other))
    };
    let at_least = |part: &Expr| match part {
        Expr::Binary(..) => None,
        _ if is_known(part) => None,
        _ => Some(Expr::Number(spec.range(part).0.max(1))),
    };
    let of_level = |level: LevelId| {
        let counts = spec
            .outwards(level)
            .take_while(|&outer| outer != own)
            .map(|outer| spec.levels[outer].count.replace(&at_least));
        let all = counts.fold(Expr::Number(1), |product, count| product.with(Op::Multiply, count));
        let is_letters = spec.vars.iter().all(|var| var.level != level || var.kind == Kind::Letter);
        all.with(
            Op::Divide,
            Expr::Number(1 + i128::from(is_letters && spec.vars.iter().any(|var| var.level == level))),
        )
    };
    let levels = (own + 1..spec.levels.len()).filter(|&level| spec.encloses(own, level)).map(of_level);
    levels
        .filter(|cells| cells.mentions(var))
        .take(32)
        .fold(Expr::Var(var).with(Op::Divide, Expr::Number(2)), |a, b| a.with(Op::Max, b))
}
