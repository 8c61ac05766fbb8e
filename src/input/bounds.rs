//! What the rules say of each name's least and greatest value.

use super::domain::{Domain, UNBOUNDED};
use super::expr::Expr;
use super::model::{Kind, Spec};
use super::operator::Op;
use super::table::{FILE, LevelId, VarId};

/// A chain such as `1 <= l <= r <= n <= 100` takes a round for each link.
const ROUNDS: usize = 12;
/// Bounds are followed through this many other names, and this many of them are kept.
const MAX_LINKS: usize = 4;
const MAX_BOUNDS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Lower,
    Upper,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Lower, Self::Upper];

    pub fn other(self) -> Self {
        if self == Self::Lower { Self::Upper } else { Self::Lower }
    }

    /// The operation that gives the tighter of two bounds.
    pub fn tighter(self) -> Op {
        if self == Self::Lower { Op::Max } else { Op::Min }
    }

    /// `range` with this side held to `limit`.
    pub fn narrow(self, (low, high): (i128, i128), limit: i128) -> (i128, i128) {
        if self == Self::Lower { (low.max(limit), high) } else { (low, high.min(limit)) }
    }

    pub fn of<T>(self, (low, high): (T, T)) -> T {
        if self == Self::Lower { low } else { high }
    }
}

/// Whether `part` is in `expr`, other than within a value of another row.
fn depends_on(expr: &Expr, part: &Expr) -> bool {
    expr == part
        || !matches!(expr, Expr::Previous(..)) && expr.parts().iter().any(|inner| depends_on(inner, part))
}

impl Spec {
    /// `condition` as bounds on `part`, if that is all that it comes to. A bound is absent where it does not apply.
    pub(super) fn isolate(&self, condition: &Expr, part: &Expr) -> Option<Vec<(Side, Expr)>> {
        let (Expr::Binary(op @ (Op::AtMost | Op::Equal), a, b), when) = condition.unconditional() else {
            return None;
        };
        let (own, limit, side) = match (depends_on(a, part), depends_on(b, part)) {
            _ if when.as_ref().is_some_and(|when| depends_on(when, part)) => return None,
            (true, false) => (a, b, Side::Upper),
            (false, true) => (b, a, Side::Lower),
            _ => return None,
        };
        let sides = if *op == Op::Equal { &Side::BOTH[..] } else { &[side] };
        let solved = |&side| self.solve(own, part, side, Expr::clone(limit));
        sides
            .iter()
            .map(solved)
            .map(|bound| bound.map(|(side, limit)| (side, limit.when(when.clone()))))
            .collect()
    }

    fn solve(&self, expr: &Expr, part: &Expr, side: Side, limit: Expr) -> Option<(Side, Expr)> {
        let Expr::Binary(op, a, b) = expr else { return (expr == part).then_some((side, limit)) };
        let is_first = depends_on(a, part);
        let (own, other) = if is_first { (a, Expr::clone(b)) } else { (b, Expr::clone(a)) };
        let is_positive = self.range(&other).0 > 0;
        let (side, limit) = match (op, side) {
            _ if depends_on(&other, part) => return None,
            (Op::Add, _) => (side, limit.with(Op::Subtract, other)),
            (Op::Subtract, _) if is_first => (side, limit.with(Op::Add, other)),
            (Op::Subtract, _) => (side.other(), other.with(Op::Subtract, limit)),
            (Op::Multiply, Side::Upper) if is_positive => (side, limit.with(Op::Divide, other)),
            (Op::Multiply, Side::Lower) if is_positive => {
                (side, limit.plus(-1).with(Op::Divide, other).plus(1))
            }
            (Op::Divide, Side::Upper) if is_first && is_positive => {
                (side, limit.plus(1).with(Op::Multiply, other).plus(-1))
            }
            (Op::Divide, Side::Lower) if is_first && is_positive => (side, limit.with(Op::Multiply, other)),
            _ => return None,
        };
        self.solve(own, part, side, limit)
    }

