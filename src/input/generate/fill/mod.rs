//! Gives each name its values, a column at a time.

mod budgets;
mod quotas;

use std::collections::HashMap;
use std::ops::Range;

use super::choices::Ranks;
use super::classics::Classic;
use super::design::{Choice, Design};
use super::patterns::{Pattern, Values};
use super::plan::{Role, Step, Total};
use super::recipe::{FULL, MAX_CELLS, Recipe};
use super::words;
use crate::input::bounds::Side;
use crate::input::domain::{Domain, UNBOUNDED};
use crate::input::eval::Evaluator;
use crate::input::expr::Expr;
use crate::input::functions::{GraphShape, shaped_edges};
use crate::input::model::{Form, Kind, Spec};
use crate::input::repair::Repair;
use crate::input::table::{ABSENT, FILE, LevelId, Place, Table, VarId};
use crate::rng::Rng;

/// How often a unit is made again before the whole test is.
const UNIT_TRIES: usize = 24;
/// A domain with no more values than this is drawn from by rank, so that its gaps make no value likelier.
const MAX_LISTED: i128 = 4096;
/// No list gets more rows than this, whatever the rules ask for.
const MAX_ROWS: usize = 8 * MAX_CELLS as usize;

pub struct Filler<'a> {
    spec: &'a Spec,
    table: Table,
    has_rows: Vec<bool>,
    recipe: Recipe,
    pub ranks: Option<Ranks<'a>>,
    rng: &'a mut Rng,
    /// Some values of earlier names.
    known: Vec<i128>,
    /// It overrules the recipe.
    pub design: Option<&'a Design>,
    /// How many vertices the edges that are being made may use.
    vertices: usize,
    /// The values that wait for the second name of an edge, by that name and their first row.
    second_ends: HashMap<(VarId, usize), Vec<i128>>,
    /// The name for which no value was found.
    pub stuck: Option<VarId>,
}

/// What is left of a budget in the run at hand.
#[derive(Clone, Copy, Default)]
struct Allowance {
    end: usize,
    /// How far the sum may still move from what it is with every later value at its own bound.
    slack: i128,
}

/// One name while it is being filled.
struct Column<'s> {
    step: &'s Step,
    domain: &'s Domain,
    level: LevelId,
    evaluator: Evaluator<'s>,
    /// The values of a domain that is drawn from by rank.
    listed: Vec<i128>,
    budgets: Vec<Total>,
    allowances: Vec<Allowance>,
}

impl<'a> Filler<'a> {
    pub fn new(spec: &'a Spec, recipe: Recipe, ranks: Option<Ranks<'a>>, rng: &'a mut Rng) -> Self {
        let (mut table, mut has_rows) = (spec.empty_table(), vec![false; spec.levels.len()]);
        table.add_rows(FILE, 0, 1);
        has_rows[FILE] = true;
        Self {
            spec,
            table,
            has_rows,
            recipe,
            ranks,
            rng,
            known: Vec::new(),
            design: None,
            vertices: 0,
            second_ends: HashMap::new(),
            stuck: None,
        }
    }

    pub fn fill(&mut self, steps: &[Step]) -> Option<&Table> {
        for step in steps {
            self.stuck = Some(step.var);
            self.column(step)?;
        }
        self.stuck = None;
        (0..self.spec.levels.len()).try_for_each(|level| self.make_rows(level)).map(|()| &self.table)
    }

    /// How many values it has made.
    pub fn cells(&self) -> usize {
        self.table.cells()
    }

    fn make_rows(&mut self, level: LevelId) -> Option<()> {
        if std::mem::replace(&mut self.has_rows[level], true) {
            return Some(());
        }
        let (own, evaluator) = (&self.spec.levels[level], Evaluator::new(self.spec));
        self.make_rows(own.parent)?;
        let most = if self.ranks.is_some() { 2_000 } else { MAX_ROWS };
        for owner in self.table.places(own.parent) {
            if evaluator.is_present(&self.table, own.presence.as_ref(), owner) {
                let count = usize::try_from(evaluator.value(&self.table, &own.count, owner).ok()?).ok()?;
                self.table.add_rows(
                    level,
                    owner.row,
                    Some(count).filter(|&count| count <= most - self.table.rows(level))?,
                );
            }
        }
        Some(())
    }

