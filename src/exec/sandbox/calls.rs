//! The system calls that a confined program may make. All others fail, as if the kernel lacked them.

use libc::*;

use super::bpf::CallRule::{self, Allow, Fail};
use super::bpf::{self, Instruction, OWN_GROUP, OWN_PID};

/// Who decides about new processes, and so about which processes there are to signal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChildPolicy {
    /// There is one process, which signals only itself.
    None,
    /// The launcher counts them. Landlock keeps their signals among them.
    Scoped,
    /// The launcher counts them. They signal only the first of them, or all at once.
    Unscoped,
    /// The gate of a fork server asks the judge about both.
    Gated,
}

/// What becomes of a change to a file's permissions, owner or times. It is never made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MetadataPolicy {
    Refuse,
    /// For builds, whose scripts stop if `chmod +x` fails.
    Pretend,
}

/// They touch only the caller and what it has open, or else go by paths, which Landlock checks.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Descriptors.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_sendfile, SYS_copy_file_range, SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_fadvise64, SYS_flock,
    SYS_getdents64, SYS_fstat, SYS_fstatfs, SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown,
    SYS_getsockname, SYS_getpeername, SYS_getsockopt,
    // Paths.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_umask, SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_linkat,
    SYS_symlinkat, SYS_execve, SYS_execveat, RENAMEAT,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_get_mempolicy,
    // Waiting.
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_eventfd2, SYS_signalfd4, SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_wait4, SYS_waitid,
    SYS_restart_syscall,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getitimer, SYS_setitimer,
    SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    // Its own signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack,
    // Itself.
    SYS_exit, SYS_exit_group, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_personality,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_setresuid, SYS_setresgid, SYS_capget,
    SYS_getrusage, SYS_getpriority, SYS_getcpu, SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_AND_OLD: &[c_long] = &[
    SYS_dup2, SYS_pipe, SYS_getdents, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_creat, SYS_mkdir,
    SYS_rmdir, SYS_mknod, SYS_unlink, SYS_rename, SYS_link, SYS_symlink, SYS_poll, SYS_select,
    SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_pause, SYS_time, SYS_alarm, SYS_getpgrp,
    SYS_arch_prctl, SYS_getrlimit, SYS_setrlimit,
];
#[cfg(target_arch = "x86_64")]
const RENAMEAT: c_long = SYS_renameat;

/// `getrlimit` and `setrlimit`. The libc crate has no names here for these, or for `renameat`.
#[cfg(target_arch = "aarch64")]
const HARMLESS_AND_OLD: &[c_long] = &[163, 164];
#[cfg(target_arch = "aarch64")]
const RENAMEAT: c_long = 38;

/// Programs try these in good faith, and cope better with a refusal than with a missing call.
#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    SYS_socket, SYS_connect, SYS_bind, SYS_ptrace, SYS_setpriority, SYS_sched_setaffinity,
    SYS_mlock, SYS_mlockall, SYS_truncate,
];

/// Landlock does not cover these, and a filter cannot see which file they are meant for.
#[rustfmt::skip]
const METADATA: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_chown,
];

pub const FORKS: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    SYS_fork,
    #[cfg(target_arch = "x86_64")]
    SYS_vfork,
];

/// The first argument of each names the process or thread that gets the signal.
pub const SIGNALS: &[c_long] = &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];

/// The flags of `clone` that make no namespace and hide from neither the launcher nor the judge.
pub const PLAIN_CLONE: u32 = (CSIGNAL
    | CLONE_VM
    | CLONE_FS
    | CLONE_FILES
    | CLONE_SIGHAND
    | CLONE_VFORK
    | CLONE_THREAD
    | CLONE_SYSVSEM
    | CLONE_SETTLS
    | CLONE_PARENT_SETTID
    | CLONE_CHILD_SETTID
    | CLONE_CHILD_CLEARTID
    | CLONE_DETACHED) as u32;

const F_SETSIG: c_int = 10;
const F_SETOWN_EX: c_int = 15;

