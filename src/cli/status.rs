//! Exit statuses.

/// How a command ended. The numbers are its exit status, and a higher one overrides a lower.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Accepted = 0,
    Rejected = 1,
    Trouble = 2,
    Interrupted = 130,
}
