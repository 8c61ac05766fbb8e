//! Finds the rules about each field by itself.
//!
//! A rule that the samples cannot refute is kept. If it holds only by chance, it still holds in the
//! failing test, so it costs little; if it is a promise, to drop it makes the result illegal.

use super::domain::Domain;
use super::relate;
use super::rule::Rules;
use super::study::Study;
use crate::input::evidence::Evidence;
use crate::input::syntax::{Grammar, Kind};
use crate::input::table::{FieldId, Table};

pub fn discover(grammar: &Grammar, table: &Table, evidence: Evidence) -> Rules {
    let domain = |(field, cells): (FieldId, &Vec<_>)| Domain::learn(grammar, field, cells, evidence);
    let domains = table.columns.iter().enumerate().map(domain).collect();
    let learnt = Rules { domains, rules: Vec::new(), indices: Vec::new(), graphs: Vec::new() };
    let mut study = Study { grammar, table, evidence, learnt };
    for field in grammar.fields_where(|kind| *kind != Kind::Ending) {
        study.field(field);
    }
    relate::relate(&mut study);
    study.learnt
}
