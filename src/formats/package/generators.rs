//! BAPCtools' `generators.yaml`, with its names and its seeds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::data::GROUP_FILES;
use super::listing::Listing;
use super::metadata::Metadata;
use super::programs::{PackagePrograms, is_allowed_name};
use crate::error::{Context, Result, bail, ensure};
use crate::files::{self, file_name, find_settings};
use crate::formats::yaml::{self, Node, unsupported};
use crate::problem::{Recipe, Variation};
use crate::text::{escape_line, quote, some_of};

pub const FILE: &str = "generators/generators.yaml";

/// The keys that give a test's file of that ending.
const TEXTS: &str =
    "in ans out in.statement ans.statement in.download ans.download interaction yaml hint desc";
const TEST_KEYS: &str = "copy generate count match input";
const INHERITED_KEYS: &str = "solution random_salt retries visualizer type";
const FOLDER_KEYS: &str =
    "data include test_group.yaml testdata.yaml generators version gitignore_generated parallel";
/// The order in which BAPCtools reads them, which `include` and the numbering go by.
const FIRST_FOLDERS: [&str; 6] =
    ["sample", "secret", "invalid_output", "invalid_answer", "invalid_input", "valid_output"];
const MOST_COUNT: i64 = 100;

/// What a test takes from the folders above it.
#[derive(Clone, Default)]
struct Inherited {
    solution: Option<String>,
    salt: String,
    tries: u64,
}

struct Reader<'a> {
    listing: &'a mut Listing,
    programs: &'a mut PackagePrograms,
    metadata: &'a Metadata,
    /// The first file of each generator that is declared by its files.
    declared: BTreeMap<String, String>,
    /// For `include`: the tests that each key so far stands for, once for each use of the key.
    known: BTreeMap<String, Vec<Vec<String>>>,
    last_number: usize,
    width: usize,
}

pub fn add(listing: &mut Listing, programs: &mut PackagePrograms, metadata: &Metadata) -> Result<()> {
    let Some(path) = find_settings(&programs.root.join(FILE))? else { return Ok(()) };
    let document = yaml::parse(&yaml::read_text(&path)?)?;
    let top = Node(&document);
    let first = |(name, files): (String, Node)| {
        Ok((name, files.words()?.into_iter().next().context("a generator has no files")?))
    };
    let declared = top.get("generators").entries()?.into_iter().map(first).collect::<Result<_>>()?;
    let width = numbered_tests(top)?.to_string().len();
    Reader { listing, programs, metadata, declared, known: BTreeMap::new(), last_number: 0, width }
        .folder("", top, Inherited::default())
        .map(drop)
}

fn is_test(node: Node) -> bool {
    !node.is_map() || TEXTS.split(' ').chain(TEST_KEYS.split(' ')).any(|key| node.0.get(key).is_some())
}

/// A folder's entries in their order, and whether they are numbered.
fn children(folder: Node<'_>) -> Result<(Vec<(String, Node<'_>)>, bool)> {
    let (data, mut all) = (folder.get("data"), Vec::new());
    for item in data.items() {
        let mut entries = item.entries().context("data")?;
        let rank =
            |key: &str| FIRST_FOLDERS.iter().position(|first| *first == key).unwrap_or(FIRST_FOLDERS.len());
        entries.sort_by_cached_key(|(key, _)| (rank(key), key.clone()));
        all.append(&mut entries);
    }
    Ok((all, data.0.is_sequence()))
}

fn numbered_tests(folder: Node) -> Result<usize> {
    let (children, is_numbered) = children(folder)?;
    children
        .into_iter()
        .map(|(_, child)| {
            if is_test(child) {
                Ok(counts(child)?.len() * usize::from(is_numbered))
            } else {
                numbered_tests(child)
            }
        })
        .sum()
}

fn counts(test: Node) -> Result<Vec<i64>> {
    let whole = |text: &str| {
        text.parse::<i64>()
            .ok()
            .with_context(|| format!("count: expected a number, a list or a..=b, not {}", quote(text)))
    };
    let range = match test.optional("count", Node::words)?.as_deref() {
        None => 1..=1,
        Some([only]) if !test.get("count").0.is_sequence() => match only.split_once("..=") {
            Some((low, high)) => whole(low)?..=whole(high)?,
            None => 1..=whole(only)?,
        },
        Some(list) => return list.iter().map(|value| whole(value)).collect(),
    };
    ensure!(
        (0..MOST_COUNT).contains(&range.end().saturating_sub(*range.start())),
        "count must give from 1 to {MOST_COUNT} tests"
    );
    Ok(range.collect())
}

