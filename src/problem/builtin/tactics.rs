//! What a built-in problem knows about finding faults: how to aim tests, and how to simplify them.

use anyhow::Result;

use super::{Engine, Rng, Strategy, reduce, strategy};
use crate::problem::{Oracle, Test, TestRequest};
use crate::text;

/// Proposes instances that may fail as the given one does. The reducer sorts them, and drops
/// those that are illegal or no simpler, so a pass need not care.
pub type Simplification<I> = fn(&I, &mut Rng) -> Vec<I>;

/// What makes an instance hard to read, the weightiest first. The first is its size in
/// [`Size::units`]. Costs add up over a test, and bytes break ties.
pub type Cost = [usize; 3];

/// A problem's generators and simplifications, over its typed instance.
pub trait TestDesign: Engine {
    const STRATEGIES: &[Strategy<Self::Instance>];
    /// The fixed suite: each test's strategy and number of instances, the small tests first.
    const SUITE: &[(&str, usize)];
    /// The most instances in a test that the limits are fair for.
    const PACK: usize;
    /// No legal instance takes more bytes.
    const LONGEST_INSTANCE: usize;

    /// Simplifications, the boldest first.
    const PASSES: &[Simplification<Self::Instance>];
    /// Wider searches among smaller instances, for when no pass helps.
    const SEARCHES: &[Simplification<Self::Instance>];

    /// A test of a few tiny instances. Where state leaks, some pair of them most often shows it.
    const TINY_INSTANCES: &str;

    /// Pairs of small, legal instances, made from this one, whose first may spoil their second.
    fn related_pairs(instance: &Self::Instance) -> Vec<[Self::Instance; 2]>;

    /// The simplest few hundred instances, the simplest of all first.
    fn simplest() -> Vec<Self::Instance>;

    /// A legal instance that keeps as much as it can of one outside the statement.
    fn make_legal(instance: &Self::Instance) -> Self::Instance;

    fn cost(instance: &Self::Instance) -> Cost;

    /// The size of the instances together, such as "11 moves".
    fn size_in_words(instances: &[Self::Instance]) -> String;
}

/// How large a test is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Size {
    pub instances: u64,
    /// Moves, or turns on signs.
    pub units: u64,
    /// Such as "11 moves" or "2 games, 26 moves".
    pub words: String,
}

/// [`TestDesign`] over bytes, so that the registry can hold any of them.
pub trait DynTestDesign {
    /// Each strategy's name, and what it is after.
    fn strategies(&self) -> Vec<(&'static str, &'static str)>;

    /// A legal test with its answer, which is a function of `order` alone.
    fn generate(&self, order: TestRequest) -> Result<Test>;

    /// The indices below this make up the fixed suite.
    fn suite_len(&self) -> u64;

    /// `input`, which fails, or a smaller legal test that the oracle has confirmed as it stands.
    /// `instance` is the first one at fault, from 0, where that is known.
    fn reduce(&self, input: &[u8], instance: Option<usize>, oracle: &mut dyn Oracle) -> Vec<u8>;

    fn measure(&self, input: &[u8]) -> Size;
}

impl<T: TestDesign> DynTestDesign for T {
    fn strategies(&self) -> Vec<(&'static str, &'static str)> {
        strategy::list::<T>()
    }

    fn generate(&self, order: TestRequest) -> Result<Test> {
        strategy::generate::<T>(order)
    }

    fn suite_len(&self) -> u64 {
        T::SUITE.len() as u64
    }

    fn reduce(&self, input: &[u8], instance: Option<usize>, oracle: &mut dyn Oracle) -> Vec<u8> {
        reduce::reduce::<T>(input, instance, oracle).unwrap_or_else(|| input.to_vec())
    }

    fn measure(&self, input: &[u8]) -> Size {
        let Ok(instances) = T::read_test(input) else {
            return Size { instances: 0, units: 0, words: text::count(input.len() as u64, "byte") };
        };
        let (count, size) = (instances.len() as u64, T::size_in_words(&instances));
        Size {
            instances: count,
            units: instances.iter().map(|instance| T::cost(instance)[0] as u64).sum(),
            words: if count == 1 { size } else { format!("{}, {size}", text::count(count, T::NOUN)) },
        }
    }
}

#[cfg(test)]
mod tests;
