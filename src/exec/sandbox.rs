//! The confinement that all runs share, and what it promises.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

/// What to do about protections that this machine lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SandboxMode {
    /// Use the protections there are.
    #[default]
    Auto,
    /// Refuse to run without all of them.
    Strict,
    /// Use none. Limits and clean-up still hold.
    Off,
}

impl fmt::Display for SandboxMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Strict => "strict",
            Self::Off => "off",
        })
    }
}

/// One thing that a confined program cannot do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Protection {
    pub name: &'static str,
    pub promise: &'static str,
    pub held: bool,
}

/// Shared by all executors.
#[derive(Debug, Clone)]
pub struct Sandbox {
    mode: SandboxMode,
}

impl Sandbox {
    pub fn new(mode: SandboxMode) -> Result<Self> {
        Ok(Self { mode })
    }

    pub fn mode(&self) -> SandboxMode {
        self.mode
    }

    pub fn protections(&self) -> &[Protection] {
        &[]
    }

    pub fn try_protections(&self) -> Result<Vec<Protection>> {
        Ok(Vec::new())
    }

    pub fn hide(&self, _path: &Path) {}
}
