//! Programs that read and write files of fixed names, as `freopen("sum.in", "r", stdin)` does.
//!
//! The names come from watching the program, since a source may put them together as it runs.

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock};

use crate::exec::{Exceeded, Limits, Run};
use crate::pool::lock;
use crate::text::escape_line;

/// The files that one program uses in place of its standard streams.
#[derive(Debug, Default)]
pub struct FixedFiles {
    /// From `--input-file` and `--output-file`.
    pub stated_input: Option<String>,
    pub stated_output: Option<String>,
    /// A submission must use the names that are stated. The problem's own programs may use any.
    pub is_bound: bool,
    pub found_inputs: OnceLock<Vec<String>>,
    /// Those that it was judged on without their being stated.
    pub used: Mutex<BTreeSet<String>>,
}

impl FixedFiles {
    pub fn new(stated_input: Option<String>, stated_output: Option<String>, is_bound: bool) -> Self {
        Self { stated_input, stated_output, is_bound, ..Self::default() }
    }

    pub fn has(&self, name: &str) -> bool {
        [&self.stated_input, &self.stated_output].iter().any(|stated| stated.as_deref() == Some(name))
            || lock(&self.used).contains(name)
    }

    /// Which files a submission was judged on, if it chose any by itself.
    pub fn note(&self) -> Option<String> {
        let names: Vec<String> = lock(&self.used).iter().map(escape_line).collect();
        (!names.is_empty()).then(|| {
            format!(
                "it was judged on the files that it opens ({}); a judge that uses standard input and output \
                 would fail it",
                names.join(", ")
            )
        })
    }
}

/// Moves the file that holds a run's output, if one does, into `Run::stdout`. Returns its name.
///
/// Beside a file, what a program prints is debugging only if its input came from a file too.
pub fn take_output_file(run: &mut Run, reads_a_file: bool, limits: &Limits) -> Option<String> {
    let has = |name: &str, words: &[&str]| words.iter().any(|word| name.to_lowercase().contains(word));
    let mut files = std::mem::take(&mut run.created);
    files.retain(|(name, _)| has(name, &[".out"]) || !has(name, &["err", "log", "debug", "dbg"]));
    let is_silent = run.stdout.trim_ascii().is_empty();
    let named = files.iter().position(|(name, _)| has(name, &["out", "ans", "res"]));
    let chosen =
        named.filter(|_| is_silent || reads_a_file).or((is_silent && files.len() == 1).then_some(0))?;
    let (name, bytes) = files.swap_remove(chosen);
    if bytes.len() as u64 > limits.output_bytes {
        run.exceeded.get_or_insert(Exceeded::Output);
    }
    run.stdout = bytes;
    Some(name)
}
