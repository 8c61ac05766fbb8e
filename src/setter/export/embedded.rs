//! The packages of `reference/`, which the binary carries so that it can export without a checkout.

use super::tree::Tree;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/reference.rs"));

/// An output validator for the `lines` comparison. It is the worm's, but knows nothing of worms.
pub const LINES_VALIDATOR: &[u8] =
    include_bytes!("../../../reference/worm/output_validators/compare_lines.c");

/// What a built-in problem's package has in the file or folder `part`, by its path in the package.
pub fn part_of(problem: &str, part: &str) -> Tree {
    let mut tree = Tree::default();
    for (path, bytes) in FILES {
        let own = path.strip_prefix(problem).and_then(|rest| rest.strip_prefix('/'));
        if let Some(path) = own.filter(|path| path.split('/').next() == Some(part)) {
            tree.add(path, *bytes);
        }
    }
    tree
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::builtin;

    #[test]
    fn every_built_in_problem_carries_a_whole_package() {
        let parts =
            ["problem.yaml", "problem_statement", "input_validators", "output_validators", "submissions"];
        for problem in builtin::ALL {
            for part in parts {
                assert!(
                    part_of(problem.name(), part).files().count() > 0,
                    "reference/{}/{part}",
                    problem.name()
                );
            }
        }
    }
}
