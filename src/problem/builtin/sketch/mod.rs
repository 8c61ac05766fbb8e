//! How a built-in problem draws an instance. Drawings are plain data: they say what each part
//! means, and the report chooses the colours.

mod picture;
mod scene;
#[cfg(test)]
mod tests;

use super::Engine;
pub use picture::{Canvas, Picture, PictureSpan};
pub use scene::{Caption, Divergence, Floor, Ground, Position, Scene, Track};

/// What a part of a drawing stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Plain,
    /// There only to find one's way by.
    Faint,
    /// What the rules make happen.
    Right,
    /// What the submission's output says.
    Claimed,
    /// Where the rules are broken, or the game ends badly.
    Wrong,
    /// The place to look at first.
    Focus,
}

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

/// A [`Draw`] over bytes. An input that cannot be read has no drawings.
pub trait DynDraw {
    /// One picture an instance.
    fn pictures(&self, input: &[u8], output: Option<&[u8]>) -> Vec<Picture>;

    /// The scene of one instance, counted from 0.
    fn scene(&self, input: &[u8], output: Option<&[u8]>, index: usize) -> Option<Scene>;
}

impl<S: Draw> DynDraw for S {
    fn pictures(&self, input: &[u8], output: Option<&[u8]>) -> Vec<Picture> {
        let instances = S::read_test(input).unwrap_or_default();
        let claims = output.map(|output| S::claims(&instances, output)).unwrap_or_default();
        let draw = |(index, instance)| {
            let picture = S::picture(instance, claims.get(index));
            Picture { title: numbered::<S>(&picture.title, index, instances.len()), ..picture }
        };
        instances.iter().enumerate().map(draw).collect()
    }

    fn scene(&self, input: &[u8], output: Option<&[u8]>, index: usize) -> Option<Scene> {
        let instances = S::read_test(input).ok()?;
        let claims = output.map(|output| S::claims(&instances, output)).unwrap_or_default();
        let scene = S::scene(instances.get(index)?, claims.get(index));
        Some(Scene { title: numbered::<S>(&scene.title, index, instances.len()), ..scene })
    }
}

fn numbered<S: Draw>(title: &str, index: usize, instances: usize) -> String {
    if instances == 1 {
        title.to_owned()
    } else {
        format!("{} {} of {instances}: {title}", S::NOUN, index + 1)
    }
}
