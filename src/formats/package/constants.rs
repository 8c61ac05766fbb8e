//! The constants of `problem.yaml`, which stand as `{{name}}` in a package's programs.

use std::collections::BTreeMap;

use memchr::memmem;

use crate::error::{Context, Result};
use crate::formats::yaml::Node;

/// Each value under every spelling that may stand between the braces.
#[derive(Debug, Clone, Default)]
pub struct Constants(BTreeMap<String, String>);

impl Constants {
    pub fn read(node: Node) -> Result<Self> {
        let mut values = BTreeMap::new();
        for (name, constant) in node.entries()? {
            let variants =
                if constant.is_map() { constant.entries()? } else { vec![("value".to_owned(), constant)] };
            for (variant, value) in variants {
                let value = value.text().with_context(|| crate::text::quote(&name))?;
                if variant == "value" {
                    values.insert(name.clone(), value.clone());
                }
                values.insert(format!("{name}.{variant}"), value);
            }
        }
        Ok(Self(values))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Braces around anything else, as in `int a[1][1] = {{n}}`, stay as they are.
    pub fn fill(&self, mut text: &[u8]) -> Vec<u8> {
        let mut filled = Vec::with_capacity(text.len());
        while let Some(start) = memmem::find(text, b"{{") {
            let inner = &text[start + 2..];
            let length =
                inner.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte)).count();
            let name = str::from_utf8(&inner[..length]).ok().filter(|_| inner[length..].starts_with(b"}}"));
            if let Some(value) = name.and_then(|name| self.0.get(name)) {
                filled.extend_from_slice(&text[..start]);
                filled.extend_from_slice(value.as_bytes());
                text = &inner[length + 2..];
            } else {
                filled.extend_from_slice(&text[..=start]);
                text = &text[start + 1..];
            }
        }
        filled.extend_from_slice(text);
        filled
    }
}
