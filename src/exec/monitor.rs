//! Holding one run to its limits, however it was started.

use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::cancel::Canceller;
use super::process::{self, Termination};
use super::run::{Exceeded, Exit, Limits, Run, RunMode, RunRequest};
use super::scratch::Scratch;
use super::streams::Streams;
use super::{interrupt, machine};
use crate::error::{Result, Stopped, ensure};

/// How often a run is looked at. Most are over before the first look.
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// Files cost more to count, and fill more slowly.
const LOOKS_PER_AUDIT: u32 = 5;
/// A longer gap between two looks means that the judge was suspended, which is not the program's doing.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// Output is left alone this long at the start and after a trickle, or each line would wake the judge.
const OUTPUT_PAUSE: Duration = Duration::from_millis(1);
const OUTPUT_TRICKLE: usize = 16 << 10;
const MOST_THREADS: u64 = 1024;

/// What a program has around it.
#[derive(Debug)]
pub struct RunDirectory {
    pub scratch: Scratch,
    pub streams: Streams,
}

impl RunDirectory {
    pub fn new() -> Result<Self> {
        Ok(Self { scratch: Scratch::create()?, streams: Streams::new()? })
    }

    pub fn set_up(&mut self, request: &RunRequest) -> Result<()> {
        self.scratch.write_files(request.files)?;
        self.streams.set_output_limit(request.limits.output_bytes);
        Ok(match request.seed {
            Some(seed) => self.streams.feed_seed(seed),
            None if request.mode == RunMode::Piped => self.streams.feed_by_pipe(request.stdin),
            None => self.streams.feed(request.stdin),
        }?)
    }
}

/// Why a run was ended early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Breach {
    Limit(Exceeded),
    Files,
    Threads,
    Processes,
}

/// Why `Monitor::wait` returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wake {
    /// The descriptor at this index is ready.
    Ready(usize),
    /// It is time to call `Monitor::look`.
    Look,
    /// The run is no longer wanted.
    Stopped(Stopped),
}

pub struct Monitor<'a> {
    directory: &'a mut RunDirectory,
    request: &'a RunRequest<'a>,
    canceller: &'a Canceller,
    started: Instant,
    last_look: Instant,
    looks: u32,
    /// Time since the start, without the judge's own absences.
    waited: Duration,
    output_paused_until: Option<Instant>,
    peak_kib: u64,
    /// Whether the canceller has been heard. From then on, only the program's end is waited for.
    stopped: bool,
    breach: Option<Breach>,
}

impl<'a> Monitor<'a> {
    pub fn new(directory: &'a mut RunDirectory, request: &'a RunRequest, canceller: &'a Canceller) -> Self {
        let now = Instant::now();
        Self {
            directory,
            request,
            canceller,
            started: now,
            last_look: now,
            looks: 0,
            waited: Duration::ZERO,
            output_paused_until: Some(now + OUTPUT_PAUSE),
            peak_kib: 0,
            stopped: false,
            breach: None,
        }
    }

    /// Waits for one of `sources`, and keeps the output flowing meanwhile.
    pub fn wait(&mut self, sources: [BorrowedFd; 2]) -> Result<Wake> {
        loop {
            let now = Instant::now();
            if now >= self.last_look + LOOK_EVERY {
                self.waited += (now - self.last_look).min(LONGEST_GAP);
                self.last_look = now;
                return Ok(Wake::Look);
            }
            self.output_paused_until.take_if(|until| *until <= now);
            let until = self.output_paused_until.unwrap_or(self.last_look + LOOK_EVERY);
            let [first, second, stdout, stderr, cancelled, interrupted] = self.poll(sources, until - now)?;
            if (stdout || stderr) && self.directory.streams.read_output() < OUTPUT_TRICKLE {
                self.output_paused_until = Some(Instant::now() + OUTPUT_PAUSE);
            }
            if cancelled || interrupted {
                self.canceller.clear_wakeup();
                if let Err(why) = self.canceller.check() {
                    self.stopped = true;
                    return Ok(Wake::Stopped(why));
                }
            }
            if first || second {
                return Ok(Wake::Ready(usize::from(!first)));
            }
        }
    }

