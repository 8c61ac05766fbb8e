//! From a failing run to what the report says of it.

use anyhow::Result;

use super::{Campaign, Contender, Event, Failures, Tally};
use crate::exec::{Executor, Exit};
use crate::judge::{self, Finding, Judge, OnTest, Repeats};
use crate::problem::{Fault, Problem, Test, Validity};
use crate::program::Builder;
use crate::record::{Entry, Failure, ShrinkEnd, Shrinking, Verdict, lossy};
use crate::shrink::{Shrinker, Shrunk};
use crate::text::{count, escape_line};

/// Output that goes on for longer than this after the answer's end tells nothing more.
const EXCESS_BYTES: usize = 64 << 10;
/// The most instances that are each tried alone, to tell whether state leaks between them.
const LEAK_INSTANCES: u64 = 8;

impl Campaign<'_> {
    /// Shrinks a confirmed failure, if that is wanted.
    pub fn shrink(&self, judge: &Judge, found: Finding, tally: &Tally) -> Result<Shrunk> {
        if self.failures != Failures::Shrunk {
            return Ok(Shrunk::unchanged(found));
        }
        let on_smaller =
            |test: &Test| self.emit(Event::Shrinking { size: &size_in_words(self.problem, test) });
        on_smaller(&found.test);
        let (crew, seed, usual_cpu) = (self.crew, self.seed, tally.max_passing_cpu);
        Shrinker { judge, crew, seed, usual_cpu, on_smaller: &on_smaller }.shrink(found)
    }

    /// Gives the entry its verdict, with the smallest test that proves it.
    pub(super) fn convict(
        &self,
        contender: &Contender,
        judge: &Judge,
        found: Finding,
        tally: &Tally,
        entry: &mut Entry,
    ) -> Result<()> {
        if self.failures == Failures::Noted {
            (entry.verdict, entry.failure) = (Some(found.outcome.verdict), Some(self.describe(&found)));
            return Ok(());
        }
        let (name, from) = (found.test.name.clone(), size_in_words(self.problem, &found.test));
        let repeats = found.outcome.repeats;
        let Shrunk { mut best, legal, candidates, end, mut hints, shape } =
            self.shrink(judge, found, tally)?;
        for rule in shape {
            self.emit(Event::Detail(&format!("shape: {rule}")));
        }
        best.outcome.repeats = best.outcome.repeats.or(repeats);
        match self.crew.solo(|executor| self.explain(contender, judge, &best, &mut hints, executor)) {
            Err(error) if !judge::is_stopped(&error) => {
                hints.push(format!(
                    "the cause could not be looked into: {}",
                    escape_line(format!("{error:#}"))
                ));
            }
            _ => {}
        }
        let shrinking =
            (candidates > 0 || end != ShrinkEnd::Finished).then_some(Shrinking { from, candidates, end });
        let mut failure = Failure { test: name, shrinking, hints, ..self.describe(&best) };
        self.save(entry, &best.test, Some(&best.outcome.run.stdout), &mut failure);
        if let Some(legal) = legal
            && let Some(saved) =
                self.keep_going(self.archive.save(&entry.name, &legal.test, Some(&legal.outcome.run.stdout)))
        {
            failure.hints.push(format!(
                "this test is inferred: it keeps every rule seen in the other tests, but no validator has \
                 checked it. The smallest failure that is legal as it stands is {}",
                escape_line(&saved[0])
            ));
            failure.saved.extend(saved);
        }
        entry.verdict = Some(best.outcome.verdict);
        entry.failure = Some(failure);
        Ok(())
    }

    pub(super) fn blame_problem_on_test(&self, entry: &mut Entry, error: &anyhow::Error) {
        blame_problem(entry, error);
        if let Some(OnTest(test)) = error.downcast_ref()
            && let Some(blame) = entry.failure.take()
        {
            let Failure { message, stderr, role, seed, .. } = blame;
            let mut failure =
                Failure { message, stderr, role, seed: seed.or(test.seed), ..self.describe_test(test) };
            self.save(entry, test, None, &mut failure);
            entry.failure = Some(failure);
        }
    }

    fn save(&self, entry: &Entry, test: &Test, output: Option<&[u8]>, failure: &mut Failure) {
        if let Some(saved) = self.keep_going(self.archive.save(&entry.name, test, output)) {
            failure.reproduce = (self.reproduce)(&entry.path, &saved[0], test);
            failure.saved = saved;
        }
    }

    fn describe_test(&self, test: &Test) -> Failure {
        let answer = test.answer.as_deref().unwrap_or_default();
        Failure {
            test: test.name.clone(),
            input: lossy(head(test.stdin(), Failure::TEXT_BYTES)),
            expected: lossy(head(answer, Failure::TEXT_BYTES)),
            truncated: test.stdin().len().max(answer.len()) > Failure::TEXT_BYTES,
            validity: Some(test.validity),
            size: size_in_words(self.problem, test),
            seed: test.seed,
            ..Failure::default()
        }
    }

    fn describe(&self, Finding { test, outcome }: &Finding) -> Failure {
        let base = self.describe_test(test);
        let run = &outcome.run;
        let most = (base.expected.len() + EXCESS_BYTES).min(Failure::TEXT_BYTES);
        let mut stderr = lossy(&run.stderr);
        if run.stderr_dropped > 0 {
            stderr += &format!("\n[{} left out]\n", count(run.stderr_dropped, "more byte"));
        }
        Failure {
            message: outcome.reason.message.clone(),
            actual: lossy(head(&run.stdout, most)),
            truncated: base.truncated || run.stdout.len() > most,
            line: outcome.reason.line,
            instance: outcome.reason.instance.map(|instance| instance + 1),
            stderr,
            ..base
        }
    }

    /// Adds whatever a few more runs can tell of the cause.
    fn explain(
        &self,
        contender: &Contender,
        judge: &Judge,
        finding: &Finding,
        hints: &mut Vec<String>,
        executor: &mut Executor,
    ) -> Result<()> {
        let Finding { test, outcome } = finding;
        hints.extend(judge.program.hints(&outcome.run));
        if test.validity == Validity::Supplied && self.problem.validator.is_some() {
            hints.push("this test is outside the statement, so a right program may fail it".into());
        }
        if outcome.verdict == Verdict::Re
            && let Ok(Some(judgement)) = judge.check(test, &outcome.run.stdout, executor)
            && judgement.mismatch().is_none()
        {
            hints.push("its output was right all the same, but a program must exit with status 0".into());
        }
        let repeats = judge.steadiness(test, outcome, executor)?;
        if let Some(Repeats { failed, runs }) = repeats {
            hints.push(format!(
                "it fails only sometimes ({failed} of {runs} runs on one test): look for uninitialised memory, \
                 random numbers, the clock or a data race"
            ));
        } else if self.passes_each_instance_alone(judge, finding, executor)? {
            let noun = self.problem.builtin.map_or("instance", |builtin| builtin.noun());
            hints.push(format!(
                "each {noun} here passes when it is alone in a file: state leaks between instances, \
                 or the program loses its place in the input"
            ));
        }
        // On its standard input alone, a package's solution might crash for another reason.
        let is_repeatable = !self.problem.provisions.bear_on(test);
        if outcome.verdict == Verdict::Re && matches!(outcome.run.exit, Exit::Signal(_)) && is_repeatable {
            let source = &contender.member.source;
            hints.extend(self.builder.diagnose(source, test.stdin(), self.problem.limits, executor)?);
        }
        Ok(())
    }

    fn passes_each_instance_alone(
        &self,
        judge: &Judge,
        finding: &Finding,
        executor: &mut Executor,
    ) -> Result<bool> {
        let Finding { test, outcome } = finding;
        let Some(builtin) = self.problem.builtin else { return Ok(false) };
        // Time simply adds up over instances, and spacing and raw bytes are causes of their own.
        if !(2..=LEAK_INSTANCES).contains(&test.instances)
            || matches!(outcome.verdict, Verdict::Tle | Verdict::Pe)
            || test.raw.is_some()
        {
            return Ok(false);
        }
        for input in (0..).map_while(|instance| builtin.excerpt(&test.input, instance)) {
            let alone = judge::with_answer(self.problem, Test::new("", input, test.validity), executor)?;
            if !judge.screen(&alone, executor)?.passed() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The entry of a submission that could not be judged because the problem could not be built.
pub fn broken_entry(contender: &Contender, builder: &Builder, error: &anyhow::Error) -> Entry {
    let mut entry = contender.blank_entry(builder);
    blame_problem(&mut entry, error);
    entry
}

/// Gives the verdict `JE`.
pub(super) fn blame_problem(entry: &mut Entry, error: &anyhow::Error) {
    entry.verdict = Some(Verdict::Je);
    entry.failure = Some(match error.downcast_ref::<Fault>() {
        Some(fault) => Failure {
            message: fault.to_string(),
            role: Some(fault.role),
            seed: fault.seed,
            stderr: lossy(&fault.stderr),
            ..Failure::default()
        },
        None => Failure { message: escape_line(format!("{error:#}")), ..Failure::default() },
    });
}

/// Such as "11 moves", or "3 lines, 14 bytes".
pub fn size_in_words(problem: &Problem, test: &Test) -> String {
    match problem.builtin {
        Some(builtin) => builtin.measure(&test.input).words,
        None => {
            let lines = test.input.split_inclusive(|&byte| byte == b'\n').count();
            format!("{}, {}", count(lines as u64, "line"), count(test.input.len() as u64, "byte"))
        }
    }
}

fn head(bytes: &[u8], most: usize) -> &[u8] {
    &bytes[..bytes.len().min(most)]
}
