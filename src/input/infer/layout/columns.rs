//! The fine half of a grammar: given the lines in each slot of an outline, what their tokens are.

use super::formula::Formula;
use super::grammar::{Field, FieldId, Grammar, Kind, Loop, LoopId, Node, Stop};
use super::lines::{Token, decimal, joined};
use super::looks::{is_expression, is_mixed_column, is_numeric, lacks_a_digit, letter_kind};
use super::outline::{Block, Deal, Place, Slot, Times};
use super::path::{Cell, Path, lookup, span};
use crate::input::infer::statistics::{determines, grow_together};

/// Rules are sought among pairs and triples of fields, so their number is bounded.
const MAX_FIELDS: usize = 96;
/// The most tokens that stand before a list on its line.
const MAX_HEAD: usize = 4;
/// A line with more tokens than this is a list, even if its width never changes.
const MAX_RECORD: usize = 8;
/// Prices of what an outline leaves unexplained, on the scale of `Block::price`.
const FREE_LIST: u32 = 30;
const MIXED_COLUMN: u32 = 30;
const TAGS: u32 = 5;

/// Some lines can be read in two ways, and the samples cannot tell which was meant. Both are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// As few fields as will do: `1 4 7` and `2 5 9` have the same three.
    Lumped,
    /// They are two kinds of query, each with fields of its own.
    Split,
}

/// The grammar, and the price of what it leaves unexplained.
pub fn grammar(outline: &[Block], deal: &Deal, style: Style) -> Option<(Grammar, u32)> {
    let mut builder = Builder {
        deal,
        style,
        grammar: Grammar::default(),
        scope: Vec::new(),
        numbers: Vec::new(),
        places: Vec::new(),
        price: 0,
    };
    builder.grammar.nodes = builder.blocks(outline)?;
    (builder.grammar.fields.len() <= MAX_FIELDS).then_some((builder.grammar, builder.price))
}

/// The tokens of one line that are still to be explained.
type Row<'a> = (Path, &'a [Token<'a>]);

pub struct Builder<'a> {
    deal: &'a Deal<'a>,
    style: Style,
    grammar: Grammar,
    /// The loops around the current point.
    scope: Vec<LoopId>,
    /// The fields that a count may refer to at the current point, with their values.
    pub numbers: Vec<(FieldId, Vec<Cell>)>,
    places: Vec<(Place, FieldId)>,
    price: u32,
}

impl<'a> Builder<'a> {
    fn blocks(&mut self, blocks: &[Block]) -> Option<Vec<Node>> {
        let alone = blocks.len() == 1 && !self.scope.is_empty();
        let block = |block: &Block| match block {
            Block::Line(slot) => self.line(*slot, alone && self.style == Style::Split),
            Block::Repeat(times, body) => self.repeat(times, body),
        };
        blocks.iter().map(block).collect()
    }

    fn repeat(&mut self, times: &Times, body: &[Block]) -> Option<Node> {
        let id = match times {
            Times::Counted(formula) => {
                let field = |place| self.places.iter().find(|known| known.0 == place).map(|known| known.1);
                self.add_loop(formula.rename(field)?, Stop::Counted)
            }
            Times::ToEnd | Times::Until(_) => {
                let totals = self.add_field(Kind::Tally);
                let stop = match times {
                    Times::Until(words) => Stop::Before(totals, words.clone()),
                    _ => Stop::AtEnd(totals),
                };
                self.add_loop(Formula::just(totals), stop)
            }
        };
        let price = self.price;
        let nodes = self.inside(Some(id), |builder| builder.blocks(body))?;
        // Lists of any length, repeated by a far-fetched count, would fit any text at all.
        let far_fetched = matches!(times, Times::Counted(formula) if formula.price() > 2);
        (!far_fetched || self.price - price < FREE_LIST).then_some(Node::Lines(id, nodes))
    }

