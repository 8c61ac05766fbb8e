//! The gate: a seccomp filter that holds certain system calls of a fork server and its children until the
//! judge lets them through.
//!
//! Code of the submission's own can run in the server (an ifunc resolver, its own `malloc`), so the server
//! gets no power that a submission may not have. It can fork only when the judge wants a run, and the child
//! is the judge's to reap. It sleeps while the child lives, and has no thread or timer to wake it between
//! runs. No filter need be added to a child, which would take as long as a small program's whole run.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use libc::c_long;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use crate::exec::sandbox::bpf::{self, CallRule, Instruction};
use crate::exec::sandbox::calls::{FORKS, PLAIN_CLONE, SIGNALS};

/// As in native/fork.h.
const SERVER_FORK: u64 = (libc::CLONE_PARENT
    | libc::CLONE_VFORK
    | libc::CLONE_CHILD_SETTID
    | libc::CLONE_CHILD_CLEARTID
    | libc::SIGCHLD) as u64;

const TIMERS: &[c_long] = &[
    libc::SYS_setitimer,
    libc::SYS_timer_create,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_alarm,
];

/// These neither leave nor show anything that rewinding would miss, as the CPU clock would. The launcher needs `sendmsg`.
#[rustfmt::skip]
const STATELESS: &[c_long] = &[
    libc::SYS_read, libc::SYS_readv, libc::SYS_write, libc::SYS_writev, libc::SYS_lseek, libc::SYS_fstat,
    libc::SYS_newfstatat, libc::SYS_brk, libc::SYS_madvise, libc::SYS_futex, libc::SYS_getrandom,
    libc::SYS_pread64, libc::SYS_exit_group, libc::SYS_sendmsg,
];

/// The calls that reach beyond the caller, or could wake it later.
fn reaching() -> Vec<c_long> {
    let others = [libc::SYS_clone, libc::SYS_execve, libc::SYS_execveat, libc::SYS_setsid, libc::SYS_setpgid];
    [FORKS, SIGNALS, TIMERS, &others].concat()
}

/// For a server that forks.
pub fn filter() -> Vec<Instruction> {
    compile(&reaching(), &CallRule::Ask, &CallRule::Allow)
}

/// For a server that rewinds: see native/rewind.h.
pub fn rewinding_filter() -> Vec<Instruction> {
    compile(STATELESS, &CallRule::Allow, &CallRule::Ask)
}

fn compile(calls: &[c_long], rule: &CallRule, others: &CallRule) -> Vec<Instruction> {
    let rules = calls.iter().map(|&call| (call, rule.clone()));
    let rules = rules.chain([(libc::SYS_clone3, CallRule::Fail(libc::ENOSYS))]);
    bpf::compile(rules.collect(), others, &CallRule::Ask)
}

/// What a held call would do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InterceptedCall {
    /// Fork in just the way that the server must. It claims that its last child had this id.
    ForkForRun {
        last_child: i32,
    },
    /// Begin another run in the same process. The last ended with this status.
    Rewound {
        status: i32,
    },
    /// Change only the caller. It is held only where that is to be rewound.
    Local,
    Exec,
    StartThread,
    SetTimer,
    /// Signal the process with this id, or one of its threads.
    Signal(i32),
    Other,
}

/// A call that waits at the gate.
#[derive(Debug, Clone, Copy)]
pub struct Notification {
    id: u64,
    pub thread: Option<Pid>,
    pub call_kind: InterceptedCall,
    pub number: c_long,
    pub arguments: [u64; 6],
}

/// The judge's side. Readable when a call is waiting.
#[derive(Debug)]
pub struct Gate(OwnedFd);

impl Gate {
    pub fn new(listener: OwnedFd) -> Self {
        const WAKE_ON_THIS_CORE: u64 = 1;
        // SAFETY: this request takes its argument by value. Kernels before 6.6 refuse it, and are slower.
        unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, WAKE_ON_THIS_CORE) };
        Self(listener)
    }

    pub fn has_call(&self) -> io::Result<bool> {
        let mut fds = [PollFd::new(&self.0, PollFlags::IN)];
        poll(&mut fds, Some(&Timespec::default()))?;
        Ok(fds[0].revents().contains(PollFlags::IN))
    }

    /// `None` if the caller has been interrupted or killed meanwhile.
    pub fn receive(&self) -> io::Result<Option<Notification>> {
        // SAFETY: all zeros is a valid `seccomp_notif`, and what the kernel asks for.
        let mut notice: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: the request writes one `seccomp_notif` through the pointer.
        let status = unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice) };
        let call = Notification {
            id: notice.id,
            thread: Pid::from_raw(notice.pid as i32),
            call_kind: classify(&notice.data),
            number: notice.data.nr.into(),
            arguments: notice.data.args,
        };
        Ok(caller_waits(status)?.then_some(call))
    }

    /// Returns whether the caller was still waiting. The decision rests on registers alone, which the
    /// caller cannot change behind our back.
    pub fn allow(&self, call: Notification) -> io::Result<bool> {
        let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
        let answer = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags };
        // SAFETY: the request reads one `seccomp_notif_resp` through the pointer.
        caller_waits(unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &answer) })
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

fn caller_waits(status: libc::c_int) -> io::Result<bool> {
    match (status, io::Error::last_os_error()) {
        (0.., _) => Ok(true),
        (_, error) if matches!(error.raw_os_error(), Some(libc::ENOENT | libc::EINTR)) => Ok(false),
        (_, error) => Err(error),
    }
}

fn classify(data: &libc::seccomp_data) -> InterceptedCall {
    let thread = libc::CLONE_THREAD as u64;
    let (call, first) = (c_long::from(data.nr), data.args[0]);
    match call {
        _ if data.arch != bpf::NATIVE_ARCH => InterceptedCall::Other,
        libc::SYS_clone if first == SERVER_FORK => {
            InterceptedCall::ForkForRun { last_child: data.args[2] as i32 }
        }
        libc::SYS_clone if first & (!u64::from(PLAIN_CLONE) | thread) == thread => {
            InterceptedCall::StartThread
        }
        libc::SYS_execve => InterceptedCall::Exec,
        _ if TIMERS.contains(&call) => InterceptedCall::SetTimer,
        _ if SIGNALS.contains(&call) => InterceptedCall::Signal(first as i32),
        libc::SYS_getppid if first == SERVER_FORK => InterceptedCall::Rewound { status: data.args[1] as i32 },
        _ if !reaching().contains(&call) => InterceptedCall::Local,
        _ => InterceptedCall::Other,
    }
}
