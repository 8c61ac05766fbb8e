//! What unit tests of several layers share.

use std::env;

/// Whether `tool` is on the `PATH`. A test that lacks it is skipped aloud, and fails in CI.
pub fn has(tool: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&path).any(|folder| folder.join(tool).is_file());
    if !found {
        assert!(env::var_os("CI").is_none(), "{tool} is not installed, and CI may skip nothing");
        // The test harness captures `eprintln!` but not this.
        let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: no {tool}\n").as_bytes());
    }
    found
}
