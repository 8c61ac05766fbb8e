//! Files of settings.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{Context, Result, bail, ensure};
use crate::text;

const MAX_MIB: usize = 1;

/// The file at `path`, or the one that a person meant by it: in another letter case, with the `.txt` that
/// Notepad adds, or with `.yml` for `.yaml`. Two of them are an error.
pub fn find_settings(path: &Path) -> Result<Option<PathBuf>> {
    let (folder, name) =
        (path.parent().unwrap_or(path), path.file_name().unwrap_or_default().to_string_lossy());
    let mut spellings = vec![name.to_string(), name.replace(".yaml", ".yml")];
    spellings.extend(spellings.clone().into_iter().map(|name| name + ".txt"));
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name());
    let names = names.filter(|own| spellings.iter().any(|spelling| own.eq_ignore_ascii_case(spelling)));
    let mut found: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
    found.sort();
    if let [first, second, ..] = &found[..] {
        bail!("both {} and {} hold settings; keep one", first.display(), second.display());
    }
    Ok(found.pop())
}

/// Reads one of countercase's own TOML files, whose `format` must be `known`.
pub fn parse_toml<T: serde::de::DeserializeOwned>(saved: &[u8], known: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<u32>,
    }
    let text = settings_text(saved)?;
    // The parser's own message takes several lines, and shows the user's text unescaped.
    let located = |error: toml::de::Error| {
        let message = text::escape_line(error.message().trim().replace("unknown field", "unknown key"));
        let Some(before) = error.span().and_then(|span| text.get(..span.start)) else { return message };
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        format!("line {}, column {column}: {message}", before.split('\n').count())
    };
    // The version comes first, since a later format would otherwise be refused for its keys.
    let format = toml::from_str::<Version>(&text).map_err(located)?.format.unwrap_or(known);
    ensure!(
        format == known,
        "it has format {format}, and this countercase reads `format = {known}` only; upgrade it"
    );
    Ok(toml::from_str(&text).map_err(located)?)
}

/// The text of a TOML, YAML or INI file, however it was saved.
pub fn settings_text(saved: &[u8]) -> Result<String> {
    ensure!(
        saved.len() <= MAX_MIB << 20,
        "it is larger than {MAX_MIB} MiB, the limit for a file of settings"
    );
    let cleaned = text::clean(saved).context("it cannot be read as text")?;
    Ok(String::from_utf8_lossy(&cleaned.bytes).into_owned())
}
