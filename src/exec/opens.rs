//! Which files a program looks for in its folder, as `freopen("sum.in", ...)` does.
//!
//! A seccomp filter holds each `open` while the judge reads the path. Nothing is decided by it: the call
//! goes on unchanged, under the usual confinement.

use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

use super::gate::{Gate, Notification};
use super::sandbox::bpf::{self, CallRule, Instruction};
use super::scratch;

const MOST_FILES: usize = 8;
const LONGEST_PATH: usize = 255;

pub fn filter() -> Vec<Instruction> {
    let calls = [
        libc::SYS_openat,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_open,
    ];
    bpf::compile(calls.map(|call| (call, CallRule::Ask)).into(), &CallRule::Allow, &CallRule::Allow)
}

/// Lets one waiting call through, and adds its path to `missing` if it reads a file that `folder` lacks.
pub fn record(gate: &Gate, folder: &Path, missing: &mut Vec<String>) -> io::Result<()> {
    // The gate also wakes the judge when the program has gone, and to receive would then wait for ever.
    let Some(call) = gate.has_call()?.then(|| gate.receive()).transpose()?.flatten() else { return Ok(()) };
    // Runtimes look for hidden files of their own, such as `.hotspotrc`.
    let is_own = |path: &String| !path.is_empty() && !path.starts_with('.') && scratch::inside(path).is_ok();
    if let Some(path) = path_to_read(&call, folder).filter(is_own)
        && missing.len() < MOST_FILES
        && !missing.contains(&path)
        && folder.join(&path).symlink_metadata().is_err()
    {
        missing.push(path);
    }
    gate.allow(call).map(drop)
}

fn path_to_read(call: &Notification, folder: &Path) -> Option<String> {
    let arguments = &call.arguments[usize::from(call.number == libc::SYS_openat)..];
    let (address, flags) = (arguments[0], arguments[1] as i32);
    if flags & (libc::O_WRONLY | libc::O_CREAT | libc::O_DIRECTORY) != 0 {
        return None;
    }
    let mut bytes = [0; LONGEST_PATH + 1];
    let memory = File::open(format!("/proc/{}/mem", call.thread?.as_raw_pid())).ok()?;
    let length = memory.read_at(&mut bytes, address).ok()?;
    let path = Path::new(CStr::from_bytes_until_nul(&bytes[..length]).ok()?.to_str().ok()?);
    Some(path.strip_prefix(folder).or_else(|_| path.strip_prefix(".")).unwrap_or(path).to_str()?.to_owned())
}
