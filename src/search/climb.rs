//! A short search from one test, in which each run decides the next: towards a tie in some comparison, or else around
//! a rare feature.
//!
//! Most of what contest programs compare is nearly linear in some values of the input. So two runs give the slope of the
//! gap between its sides, and the slope says how far those values must go.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use super::corpus::{Corpus, Feature, Observed, Site, Start};
use super::model::Model;
use crate::input::{Direction, Hints, Mutator};
use crate::program::{Compared, Literals};
use crate::rng::Rng;

/// A search ends after so many tries in a row that bring it no further.
const PATIENCE: usize = 16;
const SECANT_STEPS: usize = 6;
/// How many steps in one direction are tried, for the rest of the gap to be a whole number of steps in another.
const PAIRED_STEPS: i128 = 5_000;

/// Runs a test. It gives `None` for one that proves to be illegal, and ends the search with `Break`.
pub type Run<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<(), Option<Arc<Observed>>>;

#[derive(Clone, Copy)]
struct Aim {
    site: Site,
    /// On the test at hand.
    compared: Compared,
    /// The tie is wanted the last time that the comparison is made, when nothing can make up for it any more.
    is_last: bool,
}

/// What a test did for the aim.
enum Step {
    Gap(i128),
    /// It tied, or took a new branch, and the search has a new aim.
    Done,
    /// It is not legal, or did not get as far as the comparison.
    Lost,
}

pub struct Climb<'a> {
    model: &'a Model<'a>,
    corpus: &'a Corpus,
    literals: &'a Literals,
    rng: Rng,
    run: Run<'a>,
    test: Arc<[u8]>,
    new_branches: usize,
    aim: Option<Aim>,
    /// With no aim, the search goes on from tests that have this.
    feature: Option<Feature>,
    in_vain: usize,
    /// The directions that change the gap, with the change for each step.
    slopes: Vec<(Direction, i128)>,
}

impl Aim {
    fn pair(&self) -> (i128, i128) {
        let (a, b) = if self.is_last { self.compared.last } else { self.compared.closest };
        (a.into(), b.into())
    }

    fn gap(&self) -> i128 {
        self.pair().0 - self.pair().1
    }
}

impl<'a> Climb<'a> {
    pub fn new(
        model: &'a Model<'a>,
        corpus: &'a Corpus,
        literals: &'a Literals,
        rng: Rng,
        run: Run<'a>,
    ) -> Self {
        Self {
            model,
            corpus,
            literals,
            rng,
            run,
            test: Arc::default(),
            new_branches: 0,
            aim: None,
            feature: None,
            in_vain: 0,
            slopes: Vec::new(),
        }
    }

    /// `fresh` is a test of the generator's, for a start that has none.
    pub fn from(mut self, start: Start, fresh: Option<(Arc<[u8]>, Arc<Observed>)>) -> ControlFlow<()> {
        match (start, fresh) {
            (Start::Feature(test, feature), _) => (self.test, self.feature) = (test, Some(feature)),
            (Start::Goal(test, site, compared), _) => {
                (self.test, self.aim) = (test, Some(Aim { site, compared, is_last: false }))
            }
            (Start::Generator, Some((test, observed))) => self.go_on_from(test, &observed),
            (Start::Generator, None) => return Continue(()),
        }
        while self.in_vain < PATIENCE {
            self.in_vain += 1;
            match (&self.model.mutator, self.aim) {
                (Some(mutator), Some(aim)) if self.rng.one_in(2) => self.solve(mutator, aim)?,
                _ => {
                    let mutant = self.model.mutate(&self.test, &self.hints(), &mut self.rng);
                    self.visit(mutant)?;
                }
            }
        }
        Continue(())
    }

