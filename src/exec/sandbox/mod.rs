//! The confinement that all runs share: Landlock for files, and seccomp for everything else.

pub(super) mod bpf;
pub(super) mod calls;
mod files;
mod protection;
#[cfg(test)]
mod tests;

use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use serde::{Deserialize, Serialize};

use super::answers::Namespace;
use super::embedded::{Embedded, path_of};
use super::run::{Launch, RunMode};
use super::{machine, process, scratch};
use crate::error::{Context, Result};
use bpf::Instruction;
use calls::{ChildPolicy, MetadataPolicy};
use files::SystemFiles;
use protection::KernelFeatures;

pub use protection::{KINDS, Kind, Protection, answer_sizes};

/// What to do about protections that this machine lacks.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Default,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SandboxMode {
    /// Use the protections there are.
    #[default]
    Auto,
    /// Refuse to run without all of them.
    Strict,
    /// Use none. Limits and clean-up still hold.
    Off,
}

/// What a launcher is to start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LaunchKind {
    Program,
    Server,
}

/// What one program is to be put under.
pub(super) struct Confinement {
    pub ruleset: Option<OwnedFd>,
    /// Empty for none.
    pub filter: Vec<Instruction>,
    pub drop_privileges: bool,
    /// How many processes the launcher allows, if the program can fork at all.
    pub processes: Option<u32>,
}

/// What all executors share.
#[derive(Debug, Clone)]
pub struct Sandbox {
    shared: Arc<Shared>,
    fork_servers: bool,
    answers: AnswerSizes,
}

/// Whether submissions can tell the sizes of the answer files.
#[derive(Debug, Clone)]
enum AnswerSizes {
    /// There are none.
    Absent,
    Covered(Arc<Namespace>),
    Exposed,
}

/// Room for one fork server among the machine's descriptors and processes. Dropping it frees that room.
pub(super) struct ServerPermit(Arc<Shared>);

impl Drop for ServerPermit {
    fn drop(&mut self) {
        self.0.free_servers.fetch_add(1, Ordering::Relaxed);
    }
}

#[derive(Debug)]
struct Shared {
    mode: SandboxMode,
    features: KernelFeatures,
    protections: Vec<Protection>,
    system: RwLock<SystemFiles>,
    embedded: Embedded,
    /// Every run holds this; one that must be alone holds it for writing.
    machine: RwLock<()>,
    free_servers: AtomicUsize,
    earlier_oom_kills: u64,
}

impl Sandbox {
    pub fn new(mode: SandboxMode) -> Result<Self> {
        let features =
            if mode == SandboxMode::Off { KernelFeatures::default() } else { KernelFeatures::find() };
        Self::with_features(mode, features)
    }

    pub(super) fn with_features(mode: SandboxMode, features: KernelFeatures) -> Result<Self> {
        process::prepare_for_children();
        scratch::sweep();
        let shared = Shared {
            mode,
            features,
            protections: protection::expected(features),
            system: RwLock::new(SystemFiles::find()),
            embedded: Embedded::unpack().context("cannot unpack the launcher")?,
            machine: RwLock::new(()),
            free_servers: machine::capacity(1).1.into(),
            earlier_oom_kills: machine::oom_kills(),
        };
        Ok(Self { shared: Arc::new(shared), fork_servers: true, answers: AnswerSizes::Absent })
    }

    /// Makes every run go by exec.
    pub fn without_fork_servers(self) -> Self {
        Self { fork_servers: false, ..self }
    }

    /// Makes these files appear empty to submissions, where the machine allows it.
    pub fn covering(self, answers: &[PathBuf]) -> Self {
        if answers.is_empty() {
            return self;
        }
        let cover = || Namespace::covering(answers, &path_of(&self.embedded().launcher));
        let namespace = (self.mode() != SandboxMode::Off).then(cover).flatten();
        Self {
            answers: namespace.map_or(AnswerSizes::Exposed, |made| AnswerSizes::Covered(made.into())),
            ..self
        }
    }

