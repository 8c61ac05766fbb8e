//! More of what an outside generator makes: smaller failures to start from, and a shape to learn.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, HelperError, Result};
use crate::pool::WorkerPool;
use crate::problem::{Generator, Test, TestRequest};

/// Tests at the sizes that the generator is given anyway.
const USUAL: u64 = 600;
/// Where it takes `{size}`: tests at each of these sizes, since most faults need little.
const SMALL_SIZES: [usize; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48];
const AT_EACH_SIZE: u64 = 25;
pub const MOST_BYTES: usize = 32 << 20;
const MOST_TIME: Duration = Duration::from_secs(15);

/// What the generator made when asked for more.
#[derive(Default)]
pub struct Samples {
    pub tests: Vec<Test>,
    /// The first time that it broke, if it did.
    pub fault: Option<HelperError>,
    /// It was too slow to make them all.
    pub cut_short: bool,
}

/// The same samples whichever test failed, so that shards and whole runs agree.
pub fn collect(generator: &dyn Generator, seed: u64, pool: &WorkerPool, time: Duration) -> Result<Samples> {
    let orders = orders(generator, seed);
    let deadline = Instant::now() + time.min(MOST_TIME);
    let bytes = AtomicUsize::new(0);
    let has_room = || bytes.load(Ordering::Relaxed) < MOST_BYTES;
    let mut samples = Samples::default();
    let mut answered = 0;
    pool.first(
        orders.iter().take_while(|_| has_room() && Instant::now() < deadline),
        |&order, executor| {
            Ok(ControlFlow::<(), _>::Continue(match generator.generate(order, executor) {
                Ok(test) => Ok(test),
                Err(Error::Helper(error)) => Err(error),
                Err(error) => return Err(error),
            }))
        },
        |made| {
            answered += 1;
            match made {
                // Checked again in order, so that what was in flight does not change the result.
                Ok(test) if has_room() => {
                    bytes.fetch_add(test.input.len(), Ordering::Relaxed);
                    samples.tests.push(test);
                }
                Ok(_) => {}
                Err(fault) => _ = samples.fault.get_or_insert(fault),
            }
        },
    )?;
    samples.cut_short = answered < orders.len() && has_room();
    Ok(samples)
}

fn orders(generator: &dyn Generator, seed: u64) -> Vec<TestRequest<'static>> {
    let order = |index, size| TestRequest { seed, index, size, strategy: None };
    let largest = (0..USUAL).filter_map(|index| generator.size_at(index)).max().unwrap_or(0);
    let sizes = SMALL_SIZES.into_iter().filter(|&size| size <= largest);
    let small = sizes.flat_map(|size| (0..AT_EACH_SIZE).map(move |_| size));
    let small = small.zip(USUAL..).map(|(size, index)| order(index, Some(size)));
    small.chain((0..USUAL).map(|index| order(index, None))).collect()
}
