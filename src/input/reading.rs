//! One way to read the samples: a grammar, and the rules that hold under it.

use super::evidence::Evidence;
use super::rules::{self, Rules};
use super::syntax::{self, Fit, Grammar, Kind, Line};
use super::table::{FieldId, Table};

/// A grammar that is dearer than the likeliest by more than this must explain more than it.
const CLOSE_PRICE: u32 = 4;
/// The bits that a grammar must save in each sample to be worth one unit of its price.
const BITS_PER_PRICE: f64 = 0.3;

/// With fewer samples than this, no rival is dropped for its price.
const DECISIVE_SAMPLES: usize = 30;
/// A rival is refuted if it takes this many more bits for each sample, and this many more in all.
const FAR_BITS: f64 = 8.0;
const DECISIVE_BITS: f64 = 1_000.0;

#[derive(Debug)]
pub struct Reading {
    pub grammar: Grammar,
    pub rules: Rules,
    price: u32,
    outline: usize,
    /// Roughly what it takes to write down a sample, given the grammar and the rules.
    bits: f64,
}

impl Reading {
    /// Every reading that could be the one meant, the likeliest first.
    pub fn all(samples: &[Vec<Line>], evidence: Evidence) -> Vec<Self> {
        let learn = |Fit { grammar, price, outline }| {
            let table = grammar.read(samples)?;
            let rules = rules::discover(&grammar, &table, evidence);
            let bits = bits(&grammar, &rules, &table) / samples.len() as f64;
            Some(Self { grammar, rules, price, outline, bits })
        };
        let mut readings: Vec<Self> = syntax::fits(samples).into_iter().filter_map(learn).collect();
        let length = |reading: &Self| reading.bits + f64::from(reading.price) * BITS_PER_PRICE;
        readings.sort_by(|a, b| length(a).total_cmp(&length(b)));
        if let Some(&Self { price, bits, outline, .. }) = readings.first() {
            // A few small tests can make a wrong reading look good, and so can more fields to fit.
            // So a simpler rival always stays.
            let is_refuted = |rival: &Self| {
                rival.price >= price
                    && (rival.bits - bits) * samples.len() as f64 > DECISIVE_BITS
                    && rival.bits > bits + FAR_BITS
            };
            let is_needless = |rival: &Self| {
                samples.len() >= DECISIVE_SAMPLES
                    && rival.price > price + CLOSE_PRICE
                    && rival.bits + BITS_PER_PRICE >= bits
            };
            readings.retain(|rival| rival.outline == outline || !is_refuted(rival) && !is_needless(rival));
        }
        readings
    }

    pub fn read(&self, test: &[u8]) -> Option<Table> {
        self.grammar.read(&[syntax::split(test)?])
    }

    pub fn admits(&self, test: &[u8]) -> bool {
        self.read(test).is_some_and(|table| self.is_in_range(&table) && self.keeps_rules(&table))
    }

    pub fn is_in_range(&self, table: &Table) -> bool {
        let mut fields = table.columns.iter().zip(&self.rules.domains).zip(&self.grammar.fields);
        fields.all(|((cells, domain), field)| {
            field.kind == Kind::Ending || cells.iter().all(|cell| domain.has(cell.value))
        })
    }

    pub fn keeps_rules(&self, table: &Table) -> bool {
        self.rules.rules.iter().all(|rule| rule.holds(&self.grammar, table))
    }
}

/// Lines that are grouped wrongly widen the ranges of their fields and hide the promises about
/// them. A value costs the logarithm of its range, less half a bit for each firm rule on it.
fn bits(grammar: &Grammar, rules: &Rules, table: &Table) -> f64 {
    let field_bits = |field: FieldId| {
        let domain = &rules.domains[field];
        let range = domain.seen.last().zip(domain.seen.first()).map_or(1, |(most, least)| most - least + 1);
        let choices = if matches!(grammar.kind(field), Kind::Letter | Kind::Verbatim) {
            domain.seen.len() as f64
        } else {
            range as f64
        };
        let firm = rules.rules.iter().filter(|rule| rule.firmly_binds(field, grammar)).count();
        table.columns[field].len() as f64 * (choices.log2() - firm.min(8) as f64 / 2.0)
    };
    grammar.fields_where(|kind| *kind != Kind::Ending).into_iter().map(field_bits).sum()
}
