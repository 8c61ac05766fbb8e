//! How large a test the reference can answer, as far as its runs so far have shown.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::input::Demand;
use crate::pool::lock;
use crate::text::grouped;

/// A stress run waits this long for an answer, since its time is better spent on other tests.
const HURRIED_PATIENCE: Duration = Duration::from_secs(1);
/// It waits only this long once slow answers have had their share of the time.
const BRIEF_PATIENCE: Duration = Duration::from_millis(200);
/// An answer that takes longer than this, and several times the quickest, is a slow one.
const SLOW: Duration = Duration::from_millis(50);
/// A reference that fails on a test with no number beyond this is broken, and not merely limited.
const TINY: u32 = 5;

#[derive(Debug, Default)]
pub struct Reach(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// When the stress run began, if this is one.
    hurried_since: Option<Instant>,
    /// For each name, the greatest extent in a test that was answered quickly.
    answered: Vec<u32>,
    quickest: Option<Duration>,
    /// What tests that got no answer, and those that got a slow one, were large in.
    unanswered: Vec<Mark>,
    slow: Vec<Mark>,
    slow_time: Duration,
    /// The greatest values of the tests that were compared, and of those that were only run.
    greatest: [Vec<(String, i128)>; 2],
    first_cause: Option<String>,
}

/// The names that a test was too large in, with its extent in each.
#[derive(Debug)]
struct Mark(Vec<(usize, u32)>);

impl Mark {
    fn covers(&self, demand: &Demand) -> bool {
        !Reach::is_tiny(demand) && self.0.iter().all(|&(name, extent)| demand.extents[name] >= extent)
    }
}

impl State {
    /// The names in which a test goes beyond all that were answered, or else all of them.
    fn mark(&self, demand: &Demand) -> Mark {
        let all = || demand.extents.iter().copied().enumerate();
        let (mut beyond, within): (Vec<_>, Vec<_>) =
            all().partition(|&(name, extent)| self.answered.get(name).is_none_or(|&most| extent > most));
        if beyond.is_empty() {
            return Mark(within);
        }
        // Only a large count is surely the cause. Otherwise a large value may be, although some test with one was
        // answered, and a test without that must still be compared.
        if !beyond.iter().any(|(name, extent)| *extent > Demand::SMALL && demand.counts.contains(name)) {
            let large = within.into_iter().filter(|&(_, extent)| extent > Demand::SMALL);
            beyond.extend(large.map(|(name, _)| (name, Demand::SMALL + 1)));
        }
        Mark(beyond)
    }

    fn note_slow(&mut self, demand: &Demand) {
        if !self.slow.iter().any(|known| known.covers(demand)) {
            self.slow.push(self.mark(demand));
        }
    }

    fn note_size(&mut self, demand: &Demand, is_answered: bool) {
        let known = &mut self.greatest[usize::from(!is_answered)];
        known.resize(demand.greatest.len(), (String::new(), 0));
        known
            .iter_mut()
            .zip(&demand.greatest)
            .filter(|(known, own)| own.1 >= known.1)
            .for_each(|(known, own)| known.clone_from(own));
    }
}

impl Reach {
    pub fn hurry(&self) {
        lock(&self.0).hurried_since = Some(Instant::now());
    }

    pub fn is_tiny(demand: &Demand) -> bool {
        demand.extents.iter().all(|&extent| extent <= TINY)
    }

    /// Whether the reference gave no answer on a test that is no larger than this one.
    pub fn is_beyond(&self, demand: &Demand) -> bool {
        lock(&self.0).unanswered.iter().any(|mark| mark.covers(demand))
    }

    /// Whether nothing so far suggests that the reference would take long.
    pub fn is_quick(&self, demand: &Demand) -> bool {
        let state = lock(&self.0);
        demand.suits_reference && !state.unanswered.iter().chain(&state.slow).any(|mark| mark.covers(demand))
    }

