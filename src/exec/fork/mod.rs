//! Fork servers: a program is loaded and confined once, and a fresh process is forked from it for each run.
//!
//! This is only ever a short cut. Whatever is out of the ordinary is left to a run by exec.

mod processes;
mod server;
mod server_launch;

use super::cancel::Canceller;
use super::run::{Launch, Limits, Run, RunMode, RunRequest, Start};
use super::sandbox::Sandbox;
use crate::error::{Error, Result, Stopped};
use server::Server;
use server_launch::Reuse;

/// Enough for a generator, a validator and a reference of each `Reuse`, a checker and a few submissions.
const MOST_SERVERS: usize = 12;

/// A run on more input than this is likely to take too long, or too much memory, to be rewound.
const MOST_REWOUND_INPUT: usize = 4096;

/// One failure may be an accident, such as a suspended machine. After two within this many runs, the
/// server is given up, and tried again only when the number of runs has doubled.
const PENALTY_PER_FAILURE: u32 = 100;

/// A server's runs share its addresses and its hash seed. Where those may matter, a server makes at most
/// this share of the runs so far, so that a fault that needs one layout in many is still found early.
const RUNS_PER_SERVED_RUN: u64 = 8;
const LONGEST_LIFE: u64 = 500;
const LEAST_LIFE_IN_SHRINKING: u64 = 32;

/// One executor's servers, the last used last.
#[derive(Default)]
pub struct Servers(Vec<ServerSlot>);

struct ServerSlot {
    launch: Launch,
    reuse: Reuse,
    /// These and the number of arguments are fixed when a server starts.
    limits: Limits,
    arguments: usize,
    server: Option<Server>,
    /// Rises with each failure, and wears off with good runs.
    doubt: u32,
    runs: u64,
    /// Those of the present server.
    served: u64,
}

impl Servers {
    /// `None` if the run must go by exec.
    pub fn run(
        &mut self,
        sandbox: &Sandbox,
        launch: &Launch,
        request: &RunRequest,
        canceller: &Canceller,
    ) -> Result<Option<Run>, Stopped> {
        let may_rewind = launch.is_helper
            && matches!(launch.start, Start::Linked | Start::Preloaded)
            && request.files.is_empty()
            && request.stdin.len() <= MOST_REWOUND_INPUT;
        if may_rewind
            && let Some(run) =
                self.entry(launch, Reuse::Rewind, request).try_run(sandbox, request, canceller)?
        {
            return Ok(Some(run));
        }
        self.entry(launch, Reuse::Fork, request).try_run(sandbox, request, canceller)
    }

    fn entry(&mut self, launch: &Launch, reuse: Reuse, request: &RunRequest) -> &mut ServerSlot {
        let (limits, arguments) = (request.limits, request.args.len());
        let is_it = |entry: &ServerSlot| {
            (entry.reuse, entry.limits, entry.arguments) == (reuse, limits, arguments)
                && entry.launch == *launch
        };
        let entry = match self.0.iter().position(is_it) {
            Some(index) => self.0.remove(index),
            None => ServerSlot {
                launch: launch.clone(),
                reuse,
                limits,
                arguments,
                server: None,
                doubt: 0,
                runs: 0,
                served: 0,
            },
        };
        if self.0.len() == MOST_SERVERS {
            self.0.remove(0);
        }
        self.0.push_mut(entry)
    }
}

impl ServerSlot {
    fn try_run(
        &mut self,
        sandbox: &Sandbox,
        request: &RunRequest,
        canceller: &Canceller,
    ) -> Result<Option<Run>, Stopped> {
        self.runs += 1;
        let has_doubled = self.runs > PENALTY_PER_FAILURE.into() && self.runs.is_power_of_two();
        if self.doubt > PENALTY_PER_FAILURE && !has_doubled {
            return Ok(None);
        }
        match self.run(sandbox, request, canceller) {
            Ok(run) => {
                self.doubt = self.doubt.min(PENALTY_PER_FAILURE).saturating_sub(1);
                Ok(run)
            }
            Err(Error::Stopped(stopped)) => Err(stopped),
            Err(_) => {
                self.server = None;
                self.doubt += PENALTY_PER_FAILURE;
                Ok(None)
            }
        }
    }
    fn run(&mut self, sandbox: &Sandbox, request: &RunRequest, canceller: &Canceller) -> Result<Option<Run>> {
        let Some(arguments) = server::encode(request.args) else { return Ok(None) };
        let life = match request.mode {
            RunMode::Fast => (self.runs / RUNS_PER_SERVED_RUN).clamp(1, LONGEST_LIFE),
            // It still ends, in case the fault does not show with this server's addresses.
            RunMode::Shrinking => (self.runs / 2).clamp(LEAST_LIFE_IN_SHRINKING, LONGEST_LIFE),
            _ => u64::MAX,
        };
        if self.launch.varies_layout && self.served >= life {
            // One run by exec between two servers, since uninitialised memory differs there too.
            (self.server, self.served) = (None, 0);
            return Ok(None);
        }
        self.server
            .take_if(|server| request.mode == RunMode::NewServer || server.needs_restart(&self.limits));
        let server = match &mut self.server {
            Some(server) => server,
            none => {
                let Some(permit) = sandbox.server_permit() else { return Ok(None) };
                none.insert(Server::start(sandbox, permit, &self.launch, self.reuse, request, canceller)?)
            }
        };
        self.served += 1;
        server.run(request, &arguments, canceller)
    }
}
