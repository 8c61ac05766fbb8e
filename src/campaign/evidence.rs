//! From a failing run to what the report says of it.

use super::saved::Saved;
use super::submission::{Submission, record_judge_error};
use super::totals::Totals;
use super::{Campaign, Event, Failures};
use crate::error::Error;
use crate::exec::{Executor, Exit, RunMode, Speaker};
use crate::judge::{self, FailingTest, Judge, JudgeError, JudgeResult, Repeats};
use crate::problem::{Test, Validity};
use crate::program::{Builder, Program, Purpose};
use crate::record::diff::{Diff, Rejected};
use crate::record::{Cut, Failure, Message, ShrinkEnd, Shrinking, SubmissionResult, Verdict, lossy};
use crate::search::{Shrinker, Shrunk};
use crate::statement::may_excuse;
use crate::text::{Mode, count, escape_line};

/// Output that goes on for longer than this after the answer's end tells nothing more.
const EXCESS_BYTES: usize = 64 << 10;
/// The most instances that are each tried alone, to tell whether state leaks between them.
const LEAK_INSTANCES: u64 = 8;

impl Campaign<'_> {
    /// Shrinks a confirmed failure, if that is wanted.
    pub fn shrink(&self, judge: &Judge, found: FailingTest, totals: &Totals) -> Shrunk {
        if self.failures != Failures::Shrunk {
            return Shrunk::unchanged(found);
        }
        let on_smaller = |test: &Test| {
            self.emit(Event::Shrinking { size: &self.problem.format.measure(&test.input).words })
        };
        on_smaller(&found.test);
        let (pool, seed, usual_cpu) = (self.pool, self.seed, totals.max_passing_cpu);
        Shrinker { judge, pool, seed, deadline: self.deadline, usual_cpu, on_smaller: &on_smaller }
            .shrink(found)
    }

    /// Gives the entry its verdict, with the smallest test that proves it.
    pub(super) fn record_failure(
        &self,
        submission: &Submission,
        judge: &Judge,
        found: FailingTest,
        totals: &Totals,
        entry: &mut SubmissionResult,
    ) {
        if self.failures == Failures::Noted {
            (entry.verdict, entry.failure) = (Some(found.outcome.verdict), Some(self.describe(&found)));
            return;
        }
        // Before anything else is tried, so that not even a kill can lose it.
        let as_found = self.keep(entry, &judge.program, &found);
        let (name, from) = (found.test.name.clone(), self.problem.format.measure(&found.test.input).words);
        let (repeats, purpose) = (found.outcome.repeats, found.test.purpose.as_deref().map(str::to_owned));
        let Shrunk { mut best, legal, candidates, end, mut hints, shape } =
            match entry.slowest.is_some() && found.outcome.verdict == Verdict::Tle {
                true => Shrunk::unchanged(found),
                false => self.shrink(judge, found, totals),
            };
        for rule in shape.iter().flat_map(|shape| shape.describe()) {
            self.emit(Event::Detail(&escape_line(format!("shape: {rule}"))));
        }
        let spec = self.problem.spec.as_ref().or(shape.as_ref().map(|shape| shape.spec()));
        let figures = spec.map(|spec| spec.figures(&best.test.input, shape.is_some())).unwrap_or_default();
        best.outcome.repeats = best.outcome.repeats.or(repeats);
        match self.explain(submission, judge, &best, &mut hints) {
            Err(JudgeError { cause, .. }) if !cause.is_stopped() => {
                hints.push(format!("the cause could not be looked into: {}", escape_line(cause.to_string())));
            }
            _ => {}
        }
        let shrinking =
            (candidates > 0 || end != ShrinkEnd::Finished).then_some(Shrinking { from, candidates, end });
        let mut failure = Failure {
            test: name,
            purpose: purpose.filter(|_| !self.problem.format.is_known()),
            figures,
            shrinking,
            hints,
            ..self.describe(&best)
        };
        self.add_transcript(judge, &best, &mut failure);
        self.add_cause(judge, &best, &mut failure);
        let smallest = self.keep(entry, &judge.program, &best);
        self.point_to(smallest.as_ref(), submission, &best.test, &mut failure);
        let mut verdict = best.outcome.verdict;
        if let Some(unexpressed) =
            self.problem.unexpressed.as_ref().filter(|_| best.test.validity == Validity::Inferred)
        {
            let check = |sentence| {
                format!("check that this test keeps what the draft could not express: \"{sentence}\"")
            };
            failure.hints.extend(unexpressed.iter().map(check));
            if unexpressed.iter().any(|sentence| may_excuse(sentence, best.outcome.rests_on_answer())) {
                failure.message += &format!(". That is {verdict} only if the test keeps the promises below");
                verdict = Verdict::Je;
            }
            failure.hints.push(
                "this test is inferred from the statement. To vouch for such tests, run `countercase spec > input.spec` \
                 and mend what it got wrong"
                    .into(),
            );
        }
        if best.test.validity == Validity::Inferred
            && legal.is_none()
            && !self.problem.is_drafted()
            && best.test.seed.is_none()
        {
            let hint = "this test is inferred: it keeps every rule seen in the generator's tests, but the \
                generator did not make it. Check it against the statement, or write an input.spec";
            failure.hints.push(hint.into());
        }
        let legal = legal.map(|legal| self.keep(entry, &judge.program, &legal));
        if let Some(Some(Saved { paths, .. })) = &legal {
            failure.hints.push(format!(
                "this test is inferred: it keeps every rule seen in the other tests, but no validator has \
                 checked it. The smallest failure that is legal as it stands is {}",
                escape_line(&paths[0])
            ));
            failure.saved.extend(paths.iter().cloned());
        }
        if let Some(as_found) = as_found.filter(|saved| !failure.saved.contains(&saved.paths[0])) {
            match smallest.is_some() && legal.is_none_or(|saved| saved.is_some()) {
                true => as_found.discard(),
                false => failure.saved.extend(as_found.paths),
            }
        }
        entry.verdict = Some(verdict);
        entry.failure = Some(failure);
    }

    fn add_cause(&self, judge: &Judge, FailingTest { test, outcome }: &FailingTest, failure: &mut Failure) {
        let how = test.comparison.unwrap_or(self.problem.comparison);
        let is_plain = self.problem.checker.known_protocol().is_none()
            && self.problem.interactor.is_none()
            && matches!(how.mode, Mode::Tokens | Mode::Lines | Mode::Exact);
        let Some(answer) = test
            .answer
            .as_ref()
            .filter(|_| is_plain && outcome.verdict == Verdict::Wa && !outcome.run.stdout.is_empty())
        else {
            return;
        };
        let Some(cause) =
            crate::text::cause(answer, &outcome.run.stdout, &how, &judge.program.main_source.texts())
        else {
            return;
        };
        failure.difference =
            Some(cause.brief).filter(|_| cause.advice.is_some() || !self.problem.format.is_known());
        failure.hints.splice(
            ..0,
            cause.advice.filter(|advice| !self.problem.format.is_known() || !advice.contains(" --")),
        );
    }

    /// The dialogue is recorded in a run of its own, since that slows it. If that run fails, the verdict stands without.
    fn add_transcript(
        &self,
        judge: &Judge,
        FailingTest { test, outcome }: &FailingTest,
        failure: &mut Failure,
    ) {
        let record = |executor: &mut Executor| {
            judge.evaluate(test, self.problem.limits, RunMode::Recorded, executor).ok()
        };
        let Some(again) = self.problem.interactor.as_ref().and_then(|_| self.pool.with_executor(record))
        else {
            return;
        };
        for (transcript, pass) in again.transcripts.iter().zip(1..) {
            let start =
                (again.transcripts.len() > 1).then(|| (Speaker::Judge, format!("pass {pass}").into_bytes()));
            failure.transcript.extend(
                start
                    .into_iter()
                    .chain(transcript.lines())
                    .map(|(from, text)| Message { from, text: lossy(&text) }),
            );
        }
        let hint = match again.transcripts.last() {
            _ if again.verdict != outcome.verdict => {
                "the dialogue shown is that of another run, which ended otherwise".into()
            }
            Some(last) if again.is_deadlock && last.ends_in_open_line() => {
                "its last line has no newline, which the interactor may be waiting for".into()
            }
            Some(last) if again.is_deadlock && !last.unflushed.is_empty() => {
                let line = lossy(last.unflushed.split(|&byte| byte == b'\n').next().unwrap_or_default());
                format!(
                    "a flush seems to be missing: it wrote {} only once its input was closed",
                    crate::text::quote(line)
                )
            }
            _ if again.is_deadlock => {
                "check that it reads only what the interactor sends, and does flush after each line".into()
            }
            _ => return,
        };
        failure.hints.insert(0, hint);
    }

    /// Saves and shows a failure that was seen once, with no verdict.
    pub(super) fn keep_unconfirmed(
        &self,
        submission: &Submission,
        judge: &Judge,
        failing: &FailingTest,
        entry: &mut SubmissionResult,
    ) {
        let mut failure = self.describe(failing);
        failure.message = format!("interrupted before this could be confirmed: {}", failure.message);
        let saved = (self.failures != Failures::Noted).then(|| self.keep(entry, &judge.program, failing));
        self.point_to(saved.flatten().as_ref(), submission, &failing.test, &mut failure);
        entry.failure = Some(failure);
    }

    pub(super) fn record_judge_error_on_test(
        &self,
        submission: &Submission,
        entry: &mut SubmissionResult,
        error: &JudgeError,
    ) {
        record_judge_error(entry, &error.cause);
        if let Some(test) = &error.test
            && let Some(blame) = entry.failure.take()
        {
            let Failure { message, stderr, role, seed, .. } = blame;
            let mut failure =
                Failure { message, stderr, role, seed: seed.or(test.seed), ..self.describe_test(test) };
            let saved = self.note_write_error(self.saved_failures.save(&entry.name, test, None));
            self.point_to(saved.as_ref(), submission, test, &mut failure);
            entry.failure = Some(failure);
        }
    }

    fn keep(
        &self,
        entry: &SubmissionResult,
        program: &Program,
        FailingTest { test, outcome }: &FailingTest,
    ) -> Option<Saved> {
        self.note_write_error(self.saved_failures.save(
            &entry.name,
            test,
            Some((program, &outcome.run.stdout)),
        ))
    }

    fn point_to(&self, saved: Option<&Saved>, submission: &Submission, test: &Test, failure: &mut Failure) {
        if let Some(Saved { paths, .. }) = saved {
            let path =
                self.note_write_error(self.saved_failures.lasting_path(&submission.member, self.builder));
            failure.reproduce =
                (self.reproduce)(path.as_ref().unwrap_or(&submission.member.path), &paths[0], test);
            failure.saved.clone_from(paths);
        }
    }

    fn describe_test(&self, test: &Test) -> Failure {
        let answer = test.answer.as_deref().filter(|_| self.problem.compares_outputs()).unwrap_or_default();
        Failure {
            test: test.name.clone(),
            input: self.problem.store.share(&lossy(head(test.stdin(), Failure::TEXT_BYTES))),
            expected: self.problem.store.share(&lossy(head(answer, Failure::TEXT_BYTES))),
            truncated: test.stdin().len().max(answer.len()) > Failure::TEXT_BYTES,
            cut: Cut {
                input: beyond(test.stdin(), Failure::TEXT_BYTES),
                expected: beyond(answer, Failure::TEXT_BYTES),
                actual: 0,
            },
            validity: Some(test.validity),
            size: self.problem.format.measure(&test.input).words,
            seed: test.seed,
            ..Failure::default()
        }
    }

    fn describe(&self, FailingTest { test, outcome }: &FailingTest) -> Failure {
        let base = self.describe_test(test);
        let run = &outcome.run;
        let most = (base.expected.len() + EXCESS_BYTES).min(Failure::TEXT_BYTES);
        let mut stderr = lossy(&run.stderr);
        if run.stderr_dropped > 0 {
            stderr += &format!("\n[{} left out]\n", count(run.stderr_dropped, "more byte"));
        }
        let cut = Cut { actual: beyond(&run.stdout, most), ..base.cut };
        let is_rejected = matches!(outcome.verdict, Verdict::Wa | Verdict::Pe) && !base.expected.is_empty();
        let diff = (is_rejected && cut.expected + cut.actual > 0).then(|| {
            let (expected, actual) =
                (&lossy(test.answer.as_deref().unwrap_or_default()), &lossy(&run.stdout));
            Diff::new(Rejected { expected, actual, line: outcome.reason.line, verdict: outcome.verdict })
        });
        Failure {
            cut,
            diff,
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
        submission: &Submission,
        judge: &Judge,
        failing: &FailingTest,
        hints: &mut Vec<String>,
    ) -> JudgeResult<()> {
        let FailingTest { test, outcome } = failing;
        hints.extend(judge.program.hints(&outcome.run));
        if outcome.verdict == Verdict::Re
            && let Ok(Some(judgement)) =
                self.pool.with_executor(|executor| judge.check(test, &outcome.run.stdout, executor))
            && judgement.mismatch().is_none()
        {
            hints.push("its output was right all the same, but a program must exit with status 0".into());
            let reads_on = ["EOFError", "NoSuchElementException"]
                .iter()
                .any(|sign| memchr::memmem::find(&outcome.run.stderr, sign.as_bytes()).is_some());
            let hint = "it reads on after the input's end, as a wait for Enter does; nobody presses a key, \
                so remove that";
            hints.extend(reads_on.then(|| hint.to_owned()));
        }
        let repeats = judge.failure_rate(test, outcome, self.pool)?;
        if let Some(Repeats { failed, runs }) = repeats {
            hints.push(format!(
                "it fails only sometimes ({failed} of {runs} runs on one test): look for uninitialised memory, \
                 random numbers, the clock or a data race"
            ));
        } else if self
            .pool
            .with_executor(|executor| self.passes_each_instance_alone(judge, failing, executor))?
        {
            let noun = self.problem.format.noun();
            hints.push(format!(
                "each {noun} here passes when it is alone in a file: state leaks between instances, \
                 or the program loses its place in the input"
            ));
        }
        if outcome.verdict == Verdict::Re && matches!(outcome.run.exit, Exit::Signal(_)) {
            hints.extend(
                self.pool.with_executor(|executor| self.sanitizer_finding(submission, test, executor))?,
            );
        }
        Ok(())
    }

    fn sanitizer_finding(
        &self,
        submission: &Submission,
        test: &Test,
        executor: &mut Executor,
    ) -> JudgeResult<Option<String>> {
        let source = self.problem.extra_files.complete(&submission.member.source, self.builder)?;
        let Some(program) = self.builder.sanitized(&source, Purpose::Submission, executor)? else {
            return Ok(None);
        };
        let sanitized = Judge::new(self.problem, program);
        // Some machines cannot run the sanitizers, and the verdict stands without them.
        let again = sanitized.evaluate(test, self.problem.limits, RunMode::Cold, executor).ok();
        Ok(again.and_then(|again| sanitized.program.sanitizer_finding(&again.run)))
    }

    fn passes_each_instance_alone(
        &self,
        judge: &Judge,
        failing: &FailingTest,
        executor: &mut Executor,
    ) -> JudgeResult<bool> {
        let FailingTest { test, outcome } = failing;
        // Time simply adds up over instances, and spacing and raw bytes are causes of their own.
        if !(2..=LEAK_INSTANCES).contains(&test.instances)
            || matches!(outcome.verdict, Verdict::Tle | Verdict::Pe)
            || test.raw.is_some()
        {
            return Ok(false);
        }
        for input in (0..).map_while(|instance| self.problem.format.excerpt(&test.input, instance)) {
            let alone = judge::with_answer(self.problem, Test::new("", input, test.validity), executor)?;
            if !judge.quick_verdict(&alone, executor)?.passed() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The entry of a submission that could not be judged because the problem could not be built.
pub fn judge_error_result(submission: &Submission, builder: &Builder, error: &Error) -> SubmissionResult {
    let mut entry = submission.empty_result(builder);
    record_judge_error(&mut entry, error);
    entry
}

fn beyond(bytes: &[u8], most: usize) -> u64 {
    bytes.len().saturating_sub(most) as u64
}

fn head(bytes: &[u8], most: usize) -> &[u8] {
    &bytes[..bytes.len().min(most)]
}
