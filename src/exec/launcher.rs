//! The judge's end of the launcher, a tiny process that starts one program and outlasts it.
//! native/launcher.h has the same messages in C.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType, recvmsg, send, sendmsg, socketpair,
};
use rustix::process::Pid;

use super::embedded::path_of;
use super::machine::{file_bytes, stack_bytes};
use super::monitor::RunDirectory;
use super::process::{self, Termination};
use super::run::{Launch, Limits};
use super::sandbox::bpf::Instruction;
use super::sandbox::{LaunchKind, Sandbox};
use crate::error::{Context, Result, bail, failure};

const ENVIRONMENT: [(&str, &str); 4] = [
    ("USER", "contestant"),
    ("PATH", "/usr/local/bin:/usr/bin:/bin"),
    ("LANG", "C.UTF-8"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
];
/// The descriptor is as in native/serve.h.
const LIBRARY_PATH: &str = "/proc/self/fd/4";

/// What a start needs beyond the ordinary.
#[derive(Default)]
pub struct Hooks<'a> {
    pub is_server: bool,
    /// Its children would inherit the right to read its folder in /proc, so it has none.
    pub forks_runs: bool,
    /// A filter that holds calls for the judge; empty for none.
    pub gate: Vec<Instruction>,
    /// Carries each run's arguments to a server.
    pub channel: Option<BorrowedFd<'a>>,
    /// Whether to preload the server's library.
    pub preload: bool,
}

/// What the launcher reports.
pub enum LauncherEvent {
    Born(Pid),
    Died(Pid, Termination),
    /// The program had more processes than it may, and they are being killed.
    Crowded,
    /// The gate is in place, and this is the judge's side of it.
    Gate(OwnedFd),
    /// The program may fork but cannot be traced, so there will be no word of its descendants.
    Untraced,
    /// Nothing of the run is left, and the launcher has exited.
    Over,
}

/// Dropping it ends the program.
#[derive(Debug)]
pub struct Launcher {
    process: Child,
    control: OwnedFd,
    /// How many processes the program may have.
    pub processes: u32,
}

impl Launcher {
    pub fn start(
        sandbox: &Sandbox,
        launch: &Launch,
        args: &[OsString],
        limits: &Limits,
        directory: &RunDirectory,
        Hooks { is_server, forks_runs, gate, channel, preload }: Hooks,
    ) -> Result<Self> {
        let role = if is_server { LaunchKind::Server } else { LaunchKind::Program };
        let confinement = sandbox.confinement(launch, role, directory.scratch.as_fd())?;
        let embedded = sandbox.embedded();
        let library = if launch.seeded { &embedded.seeded_library } else { &embedded.library };
        let library = (preload || launch.seeded).then(|| library.as_fd());
        let [users, mounts] = sandbox.namespaces_for(launch);
        let [stdin, stdout, stderr] = directory.streams.ends().map(Some);
        let ruleset = confinement.ruleset.as_ref().map(AsFd::as_fd);
        let slots = [
            stdin,
            stdout,
            stderr,
            Some(directory.scratch.as_fd()),
            ruleset,
            channel,
            library,
            users,
            mounts,
        ];
        let header = [
            slots.iter().enumerate().map(|(slot, fd)| u64::from(fd.is_some()) << slot).sum(),
            cpu_backstop(limits).as_secs(),
            stack_bytes(limits),
            file_bytes(limits),
            is_server.into(),
            forks_runs.into(),
            confinement.drop_privileges.into(),
            confinement.processes.unwrap_or(0).into(),
            gate.len() as u64,
            confinement.filter.len() as u64,
        ];
        let code = gate.iter().chain(&confinement.filter).map(|instruction| instruction.0);
        let plan: Vec<u8> = header.into_iter().chain(code).flat_map(u64::to_ne_bytes).collect();

        let (control, far_end) = message_pair()?;
        send_with(&control, &plan, &slots.into_iter().flatten().collect::<Vec<_>>())?;
        let mut command = command(sandbox, launch, directory.scratch.path());
        command.envs(library.map(|_| ("LD_PRELOAD", LIBRARY_PATH)));
        let process = command.args(args).stdin(far_end).spawn().map_err(|error| {
            let advice = if error.kind() == io::ErrorKind::NotFound { " (is /proc mounted?)" } else { "" };
            failure!(error).context(format!("cannot start the launcher{advice}"))
        })?;
        Ok(Self { process, control, processes: confinement.processes.unwrap_or(1) })
    }

