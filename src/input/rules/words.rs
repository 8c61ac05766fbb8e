//! A grammar and its rules in words, for `--verbose`.

use super::domain::{Class, Domain};
use super::graph::{Edges, Graph, Property, Way};
use super::grid::Pattern;
use super::measure::Measure;
use super::pairs::{Arrangement, Draw, Link};
use super::quantity::Quantity;
use super::rule::{Rule, Rules};
use crate::input::syntax::{Formula, Grammar, Kind, Node, Stop};
use crate::input::table::FieldId;

/// Longer lists of values are cut short.
const MAX_LISTED: usize = 12;

pub fn describe(grammar: &Grammar, rules: &Rules) -> Vec<String> {
    let words = Words { grammar, names: names(grammar) };
    let mut lines = Vec::new();
    words.layout(&grammar.nodes, "", &mut lines);
    for field in grammar.fields_where(|kind| !matches!(kind, Kind::Ending | Kind::Tag(_))) {
        lines.push(format!("{} {}", words.names[field], words.domain(field, &rules.domains[field])));
    }
    lines.extend(rules.rules.iter().map(|rule| words.rule(rule)));
    lines
}

/// Letters such as a statement would choose: n and m for counts, s and t for strings.
fn names(grammar: &Grammar) -> Vec<String> {
    let pools = ["nmkqpr", "abcdefghxyz", "suvw", "t"];
    let mut used = [0; 4];
    let name = |field: FieldId| {
        let pool = match grammar.kind(field) {
            Kind::Ending => return String::new(),
            Kind::Tag(_) => return "the tag".to_owned(),
            Kind::Letter | Kind::Verbatim => 2,
            _ if grammar.counts_cases(field) => 3,
            _ => usize::from(!grammar.is_count(field)),
        };
        let (round, letter) = (used[pool] / pools[pool].len(), used[pool] % pools[pool].len());
        used[pool] += 1;
        format!("{}{}", &pools[pool][letter..=letter], "'".repeat(round))
    };
    (0..grammar.fields.len()).map(name).collect()
}

struct Words<'a> {
    grammar: &'a Grammar,
    names: Vec<String>,
}

