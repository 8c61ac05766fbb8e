//! Expressions with their names resolved. Counts, conditions and rules are all made of these.

use std::sync::Arc;

use num_bigint::BigInt;

use super::domain::Domain;
use super::functions::Function;
use super::operator::{Op, narrowed};
use super::table::{LevelId, VarId};

/// The rows of `level` that lie in one row of `scope`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Run {
    pub level: LevelId,
    pub scope: LevelId,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Number(i128),
    Huge(Arc<BigInt>),
    /// For a string, its length.
    Var(VarId),
    /// The number that these letters spell.
    Digits(VarId),
    /// The string of these letters, as an argument of a function.
    Word(VarId),
    /// Whether the string of these letters is one of the sorted words.
    WordIn(VarId, Arc<[Vec<i128>]>),
    /// -1, 0 or 1, as the first string comes before, with or after the second.
    WordOrder(VarId, VarId),
    Index(Run),
    Previous(Box<Expr>, Run),
    /// The total of the run up to and with this row.
    Running(Box<Expr>, Run),
    Sum(Box<Expr>, Run),
    /// The value at these places, from 1, of the name's innermost levels.
    At(VarId, Vec<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// The first, which is absent unless the second holds.
    When(Box<Expr>, Box<Expr>),
    In(Box<Expr>, Arc<Domain>),
    /// The second number of the last pair whose first is at most the expression.
    Steps(Box<Expr>, Arc<[(i128, i128)]>),
    Call(Arc<Call>),
}

/// A function of whole runs.
#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    pub function: &'static Function,
    /// Each with the level whose rows it is taken at.
    pub runs: Vec<(Expr, LevelId)>,
    /// Taken once for the run. A graph's first two are its first and its last vertex.
    pub numbers: Vec<Expr>,
    pub scope: LevelId,
}

impl From<BigInt> for Expr {
    fn from(value: BigInt) -> Self {
        narrowed(&value).map_or_else(|_| Self::Huge(value.into()), Self::Number)
    }
}

impl Expr {
    pub fn constant(&self) -> Option<BigInt> {
        match self {
            Self::Number(value) => Some((*value).into()),
            Self::Huge(value) => Some(BigInt::clone(value)),
            _ => None,
        }
    }

    /// `self op other`, worked out as far as it is constant.
    pub fn with(self, op: Op, other: Self) -> Self {
        if let Some(Ok(value)) = self.constant().zip(other.constant()).map(|(a, b)| op.apply_to_big(a, b)) {
            return value.into();
        }
        match (op, self, other) {
            (Op::Add | Op::Subtract, same, Self::Number(0))
            | (Op::Multiply | Op::Divide, same, Self::Number(1))
            | (Op::Multiply, Self::Number(1), same) => same,
            (Op::Subtract, a, Self::Number(b)) => a.plus(-b),
            (Op::Add, Self::Number(a), b) => b.plus(a),
            (Op::Add, Self::Binary(Op::Add, a, b), c @ Self::Number(_)) if b.constant().is_some() => {
                a.with(Op::Add, b.with(Op::Add, c))
            }
            (op, a, b) => Self::Binary(op, a.into(), b.into()),
        }
    }

    pub fn plus(self, constant: i128) -> Self {
        self.with(Op::Add, Self::Number(constant))
    }

    pub fn at_most(self, other: Self) -> Self {
        self.with(Op::AtMost, other)
    }

    pub fn equals(self, constant: i128) -> Self {
        self.with(Op::Equal, Self::Number(constant))
    }

    pub fn when(self, condition: Option<Self>) -> Self {
        match condition {
            Some(condition) => Self::When(self.into(), condition.into()),
            None => self,
        }
    }

    /// Itself without its `if`s, and all their conditions as one.
    pub fn unconditional(&self) -> (&Self, Option<Self>) {
        let Self::When(inner, condition) = self else { return (self, None) };
        let (inner, further) = inner.unconditional();
        (inner, both(Some(Self::clone(condition)), further))
    }