    /// Waits for the next event. A program that could not be started is an error.
    pub fn event(&self) -> Result<LauncherEvent> {
        let mut bytes = [0; 40];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut rights = RecvAncillaryBuffer::new(&mut space);
        let received = loop {
            match recvmsg(
                &self.control,
                &mut [IoSliceMut::new(&mut bytes)],
                &mut rights,
                RecvFlags::CMSG_CLOEXEC,
            ) {
                // A reset says only that the launcher left without reading our request to stop.
                Err(rustix::io::Errno::INTR | rustix::io::Errno::CONNRESET) => {}
                received => break received?,
            }
        };
        if received.bytes == 0 {
            return Ok(LauncherEvent::Over);
        }
        let words = bytes.as_chunks().0;
        let [news, pid, value, cpu_ns, peak_kib] =
            std::array::from_fn(|index| u64::from_ne_bytes(words[index]));
        let pid = || Pid::from_raw(pid as i32).context("the launcher named no process");
        let error = || failure!(io::Error::from_raw_os_error(value as i32));
        Ok(match news {
            0 => LauncherEvent::Born(pid()?),
            1 => {
                let exit = process::exit_of(value as i32);
                LauncherEvent::Died(pid()?, Termination { exit, cpu: Duration::from_nanos(cpu_ns), peak_kib })
            }
            2 => LauncherEvent::Crowded,
            3 => match rights.drain().next() {
                Some(RecvAncillaryMessage::ScmRights(mut fds)) => {
                    LauncherEvent::Gate(fds.next().context("no gate")?)
                }
                _ => bail!(io::Error::from_raw_os_error(libc::EMFILE)),
            },
            4 => LauncherEvent::Untraced,
            5 => return Err(error().context("cannot set up its process")),
            6 => return Err(error().context("cannot confine it (see `countercase doctor`)")),
            _ => return Err(error()),
        })
    }

    /// Has the program killed. Its events still follow.
    pub fn stop(&self) {
        // It fails only if the launcher has already gone.
        let _ = send(&self.control, b"!", SendFlags::NOSIGNAL | SendFlags::DONTWAIT);
    }
}

impl AsFd for Launcher {
    /// Readable when there is an event.
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.control.as_fd()
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        self.stop();
        // With nobody to read them, its last events must not hold it up.
        let _ = rustix::net::shutdown(&self.control, rustix::net::Shutdown::Read);
        while rustix::net::recv(&self.control, &mut [0; 64], RecvFlags::DONTWAIT).is_ok_and(|got| got.0 > 0) {
        }
        let _ = self.process.wait();
    }
}

/// When the kernel ends a process by itself, should the judge be suspended.
pub fn cpu_backstop(limits: &Limits) -> Duration {
    Duration::from_secs(limits.cpu.as_secs().saturating_add(2).min(u32::MAX.into()))
}

/// Two connected sockets that keep messages apart.
pub fn message_pair() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?)
}

/// The launcher passes its own arguments and environment on to the program.
fn command(sandbox: &Sandbox, launch: &Launch, scratch: &Path) -> Command {
    let mut command = Command::new(path_of(&sandbox.embedded().launcher));
    command.arg(scratch).arg(&launch.executable).args(&launch.args);
    command.env_clear().envs(ENVIRONMENT).env("HOME", scratch).env("TMPDIR", scratch);
    command.envs(launch.env.iter().map(|(name, value)| (name, value)));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn send_with(socket: &OwnedFd, bytes: &[u8], fds: &[BorrowedFd]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(9))];
    let mut rights = SendAncillaryBuffer::new(&mut space);
    rights.push(SendAncillaryMessage::ScmRights(fds));
    sendmsg(socket, &[IoSlice::new(bytes)], &mut rights, SendFlags::NOSIGNAL)?;
    Ok(())
}
