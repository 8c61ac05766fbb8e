//! How a test is to be made, in a form that can be changed a little and made again at any size.

use std::sync::Arc;

use strum::VariantArray;

use super::classics::{Classic, Network};
use super::patterns::{Order, Pattern, Values};
use super::plan::{Role, Step};
use super::recipe::{Counts, Density, FULL, Recipe};
use crate::input::functions::GraphShape;
use crate::input::model::{Kind, Spec};
use crate::input::table::{ABSENT, FILE, Place, Table, VarId};
use crate::rng::Rng;

#[derive(Debug, Clone)]
pub struct Design {
    pub(super) recipe: Recipe,
    /// For each name. They overrule the recipe and the example.
    pub(super) choices: Vec<Option<Choice>>,
    /// A test whose values are kept as far as the rules allow.
    pub(super) example: Option<(Arc<Table>, Growth)>,
    pub(super) seed: u64,
}

#[derive(Debug, Clone, Copy)]
pub enum Choice {
    Pattern(Pattern),
    Classic(Classic),
    /// Of a count: the recipe's, divided by this, or its square root for 0.
    Share(i128),
}

/// What becomes of an example's list where the new one is longer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Growth {
    /// Its counts are kept too, and new places get new values.
    Extend,
    /// As `Extend`, but the list starts again.
    Continue,
    Repeat,
    /// Each value many times over.
    Stretch,
    /// As `Stretch`, with each value widened to a stretch of the range.
    Spread,
}

impl Growth {
    pub fn keeps_counts(self) -> bool {
        matches!(self, Self::Extend | Self::Continue)
    }
}

impl Design {
    pub(super) fn plain(spec: &Spec, recipe: Recipe, seed: u64) -> Self {
        Self { recipe, choices: vec![None; spec.vars.len()], example: None, seed }
    }

    pub(super) fn at_the_bounds(spec: &Spec) -> Vec<Self> {
        let mut rng = Rng::new(0, 0);
        Vec::from_iter((0..12).map(|turn| Self::plain(spec, Recipe::nth(8 * turn + 7, &mut rng), turn)))
    }

    /// The usual patterns at the bounds, and each classic on each list that could take it.
    pub(super) fn classics(spec: &Spec, steps: &[Step], constants: &[i128]) -> Vec<Self> {
        let mut all = Self::at_the_bounds(spec);
        let base = Self { recipe: Recipe { density: Density::Dense, ..all[1].recipe }, ..all[1].clone() };
        let with = |choices: &[(VarId, Classic)]| {
            let mut design = base.clone();
            choices.iter().for_each(|&(var, classic)| design.choices[var] = Some(Choice::Classic(classic)));
            design
        };
        let lists = Vec::from_iter(
            steps
                .iter()
                .filter(|step| step.role == Role::Value)
                .map(|step| step.var)
                .filter(|&var| spec.vars[var].level != FILE),
        );
        let tags = lists.iter().copied().filter(|&var| matches!(spec.vars[var].kind, Kind::Tag(_)));
        let in_turn = Vec::from_iter(tags.map(|tag| (tag, Classic::Halves(0, 1))));
        for (at, &var) in lists.iter().enumerate().take(8) {
            let is_symbol = |classic: &Classic| {
                matches!(classic, Classic::AllButOne(_) | Classic::Halves(..) | Classic::Middle)
            };
            let classics = Classic::for_lists(constants)
                .into_iter()
                .filter(|classic| spec.vars[var].is_number() || is_symbol(classic));
            all.extend(classics.map(|classic| with(&[(var, classic)])));
            let beside = Vec::from_iter(lists[at..].iter().copied().take_while(|&other| {
                spec.vars[other].level == spec.vars[var].level && spec.vars[other].is_number()
            }));
            let [from, to, ..] = beside[..] else { continue };
            for (rests, is_falling, [first, second]) in [false, true].into_iter().flat_map(|rests| {
                [(rests, false, [0, 1]), (rests, false, [1, 0]), (rests, true, [0, 1]), (rests, true, [1, 0])]
            }) {
                let (counting, least) =
                    (|start| Classic::Counting { start, is_falling, rests }, Classic::Halves(0, 0));
                all.push(with(&[&[(from, counting(first)), (to, counting(second))], &in_turn[..]].concat()));
                let [a, b] = [first, second].map(|start| if start == 0 { least } else { counting(1) });
                all.extend((!is_falling).then(|| with(&[&[(from, a), (to, b)], &in_turn[..]].concat())));
            }
            for &network in Network::VARIANTS.iter().filter(|_| beside.len() > 2) {
                let design = with(&Vec::from_iter(
                    (0..3).map(|column| (beside[column], Classic::Edges(network, column))),
                ));
                let mut fewer_vertices = design.clone();
                steps
                    .iter()
                    .find(|step| step.role == Role::Count)
                    .iter()
                    .for_each(|step| fewer_vertices.choices[step.var] = Some(Choice::Share(2)));
                all.extend([design, fewer_vertices]);
            }
        }
        all
    }

