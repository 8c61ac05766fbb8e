//! What must hold for any samples at all. It is the fuzz target `shapes`.

use std::cell::Cell;

use super::Shape;
use super::evidence::{Evidence, Guard};
use super::oracle::{Hit, Oracle};
use super::reduce::reduce_blindly;

const MAX_BYTES: usize = 2_000;

/// `data` is samples with a `~` between them.
pub fn check(data: &[u8]) {
    let data = &data[..data.len().min(MAX_BYTES)];
    let samples: Vec<&[u8]> = data.split(|&byte| byte == b'~').collect();
    Whim::expect_confirmed(samples[0], &|_| true, |oracle| reduce_blindly(samples[0], oracle));
    let evidence = if data.len().is_multiple_of(2) { Evidence::Generated } else { Evidence::Supplied };
    let Ok(shape) = Shape::learn(&samples, evidence) else { return };
    for line in shape.describe() {
        assert_eq!(crate::text::escape_line(&line), line);
    }
    let is_admitted = |test: &[u8]| shape.readings.iter().all(|reading| reading.admits(test));
    for sample in &samples {
        assert!(is_admitted(sample), "a rule was kept that a sample breaks");
        for reading in &shape.readings {
            assert_eq!(
                reading.read(sample).map(|table| reading.grammar.write(&table)).as_deref(),
                Some(*sample)
            );
        }
    }
    Whim::expect_confirmed(samples[0], &is_admitted, |oracle| shape.reduce(samples[0], Guard::None, oracle));
    Whim::expect_confirmed(samples[1], &|_| true, |oracle| {
        shape.reduce(samples[1], Guard::Validator, oracle)
    });
}

/// An oracle by which a third of all tests fail, and which soon tires.
struct Whim<'a> {
    may_be_offered: &'a dyn Fn(&[u8]) -> bool,
    confirmed: Vec<u8>,
    patience: Cell<usize>,
}

impl<'a> Whim<'a> {
    fn expect_confirmed(
        input: &[u8],
        may_be_offered: &'a dyn Fn(&[u8]) -> bool,
        reduce: impl Fn(&mut Self) -> Vec<u8>,
    ) {
        let mut whim = Self { may_be_offered, confirmed: input.to_vec(), patience: Cell::new(400) };
        assert_eq!(reduce(&mut whim), whim.confirmed);
    }
}

impl Oracle for Whim<'_> {
    fn first_failing(&mut self, candidates: &[Vec<u8>]) -> Option<Hit> {
        assert!(candidates.iter().all(|test| (self.may_be_offered)(test)));
        let fails = |test: &Vec<u8>| test.iter().map(|&byte| usize::from(byte)).sum::<usize>() % 3 == 0;
        let candidate = candidates.iter().position(fails)?;
        self.confirmed.clone_from(&candidates[candidate]);
        Some(Hit { candidate, instance: None })
    }

    fn exhausted(&self) -> bool {
        self.patience.replace(self.patience.get().saturating_sub(1)) == 0
    }
}
