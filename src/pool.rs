//! The worker threads, each with an executor, and the one way in which they share out work.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Context, Result};
use crate::exec::{Canceller, Executor, Sandbox};

/// A fixed number of workers. Calls may nest: an idle worker joins whatever is under way.
pub struct WorkerPool {
    pool: ThreadPool,
    executors: Vec<Mutex<Executor>>,
    cancellers: Vec<Canceller>,
}

/// A lock whose holder panicked is taken all the same: rayon carries that panic to the caller.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl WorkerPool {
    pub fn new(jobs: usize, sandbox: &Sandbox) -> Result<Self> {
        let jobs = sandbox.fit_workers(jobs);
        let advice =
            || format!("cannot start {jobs} workers; lower --jobs, or raise ulimit -u and ulimit -n");
        let pool = ThreadPoolBuilder::new().num_threads(jobs).build().with_context(advice)?;
        let executors: Vec<Executor> =
            (0..jobs).map(|_| Executor::new(sandbox)).collect::<Result<_>>().with_context(advice)?;
        let cancellers = executors.iter().map(Executor::canceller).collect();
        Ok(Self { pool, executors: executors.into_iter().map(Mutex::new).collect(), cancellers })
    }

    /// Does `work` with one executor. `work` must not call the pool again.
    pub fn with_executor<T: Send>(&self, work: impl FnOnce(&mut Executor) -> T + Send) -> T {
        self.pool.install(|| work(&mut lock(&self.executors[self.worker()])))
    }

    /// Does both side by side, if a worker is free. Either may call the pool again.
    pub fn join<A: Send, B: Send>(
        &self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        self.pool.join(a, b)
    }

    /// Does `work` for every item, starting them in order. `work` may call the pool again.
    pub fn map<I: Sync, T: Send>(&self, items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
        let queue = Mutex::new(items.iter().enumerate());
        let done = Mutex::new(BTreeMap::new());
        let next = || lock(&queue).next();
        self.on_workers(items.len(), || {
            while let Some((position, item)) = next() {
                let result = work(item);
                lock(&done).insert(position, result);
            }
        });
        std::mem::take(&mut *lock(&done)).into_values().collect()
    }

    /// Runs `task` on the items in parallel, with the result of running them one after another:
    /// `fold` sees each `Continue` in order, up to the first `Break` or error, which is returned.
    /// Runs for later items are cancelled.
    pub fn first<I: Send, B: Send, C: Send, E: Send>(
        &self,
        items: impl Iterator<Item = I> + Send,
        task: impl Fn(I, &mut Executor) -> Result<ControlFlow<B, C>, E> + Sync,
        fold: impl FnMut(C) + Send,
    ) -> Result<Option<B>, E> {
        let most = items.size_hint().1.unwrap_or(usize::MAX);
        let scan = Mutex::new(Scan {
            items: items.fuse().enumerate(),
            running: vec![None; self.executors.len()],
            waiting: BTreeMap::new(),
            folded: 0,
            fold,
            stop: None,
        });
        self.on_workers(most, || {
            let worker = self.worker();
            let next = || lock(&scan).take(worker);
            while let Some((position, item)) = next() {
                let result = task(item, &mut lock(&self.executors[worker]));
                lock(&scan).finish(worker, position, result, &self.cancellers);
            }
        });
        lock(&scan).stop.take().map(|(_, stop)| stop).transpose()
    }

    fn on_workers(&self, most: usize, work: impl Fn() + Sync) {
        self.pool.scope(|scope| {
            for _ in 1..most.min(self.executors.len()) {
                scope.spawn(|_| work());
            }
            work();
        });
    }

    fn worker(&self) -> usize {
        self.pool.current_thread_index().expect("only the pool's threads ask")
    }
}

/// The shared state of one `WorkerPool::first`.
struct Scan<Items, B, C, E, Fold> {
    items: Items,
    /// The position that each worker is on.
    running: Vec<Option<usize>>,
    /// Results that came in ahead of their turn.
    waiting: BTreeMap<usize, C>,
    folded: usize,
    fold: Fold,
    stop: Option<(usize, Result<B, E>)>,
}

impl<I, Items: Iterator<Item = (usize, I)>, B, C, E, Fold: FnMut(C)> Scan<Items, B, C, E, Fold> {
    fn take(&mut self, worker: usize) -> Option<(usize, I)> {
        if self.stop.is_some() {
            return None;
        }
        let (position, item) = self.items.next()?;
        self.running[worker] = Some(position);
        Some((position, item))
    }

    fn finish(
        &mut self,
        worker: usize,
        position: usize,
        result: Result<ControlFlow<B, C>, E>,
        cancellers: &[Canceller],
    ) {
        self.running[worker] = None;
        if self.stop.as_ref().is_some_and(|(stop, _)| *stop < position) {
            // Only such a worker can have been cancelled, and none is once it stops running.
            cancellers[worker].reset();
            return;
        }
        let stop = match result {
            Ok(ControlFlow::Continue(value)) => return self.fold_in_turn(position, value),
            Ok(ControlFlow::Break(value)) => Ok(value),
            Err(error) => Err(error),
        };
        self.stop = Some((position, stop));
        for (running, canceller) in self.running.iter().zip(cancellers) {
            if running.is_some_and(|other| other > position) {
                canceller.cancel();
            }
        }
    }

    fn fold_in_turn(&mut self, position: usize, value: C) {
        self.waiting.insert(position, value);
        while let Some(value) = self.waiting.remove(&self.folded) {
            (self.fold)(value);
            self.folded += 1;
        }
    }
}

#[cfg(test)]
mod tests {

    use std::time::Duration;

    use super::*;
    use crate::error::{Error, bail};
    use crate::exec::SandboxMode;

    fn pool(jobs: usize) -> WorkerPool {
        WorkerPool::new(jobs, &Sandbox::new(SandboxMode::Off).unwrap()).unwrap()
    }

    #[test]
    fn the_first_stop_in_order_wins_though_a_later_one_comes_sooner() {
        for jobs in [1, 2, 8] {
            let mut seen = Vec::new();
            let task = |n: u32, _: &mut Executor| match n {
                20 => {
                    std::thread::sleep(Duration::from_millis(30));
                    Ok::<_, Error>(ControlFlow::Break(n))
                }
                22 => bail!("too late to count"),
                _ => Ok(ControlFlow::Continue(n)),
            };
            assert_eq!(pool(jobs).first(0.., task, |n| seen.push(n)).unwrap(), Some(20));
            assert_eq!(seen, Vec::from_iter(0..20));
        }
    }

    #[test]
    fn an_error_before_any_stop_is_returned() {
        let task = |n: u32, _: &mut Executor| match n {
            3 => bail!("broken"),
            4 => Ok::<_, Error>(ControlFlow::Break(n)),
            _ => Ok(ControlFlow::Continue(())),
        };
        assert_eq!(pool(4).first(0..9, task, drop).unwrap_err().to_string(), "broken");
    }

    #[test]
    fn nested_work_keeps_its_order() {
        let pool = pool(3);
        let sums = pool.map(&[5u32, 50, 500, 0], |&end| {
            let mut sum = 0;
            let task = |n, _: &mut Executor| Ok::<_, Error>(ControlFlow::<(), _>::Continue(n));
            pool.first(0..end, task, |n| sum += n).unwrap();
            sum
        });
        assert_eq!(sums, [10, 1225, 124_750, 0]);
    }
}
