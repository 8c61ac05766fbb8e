//! How an export knows an earlier one, which it may replace, from anything else, which it may not.
//!
//! The last line of `problem.yaml` is a comment with a hash of the whole package. A comment, because
//! the format allows no further key and a contest system has no use for a further file.

use std::path::Path;

use walkdir::WalkDir;

use super::tree::{METADATA, Tree};
use crate::error::Result;
use crate::files;

/// The number is the version of this scheme.
const OPENING: &str = "# Exported by countercase, seal 1: ";

pub fn apply(tree: &mut Tree) {
    let sealed = [tree.get(METADATA).unwrap_or_default(), line_for(tree).as_bytes()].concat();
    tree.add(METADATA, sealed);
}

/// Whether `folder` holds an export to which nothing has been done since.
pub fn is_intact(folder: &Path) -> Result<bool> {
    let metadata = folder.join(METADATA);
    let text = if metadata.is_file() { files::read(metadata)? } else { Vec::new() };
    let Some(start) = memchr::memmem::rfind(&text, OPENING.as_bytes()) else { return Ok(false) };
    let mut tree = Tree::default();
    // Hidden files count too. No export has a link or an empty folder.
    for entry in WalkDir::new(folder) {
        let entry = entry.map_err(|error| files::explain("list", folder, &error.into()))?;
        if entry.file_type().is_file() {
            tree.add(files::relative(folder, entry.path()), files::read(entry.path())?);
        } else if !entry.file_type().is_dir() || files::list(entry.path())?.is_empty() {
            return Ok(false);
        }
    }
    tree.add(METADATA, &text[..start]);
    Ok(text[start..] == *line_for(&tree).as_bytes())
}

fn line_for(tree: &Tree) -> String {
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in tree.files() {
        hasher.update(blake3::hash(path.as_bytes()).as_bytes()).update(blake3::hash(bytes).as_bytes());
    }
    format!("{OPENING}{}\n", hasher.finalize())
}
