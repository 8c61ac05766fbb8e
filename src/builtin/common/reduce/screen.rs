//! Finds the first failing draft among many, in few runs.
//!
//! A run costs about the same whatever it holds, so drafts are packed into one test where the fault
//! allows it. What a pack suggests is always confirmed alone, since state may leak within it.

use std::collections::HashSet;
use std::slice;

use super::draft::{Candidate, thin};
use crate::input::{Hit, Oracle};

/// The most packs that one list of drafts may cost.
const PACKS: usize = 12;
/// The most drafts of one list that are run alone: at first, and after `widen`.
const SINGLES: [usize; 2] = [36, 150];
/// Into how many parts a failing pack is split. Only a failing run can be slow, and more parts
/// mean fewer of those.
pub const PARTS: usize = 15;
/// How often packs may mislead before they are given up.
const PATIENCE: usize = 4;

/// What a packed test tells about the fault at hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Packing {
    /// Which instance fails, as with a wrong answer.
    Where,
    /// Only that one does, as with a crash or a time-out.
    Whether,
    /// Nothing, as when only a file's first instance can fail.
    Nothing,
}

/// A pack failed in another way, or through the company that a draft was in.
struct Unreliable;

/// The oracle, and what has been learnt from it.
pub struct BatchSearch<'a> {
    oracle: &'a mut dyn Oracle,
    terminator: Vec<u8>,
    /// The most instances in a pack.
    room: usize,
    packing: Packing,
    misled: usize,
    singles: usize,
    /// The texts of drafts that did not fail.
    passed: HashSet<Vec<u8>>,
}

impl<'a> BatchSearch<'a> {
    pub fn new(oracle: &'a mut dyn Oracle, terminator: Vec<u8>, room: usize) -> Self {
        Self {
            oracle,
            terminator,
            room,
            packing: Packing::Nothing,
            misled: 0,
            singles: SINGLES[0],
            passed: HashSet::new(),
        }
    }

    pub fn exhausted(&self) -> bool {
        self.oracle.exhausted()
    }

    pub fn packs(&self) -> bool {
        self.packing != Packing::Nothing
    }

    pub fn has_passed(&self, draft: &Candidate) -> bool {
        self.passed.contains(&draft.text)
    }

    /// How many drafts of so many instances one list may hold.
    pub fn capacity(&self, instances: usize) -> usize {
        if self.packs() { PACKS * self.per_pack(instances) } else { self.singles }
    }

    /// Allows longer lists, and says whether any list has had to be cut short for want of packs.
    pub fn widen(&mut self) -> bool {
        self.singles = SINGLES[1];
        !self.packs() || self.misled > 0
    }

    /// Finds out what packs can tell, by hiding a draft that fails between two that pass.
    pub fn calibrate(&mut self, failing: &Candidate, filler: &Candidate) {
        if failing.instances * PARTS > self.room {
            return;
        }
        self.packing = match self.ask([self.test([filler, failing, filler])]) {
            Some(Hit { instance: Some(at), .. }) if (1..=failing.instances).contains(&at) => Packing::Where,
            Some(_) => Packing::Whether,
            None => Packing::Nothing,
        };
    }

    /// The first of `drafts` that fails, each in a run of its own.
    pub fn first_alone<'d>(&mut self, drafts: &'d [Candidate]) -> Option<&'d Candidate> {
        let hit = self.ask(drafts.iter().map(|draft| self.test([draft])).collect::<Vec<_>>());
        let passed = hit.map_or(drafts.len(), |hit| hit.candidate);
        self.note_passed(&drafts[..passed]);
        drafts.get(passed)
    }

    /// The first of `drafts` that is found to fail. Each has as many instances as `failing`.
    pub fn first(&mut self, mut drafts: Vec<Candidate>, failing: &Candidate) -> Option<Candidate> {
        let found = match self.packing {
            Packing::Where => self.by_position(&drafts, failing),
            Packing::Whether => self.by_splitting(&growing(&drafts, self.per_pack(failing.instances))),
            Packing::Nothing => return self.first_alone(&drafts).cloned(),
        };
        if let Ok(found) = found {
            return found.cloned();
        }
        self.misled += 1;
        if self.misled == PATIENCE {
            self.packing = Packing::Nothing;
        }
        drafts.retain(|draft| !self.has_passed(draft));
        self.first_alone(&thin(drafts, self.singles)).cloned()
    }

    /// Each pack ends with `failing`, so one that does not fail has been spoilt by another fault.
    fn by_position<'d>(
        &mut self,
        drafts: &'d [Candidate],
        failing: &Candidate,
    ) -> Result<Option<&'d Candidate>, Unreliable> {
        for pack in drafts.chunks(self.per_pack(failing.instances)) {
            let hit = self.ask([self.test(pack.iter().chain([failing]))]);
            let at = hit.and_then(|hit| hit.instance).ok_or(Unreliable)? / failing.instances;
            self.note_passed(&pack[..at.min(pack.len())]);
            if let Some(suspect) = pack.get(at) {
                return self.first_alone(slice::from_ref(suspect)).map(Some).ok_or(Unreliable);
            }
        }
        Ok(None)
    }

    fn by_splitting<'d>(&mut self, packs: &[&'d [Candidate]]) -> Result<Option<&'d Candidate>, Unreliable> {
        let hit = self.ask(packs.iter().map(|pack| self.test(*pack)).collect::<Vec<_>>());
        let passed = hit.map_or(packs.len(), |hit| hit.candidate);
        packs[..passed].iter().for_each(|pack| self.note_passed(pack));
        match packs.get(passed) {
            None => Ok(None),
            Some([alone]) => Ok(Some(alone)),
            Some(pack) => {
                let parts: Vec<_> = pack.chunks(pack.len().div_ceil(PARTS)).collect();
                self.by_splitting(&parts)?.map(Some).ok_or(Unreliable)
            }
        }
    }

    fn per_pack(&self, instances: usize) -> usize {
        self.room / instances - 1
    }

    fn note_passed(&mut self, drafts: &[Candidate]) {
        self.passed.extend(drafts.iter().map(|draft| draft.text.clone()));
    }

    fn ask(&mut self, tests: impl AsRef<[Vec<u8>]>) -> Option<Hit> {
        let tests = tests.as_ref();
        if tests.is_empty() { None } else { self.oracle.first_failing(tests) }
    }

    /// One whole test of all `drafts`.
    pub fn test<'d>(&self, drafts: impl IntoIterator<Item = &'d Candidate>) -> Vec<u8> {
        let mut test = Candidate::join(drafts).text;
        test.extend_from_slice(&self.terminator);
        test
    }
}

/// Packs that start small, so that little splitting is needed when an early draft fails.
fn growing(mut drafts: &[Candidate], most: usize) -> Vec<&[Candidate]> {
    let mut packs = Vec::new();
    let mut size = 1;
    while !drafts.is_empty() {
        let (pack, rest) = drafts.split_at(size.min(drafts.len()));
        packs.push(pack);
        (drafts, size) = (rest, most.min(size * PARTS));
    }
    packs
}
