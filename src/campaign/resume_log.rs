//! The finished entries of a `judge`, kept so that `--resume` need not judge them again.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::files;
use crate::problem::Store;
use crate::program::Program;
use crate::record::{SubmissionResult, Verdict};

/// Format 1 is the same without `texts`.
const FORMAT: u32 = 2;
/// A longer input or answer is kept once for all, in a file that is named by its hash.
const MOST_BYTES: usize = 16 << 10;

/// A file a submission, each replaced atomically, so that a kill at any moment tears nothing and
/// shards can share a folder.
pub struct ResumeLog {
    folder: PathBuf,
    /// Of the problem and the settings.
    fingerprint: String,
}

#[derive(Serialize, Deserialize)]
struct ResumeEntry {
    format: u32,
    fingerprint: String,
    program: String,
    entry: SubmissionResult,
    /// The files that hold the failure's input and answer, where the entry does not.
    #[serde(default)]
    texts: [Option<String>; 2],
}

impl ResumeLog {
    pub fn new(out: &Path, fingerprint: &str) -> Self {
        Self { folder: out.join("progress"), fingerprint: fingerprint.to_owned() }
    }

    /// The entry from an earlier run, if nothing that it depends on has changed or gone.
    pub fn recall(&self, path: &str, program: &Program, store: &Store) -> Option<SubmissionResult> {
        let mut page: ResumeEntry = serde_json::from_slice(&files::read(self.page_path(path)).ok()?).ok()?;
        for (text, file) in page
            .entry
            .failure
            .iter_mut()
            .flat_map(|failure| [&mut failure.input, &mut failure.expected])
            .zip(&page.texts)
        {
            if let Some(file) = file {
                *text = store.share(str::from_utf8(&files::read(self.folder.join(file)).ok()?).ok()?);
            }
        }
        let same = page.format <= FORMAT
            && page.fingerprint == self.fingerprint
            && page.program == program.identity().to_string();
        let mut saved = page.entry.failure.iter().flat_map(|failure| &failure.saved);
        (same && saved.all(|file| Path::new(file).is_file())).then_some(page.entry)
    }

    /// Keeps an entry, unless it is unfinished or no verdict on the submission.
    pub fn record(&self, entry: &SubmissionResult, program: &Program) -> Result<()> {
        if matches!(entry.verdict, None | Some(Verdict::Je)) || crate::exec::interrupt::requested() {
            return Ok(());
        }
        let mut page = ResumeEntry {
            format: FORMAT,
            fingerprint: self.fingerprint.clone(),
            program: program.identity().to_string(),
            entry: entry.clone(),
            texts: Default::default(),
        };
        let texts =
            page.entry.failure.iter_mut().flat_map(|failure| [&mut failure.input, &mut failure.expected]);
        for (text, file) in texts.zip(&mut page.texts).filter(|(text, _)| text.len() > MOST_BYTES) {
            let path = self.folder.join(file.insert(format!("{}.txt", blake3::hash(text.as_bytes()))));
            if !path.exists() {
                files::write_atomically(path, text.as_bytes())?;
            }
            *text = Default::default();
        }
        files::write_atomically(self.page_path(&entry.path), &serde_json::to_vec(&page)?)
    }

    fn page_path(&self, submission: &str) -> PathBuf {
        self.folder.join(format!("{}.json", &blake3::hash(submission.as_bytes()).to_hex()[..20]))
    }
}
