//! Two programs that talk to each other over pipes, each limited and confined by itself.
//!
//! The judge keeps both pipes open for reading, and decides when the interactor sees the end of its input. So nobody dies
//! of a closed pipe, and which side ended first is never a race.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use rustix::pipe::{PipeFlags, fcntl_setpipe_size, pipe_with};
use rustix::process::Pid;

use super::cancel::Canceller;
use super::cold;
use super::monitor::{Breach, Monitor, RunDirectory};
use super::process::{self, Waiting};
use super::run::{Exceeded, Launch, Run, RunMode, RunRequest};
use super::sandbox::Sandbox;
use super::transcript::{Speaker, Transcript};
use crate::error::{Context, Result};

const SUBMISSION: usize = 0;
const INTERACTOR: usize = 1;
/// As on Kattis, so that one side can write this much before the other reads.
const PIPE_BYTES: usize = 1 << 20;
/// For how long a side must be blocked before it is taken to wait for the other: where it can wake for nothing else, and
/// where a timer might wake it.
const SURELY_WAITING: Duration = Duration::from_millis(40);
const LIKELY_WAITING: Duration = Duration::from_millis(1_500);
/// After a deadlock, for how long a submission may still bring out what it had not flushed.
const TIME_TO_FLUSH: Duration = Duration::from_millis(200);

/// After a submission has broken a limit, for how long the interactor may work off what it was sent.
const TIME_TO_CATCH_UP: Duration = Duration::from_secs(1);

pub struct Dialogue {
    pub submission: Run,
    pub interactor: Run,
    /// The interactor ended without having seen the submission's end, so what became of that played no part.
    pub interactor_was_first: bool,
    /// Each waited for the other.
    pub is_deadlock: bool,
    /// Empty unless the mode is `Recorded`.
    pub transcript: Transcript,
}

#[derive(Default)]
struct Side {
    /// The judge's copy of the end that this side writes to. While it is here, the other sees no end of input.
    writer: Mutex<Option<OwnedFd>>,
    is_blocked: AtomicBool,
    /// It has been blocked for long enough.
    waits: AtomicBool,
    has_ended: AtomicBool,
    must_end: AtomicBool,
}

impl Side {
    fn hang_up(&self) -> bool {
        self.writer.lock().is_ok_and(|mut writer| writer.take().is_some())
    }

    fn has_hung_up(&self) -> bool {
        self.writer.lock().is_ok_and(|writer| writer.is_none())
    }
}

#[derive(Default)]
struct Shared {
    sides: [Side; 2],
    interactor_was_first: AtomicBool,
    deadlock: std::sync::OnceLock<Instant>,
    /// When the submission was stopped at a limit.
    stopped: std::sync::OnceLock<Instant>,
    /// The submission wrote more than it may after the interactor's end.
    floods: AtomicBool,
    transcript: Mutex<Transcript>,
}

/// `accepts` says of the interactor's run whether the submission's own end still matters.
pub fn run(
    sandbox: &Sandbox,
    sides: [(&Launch, &RunRequest); 2],
    accepts: &(dyn Fn(&Run) -> bool + Sync),
    canceller: &Canceller,
) -> Result<Dialogue> {
    let (shared, is_recorded) = (&Shared::default(), sides[SUBMISSION].1.mode == RunMode::Recorded);
    let pipe = || {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC).map_err(std::io::Error::from)?;
        _ = fcntl_setpipe_size(&writer, PIPE_BYTES);
        std::io::Result::Ok((reader, writer))
    };
    let [submission, interactor] = thread::scope(|scope| {
        let started = (|| {
            let (mut directories, mut inputs) = ([RunDirectory::new()?, RunDirectory::new()?], Vec::new());
            for speaker in [SUBMISSION, INTERACTOR] {
                let (mut reader, writer) = pipe()?;
                directories[speaker].streams.write_to(writer.try_clone()?);
                // An interactor may close its output to say that there is no more.
                *shared.sides[speaker].writer.lock().ok().context("a thread broke down")? =
                    (speaker == SUBMISSION).then_some(writer);
                if is_recorded {
                    let (far_reader, far_writer) = pipe()?;
                    let near = std::mem::replace(&mut reader, far_reader);
                    spawn(scope, move || shared.relay(speaker, near.into(), far_writer.into()))?;
                }
                inputs.insert(0, reader);
            }
            let start = |(side, (directory, input)): (usize, (RunDirectory, OwnedFd))| {
                spawn(scope, move || {
                    let run = shared.follow(side, sandbox, sides[side], directory, &input, canceller);
                    shared.end(side, run.as_ref().ok(), accepts);
                    shared.drain(side, input.into(), sides[1 - side].1.limits.output_bytes);
                    run
                })
            };
            directories.into_iter().zip(inputs).enumerate().map(start).collect::<Result<Vec<_>>>()
        })();
        let threads = started.inspect_err(|_| (0..2).for_each(|side| shared.end(side, None, accepts)))?;
        let runs = Vec::from_iter(
            threads.into_iter().map(|thread| thread.join().ok().context("a thread broke down")?),
        );
        <[Result<Run>; 2]>::try_from(runs).ok().context("a side was not started")
    })?;
    Ok(Dialogue {
        submission: submission?,
        interactor: interactor?,
        interactor_was_first: shared.interactor_was_first.load(SeqCst),
        is_deadlock: shared.deadlock.get().is_some(),
        transcript: shared.transcript.lock().map(|mut kept| std::mem::take(&mut *kept)).unwrap_or_default(),
    })
}

