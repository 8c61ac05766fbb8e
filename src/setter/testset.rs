//! A set of tests that kills every wrong submission, with as few added as will do.

use std::collections::HashSet;

use super::cover;
use crate::campaign::{Campaign, Event, StressOptions, Submission, Suite, TestRange, Totals};
use crate::error::{Result, ensure};
use crate::judge::{self, Judge, JudgeResult};
use crate::problem::{Test, Validity};
use crate::program::Built;
use crate::record::Verdict;
use crate::search::Shrunk;

/// After this many time-outs a submission is tried on no further test, as each costs seconds.
const ENOUGH_TIME_OUTS: usize = 2;

/// Where a test of the set came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ChosenFrom {
    /// It comes with the problem.
    Supplied,
    /// The generator's test with this index.
    Generated { index: u64 },
    /// Shrunk from the generator's test with this index, which the named submission failed.
    Hunted { index: u64, against: String },
    /// It closes a gap.
    Audit { purpose: String },
}

/// One test of the set.
pub struct ChosenTest {
    pub test: Test,
    pub origin: ChosenFrom,
    /// Positions in `TestSet::targets`, with the verdict.
    pub kills: Vec<(usize, Verdict)>,
}

/// A submission that is meant to fail.
pub struct WrongSubmission {
    pub name: String,
    /// Why it could not be tried, if it does not compile.
    pub untried: Option<String>,
}

pub struct TestSet {
    pub tests: Vec<ChosenTest>,
    pub targets: Vec<WrongSubmission>,
    /// What was done to build the targets, and the like.
    pub notes: Vec<String>,
}

/// Which tests stay in the set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// The suite, and what is needed besides.
    Suite,
    /// The samples, and what is needed besides.
    Minimal,
}

impl TestSet {
    /// The problem's suite without repeats, each test validated and answered.
    pub fn of_suite(campaign: &Campaign) -> Result<Self> {
        let suite = Suite::new(campaign)?;
        let mut seen = HashSet::new();
        let mut tests = Vec::new();
        let load = |stored: &crate::problem::StoredTest| {
            let test = stored.load()?;
            match campaign
                .pool
                .with_executor(|executor| judge::ensure_sound_answer(campaign.problem, &test, executor))
            {
                Err(judge::JudgeError { cause: crate::error::Error::Helper(_), .. }) if test.is_from_spec => {
                    Ok(Test { answer: None, ..test })
                }
                checked => checked.map(|()| test),
            }
        };
        let all = campaign.pool.map(&suite.all()?, load).into_iter().collect::<JudgeResult<Vec<Test>>>()?;
        if all.iter().all(Test::has_blank_answer)
            && campaign.problem.interactor.is_none()
            && campaign.problem.reference.is_some()
            && campaign.problem.checker.needs_answer()
        {
            campaign
                .pool
                .with_executor(|executor| judge::ensure_reference_prints(campaign.problem, executor))?;
        }
        let is_too_large =
            |test: &Test| test.is_from_spec && test.answer.is_none() && campaign.problem.reference.is_some();
        let too_large = all.iter().filter(|test| is_too_large(test)).count() as u64;
        ensure!(too_large < all.len() as u64, "the reference gives no sound answer on any of the tests");
        let notes = Vec::from_iter((too_large > 0).then(|| {
            format!(
                "the set lacks {} that the reference cannot answer; give a faster one with --ref",
                crate::text::count(too_large, "large test")
            )
        }));
        for (index, test) in (0..).zip(all).filter(|(_, test)| !is_too_large(test)) {
            ensure!(
                test.validity != Validity::Inferred,
                "{} is only inferred to be legal; check it with --validator",
                crate::text::escape_line(&test.name)
            );
            ensure!(
                test.answer.is_some() || !campaign.problem.compares_outputs(),
                "there is no reference to answer the tests; give one with --ref"
            );
            let origin = suite
                .generator_index(index)
                .map_or(ChosenFrom::Supplied, |index| ChosenFrom::Generated { index });
            if test.checker_args.is_some()
                || campaign.problem.scoring.is_some()
                || seen.insert(test.input.clone())
            {
                tests.push(ChosenTest { test, origin, kills: Vec::new() });
            }
        }
        Ok(Self { tests, targets: Vec::new(), notes })
    }

    /// Finds out which tests kill which of `wrong`, hunts for a test against each survivor, and
    /// drops the tests that `keep` lets go and no kill needs.
    pub fn kill(
        &mut self,
        campaign: &Campaign,
        wrong: &[Submission],
        hunt: &StressOptions,
        keep: Keep,
    ) -> Result<()> {
        let judges = self.build_all(campaign, wrong)?;
        self.try_tests(campaign, &judges, 0)?;
        let mut hunt_all = || {
            for (target, judge) in &judges {
                if self.killers(*target).next().is_none()
                    && let Some(chosen) = self.hunt(campaign, judge, *target, hunt)?
                {
                    self.tests.push(chosen);
                    self.try_tests(campaign, &judges, self.tests.len() - 1)?;
                }
            }
            Result::<()>::Ok(())
        };
        // After Ctrl-C the tests that were found are kept.
        hunt_all().or_else(|error| if error.is_stopped() { Ok(()) } else { Err(error) })?;
        self.prune(keep);
        Ok(())
    }

