//! A fork server's process and its child of the moment, steered through the gate.

use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::process::{Pid, PidfdFlags, Signal, kill_process, kill_process_group, pidfd_open};

use super::server_launch::Reuse;
use crate::error::{Context, Result, Stopped, bail, ensure};
use crate::exec::gate::{Gate, InterceptedCall, Notification};
use crate::exec::launcher::{Launcher, LauncherEvent};
use crate::exec::monitor::{Monitor, Wake};
use crate::exec::process::{self, Termination};
use crate::exec::run::Exit;

/// A server that takes longer over one fork is doing work that should count against a run.
const LONGEST_FORK: Duration = Duration::from_millis(50);
/// After this many looks at a run that should be over, the server is given up.
const MOST_KILLS: u32 = 100;
/// A run that takes longer, or that waits for so many looks, gains little from rewinding.
const LONGEST_REWOUND_RUN: Duration = Duration::from_millis(5);
const MOST_WAKES: u32 = 20;

/// Both are children of the judge.
pub struct ServerProcesses {
    reuse: Reuse,
    group: ProcessGroup,
    gate: Gate,
    /// Readable once the server has died.
    server_end: OwnedFd,
    /// The call with which it waits to begin the next run.
    held_call: Option<Notification>,
    /// The server's CPU time when it came to the gate.
    cpu: Duration,
}

/// A process group that is killed and reaped on drop, or by the launcher if the judge dies.
struct ProcessGroup {
    leader: Pid,
    launcher: Option<Launcher>,
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // The leader's id is safe to use, for the launcher too, until it is reaped.
        drop(self.launcher.take());
        let _ = kill_process(self.leader, Signal::KILL);
        let _ = kill_process_group(self.leader, Signal::KILL);
        let _ = process::reap(self.leader.as_raw_pid());
        while process::reap(-self.leader.as_raw_pid()).is_ok() {}
    }
}

impl ServerProcesses {
    pub fn meet(launcher: Launcher, reuse: Reuse) -> Result<Self> {
        let LauncherEvent::Born(leader) = launcher.event()? else { bail!("it was not started") };
        let mut group = ProcessGroup { leader, launcher: None };
        let launcher = group.launcher.insert(launcher);
        let server_end = pidfd_open(leader, PidfdFlags::empty())?;
        let LauncherEvent::Gate(listener) = launcher.event()? else { bail!("it has no gate") };
        Ok(Self { reuse, group, gate: Gate::new(listener), server_end, held_call: None, cpu: Duration::ZERO })
    }

    pub fn server(&self) -> Pid {
        self.group.leader
    }

    /// All that the server itself has used.
    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    /// The next call at the gate, or `None` after a wake for another reason.
    fn next_call(&self, wake: Wake) -> Result<Option<Notification>> {
        match wake {
            Wake::Ready(0) => bail!("the server has died"),
            Wake::Ready(_) => Ok(self.gate.receive()?),
            Wake::Look | Wake::Stopped(_) => Ok(None),
        }
    }

    fn wait(&self, watch: &mut Monitor) -> Result<Wake> {
        watch.wait([self.server_end.as_fd(), self.gate.as_fd()])
    }

    pub fn await_first_fork(&mut self, watch: &mut Monitor) -> Result<()> {
        let mut has_execed = false;
        loop {
            let wake = self.wait(watch)?;
            match (wake, self.next_call(wake)?) {
                (Wake::Stopped(why), _) => return Err(why.into()),
                (Wake::Look, _) => {
                    ensure!(!watch.look(&[self.group.leader], Duration::ZERO)?, "it broke a limit")
                }
                (_, Some(call)) if call.call_kind == InterceptedCall::Exec && !has_execed => {
                    has_execed = self.gate.allow(call)?
                }
                (_, Some(call))
                    if (self.reuse, call.call_kind) == (Reuse::Rewind, InterceptedCall::Local) =>
                {
                    _ = self.gate.allow(call)?
                }
                (_, Some(call)) => return self.hold(call, Duration::MAX),
                (_, None) => {}
            }
        }
    }

    /// Keeps the server at the gate, having checked how long it took to get there.
    fn hold(&mut self, call: Notification, longest: Duration) -> Result<()> {
        let is_ready = match call.call_kind {
            InterceptedCall::ForkForRun { .. } => self.reuse == Reuse::Fork,
            InterceptedCall::Rewound { .. } => self.reuse == Reuse::Rewind,
            _ => false,
        };
        ensure!(is_ready, "the server does more than serve");
        let before = std::mem::replace(&mut self.cpu, process::cpu(self.group.leader));
        ensure!(self.cpu.saturating_sub(before) <= longest, "the server is doing the program's work");
        self.held_call = Some(call);
        Ok(())
    }

