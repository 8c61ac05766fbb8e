//! The one set of settings. Flags, `countercase.toml` and a package's own files each fill one in, and they are
//! merged in that order. A field's doc comment is its flag's help.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use merge::Merge;
use serde::{Deserialize, Serialize};

use super::values::{self, as_seconds, key};
use crate::error::{Context, Result, Role};
use crate::exec::{Limits, SandboxMode};
use crate::files::{self, without_dot};
use crate::problem::Protocol;
use crate::program::BuildSettings;
use crate::text::{Comparison, Mode, Tolerance};

/// The version of `countercase.toml`.
const FORMAT: u32 = 1;

const PROBLEM: &str = "The problem";
const LIMITS: &str = "Limits for each run";
const RUNNING: &str = "Building and running";

// What is serialized is what a command needs to show a saved failure again.
#[derive(Debug, Clone, Default, PartialEq, Args, Serialize, Deserialize, Merge)]
#[serde(default, deny_unknown_fields, rename_all(serialize = "kebab-case"))]
#[merge(strategy = merge::option::overwrite_none)]
pub struct Settings {
    /// Use these tests instead of the problem's suite: a folder, a zip or one input file
    #[arg(long, value_name = "DIR", help_heading = PROBLEM)]
    #[serde(skip_serializing)]
    pub tests: Option<PathBuf>,
    /// The input's layout and rules, from which tests are made, validated and shrunk [default: input.spec]
    #[arg(long, value_name = "FILE", help_heading = PROBLEM)]
    pub spec: Option<PathBuf>,
    /// The problem's statement, from which a spec is drafted where there is none [default: statement.md, .txt,
    /// .tex or .html]
    #[arg(long, value_name = "FILE", help_heading = PROBLEM)]
    pub statement: Option<PathBuf>,
    /// The generator: a source, an executable or a quoted command. It gets a seed as its first argument, or
    /// wherever the command has {seed}; {size} grows from test to test
    #[arg(long = "gen", value_name = "PROGRAM", help_heading = PROBLEM)]
    #[serde(rename = "gen", alias = "generator", skip_serializing)]
    pub generator: Option<ProgramText>,
    /// The largest {size} that the generator is given; for a spec, about the largest count
    #[arg(long, value_name = "N", value_parser = values::size, help_heading = PROBLEM)]
    #[serde(alias = "max-size", deserialize_with = "key::size", skip_serializing)]
    pub max_size: Option<usize>,
    /// The program that gives right answers
    #[arg(long = "ref", value_name = "PROGRAM", help_heading = PROBLEM)]
    #[serde(rename = "ref", alias = "reference")]
    pub reference: Option<ProgramText>,
    /// The program that says whether an output is right, in testlib's or the ICPC package's protocol
    #[arg(long, value_name = "PROGRAM", help_heading = PROBLEM)]
    pub checker: Option<ProgramText>,
    /// The checker's protocol [default: found out by trying]
    #[arg(long, value_name = "NAME", value_parser = values::one_of::<Protocol>(), help_heading = PROBLEM)]
    #[serde(alias = "checker-protocol")]
    pub checker_protocol: Option<Protocol>,
    /// The program that the submission talks to, in testlib's or the ICPC package's protocol
    #[arg(long, value_name = "PROGRAM", help_heading = PROBLEM)]
    pub interactor: Option<ProgramText>,
    /// The program that says whether a test is legal
    #[arg(long, value_name = "PROGRAM", help_heading = PROBLEM)]
    pub validator: Option<ProgramText>,
    /// How to compare outputs [default: lines for the built-in problems, tokens for others]
    #[arg(long, value_name = "MODE", value_parser = values::one_of::<Mode>(), help_heading = PROBLEM)]
    pub compare: Option<Mode>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS", value_parser = values::tolerance, help_heading = PROBLEM)]
    #[serde(deserialize_with = "key::tolerance")]
    pub tolerance: Option<f64>,
    /// Accept letters in either case
    #[arg(long, help_heading = PROBLEM)]
    #[serde(alias = "ignore-case")]
    #[merge(strategy = merge::bool::overwrite_false)]
    pub ignore_case: bool,
    /// Feed supplied tests byte for byte, without cleaning them
    #[arg(long, help_heading = PROBLEM)]
    #[merge(strategy = merge::bool::overwrite_false)]
    pub raw: bool,

