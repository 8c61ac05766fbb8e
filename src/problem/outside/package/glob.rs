//! The patterns of `submissions.yaml`: `*` within a name, and `{a,b}` for alternatives.

use anyhow::{Context, Result, ensure};

const MAX_BYTES: usize = 1000;
const MAX_ALTERNATIVES: usize = 1000;

/// A pattern with its braces multiplied out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Glob(Vec<String>);

impl Glob {
    pub fn new(pattern: &str) -> Result<Self> {
        ensure!(pattern.len() <= MAX_BYTES, "the pattern is too long");
        let (mut open, mut done) = (vec![pattern.trim_end_matches('/').to_owned()], Vec::new());
        while let Some(pattern) = open.pop() {
            // The first closing brace ends an innermost group.
            let Some((head, tail)) = pattern.split_once('}') else {
                ensure!(!pattern.contains('{'), "a `{{` in the pattern is not closed");
                done.push(pattern);
                continue;
            };
            let (head, choices) = head.rsplit_once('{').context("a `}` in the pattern closes nothing")?;
            open.extend(choices.split(',').map(|choice| format!("{head}{choice}{tail}")));
            ensure!(open.len() + done.len() <= MAX_ALTERNATIVES, "the pattern has too many alternatives");
        }
        Ok(Self(done))
    }

    /// Whether it matches the path, or a folder that the path is in.
    pub fn covers(&self, path: &str) -> bool {
        self.0.iter().any(|pattern| {
            let mut names = path.split('/');
            pattern.split('/').all(|part| names.next().is_some_and(|name| matches(part, name)))
        })
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(mut rest) = name.strip_prefix(pieces.next().unwrap_or_default()) else {
        return false;
    };
    let Some(last) = pieces.next_back() else {
        return rest.is_empty();
    };
    pieces.all(|piece| rest.split_once(piece).map(|(_, after)| rest = after).is_some())
        && rest.ends_with(last)
}
