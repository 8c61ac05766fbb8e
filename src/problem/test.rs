//! One input file, and where it came from.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::files::NamedFiles;
use crate::text::Comparison;

/// One input file, and so one run of a program. Cheap to clone.
#[derive(Debug, Clone, PartialEq)]
pub struct Test {
    /// Such as `sample` or `tail-chase-3`.
    pub name: String,
    /// The clean text, which the problem's own roles read.
    pub input: Arc<[u8]>,
    /// The bytes as they were saved, where the submission is to get those instead.
    pub raw: Option<Arc<[u8]>>,
    /// The answer that came with it.
    pub answer: Option<Arc<[u8]>>,
    pub answer_kind: AnswerKind,
    pub instances: u64,
    pub validity: Validity,
    /// The seed that an outside generator was given.
    pub seed: Option<u64>,
    /// What makes an outside generator give it again.
    pub origin: Option<Origin>,
    /// Why failing it proves nothing against a submission, as a phrase that follows "the test".
    pub doubt: Option<Arc<str>>,
    /// For a saved test of unproved legality: the digest of the program that it was shrunk for.
    pub shrunk_for: Option<Arc<str>>,
    /// The test with all that cleaning took from its files and that could have been meant.
    pub as_saved: Option<Arc<Test>>,
    /// What it is after, where that is known.
    pub purpose: Option<Arc<str>>,
    /// A spec made it, which knows neither how large a test the reference can answer nor what else the statement promises.
    pub is_from_spec: bool,
    /// The points that a checker's own are a share of, where the problem says.
    pub worth: Option<f64>,
    /// Whether the statement shows it.
    pub sample: bool,
    /// What a package's test group gives to the input validators and to the checker, in place of
    /// the problem's usual arguments.
    pub validator_args: Option<Arc<Arguments>>,
    pub checker_args: Option<Arc<Arguments>>,
    /// What it gives to solutions and input validators, likewise.
    pub extras: Option<Arc<Extras>>,
    /// How its output is compared, where that is not the problem's usual way.
    pub comparison: Option<Comparison>,
}

impl Test {
    pub fn new(name: impl Into<String>, input: impl Into<Arc<[u8]>>, validity: Validity) -> Self {
        Self {
            name: name.into(),
            input: input.into(),
            raw: None,
            answer: None,
            answer_kind: AnswerKind::Made,
            instances: 1,
            validity,
            seed: None,
            origin: None,
            doubt: None,
            shrunk_for: None,
            as_saved: None,
            purpose: None,
            is_from_spec: false,
            worth: None,
            sample: false,
            validator_args: None,
            checker_args: None,
            extras: None,
            comparison: None,
        }
    }

    /// Another input under this test's name and settings, as yet without an answer.
    pub fn with_input(&self, input: impl Into<Arc<[u8]>>, validity: Validity) -> Self {
        let (input, answer_kind) = (input.into(), AnswerKind::Made);
        Self {
            input,
            validity,
            answer_kind,
            raw: None,
            answer: None,
            instances: 1,
            seed: None,
            origin: None,
            doubt: None,
            shrunk_for: None,
            as_saved: None,
            purpose: None,
            sample: false,
            ..self.clone()
        }
    }

    /// Of the test at `index` of a generator or a spec.
    pub fn generated_name(index: u64) -> String {
        format!("generated-{}", u128::from(index) + 1)
    }

    pub fn has_blank_answer(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.trim_ascii().is_empty())
    }

    /// What the submission reads.
    pub fn stdin(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(&self.input)
    }
}

/// What a generator was asked for when it made a test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub seed: u64,
    pub index: u64,
    pub size: usize,
}

/// Where a test's answer is from, and so what may be doubted about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum AnswerKind {
    /// The reference made it.
    #[default]
    Made,
    /// A file that holds a right output.
    Supplied,
    /// A package's file that may only instruct the checker, and not be a right output itself.
    Partial,
}

/// The input that a package's test gives otherwise than on standard input.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Extras {
    pub args: Vec<String>,
    pub files: NamedFiles,
}

impl Extras {
    /// Every piece of it, for a fingerprint.
    pub fn contents(&self) -> impl Iterator<Item = &[u8]> {
        let files = self.files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        self.args.iter().map(String::as_bytes).chain(files)
    }
}

/// Command-line arguments for the validators of one kind.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize)]
pub struct Arguments {
    pub for_all: Vec<String>,
    /// Further ones for the program of that name, with or without its ending.
    pub by_name: BTreeMap<String, Vec<String>>,
    /// The one validator that is asked, by its file's name.
    pub only: Option<String>,
}

impl Arguments {
    pub fn shared(words: impl IntoIterator<Item = impl Into<String>>) -> Arc<Self> {
        Arc::new(Self { for_all: words.into_iter().map(Into::into).collect(), ..Self::default() })
    }

    /// Those of the program whose file or folder is called `name`.
    pub fn of(&self, name: &str) -> Vec<OsString> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let own = self.by_name.get(name).or_else(|| self.by_name.get(stem));
        self.for_all.iter().chain(own.into_iter().flatten()).map(OsString::from).collect()
    }
}

/// Why a test can be trusted to be legal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Validity {
    /// A validator accepted it.
    Checked,
    /// The generator made it as it stands.
    Generated,
    /// The user gave it.
    Supplied,
    /// It keeps every rule that the generator's tests were seen to keep.
    Inferred,
}
