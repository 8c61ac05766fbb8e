//! A test's grammar: fields, the loops around them, and the order in which they are written.

use super::formula::Formula;
use super::lines::Decimal;
use crate::input::table::FieldId;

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
    /// The loops around it, the outermost first.
    pub loops: Vec<LoopId>,
    /// The same for fields that are written on one kind of line.
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    Integer,
    Real(Decimal),
    Letter,
    /// A letter of a word with a structure of its own, such as a date or a sum. It is left alone.
    Verbatim,
    /// The first token of a line, which says what follows. Its value indexes these spellings.
    Tag(Vec<Vec<u8>>),
    /// The number of turns of a loop whose count is not written. Rules treat it like a written count.
    Tally,
    Ending,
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
    /// Its tokens, and the field for its ending.
    Line(Vec<Node>, FieldId),
    /// A tag, and for each of its spellings the rest of the line.
    Choice(FieldId, Vec<Vec<Node>>),
    List(LoopId, Box<Node>),
    Word(LoopId, FieldId),
    /// The rest of the line as one word, spaces and all.
    Phrase(LoopId, FieldId),
    Number(FieldId),
}

impl Grammar {
    pub fn depth(&self, field: FieldId) -> usize {
        self.fields[field].loops.len()
    }

    pub fn kind(&self, field: FieldId) -> &Kind {
        &self.fields[field].kind
    }

    pub fn fields_where(&self, wanted: impl Fn(&Kind) -> bool) -> Vec<FieldId> {
        (0..self.fields.len()).filter(|&field| wanted(self.kind(field))).collect()
    }

    /// Whether the field says how many turns some loop takes.
    pub fn is_count(&self, field: FieldId) -> bool {
        self.loops.iter().any(|each| each.count.numbers().contains(&field))
    }

    /// Whether the field counts the letters of a word that is left alone.
    pub fn counts_verbatim(&self, field: FieldId) -> bool {
        let words = self.fields.iter().filter(|letters| letters.kind == Kind::Verbatim);
        words
            .filter_map(|letters| letters.loops.last())
            .any(|&id| self.loops[id].count.numbers().contains(&field))
    }

    /// Whether two loops always take the same turns, as those of two arrays of one length do.
    pub fn in_step(&self, a: LoopId, b: LoopId) -> bool {
        (self.loops[a].count, self.loops[a].depth) == (self.loops[b].count, self.loops[b].depth)
    }

    /// Whether a value inside one nest of loops meets at most one value inside the other.
    pub fn aligned(&self, a: &[LoopId], b: &[LoopId]) -> bool {
        a.iter().zip(b).all(|(&a, &b)| self.in_step(a, b))
    }

    /// Whether two fields take their turns together, as the columns of a table or two arrays of one length do.
    pub fn side_by_side(&self, a: FieldId, b: FieldId) -> bool {
        let (a, b) = (&self.fields[a], &self.fields[b]);
        let parallel =
            a.loops != b.loops && a.loops.len() == b.loops.len() && self.aligned(&a.loops, &b.loops);
        parallel || a.loops == b.loops && a.line == b.line
    }

    /// Whether the field's innermost loop runs along a line.
    pub fn is_list_item(&self, field: FieldId) -> bool {
        self.fields[field].loops.last().is_some_and(|&id| !self.is_over_lines(id))
    }

    /// Whether the field fills rows that are all of one width, which is set outside them.
    pub fn is_grid(&self, field: FieldId) -> bool {
        let [.., rows, columns] = self.fields[field].loops[..] else { return false };
        let inside = |number: &FieldId| self.fields[*number].loops.contains(&rows);
        let written = self.loops[columns].stop == Stop::Counted;
        self.is_list_item(field) && !(written && self.loops[columns].count.numbers().iter().any(inside))
    }

    /// Whether the field is given once for the test or for each case.
    pub fn is_outside_rows(&self, field: FieldId) -> bool {
        self.fields[field].loops.iter().all(|&id| Some(id) == self.cases())
    }

    /// Whether the field's runs down to `depth` would join cases that have nothing to do with each other.
    pub fn spans_cases(&self, field: FieldId, depth: usize) -> bool {
        depth == 0 && self.cases().is_some_and(|cases| self.fields[field].loops.first() == Some(&cases))
    }

    /// Whether the loop lies inside one that the field counts.
    pub fn is_inside_loop_of(&self, id: LoopId, count: FieldId) -> bool {
        let mut nests = self.fields.iter().flat_map(|field| field.loops.array_windows());
        nests.any(|&[outer, inner]| inner == id && self.loops[outer].count.numbers().contains(&count))
    }

    fn is_over_lines(&self, id: LoopId) -> bool {
        // Every line has an ending, which lies inside the loops over lines and no others.
        self.fields.iter().any(|field| field.kind == Kind::Ending && field.loops.contains(&id))
    }

    /// The loop over test cases: it has nothing but its own count or terminator outside it, and its
    /// blocks have several lines and counts of their own.
    fn cases(&self) -> Option<LoopId> {
        let (id, body) = match self.nodes.as_slice() {
            [Node::Line(header, _), Node::Lines(id, body)] if header.len() == 1 => (*id, body),
            [Node::Lines(id, body)] | [Node::Lines(id, body), Node::Line(..)] => (*id, body),
            _ => return None,
        };
        let own_count = |(inner, field): (FieldId, &Field)| {
            field.kind == Kind::Integer && field.loops == [id] && self.is_count(inner)
        };
        (body.len() > 1 && self.fields.iter().enumerate().any(own_count)).then_some(id)
    }

    /// Whether the field is a leading number of test cases.
    pub fn counts_cases(&self, field: FieldId) -> bool {
        *self.kind(field) == Kind::Integer
            && self.cases().is_some_and(|id| self.loops[id].count == Formula::just(field))
    }
}
