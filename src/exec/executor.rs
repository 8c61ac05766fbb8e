//! Runs one program or one pair at a time, in the quickest way that is sure to give the same result.

use super::cancel::Canceller;
use super::fork::Servers;
use super::pair::{self, Dialogue};
use super::resident::Residents;
use super::run::{Launch, Run, RunMode, RunRequest, Start};
use super::sandbox::Sandbox;
use super::{cold, machine};
use crate::error::{Context, Result, bail};

/// One for each worker. It may move between threads.
pub struct Executor {
    sandbox: Sandbox,
    canceller: Canceller,
    servers: Servers,
    residents: Residents,
}

impl Executor {
    pub fn new(sandbox: &Sandbox) -> Result<Self> {
        let canceller = Canceller::new().context("cannot set up a worker")?;
        Ok(Self {
            sandbox: sandbox.clone(),
            canceller,
            servers: Servers::default(),
            residents: Residents::default(),
        })
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }

    /// An error is `Stopped`, or else a fault of the judge or the machine. It is never the program's.
    pub fn run(&mut self, launch: &Launch, request: &RunRequest) -> Result<Run> {
        let Self { sandbox, canceller, servers, residents } = self;
        canceller.check()?;
        let result = sandbox.take_turn(request.mode, || {
            canceller.check()?;
            if matches!(request.mode, RunMode::Fast | RunMode::Shrinking | RunMode::NewServer)
                && launch.start != Start::Exec
                && sandbox.has_fork_servers()
                && let Some(run) = match launch.start {
                    Start::Java { .. } => residents.run(sandbox, launch, request),
                    _ => servers.run(sandbox, launch, request, canceller)?,
                }
            {
                return Ok(run);
            }
            cold::run(sandbox, launch, request, canceller)
        });
        let run = Self::explained(result, launch)?;
        self.ensure_machine_allowed(&run, request)?;
        Ok(run)
    }

    /// Runs a submission and an interactor against each other. The mode is the submission's.
    pub fn run_pair(
        &mut self,
        sides: [(&Launch, &RunRequest); 2],
        accepts: &(dyn Fn(&Run) -> bool + Sync),
    ) -> Result<Dialogue> {
        self.canceller.check()?;
        let result = self
            .sandbox
            .take_turn(sides[0].1.mode, || pair::run(&self.sandbox, sides, accepts, &self.canceller));
        let dialogue = Self::explained(result, sides[0].0)?;
        self.ensure_machine_allowed(&dialogue.submission, sides[0].1)?;
        Ok(dialogue)
    }

    fn explained<T>(result: Result<T>, launch: &Launch) -> Result<T> {
        // A signal to a whole tree of processes may have reached the program first.
        super::interrupt::check()?;
        result.map_err(|error| match machine::shortage(&error) {
            Some(shortage) => error.context(shortage),
            None => error.context(format!("cannot run {}", launch.executable.display())),
        })
    }

    fn ensure_machine_allowed(&self, run: &Run, request: &RunRequest) -> Result<()> {
        machine::limit_behind(run, &request.limits, self.sandbox.earlier_oom_kills())
            .map_or(Ok(()), |limit| bail!(limit))
    }
}
