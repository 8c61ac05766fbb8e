//! Shrinks a failing test of a built-in problem: first to the instances that matter, then each of
//! those by its structure.
//!
//! The best test so far only ever gives way to a lesser [`Candidate`] that has failed as it stands, so
//! the work ends, and may be stopped at any point. Nothing here depends on a clock.

mod draft;
mod isolate;
mod screen;

use std::iter;

use super::design::{Simplification, TestDesign};
use super::reader::ReadTest;
use crate::input::Oracle;
use crate::rng::Rng;
use draft::{Candidate, thin};
use screen::BatchSearch;

/// In a test that needs more instances than this, only the first and the last are simplified singly.
const FEW: usize = 4;
/// How many steps may only tidy a test. A large one can be tidied almost without end.
const TIDYING_STEPS: usize = 24;

/// A smaller legal test that fails as `input` does, if one is found.
pub fn reduce<T: TestDesign>(
    input: &[u8],
    culprit: Option<usize>,
    oracle: &mut dyn Oracle,
) -> Option<Vec<u8>> {
    let given = T::read_test(input).ok().filter(|given| !given.is_empty())?;
    let mut reducer = Descent::<T>::new(&given, oracle);
    // A fault that shows only outside the statement has no legal test.
    if reducer.instances != given {
        reducer.confirmed = reducer.screen.first_alone(&[reducer.best.clone()]).is_some();
        reducer.confirmed.then_some(())?;
    }
    reducer.run(culprit);
    reducer.confirmed.then(|| reducer.screen.test([&reducer.best]))
}

/// What counts as progress.
#[derive(Clone, Copy)]
enum Aim {
    /// Fewer instances, moves or turns.
    Shrink,
    /// Any lesser draft.
    Tidy,
}

struct Descent<'a, T: TestDesign> {
    screen: BatchSearch<'a>,
    rng: Rng,
    /// The problem's simplest instances, in order.
    simplest: Vec<Candidate>,
    best: Candidate,
    /// The instances of `best`, and a draft of each.
    instances: Vec<T::Instance>,
    pieces: Vec<Candidate>,
    /// Whether the oracle has seen `best` fail.
    confirmed: bool,
    aim: Aim,
    tidying_steps: usize,
}

impl<'a, T: TestDesign> Descent<'a, T> {
    fn new(given: &[T::Instance], oracle: &'a mut dyn Oracle) -> Self {
        let legal = |one: &T::Instance| if T::is_legal(one) { one.clone() } else { T::make_legal(one) };
        let instances: Vec<_> = given.iter().map(legal).collect();
        let pieces: Vec<_> = instances.iter().map(Candidate::of::<T>).collect();
        Self {
            screen: BatchSearch::new(oracle, T::write_test([]), T::PACK),
            rng: Rng::new(0, 0),
            simplest: Self::drafts(&T::simplest()),
            best: Candidate::join(&pieces),
            instances,
            pieces,
            confirmed: false,
            aim: Aim::Tidy,
            tidying_steps: 0,
        }
    }

    fn run(&mut self, culprit: Option<usize>) {
        // Many a program fails whatever it is given.
        if self.best == self.simplest[0] || self.try_alone(vec![self.simplest[0].clone()]) {
            return;
        }
        if let Some(culprit) = culprit {
            self.try_alone(isolate::ending_at(&self.pieces, culprit));
        }
        self.leave_out_instances();
        self.try_after_tiny_instances();
        self.screen.calibrate(&self.best, &self.simplest[0]);
        self.try_simplest();
        self.descend();
        // Without packs a search is dear, so it comes last, where a slow program may cut it short.
        if self.pieces.len() == 1 && self.screen.widen() && (self.try_simplest() | self.search()) {
            self.descend();
        }
    }

    fn descend(&mut self) {
        while !self.screen.exhausted()
            && (self.shrink() || self.tidy() || self.screen.packs() && self.search())
        {}
    }

    fn shrink(&mut self) -> bool {
        self.aim = Aim::Shrink;
        self.try_related_pairs() | self.apply_all(T::PASSES.iter()) | self.leave_out_instances()
    }

    /// The last passes are those that only tidy, so they get the first of the steps.
    fn tidy(&mut self) -> bool {
        self.aim = Aim::Tidy;
        self.apply_all(T::PASSES.iter().rev())
    }

    fn apply_all(&mut self, passes: impl Iterator<Item = &'static Simplification<T::Instance>>) -> bool {
        let mut improved = false;
        for &pass in passes {
            while self.apply(pass) {
                improved = true;
            }
        }
        improved
    }

