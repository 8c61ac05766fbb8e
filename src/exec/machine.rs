//! Limits that the judge inherits from the machine. What they cause is never a program's fault.

use std::time::Duration;
use std::{fs, io};

use memchr::memmem;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::run::{Exit, Limits, Run};
use crate::error::Error;

/// Descriptors, then processes and threads: for the judge itself, a worker with its run, and a fork server.
const NEEDS: [(Resource, u64, u64, u64); 2] = [(Resource::Nofile, 32, 20, 12), (Resource::Nproc, 8, 8, 2)];
/// What runtimes say when they are refused memory, a thread, room in a file or a descriptor.
const NO_MEMORY: &[&str] = &[
    "bad_alloc",
    "MemoryError",
    "memory allocation",
    "ut of memory",
    "memory exhausted",
    "allocate",
    "reserve",
];
const NO_THREAD: &[&str] =
    &["Resource temporarily unavailable", "can't start new thread", "create native thread", "Cannot fork"];
const NO_ROOM: &[&str] = &["File too large", "File size limit exceeded"];
const NO_DESCRIPTOR: &[&str] = &["Too many open files"];

/// A soft limit is only a default, so the judge lifts it for itself and for all that it starts.
pub fn raise_soft_limits() {
    use Resource::{As, Cpu, Data, Fsize, Nofile, Nproc};
    for resource in [As, Cpu, Data, Fsize, Nofile, Nproc] {
        let most = getrlimit(resource).maximum;
        let _ = setrlimit(resource, Rlimit { current: most, maximum: most });
    }
}

fn hard(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

/// As many of the `wanted` workers as fit, but at least one, and the fork servers that fit beside them.
pub fn capacity(wanted: usize) -> (usize, usize) {
    let room =
        NEEDS.map(|(resource, own, worker, server)| (hard(resource).saturating_sub(own), worker, server));
    let workers = room.iter().map(|(left, worker, _)| left / worker).fold(wanted as u64, u64::min).max(1);
    let servers = room.iter().map(|(left, worker, server)| left.saturating_sub(workers * worker) / server);
    (workers as usize, servers.fold(u32::MAX.into(), u64::min) as usize)
}

/// How many processes the kernel has killed for want of memory since it started.
pub fn oom_kills() -> u64 {
    let counts = fs::read_to_string("/proc/vmstat").unwrap_or_default();
    counts.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()).unwrap_or(0)
}

/// The machine's limit that may have ended a run. `earlier_oom_kills` is the count from before it.
pub fn limit_behind(run: &Run, limits: &Limits, earlier_oom_kills: u64) -> Option<String> {
    let says = |signs: &[&str]| signs.iter().any(|sign| memmem::find(&run.stderr, sign.as_bytes()).is_some());
    let died_of = |signals: &[i32]| {
        run.exceeded.is_none() && signals.iter().any(|&signal| run.exit == Exit::Signal(signal))
    };
    if run.succeeded() && run.stderr.is_empty() {
        return None;
    }
    let address_space = |limit: u64| {
        // Programs reserve far more than they touch, and one that is refused may crash without a word.
        let is_tight = limit / 16 < limits.memory_bytes && died_of(&[libc::SIGSEGV, libc::SIGKILL]);
        is_tight || limit < u64::MAX && run.exceeded.is_none() && (says(NO_MEMORY) || says(NO_THREAD))
    };
    let (stack, cpu, file) = (hard(Resource::Stack), hard(Resource::Cpu), hard(Resource::Fsize));
    let source_hints = [
        (stack < stack_bytes(limits) && died_of(&[libc::SIGSEGV]), "the stack (ulimit -s)"),
        (
            died_of(&[libc::SIGKILL, libc::SIGXCPU]) && run.cpu * 5 / 4 >= Duration::from_secs(cpu),
            "CPU time (ulimit -t)",
        ),
        (address_space(hard(Resource::As)), "address space (ulimit -v)"),
        (address_space(hard(Resource::Data)), "data (ulimit -d)"),
        (
            file < file_bytes(limits) && (died_of(&[libc::SIGXFSZ]) || says(NO_ROOM)),
            "the size of a file (ulimit -f)",
        ),
        (hard(Resource::Nproc) < 4096 && says(NO_THREAD), "processes and threads (ulimit -u)"),
        (hard(Resource::Nofile) < 1024 && says(NO_DESCRIPTOR), "open files (ulimit -n)"),
        (died_of(&[libc::SIGKILL]) && oom_kills() > earlier_oom_kills, "memory (the kernel's OOM killer)"),
    ];
    let (_, what) = source_hints.into_iter().find(|suspect| suspect.0)?;
    Some(format!(
        "it {} under this machine's limit on {what}, which may be the cause; lift that limit",
        run.exit
    ))
}

/// Whether a file that reached the kernel's limit on its size reached ours, and not the machine's.
pub fn allows_file_bytes(limits: &Limits) -> bool {
    hard(Resource::Fsize) >= file_bytes(limits)
}

/// What the machine is short of, where that is why the judge itself failed.
pub fn shortage(error: &Error) -> Option<&'static str> {
    Some(match error.errno()? {
        libc::EMFILE | libc::ENFILE => "this machine allows too few open files (ulimit -n)",
        libc::EAGAIN => "this machine allows too few processes and threads (ulimit -u)",
        libc::EFBIG => "this machine allows only smaller files (ulimit -f)",
        libc::ENOMEM => "this machine allows too little memory (ulimit -v)",
        _ => return None,
    })
}

/// With room to spare, so that it is the judge that finds a limit broken.
pub fn file_bytes(limits: &Limits) -> u64 {
    limits.memory_bytes.max(limits.output_bytes).saturating_add(Limits::MIB).min(i64::MAX as u64)
}

/// The whole memory limit. But each thread reserves as much, which fails beyond what the machine has.
pub fn stack_bytes(limits: &Limits) -> u64 {
    let machine = rustix::system::sysinfo();
    let half_the_machine = machine.totalram / 2 * u64::from(machine.mem_unit);
    limits.memory_bytes.min(half_the_machine).max(8 * Limits::MIB)
}

impl From<rustix::io::Errno> for Error {
    fn from(errno: rustix::io::Errno) -> Self {
        io::Error::from(errno).into()
    }
}