    fn column(&mut self, step: &Step) -> Option<()> {
        let (spec, var) = (self.spec, &self.spec.vars[step.var]);
        self.make_rows(var.level)?;
        let is_listed =
            (!var.domain.is_plain() || !step.quotas.is_empty()) && var.domain.size() <= MAX_LISTED;
        let mut listed = Vec::from_iter(var.domain.simplest(var.domain.range(), 1).take_while(|_| is_listed));
        // A symbol that must occur, but only a few times, is put in afterwards.
        let quota = |symbol: i128, side| {
            step.quotas
                .iter()
                .find(|quota| quota.side == side && quota.each == Expr::Var(step.var).equals(symbol))
        };
        let is_rare = |symbol| {
            quota(symbol, Side::Lower)
                .and(quota(symbol, Side::Upper))
                .is_some_and(|most| spec.range(&most.limit).1 <= 4)
        };
        listed.retain(|&symbol| !is_rare(symbol));
        listed.sort_unstable();
        let limit = Expr::Number(self.recipe.cells());
        let run = crate::input::expr::Run { level: var.level, scope: FILE };
        let size = step.cells.clone().filter(|_| self.ranks.is_none()).map(|each| Total {
            each,
            run,
            side: Side::Upper,
            limit,
        });
        let budgets = Vec::from_iter(step.budgets.iter().cloned().chain(size));
        let allowances = vec![Allowance::default(); budgets.len()];
        let mut column = Column {
            step,
            domain: &var.domain,
            level: var.level,
            evaluator: Evaluator::new(spec),
            listed,
            budgets,
            allowances,
        };
        self.table.columns[step.var] = Vec::with_capacity(self.table.rows(var.level));
        for unit in self.table.places(step.unit) {
            let (rows, allowances) = (self.table.within(unit, var.level), column.allowances.clone());
            let tries = if self.ranks.is_some() {
                1
            } else {
                (UNIT_TRIES * 1000 / rows.len().max(1)).clamp(2, UNIT_TRIES)
            };
            (0..tries).find_map(|attempt| {
                if attempt > 0 {
                    self.table.columns[step.var].truncate(rows.start);
                    (column.evaluator, column.allowances) = (Evaluator::new(spec), allowances.clone());
                }
                self.unit(&mut column, unit, rows.clone(), attempt)
            })?;
        }
        if self.ranks.is_none() && var.kind == Kind::Letter {
            words::finish(spec, &mut self.table, step, self.rng);
        }
        if var.is_number() {
            let values = &self.table.columns[step.var];
            self.known.extend(
                (0..values.len().min(8)).map(|_| self.rng.pick(values)).filter(|&value| value != ABSENT),
            );
        }
        Some(())
    }

    fn unit(&mut self, column: &mut Column, unit: Place, rows: Range<usize>, attempt: usize) -> Option<()> {
        let (spec, step) = (self.spec, column.step);
        // A pattern may be what stands in the way, so later attempts follow their own.
        let recipe = if attempt < 2 {
            self.recipe
        } else {
            Recipe { size: self.recipe.size, is_pure: false, ..Recipe::nth(self.rng.bits() << 3, self.rng) }
        };
        let design = self.design;
        self.design = design.filter(|_| attempt < 2);
        let pattern = match self.choice(step) {
            Some(Choice::Pattern(pattern)) => pattern,
            _ => recipe.pattern(spec, step, rows.len(), self.rng),
        };
        let filled = self.first_values(column, unit, rows, (&recipe, pattern));
        self.design = design;
        filled?;
        self.keep_promises(column, unit, &recipe)
    }

    fn choice(&self, step: &Step) -> Option<Choice> {
        self.design?.choices[step.var]
    }

    fn wish(&self, step: &Step, at: Place, range: (i128, i128)) -> Option<i128> {
        self.design?.wish(self.spec, &self.table, step, at, range)
    }

