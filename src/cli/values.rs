//! Flags' values, from text.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use crate::exec::SandboxMode;
use crate::problem::Protocol;
use crate::record::Shard;
use crate::text::Mode;

/// Longer than anyone waits, and far from overflowing a clock.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// Seconds, or a time with its unit.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match seconds.or_else(|| humantime::parse_duration(text).ok()) {
        Some(time) if time > LONGEST => Err("that is more than a year".into()),
        Some(time) if time >= Duration::from_millis(1) => Ok(time),
        _ => Err("expected a time of 1 ms or more, such as 2, 0.5, 30s or 5m".into()),
    }
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|eps: &f64| eps.is_finite() && *eps >= 0.0);
    number.ok_or_else(|| "expected a number that is not negative, such as 1e-6".into())
}

pub fn shard(text: &str) -> Result<Shard, String> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    match numbers {
        Some((index, count)) if (1..=count).contains(&index) => Ok(Shard { index, count }),
        _ => Err("expected I/N with I from 1 to N, such as 2/4".into()),
    }
}

pub fn mebibytes() -> RangedU64ValueParser<u64> {
    (1..=1 << 20).into()
}

pub fn jobs() -> RangedU64ValueParser<usize> {
    (1..=crate::problem::Config::MAX_JOBS as u64).into()
}

pub const COMPARE_MODES: [(&str, Mode); 3] =
    [("lines", Mode::Lines), ("tokens", Mode::Tokens), ("exact", Mode::Exact)];
pub const SANDBOX_MODES: [(&str, SandboxMode); 3] =
    [("auto", SandboxMode::Auto), ("strict", SandboxMode::Strict), ("off", SandboxMode::Off)];
pub const PROTOCOLS: [(&str, Protocol); 2] = [("testlib", Protocol::Testlib), ("package", Protocol::Package)];

pub fn name_of<T: PartialEq>(value: T, named: &[(&'static str, T)]) -> &'static str {
    named.iter().find(|(_, other)| *other == value).map_or("", |(name, _)| name)
}

/// Keeps clap's derive out of the layers that define these types.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    named: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.map(|(name, _)| name)).try_map(move |given| {
        named.iter().find(|(name, _)| *name == given).map(|(_, value)| *value).ok_or("unknown")
    })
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

    #[test]
    fn a_shard_counts_from_one() {
        assert_eq!(shard("4/4"), Ok(Shard { index: 4, count: 4 }));
        for text in ["0/4", "5/4", "0/0", "2", "a/b"] {
            assert!(shard(text).is_err(), "{text}");
        }
    }
}
