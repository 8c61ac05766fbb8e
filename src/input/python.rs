//! A spec as a validator in Python, for judges that have no countercase.

use super::domain::Domain;
use super::expr::{Expr, Run};
use super::model::{End, Form, Item, Kind, Node, Part, Purpose, Spec, Var};

const VALIDATOR: &str = include_str!("validator.py");
const PLACEHOLDER: &str = "SPEC: Any = None";

/// Builds a Python tuple from values that print as Python.
macro_rules! tuple {
    ($($part:expr),*) => { format!("({},)", [$($part.to_string()),*].join(", ")) };
}

fn list<T>(items: impl IntoIterator<Item = T>, each: impl Fn(T) -> String) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(each)).join(", "))
}

/// A JSON string is a Python string too.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn optional<T>(value: Option<T>, each: impl Fn(T) -> String) -> String {
    value.map_or("None".into(), each)
}

fn truth(value: bool) -> u8 {
    value.into()
}

fn words(words: &[Vec<i128>]) -> String {
    list(words, |word| string(&super::model::text_of(word)))
}

fn domain(domain: &Domain) -> String {
    tuple!(
        list(domain.spans(), |span| tuple!(span.0, span.1)),
        optional(domain.class, |class| string(class.into()))
    )
}

fn expr(own: &Expr) -> String {
    let over = |name: &str, of: &Expr, run: &Run| tuple!(string(name), expr(of), run.level, run.scope);
    match own {
        Expr::Number(value) => tuple!("'number'", value),
        // Python refuses long decimal numbers.
        Expr::Huge(value) => tuple!("'number'", format!("{:#x}", **value)),
        Expr::Var(var) => tuple!("'var'", var),
        Expr::Digits(letters) => tuple!("'digits'", letters),
        Expr::Word(letters) => tuple!("'word'", letters),
        Expr::WordIn(letters, all) => tuple!("'word_in'", letters, words(all)),
        Expr::WordOrder(a, b) => tuple!("'word_order'", a, b),
        Expr::Index(run) => over("index", &Expr::Number(0), run),
        Expr::Previous(of, run) => over("previous", of, run),
        Expr::Running(of, run) => over("running", of, run),
        Expr::Sum(of, run) => over("sum", of, run),
        Expr::At(var, places) => tuple!("'at'", var, list(places, expr)),
        Expr::Binary(op, a, b) => tuple!("'binary'", string(op.into()), expr(a), expr(b)),
        Expr::When(inner, condition) => tuple!("'when'", expr(inner), expr(condition)),
        Expr::In(of, values) => tuple!("'in'", expr(of), domain(values)),
        Expr::Steps(of, steps) => {
            tuple!("'steps'", expr(of), list(steps.iter(), |step| tuple!(step.0, step.1)))
        }
        Expr::Call(call) => {
            let runs = list(&call.runs, |run| tuple!(expr(&run.0), run.1));
            tuple!(
                "'call'",
                string(call.function.name),
                string(call.function.takes.into()),
                runs,
                list(&call.numbers, expr),
                call.scope
            )
        }
    }
}

fn var(var: &Var) -> String {
    let kind = match &var.kind {
        Kind::Integer { width } => tuple!("'integer'", width),
        Kind::Real(decimal) => tuple!("'real'", decimal.least_places, decimal.places),
        Kind::Text { form: Form::Alphabet(letters), .. } => {
            tuple!("'alphabet'", domain(letters), truth(var.is_followed_closely))
        }
        Kind::Text { form: Form::Words(all), .. } => tuple!("'words'", words(all)),
        Kind::Text { form: Form::Number(..), .. } => tuple!("'digits'"),
        Kind::Tag(options) => tuple!("'tag'", list(options, |option| option.0.to_string())),
        Kind::Letter | Kind::Tally => tuple!("'hidden'"),
    };
    tuple!(string(&var.name), var.level, kind)
}

fn item(item: &Item) -> String {
    let part = match &item.part {
        Part::Literal(text) => tuple!("'literal'", string(text)),
        Part::Value(var) => tuple!("'value'", var),
        Part::List(own) => {
            let (tally, separator) =
                (optional(own.tally, |var| var.to_string()), optional(own.separator.as_deref(), string));
            tuple!("'list'", own.level, tally, list(&own.items, self::item), separator)
        }
    };
    tuple!(truth(item.is_joined), part)
}

fn node(own: &Node) -> String {
    match own {
        Node::Line(items) => tuple!("'line'", list(items, item)),
        Node::Repeat(level, End::Count, body) => tuple!("'repeat'", level, "None", "None", list(body, node)),
        Node::Repeat(level, End::File(tally), body) => {
            tuple!("'repeat'", level, tally, "None", list(body, node))
        }
        Node::Repeat(level, End::Line(tally, line), body) => {
            tuple!("'repeat'", level, tally, string(line), list(body, node))
        }
        Node::OneOf(tag, options) => tuple!("'one_of'", tag, list(options, |option| list(option, node))),
        Node::If(condition, body) => tuple!("'if'", expr(condition), list(body, node)),
    }
}

impl Spec {
    /// The source of an input validator in the ICPC package's protocol, which accepts what `validate` does.
    pub fn python_validator(&self) -> String {
        let rules = self.rules.iter().filter(|rule| rule.purpose != Purpose::Reference);
        let conditions =
            rules.flat_map(|rule| rule.conditions.iter().map(move |condition| (rule, condition)));
        let parts = [
            list(&self.levels, |level| tuple!(level.parent, expr(&level.count))),
            list(&self.vars, var),
            list(&self.layout, node),
            list(conditions, |(rule, condition)| {
                tuple!(string(&rule.text), self.level_of(condition).unwrap_or(0), expr(condition))
            }),
        ];
        let source = String::from_iter(
            self.lines()
                .iter()
                .map(|line| format!("# {}", crate::text::escape_line(line)).trim_end().to_owned() + "\n"),
        );
        VALIDATOR.replacen(
            PLACEHOLDER,
            &format!("{source}SPEC: Any = (\n    {},\n)", parts.join(",\n    ")),
            1,
        )
    }
}
