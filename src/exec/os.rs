//! Small facts and deeds that other layers need of the operating system.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Whether `path` is a file with a permission to execute it.
pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Lets everyone who may read the file execute it.
pub fn make_executable(path: &Path) -> io::Result<()> {
    let mode = fs::metadata(path)?.permissions().mode();
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

/// Makes freeing a large buffer give its memory back. Left alone, glibc learns to keep such buffers, and each
/// worker that has once read 8 MiB of output then holds on to twice that.
pub fn release_large_buffers_when_freed() {
    #[cfg(target_env = "gnu")]
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 1 << 20), (libc::M_TRIM_THRESHOLD, 2 << 20)] {
        // SAFETY: it takes two plain numbers, and changes only where later allocations are placed.
        unsafe { libc::mallopt(setting, bytes) };
    }
}