    /// The protections that hold in this run, or those that do not.
    pub fn protection_names(&self, held: bool) -> Vec<&'static str> {
        let sizes = protection::answer_sizes(matches!(self.answers, AnswerSizes::Covered(_)));
        let sizes = (!matches!(self.answers, AnswerSizes::Absent)).then_some(&sizes);
        self.protections().iter().chain(sizes).filter(|it| it.held == held).map(|it| it.name).collect()
    }

    /// How many of the `wanted` workers the machine's limits allow. Call before any run.
    pub fn fit_workers(&self, wanted: usize) -> usize {
        let (workers, servers) = machine::capacity(wanted);
        self.shared.free_servers.store(servers, Ordering::Relaxed);
        workers
    }

    pub(super) fn server_permit(&self) -> Option<ServerPermit> {
        let free = &self.shared.free_servers;
        free.try_update(Ordering::Relaxed, Ordering::Relaxed, |free| free.checked_sub(1)).ok()?;
        Some(ServerPermit(Arc::clone(&self.shared)))
    }

    pub(super) fn earlier_oom_kills(&self) -> u64 {
        self.shared.earlier_oom_kills
    }

    pub(super) fn namespaces_for(&self, launch: &Launch) -> [Option<BorrowedFd<'_>>; 2] {
        match &self.answers {
            AnswerSizes::Covered(namespace) if launch.untrusted => namespace.descriptors(),
            _ => [None; 2],
        }
    }

    pub fn mode(&self) -> SandboxMode {
        self.shared.mode
    }

    /// What holds, going by the mode and by the features that the kernel reports.
    pub fn protections(&self) -> &[Protection] {
        &self.shared.protections
    }

    /// Keeps `path` unreadable even though it lies among the system's software. Call before any run.
    pub fn hide(&self, path: &Path) {
        self.shared.system.write().unwrap_or_else(PoisonError::into_inner).hide(path);
    }

    pub(super) fn has_fork_servers(&self) -> bool {
        self.fork_servers
    }

    pub(super) fn embedded(&self) -> &Embedded {
        &self.shared.embedded
    }

    /// Calls `run` once it may have the machine, to itself or shared as `mode` asks.
    pub(super) fn take_turn<T>(&self, mode: RunMode, run: impl FnOnce() -> T) -> T {
        let machine = &self.shared.machine;
        let _alone = (mode == RunMode::Alone).then(|| machine.write());
        let _sharing = (mode != RunMode::Alone).then(|| machine.read());
        run()
    }

    pub(super) fn confinement(
        &self,
        launch: &Launch,
        role: LaunchKind,
        scratch: BorrowedFd,
    ) -> Result<Confinement> {
        let Shared { mode, features, system, .. } = &*self.shared;
        let kin = match role {
            LaunchKind::Server => ChildPolicy::Gated,
            LaunchKind::Program if launch.processes <= 1 => ChildPolicy::None,
            LaunchKind::Program if features.landlock >= files::SCOPES_SIGNALS => ChildPolicy::Scoped,
            LaunchKind::Program => ChildPolicy::Unscoped,
        };
        let processes = match (kin, mode) {
            (ChildPolicy::Gated, _) => None,
            (_, SandboxMode::Off) => Some(u32::MAX),
            (ChildPolicy::None, _) if features.seccomp => None,
            _ => Some(launch.processes.max(1)),
        };
        let metadata =
            if launch.writable.is_empty() { MetadataPolicy::Refuse } else { MetadataPolicy::Pretend };
        let system = system.read().unwrap_or_else(PoisonError::into_inner);
        let ruleset = (features.landlock > 0).then(|| system.ruleset(launch, scratch));
        Ok(Confinement {
            ruleset: ruleset.transpose().context("cannot set up Landlock")?,
            filter: if features.seccomp { calls::filter(kin, metadata) } else { Vec::new() },
            drop_privileges: *mode != SandboxMode::Off,
            processes,
        })
    }
}
