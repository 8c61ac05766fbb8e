//! Hiding the sizes of answer files, which for YES and NO give the answers away.
//!
//! Landlock stops a program from opening a file, but not from `stat`. So submissions run in a mount
//! namespace, made once, in which `/proc/version`, whose size is 0, lies over each answer. The machine's own
//! mounts are untouched.

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::ptr::null;

/// A mount namespace with the answers covered.
#[derive(Debug)]
pub struct Namespace {
    /// The user namespace that owns it, where the judge has no right to mount.
    users: Option<File>,
    mounts: File,
}

impl Namespace {
    /// `None` if this machine allows no namespace.
    pub fn covering(answers: &[PathBuf], launcher: &Path) -> Option<Self> {
        let real = answers.iter().filter_map(|path| path.canonicalize().ok());
        let paths: Vec<CString> =
            real.filter_map(|path| CString::new(path.into_os_string().into_vec()).ok()).collect();
        [false, true].into_iter().find_map(|own_users| Self::make(paths.clone(), launcher, own_users).ok())
    }

    fn make(paths: Vec<CString>, launcher: &Path, own_users: bool) -> io::Result<Self> {
        let check = |status| if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
        let flags = libc::CLONE_NEWNS | if own_users { libc::CLONE_NEWUSER } else { 0 };
        let mut command = Command::new(launcher);
        command.args(["--probe", "wait", ""]).stdin(Stdio::piped());
        // SAFETY: between fork and exec this only makes system calls, on strings that it owns.
        unsafe {
            command.pre_exec(move || {
                check(libc::unshare(flags))?;
                check(libc::mount(null(), c"/".as_ptr(), null(), libc::MS_REC | libc::MS_SLAVE, null()))?;
                paths.iter().try_for_each(|path| {
                    check(libc::mount(
                        c"/proc/version".as_ptr(),
                        path.as_ptr(),
                        null(),
                        libc::MS_BIND,
                        null(),
                    ))
                })
            })
        };
        let mut holder = command.spawn()?;
        let namespace = Self::open(Path::new(&format!("/proc/{}", holder.id())), own_users);
        // This closes its input, which ends it. The descriptors keep the namespace alive.
        holder.wait()?;
        namespace
    }

    fn open(process: &Path, own_users: bool) -> io::Result<Self> {
        if own_users {
            let (user, group) = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
            fs::write(process.join("setgroups"), "deny")?;
            for (map, id) in [("uid_map", user), ("gid_map", group)] {
                // Root keeps its way into other users' folders only if they are mapped too.
                let write = |range: String| fs::write(process.join(map), range);
                write(format!("0 0 {}", u32::MAX)).or_else(|_| write(format!("{id} {id} 1")))?;
            }
        }
        let users = own_users.then(|| File::open(process.join("ns/user"))).transpose()?;
        Ok(Self { users, mounts: File::open(process.join("ns/mnt"))? })
    }

    /// In the order in which they are entered.
    pub fn descriptors(&self) -> [Option<BorrowedFd<'_>>; 2] {
        [self.users.as_ref().map(AsFd::as_fd), Some(self.mounts.as_fd())]
    }
}
