//! A program's standard streams.
//!
//! Input is a file in memory, which a program may seek and map as on a contest judge. Output and stderr are
//! pipes: a file would lose what it holds each time that a program opened `/dev/stdout`.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::mem;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;

use rustix::fs::{MemfdFlags, OFlags, fcntl_setfl, fstat, memfd_create};
use rustix::pipe::{PipeFlags, fcntl_setpipe_size, pipe_with};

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
    stdout: Pipe,
    stderr: Pipe,
    /// Where the program's output goes instead, if another program reads it.
    partner: Option<OwnedFd>,
    /// Stdout is kept up to one byte past this.
    output_limit: usize,
    /// Bytes left out of the middle of stderr.
    dropped: u64,
}

/// One of a program's output streams, and what has been read from it.
#[derive(Debug)]
struct Pipe {
    reader: OwnedFd,
    writer: OwnedFd,
    bytes: Vec<u8>,
}

impl Pipe {
    fn new() -> io::Result<Self> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self { reader, writer, bytes: Vec::new() })
    }

    /// Reads once, without waiting. Returns how much there was.
    fn read(&mut self) -> usize {
        let mut buffer = [mem::MaybeUninit::uninit(); PIPE_BYTES];
        let Ok((bytes, _)) = rustix::io::read(&self.reader, &mut buffer) else { return 0 };
        self.bytes.extend_from_slice(bytes);
        bytes.len()
    }
}

impl Streams {
    pub fn new() -> io::Result<Self> {
        let input = File::from(memfd_create("stdin", MemfdFlags::CLOEXEC)?);
        let stdin = File::open(path_of(&input))?;
        Ok(Self {
            input,
            stdin,
            stdout: Pipe::new()?,
            stderr: Pipe::new()?,
            partner: None,
            output_limit: 0,
            dropped: 0,
        })
    }

    /// The program's descriptors 0, 1 and 2.
    pub fn ends(&self) -> [BorrowedFd<'_>; 3] {
        [
            self.stdin.as_fd(),
            self.partner.as_ref().unwrap_or(&self.stdout.writer).as_fd(),
            self.stderr.writer.as_fd(),
        ]
    }

    pub fn write_to(&mut self, pipe: OwnedFd) {
        self.partner = Some(pipe);
    }

    /// Once the program has its own copy, so that its reader can see the end.
    pub fn release_partner(&mut self) {
        self.partner = None;
    }

    pub fn read_from(&mut self, pipe: OwnedFd) {
        self.stdin = pipe.into();
    }

    pub fn stdin_inode(&self) -> io::Result<u64> {
        Ok(fstat(&self.stdin)?.st_ino)
    }

    pub fn set_output_limit(&mut self, bytes: u64) {
        self.output_limit = usize::try_from(bytes).unwrap_or(usize::MAX);
    }

    pub fn feed(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.write_all_at(bytes, 0)?;
        self.input.set_len(bytes.len() as u64)?;
        self.stdin.rewind()
    }

    /// Leaves standard input at its end, with the seed before that, where native/seeded.c looks for it.
    pub fn feed_seed(&mut self, seed: u64) -> io::Result<()> {
        self.feed(&seed.to_ne_bytes())?;
        self.stdin.seek(SeekFrom::End(0)).map(drop)
    }

    /// Makes standard input a closed pipe that holds `bytes`, if one can. It then serves only one run.
    pub fn feed_by_pipe(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        if bytes.len() > i32::MAX as usize || fcntl_setpipe_size(&writer, bytes.len()).is_err() {
            return self.feed(bytes);
        }
        self.stdin = reader.into();
        File::from(writer).write_all(bytes)
    }

    /// A pipe has no position, and counts as read.
    pub fn stdin_was_read(&mut self) -> bool {
        !matches!(self.stdin.stream_position(), Ok(0))
    }

    /// Whether input was read or output written.
    pub fn were_used(&mut self) -> bool {
        self.stdin_was_read() || self.stdout.read() > 0 || self.stdout_length() > 0
    }

    /// Of what has been read so far.
    pub fn stdout_length(&self) -> u64 {
        self.stdout.bytes.len() as u64
    }

    /// Call after `drain`. Returns at most the output limit.
    pub fn take_stdout(&mut self) -> Vec<u8> {
        self.stdout.bytes.truncate(self.output_limit);
        mem::take(&mut self.stdout.bytes)
    }

    /// Readable when `read_output` has something to do.
    pub fn readers(&self) -> [BorrowedFd<'_>; 2] {
        [self.stdout.reader.as_fd(), self.stderr.reader.as_fd()]
    }

    /// Reads from stdout and stderr once, without waiting. Returns the larger amount.
    pub fn read_output(&mut self) -> usize {
        let most = self.stdout.read().max(self.stderr.read());
        self.stdout.bytes.truncate(self.output_limit.saturating_add(1));
        self.append_stderr(&[]);
        most
    }

    /// Reads all that is left, once nothing writes any more.
    pub fn drain(&mut self) {
        while self.read_output() == PIPE_BYTES {}
    }

    /// Counts `bytes` as written to stderr.
    pub fn append_stderr(&mut self, bytes: &[u8]) {
        let kept = &mut self.stderr.bytes;
        kept.extend_from_slice(bytes);
        let excess = kept.len().saturating_sub(2 * STDERR_KEPT);
        if excess > 0 {
            kept.drain(STDERR_KEPT..STDERR_KEPT + excess);
            self.dropped += excess as u64;
        }
    }

    /// Call after `drain`. Returns what was kept, and how many bytes were left out of its middle.
    pub fn take_stderr(&mut self) -> (Vec<u8>, u64) {
        if self.dropped > 0 {
            self.stderr.bytes.splice(STDERR_KEPT..STDERR_KEPT, *b"\n[...]\n");
        }
        (mem::take(&mut self.stderr.bytes), mem::take(&mut self.dropped))
    }
}
