//! A run that is started by exec. This is the measure of all others.

use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

use rustix::process::Pid;

use super::cancel::Canceller;
use super::gate::Gate;
use super::launcher::{Hooks, Launcher, LauncherEvent};
use super::monitor::{Breach, Monitor, RunDirectory, Wake};
use super::opens;
use super::process::{self, Termination};
use super::run::{Exit, Launch, Run, RunMode, RunRequest};
use super::sandbox::Sandbox;
use crate::error::{Context, Result};

pub fn run(sandbox: &Sandbox, launch: &Launch, request: &RunRequest, canceller: &Canceller) -> Result<Run> {
    let mut directory = RunDirectory::new()?;
    directory.set_up(request)?;
    run_in(directory, sandbox, launch, request, canceller, &mut |_, _| false)
}

/// Asked at each look, with the living processes, whether the run must end though it has broken no limit.
type MustEnd<'a> = &'a mut dyn FnMut(&[Pid], &mut Monitor) -> bool;

pub fn run_in(
    mut directory: RunDirectory,
    sandbox: &Sandbox,
    launch: &Launch,
    request: &RunRequest,
    canceller: &Canceller,
    must_end: MustEnd,
) -> Result<Run> {
    let gate = if request.mode == RunMode::Traced { opens::filter() } else { Vec::new() };
    let hooks = Hooks { gate, ..Hooks::default() };
    let launcher = Launcher::start(sandbox, launch, request.args, &request.limits, &directory, hooks)?;
    directory.streams.release_partner();
    let (folder, mut missing_files) = (directory.scratch.path().to_owned(), Vec::new());
    let mut watch = Monitor::new(&mut directory, request, canceller);
    let termination = follow(&launcher, &mut watch, &folder, &mut missing_files, must_end)?;
    drop(launcher);
    Ok(Run { missing_files, ..watch.finish(termination)? })
}

/// Returns the first process's exit, with the usage of all.
fn follow(
    launcher: &Launcher,
    watch: &mut Monitor,
    folder: &Path,
    missing: &mut Vec<String>,
    must_end: MustEnd,
) -> Result<Termination> {
    let (mut census, mut gate) = (ProcessCount::default(), None::<Gate>);
    loop {
        match watch.wait([launcher.as_fd(), gate.as_ref().map_or(launcher.as_fd(), AsFd::as_fd)])? {
            Wake::Ready(1) if let Some(gate) = &gate => opens::record(gate, folder, missing)?,
            Wake::Stopped(why) => return Err(why.into()),
            Wake::Look => {
                let living = census.living();
                if census.is_untraced && living.len() > launcher.processes as usize {
                    watch.note(Breach::Processes);
                }
                if must_end(&living, watch) | watch.look(&living, census.cpu_of_the_dead)? {
                    launcher.stop();
                }
            }
            Wake::Ready(_) => match launcher.event()? {
                LauncherEvent::Born(pid) => census.born(pid),
                LauncherEvent::Died(pid, termination) => census.died(pid, termination),
                LauncherEvent::Crowded => watch.note(Breach::Processes),
                LauncherEvent::Untraced => census.is_untraced = true,
                LauncherEvent::Gate(listener) => gate = Some(Gate::new(listener)),
                LauncherEvent::Over => return census.termination().context("the launcher was killed"),
            },
        }
    }
}

/// The processes of a run.
#[derive(Default)]
struct ProcessCount {
    first: Option<Pid>,
    exit: Option<Exit>,
    known: Vec<Pid>,
    is_untraced: bool,
    cpu_of_the_dead: Duration,
    peak_kib: u64,
}

impl ProcessCount {
    fn born(&mut self, pid: Pid) {
        self.first.get_or_insert(pid);
        self.known.push(pid);
    }

    fn died(&mut self, pid: Pid, termination: Termination) {
        self.known.retain(|&other| other != pid);
        self.cpu_of_the_dead += termination.cpu;
        self.peak_kib = self.peak_kib.max(termination.peak_kib);
        if self.first == Some(pid) {
            self.exit.get_or_insert(termination.exit);
        }
    }

    fn living(&self) -> Vec<Pid> {
        let group = self.first.filter(|_| self.is_untraced).into_iter().flat_map(process::followers_of);
        self.known.iter().copied().chain(group).collect()
    }

    fn termination(&self) -> Option<Termination> {
        Some(Termination { exit: self.exit?, cpu: self.cpu_of_the_dead, peak_kib: self.peak_kib })
    }
}
