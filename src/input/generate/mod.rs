//! Makes legal tests from a spec: first every tiny one, and then tests that each aim at some kind of fault.

mod choices;
mod classics;
mod design;
mod fill;
mod implied;
mod patterns;
mod plan;
mod recipe;
mod words;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::bounds::Side;
use super::functions::Takes;
use super::model::{Kind, Origin, Purpose, Spec};
use super::table::FILE;
use super::table::Table;
use crate::rng::Rng;
use crate::text::ParseError;
use choices::Ranks;
use fill::Filler;
use plan::{Role, Step};
use recipe::{FULL, OPENING, Recipe};

pub use design::{Design, Growth};

/// The most tiny tests, and the most lists of ranks that are tried for them.
const TINY_TESTS: usize = 48;
const TINY_TRIES: usize = 1_500;
const TINY_BYTES: usize = 1 << 18;
/// How often a test is begun again before the spec is given up on.
const ATTEMPTS: u64 = 400;
/// A test up to this size is also read back, in case the layout allows two readings of it.
const READ_BACK_BYTES: usize = 1 << 16;

pub struct Generated {
    pub input: Vec<u8>,
    /// What it is after.
    pub purpose: String,
}

pub struct TestMaker {
    spec: Arc<Spec>,
    /// For any legal test, and for one that keeps the `ref:` rules too.
    plans: [Vec<Step>; 2],
    tiny: Vec<Vec<u8>>,
}

impl TestMaker {
    /// The error is for a spec that lacks a bound, or whose rules no test was found to keep.
    pub fn new(spec: Arc<Spec>) -> Result<Self, ParseError> {
        if let Some((var, side)) = spec.unbounded().next() {
            let (origin, name) = (&spec.vars[var].origin, spec.vars[var].value_name());
            let which = if side == Side::Lower { "lower" } else { "upper" };
            let or_string = if spec.vars[var].is_number() {
                format!(", or `{name} in [a-z]` if it is a string")
            } else {
                String::new()
            };
            let error = origin.error(format!("{name} has no {which} bound, so no test can be made"));
            return Err(error.with_help(format!("add a rule such as `1 <= {name} <= 100`{or_string}")));
        }
        let plans = [false, true].map(|is_for_reference| plan::plan(&spec, is_for_reference));
        let mut maker = Self { spec, plans, tiny: Vec::new() };
        maker.tiny = maker.tiny_tests();
        if maker.tiny.is_empty() {
            maker.make(0, 0, None)?;
        }
        Ok(maker)
    }

    /// The indices below this reach every pattern, and the bounds in a dozen ways.
    pub fn suite_len(&self) -> u64 {
        self.tiny.len() as u64 + OPENING
    }

    /// The test with this index under this seed. With `size`, no count is more than that above its least value.
    pub fn make(&self, seed: u64, index: u64, size: Option<usize>) -> Result<Generated, ParseError> {
        let Some(turn) = index.checked_sub(self.tiny.len() as u64) else {
            return Ok(Generated {
                input: self.tiny[index as usize].clone(),
                purpose: "one of the tiniest tests".into(),
            });
        };
        let mut rng = Rng::new(seed, index);
        let mut recipe = Recipe::nth(turn, &mut rng);
        recipe.size = size.map_or(recipe.size, |size| recipe.size.min(size as i128));
        let mut causes = Vec::new();
        for attempt in 1..=ATTEMPTS {
            // Half of the tests that a slow reference could be asked about are the largest that it can be.
            let is_for_reference =
                attempt < ATTEMPTS / 2 && (recipe.size < 100 || recipe.size < FULL && rng.one_in(2));
            let mut filler = Filler::new(&self.spec, recipe, None, &mut rng);
            match self.finish(&mut filler, is_for_reference) {
                Ok(input) => return Ok(Generated { input, purpose: self.purpose(&recipe) }),
                Err(cause) => causes.push(cause),
            }
            // The rules may not suit the pattern, or may be easier to keep in a smaller test.
            let size = if attempt % 3 == 0 || filler.cells() > 100_000 {
                (recipe.size.min(1 << 17) / 4).max(rng.between(2, 12))
            } else {
                recipe.size
            };
            let counts = if attempt < 3 { Some(recipe.counts) } else { None };
            recipe = Recipe { size, ..Recipe::nth(rng.bits() << 3, &mut rng) };
            recipe.counts = counts.unwrap_or(recipe.counts);
        }
        if let Some(input) = self.tiny.get(index as usize % self.tiny.len().max(1)) {
            return Ok(Generated { input: input.clone(), purpose: "one of the tiniest tests".into() });
        }
        let commonest =
            causes.iter().max_by_key(|cause| causes.iter().filter(|other| other.line == cause.line).count());
        let error = commonest
            .cloned()
            .unwrap_or_default()
            .error(format!("in {ATTEMPTS} tries, no test was found that keeps this with the other rules"));
        Err(error.with_help(
            "check that the rules agree; if they do, give a generator with --gen, and the spec still \
             validates and shrinks",
        ))
    }

