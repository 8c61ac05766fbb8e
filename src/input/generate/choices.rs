//! Where the values of a test come from: a recipe, or a list of ranks.

use strum::VariantArray;

use super::patterns::{Order, Pattern, Values};
use super::plan::{Role, Step};
use super::recipe::{Counts, Density, FULL, Recipe};
use crate::input::model::{Kind, Spec};
use crate::rng::Rng;

/// Each value is the one at its rank among the simplest that are legal. Past the end of the list the ranks are 0.
pub struct Ranks<'a> {
    pub ranks: &'a [usize],
    pub used: usize,
}

impl Ranks<'_> {
    pub fn next(&mut self) -> usize {
        self.used += 1;
        self.ranks.get(self.used - 1).copied().unwrap_or(0)
    }
}

impl Recipe {
    /// How one unit of a name is filled.
    pub fn pattern(&self, spec: &Spec, step: &Step, length: usize, rng: &mut Rng) -> Pattern {
        let var = &spec.vars[step.var];
        let follows = self.is_pure || !rng.one_in(3);
        let mut values = if follows { self.values } else { rng.pick(Values::VARIANTS) };
        let mut order = if follows { self.order } else { rng.pick(Order::VARIANTS) };
        let is_symbol = matches!(var.kind, Kind::Letter | Kind::Tag(_));
        if is_symbol
            && !matches!(values, Values::Small | Values::Least | Values::Greatest | Values::NearGreatest)
        {
            values = Values::Uniform;
        }
        if matches!(var.kind, Kind::Tag(_)) {
            (values, order) = (
                Values::Uniform,
                rng.pick(&[Order::Any, Order::Any, Order::Any, Order::Sorted, Order::Blocks]),
            );
        }
        // A left end as far right as it can be would leave every interval one long.
        if self.is_pure && self.size == FULL && step.is_left_end && !matches!(values, Values::Uniform) {
            values = Values::Least;
        }
        let spreads = [1, 2, 3, 5, 10, length as i128];
        Pattern { values, order, spread: rng.pick(&spreads[..if is_symbol { 2 } else { 6 }]) }
    }

    /// The part of `range` that a value keeps to.
    pub fn window(&self, (low, high): (i128, i128), unit: i128) -> (i128, i128) {
        let simplest = 0.min(high).max(low);
        self.ceiling
            .map_or((low, high), |most| (low.max(simplest - most * unit), high.min(simplest + most * unit)))
    }

    /// A count from `low` to `high`. `is_first` is for the first case of a test.
    pub fn count(&self, role: Role, (low, high): (i128, i128), is_first: bool, rng: &mut Rng) -> i128 {
        let up_to = |size: i128| high.min(low.max(1) + size - 1).max(low);
        let (most, few) = (up_to(self.size), up_to(3));
        let spread = |rng: &mut Rng| {
            (low + (1 << rng.below((most - low + 1).ilog2() as usize + 1)) - rng.between(0, 1)).min(most)
        };
        match (role, self.counts) {
            (Role::Edges, _) if self.density == Density::Sparse && low > 1 => low,
            (Role::Edges, _) if self.density == Density::Sparse && self.size < FULL => rng.between(low, few),
            (Role::Edges, _) if self.density == Density::Dense => up_to(self.size * self.size),
            (Role::Cases, Counts::OneHuge) => up_to(1),
            (Role::Cases, Counts::LargeThenSmall) => up_to(self.size.min(rng.pick(&[2, 100, FULL]))),
            (Role::Cases, Counts::ManySmall) | (_, Counts::Largest | Counts::OneHuge) => most,
            (_, Counts::LargeThenSmall) if is_first => most,
            (_, Counts::ManySmall | Counts::LargeThenSmall) => rng.between(low, few),
            (_, Counts::Uneven) => {
                let between = spread(rng);
                rng.pick(&[
                    up_to(1),
                    most,
                    most,
                    (most - 1).max(low),
                    most.min(super::recipe::MAX_CELLS).isqrt().max(low),
                    between,
                ])
            }
            (_, Counts::Any) => rng.between(low, most),
        }
    }
}
