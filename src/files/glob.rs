//! Patterns of paths, with `*` within a name and `{a,b}` for alternatives.

use globset::{GlobBuilder, GlobMatcher};

use crate::error::{Result, ensure};

const MAX_BYTES: usize = 1000;

#[derive(Debug, Clone)]
pub struct Glob(GlobMatcher);

impl PartialEq for Glob {
    fn eq(&self, other: &Self) -> bool {
        self.0.glob() == other.0.glob()
    }
}

impl Eq for Glob {}

impl Glob {
    pub fn new(pattern: &str) -> Result<Self> {
        ensure!(pattern.len() <= MAX_BYTES && pattern.matches('{').count() <= 16, "the pattern is too long");
        let glob = GlobBuilder::new(pattern.trim_end_matches('/'))
            .literal_separator(true)
            .empty_alternates(true)
            .build();
        Ok(Self(glob.map_err(|error| error.kind().to_string())?.compile_matcher()))
    }

    /// Whether it matches the path, or a folder that the path is in.
    pub fn covers(&self, path: &str) -> bool {
        path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]).any(|start| self.0.is_match(start))
    }
}