    /// The suite's tests at the bounds, as if no count could exceed `size` and no list could have more `values`.
    pub fn at_size(&self, size: usize, values: usize) -> impl Iterator<Item = Vec<u8>> {
        Design::at_the_bounds(&self.spec).into_iter().filter_map(move |mut design| {
            design.recipe.width = (values / size).max(1) as i128;
            Some(self.build(&design, Some(size))?.input)
        })
    }

    /// Where a search for slow tests starts. `constants` are those of the program.
    pub fn classics(&self, constants: &[i128]) -> Vec<Design> {
        Design::classics(&self.spec, &self.plans[0], constants)
    }

    pub fn vary(&self, design: &Design, constants: &[i128], rng: &mut Rng) -> Design {
        if self.plans[0].is_empty() { design.clone() } else { design.varied(&self.plans[0], constants, rng) }
    }

    /// A design that grows `test` to other sizes.
    pub fn design_from(&self, test: &[u8], rng: &mut Rng) -> Option<Design> {
        let growth = rng.pick(&[Growth::Repeat, Growth::Stretch, Growth::Spread]);
        let recipe = Recipe { counts: recipe::Counts::Largest, ..Recipe::nth(15, rng) };
        Some(Design {
            example: Some((self.spec.read(test).ok()?.into(), growth)),
            ..Design::plain(&self.spec, recipe, rng.bits())
        })
    }

    /// The test with counts up to about `size`, or else at the bounds. `None` if the rules stood in the way.
    pub fn build(&self, design: &Design, size: Option<usize>) -> Option<Generated> {
        let recipe = Recipe { size: size.map_or(FULL, |size| size as i128), ..design.recipe };
        let mut rng = Rng::new(design.seed, 0);
        let mut filler = Filler::new(&self.spec, recipe, None, &mut rng);
        filler.design = Some(design);
        let input = self.finish(&mut filler, false).ok()?;
        let aims = design.aims(&self.spec);
        Some(Generated {
            input,
            purpose: if aims.is_empty() { self.purpose(&recipe) } else { aims.join("; ") },
        })
    }

    /// A legal test that is as near to `example` as is easy. Its counts need not fit its rows.
    pub(super) fn refill(&self, example: Table, rng: &mut Rng) -> Option<Vec<u8>> {
        let recipe = Recipe {
            size: 3_000,
            counts: recipe::Counts::LargeThenSmall,
            ..Recipe::nth(rng.bits() << 3, rng)
        };
        let example = Some((example.into(), rng.pick(&[Growth::Extend, Growth::Continue])));
        let design = Design { example, ..Design::plain(&self.spec, recipe, 0) };
        let mut filler = Filler::new(&self.spec, recipe, None, rng);
        filler.design = Some(&design);
        self.finish(&mut filler, false).ok()
    }

