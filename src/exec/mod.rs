//! Starting, limiting, confining and measuring processes. All unsafe code and OS calls are here.
#![allow(unsafe_code)]

mod answers;
mod cancel;
mod cold;
mod embedded;
mod ending;
mod executor;
mod fork;
pub mod inode;
pub mod interrupt;
mod launcher;
mod machine;
mod opens;
pub mod os;
mod process;
mod run;
mod sandbox;
mod scratch;
mod streams;
#[cfg(test)]
mod tests;
mod watch;

pub use cancel::Canceller;
pub use embedded::server_object;
pub use executor::Executor;
pub use run::{Exceeded, Exit, Launch, Limits, Run, RunMode, RunRequest, Start, Stopped};
pub use sandbox::{Sandbox, SandboxMode};
