//! The modules that a Python program takes from the user's `PYTHONPATH`. They are copied, so that it can read nothing
//! else there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use super::folder_contents::walk;
use super::reading::read_code;
use super::references::imports;
use crate::files::{self, extension_of};
use crate::program::language::Language;
use crate::program::purpose::Reach;
use std::env;

pub fn add_modules(own: &mut BTreeMap<String, Vec<u8>>, off_limits: &BTreeSet<PathBuf>) {
    let Some(search) = env::var_os("PYTHONPATH") else { return };
    let folders =
        Vec::from_iter(env::split_paths(&search).filter_map(|folder| fs::canonicalize(folder).ok()));
    let (mut unread, mut seen) = (Vec::from_iter(own.values().cloned()), BTreeSet::new());
    while let Some(code) = unread.pop() {
        let names =
            imports(&code).into_iter().filter_map(|import| Some(import.name.split('.').next()?.to_owned()));
        for name in names.filter(|name| !name.is_empty() && seen.insert(name.clone())) {
            let files_in = |folder: &PathBuf| {
                let mut paths = walk(&folder.join(&name), Reach::OwnCode).unwrap_or_default();
                paths.push(folder.join(format!("{name}.py")));
                paths.retain(|path| {
                    extension_of(path) == "py"
                        && path.is_file()
                        && !path.ancestors().any(|it| off_limits.contains(it))
                });
                Some(Vec::from_iter(
                    paths
                        .into_iter()
                        .map(|path| (files::relative(folder, &path), read_code(&path, &Language::Python))),
                ))
                .filter(|found| !found.is_empty())
            };
            for (name, code) in folders.iter().find_map(files_in).unwrap_or_default() {
                if !own.contains_key(&name) && !crate::program::lexer::is_python_program(&code) {
                    unread.push(code.clone());
                    own.insert(name, code);
                }
            }
        }
    }
}
