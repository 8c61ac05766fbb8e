//! What goes into a package, and the package while it is put together.

use super::submissions::ShippedSubmission;
use super::tree::Tree;
use crate::formats::Description;
use crate::problem::{Problem, Test};
use crate::program::Builder;

/// What goes into a package.
pub struct Contents<'a> {
    pub problem: &'a Problem,
    pub description: &'a Description,
    pub builder: &'a Builder,
    /// With their answers, in the order in which they are to be run.
    pub tests: &'a [Test],
    pub submissions: &'a [ShippedSubmission],
}

/// A package in the making.
#[derive(Default)]
pub struct PackageDraft {
    pub tree: Tree,
    pub remarks: Vec<String>,
}

impl PackageDraft {
    /// Something that the package lacks, or that a contest system will mind. It is said once.
    pub fn remark(&mut self, remark: impl Into<String>) {
        let remark = remark.into();
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }
}
