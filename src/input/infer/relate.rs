//! Finds the rules that tie names together: first of all, which bounds which.

use super::evidence::Evidence;
use super::statistics::{grow_together, may_grow_together};
use super::study::{Study, offset, ordered_pairs};
use crate::input::expr::Expr;
use crate::input::model::{Form, Kind};
use crate::input::table::{FILE, VarId};

impl Study<'_> {
    pub fn about_relations(&mut self) {
        let mut numbers = self.numbers();
        numbers.retain(|&var| !self.counts_cases(var));
        for (a, b) in ordered_pairs(&numbers) {
            self.compare(a, b);
        }
        for &var in &numbers {
            self.against_position(var);
            self.find_index(var, &numbers);
        }
        self.settle_bases();
        for (size, var) in ordered_pairs(&numbers) {
            self.envelope(var, size);
        }
        for (a, b) in ordered_pairs(&numbers) {
            if a < b && self.side_by_side(a, b) {
                self.combinations(a, b, &numbers);
            }
        }
        for (var, own) in self.spec.vars.iter().enumerate() {
            let is_symbol = matches!(self.spec.string_of(var), Some((_, Form::Alphabet(_))))
                || matches!(own.kind, Kind::Tag(_));
            if is_symbol || numbers.contains(&var) {
                self.totals(var, &numbers);
            }
        }
        self.rows(&numbers);
        self.draws();
        self.places(&numbers);
        numbers.iter().for_each(|&size| self.graphs(size));
    }

    /// The most by which `low` exceeds `high`, if they ever meet and that is at most 1.
    pub fn excess(&self, low: &str, high: &str) -> Option<i128> {
        self.span(&format!("{low} - ({high})"), 1).map(|span| span.1)
    }

    /// Whether the ranges of the two alone account for that excess.
    fn is_implied(&self, low: &str, high: &str, excess: i128) -> bool {
        self.span(low, i128::MAX)
            .zip(self.span(high, i128::MAX))
            .is_none_or(|(low, high)| low.1 - high.0 <= excess.max(0))
    }

    /// Keeps `low <= high`, give or take a little. A wide gap is chance, and says only that the one is below the other.
    pub fn keep_below(&mut self, low: &str, high: &str, excess: i128, unit: i128) {
        match excess {
            -2 | 1 if unit == 1 => _ = self.propose(format!("{low} <= {}", offset(high, excess))),
            _ => _ = self.propose(format!("{low} {} {high}", if excess < 0 { "<" } else { "<=" })),
        }
    }

    /// Keeps such a bound if it says more than the two ranges do.
    fn bound(&mut self, low: &str, high: &str, unit: i128) {
        if let Some(excess) = self.excess(low, high).filter(|&excess| !self.is_implied(low, high, excess)) {
            self.keep_below(low, high, excess, unit);
        }
    }

    fn compare(&mut self, a: VarId, b: VarId) {
        let (spec, low, high, unit) = (self.spec, self.name(a), self.name(b), self.unit(a));
        if unit != self.unit(b) || self.each(&format!("{low} - {high}")).next().is_none() {
            return;
        }
        let excess = self.excess(&low, &high);
        if let Some(excess) = excess {
            // That every value of an array is above some small number is plainly chance, and so is
            // anything about a constant 1. Otherwise a bound is kept though the ranges are far apart.
            let is_chance = spec.depth(b) > spec.depth(a) || excess > 0 || self.seen[a].values == [1];
            if !is_chance || !self.is_implied(&low, &high, excess) {
                self.keep_below(&low, &high, excess, unit);
                self.firm[a] += usize::from(self.side_by_side(a, b) || spec.depth(b) < spec.depth(a));
            }
        }
        if self.is_constant(a) || self.is_constant(b) || unit != 1 {
            return;
        }
        if spec.depth(a) <= spec.depth(b) {
            self.propose(format!("{high} % {low} = 0"));
        }
        if a < b {
            self.propose(format!("gcd({low}, {high}) = 1"));
            _ = self.seen[a].modulus % 2 == 1 && self.propose(format!("({low} - {high}) % 2 = 0"));
            let is_ordered =
                [excess, self.excess(&high, &low)].into_iter().flatten().any(|excess| excess < 0);
            _ = is_ordered || self.propose(format!("{low} != {high}"));
        }
        if spec.depth(a) == spec.depth(b) && excess.is_some_and(|excess| excess <= 0) {
            self.bound(&format!("2 * {low}"), &high, unit);
        }
    }

    /// Where a name grows with a count or a small header value, and is no index into it, some bound is at work that has
    /// not been found, such as k <= n(n-1)/2. It is taken from the samples as they stand.
    fn envelope(&mut self, var: VarId, size: VarId) {
        const SMALL: i128 = 100;
        const ENOUGH: usize = 2_000;
        let spec = self.spec;
        let is_size = spec.is_count(size) || self.seen[size].values.last() <= Some(&SMALL);
        let is_first = size < var || spec.is_count(size) && !spec.is_count(var);
        let is_outer = spec.depth(size) < spec.depth(var) || spec.depth(size) == spec.depth(var) && is_first;
        if !is_size || !is_outer || self.indices.iter().any(|index| index.var == var) || self.unit(size) != 1
        {
            return;
        }
        let mut pairs = self.pairs(size, var);
        let is_bound = if self.evidence == Evidence::Generated { grow_together } else { may_grow_together };
        if !is_bound(&Vec::from_iter(pairs.iter().copied().step_by(pairs.len() / ENOUGH + 1))) {
            return;
        }
        pairs.sort_unstable();
        // At each size, the greatest value at that size or a smaller one, and the least at that size or a larger one.
        let sizes = Vec::from_iter(pairs.chunk_by(|a, b| a.0 == b.0));
        let (mut most, mut least) = (i128::MIN, i128::MAX);
        let ceilings = sizes.iter().map(|same| {
            (same[0].0, {
                most = most.max(same[same.len() - 1].1);
                most
            })
        });
        let starts = (0..sizes.len())
            .rev()
            .map(|at| at.checked_sub(1).map_or(sizes[0][0].0, |before| sizes[before][0].0 + 1));
        let mut floors = Vec::from_iter(starts.zip(sizes.iter().rev()).map(|(start, same)| {
            (start, {
                least = least.min(same[0].1);
                least
            })
        }));
        floors.reverse();
        let floors = if spec.depth(size) < spec.depth(var) { Vec::new() } else { floors };
        let scaled = if self.unit(var) == 1 {
            self.name(var)
        } else {
            format!("{} * {}", self.name(var), self.unit(var))
        };
        for (sign, mut steps) in [("<=", Vec::from_iter(ceilings)), (">=", floors)] {
            steps.dedup_by_key(|step| step.1);
            let steps =
                Vec::from_iter(steps.iter().map(|(size, limit)| format!("{size}, {limit}"))).join(",  ");
            self.propose(format!("{scaled} {sign} steps({},  {steps})", self.name(size)));
        }
    }

    /// Parents that come before their children, and permutations that move everything.
    fn against_position(&mut self, var: VarId) {
        if self.unit(var) != 1 || self.is_constant(var) {
            return;
        }
        for level in self.spec.outwards(self.level(var)).filter(|&level| level != FILE) {
            let (name, position) = (self.name(var), self.position(level));
            if !self.spans_cases(var, self.spec.parent(level)) {
                self.bound(&name, &position, 1);
                if self.seen[var].values[0] <= 2 {
                    self.bound(&position, &name, 1);
                }
            }
        }
    }

    /// Bounds such as `start + length <= n`, `k <= n * m` and the triangle inequality.
    fn combinations(&mut self, a: VarId, b: VarId, numbers: &[VarId]) {
        let unit = self.unit(a);
        if self.is_constant(a) && self.is_constant(b) || unit != self.unit(b) {
            return;
        }
        for &other in
            numbers.iter().filter(|&&other| other != a && other != b && self.spec.vars[other].unit() == unit)
        {
            let third = self.name(other);
            let is_under_one = [a, b]
                .into_iter()
                .any(|part| self.excess(&third, &self.name(part)).is_some_and(|excess| excess <= 0));
            for sign in ["+", "*"].into_iter().take(if unit == 1 { 2 } else { 1 }) {
                let both = format!("{} {sign} {}", self.name(a), self.name(b));
                if self.spec.depth(other) <= self.spec.depth(a) {
                    self.bound(&both, &third, unit);
                }
                if !is_under_one {
                    self.bound(&third, &both, unit);
                }
            }
        }
    }

    /// Header values that are tied to a figure of the name: its sum, its last value, its number of walls.
    fn totals(&mut self, var: VarId, numbers: &[VarId]) {
        let (spec, name) = (self.spec, self.name(var));
        let mut figures = Vec::from_iter(
            self.alphabet(var)
                .into_iter()
                .take(12)
                .map(|symbol| ("count", format!("{name} = {}", spec.vars[var].spell(symbol)))),
        );
        let measures = ["different", "sum", "max", "min", "first", "last"]
            .into_iter()
            .take(if numbers.contains(&var) { 6 } else { 1 });
        figures.extend(measures.map(|function| (function, name.clone())));
        for &header in numbers.iter().filter(|&&header| spec.depth(header) < spec.depth(var)) {
            if !spec.encloses(self.level(header), self.level(var)) || self.is_constant(var) {
                continue;
            }
            let is_length =
                spec.outwards(self.level(var)).any(|level| spec.levels[level].count == Expr::Var(header));
            let (is_count, unit, per) =
                (spec.is_count(header), self.unit(header), self.per(self.level(var), self.level(header)));
            let header = self.name(header);
            let is_limit = self.excess(&name, &header).is_some_and(|excess| excess <= 0);
            for (function, of) in figures
                .iter()
                .filter(|figure| !(figure.0 == "different" && is_length || figure.0 == "min" && is_limit))
            {
                let figure = format!("{function}({of}{per})");
                let under = self.excess(&header, &figure).filter(|&excess| excess <= 0);
                if under == Some(0) && self.propose(format!("{header} = {figure}")) {
                    continue;
                }
                // A count is below the sum of what it counts, and above the number of any one symbol, anyway.
                if under.is_some() && ["sum", "max", "different", "count"].contains(function) && !is_count {
                    self.bound(&header, &figure, unit);
                }
                if *function == "sum" || *function == "min" && !is_count {
                    self.bound(&figure, &header, unit);
                }
            }
        }
    }
}
