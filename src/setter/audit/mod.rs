//! How weak a problem's tests are: the mutants of its right programs that pass them and yet fail a legal test, and the
//! bounds and shapes that they lack.

mod findings;
mod search;
mod subject;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::testset::{ChosenFrom, ChosenTest, TestSet};
use crate::campaign::{Campaign, Event, Suite, Totals};
use crate::error::{Result, ensure, unless_helper_broke};
use crate::exec::{Executor, interrupt};
use crate::input::Feature;
use crate::judge::{FailingTest, Judge};
use crate::pool::lock;
use crate::problem::{StoredTest, Test};
use crate::program::Source;
use crate::record::Verdict;
use crate::text::{count, escape_line};
use findings::{Disagreement, Gap, UnreachedLines};
use search::{Search, Survivor};
use subject::{Baseline, Subject};

pub use findings::{Audit, Proof};

const MOST_WRITTEN: usize = 50;
/// The share of the time by which each stage ends: building, trying mutants on the tests, the search, and shrinking.
const STAGE_ENDS: [f64; 4] = [0.2, 0.5, 0.85, 0.96];

/// `right` are the programs to mutate. Returns the findings, and the tests that close the gaps.
pub fn audit(
    campaign: &Campaign,
    right: &[Source],
    (started, time): (Instant, Duration),
) -> Result<(Audit, TestSet)> {
    let (problem, pool) = (campaign.problem, campaign.pool);
    let [built_by, tried_by, searched_by, shrunk_by] = STAGE_ENDS.map(|share| started + time.mul_f64(share));
    campaign.builder.expect_many_builds();
    let own = problem.with_suite(problem.tests.clone());
    let audited = campaign.noting(if own.tests.is_empty() { problem } else { &own });
    let mut tests =
        Suite::new(&audited)?.all()?.iter().map(StoredTest::load).collect::<Result<Vec<Test>>>()?;
    let mut audit = Audit {
        format: Audit::FORMAT,
        problem: problem.name.clone(),
        seed: campaign.seed,
        tests: tests.len(),
        repeated_tests: repeated(&tests),
        ..Audit::default()
    };
    tests.sort_by(|a, b| (a.input.len(), &a.input).cmp(&(b.input.len(), &b.input)));
    tests.dedup_by(|a, b| a.input == b.input && a.checker_args == b.checker_args);

    let (subjects, baselines) = subjects(campaign, right, &tests, built_by, &mut audit)?;
    let survivors = survivors(campaign, &subjects, &baselines, &tests, tried_by, &mut audit)?;
    let each =
        pool.map(&tests, |test| pool.with_executor(|executor| search::features(problem, test, executor)));
    let (known, declared): (Vec<_>, Vec<_>) =
        each.into_iter().collect::<Result<Vec<_>>>()?.into_iter().unzip();
    let search = Search {
        campaign,
        subjects: &subjects,
        survivors: &survivors,
        tests: &tests,
        deadline: searched_by,
        known: known.into_iter().flatten().collect(),
        found: Mutex::default(),
    };
    audit.searched = search.run()?;
    if audit.searched == 0 {
        let note = "no new legal test could be made, so nothing could be proved; give a spec, a generator \
            or a validator";
        audit.notes.push(note.into());
    }
    let found = std::mem::take(&mut *lock(&search.found));
    for feature in
        &BTreeSet::from_iter(declared.into_iter().flatten().chain(found.keys().cloned())) - &search.known
    {
        match feature {
            Feature::Bound(bound) => audit.unreached_bounds.push(bound),
            Feature::Shape(shape) => audit.absent_shapes.push(shape),
        }
    }

    let mut closing = Vec::new();
    for (place, survivor) in survivors.iter().enumerate() {
        let subject = &subjects[survivor.subject];
        let mutant = survivor.number.map(|number| subject.mutants.describe(number));
        let Some(killer) = survivor.killer.get() else {
            audit.perhaps_equivalent.extend(mutant);
            continue;
        };
        campaign.emit(Event::Stage("shrinking the tests that were found"));
        let left =
            survivors[place..].iter().filter(|survivor| survivor.killer.get().is_some()).count() as u32;
        let proof = Proof::of(
            problem,
            &smaller(
                campaign,
                &survivor.judge,
                killer,
                shrunk_by.saturating_duration_since(Instant::now()) * 2 / (left + 1),
            ),
        );
        closing.push((
            &killer.test,
            mutant.as_ref().map_or(format!("{} fails it", subject.name), |it| {
                format!("kills {}:{} ({})", it.program, it.line, it.slip)
            }),
        ));
        match mutant {
            Some(mutant) => audit.gaps.push(Gap { mutant, proof }),
            None => audit.disagreements.push(Disagreement { program: subject.name.clone(), proof }),
        }
    }
    closing.extend(
        found.iter().map(|(Feature::Bound(feature) | Feature::Shape(feature), test)| {
            (test, format!("has {feature}"))
        }),
    );
    let set = closing_set(closing, &mut audit);
    (audit.interrupted, audit.elapsed_ms) = (interrupt::requested(), started.elapsed().as_millis() as u64);
    Ok((audit, set))
}

