//! Turns what is written into an expression: names, arithmetic and comparisons.

use std::sync::Arc;

use num_bigint::BigInt;

use super::lexer::Line;
use super::syntax::{Ast, Parsed, Span, Syntax};
use crate::input::domain::{Class, Domain};
use crate::input::expr::{Expr, Run, both};
use crate::input::functions::{self, Body};
use crate::input::model::{Form, Kind, Spec, letters_of};
use crate::input::operator::Op;
use crate::input::table::{LevelId, VarId};
use crate::text::{ParseError, quote};

const MAX_PLACES: u32 = 72;

#[derive(Clone)]
pub enum Term {
    /// In units of its last decimal place, and how many places it has.
    Number(Expr, u32),
    /// A string of the test, by its letters.
    Word(VarId),
    Text(String),
}

pub struct Compiler<'a> {
    pub spec: &'a Spec,
    pub line: &'a Line,
    /// The rule's own `per`, while no function of a run encloses the place at hand.
    pub per: Option<&'a Ast>,
    /// The runs that the rule's `per` sets, or would set.
    pub runs: Vec<Run>,
}

/// Offers the known name that is most like `name`.
pub fn likely_name<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let (name, stem) = (name.to_lowercase(), name.split('_').next().unwrap_or_default().to_lowercase());
    let distance = |known: &str| {
        if known.to_lowercase() == stem {
            0
        } else {
            strsim::damerau_levenshtein(&name, &known.to_lowercase())
        }
    };
    let near = known
        .filter(|_| name.len() < 64)
        .map(|known| (distance(known), known))
        .filter(|near| near.0 * 3 <= name.len());
    near.min().map(|near| format!("write `{}`", near.1))
}

fn scaled(expr: Expr, places: u32) -> Expr {
    expr.with(Op::Multiply, BigInt::from(10).pow(places).into())
}

impl<'a> Compiler<'a> {
    pub fn new(spec: &'a Spec, line: &'a Line) -> Self {
        Self { spec, line, per: None, runs: Vec::new() }
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> ParseError {
        self.line.at(span).error(message)
    }

    pub fn quoted(&self, ast: &Ast) -> String {
        quote(self.line.source(ast.span))
    }

    pub fn level(&self, expr: &Expr, span: Span) -> Parsed<LevelId> {
        self.spec.level_of(expr).ok_or_else(|| {
            self.error(
                span,
                "these names lie in different lists or repeats, so their values cannot be paired",
            )
            .with_help(
                "compare with a figure of one of them, such as `max(a)`, or pick a value, as in `a[i]`",
            )
        })
    }

    pub fn number(&mut self, ast: &Ast) -> Parsed<(Expr, u32)> {
        match self.term(ast)? {
            Term::Number(expr, places) => Ok((expr, places)),
            _ => Err(self
                .error(ast.span, format!("{} is a string, and a number is needed", self.quoted(ast)))
                .with_help("`len(s)` is its length")),
        }
    }

    pub fn integer(&mut self, ast: &Ast) -> Parsed<Expr> {
        match self.number(ast)? {
            (expr, 0) => self.level(&expr, ast.span).map(|_| expr),
            _ => Err(self.error(ast.span, format!("{} is not a whole number", self.quoted(ast)))),
        }
    }

    pub fn condition(&mut self, ast: &Ast) -> Parsed<Expr> {
        let (expr, _) = self.number(ast)?;
        let is_truth = match &ast.form {
            Syntax::Chain(..) | Syntax::In(..) | Syntax::Not(_) | Syntax::Binary(Op::And | Op::Or, ..) => {
                true
            }
            Syntax::If(inner, _) => return self.condition(inner).map(|_| expr),
            Syntax::Call(name, ..) => {
                let is_promise =
                    functions::find(name).is_some_and(|function| matches!(function.body, Body::Promise(_)));
                is_promise || name == "avoids" || name.parse::<Class>().is_ok()
            }
            _ => false,
        };
        if !is_truth {
            let help = "compare it with something, as in `1 <= n <= 100`; the layout has no empty line in it";
            return Err(self
                .error(ast.span, format!("{} is a value, and not a condition", self.quoted(ast)))
                .with_help(help));
        }
        Ok(expr)
    }

    pub fn term(&mut self, ast: &Ast) -> Parsed<Term> {
        let truth = |expr| Term::Number(expr, 0);
        Ok(match &ast.form {
            Syntax::Number(digits, places) => Term::Number(digits.clone().into(), *places),
            Syntax::Text(text) => Term::Text(text.clone()),
            Syntax::Name(name) => self.named(name, ast.span)?,
            Syntax::Call(name, arguments, per) => self.call(name, arguments, per.as_deref(), ast.span)?,
            Syntax::At(..) => self.element(ast)?,
            Syntax::Binary(op @ (Op::And | Op::Or), a, b) => {
                truth(self.condition(a)?.with(*op, self.condition(b)?))
            }
            Syntax::Binary(op, a, b) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                self.arithmetic(*op, a, b, ast.span)?
            }
            Syntax::Not(inner) => truth(match self.condition(inner)? {
                Expr::In(of, domain) if domain.modulus == 1 && domain.class.is_none() => {
                    Expr::In(of, domain.complement().into())
                }
                other => other.equals(0),
            }),
            Syntax::If(value, condition) => match (self.term(value)?, self.condition(condition)?) {
                (Term::Number(expr, places), condition) => Term::Number(expr.when(Some(condition)), places),
                (Term::Word(letters), condition) => truth(Expr::Word(letters).when(Some(condition))),
                (Term::Text(_), _) => return Err(self.error(value.span, "a quoted word cannot have an `if`")),
            },
            Syntax::Chain(groups, signs) => truth(self.chain(groups, signs, ast.span)?),
            Syntax::In(terms, whole) => {
                let each =
                    terms.iter().map(|term| self.membership(term, whole)).collect::<Parsed<Vec<Expr>>>()?;
                truth(all(each))
            }
            Syntax::Alphabet(_) | Syntax::Set(_) | Syntax::Range(..) => {
                return Err(self
                    .error(ast.span, "this is not one value")
                    .with_help("write `x in {1, 2}` or `1 <= x <= n`"));
            }
        })
    }