    /// The tests that kill the target at this position, with their verdicts.
    pub fn killers(&self, target: usize) -> impl Iterator<Item = (&ChosenTest, Verdict)> {
        self.tests.iter().filter_map(move |chosen| {
            chosen.kills.iter().find(|(killed, _)| *killed == target).map(|&(_, verdict)| (chosen, verdict))
        })
    }

    /// The targets that no test kills.
    pub fn survivors(&self) -> impl Iterator<Item = &WrongSubmission> {
        let alive =
            self.targets.iter().enumerate().filter(|(position, _)| self.killers(*position).next().is_none());
        alive.map(|(_, target)| target)
    }

    fn build_all<'a>(
        &mut self,
        campaign: &Campaign<'a>,
        wrong: &[Submission],
    ) -> Result<Vec<(usize, Judge<'a>)>> {
        let built = campaign.pool.map(wrong, |submission| {
            submission.build(&campaign.problem.extra_files, campaign.builder, campaign.pool)
        });
        let mut judges = Vec::new();
        for (submission, built) in wrong.iter().zip(built) {
            let untried = match built? {
                Built::Ready(program) => {
                    judges.push((self.targets.len(), Judge::new(campaign.problem, program)));
                    None
                }
                Built::Rejected(error) => Some(error.message),
            };
            self.targets.push(WrongSubmission { name: submission.member.name.clone(), untried });
        }
        Ok(judges)
    }

    /// Tries every target on the tests from position `from` on.
    fn try_tests(&mut self, campaign: &Campaign, judges: &[(usize, Judge)], from: usize) -> Result<()> {
        let fetch = |index: u64, _: &mut _| Ok(self.tests[index as usize].test.clone());
        let found = campaign.pool.map(judges, |(target, judge)| -> Result<Vec<(u64, Verdict)>> {
            let mut range = TestRange { next: from as u64, ..TestRange::up_to(self.tests.len() as u64) };
            let mut time_outs = self.killers(*target).filter(|(_, verdict)| *verdict == Verdict::Tle).count();
            let mut kills = Vec::new();
            while time_outs < ENOUGH_TIME_OUTS
                && let Some(finding) = campaign.search(judge, &mut range, &fetch, &mut Totals::default())?
            {
                time_outs += usize::from(finding.outcome.verdict == Verdict::Tle);
                kills.push((range.next, finding.outcome.verdict));
                range.next += 1;
            }
            Ok(kills)
        });
        for ((target, _), kills) in judges.iter().zip(found) {
            for (index, verdict) in kills? {
                let known = &mut self.tests[usize::try_from(index)?].kills;
                known.extend(known.iter().all(|kill| kill.0 != *target).then_some((*target, verdict)));
            }
        }
        Ok(())
    }

    fn hunt(
        &mut self,
        campaign: &Campaign,
        judge: &Judge,
        target: usize,
        options: &StressOptions,
    ) -> Result<Option<ChosenTest>> {
        let Some(generator) = &campaign.problem.generator else { return Ok(None) };
        campaign.emit(Event::Stage(&format!(
            "hunting for a test against {}",
            crate::text::escape_line(&self.targets[target].name)
        )));
        let mut range = options.range();
        // The suite's own indices have been tried.
        (range.next, range.end) = (generator.suite_len(), range.end.saturating_add(generator.suite_len()));
        let mut totals = Totals::default();
        let fetch = |index, executor: &mut _| campaign.generate(index, executor);
        let Some(found) = campaign.search(judge, &mut range, &fetch, &mut totals)? else { return Ok(None) };
        // A smaller test would time it out only on this machine.
        let verdict = found.outcome.verdict;
        let shrunk = if verdict == Verdict::Tle {
            Shrunk::unchanged(found)
        } else {
            campaign.shrinking_until(range.deadline).shrink(judge, found, &totals)
        };
        let against = self.targets[target].name.clone();
        // A test that is shipped must be legal beyond doubt.
        if shrunk.legal.is_some() {
            let note = "without a validator, added tests are no smaller than the generator makes them";
            self.notes.push(note.into());
        }
        let mut test = shrunk.legal.unwrap_or(shrunk.best).test;
        if test.is_from_spec && test.answer.is_none() {
            self.notes.push(format!("{against} fails only on a test that the reference cannot answer"));
            return Ok(None);
        }
        test.name = format!(
            "kill-{}",
            std::path::Path::new(&against).file_stem().unwrap_or_default().to_string_lossy()
        );
        Ok(Some(ChosenTest {
            test,
            origin: ChosenFrom::Hunted { index: range.next, against },
            kills: vec![(target, verdict)],
        }))
    }

    fn prune(&mut self, keep: Keep) {
        let options = self.tests.iter().map(|chosen| cover::Choice {
            covers: chosen.kills.iter().map(|(target, _)| *target).collect(),
            cost: chosen.test.input.len(),
            required: match keep {
                Keep::Suite => !matches!(chosen.origin, ChosenFrom::Hunted { .. }),
                Keep::Minimal => chosen.test.sample,
            },
        });
        let mut kept = cover::smallest(&options.collect::<Vec<_>>()).into_iter();
        self.tests.retain(|_| kept.next().unwrap_or(true));
    }
}
