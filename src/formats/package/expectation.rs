//! What a package expects of one of its own submissions.

use std::fmt;

use super::metadata::Version;
use crate::files::Glob;
use crate::text;
use PackageVerdict::{Accepted, CompileError, RunTimeError, TimeLimit, WrongAnswer};

/// The verdicts that the package format tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PackageVerdict {
    Accepted,
    /// Also an output that is wrong only in its spacing.
    WrongAnswer,
    TimeLimit,
    /// Also too much memory or output.
    RunTimeError,
    CompileError,
}

impl PackageVerdict {
    /// Those of a program that was run.
    pub const OF_RUNS: [Self; 4] = [Accepted, WrongAnswer, TimeLimit, RunTimeError];
}

impl fmt::Display for PackageVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Accepted => "AC",
            WrongAnswer => "WA",
            TimeLimit => "TLE",
            RunTimeError => "RTE",
            CompileError => "CE",
        })
    }
}

/// A demand on a submission's results over some of the tests.
#[derive(Debug, Clone, PartialEq)]
pub struct VerdictRule {
    /// The tests that it is about, as written and as a pattern; all of them if `None`.
    pub tests: Option<(String, Glob)>,
    /// Every result is one of these.
    pub permitted: Vec<PackageVerdict>,
    /// Some result is one of these.
    pub required: Vec<PackageVerdict>,
    /// `use_for_time_limit` is not switched off.
    pub is_timed: bool,
    /// The least and the most points, of the group that `tests` names or else of the whole.
    pub score: Option<(f64, f64)>,
}

impl VerdictRule {
    pub fn new(permitted: &[PackageVerdict], required: &[PackageVerdict]) -> Self {
        Self {
            tests: None,
            permitted: permitted.to_vec(),
            required: required.to_vec(),
            is_timed: true,
            score: None,
        }
    }

    /// What a folder of `submissions/` stands for.
    pub fn of_folder(name: &str, version: Version) -> Option<Self> {
        let (any, failures) = (&PackageVerdict::OF_RUNS, &PackageVerdict::OF_RUNS[1..]);
        Some(match (name, version) {
            ("accepted", _) => Self::new(&[Accepted], any),
            ("wrong_answer", _) => Self::new(&[Accepted, WrongAnswer], &[WrongAnswer]),
            ("time_limit_exceeded", Version::Legacy) => {
                Self::new(&[Accepted, WrongAnswer, TimeLimit], &[TimeLimit])
            }
            ("time_limit_exceeded", Version::Modern) => Self::new(&[Accepted, TimeLimit], &[TimeLimit]),
            ("run_time_error", Version::Legacy) => Self::new(any, &[RunTimeError]),
            ("run_time_error", Version::Modern) => Self::new(&[Accepted, RunTimeError], &[RunTimeError]),
            ("partially_accepted", Version::Legacy) => {
                Self { is_timed: false, ..Self::new(&[Accepted], any) }
            }
            ("rejected", _) => Self::new(any, failures),
            ("brute_force", _) => Self::new(&[Accepted, TimeLimit, RunTimeError], &[TimeLimit, RunTimeError]),
            // The rest are DOMjudge's.
            ("no_output", _) => Self::new(any, &[WrongAnswer]),
            ("output_limit", _) => Self::new(any, &[RunTimeError]),
            ("compiler_error", _) => Self::new(&[CompileError], &[CompileError]),
            _ => return None,
        })
    }

    fn breach(&self, results: &[(&str, PackageVerdict)]) -> Option<String> {
        let is_covered = |test: &str| self.tests.as_ref().is_none_or(|(_, glob)| glob.covers(test));
        let results: Vec<_> =
            results.iter().filter(|(test, outcome)| *outcome == CompileError || is_covered(test)).collect();
        let among = |outcomes: &[PackageVerdict]| {
            outcomes.iter().map(PackageVerdict::to_string).collect::<Vec<_>>().join(" or ")
        };
        if let Some((test, outcome)) = results.iter().find(|(_, outcome)| !self.permitted.contains(outcome)) {
            return Some(match outcome {
                CompileError => "it does not compile".to_owned(),
                _ => format!(
                    "{outcome} on {}, where only {} is permitted",
                    text::escape_line(test),
                    among(&self.permitted)
                ),
            });
        }
        let is_met = self.required == PackageVerdict::OF_RUNS
            || results.iter().any(|(_, outcome)| self.required.contains(outcome));
        let scope = self.tests.as_ref().map(|(pattern, _)| format!(" of {}", text::escape_line(pattern)));
        (!is_met).then(|| format!("no test{} gives {}", scope.unwrap_or_default(), among(&self.required)))
    }
}

