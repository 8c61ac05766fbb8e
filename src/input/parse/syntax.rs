//! Expressions and rules as they are written, before their names are looked up.

use num_bigint::BigInt;

use super::lexer::{Line, Token};
use crate::input::domain::Domain;
use crate::input::operator::Op;
use crate::text::{ParseError, quote};

/// Of brackets and operators within each other.
const MAX_NESTING: usize = 64;
/// Of the comparisons that a chain with commas comes to.
const MAX_GROUP: usize = 32;
pub const KEYWORDS: [&str; 9] = ["in", "or", "and", "not", "if", "per", "as", "by", "repeat"];

pub type Span = (usize, usize);
pub type Parsed<T> = Result<T, ParseError>;

#[derive(Debug, Clone)]
pub struct Ast {
    pub form: Syntax,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Syntax {
    Number(BigInt, u32),
    Name(String),
    Text(String),
    Alphabet(Domain),
    Set(Vec<Ast>),
    /// With the name after its own `per`.
    Call(String, Vec<Ast>, Option<Box<Ast>>),
    At(Box<Ast>, Box<Ast>),
    Binary(Op, Box<Ast>, Box<Ast>),
    Not(Box<Ast>),
    If(Box<Ast>, Box<Ast>),
    Range(Box<Ast>, Box<Ast>),
    /// Groups of terms, and the signs between the groups.
    Chain(Vec<Vec<Ast>>, Vec<&'static str>),
    In(Vec<Ast>, Box<Ast>),
}

pub struct RuleSyntax {
    pub body: Ast,
    pub per: Option<Ast>,
    pub is_for_reference: bool,
}

impl Ast {
    pub fn name(&self) -> Option<&str> {
        if let Syntax::Name(name) = &self.form { Some(name) } else { None }
    }

    /// Its arguments, if it is a call of `function`.
    pub fn arguments_of(&self, function: &str) -> &[Self] {
        match &self.form {
            Syntax::Call(name, arguments, _) if name == function => arguments,
            _ => &[],
        }
    }

    /// Itself and everything within it.
    pub fn all(&self) -> Vec<&Self> {
        let parts: Vec<&Self> = match &self.form {
            Syntax::Call(_, arguments, _) => arguments.iter().collect(),
            Syntax::At(a, b) | Syntax::Binary(_, a, b) | Syntax::If(a, b) | Syntax::Range(a, b) => vec![a, b],
            Syntax::Not(inner) => vec![inner],
            Syntax::Chain(groups, _) => groups.iter().flatten().collect(),
            Syntax::In(terms, whole) => terms.iter().chain([&**whole]).collect(),
            _ => Vec::new(),
        };
        [self].into_iter().chain(parts.into_iter().flat_map(Self::all)).collect()
    }

    /// The rules that `and` or commas join in it.
    pub fn conjuncts(&self) -> Vec<&Self> {
        if let Syntax::Binary(Op::And, a, b) = &self.form {
            [a.conjuncts(), b.conjuncts()].concat()
        } else {
            vec![self]
        }
    }

    fn joining(a: Self, b: Self, form: impl FnOnce(Box<Self>, Box<Self>) -> Syntax) -> Self {
        Self { span: (a.span.0, b.span.1), form: form(a.into(), b.into()) }
    }

    fn binary(op: Op, a: Self, b: Self) -> Self {
        Self::joining(a, b, |a, b| Syntax::Binary(op, a, b))
    }
}

pub struct Parser<'a> {
    pub line: &'a Line,
    next: usize,
    depth: usize,
    /// Outside brackets, a comma joins terms that are compared alike.
    takes_commas: bool,
}

impl<'a> Parser<'a> {
    pub fn new(line: &'a Line) -> Self {
        Self { line, next: 0, depth: 0, takes_commas: false }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.line.tokens.get(self.next).map(|token| &token.0)
    }

    pub fn span(&self) -> Span {
        self.line
            .tokens
            .get(self.next)
            .map_or((self.line.origin.span.1, self.line.origin.span.1), |token| token.1)
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: Span) -> Span {
        (start.0, self.line.tokens[self.next - 1].1.1)
    }

    pub fn skip(&mut self) {
        self.next += 1;
    }

    /// Takes this sign or word if it is next.
    pub fn takes(&mut self, wanted: &str) -> bool {
        self.takes_all(&[wanted])
    }

