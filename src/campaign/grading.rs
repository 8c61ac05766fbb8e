//! Points: a submission through the groups of a scored problem. A test is run only if it can still matter.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use super::Campaign;
use super::first_failure::weighed;
use super::submission::JudgingState;
use super::suite::Suite;
use crate::error::{Context, HelperError, Role, ensure};
use crate::exec::RunRequest;
use crate::judge::{FailingTest, JudgeResult};
use crate::problem::{Aggregation, LegacyGrading, Member, Scoring, TestGroup};
use crate::record::{FailedTest, SubmissionResult, Subtask, Verdict};
use crate::text::{Score, escape_line};

/// The legacy format's names, the worst first.
const LEGACY_VERDICTS: [(&str, Verdict); 7] = [
    ("RTE", Verdict::Re),
    ("MLE", Verdict::Mle),
    ("TLE", Verdict::Tle),
    ("OLE", Verdict::Ole),
    ("WA", Verdict::Wa),
    ("PE", Verdict::Pe),
    ("AC", Verdict::Ac),
];
/// Scores that differ by less are equal.
const ROUNDING: f64 = 1e-6;

/// Of a test or a group.
#[derive(Debug, Clone, Copy)]
struct Grade {
    verdict: Verdict,
    score: f64,
}

#[derive(Clone)]
struct TestResult {
    verdict: Verdict,
    score: Option<Score>,
    message: String,
}

struct Grading<'a, 's> {
    campaign: &'a Campaign<'a>,
    suite: &'a Suite<'a>,
    state: &'a mut JudgingState<'s>,
    indices: HashMap<String, u64>,
    /// For each test, the first that is the same in all but its name. Groups often share tests.
    originals: Vec<u64>,
    /// By their originals.
    results: HashMap<u64, TestResult>,
    counted: HashSet<u64>,
    groups: HashMap<&'a str, Grade>,
    first_failure: Option<(u64, FailingTest)>,
}

impl Campaign<'_> {
    /// Fills in the entry's scores, and returns its first failure.
    pub(super) fn grade(
        &self,
        scoring: &Scoring,
        suite: &Suite,
        state: &mut JudgingState,
        runs_all: bool,
    ) -> JudgeResult<Option<FailingTest>> {
        let (tests, mut known) = (&self.problem.tests, HashMap::new());
        let original = |index: u64| match tests.get(index as usize) {
            Some(stored) => {
                let test = &stored.details;
                *known
                    .entry((
                        stored.hashes,
                        format!(
                            "{:?}",
                            (&test.checker_args, &test.extras, test.comparison, test.worth, &test.doubt)
                        ),
                    ))
                    .or_insert(index)
            }
            None => index,
        };
        let originals = (0..suite.len()).map(original).collect();
        let indices = (0..suite.len()).map(|index| (suite.name(index), index)).collect();
        let mut grading = Grading {
            campaign: self,
            suite,
            state,
            indices,
            originals,
            results: HashMap::new(),
            counted: HashSet::new(),
            groups: HashMap::new(),
            first_failure: None,
        };
        let everything = Vec::from_iter(0..suite.len());
        if runs_all {
            grading.run(&everything, |_| false)?;
        }
        let whole = grading.group(&scoring.root)?;
        // Tests that are in no group earn nothing, but must be passed all the same.
        if grading.first_failure.is_none() {
            grading.run(&everything, |result| result.verdict != Verdict::Ac)?;
        }
        let Grading { state, results, groups, first_failure, .. } = grading;
        let failed = results.into_iter().filter(|(_, result)| result.verdict != Verdict::Ac && runs_all);
        state.entry.failed_tests = failed
            .map(|(index, result)| FailedTest {
                test: suite.name(index),
                verdict: result.verdict,
                message: result.message,
            })
            .collect();
        let is_void =
            matches!(scoring.root.aggregation, Aggregation::Legacy(_)) && whole.verdict != Verdict::Ac;
        state.entry.graded = Some(whole.verdict);
        write_scores(
            scoring,
            if is_void { 0.0 } else { whole.score },
            &|name| groups.get(name).copied(),
            state.entry,
        );
        Ok(first_failure.map(|(index, failing)| {
            state.range.next = index;
            failing
        }))
    }

    /// For a submission that does not compile.
    pub(super) fn give_no_points(&self, entry: &mut SubmissionResult) {
        self.problem.scoring.iter().for_each(|scoring| write_scores(scoring, 0.0, &|_| None, entry));
    }
}

fn write_scores(
    scoring: &Scoring,
    total: f64,
    grade_of: &dyn Fn(&str) -> Option<Grade>,
    entry: &mut SubmissionResult,
) {
    let rounded = |score: f64| (score * 1e6).round() / 1e6 + 0.0;
    let subtask = |group: &TestGroup| {
        let grade = grade_of(&group.name);
        Subtask {
            name: group.name.clone(),
            verdict: grade.map(|it| it.verdict),
            score: rounded(grade.map_or(0.0, |it| it.score)),
            max_score: group.max_score.map(rounded),
        }
    };
    if scoring.has_points {
        (entry.score, entry.max_score) = (Some(rounded(total)), scoring.root.max_score.map(rounded));
        entry.subtasks =
            scoring.root.all().into_iter().filter(|group| group.is_subtask).map(subtask).collect();
    }
}

