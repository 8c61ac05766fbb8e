//! A layout as the search builds it, and how it is written as a spec.

use std::collections::BTreeSet;

use super::formula::Formula;
use crate::input::infer::study::offset;
use crate::input::model::{Decimal, alphabet_of, quoted};

/// An index into `Grammar::fields`.
pub type FieldId = usize;
/// An index into `Grammar::loops`.
pub type LoopId = usize;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Grammar {
    pub fields: Vec<Field>,
    pub loops: Vec<Loop>,
    pub nodes: Vec<Node>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field {
    pub kind: Kind,
    /// How many loops lie around it.
    pub depth: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    Integer,
    Real(Decimal),
    /// Strings of these bytes.
    Letters(BTreeSet<u8>),
    /// Words with a structure of their own, such as dates or sums. Only those seen are known to be legal.
    Verbatim(BTreeSet<Vec<u8>>),
    /// The first token of a line, which says what follows.
    Tag(Vec<Vec<u8>>),
    /// The number of turns of a loop whose count is not written.
    Tally,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Loop {
    pub count: Formula<FieldId>,
    pub stop: Stop,
    /// 1 for an outermost loop.
    pub depth: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stop {
    Counted,
    /// At the end of the word, line or file. The field takes the tally.
    AtEnd(FieldId),
    /// Before the line that has these tokens.
    Before(FieldId, Vec<Vec<u8>>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Node {
    Lines(LoopId, Vec<Node>),
    Line(Vec<Node>),
    /// A tag, and for each of its spellings the rest of the line.
    Choice(FieldId, Vec<Vec<Node>>),
    /// With what parts its items, if that is not a space.
    List(LoopId, Box<Node>, Option<&'static str>),
    Word(LoopId, FieldId),
    Number(FieldId),
    Literal(Vec<u8>),
    /// With no spaces between them.
    Joined(Vec<Node>),
}

/// Names such as a statement would choose: for counts, values, strings, tags and loops.
const NAMES: [&[&str]; 5] = [
    &["n", "m", "k", "q", "p", "r"],
    &["a", "b", "c", "d", "f", "g", "h", "x", "y", "z"],
    &["s", "t", "u", "v", "w"],
    &["op"],
    &["i", "j"],
];

struct Writer<'a> {
    grammar: &'a Grammar,
    names: Vec<String>,
    /// Of the loops around the place at hand.
    indices: Vec<String>,
    used: [usize; 5],
    layout: Vec<String>,
    rules: Vec<String>,
}

impl Grammar {
    /// The lines of the layout, and the rules that reading by it needs.
    pub fn spec(&self) -> Option<(Vec<String>, Vec<String>)> {
        let names = vec![String::new(); self.fields.len()];
        let mut writer = Writer {
            grammar: self,
            names,
            indices: Vec::new(),
            used: [0; 5],
            layout: Vec::new(),
            rules: Vec::new(),
        };
        writer.block(&self.nodes, "")?;
        Some((writer.layout, writer.rules))
    }
}

fn literal(bytes: &[u8]) -> Option<String> {
    str::from_utf8(bytes)
        .ok()
        .map(|text| if crate::input::read::integer(bytes).is_some() { text.to_owned() } else { quoted(text) })
}

impl Writer<'_> {
    fn fresh(&mut self, pool: usize) -> String {
        let (round, place) = (self.used[pool] / NAMES[pool].len(), self.used[pool] % NAMES[pool].len());
        self.used[pool] += 1;
        format!("{}{}", NAMES[pool][place], if round > 0 { (round + 1).to_string() } else { String::new() })
    }

    fn block(&mut self, nodes: &[Node], indent: &str) -> Option<()> {
        let (mut nodes, inner) = (nodes.iter(), format!("{indent}  "));
        while let Some(node) = nodes.next() {
            match node {
                Node::Lines(id, body) => {
                    let (own, index) = (&self.grammar.loops[*id], self.fresh(4));
                    let count = match &own.stop {
                        Stop::Counted => self.formula(own.count),
                        Stop::AtEnd(_) => "until end".into(),
                        // The closing line is the `repeat`'s own.
                        Stop::Before(_, words) => {
                            nodes.next().filter(|next| matches!(next, Node::Line(_)))?;
                            format!("until {}", quoted(str::from_utf8(&words.join(&b' ')).ok()?))
                        }
                    };
                    self.layout.push(format!("{indent}repeat {count} as {index}:"));
                    self.indices.push(index);
                    self.block(body, &inner)?;
                    self.indices.pop();
                }
                Node::Line(tokens) if let [Node::Choice(tag, options)] = &tokens[..] => {
                    let (Kind::Tag(spellings), name) = (&self.grammar.fields[*tag].kind, self.fresh(3))
                    else {
                        return None;
                    };
                    self.layout.push(format!("{indent}one of as {name}:"));
                    for (spelling, rest) in spellings.iter().zip(options) {
                        let line = format!("{inner}{} {}", literal(spelling)?, self.tokens(rest, " ")?);
                        self.layout.push(line.trim_end().to_owned());
                    }
                }
                Node::Line(tokens) => {
                    let line = if tokens.is_empty() { "blank".into() } else { self.tokens(tokens, " ")? };
                    self.layout.push(format!("{indent}{line}"));
                }
                _ => return None,
            }
        }
        Some(())
    }

    fn tokens(&mut self, nodes: &[Node], between: &str) -> Option<String> {
        Some(nodes.iter().map(|node| self.token(node)).collect::<Option<Vec<String>>>()?.join(between))
    }

    fn token(&mut self, node: &Node) -> Option<String> {
        let grammar = self.grammar;
        Some(match node {
            Node::Literal(text) => literal(text)?,
            Node::Joined(parts) => self.tokens(parts, " ~ ")?,
            Node::Number(field) => {
                let name = self.fresh(usize::from(
                    !grammar.loops.iter().any(|each| each.count.numbers().contains(field)),
                ));
                if let Kind::Real(Decimal { places, least_places }) = grammar.fields[*field].kind {
                    self.rules.push(format!("{least_places} <= decimals({name}) <= {places}"));
                }
                self.names[*field].clone_from(&name);
                name
            }
            Node::Word(id, field) => {
                let name = self.fresh(2);
                self.rules.push(match &grammar.fields[*field].kind {
                    Kind::Letters(bytes) => {
                        format!("{name} in {}", alphabet_of(bytes.iter().map(|&byte| char::from(byte))))
                    }
                    Kind::Verbatim(words) => {
                        let words = words
                            .iter()
                            .map(|word| str::from_utf8(word).ok().map(quoted))
                            .collect::<Option<Vec<String>>>()?;
                        format!("{name} in {{{}}}", words.join(", "))
                    }
                    _ => return None,
                });
                match grammar.loops[*id].stop {
                    Stop::AtEnd(tally) => self.names[tally] = format!("len({name})"),
                    _ => self.rules.push(format!("len({name}) = {}", self.formula(grammar.loops[*id].count))),
                }
                name
            }
            Node::List(id, item, separator) => {
                let (own, index) = (&grammar.loops[*id], self.fresh(4));
                let count = if own.stop == Stop::Counted { self.formula(own.count) } else { String::new() };
                if let Stop::AtEnd(tally) = own.stop {
                    self.names[tally] = format!("len({index})");
                }
                self.indices.push(index.clone());
                let inner = self.token(item)?;
                self.indices.pop();
                let inner = if matches!(**item, Node::Number(_) | Node::Word(..)) {
                    inner
                } else {
                    format!("({inner})")
                };
                format!(
                    "{inner}[{count}]{} as {index}",
                    separator.map(|separator| format!(" by {}", quoted(separator))).unwrap_or_default()
                )
            }
            _ => return None,
        })
    }

    fn formula(&self, formula: Formula<FieldId>) -> String {
        let (name, row) =
            (|field: FieldId| &self.names[field], self.indices.last().map_or("1", String::as_str));
        match formula {
            Formula::Fixed(count) => count.to_string(),
            Formula::Linear { of, times: 1, plus } => offset(name(of), plus),
            Formula::Linear { of, times, plus } => offset(&format!("{times} * {}", name(of)), plus),
            Formula::Product(a, b) => format!("{} * {}", name(a), name(b)),
            Formula::Pairs(of) => format!("{0} * ({0} - 1) / 2", name(of)),
            Formula::Power(of, plus) => offset(&format!("2^{}", name(of)), plus),
            Formula::Row(plus) => offset(row, plus - 1),
            Formula::Rest(of, plus) => offset(&format!("{} - {row}", name(of)), plus + 1),
        }
    }
}