impl Words<'_> {
    fn layout(&self, nodes: &[Node], indent: &str, lines: &mut Vec<String>) {
        for node in nodes {
            match node {
                Node::Lines(id, body) => {
                    let (each, count) =
                        (&self.grammar.loops[*id], self.formula(self.grammar.loops[*id].count));
                    lines.push(match &each.stop {
                        Stop::Counted => format!("{indent}{count} times:"),
                        Stop::AtEnd(_) => format!("{indent}{count} times, to the end of the file:"),
                        Stop::Before(_, words) => format!(
                            "{indent}{count} times, up to the line \"{}\":",
                            shown(&words.join(&b' '))
                        ),
                    });
                    self.layout(body, &format!("{indent}  "), lines);
                }
                Node::Line(tokens, _) if tokens.is_empty() => lines.push(format!("{indent}an empty line")),
                Node::Line(tokens, _) => lines.push(format!("{indent}a line: {}", self.tokens(tokens))),
                _ => {}
            }
        }
    }

    fn tokens(&self, nodes: &[Node]) -> String {
        let token = |node: &Node| match node {
            Node::Number(field) => self.names[*field].clone(),
            Node::Word(id, field) | Node::Phrase(id, field) => {
                format!("{} ({} characters)", self.names[*field], self.formula(self.grammar.loops[*id].count))
            }
            Node::List(id, item) => {
                format!(
                    "{} values {}",
                    self.formula(self.grammar.loops[*id].count),
                    self.tokens(std::slice::from_ref(item))
                )
            }
            Node::Choice(tag, variants) => {
                let variant = |(rest, index): (&Vec<Node>, i128)| {
                    format!("{} {}", self.value(*tag, index), self.tokens(rest)).trim_end().to_owned()
                };
                variants.iter().zip(0..).map(variant).collect::<Vec<_>>().join(" | ")
            }
            Node::Lines(..) | Node::Line(..) => String::new(),
        };
        nodes.iter().map(token).collect::<Vec<_>>().join(" ")
    }

    fn formula(&self, formula: Formula<FieldId>) -> String {
        let name = |field: FieldId| &self.names[field];
        match formula {
            Formula::Fixed(count) => count.to_string(),
            Formula::Linear { of, times: 1, plus } => offset(name(of), plus),
            Formula::Linear { of, times, plus } => offset(&format!("{times}{}", name(of)), plus),
            Formula::Product(a, b) => format!("{} * {}", name(a), name(b)),
            Formula::Pairs(of) => format!("{0}({0} - 1)/2", name(of)),
            Formula::Power(of, plus) => offset(&format!("2^{}", name(of)), plus),
            Formula::Row(plus) => offset("(the row's number)", plus - 1),
            Formula::Rest(of, plus) => offset(&format!("{} - (the row's number)", name(of)), plus + 1),
        }
    }

    fn value(&self, field: FieldId, value: i128) -> String {
        let text = shown(&self.grammar.spell(field, value));
        if matches!(self.grammar.kind(field), Kind::Letter | Kind::Tag(_)) {
            format!("\"{text}\"")
        } else {
            text
        }
    }

    fn domain(&self, field: FieldId, domain: &Domain) -> String {
        let value = |value: i128| self.value(field, value);
        match self.grammar.kind(field) {
            Kind::Verbatim => return "has a structure of its own, and is left as it is".to_owned(),
            Kind::Letter => {
                return format!(
                    "is made of \"{}\"",
                    shown(&domain.seen.iter().map(|&letter| letter as u8).collect::<Vec<_>>())
                );
            }
            _ => {}
        }
        let (Some(&least), Some(&most)) = (domain.seen.first(), domain.seen.last()) else {
            return "never occurs".to_owned();
        };
        let floor = domain.ladder.first().map_or(least, |&simplest| simplest.min(least));
        let has_holes = (most - least) / domain.modulus >= domain.seen.len() as i128;
        let mut text = match floor {
            _ if floor == most => return format!("is always {}", value(most)),
            _ if domain.closed && has_holes && domain.seen.len() > MAX_LISTED => {
                return format!(
                    "is one of the {} values seen, from {} to {}",
                    domain.seen.len(),
                    value(least),
                    value(most)
                );
            }
            _ if domain.closed && has_holes => {
                return format!("is one of {}", listed(domain.seen.iter().map(|&seen| value(seen))));
            }
            _ if floor < least => format!(
                "is from {} (assumed; the least seen is {}) to {}",
                value(floor),
                value(least),
                value(most)
            ),
            _ => format!("is from {} to {}", value(least), value(most)),
        };
        match domain.class {
            Some(Class::Prime) => text += ", a prime",
            Some(Class::PowerOfTwo) => text += ", a power of two",
            Some(Class::Square) => text += ", a square",
            None if domain.modulus > 1 => text += &format!(", in steps of {}", value(domain.modulus)),
            None if least < 0 && most > 0 && !domain.zero => text += ", never 0",
            None => {}
        }
        text
    }

    fn quantity(&self, quantity: &Quantity) -> String {
        let name = |field: &FieldId| &self.names[*field];
        match quantity {
            Quantity::Field(field) => name(field).clone(),
            Quantity::Position(field, _) => format!("the position of {}", name(field)),
            Quantity::Whole(field) => format!("{} as a whole", name(field)),
            Quantity::Record(fields) => {
                format!("({})", listed(fields.iter().map(|field| name(field).clone())))
            }
            Quantity::Sum(a, b) => format!("{} + {}", name(a), name(b)),
            Quantity::Product(a, b) => format!("{} * {}", name(a), name(b)),
            Quantity::Measured(measure, of, depth) => {
                format!("{} {}", self.measure(*measure, of), self.run(of, *depth))
            }
        }
    }

    /// Names a run, and says so where it is more than one innermost list.
    fn run(&self, of: &Quantity, depth: usize) -> String {
        let rows = if of.loops(self.grammar).len() > depth + 1 { " (all rows together)" } else { "" };
        format!("{}{rows}", self.quantity(of))
    }

    fn symbol(&self, of: &Quantity, value: i128) -> String {
        if let Quantity::Field(field) = of { self.value(*field, value) } else { value.to_string() }
    }

    fn measure(&self, measure: Measure, of: &Quantity) -> String {
        let symbol = |value| self.symbol(of, value);
        let fixed = match measure {
            Measure::Occurrences(value) => return format!("the number of {} in", symbol(value)),
            Measure::Surplus(more, fewer) => {
                return format!("the excess of {} over {} in", symbol(more), symbol(fewer));
            }
            Measure::Underflows { push, pop, user } => {
                let spent = pop.map(|pop| format!(" left over by {}", symbol(pop))).unwrap_or_default();
                return format!("the number of {} with no earlier {}{spent} in", symbol(user), symbol(push));
            }
            Measure::First => "the first of",
            Measure::Last => "the last of",
            Measure::Least => "the least of",
            Measure::Greatest => "the greatest of",
            Measure::Sum => "the sum of",
            Measure::SumParity => "the parity of the sum of",
            Measure::MeanRemainder => "the fractional part of the mean of",
            Measure::CommonDivisor => "the greatest common divisor of",
            Measure::Variety => "the number of different values in",
            Measure::Falls => "the number of falls in",
            Measure::Rises => "the number of rises in",
            Measure::PairFalls => "the number of pairs out of order in",
            Measure::Turns => "the number of peaks and troughs in",
            Measure::EqualNeighbours => "the number of equal neighbours in",
            Measure::LongestStep => "the longest step in",
            Measure::Repeats => "the number of repeats in",
            Measure::MostCopies => "the most copies of a value in",
            Measure::TopTies => "the number of ties for the greatest of",
            Measure::BottomTies => "the number of ties for the least of",
            Measure::Overdrafts => "the number of negative running totals of",
            Measure::Unpaired => "the number of unpaired values in",
            Measure::Gaps => "the number of values skipped in",
            Measure::NoMajority => "the lack of a majority in",
            Measure::Asymmetry => "the number of breaks in the symmetry of",
            Measure::Misnesting => "the number of unmatched brackets in",
        };
        fixed.to_owned()
    }

    fn rule(&self, rule: &Rule) -> String {
        let (name, quantity) = (|field: &FieldId| &self.names[*field], |quantity| self.quantity(quantity));
        match rule {
            Rule::Between(Quantity::Measured(measure, of, depth), 0, 0)
                if let Some(promise) = promise(*measure) =>
            {
                format!("{} {promise}", self.run(of, *depth))
            }
            Rule::Between(figure, low, high) if low == high => format!("{} is {low}", quantity(figure)),
            Rule::Between(figure @ Quantity::Measured(Measure::First | Measure::Last, ..), ..) => {
                format!("{} is not 0", quantity(figure))
            }
            Rule::Between(figure, i128::MIN, high) => format!("{} is at most {high}", quantity(figure)),
            Rule::Between(figure, low, i128::MAX) => format!("{} is at least {low}", quantity(figure)),
            Rule::Between(figure, low, high) => format!("{} is from {low} to {high}", quantity(figure)),
            Rule::OneOf(figure @ Quantity::Measured(_, of, _), known) => {
                format!(
                    "{} is one of {}",
                    quantity(figure),
                    listed(known.iter().map(|&value| self.symbol(of, value)))
                )
            }
            Rule::OneOf(word, known) => {
                format!("{} is one of the {} words seen", quantity(word), known.len())
            }
            Rule::AtMost(low, high, -1) => format!("{} < {}", quantity(low), quantity(high)),
            Rule::AtMost(low, high, slack) => {
                format!("{} <= {}", quantity(low), offset(&quantity(high), *slack))
            }
            Rule::Grows { field, size, .. } => format!(
                "{} grows with {1}, and stays within what was seen for each {1}",
                name(field),
                name(size)
            ),
            Rule::Square { grid, row, column, symbols, .. } => {
                let symbols = listed(symbols.iter().map(|&symbol| self.value(*grid, symbol)));
                format!("the square ({}, {}) of {} is one of {symbols}", name(row), name(column), name(grid))
            }
            Rule::Linked(link, a, b) => format!("{} {} {}", quantity(a), linked(*link), quantity(b)),
            Rule::Permutation { field, depth, base } => {
                format!("{} is a permutation, from {base}", self.run(&Quantity::Field(*field), *depth))
            }
            Rule::NeverNext(field, pairs) => {
                let pair = |&(a, b): &(i128, i128)| {
                    format!("{} then {}", self.value(*field, a), self.value(*field, b))
                };
                format!("{} never has {}", name(field), listed(pairs.iter().map(pair)))
            }
            Rule::Arranged(how, a, b) => format!("the pairs ({}, {}) {}", name(a), name(b), arranged(*how)),
            Rule::Drawn { how, part, whole, .. } => {
                format!("{} {} {}", quantity(part), drawn(*how), quantity(whole))
            }
            Rule::Grid(pattern, field) => {
                format!("the grid {} {}", name(field), self.pattern(*pattern, *field))
            }
            Rule::Graph(property, graph) => format!("{} {}", self.graph(graph), self.property(*property)),
        }
    }

    fn pattern(&self, pattern: Pattern, field: FieldId) -> String {
        let value = |value| self.value(field, value);
        match pattern {
            Pattern::Symmetric => "is symmetric".to_owned(),
            Pattern::Lopsided => "differs from its transpose everywhere off the diagonal".to_owned(),
            Pattern::Diagonal(entry) => format!("has {} on its diagonal", value(entry)),
            Pattern::Border(wall) => format!("has {} all round", value(wall)),
            Pattern::Columns(measure) => format!("{} in each column", promise(measure).unwrap_or_default()),
            Pattern::Metric => "keeps the triangle inequality".to_owned(),
            Pattern::OpenAround(wall) => format!("is connected, with {} as walls", value(wall)),
            Pattern::Descent(wall) => format!("has a path right and down that avoids {}", value(wall)),
            Pattern::OnePiece(piece) => format!("has all its {} in one piece", value(piece)),
            Pattern::Passage { wall, ends: Some((a, b)) } => {
                format!("has a path from {} to {} that avoids {}", value(a), value(b), value(wall))
            }
            Pattern::Passage { wall, ends: None } => {
                format!("has a path from corner to corner that avoids {}", value(wall))
            }
        }
    }

    fn graph(&self, graph: &Graph) -> String {
        let name = |field: &FieldId| self.names[*field].clone();
        match &graph.edges {
            Edges::Listed(from, to) => format!("the graph of the edges ({}, {})", name(from), name(to)),
            Edges::Pointers { fields, .. } => {
                format!("the graph in which each row leads to {}", listed(fields.iter().map(name)))
            }
            Edges::Matrix { field, .. } => format!("the graph of the matrix {}", name(field)),
        }
    }

    fn property(&self, property: Property) -> String {
        let fixed = match property {
            Property::Route(ends, way) => {
                let (from, to) = ends.map_or(("its first vertex", "its last"), |(from, to)| {
                    (&self.names[from], &self.names[to])
                });
                return format!(
                    "has a {}path from {from} to {to}",
                    if way == Way::Both { "" } else { "directed " }
                );
            }
            Property::DegreeAtMost(most) => return format!("has at most {most} edges at a vertex"),
            Property::NoLoops => "has no loops",
            Property::NoParallels => "has no parallel edges",
            Property::Forest => "has no cycle",
            Property::Connected => "is connected",
            Property::Acyclic => "has no directed cycle",
            Property::ReachedFromFirst => "leads from its first vertex to every other",
            Property::ReachesFirst => "leads from every vertex to its first",
            Property::Bipartite => "is bipartite",
            Property::Mutual => "has each edge both ways",
            Property::EvenDegrees => "has only even degrees",
        };
        fixed.to_owned()
    }
}

