//! What goes into a package, and the package while it is put together.

use super::submissions::ShippedSubmission;
use super::tree::Tree;
use crate::formats::{Description, PackageFormat};
use crate::problem::{Extras, Problem, Test};
use crate::program::Builder;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
pub enum Version {
    #[strum(serialize = "legacy")]
    Legacy,
    #[strum(serialize = "2025-09")]
    Modern,
}

impl Version {
    /// `legacy`, which more systems read, unless the problem needs more.
    pub fn for_problem(description: &Description, problem: &Problem) -> Self {
        let is_scored_so =
            problem.scoring.is_some() && description.package_format() == Some(PackageFormat::Modern);
        if is_scored_so || Self::beyond_legacy(problem).is_some() { Self::Modern } else { Self::Legacy }
    }

    /// What the problem has that the legacy format lacks.
    pub fn beyond_legacy(problem: &Problem) -> Option<&'static str> {
        let has_extras = problem
            .tests
            .iter()
            .any(|stored| *problem.extra_files.of_test(&stored.details) != Extras::default());
        let needs = [
            (
                problem.interactor.as_ref().is_some_and(|interactor| interactor.exchange.passes > 1),
                "multi-pass problems",
            ),
            (has_extras, "arguments or files for its submissions"),
            (problem.extra_files.included().contains_key("default"), "included files for every language"),
        ];
        needs.into_iter().find(|need| need.0).map(|need| need.1)
    }

    /// Whether the problem is a package of this version already, whose groups can stay as they are.
    pub fn is_that_of(self, description: &Description) -> bool {
        description.package_format() == Some(self.pick(PackageFormat::Legacy, PackageFormat::Modern))
            && description.settings.subtask.is_none()
    }

    pub fn pick<T>(self, legacy: T, modern: T) -> T {
        if self == Self::Legacy { legacy } else { modern }
    }
}

/// What goes into a package.
pub struct Contents<'a> {
    pub version: Version,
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
    /// An adapter of ours turns a checker's partial points into the format's.
    pub writes_scores: bool,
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
