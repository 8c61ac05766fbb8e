//! The bounds that a test reaches and the shapes that it has, to see which a set of tests lacks.

use std::collections::BTreeSet;

use super::eval::Evaluator;
use super::model::{Form, Kind, Spec};
use super::table::{ABSENT, FILE, LevelId, histogram};

/// A shorter list has its shape by chance.
const LEAST_LENGTH: usize = 5;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Bound(String),
    Shape(String),
}

impl Spec {
    pub fn features(&self, test: &[u8]) -> BTreeSet<Feature> {
        let mut features = BTreeSet::new();
        let Ok(table) = self.read(test) else { return features };
        for (id, var) in self.vars.iter().enumerate() {
            let string = self.string_of(id).map(|(string, _)| &self.vars[string].name);
            if (var.is_number() || matches!(var.kind, Kind::Text { form: Form::Alphabet(_), .. }))
                && !var.name.contains('(')
            {
                let ((least, greatest), values) = (var.domain.range(), table.values(id));
                let ends = [
                    ("least", least, values.clone().min().is_some_and(|own| own <= least)),
                    ("greatest", greatest, values.max().is_some_and(|own| own >= greatest)),
                ];
                features.extend(ends.iter().filter(|end| end.2).map(|(side, bound, _)| {
                    Feature::Bound(format!("{} at its {side}, {}", var.value_name(), var.spell(*bound)))
                }));
            }
            if var.level != FILE && (var.is_number() || string.is_some()) {
                for scope in table.places(self.parent(var.level)) {
                    let values = table.slice(id, table.within(scope, var.level));
                    let shapes = shapes_of(values, string.is_some(), var.domain.range().1)
                        .into_iter()
                        .filter(|_| values.len() >= LEAST_LENGTH && !values.contains(&ABSENT));
                    shapes.for_each(|shape| {
                        self.add_shape(
                            &mut features,
                            format!("{} {shape}", string.unwrap_or(&var.name)),
                            var.level,
                            values.len(),
                        )
                    });
                }
            }
        }
        for call in self.calls().filter(|call| call.function.name == "tree") {
            for gathered in table
                .places(call.scope)
                .filter_map(|scope| Evaluator::new(self).gather(&table, call, scope).ok())
            {
                let degrees = histogram(gathered.args.columns.iter().flatten().copied());
                let (edges, most) =
                    (gathered.rows[0].len(), degrees.iter().map(|degree| degree.1).max().unwrap_or(0));
                let shapes = [(most == 2, "a tree that is a path"), (most == edges, "a tree that is a star")];
                shapes
                    .iter()
                    .filter(|shape| shape.0 && edges >= LEAST_LENGTH)
                    .for_each(|shape| self.add_shape(&mut features, shape.1.into(), call.runs[0].1, edges));
            }
        }
        features
    }

    fn add_shape(&self, features: &mut BTreeSet<Feature>, shape: String, level: LevelId, rows: usize) {
        let most = self.range(&self.levels[level].count).1;
        features.extend(
            (most >= 100 && rows as i128 >= most / 2)
                .then(|| Feature::Shape(format!("{shape}, at half the greatest size or more"))),
        );
        features.insert(Feature::Shape(shape));
    }
}

fn shapes_of(values: &[i128], is_string: bool, greatest: i128) -> Vec<&'static str> {
    let is_constant = values.iter().all(|value| *value == values[0]);
    let shapes = [
        (is_constant, if is_string { "of one letter" } else { "all equal" }),
        (!is_string && is_constant && values.first() == Some(&greatest), "all at the greatest value"),
        (!is_constant && values.is_sorted(), "in rising order"),
        (!is_constant && values.iter().rev().is_sorted(), "in falling order"),
        (is_string && !is_constant && values.iter().eq(values.iter().rev()), "a palindrome"),
        (!is_constant && values.iter().zip(values.iter().skip(2)).all(|(a, b)| a == b), "alternating"),
        (!is_string && values.iter().all(|value| *value < 0), "all negative"),
    ];
    shapes.into_iter().filter(|shape| shape.0).map(|shape| shape.1).collect()
}
