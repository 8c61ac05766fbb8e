//! Fork servers: a program is loaded and confined once, and a fresh process is forked from it for each run.
//!
//! This is only ever a short cut. Whatever is out of the ordinary is left to a run by exec.

mod processes;
mod server;
mod server_launch;

use super::cancel::Canceller;
use super::run::{Launch, Limits, Run, RunMode, RunRequest};
use super::sandbox::Sandbox;
use crate::error::{Error, Result, Stopped};
use server::Server;

/// Enough for a generator, a validator, a reference, a checker and a few submissions.
const MOST_SERVERS: usize = 8;

/// One failure may be an accident, such as a suspended machine. After two within this many runs, the
/// program is left to exec.
const PENALTY_PER_FAILURE: u32 = 100;

/// A server's runs share its addresses and its hash seed. Where those may matter, a server makes at most
/// this share of the runs so far, so that a fault that needs one layout in many is still found early.
const RUNS_PER_SERVED_RUN: u64 = 8;
const LONGEST_LIFE: u64 = 500;

/// One executor's servers, the last used last.
#[derive(Default)]
pub struct Servers(Vec<ServerSlot>);

struct ServerSlot {
    launch: Launch,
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
        let entry = self.entry(launch, request);
        if entry.doubt > PENALTY_PER_FAILURE {
            return Ok(None);
        }
        match entry.run(sandbox, request, canceller) {
            Ok(run) => {
                entry.doubt = entry.doubt.saturating_sub(1);
                Ok(run)
            }
            Err(Error::Stopped(stopped)) => Err(stopped),
            Err(_) => {
                entry.server = None;
                entry.doubt += PENALTY_PER_FAILURE;
                Ok(None)
            }
        }
    }

    fn entry(&mut self, launch: &Launch, request: &RunRequest) -> &mut ServerSlot {
        let (limits, arguments) = (request.limits, request.args.len());
        let is_it = |entry: &ServerSlot| {
            (entry.limits, entry.arguments) == (limits, arguments) && entry.launch == *launch
        };
        let entry = match self.0.iter().position(is_it) {
            Some(index) => self.0.remove(index),
            None => ServerSlot {
                launch: launch.clone(),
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
    fn run(&mut self, sandbox: &Sandbox, request: &RunRequest, canceller: &Canceller) -> Result<Option<Run>> {
        let Some(arguments) = server::encode(request.args) else { return Ok(None) };
        self.runs += 1;
        let life = (self.runs / RUNS_PER_SERVED_RUN).clamp(1, LONGEST_LIFE);
        if self.launch.varies_layout && self.served >= life && request.mode == RunMode::Fast {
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
                none.insert(Server::start(sandbox, permit, &self.launch, request, canceller)?)
            }
        };
        self.served += 1;
        server.run(request, &arguments, canceller)
    }
}
