//! Finds the rules that tie fields together: first of all, which bounds which.

use super::envelope::Envelope;
use super::measure::Measure;
use super::pairs::Link;
use super::quantity::{Quantity, Series};
use super::rule::Rule;
use super::study::{Study, ordered_pairs};
use crate::input::evidence::Evidence;
use crate::input::statistics::{grow_together, may_grow_together};
use crate::input::syntax::{Formula, Kind};
use crate::input::table::{FieldId, span};

pub fn relate(study: &mut Study) {
    let grammar = study.grammar;
    let mut numbers =
        grammar.fields_where(|kind| matches!(kind, Kind::Integer | Kind::Real(_) | Kind::Tally));
    numbers.retain(|&field| !study.table.columns[field].is_empty() && !grammar.counts_cases(field));
    numbers.retain(|&field| *grammar.kind(field) != Kind::Tally || !grammar.counts_verbatim(field));
    for (a, b) in ordered_pairs(&numbers) {
        study.compare(a, b);
    }
    for &field in &numbers {
        study.against_position(field);
        study.find_index(field, &numbers);
    }
    study.settle_bases();
    for (size, field) in ordered_pairs(&numbers) {
        study.envelope(field, size);
    }
    for (a, b) in ordered_pairs(&numbers).filter(|&(a, b)| a < b && study.grammar.side_by_side(a, b)) {
        study.combinations(a, b, &numbers);
    }
    for field in grammar.fields_where(|kind| !matches!(kind, Kind::Ending | Kind::Verbatim)) {
        study.totals(field, &numbers);
    }
    study.rows(&numbers);
    study.draws();
    study.places(&numbers);
    for &size in &numbers {
        study.graphs(size);
    }
}

