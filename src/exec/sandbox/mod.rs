//! The confinement that all runs share: Landlock for files, and seccomp for everything else.

pub(super) mod bpf;
pub(super) mod calls;
mod files;
mod protection;
#[cfg(test)]
mod tests;

use std::fmt;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::answers::Namespace;
use super::embedded::{Embedded, path_of};
use super::{Launch, RunMode, machine, process, scratch};
use bpf::Instruction;
use calls::{ChildPolicy, MetadataPolicy};
use files::SystemFiles;
use protection::Protection;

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

/// The kernel's features that are in use.
#[derive(Debug, Clone, Copy, Default)]
struct KernelFeatures {
    /// Its version, or 0.
    landlock: u32,
    seccomp: bool,
}

impl KernelFeatures {
    fn find() -> Self {
        // SAFETY: the kernel checks the pointer. That it finds it bad shows that it has filters.
        let status = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0usize) };
        let seccomp = status < 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT);
        Self { landlock: files::landlock_version(), seccomp }
    }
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
    means: KernelFeatures,
    protections: Vec<Protection>,
    system: RwLock<SystemFiles>,
    embedded: Embedded,
    /// Every run holds this; one that must be alone holds it for writing.
    machine: RwLock<()>,
    free_servers: AtomicUsize,
    earlier_oom_kills: u64,
}

impl Sandbox {
    /// In `Strict` mode, fails unless every protection is there.
    pub fn new(mode: SandboxMode) -> Result<Self> {
        let means = if mode == SandboxMode::Off { KernelFeatures::default() } else { KernelFeatures::find() };
        Self::with_means(mode, means)
    }

    fn with_means(mode: SandboxMode, means: KernelFeatures) -> Result<Self> {
        process::prepare_for_children();
        scratch::sweep();
        let shared = Shared {
            mode,
            means,
            protections: protection::expected(means),
            system: RwLock::new(SystemFiles::find()),
            embedded: Embedded::unpack().context("cannot unpack the launcher")?,
            machine: RwLock::new(()),
            free_servers: machine::capacity(1).1.into(),
            earlier_oom_kills: machine::oom_kills(),
        };
        let sandbox = Self { shared: Arc::new(shared), fork_servers: true, answers: AnswerSizes::Absent };
        if mode == SandboxMode::Strict {
            let tried = sandbox.try_protections()?;
            let missing: Vec<_> = tried.iter().filter(|one| !one.held).map(|one| one.name).collect();
            if !missing.is_empty() {
                bail!(
                    "this machine lacks some protections ({}); they need Linux 5.13 or later with Landlock \
                     and seccomp, or use `--sandbox auto` to run without them",
                    missing.join(", ")
                );
            }
        }
        Ok(sandbox)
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

    /// Whether the sizes of answer files can be hidden, found by having a confined program try.
    pub fn try_answer_sizes(&self) -> Result<Protection> {
        protection::try_answer_sizes(self)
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

    /// What holds, found by having a confined program try each thing.
    pub fn try_protections(&self) -> Result<Vec<Protection>> {
        // A trial can show that a protection fails, but covers too little to make up for a missing feature.
        let both = protection::try_all(self)?.into_iter().zip(self.protections());
        Ok(both.map(|(tried, expected)| Protection { held: tried.held && expected.held, ..tried }).collect())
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
        let Shared { mode, means, system, .. } = &*self.shared;
        let kin = match role {
            LaunchKind::Server => ChildPolicy::Gated,
            LaunchKind::Program if launch.processes <= 1 => ChildPolicy::None,
            LaunchKind::Program if means.landlock >= files::SCOPES_SIGNALS => ChildPolicy::Scoped,
            LaunchKind::Program => ChildPolicy::Unscoped,
        };
        let processes = match (kin, mode) {
            (ChildPolicy::Gated, _) => None,
            (_, SandboxMode::Off) => Some(u32::MAX),
            (ChildPolicy::None, _) if means.seccomp => None,
            _ => Some(launch.processes.max(1)),
        };
        let metadata =
            if launch.writable.is_empty() { MetadataPolicy::Refuse } else { MetadataPolicy::Pretend };
        let system = system.read().unwrap_or_else(PoisonError::into_inner);
        let ruleset = (means.landlock > 0).then(|| system.ruleset(launch, scratch));
        Ok(Confinement {
            ruleset: ruleset.transpose().context("cannot set up Landlock")?,
            filter: if means.seccomp { calls::filter(kin, metadata) } else { Vec::new() },
            drop_privileges: *mode != SandboxMode::Off,
            processes,
        })
    }
}
