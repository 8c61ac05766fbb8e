//! `problem.yaml`, and the two files in which DOMjudge keeps a time limit.

use std::path::Path;
use std::time::Duration;

use super::constants::Constants;
use crate::error::{Context, Result, bail, ensure};
use crate::exec::Limits;
use crate::files::find_settings;
use crate::formats::settings::Settings;
use crate::formats::values::{MAX_SECONDS, mebibytes, time_limit};
use crate::formats::yaml::{self, Node, unsupported};
use crate::problem::Exchange;
use crate::text::{self, some_of};

pub const FILE: &str = "problem.yaml";
pub const DOMJUDGE_FILE: &str = "domjudge-problem.ini";
const TIME_LIMIT_FILE: &str = ".timelimit";

/// Those of either format.
const KEYS: &str = "problem_format_version type name uuid version author credits source source_url license \
    rights_owner embargo_until limits validation validator_flags grading scoring keywords languages libraries \
    allow_file_writing constants";
const LIMIT_KEYS: &str = "time_multiplier time_safety_margin time_multipliers time_limit time_resolution memory \
    output code compilation_time compilation_memory validation_time validation_memory validation_output \
    validation_passes";

/// The memory that the specification tells authors to count on when they state none.
const USUAL_MEMORY_MIB: u64 = 2048;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Legacy,
    /// `2025-09`, and the drafts that led to it.
    Modern,
}

/// Which output validator judges.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Validation {
    Default,
    Custom,
    /// The package's own, if it has one.
    Unstated,
}

/// How a time limit follows from a package's submissions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Timing {
    /// The limit is at least this many times the slowest accepted run.
    pub multiplier: f64,
    /// A submission that must time out takes at least this many times the limit.
    pub margin: f64,
    pub resolution: Duration,
}

impl Timing {
    /// For the formats that have no rule.
    pub const UNSTATED: Self = Self { multiplier: 2.0, margin: 1.0, resolution: Duration::from_secs(1) };

    /// The limit that the format's rule gives.
    pub fn limit_for(&self, slowest_accepted: Duration) -> Duration {
        let step = self.resolution.as_secs_f64();
        // The small deduction keeps a rounding error from adding a whole step.
        let steps = (slowest_accepted.as_secs_f64() * self.multiplier / step - 1e-9).ceil().max(1.0);
        Duration::from_secs_f64((steps * step).min(MAX_SECONDS))
    }
}

#[derive(Debug, Clone)]
pub struct Metadata {
    pub version: Version,
    pub validation: Validation,
    /// For an interactive or a multi-pass problem.
    pub exchange: Option<Exchange>,
    pub is_scored: bool,
    /// A legacy output validator writes `score.txt`.
    pub has_own_scores: bool,
    /// A legacy problem's best score is the least.
    pub minimises: bool,
    /// For the output validator, before those of any test group.
    pub validator_flags: Vec<String>,
    pub constants: Constants,
    pub timing: Timing,
    /// Its limits.
    pub settings: Settings,
    pub yaml: yaml_serde::Value,
    pub validation_time: Duration,
    pub validation_memory: u64,
}

