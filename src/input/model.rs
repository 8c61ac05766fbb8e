//! The model of an input: its layout and its rules, whether a user wrote them or tests showed them.

use std::sync::Arc;

use num_bigint::BigInt;

use super::domain::Domain;
use super::expr::{Call, Expr, Run};
use super::functions::Body;
use super::operator::Op;
use super::table::{FILE, LevelId, Table, VarId};
use crate::text::ParseError;

#[derive(Debug, Clone)]
pub struct Spec {
    pub(super) levels: Vec<Level>,
    /// In the order of the layout. A count comes before what it counts.
    pub(super) vars: Vec<Var>,
    pub(super) layout: Vec<Node>,
    /// The layout as it was written, without comments.
    pub(super) layout_lines: Vec<String>,
    pub(super) rules: Vec<Rule>,
}

/// The spec of an empty file.
impl Default for Spec {
    fn default() -> Self {
        let file = Level {
            parent: FILE,
            depth: 0,
            kind: LevelKind::Lines,
            count: Expr::Number(1),
            presence: None,
            index_names: Vec::new(),
        };
        Self {
            levels: vec![file],
            vars: Vec::new(),
            layout: Vec::new(),
            layout_lines: Vec::new(),
            rules: Vec::new(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Level {
    pub parent: LevelId,
    pub depth: usize,
    pub kind: LevelKind,
    /// How many rows it has in a row of its parent. Everything with the same count shares one level.
    pub count: Expr,
    /// Where the parent's row may lack it: when it is there.
    pub presence: Option<Expr>,
    /// What `as` calls the number of a row.
    pub index_names: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LevelKind {
    Lines,
    List,
    Letters,
}

#[derive(Debug, Clone)]
pub struct Var {
    /// For one that the layout does not name, the expression that gives it, such as `chars(s)`.
    pub name: String,
    pub kind: Kind,
    pub level: LevelId,
    /// Where a row may lack it: when it is there.
    pub presence: Option<Expr>,
    pub domain: Domain,
    /// The same for names in one list or `repeat` of the layout, which may share its level with another.
    pub block: usize,
    /// Whether that block runs along a line.
    pub is_in_list: bool,
    /// Whether something may follow it with no space between.
    pub is_followed_closely: bool,
    pub origin: Origin,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// Zeros in front make up the width, if that is not 0.
    Integer {
        width: usize,
    },
    Real(Decimal),
    /// Its own value is its length.
    Text {
        letters: VarId,
        form: Form,
    },
    /// Its value is its code point.
    Letter,
    /// Which line of a `one of` was taken: the value and the first word of each.
    Tag(Vec<(i128, String)>),
    /// A count that is not written.
    Tally,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    Alphabet(Arc<Domain>),
    /// Sorted.
    Words(Arc<[Vec<i128>]>),
    /// An integer too large for a table, with its least and its greatest value.
    Number(BigInt, BigInt),
}

/// How the real numbers of one name are written. Their values are held in units of the last place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    pub places: u32,
    /// Zeros at the end are dropped until this many places are left.
    pub least_places: u32,
}

#[derive(Debug, Clone)]
pub enum Node {
    Line(Vec<Item>),
    Repeat(LevelId, End, Vec<Node>),
    OneOf(VarId, Vec<Vec<Node>>),
    If(Expr, Vec<Node>),
}

/// What ends a `repeat`. Where that is not a count, a name takes the tally.
#[derive(Debug, Clone)]
pub enum End {
    Count,
    File(VarId),
    Line(VarId, String),
}

#[derive(Debug, Clone)]
pub struct Item {
    /// No space comes before it.
    pub is_joined: bool,
    pub part: Part,
}

#[derive(Debug, Clone)]
pub enum Part {
    Literal(String),
    Value(VarId),
    List(List),
}

#[derive(Debug, Clone)]
pub struct List {
    pub level: LevelId,
    /// For a list with no count, which goes on to the next literal or to the end of the line.
    pub tally: Option<VarId>,
    pub items: Vec<Item>,
    /// In place of a space.
    pub separator: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Rule {
    /// With its run spelt out.
    pub text: String,
    pub origin: Origin,
    pub purpose: Purpose,
    pub conditions: Vec<Expr>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Stated,
    /// It goes without saying, as that a string is not empty.
    Implied,
    /// It bounds only the tests that the reference is asked about.
    Reference,
}

/// A stretch of a line of the spec.
#[derive(Debug, Clone, Default)]
pub struct Origin {
    pub line: u64,
    pub text: Arc<str>,
    pub span: (usize, usize),
}

impl Origin {
    pub fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(message, self.line, self.text.as_bytes(), self.span.0..self.span.1)
    }
}

impl Decimal {
    pub fn write(self, value: i128) -> String {
        let unit = 10i128.pow(self.places);
        let fraction = format!("{:01$}", value.abs() % unit, self.places as usize);
        let kept = fraction.trim_end_matches('0').len().max(self.least_places as usize);
        let (sign, point) = (if value < 0 { "-" } else { "" }, if kept > 0 { "." } else { "" });
        format!("{sign}{}{point}{}", value.abs() / unit, &fraction[..kept])
    }
}

impl Var {
    pub fn places(&self) -> u32 {
        if let Kind::Real(decimal) = self.kind { decimal.places } else { 0 }
    }

    /// What 1 is held as.
    pub fn unit(&self) -> i128 {
        10i128.pow(self.places())
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Integer { .. } | Kind::Real(_))
    }

    /// The expression for its values in a table.
    pub fn value_name(&self) -> String {
        if matches!(self.kind, Kind::Text { .. }) { format!("len({})", self.name) } else { self.name.clone() }
    }

    /// One of its values, as a rule has it.
    pub fn spell(&self, value: i128) -> String {
        match &self.kind {
            Kind::Real(decimal) => Decimal { least_places: 0, ..*decimal }.write(value),
            Kind::Letter => quoted(&text_of(&[value])),
            Kind::Tag(options) => match options.iter().find(|option| option.0 == value) {
                Some((_, word)) if !word.is_empty() && *word != value.to_string() => quoted(word),
                _ => value.to_string(),
            },
            _ => value.to_string(),
        }
    }
}

pub fn letters_of(text: &str) -> Vec<i128> {
    text.chars().map(|letter| u32::from(letter).into()).collect()
}

pub fn text_of(letters: &[i128]) -> String {
    letters.iter().filter_map(|&letter| char::from_u32(letter as u32)).collect()
}

/// As a spec writes it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Sorted characters as a spec writes them, with runs of letters and digits as ranges.
pub fn alphabet_of(letters: impl IntoIterator<Item = char>) -> String {
    let letters = Vec::from_iter(letters);
    let spell = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run
            .iter()
            .flat_map(|&letter| "[]\\-,".contains(letter).then_some('\\').into_iter().chain([letter]))
            .collect(),
    };
    let is_next = |a: &char, b: &char| {
        u32::from(*a) + 1 == u32::from(*b) && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()
    };
    format!("[{}]", String::from_iter(letters.chunk_by(is_next).map(spell)))
}

impl Spec {
    pub(super) fn empty_table(&self) -> Table {
        Table::new(self.vars.len(), self.levels.iter().map(|level| level.parent))
    }

    pub(super) fn parent(&self, level: LevelId) -> LevelId {
        self.levels[level].parent
    }

    pub(super) fn depth(&self, var: VarId) -> usize {
        self.levels[self.vars[var].level].depth
    }

    /// The level itself, and then those around it.
    pub(super) fn outwards(&self, level: LevelId) -> impl Iterator<Item = LevelId> {
        std::iter::successors(Some(level), |&level| (level != FILE).then(|| self.parent(level)))
    }

    pub(super) fn encloses(&self, outer: LevelId, inner: LevelId) -> bool {
        self.outwards(inner).any(|level| level == outer)
    }

    pub(super) fn common_level(&self, a: LevelId, b: LevelId) -> LevelId {
        self.outwards(a).find(|&level| self.encloses(level, b)).unwrap_or(FILE)
    }

    /// The run that a level's rows form unless `per` sets another.
    pub(super) fn own_run(&self, level: LevelId) -> Run {
        Run { level, scope: self.parent(level) }
    }

    /// The level in each row of which `expr` has one value. `None` if its parts lie in different repeats.
    pub(super) fn level_of(&self, expr: &Expr) -> Option<LevelId> {
        let of_word = |letters: &VarId| self.parent(self.vars[*letters].level);
        let own = match expr {
            Expr::Var(var) => vec![self.vars[*var].level],
            Expr::Digits(letters) | Expr::Word(letters) | Expr::WordIn(letters, _) => vec![of_word(letters)],
            Expr::WordOrder(a, b) => vec![of_word(a), of_word(b)],
            Expr::Index(run) | Expr::Previous(_, run) | Expr::Running(_, run) => return Some(run.level),
            Expr::Sum(_, run) => return Some(run.scope),
            Expr::Call(call) if matches!(call.function.body, Body::Each(_)) => return Some(call.runs[0].1),
            Expr::Call(call) => return Some(call.scope),
            Expr::At(var, places) => vec![self.outwards(self.vars[*var].level).nth(places.len())?],
            _ => Vec::new(),
        };
        let mut levels =
            own.into_iter().map(Some).chain(expr.parts().into_iter().map(|part| self.level_of(part)));
        levels.try_fold(FILE, |a, b| self.deeper(a, b?))
    }

    /// The inner of two levels, if one lies in the other.
    pub(super) fn deeper(&self, a: LevelId, b: LevelId) -> Option<LevelId> {
        self.encloses(a.min(b), a.max(b)).then_some(a.max(b))
    }

    /// Whether `expr` has one value for all of a row of `scope`.
    pub(super) fn is_fixed_in(&self, expr: &Expr, scope: LevelId) -> bool {
        self.level_of(expr).is_some_and(|level| self.encloses(level, scope))
    }

    /// How many rows a run has.
    pub(super) fn length(&self, run: Run) -> Expr {
        self.total(Expr::Number(1), run)
    }

    /// The sum of `each` over a run, as a product where that is all that it is.
    pub(super) fn total(&self, each: Expr, run: Run) -> Expr {
        let Level { parent, count, presence, .. } = &self.levels[run.level];
        if run.level == run.scope {
            each
        } else if self.is_fixed_in(&each, *parent) {
            self.total(
                count.clone().with(Op::Multiply, each).when(presence.clone()),
                Run { level: *parent, ..run },
            )
        } else {
            Expr::Sum(each.into(), run)
        }
    }

    /// Whether `var` says how many rows some level has.
    pub(super) fn is_count(&self, var: VarId) -> bool {
        self.levels.iter().any(|level| level.count.mentions(var))
    }

    /// Whether `var` fills rows that are all of one width, which is set outside them.
    pub(super) fn is_grid(&self, var: VarId) -> bool {
        let Level { parent, count, .. } = &self.levels[self.vars[var].level];
        self.vars[var].is_in_list && *parent != FILE && self.is_fixed_in(count, self.parent(*parent))
    }

    /// The string whose letters these are.
    pub(super) fn string_of(&self, letters: VarId) -> Option<(VarId, &Form)> {
        self.vars.iter().enumerate().find_map(|(id, var)| match &var.kind {
            Kind::Text { letters: own, form } if *own == letters => Some((id, form)),
            _ => None,
        })
    }

    /// The word that follows `per` for the rows of a level, if it has one.
    pub(super) fn scope_name(&self, level: LevelId) -> Option<&str> {
        let is_named = |var: &&Var| var.level == level && !var.name.contains('(');
        let names =
            self.vars.iter().filter(is_named).map(|var| &var.name).chain(&self.levels[level].index_names);
        (level == FILE).then_some("file").or(names.map(String::as_str).next())
    }

    /// What every legal test keeps.
    pub(super) fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.rules.iter().filter(|rule| rule.purpose != Purpose::Reference).flat_map(|rule| &rule.conditions)
    }

    /// Every use of a function in those conditions.
    pub(super) fn calls(&self) -> impl Iterator<Item = &Arc<Call>> {
        self.conditions()
            .flat_map(Expr::all)
            .filter_map(|expr| if let Expr::Call(call) = expr { Some(call) } else { None })
    }

    /// The layout and the rules, a line each, as a spec is written.
    pub fn lines(&self) -> Vec<String> {
        let rules =
            self.rules.iter().filter(|rule| rule.purpose != Purpose::Implied).map(|rule| rule.text.clone());
        self.layout_lines.iter().cloned().chain([String::new()]).chain(rules).collect()
    }
}
