//! `problem.yaml`, and the files that carry a time limit, for which the legacy format has no key.

use yaml_serde::{Mapping, Value};

use super::draft::{Contents, PackageDraft};
use super::tree::{METADATA, TIME_LIMIT};
use crate::error::Result;
use crate::exec::Limits;

const DOMJUDGE: &str = "domjudge-problem.ini";

/// The limits that an earlier `problem.yaml` hands down as they are.
const KEPT_LIMITS: [&str; 8] = [
    "time_multiplier",
    "time_safety_margin",
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
];

/// Adds them last, since they describe the rest. `flags` are for the output validator on every test.
pub fn add(draft: &mut PackageDraft, contents: &Contents, flags: &str) -> Result<()> {
    let earlier = contents.description.problem_yaml()?;
    let mut yaml = credits(&earlier);
    let title = yaml.get("name").and_then(Value::as_str).unwrap_or(&contents.problem.name).to_owned();
    if !draft.tree.has_folder(super::statement::FOLDER) {
        // verifyproblem takes a name without a statement for an error.
        yaml.shift_remove("name");
    }
    let usual = contents.problem.limits;
    let output_bytes = contents.tests.iter().map(|test| contents.problem.output_limit_on(test)).max();
    let needed = Limits { output_bytes: output_bytes.unwrap_or(usual.output_bytes), ..usual };
    yaml.insert("limits".into(), limits(&earlier, needed).into());
    let is_custom = draft.tree.has_folder(super::validators::OUTPUT);
    yaml.insert("validation".into(), if is_custom { "custom" } else { "default" }.into());
    if !flags.is_empty() {
        yaml.insert("validator_flags".into(), flags.into());
    }
    draft.tree.add(METADATA, yaml_serde::to_string(&yaml)?.into_bytes());

    // DOMjudge reads this with PHP, which gives these characters a meaning even between quotes.
    let title = title.replace(|c: char| c.is_control() || "\"\\$".contains(c), "");
    let mut ini = format!("name = \"{title}\"\n");
    if contents.description.package.is_none() || contents.description.settings.time_limit.is_some() {
        let seconds = contents.problem.limits.cpu.as_secs_f64();
        ini += &format!("timelimit = {seconds}\n");
        draft.tree.add(TIME_LIMIT, format!("{seconds}\n").into_bytes());
    } else {
        draft.remark("the package has no time limit, which DOMjudge needs; give one with --time-limit");
    }
    draft.tree.add(DOMJUDGE, ini.into_bytes());
    Ok(())
}

/// The keys that say what the problem is and whose, in the legacy format's plain strings.
fn credits(earlier: &Value) -> Mapping {
    let (name, source, credits) = (&earlier["name"], &earlier["source"], &earlier["credits"]);
    let first_name = name.as_mapping().and_then(|languages| languages.values().next());
    let choices: [(&str, &[&Value], &str); 8] = [
        ("name", &[&name["en"], first_name.unwrap_or(name)], ""),
        ("uuid", &[&earlier["uuid"]], ""),
        ("author", &[&earlier["author"], &credits["authors"], credits], ", "),
        ("source", &[source], ", "),
        ("source_url", &[&earlier["source_url"], &source["url"]], ""),
        ("license", &[&earlier["license"]], ""),
        ("rights_owner", &[&earlier["rights_owner"]], ""),
        ("keywords", &[&earlier["keywords"]], " "),
    ];
    let confirmed_verdict = |(key, values, separator): (&str, &[&Value], &str)| {
        Some((key.into(), values.iter().find_map(|value| as_text(value, separator))?.into()))
    };
    choices.into_iter().filter_map(confirmed_verdict).collect()
}

/// The newer format also has lists, and people or contests that are maps with a `name`.
fn as_text(value: &Value, separator: &str) -> Option<String> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Mapping(_) => as_text(&value["name"], separator)?,
        Value::Sequence(items) => {
            items.iter().filter_map(|item| as_text(item, separator)).collect::<Vec<_>>().join(separator)
        }
        _ => return None,
    };
    (!text.is_empty()).then_some(text)
}

fn limits(earlier: &Value, limits: Limits) -> Mapping {
    let mebibytes = |bytes: u64| Value::from(bytes.div_ceil(Limits::MIB));
    let (earlier, multipliers) = (&earlier["limits"], &earlier["limits"]["time_multipliers"]);
    let own = [("memory", mebibytes(limits.memory_bytes)), ("output", mebibytes(limits.output_bytes))];
    let renamed = [("time_multiplier", "ac_to_time_limit"), ("time_safety_margin", "time_limit_to_tle")];
    let all = (own.into_iter())
        .chain(renamed.map(|(key, newer)| (key, multipliers[newer].clone())))
        .chain(KEPT_LIMITS.map(|key| (key, earlier[key].clone())));
    all.filter(|(_, value)| value.is_number()).map(|(key, value)| (key.into(), value)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn legacy(newer: &str) -> String {
        yaml_serde::to_string(&credits(&yaml_serde::from_str(newer).unwrap())).unwrap()
    }

    #[test]
    fn the_newer_format_s_lists_and_maps_become_plain_strings() {
        let newer = "{name: {sv: Hej, en: Hello}, credits: {authors: [A, {name: B}], testers: C}, \
                     source: {name: Cup, url: 'https://example.org'}, keywords: [dp, trees], type: pass-fail}";
        let plain =
            "name: Hello\nauthor: A, B\nsource: Cup\nsource_url: https://example.org\nkeywords: dp trees\n";
        assert_eq!(legacy(newer), plain);
        assert_eq!(legacy("{name: {sv: Hej}, credits: {testers: C}}"), "name: Hej\n");
        assert_eq!(legacy("{name: 2048, credits: A}"), "name: '2048'\nauthor: A\n");
    }
}
