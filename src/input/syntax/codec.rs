//! Reads a test into a table by a grammar, and writes it back byte for byte.

use std::io::Write;

use super::grammar::{Grammar, Kind, LoopId, Node, Stop};
use super::lines::{Ending, Line, Token, joined};
use crate::input::table::{Cell, FieldId, Path, Table};

impl Grammar {
    /// `None` unless every one of `tests` fits exactly.
    pub fn read(&self, tests: &[Vec<Line>]) -> Option<Table> {
        let table = Table::new(self.fields.len());
        let mut reader = Reader { grammar: self, table, lines: &[], tokens: &[], cells: 0 };
        for (index, lines) in tests.iter().enumerate() {
            reader.lines = lines;
            reader.nodes(&self.nodes, Path::of_test(index))?;
            if !reader.lines.is_empty() {
                return None;
            }
        }
        Some(reader.table)
    }

    pub fn write(&self, table: &Table) -> Vec<u8> {
        let mut cells = Vec::new();
        for (field, column) in table.columns.iter().enumerate() {
            cells.extend(column.iter().map(|cell| (field, cell)));
        }
        cells.sort_by_key(|(_, cell)| cell.order);
        let mut out = Vec::new();
        let mut open_word = None;
        for (field, cell) in cells {
            let kind = self.kind(field);
            let word = matches!(kind, Kind::Letter | Kind::Verbatim)
                .then(|| (field, cell.at.up_to(self.depth(field) - 1)));
            let starts_token =
                !matches!(kind, Kind::Ending | Kind::Tally) && (word.is_none() || word != open_word);
            if starts_token && out.last().is_some_and(|&last| last != b'\n') {
                out.push(b' ');
            }
            open_word = word;
            write_value(kind, cell.value, &mut out);
        }
        out
    }

    /// One value as it is written in a test.
    pub fn spell(&self, field: FieldId, value: i128) -> Vec<u8> {
        let kind = if *self.kind(field) == Kind::Tally { &Kind::Integer } else { self.kind(field) };
        let mut out = Vec::new();
        write_value(kind, value, &mut out);
        out
    }
}

fn write_value(kind: &Kind, value: i128, out: &mut Vec<u8>) {
    match kind {
        Kind::Integer => write!(out, "{value}").expect("a vector takes every write"),
        Kind::Real(spelling) => out.extend(spelling.write(value).bytes()),
        Kind::Letter | Kind::Verbatim => out.push(value as u8),
        Kind::Tag(spellings) => out.extend(&spellings[value as usize]),
        Kind::Ending => Ending(value).write(out),
        Kind::Tally => {}
    }
}

struct Reader<'a> {
    grammar: &'a Grammar,
    table: Table,
    /// What is left of the test, and of the current line.
    lines: &'a [Line<'a>],
    tokens: &'a [Token<'a>],
    cells: usize,
}

impl Reader<'_> {
    fn nodes(&mut self, nodes: &[Node], at: Path) -> Option<()> {
        nodes.iter().try_for_each(|node| self.node(node, at))
    }

    fn node(&mut self, node: &Node, at: Path) -> Option<()> {
        match node {
            Node::Lines(id, body) => self.lines(*id, body, at)?,
            Node::Line(nodes, ending) => {
                let line = self.lines.split_off_first()?;
                self.tokens = &line.tokens;
                self.nodes(nodes, at)?;
                self.tokens.is_empty().then(|| self.push(*ending, at, line.ending.0))?;
            }
            Node::Choice(tag, variants) => {
                let Kind::Tag(spellings) = self.grammar.kind(*tag) else { return None };
                let token = self.tokens.split_off_first()?;
                let variant = spellings.iter().position(|spelling| spelling == token.text)?;
                self.push(*tag, at, variant as i128);
                self.nodes(&variants[variant], at)?;
            }
            Node::List(id, item) => {
                let (depth, turns) = (self.grammar.loops[*id].depth, self.tokens.len());
                self.confirmed_verdict(*id, at, turns)?;
                (0..turns).try_for_each(|turn| self.node(item, at.with(depth, turn)))?;
            }
            Node::Word(id, letters) => {
                // An empty line holds the empty word.
                let text = self.tokens.split_off_first().map_or(&[][..], |token| token.text);
                self.word(*id, *letters, at, text)?;
            }
            Node::Phrase(id, letters) => {
                let text = joined(std::mem::take(&mut self.tokens));
                self.word(*id, *letters, at, &text)?;
            }
            Node::Number(field) => {
                let token = self.tokens.split_off_first()?;
                let value = match self.grammar.kind(*field) {
                    Kind::Real(spelling) => spelling.read(token.text)?,
                    _ => token.integer?,
                };
                self.push(*field, at, value);
            }
        }
        Some(())
    }

    fn word(&mut self, id: LoopId, letters: FieldId, at: Path, text: &[u8]) -> Option<()> {
        self.confirmed_verdict(id, at, text.len())?;
        for (turn, &letter) in text.iter().enumerate() {
            self.push(letters, at.with(self.grammar.loops[id].depth, turn), letter.into());
        }
        Some(())
    }

    fn lines(&mut self, id: LoopId, body: &[Node], at: Path) -> Option<()> {
        let each = &self.grammar.loops[id];
        let mut turns = 0;
        loop {
            let done = match &each.stop {
                Stop::Counted => turns == self.count(id, at)?,
                Stop::AtEnd(_) => self.lines.is_empty(),
                Stop::Before(_, words) => self.lines.first()?.reads(words),
            };
            if done {
                return self.confirmed_verdict(id, at, turns);
            }
            let left = self.lines.len();
            self.nodes(body, at.with(each.depth, turns))?;
            // A turn that reads nothing could be taken for ever.
            (self.lines.len() < left).then(|| turns += 1)?;
        }
    }

    /// Checks the number of turns against the loop's count, or else records it as the tally.
    fn confirmed_verdict(&mut self, id: LoopId, at: Path, turns: usize) -> Option<()> {
        match self.grammar.loops[id].stop {
            Stop::Counted => (self.count(id, at)? == turns).then_some(()),
            Stop::AtEnd(totals) | Stop::Before(totals, _) => {
                self.push(totals, at, turns as i128);
                Some(())
            }
        }
    }

    fn count(&self, id: LoopId, at: Path) -> Option<usize> {
        let each = &self.grammar.loops[id];
        let latest = |field: FieldId| self.table.columns[field].last().map(|cell| cell.value);
        each.count.evaluate(latest, at.step(each.depth - 1))
    }

    fn push(&mut self, field: FieldId, at: Path, value: i128) {
        self.table.columns[field].push(Cell { at, value, order: self.cells });
        self.cells += 1;
    }
}
