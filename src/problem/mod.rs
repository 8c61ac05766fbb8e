//! A problem is a set of roles over bytes. A role is Rust code or an outside program, and nothing
//! downstream knows which.

pub mod abbott;
mod assemble;
pub mod builtin;
mod config;
mod label;
mod load;
mod native;
mod outside;
mod request;
mod roles;
pub mod starter;
mod store;
mod supplied;
mod terms;
mod test;
pub mod worm;

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use crate::exec::Limits;

pub use config::Config;
pub use label::Label;
pub use load::Description;
#[cfg(any(test, fuzzing))]
pub use outside::invariants::check as check_readers;
pub use outside::{ExampleSubmission, ExtraFiles, Package, PackageVerdict, Protocol};
pub use request::Request;
pub use roles::{
    CheckRequest, Checker, Generator, HelperError, Hit, Oracle, Reference, Role, TestRequest, Validator,
};
pub use store::{Store, StoredTest};
pub use test::{AnswerKind, Arguments, Extras, NamedFiles, Origin, Test, Validity};

/// Everything that judging needs to know of a problem.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    /// The built-in problem that it is, also where one of its parts is replaced.
    pub builtin: Option<&'static dyn builtin::Builtin>,
    pub limits: Limits,
    /// The tests that come with it, in the order in which they are run.
    pub tests: Vec<StoredTest>,
    pub store: Store,
    /// Why those tests cannot be taken for the whole suite. A hunt does without them.
    pub suite_errors: Vec<String>,
    /// Nobody stated the output limit, so it gives way to a long answer.
    pub has_default_output_limit: bool,
    /// Whether the reference ever prints anything, once that has been looked into.
    pub reference_prints: Arc<OnceLock<bool>>,
    pub generator: Option<Arc<dyn Generator>>,
    pub validator: Option<Arc<dyn Validator>>,
    pub reference: Option<Arc<dyn Reference>>,
    pub checker: Arc<dyn Checker>,
    pub extra_files: ExtraFiles,
    /// Changes whenever a role or a setting that could change a verdict does.
    pub fingerprint: blake3::Hash,
    /// Changes with the compilers, flags and environment that its programs have on this machine.
    pub toolchains: blake3::Hash,
    /// What was skipped or assumed while reading it, to be said once.
    pub notes: Vec<String>,
    /// Its programs may lie in temporary folders, which last as long as these.
    _folders: (Vec<Arc<outside::Folder>>, Option<outside::PackagePrograms>),
}

impl Problem {
    /// A test from a file's bytes as they were saved, and what was skipped or assumed. With `raw`,
    /// submissions get those very bytes.
    pub fn read_test(&self, name: &str, bytes: &[u8], raw: bool) -> Result<(Test, Vec<String>)> {
        supplied::TestReader { inputs: self.builtin, answers: None, raw, is_exact: false }.read(name, bytes)
    }

    /// The bytes that a submission may print on `test`.
    pub fn output_limit_on(&self, test: &Test) -> u64 {
        // Twice, for CR LF and for blanks at the ends of lines.
        let needed = test.answer.as_ref().map_or(0, |answer| answer.len() as u64 * 2 + Limits::MIB);
        let needed = if self.has_default_output_limit { needed.next_multiple_of(Limits::MIB) } else { 0 };
        self.limits.output_bytes.max(needed)
    }
}
