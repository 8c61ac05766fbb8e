//! Part of the build script: lists the tests under `corpus/`, for the binary to carry.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Writes `corpus.rs`, with an entry for each `corpus/PROBLEM/NAME.in` and its answer.
pub fn build() {
    println!("cargo::rerun-if-changed=corpus");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    let mut list = String::from("&[\n");
    for problem in entries(&folder("CARGO_MANIFEST_DIR").join("corpus")).filter(|path| path.is_dir()) {
        for input in entries(&problem).filter(|path| path.extension() == Some("in".as_ref())) {
            let (problem, name, answer) = (stem(&problem), stem(&input), input.with_extension("ans"));
            let files = format!("input: include_bytes!({input:?}), answer: include_bytes!({answer:?})");
            writeln!(list, "Embedded {{ problem: {problem:?}, name: {name:?}, {files} }},").unwrap();
        }
    }
    fs::write(folder("OUT_DIR").join("corpus.rs"), list + "]\n").expect("cannot write corpus.rs");
}

/// What `folder` holds, in an order that does not depend on the file system.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listing =
        fs::read_dir(folder).unwrap_or_else(|error| panic!("cannot list {}: {error}", folder.display()));
    let mut paths: Vec<_> = listing.map(|entry| entry.expect("cannot list corpus/").path()).collect();
    paths.sort();
    paths.into_iter()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
