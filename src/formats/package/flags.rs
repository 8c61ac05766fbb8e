//! The flags of the format's default output validator.

use crate::error::{Context, Result, bail};
use crate::text::{self, Comparison, Mode};

/// Within one list of flags, the format allows each tolerance to be set once.
pub fn ensure_one_tolerance(flags: &[String]) -> Result<()> {
    for kind in ["float_absolute_tolerance", "float_relative_tolerance"] {
        let setting = Vec::from_iter(flags.iter().filter(|flag| *flag == kind || *flag == "float_tolerance"));
        if let [first, second, ..] = setting[..] {
            bail!("{second} may not be given beside {first}");
        }
    }
    Ok(())
}

/// The comparison that the default validator makes when it is given `flags`. A legacy test group's
/// flags follow those of the problem, so a later tolerance replaces an earlier one.
pub fn default_validator(flags: &[String]) -> Result<Comparison> {
    let mut how = Comparison { ignore_case: true, ..Mode::Tokens.into() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().and_then(|value| crate::formats::values::tolerance(value).ok());
            value
                .with_context(|| format!("{flag} needs a number after it: a tolerance of 0 or more"))
                .map(Some)
        };
        match flag.as_str() {
            "case_sensitive" => how.ignore_case = false,
            "space_change_sensitive" => how.same_spacing = true,
            "float_absolute_tolerance" => how.tolerance.absolute = tolerance()?,
            "float_relative_tolerance" => how.tolerance.relative = tolerance()?,
            "float_tolerance" => {
                how.tolerance.absolute = tolerance()?;
                how.tolerance.relative = how.tolerance.absolute;
            }
            _ => bail!("the default output validator has no flag {}", text::quote(flag)),
        }
    }
    Ok(how)
}