    fn first_values(
        &mut self,
        column: &mut Column,
        unit: Place,
        rows: Range<usize>,
        (recipe, pattern): (&Recipe, Pattern),
    ) -> Option<()> {
        let (spec, step) = (self.spec, column.step);
        match spec.string_of(step.var) {
            Some((_, Form::Words(listed))) => {
                for owner in self.table.within(unit, spec.parent(column.level)) {
                    let rows = self
                        .table
                        .within(Place { level: spec.parent(column.level), row: owner }, column.level);
                    let fitting = Vec::from_iter(listed.iter().filter(|word| word.len() == rows.len()));
                    let rank = self.ranks.as_mut().map_or_else(
                        || {
                            recipe.only_option.unwrap_or_else(|| self.rng.below(720_720))
                                % fitting.len().max(1)
                        },
                        Ranks::next,
                    );
                    let wished = Vec::from_iter(
                        rows.clone()
                            .filter_map(|row| self.wish(step, Place { level: column.level, row }, (0, 0))),
                    );
                    let rank = fitting.iter().position(|word| **word == wished).unwrap_or(rank);
                    if !rows.is_empty() {
                        rows.zip(*fitting.get(rank)?)
                            .for_each(|(row, &letter)| self.table.set(step.var, row, letter));
                    }
                }
            }
            _ => self.values(column, recipe, pattern, rows)?,
        }
        Some(())
    }

    fn keep_promises(&mut self, column: &Column, unit: Place, recipe: &Recipe) -> Option<()> {
        let (spec, step) = (self.spec, column.step);
        if self.ranks.is_some() {
            return Some(());
        }
        for (index, quota) in step.quotas.iter().enumerate() {
            for scope in self.table.within(unit, quota.run.scope) {
                self.meet_quota(column, index, Place { level: quota.run.scope, row: scope })?;
            }
        }
        let repairs = || step.repairs.iter().filter(|repair| !words::is_about_words(repair));
        // One graph keeps all its promises, and is built once.
        let is_graph = |repair: &&Repair| repair.call.function.takes == crate::input::functions::Takes::Edges;
        let graph = repairs().find(is_graph);
        for repair in repairs()
            .filter(|repair| graph.is_none_or(|graph| !graph.call.runs.iter().eq(&repair.call.runs)))
            .chain(graph)
        {
            let is_designed = self
                .design
                .is_some_and(|design| design.example.is_some() || design.choices[step.var].is_some());
            for row in self.table.within(unit, repair.call.scope) {
                let holds = |other: &Repair| {
                    Evaluator::new(spec).holds(
                        &self.table,
                        &Expr::Call(other.call.clone()),
                        Place { level: repair.call.scope, row },
                    )
                };
                if is_designed && repairs().filter(|other| other.call.runs == repair.call.runs).all(holds) {
                    continue;
                }
                repair.apply(
                    spec,
                    &mut self.table,
                    Place { level: repair.call.scope, row },
                    recipe.shape,
                    self.rng,
                );
            }
        }
        // With one unit, the check of the whole test does as well.
        let is_repaired = repairs().next().is_some() && self.table.rows(step.unit) > 1;
        let promises =
            Vec::from_iter(repairs().filter(|_| is_repaired).map(|repair| Expr::Call(repair.call.clone())));
        let holds = |condition: &Expr| {
            let level = spec.level_of(condition).unwrap_or(FILE);
            let rows = self.table.within(self.table.up(unit, spec.common_level(level, unit.level)), level);
            spec.first_failing(&self.table, condition, level, rows).is_none()
        };
        // Digits become a number within its bounds only afterwards.
        let are_digits = matches!(spec.string_of(step.var), Some((_, Form::Number(..))));
        step.checks
            .iter()
            .filter(|_| !are_digits)
            .chain(&promises)
            .chain(step.filters.iter().filter(|_| is_repaired))
            .all(holds)
            .then_some(())
    }

    fn bounded(
        &self,
        column: &Column,
        range: (i128, i128),
        bounds: &[(Side, Expr)],
        at: Place,
    ) -> (i128, i128) {
        bounds.iter().fold(range, |range, (side, bound)| {
            column.evaluator.value(&self.table, bound, at).map_or(range, |limit| side.narrow(range, limit))
        })
    }

    fn range_at(&self, column: &Column, at: Place) -> (i128, i128) {
        let range = self.bounded(column, column.domain.range(), &column.step.run_bounds, at);
        self.bounded(column, range, &column.step.row_bounds, at)
    }

