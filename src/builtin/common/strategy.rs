//! Named ways to make instances, and which of them each test of a run uses.

use super::design::{StrategyInput, TestDesign};
use crate::error::{Result, bail, ensure};
use crate::problem::{Test, TestRequest, Validity};
use crate::rng::Rng;
use crate::text::{self, MAX_TEST_BYTES};

/// The name and purpose of the strategy that every problem has.
const MIXED: (&str, &str) = ("mixed", "instances of all the other strategies, in any order");

/// Each strategy's name and purpose.
pub fn list<T: TestDesign>() -> Vec<(&'static str, &'static str)> {
    T::STRATEGIES.iter().map(|strategy| (strategy.name, strategy.purpose)).chain([MIXED]).collect()
}

/// Makes the test that `order` asks for. It comes with its answer, which saves reading it back.
pub fn generate<T: TestDesign>(order: TestRequest) -> Result<Test> {
    let mut rng = Rng::new(order.seed, order.index);
    let recipe = TestPlan::choose::<T>(order, &mut rng);
    let strategies = list::<T>();
    let Some(chosen) = strategies.iter().position(|&(name, _)| name == recipe.strategy) else {
        let names: Vec<&str> = strategies.iter().map(|&(name, _)| name).collect();
        let asked = text::escape_line(recipe.strategy);
        bail!("{} has no strategy `{asked}`; choose one of {}", T::NAME, names.join(", "));
    };
    let most = MAX_TEST_BYTES / T::LONGEST_INSTANCE - 1;
    ensure!(
        (1..=most).contains(&recipe.instances),
        "a test holds from 1 to {}; ask for a number in that range",
        text::count(most as u64, T::NOUN)
    );

    let (mut input, mut answer) = (Vec::new(), Vec::new());
    let mut previous = None;
    for case in (recipe.first_case..).take(recipe.instances) {
        let (strategy, case) = match T::STRATEGIES.get(chosen) {
            Some(strategy) => (strategy, case),
            None => (&T::STRATEGIES[rng.below(T::STRATEGIES.len())], any_case(&mut rng)),
        };
        let instance =
            (strategy.make)(&mut StrategyInput { rng: &mut rng, previous: previous.as_ref(), case });
        T::write_instance(&instance, &mut input);
        T::write_answer(&instance, &mut answer);
        previous = Some(instance);
    }
    input.extend(T::write_test([]));

    let (name, purpose) = strategies[chosen];
    let test = Test::new(format!("{name}-{}", order.index), input, Validity::Checked);
    Ok(Test {
        answer: Some(answer.into()),
        instances: recipe.instances as u64,
        purpose: Some(purpose.into()),
        ..test
    })
}

/// What one test is made of.
struct TestPlan<'a> {
    strategy: &'a str,
    instances: usize,
    first_case: usize,
}

impl<'a> TestPlan<'a> {
    fn choose<T: TestDesign>(order: TestRequest<'a>, rng: &mut Rng) -> Self {
        let first_case = any_case(rng);
        if order.strategy.is_some() || order.size.is_some() {
            let strategy = order.strategy.unwrap_or(MIXED.0);
            return Self { strategy, instances: order.size.unwrap_or(T::PACK), first_case };
        }
        let Some(beyond) = order.index.checked_sub(T::SUITE.len() as u64) else {
            return Self::in_suite(T::SUITE, order.index as usize);
        };
        let turn = (beyond % (T::STRATEGIES.len() as u64 + 1)) as usize;
        // Packed tests try the most instances a second, but some faults hide from them.
        let instances = match rng.below(12) {
            0 => 1,
            1 => rng.within(2..=12),
            _ => T::PACK,
        };
        Self { strategy: T::STRATEGIES.get(turn).map_or(MIXED.0, |next| next.name), instances, first_case }
    }

    /// A strategy's cases run on from one of its tests to the next, so none is left to chance.
    fn in_suite(suite: &[(&'a str, usize)], index: usize) -> Self {
        let (strategy, instances) = suite[index];
        let earlier = suite[..index].iter().filter(|&&(name, _)| name == strategy);
        Self { strategy, instances, first_case: earlier.map(|&(_, instances)| instances).sum() }
    }
}

fn any_case(rng: &mut Rng) -> usize {
    rng.below(1 << 30)
}
