//! Reading a program's sources.

use std::path::{Component, Path, PathBuf};

use super::encoding;
use crate::files;
use crate::program::language::{Language, is_header};
use crate::program::lexer;

pub const MAX_FILES: usize = 5000;

/// Whether a file is a program of its own, where its language has a `main` to tell by.
pub fn defines_main(path: &Path, language: &Language) -> bool {
    let has_such = language.is_c_family() || matches!(language, Language::Java | Language::Rust);
    has_such && !is_header(path) && lexer::has_main(&read_code(path, language), language)
}

/// Empty if the file cannot be read, which is reported when it is taken.
pub fn read_code(path: &Path, language: &Language) -> Vec<u8> {
    let mut code = files::read(path).unwrap_or_default();
    encoding::decode(&mut code, language);
    code
}

pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}