    fn named(&self, name: &str, span: Span) -> Parsed<Term> {
        let spec = self.spec;
        if let Some((id, var)) = spec.vars.iter().enumerate().find(|(_, var)| var.name == name) {
            return Ok(match var.kind {
                Kind::Text { letters, form: Form::Number(..) } => Term::Number(Expr::Digits(letters), 0),
                Kind::Text { letters, .. } => Term::Word(letters),
                _ => Term::Number(Expr::Var(id), var.places()),
            });
        }
        let level = spec.levels.iter().position(|level| level.index_names.iter().any(|own| own == name));
        level.map(|level| Term::Number(Expr::Index(spec.own_run(level)), 0)).ok_or_else(|| {
            let help = likely_name(name, spec.vars.iter().map(|var| var.name.as_str()));
            self.error(span, format!("the layout has no {} before this", quote(name)))
                .with_help(help.unwrap_or("add it to the layout".into()))
        })
    }

    /// `a[i]`, `s[1]` or `row[r][c]`.
    fn element(&mut self, ast: &Ast) -> Parsed<Term> {
        let (mut base, mut places) = (ast, Vec::new());
        while let Syntax::At(inner, place) = &base.form {
            places.insert(0, self.integer(place)?);
            base = inner;
        }
        match self.term(base)? {
            Term::Word(var) | Term::Number(Expr::Var(var) | Expr::Digits(var), _)
                if places.len() <= self.spec.depth(var) =>
            {
                Ok(Term::Number(Expr::At(var, places), self.spec.vars[var].places()))
            }
            _ => {
                Err(self.error(base.span, format!("{} is not a list with so many places", self.quoted(base))))
            }
        }
    }

