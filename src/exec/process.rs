//! What the kernel can tell about a program's processes. One that has just died reads as using nothing.

use std::os::unix::fs::MetadataExt;
use std::time::Duration;
use std::{fs, io};

use rustix::process::Pid;

use super::run::Exit;

/// How a program ended, and what it had used.
#[derive(Debug, Clone, Copy)]
pub struct Termination {
    pub exit: Exit,
    pub cpu: Duration,
    pub peak_kib: u64,
}

/// Undoes what the user's shell may have passed down.
pub fn prepare_for_children() {
    // SAFETY: the default action is always valid. If the signal were ignored, exit statuses would be lost.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    // SAFETY: to ignore a signal is always valid. A write past `ulimit -f` is then an error, not the judge's end.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    super::machine::raise_soft_limits();
}

pub fn exit_of(status: i32) -> Exit {
    if libc::WIFEXITED(status) {
        Exit::Code(libc::WEXITSTATUS(status))
    } else {
        Exit::Signal(libc::WTERMSIG(status))
    }
}

/// Waits for a child of ours, named as for `wait4`. rustix has no form of it that reports usage.
pub fn reap(which: i32) -> io::Result<Termination> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    while unsafe { libc::wait4(which, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Ok(Termination { exit: exit_of(status), cpu, peak_kib: usage.ru_maxrss as u64 })
}

/// CPU time over all its threads, without its children.
pub fn cpu(pid: Pid) -> Duration {
    const SCHEDULER_CLOCK: libc::clockid_t = 2;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a live `timespec`. The id is what `clock_getcpuclockid` would give.
    unsafe { libc::clock_gettime(!pid.as_raw_pid() << 3 | SCHEDULER_CLOCK, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// A moment in a process's life.
#[derive(Debug, Clone, Copy, Default)]
pub struct UsageSample {
    pub resident_kib: u64,
    pub peak_kib: u64,
    /// Memory that it holds all the same: page tables, and what is swapped out.
    pub other_kib: u64,
    pub threads: u64,
}

pub fn sample(pid: Pid) -> UsageSample {
    let status = read(&alive_at(pid), "status");
    let field = |name| field(&status, name);
    UsageSample {
        resident_kib: field("VmRSS:"),
        peak_kib: field("VmHWM:"),
        other_kib: field("VmPTE:") + field("VmSwap:"),
        threads: field("Threads:"),
    }
}

/// Resident memory, with each page that processes share divided among them. Slow.
pub fn own_share_kib(pid: Pid) -> u64 {
    field(&read(&alive_at(pid), "smaps_rollup"), "Pss:")
}

/// The room taken by files that it has open and that have no name, apart from its standard input.
pub fn nameless_file_bytes(pid: Pid, stdin_inode: u64) -> u64 {
    let open = fs::read_dir(format!("{}/fd", alive_at(pid))).into_iter().flatten().flatten();
    let files = open.filter_map(|link| fs::metadata(link.path()).ok());
    let nameless = files.filter(|file| file.is_file() && file.nlink() == 0 && file.ino() != stdin_inode);
    let mut sizes: Vec<_> = nameless.map(|file| (file.ino(), file.blocks() * 512)).collect();
    sizes.sort_unstable();
    sizes.dedup();
    sizes.iter().map(|size| size.1).sum()
}

/// Whether it has a shared mapping without a file, and has touched more than `limit` bytes in its life.
/// The pages of such a mapping outlive being unmapped, and then show nowhere else.
pub fn has_shared_beyond(pid: Pid, limit: u64) -> bool {
    let stat = read(&format!("/proc/{}", pid.as_raw_pid()), "stat");
    let faults = stat.rsplit_once(") ").and_then(|(_, fields)| fields.split(' ').nth(7)?.parse::<u64>().ok());
    let is_shared = |line: &str| {
        let rights = line.split(' ').nth(1).unwrap_or_default();
        rights.ends_with('s') && line.ends_with("(deleted)") && !line.contains(" /memfd:std")
    };
    faults.unwrap_or(0) * rustix::param::page_size() as u64 > limit
        && read(&alive_at(pid), "maps").lines().any(is_shared)
}

/// How long its threads have been ready to run without getting a core.
pub fn time_starved(pid: Pid) -> Duration {
    let waited = |thread: String| read(&thread, "schedstat").split(' ').nth(1)?.parse().ok();
    Duration::from_nanos(threads(pid).filter_map(waited).fold(0, u64::saturating_add))
}

/// Whether a program can do nothing until another reads or writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Waiting {
    No,
    /// None of its threads runs, but a timer may wake one, as in a JVM.
    Likely,
    Surely,
}

pub fn waiting(pids: &[Pid]) -> Waiting {
    let (mut uses_pipe, mut may_wake) = (false, false);
    for thread in pids.iter().flat_map(|&pid| threads(pid)) {
        // The number of the call that it is blocked in, and then the arguments.
        let text = read(&thread, "syscall");
        let mut words = text.split_whitespace();
        let first = words.next();
        match first.and_then(|number| number.parse().ok()) {
            Some(libc::SYS_read | libc::SYS_readv | libc::SYS_write | libc::SYS_writev) => uses_pipe = true,
            Some(libc::SYS_wait4 | libc::SYS_waitid) => {}
            Some(libc::SYS_futex) => may_wake |= words.nth(3) != Some("0x0"),
            Some(libc::SYS_nanosleep | libc::SYS_clock_nanosleep) => return Waiting::No,
            None if first.is_some() || read(&thread, "stat").contains(") R ") => return Waiting::No,
            // It polls, or the kernel does not tell.
            _ => (uses_pipe, may_wake) = (true, true),
        }
    }
    match (uses_pipe, may_wake) {
        (false, _) => Waiting::No,
        (true, true) => Waiting::Likely,
        (true, false) => Waiting::Surely,
    }
}

/// Whether `pid` is in `leader`'s group without being the leader.
pub fn follows(pid: Pid, leader: Pid) -> bool {
    // SAFETY: a plain system call. rustix's form of it cannot return the group 0 of kernel threads.
    pid != leader && unsafe { libc::getpgid(pid.as_raw_pid()) } == leader.as_raw_pid()
}

/// Slow, since it goes through every process of the machine.
pub fn followers_of(leader: Pid) -> impl Iterator<Item = Pid> {
    let names = fs::read_dir("/proc").into_iter().flatten().flatten().map(|entry| entry.file_name());
    let pids = names.filter_map(|name| Pid::from_raw(name.to_str()?.parse().ok()?));
    pids.filter(move |&pid| follows(pid, leader))
}

/// The folder in /proc that shows its memory: its own, or another thread's once the first has exited.
fn alive_at(pid: Pid) -> String {
    let own = format!("/proc/{}", pid.as_raw_pid());
    let has_memory = |folder: &String| fs::read_link(format!("{folder}/exe")).is_ok();
    if has_memory(&own) { own } else { threads(pid).find(has_memory).unwrap_or(own) }
}

fn threads(pid: Pid) -> impl Iterator<Item = String> {
    let folders = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).into_iter().flatten().flatten();
    folders.map(|folder| folder.path().to_string_lossy().into_owned())
}

/// A program chooses its own name, which need not be UTF-8.
fn read(folder: &str, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("{folder}/{name}")).unwrap_or_default()).into_owned()
}

fn field(text: &str, name: &str) -> u64 {
    let value =
        text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok());
    value.unwrap_or(0)
}
