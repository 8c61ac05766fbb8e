//! The values of the samples, and the rules found in them so far.
//!
//! A rule that the samples cannot refute is kept. If it holds only by chance, it still holds in the
//! failing test, so it costs little; if it is a promise, to drop it makes the result illegal.

use super::evidence::Evidence;
use super::ranges::Seen;
use crate::input::eval::Evaluator;
use crate::input::expr::Expr;
use crate::input::model::{End, Form, Kind, Node, Spec};
use crate::input::operator::Gap;
use crate::input::table::{FILE, LevelId, Table, VarId};

/// Names with more values than this are quantities, not symbols with a meaning each.
pub const MAX_SYMBOLS: usize = 8;

pub struct Study<'a> {
    /// The layout, with only the rules that reading needs.
    pub spec: &'a Spec,
    pub table: &'a Table,
    pub evidence: Evidence,
    pub seen: Vec<Seen>,
    pub rules: Vec<String>,
    /// For each name, how many of the rules on it are of a kind that seldom holds by chance.
    pub firm: Vec<usize>,
    pub indices: Vec<Index>,
    /// The `repeat` over test cases.
    cases: Option<LevelId>,
}

/// A name whose values can name the things that another counts.
#[derive(Clone, Copy)]
pub struct Index {
    pub var: VarId,
    pub of: VarId,
    /// What the first thing is called.
    pub base: i128,
    /// The most by which the name exceeds the count.
    pub excess: i128,
}

impl<'a> Study<'a> {
    pub fn new(spec: &'a Spec, table: &'a Table, evidence: Evidence) -> Self {
        let learn = |var: VarId| {
            Seen::learn(table.values(var).collect(), spec.vars[var].unit(), spec.is_count(var), evidence)
        };
        let (seen, firm) = ((0..spec.vars.len()).map(learn).collect(), vec![0; spec.vars.len()]);
        let mut study = Self {
            spec,
            table,
            evidence,
            seen,
            rules: Vec::new(),
            firm,
            indices: Vec::new(),
            cases: cases(spec),
        };
        (0..spec.vars.len())
            .find(|&var| study.counts_cases(var))
            .inspect(|&var| study.seen[var].open_from_one());
        study
    }

    /// The rules that give each number, and each length that is not a count's, its range.
    pub fn ranges(&self) -> Vec<String> {
        self.numbers().into_iter().flat_map(|var| self.seen[var].rules(&self.spec.vars[var])).collect()
    }

    /// The names of numbers, with the lengths that the tests do not state.
    pub fn numbers(&self) -> Vec<VarId> {
        let is_number = |&var: &VarId| match &self.spec.vars[var].kind {
            Kind::Text { form, .. } => self.spec.is_count(var) && !matches!(form, Form::Words(_)),
            kind => !matches!(kind, Kind::Letter | Kind::Tag(_)),
        };
        (0..self.spec.vars.len()).filter(is_number).filter(|&var| !self.seen[var].values.is_empty()).collect()
    }

    /// Keeps the rule if every sample does, and one of them has something that it is about.
    pub fn propose(&mut self, rule: String) -> bool {
        let mut truths = self.each(&rule).peekable();
        let holds = truths.peek().is_some() && truths.all(|truth| truth != 0 && truth != i128::MAX);
        drop(truths);
        self.rules.extend((holds && !self.rules.contains(&rule)).then_some(rule));
        holds
    }

    /// As `propose`, for a rule that is firm about these names.
    pub fn propose_firmly(&mut self, rule: String, vars: &[VarId]) -> bool {
        let holds = self.propose(rule);
        vars.iter().for_each(|&var| self.firm[var] += usize::from(holds));
        holds
    }

