//! Functions of edges. A value that names no vertex, such as the -1 for no parent, makes no edge.

use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Body::{Figure, Promise};
use super::definition::Takes::{Edges, Rows};
use super::definition::{Args, Body, Function, unless};
use super::networks::{build_graph, build_parents};

/// Beyond this many vertices, only those that some edge has get a number.
const MAX_DENSE: i128 = 1 << 22;

const fn of_edges(name: &'static str, body: Body) -> Function {
    Function::new(name, Edges, 2..=8, body)
}

pub const ALL: &[Function] = &[
    of_edges("tree", Promise(|args| Graph::of(args).first_fault_of_tree())).built_by(build_graph),
    of_edges("forest", Promise(|args| Graph::of(args).first_cycle())).built_by(build_graph),
    of_edges("simple", Promise(|args| Graph::of(args).first_loop_or_repeat())).built_by(build_graph),
    of_edges("connected", Promise(|args| unless(Graph::of(args).is_connected()))).built_by(build_graph),
    of_edges("acyclic", Promise(|args| unless(Graph::of(args).is_acyclic()))).built_by(build_graph),
    of_edges("bipartite", Promise(|args| Graph::of(args).first_odd_cycle())).built_by(build_graph),
    of_edges("reaches_all", Promise(|args| unless(Graph::of(args).reaches_all()))).built_by(build_graph),
    of_edges("mutual", Promise(|args| Graph::of(args).first_one_way())),
    of_edges("max_degree", Figure(|args| Graph::of(args).degrees().into_iter().max().or(Some(0)))),
    of_edges(
        "odd_degrees",
        Figure(|args| Some(Graph::of(args).degrees().into_iter().map(|degree| degree % 2).sum())),
    ),
    Function { numbers: 2, ..of_edges("path", Promise(|args| unless(Graph::of(args).has_path(false)))) }
        .built_by(build_graph),
    Function { numbers: 2, ..of_edges("joined", Promise(|args| unless(Graph::of(args).has_path(true)))) }
        .built_by(build_graph),
    Function::new("parents", Rows, 1..=1, Promise(first_fault_of_parents)).built_by(build_parents),
];

struct Graph {
    /// How many vertices there are, and how many of them have a number.
    all: i128,
    numbered: usize,
    /// Each with its row.
    edges: Vec<[u32; 3]>,
    /// The vertices that the function's further values name.
    named: Vec<Option<u32>>,
}

impl Graph {
    fn of(args: &Args) -> Self {
        let (first, all) = (args.numbers[0], (args.numbers[1] - args.numbers[0] + 1).max(0));
        let mut numbers = FxHashMap::from_iter([(first, 0)]);
        let mut vertex = |value: i128| {
            let next = numbers.len() as u32;
            let number = || {
                if all <= MAX_DENSE { (value - first) as u32 } else { *numbers.entry(value).or_insert(next) }
            };
            (first..first + all).contains(&value).then(number)
        };
        let mut edges = Vec::with_capacity(args.len());
        for row in 0..args.len() {
            for targets in &args.columns[1..] {
                edges.extend(
                    vertex(args.columns[0][row]).zip(vertex(targets[row])).map(|(a, b)| [a, b, row as u32]),
                );
            }
        }
        let named = args.numbers[2..].iter().map(|&value| vertex(value)).collect();
        Self { all, numbered: if all <= MAX_DENSE { all as usize } else { numbers.len() }, edges, named }
    }

    fn first_where(&self, mut is_fault: impl FnMut(usize, usize) -> bool) -> Option<usize> {
        self.edges.iter().find(|&&[a, b, _]| is_fault(a as usize, b as usize)).map(|edge| edge[2] as usize)
    }

    fn first_cycle(&self) -> Option<usize> {
        let mut parts = Parts::new(self.numbered);
        self.first_where(|a, b| !parts.join(a, b))
    }

    fn first_fault_of_tree(&self) -> Option<usize> {
        self.first_cycle().or(unless(self.edges.len() as i128 + 1 == self.all))
    }

