//! Finds the rules about rows of numbers, and about values that are taken from other names.

use super::study::{Study, ordered_pairs};
use crate::input::model::{Form, Kind};
use crate::input::table::{FILE, VarId};

/// A sum of some values is looked for only where there are lists this short.
const FEW_SUMMANDS: usize = 12;

impl Study<'_> {
    /// Rows that are distinct, sorted, intervals or points.
    pub fn rows(&mut self, numbers: &[VarId]) {
        let spec = self.spec;
        let is_column = |&var: &VarId| {
            spec.vars[var].is_number()
                && self.level(var) != FILE
                && !self.spans_cases(var, spec.parent(self.level(var)))
        };
        let columns = Vec::from_iter(numbers.iter().copied().filter(is_column));
        for record in Vec::from_iter(
            columns.chunk_by(|&a, &b| self.side_by_side(a, b)).filter(|record| record.len() > 1),
        ) {
            if record.len() > 2 {
                self.propose(format!(
                    "distinct({})",
                    Vec::from_iter(record.iter().map(|&var| self.name(var))).join(", ")
                ));
            }
            for &[a, b] in record.array_windows() {
                // Lists in two kinds of query have one length, but no row has both.
                let (a, b) =
                    if self.pairs(a, b).is_empty() { continue } else { (self.name(a), self.name(b)) };
                let mut promises = |function: &str| self.propose(format!("{function}({a}, {b})"));
                _ = [promises("distinct"), promises("sorted")];
                if record.len() == 2 {
                    _ = ["bends_one_way", "polygon", "no_three_in_line"].map(&mut promises);
                }
                if self.excess(&a, &b).is_some_and(|excess| excess <= 0) {
                    _ = self.propose(format!("disjoint({a}, {b})"))
                        || self.propose(format!("disjoint({a}, {b} - 1)"));
                }
            }
        }
    }

    pub fn draws(&mut self) {
        let spec = self.spec;
        let is_drawn = |&var: &VarId| {
            matches!(spec.vars[var].kind, Kind::Integer { .. } | Kind::Letter)
                && !spec.is_count(var)
                && !self.is_constant(var)
        };
        let vars = Vec::from_iter((0..spec.vars.len()).filter(is_drawn));
        for (part, whole) in ordered_pairs(&vars).filter(|&(a, b)| spec.vars[a].kind == spec.vars[b].kind) {
            let is_in_same_rows = spec.vars[part].block == spec.vars[whole].block;
            if self.level(whole) != FILE
                && !is_in_same_rows
                && (self.level(part) == self.level(whole)
                    || !spec.encloses(self.level(whole), self.level(part)))
            {
                self.drawn_values(part, whole);
            }
            self.drawn_tokens(part, whole);
        }
    }

    /// Letters from a word, or numbers from a list.
    fn drawn_values(&mut self, part: VarId, whole: VarId) {
        let (spec, ours, theirs) = (self.spec, self.name(part), self.name(whole));
        let scope = spec.common_level(self.level(part), spec.parent(self.level(whole)));
        let call = |function: &str| format!("{function}({ours}, {theirs})");
        let mut ways = Vec::from_iter(
            ["substring", "subsequence", "subset"]
                .into_iter()
                .filter(|_| self.level(part) != scope)
                .map(call),
        );
        ways.push(format!("{ours} in {theirs}"));
        if spec.vars[part].is_number() {
            ways.push(call("sum_of_two"));
            let short = self
                .table
                .places(scope)
                .filter(|&at| self.table.within(at, self.level(whole)).len() <= FEW_SUMMANDS);
            ways.extend(
                (short.count() >= 3)
                    .then(|| format!("{} if len({theirs}) <= {FEW_SUMMANDS}", call("sum_of_some"))),
            );
            // Values that could never meet are plainly apart by chance.
            let may_meet = self.seen[part]
                .values
                .iter()
                .any(|value| self.seen[whole].values.binary_search(value).is_ok());
            ways.extend(may_meet.then(|| format!("{ours} not in {theirs}")));
        }
        if !matches!(spec.string_of(part), Some((_, Form::Words(_)))) {
            _ = ways.into_iter().any(|way| self.propose(way));
        }
    }

    /// Whole words or numbers that were given before, in a list or by another kind of query.
    fn drawn_tokens(&mut self, part: VarId, whole: VarId) {
        let spec = self.spec;
        let [part, whole] = [part, whole].map(|var| spec.string_of(var).map_or(var, |string| string.0));
        let (ours, theirs, is_word) = (&spec.vars[part], &spec.vars[whole], !spec.vars[part].is_number());
        if ours.block != theirs.block && is_word && theirs.level != FILE {
            self.propose(format!("{} in {}", ours.name, theirs.name));
        } else if ours.block == theirs.block && ours.level != FILE && ours.origin.line != theirs.origin.line {
            self.history(&format!("{}, {}", ours.name, theirs.name));
            // An edge that is removed is a pair that was added.
            let pair = |var: VarId| {
                (var + 1 < spec.vars.len() && self.are_alike(var, var + 1))
                    .then(|| format!("{}, {}", self.name(var), self.name(var + 1)))
            };
            pair(part).zip(pair(whole)).inspect(|(taken, added)| self.history(&format!("{taken}, {added}")));
        }
        if is_word && part < whole {
            self.propose(format!("{} != {}", ours.name, theirs.name));
        }
    }

    fn history(&mut self, columns: &str) {
        if self.propose(format!("present({columns})")) || self.propose(format!("mentioned({columns})")) {
            self.propose(format!("added_once({columns})"));
        }
    }
}