    pub fn arithmetic(
        &self,
        op: Op,
        (a, of_a): (Expr, u32),
        (b, of_b): (Expr, u32),
        span: Span,
    ) -> Parsed<Term> {
        let most = of_a.max(of_b);
        let (mut expr, mut places) = match (op, &a, &b) {
            (Op::Multiply, ..) => (a.with(op, b), of_a + of_b),
            (Op::Power, Expr::Number(10), &Expr::Number(power @ -36..0)) if most == 0 => {
                (Expr::Number(1), -power as u32)
            }
            (Op::Power, _, &Expr::Number(power @ 0..=36)) if of_b == 0 => {
                (a.with(op, b), of_a * power as u32)
            }
            (Op::Power, ..) if most > 0 => {
                return Err(self.error(span, "a real number can only be raised to a small whole power"));
            }
            _ => (
                scaled(a, most - of_a).with(op, scaled(b, most - of_b)),
                if op == Op::Divide { 0 } else { most },
            ),
        };
        if places > MAX_PLACES
            || expr.vars().is_empty()
                && expr.constant().is_none()
                && self.spec.is_fixed_in(&expr, 0)
                && expr.all().len() == 3
        {
            return Err(self.error(span, "this has no value, or has more than 100,000 digits or 72 decimals"));
        }
        while let (Expr::Number(value), 1..) = (&expr, places)
            && value % 10 == 0
        {
            (expr, places) = (Expr::Number(value / 10), places - 1);
        }
        Ok(Term::Number(expr, places))
    }

    fn chain(&mut self, groups: &[Vec<Ast>], signs: &[&str], span: Span) -> Parsed<Expr> {
        let mut terms = Vec::new();
        for group in groups {
            terms.push(group.iter().map(|term| self.term(term)).collect::<Parsed<Vec<Term>>>()?);
        }
        let mut conditions = Vec::new();
        for (link, sign) in signs.iter().enumerate() {
            for (a, b) in terms[link].iter().flat_map(|a| terms[link + 1].iter().map(move |b| (a, b))) {
                let condition = self.compare(a.clone(), sign, b.clone(), span)?;
                let level = self.level(&condition, span)?;
                // The whole chain is skipped for a line that lacks one of its names.
                let others = terms[..link]
                    .iter()
                    .chain(&terms[link + 2..])
                    .filter_map(|group| self.presence(group, level));
                let own = [a, b].map(|term| self.presence(std::slice::from_ref(term), level));
                conditions.push(condition.when(
                    others.filter(|other| !own.contains(&Some(other.clone()))).map(Some).fold(None, both),
                ));
            }
        }
        if conditions.len() > 256 {
            return Err(self
                .error(span, "this comes to more than 256 comparisons")
                .with_help("split it into several rules"));
        }
        Ok(all(conditions))
    }

    /// When a row of `level` has one of these terms. `None` if it always does.
    fn presence(&self, group: &[Term], level: LevelId) -> Option<Expr> {
        let of_term = |term: &Term| {
            let Term::Number(expr, _) = term else { return None };
            let vars = expr
                .vars()
                .into_iter()
                .map(|var| &self.spec.vars[var])
                .filter(|var| self.spec.encloses(var.level, level));
            vars.map(|var| var.presence.clone()).fold(None, both)
        };
        group
            .iter()
            .map(of_term)
            .collect::<Option<Vec<Expr>>>()?
            .into_iter()
            .reduce(|a, b| if a == b { a } else { a.with(Op::Or, b) })
    }

    pub fn compare(&self, a: Term, sign: &str, b: Term, span: Span) -> Parsed<Expr> {
        let (a, b) = match (a, b) {
            (Term::Number(a, of_a), Term::Number(b, of_b)) => {
                (scaled(a, of_b.saturating_sub(of_a)), scaled(b, of_a.saturating_sub(of_b)))
            }
            (Term::Word(a), Term::Word(b)) => (Expr::WordOrder(a, b), Expr::Number(0)),
            (Term::Word(word), Term::Text(text)) | (Term::Text(text), Term::Word(word))
                if ["=", "!="].contains(&sign) =>
            {
                let is_it = Expr::WordIn(word, [letters_of(&text)].into());
                return Ok(if sign == "=" { is_it } else { is_it.equals(0) });
            }
            (Term::Number(a, _), Term::Text(text)) => {
                self.symbol(&text, &a, span).map(|b| (a, Expr::Number(b)))?
            }
            (Term::Text(text), Term::Number(b, _)) => (Expr::Number(self.symbol(&text, &b, span)?), b),
            _ => {
                let help = "`len(s)` is a string's length, and `s[1]` its first character";
                return Err(self.error(span, "a string cannot be compared like this").with_help(help));
            }
        };
        let (a, b) = if sign.starts_with('>') || !sign.starts_with('<') && a.constant().is_some() {
            (b, a)
        } else {
            (a, b)
        };
        Ok(match sign {
            "=" => a.with(Op::Equal, b),
            "!=" => a.with(Op::Differ, b),
            "<=" | ">=" => a.at_most(b),
            _ if a.constant().is_some() => a.plus(1).at_most(b),
            _ => a.at_most(b.plus(-1)),
        })
    }

