//! Finds the names that name counted things, and the graphs and squares that they make up.

use super::study::{Index, Study, offset};
use crate::input::model::Kind;
use crate::input::table::{LevelId, VarId, histogram};

const MANY_NAMES: usize = 16;

/// Edges, as the arguments of a function.
struct Graph {
    from: String,
    to: Vec<String>,
    base: i128,
    extra: i128,
    level: LevelId,
    /// The two ends, if each row names both.
    ends: Vec<VarId>,
}

impl Study<'_> {
    /// Takes the name for an index into the smallest counts that it stays within and comes close to.
    pub fn find_index(&mut self, var: VarId, numbers: &[VarId]) {
        let (spec, name) = (self.spec, self.name(var));
        if spec.is_count(var) || self.unit(var) != 1 || self.seen[var].values[0] < -1 {
            return;
        }
        let mut found = Vec::new();
        for &of in numbers.iter().filter(|&&of| of != var && self.unit(of) == 1) {
            let is_header = spec.depth(of) < spec.depth(var)
                || spec.depth(of) == spec.depth(var) && of < var && self.is_outside_rows(of);
            let Some(excess) = is_header.then(|| self.excess(&name, &self.name(of))).flatten() else {
                continue;
            };
            let pairs = self.pairs(var, of);
            let largest = pairs.iter().map(|pair| pair.1).max().unwrap_or(0);
            if pairs.iter().any(|&(value, size)| size * 2 >= largest && (value + 1) * 3 >= size * 2) {
                let room: i128 = pairs.iter().map(|&(_, size)| size + excess.max(0)).sum();
                found.push(((room, excess.max(0)), Index { var, of, base: 1, excess }));
            }
        }
        // Among many names a few are missing by chance, and renumbering must be free to use them.
        self.seen[var].is_closed &= found.is_empty() || self.seen[var].values.len() <= MANY_NAMES;
        let tightest = found.iter().map(|found| found.0).min();
        for (_, index) in found.into_iter().filter(|found| Some(found.0) == tightest) {
            self.keep_below(&name, &self.name(index.of), index.excess, 1);
            self.indices.push(index);
        }
    }

    /// Indices on one line count from 0 if one of them is ever 0 and none reaches the count.
    pub fn settle_bases(&mut self) {
        let all = self.indices.clone();
        for index in &mut self.indices {
            let line = |index: &Index| (index.of, self.spec.vars[index.var].origin.line);
            let mut peers = all.iter().filter(|peer| line(peer) == line(index));
            let has_zero = peers.clone().any(|peer| self.seen[peer.var].values.contains(&0));
            index.base = (!has_zero || peers.any(|peer| peer.excess >= 0)).into();
        }
    }

    /// Pairs of numbers as places: a start and a goal that differ, and that are on open squares.
    pub fn places(&mut self, numbers: &[VarId]) {
        let spec = self.spec;
        let is_place = |&[a, b]: &[VarId; 2]| self.are_alike(a, b) && !spec.is_count(a) && !spec.is_count(b);
        let places: Vec<[VarId; 2]> = numbers.array_windows().copied().filter(is_place).collect();
        for &place in &places {
            let [a, b] = place.map(|var| self.name(var));
            if let Some(next) = places
                .iter()
                .find(|next| next[0] > place[1] && spec.vars[next[0]].block == spec.vars[place[0]].block)
            {
                self.propose(format!("{a} != {} or {b} != {}", self.name(next[0]), self.name(next[1])));
            }
            let Some(base) = self.indices.iter().find(|index| index.var == place[0]).map(|index| index.base)
            else {
                continue;
            };
            for grid in (0..spec.vars.len()).filter(|&grid| spec.is_grid(grid)) {
                for (row, column) in [(&a, &b), (&b, &a)] {
                    let name = &spec.vars[spec.string_of(grid).map_or(grid, |string| string.0)].name;
                    let square = format!("{name}[{}][{}]", offset(row, 1 - base), offset(column, 1 - base));
                    let symbols = histogram(self.each(&square));
                    let is_on_grid = symbols.iter().map(|symbol| symbol.1).sum::<usize>()
                        == self.table.values(place[0]).count();
                    if is_on_grid && symbols.len() < self.alphabet(grid).len() {
                        let symbols =
                            Vec::from_iter(symbols.iter().map(|symbol| spec.vars[grid].spell(symbol.0)));
                        self.propose(format!("{square} in {{{}}}", symbols.join(", ")));
                    }
                }
            }
        }
    }

    pub fn graphs(&mut self, size: VarId) {
        // A bound far beyond the amount of text is a range of values, such as the length of a road.
        if self.table.values(size).map(|value| value.max(0)).sum::<i128>() > 20 * self.table.cells() as i128 {
            return;
        }
        let indices = Vec::from_iter(self.indices.iter().copied().filter(|index| index.of == size));
        let lone = Vec::from_iter(
            indices
                .iter()
                .filter(|index| self.level(index.var) == self.level(size))
                .map(|index| self.name(index.var)),
        );
        for graph in self.possible_graphs(size, &indices) {
            let (to, ends, last) = (
                graph.to.join(", "),
                &graph.ends[..],
                offset(&self.name(size), graph.base + graph.extra - 1),
            );
            let (edges, rest) = (format!("{}, {to}", graph.from), self.vertices(size, &graph));
            let call = |function: &str| format!("{function}({edges}, {rest})");
            let has_no_loops = graph
                .to
                .iter()
                .all(|to| self.each(&format!("{} != {to}", graph.from)).all(|truth| truth == 1));
            let is_tree = self.propose_firmly(call("tree"), &[ends, ends].concat());
            let is_forest = is_tree
                || self.propose_firmly(
                    if has_no_loops { call("forest") } else { self.forest(size, &graph) },
                    ends,
                );
            let is_connected = is_tree || self.propose_firmly(call("connected"), ends);
            let is_rooted = self.propose(call("reaches_all"));
            if has_no_loops {
                _ = graph
                    .to
                    .iter()
                    .map(|to| self.propose_firmly(format!("{} != {to}", graph.from), ends))
                    .count();
            }
            _ = is_tree || self.propose(call("acyclic")) || self.propose(call("mutual"));
            _ = graph.to.len() == 1 && self.propose(format!("reaches_all({to}, {}, {rest})", graph.from));
            self.propose(call("odd_degrees") + " = 0");
            _ = self.propose(call("max_degree") + " <= 2") || self.propose(call("max_degree") + " <= 3");
            if !is_forest {
                let pairs = format!(
                    "distinct(min({edges}), max({edges}){})",
                    self.per(graph.level, self.level(size))
                );
                _ = self.propose_firmly(call("simple"), ends)
                    || !ends.is_empty() && self.propose_firmly(pairs, ends);
                self.propose(call("bipartite"));
            }
            let routes = lone
                .windows(2)
                .map(|two| two.join(", "))
                .chain((!is_rooted).then(|| format!("{}, {last}", graph.base)));
            for route in routes {
                _ = self.propose(format!("path({edges}, {route}, {rest})"))
                    || !is_connected && self.propose(format!("joined({edges}, {route}, {rest})"));
            }
        }
    }

    fn vertices(&self, size: VarId, graph: &Graph) -> String {
        let last = offset(&self.name(size), graph.base + graph.extra - 1);
        format!("{}..{last}{}", graph.base, self.per(graph.level, self.level(size)))
    }

    /// No cycle, where an edge to itself may mark a root.
    fn forest(&self, size: VarId, graph: &Graph) -> String {
        let to = Vec::from_iter(graph.to.iter().map(|to| format!("{to} if {to} != {}", graph.from)));
        format!("forest({}, {}, {})", graph.from, to.join(", "), self.vertices(size, graph))
    }

    fn possible_graphs(&self, size: VarId, indices: &[Index]) -> Vec<Graph> {
        let (spec, depth) = (self.spec, self.spec.depth(size));
        // The level of `var` so far inside the size's own, and how many vertices have no row there.
        let rows = |var: VarId, inside: usize| {
            let level = spec
                .outwards(self.level(var))
                .find(|&level| spec.levels[level].depth == depth + 1 + inside)?;
            let (of, 1, plus @ -1..=0) = spec.levels[level].count.linear()? else { return None };
            (of == size).then_some((level, -plus))
        };
        let mut graphs = Vec::new();
        for peers in indices.chunk_by(|a, b| self.side_by_side(a.var, b.var)) {
            let (base, extra, level) =
                (peers[0].base, peers.iter().any(|peer| peer.excess > 0).into(), self.level(peers[0].var));
            if let Some((lines, skipped)) = rows(peers[0].var, 0) {
                let from = offset(&self.position(lines), base + skipped + extra - 1);
                let pointers = |peers: &[Index]| Graph {
                    from: from.clone(),
                    to: peers.iter().map(|peer| self.name(peer.var)).collect(),
                    base,
                    extra,
                    level,
                    ends: Vec::new(),
                };
                graphs.extend((skipped == 0 && peers.len() < 8 || peers.len() == 1).then(|| pointers(peers)));
                // A parent may stand beside other small numbers, such as a weight.
                let holds = |rule: String| self.each(&rule).all(|truth| truth == 1);
                let is_tree = |lone: &Graph| {
                    holds(self.forest(size, lone))
                        && holds(format!("connected({from}, {}, {})", lone.to[0], self.vertices(size, lone)))
                };
                graphs.extend(peers.chunks(1).filter(|_| peers.len() > 1).map(pointers).filter(is_tree));
            }
            let listed = |[a, b]: &[Index; 2]| Graph {
                from: self.name(a.var),
                to: vec![self.name(b.var)],
                base,
                extra,
                level,
                ends: vec![a.var, b.var],
            };
            graphs.extend(
                peers.array_windows().take(2).filter(|_| spec.depth(peers[0].var) == depth + 1).map(listed),
            );
        }
        for (var, own) in spec
            .vars
            .iter()
            .enumerate()
            .filter(|(_, own)| matches!(own.kind, Kind::Integer { .. } | Kind::Letter))
        {
            if let (true, Some((lines, 0)), Some((_, 0)), Some(absent)) =
                (spec.depth(var) == depth + 2, rows(var, 0), rows(var, 1), self.table.values(var).next())
            {
                let to = vec![format!("(index({0}) if {0} != {1})", own.name, own.spell(absent))];
                graphs.push(Graph {
                    from: self.position(lines),
                    to,
                    base: 1,
                    extra: 0,
                    level: own.level,
                    ends: Vec::new(),
                });
            }
        }
        graphs
    }
}
