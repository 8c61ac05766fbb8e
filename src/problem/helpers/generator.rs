//! A program as the generator, and the seeds and sizes that it is given.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::helper::Helper;
use crate::error::{Error, Result, ensure};
use crate::exec::{Executor, Run, RunMode, RunRequest};
use crate::problem::cleaning::clean_printed;
use crate::problem::input_format::InputFormat;
use crate::problem::roles::{Generator, TestRequest};
use crate::problem::test::{Origin, Test, Validity};

const SUITE_LEN: u64 = 100;

/// `{size}` has grown to its maximum by this index. The last test of the suite has it too.
const GROWTH_TESTS: u64 = 300;

/// These of its runs are made twice, to see whether a seed fixes the test. The first tests are tiny, and may
/// agree by chance.
const REPEATED_RUNS: [u64; 3] = [0, 16, 256];

pub struct ProgramGenerator {
    helper: Helper,
    max_size: usize,
    format: &'static dyn InputFormat,
    /// Whether `judge` draws on it, or only a stress run.
    has_suite: bool,
    runs: AtomicU64,
    /// Its randomness is then its own, which the forks of one server might share.
    is_unrepeatable: AtomicBool,
}

impl ProgramGenerator {
    pub fn new(helper: Helper, max_size: usize, format: &'static dyn InputFormat, has_suite: bool) -> Self {
        Self { helper, max_size, format, has_suite, runs: 0.into(), is_unrepeatable: false.into() }
    }
}

impl Generator for ProgramGenerator {
    fn generate(&self, request: TestRequest, executor: &mut Executor) -> Result<Test> {
        let helper = &self.helper;
        ensure!(
            request.strategy.is_none(),
            "the generator {} has no strategies; leave out --strategy",
            helper.name()
        );
        let seed = seed_at(request.seed, request.index);
        let size = request.size.unwrap_or_else(|| size_at(request.index, self.max_size));
        let (seed_text, size_text) = (seed.to_string(), size.to_string());
        let args: &[OsString] = if helper.takes("seed") { &[] } else { &[seed_text.clone().into()] };
        let placeholders = [("seed", seed_text.as_str()), ("size", &size_text)];
        let printed = |run: &Run| run.succeeded() && !run.stdout.trim_ascii().is_empty();
        let mode = if self.is_unrepeatable() { RunMode::Cold } else { RunMode::Fast };
        let run_request =
            RunRequest { args, seed: Some(seed), collect_created: true, mode, ..helper.request() };
        let run = helper.run(&placeholders, run_request, executor, printed)?;

        let occasion = if helper.takes("size") { format!(" at size {size}") } else { String::new() };
        if !run.succeeded() {
            let command = helper.name().replace("{seed}", &seed_text).replace("{size}", &size_text)
                + &String::from_iter(args.iter().map(|_| format!(" {seed}")));
            let mut error = helper.broke(run, &format!("{occasion} when run as `{command}`"), Some(seed));
            let small = RunRequest { args: &["5".into()], ..run_request };
            if let Error::Helper(fault) = &mut error
                && !args.is_empty()
                && !helper.takes("size")
                && printed(&helper.probe(small, executor)?)
            {
                fault.what += &format!(
                    "; if it takes its argument for a size, and not a seed, give --gen '{} {{size}} {{seed}}'",
                    helper.name()
                );
            }
            return Err(error);
        }
        if !printed(&run) {
            let what = format!("printed nothing{occasion}; it must write the test to standard output");
            return Err(helper.fault(&what, Some(seed), run.stderr));
        }
        if REPEATED_RUNS.contains(&self.runs.fetch_add(1, Ordering::Relaxed)) {
            let again = helper.run(
                &placeholders,
                RunRequest { mode: RunMode::Cold, ..run_request },
                executor,
                printed,
            )?;
            self.is_unrepeatable.fetch_or(again.stdout != run.stdout, Ordering::Relaxed);
        }
        // What cannot be tidied goes on as it is, for the validator to say what is wrong with it.
        let (input, instances) = match self.format.is_known().then(|| self.format.tidy(&run.stdout)) {
            Some(Ok(tidied)) => (tidied.bytes, tidied.instances),
            _ => (clean_printed(run.stdout), 1),
        };
        let name = Test::generated_name(request.index);
        let origin = Some(Origin { seed: request.seed, index: request.index, size });
        Ok(Test { seed: Some(seed), origin, instances, ..Test::new(name, input, Validity::Generated) })
    }

    fn suite_len(&self) -> u64 {
        if self.has_suite { SUITE_LEN } else { 0 }
    }

    fn max_size(&self) -> Option<usize> {
        self.helper.takes("size").then_some(self.max_size)
    }

    fn is_unrepeatable(&self) -> bool {
        self.is_unrepeatable.load(Ordering::Relaxed)
    }

    fn size_at(&self, index: u64) -> Option<usize> {
        self.helper.takes("size").then(|| size_at(index, self.max_size))
    }
}

/// A seed that fits a positive `int`. Steps of a fixed length around a prime circle meet every
/// value once before any repeats.
pub(super) fn seed_at(run_seed: u64, index: u64) -> u64 {
    const PRIME: u64 = (1 << 31) - 1;
    const STEP: u64 = 1_327_217_885;
    (scramble(run_seed) % PRIME + index % PRIME * STEP) % PRIME + 1
}

/// Small tests come first, since they fail most readably, and keep coming, since edge cases hide
/// there. Of every four tests one is as large as the index allows and one is among the smallest.
fn size_at(index: u64, max_size: usize) -> usize {
    let (max, progress) = (max_size as u64, index.min(GROWTH_TESTS));
    let doubling = 1u128 << (u64::from(max.ilog2() + 1) * progress / GROWTH_TESTS);
    let ceiling = doubling.max(u128::from(1 + progress / 3)).min(max.into()) as u64;
    let draw = |bound: u64| 1 + scramble(index) % bound.min(ceiling);
    (match index % 4 {
        _ if index == SUITE_LEN - 1 => max,
        0 => ceiling,
        1 => draw(5),
        2 => draw(ceiling),
        _ => draw(20),
    }) as usize
}

fn scramble(value: u64) -> u64 {
    let hash = blake3::hash(&value.to_le_bytes());
    hash.as_bytes()[..8].iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn seeds_are_distinct_and_fit_a_positive_int() {
        for run_seed in [0, 1, u64::MAX] {
            let indices = (0..20_000).chain([u64::MAX - 20_000_000]);
            let seeds: HashSet<u64> = indices.map(|index| seed_at(run_seed, index)).collect();
            assert_eq!(seeds.len(), 20_001);
            assert!(seeds.iter().all(|&seed| seed > 0 && i32::try_from(seed).is_ok()));
        }
    }

    #[test]
    fn neighbouring_run_seeds_share_no_early_tests() {
        let seeds: HashSet<u64> =
            (0..20).flat_map(|run| (0..100).map(move |index| seed_at(run, index))).collect();
        assert_eq!(seeds.len(), 2000);
    }

    #[test]
    fn sizes_start_at_one_reach_the_maximum_and_keep_coming_back() {
        for max in [1, 2, 8, 100, 200_000, usize::MAX] {
            let sizes: Vec<usize> = (0..1000).map(|index| size_at(index, max)).collect();
            assert_eq!(sizes[0], 1);
            assert!(sizes[..12].iter().all(|&size| size <= 4), "{max}");
            assert!(sizes.iter().all(|size| (1..=max).contains(size)));
            assert!(sizes[..=300].contains(&max));
            assert!((1..=max.min(5)).all(|small| sizes[800..].contains(&small)));
        }
    }
}
