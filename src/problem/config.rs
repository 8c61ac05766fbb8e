//! `countercase.toml`: a folder's own settings, the same as the flags.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Protocol, request};
use crate::exec::SandboxMode;
use crate::program::BuildSettings;
use crate::text::Mode;
use crate::{files, text};

/// The version of the file's format.
const FORMAT: u32 = 1;

/// The settings of one folder. A flag overrules its setting. A key may be spelt as its flag is.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The folder that the file is in, which its paths start from.
    #[serde(skip)]
    pub(super) folder: PathBuf,
    #[serde(rename = "format")]
    _format: u32,

    #[serde(rename = "gen", alias = "generator")]
    pub(super) generator: Option<String>,
    #[serde(rename = "ref", alias = "reference")]
    pub(super) reference: Option<String>,
    pub(super) validator: Option<String>,
    pub(super) checker: Option<String>,
    #[serde(alias = "checker-protocol")]
    pub(super) checker_protocol: Option<Protocol>,
    /// Answers hold only what the checker needs, and are not right outputs themselves.
    #[serde(alias = "partial-answers")]
    pub(super) partial_answers: bool,
    pub(super) tests: Option<PathBuf>,
    pub(super) raw: bool,
    pub(super) compare: Option<Mode>,
    #[serde(deserialize_with = "tolerance")]
    pub(super) tolerance: Option<f64>,
    #[serde(alias = "time-limit", deserialize_with = "duration")]
    pub(super) time_limit: Option<Duration>,
    #[serde(alias = "memory-limit", deserialize_with = "mebibytes")]
    pub(super) memory_limit: Option<u64>,
    #[serde(alias = "output-limit", deserialize_with = "mebibytes")]
    pub(super) output_limit: Option<u64>,
    #[serde(alias = "part-time-limit", deserialize_with = "duration")]
    pub(super) part_time_limit: Option<Duration>,
    #[serde(alias = "max-size", deserialize_with = "positive")]
    pub(super) max_size: Option<usize>,

    pub seed: Option<u64>,
    #[serde(deserialize_with = "jobs")]
    pub jobs: Option<usize>,
    pub sandbox: Option<SandboxMode>,
    pub out: Option<PathBuf>,
    pub shrink: Option<bool>,
    pub all: Option<bool>,
    #[serde(deserialize_with = "positive")]
    pub runs: Option<u64>,
    #[serde(rename = "for", deserialize_with = "duration")]
    pub duration: Option<Duration>,
    sanitize: bool,
    pub build: BuildSettings,
}

impl Config {
    pub const FILE: &str = "countercase.toml";
    pub const MAX_JOBS: usize = 1024;

    /// The settings of `folder`; the defaults if it has none, or is no folder.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = super::outside::without_dot(folder.as_ref());
        let mut config = match files::find_settings(&folder.join(Self::FILE))? {
            Some(path) => Self::parse(&files::read(&path)?).with_context(|| path.display().to_string())?,
            None => Self::default(),
        };
        folder.clone_into(&mut config.folder);
        config.tests = config.tests.map(|tests| folder.join(tests));
        config.out = config.out.map(|out| folder.join(out));
        config.build.sanitize |= config.sanitize;
        config.build.anchor(folder);
        Ok(config)
    }

    pub(super) fn parse(saved: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<u32>,
        }
        let text = files::settings_text(saved)?;
        // The version comes first, since a later format would otherwise be refused for its keys.
        let version: Version = toml::from_str(&text).map_err(|error| locate(&error, &text))?;
        let format = version.format.unwrap_or(FORMAT);
        ensure!(
            format == FORMAT,
            "it has format {format}, and this version of countercase reads format {FORMAT}"
        );
        toml::from_str(&text).map_err(|error| locate(&error, &text))
    }
}

/// The parser's own message takes several lines, and shows the user's text unescaped.
fn locate(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let message = text::escape_line(error.message().trim().replace("unknown field", "unknown key"));
    let Some(before) = error.span().and_then(|span| text.get(..span.start)) else {
        return anyhow!(message);
    };
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    anyhow!("line {}, column {column}: {message}", before.split('\n').count())
}

/// Seconds, or a time with its unit.
fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    let seconds = match toml::Value::deserialize(deserializer)? {
        toml::Value::Integer(seconds) => Some(seconds as f64),
        toml::Value::Float(seconds) => Some(seconds),
        toml::Value::String(words) => {
            words.parse().ok().or_else(|| Some(humantime::parse_duration(&words).ok()?.as_secs_f64()))
        }
        _ => None,
    };
    let seconds = seconds.ok_or_else(|| D::Error::custom("expected seconds, or a time such as \"500ms\""))?;
    request::seconds(seconds).map(Some).map_err(D::Error::custom)
}

fn mebibytes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let value = u64::deserialize(deserializer)?;
    request::mebibytes(value).map(|_| Some(value)).map_err(D::Error::custom)
}

fn tolerance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    request::tolerance(f64::deserialize(deserializer)?).map(Some).map_err(D::Error::custom)
}

fn jobs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    let jobs = positive(deserializer)?.filter(|&jobs| jobs <= Config::MAX_JOBS);
    jobs.map(Some).ok_or_else(|| D::Error::custom(format!("expected from 1 to {} jobs", Config::MAX_JOBS)))
}

fn positive<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<Option<T>, D::Error> {
    let value = Some(u64::deserialize(deserializer)?).filter(|&value| value > 0);
    let value = value.and_then(|value| T::try_from(value).ok());
    value.map(Some).ok_or_else(|| D::Error::custom("expected a whole number of 1 or more"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        format!("{:#}", Config::parse(text.as_bytes()).expect_err("it was accepted"))
    }

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let text = "format = 1\ngen = \"g.py {size}\"\ntime-limit = 1.5\nfor = \"2m\"\ntolerance = 0\n";
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let pasted = text.replace(" = ", "\u{a0}=\u{a0}");
        for saved in [text.as_bytes(), windows.as_bytes(), &utf16, pasted.as_bytes()] {
            let config = Config::parse(saved).unwrap();
            assert_eq!(config.generator.as_deref(), Some("g.py {size}"));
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
