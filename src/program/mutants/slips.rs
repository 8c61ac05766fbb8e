//! Where in a source a contestant could have slipped, and how.

use std::ops::Range;

use crate::program::language::Language;
use tree_sitter::Node;

/// A longer expression is left alone, since each of its mutants repeats it.
const MOST_BYTES: usize = 300;
const WIDE_TYPES: [&str; 9] =
    ["long long", "long long int", "unsigned long long", "long", "ll", "LL", "int64_t", "i64", "ull"];
const MODULI: [f64; 3] = [1e9 + 7.0, 1e9 + 9.0, 998_244_353.0];

/// In the order of how often tests miss them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Slip {
    #[strum(to_string = "32 bits for 64")]
    Narrow,
    #[strum(to_string = "an infinity that is too small")]
    SmallInfinity,
    #[strum(to_string = "a reset left out")]
    NoReset,
    #[strum(to_string = "a special case left out")]
    NoSpecialCase,
    #[strum(to_string = "a modulo left out")]
    NoModulo,
    #[strum(to_string = "an array that is too small")]
    SmallArray,
    #[strum(to_string = "too little precision")]
    Imprecise,
    #[strum(to_string = "equality taken the other way")]
    Strictness,
    #[strum(to_string = "off by one")]
    OffByOne,
    #[strum(to_string = "min for max, or max for min")]
    Extreme,
    #[strum(to_string = "half of a condition left out")]
    HalfCondition,
}

/// How a change can be switched on while the program runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Switch {
    Expression,
    /// The statement is left out.
    Statement,
    /// Nothing changes. It only records that the statement was reached.
    Probe,
    /// It needs a build of its own.
    None,
}

#[derive(Debug, Clone)]
pub struct Change {
    pub range: Range<usize>,
    pub text: String,
    /// `None` for a probe.
    pub slip: Option<Slip>,
    pub switch: Switch,
}

struct Finder<'a> {
    code: &'a str,
    language: &'a Language,
    changes: Vec<Change>,
}

/// Empty for a language that has no parser.
pub fn find(code: &str, language: &Language) -> Vec<Change> {
    let grammar = match language {
        Language::C | Language::Cpp => tree_sitter_cpp::LANGUAGE,
        Language::Java => tree_sitter_java::LANGUAGE,
        Language::Python => tree_sitter_python::LANGUAGE,
        _ => return Vec::new(),
    };
    let mut parser = tree_sitter::Parser::new();
    let Some(tree) = parser.set_language(&grammar.into()).ok().and_then(|()| parser.parse(code, None)) else {
        return Vec::new();
    };
    let mut finder = Finder { code, language, changes: Vec::new() };
    let mut unseen = vec![(tree.root_node(), *language == Language::Python)];
    while let Some((node, mut runs)) = unseen.pop() {
        let head =
            node.child_by_field_name("body").map_or("", |body| &code[node.start_byte()..body.start_byte()]);
        runs = match node.kind() {
            "function_definition" | "method_declaration" | "constructor_declaration" => {
                !head.contains("constexpr")
            }
            "template_argument_list"
            | "array_declarator"
            | "static_assert_declaration"
            | "switch_label"
            | "enumerator" => false,
            _ => runs,
        };
        // Leaving out a check changes nothing that a test could show.
        if !finder.text(node).starts_with("assert") {
            finder.look_at(node, runs);
            unseen.extend(node.named_children(&mut node.walk()).map(|child| (child, runs)));
        }
    }
    finder.changes.sort_by_key(|change| (change.slip.is_none(), change.slip, change.range.start));
    finder.changes
}

