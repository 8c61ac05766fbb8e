//! Starting, limiting, confining and measuring processes. All unsafe code and OS calls are here.
#![allow(unsafe_code)]

mod cancel;
mod ending;
mod executor;
pub mod inode;
pub mod interrupt;
pub mod os;
mod run;
mod sandbox;

pub use cancel::Canceller;
pub use executor::Executor;
pub use run::{Exceeded, Exit, Launch, Limits, Pace, Request, Run, Start, Stopped};
pub use sandbox::{Protection, Sandbox, SandboxMode};

/// An object file to link in, with `SERVER_LINK_FLAGS`, for `Start::Linked`.
pub fn server_object() -> &'static [u8] {
    include_bytes!(concat!(env!("OUT_DIR"), "/linked.o"))
}

/// What the compiler driver needs besides `server_object`.
pub const SERVER_LINK_FLAGS: &[&str] = &[];