impl Metadata {
    pub fn read(root: &Path, notes: &mut Vec<String>) -> Result<Self> {
        let text_of = |name: &'static str| {
            find_settings(&root.join(name))?
                .map_or(Ok(String::new()), |path| yaml::read_text(&path).context(name))
        };
        let mut metadata = Self::parse(&text_of(FILE)?, notes).context(FILE)?;
        metadata.add_domjudge_settings(&text_of(DOMJUDGE_FILE)?).context(DOMJUDGE_FILE)?;
        let limit = text_of(TIME_LIMIT_FILE)?;
        if metadata.settings.time_limit.is_none() && !limit.trim().is_empty() {
            metadata.settings.time_limit = Some(time_limit(limit.trim()).context(TIME_LIMIT_FILE)?);
        }
        Ok(metadata)
    }

    pub fn parse(text: &str, notes: &mut Vec<String>) -> Result<Self> {
        let document = yaml::parse(text)?;
        let (top, limits) = (Node(&document), Node(&document).get("limits"));
        let version = top.optional("problem_format_version", version)?.unwrap_or(Version::Legacy);
        let types = types(top)?;
        let is = |kind: &str| types.iter().any(|own| own == kind);
        let passes = limits.optional("validation_passes", Node::number)?.unwrap_or(2.0);
        ensure!((2.0..=1000.0).contains(&passes), "validation_passes must be from 2 to 1000");
        let exchange = Exchange {
            is_interactive: is("interactive"),
            passes: if is("multi-pass") { passes as u32 } else { 1 },
        };
        let unknown = [top.unknown_keys(KEYS)?, limits.unknown_keys(LIMIT_KEYS).context("limits")?].concat();
        if !unknown.is_empty() {
            notes.push(format!("{FILE}: unknown keys are ignored: {}", some_of(&unknown)));
        }
        let size = |key| limits.optional(key, |node| Ok(mebibytes(&node.number()?.ceil().to_string())?));
        Ok(Self {
            version,
            exchange: (is("interactive") || is("multi-pass")).then_some(exchange),
            is_scored: is("scoring") || is("score"),
            has_own_scores: is("score"),
            minimises: ["grading", "scoring"]
                .iter()
                .any(|key| top.get(key).get("objective").text().is_ok_and(|it| it == "min")),
            validation: top.optional("validation", validation)?.unwrap_or(match version {
                Version::Legacy => Validation::Default,
                Version::Modern => Validation::Unstated,
            }),
            validator_flags: top.optional("validator_flags", Node::words)?.unwrap_or_default(),
            constants: top.optional("constants", Constants::read)?.unwrap_or_default(),
            timing: timing(limits, version)?,
            settings: Settings {
                time_limit: limits.optional("time_limit", duration)?,
                memory_limit: size("memory")?.or(Some(USUAL_MEMORY_MIB)),
                output_limit: size("output")?,
                ..Settings::default()
            },
            yaml: document.clone(),
            validation_time: limits.optional("validation_time", duration)?.unwrap_or(Duration::from_secs(60)),
            validation_memory: size("validation_memory")?.unwrap_or(0) * Limits::MIB,
        })
    }

    /// Lines of the form `key = value`, of which few bear on judging.
    pub fn add_domjudge_settings(&mut self, ini: &str) -> Result<()> {
        for (key, value) in ini.lines().filter_map(|line| line.split_once('=')) {
            let value = value.split(';').next().unwrap_or_default().trim().trim_matches(['"', '\'']);
            match key.trim().to_lowercase().as_str() {
                _ if value.is_empty() => {}
                "timelimit" => {
                    self.settings.time_limit = self.settings.time_limit.or(Some(time_limit(value)?))
                }
                "special_run" => {
                    ensure!(self.exchange.is_some(), unsupported("a run script of DOMjudge's (special_run)"));
                }
                "special_compare" => self.validation = Validation::Custom,
                "special_compare_args" if self.validator_flags.is_empty() => {
                    self.validator_flags = value.split_whitespace().map(str::to_owned).collect();
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn version(node: Node) -> Result<Version> {
    match node.text()?.as_str() {
        "legacy" | "legacy-icpc" => Ok(Version::Legacy),
        "2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" | "draft" => Ok(Version::Modern),
        other => {
            bail!("{} is not known; countercase reads legacy, legacy-icpc and 2025-09", text::quote(other))
        }
    }
}

/// Legacy packages give some of the types as words of `validation`, and drafts as its keys.
fn types(top: Node) -> Result<Vec<String>> {
    let mut words = top.optional("type", Node::words)?.unwrap_or_default();
    let validation = top.get("validation");
    if validation.is_map() {
        let switched_on =
            validation.entries()?.into_iter().filter(|(_, value)| value.0.as_bool() != Some(false));
        words.extend(switched_on.map(|(key, _)| key));
    } else {
        words.extend(validation.words().context("validation")?);
    }
    let words = Vec::from_iter(words.join(" ").to_lowercase().split_whitespace().map(str::to_owned));
    let known = ["pass-fail", "default", "custom", "score", "scoring", "interactive", "multi-pass"];
    let others =
        Vec::from_iter(words.iter().filter(|word| !known.contains(&word.as_str())).map(String::as_str));
    ensure!(others.is_empty(), "the problem is of type {}, which is not supported", some_of(&others));
    Ok(words)
}

fn validation(node: Node) -> Result<Validation> {
    let is_custom = node.is_map() || node.words()?.iter().any(|word| word.eq_ignore_ascii_case("custom"));
    Ok(if is_custom { Validation::Custom } else { Validation::Default })
}

fn timing(limits: Node, version: Version) -> Result<Timing> {
    let factor = |node: Node| {
        let factor = node.number()?;
        ensure!((1.0..=1000.0).contains(&factor), "expected a factor from 1 to 1000, not {factor}");
        Ok(factor)
    };
    let multiplier = limits.get("time_multipliers").optional("ac_to_time_limit", factor)?;
    let usual = if version == Version::Legacy { 5.0 } else { 2.0 };
    let margin = limits
        .get("time_multipliers")
        .optional("time_limit_to_tle", factor)?
        .or(limits.optional("time_safety_margin", factor)?);
    Ok(Timing {
        margin: margin.unwrap_or(if version == Version::Legacy { 2.0 } else { 1.5 }),
        multiplier: multiplier.or(limits.optional("time_multiplier", factor)?).unwrap_or(usual),
        resolution: limits.optional("time_resolution", duration)?.unwrap_or(Duration::from_secs(1)),
    })
}

fn duration(node: Node) -> Result<Duration> {
    Ok(time_limit(&node.text()?)?)
}
