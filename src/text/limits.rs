//! How large a text may be.

/// The most that is held in memory as one test or one answer. Only `solve` reads more.
pub const MAX_TEST_BYTES: usize = 256 << 20;

/// The longest line of a built-in problem's test. It keeps a streaming reader's memory small.
pub const MAX_LINE_BYTES: usize = 8 << 20;

/// The byte with which DOS programs end a file.
pub const CTRL_Z: u8 = 0x1a;
