//! Reads the lines of a layout, and declares its names and levels.

use std::collections::HashMap;

use super::kinds::Kinds;
use super::lexer::{Line, Token};
use super::syntax::{Ast, KEYWORDS, Parsed, Parser, Span};
use super::terms::Compiler;
use crate::input::domain::{Domain, UNBOUNDED};
use crate::input::expr::{Expr, both};
use crate::input::model::{End, Form, Item, Kind, Level, LevelKind, List, Node, Part, Spec, Var};
use crate::input::operator::Op;
use crate::input::table::{FILE, LevelId, VarId};
use crate::text::quote;

/// Of blocks and lists within each other.
const MAX_NESTING: usize = 16;
const MAX_NAMES: usize = 500;

/// Where in the layout something is declared.
#[derive(Clone, Default)]
struct Context {
    level: LevelId,
    presence: Option<Expr>,
    /// The line taken of each `one of` around it.
    options: Vec<(VarId, usize)>,
    block: usize,
    is_in_list: bool,
    nesting: usize,
}

pub struct Builder<'a> {
    spec: Spec,
    kinds: &'a Kinds<'a>,
    /// For each name, the lines of `one of` that it was declared under.
    declared: HashMap<VarId, Vec<Vec<(VarId, usize)>>>,
    blocks: usize,
}

/// A part of a line, as it is written.
struct Written {
    is_joined: bool,
    span: Span,
    form: WrittenForm,
}

#[expect(clippy::large_enum_variant, reason = "a spec has few of them")]
enum WrittenForm {
    Literal(String),
    Name(String),
    List { items: Vec<Written>, count: Option<Ast>, separator: Option<String>, index: Option<Ast> },
}

impl<'a> Builder<'a> {
    pub fn build(lines: &[Line], kinds: &'a Kinds<'a>) -> Parsed<Spec> {
        let mut builder = Self { spec: Spec::default(), kinds, declared: HashMap::new(), blocks: 0 };
        builder.spec.layout = builder.block(lines, &Context::default())?;
        Ok(builder.spec)
    }

    /// Each line of a block, with the lines that are indented below it.
    fn entries(lines: &[Line]) -> Parsed<Vec<(&Line, &[Line])>> {
        let (mut entries, mut rest) = (Vec::new(), lines);
        while let [line, after @ ..] = rest {
            if line.indent != lines[0].indent {
                return Err(line
                    .origin
                    .error("this is not indented like any line above it")
                    .with_help("line it up with its block"));
            }
            let below;
            (below, rest) = after.split_at(after.iter().take_while(|next| next.indent > line.indent).count());
            entries.push((line, below));
        }
        Ok(entries)
    }

    fn block(&mut self, lines: &[Line], context: &Context) -> Parsed<Vec<Node>> {
        Self::entries(lines)?.into_iter().map(|(line, below)| self.node(line, below, context)).collect()
    }

    fn inside(&mut self, line: &Line, context: &Context) -> Parsed<Context> {
        if context.nesting == MAX_NESTING {
            return Err(line
                .origin
                .error(format!("more than {MAX_NESTING} blocks and lists lie within each other")));
        }
        Ok(Context { nesting: context.nesting + 1, ..context.clone() })
    }

