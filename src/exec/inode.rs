//! What only the system knows about a file: who may enter it, its identity, the bytes of its name.

use std::ffi::{OsStr, OsString};
use std::fs::{DirBuilder, Metadata};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::Path;

/// Makes a folder, and its missing parents, that no other user can enter.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Text that changes whenever the file is written or replaced.
pub fn stamp(metadata: &Metadata) -> String {
    format!("{}:{}:{}.{}", metadata.ino(), metadata.len(), metadata.ctime(), metadata.ctime_nsec())
}

/// A file's name or an argument, which need not be UTF-8.
pub fn name_from_bytes(bytes: &[u8]) -> OsString {
    OsStr::from_bytes(bytes).to_owned()
}
