//! Evolves designs and small tests towards those on which a program takes the most steps.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::guide::Guide;
use super::model::Model;
use crate::error::Result;
use crate::exec::{Executor, Limits, RunMode};
use crate::input::{Design, Hints, TestMaker};
use crate::judge::Judge;
use crate::pool::WorkerPool;
use crate::problem::{Test, Validity};
use crate::program::Trace;
use crate::rng::Rng;

/// Designs are compared at this size, and tests are evolved value by value at the smaller one.
pub const DESIGN_SIZE: usize = 600;
const TEST_SIZE: usize = 40;
const POPULATION: usize = 8;
const ROUND: u64 = 96;
/// A traced run that takes longer counts as the costliest there is.
const TRACED_TIME: std::time::Duration = std::time::Duration::from_millis(400);

/// What a test cost.
#[derive(Clone, Default)]
pub struct Cost {
    /// For a program that cannot be traced, microseconds.
    pub steps: u64,
    /// The blocks, the most often entered first.
    pub hottest: Vec<(u32, u64)>,
}

/// The costliest few, and the costliest for each block that is the hottest of some test. A rare path may grow fastest.
pub struct Population<T> {
    best: Vec<(u64, T)>,
    by_block: BTreeMap<u32, (u64, T)>,
}

impl<T: Clone> Population<T> {
    fn new() -> Self {
        Self { best: Vec::new(), by_block: BTreeMap::new() }
    }

    /// Returns whether it is clearly the costliest so far, in all or in a block.
    fn add(&mut self, item: &T, cost: &Cost) -> bool {
        let is_clearly_more = |new: u64, old: u64| new > old.saturating_add(old / 20);
        let mut is_record = self.best.first().is_none_or(|best| is_clearly_more(cost.steps, best.0));
        if self.best.iter().all(|known| known.0 != cost.steps) {
            self.best
                .insert(self.best.partition_point(|known| known.0 > cost.steps), (cost.steps, item.clone()));
            self.best.truncate(POPULATION);
        }
        for &(block, count) in cost.hottest.iter().take(3) {
            let old = self.by_block.get(&block).map_or(0, |known| known.0);
            is_record |= count / 2 > old;
            self.by_block.extend((count >= old).then(|| (block, (count, item.clone()))));
        }
        is_record
    }

    fn pick(&self, rng: &mut Rng) -> Option<&T> {
        let rare =
            self.by_block.values().nth(rng.below(self.by_block.len().max(1))).filter(|_| rng.one_in(4));
        let among = rng.below(self.best.len().max(1)) + 1;
        rare.or(self.best.get(rng.below(among))).map(|known| &known.1)
    }
}

pub struct SlowSearch<'a> {
    judge: &'a Judge<'a>,
    guide: &'a Guide<'a>,
    model: &'a Model<'a>,
    pool: &'a WorkerPool,
    designs: Population<Design>,
    tests: Population<Arc<[u8]>>,
    seed: u64,
    /// Runs so far.
    pub tried: u64,
}

/// Something to try at the full bounds.
pub enum Candidate {
    Design(Design),
    Test(Arc<[u8]>),
}

