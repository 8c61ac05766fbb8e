//! Turns a call of a function into an expression, and finds the run that it is about.

use std::str::FromStr;

use strum::VariantNames;

use super::syntax::{Ast, Parsed, Span, Syntax};
use super::terms::{Compiler, Term, all, likely_name};
use crate::input::bounds::Side;
use crate::input::domain::{Class, Domain};
use crate::input::expr::{Call, Expr, Run};
use crate::input::functions::{self, Body, Function, Takes};
use crate::input::model::letters_of;
use crate::input::operator::Op;
use crate::input::table::{FILE, LevelId};
use crate::text::{count, quote};

/// Those that are not in `functions`, since they need no whole run at once.
const OTHERS: [&str; 11] =
    ["abs", "len", "chars", "index", "prev", "running", "sum", "count", "steps", "decimals", "avoids"];

/// A function's arguments, and the level whose rows they are gathered in.
struct Arguments {
    runs: Vec<(Expr, LevelId)>,
    places: u32,
    scope: LevelId,
}

impl Compiler<'_> {
    pub fn call(&mut self, name: &str, arguments: &[Ast], per: Option<&Ast>, span: Span) -> Parsed<Term> {
        let whole = |expr| Ok(Term::Number(expr, 0));
        match (name, arguments) {
            ("abs" | "len", [string]) if let Term::Word(letters) = self.term(string)? => {
                whole(Expr::Var(letters - 1))
            }
            ("abs", [number]) => {
                let (expr, places) = self.number(number)?;
                Ok(Term::Number(
                    match expr {
                        Expr::Binary(Op::Subtract, a, b) => a.with(Op::Distance, *b),
                        _ => expr.with(Op::Distance, Expr::Number(0)),
                    },
                    places,
                ))
            }
            ("chars", [string]) => match self.term(string)? {
                Term::Word(letters) | Term::Number(Expr::Digits(letters), _) => whole(Expr::Var(letters)),
                _ => Err(self.error(string.span, format!("{} is not a string", self.quoted(string)))),
            },
            ("min" | "max" | "gcd", [first, rest @ ..]) if (1..32).contains(&rest.len()) => {
                let op = [("min", Op::Min), ("max", Op::Max)]
                    .into_iter()
                    .find(|own| own.0 == name)
                    .map_or(Op::Gcd, |own| own.1);
                let mut result = self.number(first)?;
                for next in rest {
                    let next = self.number(next)?;
                    let Term::Number(expr, places) = self.arithmetic(op, result.clone(), next, span)? else {
                        continue;
                    };
                    result = (expr, places);
                }
                Ok(Term::Number(result.0, result.1))
            }
            (_, [number]) if let Ok(class) = Class::from_str(name) => {
                let mut domain = Domain::all();
                domain.class = Some(class);
                whole(Expr::In(self.integer(number)?.into(), domain.into()))
            }
            ("steps", [of, pairs @ ..]) if pairs.len() >= 2 && pairs.len() % 2 == 0 => self.steps(of, pairs),
            ("avoids", [string, words @ ..]) if (1..=200).contains(&words.len()) => {
                self.avoids(string, words).and_then(whole)
            }
            ("len" | "index" | "prev" | "running" | "sum" | "count", [_]) | ("count", [_, _]) => {
                self.over_run(name, arguments, per, span)
            }
            ("decimals" | "digits", _) => Err(self
                .error(span, format!("`{name}` needs a rule of its own"))
                .with_help("write `decimals(x) <= 6` or `digits(m) = 2`")),
            _ if let Some(function) = functions::find(name) => self.function(function, arguments, per, span),
            _ if OTHERS.contains(&name) || Class::from_str(name).is_ok() => Err(self.error(
                span,
                format!("`{name}` does not take {}", count(arguments.len() as u64, "argument")),
            )),
            _ => {
                let known = functions::all()
                    .map(|function| function.name)
                    .chain(OTHERS)
                    .chain(Class::VARIANTS.iter().copied());
                let help = likely_name(name, known)
                    .unwrap_or("a validator beside the spec can check what a spec cannot say".into());
                Err(self.error(span, format!("there is no function {}", quote(name))).with_help(help))
            }
        }
    }

    fn steps(&mut self, of: &Ast, pairs: &[Ast]) -> Parsed<Term> {
        let mut numbers = Vec::new();
        for number in pairs {
            let Expr::Number(value) = self.integer(number)? else {
                return Err(self.error(number.span, "a step is a constant"));
            };
            numbers.push(value);
        }
        let mut steps = Vec::from_iter(numbers.chunks(2).map(|pair| (pair[0], pair[1])));
        steps.sort_unstable();
        Ok(Term::Number(Expr::Steps(self.integer(of)?.into(), steps.into()), 0))
    }

    /// No word ends at any letter of the string.
    fn avoids(&mut self, string: &Ast, words: &[Ast]) -> Parsed<Expr> {
        let Term::Word(letters) = self.term(string)? else {
            return Err(self.error(string.span, "this is not a string"));
        };
        let run = self.spec.own_run(self.spec.vars[letters].level);
        let absence = |word: &Ast| match &word.form {
            Syntax::Text(word) if (1..=16).contains(&word.chars().count()) => {
                let earlier = std::iter::successors(Some(Expr::Var(letters)), |later| {
                    Some(Expr::Previous(later.clone().into(), run))
                });
                Ok(all(letters_of(word)
                    .into_iter()
                    .rev()
                    .zip(earlier)
                    .map(|(letter, at)| at.equals(letter))
                    .collect())
                .equals(0))
            }
            _ => Err(self.error(word.span, "expected a quoted word of 1 to 16 characters")),
        };
        words.iter().map(absence).collect::<Parsed<_>>().map(all)
    }

    fn over_run(&mut self, name: &str, arguments: &[Ast], per: Option<&Ast>, span: Span) -> Parsed<Term> {
        let is_unclear =
            |letters| name == "count" && per.or(self.per).is_none() && self.spec.depth(letters) > 1;
        let is_of_letters = name == "count"
            && matches!(&arguments[arguments.len() - 1].form, Syntax::Text(text) if text.chars().count() == 1);
        if let Some(string) = arguments[0].name().filter(|_| is_of_letters)
            && let Ok(Term::Word(letters)) = Compiler::new(self.spec, self.line).term(&arguments[0])
            && is_unclear(letters)
        {
            let outer =
                self.spec.scope_name(self.spec.parent(self.spec.vars[letters - 1].level)).unwrap_or("file");
            let help = format!(
                "add `per {string}` to count in each string, or `per {outer}` to count in all of them together"
            );
            return Err(self
                .error(span, "this could count in each string, or in all of them")
                .with_help(help));
        }
        let Arguments { mut runs, places, scope } =
            self.arguments(&arguments[..1], Takes::Rows, is_of_letters, per, span)?;
        let (of, level) = runs.remove(0);
        let run = Run { level, scope };
        let term = |of: Expr| {
            if let Expr::Word(letters) = of { Term::Word(letters) } else { Term::Number(of, places) }
        };
        Ok(match (name, arguments) {
            ("len", _) => Term::Number(self.spec.length(run), 0),
            ("index", _) => Term::Number(Expr::Index(run), 0),
            ("count", [_, value]) => {
                let value = self.term(value)?;
                Term::Number(self.spec.total(self.compare(term(of), "=", value, span)?, run), 0)
            }
            ("count", _) => self
                .within_run(|this| this.condition(&arguments[0]))
                .map(|_| Term::Number(self.spec.total(of, run), 0))?,
            _ if matches!(of, Expr::Word(_)) => {
                return Err(self
                    .error(span, format!("`{name}` needs numbers"))
                    .with_help("`len(s)` is a string's length, and `chars(s)` its characters"));
            }
            ("prev", _) => term(Expr::Previous(of.into(), run)),
            ("running", _) => term(Expr::Running(of.into(), run)),
            _ => term(self.spec.total(of, run)),
        })
    }

    /// The rule's `per` does not reach the functions within another.
    fn within_run<T>(&mut self, compile: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let (per, runs) = (self.per.take(), self.runs.len());
        let compiled = compile(self);
        self.per = per;
        self.runs.truncate(runs);
        compiled
    }

    /// `None` for `per line`, which is every function's own run.
    fn scope(&mut self, per: &Ast) -> Parsed<Option<LevelId>> {
        Ok(match (self.term(per), per.name()) {
            (Ok(Term::Number(expr, _)), _) => Some(self.level(&expr, per.span)?),
            (Ok(Term::Word(letters)), _) => Some(self.spec.vars[letters - 1].level),
            (_, Some("file")) => Some(FILE),
            (_, Some("line")) => None,
            _ => {
                return Err(self
                    .error(per.span, format!("the layout has no {}", self.quoted(per)))
                    .with_help("write `per file`, or `per` and a name"));
            }
        })
    }

    fn arguments(
        &mut self,
        arguments: &[Ast],
        takes: Takes,
        reads_letters: bool,
        own_per: Option<&Ast>,
        span: Span,
    ) -> Parsed<Arguments> {
        let (spec, per) = (self.spec, own_per.or(self.per));
        let stated = per.map(|per| self.scope(per)).transpose()?.flatten();
        let mut terms = Vec::new();
        for argument in arguments {
            terms.push(match self.within_run(|this| this.term(argument))? {
                Term::Word(letters)
                    if reads_letters
                        || takes == Takes::Rows && spec.vars[letters - 1].level == stated.unwrap_or(FILE) =>
                {
                    (Expr::Var(letters), 0)
                }
                Term::Word(letters) => (Expr::Word(letters), 0),
                Term::Number(expr, places) => (expr, places),
                Term::Text(_) => return Err(self.error(argument.span, "expected a name here")),
            });
        }
        if terms.iter().all(|term| matches!(term.0, Expr::Number(_))) {
            return Err(self.error(span, "this is about the values of a name, but has only constants"));
        }
        let places = terms.iter().map(|term| term.1).max().unwrap_or(0);
        let mut runs = Vec::new();
        for (expr, own) in terms {
            let expr = if takes == Takes::Apart {
                expr.with(Op::Multiply, Expr::Number(10i128.pow((places - own).min(36))))
            } else {
                expr
            };
            runs.push(self.level(&expr, span).map(|level| (expr, level))?);
        }
        let mut level = runs[runs.len() - 1].1;
        if takes != Takes::Apart {
            level = self.level(&all(runs.iter().map(|run| run.0.clone()).collect()), span)?;
            runs.iter_mut().for_each(|run| run.1 = level);
        }
        let own = match takes {
            Takes::Grid if spec.levels[level].depth < 2 => {
                return Err(self.error(span, "this needs a grid: a list or a string within a `repeat`"));
            }
            Takes::Grid => spec.parent(spec.parent(level)),
            _ => spec.common_level(runs[0].1, spec.parent(level)),
        };
        let scope = stated.unwrap_or(own);
        let fits = runs.iter().all(|run| spec.encloses(scope, run.1))
            && (scope != level || level == FILE)
            && (takes != Takes::Grid || scope == own);
        if let Some(per) = per.filter(|_| !fits) {
            let help = format!("write `per {}`", spec.scope_name(own).unwrap_or("line"));
            return Err(self
                .error(
                    per.span,
                    format!("no run of these values goes with one value of {}", self.quoted(per)),
                )
                .with_help(help));
        }
        self.runs.extend(own_per.is_none().then_some(Run { level, scope }));
        Ok(Arguments { runs, places, scope })
    }

    fn function(
        &mut self,
        function: &'static Function,
        arguments: &[Ast],
        per: Option<&Ast>,
        span: Span,
    ) -> Parsed<Term> {
        let (arguments, range) = match arguments {
            [rest @ .., Ast { form: Syntax::Range(first, last), .. }] if function.takes == Takes::Edges => {
                (rest, Some([first, last]))
            }
            _ => (arguments, None),
        };
        let (columns, singles) = arguments.split_at(arguments.len().saturating_sub(function.numbers));
        if !function.runs.contains(&columns.len())
            || function.takes == Takes::History && columns.len() % 2 == 1
        {
            let usual = count((function.runs.start() + function.numbers) as u64, "argument");
            return Err(self.error(span, format!("`{}` takes {usual}", function.name)));
        }
        let Arguments { mut runs, places, scope } =
            self.arguments(columns, function.takes, function.reads_letters, per, span)?;
        let mut numbers = Vec::new();
        if function.takes == Takes::Edges && range.is_none() {
            // A count or a weight would be taken for one more end, and so describe another graph.
            if columns.len() > 2 {
                return Err(self.error(span, "an edge has two ends").with_help(
                    "leave out the count or the weight; for several edges in a row, add a last argument such as `1..n`",
                ));
            }
            for side in Side::BOTH {
                let end = |run: &(Expr, LevelId)| {
                    self.spec
                        .outer_bounds(&run.0, side, scope)
                        .into_iter()
                        .reduce(|a, b| self.spec.tighter(side, a, b))
                };
                let ends = runs.iter().map(end).collect::<Option<Vec<Expr>>>().unwrap_or_default();
                numbers.push(
                    ends.into_iter().reduce(|a, b| self.spec.tighter(side.other(), a, b)).ok_or_else(
                        || {
                            self.error(span, "the vertices are not known")
                                .with_help("bound the ends, as in `1 <= u, v <= n`")
                        },
                    )?,
                );
            }
        }
        for single in range.into_iter().flatten().map(|end| &**end).chain(singles) {
            numbers.push(self.within_run(|this| this.integer(single))?);
            if !self.spec.is_fixed_in(&numbers[numbers.len() - 1], scope) {
                return Err(self.error(
                    single.span,
                    format!("{} must have one value for the whole graph", self.quoted(single)),
                ));
            }
        }
        for run in
            runs.iter_mut().filter(|_| ["distinct", "different", "copies", "member"].contains(&function.name))
        {
            // Huge numbers are equal just when their digits are.
            run.0 = if let Expr::Digits(letters) = run.0 { Expr::Word(letters) } else { run.0.clone() };
        }
        let keeps_unit = matches!(function.body, Body::Figure(_))
            && ["min", "max", "gcd", "first", "last"].contains(&function.name);
        Ok(Term::Number(
            Expr::Call(Call { function, runs, numbers, scope }.into()),
            if keeps_unit { places } else { 0 },
        ))
    }
}
