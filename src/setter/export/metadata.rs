//! `problem.yaml`, and the files that carry a time limit, for which the legacy format has no key.

use yaml_serde::{Mapping, Value};

use super::draft::{Contents, PackageDraft, Version};
use super::tree::{METADATA, TIME_LIMIT};
use crate::error::Result;
use crate::exec::Limits;
use crate::problem::Protocol;

const DOMJUDGE: &str = "domjudge-problem.ini";

/// The limits that an earlier `problem.yaml` hands down as they are.
const KEPT_LIMITS: [&str; 6] = [
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
];

/// Adds them last, since they describe the rest. `flags` are for the output validator on every test.
pub fn add(draft: &mut PackageDraft, contents: &Contents, flags: &[String]) -> Result<()> {
    let earlier = contents.description.problem_yaml()?;
    let mut yaml = credits(&earlier);
    let title = yaml.get("name").and_then(Value::as_str).unwrap_or(&contents.problem.name).to_owned();
    if !draft.tree.has_folder(super::statement::folder(contents.version))
        && contents.version == Version::Legacy
    {
        // verifyproblem takes a name without a statement for an error.
        yaml.shift_remove("name");
    }
    let usual = contents.problem.limits;
    let output_bytes = contents.tests.iter().map(|test| contents.problem.output_limit_on(test)).max();
    let needed = Limits { output_bytes: output_bytes.unwrap_or(usual.output_bytes), ..usual };
    let (exchange, is_scored) = (
        contents.problem.interactor.as_ref().map(|interactor| interactor.exchange),
        contents.problem.scoring.as_ref().is_some_and(|scoring| scoring.has_points),
    );
    yaml.insert("limits".into(), limits(&earlier, needed, contents).into());
    if contents.version == Version::Modern {
        let types = [
            (!is_scored, "pass-fail"),
            (is_scored, "scoring"),
            (exchange.is_some_and(|it| it.is_interactive), "interactive"),
            (exchange.is_some_and(|it| it.passes > 1), "multi-pass"),
        ];
        let types = Vec::from_iter(types.into_iter().filter(|kind| kind.0).map(|kind| kind.1));
        draft.tree.add(
            METADATA,
            yaml_serde::to_string(&modernized(yaml, &earlier, &title, types, contents))?.into_bytes(),
        );
        return Ok(());
    }
    let keeps_scores = contents.version.is_that_of(contents.description)
        && earlier["validation"].as_str().is_some_and(|words| words.contains("score"));
    let validation = [
        (true, "custom"),
        (exchange.is_some(), " interactive"),
        (draft.writes_scores || keeps_scores, " score"),
    ]
    .map(|(has, word)| if has { word } else { "" })
    .concat();
    yaml.insert(
        "validation".into(),
        if draft.tree.has_folder(super::validators::OUTPUT) { validation } else { "default".into() }.into(),
    );
    yaml.extend(is_scored.then(|| ("type".into(), "scoring".into())));
    yaml.extend(
        ["grading", "scoring"]
            .into_iter()
            .filter(|key| is_scored && earlier[*key].is_mapping())
            .map(|key| (key.into(), earlier[key].clone())),
    );
    yaml.extend((!flags.is_empty()).then(|| ("validator_flags".into(), flags.join(" ").into())));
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

/// The legacy keys in the forms of 2025-09, with those that it adds.
fn modernized(
    mut legacy: Mapping,
    earlier: &Value,
    title: &str,
    types: Vec<&str>,
    contents: &Contents,
) -> Mapping {
    let hash = blake3::hash(title.as_bytes()).to_hex();
    let uuid =
        format!("{}-{}-8{}-8{}-{}", &hash[..8], &hash[8..12], &hash[12..15], &hash[15..18], &hash[18..30]);
    let mut yaml = Mapping::from_iter([
        ("problem_format_version".into(), "2025-09".into()),
        ("type".into(), types.into()),
        ("name".into(), title.into()),
        ("uuid".into(), uuid.into()),
    ]);
    let (author, url, keywords) =
        (legacy.shift_remove("author"), legacy.shift_remove("source_url"), legacy.shift_remove("keywords"));
    yaml.extend(legacy);
    yaml.extend(author.map(|author| ("credits".into(), author)));
    yaml.extend(
        keywords
            .as_ref()
            .and_then(Value::as_str)
            .map(|words| ("keywords".into(), Vec::from_iter(words.split(' ')).into())),
    );
    if let Some((source, url)) = yaml.get_mut("source").zip(url) {
        *source = Mapping::from_iter([("name".into(), source.clone()), ("url".into(), url)]).into();
    }
    let kept = ["name", "credits", "source", "keywords", "languages", "allow_file_writing"]
        .into_iter()
        .filter(|key| contents.version.is_that_of(contents.description) && !earlier[*key].is_null());
    yaml.extend(kept.map(|key| (key.into(), earlier[key].clone())));
    yaml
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
        // Where spaces part the items, none may hold one.
        Value::Sequence(items) => items
            .iter()
            .filter_map(|item| as_text(item, separator))
            .map(|item| if separator == " " { item.replace(' ', "-") } else { item })
            .collect::<Vec<_>>()
            .join(separator),
        _ => return None,
    };
    (!text.is_empty()).then_some(text)
}

fn limits(
    earlier: &Value,
    limits: Limits,
    Contents { description, version, problem, .. }: &Contents,
) -> Mapping {
    let number = |value: f64| if value.fract() == 0.0 { Value::from(value as u64) } else { value.into() };
    let mut own = vec![
        ("memory", limits.memory_bytes.div_ceil(Limits::MIB).into()),
        ("output", limits.output_bytes.div_ceil(Limits::MIB).into()),
    ];
    own.extend(KEPT_LIMITS.map(|key| (key, earlier["limits"][key].clone())));
    // The two versions have different defaults, and the other formats promise no margin.
    let (timing, has_margins) = (
        description.timing(),
        description.package_format().is_some_and(|format| format.protocol() == Protocol::Package),
    );
    let factors = [if has_margins { timing.multiplier } else { 1.0 }, timing.margin].map(number);
    if *version == Version::Modern {
        own.push((
            "time_multipliers",
            Mapping::from_iter(
                ["ac_to_time_limit", "time_limit_to_tle"].map(Value::from).into_iter().zip(factors),
            )
            .into(),
        ));
        own.extend(
            (!description.derives_time_limit()).then(|| ("time_limit", number(limits.cpu.as_secs_f64()))),
        );
        own.push(("time_resolution", earlier["limits"]["time_resolution"].clone()));
        own.extend(
            problem
                .interactor
                .iter()
                .map(|interactor| interactor.exchange.passes)
                .filter(|&passes| passes > 1)
                .map(|passes| ("validation_passes", passes.into())),
        );
    } else if has_margins {
        own.extend(["time_multiplier", "time_safety_margin"].into_iter().zip(factors));
    }
    own.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value)).collect()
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
