//! Part of the build script: lists the packages under `reference/`, for the binary to carry.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// Writes `reference.rs`, with the path and the bytes of each file.
pub fn build() {
    println!("cargo::rerun-if-changed=reference");
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("reference");
    let mut paths = files_under(&root);
    paths.sort();
    let row =
        |path: &PathBuf| format!("({:?}, include_bytes!({path:?})),\n", path.strip_prefix(&root).unwrap());
    let list = format!("&[\n{}]\n", paths.iter().map(row).collect::<String>());
    let out = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("reference.rs");
    fs::write(out, list).expect("cannot write reference.rs");
}

/// Leaves out what editors and interpreters drop beside a source.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).expect("cannot list reference/") {
        let path = entry.expect("cannot list reference/").path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(['.', '_']) || name.ends_with('~') || name.ends_with(".class") {
            continue;
        }
        if path.is_dir() { found.extend(files_under(&path)) } else { found.push(path) }
    }
    found
}
