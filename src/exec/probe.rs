//! Finding out whether the protections hold, by having a confined program try each thing.

use std::ffi::OsString;
use std::net::{Ipv4Addr, UdpSocket};

use super::executor::Executor;
use super::run::{Exit, Launch, RunRequest, Start};
use super::sandbox::{KINDS, Kind, Protection, Sandbox, answer_sizes};
use super::scratch::Scratch;
use crate::error::{Context, Result, bail, ensure};

/// What holds of all that the kernel's features promise.
pub fn try_protections(sandbox: &Sandbox) -> Result<Vec<Protection>> {
    // A trial can show that a protection fails, but covers too little to make up for a missing feature.
    let both = try_all(sandbox)?.into_iter().zip(sandbox.protections());
    Ok(both.map(|(tried, expected)| Protection { held: tried.held && expected.held, ..tried }).collect())
}

/// For `--sandbox strict`.
pub fn ensure_all_protections(sandbox: &Sandbox) -> Result<()> {
    let failed = try_protections(sandbox)?.into_iter().filter(|tried| !tried.held).map(|tried| tried.name);
    let mut missing: Vec<_> = failed.collect();
    if missing.is_empty() {
        missing = sandbox.protection_names(false);
    }
    ensure!(
        missing.is_empty(),
        "this machine lacks some protections ({}); they need Linux 5.13 or later with Landlock, seccomp and user \
         namespaces, or use `--sandbox auto` to run without them",
        missing.join(", ")
    );
    Ok(())
}

/// Has the launcher's probe go for a file, a socket and a process of our own.
pub fn try_all(sandbox: &Sandbox) -> Result<Vec<Protection>> {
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

pub fn try_answer_sizes(sandbox: &Sandbox) -> Result<Protection> {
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
