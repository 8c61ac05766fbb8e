//! Files of settings.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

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

/// The text of a TOML, YAML or INI file, however it was saved.
pub fn settings_text(saved: &[u8]) -> Result<String> {
    ensure!(
        saved.len() <= MAX_MIB << 20,
        "it is larger than {MAX_MIB} MiB, the limit for a file of settings"
    );
    let cleaned = text::clean(saved).context("it cannot be read as text")?;
    Ok(String::from_utf8_lossy(&cleaned.bytes).into_owned())
}
