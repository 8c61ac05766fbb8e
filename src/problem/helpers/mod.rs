//! The user's programs as generator, validator, reference and checker.

mod checker;
pub mod crash;
mod generator;
mod helper;
mod interactor;
mod protocol;
mod recipe;
mod reference;
mod validator;

pub use checker::{AnswerFacts, CrossCheck, ProgramChecker};
pub use generator::ProgramGenerator;
pub use helper::{AllOf, Helper};
pub use interactor::{Exchange, Interactor};
pub use recipe::{Recipe, RecipeGenerator, Variation};
pub use reference::{AcceptedReference, ProgramReference};
pub use validator::ProgramValidator;
