//! Looking among the legal tests: for one that reaches something new, for a slower one, for a smaller one that fails.

mod background;
mod climb;
mod corpus;
mod guide;
mod model;
mod oracle;
mod plan;
mod samples;
mod shrink;
mod shrunk;
mod slow;

pub use climb::Climb;
pub use corpus::{Corpus, Start};
pub use guide::{Guide, Trial};
pub use model::Model;
pub use plan::infer;
pub use shrink::Shrinker;
pub use shrunk::Shrunk;
pub use slow::{Candidate, DESIGN_SIZE, SlowSearch};
