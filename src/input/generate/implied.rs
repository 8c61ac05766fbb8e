//! What a promise about a run asks of the counts before it, such as that a tree has an edge fewer than vertices.

use crate::input::bounds::Side;
use crate::input::expr::{Call, Expr, Run};
use crate::input::functions::Takes;
use crate::input::model::{Form, Spec};
use crate::input::operator::Op;

/// Conditions without which `call` cannot hold.
pub fn needs(spec: &Spec, call: &Call) -> Vec<Expr> {
    let length = |column: usize| spec.length(Run { level: call.runs[column].1, scope: call.scope });
    let (name, rows) = (call.function.name, length(0));
    let product = |a: Expr, b: Expr| a.with(Op::Multiply, b);
    if call.function.takes == Takes::Edges {
        let vertices = call.numbers[1].clone().with(Op::Subtract, call.numbers[0].clone()).plus(1);
        let (spanning, all) = (vertices.clone().plus(-1), vertices.clone());
        let is_whole = call.runs.len() == 2 && call.runs.iter().all(|run| !matches!(run.0, Expr::When(..)));
        return match name {
            _ if !is_whole => Vec::new(),
            "tree" if rows != spanning => vec![rows.with(Op::Equal, spanning)],
            "forest" => vec![rows.at_most(spanning)],
            "connected" | "reaches_all" | "path" | "joined" => vec![spanning.at_most(rows)],
            "simple" => vec![rows.at_most(product(all, spanning).with(Op::Divide, Expr::Number(2)))],
            "bipartite" => vec![rows.at_most(product(all.clone(), all).with(Op::Divide, Expr::Number(4)))],
            "acyclic" => vec![rows.equals(0).with(Op::Or, Expr::Number(2).at_most(all))],
            _ => Vec::new(),
        };
    }
    let widths = |column: usize| widths(spec, call, &call.runs[column].0);
    match name {
        _ if call.runs.iter().any(|run| matches!(run.0, Expr::When(..)))
            && call.function.takes != Takes::History =>
        {
            Vec::new()
        }
        "distinct" | "increasing" | "decreasing" if call.runs.len() == 1 => {
            widths(0).into_iter().map(|width| rows.clone().at_most(width)).collect()
        }
        "distinct" | "increasing" | "decreasing" => {
            let narrowest = (0..call.runs.len())
                .map(|column| widths(column).into_iter().reduce(|a, b| spec.tighter(Side::Upper, a, b)));
            let all = narrowest
                .collect::<Option<Vec<Expr>>>()
                .and_then(|widths| widths.into_iter().reduce(product));
            // Half of the pairs are lost where one column stays below the other.
            let is_ordered = call.runs[0].0.vars().iter().any(|&first| {
                spec.stated_bounds(first, Side::Upper).iter().any(|it| it.offset().0 == &call.runs[1].0)
            });
            Vec::from_iter(all.map(|all| {
                rows.at_most(if is_ordered { all.plus(1).with(Op::Divide, Expr::Number(2)) } else { all })
            }))
        }
        "disjoint" => widths(1)
            .into_iter()
            .map(|width| product(rows.clone(), Expr::Number(2)).at_most(width.plus(1)))
            .collect(),
        "balanced"
            if spec.vars[call.runs[0].0.vars().first().copied().unwrap_or(0)].domain.size() % 2 == 0 =>
        {
            vec![rows.with(Op::Remainder, Expr::Number(2)).equals(0)]
        }
        "convex" | "polygon" => vec![Expr::Number(3).at_most(rows)],
        "subset" | "subsequence" | "substring" => vec![rows.at_most(length(1))],
        "member" | "sum_of_some" => vec![Expr::Number(1).at_most(length(1))],
        "sum_of_two" => vec![Expr::Number(2).at_most(length(1))],
        "present" | "mentioned" => {
            let presence = |(column, level): &(Expr, usize)| {
                let own = column
                    .vars()
                    .into_iter()
                    .find_map(|var| spec.vars[spec.string_of(var).map_or(var, |it| it.0)].presence.clone());
                let total = |condition: Expr| {
                    Expr::Running(condition.into(), Run { level: *level, scope: call.scope })
                };
                column.unconditional().1.or(own).map(total)
            };
            let both = presence(&call.runs[0]).zip(presence(&call.runs[call.runs.len() - 1]));
            Vec::from_iter(both.map(|(taken, added)| {
                if name == "present" { taken } else { taken.with(Op::Min, Expr::Number(1)) }.at_most(added)
            }))
        }
        _ => Vec::new(),
    }
}

/// Bounds on how many different values a column can have.
fn widths(spec: &Spec, call: &Call, column: &Expr) -> Vec<Expr> {
    if let Expr::Word(letters) = column {
        let (low, high) = spec.vars[letters - 1].domain.range();
        let of_length = |length: i128| {
            spec.vars[*letters].domain.size().saturating_pow(length.min(64) as u32).min(1 << 64)
        };
        return vec![Expr::Number(match spec.string_of(*letters) {
            Some((_, Form::Words(words))) => words.len() as i128,
            _ => (low..=high).take(64).map(of_length).sum(),
        })];
    }
    let [lows, highs] = Side::BOTH.map(|side| spec.outer_bounds(column, side, call.scope));
    let between = lows
        .iter()
        .flat_map(|low| highs.iter().map(|high| high.clone().with(Op::Subtract, low.clone()).plus(1)));
    let listed = if let Expr::Var(var) = column { Some(&spec.vars[*var].domain) } else { None };
    between
        .chain(listed.filter(|domain| !domain.is_plain()).map(|domain| Expr::Number(domain.size())))
        .collect()
}
