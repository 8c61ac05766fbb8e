//! Joins the tests of a generator that always prints one case, since a missed reset shows only with several.

use super::error::JudgeResult;
use super::prepare::{Readiness, prepare, with_answer};
use crate::error::unless_helper_broke;
use crate::exec::Executor;
use crate::problem::{Problem, Test, TestRequest, Validity};

/// Every test with an index of this remainder is joined with others.
const EVERY: u64 = 4;
/// This many tests must have one case before all are taken to.
const PROBES: u64 = 8;
/// Larger cases are not joined, lest their sizes add up to more than the statement allows.
const MOST_BYTES: usize = 2_000;

fn only_case(test: &Test) -> Option<&[u8]> {
    test.input.strip_prefix(b"1\n").filter(|case| (1..=MOST_BYTES).contains(&case.len()))
}

fn join(parts: &[Test]) -> Option<Test> {
    let cases = parts.iter().map(only_case).collect::<Option<Vec<&[u8]>>>()?;
    let input = [format!("{}\n", parts.len()).as_bytes(), &cases.concat()].concat();
    let purpose = Some(format!("{} of the generator's tests as the cases of one", parts.len()).into());
    Some(Test { seed: parts[0].seed, purpose, ..parts[0].with_input(input, Validity::Inferred) })
}

/// `test`, which `request` gave, with further cases after it. `None` unless it is its turn, and the format has cases.
pub fn with_more_cases(
    problem: &Problem,
    request: TestRequest,
    test: &Test,
    executor: &mut Executor,
) -> JudgeResult<Option<Test>> {
    let is_its_turn = request.index % EVERY == 2
        && request.index > PROBES
        && test.seed.is_some()
        && only_case(test).is_some();
    let Some(generator) = problem.generator.as_ref().filter(|_| is_its_turn) else { return Ok(None) };
    let has_cases = match problem.learnt.prints_one_case.get() {
        Some(&known) => known,
        None => {
            let make = |index| {
                generator.generate(TestRequest { index: index * 37, ..TestRequest::default() }, executor)
            };
            let probes = unless_helper_broke((0..PROBES).map(make).collect::<Result<Vec<Test>, _>>())?
                .unwrap_or_default();
            let found = unless_helper_broke(has_cases(problem, probes, executor))? == Some(true);
            *problem.learnt.prints_one_case.get_or_init(|| found)
        }
    };
    if !has_cases {
        return Ok(None);
    }
    let mut parts = vec![test.clone()];
    for further in 1..=1 + request.index / EVERY % 3 {
        let other = TestRequest {
            seed: request.seed.wrapping_add(further << 40),
            index: request.index - further * 2,
            ..request
        };
        parts.push(generator.generate(other, executor)?);
    }
    let prepared =
        join(&parts).map(|joined| unless_helper_broke(prepare(problem, joined, executor))).transpose()?;
    Ok(if let Some(Readiness::Ready(joined)) = prepared.flatten() { Some(joined) } else { None })
}

/// A spec says so. Otherwise the reference shows it, by answering joined tests as it does each of them.
fn has_cases(problem: &Problem, mut probes: Vec<Test>, executor: &mut Executor) -> JudgeResult<bool> {
    if probes.is_empty() || !probes.iter().all(|probe| probe.input.starts_with(b"1\n")) {
        return Ok(false);
    }
    if let Some(spec) = &problem.spec {
        return Ok(spec.counts_cases_first());
    }
    probes.sort_by_key(|probe| probe.input.len());
    probes.truncate(3);
    let Some(joined) = join(&probes) else { return Ok(false) };
    let mut words = |test: Test| {
        let answer = with_answer(problem, test, executor)?.answer.unwrap_or_default();
        let words =
            Vec::from_iter(String::from_utf8_lossy(&answer).split_whitespace().map(str::to_lowercase));
        // In `Case #2:` the number is that of the case.
        let is_number = |at: usize| at > 0 && ["case", "test", "scenario"].contains(&words[at - 1].as_str());
        JudgeResult::Ok(Vec::from_iter(
            (0..words.len()).filter(|&at| !is_number(at)).map(|at| words[at].clone()),
        ))
    };
    let (together, each) =
        (words(joined)?, probes.into_iter().map(&mut words).collect::<JudgeResult<Vec<_>>>()?.concat());
    Ok(!together.is_empty() && together == each)
}
