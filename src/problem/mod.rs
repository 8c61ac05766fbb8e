//! A problem is a set of roles over bytes. A role is Rust code or an outside program, and nothing
//! downstream knows which.

mod cleaning;
mod drawing;
mod extra_files;
mod helpers;
mod input_format;
mod label;
mod reach;
mod roles;
mod scoring;
mod spec_roles;
mod store;
mod test;

use std::collections::HashSet;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use crate::exec::Limits;
use crate::input::Spec;
use crate::text::Comparison;

pub use cleaning::{clean_printed, with_odd_spaces};
pub use drawing::{
    Canvas, Caption, Direction, Divergence, Floor, Ground, Meaning, Picture, PictureSpan, Position, Scene,
    Track,
};
pub use extra_files::ExtraFiles;
pub use helpers::crash;
pub use helpers::{
    AcceptedReference, AllOf, AnswerFacts, CrossCheck, Exchange, Helper, Interactor, ProgramChecker,
    ProgramGenerator, ProgramReference, ProgramValidator, Recipe, RecipeGenerator, Variation,
};
pub use input_format::{Comparer, InputFormat, PlainText, Size, Tidied};
pub use label::Label;
pub use reach::Reach;
pub use roles::{CheckRequest, Checker, Generator, Protocol, Reducer, Reference, TestRequest, Validator};
pub use scoring::{Aggregation, LegacyGrading, Member, Scoring, TestGroup};
pub use spec_roles::{SpecFile, SpecGenerator, SpecValidator};
pub use store::{Store, StoredTest};
pub use test::{AnswerKind, Arguments, Extras, Test, Validity};

/// Everything that judging needs to know of a problem. Its programs' files last as long as the description that
/// it was built from.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub format: &'static dyn InputFormat,
    pub limits: Limits,
    /// How outputs are compared, unless a checker decides.
    pub comparison: Comparison,
    /// The tests that come with it, in the order in which they are run.
    pub tests: Vec<StoredTest>,
    pub store: Store,
    /// Why those tests cannot be taken for the whole suite. A stress run does without them.
    pub suite_errors: Vec<String>,
    /// Nobody stated the output limit, so it gives way to a long answer.
    pub has_default_output_limit: bool,
    /// Standard error counts towards the output limit, as in a package.
    pub counts_stderr: bool,
    /// The names of the tests that feedback must not reveal.
    pub hidden: Arc<HashSet<String>>,
    pub spec: Option<Arc<Spec>>,
    /// Where the spec is only a draft: the statement's promises that it leaves out. Safe to print.
    pub unexpressed: Option<Vec<String>>,
    /// Present if the statement allows several, and there is no checker to tell them from wrong ones.
    pub several_answers: Option<crate::statement::SeveralAnswers>,
    pub learnt: Arc<Learnt>,
    pub generator: Option<Arc<dyn Generator>>,
    pub validator: Option<Arc<dyn Validator>>,
    pub reference: Option<Arc<dyn Reference>>,
    pub checker: Arc<dyn Checker>,
    pub interactor: Option<Arc<Interactor>>,
    pub scoring: Option<Arc<Scoring>>,
    /// For the groups of `scoring` that do not use the default one.
    pub grader: Option<Helper>,
    /// Without one, the tests' shape is inferred.
    pub reducer: Option<Arc<dyn Reducer>>,
    pub extra_files: ExtraFiles,
    /// Changes whenever a role or a setting that could change a verdict does.
    pub fingerprint: blake3::Hash,
    /// Changes with the compilers, flags and environment that its programs have on this machine.
    pub toolchains: blake3::Hash,
    /// What was skipped or assumed while reading it, to be said once.
    pub notes: Vec<String>,
}

/// What has come out about a problem's helpers while it was in use.
#[derive(Debug, Default)]
pub struct Learnt {
    /// Whether the reference ever prints anything.
    pub reference_prints: OnceLock<bool>,
    /// Whether the generator always prints one case of a format that has several.
    pub prints_one_case: OnceLock<bool>,
    pub reach: Reach,
    /// Generated tests that the validator, and that the reference, would not have.
    pub dropped_by_validator: AtomicU64,
    pub dropped_by_reference: AtomicU64,
    /// Tests whose spacing was mended to fit the spec.
    pub respaced: AtomicU64,
}

impl Problem {
    /// Whether outputs are held against answers. Otherwise the interactor alone decides.
    pub fn compares_outputs(&self) -> bool {
        self.interactor.as_ref().is_none_or(|interactor| interactor.has_checker)
    }

    /// Whether an output can be judged on a test that brings no answer.
    pub fn judges_new_tests(&self) -> bool {
        self.reference.is_some() || !self.compares_outputs()
    }

    /// Whether one of the hidden tests has this input.
    pub fn hides(&self, input: &[u8]) -> bool {
        let hash = (!self.hidden.is_empty()).then(|| blake3::hash(input));
        hash.is_some()
            && self
                .tests
                .iter()
                .any(|stored| stored.hashes[0] == hash && self.hidden.contains(&stored.details.name))
    }

    pub fn is_drafted(&self) -> bool {
        self.unexpressed.is_some()
    }

    /// Whether the reference's answer shows that its test breaks a promise that the draft leaves out.
    pub fn breaks_promise(&self, answer: &[u8]) -> bool {
        let is_broken =
            |sentence: &String| crate::statement::is_broken_by(sentence, &String::from_utf8_lossy(answer));
        self.unexpressed.iter().flatten().any(is_broken)
    }

    /// The same problem, with just these tests.
    pub fn with_suite(&self, tests: Vec<StoredTest>) -> Self {
        Self { tests, generator: None, ..self.clone() }
    }

    /// The bytes that a submission may print on `test`.
    pub fn output_limit_on(&self, test: &Test) -> u64 {
        // Twice, for CR LF and for blanks at the ends of lines.
        let needed = test.answer.as_ref().map_or(0, |answer| answer.len() as u64 * 2 + Limits::MIB);
        let needed = if self.has_default_output_limit { needed.next_multiple_of(Limits::MIB) } else { 0 };
        self.limits.output_bytes.max(needed)
    }
}
