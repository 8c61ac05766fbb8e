//! The rules of `docs/architecture.md` that can be read off the source.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repo;

/// Each may use only those before it.
const LAYERS: [&str; 13] = [
    "text", "exec", "files", "pool", "program", "problem", "record", "judge", "shrink", "campaign", "setter",
    "report", "cli",
];
/// Not in the product: what tests and fuzz targets share.
const TEST_ONLY: [&str; 2] = ["testing", "invariants"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then(|| path.to_owned())),
    }
}

/// Each file of the product, with its layer's place and its code up to any unit tests.
fn product() -> Vec<(PathBuf, usize, String)> {
    let root = PathBuf::from(repo("src"));
    let mut files = Vec::new();
    for path in sources(&root) {
        let inner = path.strip_prefix(&root).unwrap();
        let top = Path::new(inner.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        let is_test = inner.with_extension("").iter().any(|part| part == "tests") || TEST_ONLY.contains(&top);
        if is_test || ["lib", "main"].contains(&top) || path.ends_with("build.rs") {
            continue;
        }
        let layer =
            LAYERS.iter().position(|layer| *layer == top).unwrap_or_else(|| panic!("{top} is no layer"));
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code =
            code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        files.push((path, layer, code));
    }
    assert!(files.len() > 50);
    files
}

/// The top-level modules that `code` names after `crate::`, also within braces.
fn modules_used(code: &str) -> Vec<&str> {
    let uses = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    uses.map(|path| path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
        .collect()
}

#[test]
fn imports_run_one_way() {
    assert_eq!(
        modules_used("use crate::{files, text::escape};\ncrate::cli::main()"),
        ["files", "text", "cli"]
    );
    for (path, layer, code) in product() {
        for module in modules_used(&code) {
            assert!(!LAYERS[layer + 1..].contains(&module), "{} uses {module}", path.display());
        }
    }
}

#[test]
fn only_exec_calls_the_system_and_only_the_last_two_layers_print() {
    for (path, layer, code) in product() {
        let mut barred = vec![];
        if LAYERS[layer] != "exec" {
            barred.extend(["unsafe ", "libc::", "rustix::", "std::os::", "process::Command"]);
        }
        if !["report", "cli"].contains(&LAYERS[layer]) {
            barred.extend(["println!", "print!", "io::stdout", "io::stderr"]);
        }
        for word in barred {
            assert!(!code.contains(word), "{} has {word}", path.display());
        }
    }
}
