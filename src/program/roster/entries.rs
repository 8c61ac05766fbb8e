//! The submissions of a class, and what was skipped.

use tempfile::TempDir;

use crate::program::source::Source;

/// The submissions to judge.
#[derive(Debug, Default)]
pub struct Roster {
    pub members: Vec<RosterEntry>,
    /// The path of each entry that has no row, and the reason.
    pub skipped: Vec<(String, String)>,
    pub unpacked: Vec<TempDir>,
}

/// One submission.
#[derive(Debug, Clone)]
pub struct RosterEntry {
    /// Short, and unique within the roster.
    pub name: String,
    /// As the user would find it; within an archive, the archive's path comes first.
    pub path: String,
    pub source: Source,
}
