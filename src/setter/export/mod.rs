//! A problem as an ICPC package in the `legacy` or the `2025-09` format.
//!
//! Each module adds its part to a [`PackageDraft`] in memory, so nothing reaches the disk unless all of it
//! can. The package depends on its contents alone: no clock, no path and no order of a listing.

mod adapter;
mod check;
mod data;
mod draft;
mod file_submissions;
mod groups;
mod metadata;
mod programs;
mod seal;
mod statement;
mod submissions;
mod target;
mod tree;
mod validators;

use crate::error::Result;
use crate::exec::Executor;
use crate::text::{escape_line, quote};
use draft::PackageDraft;

pub use check::{Complaint, Seriousness, check};
pub use draft::{Contents, Version};
pub use submissions::own_submissions;
pub use target::ExportPath;

/// What there is to say of a package that has been written.
pub struct Written {
    /// How many found a place in it.
    pub submissions: u64,
    /// The parts that it lacks, and what was left out. Safe to print.
    pub remarks: Vec<String>,
}

impl ExportPath {
    pub fn write(&self, contents: &Contents, executor: &mut Executor) -> Result<Written> {
        let mut draft = PackageDraft::default();
        statement::add(&mut draft, contents)?;
        validators::add_input(&mut draft, contents)?;
        let judging = validators::add_output(&mut draft, contents, executor)?;
        let shared_flags = data::add(&mut draft, contents, judging)?;
        let submissions = file_submissions::add(&mut draft, contents)?;
        metadata::add(&mut draft, contents, &shared_flags)?;

        if contents.version == Version::Modern {
            draft.tree.make_only_program(validators::OUTPUT, "output_validator");
        }
        let PackageDraft { tree, mut remarks, .. } = draft;
        let refused =
            |path| format!("contest systems allow no file named {}; rename its source", escape_line(path));
        remarks.extend(tree.badly_named().into_iter().map(refused));
        let name = self.short_name();
        if !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            remarks
                .push(format!("Kattis wants a package's name in a-z and 0-9 only, unlike {}", quote(&name)));
        }
        self.put(tree)?;
        Ok(Written { submissions, remarks })
    }
}
