//! The native code that the binary carries, and how it gets to run without being installed.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

/// It goes with `server_object`: see native/rewind.h.
pub const SERVER_LINK_FLAG: &str = "-Wl,--wrap=_exit";

/// An object file to link in for `Start::Linked`.
pub fn server_object() -> &'static [u8] {
    include_bytes!(concat!(env!("OUT_DIR"), "/linked.o"))
}

/// An object file with the hooks that a traced build calls.
pub fn trace_object() -> &'static [u8] {
    include_bytes!(concat!(env!("OUT_DIR"), "/trace.o"))
}

/// Files without names, which nothing can change and no mount option keeps from running.
#[derive(Debug)]
pub struct Embedded {
    pub launcher: File,
    /// The fork server to preload.
    pub library: File,
    /// The same, with native/seeded.c.
    pub seeded_library: File,
}

impl Embedded {
    pub fn unpack() -> io::Result<Self> {
        let unpack = |bytes| in_memory(bytes).or_else(|_| on_disk(bytes));
        Ok(Self {
            launcher: unpack(include_bytes!(concat!(env!("OUT_DIR"), "/launcher")).as_slice())?,
            library: unpack(include_bytes!(concat!(env!("OUT_DIR"), "/preloaded.so")))?,
            seeded_library: unpack(include_bytes!(concat!(env!("OUT_DIR"), "/seeded.so")))?,
        })
    }
}

/// A path that leads to an open file, in this process and in a child that has yet to exec.
pub fn path_of(file: impl AsFd) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_fd().as_raw_fd()).into()
}

fn in_memory(bytes: &[u8]) -> io::Result<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    // Kernels before 6.3 do not know the flag, and do not need it.
    let memory =
        memfd_create("countercase", flags | MemfdFlags::EXEC).or_else(|_| memfd_create("countercase", flags));
    let mut file = File::from(memory?);
    file.set_permissions(Permissions::from_mode(0o500))?;
    file.write_all(bytes)?;
    fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
    Ok(file)
}

/// For machines that forbid running from memory. A file cannot be run while it is open for writing.
fn on_disk(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.set_permissions(Permissions::from_mode(0o500))?;
    File::open(path_of(&file))
}
