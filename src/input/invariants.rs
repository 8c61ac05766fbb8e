//! What must hold for any spec, and for any samples at all. These are the fuzz targets `specs` and `shapes`.

use std::cell::Cell;
use std::sync::Arc;

use super::generate::TestMaker;
use super::infer::{Evidence, Shape, trimmed};
use super::model::Spec;
use super::oracle::{Hit, Oracle};
use super::reduce::{Guard, Reading, reduce, reduce_blindly};
use crate::text::escape_line;

const MAX_BYTES: usize = 2_000;

/// `data` is a spec, and perhaps after a line of `===` a test.
pub fn check_spec(data: &[u8]) {
    let cut = memchr::memmem::find(data, b"\n===\n");
    let (text, test) = cut.map_or((data, &b""[..]), |cut| (&data[..cut], &data[cut + 5..]));
    let is_safe = |error: crate::text::ParseError| assert_eq!(escape_line(error.message()), error.message());
    let Some(spec) = Spec::parse(text).map_err(is_safe).ok().map(Arc::new) else { return };
    let printed = spec.lines().join("\n");
    let again = Spec::parse(printed.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{printed}"));
    assert_eq!(again.lines(), spec.lines());
    assert_eq!(spec.validate(test).map_err(is_safe), again.validate(test).map_err(is_safe));
    spec.figures(test, false);
    // A spec whose least test is large only slows the search.
    let least = |level| {
        spec.outwards(level)
            .map(|level| spec.range(&spec.levels[level].count).0.max(1))
            .fold(1, i128::saturating_mul)
    };
    let maker = (0..spec.levels.len())
        .all(|level| least(level) <= 100)
        .then(|| TestMaker::new(spec.clone()).map_err(is_safe));
    let Some(Ok(maker)) = maker else { return };
    let Ok(made) = maker.make(data.len() as u64, maker.suite_len() + data.len() as u64, Some(4)) else {
        return;
    };
    let is_legal = |test: &[u8]| again.validate(test).is_ok();
    assert!(is_legal(&made.input), "{}", made.input.escape_ascii());
    if made.input.len() <= MAX_BYTES {
        let (mutator, mut rng) = (
            super::Mutator::new(vec![spec.clone()], Guard::None),
            crate::rng::Rng::new(0, data.len() as u64),
        );
        let hints = super::Hints {
            numbers: &[0, 64, i64::MAX.into()],
            words: &["ab".into()],
            compared: Some((1, 7)),
        };
        assert!(
            (0..4)
                .filter_map(|_| mutator.mutate(&made.input, &hints, &mut rng))
                .all(|mutant| is_legal(&mutant))
        );
        if let Some(direction) = mutator.direction(&made.input, &hints, &mut rng) {
            let (low, high) = mutator.room(&made.input, &direction);
            for steps in [low, 1, high] {
                let moved = mutator.moved(&made.input, &[(&direction, steps)], &hints, &mut rng);
                assert!(moved.is_none_or(|moved| is_legal(&moved)));
            }
        }
        let readings = [Reading::new(spec.clone())];
        FussyOracle::expect_confirmed(&made.input, &is_legal, |oracle| {
            reduce(&readings, &made.input, Guard::None, oracle)
        });
    }
}

/// `data` is samples with a `~` between them.
pub fn check_shape(data: &[u8]) {
    let data = &data[..data.len().min(MAX_BYTES)];
    let samples: Vec<&[u8]> = data.split(|&byte| byte == b'~').collect();
    FussyOracle::expect_confirmed(samples[0], &|_| true, |oracle| reduce_blindly(samples[0], oracle));
    let evidence = if data.len().is_multiple_of(2) { Evidence::Generated } else { Evidence::Supplied };
    let Ok(shape) = Shape::learn(&samples, evidence) else { return };
    let printed = Spec::parse(shape.describe().join("\n").as_bytes()).expect("what is learnt is a spec");
    let is_admitted = |test: &[u8]| shape.readings.iter().all(|reading| reading.admits(test));
    for sample in samples.iter().map(|sample| trimmed(sample)) {
        assert!(
            is_admitted(&sample) && printed.validate(&sample).is_ok(),
            "a rule was kept that a sample breaks: {}",
            shape.describe().join("\n")
        );
        for spec in shape.readings.iter().map(|reading| &reading.spec) {
            // Only a real number has several spellings.
            let is_real = spec.vars.iter().any(|var| var.places() > 0);
            assert!(is_real || spec.read(&sample).is_ok_and(|table| spec.write(&table) == sample));
        }
    }
    FussyOracle::expect_confirmed(samples[0], &is_admitted, |oracle| {
        shape.reduce(samples[0], Guard::None, oracle)
    });
    FussyOracle::expect_confirmed(samples[1], &|_| true, |oracle| {
        shape.reduce(samples[1], Guard::Validator, oracle)
    });
}

/// An oracle by which a third of all tests fail, and which is soon exhausted.
struct FussyOracle<'a> {
    may_be_offered: &'a dyn Fn(&[u8]) -> bool,
    confirmed: Vec<u8>,
    patience: Cell<usize>,
}

impl<'a> FussyOracle<'a> {
    fn expect_confirmed(
        input: &[u8],
        may_be_offered: &'a dyn Fn(&[u8]) -> bool,
        reduce: impl Fn(&mut Self) -> Vec<u8>,
    ) {
        let mut oracle = Self { may_be_offered, confirmed: input.to_vec(), patience: Cell::new(400) };
        assert_eq!(reduce(&mut oracle), oracle.confirmed);
    }
}

impl Oracle for FussyOracle<'_> {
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
