//! A bound that grows with a count by no formula that is known here, such as k <= n(n-1)/2 or
//! a < 2^k. It is taken from the samples as they stand.

/// For each size seen, in rising order, the values that are safe at that size.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Envelope(Vec<Step>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Step {
    size: i128,
    /// The least value at this size or a larger one, and the greatest at this size or a smaller one.
    least: i128,
    most: i128,
}

impl Envelope {
    /// From pairs of a size and a value.
    pub fn new(mut pairs: Vec<(i128, i128)>) -> Self {
        pairs.sort_unstable();
        let step =
            |run: &[(i128, i128)]| Step { size: run[0].0, least: run[0].1, most: run[run.len() - 1].1 };
        let mut steps: Vec<Step> = pairs.chunk_by(|a, b| a.0 == b.0).map(step).collect();
        for index in 1..steps.len() {
            steps[index].most = steps[index].most.max(steps[index - 1].most);
        }
        for index in (1..steps.len()).rev() {
            steps[index - 1].least = steps[index - 1].least.min(steps[index].least);
        }
        Self(steps)
    }

    /// The same with no lower bound.
    pub fn ceiling(mut self) -> Self {
        self.0.iter_mut().for_each(|step| step.least = i128::MIN);
        self
    }

    /// The least and the greatest value that are safe at `size`.
    pub fn at(&self, size: i128) -> Option<(i128, i128)> {
        let larger = self.0.get(self.0.partition_point(|step| step.size < size))?;
        let smaller = self.0.get(self.0.partition_point(|step| step.size <= size).checked_sub(1)?)?;
        Some((larger.least, smaller.most))
    }
}
