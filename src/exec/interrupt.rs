//! Ctrl-C, SIGTERM and SIGHUP, turned into a flag and a descriptor that wakes every waiting run.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use rustix::event::{EventfdFlags, eventfd};

use super::Stopped;

static REQUESTED: AtomicBool = AtomicBool::new(false);
/// Never read, so that it stays ready once a signal has come.
static WAKEUP: OnceLock<OwnedFd> = OnceLock::new();

/// Catches the signals from now on. After one, every run is `Err(Stopped::Interrupted)` at once.
pub fn install() -> Result<()> {
    let wakeup =
        eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK).context("cannot watch for Ctrl-C")?;
    WAKEUP.get_or_init(|| wakeup);
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        catch(signal).context("cannot watch for Ctrl-C")?;
    }
    Ok(())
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

fn catch(signal: libc::c_int) -> io::Result<()> {
    // SAFETY: all zeros is a valid `sigaction`, the pointers are to live values, and the handler does
    // only what is safe in a signal handler.
    let status = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        // `nohup` asks for a run that outlives its terminal.
        if signal == libc::SIGHUP && action.sa_sigaction == libc::SIG_IGN {
            return Ok(());
        }
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaction(signal, &action, std::ptr::null_mut())
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

extern "C" fn on_signal(_signal: libc::c_int) {
    REQUESTED.store(true, Ordering::Relaxed);
    if let Some(wakeup) = WAKEUP.get() {
        // SAFETY: the descriptor is never closed, and the buffer is eight live bytes.
        unsafe { libc::write(wakeup.as_raw_fd(), 1u64.to_ne_bytes().as_ptr().cast(), 8) };
    }
}
