//! What each test is after: how large it is, and which patterns it follows.

use strum::VariantArray;

use super::patterns::{Order, Values};
use crate::input::functions::GraphShape;
use crate::rng::Rng;

/// The most values in any one list, over the whole test. Letters count for half.
pub const MAX_CELLS: i128 = 1 << 21;
/// The size of a test that goes to the bounds.
pub const FULL: i128 = 1 << 40;
/// Among this many first recipes, one in eight goes to the bounds. Later one in `FULL_EVERY` does.
pub const OPENING: u64 = 96;
const FULL_EVERY: u64 = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Counts {
    #[strum(to_string = "counts of any size")]
    Any,
    #[strum(to_string = "every count as large as it can be")]
    Largest,
    #[strum(to_string = "one huge case")]
    OneHuge,
    #[strum(to_string = "as many small cases as there can be")]
    ManySmall,
    #[strum(to_string = "many small cases after a large one")]
    LargeThenSmall,
    #[strum(to_string = "some counts large and some small")]
    Uneven,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Density {
    #[strum(to_string = "")]
    Any,
    #[strum(to_string = "as few edges as there can be")]
    Sparse,
    #[strum(to_string = "as many edges as there can be")]
    Dense,
}

#[derive(Debug, Clone, Copy)]
pub struct Recipe {
    /// No count is more than this above its least value.
    pub size: i128,
    /// A list within a list has about this many values at most, on average.
    pub width: i128,
    pub counts: Counts,
    /// No value is further than this from its simplest, so that a brute force can go through them.
    pub ceiling: Option<i128>,
    pub values: Values,
    pub order: Order,
    /// Every name follows `values` and `order`. Otherwise some follow patterns of their own.
    pub is_pure: bool,
    pub shape: GraphShape,
    pub density: Density,
    /// Only one line of each `one of` is taken: this one, counted round and round.
    pub only_option: Option<usize>,
}

/// The first tests at the bounds, the likeliest to show a fault first.
const AT_THE_BOUNDS: [(Counts, Values, Order, GraphShape); 12] = {
    use {Counts::*, GraphShape::*, Values::*};
    [
        (OneHuge, Greatest, Order::Equal, Path),
        (OneHuge, Uniform, Order::Any, Random),
        (Largest, NearGreatest, Order::Any, Star),
        (ManySmall, Uniform, Order::Any, Random),
        (OneHuge, Uniform, Order::Reversed, Path),
        (OneHuge, Least, Order::Equal, Star),
        (Largest, Uniform, Order::Sorted, Caterpillar),
        (LargeThenSmall, Uniform, Order::Any, Deep),
        (OneHuge, Ends, Order::Alternating, Binary),
        (Uneven, Greatest, Order::Equal, Broom),
        (Largest, Small, Order::Any, Deep),
        (Uneven, Uniform, Order::Mostly, Random),
    ]
};

impl Recipe {
    /// The recipe of the `turn`th test after the tiny ones.
    pub fn nth(turn: u64, rng: &mut Rng) -> Self {
        fn cycled<T: VariantArray + Copy>(turn: u64) -> T {
            T::VARIANTS[(turn % T::VARIANTS.len() as u64) as usize]
        }
        let size = match rng.below(100) {
            0..40 => rng.between(2, 5),
            40..72 => rng.between(6, 10),
            72..86 => rng.between(11, 20),
            86..97 => rng.pick(&[33, 50, 65, 100, 130, 257]),
            _ => rng.pick(&[520, 1030, 2050, 5000]),
        };
        let counts = [
            Counts::Any,
            Counts::Any,
            Counts::Largest,
            Counts::Largest,
            Counts::Uneven,
            Counts::LargeThenSmall,
        ];
        let is_small_valued =
            matches!(cycled(turn), Values::Uniform | Values::Primes | Values::Powers | Values::Echo)
                && rng.one_in(2);
        let mut recipe = Self {
            size,
            width: 40,
            counts: rng.pick(&counts),
            ceiling: (is_small_valued || rng.one_in(6)).then(|| rng.pick(&[3, 10, 10, 30, 100, 1000])),
            values: cycled(turn),
            order: if rng.one_in(3) { Order::Any } else { cycled(turn) },
            is_pure: rng.one_in(3),
            shape: if rng.one_in(3) { GraphShape::Random } else { rng.pick(GraphShape::VARIANTS) },
            density: rng.pick(&[Density::Any, Density::Any, Density::Sparse, Density::Dense]),
            only_option: rng.one_in(8).then(|| rng.below(720)),
        };
        // A brute force with `1 << n` is wrong at 31 and no sanitizer says so, but it runs out of time here first.
        recipe.size = if turn < 6 { recipe.size.min(10) } else { recipe.size };
        if turn == 6 {
            (recipe.size, recipe.counts, recipe.ceiling) = (28, Counts::OneHuge, Some(3));
        }
        let every = if turn < OPENING { 8 } else { FULL_EVERY };
        if turn % every == every - 1 {
            (recipe.size, recipe.ceiling) = (FULL, None);
            recipe.counts = rng.pick(&[
                Counts::OneHuge,
                Counts::OneHuge,
                Counts::Largest,
                Counts::Uneven,
                Counts::LargeThenSmall,
            ]);
            (recipe.values, recipe.order) = (rng.pick(Values::VARIANTS), rng.pick(Order::VARIANTS));
            if let Some(&planned) = AT_THE_BOUNDS.get(turn as usize / 8) {
                (recipe.counts, recipe.values, recipe.order, recipe.shape) = planned;
                (recipe.is_pure, recipe.only_option) = (turn / 8 < 9, None);
                recipe.density =
                    if recipe.shape == GraphShape::Path { Density::Sparse } else { Density::Dense };
            }
        }
        recipe
    }

    /// The most values in one list, over the whole test.
    pub fn cells(&self) -> i128 {
        self.size.saturating_mul(self.size.min(self.width)).clamp(200, MAX_CELLS)
    }
}
