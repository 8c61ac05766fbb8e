//! Runs one program at a time.

use std::fs;
use std::io::{Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, PidfdFlags, Signal, kill_process_group, pidfd_open};

use super::{Canceller, Exceeded, Exit, Launch, Request, Run, Sandbox};

/// Runs one program at a time.
pub struct Executor {
    canceller: Canceller,
}

impl Executor {
    pub fn new(_sandbox: &Sandbox) -> Result<Self> {
        Ok(Self { canceller: Canceller::new()? })
    }

    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }

    pub fn run(&mut self, launch: &Launch, request: &Request) -> Result<Run> {
        self.canceller.check()?;
        let scratch = tempfile::tempdir()?;
        for (name, bytes) in request.files {
            let path = scratch.path().join(name);
            if name.ends_with('/') {
                fs::create_dir_all(path)?;
            } else {
                fs::create_dir_all(path.parent().unwrap_or(&path))?;
                fs::write(path, bytes)?;
            }
        }
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(request.stdin)?;
        stdin.rewind()?;
        let started = Instant::now();
        let child = Command::new(&launch.executable)
            .args(&launch.args)
            .args(request.args)
            .env_clear()
            .envs([("PATH", "/usr/local/bin:/usr/bin:/bin"), ("LANG", "C.UTF-8")])
            .envs([("HOME", scratch.path()), ("TMPDIR", scratch.path())])
            .envs(launch.env.iter().cloned())
            .current_dir(&scratch)
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .process_group(0)
            .spawn()
            .with_context(|| format!("cannot start {}", launch.executable.display()))?;
        let pid = Pid::from_child(&child);
        let pidfd = pidfd_open(pid, PidfdFlags::empty())?;
        let limits = request.limits;
        let tick = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
        while poll(&mut [PollFd::new(&pidfd, PollFlags::IN)], Some(&tick)) != Ok(1)
            && started.elapsed() < limits.wall()
            && stdout.metadata()?.len() <= limits.output_bytes
            && self.canceller.check().is_ok()
        {}
        let _ = kill_process_group(pid, Signal::KILL);
        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`, and the pointers are to live values.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage);
            usage
        };
        self.canceller.check()?;
        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let (cpu, wall) = (time(usage.ru_utime) + time(usage.ru_stime), started.elapsed());
        let read = |mut file: &fs::File, cap: u64| -> Result<Vec<u8>> {
            let mut bytes = Vec::new();
            file.rewind()?;
            file.take(cap).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        let exceeded = [
            (stdout.metadata()?.len() > limits.output_bytes, Exceeded::Output),
            (usage.ru_maxrss as u64 * 1024 > limits.memory_bytes, Exceeded::Memory),
            (cpu > limits.cpu, Exceeded::Cpu),
            (wall >= limits.wall(), Exceeded::Wall),
        ];
        Ok(Run {
            exit: if libc::WIFEXITED(status) {
                Exit::Code(libc::WEXITSTATUS(status))
            } else {
                Exit::Signal(libc::WTERMSIG(status))
            },
            exceeded: exceeded.iter().find(|broken| broken.0).map(|broken| broken.1),
            cpu,
            wall,
            peak_kib: usage.ru_maxrss as u64,
            stdout: read(&stdout, limits.output_bytes)?,
            stderr: read(&stderr, 65536)?,
            stderr_dropped: stderr.metadata()?.len().saturating_sub(65536),
            collected: request.collect.iter().map(|name| fs::read(scratch.path().join(name)).ok()).collect(),
            forked: false,
        })
    }
}
