//! The value of an expression at a place in a table.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use num_bigint::BigInt;

use super::expr::{Call, Expr, Run};
use super::functions::{Args, Body, Takes};
use super::model::{Spec, text_of};
use super::operator::{Gap, Op, narrowed};
use super::table::{ABSENT, LevelId, Place, Table, VarId};

type Outcome = Result<i128, Gap>;

/// It remembers what it worked out over whole runs, so those must not change while it is in use.
pub struct Evaluator<'a> {
    spec: &'a Spec,
    /// By the address of the expression: the last row that it was worked out for, and the result.
    known: RefCell<Vec<(usize, usize, Known)>>,
    /// The row that broke the last promise that was broken.
    pub culprit: Cell<Option<Place>>,
}

#[derive(Clone)]
enum Known {
    One(Outcome),
    Each(Rc<[i128]>),
}

/// The arguments of a call in one run, and where they came from.
pub struct Gathered<'t> {
    pub args: Args,
    /// For each column, the row of each value.
    pub rows: Vec<Vec<u32>>,
    /// A string stands in its column as its place in this sorted list.
    pub words: Vec<&'t [i128]>,
}

impl<'a> Evaluator<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        Self { spec, known: RefCell::default(), culprit: Cell::default() }
    }

    /// For when the table has changed.
    pub fn forget(&self) {
        self.known.borrow_mut().clear();
    }

    /// Whether a rule is kept, or skipped.
    pub fn holds(&self, table: &Table, condition: &Expr, at: Place) -> bool {
        self.value(table, condition, at).map_or_else(|gap| gap != Gap::Undefined, |truth| truth != 0)
    }

    /// Whether something that is there only on a condition is there.
    pub fn is_present(&self, table: &Table, presence: Option<&Expr>, at: Place) -> bool {
        presence.is_none_or(|presence| self.value(table, presence, at).is_ok_and(|truth| truth != 0))
    }

    /// `at` is in the expression's own level, or deeper.
    #[inline]
    pub fn value(&self, table: &Table, expr: &Expr, at: Place) -> Outcome {
        match expr {
            Expr::Number(value) => Ok(*value),
            Expr::Var(var) => present(table.get(*var, table.up(at, self.spec.vars[*var].level).row)),
            // Most conditions compare two plain values.
            Expr::Binary(op @ (Op::AtMost | Op::Equal | Op::Differ), a, b)
                if let (Some(a), Some(b)) = (self.plain(table, a, at), self.plain(table, b, at)) =>
            {
                op.apply(present(a)?, present(b)?)
            }
            _ => self.compound(table, expr, at),
        }
    }

    #[inline]
    fn plain(&self, table: &Table, expr: &Expr, at: Place) -> Option<i128> {
        match expr {
            Expr::Number(value) => Some(*value),
            Expr::Var(var) => Some(table.get(*var, table.up(at, self.spec.vars[*var].level).row)),
            _ => None,
        }
    }

    fn compound(&self, table: &Table, expr: &Expr, at: Place) -> Outcome {
        let value = |expr: &Expr| self.value(table, expr, at);
        match expr {
            Expr::Number(_) | Expr::Var(_) => value(expr),
            Expr::Binary(Op::And, a, b) => Ok((value(a)? != 0 && value(b)? != 0).into()),
            Expr::Binary(Op::Or, a, b) => Ok((value(a)? != 0 || value(b)? != 0).into()),
            Expr::Binary(op, a, b) => match value(a).and_then(|a| op.apply(a, value(b)?)) {
                Err(Gap::Overflow) => narrowed(&self.big(table, expr, at)?),
                outcome => outcome,
            },
            Expr::When(inner, condition) => {
                if value(condition)? != 0 {
                    value(inner)
                } else {
                    Err(Gap::Absent)
                }
            }
            Expr::In(of, domain) => match value(of) {
                Err(Gap::Overflow) => Ok(0),
                outcome => Ok(domain.has(outcome?).into()),
            },
            Expr::Huge(_) | Expr::Digits(_) => narrowed(&self.big(table, expr, at)?),
            Expr::Word(letters) => self.word(table, *letters, at).map(|_| 0),
            Expr::WordIn(letters, words) => {
                let word = self.word(table, *letters, at)?;
                Ok(words.binary_search_by(|known| known[..].cmp(word)).is_ok().into())
            }
            Expr::WordOrder(a, b) => Ok(self.word(table, *a, at)?.cmp(self.word(table, *b, at)?) as i128),
            Expr::Index(run) => Ok((table.up(at, run.level).row - rows(table, *run, at).start + 1) as i128),
            Expr::Previous(of, run) => self.value(table, of, previous(table, *run, at)?),
            Expr::At(var, places) => {
                let levels: Vec<LevelId> =
                    self.spec.outwards(self.spec.vars[*var].level).take(places.len() + 1).collect();
                let mut place = table.up(at, levels[places.len()]);
                for (index, &level) in places.iter().zip(levels.iter().rev().skip(1)) {
                    let index = usize::try_from(value(index)? - 1).map_err(|_| Gap::Absent)?;
                    place = Place { level, row: table.within(place, level).nth(index).ok_or(Gap::Absent)? };
                }
                present(table.get(*var, place.row))
            }
            Expr::Steps(of, steps) => {
                let of = value(of)?;
                steps[..steps.partition_point(|step| step.0 <= of)]
                    .last()
                    .map(|step| step.1)
                    .ok_or(Gap::Undefined)
            }
            Expr::Running(of, run) => self.running(table, expr, of, *run, at),
            Expr::Sum(of, run)
                if let Expr::Binary(Op::Equal, a, b) = &**of
                    && let (&Expr::Var(var), Expr::Number(symbol)) = (&**a, &**b)
                    && self.spec.vars[var].level == run.level =>
            {
                let count = || {
                    Known::One(Ok(table
                        .slice(var, rows(table, *run, at))
                        .iter()
                        .filter(|value| *value == symbol)
                        .count() as i128))
                };
                self.remembered(expr, table.up(at, run.scope).row, count).at(0)
            }
            Expr::Sum(of, run) => {
                let add =
                    |sum, row| Op::Add.apply(sum, self.or_zero(table, of, Place { level: run.level, row })?);
                let sum = || Known::One(rows(table, *run, at).try_fold(0, add));
                self.remembered(expr, table.up(at, run.scope).row, sum).at(0)
            }
            Expr::Call(call) => {
                let scope = table.up(at, call.scope);
                match self.remembered(expr, scope.row, || self.call(table, call, scope)) {
                    Known::One(outcome) => outcome,
                    each => {
                        each.at(table.up(at, call.runs[0].1).row - table.within(scope, call.runs[0].1).start)
                    }
                }
            }
        }
    }

    fn big(&self, table: &Table, expr: &Expr, at: Place) -> Result<BigInt, Gap> {
        let big = |expr: &Expr| self.big(table, expr, at);
        match expr {
            Expr::Huge(value) => Ok(BigInt::clone(value)),
            Expr::Digits(letters) => {
                text_of(self.word(table, *letters, at)?).parse().map_err(|_| Gap::Undefined)
            }
            Expr::Binary(op, a, b) if !matches!(op, Op::And | Op::Or) => op.apply_to_big(big(a)?, big(b)?),
            _ => match (self.value(table, expr, at), expr) {
                (Err(Gap::Overflow), Expr::When(inner, _)) => big(inner),
                (Err(Gap::Overflow), Expr::Previous(of, run)) => {
                    self.big(table, of, previous(table, *run, at)?)
                }
                (Err(Gap::Overflow), Expr::Sum(of, run)) => {
                    let each =
                        rows(table, *run, at).map(|row| self.big(table, of, Place { level: run.level, row }));
                    each.filter(|term| *term != Err(Gap::Absent)).sum()
                }
                (Err(Gap::Overflow), _) => Err(Gap::Undefined),
                (outcome, _) => outcome.map(BigInt::from),
            },
        }
    }

    fn or_zero(&self, table: &Table, expr: &Expr, at: Place) -> Outcome {
        self.value(table, expr, at).or_else(|gap| if gap == Gap::Absent { Ok(0) } else { Err(gap) })
    }

    /// What is remembered leaves out the row itself, for which the generator may still be trying values.
    fn running(&self, table: &Table, expr: &Expr, of: &Expr, run: Run, at: Place) -> Outcome {
        let (start, here) = (rows(table, run, at).start, table.up(at, run.level));
        let add = |sum, row| Op::Add.apply(sum, self.or_zero(table, of, Place { row, ..here })?);
        let (from, sum) = match self.recall(expr) {
            Some((row, known)) if (start..=here.row).contains(&row) => (row, known.at(0)?),
            _ => (start, 0),
        };
        add(
            self.remembered(expr, here.row, || Known::One((from..here.row).try_fold(sum, add))).at(0)?,
            here.row,
        )
    }

    fn recall(&self, expr: &Expr) -> Option<(usize, Known)> {
        let address = std::ptr::from_ref(expr).addr();
        self.known.borrow().iter().find(|known| known.0 == address).map(|known| (known.1, known.2.clone()))
    }

    fn remembered(&self, expr: &Expr, row: usize, work_out: impl FnOnce() -> Known) -> Known {
        if let Some((_, known)) = self.recall(expr).filter(|known| known.0 == row) {
            return known;
        }
        let (address, result) = (std::ptr::from_ref(expr).addr(), work_out());
        let mut known = self.known.borrow_mut();
        known.retain(|known| known.0 != address);
        known.push((address, row, result.clone()));
        result
    }

    pub fn word<'t>(&self, table: &'t Table, letters: VarId, at: Place) -> Result<&'t [i128], Gap> {
        let level = self.spec.vars[letters].level;
        let owner = table.up(at, self.spec.parent(level));
        // A string comes right before its letters.
        present(table.get(letters - 1, owner.row))?;
        Ok(table.slice(letters, table.within(owner, level)))
    }

    fn call(&self, table: &Table, call: &Call, scope: Place) -> Known {
        let Gathered { args, rows, .. } = match self.gather(table, call, scope) {
            Ok(gathered) => gathered,
            Err(gap) => return Known::One(Err(if gap == Gap::Absent { gap } else { Gap::Undefined })),
        };
        match call.function.body {
            Body::Figure(figure) => Known::One(figure(&args).ok_or(Gap::Absent)),
            Body::Each(each) => {
                let all = table.within(scope, call.runs[0].1);
                let mut values = vec![ABSENT; all.len()];
                rows[0]
                    .iter()
                    .zip(each(&args))
                    .for_each(|(&row, value)| values[row as usize - all.start] = value);
                Known::Each(values.into())
            }
            Body::Promise(first_breach) => {
                let breach = first_breach(&args);
                let row = breach.and_then(|index| rows[0].get(index));
                self.culprit.set(row.map(|&row| Place { level: call.runs[0].1, row: row as usize }));
                Known::One(Ok(breach.is_none().into()))
            }
        }
    }

    pub fn gather<'t>(&self, table: &'t Table, call: &Call, scope: Place) -> Result<Gathered<'t>, Gap> {
        let places = |level| table.within(scope, level).map(move |row| Place { level, row });
        let mut words = Vec::new();
        for (expr, level) in &call.runs {
            if let (Expr::Word(letters), _) = expr.unconditional() {
                words.extend(places(*level).filter_map(|at| self.word(table, *letters, at).ok()));
            }
        }
        words.sort_unstable();
        words.dedup();
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        for (expr, level) in &call.runs {
            let (inner, _) = expr.unconditional();
            let cell = |at| match (self.value(table, expr, at), inner) {
                (Err(Gap::Absent), _) => Ok(ABSENT),
                (Ok(_), Expr::Word(letters)) => {
                    let word = self.word(table, *letters, at)?;
                    Ok(words.partition_point(|&known| known < word) as i128)
                }
                (outcome, _) => outcome,
            };
            let all = table.within(scope, *level);
            columns.push(match expr {
                Expr::Var(var)
                    if self.spec.vars[*var].level == *level && table.columns[*var].len() >= all.end =>
                {
                    table.slice(*var, all.clone()).to_vec()
                }
                _ => places(*level).map(cell).collect::<Result<Vec<_>, _>>()?,
            });
            rows.push((all.start as u32..all.end as u32).collect::<Vec<_>>());
        }
        call.function.takes.drop_absent(&mut columns, &mut rows);
        let numbers =
            call.numbers.iter().map(|number| self.value(table, number, scope)).collect::<Result<_, _>>()?;
        let width = match call.function.takes {
            Takes::Grid => {
                self.width(table, call.runs[0].1, scope).filter(|width| columns[0].len() % width == 0)
            }
            _ => Some(0),
        };
        Ok(Gathered { args: Args { columns, numbers, width: width.ok_or(Gap::Undefined)? }, rows, words })
    }

    /// The width of a grid, and at least 1. `None` if its rows differ.
    fn width(&self, table: &Table, level: LevelId, scope: Place) -> Option<usize> {
        let lines = self.spec.parent(level);
        let mut widths =
            table.within(scope, lines).map(|row| table.within(Place { level: lines, row }, level).len());
        let first = widths.next().unwrap_or(0);
        widths.all(|width| width == first).then_some(first.max(1))
    }
}

impl Known {
    fn at(&self, index: usize) -> Outcome {
        match self {
            Self::One(outcome) => *outcome,
            Self::Each(values) => present(values[index]),
        }
    }
}

fn present(value: i128) -> Outcome {
    if value == ABSENT { Err(Gap::Absent) } else { Ok(value) }
}

/// The rows of the run that `at` lies in.
fn rows(table: &Table, run: Run, at: Place) -> std::ops::Range<usize> {
    table.within(table.up(at, run.scope), run.level)
}

fn previous(table: &Table, run: Run, at: Place) -> Result<Place, Gap> {
    let here = table.up(at, run.level);
    (here.row > rows(table, run, at).start).then(|| Place { row: here.row - 1, ..here }).ok_or(Gap::Absent)
}
