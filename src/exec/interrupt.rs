//! Ctrl-C, SIGTERM and SIGHUP, turned into a flag and a descriptor that wakes every waiting run.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use crate::error::{Context, Result, Stopped};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Never read, so that it stays ready once a signal has come.
static WAKEUP: OnceLock<UnixStream> = OnceLock::new();

/// Catches the signals from now on. After one, every run is `Err(Stopped::Interrupted)` at once.
pub fn install() -> Result<()> {
    let install = || {
        let (reader, writer) = UnixStream::pair()?;
        WAKEUP.get_or_init(|| reader);
        for signal in
            [libc::SIGINT, libc::SIGTERM].into_iter().chain((!is_under_nohup()).then_some(libc::SIGHUP))
        {
            signal_hook::flag::register(signal, Arc::clone(&REQUESTED))?;
            signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
        }
        io::Result::Ok(())
    };
    if WAKEUP.get().is_some() { Ok(()) } else { install().context("cannot watch for Ctrl-C") }
}

/// Whether one of the signals has come.
pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// For loops that run no program, and so would not notice otherwise.
pub fn check() -> Result<(), Stopped> {
    if requested() { Err(Stopped::Interrupted) } else { Ok(()) }
}

/// Becomes readable when a signal comes.
pub(super) fn wakeup() -> Option<BorrowedFd<'static>> {
    WAKEUP.get().map(AsFd::as_fd)
}

/// `nohup` asks for a run that outlives its terminal.
fn is_under_nohup() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