    /// How long to wait for the answer, given the submission's own limit. `None` if it is not worth asking. A test that
    /// `can_wait` is passed over, or given up on early, while slow answers have had half of the time.
    pub fn patience(&self, demand: &Demand, time_limit: Duration, can_wait: bool) -> Option<Duration> {
        let is_hopeless = !demand.suits_reference || self.is_beyond(demand);
        let mut state = lock(&self.0);
        let is_spent = state
            .hurried_since
            .is_some_and(|start| state.slow_time > start.elapsed() / 2 + 2 * HURRIED_PATIENCE);
        if is_hopeless || can_wait && is_spent && state.slow.iter().any(|mark| mark.covers(demand)) {
            state.note_size(demand, false);
            state.first_cause.get_or_insert_with(|| {
                if demand.suits_reference { "is too slow for them" } else { "has `ref:` rules" }.into()
            });
            return None;
        }
        if can_wait && is_spent && !Self::is_tiny(demand) && state.quickest.is_some_and(|it| it < SLOW) {
            return Some(BRIEF_PATIENCE);
        }
        Some(if state.hurried_since.is_some() { HURRIED_PATIENCE } else { time_limit.max(HURRIED_PATIENCE) })
    }

    /// How long to wait on a tiny test of a draft's, where a reference that hangs only shows that the test is illegal.
    pub fn patience_with_draft(&self, patience: Duration) -> Duration {
        let is_quick = lock(&self.0).quickest.is_some_and(|it| it < SLOW);
        if is_quick { BRIEF_PATIENCE } else { patience }
    }

    pub fn note_answer(&self, demand: &Demand, took: Duration) {
        let mut state = lock(&self.0);
        let quickest = state.quickest.map_or(took, |known| known.min(took));
        state.quickest = Some(quickest);
        state.note_size(demand, true);
        if took > SLOW.max(4 * quickest) {
            state.slow_time += took;
            state.note_slow(demand);
        } else {
            state.answered.resize(demand.extents.len(), 0);
            state.answered.iter_mut().zip(&demand.extents).for_each(|(most, &own)| *most = own.max(*most));
        }
    }

    /// A test that was given up on early is asked about again when there is time.
    pub fn note_time_out(&self, demand: &Demand, patience: Duration, took: Duration) {
        const CAUSE: &str = "runs out of time or memory on them";
        if patience > BRIEF_PATIENCE {
            return self.note_failure(demand, took, CAUSE);
        }
        let mut state = lock(&self.0);
        state.slow_time += took;
        state.note_slow(demand);
        state.note_size(demand, false);
        state.first_cause.get_or_insert_with(|| CAUSE.into());
    }

    /// `cause` completes "the reference ...".
    pub fn note_failure(&self, demand: &Demand, took: Duration, cause: &str) {
        let mut state = lock(&self.0);
        let mark = state.mark(demand);
        if !state.unanswered.iter().any(|known| known.covers(demand)) {
            state.unanswered.push(mark);
        }
        state.slow_time += took;
        state.note_size(demand, false);
        state.first_cause.get_or_insert_with(|| cause.into());
    }

    /// Why the first test that was only run had no answer.
    pub fn cause(&self) -> Option<String> {
        lock(&self.0).first_cause.clone()
    }

    /// Each name's greatest value in the tests that were compared, and in those that were only run.
    pub fn greatest(&self) -> Vec<(String, i128)> {
        lock(&self.0).greatest.concat()
    }

    /// The sizes that were compared and those that were only run, in the names that tell them apart.
    pub fn sizes(&self) -> Option<[String; 2]> {
        let state = lock(&self.0);
        let [compared, run] = &state.greatest;
        let larger = Vec::from_iter(
            (0..compared.len().min(run.len())).filter(|&name| run[name].1 > compared[name].1).take(4),
        );
        let spell = |(name, most): &(String, i128)| {
            format!("{name} = {}", u64::try_from(*most).map_or(most.to_string(), grouped))
        };
        (!larger.is_empty()).then(|| {
            [compared, run].map(|all| Vec::from_iter(larger.iter().map(|&name| spell(&all[name]))).join(", "))
        })
    }
}