fn repeated(tests: &[Test]) -> Vec<Vec<String>> {
    let mut names = BTreeMap::<&[u8], Vec<String>>::new();
    tests.iter().for_each(|test| names.entry(&test.input).or_default().push(test.name.clone()));
    // Groups share tests on purpose, under one name.
    let is_repeat =
        |names: &Vec<String>| names.iter().any(|name| name.rsplit('/').next() != names[0].rsplit('/').next());
    Vec::from_iter(BTreeSet::from_iter(names.into_values().filter(is_repeat)))
}

/// The programs that pass every test, each with what it did on those.
fn subjects<'a>(
    campaign: &Campaign<'a>,
    right: &[Source],
    tests: &[Test],
    deadline: Instant,
    audit: &mut Audit,
) -> Result<(Vec<Subject<'a>>, Vec<Vec<Baseline>>)> {
    let (pool, mut subjects, mut all) = (campaign.pool, Vec::new(), Vec::new());
    for source in right {
        if !subjects.is_empty() && Instant::now() > deadline {
            audit.notes.push(format!("there was no time for {source}"));
            continue;
        }
        campaign.emit(Event::Stage(&format!("building the mutants of {source}")));
        // The reference's sanitized build will be needed at the first finding.
        let prepare = || {
            campaign.problem.reference.iter().filter(|_| subjects.is_empty()).for_each(|reference| {
                _ = pool.with_executor(|executor| reference.careful_answer(&tests[0], executor))
            })
        };
        let subject = match pool.join(|| Subject::build(campaign, source), prepare).0? {
            Ok(subject) => subject,
            Err(reason) => {
                audit.notes.push(reason);
                continue;
            }
        };
        let baselines = pool
            .map(tests, |test| pool.with_executor(|executor| subject.baseline(test, executor)))
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        if let Some((test, _)) = tests.iter().zip(&baselines).find(|(_, baseline)| !baseline.passed) {
            audit.notes.push(format!(
                "{source} is left out, as it fails {} or is too slow on it to be mutated",
                test.name
            ));
            continue;
        }
        let lines = subject.mutants.unreached_lines(
            &baselines.iter().filter_map(|baseline| baseline.reached.as_ref()).flatten().copied().collect(),
        );
        audit
            .unreached_lines
            .extend((!lines.is_empty()).then(|| UnreachedLines { program: subject.name.clone(), lines }));
        audit.notes.extend(
            (subject.mutants.len() == 0)
                .then(|| format!("{source} has no mutants; only C, C++, Python and Java sources do")),
        );
        subjects.push(subject);
        all.push(baselines);
    }
    ensure!(
        !subjects.is_empty(),
        "there is no right program to audit with: {}",
        escape_line(audit.notes.join("; "))
    );
    Ok((subjects, all))
}