    /// Itself as `rest + constant`.
    pub fn offset(&self) -> (&Self, i128) {
        match self {
            Self::Binary(Op::Add, rest, constant) if let Self::Number(constant) = **constant => {
                (rest, constant)
            }
            _ => (self, 0),
        }
    }

    /// Itself as `var * times + plus`.
    pub fn linear(&self) -> Option<(VarId, i128, i128)> {
        match self.offset() {
            (Self::Var(var), plus) => Some((*var, 1, plus)),
            (Self::Binary(Op::Multiply, a, b), plus) => match (&**a, &**b) {
                (Self::Var(var), Self::Number(times)) | (Self::Number(times), Self::Var(var)) => {
                    Some((*var, *times, plus))
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Previous(of, _)
            | Self::Running(of, _)
            | Self::Sum(of, _)
            | Self::In(of, _)
            | Self::Steps(of, _) => vec![of],
            Self::Binary(_, a, b) | Self::When(a, b) => vec![a, b],
            Self::At(_, places) => places.iter().collect(),
            Self::Call(call) => call.runs.iter().map(|run| &run.0).chain(&call.numbers).collect(),
            _ => Vec::new(),
        }
    }

    /// Itself and everything within it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.parts().into_iter().flat_map(Self::all)).collect()
    }

    pub fn vars(&self) -> Vec<VarId> {
        let own = |expr: &Self| match *expr {
            Self::Var(var)
            | Self::Digits(var)
            | Self::Word(var)
            | Self::WordIn(var, _)
            | Self::At(var, _) => vec![var],
            Self::WordOrder(a, b) => vec![a, b],
            _ => Vec::new(),
        };
        self.all().into_iter().flat_map(own).collect()
    }

    pub fn mentions(&self, var: VarId) -> bool {
        self.vars().contains(&var)
    }

    /// With each part for which `change` has a replacement replaced. It does not reach into runs.
    pub fn replace(&self, change: &dyn Fn(&Self) -> Option<Self>) -> Self {
        change(self).unwrap_or_else(|| match self {
            Self::Binary(op, a, b) => a.replace(change).with(*op, b.replace(change)),
            Self::When(a, b) => a.replace(change).when(Some(b.replace(change))),
            Self::In(of, domain) => Self::In(of.replace(change).into(), domain.clone()),
            Self::Steps(of, steps) => Self::Steps(of.replace(change).into(), steps.clone()),
            _ => self.clone(),
        })
    }

    /// The conditions that it comes to, each as simple as it can be made.
    pub fn conditions(self) -> Vec<Self> {
        let each = |a: Self, b: Self| [a.conditions(), b.conditions()].concat();
        match self {
            Self::Binary(Op::And, a, b) => each(*a, *b),
            Self::When(inner, condition) => {
                inner.conditions().into_iter().map(|each| each.when(Some(Self::clone(&condition)))).collect()
            }
            Self::Binary(Op::AtMost, low, high) => match (*low, *high) {
                (Self::Binary(Op::Max, a, b), high) => each(a.at_most(high.clone()), b.at_most(high)),
                (low, Self::Binary(Op::Min, a, b)) => each(low.clone().at_most(*a), low.at_most(*b)),
                (Self::Binary(Op::Distance, a, b), high) => each(
                    Self::clone(&a).at_most(Self::clone(&b).with(Op::Add, high.clone())),
                    b.with(Op::Subtract, high).at_most(*a),
                ),
                (low, high) => vec![low.at_most(high)],
            },
            other => vec![other],
        }
    }
}

/// Both conditions, of which either may be missing.
pub fn both(a: Option<Expr>, b: Option<Expr>) -> Option<Expr> {
    a.into_iter().chain(b).reduce(|a, b| if a == b { a } else { a.with(Op::And, b) })
}
