//! A run that is started by exec. This is the measure of all others.

use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::Pid;

use super::fork::gate::Gate;
use super::launcher::{Event, Hooks, Launcher};
use super::process::{self, Remains};
use super::watch::{Booth, Breach, Wake, Watch};
use super::{Canceller, Exit, Launch, Pace, Request, Run, Sandbox, opens};

pub fn run(sandbox: &Sandbox, launch: &Launch, request: &Request, canceller: &Canceller) -> Result<Run> {
    let mut booth = Booth::new()?;
    booth.set_up(request)?;
    let gate = if request.pace == Pace::Traced { opens::filter() } else { Vec::new() };
    let hooks = Hooks { gate, ..Hooks::default() };
    let launcher = Launcher::start(sandbox, launch, request.args, &request.limits, &booth, hooks)?;
    let (folder, mut missing_files) = (booth.scratch.path().to_owned(), Vec::new());
    let mut watch = Watch::new(&mut booth, request, canceller);
    let remains = follow(&launcher, &mut watch, &folder, &mut missing_files)?;
    drop(launcher);
    Ok(Run { missing_files, ..watch.finish(remains)? })
}

/// Returns the first process's exit, with the usage of all.
fn follow(
    launcher: &Launcher,
    watch: &mut Watch,
    folder: &Path,
    missing: &mut Vec<String>,
) -> Result<Remains> {
    let (mut census, mut gate) = (Census::default(), None::<Gate>);
    loop {
        match watch.wait([launcher.as_fd(), gate.as_ref().map_or(launcher.as_fd(), AsFd::as_fd)])? {
            Wake::Ready(1) if let Some(gate) = &gate => opens::record(gate, folder, missing)?,
            Wake::Stopped(why) => return Err(why.into()),
            Wake::Look => {
                let living = census.living();
                if census.is_untraced && living.len() > launcher.processes as usize {
                    watch.note(Breach::Processes);
                }
                if watch.look(&living, census.cpu_of_the_dead)? {
                    launcher.stop();
                }
            }
            Wake::Ready(_) => match launcher.event()? {
                Event::Born(pid) => census.born(pid),
                Event::Died(pid, remains) => census.died(pid, remains),
                Event::Crowded => watch.note(Breach::Processes),
                Event::Untraced => census.is_untraced = true,
                Event::Gate(listener) => gate = Some(Gate::new(listener)),
                Event::Over => return census.remains().context("the launcher was killed"),
            },
        }
    }
}

/// The processes of a run.
#[derive(Default)]
struct Census {
    first: Option<Pid>,
    exit: Option<Exit>,
    known: Vec<Pid>,
    is_untraced: bool,
    cpu_of_the_dead: Duration,
    peak_kib: u64,
}

impl Census {
    fn born(&mut self, pid: Pid) {
        self.first.get_or_insert(pid);
        self.known.push(pid);
    }

    fn died(&mut self, pid: Pid, remains: Remains) {
        self.known.retain(|&other| other != pid);
        self.cpu_of_the_dead += remains.cpu;
        self.peak_kib = self.peak_kib.max(remains.peak_kib);
        if self.first == Some(pid) {
            self.exit.get_or_insert(remains.exit);
        }
    }

    fn living(&self) -> Vec<Pid> {
        let group = self.first.filter(|_| self.is_untraced).into_iter().flat_map(process::followers_of);
        self.known.iter().copied().chain(group).collect()
    }

    fn remains(&self) -> Option<Remains> {
        Some(Remains { exit: self.exit?, cpu: self.cpu_of_the_dead, peak_kib: self.peak_kib })
    }
}
