//! One submission's result as Gradescope's `results.json`, which its student reads.

use crate::error::{Context, Result, bail};
use crate::record::{Report, Verdict};
use serde_json::json;

/// What each such file has near its start.
pub const MARK: &str = r#""generator": "countercase""#;

/// An error where there is no score to give.
pub fn render(report: &Report) -> Result<Vec<u8>> {
    let [entry] = &report.submissions[..] else {
        bail!(
            "Gradescope takes the result of one submission, and there are {}; choose with --file",
            report.submissions.len()
        )
    };
    let (score, most) = super::gradebook::points(entry)
        .context("there is no result for Gradescope, as the submission could not be judged")?;
    let test = |name: &str, verdict: Option<Verdict>, score: f64, most: Option<f64>| {
        let mut test = json!({
            "name": name,
            "score": score,
            "status": if verdict == Some(Verdict::Ac) { "passed" } else { "failed" },
            "output": verdict.map_or("not run", Verdict::meaning),
        });
        most.into_iter().for_each(|most| test["max_score"] = most.into());
        test
    };
    let mut tests =
        Vec::from_iter(entry.subtasks.iter().map(|it| test(&it.name, it.verdict, it.score, it.max_score)));
    tests.extend(tests.is_empty().then(|| test(&report.problem, entry.verdict, score, most)));
    let results = json!({
        "extra_data": { "generator": "countercase" },
        "score": score,
        "output": super::terminal::for_student(report, entry),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    });
    Ok(serde_json::to_vec_pretty(&results)?)
}
