//! What confinement promises, and finding out by trial whether it holds.

use super::files;

/// One thing that a confined program cannot do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Protection {
    pub name: &'static str,
    pub promise: &'static str,
    pub held: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Reading,
    Writing,
    Network,
    Others,
    Multiplying,
}

pub const KINDS: [Kind; 5] = [Kind::Reading, Kind::Writing, Kind::Network, Kind::Others, Kind::Multiplying];

impl Kind {
    pub fn protection(self, held: bool) -> Protection {
        let (name, promise) = match self {
            Self::Reading => ("reading", "reads only its own files and the system's software"),
            Self::Writing => ("writing", "changes nothing outside its scratch folder"),
            Self::Network => ("network", "cannot use the network or a local socket"),
            Self::Others => ("other processes", "cannot signal, trace or look into other processes"),
            Self::Multiplying => ("forking", "cannot start more processes than it is allowed"),
        };
        Protection { name, promise, held }
    }

    fn follows_from(self, features: KernelFeatures) -> bool {
        match self {
            Self::Reading => features.landlock > 0,
            Self::Network | Self::Multiplying => features.seccomp,
            Self::Writing | Self::Others => features.landlock > 0 && features.seccomp,
        }
    }
}

/// What should hold, going by what the kernel says that it has.
pub(super) fn expected(features: KernelFeatures) -> Vec<Protection> {
    KINDS.iter().map(|kind| kind.protection(kind.follows_from(features))).collect()
}

/// Unlike the others, this one rests on a namespace, and matters only where there are answer files.
pub fn answer_sizes(held: bool) -> Protection {
    Protection { name: "answer sizes", promise: "cannot tell the size of an answer file", held }
}

/// The kernel's features that are in use.
#[derive(Debug, Clone, Copy, Default)]
pub struct KernelFeatures {
    /// Its version, or 0.
    pub landlock: u32,
    pub seccomp: bool,
}

impl KernelFeatures {
    pub fn find() -> Self {
        // SAFETY: the kernel checks the pointer. That it finds it bad shows that it has filters.
        let status = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0usize) };
        let seccomp = status < 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT);
        Self { landlock: files::landlock_version(), seccomp }
    }
}
