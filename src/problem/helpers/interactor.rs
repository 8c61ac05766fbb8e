//! The program that a submission talks to, or that gives it one input after another.

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use super::helper::{Helper, NONSENSE, on};
use super::protocol::{FEEDBACK, PACKAGE_ACCEPTS, PACKAGE_REJECTS, testlib_points};
use crate::error::{Error, Result};
use crate::exec::{Dialogue, Executor, Exit, Run, RunMode, RunRequest, Speaker, Transcript};
use crate::problem::roles::Protocol;
use crate::problem::test::{Arguments, Test};
use crate::program::Program;
use crate::text::Judgement;

const NEXT_PASS: &str = "feedback/nextpass.in";
/// A manager of CMS's reads the test on standard input and prints its score, and is given the pipes by name.
const AS_MANAGER: &str = r#"exec 3<&0 4>&1 <input >output; exec "$@""#;

/// A stub of CMS's is given the pipes by name too, and what the solution prints is dropped.
const AS_STUB: &str = r#"exec 3<&0 4>&1 </dev/null >/dev/null; exec "$@""#;

/// How a submission and the problem's program take turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct Exchange {
    /// Both run at once. Otherwise the problem's program reads the whole output of each pass.
    pub is_interactive: bool,
    /// The most times that the submission is run on one test.
    pub passes: u32,
}

pub struct Interactor {
    helper: Helper,
    pub exchange: Exchange,
    protocol: OnceLock<Protocol>,
    /// For a package's own: the arguments of tests that bring none.
    packaged: Option<Arc<Arguments>>,
    /// Whether a checker judges what it writes. Otherwise its own word is the verdict.
    pub has_checker: bool,
    is_believed: OnceLock<()>,
}

/// What became of a test.
pub struct Played {
    /// The submission's last run. Its output is what the interactor left for the checker.
    pub run: Run,
    /// `None` where that run's own end is the verdict.
    pub judgement: Option<Judgement>,
    pub is_deadlock: bool,
    pub transcripts: Vec<Transcript>,
}

/// What one pass is given. Only the feedback folder outlasts it, and the submission never sees that.
struct Pass<'a> {
    test: &'a Test,
    input: &'a [u8],
    feedback: &'a [(String, Vec<u8>)],
}

impl Interactor {
    /// With no `protocol`, it is found out on the first tests.
    pub fn new(
        helper: Helper,
        exchange: Exchange,
        protocol: Option<Protocol>,
        packaged: Option<Arc<Arguments>>,
        has_checker: bool,
    ) -> Self {
        let protocol = protocol.map_or_else(OnceLock::new, OnceLock::from);
        Self { helper, exchange, protocol, packaged, has_checker, is_believed: OnceLock::new() }
    }

    pub fn known_protocol(&self) -> Option<Protocol> {
        self.protocol.get().copied()
    }

    /// Takes `program` through every pass of the test.
    pub fn play(
        &self,
        program: &Program,
        request: RunRequest,
        test: &Test,
        executor: &mut Executor,
    ) -> Result<Played> {
        let (mut input, mut feedback, mut transcripts) = (test.stdin().to_vec(), Vec::new(), Vec::new());
        let (mut cpu, mut peak_kib) = Default::default();
        for _ in 0..self.exchange.passes {
            let pass = Pass { test, input: &input, feedback: &feedback };
            let (protocol, mut dialogue) = self.in_its_protocol(program, request, &pass, executor)?;
            let judgement = self.judgement(protocol, &dialogue, test)?;
            (cpu, peak_kib) = (dialogue.submission.cpu.max(cpu), dialogue.submission.peak_kib.max(peak_kib));
            transcripts.push(dialogue.transcript);
            feedback = dialogue.interactor.created;
            let next = feedback.extract_if(.., |file| file.0 == NEXT_PASS).next().map(|file| file.1);
            match (next.filter(|_| self.exchange.passes > 1), &judgement) {
                (Some(next), Some(accepted)) if accepted.mismatch().is_none() => input = next,
                (Some(_), Some(_)) => {
                    return Err(self.fault("asked for another pass, and also rejected the output", test));
                }
                _ => {
                    if judgement.as_ref().is_some_and(|it| it.mismatch().is_none()) && !self.has_checker {
                        self.ensure_it_rejects(protocol, test, executor)?;
                    }
                    let for_checker = dialogue
                        .interactor
                        .collected
                        .pop()
                        .flatten()
                        .filter(|_| protocol == Protocol::Testlib);
                    let run = Run {
                        cpu,
                        peak_kib,
                        stdout: for_checker.unwrap_or(dialogue.submission.stdout),
                        ..dialogue.submission
                    };
                    return Ok(Played { run, judgement, is_deadlock: dialogue.is_deadlock, transcripts });
                }
            }
        }
        Err(self.fault(&format!("asked for more than {} passes", self.exchange.passes), test))
    }