impl Inherited {
    fn refined(self, node: Node, own_keys: &[&str]) -> Result<Self> {
        let unknown = if node.is_map() {
            node.unknown_keys(&[own_keys, &[INHERITED_KEYS]].concat().join(" "))?
        } else {
            Vec::new()
        };
        ensure!(unknown.is_empty(), unsupported(&format!("the key {}", some_of(&unknown))));
        Ok(Self {
            solution: node.optional("solution", Node::text)?.or(self.solution),
            salt: node.optional("random_salt", Node::text)?.unwrap_or(self.salt),
            tries: node
                .optional("retries", Node::number)?
                .map_or(self.tries, |tries| tries.min(1000.0) as u64),
        })
    }
}

impl Reader<'_> {
    /// `prefix` is empty or ends in `/`. Returns the names of all the tests in it.
    fn folder(&mut self, prefix: &str, node: Node, inherited: Inherited) -> Result<Vec<String>> {
        let inherited = inherited.refined(node, &[FOLDER_KEYS])?;
        for name in GROUP_FILES.into_iter().filter(|name| !node.get(name).is_absent()) {
            GROUP_FILES.iter().for_each(|other| _ = self.listing.files.remove(&format!("{prefix}{other}")));
            self.put(format!("{prefix}{name}"), &yaml_serde::to_string(node.get(name).0)?)?;
        }
        let mut tests = Vec::new();
        for key in node.get("include").words()? {
            tests.extend(self.include(&key, prefix)?);
        }
        let (children, is_numbered) = children(node)?;
        let (mut folders, width) =
            (0, children.iter().filter(|child| !is_test(child.1)).count().to_string().len());
        for (key, child) in children {
            ensure!(
                key.is_empty() && is_numbered || !key.is_empty() && is_allowed_name(&key),
                "{} is no name for a test or a folder",
                quote(&key)
            );
            let named = |number: usize, width: usize| {
                if is_numbered {
                    format!("{prefix}{number:0width$}{}{key}", if key.is_empty() { "" } else { "-" })
                } else {
                    format!("{prefix}{key}")
                }
            };
            let mut own = Vec::new();
            if is_test(child) {
                let counts = counts(child)?;
                let is_range = counts
                    .iter()
                    .max()
                    .zip(counts.iter().min())
                    .is_some_and(|(high, low)| high.abs_diff(*low) as usize == counts.len() - 1);
                let padding = counts
                    .iter()
                    .map(|count| count.to_string().len())
                    .max()
                    .filter(|_| is_range)
                    .unwrap_or(0);
                for count in counts {
                    self.last_number += usize::from(is_numbered);
                    let name = named(self.last_number, self.width)
                        + &if child.get("count").is_absent() {
                            String::new()
                        } else {
                            format!("-{count:0padding$}")
                        };
                    self.test(&name, child, count, inherited.clone()).with_context(|| name.clone())?;
                    own.push(name);
                }
            } else {
                folders += 1;
                own = self.folder(&format!("{}/", named(folders, width)), child, inherited.clone())?;
            }
            self.known.entry(key).or_default().push(own.clone());
            tests.append(&mut own);
        }
        Ok(tests)
    }

    fn include(&mut self, key: &str, prefix: &str) -> Result<Vec<String>> {
        let Some([names]) = self.known.get(key).map(Vec::as_slice) else {
            bail!("include: {} is not the key of exactly one earlier test or folder", quote(key))
        };
        let link = |name: &String| {
            let (copy, listing) = (format!("{prefix}{}", file_name(name.as_ref())), &mut *self.listing);
            for ending in ["in", "ans", "yaml", "files"] {
                listing
                    .files
                    .extend(listing.file(name, ending).map(|path| (format!("{copy}.{ending}"), path)));
            }
            listing.recipes.extend(listing.recipes.get(name).map(|recipe| (copy.clone(), recipe.clone())));
            listing
                .solutions
                .extend(listing.solutions.get(name).map(|solution| (copy.clone(), solution.clone())));
            listing.needs_answer.extend(listing.needs_answer.contains(name).then(|| copy.clone()));
            copy
        };
        Ok(names.iter().map(link).collect())
    }

    fn test(&mut self, name: &str, node: Node, count: i64, inherited: Inherited) -> Result<()> {
        let inherited = inherited.refined(node, &[TEXTS, TEST_KEYS])?;
        // Older files call it `input`, and give a file to copy in the same place.
        let written = if node.is_map() || node.is_absent() {
            node.optional("generate", Node::text)?.or(node.optional("input", Node::text)?)
        } else {
            Some(node.text()?)
        };
        let (copied, command) = match written {
            Some(file) if file.ends_with(".in") && !file.contains(' ') => {
                (Some(file[..file.len() - 3].to_owned()), None)
            }
            command => (node.optional("copy", Node::text)?, command),
        };
        let mut given = Vec::new();
        for ending in TEXTS.split(' ').chain(["files"]) {
            let (own, value) = (format!("{name}.{ending}"), node.get(ending));
            let original = copied
                .as_ref()
                .map(|stem| self.programs.root.join(format!("generators/{stem}.{ending}")))
                .filter(|path| path.exists());
            match value.optional("link", Node::text)? {
                Some(link) => {
                    self.listing.files.extend(self.listing.file(name, &link).map(|path| (own, path)))
                }
                None if value.is_map() => self.put(own, &yaml_serde::to_string(value.0)?)?,
                None if !value.is_absent() => self.put(own, &value.text()?)?,
                None if original.is_some() => self.listing.files.extend(original.map(|path| (own, path))),
                None => continue,
            }
            given.push(ending);
        }
        ensure!(
            copied.is_none() || !given.is_empty(),
            "there is no file to copy at generators/{}.in",
            escape_line(copied.unwrap_or_default())
        );
        if !node.get("match").is_absent() && !self.programs.unchecked.iter().any(|own| own.contains(FILE)) {
            self.programs.unchecked.push(format!("`match` in {FILE}"));
        }
        if let Some(command) = &command {
            ensure!(!given.contains(&"in"), unsupported("both a command and a given input for one test"));
            let recipe = self.recipe(command, count, &inherited)?;
            self.listing.recipes.insert(name.into(), recipe);
            self.listing.files.entry(format!("{name}.in")).or_default();
        }
        let is_judged = name.starts_with("sample/") || name.starts_with("secret/");
        let is_new = command.is_some() || !given.is_empty() || self.listing.file(name, "ans").is_none();
        if is_judged && is_new && !given.contains(&"ans") && self.metadata.exchange.is_none() {
            self.listing.needs_answer.insert(name.into());
            let solution = inherited
                .solution
                .map(|path| self.programs.source(&self.programs.root.join(path.trim_start_matches('/'))))
                .transpose()
                .context("solution")?;
            self.listing.solutions.extend(solution.map(|solution| (name.into(), solution)));
        }
        Ok(())
    }

    fn recipe(&mut self, command: &str, count: i64, inherited: &Inherited) -> Result<Recipe> {
        static SEED: LazyLock<regex_lite::Regex> =
            LazyLock::new(|| regex_lite::Regex::new(r"\{seed:\d+\}").expect("the pattern is valid"));
        let command = String::from_utf8_lossy(&self.metadata.constants.fill(command.as_bytes()))
            .replace("{count}", &count.to_string());
        let ordinal = if count == 1 { String::new() } else { format!(":{}", count.saturating_sub(1)) };
        let hash =
            <sha2::Sha512 as sha2::Digest>::digest(format!("{}{ordinal}{}", inherited.salt, command.trim()));
        let seed = hash[60..].iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)) % (1 << 31);
        let mut words = shlex::split(&SEED.replace_all(&command, "{seed}"))
            .filter(|words| !words.is_empty())
            .context("its command is empty, or has a quote that is never closed")?;
        let name = words.remove(0);
        let path = self.programs.root.join("generators").join(self.declared.get(&name).unwrap_or(&name));
        // A validator on BAPCtools' header generates if its own path says so, as a cached build's does not.
        let goes_by_path =
            |header: Vec<u8>| memchr::memmem::find(&header, b"generate_binary_substring").is_some();
        if words.first().is_some_and(|first| first == "{seed}")
            && files::read(path.join("validation.h")).is_ok_and(goes_by_path)
        {
            words.insert(0, "--generate".into());
        }
        let program = self.programs.source(&path)?;
        Ok(Recipe {
            seed,
            tries: inherited.tries.max(1),
            ..Recipe::new(program, words, Variation::Placeholder)
        })
    }

    fn put(&mut self, name: String, text: &str) -> Result<()> {
        let path = self.programs.copies()?.join("data").join(&name);
        files::write_atomically(
            &path,
            if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") },
        )?;
        self.listing.files.insert(name, path);
        Ok(())
    }
}
