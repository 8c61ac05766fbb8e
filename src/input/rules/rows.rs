//! Finds the rules about rows of numbers, and about values that are taken from other fields.

use super::pairs::{Arrangement, Draw, Link, MAX_SUMMANDS};
use super::quantity::Quantity;
use super::rule::Rule;
use super::study::{Study, ordered_pairs};
use crate::input::syntax::Kind;
use crate::input::table::{FieldId, groups};

impl Study<'_> {
    /// Rows that are distinct, sorted, intervals or points.
    pub fn rows(&mut self, numbers: &[FieldId]) {
        let grammar = self.grammar;
        let mut columns = numbers.to_vec();
        columns.retain(|&field| *grammar.kind(field) != Kind::Tally && grammar.depth(field) > 0);
        columns.retain(|&field| !grammar.spans_cases(field, grammar.depth(field) - 1));
        for record in columns.chunk_by(|&a, &b| grammar.side_by_side(a, b)).filter(|record| record.len() > 1)
        {
            if record.len() > 2 {
                self.distinct(Quantity::Record(record.to_vec()));
            }
            for &[a, b] in record.array_windows() {
                // Lists in two kinds of query have one length, but no row has both.
                if self.series(&Quantity::Field(a)).beside(&self.series(&Quantity::Field(b))).next().is_none()
                {
                    continue;
                }
                self.distinct(Quantity::Record(vec![a, b]));
                let mut arranged = |how| self.propose(Rule::Arranged(how, a, b));
                arranged(Arrangement::Sorted);
                let _ = arranged(Arrangement::Apart(1)) || arranged(Arrangement::Apart(0));
                if record.len() == 2 {
                    for how in [Arrangement::Convex, Arrangement::SimplePolygon, Arrangement::NoThreeInLine] {
                        arranged(how);
                    }
                }
            }
        }
    }

    pub fn draws(&mut self) {
        let grammar = self.grammar;
        let mut fields =
            grammar.fields_where(|kind| matches!(kind, Kind::Integer | Kind::Letter | Kind::Verbatim));
        fields.retain(|&field| !grammar.is_count(field) && !self.is_constant(field));
        for (part, whole) in ordered_pairs(&fields).filter(|&(a, b)| grammar.kind(a) == grammar.kind(b)) {
            let loops = grammar.fields[part].loops.iter().zip(&grammar.fields[whole].loops);
            let shared = loops.take_while(|(a, b)| a == b).count();
            if shared < grammar.depth(whole) {
                self.drawn_values(part, whole, shared);
            }
            self.drawn_tokens(part, whole, shared);
        }
    }

    /// Letters from a word, or numbers from a list.
    fn drawn_values(&mut self, part: FieldId, whole: FieldId, depth: usize) {
        let is_run = self.grammar.depth(part) > depth;
        let mut ways =
            if is_run { vec![Draw::Substring, Draw::Subsequence, Draw::Portion] } else { Vec::new() };
        ways.push(Draw::Member);
        if *self.grammar.kind(part) == Kind::Integer {
            ways.push(Draw::SumOfTwo);
            let is_checkable =
                groups(&self.table.columns[whole], depth).filter(|run| run.len() <= MAX_SUMMANDS).count()
                    >= 3;
            ways.extend(is_checkable.then_some(Draw::SumOfSome));
            // Values that could never meet are plainly apart by chance.
            let (ours, theirs) = (&self.learnt.domains[part].seen, &self.learnt.domains[whole].seen);
            ways.extend(ours.iter().any(|value| theirs.binary_search(value).is_ok()).then_some(Draw::Absent));
        }
        self.first_draw(&ways, &Quantity::Field(part), &Quantity::Field(whole), depth);
    }

    /// Whole words or numbers that were given before, in a list or by another kind of query.
    fn drawn_tokens(&mut self, part: FieldId, whole: FieldId, shared: usize) {
        let grammar = self.grammar;
        let is_word = *grammar.kind(part) != Kind::Integer;
        let [ours, theirs] =
            [part, whole].map(|field| if is_word { Quantity::Whole(field) } else { Quantity::Field(field) });
        let depth = theirs.loops(grammar).len();
        if shared < depth && is_word {
            self.first_draw(&[Draw::Member], &ours, &theirs, shared);
        } else if shared == depth && depth > 0 && grammar.fields[part].line != grammar.fields[whole].line {
            self.history(&ours, &theirs, depth - 1);
            // An edge that is removed is a pair that was added.
            let pair = |field: FieldId| {
                (grammar.fields.get(field + 1) == Some(&grammar.fields[field]))
                    .then(|| Quantity::Record(vec![field, field + 1]))
            };
            if let Some((ours, theirs)) = pair(part).zip(pair(whole)) {
                self.history(&ours, &theirs, depth - 1);
            }
        }
        if is_word && part < whole && grammar.aligned(ours.loops(grammar), theirs.loops(grammar)) {
            self.propose(Rule::Linked(Link::Differs, ours, theirs));
        }
    }

    fn history(&mut self, taken: &Quantity, given: &Quantity, depth: usize) {
        if self.first_draw(&[Draw::Withdrawal, Draw::Mention], taken, given, depth) {
            self.first_draw(&[Draw::Deposit], given, taken, depth);
        }
    }

    fn first_draw(&mut self, ways: &[Draw], part: &Quantity, whole: &Quantity, depth: usize) -> bool {
        ways.iter()
            .any(|&how| self.propose(Rule::Drawn { how, part: part.clone(), whole: whole.clone(), depth }))
    }
}