pub fn filter(kin: ChildPolicy, metadata: MetadataPolicy) -> Vec<Instruction> {
    let all =
        |calls: &[c_long], rule: CallRule| calls.iter().map(|&call| (call, rule.clone())).collect::<Vec<_>>();
    let rules = [
        all(HARMLESS, Allow),
        all(HARMLESS_AND_OLD, Allow),
        all(REFUSED, Fail(EPERM)),
        all(METADATA, Fail(if metadata == MetadataPolicy::Refuse { EPERM } else { 0 })),
        all(FORKS, if kin == ChildPolicy::None { Fail(EPERM) } else { Allow }),
        all(SIGNALS, signals(kin)),
        // Wrappers such as `timeout` expect these to work, but the group is how a run is ended.
        all(&[SYS_setsid, SYS_setpgid], Fail(0)),
        // Mono sets each thread's priority, and complains of a refusal on standard output.
        all(&[SYS_sched_setscheduler], Fail(0)),
        // It would take disk space faster than the judge can look. Callers fall back to writing.
        all(&[SYS_fallocate], Fail(EOPNOTSUPP)),
        all(&[SYS_clone], clones(kin)),
        by_argument(kin),
    ];
    bpf::compile(rules.concat(), &Fail(ENOSYS), &Fail(ENOSYS))
}

fn signals(kin: ChildPolicy) -> CallRule {
    match kin {
        ChildPolicy::Scoped | ChildPolicy::Gated => Allow,
        ChildPolicy::None | ChildPolicy::Unscoped => {
            CallRule::if_among(0, &[0, OWN_PID, OWN_GROUP], Allow, Fail(EPERM))
        }
    }
}

/// `clone3` keeps its flags where a filter cannot see them. Lacking it, C libraries use `clone`.
fn clones(kin: ChildPolicy) -> CallRule {
    let thread = CLONE_THREAD as u32;
    match kin {
        ChildPolicy::None => CallRule::if_masked(0, !PLAIN_CLONE | thread, &[thread], Allow, Fail(EPERM)),
        ChildPolicy::Scoped | ChildPolicy::Unscoped => {
            CallRule::if_masked(0, !PLAIN_CLONE, &[0], Allow, Fail(EPERM))
        }
        ChildPolicy::Gated => Allow,
    }
}

fn by_argument(kin: ChildPolicy) -> Vec<(c_long, CallRule)> {
    let only = |argument, values: &[c_int], error| {
        CallRule::if_among(
            argument,
            &values.iter().map(|&value| value as u32).collect::<Vec<_>>(),
            Allow,
            Fail(error),
        )
    };
    // Before its third version, Landlock lets a file be emptied by one who may only read it.
    let open = |flags| {
        let (truncate, mode) = (O_TRUNC as u32, O_ACCMODE as u32);
        CallRule::if_masked(flags, truncate | mode, &[truncate, truncate | mode], Fail(EACCES), Allow)
    };
    // These have the kernel signal another process, or hold up whoever opens a file.
    let meddling = [F_SETOWN, F_SETOWN_EX, F_SETSIG, F_SETLEASE, F_NOTIFY].map(|command| command as u32);
    // Paging out would hide memory from the count, and some later advice reaches beyond the caller.
    let advice = [MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED, MADV_DONTNEED, MADV_FREE];
    let advice = [&advice[..], &[MADV_HUGEPAGE, MADV_NOHUGEPAGE, MADV_DONTDUMP, MADV_DODUMP]].concat();
    // A server's child shares its filter, where the id would be the server's.
    let itself: &[c_int] = if kin == ChildPolicy::Gated { &[0] } else { &[0, OWN_PID as c_int] };
    let connected = [SOCK_STREAM as u32, SOCK_SEQPACKET as u32];
    vec![
        #[cfg(target_arch = "x86_64")]
        (SYS_open, open(1)),
        (SYS_openat, open(2)),
        (SYS_fcntl, CallRule::if_among(1, &meddling, Fail(EPERM), Allow)),
        (SYS_ioctl, only(1, &[FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int), ENOTTY)),
        (SYS_prctl, only(0, &[PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_TIMERSLACK], EINVAL)),
        (SYS_prlimit64, only(0, itself, EPERM)),
        (SYS_madvise, only(2, &advice, EINVAL)),
        // One of a datagram pair could still send to any named socket.
        (SYS_socketpair, CallRule::if_masked(1, 0xf, &connected, only(0, &[AF_UNIX], EPERM), Fail(EPERM))),
    ]
}
