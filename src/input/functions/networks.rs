//! Builds trees and graphs of a given shape that keep all their promises at once.

use rustc_hash::FxHashSet;

use super::definition::{Draft, GraphShape};
use crate::input::table::ABSENT;
use crate::rng::Rng;

/// No more vertices than this are used, however many the bounds allow.
const MAX_VERTICES: usize = 1 << 21;

/// The parent of each vertex but the first, which is an earlier one.
fn tree(vertices: usize, shape: GraphShape, rng: &mut Rng) -> Vec<usize> {
    let spine = vertices.div_ceil(2);
    let parent = |child: usize| match shape {
        GraphShape::Random => rng.below(child),
        GraphShape::Star => 0,
        GraphShape::Spider => child.saturating_sub(3),
        GraphShape::Binary => (child - 1) / 2,
        GraphShape::Deep => child - 1 - rng.below(child.min(3)),
        GraphShape::Caterpillar if child >= spine => child - spine,
        GraphShape::Broom if child >= spine => spine - 1,
        _ => child - 1,
    };
    (1..vertices).map(parent).collect()
}

/// New numbers for the vertices: the same ones at times, and often with the first and the last left in place.
fn labels(vertices: usize, keeps_ends: bool, rng: &mut Rng) -> Vec<usize> {
    let mut labels = Vec::from_iter(0..vertices);
    match rng.below(4) {
        0 => {}
        1 if !keeps_ends => labels.reverse(),
        2 if !keeps_ends => rng.shuffle(&mut labels),
        _ => rng.shuffle(labels.get_mut(1..vertices.saturating_sub(1)).unwrap_or_default()),
    }
    labels
}

/// A tree's edges from the root down, as many as fit, and then random ones. Those mostly close no directed cycle.
pub fn shaped_edges(vertices: usize, count: usize, shape: GraphShape, rng: &mut Rng) -> Vec<[usize; 2]> {
    let used = vertices.min(count + 1);
    let (parents, labels, is_acyclic) = (tree(used, shape, rng), labels(used, false, rng), !rng.one_in(4));
    let mut edges = Vec::from_iter(parents.into_iter().zip(1..).map(<[_; 2]>::from));
    edges.resize_with(count, || {
        let (a, step) = (rng.below(used), 1 + rng.below(used.max(2) - 1));
        let b = (a + step) % used;
        if is_acyclic { [a.min(b), a.max(b)] } else { [a, b] }
    });
    edges.into_iter().map(|edge| edge.map(|end| labels[end])).collect()
}

pub fn build_parents(draft: &mut Draft) {
    let (vertices, Some((least, _))) = (draft.args.len(), draft.range(0)) else { return };
    let (parents, labels) = (tree(vertices, draft.shape, draft.rng), labels(vertices, false, draft.rng));
    for (vertex, &label) in labels.iter().enumerate() {
        let parent = vertex.checked_sub(1).map(|index| labels[parents[index]] as i128 + 1);
        draft.args.columns[0][label] = parent.unwrap_or(if least < 1 { least } else { label as i128 + 1 });
    }
}