    /// A range that holds every value of `expr`.
    pub(super) fn range(&self, expr: &Expr) -> (i128, i128) {
        match expr {
            Expr::Number(value) => (*value, *value),
            Expr::Huge(value) if **value > 0.into() => (UNBOUNDED, UNBOUNDED),
            Expr::Huge(_) => (-UNBOUNDED, -UNBOUNDED),
            Expr::Var(var) | Expr::At(var, _) => self.vars[*var].domain.range(),
            Expr::Index(run) => (1, self.range(&self.length(*run)).1.max(1)),
            Expr::Previous(of, _) | Expr::When(of, _) => self.range(of),
            Expr::Binary(op, a, b) => op.apply_to_ranges(self.range(a), self.range(b)),
            Expr::In(..) | Expr::WordIn(..) => (0, 1),
            Expr::Steps(_, steps) => Domain::of_values(steps.iter().map(|step| step.1)).range(),
            Expr::Sum(of, run) | Expr::Running(of, run) => {
                let levels = self.outwards(run.level).take_while(|&level| level != run.scope);
                let times = |range, level: LevelId| {
                    Op::Multiply.apply_to_ranges(range, (0, self.range(&self.levels[level].count).1))
                };
                levels.fold(self.range(of), times)
            }
            Expr::Call(call) if ["min", "max", "first", "last"].contains(&call.function.name) => {
                self.range(&call.runs[0].0)
            }
            Expr::Call(call) if call.function.name == "different" => self.range(&Expr::Sum(
                Expr::Number(1).into(),
                super::expr::Run { level: call.runs[0].1, scope: call.scope },
            )),
            _ => (-UNBOUNDED, UNBOUNDED),
        }
    }

    /// The values of `var` that `condition` allows, or more.
    fn allowed(&self, condition: &Expr, var: VarId) -> Domain {
        let own = Expr::Var(var);
        let by_bounds = |bounds: Vec<(Side, Expr)>| {
            let applies = |bound: &(Side, Expr)| {
                !bound.1.all().iter().any(|part| matches!(part, Expr::Previous(..) | Expr::At(..)))
            };
            let narrow = |range, (side, limit): (Side, Expr)| side.narrow(range, side.of(self.range(&limit)));
            let (low, high) = bounds.into_iter().filter(applies).fold((-UNBOUNDED, UNBOUNDED), narrow);
            Domain::between(low, high)
        };
        match condition {
            Expr::In(of, domain) if **of == own => Domain::clone(domain),
            Expr::Binary(Op::And, a, b) => self.allowed(a, var).intersection(&self.allowed(b, var)),
            Expr::Binary(Op::Or, a, b) => self.allowed(a, var).union(&self.allowed(b, var)),
            Expr::Binary(Op::Differ, a, b) if let (true, Expr::Number(hole)) = (**a == own, &**b) => {
                Domain::of_values([*hole]).complement()
            }
            Expr::Binary(Op::Equal, a, b)
                if let (Expr::Binary(Op::Remainder, of, modulus), &Expr::Number(remainder)) =
                    (&**a, &**b)
                    && let (true, Expr::Number(modulus @ 1..)) = (**of == own, &**modulus) =>
            {
                let mut domain = Domain::all();
                (domain.modulus, domain.remainder) = (*modulus, remainder);
                domain
            }
            // No term of a sum of terms that are not negative is more than the sum.
            Expr::Binary(Op::AtMost | Op::Equal, a, b)
                if let Expr::Sum(of, _) = &**a
                    && self.range(of).0 >= 0 =>
            {
                self.allowed(&Expr::clone(of).at_most(Expr::clone(b)), var)
            }
            _ => self.isolate(condition, &own).map_or_else(Domain::all, by_bounds),
        }
    }

