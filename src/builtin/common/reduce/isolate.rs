//! Ways to leave instances out of a test. Each takes the test's instances, a draft apiece.

use std::iter;
use std::ops::Range;

use super::draft::Candidate;
use super::screen::PARTS;

/// Stretches that end with the instance at fault, since no later one can have spoilt it.
pub fn ending_at(pieces: &[Candidate], culprit: usize) -> Vec<Candidate> {
    let upto = pieces.get(..=culprit).unwrap_or_default();
    lengths(upto.len()).map(|length| Candidate::join(&upto[upto.len() - length..])).collect()
}

/// Each of a few stretches by itself.
pub fn parts(pieces: &[Candidate], _simplest: &Candidate) -> Vec<Candidate> {
    stretches(pieces.len(), PARTS).map(|part| Candidate::join(&pieces[part])).collect()
}

/// One instance over and over, for a fault that only counts instances or adds up their work.
pub fn repeats(pieces: &[Candidate], simplest: &Candidate) -> Vec<Candidate> {
    let models = [Some(simplest), pieces.last(), pieces.iter().max()];
    let repeat =
        |model| lengths(pieces.len()).map(move |count| Candidate::join(iter::repeat_n(model, count)));
    models.into_iter().flatten().flat_map(repeat).collect()
}

/// All but one stretch.
pub fn gaps(pieces: &[Candidate], _simplest: &Candidate) -> Vec<Candidate> {
    let all = pieces.len();
    let ends = lengths(all - 1).flat_map(|length| [0..length, all - length..all]);
    let without = |gap: Range<usize>| Candidate::join(pieces[..gap.start].iter().chain(&pieces[gap.end..]));
    ends.chain(stretches(all, PARTS)).map(without).collect()
}

/// The simplest instance in place of each one in a stretch, for a fault that needs their number.
pub fn blanks(pieces: &[Candidate], simplest: &Candidate) -> Vec<Candidate> {
    let all = pieces.len();
    let busy: Vec<usize> = (0..all).filter(|&at| pieces[at] != *simplest).collect();
    let blank = |stretch: Range<usize>| {
        let blanked = busy[stretch.start]..=busy[stretch.end - 1];
        Candidate::join((0..all).map(|at| if blanked.contains(&at) { simplest } else { &pieces[at] }))
    };
    [2, PARTS].into_iter().flat_map(|count| stretches(busy.len(), count)).map(blank).collect()
}

/// 1, 2, 4 and so on, and then `most`.
fn lengths(most: usize) -> impl Iterator<Item = usize> {
    iter::successors((most > 0).then_some(1), move |&length| (length < most).then(|| most.min(length * 2)))
}

/// `0..all` in at most `count` stretches, none of them empty.
fn stretches(all: usize, count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).map(move |i| i * all / count..(i + 1) * all / count).filter(|stretch| !stretch.is_empty())
}