    fn hints(&self) -> Hints<'a> {
        Hints {
            numbers: &self.literals.numbers,
            words: &self.literals.words,
            compared: self.aim.map(|aim| aim.pair()),
        }
    }

    fn go_on_from(&mut self, test: Arc<[u8]>, observed: &Observed) {
        let chosen = self.corpus.promising(observed, &mut self.rng).filter(|_| !self.rng.one_in(3));
        self.aim = chosen.map(|(site, &compared)| Aim {
            site,
            compared,
            is_last: compared.closest == (0, 0) || compared.last.0 != compared.last.1 && self.rng.one_in(3),
        });
        (self.test, self.new_branches) = (test, self.corpus.new_branches(observed));
        self.slopes.clear();
    }

    /// Runs a test, and goes on from it if it is no worse.
    fn visit(&mut self, input: Option<Vec<u8>>) -> ControlFlow<(), Step> {
        let Some(input) = input else { return Continue(Step::Lost) };
        let Some(observed) = (self.run)(&input)? else { return Continue(Step::Lost) };
        let compared =
            |aim: Aim| Some(Aim { compared: *observed.comparisons().find(|it| it.0 == aim.site)?.1, ..aim });
        let both = self.aim.zip(self.aim.and_then(compared));
        let is_short = input.len() <= self.test.len() + self.test.len() / 4 + 16;
        let has_tied = both.is_some_and(|(old, new)| {
            if old.is_last {
                new.gap() == 0 && old.gap() != 0
            } else {
                new.compared.ties > old.compared.ties && (is_short || old.compared.ties == 0)
            }
        });
        let wanders = self.aim.is_none()
            && is_short
            && self.feature.is_some_and(|feature| observed.features.contains(&feature))
            && self.rng.one_in(6);
        let is_new = self.corpus.new_branches(&observed) > self.new_branches;
        if has_tied || wanders || is_new {
            self.in_vain = if is_new { 0 } else { self.in_vain };
            self.go_on_from(input.into(), &observed);
            return Continue(Step::Done);
        }
        let Some((old, new)) = both.filter(|(_, new)| new.gap() != 0) else { return Continue(Step::Lost) };
        // A tenth of the way is progress. Smaller steps may go on for ever.
        self.in_vain = if new.gap().abs() * 10 <= old.gap().abs() * 9 { 0 } else { self.in_vain };
        if new.gap().abs() < old.gap().abs()
            || new.gap().abs() == old.gap().abs() && is_short && self.rng.one_in(2)
        {
            (self.test, self.aim) = (input.into(), Some(new));
        }
        Continue(Step::Gap(new.gap()))
    }

    /// The secant method, along one direction.
    fn solve(&mut self, mutator: &Mutator, aim: Aim) -> ControlFlow<()> {
        let (from, hints) = (self.test.clone(), self.hints());
        let Some(direction) = mutator.direction(&from, &hints, &mut self.rng) else { return Continue(()) };
        let (low, high) = mutator.room(&from, &direction);
        // A longer first step shows a slope that a division would hide.
        let first = if self.rng.one_in(4) {
            self.rng.between(low, high) >> self.rng.below(16)
        } else {
            self.rng.pick(&[1, -1])
        };
        let mut wanted = if (low..=high).contains(&first) { first } else { -first };
        let (mut last, mut least) = ((0, aim.gap()), aim.gap().abs());
        for turn in 0..SECANT_STEPS {
            // Rules between values may leave less room than their ranges do.
            let mut nearer = (0..8)
                .map(|halvings| last.0 + ((wanted.clamp(low, high) - last.0) >> halvings))
                .take_while(|&steps| steps != last.0);
            let moved = |steps, rng: &mut Rng| mutator.moved(&from, &[(&direction, steps)], &hints, rng);
            let Some((steps, test)) = nearer.find_map(|steps| Some((steps, moved(steps, &mut self.rng)?)))
            else {
                break;
            };
            let gap = match self.visit(Some(test))? {
                Step::Gap(gap) if gap != last.1 => gap,
                // What is wanted may lie just past the tie.
                Step::Done => {
                    let past = moved(steps + steps.signum(), &mut self.rng);
                    return past.map_or(Continue(()), |past| (self.run)(&past).map_continue(drop));
                }
                _ => break,
            };
            let (run, rise) = (steps - last.0, gap - last.1);
            if rise % run == 0 {
                self.slopes.retain(|known| known.0 != direction);
                self.slopes.push((direction.clone(), rise / run));
            }
            if turn > 0 && gap.abs() >= least {
                break;
            }
            wanted = steps - gap.checked_mul(run).map_or(0, |far| rounded(far, rise));
            (last, least) = ((steps, gap), if turn == 0 { gap.abs().max(least) } else { gap.abs() });
        }
        if self.slopes.last().is_some_and(|known| known.0 == direction) {
            self.solve_with_two(mutator)
        } else {
            Continue(())
        }
    }

    /// Where the gap is no whole number of steps in the latest direction, steps in another may make it one.
    fn solve_with_two(&mut self, mutator: &Mutator) -> ControlFlow<()> {
        let (Some(aim), [earlier @ .., _]) = (self.aim, &self.slopes[..]) else { return Continue(()) };
        let Some(other) = self.rng.pick_from(0..earlier.len()) else { return Continue(()) };
        let mut two = [&earlier[other], &self.slopes[earlier.len()]];
        two.sort_by_key(|known| known.1.abs());
        let [(fine, small), (coarse, large)] = two;
        let [near, far] = [fine, coarse].map(|direction| mutator.room(&self.test, direction));
        let plans = (near.0.max(-PAIRED_STEPS)..=near.1.min(PAIRED_STEPS)).filter_map(|steps| {
            let left = aim.gap() + small * steps;
            let more = rounded(-left, *large).clamp(far.0, far.1);
            Some((left.checked_add(large.checked_mul(more)?)?.abs(), steps.abs(), steps, more))
        });
        let Some((_, _, steps, more)) = plans.min().filter(|plan| plan.0 < aim.gap().abs()) else {
            return Continue(());
        };
        let test = mutator.moved(&self.test, &[(fine, steps), (coarse, more)], &self.hints(), &mut self.rng);
        self.visit(test).map_continue(drop)
    }
}

/// The quotient, to the nearest whole number.
fn rounded(dividend: i128, divisor: i128) -> i128 {
    dividend.saturating_add(dividend.signum() * (divisor.abs() / 2)) / divisor
}
