//! Draws a test's trees, graphs and grids, as text and as markup.

use std::f64::consts::TAU;

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use crate::input::Figure;
use crate::text::escape_line;

type Edge = (usize, usize, String);

/// A stored report may hold anything, so larger figures, and edges with no vertex, are not drawn.
const MAX_PARTS: usize = 64;
/// In pixels.
const STEP: f64 = 64.0;
const RADIUS: f64 = 13.0;

fn is_drawable(figure: &Figure) -> bool {
    match figure {
        Figure::Graph { vertices, edges, .. } => {
            vertices.len().max(edges.len()) <= MAX_PARTS
                && edges.iter().all(|edge| edge.0.max(edge.1) < vertices.len())
        }
        Figure::Grid { rows } => rows.len() <= MAX_PARTS && rows.iter().all(|row| row.len() <= MAX_PARTS),
    }
}

/// The vertices in the order of a walk from the first, each with its depth and the edge that led to it. `None` unless
/// the graph is a tree.
fn as_tree(vertices: usize, edges: &[Edge]) -> Option<Vec<(usize, usize, Option<&Edge>)>> {
    // Where edges lead from parents, the root is the vertex that none leads to.
    let sources = Vec::from_iter((0..vertices).filter(|&vertex| edges.iter().all(|edge| edge.1 != vertex)));
    let root = if let [only] = sources[..] { only } else { 0 };
    let (mut walk, mut pending) = (Vec::new(), vec![(root, 0, None::<&Edge>)]);
    while let Some((vertex, depth, from)) =
        pending.pop().filter(|_| walk.len() < vertices && edges.len() + 1 == vertices)
    {
        walk.push((vertex, depth, from));
        let onward = edges.iter().filter(|edge| {
            (edge.0 == vertex || edge.1 == vertex) && from.is_none_or(|from| !std::ptr::eq(from, *edge))
        });
        let mut children =
            Vec::from_iter(onward.map(|edge| (edge.0 + edge.1 - vertex, depth + 1, Some(edge))));
        children.sort_by_key(|child| std::cmp::Reverse(child.0));
        pending.extend(children);
    }
    (0..vertices)
        .all(|vertex| walk.iter().any(|step| step.0 == vertex))
        .then_some(walk)
        .filter(|walk| !walk.is_empty())
}

/// A title, and lines that are safe to print.
pub fn text(figure: &Figure) -> Option<(&'static str, Vec<String>)> {
    Some(match figure {
        _ if !is_drawable(figure) => return None,
        Figure::Grid { rows } => ("The grid", grid_lines(rows)),
        Figure::Graph { vertices, edges, directed } => {
            match as_tree(vertices.len(), edges).filter(|_| !directed) {
                Some(walk) => ("The tree", tree_lines(vertices, &walk)),
                None => ("The graph", arc_lines(vertices, edges, *directed)),
            }
        }
    })
}

fn padded(text: &str, width: usize) -> String {
    format!("{}{text}", " ".repeat(width.saturating_sub(text.width())))
}

fn grid_lines(rows: &[Vec<String>]) -> Vec<String> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = rows.iter().flatten().map(|cell| escape_line(cell).width()).max().unwrap_or(1);
    let line = |first: String, cells: Vec<String>| {
        padded(&first, 2) + &String::from_iter(cells.iter().map(|cell| padded(cell, width + 1)))
    };
    let numbers =
        (1..=columns).map(|column| (if width > 1 { column } else { column % 10 }).to_string()).collect();
    let body = rows
        .iter()
        .zip(1..)
        .map(|(row, number): (_, usize)| line(number.to_string(), row.iter().map(escape_line).collect()));
    [line(String::new(), numbers)].into_iter().chain(body).collect()
}

fn tree_lines(vertices: &[String], walk: &[(usize, usize, Option<&Edge>)]) -> Vec<String> {
    let goes_on = |after: usize, depth: usize| {
        walk[after + 1..].iter().take_while(|step| step.1 >= depth).any(|step| step.1 == depth)
    };
    let line = |(at, &(vertex, depth, from)): (usize, &(usize, usize, Option<&Edge>))| {
        let trunk = String::from_iter((1..depth).map(|outer| if goes_on(at, outer) { "│  " } else { "   " }));
        let branch = if depth == 0 {
            ""
        } else if goes_on(at, depth) {
            "├─ "
        } else {
            "└─ "
        };
        let label = from
            .filter(|edge| !edge.2.is_empty())
            .map(|edge| format!("  [edge {}]", edge.2))
            .unwrap_or_default();
        escape_line(format!("{trunk}{branch}{}{label}", vertices[vertex]))
    };
    walk.iter().enumerate().map(line).collect()
}