pub fn build_graph(draft: &mut Draft) {
    let (first, wanted) = (draft.args.numbers[0], draft.args.len());
    let all = (draft.args.numbers[1] - first + 1).clamp(0, MAX_VERTICES as i128) as usize;
    if all == 0
        || draft.args.columns.len() > 2
        || draft.args.columns.iter().any(|column| column.contains(&ABSENT))
    {
        return;
    }
    if draft.domains.iter().any(Option::is_none) {
        return build_pointers(draft, all);
    }
    let any = |names: &[&str]| names.iter().any(|name| draft.promises(name));
    let (is_forest, is_directed) = (any(&["tree", "forest"]), any(&["acyclic", "reaches_all", "path"]));
    let is_spanned = is_forest || any(&["connected", "reaches_all", "path", "joined"]);
    let keeps_ends = any(&["reaches_all", "path"]) || draft.gap.is_some() && is_directed;
    let vertices = all.min(4 * wanted + 4);
    let mut edges = Vec::with_capacity(wanted);
    let parents = tree(vertices, draft.shape, draft.rng);
    if is_spanned || draft.shape != GraphShape::Random {
        edges.extend(parents.iter().copied().zip(1..));
        // Leaving edges out at random gives parts of all sizes, and not one tree with lone vertices.
        if edges.len() > wanted && draft.rng.one_in(2) {
            draft.rng.shuffle(&mut edges);
        }
        edges.truncate(wanted);
    }
    add_edges(draft, &mut edges, &parents);
    let keeps_order = draft.gap.is_some() && is_directed;
    let labels =
        if keeps_order { Vec::from_iter(0..vertices) } else { labels(vertices, keeps_ends, draft.rng) };
    // The last vertex is used even where most are not.
    let value = |vertex: usize| {
        if labels[vertex] + 1 == vertices { draft.args.numbers[1] } else { first + labels[vertex] as i128 }
    };
    let mut edges: Vec<(i128, i128)> = edges.into_iter().map(|(a, b)| (value(a), value(b))).collect();
    let flips = !is_directed && !draft.rng.one_in(3);
    for (a, b) in &mut edges {
        if draft.gap.map_or_else(|| flips && draft.rng.one_in(2), |_| a > b) {
            std::mem::swap(a, b);
        }
    }
    if !draft.rng.one_in(3) {
        draft.rng.shuffle(&mut edges);
    }
    draft.args.set_pairs(edges);
}

/// Adds edges up to the number of rows.
fn add_edges(draft: &mut Draft, edges: &mut Vec<(usize, usize)>, parents: &[usize]) {
    let (vertices, wanted) = (parents.len() + 1, draft.args.len());
    if edges.len() == wanted {
        return;
    }
    let is_forward = draft.promises("acyclic") || draft.promises("simple") || draft.gap.is_some();
    let is_once = draft.promises("simple") || draft.promises("distinct");
    let has_loops =
        !(draft.promises("acyclic") || draft.promises("simple") || draft.differ || draft.gap > Some(0));
    let mut colours = vec![false];
    if draft.promises("bipartite") {
        parents.iter().for_each(|&parent| colours.push(!colours[parent]));
    }
    let mut seen = FxHashSet::with_capacity_and_hasher(if is_once { wanted } else { 0 }, Default::default());
    seen.extend(edges.iter().filter(|_| is_once).map(|&(a, b)| (a as u32, b as u32)));
    let mut is_allowed = |&(a, b): &(usize, usize)| {
        (a != b || has_loops)
            && (colours.len() == 1 || colours[a] != colours[b])
            && (!is_once || seen.insert((a as u32, b as u32)))
    };
    let (rng, forward) =
        (&mut *draft.rng, |a: usize, b: usize| if is_forward { (a.min(b), a.max(b)) } else { (a, b) });
    let missing = wanted - edges.len();
    if is_once && vertices * vertices <= 8 * wanted {
        let mut pairs =
            Vec::from_iter((0..vertices * vertices).map(|pair| forward(pair / vertices, pair % vertices)));
        rng.shuffle(&mut pairs);
        return edges.extend(pairs.into_iter().filter(&mut is_allowed).take(missing));
    }
    // Short edges keep a long path long.
    let reach = if matches!(draft.shape, GraphShape::Path | GraphShape::Deep) && rng.one_in(2) {
        3 + 4 * wanted / vertices
    } else {
        vertices
    };
    let draw = |_| {
        let from = rng.below(vertices);
        let to = rng.within(from.saturating_sub(reach)..=(from + reach).min(vertices - 1));
        forward(from, to)
    };
    edges.extend((0..100 + 40 * missing).map(draw).filter(is_allowed).take(missing));
}

/// One column has the vertices by their rows, and the other gets their parents.
fn build_pointers(draft: &mut Draft, vertices: usize) {
    let (first, Some(free)) = (draft.args.numbers[0], draft.domains.iter().position(Option::is_some)) else {
        return;
    };
    if draft.args.len() + 1 != vertices || draft.args.columns[1 - free].first() != Some(&(first + 1)) {
        return;
    }
    let (parents, labels) = (tree(vertices, draft.shape, draft.rng), labels(vertices, true, draft.rng));
    for (&parent, &label) in parents.iter().zip(&labels[1..]) {
        draft.args.columns[free][label - 1] = first + labels[parent] as i128;
    }
}
