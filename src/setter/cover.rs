//! The fewest tests that still kill everything: set cover, exact while the search stays small.

use std::collections::BTreeSet;

/// Steps of search after which the best cover so far is taken.
const STEPS: u32 = 200_000;

/// A test, seen as the set of submissions that it kills.
pub struct Choice {
    pub covers: BTreeSet<usize>,
    /// Decides between covers of equally many tests.
    pub cost: usize,
    /// It stays whatever it covers.
    pub required: bool,
}

/// For each choice, whether to keep it.
pub fn smallest(choices: &[Choice]) -> Vec<bool> {
    let mut open: BTreeSet<usize> = choices.iter().flat_map(|choice| &choice.covers).copied().collect();
    for choice in choices.iter().filter(|choice| choice.required) {
        open = &open - &choice.covers;
    }
    let mut search = Search { choices, taken: Vec::new(), best: None, steps: 0 };
    search.extend(&open);
    let best = search.best.unwrap_or_default();
    choices.iter().enumerate().map(|(position, choice)| choice.required || best.contains(&position)).collect()
}

struct Search<'a> {
    choices: &'a [Choice],
    taken: Vec<usize>,
    best: Option<Vec<usize>>,
    steps: u32,
}

impl Search<'_> {
    fn price(&self, cover: &[usize]) -> (usize, usize) {
        (cover.len(), cover.iter().map(|&position| self.choices[position].cost).sum())
    }

    /// Branches on the element that the fewest choices cover. The widest choice goes first, so
    /// the first cover found is the greedy one.
    fn extend(&mut self, open: &BTreeSet<usize>) {
        self.steps += 1;
        if self
            .best
            .as_ref()
            .is_some_and(|best| self.steps > STEPS || self.price(&self.taken) >= self.price(best))
        {
            return;
        }
        let choices = self.choices;
        let covering =
            |element| (0..choices.len()).filter(move |&position| choices[position].covers.contains(element));
        let Some(rarest) = open.iter().min_by_key(|element| covering(*element).count()) else {
            self.best = Some(self.taken.clone());
            return;
        };
        let mut branches: Vec<_> =
            covering(rarest).map(|position| (open - &choices[position].covers, position)).collect();
        branches.sort_by_key(|(left, position)| (left.len(), choices[*position].cost));
        for (left, position) in branches {
            self.taken.push(position);
            self.extend(&left);
            self.taken.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choice(covers: &[usize], cost: usize, required: bool) -> Choice {
        Choice { covers: covers.iter().copied().collect(), cost, required }
    }

    #[test]
    fn two_tests_are_found_where_greed_takes_three() {
        let choices = [
            choice(&[0, 1, 3, 4], 1, false),
            choice(&[0, 1, 2], 1, false),
            choice(&[3, 4, 5], 1, false),
            choice(&[2], 1, false),
            choice(&[5], 1, false),
        ];
        assert_eq!(smallest(&choices), [false, true, true, false, false]);
    }

    #[test]
    fn what_a_required_test_kills_needs_no_other_and_the_shorter_of_equals_stays() {
        let choices = [
            choice(&[], 9, true),
            choice(&[0], 9, true),
            choice(&[0], 1, false),
            choice(&[1], 5, false),
            choice(&[1], 2, false),
        ];
        assert_eq!(smallest(&choices), [true, true, false, false, true]);
    }
}
