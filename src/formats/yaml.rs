//! A setter's YAML files, read loosely: real ones put numbers for strings and nothing for maps.

use std::path::Path;
use std::sync::LazyLock;

use yaml_serde::Value;

use crate::error::{Context, Error, Result, bail, ensure, failure};
use crate::{files, text};

/// The parser's time grows with the square of the depth of brackets.
const MAX_DEPTH: usize = 64;
/// Counted apart from the depth, since a closing bracket in a comment or a string closes nothing.
const MAX_BRACKETS: usize = 10_000;

/// One value of a file. A missing key gives an absent one.
#[derive(Debug, Clone, Copy)]
pub struct Node<'a>(pub &'a Value);

/// The text of a settings file.
pub fn read_text(path: &Path) -> Result<String> {
    files::settings_text(&files::read(path)?)
}

/// A document that is a map, or is empty.
pub fn parse(text: &str) -> Result<Value> {
    let (mut depth, mut opened) = (0_usize, 0);
    for byte in text.bytes() {
        match byte {
            b'[' | b'{' => (depth, opened) = (depth + 1, opened + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        ensure!(depth <= MAX_DEPTH, "its brackets are nested more than {MAX_DEPTH} deep");
        ensure!(opened <= MAX_BRACKETS, "it has more than {MAX_BRACKETS} brackets");
    }
    // YAML forbids indenting by tabs. Whoever types one means one level, as deep as the file's others.
    let indents = text.lines().map(|line| line.len() - line.trim_start_matches(' ').len());
    let level = " ".repeat(indents.filter(|indent| (2..=8).contains(indent)).min().unwrap_or(2));
    let untabbed = text.lines().map(|line| {
        let rest = line.trim_start_matches([' ', '\t']);
        format!("{}{rest}\n", line[..line.len() - rest.len()].replace('\t', &level))
    });
    // An integer beyond 64 bits can be held only as a string.
    static LONG: LazyLock<regex_lite::Regex> = LazyLock::new(|| {
        regex_lite::Regex::new(r"(?m)(\w: +)(-?\d{19,})( *(?:$|[,}#]))").expect("the pattern is valid")
    });
    let mut value: Value = yaml_serde::from_str(&LONG.replace_all(&untabbed.collect::<String>(), "$1'$2'$3"))
        .map_err(|error| failure!("it is not valid YAML: {}", text::escape_line(error.to_string())))?;
    value.apply_merge().context("it is not valid YAML")?;
    Node(&value).entries()?;
    Ok(value)
}

impl<'a> Node<'a> {
    pub fn is_absent(self) -> bool {
        self.0.is_null()
    }

    pub fn is_map(self) -> bool {
        self.0.is_mapping()
    }

    pub fn get(self, key: &str) -> Self {
        Self(self.0.get(key).unwrap_or(&Value::Null))
    }

    /// The value of `key` through `read`, if it is there. An error names the key.
    pub fn optional<T>(self, key: &str, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        let node = self.get(key);
        (!node.is_absent()).then(|| read(node).with_context(|| key.to_owned())).transpose()
    }

    pub fn entries(self) -> Result<Vec<(String, Self)>> {
        match self.0 {
            Value::Null => Ok(Vec::new()),
            Value::Mapping(map) => map
                .iter()
                .map(|(key, value)| {
                    Ok((if key.is_null() { String::new() } else { Node(key).text()? }, Self(value)))
                })
                .collect(),
            _ => bail!("expected lines of the form `key: value`"),
        }
    }

    /// The keys that are not among `known`, a list that is separated by spaces.
    pub fn unknown_keys(self, known: &str) -> Result<Vec<String>> {
        let keys = self.entries()?.into_iter().map(|(key, _)| key);
        Ok(keys.filter(|key| !known.split(' ').any(|known| known == key)).collect())
    }

    pub fn text(self) -> Result<String> {
        match self.0 {
            Value::String(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            Value::Bool(truth) => Ok(truth.to_string()),
            _ => bail!("expected a word or a number"),
        }
    }

    pub fn number(self) -> Result<f64> {
        let text = self.text()?;
        text.parse().map_err(|_| failure!("expected a number, not {}", text::quote(&text)))
    }

    /// The items of a list, or else the one value.
    pub fn items(self) -> Vec<Self> {
        match self.0 {
            Value::Null => Vec::new(),
            Value::Sequence(items) => items.iter().map(Self).collect(),
            _ => vec![self],
        }
    }

    /// A list, or one string with spaces between its items.
    pub fn words(self) -> Result<Vec<String>> {
        match self.0 {
            Value::Null => Ok(Vec::new()),
            Value::Sequence(items) => items.iter().map(|item| Node(item).text()).collect(),
            _ => Ok(self.text()?.split_whitespace().map(str::to_owned).collect()),
        }
    }
}

/// The refusal of what would otherwise be misjudged.
pub fn unsupported(feature: &str) -> Error {
    failure!("this package needs {feature}, which countercase does not support")
}