    /// With one or two things changed.
    pub(super) fn varied(&self, steps: &[Step], constants: &[i128], rng: &mut Rng) -> Self {
        let mut design = self.clone();
        for _ in 0..rng.within(1..=2) {
            let (step, recipe) = (&steps[rng.below(steps.len())], &mut design.recipe);
            let (values, order) = (rng.pick(Values::VARIANTS), rng.pick(Order::VARIANTS));
            let choice = match rng.below(12) {
                0 => {
                    (recipe.shape, recipe.density) =
                        (rng.pick(GraphShape::VARIANTS), rng.pick(&[Density::Sparse, Density::Dense]));
                    continue;
                }
                1 => {
                    recipe.counts = rng.pick(&[
                        Counts::OneHuge,
                        Counts::Largest,
                        Counts::ManySmall,
                        Counts::LargeThenSmall,
                    ]);
                    design.seed = rng.bits();
                    continue;
                }
                2 => design.choices[rng.below(steps.len())]
                    .filter(|choice| matches!(choice, Choice::Share(_)) == (step.role != Role::Value)),
                _ if step.role != Role::Value => Some(Choice::Share(rng.pick(&[0, 1, 1, 2, 3, 10, FULL]))),
                3..=5 => Some(Choice::Classic(rng.pick(&Classic::for_lists(constants)))),
                6 => Some(Choice::Classic(Classic::Counting {
                    start: rng.between(0, 2),
                    is_falling: rng.one_in(2),
                    rests: rng.one_in(2),
                })),
                7 => Some(Choice::Classic(Classic::Halves(rng.between(0, 3), rng.between(0, 3)))),
                8 | 9 => Some(Choice::Pattern(Pattern {
                    values: rng.pick(&[Values::Least, Values::Greatest]),
                    order: Order::Equal,
                    spread: 1,
                })),
                _ => Some(Choice::Pattern(Pattern { values, order, spread: rng.pick(&[1, 2, 10]) })),
            };
            design.choices[step.var] = choice;
        }
        design
    }

    /// What its choices are after.
    pub(super) fn aims(&self, spec: &Spec) -> Vec<String> {
        let aim = |(choice, var): (&Option<Choice>, &crate::input::model::Var)| match (*choice)? {
            Choice::Classic(Classic::Edges(_, 1..)) | Choice::Share(_) => None,
            Choice::Classic(classic) => Some(format!("{}: {classic}", var.name)),
            Choice::Pattern(Pattern { values, order, .. }) => {
                Some(format!("{}: {values} {order}", var.name).trim_end().into())
            }
        };
        let grown = self.example.as_ref().map(|_| "grown from a smaller slow test".to_owned());
        grown.into_iter().chain(self.choices.iter().zip(&spec.vars).filter_map(aim)).collect()
    }

    /// The example's value for `var` at a place of the new table. It may lie outside `range`.
    pub(super) fn wish(
        &self,
        spec: &Spec,
        table: &Table,
        step: &Step,
        at: Place,
        range: (i128, i128),
    ) -> Option<i128> {
        let (example, growth) = self.example.as_ref().filter(|_| self.choices[step.var].is_none())?;
        let (row, along) = self.source_of(spec, table, at)?;
        let value = Some(example.get(step.var, row)).filter(|&value| value != ABSENT)?;
        if step.role != Role::Value {
            return (growth.keeps_counts() || value <= 2).then_some(value);
        }
        if *growth != Growth::Spread || !spec.vars[step.var].is_number() {
            return Some(value);
        }
        let lower = example.values(step.var).filter(|&other| other < value).count() as f64;
        let share = (lower + along) / example.values(step.var).count() as f64;
        Some(range.0 + (share * (range.1 - range.0) as f64) as i128)
    }

    /// The example's row that a place stands for, and how far along that row it lies.
    fn source_of(&self, spec: &Spec, table: &Table, at: Place) -> Option<(usize, f64)> {
        let (example, growth) = self.example.as_ref()?;
        if at.level == FILE {
            return Some((0, 0.0));
        }
        let owner = table.up(at, spec.parent(at.level));
        let old = example.within(Place { row: self.source_of(spec, table, owner)?.0, ..owner }, at.level);
        let new = table.within(owner, at.level);
        let (place, exact) =
            (at.row - new.start, ((at.row - new.start) * old.len()) as f64 / new.len() as f64);
        let place = match growth {
            Growth::Extend => place,
            Growth::Continue | Growth::Repeat => place.checked_rem(old.len())?,
            Growth::Stretch | Growth::Spread => exact as usize,
        };
        (place < old.len()).then_some((old.start + place, exact.fract()))
    }
}
