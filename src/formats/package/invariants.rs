//! What must hold of the readers of a package's settings, for any text at all.

use std::time::Duration;

use super::data::GroupSettings;
use super::examples;
use super::flags::default_validator;
use super::metadata::{Metadata, Version};
use crate::error::Result;
use crate::files::Glob;
use crate::formats::invariants::assert_one_safe_line;

pub fn check(text: &str) {
    let mut notes = Vec::new();
    if let Some(metadata) = unless_refused(Metadata::parse(text, &mut notes)) {
        assert!(metadata.settings.limits().memory_bytes > 0 && metadata.settings.limits().output_bytes > 0);
        let slowest = Duration::from_millis(1500);
        assert!(metadata.timing.limit_for(slowest) + Duration::from_millis(1) > slowest);
        unless_refused(default_validator(&metadata.validator_flags));
        let filled = metadata.constants.fill(text.as_bytes());
        assert!(filled == text.as_bytes() || (text.contains("{{") && !metadata.constants.is_empty()));
    }
    notes.iter().for_each(|note| assert_one_safe_line(note));

    let mut plain = Metadata::parse("", &mut notes).expect("an empty problem.yaml is allowed");
    unless_refused(plain.add_domjudge_settings(text));
    unless_refused(GroupSettings::default().refined(text, &plain));
    unless_refused(examples::parse(text, Version::Modern));
    text.lines().take(20).filter(|line| line.len() < 200).for_each(glob);
}

fn unless_refused<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert_one_safe_line(&format!("{error}"))).ok()
}

/// Without braces, a pattern covers whatever its stars are replaced by, and all below that.
fn glob(pattern: &str) {
    if let Some(glob) = unless_refused(Glob::new(pattern))
        .filter(|_| !pattern.contains(['{', '[', '?', '\\']) && !pattern.contains("**"))
    {
        for filler in ["", "a", "*.b"] {
            assert!(glob.covers(&format!("{}/below", pattern.replace('*', filler))), "{pattern}");
        }
    }
}
