//! What a built-in problem knows about its instances.

use std::fmt::Debug;
use std::hash::Hash;

use crate::text::ParseError;

/// A problem's rules, over its typed instance.
pub trait Engine: Sync + 'static {
    type Instance: Clone + Eq + Hash + Debug + Send + Sync;

    /// What the command line calls it.
    const NAME: &str;
    const TITLE: &str;
    /// The word for an instance.
    const NOUN: &str;
    /// The line that ends a test.
    const TERMINATOR: &str;

    /// Whether the statement allows it.
    fn is_legal(instance: &Self::Instance) -> bool;

    /// Appends its lines of input.
    fn write_instance(instance: &Self::Instance, out: &mut Vec<u8>);

    /// Solves it, and appends its lines of output.
    fn write_answer(instance: &Self::Instance, out: &mut Vec<u8>);

    /// The instances of a test, read leniently.
    fn read_test(input: &[u8]) -> Result<Vec<Self::Instance>, ParseError>;

    /// A whole test, with its terminator.
    fn write_test<'a>(instances: impl IntoIterator<Item = &'a Self::Instance>) -> Vec<u8> {
        let mut out = Vec::new();
        instances.into_iter().for_each(|instance| Self::write_instance(instance, &mut out));
        out.extend_from_slice(Self::TERMINATOR.as_bytes());
        out.push(b'\n');
        out
    }

    /// The output for a whole test.
    fn write_answers<'a>(instances: impl IntoIterator<Item = &'a Self::Instance>) -> Vec<u8> {
        let mut out = Vec::new();
        instances.into_iter().for_each(|instance| Self::write_answer(instance, &mut out));
        out
    }
}

/// An [`Engine`] over bytes, so that the registry can hold any of them.
pub trait DynEngine: Sync {
    fn name(&self) -> &'static str;
    fn title(&self) -> &'static str;
    fn noun(&self) -> &'static str;
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, ParseError>;
}

impl<E: Engine> DynEngine for E {
    fn name(&self) -> &'static str {
        E::NAME
    }

    fn title(&self) -> &'static str {
        E::TITLE
    }

    fn noun(&self) -> &'static str {
        E::NOUN
    }

    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, ParseError> {
        Ok(E::write_answers(&E::read_test(input)?))
    }
}