    /// Makes one run. Also returns why it was killed, if it was no longer wanted.
    pub fn run(&mut self, watch: &mut Monitor, spent: Duration) -> Result<(Termination, Option<Stopped>)> {
        let call = self.held_call.take().context("the server is not ready")?;
        ensure!(self.gate.allow(call)?, "the server has left the gate");
        match self.reuse {
            Reuse::Fork => self.follow_child(watch, spent),
            Reuse::Rewind => self.await_rewinding(watch),
        }
    }

    /// The run is too brief to break a limit, and so to be worth killing.
    fn await_rewinding(&mut self, watch: &mut Monitor) -> Result<(Termination, Option<Stopped>)> {
        let (cpu_before, mut stopped) = (self.cpu, None);
        for _ in 0..MOST_WAKES {
            let wake = self.wait(watch)?;
            match (wake, self.next_call(wake)?) {
                (_, Some(call)) => {
                    let InterceptedCall::Rewound { status } = call.call_kind else { break };
                    self.hold(call, LONGEST_FORK)?;
                    let cpu = self.cpu.saturating_sub(cpu_before);
                    return Ok((Termination { exit: Exit::Code(status), cpu, peak_kib: 0 }, stopped));
                }
                (Wake::Stopped(why), _) => stopped = Some(why),
                _ if process::cpu(self.server()) > cpu_before + LONGEST_REWOUND_RUN => break,
                _ => {}
            }
        }
        bail!("the run needs a process of its own")
    }

    fn follow_child(
        &mut self,
        watch: &mut Monitor,
        spent: Duration,
    ) -> Result<(Termination, Option<Stopped>)> {
        let (mut child, cpu_before) = (Child::default(), self.cpu);
        // The server wakes when the child's first thread exits, and others may go on after that.
        while self.held_call.is_none() || child.end.is_some() {
            let wake = match (&self.held_call, &child.end) {
                (Some(_), Some(end)) => match watch.wait([end.as_fd(), self.gate.as_fd()])? {
                    Wake::Ready(0) => break,
                    other => other,
                },
                _ => self.wait(watch)?,
            };
            match (wake, self.next_call(wake)?) {
                (_, Some(call)) if call.thread == Some(self.group.leader) => self.hold(call, LONGEST_FORK)?,
                (_, Some(call)) => self.vet(call, &mut child)?,
                (Wake::Ready(_), None) => {}
                (Wake::Stopped(why), _) => {
                    child.stopped = Some(why);
                    self.look(watch, &mut child, spent)?;
                }
                (Wake::Look, _) => self.look(watch, &mut child, spent)?,
            }
        }
        let mut termination =
            process::reap(self.last_child().context("the server made no child")?.as_raw_pid())?;
        termination.cpu += self.cpu.saturating_sub(cpu_before);
        Ok((termination, child.stopped))
    }

    /// The server's claim can be checked, since the group has no other member.
    fn last_child(&self) -> Option<Pid> {
        let InterceptedCall::ForkForRun { last_child: claimed @ 1.. } = self.held_call?.call_kind else {
            return None;
        };
        Pid::from_raw(claimed).filter(|&pid| process::follows(pid, self.server()))
    }

    /// A child may do what touches only itself. Anything else is for a run by exec to allow or refuse.
    fn vet(&self, call: Notification, child: &mut Child) -> Result<()> {
        // Its first call comes before it has a second thread, so the thread's id is its own.
        let pid = *child.pid.get_or_insert(call.thread.context("the caller is unknown")?);
        match call.call_kind {
            InterceptedCall::StartThread if child.end.is_none() => {
                child.end = Some(pidfd_open(pid, PidfdFlags::empty())?)
            }
            InterceptedCall::StartThread | InterceptedCall::SetTimer => {}
            InterceptedCall::Signal(target) if target == pid.as_raw_pid() => {}
            _ => bail!("the program reaches beyond its own process"),
        }
        self.gate.allow(call)?;
        Ok(())
    }

    fn look(&self, watch: &mut Monitor, child: &mut Child, spent: Duration) -> Result<()> {
        let server = self.group.leader;
        ensure!(process::cpu(server) <= self.cpu + LONGEST_FORK, "the server is doing the program's work");
        child.pid = child.pid.or_else(|| process::followers_of(server).next());
        if watch.look(&[child.pid.unwrap_or(server)], spent)? || child.stopped.is_some() {
            child.kills += 1;
            ensure!(child.kills < MOST_KILLS, "the server does not come back");
            child.pid.map(|pid| kill_process(pid, Signal::KILL)).transpose()?;
        }
        Ok(())
    }
}

/// What is known of the child. Most are gone before the judge learns even their ids.
#[derive(Default)]
struct Child {
    pid: Option<Pid>,
    /// Readable once it has died. Opened only if it has threads.
    end: Option<OwnedFd>,
    stopped: Option<Stopped>,
    kills: u32,
}
