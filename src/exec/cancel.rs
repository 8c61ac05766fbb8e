//! Ending another thread's run when its result is no longer needed.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::event::{EventfdFlags, eventfd};

use super::interrupt;
use crate::error::Stopped;

/// Stops the runs of one executor.
#[derive(Debug, Clone)]
pub struct Canceller(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    cancelled: AtomicBool,
    /// Only wakes a waiting run; `cancelled` is the truth.
    wakeup: OwnedFd,
}

impl Canceller {
    pub(super) fn new() -> io::Result<Self> {
        let wakeup = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?;
        Ok(Self(Arc::new(Shared { cancelled: AtomicBool::new(false), wakeup })))
    }

    /// Makes the current run and later ones `Err(Stopped::Cancelled)`, until `reset`.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::SeqCst);
        // It fails only when the counter is full, and then the wake-up descriptor is ringing anyway.
        let _ = rustix::io::write(&self.0.wakeup, &1u64.to_ne_bytes());
    }

    /// Lets runs go ahead again.
    pub fn reset(&self) {
        self.0.cancelled.store(false, Ordering::SeqCst);
    }

    /// Whether anything wants the run to stop.
    pub(super) fn check(&self) -> Result<(), Stopped> {
        interrupt::check()?;
        if self.0.cancelled.load(Ordering::SeqCst) { Err(Stopped::Cancelled) } else { Ok(()) }
    }

    pub(super) fn wakeup(&self) -> BorrowedFd<'_> {
        self.0.wakeup.as_fd()
    }

    /// Call before `check`, so that a cancellation in between is not lost.
    pub(super) fn clear_wakeup(&self) {
        let _ = rustix::io::read(&self.0.wakeup, &mut [0; 8]);
    }
}
