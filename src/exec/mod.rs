//! Starting, limiting, confining and measuring processes. All unsafe code and OS calls are here.
#![allow(unsafe_code)]

mod monitor;
mod probe;

mod answers;
mod cancel;
mod cold;
mod embedded;
mod ending;
mod executor;
mod fork;
pub(super) mod gate;
pub mod inode;
pub mod interrupt;
mod launcher;
mod machine;
mod opens;
pub mod os;
mod pair;
mod process;
mod resident;
mod run;
mod sandbox;
mod scratch;
mod streams;
#[cfg(test)]
mod tests;
mod transcript;

pub use cancel::Canceller;
pub use embedded::{SERVER_LINK_FLAG, server_object, trace_object};
pub use executor::Executor;
pub use pair::Dialogue;
pub use probe::{ensure_all_protections, try_answer_sizes, try_protections};
pub use resident::SOURCE as RESIDENT_SOURCE;
pub use run::{Exceeded, Exit, Launch, Limits, Run, RunMode, RunRequest, Start};
pub use sandbox::{Sandbox, SandboxMode};
pub use transcript::{Speaker, Transcript};