    fn first_loop_or_repeat(&self) -> Option<usize> {
        let mut seen = FxHashSet::with_capacity_and_hasher(self.edges.len(), Default::default());
        self.first_where(|a, b| a == b || !seen.insert((a.min(b) as u64) << 32 | a.max(b) as u64))
    }

    fn first_one_way(&self) -> Option<usize> {
        let known = FxHashSet::from_iter(self.edges.iter().map(|&[a, b, _]| (a as usize, b as usize)));
        self.first_where(|a, b| !known.contains(&(b, a)))
    }

    /// Each vertex has a twin for the other colour, and an odd cycle joins the two.
    fn first_odd_cycle(&self) -> Option<usize> {
        let mut parts = Parts::new(2 * self.numbered);
        self.first_where(|a, b| {
            parts.join(2 * a, 2 * b + 1);
            parts.join(2 * a + 1, 2 * b);
            parts.root(2 * a) == parts.root(2 * a + 1)
        })
    }

    fn is_connected(&self) -> bool {
        let mut parts = Parts::new(self.numbered);
        self.edges.iter().filter(|&&[a, b, _]| parts.join(a as usize, b as usize)).count() as i128 + 1
            >= self.all
    }

    fn degrees(&self) -> Vec<i128> {
        let mut degrees = vec![0; self.numbered];
        self.edges.iter().flat_map(|edge| &edge[..2]).for_each(|&end| degrees[end as usize] += 1);
        degrees
    }

    /// Visits `starts`, and each vertex that an edge from a visited one leads to when `may_enter` says so. Returns
    /// how many visits there were.
    fn visit(&self, mut starts: Vec<u32>, mut may_enter: impl FnMut(usize) -> bool) -> usize {
        let (mut latest, mut earlier) = (vec![usize::MAX; self.numbered], Vec::new());
        for (index, edge) in self.edges.iter().enumerate() {
            earlier.push(std::mem::replace(&mut latest[edge[0] as usize], index));
        }
        let mut visits = 0;
        while let Some(vertex) = starts.pop() {
            visits += 1;
            let mut index = latest[vertex as usize];
            while let Some(&[_, next, _]) = self.edges.get(index) {
                starts.extend(may_enter(next as usize).then_some(next));
                index = earlier[index];
            }
        }
        visits
    }

    fn is_acyclic(&self) -> bool {
        let mut waiting = vec![0u32; self.numbered];
        self.edges.iter().for_each(|edge| waiting[edge[1] as usize] += 1);
        let sources = (0..self.numbered as u32).filter(|&vertex| waiting[vertex as usize] == 0).collect();
        let is_ready = |vertex: usize| {
            waiting[vertex] -= 1;
            waiting[vertex] == 0
        };
        self.visit(sources, is_ready) == self.numbered
    }

    fn reached_from(&self, start: u32) -> Vec<bool> {
        let mut reached = Vec::from_iter((0..self.numbered).map(|vertex| vertex == start as usize));
        self.visit(vec![start], |vertex| !std::mem::replace(&mut reached[vertex], true));
        reached
    }

    fn reaches_all(&self) -> bool {
        self.all == 0
            || self.reached_from(0).into_iter().filter(|&reached| reached).count() as i128 == self.all
    }

    fn has_path(mut self, is_either_way: bool) -> bool {
        if is_either_way {
            self.edges.extend(self.edges.clone().into_iter().map(|[a, b, row]| [b, a, row]));
        }
        self.named[0].zip(self.named[1]).is_some_and(|(from, to)| self.reached_from(from)[to as usize])
    }
}

/// The one root is its own parent, or has a value that is no vertex.
fn first_fault_of_parents(args: &Args) -> Option<usize> {
    let (mut parts, mut roots) = (Parts::new(args.len()), 0);
    let is_fault = |(child, &parent): (usize, &i128)| match usize::try_from(parent - 1)
        .ok()
        .filter(|&it| it < args.len() && it != child)
    {
        Some(parent) => !parts.join(child, parent),
        None => std::mem::replace(&mut roots, 1) == 1,
    };
    args.first().iter().enumerate().position(is_fault)
}

/// Disjoint sets.
pub struct Parts(Vec<u32>);

impl Parts {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
