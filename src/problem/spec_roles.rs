//! A spec as the generator, the validator and the reducer.

use std::sync::{Arc, OnceLock};

use super::roles::{Generator, Reducer, TestRequest, Validator};
use super::test::{Origin, Test, Validity};
use crate::error::{Error, Result, ensure};
use crate::exec::Executor;
use crate::input::{self, Guard, Oracle, Reading, Spec, TestMaker};
use crate::text::{ParseError, grouped};

/// How many small tests are tried as a better start for shrinking, and how small they are.
const FRESH_STARTS: u64 = 400;
const FRESH_SIZES: [usize; 4] = [2, 3, 5, 8];

/// A longer failing test is first held against the patterns at sizes in between.
const LONG_BYTES: usize = 300;

/// A count falls short if it stays this many times below its bound, or below the count that any list has room for.
const SHORTFALL: i128 = 50;
const LARGE_COUNT: i128 = 20_000;

/// A spec, and where it is from.
pub struct SpecFile {
    /// Safe to print.
    pub name: String,
    pub spec: Arc<Spec>,
    maker: OnceLock<Result<TestMaker, ParseError>>,
}

impl SpecFile {
    pub fn parse(name: String, saved: &[u8]) -> Result<Self> {
        match Spec::parse(saved) {
            Ok(spec) => Ok(Self { name, spec: spec.into(), maker: OnceLock::new() }),
            Err(error) => Err(Error::Parse { file: Some(name), error }),
        }
    }

    fn blame(&self, error: &ParseError) -> Error {
        Error::Parse { file: Some(self.name.clone()), error: error.clone() }
    }

    /// The error says why it can make no tests. It validates and shrinks all the same.
    pub fn maker(&self) -> Result<&TestMaker> {
        self.maker
            .get_or_init(|| TestMaker::new(self.spec.clone()))
            .as_ref()
            .map_err(|error| self.blame(error))
    }
}

pub struct SpecGenerator {
    pub file: Arc<SpecFile>,
    pub max_size: Option<usize>,
    pub has_suite: bool,
    /// `Checked` unless another validator must agree.
    pub validity: Validity,
}

impl Generator for SpecGenerator {
    fn generate(&self, request: TestRequest, _: &mut Executor) -> Result<Test> {
        let TestRequest { seed, index, strategy, size } = request;
        ensure!(strategy.is_none(), "{} has no strategies; leave out --strategy", self.file.name);
        let size = size.or(self.max_size);
        let made = self.file.maker()?.make(seed, index, size).map_err(|error| self.file.blame(&error))?;
        Ok(Test {
            origin: Some(Origin { seed, index, size: size.unwrap_or(usize::MAX) }),
            purpose: Some(made.purpose.into()),
            is_from_spec: true,
            ..Test::new(Test::generated_name(index), made.input, self.validity)
        })
    }

    fn suite_len(&self) -> u64 {
        self.has_suite.then(|| self.file.maker().ok()).flatten().map_or(0, TestMaker::suite_len)
    }

    fn shortfall(&self, greatest: &[(String, i128)]) -> Option<String> {
        let short = |(name, bound): (String, i128)| {
            let most = greatest.iter().filter(|it| it.0 == name).map(|it| it.1).max()?;
            let spelt = |number: i128| grouped(u64::try_from(number).unwrap_or(u64::MAX));
            (most < bound.min(LARGE_COUNT) / SHORTFALL).then(|| {
                format!("no test had {name} above {}, though it may be {}", spelt(most), spelt(bound))
            })
        };
        self.file.spec.count_bounds().filter(|_| self.max_size.is_none()).find_map(short)
    }
}

/// The spec, and then any other validator.
pub struct SpecValidator(pub Arc<SpecFile>, pub Option<Arc<dyn Validator>>);

impl Validator for SpecValidator {
    fn objection(&self, test: &Test, executor: &mut Executor) -> Result<Option<String>> {
        match (self.0.spec.validate(&test.input), &self.1) {
            (Err(error), _) => {
                Ok(Some(format!("{} says: line {}, {}", self.0.name, error.line(), error.message())))
            }
            (Ok(()), Some(other)) => other.objection(test, executor),
            (Ok(()), None) => Ok(None),
        }
    }
}

impl Reducer for SpecFile {
    fn reduce(&self, input: &[u8], _: Option<usize>, oracle: &mut dyn Oracle) -> Vec<u8> {
        let fresh = self.maker().ok().and_then(|maker| fresh_start(maker, input.len(), oracle));
        input::reduce(
            &[Reading::new(self.spec.clone())],
            fresh.as_deref().unwrap_or(input),
            Guard::None,
            oracle,
        )
    }
}

/// A generated test of fewer `bytes` that fails too. Deleting from a large one is slow, and may never get as far.
fn fresh_start(maker: &TestMaker, bytes: usize, oracle: &mut dyn Oracle) -> Option<Vec<u8>> {
    let mut shortest_failing = |mut tests: Vec<Vec<u8>>| {
        tests.retain(|test| test.len() < bytes);
        tests.sort_by_key(Vec::len);
        tests.dedup();
        oracle.first_failing(&tests).map(|hit| tests.swap_remove(hit.candidate))
    };
    let small = (0..FRESH_STARTS)
        .filter_map(|index| maker.make(0, index, Some(FRESH_SIZES[index as usize % FRESH_SIZES.len()])).ok());
    shortest_failing(small.map(|made| made.input).take_while(|made| made.len() < 1 << 14).collect()).or_else(
        || {
            // Just past each power of two, since so many limits are one.
            let sizes = (4..18).map(|power| (1 << power) + 2).filter(|size| bytes > LONG_BYTES.max(2 * size));
            let each = sizes.map(|size| {
                Vec::from_iter(maker.at_size(size, bytes / 2).filter(|test| test.len() < bytes / 2))
            });
            each.take_while(|tests| !tests.is_empty()).find_map(shortest_failing)
        },
    )
}
