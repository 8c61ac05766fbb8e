//! The values that one name was seen to take, and how far below them it is safe to go.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::evidence::Evidence;
use crate::input::domain::Class;
use crate::input::model::Var;
use crate::input::table::histogram;

/// The floors that are assumed when a range evidently starts near zero but its start was never drawn.
/// Samples cannot tell 1..10^9 from 2..10^9, and statements often ask for two, three or four things.
const UNSEEN_VALUE_FLOOR: i128 = 2;
const UNSEEN_COUNT_FLOOR: i128 = 4;

pub struct Seen {
    /// Sorted, each once.
    pub values: Vec<i128>,
    /// The least magnitude on each side of zero that is taken to be legal.
    floors: [Option<i128>; 2],
    /// Every value leaves the same remainder when divided by this.
    pub modulus: i128,
    class: Option<Class>,
    /// The samples have shown every value that there is, so any other is illegal.
    pub is_closed: bool,
}

impl Seen {
    pub fn learn(all: Vec<i128>, unit: i128, is_count: bool, evidence: Evidence) -> Self {
        let floor = if is_count { UNSEEN_COUNT_FLOOR } else { UNSEEN_VALUE_FLOOR * unit };
        let floors = [1, -1]
            .map(|sign| least_magnitude(&all, sign, (evidence == Evidence::Generated).then_some(floor)));
        let counts = histogram(all);
        let values: Vec<i128> = counts.iter().map(|count| count.0).collect();
        let modulus = values.iter().fold(0, |divisor: i128, value| divisor.gcd(&(value - values[0])));
        let is_of =
            |class: &Class| unit == 1 && values.len() > 2 && values.iter().all(|&value| class.has(value));
        // One test far larger than the rest, as a user brings it, says nothing against the sizes between.
        let has_outlier = is_count && matches!(counts[..], [.., (next, _), (last, 1)] if last > 2 * next);
        Self {
            floors,
            // Two or three values leave some large common step by chance, but parity may be meant.
            modulus: if values.len() > 3 { modulus } else { modulus.gcd(&2) },
            class: [Class::PowerOfTwo, Class::Square, Class::Prime].into_iter().find(is_of),
            is_closed: is_saturated(&counts) && !has_outlier,
            values,
        }
    }

    /// A leading number of cases may be anything from 1.
    pub fn open_from_one(&mut self) {
        (self.floors[0], self.modulus, self.class, self.is_closed) = (Some(1), 1, None, false);
    }

    pub fn rules(&self, var: &Var) -> Vec<String> {
        let (name, spell) = (var.value_name(), |value| var.spell(value));
        let (Some(&least), Some(&most)) = (self.values.first(), self.values.last()) else {
            return Vec::new();
        };
        let [above, below] = if self.is_closed { [None; 2] } else { self.floors };
        let (low, high) =
            (above.map_or(least, |floor| floor.min(least)), below.map_or(most, |floor| most.max(-floor)));
        if low == high {
            return vec![format!("{name} = {}", spell(low))];
        }
        if self.is_closed && (most - least) / self.modulus >= self.values.len() as i128 {
            return vec![format!(
                "{name} in {{{}}}",
                Vec::from_iter(self.values.iter().map(|&value| spell(value))).join(", ")
            )];
        }
        let assumed = if low < least {
            format!("  # assumed; the least seen is {}", spell(least))
        } else {
            String::new()
        };
        let mut rules = vec![format!("{} <= {name} <= {}{assumed}", spell(low), spell(high))];
        let has_zero = self.values.contains(&0);
        let sides = [
            below.map(|floor| format!("{name} <= {}", spell(-floor))),
            has_zero.then(|| format!("{name} = 0")),
            above.map(|floor| format!("{name} >= {}", spell(floor))),
        ];
        let has_hole = [above, below].into_iter().flatten().any(|floor| floor > self.modulus) || !has_zero;
        let sides = Vec::from_iter(sides.into_iter().flatten());
        rules.extend((has_hole && sides.len() > 1).then(|| sides.join(" or ")));
        rules.extend((self.modulus > 1).then(|| {
            format!("{name} % {} = {}", spell(self.modulus), spell(least.mod_floor(&self.modulus)))
        }));
        rules.extend(self.class.map(|class| format!("{}({name})", <&str>::from(class))));
        rules
    }
}

/// Good and Turing's estimate: the chance that the next value is new is the share of those seen once.
pub fn is_saturated<T>(counts: &[(T, usize)]) -> bool {
    let total: usize = counts.iter().map(|count| count.1).sum();
    counts.iter().filter(|count| count.1 == 1).count() * 100 < total
}

/// The least magnitude on one side of zero. It is stretched down to `floor` if the gap below it is no wider than the
/// gaps among the next few make likely.
fn least_magnitude(values: &[i128], sign: i128, floor: Option<i128>) -> Option<i128> {
    const NEIGHBOURS: RangeInclusive<usize> = 6..=20;
    let mut sorted: Vec<i128> = values.iter().map(|value| value * sign).filter(|&value| value > 0).collect();
    sorted.sort_unstable();
    let least = *sorted.first()?;
    let neighbours = (sorted.len() - 1).min(*NEIGHBOURS.end());
    let Some(floor) = floor.filter(|_| NEIGHBOURS.contains(&neighbours)) else { return Some(least) };
    let expected_below = (least - 1) * neighbours as i128 / (sorted[neighbours] - least + 1);
    // A small floor is often one that the statement sets, and a smaller digit is no shorter. A smaller count is.
    let allowed = match least {
        ..10 if floor == UNSEEN_COUNT_FLOOR => 3,
        ..10 => 0,
        10..100 => 4,
        _ => 3 + neighbours as i128 / 3,
    };
    Some(if expected_below < allowed { floor.min(least) } else { least })
}
