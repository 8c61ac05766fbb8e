//! A confined JVM that stays for many runs, and loads the program's classes anew for each. A JVM cannot be forked.
//!
//! Only a quick run that ends cleanly counts. Any other is left to a run by exec.

use std::fs::File;
use std::io::{Read, Write};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::OFlags;
use rustix::pipe::{PipeFlags, fcntl_setpipe_size, pipe_with};
use rustix::process::Pid;

use super::launcher::{Hooks, Launcher, LauncherEvent};
use super::monitor::RunDirectory;
use super::run::{Exit, Launch, Limits, Run, RunMode, RunRequest, Start};
use super::sandbox::{Sandbox, ServerPermit};
use crate::error::{Context, Result, bail, ensure};
use crate::exec::process;

pub const SOURCE: &str = include_str!("native/Resident.java");

const MOST_MACHINES: usize = 4;
/// Starting one costs as much as a few runs by exec.
const RUNS_BEFORE_START: u64 = 3;
/// Half of the pipe, so that writing a request never blocks.
const MOST_INPUT: usize = 512 << 10;
/// A warm library is faster than a fresh one, so a run counts only if it takes this small share of the limit.
const SHARE_OF_LIMIT: u32 = 10;
const LEAST_LIMIT: Duration = Duration::from_millis(500);
const TIME_TO_START: Duration = Duration::from_secs(3);
/// It holds for all the runs of one machine together.
const LIFE_CPU: Duration = Duration::from_secs(300);

/// One executor's machines, the last used last.
#[derive(Default)]
pub struct Residents(Vec<Slot>);

struct Slot {
    launch: Launch,
    machine: Option<Machine>,
    /// How many runs go by exec before it is tried again.
    pause: u64,
    /// The pause after the next failure. It doubles with each, and wears off with good runs.
    next_pause: u64,
}

struct Machine {
    _launcher: Launcher,
    directory: RunDirectory,
    pid: Pid,
    requests: File,
    replies: File,
    _permit: ServerPermit,
}

impl Residents {
    /// `None` if the run must go by exec.
    pub fn run(&mut self, sandbox: &Sandbox, launch: &Launch, request: &RunRequest) -> Option<Run> {
        let is_plain =
            request.files.is_empty() && request.collect.is_empty() && request.stdin.len() <= MOST_INPUT;
        if !is_plain || request.limits.cpu < LEAST_LIMIT {
            return None;
        }
        let known = self.0.iter().position(|slot| slot.launch == *launch).map(|index| self.0.remove(index));
        if self.0.len() == MOST_MACHINES {
            self.0.remove(0);
        }
        let slot = self.0.push_mut(known.unwrap_or_else(|| Slot {
            launch: launch.clone(),
            machine: None,
            pause: RUNS_BEFORE_START,
            next_pause: RUNS_BEFORE_START,
        }));
        if request.mode == RunMode::NewServer {
            slot.machine = None;
        } else if slot.pause > 0 {
            slot.pause -= 1;
            return None;
        }
        let machine = slot.machine.take().map_or_else(|| Machine::start(sandbox, launch, request), Ok);
        match machine.and_then(|mut machine| Ok((machine.run(request)?, machine))) {
            Ok((run, machine)) => {
                (slot.machine, slot.next_pause) =
                    (Some(machine), (slot.next_pause - 1).max(RUNS_BEFORE_START));
                run
            }
            Err(_) => {
                (slot.pause, slot.next_pause) = (slot.next_pause, slot.next_pause.saturating_mul(2));
                None
            }
        }
    }
}

impl Machine {
    fn start(sandbox: &Sandbox, launch: &Launch, request: &RunRequest) -> Result<Self> {
        let Start::Java { resident } = &launch.start else { bail!("it is not Java") };
        let permit = sandbox.server_permit().context("there is no room for a server")?;
        let mut launch = Launch { processes: 1, ..launch.clone() };
        let at = launch.args.len() - 3;
        launch.args.splice(
            at..=at,
            ["-XX:TieredStopAtLevel=1".into(), "-cp".into(), resident.into(), "Resident".into()],
        );
        launch.readable.push(resident.clone());

        let ((stdin, requests), (replies, stdout)) =
            (pipe_with(PipeFlags::CLOEXEC)?, pipe_with(PipeFlags::CLOEXEC)?);
        fcntl_setpipe_size(&requests, 2 * MOST_INPUT)?;
        rustix::fs::fcntl_setfl(&requests, OFlags::NONBLOCK)?;
        let mut directory = RunDirectory::new()?;
        directory.streams.read_from(stdin);
        directory.streams.write_to(stdout);
        let limits = Limits { cpu: LIFE_CPU, ..request.limits };
        let launcher = Launcher::start(sandbox, &launch, &[], &limits, &directory, Hooks::default())?;
        let LauncherEvent::Born(pid) = launcher.event()? else { bail!("it did not start") };
        let mut machine = Self {
            _launcher: launcher,
            directory,
            pid,
            requests: requests.into(),
            replies: replies.into(),
            _permit: permit,
        };
        ensure!(
            machine.read(1, Instant::now() + TIME_TO_START)? == [1],
            "the program uses what cannot be reset"
        );
        Ok(machine)
    }

    /// `None` if the program failed, and the machine is still fit for use.
    fn run(&mut self, request: &RunRequest) -> Result<Option<Run>> {
        let mut message = (request.args.len() as u32).to_be_bytes().to_vec();
        for part in request.args.iter().map(|arg| arg.as_encoded_bytes()).chain([request.stdin]) {
            message.extend((part.len() as u32).to_be_bytes());
            message.extend(part);
        }
        let started = Instant::now();
        let deadline = started + (request.limits.cpu / SHARE_OF_LIMIT).min(Duration::from_millis(300));
        self.requests.write_all(&message)?;
        let length = self.read(4, deadline)?.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte));
        if length == u32::MAX {
            return Ok(None);
        }
        ensure!(u64::from(length) <= request.limits.output_bytes, "it printed too much");
        let (stdout, wall) = (self.read(length as usize, deadline)?, started.elapsed());
        let peak_kib = process::sample(self.pid).resident_kib;
        ensure!(
            peak_kib * 1024 <= request.limits.memory_bytes && self.directory.scratch.is_untouched(),
            "it is spent"
        );
        Ok(Some(Run {
            exit: Exit::Code(0),
            exceeded: None,
            cpu: wall,
            wall,
            peak_kib,
            stdout,
            stderr: Vec::new(),
            stderr_dropped: 0,
            collected: Vec::new(),
            created: Vec::new(),
            missing_files: Vec::new(),
            read_stdin: true,
            forked: true,
        }))
    }

    fn read(&mut self, length: usize, deadline: Instant) -> Result<Vec<u8>> {
        let (mut bytes, mut filled) = (vec![0; length], 0);
        while filled < length {
            let patience = Timespec::try_from(deadline.saturating_duration_since(Instant::now()))?;
            let ready = poll(&mut [PollFd::new(&self.replies, PollFlags::IN)], Some(&patience))?;
            ensure!(ready > 0 && Instant::now() < deadline, "it took too long");
            filled += self.replies.read(&mut bytes[filled..])?;
        }
        Ok(bytes)
    }
}