    /// Whether `condition` is asked of every value of `var`.
    fn binds_all(&self, condition: &Expr, var: VarId) -> bool {
        let own = &self.vars[var];
        let is_there =
            |other: VarId| self.vars[other].presence.is_none() || self.vars[other].presence == own.presence;
        !matches!(condition, Expr::When(..))
            && self.is_fixed_in(condition, own.level)
            && condition.vars().into_iter().all(is_there)
    }

    /// Narrows each name's domain by the rules. Where that leaves nothing, returns the rule and the name.
    pub(super) fn find_domains(&mut self) -> Result<(), (usize, VarId)> {
        let mut uses: Vec<Vec<(usize, Expr, bool)>> = vec![Vec::new(); self.vars.len()];
        for (index, rule) in
            self.rules.iter().enumerate().filter(|rule| rule.1.purpose != super::model::Purpose::Reference)
        {
            for (condition, var) in
                rule.conditions.iter().flat_map(|it| it.vars().into_iter().map(move |var| (it, var)))
            {
                uses[var].push((index, condition.unconditional().0.clone(), self.binds_all(condition, var)));
            }
        }
        // Once the sure bounds have settled, a side that is still open takes the widest bound that holds at times.
        let mut is_settled = false;
        for _ in 0..2 * ROUNDS {
            let mut has_changed = false;
            for (var, uses) in uses.iter().enumerate() {
                let mut domain = self.vars[var].domain.clone();
                let mut at_times = Vec::new();
                for (rule, condition, is_sure) in uses.iter().filter(|it| it.2 || is_settled) {
                    let allowed = self.allowed(condition, var);
                    at_times.push(allowed.range());
                    if *is_sure {
                        domain = domain.intersection(&allowed);
                        let (low, high) = domain.range();
                        if low > high || low > -UNBOUNDED && domain.next(low, 1).is_none() {
                            return Err((*rule, var));
                        }
                    }
                }
                let (low, high) = domain.range();
                let (lows, highs): (Vec<i128>, Vec<i128>) =
                    at_times.into_iter().filter(|_| is_settled).unzip();
                let low = lows.into_iter().filter(|&end| low == -UNBOUNDED && end > low).min().unwrap_or(low);
                let high =
                    highs.into_iter().filter(|&end| high == UNBOUNDED && end < high).max().unwrap_or(high);
                let exact = |end: i128, sign| {
                    if end.abs() < UNBOUNDED { domain.next(end, sign).unwrap_or(end) } else { end }
                };
                let narrowed = domain.intersection(&Domain::between(exact(low, 1), exact(high, -1)));
                let narrowed = if narrowed.size() > 0 { narrowed } else { domain };
                has_changed |= narrowed != self.vars[var].domain;
                self.vars[var].domain = narrowed;
            }
            if !has_changed && std::mem::replace(&mut is_settled, true) {
                break;
            }
        }
        Ok(())
    }

    /// Bounds on `expr` that hold throughout a row of `scope`, such as `n - 1` for `u` from `u < v <= n`.
    pub(super) fn outer_bounds(&self, expr: &Expr, side: Side, scope: LevelId) -> Vec<Expr> {
        self.follow(expr, side, scope, &mut Vec::new())
    }

