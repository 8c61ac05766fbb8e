//! Writes a table as a test.

use super::eval::Evaluator;
use super::model::{End, Item, Kind, Node, Part, Spec};
use super::table::{ABSENT, FILE, Place, Table, VarId};

impl Spec {
    /// The table's rows decide how much is written, whatever its counts say.
    pub(super) fn write(&self, table: &Table) -> Vec<u8> {
        let out = Vec::with_capacity(table.cells() * 4);
        let mut writer =
            Writer { spec: self, evaluator: Evaluator::new(self), table, out, needs_space: false };
        writer.nodes(&self.layout, Place { level: FILE, row: 0 });
        writer.out
    }
}

struct Writer<'a> {
    spec: &'a Spec,
    evaluator: Evaluator<'a>,
    table: &'a Table,
    out: Vec<u8>,
    needs_space: bool,
}

impl Writer<'_> {
    fn nodes(&mut self, nodes: &[Node], at: Place) {
        for node in nodes {
            match node {
                Node::Line(items) => {
                    self.items(items, at);
                    self.out.push(b'\n');
                    self.needs_space = false;
                }
                Node::Repeat(level, end, body) => {
                    self.table
                        .within(at, *level)
                        .for_each(|row| self.nodes(body, Place { level: *level, row }));
                    if let End::Line(_, line) = end {
                        self.out.extend(line.bytes().chain([b'\n']));
                    }
                }
                Node::OneOf(tag, options) => {
                    let Kind::Tag(tags) = &self.spec.vars[*tag].kind else { continue };
                    let taken = tags.iter().position(|own| own.0 == self.table.get(*tag, at.row));
                    self.nodes(&options[taken.unwrap_or(0)], at);
                }
                Node::If(condition, body) if self.evaluator.is_present(self.table, Some(condition), at) => {
                    self.nodes(body, at)
                }
                Node::If(..) => {}
            }
        }
    }

    fn items(&mut self, items: &[Item], at: Place) {
        for item in items {
            let (start, needed_space) = (self.out.len(), self.needs_space);
            self.needs_space &= !item.is_joined;
            match &item.part {
                Part::Literal(text) => self.token(text),
                Part::Value(var) => self.value(*var, at),
                Part::List(list) => {
                    for (turn, row) in self.table.within(at, list.level).enumerate() {
                        if let Some(separator) = list.separator.as_ref().filter(|_| turn > 0) {
                            self.out.extend(separator.bytes());
                            self.needs_space = false;
                        }
                        self.items(&list.items, Place { level: list.level, row });
                    }
                }
            }
            self.needs_space = needed_space || self.out.len() > start;
        }
    }

    #[inline]
    fn token(&mut self, text: &str) {
        if self.needs_space && !text.is_empty() {
            self.out.push(b' ');
        }
        self.out.extend_from_slice(text.as_bytes());
    }

    fn value(&mut self, var: VarId, at: Place) {
        let value = self.table.get(var, at.row);
        match self.spec.vars[var].kind {
            _ if value == ABSENT => {}
            Kind::Real(decimal) => self.token(&decimal.write(value)),
            Kind::Integer { width: width @ 1.. } => self.token(&format!("{value:0width$}")),
            Kind::Text { letters, .. } => {
                self.token(&super::model::text_of(
                    self.evaluator.word(self.table, letters, at).unwrap_or_default(),
                ));
            }
            _ => match i64::try_from(value) {
                Ok(short) => self.token(itoa::Buffer::new().format(short)),
                Err(_) => self.token(itoa::Buffer::new().format(value)),
            },
        }
    }
}