    fn node(&mut self, line: &Line, below: &[Line], context: &Context) -> Parsed<Node> {
        self.spec.layout_lines.push(format!(
            "{}{}",
            "  ".repeat(context.nesting),
            line.source(line.origin.span)
        ));
        let mut parser = Parser::new(line);
        let opens = |parser: &mut Parser| {
            parser.expect(":")?;
            match (parser.peek(), below) {
                (Some(_), _) => Err(parser
                    .expected("the end of the line")
                    .with_help("put the block on the next line, indented")),
                (_, []) => {
                    Err(line.origin.error("no block follows").with_help("indent the lines that belong to it"))
                }
                _ => Ok(()),
            }
        };
        let alias = |parser: &mut Parser| parser.takes("as").then(|| parser.name()).transpose();
        if parser.takes("repeat") {
            let (mut count, mut closing) = (None, None);
            if !parser.takes("until") {
                count = Some(parser.sum()?);
            } else if let Some(Token::Text(text)) = parser.peek() {
                closing = Some(text.clone());
                parser.skip();
            } else if !parser.takes("end") && !parser.takes("EOF") {
                return Err(parser
                    .expected("`end`, or the closing line in quotes")
                    .with_help("write `repeat until \"0 0\":`"));
            }
            let index = alias(&mut parser)?;
            opens(&mut parser)?;
            let (inner, tally) =
                self.level(line, LevelKind::Lines, count.as_ref(), index.as_ref(), None, context)?;
            let body = self.block(below, &inner)?;
            self.name_tally(tally, inner.level);
            let end = tally
                .map_or(End::Count, |tally| closing.map_or(End::File(tally), |line| End::Line(tally, line)));
            Ok(Node::Repeat(inner.level, end, body))
        } else if parser.takes_all(&["one", "of"]) {
            let name = alias(&mut parser)?;
            opens(&mut parser)?;
            self.one_of(line, name, below, context)
        } else if parser.takes("if") {
            let written = parser.expression()?;
            opens(&mut parser)?;
            let condition = Compiler::new(&self.spec, line).condition(&written)?;
            self.ensure_known(line, &condition, written.span, context)?;
            let inner = Context {
                presence: both(context.presence.clone(), Some(condition.clone())),
                ..self.inside(line, context)?
            };
            Ok(Node::If(condition, self.block(below, &inner)?))
        } else if let Some(first) = below.first() {
            Err(first
                .origin
                .error("this is indented, but no block starts above it")
                .with_help("start one with `repeat n:`"))
        } else if line.tokens.len() == 1 && parser.takes("blank") {
            Ok(Node::Line(Vec::new()))
        } else {
            let written = written_items(&mut parser)?;
            if let Some(token) = parser.peek() {
                let help = match token {
                    Token::Sign(",") => "part names by spaces, or write `\",\"` for a comma in the input",
                    Token::Sign(":") => "a block starts with `repeat n:`, `one of:` or `if x = 1:`",
                    Token::Name(word) if ["by", "as", "per"].contains(&word.as_str()) => {
                        "this word is a keyword; give the value another name"
                    }
                    _ => "put an empty line between the layout and the rules",
                };
                return Err(parser.expected("a name, a number or a quoted word").with_help(help));
            }
            self.items(line, &written, false, context).map(Node::Line)
        }
    }

    fn one_of(&mut self, line: &Line, name: Option<Ast>, below: &[Line], context: &Context) -> Parsed<Node> {
        let entries = Self::entries(below)?;
        let first_word = |(line, _): &(&Line, &[Line])| match written_items(&mut Parser::new(line))
            .ok()?
            .into_iter()
            .next()?
            .form
        {
            WrittenForm::Literal(word) => Some(word),
            _ => None,
        };
        let words = Vec::from_iter(entries.iter().map(|entry| first_word(entry).unwrap_or_default()));
        let numbers = words
            .iter()
            .map(|word| word.parse().ok().map(|number: i64| number.into()))
            .collect::<Option<Vec<i128>>>();
        let values =
            numbers.filter(|numbers| Domain::of_values(numbers.clone()).size() == numbers.len() as i128);
        let values = values.unwrap_or_else(|| (1..).take(words.len()).collect());
        let (text, span) = name
            .as_ref()
            .map_or(("(one of)", line.origin.span), |name| (name.name().unwrap_or_default(), name.span));
        if name.is_some() {
            self.ensure_new(line, text, span)?;
        }
        let kind = Kind::Tag(values.iter().copied().zip(words).collect());
        let tag = self.add_var(line, text, span, kind, Domain::of_values(values.clone()), context)?;
        let mut options = Vec::new();
        for (option, ((first, rest), value)) in entries.into_iter().zip(values).enumerate() {
            let mut inner = self.inside(line, context)?;
            inner.presence = both(inner.presence, Some(Expr::Var(tag).equals(value)));
            inner.options.push((tag, option));
            // The lines below an option belong to it.
            let mut nodes = vec![self.node(first, &[], &inner)?];
            let deeper = self.inside(line, &inner)?;
            nodes.extend(self.block(rest, &deeper)?);
            options.push(nodes);
        }
        Ok(Node::OneOf(tag, options))
    }

