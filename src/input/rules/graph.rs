//! Numbers that name vertices, read as a graph, and the promises that graphs come with.

use std::collections::HashSet;

use crate::input::syntax::Grammar;
use crate::input::table::{Cell, FieldId, Table, lookup, within};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Graph {
    /// The field that gives the number of vertices, or one less if `extra` is 1.
    pub size: FieldId,
    pub extra: usize,
    /// What the first vertex is called.
    pub base: i128,
    pub edges: Edges,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edges {
    /// Each row names both ends.
    Listed(FieldId, FieldId),
    /// Row i names where vertex i + `skipped` leads: parents, children, or a list of neighbours.
    Pointers { fields: Vec<FieldId>, skipped: usize },
    /// Entry (i, j) differs from `absent` where there is an edge.
    Matrix { field: FieldId, absent: i128 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Property {
    NoLoops,
    /// No two edges have the same ends, in either order.
    NoParallels,
    /// No cycle, whichever way the edges are taken. An edge to itself may mark a root.
    Forest,
    Connected,
    Acyclic,
    ReachedFromFirst,
    ReachesFirst,
    /// A path leads from the first vertex to the last, or between the vertices that two fields name.
    Route(Option<(FieldId, FieldId)>, Way),
    Bipartite,
    /// Every edge is also given the other way round.
    Mutual,
    EvenDegrees,
    DegreeAtMost(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
    Both,
}

/// No arrays are made for more vertices than this.
const MAX_VERTICES: usize = 1 << 21;

impl Graph {
    /// The edges of the graph whose size is the cell `size`, counting vertices from 0. A number that
    /// names no vertex, such as the -1 for no parent, makes no edge.
    pub fn edges(&self, grammar: &Grammar, table: &Table, size: &Cell) -> Vec<(usize, usize)> {
        let depth = grammar.depth(self.size);
        let cells = |field: FieldId| within(&table.columns[field], depth, size.at).iter();
        let vertex = |cell: &Cell| self.vertex(cell.value, size);
        let mut edges: Vec<_> = match &self.edges {
            Edges::Listed(from, to) => {
                cells(*from).zip(cells(*to)).filter_map(|(a, b)| vertex(a).zip(vertex(b))).collect()
            }
            Edges::Pointers { fields, skipped } => (fields.iter().flat_map(|&field| cells(field)))
                .filter_map(|cell| Some((cell.at.step(depth + 1) + skipped, vertex(cell)?)))
                .collect(),
            Edges::Matrix { field, absent } => (cells(*field).filter(|cell| cell.value != *absent))
                .map(|cell| (cell.at.step(depth + 1), cell.at.step(depth + 2)))
                .collect(),
        };
        edges.retain(|&(a, b)| a.max(b) < self.vertices(size));
        edges
    }

    pub fn has(&self, property: Property, grammar: &Grammar, table: &Table) -> bool {
        table.columns[self.size].iter().all(|size| {
            let net = Net { vertices: self.vertices(size), edges: self.edges(grammar, table, size) };
            let Property::Route(Some((from, to)), way) = property else {
                return net.vertices == 0 || net.vertices <= MAX_VERTICES && net.has(property);
            };
            let depth = grammar.depth(self.size);
            let joined = |start: &Cell| {
                let end = lookup(&table.columns[to], grammar.depth(to), start.at)?;
                Some(net.reached(self.vertex(start.value, size)?, way)[self.vertex(end, size)?])
            };
            net.vertices <= MAX_VERTICES
                && within(&table.columns[from], depth, size.at)
                    .iter()
                    .all(|start| joined(start) == Some(true))
        })
    }

    fn vertices(&self, size: &Cell) -> usize {
        size.value.clamp(0, MAX_VERTICES as i128 + 1) as usize + self.extra
    }

    fn vertex(&self, name: i128, size: &Cell) -> Option<usize> {
        usize::try_from(name - self.base).ok().filter(|&vertex| vertex < self.vertices(size))
    }
}

struct Net {
    vertices: usize,
    edges: Vec<(usize, usize)>,
}

impl Net {
    fn has(&self, property: Property) -> bool {
        let all_reached = |way| !self.reached(0, way).contains(&false);
        let proper = || self.edges.iter().copied().filter(|(a, b)| a != b);
        match property {
            Property::NoLoops => proper().count() == self.edges.len(),
            Property::NoParallels => {
                let mut known = HashSet::new();
                self.edges.iter().all(|&(a, b)| known.insert((a.min(b), a.max(b))))
            }
            Property::Forest => {
                let mut parts = Parts::new(self.vertices);
                proper().all(|(a, b)| parts.join(a, b))
            }
            Property::Connected => all_reached(Way::Both),
            Property::Acyclic => self.is_acyclic(),
            Property::ReachedFromFirst => all_reached(Way::Forward),
            Property::ReachesFirst => all_reached(Way::Backward),
            Property::Route(_, way) => self.reached(0, way)[self.vertices - 1],
            Property::Bipartite => {
                // Each vertex has a twin for the other colour, and an odd cycle joins the two.
                let mut parts = Parts::new(2 * self.vertices);
                for &(a, b) in &self.edges {
                    parts.join(2 * a, 2 * b + 1);
                    parts.join(2 * a + 1, 2 * b);
                }
                (0..self.vertices).all(|vertex| parts.root(2 * vertex) != parts.root(2 * vertex + 1))
            }
            Property::Mutual => {
                let known: HashSet<_> = self.edges.iter().collect();
                self.edges.iter().all(|&(a, b)| known.contains(&(b, a)))
            }
            Property::EvenDegrees => self.neighbours(Way::Both).iter().all(|next| next.len() % 2 == 0),
            Property::DegreeAtMost(most) => self.neighbours(Way::Both).iter().all(|next| next.len() <= most),
        }
    }

    fn neighbours(&self, way: Way) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.vertices];
        for &(a, b) in &self.edges {
            neighbours[a].extend((way != Way::Backward).then_some(b));
            neighbours[b].extend((way != Way::Forward).then_some(a));
        }
        neighbours
    }

    fn reached(&self, start: usize, way: Way) -> Vec<bool> {
        let neighbours = self.neighbours(way);
        let mut reached = vec![false; self.vertices];
        let mut pending = vec![start];
        while let Some(vertex) = pending.pop() {
            if !std::mem::replace(&mut reached[vertex], true) {
                pending.extend(&neighbours[vertex]);
            }
        }
        reached
    }

    fn is_acyclic(&self) -> bool {
        let neighbours = self.neighbours(Way::Forward);
        let mut waiting: Vec<usize> = self.neighbours(Way::Backward).iter().map(Vec::len).collect();
        let mut ready: Vec<usize> = (0..self.vertices).filter(|&vertex| waiting[vertex] == 0).collect();
        while let Some(vertex) = ready.pop() {
            for &next in &neighbours[vertex] {
                waiting[next] -= 1;
                ready.extend((waiting[next] == 0).then_some(next));
            }
        }
        waiting.iter().all(|&count| count == 0)
    }
}

/// Disjoint sets.
pub struct Parts(Vec<usize>);

impl Parts {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a] = b;
        a != b
    }
}