/// All the rules that hold for one submission.
#[derive(Debug, Clone, PartialEq)]
pub struct Expectation {
    pub rules: Vec<VerdictRule>,
    pub version: Version,
    /// It lies in `partially_accepted`: its verdict is AC, without all the points.
    pub is_partial: bool,
}

impl Expectation {
    /// How a submission's results, by test name, fall short; `None` if they are as expected.
    pub fn breach(&self, results: &[(&str, PackageVerdict)]) -> Option<String> {
        self.rules.iter().find_map(|rule| rule.breach(results))
    }

    /// How its points fall short. `score_of` gives those of a group, and of the whole for an empty name.
    pub fn score_breach(&self, score_of: impl Fn(&str) -> Option<f64>) -> Option<String> {
        self.rules.iter().find_map(|rule| {
            let ((least, most), group) = (rule.score?, rule.tests.as_ref().map_or("", |tests| &tests.0));
            let (place, wanted) = (
                if group.is_empty() { String::new() } else { format!(" in {}", text::escape_line(group)) },
                if least == most { least.to_string() } else { format!("{least} to {most}") },
            );
            match score_of(group) {
                Some(score) => (score < least - 1e-6 || score > most + 1e-6)
                    .then(|| format!("it scores {score}{place}, where {wanted} is expected")),
                None => Some(format!("there is no score{place}, where {wanted} is expected")),
            }
        })
    }

    /// Whether what follows a first failure could break a rule, or is needed to meet one.
    pub fn needs_every_test(&self) -> bool {
        let is_particular =
            |rule: &VerdictRule| rule.tests.is_some() || rule.permitted.len() < 4 || rule.required.len() < 3;
        !self.is_accepted() && self.rules.iter().any(is_particular)
    }

    pub fn may_time_out(&self) -> bool {
        !self.is_accepted()
            && self.rules.iter().all(|rule| rule.tests.is_some() || rule.permitted.contains(&TimeLimit))
            || self.is_partial
    }

    /// Whether it must time out by the format's margin.
    pub fn must_time_out(&self) -> bool {
        self.rules.iter().any(|rule| rule.is_timed && rule.required == [TimeLimit])
    }

    pub fn must_fail(&self) -> bool {
        self.is_partial || self.rules.iter().any(|rule| !rule.required.contains(&Accepted))
    }

    /// Whether it must pass every test.
    pub fn is_accepted(&self) -> bool {
        !self.is_partial && self.rules.iter().any(|rule| rule.tests.is_none() && rule.permitted == [Accepted])
    }

    /// Whether results after its first failure count for nothing, as on the legacy format's judges.
    pub fn rests_on_first_failure(&self) -> bool {
        self.version == Version::Legacy
    }

    /// Whether the time limit must leave room for its run on `test`, by a rule for a part of the tests.
    pub fn bounds_time_limit_on(&self, test: &str) -> bool {
        self.rules.iter().any(|rule| {
            rule.is_timed
                && !rule.permitted.contains(&TimeLimit)
                && rule.tests.as_ref().is_some_and(|(_, glob)| glob.covers(test))
        })
    }

    /// Whether the time limit must leave room for its slowest run.
    pub fn bounds_time_limit(&self) -> bool {
        let is_never_slow = |rule: &VerdictRule| rule.tests.is_none() && !rule.permitted.contains(&TimeLimit);
        let is_timed = self.rules.iter().all(|rule| rule.is_timed);
        match self.version {
            Version::Legacy => self.is_accepted(),
            Version::Modern => is_timed && self.rules.iter().any(is_never_slow),
        }
    }
}