impl<'a> SlowSearch<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        guide: &'a Guide<'a>,
        model: &'a Model<'a>,
        pool: &'a WorkerPool,
        seed: u64,
    ) -> Self {
        Self {
            judge,
            guide,
            model,
            pool,
            designs: Population::new(),
            tests: Population::new(),
            seed,
            tried: 0,
        }
    }

    pub fn maker(&self) -> Option<&'a TestMaker> {
        self.model.mutator.as_ref()?.maker.as_ref()
    }

    pub fn count_of(&self, input: &[u8]) -> Option<usize> {
        self.model.mutator.as_ref()?.spec().count_of(input)?.try_into().ok()
    }

    pub fn cost(&self, input: &[u8], executor: &mut Executor) -> Result<Cost> {
        let (test, limits) = (
            Test::new("", input, Validity::Inferred),
            Limits { cpu: TRACED_TIME, ..self.judge.problem.limits },
        );
        let outcome = self.guide.submission.as_ref().unwrap_or(self.judge).evaluate(
            &test,
            limits,
            RunMode::Fast,
            executor,
        )?;
        let trace = self.guide.submission.as_ref().and_then(|_| outcome.trace());
        let mut blocks = BTreeMap::new();
        trace
            .iter()
            .flat_map(Trace::blocks)
            .for_each(|(block, count)| *blocks.entry(block).or_insert(0u64) += count.min(1 << 48));
        let mut hottest = Vec::from_iter(blocks);
        hottest.sort_by_key(|block| std::cmp::Reverse(block.1));
        let steps = trace.map_or(outcome.run.cpu.as_micros() as u64, |trace| trace.steps());
        Ok(Cost { steps: if outcome.passed() { steps } else { u64::MAX }, hottest })
    }

    /// The classics, the costliest first. All are worth a run at the bounds, since steps miss what a library does.
    pub fn start(&mut self) -> Result<Vec<Candidate>> {
        let classics =
            self.maker().map(|maker| maker.classics(&self.guide.literals.numbers)).unwrap_or_default();
        let mut costs = self.weigh(classics)?;
        costs.sort_by_key(|weighed| std::cmp::Reverse(weighed.1));
        Ok(costs.into_iter().map(|weighed| Candidate::Design(weighed.0)).collect())
    }

    /// Lets a test of the generator's take part.
    pub fn offer(&mut self, input: &Arc<[u8]>) -> Result<()> {
        let cost = self.pool.with_executor(|executor| self.cost(input, executor))?;
        self.tests.add(input, &cost);
        Ok(())
    }

    /// Each design that could be built, with its steps and whether it set a record.
    fn weigh(&mut self, designs: Vec<Design>) -> Result<Vec<(Design, u64, bool)>> {
        let cost = |design: &Design| {
            let made = self.maker()?.build(design, Some(DESIGN_SIZE))?;
            Some(self.pool.with_executor(|executor| self.cost(&made.input, executor)))
        };
        let (costs, mut weighed) = (self.pool.map(&designs, cost), Vec::new());
        self.tried += designs.len() as u64;
        for (design, cost) in designs.into_iter().zip(costs) {
            let Some(cost) = cost.transpose()? else { continue };
            let is_record = self.designs.add(&design, &cost);
            weighed.push((design, cost.steps, is_record));
        }
        Ok(weighed)
    }

    /// One generation. Returns what has set a record, the costliest first.
    pub fn round(&mut self) -> Result<Vec<Candidate>> {
        let (mut rng, numbers) = (Rng::new(self.seed, self.tried), &self.guide.literals.numbers);
        let hints = Hints { numbers, words: &self.guide.literals.words, compared: None };
        let mut inputs: Vec<Vec<u8>> = Vec::new();
        for turn in 0..ROUND {
            let small =
                |rng: &mut Rng| Some(self.maker()?.build(self.designs.pick(rng)?, Some(TEST_SIZE))?.input);
            let mutant = |rng: &mut Rng| self.model.mutate(self.tests.pick(rng)?, &hints, rng);
            inputs.extend(if turn % 12 == 0 { small(&mut rng) } else { mutant(&mut rng) });
        }
        // A longer test costs more for no merit of its own.
        let is_small = |input: &Vec<u8>| {
            self.maker().is_none() || self.count_of(input).is_none_or(|count| count <= 2 * TEST_SIZE)
        };
        inputs.retain(is_small);
        let cost = |input: &Vec<u8>| {
            self.pool.with_executor(|executor| {
                self.model
                    .test(String::new(), input, "", executor)?
                    .map(|_| self.cost(input, executor))
                    .transpose()
            })
        };
        let mut record = None;
        for (cost, input) in
            self.pool.map(&inputs, cost).into_iter().zip(inputs).map(|(cost, input)| (cost, Arc::from(input)))
        {
            record = cost?.is_some_and(|cost| self.tests.add(&input, &cost)).then_some(input).or(record);
        }
        self.tried += ROUND;
        let mut designs = Vec::new();
        if let Some(maker) = self.maker() {
            designs.extend(
                (0..ROUND / 16).filter_map(|_| maker.design_from(self.tests.pick(&mut rng)?, &mut rng)),
            );
            designs.extend(
                (0..ROUND).filter_map(|_| Some(maker.vary(self.designs.pick(&mut rng)?, numbers, &mut rng))),
            );
        }
        let mut weighed = self.weigh(designs)?;
        // One that set no record is tried as well, for the costs that steps do not show.
        let chance = weighed.pop().map(|last| last.0);
        weighed.retain(|weighed| weighed.2);
        weighed.sort_by_key(|weighed| std::cmp::Reverse(weighed.1));
        let designs =
            weighed.into_iter().take(3).map(|weighed| weighed.0).chain(chance).map(Candidate::Design);
        let best = record.and(self.tests.best.first().map(|best| best.1.clone()));
        Ok(designs.chain(best.map(Candidate::Test)).collect())
    }
}
