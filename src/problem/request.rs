//! What the user asked for: which problem, and what is to be different about it.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::Protocol;
use crate::exec::Limits;
use crate::text::{Comparison, Mode, Tolerance};

/// The flags that describe a problem. Whatever is left out comes from the problem itself.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// A built-in problem's name, a folder or a zip. Empty if the user named none, which means
    /// the current folder.
    pub problem: String,
    /// A folder or zip of tests, in place of the problem's suite.
    pub tests: Option<PathBuf>,
    /// Each part is a path or a command.
    pub generator: Option<String>,
    pub reference: Option<String>,
    pub validator: Option<String>,
    pub checker: Option<String>,
    pub checker_protocol: Option<Protocol>,
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
    pub time_limit: Option<Duration>,
    pub memory_limit_mib: Option<u64>,
    pub output_limit_mib: Option<u64>,
    /// For each run of a generator, reference, validator or checker.
    pub part_time_limit: Option<Duration>,
    /// The largest `{size}` that a generator is given.
    pub max_size: Option<usize>,
    /// Submissions get supplied tests byte for byte.
    pub raw: bool,
    /// These are never taken for a part or searched for tests.
    pub submissions: Vec<PathBuf>,
    /// Where failures are saved, which is not searched for tests either.
    pub out: Option<PathBuf>,
}

/// The longest time limit, and the largest memory or output limit. Larger ones are slips.
pub(super) const MAX_SECONDS: f64 = 86_400.0;
const MAX_MIB: u64 = 1 << 20;

/// A time limit from its seconds.
pub(super) fn seconds(value: f64) -> Result<Duration> {
    ensure!(
        (0.001..=MAX_SECONDS).contains(&value),
        "expected seconds from 0.001 to {MAX_SECONDS}, not {value}"
    );
    Ok(Duration::from_secs_f64(value))
}

/// A memory or output limit in bytes, from its MiB.
pub(super) fn mebibytes(value: u64) -> Result<u64> {
    ensure!((1..=MAX_MIB).contains(&value), "expected MiB from 1 to {MAX_MIB}, not {value}");
    Ok(value * Limits::MIB)
}

/// A tolerance, if it is one.
pub(super) fn tolerance(value: f64) -> Result<f64> {
    ensure!(
        value.is_finite() && value >= 0.0,
        "expected a tolerance of 0 or more, such as 1e-6, not {value}"
    );
    Ok(value)
}

/// What the user said about comparing, which overrules what the problem says.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct CompareOverride {
    mode: Option<Mode>,
    tolerance: Option<f64>,
}

impl CompareOverride {
    pub fn new(mode: Option<Mode>, value: Option<f64>) -> Result<Self> {
        ensure!(
            mode != Some(Mode::Exact) || value.is_none(),
            "an exact comparison has no tolerance; use --compare tokens or lines"
        );
        Ok(Self { mode, tolerance: value.map(tolerance).transpose()? })
    }

    pub fn applied_to(self, own: Comparison) -> Comparison {
        let mut comparison = match self.mode {
            None => own,
            Some(Mode::Exact) => Mode::Exact.into(),
            Some(mode) => Comparison { tolerance: own.tolerance, ..mode.into() },
        };
        if self.tolerance.is_some() {
            comparison.tolerance = Tolerance { absolute: self.tolerance, relative: self.tolerance };
        }
        comparison
    }
}
