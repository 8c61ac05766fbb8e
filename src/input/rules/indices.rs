//! Finds the fields that name counted things, and the graphs and squares that those names make up.

use super::graph::{Edges, Graph, Property, Way};
use super::grid::named_squares;
use super::pairs::Link;
use super::quantity::Quantity;
use super::rule::{Index, Rule};
use super::study::Study;
use crate::input::syntax::{Formula, Kind};
use crate::input::table::{FieldId, histogram};

const MANY_NAMES: usize = 16;

impl Study<'_> {
    /// Takes the field for an index into the smallest counts that it stays within and comes close to.
    pub fn find_index(&mut self, field: FieldId, numbers: &[FieldId]) {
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
        // Among many names a few are missing by chance, and renumbering must be free to use them.
        let domain = &mut self.learnt.domains[field];
        domain.closed &= found.is_empty() || domain.seen.len() <= MANY_NAMES;
        let tightest = found.iter().map(|found| found.0).min();
        self.learnt
            .indices
            .extend(found.into_iter().filter(|found| Some(found.0) == tightest).map(|found| found.1));
    }

    /// Indices on one line count from 0 if one of them is ever 0 and none reaches the count.
    pub fn settle_bases(&mut self) {
        let all = self.learnt.indices.clone();
        for index in &mut self.learnt.indices {
            let line = |index: &Index| (index.of, self.grammar.fields[index.field].line);
            let mut peers = all.iter().filter(|peer| line(peer) == line(index));
            let has_zero = peers.clone().any(|peer| self.learnt.domains[peer.field].zero);
            index.base = (!has_zero || peers.any(|peer| peer.excess >= 0)).into();
        }
    }

    /// Pairs of numbers as places: a start and a goal that differ, and that are on open squares.
    pub fn places(&mut self, numbers: &[FieldId]) {
        let grammar = self.grammar;
        let is_place = |&[a, b]: &[FieldId; 2]| {
            grammar.fields[a] == grammar.fields[b] && !grammar.is_count(a) && !grammar.is_count(b)
        };
        let places: Vec<[FieldId; 2]> = numbers.array_windows().copied().filter(is_place).collect();
        for &place in &places {
            let follows = |next: &&[FieldId; 2]| {
                next[0] > place[1] && grammar.fields[next[0]].loops == grammar.fields[place[0]].loops
            };
            if let Some(next) = places.iter().find(follows) {
                self.propose(Rule::Linked(
                    Link::Differs,
                    Quantity::Record(place.to_vec()),
                    Quantity::Record(next.to_vec()),
                ));
            }
            let base =
                self.learnt.indices.iter().find(|index| index.field == place[0]).map(|index| index.base);
            for (grid, base) in (0..grammar.fields.len())
                .filter(|&grid| grammar.is_grid(grid))
                .filter_map(|grid| Some((grid, base?)))
            {
                self.square(grid, place, base);
                self.square(grid, [place[1], place[0]], base);
            }
        }
    }

    fn square(&mut self, grid: FieldId, [row, column]: [FieldId; 2], base: i128) {
        let found: Option<Vec<i128>> =
            named_squares(self.grammar, self.table, grid, [row, column], base).collect();
        let symbols: Vec<i128> =
            histogram(found.unwrap_or_default()).into_iter().map(|count| count.0).collect();
        if (1..self.alphabet(grid).len()).contains(&symbols.len()) {
            self.learnt.rules.push(Rule::Square { grid, row, column, base, symbols });
        }
    }

    pub fn graphs(&mut self, size: FieldId) {
        // A bound far beyond the amount of text is a range of values, such as the length of a road.
        let cells: usize = self.table.columns.iter().map(Vec::len).sum();
        if self.table.columns[size].iter().map(|cell| cell.value.max(0)).sum::<i128>() > 20 * cells as i128 {
            return;
        }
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
            // A parent may stand beside other small numbers, such as a weight.
            if let Some(skipped) = skipped(peers[0].field, 0).filter(|_| peers.len() > 1) {
                let lone = peers.iter().map(|peer| {
                    graph(Edges::Pointers { fields: vec![peer.field], skipped: skipped + extra })
                });
                graphs.extend(lone.filter(|lone| {
                    [Property::Forest, Property::Connected]
                        .into_iter()
                        .all(|tree| lone.has(tree, grammar, self.table))
                }));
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
