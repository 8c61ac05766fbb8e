//! The `.json` file beside a saved counterexample: what cannot be read off the test itself.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::test::{Origin, Validity};
use crate::error::{Result, ensure, failure};
use crate::files;
use crate::text::escape_line;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Label {
    pub format: u32,
    pub problem: String,
    /// The test that it was shrunk from. In a package, it keeps that test's settings.
    pub test: String,
    pub validity: Validity,
    /// The digest of the outside generator, if there was one.
    #[serde(default)]
    pub generator: Option<String>,
    #[serde(default)]
    pub origin: Option<Origin>,
    /// The digest of the submission that failed it.
    #[serde(default)]
    pub program: Option<String>,
    /// A helper broke on this test, so it proves nothing against a submission.
    #[serde(default)]
    pub judge_error: bool,
}

impl Label {
    pub const FORMAT: u32 = 1;

    /// The label of the test at `input`, if it has one.
    pub fn beside(input: &Path) -> Result<Option<Self>> {
        let path = input.with_extension("json");
        if !path.is_file() {
            return Ok(None);
        }
        let name = escape_line(&*path.to_string_lossy());
        let label: Self =
            serde_json::from_slice(&files::read(&path)?).map_err(|error| failure!("{name}: {error}"))?;
        ensure!(
            label.format <= Self::FORMAT,
            "{name} is in format {}, from a newer countercase",
            label.format
        );
        Ok(Some(label))
    }
}
