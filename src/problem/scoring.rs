//! How tests make up groups, and what those are worth. `campaign::grading` applies it.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Scoring {
    pub root: TestGroup,
    /// Otherwise it only decides a package's verdict.
    pub has_points: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TestGroup {
    pub name: String,
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    /// `None` where there is no bound.
    pub max_score: Option<f64>,
    /// The earlier groups that must be passed whole, or this one is not run.
    pub requires: Vec<String>,
    /// Whether reports list it.
    pub is_subtask: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Member {
    /// By its name.
    Test(String),
    Group(TestGroup),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Aggregation {
    /// All of `max_score`, or nothing.
    PassFail,
    /// Each test is worth its own points, or else an equal share.
    Sum,
    /// Each test is worth `max_score`.
    Min,
    Product,
    Legacy(LegacyGrading),
}

/// The keys of a legacy package's `testdata.yaml`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct LegacyGrading {
    pub stops_at_failure: bool,
    pub is_custom: bool,
    pub flags: Vec<String>,
    pub accept_score: f64,
    pub reject_score: f64,
    pub range: (f64, f64),
    /// Whether the output validator scores each test.
    pub has_own_scores: bool,
}

impl Default for LegacyGrading {
    fn default() -> Self {
        let range = (f64::NEG_INFINITY, f64::INFINITY);
        Self {
            stops_at_failure: true,
            is_custom: false,
            flags: Vec::new(),
            accept_score: 1.0,
            reject_score: 0.0,
            range,
            has_own_scores: false,
        }
    }
}

impl LegacyGrading {
    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    /// Of flags that conflict, the last counts.
    pub fn last_of<'a>(&'a self, modes: &[&'a str]) -> &'a str {
        self.flags.iter().map(String::as_str).rfind(|flag| modes.contains(flag)).unwrap_or(modes[0])
    }

    /// The default grader's score.
    pub fn combine(&self, scores: &[f64]) -> f64 {
        let scores =
            if self.has("ignore_sample") { &scores[scores.len().saturating_sub(1)..] } else { scores };
        let all = scores.iter().copied();
        match self.last_of(&["sum", "avg", "min", "max"]) {
            "min" => all.reduce(f64::min).unwrap_or(0.0),
            "max" => all.reduce(f64::max).unwrap_or(0.0),
            "avg" => all.sum::<f64>() / scores.len().max(1) as f64,
            _ => all.sum::<f64>() + 0.0,
        }
    }
}

impl TestGroup {
    pub fn subtask(
        name: String,
        tests: impl IntoIterator<Item = String>,
        aggregation: Aggregation,
        points: f64,
    ) -> Self {
        let members = tests.into_iter().map(Member::Test).collect();
        Self { name, members, aggregation, max_score: Some(points), requires: Vec::new(), is_subtask: true }
    }

    /// Itself, and all the groups in it.
    pub fn all(&self) -> Vec<&Self> {
        let inner = self
            .members
            .iter()
            .filter_map(|member| if let Member::Group(group) = member { Some(group.all()) } else { None });
        [self].into_iter().chain(inner.flatten()).collect()
    }

    /// Those in further groups too.
    pub fn tests(&self) -> impl Iterator<Item = &String> {
        self.all()
            .into_iter()
            .flat_map(|group| &group.members)
            .filter_map(|member| if let Member::Test(name) = member { Some(name) } else { None })
    }
}

impl Scoring {
    pub fn sum_of(subtasks: Vec<TestGroup>) -> Self {
        let max_score = subtasks.iter().map(|subtask| subtask.max_score).sum();
        let members = subtasks.into_iter().map(Member::Group).collect();
        let root = TestGroup {
            name: String::new(),
            members,
            aggregation: Aggregation::Sum,
            max_score,
            requires: Vec::new(),
            is_subtask: false,
        };
        Self { root, has_points: true }
    }
}