/// A row for each vertex, and a column for each edge.
fn arc_lines(vertices: &[String], edges: &[Edge], directed: bool) -> Vec<String> {
    let names = Vec::from_iter(vertices.iter().map(escape_line));
    let margin = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let labels = Vec::from_iter(edges.iter().map(|edge| escape_line(&edge.2)));
    let width = |column: usize| labels[column].width().max(1) + 1;
    let row = |(vertex, name): (usize, &String)| {
        let reach =
            edges.iter().rposition(|edge| edge.0 == vertex || edge.1 == vertex).map_or(0, |last| last + 1);
        let cell = |(column, &(from, to, _)): (usize, &Edge)| {
            let sign = match vertex {
                _ if from == vertex && to == vertex => '↺',
                _ if to == vertex && directed => {
                    if from < to {
                        '▼'
                    } else {
                        '▲'
                    }
                }
                _ if from == vertex || to == vertex => '●',
                _ if (from.min(to)..from.max(to)).contains(&vertex) => '│',
                _ if column < reach => '─',
                _ => ' ',
            };
            format!("{}{sign}", if column < reach { "─" } else { " " }.repeat(width(column) - 1))
        };
        format!("{} {}", padded(name, margin), String::from_iter(edges.iter().enumerate().map(cell)))
            .trim_end()
            .to_owned()
    };
    let footer =
        String::from_iter(labels.iter().enumerate().map(|(column, label)| padded(label, width(column))));
    let footer = (!footer.trim().is_empty()).then(|| " ".repeat(margin + 1) + &footer);
    names.iter().enumerate().map(row).chain(footer).collect()
}

pub fn markup(figure: &Figure) -> Option<Markup> {
    let (title, _) = text(figure)?;
    let body = match figure {
        Figure::Grid { rows } => html! {
            table .grid { tbody { @for row in rows { tr { @for cell in row { td .wall[cell == "#"] { (escape_line(cell)) } } } } } }
        },
        Figure::Graph { vertices, edges, directed } => graph(title, vertices, edges, *directed),
    };
    Some(html! { figure .input { figcaption { (title) } (body) } })
}

/// A tree hangs from its root. Any other graph has its vertices on a circle.
fn positions(vertices: usize, edges: &[Edge]) -> Vec<(f64, f64)> {
    let Some(walk) = as_tree(vertices, edges) else {
        let radius = (vertices as f64 * STEP / 5.0).max(STEP);
        let on_circle = |vertex| (vertex as f64 / vertices as f64 * TAU).sin_cos();
        return (0..vertices)
            .map(on_circle)
            .map(|(sine, cosine)| (radius * (1.0 + sine), radius * (1.0 - cosine)))
            .collect();
    };
    let is_leaf = |at: usize| walk.get(at + 1).is_none_or(|next| next.1 <= walk[at].1);
    let mut places = vec![(0.0, 0.0); vertices];
    for (at, &(vertex, depth, _)) in walk.iter().enumerate() {
        let end = at + 1 + walk[at + 1..].iter().take_while(|step| step.1 > depth).count();
        let [before, through] = [at, end].map(|end| (0..end).filter(|&at| is_leaf(at)).count() as f64);
        places[vertex] = ((before + through - 1.0) / 2.0 * STEP * 1.3, depth as f64 * STEP);
    }
    places
}

fn graph(title: &str, vertices: &[String], edges: &[Edge], directed: bool) -> Markup {
    let places = positions(vertices.len(), edges);
    let (width, height) =
        places.iter().fold((0.0f64, 0.0f64), |most, place| (most.0.max(place.0), most.1.max(place.1)));
    let (width, height, round) =
        (width + 2.5 * STEP, height + 1.5 * STEP, |value: f64| format!("{value:.0}"));
    let edge = |(index, (from, to, label)): (usize, &Edge)| {
        let (a, b) = (places[*from], places[*to]);
        // Edges with the same ends bend apart.
        let copies = edges[..index]
            .iter()
            .filter(|other| [(*from, *to), (*to, *from)].contains(&(other.0, other.1)))
            .count() as f64;
        let (length, side) = ((b.0 - a.0).hypot(b.1 - a.1).max(1.0), if from < to { 1.0 } else { -1.0 });
        let bend =
            (copies / 2.0).ceil() * 30.0 * side * if copies % 2.0 == 0.0 { -1.0 } else { 1.0 } / length;
        let via = ((a.0 + b.0) / 2.0 - (b.1 - a.1) * bend, (a.1 + b.1) / 2.0 + (b.0 - a.0) * bend);
        let path = match from == to {
            true => format!("M{:.0} {:.0}c-40 -50 40 -50 0 0", a.0, a.1),
            false => format!("M{:.0} {:.0}Q{:.0} {:.0} {:.0} {:.0}", a.0, a.1, via.0, via.1, b.0, b.1),
        };
        let middle = if from == to {
            (a.0, a.1 - 40.0)
        } else {
            ((a.0 + b.0 + 2.0 * via.0) / 4.0, (a.1 + b.1 + 2.0 * via.1) / 4.0)
        };
        let turn = format!(
            "translate({:.0} {:.0}) rotate({:.0})",
            b.0,
            b.1,
            (b.1 - via.1).atan2(b.0 - via.0).to_degrees()
        );
        html! {
            path .edge d=(path) {}
            @if directed && from != to { path .arrow d="M-13 0l-10 -5v10z" transform=(turn) {} }
            text .label x=(round(middle.0)) y=(round(middle.1)) { (escape_line(label)) }
        }
    };
    html! {
        svg role="img" aria-label=(title) width=(round(width)) viewBox=(format!("{} {} {width:.0} {height:.0}", -STEP, -STEP)) {
            @for each in edges.iter().enumerate() { (edge(each)) }
            @for (name, (x, y)) in vertices.iter().zip(&places) {
                @let (number, value) = name.split_once(' ').unwrap_or((name, ""));
                circle cx=(round(*x)) cy=(round(*y)) r=(RADIUS) {}
                text x=(round(*x)) y=(round(*y)) { (escape_line(number)) }
                text .value x=(round(x + RADIUS + 3.0)) y=(round(*y)) { (escape_line(value)) }
            }
        }
    }
}
