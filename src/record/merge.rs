//! Reading stored reports, and joining the shards of one run.

use serde::Deserialize;

use super::submission::SubmissionResult;
use super::{Command, FORMAT, Group, Report, Shard, Verdict};
use crate::error::{Context, Result, bail, ensure, failure};
use crate::text::{self, escape_line};

impl Report {
    /// Reads a report as it was saved, by a shell's redirection or by an editor.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        // Cleaning could change the texts inside, so plain JSON is taken as it stands.
        let is_plain = serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_ok();
        let cleaned = if is_plain { None } else { Some(text::clean(bytes)?.bytes) };
        let bytes = cleaned.as_deref().unwrap_or(bytes);
        let explain = |error: serde_json::Error| {
            failure!("not a report from --json: {}", escape_line(error.to_string()))
        };
        let Versioned { format } = serde_json::from_slice(bytes).map_err(explain)?;
        ensure!(
            format == FORMAT,
            "the report is in format {format}, and this countercase reads format {FORMAT}"
        );
        serde_json::from_slice(bytes).map_err(explain)
    }

    /// Joins named reports into the one that a single run would have given.
    pub fn merge(mut parts: Vec<(String, Self)>) -> Result<Self> {
        parts.sort_by_key(|(_, part)| part.share().index);
        check_same_run(&parts)?;
        check_complete(&parts)?;
        let mut parts: Vec<Self> = parts.into_iter().map(|(_, part)| part).collect();
        let elapsed_ms = parts.iter().map(|part| part.elapsed_ms).max().unwrap_or(0);
        let mut settings = parts[0].settings.clone();
        // A protection held for the whole run only if it held on every machine.
        for missing in parts.iter().flat_map(|part| &part.settings.missing_protections) {
            settings.protections.retain(|held| held != missing);
            if !settings.missing_protections.contains(missing) {
                settings.missing_protections.push(missing.clone());
            }
        }
        let lists: Vec<Vec<SubmissionResult>> =
            parts.iter_mut().map(|part| std::mem::take(&mut part.submissions)).collect();
        let submissions = match parts[0].command {
            Command::Stress => Vec::from_iter(join_hunts(lists.into_iter().flatten().collect())),
            Command::Judge | Command::Shrink => interleave(lists),
        };
        let groups = Group::of(&submissions);
        Ok(Self { shard: None, elapsed_ms, settings, submissions, groups, ..parts.swap_remove(0) })
    }

    fn share(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }
}

fn check_same_run(parts: &[(String, Report)]) -> Result<()> {
    let (first_name, first) = parts.first().context("there is no report to merge")?;
    for (name, part) in parts {
        ensure!(!part.interrupted, "{name} is from an interrupted run; run that shard again");
        let differences = [
            (part.command != first.command, "commands"),
            (part.problem != first.problem, "problems"),
            (part.seed != first.seed, "seeds; give every shard the same --seed"),
            (part.share().count != first.share().count, "numbers of shards"),
            (part.settings.fingerprint != first.settings.fingerprint, "submissions, tests or settings"),
        ];
        if let Some((_, what)) = differences.into_iter().find(|(differs, _)| *differs) {
            bail!("{first_name} and {name} are not shards of one run: they have different {what}");
        }
    }
    Ok(())
}

/// `parts` is sorted by shard, and not empty.
fn check_complete(parts: &[(String, Report)]) -> Result<()> {
    for pair in parts.windows(2) {
        let share = pair[0].1.share();
        ensure!(
            share != pair[1].1.share(),
            "shard {share} is given twice, as {} and {}",
            pair[0].0,
            pair[1].0
        );
    }
    let count = parts[0].1.share().count;
    for (name, part) in parts {
        ensure!((1..=count).contains(&part.share().index), "{name} claims to be shard {}", part.share());
    }
    let absent = (1..=count)
        .filter(|&index| parts.binary_search_by_key(&index, |(_, part)| part.share().index).is_err());
    let absent: Vec<String> = absent.take(10).map(|index| Shard { index, count }.to_string()).collect();
    ensure!(absent.is_empty(), "a shard is missing: there is no report for {}", absent.join(", "));
    Ok(())
}

/// Shards were dealt the submissions in turn, so this restores their order.
fn interleave(lists: Vec<Vec<SubmissionResult>>) -> Vec<SubmissionResult> {
    let mut dealt: Vec<(usize, SubmissionResult)> =
        lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    dealt.sort_by_key(|(round, _)| *round);
    dealt.into_iter().map(|(_, entry)| entry).collect()
}

/// The failure with the lowest index, with the totals of all the shards.
fn join_hunts(entries: Vec<SubmissionResult>) -> Option<SubmissionResult> {
    let rank = |entry: &&SubmissionResult| {
        (entry.verdict == Some(Verdict::Ac), entry.failure.as_ref().map(|failure| failure.index))
    };
    let sum = |field: fn(&SubmissionResult) -> u64| entries.iter().map(field).fold(0, u64::saturating_add);
    let max = |field: fn(&SubmissionResult) -> u64| entries.iter().map(field).max().unwrap_or(0);
    let first = entries.iter().min_by_key(rank)?;
    let mut notes: Vec<String> = Vec::new();
    for note in entries.iter().filter(|entry| entry.verdict == first.verdict).flat_map(|entry| &entry.notes) {
        if !notes.contains(note) {
            notes.push(note.clone());
        }
    }
    Some(SubmissionResult {
        tests: sum(|entry| entry.tests),
        passed: sum(|entry| entry.passed),
        instances: sum(|entry| entry.instances),
        max_cpu_ms: max(|entry| entry.max_cpu_ms),
        max_memory_kib: max(|entry| entry.max_memory_kib),
        // Shards cannot tell which of their tests another one had too.
        distinct: first.distinct.filter(|_| entries.len() == 1),
        notes,
        ..first.clone()
    })
}
