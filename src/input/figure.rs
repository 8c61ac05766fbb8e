//! The trees, graphs and grids of a test, as what a report needs to draw them.

use serde::{Deserialize, Serialize};

use super::bounds::Side;
use super::eval::Evaluator;
use super::expr::{Call, Expr};
use super::functions::Takes;
use super::model::{Kind, Spec, text_of};
use super::table::{ABSENT, FILE, LevelId, Place, Table, VarId};

/// Anything larger would not be read.
const MAX_FIGURES: usize = 3;
const MAX_VERTICES: i128 = 40;
const MAX_EDGES: usize = 60;
const MAX_SIDE: usize = 36;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Figure {
    /// Each edge has its two ends, as places in `vertices`, and a label.
    Graph {
        vertices: Vec<String>,
        edges: Vec<(usize, usize, String)>,
        directed: bool,
    },
    Grid {
        rows: Vec<Vec<String>>,
    },
}

impl Spec {
    /// Where the spec `is_inferred`, only promises that are seldom chance make a graph.
    pub fn figures(&self, test: &[u8], is_inferred: bool) -> Vec<Figure> {
        let Ok(table) = self.read(test) else { return Vec::new() };
        let is_graph = |call: &Call| match call.function.name {
            "parents" | "tree" | "forest" | "connected" => true,
            _ => call.function.takes == Takes::Edges && !is_inferred,
        };
        let pointers = (0..self.vars.len()).find_map(|var| self.as_parent_array(var));
        let call = self.calls().find(|call| is_graph(call)).cloned().or(pointers);
        let graphs = call
            .iter()
            .flat_map(|call| table.places(call.scope).map(|scope| self.graph(&table, call, scope)));
        let grids = (0..self.vars.len()).filter(|&var| self.is_grid(var)).flat_map(|var| {
            let table = &table;
            table
                .places(self.parent(self.parent(self.vars[var].level)))
                .map(move |scope| self.grid(table, var, scope))
        });
        graphs.chain(grids).flatten().take(MAX_FIGURES).collect()
    }

    /// `1 <= p <= index(p)` on a list of n - 1 is a tree, though no rule says so.
    fn as_parent_array(&self, var: VarId) -> Option<std::sync::Arc<Call>> {
        let (own, name) = (&self.vars[var], &self.vars[var].name);
        let is_before = self.stated_bounds(var, Side::Upper).contains(&Expr::Index(self.own_run(own.level)));
        let is_one_short = matches!(self.levels[own.level].count.linear(), Some((_, 1, -1)));
        let text = (is_before && is_one_short)
            .then(|| format!("tree({name}, index({name}) + 1, 1..len({name}) + 1)"))?;
        if let Expr::Call(call) = self.expression(&text)? { Some(call) } else { None }
    }

    fn graph(&self, table: &Table, call: &Call, scope: Place) -> Option<Figure> {
        let gathered = Evaluator::new(self).gather(table, call, scope).ok()?;
        let (mut columns, level) = (gathered.args.columns, call.runs[0].1);
        let count = columns[0].len() as i128;
        let (first, last) =
            if let [first, last, ..] = gathered.args.numbers[..] { (first, last) } else { (1, count) };
        if columns.len() == 1 {
            columns.push((1..=count).collect());
        }
        let vertex = |value: i128| (first..=last).contains(&value).then(|| (value - first) as usize);
        let used = Vec::from_iter(call.runs.iter().flat_map(|run| run.0.vars()));
        let is_listed = call.runs.len() == 2 && call.runs.iter().all(|run| matches!(run.0, Expr::Var(_)));
        let beside = |var: &VarId| {
            is_listed && !used.contains(var) && self.vars[*var].block == self.vars[used[0]].block
        };
        let mut edges = Vec::new();
        for (index, &row) in gathered.rows[0].iter().enumerate().take(MAX_EDGES + 1) {
            let ends = columns[1..]
                .iter()
                .filter_map(|targets| vertex(columns[0][index]).zip(vertex(targets[index])));
            let label = self.label(table, level, row as usize, &beside);
            edges.extend(ends.filter(|(a, b)| is_listed || a != b).map(|(a, b)| (a, b, label.clone())));
        }
        // A list with a value for each vertex labels them.
        let has_each = |&own: &LevelId| {
            own != FILE
                && self.parent(own) == scope.level
                && table.within(scope, own).len() as i128 == last - first + 1
        };
        let values = (0..self.levels.len()).filter(has_each).find(|&own| own != level || !is_listed);
        let name = |(place, vertex): (usize, i128)| {
            let label = values.map(|own| {
                self.label(table, own, table.within(scope, own).start + place, &|var| !used.contains(var))
            });
            label
                .filter(|label| !label.is_empty())
                .map_or(vertex.to_string(), |label| format!("{vertex} ({label})"))
        };
        let is_directed = |other: &std::sync::Arc<Call>| {
            other.runs == call.runs && ["acyclic", "reaches_all", "path"].contains(&other.function.name)
        };
        let fits = last - first < MAX_VERTICES && !edges.is_empty() && gathered.rows[0].len() <= MAX_EDGES;
        fits.then(|| Figure::Graph {
            vertices: (first..=last).enumerate().map(name).collect(),
            edges,
            directed: is_listed && self.calls().any(is_directed),
        })
    }

    /// The values in a row of those numbers and letters that are wanted.
    fn label(&self, table: &Table, level: LevelId, row: usize, is_wanted: &dyn Fn(&VarId) -> bool) -> String {
        let is_shown = |&var: &VarId| {
            self.vars[var].level == level
                && (self.vars[var].is_number() || self.vars[var].kind == Kind::Letter)
        };
        let vars = (0..self.vars.len())
            .filter(is_shown)
            .filter(is_wanted)
            .filter(|&var| table.get(var, row) != ABSENT);
        Vec::from_iter(vars.map(|var| self.shown(var, table.get(var, row)))).join(" ")
    }

    fn shown(&self, var: VarId, value: i128) -> String {
        if self.vars[var].kind == Kind::Letter { text_of(&[value]) } else { self.vars[var].spell(value) }
    }

    fn grid(&self, table: &Table, var: VarId, scope: Place) -> Option<Figure> {
        let (level, lines) = (self.vars[var].level, self.parent(self.vars[var].level));
        let cells = |row| table.slice(var, table.within(Place { level: lines, row }, level));
        let rows = table.within(scope, lines);
        let width = rows.clone().map(|row| cells(row).len()).max()?;
        let fits = width.max(rows.len()) <= MAX_SIDE && width * rows.len() > 1;
        fits.then(|| Figure::Grid {
            rows: rows.map(|row| cells(row).iter().map(|&value| self.shown(var, value)).collect()).collect(),
        })
    }
}
