//! What is in a package's `data/`: on disk, or as `generators.yaml` would put it there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::programs::is_allowed_name;
use crate::error::{Result, bail};
use crate::files::{entry_named, extension_of, files_under, relative};
use crate::problem::Recipe;
use crate::program::Source;
use crate::text::some_of;

#[derive(Default)]
pub struct Listing {
    /// By their paths in `data/`, with their endings as the format spells them. A `.files` folder is one entry.
    pub files: BTreeMap<String, PathBuf>,
    /// These three go by the names of tests.
    pub recipes: BTreeMap<String, Recipe>,
    pub solutions: BTreeMap<String, Source>,
    pub needs_answer: BTreeSet<String>,
}

impl Listing {
    pub fn on_disk(root: &Path, notes: &mut Vec<String>) -> Result<Self> {
        let (mut listing, mut folders, mut ignored) = (Self::default(), Vec::new(), Vec::new());
        let Some(data) = entry_named(root, "data") else { return Ok(listing) };
        let files = files_under(&data, |folder| {
            folders.extend((extension_of(folder) == "files").then(|| folder.to_owned()));
            extension_of(folder) != "files"
        })?;
        for path in files.into_iter().chain(folders) {
            let written = relative(&data, &path);
            if !written.split('/').all(is_allowed_name) {
                ignored.push(format!("data/{written}"));
            } else if let Some(other) = listing.files.insert(spelt(&written), path) {
                bail!(
                    "both data/{} and data/{written} stand for one file; keep one",
                    relative(&data, &other)
                );
            }
        }
        notes.extend(
            (!ignored.is_empty()).then(|| {
                format!("the format forbids these names, so they are ignored: {}", some_of(&ignored))
            }),
        );
        Ok(listing)
    }

    pub fn file(&self, name: &str, ending: &str) -> Option<PathBuf> {
        self.files.get(&format!("{name}.{ending}")).cloned()
    }

    /// The names of the files with this ending under a folder, in the order of the specification.
    pub fn names(&self, folder: &str, ending: &str) -> Vec<&str> {
        let mut names = Vec::from_iter(
            self.files
                .keys()
                .filter(|name| name.starts_with(&format!("{folder}/")))
                .filter_map(|name| name.strip_suffix(ending)?.strip_suffix('.')),
        );
        names.sort_by_key(|name| Path::new(*name));
        names
    }
}

/// With the top folder and the ending in lower case, and without what editors do to `.yaml`.
fn spelt(path: &str) -> String {
    let (top, rest) = path.split_at(path.find('/').unwrap_or(0));
    let rest = rest.strip_suffix(".txt").filter(|rest| rest.ends_with("ml")).unwrap_or(rest);
    let (stem, ending) =
        rest.split_at(rest.rfind('.').filter(|&dot| !rest[dot..].contains('/')).unwrap_or(rest.len()));
    format!("{}{stem}{}", top.to_lowercase(), ending.to_lowercase().replace(".yml", ".yaml"))
}
