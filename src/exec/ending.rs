//! How a run ended, in words.

use std::fmt;

use super::run::{Exceeded, Exit, Limits, Run};

const SIGNALS: [(i32, &str, &str); 19] = [
    (libc::SIGABRT, "SIGABRT", "aborted"),
    (libc::SIGALRM, "SIGALRM", "alarm clock"),
    (libc::SIGBUS, "SIGBUS", "bus error"),
    (libc::SIGFPE, "SIGFPE", "arithmetic error, such as division by zero"),
    (libc::SIGHUP, "SIGHUP", "hangup"),
    (libc::SIGILL, "SIGILL", "illegal instruction"),
    (libc::SIGINT, "SIGINT", "interrupt"),
    (libc::SIGKILL, "SIGKILL", "killed"),
    (libc::SIGPIPE, "SIGPIPE", "broken pipe"),
    (libc::SIGPROF, "SIGPROF", "profiling timer"),
    (libc::SIGQUIT, "SIGQUIT", "quit"),
    (libc::SIGSEGV, "SIGSEGV", "segmentation fault"),
    (libc::SIGSYS, "SIGSYS", "forbidden system call"),
    (libc::SIGTERM, "SIGTERM", "terminated"),
    (libc::SIGTRAP, "SIGTRAP", "trap"),
    (libc::SIGUSR1, "SIGUSR1", "user-defined signal"),
    (libc::SIGUSR2, "SIGUSR2", "user-defined signal"),
    (libc::SIGXCPU, "SIGXCPU", "too much CPU time"),
    (libc::SIGXFSZ, "SIGXFSZ", "file too large"),
];

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exited with status {code}"),
            Self::Signal(signal) => match SIGNALS.iter().find(|known| known.0 == signal) {
                Some((_, name, meaning)) => write!(f, "was killed by {name} ({meaning})"),
                None => write!(f, "was killed by signal {signal}"),
            },
        }
    }
}

impl Run {
    /// A phrase that follows the program's name: the limit that it broke, or else how it exited.
    pub fn ending(&self, limits: &Limits) -> String {
        match self.exceeded {
            None => self.exit.to_string(),
            Some(Exceeded::Cpu) => format!("used more than {} s of CPU time", limits.cpu.as_secs_f64()),
            Some(Exceeded::Wall) => format!(
                "was still running after {} s, having used {} ms of CPU time",
                limits.wall().as_secs_f64(),
                self.cpu.as_millis()
            ),
            Some(Exceeded::Memory) => format!("used more than {} of memory", size(limits.memory_bytes)),
            Some(Exceeded::Output) => format!("wrote more than {} of output", size(limits.output_bytes)),
        }
    }
}

fn size(bytes: u64) -> String {
    if bytes.is_multiple_of(Limits::MIB) {
        format!("{} MiB", bytes / Limits::MIB)
    } else {
        format!("{bytes} bytes")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exit_names_its_status_or_its_signal() {
        assert_eq!(Exit::Code(3).to_string(), "exited with status 3");
        assert_eq!(Exit::Signal(libc::SIGSEGV).to_string(), "was killed by SIGSEGV (segmentation fault)");
        assert_eq!(Exit::Signal(40).to_string(), "was killed by signal 40");
    }
}