impl Study<'_> {
    pub fn series(&self, quantity: &Quantity) -> Series<'_> {
        quantity.series(self.grammar, self.table)
    }

    pub fn unit(&self, field: FieldId) -> i128 {
        self.learnt.domains[field].unit
    }

    /// The most by which `low` exceeds `high`, if they ever meet and that is at most 1.
    pub fn excess(&self, low: &Quantity, high: &Quantity) -> Option<i128> {
        if !self.grammar.aligned(low.loops(self.grammar), high.loops(self.grammar)) {
            return None;
        }
        let (low, high) = (self.series(low), self.series(high));
        low.beside(&high)
            .try_fold(None, |most, (low, high)| (low - high <= 1).then_some(most.max(Some(low - high))))?
    }

    /// Whether the ranges of the two alone account for that excess.
    fn is_implied(&self, low: &Quantity, high: &Quantity, excess: i128) -> bool {
        let spans = span(&self.series(low).cells).zip(span(&self.series(high).cells));
        spans.is_none_or(|(low, high)| low.1 - high.0 <= excess.max(0))
    }

    /// Keeps `low <= high`, give or take a little, if it says more than their ranges do.
    fn bound(&mut self, low: &Quantity, high: &Quantity) -> bool {
        let excess = self.excess(low, high).filter(|&excess| !self.is_implied(low, high, excess));
        self.learnt.rules.extend(excess.map(|excess| Rule::AtMost(low.clone(), high.clone(), slack(excess))));
        excess.is_some()
    }

    fn compare(&mut self, a: FieldId, b: FieldId) {
        let (grammar, low, high) = (self.grammar, Quantity::Field(a), Quantity::Field(b));
        let meet = grammar.aligned(&grammar.fields[a].loops, &grammar.fields[b].loops)
            && self.series(&low).beside(&self.series(&high)).next().is_some();
        if !meet || self.unit(a) != self.unit(b) {
            return;
        }
        if let Some(excess) = self.excess(&low, &high) {
            // That every value of an array is above some small number is plainly chance, and so is
            // anything about a constant 1. Otherwise a bound is kept though the ranges are far apart.
            let is_chance =
                grammar.depth(b) > grammar.depth(a) || excess > 0 || self.learnt.domains[a].seen == [1];
            if !is_chance || !self.is_implied(&low, &high, excess) {
                self.learnt.rules.push(Rule::AtMost(low.clone(), high.clone(), slack(excess)));
            }
        }
        if self.is_constant(a) || self.is_constant(b) || self.unit(a) != 1 {
            return;
        }
        if grammar.depth(a) <= grammar.depth(b) {
            self.propose(Rule::Linked(Link::Divides, low.clone(), high.clone()));
        }
        let is_ordered = [self.excess(&low, &high), self.excess(&high, &low)]
            .into_iter()
            .flatten()
            .any(|excess| excess < 0);
        if a < b {
            let mut links = vec![Link::Coprime];
            links.extend((self.learnt.domains[a].modulus % 2 == 1).then_some(Link::SameParity));
            links.extend((!is_ordered).then_some(Link::Differs));
            for link in links {
                self.propose(Rule::Linked(link, low.clone(), high.clone()));
            }
        }
        if grammar.depth(a) == grammar.depth(b) && self.excess(&low, &high).is_some_and(|excess| excess <= 0)
        {
            self.bound(&Quantity::Sum(a, a), &high);
        }
    }

    /// Where a field grows with a count or a small header value, and is no index into it, some
    /// bound is at work that has not been found.
    fn envelope(&mut self, field: FieldId, size: FieldId) {
        const SMALL: i128 = 100;
        const ENOUGH: usize = 2_000;
        let (grammar, value, sizes) = (self.grammar, Quantity::Field(field), Quantity::Field(size));
        let is_size = grammar.is_count(size) || self.learnt.domains[size].seen.last() <= Some(&SMALL);
        let is_index = self.learnt.indices.iter().any(|index| index.field == field);
        let is_outer = grammar.depth(size) < grammar.depth(field)
            || grammar.depth(size) == grammar.depth(field)
                && (size < field || grammar.is_count(size) && !grammar.is_count(field));
        if !is_size || is_index || !is_outer || !grammar.aligned(value.loops(grammar), sizes.loops(grammar)) {
            return;
        }
        let pairs: Vec<_> = self.series(&sizes).beside(&self.series(&value)).collect();
        let is_bound = if self.evidence == Evidence::Generated { grow_together } else { may_grow_together };
        if is_bound(&pairs.iter().copied().step_by(pairs.len() / ENOUGH + 1).collect::<Vec<_>>()) {
            let envelope = Envelope::new(pairs);
            let envelope =
                if grammar.depth(size) < grammar.depth(field) { envelope.ceiling() } else { envelope };
            self.learnt.rules.push(Rule::Grows { field, size, envelope });
        }
    }

    /// Parents that come before their children, and permutations that move everything.
    fn against_position(&mut self, field: FieldId) {
        if self.unit(field) != 1 || self.is_constant(field) {
            return;
        }
        let value = Quantity::Field(field);
        for depth in
            (1..=self.grammar.depth(field)).filter(|&depth| !self.grammar.spans_cases(field, depth - 1))
        {
            let position = Quantity::Position(field, depth);
            self.bound(&value, &position);
            if self.learnt.domains[field].seen.first().is_some_and(|&least| least <= 2) {
                self.bound(&position, &value);
            }
        }
    }

    /// Bounds such as `start + length <= n`, `k <= n * m` and the triangle inequality.
    fn combinations(&mut self, a: FieldId, b: FieldId, numbers: &[FieldId]) {
        if self.is_constant(a) && self.is_constant(b) || self.unit(a) != self.unit(b) {
            return;
        }
        for &other in numbers.iter().filter(|&&other| other != a && other != b) {
            let third = Quantity::Field(other);
            if self.unit(other) != self.unit(a) {
                continue;
            }
            let under = |part| self.excess(&third, &Quantity::Field(part)).is_some_and(|excess| excess <= 0);
            let is_under_one = under(a) || under(b);
            for both in [Quantity::Sum(a, b), Quantity::Product(a, b)] {
                if self.grammar.depth(other) <= self.grammar.depth(a) {
                    self.bound(&both, &third);
                }
                if !is_under_one {
                    self.bound(&third, &both);
                }
            }
        }
    }

    /// Header values that are tied to a figure of the field: its sum, its last value, its number of walls.
    fn totals(&mut self, field: FieldId, numbers: &[FieldId]) {
        let (grammar, value) = (self.grammar, Quantity::Field(field));
        let mut measures: Vec<Measure> =
            self.alphabet(field).into_iter().take(12).map(Measure::Occurrences).collect();
        measures.push(Measure::Variety);
        if numbers.contains(&field) {
            measures.extend([Measure::Sum, Measure::Greatest, Measure::Least, Measure::First, Measure::Last]);
        }
        for &header in numbers.iter().filter(|&&header| grammar.depth(header) < grammar.depth(field)) {
            let depth = grammar.depth(header);
            if !grammar.aligned(&grammar.fields[header].loops, &grammar.fields[field].loops)
                || self.is_constant(field)
            {
                continue;
            }
            let is_length = grammar.fields[field]
                .loops
                .iter()
                .any(|&id| grammar.loops[id].count == Formula::just(header));
            let (is_count, header) = (grammar.is_count(header), Quantity::Field(header));
            let is_limit = self.excess(&value, &header).is_some_and(|excess| excess <= 0);
            let says_more = |measure: &&Measure| match measure {
                Measure::Variety => !is_length,
                Measure::Least => !is_limit,
                _ => true,
            };
            for &measure in measures.iter().filter(says_more) {
                let figure = value.measured(measure, depth);
                let under = self.excess(&header, &figure).filter(|&excess| excess <= 0);
                let equal = under == Some(0) && self.excess(&figure, &header) == Some(0);
                // A count is below the sum of what it counts, and above the number of any one symbol, anyway.
                let may_bound = matches!(
                    measure,
                    Measure::Sum | Measure::Greatest | Measure::Variety | Measure::Occurrences(_)
                );
                if equal || under.is_some() && may_bound && !is_count {
                    self.bound(&header, &figure);
                }
                if equal || measure == Measure::Sum || measure == Measure::Least && !is_count {
                    self.bound(&figure, &header);
                }
            }
        }
    }
}

/// A wide gap is chance, and says only that the one is below the other.
fn slack(excess: i128) -> i128 {
    if excess < -2 { -1 } else { excess }
}
