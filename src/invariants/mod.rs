//! What must hold for any bytes at all. Each check is a fuzz target, and the ordinary tests replay
//! `corpus/` through every one. A check reports a finding by panicking.
//!
//! This module exists only in tests and under cargo-fuzz.

mod builtin;
mod disguise;
mod display;
mod naive;
#[cfg(test)]
mod tests;
mod text;

/// A fuzz target. `fuzz/fuzz_targets/` has a file of its name.
struct Target {
    name: &'static str,
    check: fn(&[u8]),
}

static TARGETS: &[Target] = &[
    Target { name: "worm_input", check: |data| builtin::reading("worm", data) },
    Target { name: "abbott_input", check: |data| builtin::reading("abbott", data) },
    Target { name: "engines", check: builtin::solving },
    Target { name: "checkers", check: builtin::checking },
    Target { name: "sources", check: crate::program::invariants::check },
    Target { name: "decoding", check: text::decoding },
    Target { name: "comparison", check: text::comparison },
    Target { name: "shapes", check: crate::input::invariants::check_shape },
    Target { name: "specs", check: crate::input::invariants::check_spec },
    Target { name: "statements", check: crate::statement::invariants::check },
    Target { name: "diffs", check: display::diffs },
    Target { name: "pictures", check: display::pictures },
    Target { name: "reports", check: display::reports },
    Target { name: "problem_files", check: crate::formats::invariants::check },
];

/// Runs the check of the target called `name` on `data`.
pub fn check(name: &str, data: &[u8]) {
    let target = TARGETS.iter().find(|target| target.name == name).expect("a target has a row in the table");
    (target.check)(data);
}

/// Asserts that `text` can do nothing to a terminal but fill it.
fn assert_printable(text: &str) {
    assert_eq!(crate::text::escape(text), text);
}
