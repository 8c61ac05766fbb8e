//! What every recipe returns.

use std::path::PathBuf;

use crate::exec::{Launch, Start};
use crate::program::context::Build;
use crate::program::language::{Language, Runtime};

/// How to start a program.
pub struct StartPlan {
    pub launch: Launch,
    pub runtime: Runtime,
    pub language: String,
    /// `None` for a program that runs as it is.
    pub product: Option<Build>,
}

impl StartPlan {
    pub fn new(launch: Launch, runtime: Runtime, language: &Language, product: Option<Build>) -> Self {
        Self { launch, runtime, language: language.name().to_owned(), product }
    }
}

/// How to start an executable that needs nothing but itself.
pub fn launch_of(executable: PathBuf, start: Start) -> Launch {
    Launch { readable: vec![executable.clone()], ..Launch::new(executable, start) }
}
