//! A rule, and whether a table keeps it.

use super::domain::Domain;
use super::envelope::Envelope;
use super::graph::{Edges, Graph, Property};
use super::grid::{Pattern, named_squares};
use super::measure::Measure;
use super::pairs::{Arrangement, Draw, Link};
use super::quantity::Quantity;
use crate::input::syntax::Grammar;
use crate::input::table::{Cell, FieldId, Table, groups, lookup, within};

/// All that was learnt under one grammar.
#[derive(Debug, Clone)]
pub struct Rules {
    /// For each field.
    pub domains: Vec<Domain>,
    pub rules: Vec<Rule>,
    pub indices: Vec<Index>,
    pub graphs: Vec<Graph>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Rule {
    Between(Quantity, i128, i128),
    /// The values are sorted.
    OneOf(Quantity, Vec<i128>),
    /// The first is at most the second plus the constant.
    AtMost(Quantity, Quantity, i128),
    Grows {
        field: FieldId,
        size: FieldId,
        envelope: Envelope,
    },
    Linked(Link, Quantity, Quantity),
    /// Each run of the field down to this depth holds every number from the base on, once.
    Permutation {
        field: FieldId,
        depth: usize,
        base: i128,
    },
    /// In no run does the second value of one of these sorted pairs come right after the first.
    NeverNext(FieldId, Vec<(i128, i128)>),
    Arranged(Arrangement, FieldId, FieldId),
    Drawn {
        how: Draw,
        part: Quantity,
        whole: Quantity,
        depth: usize,
    },
    Grid(Pattern, FieldId),
    /// The square of the grid that two fields name holds one of these symbols.
    Square {
        grid: FieldId,
        row: FieldId,
        column: FieldId,
        base: i128,
        symbols: Vec<i128>,
    },
    Graph(Property, Graph),
}

impl Rule {
    pub fn holds(&self, grammar: &Grammar, table: &Table) -> bool {
        let series = |quantity: &Quantity| quantity.series(grammar, table);
        let runs =
            |field: FieldId, levels: usize| groups(&table.columns[field], grammar.depth(field) - levels);
        match self {
            Self::Between(quantity, low, high) => {
                series(quantity).cells.iter().all(|cell| (*low..=*high).contains(&cell.value))
            }
            Self::OneOf(quantity, known) => {
                series(quantity).cells.iter().all(|cell| known.binary_search(&cell.value).is_ok())
            }
            Self::AtMost(low, high, slack) => {
                series(low).beside(&series(high)).all(|(low, high)| low <= high + slack)
            }
            Self::Grows { field, size, envelope } => {
                let (values, sizes) = (series(&Quantity::Field(*field)), series(&Quantity::Field(*size)));
                values.beside(&sizes).all(|(value, size)| {
                    envelope.at(size).is_some_and(|(least, most)| (least..=most).contains(&value))
                })
            }
            Self::Square { grid, row, column, base, symbols } => {
                named_squares(grammar, table, *grid, [*row, *column], *base)
                    .all(|symbol| symbol.is_some_and(|symbol| symbols.contains(&symbol)))
            }
            Self::Linked(link, a, b) => series(a).beside(&series(b)).all(|(a, b)| link.holds(a, b)),
            Self::Permutation { field, depth, base } => {
                groups(&table.columns[*field], *depth).all(|run| is_permutation(run, *base))
            }
            Self::NeverNext(field, pairs) => runs(*field, 1).all(|run| {
                run.windows(2).all(|two| pairs.binary_search(&(two[0].value, two[1].value)).is_err())
            }),
            Self::Arranged(arrangement, a, b) => runs(*a, 1).all(|run| {
                let pair =
                    |cell: &Cell| Some((cell.value, lookup(&table.columns[*b], grammar.depth(*b), cell.at)?));
                arrangement.holds(&run.iter().filter_map(pair).collect::<Vec<_>>())
            }),
            Self::Drawn { how, part, whole, depth } => {
                let whole = series(whole);
                groups(&series(part).cells, *depth)
                    .all(|part| how.holds(part, within(&whole.cells, *depth, part[0].at)))
            }
            Self::Grid(pattern, field) => {
                runs(*field, 2).all(|grid| pattern.holds(grid, grammar.depth(*field) - 1))
            }
            Self::Graph(property, graph) => graph.has(*property, grammar, table),
        }
    }

    /// Whether it is about the field, and of a kind that seldom holds by chance.
    pub fn firmly_binds(&self, field: FieldId, grammar: &Grammar) -> bool {
        match self {
            Self::Between(Quantity::Measured(Measure::Falls | Measure::Rises, of, _), 0, 0) => {
                **of == Quantity::Field(field)
            }
            Self::AtMost(Quantity::Field(low), Quantity::Field(high), _) => {
                *low == field
                    && (grammar.side_by_side(*low, *high) || grammar.depth(*high) < grammar.depth(*low))
            }
            Self::Permutation { field: bound, .. } | Self::Grid(Pattern::Symmetric, bound) => *bound == field,
            Self::Graph(
                Property::Forest | Property::Connected | Property::NoParallels | Property::NoLoops,
                graph,
            ) => {
                matches!(graph.edges, Edges::Listed(from, to) if field == from || field == to)
            }
            _ => false,
        }
    }
}

fn is_permutation(run: &[Cell], base: i128) -> bool {
    let mut unseen = vec![true; run.len()];
    run.iter().all(|cell| {
        usize::try_from(cell.value - base)
            .ok()
            .and_then(|index| unseen.get_mut(index))
            .is_some_and(std::mem::take)
    })
}

/// A field whose values can name the things that another counts, and are renumbered with them.
#[derive(Debug, Clone, Copy)]
pub struct Index {
    pub field: FieldId,
    pub of: FieldId,
    /// What the first thing is called.
    pub base: i128,
    /// The most by which the field exceeds the count.
    pub excess: i128,
}
