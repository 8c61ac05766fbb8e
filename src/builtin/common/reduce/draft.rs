//! A candidate test, and the one order in which all candidates are compared.

use crate::builtin::common::design::{Cost, TestDesign};

/// Some instances, written out. The lesser of two drafts is the better counterexample.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Candidate {
    pub instances: usize,
    cost: Cost,
    bytes: usize,
    /// Without the terminator. It breaks the last ties, so that like faults get like tests.
    pub text: Vec<u8>,
}

impl Candidate {
    pub fn of<T: TestDesign>(instance: &T::Instance) -> Self {
        let mut text = Vec::with_capacity(128);
        T::write_instance(instance, &mut text);
        Self { instances: 1, cost: T::cost(instance), bytes: text.len(), text }
    }

    /// Its instances, and its moves or turns.
    pub fn size(&self) -> (usize, usize) {
        (self.instances, self.cost[0])
    }

    /// The instances of all `parts`, in order.
    pub fn join<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut whole = Self::default();
        for part in parts {
            whole.instances += part.instances;
            whole.cost = std::array::from_fn(|i| whole.cost[i] + part.cost[i]);
            whole.bytes += part.bytes;
            whole.text.extend_from_slice(&part.text);
        }
        whole
    }
}

/// At most `most` of the sorted `drafts`: the smallest, which gain the most, and an even spread of
/// the others up to the largest, which is the likeliest to fail.
pub fn thin(drafts: Vec<Candidate>, most: usize) -> Vec<Candidate> {
    let (all, head) = (drafts.len(), most / 3);
    if all <= most {
        return drafts;
    }
    let share = |index: usize| (index - head) * (most - head) / (all - head);
    let kept = |index: usize| index < head || share(index + 1) > share(index);
    drafts.into_iter().enumerate().filter(|&(index, _)| kept(index)).map(|(_, draft)| draft).collect()
}