    /// The value that a quoted word has beside `other`: a character, or the first word of a line of a `one of`.
    fn symbol(&self, text: &str, other: &Expr, span: Span) -> Parsed<i128> {
        let meaning = |var: VarId| match (&self.spec.vars[var].kind, &letters_of(text)[..]) {
            (Kind::Letter, &[letter]) => Some(letter),
            (Kind::Tag(options), _) => options.iter().find(|option| option.1 == text).map(|option| option.0),
            _ => None,
        };
        other.vars().into_iter().find_map(meaning).ok_or_else(|| {
            self.error(span, format!("{} is no character or word that the other side can be", quote(text)))
                .with_help(
                    "a name becomes a string by a rule such as `s in [a-z]` or `s in {\"add\", \"del\"}`",
                )
        })
    }

    fn membership(&mut self, part: &Ast, whole: &Ast) -> Parsed<Expr> {
        let form = |letters| self.spec.string_of(letters).map(|string| string.1);
        Ok(match (self.term(part)?, &whole.form) {
            // The reader sees to these.
            (Term::Word(letters), Syntax::Alphabet(own))
                if form(letters) == Some(&Form::Alphabet(own.clone().into())) =>
            {
                Expr::Number(1)
            }
            (Term::Word(letters), Syntax::Alphabet(own)) => {
                Expr::In(Expr::Var(letters).into(), own.clone().into())
            }
            (Term::Number(letter, _), Syntax::Alphabet(own)) => Expr::In(letter.into(), own.clone().into()),
            (Term::Word(letters), Syntax::Set(members)) => {
                let mut words = Vec::new();
                for member in members {
                    let Syntax::Text(word) = &member.form else {
                        return Err(self.error(member.span, "a word goes in quotes"));
                    };
                    words.push(letters_of(word));
                }
                words.sort_unstable();
                words.dedup();
                let words: Arc<[Vec<i128>]> = words.into();
                if form(letters) == Some(&Form::Words(words.clone())) {
                    Expr::Number(1)
                } else {
                    Expr::WordIn(letters, words)
                }
            }
            (Term::Number(expr, places), Syntax::Set(members)) => {
                let (mut values, mut others) = (Vec::new(), Vec::new());
                for member in members {
                    let term = self.term(member)?;
                    match self.compare(Term::Number(expr.clone(), places), "=", term, member.span)? {
                        Expr::Binary(_, ref own, ref value)
                            if let (true, &Expr::Number(value)) = (**own == expr, &**value) =>
                        {
                            values.push(value)
                        }
                        _ if others.len() == 32 => {
                            return Err(self.error(member.span, "more than 32 of these are not constants"));
                        }
                        other => others.push(other),
                    }
                }
                others
                    .into_iter()
                    .fold(Expr::In(expr.into(), Domain::of_values(values).into()), |a, b| a.with(Op::Or, b))
            }
            _ => match self.call(
                "member",
                &[part.clone(), whole.clone()],
                None,
                (part.span.0, whole.span.1),
            )? {
                Term::Number(expr, _) => expr,
                _ => Expr::Number(0),
            },
        })
    }
}

pub fn all(conditions: Vec<Expr>) -> Expr {
    conditions.into_iter().reduce(|a, b| a.with(Op::And, b)).unwrap_or(Expr::Number(1))
}