    pub fn takes_all(&mut self, wanted: &[&str]) -> bool {
        let is_at = |(step, wanted): (usize, &&str)| match self.line.tokens.get(self.next + step) {
            Some((Token::Sign(sign), _)) => sign == wanted,
            Some((Token::Name(name), _)) => name == wanted,
            _ => false,
        };
        let is_there = wanted.iter().enumerate().all(is_at);
        self.next += if is_there { wanted.len() } else { 0 };
        is_there
    }

    pub fn expected(&self, what: &str) -> ParseError {
        let found =
            self.peek().map_or("the end of the line".into(), |_| quote(self.line.source(self.span())));
        self.line.at(self.span()).error(format!("expected {what}, but found {found}"))
    }

    pub fn expect(&mut self, sign: &str) -> Parsed<()> {
        if self.takes(sign) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{sign}`")).with_help(format!("add `{sign}`")))
        }
    }

    pub fn name(&mut self) -> Parsed<Ast> {
        match self.peek() {
            Some(Token::Name(name)) if !KEYWORDS.contains(&name.as_str()) => {
                Ok(self.leaf(Syntax::Name(name.clone())))
            }
            _ => Err(self.expected("a name")),
        }
    }

    fn leaf(&mut self, form: Syntax) -> Ast {
        let span = self.span();
        self.skip();
        Ast { form, span }
    }

    pub fn rule(&mut self) -> Parsed<RuleSyntax> {
        let is_for_reference = self.takes_all(&["ref", ":"]);
        self.takes_commas = true;
        let body = self.sequence(Self::expression, &[(",", Op::And)])?;
        let per = self.per()?;
        if self.peek().is_some() {
            return Err(self
                .expected("the end of the rule")
                .with_help("the layout has no empty line in it; `blank` stands for one"));
        }
        Ok(RuleSyntax { body, per, is_for_reference })
    }

    fn per(&mut self) -> Parsed<Option<Ast>> {
        self.takes("per").then(|| self.name()).transpose()
    }

    pub fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self
                .line
                .at(self.span())
                .error(format!("this has more than {MAX_NESTING} operators or brackets within each other")));
        }
        Ok(())
    }

    /// Runs `parse` one level further in.
    fn nested<T>(&mut self, takes_commas: bool, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = (self.depth, std::mem::replace(&mut self.takes_commas, takes_commas));
        self.deepen()?;
        let parsed = parse(self);
        (self.depth, self.takes_commas) = outer;
        parsed
    }

    /// Operands with these operators between them, from left to right.
    fn sequence(&mut self, operand: fn(&mut Self) -> Parsed<Ast>, operators: &[(&str, Op)]) -> Parsed<Ast> {
        let (depth, mut left) = (self.depth, operand(self)?);
        while let Some(&(_, op)) = operators.iter().find(|(sign, _)| self.takes(sign)) {
            self.deepen()?;
            left = Ast::binary(op, left, operand(self)?);
        }
        self.depth = depth;
        Ok(left)
    }

    pub fn expression(&mut self) -> Parsed<Ast> {
        let either = |this: &mut Self| {
            this.sequence(|this| this.sequence(Self::negation, &[("and", Op::And)]), &[("or", Op::Or)])
        };
        let value = either(self)?;
        if self.takes("if") {
            Ok(Ast::joining(value, either(self)?, Syntax::If))
        } else if self.takes("..") {
            Ok(Ast::joining(value, self.sum()?, Syntax::Range))
        } else {
            Ok(value)
        }
    }

    fn negation(&mut self) -> Parsed<Ast> {
        let start = self.span();
        if !self.takes("not") {
            return self.comparison();
        }
        let inner = self.nested(false, Self::negation)?;
        Ok(Ast { form: Syntax::Not(inner.into()), span: self.since(start) })
    }

    fn comparison(&mut self) -> Parsed<Ast> {
        let start = self.span();
        let (mut groups, mut signs) = (vec![self.group(false)?], Vec::new());
        let is_negated = self.takes_all(&["not", "in"]);
        if is_negated || self.takes("in") {
            let whole = self.sum()?;
            let within = Ast { form: Syntax::In(groups.remove(0), whole.into()), span: self.since(start) };
            return Ok(if is_negated {
                Ast { span: within.span, form: Syntax::Not(within.into()) }
            } else {
                within
            });
        }
        while let Some(sign) = ["<=", "<", ">=", ">", "=", "!="].into_iter().find(|sign| self.takes(sign)) {
            self.deepen()?;
            signs.push(sign);
            groups.push(self.group(true)?);
        }
        self.depth -= signs.len();
        if signs.is_empty() {
            return Ok(groups
                .remove(0)
                .into_iter()
                .reduce(|a, b| Ast::binary(Op::And, a, b))
                .expect("a group has a term"));
        }
        Ok(Ast { form: Syntax::Chain(groups, signs), span: self.since(start) })
    }

    /// In `1 <= n <= 9, 1 <= m <= 9` the comma parts two rules, since a constant stands beside it.
    fn group(&mut self, may_end_rule: bool) -> Parsed<Vec<Ast>> {
        let is_constant = |term: &Ast| term.all().iter().all(|part| part.name().is_none());
        let mut terms = vec![self.sum()?];
        while self.takes_commas && self.peek() == Some(&Token::Sign(",")) {
            let (comma, last) = (self.next, &terms[terms.len() - 1]);
            self.skip();
            let touches = last.span.1 + 1 == self.span().0 && self.line.source(self.span()).len() == 3;
            if touches && matches!((&last.form, self.peek()), (Syntax::Number(..), Some(Token::Number(..)))) {
                return Err(self
                    .line
                    .at((last.span.0, self.span().1))
                    .error("a number has no commas")
                    .with_help("write `100000` or `10^5`"));
            }
            let term = self.sum()?;
            if may_end_rule && (is_constant(last) || is_constant(&term)) {
                self.next = comma;
                break;
            }
            if terms.len() == MAX_GROUP {
                return Err(self
                    .line
                    .at(term.span)
                    .error(format!("more than {MAX_GROUP} names are listed together")));
            }
            terms.push(term);
        }
        Ok(terms)
    }

    pub fn sum(&mut self) -> Parsed<Ast> {
        let product = |this: &mut Self| {
            this.sequence(Self::signed, &[("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)])
        };
        self.sequence(product, &[("+", Op::Add), ("-", Op::Subtract)])
    }

    fn signed(&mut self) -> Parsed<Ast> {
        let zero = Ast { form: Syntax::Number(BigInt::ZERO, 0), span: self.span() };
        if self.takes("-") {
            return Ok(Ast::binary(Op::Subtract, zero, self.nested(false, Self::signed)?));
        }
        let (depth, mut base) = (self.depth, self.atom()?);
        while self.takes("[") {
            self.deepen()?;
            base = Ast::joining(base, self.bracketed("]")?, Syntax::At);
            base.span = self.since(base.span);
        }
        self.depth = depth;
        // As statements write `2n`.
        let is_factor = matches!(
            (&base.form, self.peek()),
            (Syntax::Number(..), Some(Token::Name(_) | Token::Sign("(")))
        );
        let op = match is_factor && base.span.1 == self.span().0 {
            true => Op::Multiply,
            false if self.takes("^") => Op::Power,
            false => return Ok(base),
        };
        Ok(Ast::binary(op, base, self.nested(false, Self::signed)?))
    }

    /// An expression, and the sign that closes it.
    pub fn bracketed(&mut self, closer: &str) -> Parsed<Ast> {
        let inner = self.nested(false, Self::expression)?;
        self.expect(closer).map(|()| inner)
    }

    fn list(&mut self) -> Parsed<Vec<Ast>> {
        let mut items = vec![self.nested(false, Self::expression)?];
        while self.takes(",") {
            items.push(self.nested(false, Self::expression)?);
        }
        Ok(items)
    }

    fn atom(&mut self) -> Parsed<Ast> {
        let start = self.span();
        let form = match self.peek() {
            Some(Token::Number(digits, places)) => {
                return Ok(self.leaf(Syntax::Number(digits.clone(), *places)));
            }
            Some(Token::Text(text)) => return Ok(self.leaf(Syntax::Text(text.clone()))),
            Some(Token::Alphabet(letters)) => return Ok(self.leaf(Syntax::Alphabet(letters.clone()))),
            Some(Token::Name(name)) => {
                let alone = self.name()?;
                if !self.takes("(") {
                    return Ok(alone);
                }
                let call = Syntax::Call(name.clone(), self.list()?, self.per()?.map(Box::new));
                self.expect(")").map(|()| call)?
            }
            _ if self.takes("(") => self.bracketed(")")?.form,
            _ if self.takes("|") => Syntax::Call("abs".into(), vec![self.bracketed("|")?], None),
            _ if self.takes("{") => {
                let mut members = self.list()?;
                self.expect("}")?;
                // As in `10^{18}`.
                let is_exponent = self.line.source((0, start.0)).ends_with('^') && members.len() == 1;
                if is_exponent { members.remove(0).form } else { Syntax::Set(members) }
            }
            _ => return Err(self.expected("a number or a name")),
        };
        Ok(Ast { form, span: self.since(start) })
    }
}
