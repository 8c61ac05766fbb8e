//! `data/`: the tests in their order, and the settings that go with them.

use std::collections::BTreeMap;

use yaml_serde::Mapping;

use super::draft::{Contents, PackageDraft, Version};
use super::groups;
use super::groups::Group;
use super::tree::plain_name;
use super::validators::{Flags, OutputValidation};
use crate::error::{Context, Result};
use crate::problem::Test;
use crate::text::escape_line;

struct Writer<'a> {
    draft: &'a mut PackageDraft,
    contents: &'a Contents<'a>,
    judging: OutputValidation,
}

/// Returns the output validator's flags if every test has the same, for a legacy `problem.yaml` to hold.
pub fn add(draft: &mut PackageDraft, contents: &Contents, judging: OutputValidation) -> Result<Vec<String>> {
    let Contents { problem, description, version, tests, .. } = *contents;
    for (language, files) in problem.extra_files.included() {
        for (name, code) in files {
            // A grader's own files become the standard streams, as the submissions' do.
            let streams = [
                (&description.settings.input_file, "/dev/stdin"),
                (&description.settings.output_file, "/dev/stdout"),
            ];
            let redirect = |text: String, (file, stream): (&Option<String>, &str)| {
                file.iter()
                    .fold(text, |text, file| text.replace(&format!("\"{file}\""), &format!("\"{stream}\"")))
            };
            draft.tree.add(
                format!("include/{language}/{name}"),
                String::from_utf8(code.clone())
                    .map_or(code.clone(), |text| streams.into_iter().fold(text, redirect).into_bytes()),
            );
        }
    }
    let (samples, secrets): (Vec<&Test>, Vec<&Test>) = tests.iter().partition(|test| test.sample);
    if samples.is_empty() {
        draft.remark("the package has no sample; list some as `samples` in countercase.toml, or name one like sample1.in");
    }
    if secrets.is_empty() {
        draft.remark("the package has no secret test; give a generator with --gen, or more tests");
    }
    let mut writer = Writer { draft, contents, judging };
    match (&problem.scoring, &description.package) {
        (Some(_), Some(package)) if version.is_that_of(description) => {
            tests.iter().try_for_each(|test| writer.test(&format!("data/{}", test.name), test))?;
            package
                .data_files
                .iter()
                .try_for_each(|(name, path)| writer.draft.tree.copy(path, &format!("data/{name}")))?;
            description
                .own_file("graders")
                .map(|path| writer.draft.tree.copy(&path, "graders"))
                .transpose()?;
            Ok(package.yaml_flags())
        }
        (Some(scoring), _) => {
            let groups = groups::of(scoring, contents)?;
            let mut outer = BTreeMap::from_iter(groups::outer_settings(&groups, version));
            let sample_flags = writer.score_flags(None);
            writer.folder(
                "data/sample",
                &samples,
                outer.remove("data/sample").unwrap_or_default(),
                &[],
                &sample_flags,
            )?;
            outer
                .into_iter()
                .try_for_each(|(folder, settings)| writer.settings(&writer.group_file(folder), settings))?;
            for (place, group) in groups.iter().enumerate() {
                let (folder, flags) = (
                    format!("data/secret/{}-{}", ordinal(place, groups.len()), bare_name(&group.name)),
                    writer.score_flags(Some(group)),
                );
                writer.folder(
                    &folder,
                    &group.tests,
                    group.settings(version, writer.draft.writes_scores)?,
                    &[],
                    &flags,
                )?;
            }
            Ok(Vec::new())
        }
        (None, _) => {
            let flags = tests
                .iter()
                .map(|test| Ok(judging.flags_on(test, contents, writer.draft)?.output))
                .collect::<Result<Vec<_>>>()?;
            let shared = flags
                .first()
                .filter(|first| version == Version::Legacy && flags.iter().all(|other| other == *first))
                .cloned()
                .unwrap_or_default();
            writer.folder("data/sample", &samples, Mapping::new(), &shared, &[])?;
            writer.folder("data/secret", &secrets, Mapping::new(), &shared, &[])?;
            Ok(shared)
        }
    }
}

