//! The few plain system calls that other layers need.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use rustix::process::Pid;

use crate::error::{Result, ensure};
use crate::text;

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

/// What one of the user's own tools prints about itself. It runs unconfined, so it is never given a submission.
pub fn output_of(tool: &Path, args: &[&str], folder: &str) -> Result<String> {
    let output = Command::new(tool).args(args).current_dir(folder).stdin(Stdio::null()).output()?;
    let complaint = output.stderr.trim_ascii().split(|&byte| byte == b'\n').next().unwrap_or_default();
    ensure!(output.status.success(), "{} ({})", text::escape_line(complaint), output.status);
    let answer = if output.stdout.is_empty() { output.stderr } else { output.stdout };
    Ok(String::from_utf8_lossy(&answer).into_owned())
}

/// Becomes a program of the user's own, such as a debugger, on the user's terminal. It returns only on failure.
pub fn replace_process(command: &[OsString]) -> io::Error {
    std::os::unix::process::CommandExt::exec(Command::new(&command[0]).args(&command[1..]))
}

/// Another run of this very program. Dropping it ends that run as Ctrl-C would.
pub struct OwnProcess(std::process::Child);

impl OwnProcess {
    pub fn start(args: &[OsString], variable: (&str, &str)) -> io::Result<Self> {
        Command::new(std::env::current_exe()?)
            .args(args)
            .envs([variable])
            .stdin(Stdio::null())
            .spawn()
            .map(Self)
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for OwnProcess {
    fn drop(&mut self) {
        if !self.has_ended() {
            _ = rustix::process::kill_process(Pid::from_child(&self.0), rustix::process::Signal::TERM);
            _ = self.0.wait();
        }
    }
}
