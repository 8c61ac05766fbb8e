//! What kind of file lies at a path.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::text::Signature;

pub fn signature(path: &Path) -> Option<Signature> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(8).read_to_end(&mut start)).ok()?;
    Signature::of(&start)
}

/// Whether it is an executable or a library, as `a.out` and `libm.a` are despite their endings.
pub fn is_binary(path: &Path) -> bool {
    matches!(signature(path), Some(Signature::Elf | Signature::Library | Signature::MachO))
}
