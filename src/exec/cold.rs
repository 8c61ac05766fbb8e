//! A run that is started by exec. This is the measure of all others.

use std::os::fd::AsFd;
use std::time::Duration;

use anyhow::{Context, Result};

use super::launcher::{Event, Launcher};
use super::process::Remains;
use super::watch::{Booth, Breach, Wake, Watch};
use super::{Canceller, Launch, Request, Run, Sandbox};

pub fn run(sandbox: &Sandbox, launch: &Launch, request: &Request, canceller: &Canceller) -> Result<Run> {
    let mut booth = Booth::new()?;
    booth.set_up(request)?;
    let launcher = Launcher::start(sandbox, launch, request.args, &request.limits, &booth, None)?;
    let mut watch = Watch::new(&mut booth, request, canceller);
    let remains = follow(&launcher, &mut watch)?;
    drop(launcher);
    watch.finish(remains)
}

/// Returns the first process's exit, with the usage of all.
fn follow(launcher: &Launcher, watch: &mut Watch) -> Result<Remains> {
    let (mut first, mut exit, mut living) = (None, None, Vec::new());
    let (mut cpu, mut peak_kib) = (Duration::ZERO, 0);
    loop {
        match watch.wait([launcher.as_fd(); 2])? {
            Wake::Stopped(why) => return Err(why.into()),
            Wake::Look if watch.look(&living, cpu)? => launcher.stop(),
            Wake::Look => {}
            Wake::Ready(_) => match launcher.event()? {
                Event::Born(pid) => {
                    first.get_or_insert(pid);
                    living.push(pid);
                }
                Event::Died(pid, remains) => {
                    living.retain(|&other| other != pid);
                    cpu += remains.cpu;
                    peak_kib = remains.peak_kib.max(peak_kib);
                    exit = exit.or((first == Some(pid)).then_some(remains.exit));
                }
                Event::Crowded => watch.breach = watch.breach.or(Some(Breach::Processes)),
                Event::Gate(_) => {}
                Event::Over => {
                    return Ok(Remains { exit: exit.context("the launcher was killed")?, cpu, peak_kib });
                }
            },
        }
    }
}