fn spawn<'s, T: Send + 's>(
    scope: &'s Scope<'s, '_>,
    work: impl FnOnce() -> T + Send + 's,
) -> Result<thread::ScopedJoinHandle<'s, T>> {
    thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread; raise ulimit -u")
}

impl Shared {
    fn follow(
        &self,
        side: usize,
        sandbox: &Sandbox,
        (launch, request): (&Launch, &RunRequest),
        mut directory: RunDirectory,
        input: &OwnedFd,
        canceller: &Canceller,
    ) -> Result<Run> {
        directory.set_up(request)?;
        directory.streams.read_from(input.try_clone()?);
        let (own, other, mut quiet) =
            (&self.sides[side], &self.sides[1 - side], (Instant::now(), Duration::ZERO));
        let mut must_end = |living: &[Pid], monitor: &mut Monitor| {
            let (waiting, cpu) =
                (process::waiting(living), living.iter().map(|&pid| process::cpu(pid)).sum::<Duration>());
            let (noise, patience) = match waiting {
                Waiting::Surely => (Duration::ZERO, SURELY_WAITING),
                _ => (Duration::from_millis(15), LIKELY_WAITING),
            };
            if waiting == Waiting::No || cpu.abs_diff(quiet.1) > noise {
                quiet = (Instant::now(), cpu);
            }
            own.is_blocked.store(waiting != Waiting::No, SeqCst);
            own.waits.store(quiet.0.elapsed() > patience, SeqCst);
            let waits_for_work =
                waiting != Waiting::No && !other.is_blocked.load(SeqCst) && !other.has_ended.load(SeqCst);
            // A submission that writes on without reading could keep a slow interactor busy for ever.
            if waits_for_work
                && (side == INTERACTOR || rustix::io::ioctl_fionread(input).is_ok_and(|unread| unread == 0))
            {
                monitor.excuse_last_wait();
            }
            self.look(side, request.mode, monitor) || canceller.check().is_err()
        };
        let run = cold::run_in(directory, sandbox, launch, request, canceller, &mut must_end)?;
        canceller.check()?;
        Ok(run)
    }

    /// Returns whether the side must be ended.
    fn look(&self, side: usize, mode: RunMode, monitor: &mut Monitor) -> bool {
        let [submission, interactor] = &self.sides;
        if interactor.waits.load(SeqCst) && submission.has_ended.load(SeqCst) {
            submission.hang_up();
        }
        if self.stopped.get().is_some_and(|since| since.elapsed() > TIME_TO_CATCH_UP) {
            submission.hang_up();
            return true;
        }
        if self.sides.iter().all(|side| side.waits.load(SeqCst) && !side.has_ended.load(SeqCst)) {
            self.deadlock.get_or_init(Instant::now);
        }
        match self.deadlock.get() {
            Some(since)
                if side == SUBMISSION && (mode != RunMode::Recorded || since.elapsed() > TIME_TO_FLUSH) =>
            {
                monitor.note(Breach::Limit(Exceeded::Wall))
            }
            _ if side == SUBMISSION && self.floods.load(SeqCst) => {
                monitor.note(Breach::Limit(Exceeded::Output))
            }
            deadlock => {
                return self.sides[side].must_end.load(SeqCst) || side == INTERACTOR && deadlock.is_some();
            }
        }
        true
    }

    fn end(&self, side: usize, run: Option<&Run>, accepts: &dyn Fn(&Run) -> bool) {
        let (own, other) = (&self.sides[side], &self.sides[1 - side]);
        own.has_ended.store(true, SeqCst);
        if side == INTERACTOR {
            self.interactor_was_first.store(!other.has_hung_up(), SeqCst);
        } else if run.is_some_and(|run| run.exceeded.is_some()) {
            self.stopped.get_or_init(Instant::now);
        }
        let is_decided =
            run.is_none_or(|run| side == INTERACTOR && self.deadlock.get().is_none() && !accepts(run));
        other.must_end.fetch_or(is_decided, SeqCst);
        // A submission that has failed may have been rejected before that, so the interactor first works off what it has.
        if side == INTERACTOR || run.is_none_or(Run::succeeded) || other.has_ended.load(SeqCst) {
            own.hang_up();
        }
        if other.has_ended.load(SeqCst) {
            other.hang_up();
        }
    }

    /// Takes what is still written to a side that has ended, so that the other never blocks.
    fn drain(&self, side: usize, input: File, most: u64) {
        let is_flood =
            std::io::copy(&mut (&input).take(most + 1), &mut std::io::sink()).is_ok_and(|bytes| bytes > most);
        self.floods.fetch_or(is_flood && side == INTERACTOR, SeqCst);
        _ = std::io::copy(&mut &input, &mut std::io::sink());
    }

    fn relay(&self, side: usize, mut from: File, mut to: File) {
        let (speaker, mut buffer) = ([Speaker::Submission, Speaker::Interactor][side], vec![0; 64 << 10]);
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if let Ok(mut transcript) = self.transcript.lock() {
                match self.deadlock.get() {
                    None => transcript.add(speaker, &buffer[..length]),
                    Some(_) if side == SUBMISSION && transcript.unflushed.is_empty() => {
                        transcript.unflushed = buffer[..length.min(200)].to_vec()
                    }
                    Some(_) => {}
                }
            }
            _ = to.write_all(&buffer[..length]);
        }
    }
}
