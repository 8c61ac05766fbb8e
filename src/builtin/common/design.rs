//! What a built-in problem knows about finding faults: how to aim tests, and how to simplify them.

use super::engine::Engine;
use crate::rng::Rng;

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

/// Proposes instances that may fail as the given one does. The reducer sorts them, and drops
/// those that are illegal or no simpler, so a pass need not care.
pub type Simplification<I> = fn(&I, &mut Rng) -> Vec<I>;

/// What makes an instance hard to read, the weightiest first. The first is its size in
/// [`Size::units`]. Costs add up over a test, and bytes break ties.
pub type Cost = [usize; 3];

/// A way to make instances that aims at one kind of fault.
pub struct Strategy<I> {
    pub name: &'static str,
    /// What it is after.
    pub purpose: &'static str,
    pub make: fn(&mut StrategyInput<I>) -> I,
}

/// What a strategy is told when it is asked for an instance.
pub struct StrategyInput<'a, I> {
    pub rng: &'a mut Rng,
    /// The instance before this one in the test.
    pub previous: Option<&'a I>,
    /// Goes up by one from each instance to the next.
    pub case: usize,
}

impl<I> StrategyInput<'_, I> {
    /// Each number below `count` in turn. Successive calls work like the wheels of an odometer, the
    /// first the fastest, so a long enough test holds every combination whatever the seed is.
    pub fn each_below(&mut self, count: usize) -> usize {
        let digit = self.case % count;
        self.case /= count;
        digit
    }

    /// Each of `items` in turn.
    pub fn each<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.each_below(items.len())]
    }

    /// The members of every sequence of `LENGTH` of the `items`, one sequence after another.
    pub fn each_sequence<T: Copy, const LENGTH: usize>(&mut self, items: &[T]) -> T {
        let place = self.each_below(LENGTH);
        std::array::from_fn::<T, LENGTH, _>(|_| self.each(items))[place]
    }
}

#[cfg(test)]
mod tests;