    fn items(
        &mut self,
        line: &Line,
        written: &[Written],
        ends_closely: bool,
        context: &Context,
    ) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        for (index, Written { is_joined, span, form }) in written.iter().enumerate() {
            let is_followed_closely = written.get(index + 1).map_or(ends_closely, |next| next.is_joined);
            let part = match form {
                WrittenForm::Literal(text) => Part::Literal(text.clone()),
                WrittenForm::Name(name) => {
                    let var = self.declare(line, name, *span, context)?;
                    self.spec.vars[var].is_followed_closely |= is_followed_closely;
                    Part::Value(var)
                }
                WrittenForm::List { items, count, separator, index } => {
                    let known = items.iter().find_map(|item| {
                        if let WrittenForm::Name(name) = &item.form { self.find(name) } else { None }
                    });
                    let (inner, tally) =
                        self.level(line, LevelKind::List, count.as_ref(), index.as_ref(), known, context)?;
                    let items =
                        self.items(line, items, is_followed_closely || separator.is_some(), &inner)?;
                    self.name_tally(tally, inner.level);
                    Part::List(List { level: inner.level, tally, items, separator: separator.clone() })
                }
            };
            items.push(Item { is_joined: *is_joined, part });
        }
        Ok(items)
    }

    fn find(&self, name: &str) -> Option<VarId> {
        self.spec.vars.iter().position(|var| var.name == name)
    }

    fn ensure_new(&self, line: &Line, name: &str, span: Span) -> Parsed<()> {
        if self.find(name).is_some()
            || self.spec.levels.iter().any(|level| level.index_names.iter().any(|own| own == name))
        {
            return Err(line
                .at(span)
                .error(format!("{} is used twice", quote(name)))
                .with_help(format!("give this one another name, such as `{name}2`")));
        }
        Ok(())
    }

    fn ensure_known(&self, line: &Line, expr: &Expr, span: Span, context: &Context) -> Parsed<()> {
        match self.spec.is_fixed_in(expr, context.level) {
            true => Ok(()),
            false => Err(line
                .at(span)
                .error("this has several values here")
                .with_help("use a name from this block or one around it, or `a[i]`")),
        }
    }

    /// The context inside a list or a `repeat`, and its tally if it has no count. `known` is a name in it that another
    /// line of a `one of` has too.
    fn level(
        &mut self,
        line: &Line,
        kind: LevelKind,
        count: Option<&Ast>,
        index: Option<&Ast>,
        known: Option<VarId>,
        context: &Context,
    ) -> Parsed<(Context, Option<VarId>)> {
        let known = known
            .map(|var| self.spec.vars[var].level)
            .filter(|&level| level != FILE && self.spec.parent(level) == context.level);
        let (count, tally) = match (count, known.map(|level| self.spec.levels[level].count.clone())) {
            (Some(written), _) => {
                let count = Compiler::new(&self.spec, line).integer(written)?;
                self.ensure_known(line, &count, written.span, context).map(|()| (count, None))?
            }
            (None, Some(Expr::Var(tally))) if self.spec.vars[tally].kind == Kind::Tally => {
                widen(&mut self.spec.vars[tally].presence, context);
                (Expr::Var(tally), Some(tally))
            }
            (None, _) => {
                let tally = self.add_var(
                    line,
                    "(tally)",
                    line.origin.span,
                    Kind::Tally,
                    Domain::between(0, UNBOUNDED),
                    context,
                )?;
                (Expr::Var(tally), Some(tally))
            }
        };
        let level = match known.filter(|&level| self.spec.levels[level].count == count) {
            Some(level) => {
                widen(&mut self.spec.levels[level].presence, context);
                level
            }
            None => self.add_level(kind, count, context),
        };
        if let Some((name, span)) = index.and_then(|index| Some((index.name()?, index.span))) {
            // Two blocks of one length may well both count with `i`.
            if !self.spec.levels[level].index_names.iter().any(|own| own == name) {
                self.ensure_new(line, name, span)?;
                self.spec.levels[level].index_names.push(name.into());
            }
        }
        self.blocks += 1;
        let (block, is_in_list) = (self.blocks, kind != LevelKind::Lines);
        Ok((Context { level, presence: None, block, is_in_list, ..self.inside(line, context)? }, tally))
    }

    fn add_level(&mut self, kind: LevelKind, count: Expr, context: &Context) -> LevelId {
        let (levels, parent, presence) = (&mut self.spec.levels, context.level, context.presence.clone());
        let is_same = |level: &Level| {
            level.depth > 0 && level.parent == parent && level.count == count && level.presence.is_none()
        };
        levels.iter().position(is_same).filter(|_| presence.is_none()).unwrap_or_else(|| {
            levels.push(Level {
                parent,
                depth: levels[parent].depth + 1,
                kind,
                count,
                presence,
                index_names: Vec::new(),
            });
            levels.len() - 1
        })
    }

    fn name_tally(&mut self, tally: Option<VarId>, level: LevelId) {
        let number = self
            .spec
            .vars
            .iter()
            .find(|var| var.level == level && var.is_number())
            .map(|var| var.name.as_str());
        let any = self.spec.vars.iter().find(|var| var.level == level).map_or("", |var| &var.name);
        let name = number.or(self.spec.levels[level].index_names.first().map(String::as_str));
        let name = name.map_or_else(|| format!("index({any})"), |name| format!("len({name})"));
        tally.inspect(|&tally| self.spec.vars[tally].name = name);
    }

    fn add_var(
        &mut self,
        line: &Line,
        name: &str,
        span: Span,
        kind: Kind,
        domain: Domain,
        context: &Context,
    ) -> Parsed<VarId> {
        if self.spec.vars.len() == MAX_NAMES {
            return Err(line.at(span).error(format!("the layout has more than {MAX_NAMES} names")));
        }
        let Context { level, presence, block, is_in_list, .. } = context.clone();
        let (name, origin) = (name.into(), line.at(span));
        self.spec.vars.push(Var {
            name,
            kind,
            level,
            presence,
            domain,
            block,
            is_in_list,
            is_followed_closely: false,
            origin,
        });
        Ok(self.spec.vars.len() - 1)
    }

    fn declare(&mut self, line: &Line, name: &str, span: Span, context: &Context) -> Parsed<VarId> {
        let is_apart = |other: &Vec<(VarId, usize)>| {
            other.iter().zip(&context.options).any(|(a, b)| a.0 == b.0 && a.1 != b.1)
        };
        let is_shared = |var: &VarId| {
            self.spec.vars[*var].level == context.level
                && self.declared.get(var).is_some_and(|all| all.iter().all(is_apart))
        };
        let var = if let Some(var) = self.find(name).filter(is_shared) {
            widen(&mut self.spec.vars[var].presence, context);
            if let Kind::Text { letters, .. } = self.spec.vars[var].kind {
                widen(&mut self.spec.levels[self.spec.vars[letters].level].presence, context);
            }
            var
        } else {
            self.ensure_new(line, name, span)?;
            let traits = self.kinds.0.get(name);
            match traits.and_then(|traits| traits.form()) {
                Some(form) => self.add_string(line, name, span, form, context)?,
                None => {
                    let width = traits.map_or(0, |traits| traits.width);
                    let kind =
                        traits.and_then(|traits| traits.decimal).map_or(Kind::Integer { width }, Kind::Real);
                    let domain = if width > 0 {
                        Domain::between(0, 10i128.pow(width as u32) - 1)
                    } else {
                        Domain::all()
                    };
                    self.add_var(line, name, span, kind, domain, context)?
                }
            }
        };
        self.declared.entry(var).or_default().push(context.options.clone());
        Ok(var)
    }

    fn add_string(
        &mut self,
        line: &Line,
        name: &str,
        span: Span,
        form: Form,
        context: &Context,
    ) -> Parsed<VarId> {
        let (lengths, alphabet) = match &form {
            Form::Alphabet(alphabet) => (Domain::between(0, UNBOUNDED), Domain::clone(alphabet)),
            Form::Words(words) => (
                Domain::of_values(words.iter().map(|word| word.len() as i128)),
                Domain::of_values(words.concat()),
            ),
            Form::Number(low, high) => {
                let digits = |end: &num_bigint::BigInt| end.magnitude().to_string().len() as i128;
                let least = if low.sign() == high.sign() { digits(low).min(digits(high)) } else { 1 };
                (
                    Domain::between(least, digits(low).max(digits(high))),
                    Domain::between(b'0'.into(), b'9'.into()),
                )
            }
        };
        // A length that is known by now is a count, and the letters then stand beside all else that it counts.
        let is_sure = |count: &Expr| {
            self.spec.is_fixed_in(count, context.level)
                && count.vars().iter().all(|&var| self.spec.vars[var].presence.is_none())
        };
        let mut stated = self.kinds.0[name]
            .lengths
            .iter()
            .filter_map(|(line, length)| Compiler::new(&self.spec, line).integer(length).ok());
        let count = stated.find(is_sure).map(|count| match count {
            Expr::Var(other) if let Kind::Text { letters, .. } = self.spec.vars[other].kind => {
                self.spec.levels[self.spec.vars[letters].level].count.clone()
            }
            count => count,
        });
        let var = self.add_var(
            line,
            name,
            span,
            Kind::Text { letters: self.spec.vars.len() + 1, form },
            lengths,
            context,
        )?;
        let level = self.add_level(LevelKind::Letters, count.unwrap_or(Expr::Var(var)), context);
        self.blocks += 1;
        let inner =
            Context { level, presence: None, block: self.blocks, is_in_list: true, ..context.clone() };
        self.add_var(line, &format!("chars({name})"), span, Kind::Letter, alphabet, &inner).map(|_| var)
    }
}

