//! A layout that is being drafted: its blocks, their names, and how a spec writes them.

use std::rc::Rc;

use super::mentions::Mention;
use crate::input::quoted;
use crate::statement::text::formulas::arithmetic;
use crate::statement::text::written::{Written, words};

/// The number of a row, where the length of its list depends on that.
pub const ROW: &str = "row_number";

/// Only so many of the latest names are tried as a count that the words do not give.
const MOST_GUESSED: usize = 6;

/// One name of the draft.
#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    /// Shared, since the search copies fields by the thousand.
    pub mention: Rc<Mention>,
    /// For a list, as the spec writes it.
    pub count: Option<String>,
    /// It takes the rest of its line, spaces and all.
    pub is_phrase: bool,
    /// The numbers of a time, a date or the like, which the spec names in its place.
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone)]
pub struct Part {
    pub before: Option<char>,
    pub name: String,
    pub unit: Unit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    Other,
}

#[derive(Debug, Clone)]
pub enum Lines {
    One(Vec<Field>),
    /// By their first tokens.
    OneOf(Vec<(String, Vec<Field>)>),
}

#[derive(Debug, Clone)]
pub struct Block {
    pub rows: Option<String>,
    pub lines: Lines,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cases {
    Counted(String),
    UntilEnd,
    Until(String),
}

#[derive(Debug, Clone, Default)]
pub struct Layout {
    pub blocks: Vec<Block>,
    /// The blocks from this one on are repeated.
    pub cases: Option<(usize, Cases)>,
    pub group: Option<Group>,
    pub is_far_fetched: bool,
}

/// Blocks that are repeated together within a case, such as the two lines that describe each of n things.
#[derive(Debug, Clone)]
pub struct Group {
    pub count: String,
    pub start: usize,
    /// `None` while the search still adds to it, and then it is read once.
    pub end: Option<usize>,
}

impl Group {
    pub fn has(&self, block: usize) -> bool {
        (self.start..self.end.unwrap_or(usize::MAX)).contains(&block)
    }
}

/// A query's first token, as a spec writes it.
pub fn kind_token(first: &str) -> String {
    if first.parse::<u8>().is_ok() { first.into() } else { quoted(first) }
}

impl Field {
    pub fn new(name: String, mention: Mention) -> Self {
        Self { name, mention: mention.into(), count: None, is_phrase: false, parts: Vec::new() }
    }

    fn may_count(&self) -> bool {
        self.count.is_none() && !self.mention.is_text
    }

    /// As a spec writes it.
    fn written(&self) -> String {
        let part =
            |part: &Part| part.before.map_or(String::new(), |it| format!(" ~ \"{it}\" ~ ")) + &part.name;
        match (String::from_iter(self.parts.iter().map(part)), &self.count) {
            (parts, None) if parts.is_empty() => self.name.clone(),
            (parts, Some(count)) if parts.is_empty() => format!("{}[{count}]", self.name),
            (parts, None) => parts,
            (parts, Some(count)) => format!("({parts})[{count}]"),
        }
    }
}

/// The fields of a line, with the lists whose values alternate together.
pub fn tuples(fields: &[Field]) -> impl Iterator<Item = &[Field]> {
    fields.chunk_by(|a, b| b.mention.alternates && a.count.is_some() && a.count == b.count)
}

/// The `n` of a count `n - 1`.
pub fn one_more_than(count: &str) -> Option<&str> {
    Some(count.strip_suffix('1')?.trim_end().strip_suffix('-')?.trim_end())
}

/// The counts that these names could give, each with how far-fetched it is.
pub fn counts_from<'f>(fields: impl Iterator<Item = &'f Field>) -> Vec<(u32, String)> {
    let names = Vec::from_iter(fields.filter(|field| field.may_count()).map(|field| &field.name));
    let forms = [(0, "#"), (1, "# - 1"), (2, "# + 1"), (2, "2 * #")];
    let of_one =
        forms.iter().flat_map(|(cost, form)| names.iter().map(|name| (*cost, form.replace('#', name))));
    let product = names.first().zip(names.get(1)).map(|(a, b)| (3, format!("{a} * {b}")));
    of_one.chain(product).collect()
}

