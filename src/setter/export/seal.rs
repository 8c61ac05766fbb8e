//! How an export knows an earlier one, which it may replace, from anything else, which it may not.
//!
//! The last line of `problem.yaml` is a comment with a hash of the whole package. A comment, because
//! the format allows no further key and a contest system has no use for a further file.

use std::path::Path;

use anyhow::Result;

use super::metadata::FILE;
use super::tree::Tree;
use crate::files;

/// The number is the version of this scheme.
const OPENING: &str = "# Exported by countercase, seal 1: ";

pub fn apply(tree: &mut Tree) {
    let sealed = [tree.get(FILE).unwrap_or_default(), line_for(tree).as_bytes()].concat();
    tree.add(FILE, sealed);
}

/// Whether `folder` holds an export to which nothing has been done since.
pub fn is_intact(folder: &Path) -> Result<bool> {
    let metadata = folder.join(FILE);
    let text = if metadata.is_file() { files::read(metadata)? } else { Vec::new() };
    let Some(start) = memchr::memmem::rfind(&text, OPENING.as_bytes()) else { return Ok(false) };
    let mut tree = Tree::default();
    if !read_plain(folder, "", &mut tree)? {
        return Ok(false);
    }
    tree.add(FILE, &text[..start]);
    Ok(text[start..] == *line_for(&tree).as_bytes())
}

fn line_for(tree: &Tree) -> String {
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in tree.files() {
        hasher.update(blake3::hash(path.as_bytes()).as_bytes()).update(blake3::hash(bytes).as_bytes());
    }
    format!("{OPENING}{}\n", hasher.finalize())
}

/// Reads every file, hidden ones too. False on meeting what no export has: a link or an empty folder.
fn read_plain(folder: &Path, prefix: &str, tree: &mut Tree) -> Result<bool> {
    let paths = files::list(folder)?;
    for path in &paths {
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_symlink() {
            return Ok(false);
        } else if path.is_file() {
            tree.add(name, files::read(path)?);
        } else if !path.is_dir() || !read_plain(path, &format!("{name}/"), tree)? {
            return Ok(false);
        }
    }
    Ok(!paths.is_empty())
}