/// Makes something that is there on a condition be there in `context` too.
fn widen(presence: &mut Option<Expr>, context: &Context) {
    *presence = presence.take().zip(context.presence.clone()).map(|(a, b)| a.with(Op::Or, b));
}

fn written_items(parser: &mut Parser) -> Parsed<Vec<Written>> {
    let mut items = Vec::new();
    loop {
        let is_joined = !items.is_empty() && parser.takes("~");
        let start = parser.span();
        let is_negative = parser.takes("-");
        let mut group = match parser.peek() {
            Some(Token::Number(..)) => vec![(
                WrittenForm::Literal(parser.line.source((start.0, parser.span().1)).replace('−', "-")),
                start,
            )],
            _ if is_negative => return Err(parser.expected("a number")),
            Some(Token::Text(text)) if !text.is_empty() => vec![(WrittenForm::Literal(text.clone()), start)],
            Some(Token::Name(name)) if !KEYWORDS.contains(&name.as_str()) => {
                vec![(WrittenForm::Name(name.clone()), start)]
            }
            Some(Token::Sign("(")) => Vec::new(),
            _ if is_joined || items.is_empty() => {
                return Err(parser.expected("a name, a number or a quoted word"));
            }
            _ => return Ok(items),
        }
        .into_iter()
        .map(|(form, span)| Written { is_joined, span, form })
        .collect::<Vec<_>>();
        parser.skip();
        if group.is_empty() {
            parser.deepen()?;
            group = written_items(parser)?;
            parser.expect(")")?;
        }
        group[0].is_joined = is_joined;
        if !parser.takes("[") {
            items.extend(group);
            continue;
        }
        group[0].is_joined = false;
        let count = (!parser.takes("]")).then(|| parser.bracketed("]")).transpose()?;
        if parser.peek() == Some(&Token::Sign("[")) {
            return Err(parser
                .expected("one count")
                .with_help("for a matrix, write `repeat n:` and below it `a[m]`"));
        }
        let separator = match (parser.takes("by"), parser.peek()) {
            (false, _) => None,
            (true, Some(Token::Text(text))) if !text.is_empty() || count.is_some() => {
                parser.skip();
                Some(text.clone())
            }
            _ => {
                return Err(parser
                    .expected("what parts the values, in quotes")
                    .with_help("write `a[n] by \",\"`"));
            }
        };
        let index = parser.takes("as").then(|| parser.name()).transpose()?;
        items.push(Written {
            is_joined,
            span: start,
            form: WrittenForm::List { items: group, count, separator, index },
        });
    }
}
