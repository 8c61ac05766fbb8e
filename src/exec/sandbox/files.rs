//! The files that a confined program may reach, as a Landlock ruleset.

use std::fs;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    make_bitflags,
};

use crate::error::{Context, Result};
use crate::exec::run::Launch;

/// Programs, libraries and headers, under each of `PREFIXES`. People keep their own files in other parts
/// of /usr, such as /usr/src.
const SOFTWARE: &[&str] = &["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
const PREFIXES: &[&str] = &["/", "/usr", "/usr/local"];

/// What else runtimes read as they start.
const SYSTEM: &[&str] = &[
    "/nix/store",
    "/gnu/store",
    "/etc/ssl/openssl.cnf",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/sys/vm",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm",
];

/// How the names begin of the entries in /etc that belong to a loader or a runtime.
const SETTINGS: &[&str] = &[
    "ld.so.",
    "ld-musl",
    "localtime",
    "os-release",
    "python",
    "pypy",
    "java",
    "crypto-policies",
    "perl",
    "mono",
];

/// Hidden even where a toolchain's root, such as /usr, is readable.
const ALWAYS_HIDDEN: &[&str] = &["/usr/src", "/usr/local/src"];

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{Execute | ReadFile | ReadDir});
/// No symbolic links, which could mislead the judge when it fetches or removes files.
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    Execute | ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | MakeFifo | RemoveFile | RemoveDir | Refer
});

/// The first version that can keep signals within a domain.
pub const SCOPES_SIGNALS: u32 = 6;

/// The kernel's version of Landlock, or 0 if it has none.
pub fn landlock_version() -> u32 {
    const ASK_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call reads no memory and makes nothing.
    let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) };
    version.try_into().unwrap_or(0)
}

/// What every program may read.
#[derive(Debug)]
pub struct SystemFiles {
    /// All paths here are canonical.
    roots: Vec<PathBuf>,
    hidden: Vec<PathBuf>,
}

impl SystemFiles {
    pub fn find() -> Self {
        let software =
            PREFIXES.iter().flat_map(|prefix| SOFTWARE.iter().map(move |name| Path::new(prefix).join(name)));
        let is_wanted = |name: &str| SETTINGS.iter().any(|start| name.starts_with(start));
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
        let settings = settings.filter(|entry| entry.file_name().to_str().is_some_and(is_wanted));
        let all = software.chain(settings.map(|entry| entry.path())).chain(SYSTEM.iter().map(PathBuf::from));
        let mut roots: Vec<_> = all.filter_map(|path| path.canonicalize().ok()).collect();
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        Self { roots, hidden: ALWAYS_HIDDEN.iter().map(PathBuf::from).collect() }
    }

    pub fn hide(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if PREFIXES.iter().skip(1).any(|prefix| path.starts_with(prefix)) || self.covers(&path) {
            self.hidden.push(path);
            self.roots = self.roots.iter().flat_map(|root| self.without_hidden(root)).collect();
        }
    }

    fn covers(&self, path: &Path) -> bool {
        self.roots.iter().any(|root| path.starts_with(root))
    }

    /// Landlock only grants, so a folder with something hidden in it is granted piece by piece.
    fn without_hidden(&self, path: &Path) -> Vec<PathBuf> {
        if !self.hidden.iter().any(|hidden| hidden.starts_with(path) && hidden != path) {
            return vec![path.to_owned()];
        }
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        let pieces = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
        let shown = pieces.map(|entry| entry.path()).filter(|piece| !self.hidden.contains(piece));
        shown.flat_map(|piece| self.without_hidden(&piece)).collect()
    }

    /// A launch's own files are granted as they are, but not a whole prefix that it names as its toolchain.
    fn grant(&self, path: &Path) -> Vec<PathBuf> {
        match path.canonicalize() {
            Ok(path) if self.roots.iter().any(|root| root.starts_with(&path)) => self.without_hidden(&path),
            other => other.into_iter().collect(),
        }
    }

    /// Rights that this kernel does not know are left out, and the system call filter covers for them.
    pub fn ruleset(&self, launch: &Launch, scratch: BorrowedFd) -> Result<OwnedFd> {
        let own = launch.readable.iter().chain([&launch.executable]).flat_map(|path| self.grant(path));
        let readable = self.roots.iter().cloned().chain(own).map(|path| (path, READ));
        let writable = launch.writable.iter().cloned().chain(["/dev/null".into()]).map(|path| (path, WRITE));
        let mut ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(ABI::V6))?
            .scope(Scope::from_all(ABI::V6))?
            .create()?
            .add_rule(PathBeneath::new(scratch.as_fd(), if launch.may_write { WRITE } else { READ }))?;
        for (path, rights) in readable.chain(writable) {
            // What is not there needs no rule.
            let Ok(opened) = PathFd::new(&path) else { continue };
            ruleset = ruleset.add_rule(PathBeneath::new(opened, rights))?;
        }
        Option::from(ruleset).context("Landlock has stopped answering")
    }
}
