//! What confinement promises, and finding out by trial whether it holds.

use std::ffi::OsString;
use std::net::{Ipv4Addr, UdpSocket};

use anyhow::{Context, Result, bail};

use super::{KernelFeatures, Sandbox};
use crate::exec::scratch::Scratch;
use crate::exec::{Executor, Exit, Launch, RunRequest, Start};

/// One thing that a confined program cannot do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Protection {
    pub name: &'static str,
    pub promise: &'static str,
    pub held: bool,
}

#[derive(Debug, Clone, Copy)]
enum Kind {
    Reading,
    Writing,
    Network,
    Others,
    Multiplying,
}

const KINDS: [Kind; 5] = [Kind::Reading, Kind::Writing, Kind::Network, Kind::Others, Kind::Multiplying];

impl Kind {
    fn protection(self, held: bool) -> Protection {
        let (name, promise) = match self {
            Self::Reading => ("reading", "reads only its own files and the system's software"),
            Self::Writing => ("writing", "changes nothing outside its scratch folder"),
            Self::Network => ("network", "cannot use the network or a local socket"),
            Self::Others => ("other processes", "cannot signal, trace or look into other processes"),
            Self::Multiplying => ("forking", "cannot start more processes than it is allowed"),
        };
        Protection { name, promise, held }
    }

    fn follows_from(self, means: KernelFeatures) -> bool {
        match self {
            Self::Reading => means.landlock > 0,
            Self::Network | Self::Multiplying => means.seccomp,
            Self::Writing | Self::Others => means.landlock > 0 && means.seccomp,
        }
    }
}

/// What should hold, going by what the kernel says that it has.
pub(super) fn expected(means: KernelFeatures) -> Vec<Protection> {
    KINDS.iter().map(|kind| kind.protection(kind.follows_from(means))).collect()
}

/// Has the launcher's probe go for a file, a socket and a process of our own.
pub(super) fn try_all(sandbox: &Sandbox) -> Result<Vec<Protection>> {
    let folder = Scratch::create()?;
    folder.write_files(&[("secret", b"secret")])?;
    let file = || folder.path().join("secret").into_os_string();
    // On a machine without a loopback interface, the probe's own attempt fails in the same way.
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0));
    let port = socket.as_ref().ok().and_then(|socket| socket.local_addr().ok()).map_or(0, |at| at.port());
    let judge = std::process::id();

    let mut executor = Executor::new(sandbox)?;
    let mut refused = |call_kind: &str, target: OsString, processes| {
        is_refused(&mut executor, call_kind, target, processes)
    };
    let mut protections = Vec::new();
    for kind in KINDS {
        let held = match kind {
            Kind::Reading => refused("read", file(), 1)?,
            Kind::Writing => refused("write", file(), 1)? && refused("chmod", file(), 1)?,
            Kind::Network => refused("connect", port.to_string().into(), 1)?,
            Kind::Others => {
                refused("signal", judge.to_string().into(), 1)?
                    && refused("read", format!("/proc/{judge}/cmdline").into(), 1)?
            }
            Kind::Multiplying => refused("fork", "1".into(), 1)? && refused("fork", "4".into(), 2)?,
        };
        protections.push(kind.protection(held));
    }
    Ok(protections)
}

/// Unlike the others, this one rests on a namespace, and matters only where there are answer files.
pub(super) fn answer_sizes(held: bool) -> Protection {
    Protection { name: "answer sizes", promise: "cannot tell the size of an answer file", held }
}

pub(super) fn try_answer_sizes(sandbox: &Sandbox) -> Result<Protection> {
    let folder = Scratch::create()?;
    folder.write_files(&[("answer", b"YES")])?;
    let file = folder.path().join("answer");
    let mut executor = Executor::new(&sandbox.clone().covering(std::slice::from_ref(&file)))?;
    is_refused(&mut executor, "size", file.into(), 1).map(answer_sizes)
}

fn is_refused(executor: &mut Executor, call_kind: &str, target: OsString, processes: u32) -> Result<bool> {
    let launch = Launch {
        args: vec!["--probe".into(), call_kind.into(), target],
        processes,
        untrusted: true,
        // To the launcher's child, this is the launcher.
        ..Launch::new("/proc/self/exe", Start::Exec)
    };
    let run = executor.run(&launch, &RunRequest::default()).context("cannot try the sandbox")?;
    match run.exit {
        Exit::Code(0) | Exit::Signal(libc::SIGKILL) => Ok(true),
        Exit::Code(1) => Ok(false),
        other => bail!("cannot try the sandbox: the probe {other}"),
    }
}