    fn follow(&self, expr: &Expr, side: Side, scope: LevelId, through: &mut Vec<VarId>) -> Vec<Expr> {
        let mut bounds = match expr {
            Expr::When(inner, _) => self.follow(inner, side, scope, through),
            _ if self.is_fixed_in(expr, scope) => vec![expr.clone()],
            Expr::Index(_) if side == Side::Lower => vec![Expr::Number(1)],
            Expr::Index(run) => self.follow(&self.length(*run), side, scope, through),
            Expr::Var(var) if !through.contains(var) && through.len() < MAX_LINKS => {
                through.push(*var);
                let limits = self.stated_bounds(*var, side);
                let mut bounds =
                    Vec::from_iter(limits.iter().flat_map(|limit| self.follow(limit, side, scope, through)));
                through.pop();
                let end = side.of(self.vars[*var].domain.range());
                let is_said = bounds.iter().any(|bound| side.of(self.range(bound)) == end);
                bounds.extend((end.abs() < UNBOUNDED && !is_said).then_some(Expr::Number(end)));
                bounds
            }
            Expr::Binary(op @ (Op::Add | Op::Subtract), a, b) => {
                let seconds =
                    self.follow(b, if *op == Op::Add { side } else { side.other() }, scope, through);
                let firsts = self.follow(a, side, scope, through);
                firsts.iter().flat_map(|a| seconds.iter().map(|b| a.clone().with(*op, b.clone()))).collect()
            }
            _ => Vec::new(),
        };
        bounds.dedup();
        bounds.truncate(MAX_BOUNDS);
        bounds
    }

    /// The tighter of two bounds, which is one of them wherever that can be told.
    pub(super) fn tighter(&self, side: Side, a: Expr, b: Expr) -> Expr {
        let is_below = |a: &Expr, b: &Expr| {
            a.offset().0 == b.offset().0 && a.offset().1 <= b.offset().1 || self.range(a).1 <= self.range(b).0
        };
        match (is_below(&a, &b), is_below(&b, &a)) {
            (true, _) => side.of((b, a)),
            (_, true) => side.of((a, b)),
            _ => a.with(side.tighter(), b),
        }
    }

    /// The bounds that the rules put on `var` in so many words.
    pub(super) fn stated_bounds(&self, var: VarId, side: Side) -> Vec<Expr> {
        let is_level = |condition: &&Expr| self.level_of(condition) == Some(self.vars[var].level);
        let bounds = self
            .conditions()
            .filter(is_level)
            .filter_map(|condition| self.isolate(condition, &Expr::Var(var)));
        bounds
            .flatten()
            .filter(|bound| bound.0 == side && !matches!(bound.1, Expr::When(..)))
            .map(|bound| bound.1)
            .collect()
    }

    /// Each value that lacks a bound, and whether that is the upper one.
    pub fn missing_bounds(&self) -> Vec<(String, bool)> {
        self.unbounded().map(|(var, side)| (self.vars[var].value_name(), side == Side::Upper)).collect()
    }

    /// Whether two names are both numbers of things that another name counts, as the ends of an edge are.
    pub fn are_ends(&self, a: &str, b: &str) -> bool {
        let limits = |name: &str| {
            let var = self
                .vars
                .iter()
                .position(|var| var.name == name && (0..=2).contains(&var.domain.range().0))?;
            Some(Vec::from_iter(
                self.outer_bounds(&Expr::Var(var), Side::Upper, self.parent(self.vars[var].level))
                    .iter()
                    .filter_map(|it| Some(it.linear()?.0)),
            ))
        };
        limits(a).zip(limits(b)).is_some_and(|(a, b)| a.iter().any(|count| b.contains(count)))
    }

    /// The names that lack a bound, without which no test can be made.
    pub(super) fn unbounded(&self) -> impl Iterator<Item = (VarId, Side)> {
        let is_open = |&(var, side): &(VarId, Side)| {
            let is_cases = self.vars[var].kind == Kind::Tally && self.is_pass_count(var);
            !is_cases && side.of(self.vars[var].domain.range()).abs() >= UNBOUNDED
        };
        (0..self.vars.len()).flat_map(|var| Side::BOTH.map(|side| (var, side))).filter(is_open)
    }

    /// Whether `var` is the number of passes of a `repeat`.
    pub(super) fn is_pass_count(&self, var: VarId) -> bool {
        let counts = |level: &super::model::Level| {
            level.kind == super::model::LevelKind::Lines && level.count == Expr::Var(var)
        };
        self.levels[FILE + 1..].iter().any(counts)
    }
}
