//! How a built-in problem draws an instance. Drawings are plain data: they say what each part
//! means, and the report chooses the colours.

#[cfg(test)]
mod tests;

use super::engine::Engine;
use crate::problem::{Picture, Scene};

/// A problem's drawings, over its typed instance.
pub trait Draw: Engine {
    /// What an output says about one instance.
    type Claim;

    /// The claim for each instance in turn, as far as the output goes. It is read generously, since
    /// it is known to be wrong.
    fn claims(instances: &[Self::Instance], output: &[u8]) -> Vec<Self::Claim>;

    /// For a terminal of 80 columns.
    fn picture(instance: &Self::Instance, claim: Option<&Self::Claim>) -> Picture;

    /// For a page, where it can be stepped through.
    fn scene(instance: &Self::Instance, claim: Option<&Self::Claim>) -> Scene;
}
