//! Reads an `input.spec`.

mod calls;
mod kinds;
mod layout;
mod lexer;
mod syntax;
mod terms;

use super::bounds::Side;
use super::expr::Expr;
use super::functions::{self, Takes};
use super::model::{End, Form, Kind, LevelKind, Node, Origin, Part, Purpose, Rule, Spec, letters_of};
use super::operator::Op;
use super::table::FILE;
use crate::text::{self, ParseError, quote};
use kinds::Kinds;
use lexer::Line;
use syntax::{Ast, Parsed, Parser, RuleSyntax, Syntax};
use terms::{Compiler, all};

const MAX_BYTES: usize = 1 << 20;
const MAX_LINES: usize = 2_000;

impl Spec {
    /// `saved` is the file as a person saved it.
    pub fn parse(saved: &[u8]) -> Result<Self, ParseError> {
        let at_start = |message: &str| ParseError::new(message, 1, b"", 0..0);
        if saved.len() > MAX_BYTES {
            return Err(at_start("a spec may have 1 MiB, and this is larger"));
        }
        let cleaned = text::clean(saved)?.bytes;
        let (mut layout, mut rules, mut is_past_layout) = (Vec::new(), Vec::new(), false);
        for (number, text) in (1..).zip(String::from_utf8_lossy(&cleaned).lines()) {
            let line = Line::read(number, text)?;
            is_past_layout |= text.trim().is_empty() && !layout.is_empty();
            if layout.len() + rules.len() == MAX_LINES {
                return Err(line.origin.error("a spec may have 2,000 lines of layout and rules"));
            }
            if is_past_layout { &mut rules } else { &mut layout }
                .extend((!line.tokens.is_empty()).then_some(line));
        }
        if layout.is_empty() {
            return Err(at_start("the spec has no layout")
                .with_help("start with the input's lines, such as `n` and below it `a[n]`"));
        }
        let written = rules.iter().map(|line| Parser::new(line).rule()).collect::<Parsed<Vec<RuleSyntax>>>();
        let mut kinds = Kinds::default();
        let mut parts = Vec::new();
        for (line, rule) in rules.iter().zip(written.iter().flatten()) {
            parts.push((line, rule, kinds.learn(line, &rule.body, rule.is_for_reference)?));
        }
        // A fault of the layout comes first in the file, and often explains one of the rules.
        let mut spec = layout::Builder::build(&layout, &kinds)?;
        written.as_ref().map_err(ParseError::clone)?;
        // A graph's vertices follow from the other rules.
        let (graphs, others): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|part| is_about_graph(&part.1.body));
        for (stage, parts) in [others, graphs].into_iter().enumerate() {
            for (line, rule, parts) in parts {
                spec.rules.push(spec.compile(line, rule, &parts)?);
            }
            if stage == 0 {
                spec.add_implied_rules();
                spec.find_domains().map_err(|(rule, var)| spec.contradiction(rule, var))?;
            }
        }
        spec.rules.sort_by_key(|rule| (rule.purpose == Purpose::Implied, rule.origin.line));
        Ok(spec)
    }

    fn compile(&self, line: &Line, rule: &RuleSyntax, parts: &[&Ast]) -> Parsed<Rule> {
        let mut compiler = Compiler { per: rule.per.as_ref(), ..Compiler::new(self, line) };
        for spelt in rule
            .body
            .all()
            .into_iter()
            .flat_map(|part| [part.arguments_of("decimals"), part.arguments_of("digits")])
            .flatten()
        {
            compiler.number(spelt)?;
        }
        let mut conditions = Vec::new();
        for part in parts {
            for condition in compiler.condition(part)?.conditions() {
                compiler.level(&condition, part.span)?;
                conditions.extend(self.spelt_out(condition));
            }
        }
        if conditions.contains(&Expr::Number(0)) {
            return Err(line.origin.error("this can never hold").with_help("check its numbers"));
        }
        let mut text = line.source(line.origin.span).to_owned();
        let has_function = |part: &&Ast| matches!(&part.form, Syntax::Call(name, ..) if name != "len");
        match (&rule.per, compiler.runs.first()) {
            (Some(per), None) => {
                return Err(line
                    .at(per.span)
                    .error("this rule has no run for `per` to set")
                    .with_help("leave the `per` out"));
            }
            (None, Some(run))
                if compiler.runs.iter().all(|other| other.scope == run.scope)
                    && rule.body.all().iter().any(has_function) =>
            {
                let is_list =
                    self.levels[run.level].kind != LevelKind::Lines && self.parent(run.level) == run.scope;
                text.extend(
                    self.scope_name(run.scope)
                        .or(is_list.then_some("line"))
                        .map(|name| format!(" per {name}")),
                );
            }
            _ => {}
        }
        let purpose = if rule.is_for_reference { Purpose::Reference } else { Purpose::Stated };
        Ok(Rule { text, origin: line.origin.clone(), purpose, conditions })
    }

    /// A condition, in the form that the generator can use.
    fn spelt_out(&self, condition: Expr) -> Vec<Expr> {
        match &condition {
            Expr::Number(1) => Vec::new(),
            Expr::Binary(Op::AtMost, low, high)
                if let Expr::Index(run) = **low
                    && self.is_fixed_in(high, run.scope) =>
            {
                vec![self.length(run).at_most(Expr::clone(high))]
            }
            Expr::Call(call) if ["permutation", "parents"].contains(&call.function.name) => {
                let (own, level) = call.runs[0].clone();
                let mut all =
                    vec![own.clone().at_most(self.length(super::expr::Run { level, scope: call.scope }))];
                all.extend((call.function.name == "permutation").then(|| Expr::Number(1).at_most(own)));
                all.into_iter().chain([condition]).collect()
            }
            _ => vec![condition],
        }
    }

    fn add_implied_rules(&mut self) {
        let mut implied: Vec<(String, Origin, Expr)> = Vec::new();
        for (id, var) in self.vars.iter().enumerate() {
            let is_token = matches!(var.kind, Kind::Text { form: Form::Alphabet(_), .. });
            let has_floor =
                self.conditions().any(|it| matches!(it, Expr::In(of, _) if **of == Expr::Var(id)))
                    || !self.stated_bounds(id, Side::Lower).is_empty();
            if (is_token || var.kind == Kind::Tally && self.is_pass_count(id)) && !has_floor {
                implied.push((
                    format!("1 <= {}", var.value_name()),
                    var.origin.clone(),
                    Expr::Number(1).at_most(Expr::Var(id)),
                ));
            }
        }
        for level in &self.levels[FILE + 1..] {
            let condition = Expr::Number(0).at_most(level.count.clone()).when(level.presence.clone());
            let last = level
                .count
                .vars()
                .into_iter()
                .max()
                .filter(|_| !matches!(level.count, Expr::Sum(..) | Expr::At(..)));
            implied.extend(
                last.map(|var| ("a count is not negative".into(), self.vars[var].origin.clone(), condition)),
            );
        }
        self.closing_lines(&self.layout, &mut implied);
        let rule = |(text, origin, condition)| Rule {
            text,
            origin,
            purpose: Purpose::Implied,
            conditions: vec![condition],
        };
        self.rules.extend(implied.into_iter().map(rule));
    }

    /// No block starts with its closing line. The reader needs no such rule, but the generator does.
    fn closing_lines(&self, nodes: &[Node], implied: &mut Vec<(String, Origin, Expr)>) {
        for node in nodes {
            let Node::Repeat(_, end, body) = node else { continue };
            self.closing_lines(body, implied);
            let (End::Line(tally, closing), Some(Node::Line(items))) = (end, body.first()) else { continue };
            let is_token = |(item, token): (&super::model::Item, &str)| match item.part {
                Part::Value(var) if let Kind::Text { letters, .. } = self.vars[var].kind => {
                    Some(Expr::WordIn(letters, [letters_of(token)].into()))
                }
                Part::Value(var) => Some(
                    Expr::Var(var).equals(token.parse::<i128>().ok()?.checked_mul(self.vars[var].unit())?),
                ),
                _ => None,
            };
            let each = items.iter().zip(closing.split(' ')).map(is_token).collect::<Option<Vec<Expr>>>();
            if let Some(each) = each.filter(|_| items.len() == closing.split(' ').count()) {
                implied.push((
                    "no block starts with the closing line".into(),
                    self.vars[*tally].origin.clone(),
                    all(each).equals(0),
                ));
            }
        }
    }

    fn contradiction(&self, rule: usize, var: usize) -> ParseError {
        let others =
            self.rules.iter().enumerate().filter(|(index, other)| {
                *index != rule && other.conditions.iter().any(|it| it.mentions(var))
            });
        let others = Vec::from_iter(
            others.filter(|other| other.1.purpose == Purpose::Stated).map(|other| quote(&other.1.text)),
        );
        let help = if others.is_empty() {
            "check its bounds".into()
        } else {
            format!("compare it with {}", text::some_of(&others))
        };
        self.rules[rule]
            .origin
            .error(format!("no test can keep this: it leaves no value for {}", self.vars[var].value_name()))
            .with_help(help)
    }

    /// The value of an expression that has no names.
    pub fn constant(text: &str) -> Option<i128> {
        let line = Line::read(1, text).ok()?;
        let mut parser = Parser::new(&line);
        let written = parser.sum().ok().filter(|_| parser.peek().is_none())?;
        if let (Expr::Number(value), 0) = Compiler::new(&Self::default(), &line).number(&written).ok()? {
            Some(value)
        } else {
            None
        }
    }

    /// An expression over this spec's names, or the conditions of a rule joined by `and`.
    pub(super) fn expression(&self, text: &str) -> Option<Expr> {
        let line = Line::read(1, text).ok()?;
        let rule = Parser::new(&line).rule().ok()?;
        let (expr, _) =
            Compiler { per: rule.per.as_ref(), ..Compiler::new(self, &line) }.number(&rule.body).ok()?;
        self.level_of(&expr).map(|_| expr)
    }
}

fn is_about_graph(rule: &Ast) -> bool {
    let is_graph = |name: &str| functions::find(name).is_some_and(|function| function.takes == Takes::Edges);
    rule.all().iter().any(|part| matches!(&part.form, Syntax::Call(name, ..) if is_graph(name)))
}