    fn values(
        &mut self,
        column: &mut Column,
        recipe: &Recipe,
        pattern: Pattern,
        rows: Range<usize>,
    ) -> Option<()> {
        let (spec, step, level) = (self.spec, column.step, column.level);
        let var = &spec.vars[step.var];
        let (mut wanted, mut run_end, mut run_range) = (Vec::new(), rows.start, (0, 0));
        let is_free = self.design.is_none_or(|design| design.example.is_none())
            && var.presence.is_none()
            && step.row_bounds.is_empty()
            && step.filters.is_empty()
            && column.budgets.is_empty();
        let mut row = rows.start;
        while row < rows.end {
            let at = Place { level, row };
            if row == run_end {
                run_end = self.table.within(self.table.up(at, spec.parent(level)), level).end;
                run_range = self.bounded(column, column.domain.range(), &step.run_bounds, at);
                if row == rows.start
                    && step.role == Role::Value
                    && self.ranks.is_none()
                    && run_range.0 <= run_range.1
                {
                    wanted = self.ends_of_edges(step, recipe, &rows, run_range).unwrap_or_else(|| {
                        self.draw(column, recipe, &pattern, (rows.len(), run_end - row), run_range)
                    });
                }
                let run = wanted.get(row - rows.start..run_end - rows.start).filter(|_| is_free);
                if run.is_some_and(|run| {
                    run.len() == self.table.rows(level)
                        && run.iter().all(|value| (run_range.0..=run_range.1).contains(value))
                }) {
                    self.table.columns[step.var] = wanted;
                    break;
                }
                if let Some(run) =
                    run.filter(|run| run.iter().all(|value| (run_range.0..=run_range.1).contains(value)))
                {
                    self.table.columns[step.var].extend_from_slice(run);
                    row = run_end;
                    continue;
                }
            }
            row += 1;
            if !column.evaluator.is_present(&self.table, var.presence.as_ref(), at) {
                continue;
            }
            let own = self.bounded(column, run_range, &step.row_bounds, at);
            let range = self.affordable(column, recipe, at, Some(own).filter(|range| range.0 <= range.1)?)?;
            let value = if let Some(rank) = self.ranks.as_mut().map(Ranks::next) {
                let mut simplest = column.domain.simplest(range, 1).take(64);
                (0..=rank).map(|_| simplest.find(|&value| self.accepts(column, at, value))).last()??
            } else {
                let value = match wanted.get(at.row - rows.start) {
                    _ if let Some(wish) = self.wish(step, at, range) => wish.clamp(range.0, range.1),
                    _ if step.role != Role::Value => {
                        let count = recipe.count(step.role, range, at.row == 0, self.rng);
                        match self.choice(step) {
                            Some(Choice::Share(share)) => {
                                count.checked_div(share).unwrap_or(count.max(0).isqrt()).max(range.0)
                            }
                            _ => count,
                        }
                    }
                    Some(&value) if self.choice(step).is_some() => value.clamp(range.0, range.1),
                    Some(value) if (range.0..=range.1).contains(value) => *value,
                    _ => self.draw_one(column, recipe, &pattern, range),
                };
                self.settle(column, at, value, range)?
            };
            self.spend(column, at, value, own);
            self.table.set(step.var, at.row, value);
        }
        Some(())
    }

    /// Two names that are drawn apart never make a long path, so they often get a graph's shape without a promise.
    fn ends_of_edges(
        &mut self,
        step: &Step,
        recipe: &Recipe,
        rows: &Range<usize>,
        range: (i128, i128),
    ) -> Option<Vec<i128>> {
        if let Some(second) = self.second_ends.remove(&(step.var, rows.start)) {
            return Some(second).filter(|_| self.choice(step).is_none());
        }
        let is_shaped = step.starts_edge
            && self.choice(step).is_none()
            && recipe.shape != GraphShape::Random
            && (recipe.size == FULL || self.rng.one_in(2));
        let vertices = is_shaped.then(|| (range.1 - range.0 + 1).min(MAX_CELLS) as usize)?;
        let edges = shaped_edges(vertices, rows.len(), recipe.shape, self.rng);
        let [first, second] =
            [0, 1].map(|end| edges.iter().map(|edge| range.0 + edge[end] as i128).collect());
        self.second_ends.insert((step.var + 1, rows.start), second);
        Some(first)
    }