/// The right programs themselves, and the mutants that pass every test, the likeliest gaps first.
fn survivors<'a>(
    campaign: &Campaign<'a>,
    subjects: &[Subject<'a>],
    baselines: &[Vec<Baseline>],
    tests: &[Test],
    deadline: Instant,
    audit: &mut Audit,
) -> Result<Vec<Survivor<'a>>> {
    let mut all = Vec::from_iter(
        subjects
            .iter()
            .enumerate()
            .flat_map(|(place, subject)| (0..subject.mutants.len()).map(move |number| (place, number))),
    );
    // One that needs a build of its own costs as much as dozens that do not.
    all.sort_by_key(|&(place, number)| (!subjects[place].mutants.is_shared(number), number));
    let try_one = |&(place, number): &(usize, usize), executor: &mut Executor| {
        let Some(program) = subjects[place].mutants.build(number, campaign.builder, executor)? else {
            return Ok(None);
        };
        let judge = Judge::new(campaign.problem, program);
        for (test, baseline) in tests.iter().zip(&baselines[place]) {
            if Instant::now() > deadline {
                return Ok(None);
            }
            // A checker that breaks on its output has not accepted it.
            if !matches!(
                unless_helper_broke(subjects[place].try_mutant((number, &judge), test, baseline, executor))?,
                Some(None)
            ) {
                return Ok(Some(None));
            }
        }
        Result::<_>::Ok(Some(Some(Survivor::new(place, Some(number), judge))))
    };
    let (mut survivors, total) = (Vec::new(), all.len());
    audit.untried = total;
    let in_time = all.iter().take_while(|_| Instant::now() < deadline);
    campaign.pool.first(
        in_time,
        |mutant, executor| try_one(mutant, executor).map(ControlFlow::<(), _>::Continue),
        |tried| {
            audit.untried -= usize::from(tried.is_some() || Instant::now() < deadline);
            audit.mutants += usize::from(tried.is_some());
            survivors.extend(tried.flatten());
            campaign.emit(Event::Stage(&format!(
                "{} of {} tried on the tests",
                total - audit.untried,
                count(total as u64, "mutant")
            )));
        },
    )?;
    audit.killed = audit.mutants - survivors.len();
    survivors.sort_by_key(|survivor| survivor.number);
    survivors.splice(
        ..0,
        subjects.iter().enumerate().map(|(place, subject)| {
            Survivor::new(place, None, Judge::new(campaign.problem, subject.judge.program.clone()))
        }),
    );
    Ok(survivors)
}

fn smaller(campaign: &Campaign, judge: &Judge, found: &FailingTest, time: Duration) -> FailingTest {
    if time.is_zero() || found.outcome.verdict == Verdict::Tle {
        return found.clone();
    }
    let shrunk = campaign.shrinking_until(Some(Instant::now() + time)).shrink(
        judge,
        found.clone(),
        &Totals::default(),
    );
    shrunk.legal.unwrap_or(shrunk.best)
}

/// The tests as they were found, since those catch more than their shrunk forms. Past the limit, those that close the
/// fewest gaps are left out.
fn closing_set(closing: Vec<(&Test, String)>, audit: &mut Audit) -> TestSet {
    let mut distinct: Vec<(&Test, Vec<String>)> = Vec::new();
    for (test, purpose) in closing {
        match distinct.iter_mut().find(|(known, _)| known.input == test.input) {
            Some((_, purposes)) => purposes.push(purpose),
            None => distinct.push((test, vec![purpose])),
        }
    }
    if distinct.len() > MOST_WRITTEN {
        audit.notes.push(format!(
            "closing every gap takes more than {MOST_WRITTEN} tests; add those that are written, and audit again"
        ));
        distinct.sort_by_key(|(_, purposes)| Reverse(purposes.len()));
    }
    let chosen = |((test, purposes), number): ((&Test, Vec<String>), usize)| ChosenTest {
        test: Test { name: format!("audit-{number:02}"), ..test.clone() },
        origin: ChosenFrom::Audit { purpose: purposes.join("; ") },
        kills: Vec::new(),
    };
    TestSet {
        tests: distinct.into_iter().zip(1..=MOST_WRITTEN).map(chosen).collect(),
        targets: Vec::new(),
        notes: Vec::new(),
    }
}
