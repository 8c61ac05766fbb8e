//! A program's standard streams.
//!
//! Input and output are files in memory: nothing can deadlock, the judge is not woken for every line, and
//! programs may seek and map them as on a contest judge. Stderr is a pipe, since it has no limit.

use std::fs::File;
use std::io::{self, Seek};
use std::mem;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;

use rustix::fs::{MemfdFlags, OFlags, fcntl_setfl, fstat, memfd_create};
use rustix::pipe::{PipeFlags, pipe_with};

use super::embedded::path_of;

/// Kept from each end of stderr. The end matters, since that is where a runtime says why it died.
const STDERR_KEPT: usize = 32 << 10;
const PIPE_BYTES: usize = 64 << 10;

/// Serves any number of runs, one after another.
#[derive(Debug)]
pub struct Streams {
    input: File,
    /// The same file, for reading only. Its position is shared with the program.
    stdin: File,
    stdout: File,
    stderr: OwnedFd,
    stderr_outlet: OwnedFd,
    heard: Vec<u8>,
    dropped: u64,
}

impl Streams {
    pub fn new() -> io::Result<Self> {
        let input = File::from(memfd_create("stdin", MemfdFlags::CLOEXEC)?);
        let (stdin, stdout) =
            (File::open(path_of(&input))?, memfd_create("stdout", MemfdFlags::CLOEXEC)?.into());
        let (stderr_outlet, stderr) = pipe_with(PipeFlags::CLOEXEC)?;
        fcntl_setfl(&stderr_outlet, OFlags::NONBLOCK)?;
        Ok(Self { input, stdin, stdout, stderr, stderr_outlet, heard: Vec::new(), dropped: 0 })
    }

    /// The program's descriptors 0, 1 and 2.
    pub fn ends(&self) -> [BorrowedFd<'_>; 3] {
        [self.stdin.as_fd(), self.stdout.as_fd(), self.stderr.as_fd()]
    }

    /// Those of standard input and output.
    pub fn inodes(&self) -> io::Result<[u64; 2]> {
        Ok([fstat(&self.stdin)?.st_ino, fstat(&self.stdout)?.st_ino])
    }

    pub fn feed(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.write_all_at(bytes, 0)?;
        self.input.set_len(bytes.len() as u64)?;
        self.stdin.rewind()
    }

    /// Whether input was read or output written.
    pub fn were_used(&mut self) -> io::Result<bool> {
        Ok(self.stdin.stream_position()? > 0 || self.stdout_length()? > 0)
    }

    pub fn stdout_length(&self) -> io::Result<u64> {
        Ok(fstat(&self.stdout)?.st_size as u64)
    }

    /// Returns the first `length` bytes, and leaves the file empty.
    pub fn take_stdout(&mut self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        self.stdout.read_exact_at(&mut bytes, 0)?;
        self.stdout.set_len(0)?;
        self.stdout.rewind()?;
        Ok(bytes)
    }

    /// Readable when `listen` has something to do.
    pub fn stderr_outlet(&self) -> BorrowedFd<'_> {
        self.stderr_outlet.as_fd()
    }

    /// Reads from stderr once, without waiting. Returns how much there was.
    pub fn listen(&mut self) -> usize {
        let mut buffer = [mem::MaybeUninit::uninit(); PIPE_BYTES];
        let Ok((bytes, _)) = rustix::io::read(&self.stderr_outlet, &mut buffer) else { return 0 };
        self.hear(bytes);
        bytes.len()
    }

    /// Counts `bytes` as written to stderr.
    pub fn hear(&mut self, bytes: &[u8]) {
        self.heard.extend_from_slice(bytes);
        let excess = self.heard.len().saturating_sub(2 * STDERR_KEPT);
        if excess > 0 {
            self.heard.drain(STDERR_KEPT..STDERR_KEPT + excess);
            self.dropped += excess as u64;
        }
    }

    /// Once nothing writes any more: what was kept, and how many bytes were left out of its middle.
    pub fn take_stderr(&mut self) -> (Vec<u8>, u64) {
        while self.listen() == PIPE_BYTES {}
        if self.dropped > 0 {
            self.heard.splice(STDERR_KEPT..STDERR_KEPT, *b"\n[...]\n");
        }
        (mem::take(&mut self.heard), mem::take(&mut self.dropped))
    }
}