    /// The values that the pattern asks for, as a run of this length and width.
    fn draw(
        &mut self,
        column: &Column,
        recipe: &Recipe,
        pattern: &Pattern,
        (length, width): (usize, usize),
        range: (i128, i128),
    ) -> Vec<i128> {
        let var = &self.spec.vars[column.step.var];
        let listed = &column.listed[column.listed.partition_point(|&it| it < range.0)
            ..column.listed.partition_point(|&it| it <= range.1)];
        if let Some(Choice::Classic(classic)) = self.choice(column.step) {
            if let Classic::Edges(_, 0) = classic {
                self.vertices = (range.1 - range.0 + 1).min(MAX_CELLS) as usize;
            }
            let ranks = || classic.values(length, (0, listed.len() as i128 - 1), self.vertices);
            return match listed {
                [] => classic
                    .values(length, range, self.vertices)
                    .into_iter()
                    .map(|value| column.domain.near(value, range).unwrap_or(value))
                    .collect(),
                _ => ranks().into_iter().map(|rank| listed[rank as usize]).collect(),
            };
        }
        if let (Kind::Tag(options), Some(only)) = (&var.kind, recipe.only_option) {
            return vec![options[only % options.len()].0; length];
        }
        if !listed.is_empty() {
            let ranks = pattern.run(length, width, (0, listed.len() as i128 - 1), &[], self.rng);
            return ranks.into_iter().map(|rank| listed[rank as usize]).collect();
        }
        let range = if var.is_number() { recipe.window(range, var.unit()) } else { range };
        // Whole numbers are the likeliest reals to tie.
        let unit = Some(var.unit())
            .filter(|&unit| unit > 1 && range.1 - range.0 >= 2 * unit && self.rng.one_in(2))
            .unwrap_or(1);
        let mut values = pattern.run(
            length,
            width,
            (-(-range.0).div_euclid(unit), range.1.div_euclid(unit)),
            &self.known,
            self.rng,
        );
        if unit > 1 || !column.domain.is_plain() {
            values.iter_mut().for_each(|value| {
                *value = column.domain.near(*value * unit, range).unwrap_or(range.1 + UNBOUNDED)
            });
        }
        values
    }

    fn draw_one(&mut self, column: &Column, recipe: &Recipe, pattern: &Pattern, range: (i128, i128)) -> i128 {
        let var = &self.spec.vars[column.step.var];
        // Halfway makes a parent array a binary tree.
        if recipe.shape == GraphShape::Binary && pattern.values == Values::Ends {
            return (range.0 + range.1).div_euclid(2);
        }
        let pattern = if pattern.values == Values::Primes {
            &Pattern { values: Values::AnyMagnitude, ..*pattern }
        } else {
            pattern
        };
        pattern.draw(
            if var.is_number() { recipe.window(range, var.unit()) } else { range },
            &self.known,
            self.rng,
        )
    }

    #[inline]
    fn accepts(&mut self, column: &Column, at: Place, value: i128) -> bool {
        self.table.set(column.step.var, at.row, value);
        column.step.filters.iter().all(|filter| column.evaluator.holds(&self.table, filter, at))
    }

    /// A legal value, as near to `wanted` as is easy to find.
    fn settle(&mut self, column: &Column, at: Place, wanted: i128, range: (i128, i128)) -> Option<i128> {
        let domain = column.domain;
        let wanted = if domain.is_plain() { wanted } else { domain.near(wanted, range)? };
        if self.accepts(column, at, wanted) {
            return Some(wanted);
        }
        let signs = if self.rng.one_in(2) { [1, -1] } else { [-1, 1] };
        let beside = signs
            .map(|sign| domain.next(wanted + sign, sign).filter(|value| (range.0..=range.1).contains(value)));
        if let Some(value) = beside.into_iter().flatten().find(|&value| self.accepts(column, at, value)) {
            return Some(value);
        }
        let mut found = None;
        for attempt in 0..48 {
            let other = [range.0, range.1, range.0 + 1, range.0 + 2]
                .get(attempt)
                .copied()
                .unwrap_or_else(|| self.rng.between(range.0, range.1));
            found = domain.near(other, range).filter(|&value| self.accepts(column, at, value));
            if found.is_some() {
                break;
            }
        }
        // Most filters are bounds that could not be solved, so the edge of what they allow lies between the two.
        let (mut good, mut bad) = (found?, wanted);
        while let Some(middle) = domain.near((good + bad) / 2, (good.min(bad) + 1, good.max(bad) - 1)) {
            *if self.accepts(column, at, middle) { &mut good } else { &mut bad } = middle;
        }
        Some(good)
    }
}