impl Writer<'_> {
    /// What the adapter needs to write a score: see `scripts/score.sh`.
    fn score_flags(&self, group: Option<&Group>) -> Vec<String> {
        let full = group.and_then(|group| group.tests[0].worth).unwrap_or(0.0);
        let flags = [
            self.contents.version.pick("score", "score_multiplier").into(),
            group.map_or(0.0, Group::worth).to_string(),
            full.to_string(),
        ];
        Vec::from_iter(flags.into_iter().filter(|_| {
            self.draft.writes_scores && (group.is_some() || self.contents.version == Version::Legacy)
        }))
    }

    fn group_file(&self, folder: &str) -> String {
        format!("{folder}/{}", self.contents.version.pick("testdata.yaml", "test_group.yaml"))
    }

    fn settings(&mut self, path: &str, settings: Mapping) -> Result<()> {
        if !settings.is_empty() {
            self.draft.tree.add(path, yaml_serde::to_string(&settings)?.into_bytes());
        }
        Ok(())
    }

    /// `shared` are the output validator's flags that `problem.yaml` has, and `added` those that it gets besides.
    fn folder(
        &mut self,
        top: &str,
        tests: &[&Test],
        mut settings: Mapping,
        shared: &[String],
        added: &[String],
    ) -> Result<()> {
        let (version, mut flagged) = (self.contents.version, Vec::new());
        for &test in tests {
            let Flags { input, output } = self.judging.flags_on(test, self.contents, self.draft)?;
            let lists = [
                (version.pick("input_validator_flags", "input_validator_args"), input),
                (
                    version.pick("output_validator_flags", "output_validator_args"),
                    [&output[shared.len()..], added].concat(),
                ),
                ("args", self.contents.problem.extra_files.of_test(test).args.clone()),
            ];
            let value = |words: Vec<String>| {
                if version == Version::Legacy { words.join(" ").into() } else { words.into() }
            };
            flagged.push((
                test,
                groups::mapping(
                    lists
                        .into_iter()
                        .filter(|list| !list.1.is_empty())
                        .map(|(key, words)| (key, value(words)))
                        .collect(),
                ),
            ));
        }
        // In the legacy format only a folder can have flags, so where they change each run of tests gets its own.
        let runs = Vec::from_iter(flagged.chunk_by(|a, b| a.1 == b.1));
        let has_folders = version == Version::Legacy && runs.len() > 1;
        if let [only] = runs[..] {
            settings.extend(only[0].1.clone());
        }
        for (place, run) in runs.iter().enumerate() {
            let folder = if has_folders {
                format!("{top}/group{}", ordinal(place, runs.len()))
            } else {
                top.to_owned()
            };
            let (first, count) = if has_folders {
                (0, run.len())
            } else {
                (runs[..place].iter().map(|run| run.len()).sum(), tests.len())
            };
            if has_folders {
                self.settings(&self.group_file(&folder), run[0].1.clone())?;
            }
            for ((test, flags), place) in run.iter().zip(first..) {
                let stem = format!("{folder}/{}-{}", ordinal(place, count), bare_name(&test.name));
                self.test(&stem, test)?;
                if !has_folders && runs.len() > 1 {
                    self.settings(&format!("{stem}.yaml"), flags.clone())?;
                }
            }
        }
        self.settings(&self.group_file(top), settings)
    }

    fn test(&mut self, stem: &str, test: &Test) -> Result<()> {
        let Contents { problem, description, version, .. } = self.contents;
        let answer = test.answer.clone().or_else(|| {
            (!problem.checker.needs_answer() || !problem.compares_outputs()).then(Default::default)
        });
        let answer = answer.with_context(|| {
            format!("{} has no answer; give a reference with --ref", escape_line(&test.name))
        })?;
        self.draft.tree.add(format!("{stem}.in"), test.raw.as_ref().unwrap_or(&test.input).clone());
        self.draft.tree.add(format!("{stem}.ans"), answer);
        if let Some(purpose) = test.purpose.as_ref().filter(|_| *version == Version::Legacy) {
            self.draft.tree.add(format!("{stem}.desc"), format!("{purpose}\n").into_bytes());
        }
        problem
            .extra_files
            .of_test(test)
            .files
            .iter()
            .for_each(|(name, bytes)| self.draft.tree.add(format!("{stem}.files/{name}"), &bytes[..]));
        let dialogue = description
            .package
            .iter()
            .flat_map(|package| &package.data_files)
            .find(|(name, _)| *name == format!("{}.interaction", test.name));
        dialogue.map_or(Ok(()), |(_, path)| self.draft.tree.copy(path, &format!("{stem}.interaction")))
    }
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
