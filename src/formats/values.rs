//! The values of settings. A flag and a key of `countercase.toml` are read by the same function.

use std::fmt::Display;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serializer};

use crate::text;

/// The longest time limit. A longer one is a slip.
pub const MAX_SECONDS: f64 = 86_400.0;
const MAX_DURATION: Duration = Duration::from_secs(365 * 24 * 3600);

/// Seconds, or a time with its unit.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match seconds.or_else(|| humantime::parse_duration(text).ok()) {
        Some(time) if time > MAX_DURATION => Err("that is more than a year".into()),
        Some(time) if time >= Duration::from_millis(1) => Ok(time),
        _ => Err("expected a time of 1 ms or more, such as 2, 0.5, 30s or 5m".into()),
    }
}

pub fn time_limit(text: &str) -> Result<Duration, String> {
    let limit = duration(text).ok().filter(|limit| limit.as_secs_f64() <= MAX_SECONDS);
    limit.ok_or_else(|| format!("expected seconds from 0.001 to {MAX_SECONDS}, not {}", text::quote(text)))
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|eps: &f64| eps.is_finite() && *eps >= 0.0);
    number.ok_or_else(|| "expected a tolerance of 0 or more, such as 1e-6".into())
}

fn up_to<T: std::str::FromStr + PartialOrd + From<u8> + Display>(
    most: T,
    unit: &str,
    text: &str,
) -> Result<T, String> {
    let number = text.parse().ok().filter(|number| T::from(1) <= *number && *number <= most);
    number.ok_or_else(|| format!("expected from 1 to {most}{unit}"))
}

pub fn mebibytes(text: &str) -> Result<u64, String> {
    up_to(1 << 20, " MiB", text)
}

pub fn jobs(text: &str) -> Result<usize, String> {
    up_to(1024, " jobs", text)
}

/// At most what fits the 64-bit integers of generators.
pub fn size(text: &str) -> Result<usize, String> {
    up_to(1_000_000_000_000_000_000, "", text)
}

pub fn runs(text: &str) -> Result<u64, String> {
    up_to(u64::MAX, " tests", text)
}

/// A flag's value among the names of an enum.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

pub fn as_seconds<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&time.map(|time| time.as_secs_f64().to_string()), serializer)
}

/// The same readers, for the keys of a TOML file.
pub mod key {
    use super::{Deserialize, Deserializer, Duration, from_toml};

    macro_rules! readers {
        ($($name:ident: $value:ty),*) => {$(
            pub fn $name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<$value>, D::Error> {
                from_toml::<D, _>(Deserialize::deserialize(deserializer)?, super::$name)
            }
        )*};
    }

    readers!(duration: Duration, time_limit: Duration, tolerance: f64, mebibytes: u64, jobs: usize, size: usize, runs: u64);
}

fn from_toml<'de, D: Deserializer<'de>, T>(
    value: toml::Value,
    read: fn(&str) -> Result<T, String>,
) -> Result<Option<T>, D::Error> {
    read(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)).map(Some).map_err(D::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_seconds_or_has_a_unit() {
        for (text, ms) in [("2", 2000), ("0.5", 500), ("30s", 30_000), ("1m 30s", 90_000), ("250ms", 250)] {
            assert_eq!(duration(text), Ok(Duration::from_millis(ms)));
        }
        for text in ["0", "-1", "nan", "inf", "1e30", "soon", "", "2years"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