impl<'a> Grading<'a, '_> {
    /// The results on these tests, up to the first after which the rest is `moot`.
    fn run(
        &mut self,
        indices: &[u64],
        is_moot: impl Fn(&TestResult) -> bool + Sync,
    ) -> JudgeResult<Vec<TestResult>> {
        let (campaign, judge, suite) = (self.campaign, self.state.judge, self.suite);
        let known = |index: u64| self.results.get(&self.originals[index as usize]).cloned();
        let mut done = Vec::new();
        let last = campaign.pool.first(
            indices.iter().copied(),
            |index, executor| {
                let (result, fresh) = match known(index) {
                    Some(result) => (result, None),
                    None => {
                        let test = suite.get(index, executor)?;
                        let outcome = judge.confirmed_verdict(&test, executor)?;
                        let (verdict, score, message) =
                            (outcome.verdict, outcome.score, outcome.reason.message.clone());
                        let (summary, failure) = weighed(judge, test, outcome, executor)?;
                        // No points can be given or withheld on a test that proves nothing.
                        let failing =
                            failure.map(|(failing, doubt)| doubt.map_or(Ok(failing), Err)).transpose()?;
                        let verdict = if failing.is_some() { verdict } else { Verdict::Ac };
                        (TestResult { verdict, score, message }, Some((summary, failing)))
                    }
                };
                JudgeResult::Ok(if is_moot(&result) {
                    ControlFlow::Break((index, result, fresh))
                } else {
                    ControlFlow::Continue((index, result, fresh))
                })
            },
            |one| done.push(one),
        )?;
        let mut results = Vec::new();
        for (index, result, fresh) in done.into_iter().chain(last) {
            self.results.entry(self.originals[index as usize]).or_insert_with(|| result.clone());
            let is_new = self.counted.insert(index);
            match fresh {
                Some((summary, failing)) => {
                    campaign.count(&mut self.state.totals, summary);
                    let is_earlier = self.first_failure.as_ref().is_none_or(|first| index < first.0);
                    self.first_failure = failing
                        .filter(|_| is_earlier)
                        .map(|failing| (index, failing))
                        .or(self.first_failure.take());
                }
                None if is_new => self.state.totals.add_repeat(result.verdict == Verdict::Ac),
                None => {}
            }
            results.push(result);
        }
        Ok(results)
    }

    fn group(&mut self, group: &'a TestGroup) -> JudgeResult<Grade> {
        let passed =
            |name: &String| self.groups.get(name.as_str()).is_some_and(|grade| grade.verdict == Verdict::Ac);
        if !group.requires.iter().all(passed) {
            return Ok(Grade { verdict: Verdict::Wa, score: 0.0 });
        }
        let (aggregation, mut grades) = (&group.aggregation, Vec::new());
        let is_moot = |verdict: Verdict, has_score: bool| match aggregation {
            Aggregation::Sum => false,
            Aggregation::Min | Aggregation::Product => verdict != Verdict::Ac && !has_score,
            Aggregation::PassFail => verdict != Verdict::Ac,
            Aggregation::Legacy(legacy) => verdict != Verdict::Ac && legacy.stops_at_failure,
        };
        for members in group.members.chunk_by(|a, b| matches!((a, b), (Member::Test(_), Member::Test(_)))) {
            if let [Member::Group(inner)] = members {
                grades.push(self.group(inner)?);
            }
            let names = Vec::from_iter(
                members
                    .iter()
                    .filter_map(|member| if let Member::Test(name) = member { Some(name) } else { None }),
            );
            let indices = Vec::from_iter(names.iter().filter_map(|&name| self.indices.get(name).copied()));
            let results = self.run(&indices, |result| is_moot(result.verdict, result.score.is_some()))?;
            for (result, &index) in results.iter().zip(&indices) {
                grades.push(Grade { verdict: result.verdict, score: self.score_of(group, index, result)? });
            }
            if grades.last().is_some_and(|last| is_moot(last.verdict, last.score > 0.0)) {
                break;
            }
        }
        let verdict = grades
            .iter()
            .map(|grade| grade.verdict)
            .find(|&verdict| verdict != Verdict::Ac)
            .unwrap_or(Verdict::Ac);
        let (scores, most) = (grades.iter().map(|grade| grade.score), group.max_score.unwrap_or(0.0));
        let grade = match aggregation {
            Aggregation::PassFail => {
                Grade { verdict, score: if verdict == Verdict::Ac { most } else { 0.0 } }
            }
            Aggregation::Sum => Grade { verdict, score: scores.sum() },
            Aggregation::Min => Grade { verdict, score: scores.reduce(f64::min).unwrap_or(0.0) },
            Aggregation::Product => Grade {
                verdict,
                score: scores
                    .fold(most, |product, score| if most > 0.0 { product * score / most } else { 0.0 }),
            },
            Aggregation::Legacy(legacy) if legacy.is_custom => self.custom_grade(legacy, &grades)?,
            Aggregation::Legacy(legacy) => default_grade(legacy, &grades),
        };
        let (least, most) = if let Aggregation::Legacy(legacy) = aggregation {
            legacy.range
        } else {
            (0.0, group.max_score.unwrap_or(f64::INFINITY))
        };
        let is_in_range =
            grade.verdict != Verdict::Ac || (least - ROUNDING..=most + ROUNDING).contains(&grade.score);
        ensure!(
            is_in_range,
            crate::error::failure!(
                "the score {} of the group {} is outside its range, {least} to {most}",
                grade.score,
                crate::text::quote(&group.name)
            )
        );
        self.groups.insert(&group.name, grade);
        Ok(grade)
    }

    fn score_of(&self, group: &TestGroup, index: u64, result: &TestResult) -> JudgeResult<f64> {
        let own = self.campaign.problem.tests.get(index as usize).and_then(|stored| stored.details.worth);
        let worth = match &group.aggregation {
            Aggregation::Sum => own.or(group.max_score.map(|most| most / group.members.len() as f64)),
            _ => group.max_score,
        };
        let fault = |what: &str| {
            let (what, role) = (format!("{what} on {}", escape_line(self.suite.name(index))), Role::Checker);
            Err(crate::error::Error::from(HelperError { role, what, seed: None, stderr: Vec::new() }).into())
        };
        match (&group.aggregation, result.score, worth) {
            (Aggregation::Legacy(legacy), ..) if result.verdict != Verdict::Ac => Ok(legacy.reject_score),
            (Aggregation::Legacy(legacy), score, _) if legacy.has_own_scores => match score {
                Some(Score::Points(points)) => Ok(points),
                _ => fault("wrote no score.txt"),
            },
            (Aggregation::Legacy(legacy), ..) => Ok(legacy.accept_score),
            (Aggregation::PassFail, Some(_), _)
                if result.verdict == Verdict::Ac && group.name != "sample" =>
            {
                fault("gave a score in a pass-fail group")
            }
            (Aggregation::PassFail, ..) => Ok(0.0),
            (_, Some(Score::Share(share)), Some(worth)) => Ok(share * worth),
            (_, Some(Score::Points(points)), _)
                if (0.0..=worth.unwrap_or(f64::INFINITY) + ROUNDING).contains(&points) =>
            {
                Ok(points)
            }
            (_, Some(Score::Points(_)), _) => fault("gave a score outside the test's range"),
            _ if result.verdict != Verdict::Ac => Ok(0.0),
            (_, None, Some(worth)) => Ok(worth),
            _ => fault("wrote no score.txt, which a group with no max_score needs,"),
        }
    }

    fn custom_grade(&self, legacy: &LegacyGrading, grades: &[Grade]) -> JudgeResult<Grade> {
        let grader = self
            .campaign
            .problem
            .grader
            .as_ref()
            .context("a group has `grading: custom`, but there is no program in graders/")?;
        let code = |verdict| match verdict {
            Verdict::Ac | Verdict::Tle => verdict.to_string(),
            Verdict::Wa | Verdict::Pe => "WA".into(),
            _ => "RTE".into(),
        };
        let stdin = String::from_iter(
            grades.iter().map(|grade| format!("{} {}\n", code(grade.verdict), grade.score)),
        );
        let args = Vec::from_iter(legacy.flags.iter().map(Into::into));
        let request = RunRequest { args: &args, stdin: stdin.as_bytes(), ..grader.request() };
        let run = self
            .campaign
            .pool
            .with_executor(|executor| grader.run(&[], request, executor, |run| run.succeeded()))?;
        if !run.succeeded() {
            return Err(grader.broke(run, "", None).into());
        }
        let grade = str::from_utf8(&run.stdout)
            .ok()
            .and_then(|text| text.trim().split_once(char::is_whitespace))
            .and_then(|(verdict, score)| {
                Some(Grade {
                    verdict: LEGACY_VERDICTS.iter().find(|own| own.0 == verdict)?.1,
                    score: score.trim().parse().ok().filter(|it: &f64| it.is_finite())?,
                })
            });
        Ok(grade.ok_or_else(|| grader.fault("printed no verdict and score", None, run.stderr))?)
    }
}

fn default_grade(legacy: &LegacyGrading, grades: &[Grade]) -> Grade {
    let score = legacy.combine(&Vec::from_iter(grades.iter().map(|grade| grade.score)));
    let mut verdicts = grades.iter().map(|grade| grade.verdict).skip(if legacy.has("ignore_sample") {
        grades.len().saturating_sub(1)
    } else {
        0
    });
    let verdict = match legacy.last_of(&["worst_error", "no_errors", "first_error", "always_accept"]) {
        _ if legacy.has("accept_if_any_accepted")
            && verdicts.clone().any(|verdict| verdict == Verdict::Ac) =>
        {
            None
        }
        "always_accept" => None,
        "first_error" => verdicts.find(|&verdict| verdict != Verdict::Ac),
        _ => verdicts.min_by_key(|&verdict| LEGACY_VERDICTS.iter().position(|own| own.1 == verdict)),
    };
    Grade { verdict: verdict.unwrap_or(Verdict::Ac), score }
}