    fn poll(&self, [first, second]: [BorrowedFd; 2], patience: Duration) -> Result<[bool; 6]> {
        let [stdout, stderr] = self.directory.streams.readers();
        let wakeup = self.canceller.wakeup();
        let wanted = [
            (first, true),
            (second, true),
            (stdout, self.output_paused_until.is_none()),
            (stderr, self.output_paused_until.is_none()),
            (wakeup, !self.stopped),
            (interrupt::wakeup().unwrap_or(wakeup), !self.stopped),
        ];
        let mut fds = wanted.map(|(fd, on)| {
            PollFd::from_borrowed_fd(fd, if on { PollFlags::IN } else { PollFlags::empty() })
        });
        match poll(&mut fds, Some(&Timespec::try_from(patience)?)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => Ok(fds.map(|fd| !fd.revents().is_empty())),
            Err(error) => Err(error.into()),
        }
    }

    /// The time since the last look was another program's.
    pub fn excuse_last_wait(&mut self) {
        self.waited = self.waited.saturating_sub(LOOK_EVERY);
    }

    /// The first breach is the one that counts.
    pub fn note(&mut self, breach: Breach) {
        self.breach.get_or_insert(breach);
    }

    /// Measures the live processes; `spent` is CPU time besides theirs. Returns whether the run must end.
    pub fn look(&mut self, pids: &[Pid], spent: Duration) -> Result<bool> {
        if self.breach.is_none() {
            self.looks += 1;
            self.breach = self.find_breach(pids, spent)?;
        }
        Ok(self.breach.is_some())
    }

    fn find_breach(&mut self, pids: &[Pid], spent: Duration) -> Result<Option<Breach>> {
        let limits = self.request.limits;
        let samples: Vec<_> = pids.iter().map(|&pid| process::sample(pid)).collect();
        let mut resident_kib: u64 = samples.iter().map(|sample| sample.resident_kib).sum();
        if pids.len() > 1 && resident_kib > limits.memory_bytes / 1024 {
            resident_kib = pids.iter().map(|&pid| process::own_share_kib(pid)).sum();
        }
        self.peak_kib =
            samples.iter().map(|sample| sample.peak_kib).fold(resident_kib.max(self.peak_kib), u64::max);
        let held = (resident_kib + samples.iter().map(|sample| sample.other_kib).sum::<u64>()) * 1024;
        let cpu = spent + pids.iter().map(|&pid| process::cpu(pid)).sum();

        Ok(if self.has_written_too_much() {
            Some(Breach::Limit(Exceeded::Output))
        } else if self.peak_kib * 1024 > limits.memory_bytes || held > with_slack(limits.memory_bytes) {
            Some(Breach::Limit(Exceeded::Memory))
        } else if cpu > limits.cpu {
            Some(Breach::Limit(Exceeded::Cpu))
        } else if samples.iter().map(|sample| sample.threads).sum::<u64>() > MOST_THREADS {
            Some(Breach::Threads)
        } else if self.has_idled_too_long(pids) {
            Some(Breach::Limit(Exceeded::Wall))
        } else if self.looks.is_multiple_of(LOOKS_PER_AUDIT) {
            self.audit(pids)?
        } else {
            None
        })
    }

    fn has_written_too_much(&self) -> bool {
        let files = self.request.collect.iter().map(|name| self.directory.scratch.length_of(name));
        files
            .chain([self.directory.streams.stdout_length()])
            .any(|length| length > self.request.limits.output_bytes)
    }

    /// Time spent waiting for a core does not count, up to a point.
    fn has_idled_too_long(&self, pids: &[Pid]) -> bool {
        let backstop = self.request.limits.wall();
        let starved = || pids.iter().map(|&pid| process::time_starved(pid)).sum::<Duration>();
        self.waited > backstop && self.waited > backstop + starved().min(backstop * 30)
    }

    /// Looks for memory that is not resident: in files, named or not, and in shared mappings.
    fn audit(&self, pids: &[Pid]) -> Result<Option<Breach>> {
        let limit = self.request.limits.memory_bytes;
        if pids.iter().any(|&pid| process::has_shared_beyond(pid, limit)) {
            return Ok(Some(Breach::Limit(Exceeded::Memory)));
        }
        let stdin = self.directory.streams.stdin_inode()?;
        let nameless = pids.iter().map(|&pid| process::nameless_file_bytes(pid, stdin)).sum();
        Ok(self.files_are_too_large(nameless).then_some(Breach::Files))
    }

