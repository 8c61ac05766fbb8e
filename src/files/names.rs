//! File names: their endings, and plain and distinct ones for the files that we write.

use std::collections::HashSet;
use std::path::Path;

/// In lower case; empty if there is none.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The words of `text` with `gap` between them, cut to `most` characters: a name that needs no quoting.
pub fn slug(text: &str, gap: &str, most: usize) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join(gap).chars().take(most).collect();
    if slug.is_empty() { "test".into() } else { slug }
}

/// Hands out paths that differ from one another also where letter case is ignored.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// `stem` and `ending`, with a number between them if that is taken.
    pub fn claim(&mut self, stem: &str, ending: &str) -> String {
        let numbered = (2u64..).map(|copy| format!("{stem}-{copy}{ending}"));
        let mut candidates = std::iter::once(format!("{stem}{ending}")).chain(numbered);
        candidates.find(|name| self.0.insert(name.to_lowercase())).unwrap_or_default()
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_only_in_case_are_kept_apart() {
        let mut names = Names::default();
        assert_eq!(["a", "A", "a"].map(|stem| names.claim(stem, ".c")), ["a.c", "A-2.c", "a-3.c"]);
    }
}
