//! One fork server: started once, then let through the gate once for each run.

use std::ffi::OsString;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::net::{RecvFlags, SendFlags, recv, send};

use super::processes::ServerProcesses;
use super::server_launch::{Reuse, ServerLaunch};
use crate::error::{Context, Result, ensure};
use crate::exec::cancel::Canceller;
use crate::exec::launcher::{self, Hooks, Launcher};
use crate::exec::monitor::{Monitor, RunDirectory};
use crate::exec::run::{Launch, Limits, Run, RunRequest};
use crate::exec::sandbox::{Sandbox, ServerPermit};
use crate::exec::{gate, process};

/// Any error but `Stopped` from here means only that exec must be used instead.
pub struct Server {
    // The processes go first, so that nothing is still writing when the directory is cleared away.
    family: ServerProcesses,
    directory: RunDirectory,
    /// The two ends of the socket that carries each run's arguments.
    channel: OwnedFd,
    far_end: OwnedFd,
    /// What starting took, which each run by exec would have taken too.
    start_up: StartUp,
    _permit: ServerPermit,
}

struct StartUp {
    cpu: Duration,
    resident_kib: u64,
    stderr: Vec<u8>,
}

impl Server {
    pub fn start(
        sandbox: &Sandbox,
        permit: ServerPermit,
        launch: &Launch,
        reuse: Reuse,
        request: &RunRequest,
        canceller: &Canceller,
    ) -> Result<Self> {
        let server_launch =
            ServerLaunch::of(launch, request.args.len(), reuse).context("it cannot be served")?;
        let mut directory = RunDirectory::new()?;
        directory.streams.feed(b"\n")?;
        let (channel, far_end) = launcher::message_pair()?;
        let hooks = Hooks {
            is_server: true,
            forks_runs: reuse == Reuse::Fork,
            gate: if reuse == Reuse::Fork { gate::filter() } else { gate::rewinding_filter() },
            channel: (!request.args.is_empty()).then(|| far_end.as_fd()),
            preload: server_launch.needs_library,
        };
        let launcher = Launcher::start(
            sandbox,
            &server_launch.launch,
            request.args,
            &request.limits,
            &directory,
            hooks,
        )?;
        let mut family = ServerProcesses::meet(launcher, reuse)?;
        let idle = RunRequest { limits: request.limits, ..RunRequest::default() };
        family.await_first_fork(&mut Monitor::new(&mut directory, &idle, canceller))?;

        ensure!(
            !directory.streams.were_used() && directory.scratch.is_untouched(),
            "it began its work before the fork"
        );
        directory.streams.drain();
        let resident_kib = process::sample(family.server()).peak_kib;
        let start_up = StartUp { cpu: family.cpu(), resident_kib, stderr: directory.streams.take_stderr().0 };
        Ok(Self { family, directory, channel, far_end, start_up, _permit: permit })
    }

    /// Whether its own CPU time is nearing the kernel's limit, which it has so that its children do.
    pub fn needs_restart(&self, limits: &Limits) -> bool {
        self.family.cpu() + Duration::from_millis(500) > launcher::cpu_backstop(limits)
    }

    /// `None` if the run came so near the memory limit that only exec can tell which side it is on.
    pub fn run(
        &mut self,
        request: &RunRequest,
        arguments: &[u8],
        canceller: &Canceller,
    ) -> Result<Option<Run>> {
        self.directory.set_up(request)?;
        self.directory.streams.append_stderr(&self.start_up.stderr);
        if !arguments.is_empty() {
            send(&self.channel, arguments, SendFlags::NOSIGNAL | SendFlags::DONTWAIT)?;
        }
        let mut watch = Monitor::new(&mut self.directory, request, canceller);
        let (mut termination, stopped) = self.family.run(&mut watch, self.start_up.cpu)?;
        termination.cpu += self.start_up.cpu;
        termination.peak_kib = termination.peak_kib.max(self.start_up.resident_kib);
        let run = watch.finish(termination)?;
        if !arguments.is_empty() && (stopped.is_some() || !run.succeeded()) {
            self.take_back_arguments();
        }
        if let Some(why) = stopped {
            return Err(why.into());
        }
        // A child maps the program's pages anew, and so may lack some that a run by exec would hold.
        let at_most = (run.peak_kib + self.start_up.resident_kib) * 1024;
        let is_near = run.exceeded.is_none() && at_most > request.limits.memory_bytes;
        Ok((!is_near).then_some(Run { forked: true, ..run }))
    }

    /// A child that was killed early has left its arguments unread, and the next must not get them.
    fn take_back_arguments(&self) {
        let _ = recv(&self.far_end, &mut [0; 1], RecvFlags::DONTWAIT);
    }
}

/// A run's arguments as the server reads them, unless they are too long for it or not fit for exec either.
pub fn encode(args: &[OsString]) -> Option<Vec<u8>> {
    const MOST_BYTES: usize = 4096;
    let mut bytes = Vec::new();
    for arg in args.iter().map(|arg| arg.as_encoded_bytes()) {
        if arg.contains(&0) {
            return None;
        }
        bytes.extend(arg.iter().chain(&[0]));
    }
    (bytes.len() <= MOST_BYTES).then_some(bytes)
}