impl<'a> Finder<'a> {
    fn text(&self, node: Node) -> &'a str {
        &self.code[node.byte_range()]
    }

    fn add(&mut self, node: Node, slip: Slip, switch: Switch, text: String) {
        let own = self.text(node);
        if !node.has_error() && own.len() <= MOST_BYTES && !own.contains('\n') && own != text {
            self.changes.push(Change { range: node.byte_range(), text, slip: Some(slip), switch });
        }
    }

    /// The text of `node`, with `new` in place of its `part`.
    fn with(&self, node: Node, part: Node, new: &str) -> String {
        [&self.code[node.start_byte()..part.start_byte()], new, &self.code[part.end_byte()..node.end_byte()]]
            .concat()
    }

    /// `runs` says whether it is worked out as the program runs, and not as it is compiled.
    fn look_at(&mut self, node: Node, runs: bool) {
        let (text, is_python) = (self.text(node), *self.language == Language::Python);
        let switch = if runs { Switch::Expression } else { Switch::None };
        match node.kind() {
            "binary_expression" | "binary_operator" | "comparison_operator" | "boolean_operator" if runs => {
                self.operator(node)
            }
            "call_expression" | "method_invocation" | "call" if runs => self.call(node),
            "if_statement" | "elif_clause" if runs => self.special_case(node),
            "for_statement" if runs => {
                let start = node.child_by_field_name("initializer").or(node.child_by_field_name("init"));
                let value = start
                    .and_then(|start| start.child_by_field_name("declarator")?.child_by_field_name("value"));
                value
                    .into_iter()
                    .for_each(|value| self.add(value, Slip::OffByOne, switch, self.shifted(value, 1)));
            }
            "expression_statement" | "return_statement" | "break_statement" | "continue_statement"
                if runs =>
            {
                self.statement(node)
            }
            "sized_type_specifier"
            | "primitive_type"
            | "type_identifier"
            | "integral_type"
            | "floating_point_type" => {
                let parent = node.parent().filter(|parent| {
                    parent.child_by_field_name("declarator") != Some(node)
                        && parent.child_by_field_name("name") != Some(node)
                });
                // A cast is changed together with its product.
                let is_cast = parent.is_some_and(|it| {
                    ["cast_expression"].contains(&it.kind())
                        || it.parent().is_some_and(|it| it.kind() == "cast_expression")
                });
                if parent.is_some() && !is_cast && WIDE_TYPES.contains(&text) {
                    self.add(node, Slip::Narrow, Switch::None, "int".into());
                }
                if parent.is_some() && ["double", "long double"].contains(&text) {
                    self.add(node, Slip::Imprecise, Switch::None, "float".into());
                }
            }
            "preproc_arg" if WIDE_TYPES.contains(&text.trim()) => {
                self.add(node, Slip::Narrow, Switch::None, "int".into())
            }
            "number_literal"
            | "decimal_integer_literal"
            | "decimal_floating_point_literal"
            | "hex_integer_literal"
            | "integer"
            | "float"
            | "preproc_arg" => self.number(node, switch),
            "identifier" | "field_access" | "attribute"
                if [
                    "INT_MAX",
                    "LLONG_MAX",
                    "LONG_MAX",
                    "Integer.MAX_VALUE",
                    "Long.MAX_VALUE",
                    "math.inf",
                    "sys.maxsize",
                ]
                .contains(&text) =>
            {
                self.add(
                    node,
                    Slip::SmallInfinity,
                    switch,
                    if text.starts_with('L') || is_python { "1000000000" } else { "1000000" }.into(),
                );
            }
            _ => {}
        }
    }

    fn shifted(&self, node: Node, by: i64) -> String {
        match self.text(node).parse::<i32>() {
            Ok(number) => (i64::from(number) + by).to_string(),
            Err(_) if node.child_count() > 1 && !self.text(node).ends_with([')', ']']) => {
                format!("({}) {} 1", self.text(node), if by < 0 { '-' } else { '+' })
            }
            Err(_) => format!("{} {} 1", self.text(node), if by < 0 { '-' } else { '+' }),
        }
    }

    fn operator(&mut self, node: Node) {
        let [left, sign, right] = Vec::from_iter(node.children(&mut node.walk()))[..] else { return };
        let (switch, own) = (Switch::Expression, self.text(left).to_owned());
        match self.text(sign) {
            written @ ("<" | "<=" | ">" | ">=") => {
                let other = written.strip_suffix('=').map_or(format!("{written}="), str::to_owned);
                self.add(node, Slip::Strictness, switch, self.with(node, sign, &other));
                if written == "<" && node.parent().is_some_and(|parent| parent.kind() == "for_statement") {
                    self.add(node, Slip::OffByOne, switch, self.with(node, right, &self.shifted(right, -1)));
                }
            }
            "+" | "-" if self.text(right) == "1" => self.add(node, Slip::OffByOne, switch, own),
            "%" if !own.starts_with(['"', '\'']) => self.add(node, Slip::NoModulo, switch, own),
            "&&" | "||" | "and" | "or" => [own, self.text(right).into()]
                .into_iter()
                .for_each(|half| self.add(node, Slip::HalfCondition, switch, half)),
            "//" => self.add(node, Slip::Imprecise, switch, format!("int({})", self.with(node, sign, "/"))),
            "*" | "<<" | "+"
                if node
                    .parent()
                    .is_none_or(|parent| parent.child(1).is_none_or(|outer| self.text(outer) != "*")) =>
            {
                let casts = WIDE_TYPES.iter().map(|name| (format!("({name})"), ""));
                let widenings = casts.chain(["1LL", "1ll", "1L"].map(|one| (one.into(), "1")));
                let narrowed = widenings
                    .fold(self.text(node).to_owned(), |text, (wide, narrow)| text.replace(&wide, narrow));
                if self.text(sign) == "*"
                    || left.child_count() == 0 && own.starts_with('1')
                    || left.kind() == "cast_expression"
                {
                    self.add(node, Slip::Narrow, switch, narrowed);
                }
            }
            _ => {}
        }
    }

    fn call(&mut self, node: Node) {
        let Some(name) = node.child_by_field_name("function").or(node.child_by_field_name("name")) else {
            return;
        };
        let arguments = node
            .child_by_field_name("arguments")
            .map(|list| Vec::from_iter(list.named_children(&mut list.walk())))
            .unwrap_or_default();
        match self.text(name).trim_start_matches("std::") {
            own @ ("min" | "max") => self.add(
                node,
                Slip::Extreme,
                Switch::Expression,
                self.with(
                    node,
                    name,
                    &self.text(name).replace(own, if own == "min" { "max" } else { "min" }),
                ),
            ),
            "range" if *self.language == Language::Python => {
                for &bound in arguments.iter().take(2) {
                    [-1, 1].into_iter().for_each(|by| {
                        self.add(bound, Slip::OffByOne, Switch::Expression, self.shifted(bound, by))
                    });
                }
            }
            "float" if self.text(node).contains("inf") => self.add(
                node,
                Slip::SmallInfinity,
                Switch::Expression,
                if self.text(node).contains('-') { "-10**9" } else { "10**9" }.into(),
            ),
            _ => {}
        }
    }

    fn special_case(&mut self, node: Node) {
        let Some(condition) = node.child_by_field_name("condition") else { return };
        let (inner, never) = match self.language {
            Language::Python => (Some(condition), "False"),
            Language::C => (condition.named_child(0), "0"),
            _ => (condition.named_child(0).filter(|_| condition.named_child_count() == 1), "false"),
        };
        let reads =
            |inner: &Node| ["scanf", "cin", "__name__"].iter().any(|word| self.text(*inner).contains(word));
        let is_test = |inner: &Node| {
            inner.kind().ends_with("_operator")
                || ["binary_expression", "unary_expression"].contains(&inner.kind())
                || *self.language != Language::Cpp
        };
        inner
            .filter(|inner| !reads(inner) && is_test(inner))
            .into_iter()
            .for_each(|inner| self.add(inner, Slip::NoSpecialCase, Switch::Expression, never.into()));
    }

    fn statement(&mut self, node: Node) {
        let (text, is_python) = (self.text(node).replace(' ', ""), *self.language == Language::Python);
        let is_repeated = std::iter::successors(node.parent(), Node::parent)
            .any(|outer| !is_python || ["for_statement", "while_statement"].contains(&outer.kind()));
        let empties = ["=0", "=false", "=-1", "=[]", "=False", "={}"].iter().any(|value| {
            text.trim_end_matches(';')
                .strip_suffix(value)
                .is_some_and(|name| !name.ends_with(['=', '+', '-', '<', '>', '!']))
        });
        let slip = match () {
            () if text.contains("%=") => Some(Slip::NoModulo),
            () if is_repeated
                && (empties
                    || [".clear(", "memset(", "fill(", ".assign("]
                        .iter()
                        .any(|call| text.contains(call))) =>
            {
                Some(Slip::NoReset)
            }
            () => None,
        };
        let (switch, nothing) = if is_python { (Switch::None, "pass") } else { (Switch::Statement, ";") };
        slip.into_iter().for_each(|slip| self.add(node, slip, switch, nothing.into()));
        // A macro for a loop looks like a statement that lacks its `;`.
        if !node.has_error()
            && (is_python
                || text.ends_with(';')
                    && text.len() > 1
                    && node.parent().is_some_and(|it| {
                        !["for_statement", "init_statement", "switch_rule"].contains(&it.kind())
                            || it.child_by_field_name("body") == Some(node)
                    }))
        {
            self.changes.push(Change {
                range: node.byte_range(),
                text: String::new(),
                slip: None,
                switch: Switch::Probe,
            });
        }
    }

    fn number(&mut self, node: Node, switch: Switch) {
        let digits = self.text(node).trim().trim_end_matches(['l', 'L', 'u', 'U']).replace(['_', '\''], "");
        let hexadecimal = digits
            .strip_prefix("0x")
            .and_then(|digits| u64::from_str_radix(digits, 16).ok())
            .map(|value| value as f64);
        let Some(value) = hexadecimal.or(digits.parse().ok()) else { return };
        let around = node.parent().map_or("", |parent| self.text(parent)).replace(' ', "");
        let is_modulus = MODULI.contains(&value) || around.ends_with("+7") || around.ends_with("+9");
        let is_size =
            switch == Switch::None || node.parent().is_some_and(|parent| parent.kind() == "dimensions_expr");
        if let Some(power) = node.parent().filter(|_| around.starts_with("10**") && value >= 12.0) {
            self.add(power, Slip::SmallInfinity, switch, "10**9".into());
        } else if value >= 1e9 && !is_modulus {
            self.add(
                node,
                Slip::SmallInfinity,
                switch,
                if value > 1e12 { "1000000000" } else { "1000000" }.into(),
            );
        } else if is_size && (100.0..1e8).contains(&value) && *self.language != Language::Python {
            let unit = 10f64.powi(value.log10() as i32);
            let rounded = (value / unit).floor() * unit;
            for size in [if rounded < value { rounded } else { value - 10.0 }, value / 2.0] {
                self.add(node, Slip::SmallArray, switch, (size as u64).to_string());
            }
        }
    }
}