    /// The test, or the part of the spec that stood in its way.
    fn finish(&self, filler: &mut Filler, is_for_reference: bool) -> Result<Vec<u8>, Origin> {
        let spec = &self.spec;
        let Some(table) = filler.fill(&self.plans[usize::from(is_for_reference)]) else {
            let var = filler.stuck.unwrap_or(0);
            let rule = spec.rules.iter().rfind(|rule| {
                rule.purpose == Purpose::Stated && rule.conditions.iter().any(|it| it.mentions(var))
            });
            return Err(rule
                .map(|rule| &rule.origin)
                .or(spec.vars.get(var).map(|var| &var.origin))
                .cloned()
                .unwrap_or_default());
        };
        if let Some(breach) = spec.first_breach(table, is_for_reference) {
            return Err(breach.rule.origin.clone());
        }
        let input = spec.write(table);
        let is_plain = spec.vars.iter().all(|var| {
            !var.is_followed_closely && !matches!(var.kind, Kind::Tally | Kind::Tag(_) | Kind::Text { .. })
        });
        if input.is_empty() || (input.len() <= READ_BACK_BYTES || !is_plain) && spec.validate(&input).is_err()
        {
            return Err(spec.vars.first().map(|var| var.origin.clone()).unwrap_or_default());
        }
        Ok(input)
    }

    /// Goes through the lists of ranks in the order of their sums.
    fn tiny_tests(&self) -> Vec<Vec<u8>> {
        let (mut rng, mut waiting, mut found) =
            (Rng::new(0, 0), VecDeque::from([Vec::new()]), BTreeSet::new());
        let (recipe, mut bytes) = (Recipe::nth(0, &mut rng), 0);
        for _ in 0..TINY_TRIES {
            let Some(ranks) =
                waiting.pop_front().filter(|_| found.len() < 8 * TINY_TESTS && bytes < TINY_BYTES)
            else {
                break;
            };
            let mut filler =
                Filler::new(&self.spec, recipe, Some(Ranks { ranks: &ranks, used: 0 }), &mut rng);
            let made = self.finish(&mut filler, true).ok();
            let used = filler.ranks.map_or(0, |ranks| ranks.used);
            // A value that had no such rank has no higher one either.
            let is_exhausted = filler.stuck.is_some() && used == ranks.len();
            for place in (ranks.len().saturating_sub(1)..used).take(16).filter(|_| !is_exhausted) {
                let mut next = ranks.clone();
                next.resize(place + 1, 0);
                next[place] += 1;
                waiting.push_back(next);
            }
            bytes += used;
            let tokens = |input: &[u8]| input.split(u8::is_ascii_whitespace).count();
            let is_tiny = |_: &Vec<u8>| ranks.iter().all(|&rank| rank < 4) || found.len() < TINY_TESTS / 2;
            found.extend(made.filter(is_tiny).map(|input| (tokens(&input), input.len(), input)));
        }
        found.into_iter().take(TINY_TESTS).map(|test| test.2).collect()
    }

    fn purpose(&self, recipe: &Recipe) -> String {
        let has = |role| self.plans[0].iter().any(|step| step.role == role);
        let size = if recipe.size == FULL {
            "at the bounds".into()
        } else {
            format!("counts up to about {}", recipe.size)
        };
        let is_about_cases = matches!(
            recipe.counts,
            recipe::Counts::OneHuge | recipe::Counts::ManySmall | recipe::Counts::LargeThenSmall
        );
        let has_graph = self
            .spec
            .calls()
            .any(|call| call.function.takes == Takes::Edges || call.function.name == "parents");
        let has_grid = (0..self.spec.vars.len()).any(|var| self.spec.is_grid(var));
        let parts = [
            (self.spec.levels.len() > FILE + 1, size),
            (if is_about_cases { has(Role::Cases) } else { has(Role::Count) }, recipe.counts.to_string()),
            (true, recipe.values.to_string()),
            (recipe.ceiling.is_some(), format!("kept within {}", recipe.ceiling.unwrap_or_default())),
            (
                self.spec.levels.len() > FILE + 1 && (has_grid || recipe.order != patterns::Order::Corridor),
                recipe.order.to_string(),
            ),
            (has_graph, recipe.shape.to_string()),
            (has(Role::Edges), recipe.density.to_string()),
            (
                recipe.only_option.is_some()
                    && self.spec.vars.iter().any(|var| matches!(var.kind, Kind::Tag(_))),
                "one kind of query alone".into(),
            ),
        ];
        Vec::from_iter(parts.into_iter().filter(|part| part.0 && !part.1.is_empty()).map(|part| part.1))
            .join(", ")
    }
}