    /// The values of an expression in all samples. One that has none is `i128::MAX`.
    pub fn each(&self, text: &str) -> impl Iterator<Item = i128> + use<'a> {
        // On the heap, since an evaluator knows an expression by its address.
        let (spec, table, expr) = (self.spec, self.table, self.spec.expression(text).map(Box::new));
        let (level, evaluator) = (expr.as_ref().and_then(|expr| spec.level_of(expr)), Evaluator::new(spec));
        level.into_iter().flat_map(|level| table.places(level)).filter_map(move |at| {
            match evaluator.value(table, expr.as_ref()?, at) {
                Err(Gap::Absent) => None,
                value => Some(value.unwrap_or(i128::MAX)),
            }
        })
    }

    /// The values of two names wherever they meet.
    pub fn pairs(&self, a: VarId, b: VarId) -> Vec<(i128, i128)> {
        let (evaluator, level) = (Evaluator::new(self.spec), self.spec.deeper(self.level(a), self.level(b)));
        let value = |var, at| evaluator.value(self.table, &Expr::Var(var), at).ok();
        level
            .into_iter()
            .flat_map(|level| self.table.places(level))
            .filter_map(|at| value(a, at).zip(value(b, at)))
            .collect()
    }

    /// The range of an expression, unless it is ever above `most`.
    pub fn span(&self, text: &str, most: i128) -> Option<(i128, i128)> {
        let widen = |span: Option<(i128, i128)>, value: i128| {
            (value <= most.min(i128::MAX - 1))
                .then(|| Some(span.map_or((value, value), |(low, high)| (low.min(value), high.max(value)))))
        };
        self.each(text).try_fold(None, widen)?
    }

    pub fn name(&self, var: VarId) -> String {
        self.spec.vars[var].value_name()
    }

    pub fn level(&self, var: VarId) -> LevelId {
        self.spec.vars[var].level
    }

    pub fn unit(&self, var: VarId) -> i128 {
        self.spec.vars[var].unit()
    }

    pub fn is_constant(&self, var: VarId) -> bool {
        self.seen[var].values.len() <= 1
    }

    /// What sets `scope` as the run of something in `level`: nothing, if that is its own run.
    pub fn per(&self, level: LevelId, scope: LevelId) -> String {
        if scope == self.spec.parent(level) {
            String::new()
        } else {
            format!(" per {}", self.spec.scope_name(scope).unwrap_or_default())
        }
    }

    /// The number of a row of `level`, from 1.
    pub fn position(&self, level: LevelId) -> String {
        let first = self
            .spec
            .vars
            .iter()
            .find(|var| var.level == level)
            .map(|var| format!("index({})", var.value_name()));
        self.spec.levels[level].index_names.first().cloned().or(first).unwrap_or_default()
    }

    /// Whether two names take their turns together, as the columns of a table or two arrays of one length do.
    pub fn side_by_side(&self, a: VarId, b: VarId) -> bool {
        let (a, b) = (&self.spec.vars[a], &self.spec.vars[b]);
        a.level == b.level && (a.block != b.block || a.origin.line == b.origin.line)
    }

    /// Whether two names are of one kind, on one line.
    pub fn are_alike(&self, a: VarId, b: VarId) -> bool {
        let (a, b) = (&self.spec.vars[a], &self.spec.vars[b]);
        (a.is_number() && a.kind == b.kind) && a.block == b.block && a.origin.line == b.origin.line
    }

    /// Whether the name is given once for the test or for each case.
    pub fn is_outside_rows(&self, var: VarId) -> bool {
        self.level(var) == FILE || Some(self.level(var)) == self.cases
    }

    /// Whether runs of the name over `scope` would join cases that have nothing to do with each other.
    pub fn spans_cases(&self, var: VarId, scope: LevelId) -> bool {
        scope == FILE && self.cases.is_some_and(|cases| self.spec.encloses(cases, self.level(var)))
    }

    pub fn counts_cases(&self, var: VarId) -> bool {
        self.spec.vars[var].is_number()
            && self.cases.is_some_and(|cases| self.spec.levels[cases].count == Expr::Var(var))
    }

    /// The values that may each have a meaning of their own.
    pub fn alphabet(&self, var: VarId) -> Vec<i128> {
        let seen = &self.seen[var].values;
        let is_special = |&value: &i128| match self.spec.vars[var].kind {
            Kind::Letter => !u8::try_from(value).is_ok_and(|letter| letter.is_ascii_lowercase()),
            Kind::Tag(_) => true,
            _ => (-1..=0).contains(&value),
        };
        seen.iter().copied().filter(|value| seen.len() <= MAX_SYMBOLS || is_special(value)).take(40).collect()
    }
}

/// The `repeat` over test cases has nothing but its own count outside it, and its blocks have several lines and
/// counts of their own.
fn cases(spec: &Spec) -> Option<LevelId> {
    let (level, body) = match &spec.layout[..] {
        [Node::Line(header), Node::Repeat(level, _, body)] if header.len() == 1 => (*level, body),
        [Node::Repeat(level, End::File(_) | End::Line(..), body), rest @ ..] if rest.len() <= 1 => {
            (*level, body)
        }
        _ => return None,
    };
    let is_own_count =
        |var: VarId| spec.vars[var].is_number() && spec.vars[var].level == level && spec.is_count(var);
    (body.len() > 1 && (0..spec.vars.len()).any(is_own_count)).then_some(level)
}

/// Every pair of two different items, both ways round.
pub fn ordered_pairs<T: Copy + PartialEq>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().flat_map(|&a| items.iter().map(move |&b| (a, b))).filter(|(a, b)| a != b)
}

/// `name + plus`, as one would write it.
pub fn offset(name: &str, plus: i128) -> String {
    match plus {
        0 => name.to_owned(),
        1.. => format!("{name} + {plus}"),
        _ => format!("{name} - {}", -plus),
    }
}