    fn fault(&self, what: &str, test: &Test) -> Error {
        self.helper.fault(&format!("{what}{}", on(test)), test.seed, Vec::new())
    }

    /// The protocols share no status, so a dialogue in each shows which one is spoken.
    fn in_its_protocol(
        &self,
        program: &Program,
        request: RunRequest,
        pass: &Pass,
        executor: &mut Executor,
    ) -> Result<(Protocol, Dialogue)> {
        // Read once, since another worker may settle it meanwhile.
        let known = self.known_protocol();
        let first = known.unwrap_or(Protocol::Testlib);
        let dialogue = self.dialogue(first, program, request, pass, executor)?;
        if known.is_some()
            || dialogue.interactor.succeeded()
            || testlib_points(&dialogue.interactor).is_some()
        {
            self.protocol.get_or_init(|| first);
            return Ok((first, dialogue));
        }
        let other = self.dialogue(Protocol::Package, program, request, pass, executor)?;
        if matches!(other.interactor.exit, Exit::Code(PACKAGE_ACCEPTS | PACKAGE_REJECTS)) {
            return Ok((*self.protocol.get_or_init(|| Protocol::Package), other));
        }
        Ok((first, dialogue))
    }

    /// Hands `run` the program and the request that put a pass to the interactor.
    fn call<T>(&self, protocol: Protocol, pass: &Pass, run: impl FnOnce(&Program, RunRequest) -> T) -> T {
        let mut files = vec![
            ("input", pass.input),
            ("answer", pass.test.answer.as_deref().unwrap_or_default()),
            ("feedback/", &[]),
        ];
        files.extend((protocol == Protocol::Cms).then_some(("input.txt", pass.input)));
        files.extend(pass.feedback.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())));
        let (names, collect): (&[&str], Vec<&str>) = match protocol {
            Protocol::Testlib => (&["input", "output", "answer"], [&FEEDBACK[..], &["output"]].concat()),
            Protocol::Package => (&["input", "answer", "feedback/"], FEEDBACK.to_vec()),
            Protocol::Cms => (&[], vec!["output"]),
        };
        let own = self
            .packaged
            .as_ref()
            .map(|usual| pass.test.checker_args.as_ref().unwrap_or(usual).of(self.helper.file_name()));
        let args = Vec::from_iter(names.iter().map(OsString::from).chain(own.into_iter().flatten()));
        let collect_folder = (self.exchange.passes > 1).then_some("feedback/");
        let request = RunRequest {
            args: &args,
            files: &files,
            collect: &collect,
            collect_folder,
            mode: RunMode::Cold,
            ..self.helper.request()
        };
        match protocol {
            Protocol::Cms => run(&self.helper.program().behind(AS_MANAGER), request),
            _ => run(self.helper.program(), request),
        }
    }

    fn dialogue(
        &self,
        protocol: Protocol,
        program: &Program,
        request: RunRequest,
        pass: &Pass,
        executor: &mut Executor,
    ) -> Result<Dialogue> {
        self.call(protocol, pass, |own, asked| {
            if self.exchange.is_interactive {
                let accepts = |run: &Run| {
                    self.read(protocol, run, pass.test).is_some_and(|it| !matches!(it, Judgement::Wrong(_)))
                };
                let pipe = |arg: &OsString| match arg.to_str()? {
                    "/dev/stdin" => Some("/dev/fd/3".into()),
                    "/dev/stdout" => Some("/dev/fd/4".into()),
                    _ => None,
                };
                let pipes = Vec::from_iter(
                    request.args.iter().filter(|_| protocol == Protocol::Cms).filter_map(pipe),
                );
                let (program, args) = if pipes.is_empty() {
                    (program, request.args)
                } else {
                    (&program.behind(AS_STUB), &pipes[..])
                };
                return program.talk(
                    RunRequest { stdin: &[], args, ..request },
                    (own, asked),
                    &accepts,
                    executor,
                );
            }
            let submission = program.solve(executor, RunRequest { stdin: pass.input, ..request })?;
            let mut transcript = Transcript::default();
            if request.mode == RunMode::Recorded {
                transcript.add(Speaker::Interactor, pass.input);
                transcript.add(Speaker::Submission, &submission.stdout);
            }
            let interactor = own.run(executor, RunRequest { stdin: &submission.stdout, ..asked })?;
            Ok(Dialogue {
                submission,
                interactor,
                interactor_was_first: false,
                is_deadlock: false,
                transcript,
            })
        })
    }

    fn read(&self, protocol: Protocol, run: &Run, test: &Test) -> Option<Judgement> {
        let score = run.collected.last().cloned().flatten().filter(|_| protocol == Protocol::Cms);
        let judgement =
            protocol.judgement(&Run { stdout: score.unwrap_or_default(), ..run.clone() }, &[], test.worth);
        judgement.map(|judgement| match judgement {
            Judgement::Wrong(mut reason) if reason.message.starts_with("the checker ") => {
                reason.message = "the interactor rejects what it said".into();
                Judgement::Wrong(reason)
            }
            other => other,
        })
    }

    fn judgement(&self, protocol: Protocol, dialogue: &Dialogue, test: &Test) -> Result<Option<Judgement>> {
        let Dialogue { submission, interactor, .. } = dialogue;
        if dialogue.is_deadlock || !submission.succeeded() && !dialogue.interactor_was_first {
            return Ok(None);
        }
        let Some(judgement) = self.read(protocol, interactor, test) else {
            return Err(match protocol.complaint(interactor, &[], &on(test)) {
                Some(what) => self.helper.fault(&what, test.seed, interactor.stderr.clone()),
                None => self.helper.broke(interactor.clone(), &on(test), test.seed),
            });
        };
        Ok(Some(judgement).filter(|it| matches!(it, Judgement::Wrong(_)) || submission.succeeded()))
    }

    /// One that leaves the verdict to a checker, or only prints it, accepts anything.
    fn ensure_it_rejects(&self, protocol: Protocol, test: &Test, executor: &mut Executor) -> Result<()> {
        if self.is_believed.get().is_some() || protocol != Protocol::Testlib {
            return Ok(());
        }
        for stdin in [&NONSENSE.repeat(100)[..], b""] {
            let pass = Pass { test, input: &test.input, feedback: &[] };
            let probe = |own: &Program, mut request: RunRequest| {
                request.limits.cpu = std::time::Duration::from_secs(1);
                own.run(executor, RunRequest { stdin, ..request })
            };
            if !self.call(protocol, &pass, probe)?.succeeded() {
                self.is_believed.get_or_init(|| ());
                return Ok(());
            }
        }
        Err(self.fault(
            "accepts nonsense, so it needs a checker, or must give its verdict as its exit status,",
            test,
        ))
    }
}