/// The everyday words for a measure that is always zero.
fn promise(measure: Measure) -> Option<&'static str> {
    Some(match measure {
        Measure::Falls => "is in rising order",
        Measure::Rises => "is in falling order",
        Measure::Repeats => "has no repeats",
        Measure::NoMajority => "has a value in more than half of its places",
        Measure::Asymmetry => "is a palindrome",
        Measure::Misnesting => "has balanced brackets",
        _ => return None,
    })
}

fn linked(link: Link) -> &'static str {
    match link {
        Link::Differs => "differs from",
        Link::Divides => "divides",
        Link::Coprime => "is coprime to",
        Link::SameParity => "has the parity of",
    }
}

fn arranged(how: Arrangement) -> &'static str {
    match how {
        Arrangement::Sorted => "are sorted",
        Arrangement::Apart(0) => "are intervals that touch at most",
        Arrangement::Apart(_) => "are disjoint intervals",
        Arrangement::Convex => "make a convex polygon",
        Arrangement::SimplePolygon => "make a simple polygon",
        Arrangement::NoThreeInLine => "are points with no three in a line",
    }
}

fn drawn(how: Draw) -> &'static str {
    match how {
        Draw::Member => "occurs in",
        Draw::Portion => "is a rearrangement of some of",
        Draw::Subsequence => "is a subsequence of",
        Draw::Substring => "is a stretch of",
        Draw::Withdrawal => "takes away an earlier",
        Draw::Mention => "repeats an earlier",
        Draw::Absent => "never occurs in",
        Draw::Deposit => "comes again only after it was taken away by",
        Draw::SumOfSome => "is the sum of some of",
        Draw::SumOfTwo => "is the sum of two of",
    }
}

fn offset(name: &str, plus: i128) -> String {
    match plus {
        0 => name.to_owned(),
        1.. => format!("{name} + {plus}"),
        _ => format!("{name} - {}", -plus),
    }
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = if items.len() > MAX_LISTED {
        format!(" and {} more", items.len() - MAX_LISTED)
    } else {
        String::new()
    };
    items.take(MAX_LISTED).collect::<Vec<_>>().join(", ") + &more
}

/// Text from a test, safe for a terminal.
fn shown(bytes: &[u8]) -> String {
    crate::text::escape_line(bytes)
}
