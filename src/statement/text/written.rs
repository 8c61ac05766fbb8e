//! Names as a statement writes them, with their indices.

use crate::statement::pattern::pattern;

/// A name as it is written: `a`, `a_i`, `a_{i,j}`.
pub struct Written<'a> {
    pub base: &'a str,
    pub index: &'a str,
    pub start: usize,
    pub end: usize,
}

/// Every word of `text`, with its index.
pub fn words(text: &str) -> impl Iterator<Item = Written<'_>> {
    pattern!(
        r"([A-Za-z][A-Za-z0-9]*)(?:_(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d+|min|max|[A-Za-z][ij]?\b|[A-Za-z])))?"
    )
    .captures_iter(text)
    .filter_map(|found| {
        let (whole, index) =
            (found.get(0)?, found.get(2).or(found.get(3)).map_or("", |index| index.as_str().trim()));
        Some(Written { base: found.get(1)?.as_str(), index, start: whole.start(), end: whole.end() })
    })
}

impl Written<'_> {
    /// Whether the index runs over values, and is not part of the name, as in `t_a` or `x_1`.
    pub fn has_running_index(&self) -> bool {
        pattern!(r"^[ijk]( ?,? ?[ijk1-9])?$|^[ij] ?[+-] ?1$").is_match(self.index)
    }

    /// Whether it is the English "a" or "I", and no name. `text` is where it stands.
    pub fn is_article(&self, text: &str) -> bool {
        let (before, after) = (text[..self.start].trim_end(), &text[self.end..]);
        let is_word = match self.base {
            "a" => !before.ends_with(['<', '>', '=']),
            "A" | "I" => before.is_empty() || before.ends_with(['.', ':']),
            _ => false,
        };
        let of_name =
            pattern!(r"^ (and|or|is|are|of|in|to|has|does|do|will|denot\w+|consist\w*|contain\w*)\b");
        is_word
            && self.index.is_empty()
            && pattern!(r"^ (\d|[A-Za-z]{2}|\w-\w)").is_match(after)
            && !of_name.is_match(after)
    }

    /// `x_{i,1}` or `x_{1,i}` as `x1`.
    pub fn column(&self) -> Option<String> {
        let found = pattern!(r"^[ij],? ?(\d)$|^(\d)(?:, ?[a-z]|[ij])$").captures(self.index)?;
        Some(format!("{}{}", self.base, found.get(1).or(found.get(2))?.as_str()))
    }

    /// `x_1` as `x1`.
    pub fn joined(&self) -> String {
        String::from_iter(self.base.chars().chain(self.index.chars().filter(char::is_ascii_alphanumeric)))
    }
}

/// The number of indices from `first` to `last`.
pub fn how_many(first: &str, last: &str) -> (String, i128) {
    let first: i128 = first.trim().parse().ok().filter(|first| (0..10).contains(first)).unwrap_or(1);
    let last = last.replace(' ', "");
    let (base, plus) = pattern!(r"^(.+?)([+-]\d{1,3})$")
        .captures(&last)
        .map_or((last.clone(), 0), |found| (found[1].into(), found[2].parse().unwrap_or(0)));
    let count = match plus + 1 - first {
        0 => base,
        more @ 1.. => format!("{base} + {more}"),
        fewer => format!("{base} - {}", -fewer),
    };
    (count, first)
}

/// The two parts of `i,j` or `ij`, or the one of `i`.
pub fn parts(index: &str, has_two: bool) -> (&str, &str) {
    index
        .split_once(',')
        .or_else(|| (has_two && index.len() >= 2).then(|| index.split_at_checked(1))?)
        .unwrap_or(("", index))
}