impl Block {
    pub fn is_triangle(&self) -> bool {
        matches!(&self.lines, Lines::One(fields) if fields.iter().flat_map(|it| &it.count).any(|it| it.contains(ROW)))
    }

    pub fn fields(&self) -> Vec<&Field> {
        match &self.lines {
            Lines::One(fields) => fields.iter().collect(),
            Lines::OneOf(options) => options.iter().flat_map(|option| &option.1).collect(),
        }
    }
}

impl Layout {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.blocks.iter().flat_map(Block::fields)
    }

    pub fn fields_mut(&mut self) -> impl Iterator<Item = &mut Field> {
        self.blocks.iter_mut().flat_map(|block| match &mut block.lines {
            Lines::One(fields) => Vec::from_iter(fields),
            Lines::OneOf(options) => options.iter_mut().flat_map(|option| &mut option.1).collect(),
        })
    }

    pub fn block_of(&self, field: &Field) -> (usize, &Block) {
        let has_it = |block: &Block| block.fields().iter().any(|own| own.name == field.name);
        let at = self.blocks.iter().position(has_it).unwrap_or(0);
        (at, &self.blocks[at])
    }

    /// Whether a name has several values in one case.
    pub fn is_repeated(&self, field: &Field) -> bool {
        field.count.is_some() || self.block_of(field).1.rows.is_some()
    }

    /// Whether a list stands in rows that each say how long theirs is.
    pub fn has_own_length(&self, list: &Field) -> bool {
        let block = self.block_of(list).1;
        block.rows.is_some() && block.fields().iter().any(|it| list.count.as_ref() == Some(&it.name))
    }

    /// A name for `mention` that is not taken.
    pub fn fresh_name(&self, mention: &Mention, beside: &[Field]) -> String {
        let is_reserved =
            ["in", "or", "and", "not", "if", "per", "as", "by", "repeat", "blank", "kind", "file", "case"]
                .contains(&mention.name.as_str());
        let stem = if mention.name.is_empty() || is_reserved {
            if mention.is_text { "text" } else { "value" }
        } else {
            &mention.name
        };
        let names = (1..).map(|copy| if copy == 1 { stem.to_owned() } else { format!("{stem}_{copy}") });
        names
            .into_iter()
            .find(|name| self.fields().chain(beside).all(|field| field.name != *name))
            .unwrap_or_default()
    }

    /// A count of the statement's in the draft's names, if they are all there by now.
    pub fn count(&self, written: &str, beside: &[Field]) -> Option<String> {
        let known = |word: &Written| {
            let fields = || self.fields().chain(beside).filter(|field| field.count.is_none());
            let named = fields().filter(|field| {
                field.mention.name == word.joined()
                    || field.mention.name == word.base && field.mention.has_index
            });
            named.last().or_else(|| fields().find(|field| field.mention.name.eq_ignore_ascii_case(word.base)))
        };
        // The search asks by the thousand, mostly for one name or number.
        let (base, index) = written.split_once('_').unwrap_or((written, ""));
        if base.len() == 1 && index.len() <= 1 {
            let name = || Some(known(&Written { base, index, start: 0, end: written.len() })?.name.clone());
            return if base.starts_with(char::is_alphabetic) { name() } else { Some(written.into()) };
        }
        let (mut text, mut done) = (String::new(), 0);
        for word in words(written) {
            text += &format!("{}{}", &written[done..word.start], known(&word)?.name);
            done = word.end;
        }
        Some(arithmetic(&(text + &written[done..])))
    }

    /// Whether a name says how many there are of something.
    pub fn counts_with(&self, name: &str) -> bool {
        let lists = self.fields().filter_map(|field| field.count.as_ref());
        let rows = self.blocks.iter().filter_map(|block| block.rows.as_ref());
        lists.chain(rows).chain(self.group.iter().map(|group| &group.count)).any(|count| count == name)
    }

    /// The counts that the names so far could give, each with how far-fetched it is. Those that count nothing yet lead.
    pub fn guesses(&self) -> Vec<(u32, String)> {
        let is_free = |field: &&Field| {
            !matches!(&self.cases, Some((_, Cases::Counted(count))) if *count == field.name)
                && self.group.as_ref().is_none_or(|group| group.end.is_some() || group.count != field.name)
        };
        let is_past = |at: usize| self.group.as_ref().is_some_and(|it| it.end.is_some() && it.has(at));
        let blocks =
            self.blocks.iter().enumerate().filter(|(at, block)| block.rows.is_none() && !is_past(*at));
        let mut fields =
            Vec::from_iter(blocks.flat_map(|it| it.1.fields()).filter(is_free).filter(|it| it.may_count()));
        fields.drain(..fields.len().saturating_sub(MOST_GUESSED));
        fields.sort_by_key(|field| self.counts_with(&field.name));
        counts_from(fields.into_iter())
    }

    /// As a spec writes it.
    pub fn lines(&self) -> Vec<String> {
        let tuple = |fields: &[Field]| match (fields, &fields[0].count) {
            ([_, _, ..], Some(count)) => {
                format!("({})[{count}]", Vec::from_iter(fields.iter().map(|it| it.name.as_str())).join(" "))
            }
            _ => fields[0].written(),
        };
        let line = |fields: &[Field]| Vec::from_iter(tuples(fields).map(tuple));
        let (mut lines, mut depth) = (Vec::new(), 0);
        // An empty line at the end of a case stands between the cases.
        let separated = match (&self.cases, self.blocks.last()) {
            (Some((_, Cases::Counted(count))), Some(last)) if last.fields().is_empty() => Some(count),
            _ => None,
        };
        for (at, block) in self.blocks.iter().enumerate() {
            let mut add = |depth: usize, text: String| lines.push("  ".repeat(depth) + &text);
            if let Some((_, cases)) = self.cases.as_ref().filter(|cases| cases.0 == at) {
                add(
                    0,
                    match cases {
                        Cases::Counted(count) if separated.is_some() => format!("repeat {count} as case:"),
                        Cases::Counted(count) => format!("repeat {count}:"),
                        Cases::UntilEnd => "repeat until end:".into(),
                        Cases::Until(closing) => format!("repeat until {}:", quoted(closing)),
                    },
                );
                depth = 1;
            }
            let group = self.group.as_ref().filter(|group| group.has(at));
            group
                .iter()
                .filter(|it| it.start == at)
                .for_each(|it| add(depth, format!("repeat {}:", it.count)));
            let depth = depth + usize::from(group.is_some());
            let counter = if block.is_triangle() { format!(" as {ROW}") } else { String::new() };
            block.rows.iter().for_each(|rows| add(depth, format!("repeat {rows}{counter}:")));
            let inner = depth + usize::from(block.rows.is_some());
            match &block.lines {
                _ if let Some(count) = separated.filter(|_| at + 1 == self.blocks.len()) => {
                    add(inner, format!("if case < {count}:"));
                    add(inner + 1, "blank".into());
                }
                Lines::One(fields) if fields.is_empty() => add(inner, "blank".into()),
                Lines::One(fields) => add(inner, line(fields).join(" ")),
                Lines::OneOf(options) => {
                    add(
                        inner,
                        format!(
                            "one of as kind{}:",
                            if self.blocks[..at].iter().any(|it| matches!(it.lines, Lines::OneOf(_))) {
                                at.to_string()
                            } else {
                                String::new()
                            }
                        ),
                    );
                    for (first, fields) in options {
                        add(inner + 1, [vec![kind_token(first)], line(fields)].concat().join(" "));
                    }
                }
            }
        }
        lines
    }
}