    /// CPU time [default: 3, or the problem's own]
    #[arg(long, value_name = "SECONDS", value_parser = values::time_limit, help_heading = LIMITS)]
    #[serde(alias = "time-limit", deserialize_with = "key::time_limit", serialize_with = "as_seconds")]
    pub time_limit: Option<Duration>,
    /// Peak resident memory [default: 256, or the problem's own]
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes, help_heading = LIMITS)]
    #[serde(alias = "memory-limit", deserialize_with = "key::mebibytes")]
    pub memory_limit: Option<u64>,
    /// Standard output [default: 8, or more where the answer needs it]
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes, help_heading = LIMITS)]
    #[serde(alias = "output-limit", deserialize_with = "key::mebibytes")]
    pub output_limit: Option<u64>,
    /// CPU time for a generator, reference, validator or checker
    #[arg(long, value_name = "SECONDS", value_parser = values::time_limit, help_heading = LIMITS)]
    #[serde(alias = "part-time-limit", deserialize_with = "key::time_limit", serialize_with = "as_seconds")]
    pub part_time_limit: Option<Duration>,

    /// Parallel runs; results don't depend on it [default: the cores available]
    #[arg(short, long, value_name = "N", value_parser = values::jobs, help_heading = RUNNING)]
    #[serde(deserialize_with = "key::jobs", skip_serializing)]
    pub jobs: Option<usize>,
    /// Use the protections there are, refuse to run without all of them, or use none [default: auto]
    #[arg(long, value_name = "MODE", value_parser = values::one_of::<SandboxMode>(), help_heading = RUNNING)]
    pub sandbox: Option<SandboxMode>,
    /// Build C and C++ submissions with sanitizers, to expose undefined behaviour
    #[arg(long, help_heading = RUNNING)]
    #[merge(strategy = merge::bool::overwrite_false)]
    pub sanitize: bool,
    /// More compiler flags, for the submission alone
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = RUNNING)]
    pub flags: Option<String>,
    /// The submission's language, where its name does not tell: pypy, clang, cpp and so on
    #[arg(long, value_name = "NAME", help_heading = RUNNING)]
    pub language: Option<String>,
    /// Let a submission have this many processes, as a wrapper script needs [default: 1]
    #[arg(long, value_name = "N", help_heading = RUNNING)]
    pub processes: Option<u32>,
    /// The file that the problem's input is in, where it is not standard input
    #[arg(long, value_name = "NAME", help_heading = RUNNING)]
    #[serde(alias = "input-file")]
    pub input_file: Option<String>,
    /// The file that the problem's output goes to, where it is not standard output
    #[arg(long, value_name = "NAME", help_heading = RUNNING)]
    #[serde(alias = "output-file")]
    pub output_file: Option<String>,
    /// Start every run by exec, which is slower and gives the same verdicts
    #[arg(long, help_heading = RUNNING)]
    #[serde(skip)]
    #[merge(strategy = merge::bool::overwrite_false)]
    pub no_fork_server: bool,

    // The rest have no flag, or one that only some commands take.
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub format: Option<u32>,
    /// Answers hold only what the checker needs, and are not right outputs themselves.
    #[arg(skip)]
    #[serde(alias = "partial-answers", skip_serializing)]
    pub partial_answers: Option<bool>,
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub seed: Option<u64>,
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub out: Option<PathBuf>,
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub shrink: Option<bool>,
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub all: Option<bool>,
    #[arg(skip)]
    #[serde(deserialize_with = "key::runs", skip_serializing)]
    pub runs: Option<u64>,
    #[arg(skip)]
    #[serde(rename = "for", deserialize_with = "key::duration", skip_serializing)]
    pub duration: Option<Duration>,
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub build: Option<BuildSettings>,
    /// These three are for `export`.
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub name: Option<String>,
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub author: Option<String>,
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub source: Option<String>,
    /// Patterns of the tests that may be published.
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub samples: Option<Vec<String>>,
    /// Patterns of the tests that feedback must not reveal.
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub hidden: Option<Vec<String>>,
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub subtask: Option<Vec<SubtaskSettings>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubtaskSettings {
    pub name: String,
    /// Patterns of names.
    #[serde(default)]
    pub tests: Vec<String>,
    pub points: Option<f64>,
    #[serde(default)]
    pub generate: Vec<PlannedTests>,
    #[serde(default)]
    pub scoring: ShareRule,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a command, or { run = COMMAND, count = N }")]
pub enum PlannedTests {
    One(String),
    Several { run: String, count: Option<usize> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShareRule {
    /// The subtask earns the least share that any of its tests does.
    #[default]
    All,
    Each,
}

/// A path or a command, with the folder that its paths start from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ProgramText {
    pub text: String,
    #[serde(skip)]
    pub base: PathBuf,
}

impl From<String> for ProgramText {
    fn from(text: String) -> Self {
        Self { text, base: PathBuf::new() }
    }
}

impl Settings {
    pub const FILE: &str = "countercase.toml";

    /// The settings of `folder`; none if it has no such file.
    pub fn load(folder: &Path) -> Result<Self> {
        let folder = without_dot(folder);
        let Some(path) = files::find_settings(&folder.join(Self::FILE))? else { return Ok(Self::default()) };
        let mut own = Self::parse(&files::read(&path)?).with_context(|| path.display().to_string())?;
        for program in [
            &mut own.generator,
            &mut own.reference,
            &mut own.validator,
            &mut own.checker,
            &mut own.interactor,
        ]
        .into_iter()
        .flatten()
        {
            program.base = folder.to_owned();
        }
        for path in [&mut own.tests, &mut own.out, &mut own.spec, &mut own.statement].into_iter().flatten() {
            *path = folder.join(&path);
        }
        own.build.iter_mut().for_each(|build| build.anchor(folder));
        Ok(own)
    }

    pub fn parse(saved: &[u8]) -> Result<Self> {
        files::parse_toml(saved, FORMAT)
    }

    /// These, and `weaker` ones where these say nothing.
    pub fn over(mut self, mut weaker: Self) -> Self {
        // A tolerance in the file must not stand in the way of `--compare exact`.
        weaker.tolerance = weaker.tolerance.filter(|_| self.compare != Some(Mode::Exact));
        self.merge(weaker);
        self
    }

    pub fn helper(&self, role: Role) -> Option<&ProgramText> {
        match role {
            Role::Generator => self.generator.as_ref(),
            Role::Reference => self.reference.as_ref(),
            Role::Validator => self.validator.as_ref(),
            Role::Checker => self.checker.as_ref(),
            Role::Interactor => self.interactor.as_ref(),
            Role::Grader => None,
        }
    }

    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            cpu: self.time_limit.unwrap_or(usual.cpu),
            memory_bytes: self.memory_limit.map_or(usual.memory_bytes, |limit| limit * Limits::MIB),
            output_bytes: self.output_limit.map_or(usual.output_bytes, |limit| limit * Limits::MIB),
        }
    }

    /// How outputs are compared, where the problem's `own` way is overruled.
    pub fn comparison(&self, own: Comparison) -> Comparison {
        let mut comparison = match self.compare {
            None => own,
            Some(Mode::Exact) => Mode::Exact.into(),
            Some(mode) => Comparison { tolerance: own.tolerance, ..mode.into() },
        };
        if self.tolerance.is_some() {
            comparison.tolerance = Tolerance { absolute: self.tolerance, relative: self.tolerance };
        }
        comparison.ignore_case |= self.ignore_case;
        comparison
    }

    pub fn build_settings(&self) -> BuildSettings {
        let mut build = self.build.clone().unwrap_or_default();
        build.sanitize |= self.sanitize;
        (build.submission.flags, build.submission.language) = (self.flags.clone(), self.language.clone());
        build.processes = self.processes.or(build.processes);
        build.input_file = self.input_file.clone().or(build.input_file);
        build.output_file = self.output_file.clone().or(build.output_file);
        build
    }

    /// The flags that could bear on the verdict on one test, each with its value.
    pub fn as_flags(&self) -> Vec<(String, Option<String>)> {
        let Ok(serde_json::Value::Object(fields)) = serde_json::to_value(self) else { return Vec::new() };
        let flag = |(name, value): (String, serde_json::Value)| match value {
            serde_json::Value::Null | serde_json::Value::Bool(false) => None,
            serde_json::Value::Bool(true) => Some((format!("--{name}"), None)),
            value => Some((
                format!("--{name}"),
                Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned)),
            )),
        };
        fields.into_iter().filter_map(flag).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        format!("{}", Settings::parse(text.as_bytes()).expect_err("it was accepted"))
    }

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let text = "format = 1\ngen = \"g.py {size}\"\ntime-limit = 1.5\nfor = \"2m\"\ntolerance = 0\n";
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let pasted = text.replace(" = ", "\u{a0}=\u{a0}");
        for saved in [text.as_bytes(), windows.as_bytes(), &utf16, pasted.as_bytes()] {
            let config = Settings::parse(saved).unwrap();
            assert_eq!(config.generator.as_ref().unwrap().text, "g.py {size}");
            assert_eq!(config.time_limit, Some(Duration::from_millis(1500)));
            assert_eq!(config.duration, Some(Duration::from_secs(120)));
            assert_eq!(config.tolerance, Some(0.0));
        }
    }

    #[test]
    fn an_unknown_key_or_a_bad_value_is_refused_with_its_place() {
        assert!(
            refusal("seed = 1\n  timelimit = 2\n").starts_with("line 2, column 3: unknown key `timelimit`")
        );
        assert!(refusal("\n[build]\nnonsense = 1\n").starts_with("line 3, column 1: unknown key"));
        for bad in ["tolerance = nan", "time_limit = -1", "time_limit = inf", "memory_limit = 0", "jobs = 0"]
        {
            assert!(refusal(bad).starts_with("line 1, column "), "{bad}: {}", refusal(bad));
        }
    }

    #[test]
    fn a_later_format_is_refused_as_such_and_not_for_its_keys() {
        assert!(refusal("novelty = true\nformat = 2\n").contains("format 2"));
    }
}