    fn leave_out_instances(&mut self) -> bool {
        let ways = [isolate::parts, isolate::repeats, isolate::gaps, isolate::blanks];
        let mut improved = false;
        while self.pieces.len() > 1
            && !self.screen.exhausted()
            && ways.iter().any(|way| self.try_alone(way(&self.pieces, &self.simplest[0])))
        {
            improved = true;
        }
        improved
    }

    fn try_simplest(&mut self) -> bool {
        self.places().into_iter().filter(|&place| self.replace(place, self.simplest.clone())).count() > 0
    }

    /// Two instances that suit each other cannot be simplified one at a time.
    fn try_after_tiny_instances(&mut self) {
        if self.pieces.len() > 1 {
            let company =
                Self::drafts(&T::read_test(T::TINY_INSTANCES.as_bytes()).expect("the company is a test"));
            self.try_alone(
                company.iter().flat_map(|a| company.iter().map(move |b| Candidate::join([a, b]))).collect(),
            );
        }
    }

    fn try_related_pairs(&mut self) -> bool {
        let [first, _] = &self.instances[..] else { return false };
        let draft = |pair: &[T::Instance; 2]| Candidate::join(&pair.each_ref().map(Candidate::of::<T>));
        let related_pairs = self.untried(T::related_pairs(first).iter().map(draft).collect());
        let found = self.screen.first(thin(related_pairs, self.screen.capacity(2)), &self.best);
        self.adopt(found)
    }

    fn search(&mut self) -> bool {
        self.aim = if self.screen.packs() { Aim::Tidy } else { Aim::Shrink };
        T::SEARCHES.iter().any(|&search| self.apply(search))
    }

    fn apply(&mut self, pass: Simplification<T::Instance>) -> bool {
        let mut improved = false;
        for place in self.places() {
            if !self.screen.exhausted() {
                let proposals = Self::drafts(&pass(&self.instances[place], &mut self.rng));
                improved |= self.replace(place, proposals);
            }
        }
        improved
    }

    /// The instances to simplify, the last first: it is the one that fails.
    fn places(&self) -> Vec<usize> {
        let all = self.pieces.len();
        let busy = (0..all).rev().filter(|&at| self.pieces[at] != self.simplest[0]);
        if busy.clone().count() <= FEW { busy.collect() } else { vec![all - 1, 0] }
    }

    /// Tries each of the sorted `proposals` in place of every instance, since state that leaks often
    /// takes two alike, and then in place of the one at `place`.
    fn replace(&mut self, place: usize, mut proposals: Vec<Candidate>) -> bool {
        let all = self.pieces.len();
        proposals.retain(|new| {
            self.improves(new, &self.pieces[place]) && (all > 1 || !self.screen.has_passed(new))
        });
        let proposals = thin(proposals, self.screen.capacity(all));
        if all == 1 {
            let found = self.screen.first(proposals, &self.best);
            return self.adopt(found);
        }
        let (before, after) = (&self.pieces[..place], &self.pieces[place + 1..]);
        let everywhere = proposals.iter().map(|new| Candidate::join(iter::repeat_n(new, all)));
        let there = proposals.iter().map(|new| Candidate::join(before.iter().chain([new]).chain(after)));
        let drafts = self.untried(everywhere.chain(there).collect());
        let found = self.screen.first(drafts, &self.best);
        self.adopt(found)
    }

    fn try_alone(&mut self, drafts: Vec<Candidate>) -> bool {
        let drafts = self.untried(drafts);
        let found = self.screen.first_alone(&drafts).cloned();
        self.adopt(found)
    }

    /// Those of `drafts` that would be progress, the best first.
    fn untried(&self, mut drafts: Vec<Candidate>) -> Vec<Candidate> {
        drafts.retain(|draft| self.improves(draft, &self.best) && !self.screen.has_passed(draft));
        sorted(drafts)
    }

    fn improves(&self, new: &Candidate, old: &Candidate) -> bool {
        match self.aim {
            Aim::Tidy if self.tidying_steps < TIDYING_STEPS => new < old,
            _ => new.size() < old.size(),
        }
    }

    fn adopt(&mut self, found: Option<Candidate>) -> bool {
        let Some(found) = found else { return false };
        self.instances = T::read_test(&self.screen.test([&found])).expect("a legal test can be read");
        self.pieces = self.instances.iter().map(Candidate::of::<T>).collect();
        self.tidying_steps += usize::from(found.size() == self.best.size());
        (self.best, self.confirmed) = (found, true);
        true
    }

    /// The legal ones among `instances`, the best first.
    fn drafts(instances: &[T::Instance]) -> Vec<Candidate> {
        sorted(instances.iter().filter(|instance| T::is_legal(instance)).map(Candidate::of::<T>).collect())
    }
}

fn sorted(mut drafts: Vec<Candidate>) -> Vec<Candidate> {
    drafts.sort_unstable();
    drafts.dedup();
    drafts
}