    fn files_are_too_large(&self, nameless_bytes: u64) -> bool {
        let supplied: u64 = self.request.files.iter().map(|file| file.1.len() as u64).sum();
        let allowed =
            self.request.limits.memory_bytes.max(self.request.limits.output_bytes).saturating_add(supplied);
        self.directory.scratch.bytes(allowed).saturating_add(nameless_bytes) > allowed
    }

    /// Once the program is gone: the facts of the run. The directory is left ready for another.
    pub fn finish(mut self, termination: Termination) -> Result<Run> {
        let limits = self.request.limits;
        let touched = !self.directory.scratch.is_untouched();
        self.directory.streams.drain();
        let peak_kib = self.peak_kib.max(termination.peak_kib);
        // A limit may be broken between two looks.
        let late = [
            (self.has_written_too_much(), Breach::Limit(Exceeded::Output)),
            (peak_kib * 1024 > limits.memory_bytes, Breach::Limit(Exceeded::Memory)),
            (termination.cpu > limits.cpu, Breach::Limit(Exceeded::Cpu)),
            (
                touched && self.files_are_too_large(0)
                    || termination.exit == Exit::Signal(libc::SIGXFSZ) && machine::allows_file_bytes(&limits),
                Breach::Files,
            ),
        ];
        let breach = self.breach.or(late.iter().find(|broken| broken.0).map(|broken| broken.1));
        let exceeded = breach.and_then(|breach| self.explain(breach));
        // Whether it exited just before the kill is a race, which must not show.
        let exit = if breach.is_some() { Exit::Signal(libc::SIGKILL) } else { termination.exit };

        let RunDirectory { scratch, streams } = self.directory;
        let collected = self.request.collect.iter().map(|name| scratch.fetch(name, limits.output_bytes));
        let collected = collected.collect::<Result<_, _>>()?;
        let mut created = Vec::new();
        if let Some(folder) = self.request.collect_folder {
            created = scratch.fetch_folder(folder, limits.output_bytes)?;
        } else if touched && self.request.collect_created {
            created = scratch.fetch_others(self.request.files, limits.output_bytes.saturating_add(1))?;
        }
        let lacked_room = breach.is_none() && (touched || exit != Exit::Code(0)) && scratch.disk_is_full();
        if touched {
            scratch.empty()?;
        }
        let (stdout, read_stdin) = (streams.take_stdout(), streams.stdin_was_read());
        ensure!(
            !lacked_room,
            "the disk of {} is full; free some space, or set TMPDIR to another",
            std::env::temp_dir().display()
        );
        // An idle server should not hold on to a large test.
        if self.request.stdin.len() as u64 > Limits::MIB && self.request.mode != RunMode::Piped {
            streams.feed(&[])?;
        }
        let (stderr, stderr_dropped) = streams.take_stderr();
        let (cpu, wall) = (termination.cpu, self.started.elapsed());
        Ok(Run {
            exit,
            exceeded,
            cpu,
            wall,
            peak_kib,
            stdout,
            stderr,
            stderr_dropped,
            collected,
            created,
            missing_files: Vec::new(),
            read_stdin,
            forked: false,
        })
    }

    /// Adds to stderr what the verdict alone would not tell.
    fn explain(&mut self, breach: Breach) -> Option<Exceeded> {
        let (exceeded, reason) = match breach {
            Breach::Limit(limit) => return Some(limit),
            Breach::Files => (Some(Exceeded::Memory), "its files outgrew the memory limit".to_owned()),
            Breach::Threads => (None, format!("it had more than {MOST_THREADS} threads")),
            Breach::Processes => (None, "it had more processes than it is allowed".to_owned()),
        };
        self.directory
            .streams
            .append_stderr(format!("\ncountercase stopped the program: {reason}\n").as_bytes());
        exceeded
    }
}

/// Any program has page tables, and they must not tip one that is within the limit over it.
fn with_slack(bytes: u64) -> u64 {
    bytes.saturating_add(bytes / 16).saturating_add(Limits::MIB)
}