    fn line(&mut self, slot: Slot, tags_first: bool) -> Option<Node> {
        let rows: Vec<Row> = self.deal.slots[slot].iter().map(|(at, line)| (*at, &line.tokens[..])).collect();
        let texts = Vec::from_iter(self.deal.slots[slot].iter().map(|(at, line)| (*at, line.text)));
        let nodes = self
            .attempt(|builder| builder.punctuated(&texts))
            .or_else(|| tags_first.then(|| self.attempt(|builder| builder.choice(&rows, 5)))?)
            .or_else(|| self.attempt(|builder| builder.explained(&rows).filter(|_| !is_mixed(&rows))))
            .or_else(|| self.attempt(|builder| builder.choice(&rows, 12)))
            .or_else(|| self.attempt(|builder| builder.explained(&rows)))
            .or_else(|| self.phrase(&rows))
            .or_else(|| self.free_list(&rows))?;
        for (token, node) in nodes.iter().enumerate() {
            if let Node::Number(field) = node {
                self.places.push((Place { slot, token }, *field));
            }
        }
        Some(Node::Line(nodes))
    }

    /// Lines of several kinds, told apart by their first token.
    fn choice(&mut self, rows: &[Row<'a>], most: usize) -> Option<Vec<Node>> {
        let mut tags = rows.iter().map(|row| Some(row.1.first()?.text)).collect::<Option<Vec<_>>>()?;
        tags.sort_unstable();
        let unique = tags.chunk_by(|a, b| a == b).filter(|run| run.len() == 1).count();
        tags.dedup();
        let recurring = (2..=most).contains(&tags.len()) && rows.len() >= 2 * tags.len();
        if !recurring || rows.iter().all(|row| row.1.len() == 1) {
            return None;
        }
        // A tag that is seen once explains its line no better than a slot for that line would.
        self.price += TAGS + 10 * unique as u32;
        let field = self.add_field(Kind::Tag(tags.iter().map(|tag| tag.to_vec()).collect()));
        let variant = |tag: &&[u8]| {
            let tagged = rows.iter().filter(|row| row.1[0].text == *tag);
            let rest: Vec<Row> = tagged.map(|row| (row.0, &row.1[1..])).collect();
            self.inside(None, |builder| builder.explained(&rest))
        };
        Some(vec![Node::Choice(field, tags.iter().map(variant).collect::<Option<_>>()?)])
    }

    /// Lines whose width is constant or follows from a count.
    fn explained(&mut self, rows: &[Row<'a>]) -> Option<Vec<Node>> {
        let narrowest = rows.iter().map(|row| row.1.len()).min()?;
        let widest = rows.iter().map(|row| row.1.len()).max()?;
        let constant = narrowest == widest;
        if !constant || widest >= if self.style == Style::Lumped { 3 } else { 5 } {
            let mut heads: Vec<usize> = (label_width(rows)..=narrowest.min(MAX_HEAD)).collect();
            heads.retain(|&head| !constant || head <= 1);
            // Split reads n + 1 tokens as one and then n, if it can.
            let most_plus: &[i128] = if self.style == Style::Split { &[0, 1] } else { &[1] };
            let mut ways = most_plus.iter().flat_map(|&plus| heads.iter().map(move |&head| (head, plus)));
            let list =
                ways.find_map(|(head, plus)| self.attempt(|builder| builder.counted_list(rows, head, plus)));
            if list.is_some() {
                return list;
            }
        }
        if constant && widest > MAX_RECORD {
            let id = self.add_loop(Formula::Fixed(widest as i128), Stop::Counted);
            return Some(vec![self.list(id, rows, 0)?]);
        }
        let empty_word =
            widest == 1 && rows.iter().flat_map(|row| row.1).any(|token| token.integer.is_none());
        (constant || empty_word).then(|| self.head(rows, widest))?
    }

    fn head(&mut self, rows: &[Row<'a>], width: usize) -> Option<Vec<Node>> {
        const EMPTY: Token = Token { text: &[], integer: None };
        let column =
            |index| rows.iter().map(|row| (row.0, *row.1.get(index).unwrap_or(&EMPTY))).collect::<Vec<_>>();
        (0..width).map(|index| self.token(&column(index))).collect()
    }

    fn counted_list(&mut self, rows: &[Row<'a>], head: usize, most_plus: i128) -> Option<Vec<Node>> {
        let mut nodes = self.head(rows, head)?;
        let count = self.formula(&widths(rows, head))?;
        if matches!(count, Formula::Linear { times: 1, plus, .. } if plus > most_plus) {
            return None;
        }
        let id = self.add_loop(count, Stop::Counted);
        nodes.push(self.list(id, rows, head)?);
        Some(nodes)
    }

    /// Words on a line whose characters are counted.
    fn phrase(&mut self, rows: &[Row<'a>]) -> Option<Vec<Node>> {
        let texts: Vec<Vec<u8>> = rows.iter().map(|row| joined(row.1)).collect();
        let length = |(row, text): (&Row, &Vec<u8>)| Cell::new(row.0, text.len() as i128);
        let count = self.formula(&rows.iter().zip(&texts).map(length).collect::<Vec<_>>())?;
        let kind = letter_kind(texts.iter().map(Vec::as_slice));
        let id = self.add_loop(count, Stop::Counted);
        self.inside(Some(id), |builder| Some(vec![Node::Word(id, builder.add_field(kind))]))
    }

    fn free_list(&mut self, rows: &[Row<'a>]) -> Option<Vec<Node>> {
        let counts_itself = (0..2).any(|index| {
            let pair = |row: &Row| Some((row.1.get(index)?.integer?, row.1.len() as i128));
            grow_together(&rows.iter().filter_map(pair).collect::<Vec<_>>())
        });
        // A line that is always as wide is no free list, and at the head of others it is their header.
        let depth = self.scope.len();
        let firsts: Vec<Row> =
            rows.iter().filter(|row| depth == 0 || row.0.step(depth) == 0).copied().collect();
        let has_header = span(&widths(&firsts, 0)).is_some_and(|(low, high)| low == high);
        if counts_itself || has_header {
            return None;
        }
        self.price += FREE_LIST;
        let head = label_width(rows);
        let mut nodes = self.head(rows, head)?;
        let id = self.open_loop(widths(rows, head), determines)?;
        nodes.push(self.list(id, rows, head)?);
        Some(nodes)
    }

    fn list(&mut self, id: LoopId, rows: &[Row<'a>], head: usize) -> Option<Node> {
        let depth = self.grammar.loops[id].depth;
        let mut items = Vec::new();
        for (at, tokens) in rows {
            items.extend(
                tokens[head..].iter().enumerate().map(|(turn, token)| (at.with(depth, turn), *token)),
            );
        }
        // Operators among operands, or commas, have places of their own.
        if is_expression(items.iter().map(|item| item.1.text)) {
            return None;
        }
        Some(Node::List(id, Box::new(self.inside(Some(id), |builder| builder.token(&items))?), None))
    }

    /// A number or a word.
    pub fn token(&mut self, column: &[(Path, Token)]) -> Option<Node> {
        let lengths: Vec<Cell> =
            column.iter().map(|(at, token)| Cell::new(*at, token.text.len() as i128)).collect();
        let (_, longest) = span(&lengths)?;
        let counted = self.formula(&lengths);
        let integers: Option<Vec<Cell>> =
            column.iter().map(|(at, token)| Some(Cell::new(*at, token.integer?))).collect();
        // Digits that are counted are a string, unless they are so few that it could be chance.
        let texts = column.iter().map(|(_, token)| token.text);
        let digit_string =
            longest > 2 && (counted.is_some_and(|count| count.price() == 0) || lacks_a_digit(texts.clone()));
        if let Some(cells) = integers.filter(|_| !digit_string) {
            let field = self.add_field(Kind::Integer);
            self.numbers.push((field, cells));
            return Some(Node::Number(field));
        }
        if let Some(spelling) = decimal(texts.clone()).filter(|spelling| spelling.places > 0) {
            return Some(Node::Number(self.add_field(Kind::Real(spelling))));
        }
        if counted.is_none() && is_mixed_column(column.iter().map(|(_, token)| token)) {
            self.price += MIXED_COLUMN;
        }
        let is_grid = counted.is_some() && !self.scope.is_empty();
        let kind = if is_grid && texts.clone().all(<[u8]>::is_ascii) {
            Kind::Letters(texts.flatten().copied().collect())
        } else {
            letter_kind(texts)
        };
        let id = match counted {
            Some(count) => self.add_loop(count, Stop::Counted),
            // What is inside such a word is unknown, so any number that grows with it may count its parts.
            None if matches!(kind, Kind::Verbatim(_)) => self.open_loop(lengths, grow_together)?,
            None => self.open_loop(lengths, determines)?,
        };
        self.inside(Some(id), |builder| Some(Node::Word(id, builder.add_field(kind))))
    }

    /// A loop with these numbers of turns.
    pub fn counted_or_open(&mut self, lengths: Vec<Cell>) -> Option<LoopId> {
        match (self.formula(&lengths), span(&lengths)?) {
            (Some(count), _) => Some(self.add_loop(count, Stop::Counted)),
            (None, (least, most)) if least == most => {
                Some(self.add_loop(Formula::Fixed(most), Stop::Counted))
            }
            (None, _) => self.open_loop(lengths, determines),
        }
    }

    pub fn depth_of(&self, id: LoopId) -> usize {
        self.grammar.loops[id].depth
    }

    /// The likeliest formula that gives every one of `lengths`.
    fn formula(&self, lengths: &[Cell]) -> Option<Formula<FieldId>> {
        let (shortest, longest) = span(lengths)?;
        let known: Vec<usize> = (0..self.numbers.len()).collect();
        let mut formulas = Formula::over(&known);
        if shortest == longest {
            // Some far-fetched formula gives any constant, and a constant 1 or 2 needs none.
            formulas.retain(|formula| formula.price() <= 2 && longest > 2);
        } else if !self.scope.is_empty() {
            formulas.extend(Formula::triangles(&known));
        }
        let gives = |formula: &Formula<usize>, length: &Cell| {
            let row = length.at.step(self.scope.len());
            formula.evaluate(|index| self.number(index, length.at), row) == Some(length.value as usize)
        };
        let found =
            formulas.into_iter().find(|formula| lengths.iter().all(|length| gives(formula, length)))?;
        found.rename(|index| Some(self.numbers[index].0))
    }

    fn number(&self, index: usize, at: Path) -> Option<i128> {
        let (field, cells) = &self.numbers[index];
        lookup(cells, self.grammar.fields[*field].depth, at)
    }

    /// A loop whose count is not written, unless some number does govern it after all.
    fn open_loop(&mut self, lengths: Vec<Cell>, depends: fn(&[(i128, i128)]) -> bool) -> Option<LoopId> {
        let governs = |index: usize| {
            let pair = |length: &Cell| Some((self.number(index, length.at)?, length.value));
            self.grammar.fields[self.numbers[index].0].depth == self.scope.len()
                && depends(&lengths.iter().filter_map(pair).collect::<Vec<_>>())
        };
        if (0..self.numbers.len()).any(governs) {
            return None;
        }
        let totals = self.add_field(Kind::Tally);
        self.numbers.push((totals, lengths));
        Some(self.add_loop(Formula::just(totals), Stop::AtEnd(totals)))
    }

    /// Builds a part whose numbers are out of sight afterwards.
    pub fn inside<T>(&mut self, id: Option<LoopId>, build: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (depth, numbers) = (self.scope.len(), self.numbers.len());
        self.scope.extend(id);
        let built = build(self);
        self.scope.truncate(depth);
        self.numbers.truncate(numbers);
        built
    }

    /// Builds a part, and leaves no trace if it does not fit.
    fn attempt<T>(&mut self, build: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (fields, loops) = (self.grammar.fields.len(), self.grammar.loops.len());
        let (numbers, price) = (self.numbers.len(), self.price);
        let built = build(self);
        if built.is_none() {
            self.grammar.fields.truncate(fields);
            self.grammar.loops.truncate(loops);
            self.numbers.truncate(numbers);
            self.price = price;
        }
        built
    }

    fn add_field(&mut self, kind: Kind) -> FieldId {
        self.grammar.fields.push(Field { kind, depth: self.scope.len() });
        self.grammar.fields.len() - 1
    }

    fn add_loop(&mut self, count: Formula<FieldId>, stop: Stop) -> LoopId {
        self.grammar.loops.push(Loop { count, stop, depth: self.scope.len() + 1 });
        self.grammar.loops.len() - 1
    }
}

fn widths(rows: &[Row], head: usize) -> Vec<Cell> {
    rows.iter().map(|row| Cell::new(row.0, (row.1.len() - head) as i128)).collect()
}

/// 1 if every line is a word and then numbers, else 0.
fn label_width(rows: &[Row]) -> usize {
    let labelled = |row: &Row| {
        row.1.split_first().is_some_and(|(label, rest)| !is_numeric(label) && rest.iter().all(is_numeric))
    };
    rows.iter().all(labelled).into()
}

fn is_mixed(rows: &[Row]) -> bool {
    (0..MAX_HEAD).any(|index| is_mixed_column(rows.iter().filter_map(|row| row.1.get(index))))
}
