//! Files of settings.

use anyhow::{Context, Result};

use crate::text;

/// The text of a TOML, YAML or INI file, however it was saved.
pub fn settings_text(saved: &[u8]) -> Result<String> {
    let cleaned = text::clean(saved).context("it cannot be read as text")?;
    Ok(String::from_utf8_lossy(&cleaned.bytes).into_owned())
}
