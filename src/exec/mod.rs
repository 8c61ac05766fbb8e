//! Starting, limiting, confining and measuring processes. All unsafe code and OS calls are here.

mod run;

pub use run::{Exceeded, Exit, Launch, Limits, Pace, Request, Run, Start, Stopped};

/// Runs one program at a time.
pub struct Executor;
