//! Finds the rules that tie fields together: bounds, indices, graphs, and values taken from others.

use super::discover::{Study, ordered_pairs};
use super::graph::{Edges, Graph, Property, Way};
use super::measure::Measure;
use super::pairs::{Arrangement, Draw, Link};
use super::quantity::{Quantity, Series};
use super::rule::Rule;
use crate::shrink::shape::syntax::{Formula, Kind};
use crate::shrink::shape::table::{FieldId, span};

/// A field whose values can name the things that another counts, and are renumbered with them.
#[derive(Debug, Clone, Copy)]
pub struct Index {
    pub field: FieldId,
    pub of: FieldId,
    /// What the first thing is called.
    pub base: i128,
    /// The most by which the field exceeds the count.
    excess: i128,
}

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
    for (a, b) in ordered_pairs(&numbers).filter(|&(a, b)| a < b && study.grammar.side_by_side(a, b)) {
        study.combinations(a, b, &numbers);
    }
    for field in grammar.fields_where(|kind| !matches!(kind, Kind::Ending | Kind::Verbatim)) {
        study.totals(field, &numbers);
    }
    study.rows(&numbers);
    study.draws();
    for &size in &numbers {
        study.graphs(size);
    }
}

impl Study<'_> {
    fn series(&self, quantity: &Quantity) -> Series<'_> {
        quantity.series(self.grammar, self.table)
    }

    fn unit(&self, field: FieldId) -> i128 {
        self.learnt.domains[field].unit
    }

    /// The most by which `low` exceeds `high`, if they ever meet and that is at most 1.
    fn excess(&self, low: &Quantity, high: &Quantity) -> Option<i128> {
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

    /// Takes the field for an index into the smallest counts that it stays within and comes close to.
    fn find_index(&mut self, field: FieldId, numbers: &[FieldId]) {
        let (grammar, value) = (self.grammar, Quantity::Field(field));
        let least = self.learnt.domains[field].seen[0];
        if grammar.is_count(field) || self.unit(field) != 1 || least < -1 {
            return;
        }
        let mut found = Vec::new();
        for &of in numbers.iter().filter(|&&of| of != field && self.unit(of) == 1) {
            let (depth, size) = (grammar.depth(of), Quantity::Field(of));
            let is_header = depth < grammar.depth(field)
                || depth == grammar.depth(field) && of < field && grammar.is_outside_rows(of);
            let Some(excess) = self.excess(&value, &size).filter(|_| is_header) else { continue };
            let pairs: Vec<_> = self.series(&value).beside(&self.series(&size)).collect();
            let largest = pairs.iter().map(|pair| pair.1).max().unwrap_or(0);
            if pairs.iter().any(|&(value, size)| size * 2 >= largest && (value + 1) * 3 >= size * 2) {
                let room: i128 = pairs.iter().map(|&(_, size)| size + excess.max(0)).sum();
                found.push(((room, excess.max(0)), Index { field, of, base: 1, excess }));
            }
        }
        let tightest = found.iter().map(|found| found.0).min();
        self.learnt
            .indices
            .extend(found.into_iter().filter(|found| Some(found.0) == tightest).map(|found| found.1));
    }

    /// Indices on one line count from 0 if one of them is ever 0 and none reaches the count.
    fn settle_bases(&mut self) {
        let all = self.learnt.indices.clone();
        for index in &mut self.learnt.indices {
            let line = |index: &Index| (index.of, self.grammar.fields[index.field].line);
            let mut peers = all.iter().filter(|peer| line(peer) == line(index));
            let has_zero = peers.clone().any(|peer| self.learnt.domains[peer.field].zero);
            index.base = (!has_zero || peers.any(|peer| peer.excess >= 0)).into();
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

    /// Rows that are distinct, sorted, intervals or points.
    fn rows(&mut self, numbers: &[FieldId]) {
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

    fn draws(&mut self) {
        let grammar = self.grammar;
        let mut fields =
            grammar.fields_where(|kind| matches!(kind, Kind::Integer | Kind::Letter | Kind::Verbatim));
        fields.retain(|&field| !grammar.is_count(field) && !self.is_constant(field));
        for (a, b) in ordered_pairs(&fields).filter(|&(a, b)| grammar.kind(a) == grammar.kind(b)) {
            let shared = grammar.fields[a]
                .loops
                .iter()
                .zip(&grammar.fields[b].loops)
                .take_while(|(a, b)| a == b)
                .count();
            let is_word = *grammar.kind(a) != Kind::Integer;
            if shared < grammar.depth(b) {
                let ways = [Draw::Substring, Draw::Subsequence, Draw::Portion, Draw::Member, Draw::SumOfTwo];
                let is_run = grammar.depth(a) > shared;
                let ways = if is_word {
                    &ways[..4]
                } else if is_run {
                    &ways[..]
                } else {
                    &ways[3..]
                };
                self.first_draw(ways, Quantity::Field(a), Quantity::Field(b), shared);
            }
            let token = |field| if is_word { Quantity::Whole(field) } else { Quantity::Field(field) };
            let depth = token(b).loops(grammar).len();
            if shared < depth && is_word {
                self.first_draw(&[Draw::Member], token(a), token(b), shared);
            } else if shared == depth && depth > 0 && grammar.fields[a].line != grammar.fields[b].line {
                let column = |field| if is_word { token(field) } else { Quantity::Field(field) };
                self.first_draw(&[Draw::Withdrawal, Draw::Mention], column(a), column(b), depth - 1);
            }
            if is_word && a < b && grammar.aligned(token(a).loops(grammar), token(b).loops(grammar)) {
                self.propose(Rule::Linked(Link::Differs, token(a), token(b)));
            }
        }
    }

    fn first_draw(&mut self, ways: &[Draw], part: Quantity, whole: Quantity, depth: usize) {
        ways.iter()
            .any(|&how| self.propose(Rule::Drawn { how, part: part.clone(), whole: whole.clone(), depth }));
    }

    fn graphs(&mut self, size: FieldId) {
        let indices: Vec<Index> =
            self.learnt.indices.iter().copied().filter(|index| index.of == size).collect();
        let lone: Vec<FieldId> = indices
            .iter()
            .map(|index| index.field)
            .filter(|&field| self.grammar.depth(field) == self.grammar.depth(size))
            .collect();
        for graph in self.possible_graphs(size, &indices) {
            let mut has = |property| self.propose(Rule::Graph(property, graph.clone()));
            let (forest, connected) = (has(Property::Forest), has(Property::Connected));
            let from_first = has(Property::ReachedFromFirst);
            for property in [
                Property::NoLoops,
                Property::Acyclic,
                Property::ReachesFirst,
                Property::Mutual,
                Property::EvenDegrees,
            ] {
                has(property);
            }
            let _ = has(Property::DegreeAtMost(2)) || has(Property::DegreeAtMost(3));
            if !forest {
                has(Property::NoParallels);
                has(Property::Bipartite);
            }
            for ends in
                lone.array_windows().map(|&[from, to]| Some((from, to))).chain((!from_first).then_some(None))
            {
                let _ = has(Property::Route(ends, Way::Forward))
                    || !connected && has(Property::Route(ends, Way::Both));
            }
            // The graph that deletions follow comes first.
            let rank = if forest || connected { 0 } else { self.learnt.graphs.len() };
            self.learnt.graphs.insert(rank, graph);
        }
    }

    fn possible_graphs(&self, size: FieldId, indices: &[Index]) -> Vec<Graph> {
        let (grammar, depth) = (self.grammar, self.grammar.depth(size));
        // How many vertices have no row, if the field's loop at this depth has a row for each of the rest.
        let skipped = |field: FieldId, level: usize| match grammar.loops
            [*grammar.fields[field].loops.get(depth + level)?]
        .count
        {
            Formula::Linear { of, times: 1, plus: plus @ -1..=0 } if of == size => Some(-plus as usize),
            _ => None,
        };
        let mut graphs = Vec::new();
        for peers in indices.chunk_by(|a, b| grammar.side_by_side(a.field, b.field)) {
            let extra = peers.iter().any(|peer| peer.excess > 0).into();
            let graph = |edges| Graph { size, extra, base: peers[0].base, edges };
            if let Some(skipped) =
                skipped(peers[0].field, 0).filter(|&skipped| skipped == 0 || peers.len() == 1)
            {
                let fields = peers.iter().map(|peer| peer.field).collect();
                graphs.push(graph(Edges::Pointers { fields, skipped: skipped + extra }));
            }
            if grammar.depth(peers[0].field) == depth + 1 {
                graphs.extend(
                    peers.array_windows().take(2).map(|[a, b]| graph(Edges::Listed(a.field, b.field))),
                );
            }
        }
        for field in grammar.fields_where(|kind| matches!(kind, Kind::Integer | Kind::Letter)) {
            if grammar.depth(field) == depth + 2
                && skipped(field, 0) == Some(0)
                && skipped(field, 1) == Some(0)
            {
                let edges = Edges::Matrix { field, absent: self.table.columns[field][0].value };
                graphs.push(Graph { size, extra: 0, base: 0, edges });
            }
        }
        graphs
    }
}

/// A wide gap is chance, and says only that the one is below the other.
fn slack(excess: i128) -> i128 {
    if excess < -2 { -1 } else { excess }
}
