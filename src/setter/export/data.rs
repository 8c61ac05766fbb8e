//! `data/`: the tests in their order, and the flags that go with them.

use std::collections::BTreeMap;

use super::draft::{Contents, PackageDraft};
use super::tree::plain_name;
use super::validators::{Flags, OutputValidation};
use crate::error::{Context, Result};
use crate::problem::Test;
use crate::text::escape_line;

/// Returns the output validator's flags if every test has the same, for `problem.yaml` to hold.
pub fn add(draft: &mut PackageDraft, contents: &Contents, judging: OutputValidation) -> Result<String> {
    let mut flagged = Vec::new();
    for test in contents.tests {
        flagged.push((test, judging.flags_on(test, contents.description, draft)?));
    }
    let shared = flagged.first().map(|(_, first)| &first.output);
    let shared = shared.filter(|first| flagged.iter().all(|(_, flags)| flags.output == **first));
    let shared = shared.cloned().unwrap_or_default();
    if !shared.is_empty() {
        flagged.iter_mut().for_each(|(_, flags)| flags.output.clear());
    }
    let (samples, secrets): (Vec<_>, Vec<_>) = flagged.into_iter().partition(|(test, _)| test.sample);
    if samples.is_empty() {
        draft.remark("the package has no sample; a test named like sample1.in, or in a folder named samples, becomes one");
    }
    if secrets.is_empty() {
        draft.remark("the package has no secret test; give a generator with --gen, or more tests");
    }
    add_groups(draft, "data/sample", &samples, contents)?;
    add_groups(draft, "data/secret", &secrets, contents)?;
    Ok(shared)
}

/// Only a folder can have flags, so where they change from test to test each run gets its own.
fn add_groups(
    draft: &mut PackageDraft,
    top: &str,
    tests: &[(&Test, Flags)],
    contents: &Contents,
) -> Result<()> {
    let groups: Vec<_> = tests.chunk_by(|a, b| a.1 == b.1).collect();
    for (place, group) in groups.iter().enumerate() {
        let folder = match groups.len() {
            1 => top.to_owned(),
            count => format!("{top}/group{}", ordinal(place, count)),
        };
        let Flags { input, output } = &group[0].1;
        let mut settings =
            BTreeMap::from([("input_validator_flags", input), ("output_validator_flags", output)]);
        settings.retain(|_, flags| !flags.is_empty());
        if !settings.is_empty() {
            draft.tree.add(format!("{folder}/testdata.yaml"), yaml_serde::to_string(&settings)?.into_bytes());
        }
        for (place, (test, _)) in group.iter().enumerate() {
            let stem = format!("{folder}/{}-{}", ordinal(place, group.len()), bare_name(&test.name));
            add_test(draft, &stem, test, contents)?;
        }
    }
    Ok(())
}

fn add_test(draft: &mut PackageDraft, stem: &str, test: &Test, contents: &Contents) -> Result<()> {
    let answer =
        test.answer.clone().or_else(|| (!contents.problem.checker.needs_answer()).then(Default::default));
    let answer = answer
        .with_context(|| format!("{} has no answer; give a reference with --ref", escape_line(&test.name)))?;
    draft.tree.add(format!("{stem}.in"), test.raw.as_ref().unwrap_or(&test.input).clone());
    draft.tree.add(format!("{stem}.ans"), answer);
    if let Some(purpose) = &test.purpose {
        draft.tree.add(format!("{stem}.desc"), format!("{purpose}\n").into_bytes());
    }
    Ok(())
}

/// Judges run tests in the order of their names' bytes, so numbers are padded to one width.
fn ordinal(place: usize, count: usize) -> String {
    format!("{:01$}", place + 1, count.to_string().len().max(2))
}

/// Without the folder and the number that it has from an earlier package.
fn bare_name(name: &str) -> String {
    let name = ["sample/", "secret/"].iter().find_map(|folder| name.strip_prefix(folder)).unwrap_or(name);
    let numbered =
        name.split_once('-').filter(|(number, _)| number.bytes().all(|byte| byte.is_ascii_digit()));
    plain_name(numbered.map_or(name, |(_, rest)| rest), "test")
}
