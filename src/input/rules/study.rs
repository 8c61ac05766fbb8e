//! The values of the samples, and the rules found in them so far.

use std::collections::BTreeSet;

use super::domain::is_saturated;
use super::grid::Pattern;
use super::measure::Measure;
use super::quantity::Quantity;
use super::rule::{Rule, Rules};
use crate::input::evidence::Evidence;
use crate::input::syntax::{Grammar, Kind};
use crate::input::table::{FieldId, Table, groups, histogram, span, values};

/// The samples, and what has been learnt from them so far.
pub struct Study<'a> {
    pub grammar: &'a Grammar,
    pub table: &'a Table,
    pub evidence: Evidence,
    pub learnt: Rules,
}

impl Study<'_> {
    /// Keeps the rule if every sample does.
    pub fn propose(&mut self, rule: Rule) -> bool {
        let holds = rule.holds(self.grammar, self.table);
        self.learnt.rules.extend(holds.then_some(rule));
        holds
    }

    pub fn is_constant(&self, field: FieldId) -> bool {
        self.learnt.domains[field].seen.len() <= 1
    }

    /// Proposes that no two values of a run are the same.
    pub fn distinct(&mut self, of: Quantity) -> bool {
        let depth = of.loops(self.grammar).len().checked_sub(1);
        depth.and_then(|depth| self.runs(of, depth)).is_some_and(|runs| self.never(&runs, Measure::Repeats))
    }

    pub fn field(&mut self, field: FieldId) {
        let (kind, depth) = (self.grammar.kind(field), self.grammar.depth(field));
        if matches!(kind, Kind::Letter | Kind::Verbatim) {
            if self.words(field) {
                return;
            }
        } else if depth >= 2 && self.grammar.is_list_item(field) {
            self.distinct(Quantity::Whole(field));
        }
        if *kind == Kind::Verbatim || self.grammar.counts_verbatim(field) || self.is_constant(field) {
            return;
        }
        // The innermost run, then the whole grid or case around it.
        for outer in (depth.saturating_sub(2)..depth).rev() {
            let Some(runs) = self.runs(Quantity::Field(field), outer) else { continue };
            if self.grammar.spans_cases(field, outer) {
                continue;
            }
            let permutation = *kind == Kind::Integer
                && [1, 0]
                    .into_iter()
                    .any(|base| self.propose(Rule::Permutation { field, depth: outer, base }));
            self.order(&runs);
            self.ends(field, &runs);
            if !permutation {
                self.multiplicities(&runs);
                self.symbols(field, &runs);
                if matches!(kind, Kind::Integer | Kind::Real(_) | Kind::Tally) {
                    self.arithmetic(field, &runs);
                }
            }
            if outer + 1 == depth {
                self.neighbours(field, &runs);
            } else {
                self.grid(field);
            }
        }
    }

    fn runs(&self, of: Quantity, depth: usize) -> Option<Runs> {
        let runs: Vec<_> = groups(&of.series(self.grammar, self.table).cells, depth).map(values).collect();
        let longest = runs.iter().map(Vec::len).max()?;
        (longest > 1).then_some(Runs { of, depth, runs, longest })
    }

    fn keep(&mut self, runs: &Runs, measure: Measure, range: Option<(i128, i128)>) -> bool {
        let rule = range.map(|(low, high)| Rule::Between(runs.of.measured(measure, runs.depth), low, high));
        self.learnt.rules.extend(rule);
        range.is_some()
    }

    fn never(&mut self, runs: &Runs, measure: Measure) -> bool {
        self.keep(runs, measure, runs.range(measure, 0).filter(|range| range.0 == 0))
    }

    /// Keeps a small bound, where the runs are long enough to have gone well beyond it.
    fn seldom(&mut self, runs: &Runs, measure: Measure, most: i128) -> bool {
        self.keep(runs, measure, runs.range(measure, most).filter(|range| runs.longest as i128 > range.1 + 2))
    }

    fn steady(&mut self, runs: &Runs, measure: Measure) -> bool {
        let first = measure.of(&runs.runs[0]);
        self.keep(
            runs,
            measure,
            runs.runs.iter().all(|run| measure.of(run) == first).then_some((first, first)),
        )
    }

    /// Whether the words come from a fixed list, so that there is no more to say of their letters.
    fn words(&mut self, field: FieldId) -> bool {
        let whole = Quantity::Whole(field);
        let counts = histogram(values(&whole.series(self.grammar, self.table).cells));
        let uses: usize = counts.iter().map(|count| count.1).sum();
        let is_listed =
            is_saturated(&counts) || self.evidence == Evidence::Supplied && counts.len() * 2 <= uses;
        if is_listed {
            self.learnt.rules.push(Rule::OneOf(whole.clone(), counts.iter().map(|count| count.0).collect()));
        }
        if let Some(runs) = self.grammar.depth(field).checked_sub(2).and_then(|depth| self.runs(whole, depth))
        {
            for measure in [Measure::Repeats, Measure::Falls, Measure::Rises] {
                self.never(&runs, measure);
            }
        }
        is_listed && !self.grammar.is_grid(field)
    }

    fn order(&mut self, runs: &Runs) {
        let sorted = [Measure::Falls, Measure::Rises].map(|measure| self.never(runs, measure));
        if sorted.contains(&true) {
            return;
        }
        // A sorted array that was rotated, and one that rises to a peak.
        for measure in [Measure::Falls, Measure::Rises, Measure::Turns] {
            self.seldom(runs, measure, 1);
        }
        self.never(runs, Measure::Asymmetry);
        if runs.runs.iter().all(|run| run.len() % 2 == 0) {
            self.never(runs, Measure::PairFalls);
        }
    }

    fn multiplicities(&mut self, runs: &Runs) {
        if self.never(runs, Measure::Repeats) {
            return;
        }
        self.never(runs, Measure::EqualNeighbours);
        self.never(runs, Measure::NoMajority);
        self.never(runs, Measure::TopTies);
        self.never(runs, Measure::BottomTies);
        // Where even a second copy is rare, the lack of a third is plainly chance.
        let repeats: i128 = runs.runs.iter().map(|run| Measure::Repeats.of(run)).sum();
        if repeats * 8 > runs.runs.iter().map(Vec::len).sum::<usize>() as i128 {
            self.seldom(runs, Measure::MostCopies, 2);
        }
        self.steady(runs, Measure::Repeats);
        self.steady(runs, Measure::Unpaired);
        if runs.range(Measure::Variety, i128::MAX).is_some_and(|(least, _)| least > 1) {
            self.keep(runs, Measure::Variety, Some((2, i128::MAX)));
        }
    }

    fn arithmetic(&mut self, field: FieldId, runs: &Runs) {
        let Some((low, high)) = span(&self.table.columns[field]) else { return };
        if !self.steady(runs, Measure::Sum) && self.learnt.domains[field].modulus == 1 {
            self.steady(runs, Measure::SumParity);
            self.never(runs, Measure::MeanRemainder);
        }
        self.signs(runs, low, high);
        if high - low > 2 {
            self.never(runs, Measure::Gaps);
            self.keep(
                runs,
                Measure::LongestStep,
                runs.range(Measure::LongestStep, (high - low) / 3).map(|range| (0, range.1)),
            );
        }
        let divisors = runs.range(Measure::CommonDivisor, i128::MAX).unwrap_or_default();
        if divisors == (1, 1) {
            self.keep(runs, Measure::CommonDivisor, Some(divisors));
        } else if divisors.0 > self.learnt.domains[field].modulus {
            self.keep(runs, Measure::CommonDivisor, Some((2, i128::MAX)));
        }
    }

    /// A budget for the sum, and promises such as "at least one is positive".
    fn signs(&mut self, runs: &Runs, low: i128, high: i128) {
        let range = |measure| runs.range(measure, i128::MAX).unwrap_or_default();
        let (sums, greatest, least) = (range(Measure::Sum), range(Measure::Greatest), range(Measure::Least));
        if low >= 0 && runs.longest >= 6 && sums.0 < sums.1 && sums.1 <= 2 * high {
            self.keep(runs, Measure::Sum, Some((i128::MIN, sums.1)));
        }
        if low <= 0 && greatest.0 > 0 {
            self.keep(runs, Measure::Greatest, Some((1, i128::MAX)));
        }
        if low < 0 && high >= 0 {
            self.keep(runs, Measure::Least, (least.1 < 0).then_some((i128::MIN, -1)));
            self.keep(
                runs,
                Measure::Sum,
                (sums.0 >= 0 && sums.0 < sums.1).then_some((sums.0.min(1), i128::MAX)),
            );
            self.never(runs, Measure::Overdrafts);
        }
    }

    /// Values that never come first or last.
    fn ends(&mut self, field: FieldId, runs: &Runs) {
        let alphabet = self.learnt.domains[field].seen.len();
        for measure in [Measure::First, Measure::Last] {
            let counts = histogram(runs.runs.iter().map(|run| measure.of(run)).collect());
            let is_symbol = alphabet <= MAX_SYMBOLS || *self.grammar.kind(field) == Kind::Letter;
            let settled = counts.len() == 1 || alphabet <= MAX_SYMBOLS || is_symbol && is_saturated(&counts);
            let quantity = runs.of.measured(measure, runs.depth);
            if settled && counts.len() < alphabet {
                self.learnt.rules.push(Rule::OneOf(quantity, counts.iter().map(|count| count.0).collect()));
            } else if let Some(zero) = self.zero(field).filter(|&zero| counts[0].0 > zero) {
                self.learnt.rules.push(Rule::Between(quantity, zero + 1, i128::MAX));
            }
        }
    }

    /// The field's zero, if that is its least value: a number or a polynomial may not start with it.
    fn zero(&self, field: FieldId) -> Option<i128> {
        let zero = if *self.grammar.kind(field) == Kind::Letter { b'0'.into() } else { 0 };
        (self.learnt.domains[field].seen.first() == Some(&zero)).then_some(zero)
    }

    /// The values that may each have a meaning of their own.
    pub fn alphabet(&self, field: FieldId) -> Vec<i128> {
        let seen = &self.learnt.domains[field].seen;
        let special = |&value: &i128| match self.grammar.kind(field) {
            Kind::Letter => !(value as u8).is_ascii_lowercase(),
            Kind::Tag(_) => true,
            _ => (-1..=0).contains(&value),
        };
        seen.iter().copied().filter(|value| seen.len() <= MAX_SYMBOLS || special(value)).collect()
    }

    fn symbols(&mut self, field: FieldId, runs: &Runs) {
        let alphabet = self.alphabet(field);
        for measure in alphabet.iter().map(|&symbol| Measure::Occurrences(symbol)) {
            let range = runs.range(measure, i128::MAX).and_then(|(least, most)| match (least, most) {
                _ if least == most || most == 1 => Some((least, most)),
                (1.., _) => Some((1, i128::MAX)),
                _ => None,
            });
            self.keep(runs, measure, range);
        }
        if alphabet
            .iter()
            .any(|&symbol| *self.grammar.kind(field) == Kind::Letter && b"([{<".contains(&(symbol as u8)))
        {
            self.never(runs, Measure::Misnesting);
        }
        if self.learnt.domains[field].seen.len() > MAX_SYMBOLS {
            return;
        }
        for (push, pop) in ordered_pairs(&alphabet) {
            if push < pop {
                // Brackets balance, and of two players one may be a move ahead.
                let surplus = runs
                    .range(Measure::Surplus(push, pop), 1)
                    .filter(|range| range.0 >= -1 && runs.longest > 3);
                self.keep(
                    runs,
                    Measure::Surplus(push, pop),
                    surplus.filter(|_| !runs.is_mark(push) || !runs.is_mark(pop)),
                );
            }
            if runs.depth + 1 < self.grammar.depth(field) || runs.is_mark(pop) {
                continue;
            }
            let guarded = |user| Measure::Underflows { push, pop: Some(pop), user };
            if self.never(runs, guarded(pop)) {
                for &user in alphabet.iter().filter(|&&user| user != push && user != pop) {
                    self.never(runs, guarded(user));
                }
            } else {
                self.never(runs, Measure::Underflows { push, pop: None, user: pop });
            }
        }
    }

    /// Pairs of symbols that are never neighbours, though chance should have made them so.
    fn neighbours(&mut self, field: FieldId, runs: &Runs) {
        let counts = histogram(values(&self.table.columns[field]));
        if counts.len() > if *self.grammar.kind(field) == Kind::Letter { 96 } else { MAX_SYMBOLS } {
            return;
        }
        let seen: BTreeSet<(i128, i128)> =
            runs.runs.iter().flat_map(|run| run.windows(2)).map(|two| (two[0], two[1])).collect();
        let total = self.table.columns[field].len() as f64;
        let joints = total - runs.runs.len() as f64;
        // Among many letters some pairs are always missing, so more is asked of each.
        let convincing = match (counts.len(), self.grammar.kind(field), self.evidence) {
            (..=MAX_SYMBOLS, Kind::Integer | Kind::Tally, Evidence::Generated) => 4.0,
            (..=MAX_SYMBOLS, ..) => 0.0,
            _ => 7.0,
        };
        let mut missing = Vec::new();
        for (&(a, of_a), &(b, of_b)) in counts.iter().flat_map(|a| counts.iter().map(move |b| (a, b))) {
            let expected = joints * (of_a as f64 / total) * (of_b as f64 / total);
            missing.extend((expected >= convincing && !seen.contains(&(a, b))).then_some((a, b)));
        }
        self.learnt.rules.extend((!missing.is_empty()).then_some(Rule::NeverNext(field, missing)));
    }

    fn grid(&mut self, field: FieldId) {
        if !self.grammar.is_grid(field) {
            return;
        }
        let corner = self.table.columns[field][0].value;
        let mut patterns =
            vec![Pattern::Symmetric, Pattern::Lopsided, Pattern::Diagonal(corner), Pattern::Border(corner)];
        patterns.extend([Measure::Falls, Measure::Rises, Measure::Repeats].map(Pattern::Columns));
        patterns.extend((*self.grammar.kind(field) != Kind::Letter).then_some(Pattern::Metric));
        for pattern in patterns {
            self.propose(Rule::Grid(pattern, field));
        }
        if self.learnt.domains[field].seen.len() <= MAX_SYMBOLS {
            self.paths(field);
        }
    }

    fn paths(&mut self, field: FieldId) {
        let Some(grids) = self.runs(Quantity::Field(field), self.grammar.depth(field) - 2) else { return };
        let is_mark = |&symbol: &i128| grids.is_mark(symbol);
        let (marks, terrain): (Vec<i128>, Vec<i128>) = self.alphabet(field).into_iter().partition(is_mark);
        for wall in terrain {
            self.propose(Rule::Grid(Pattern::OnePiece(wall), field));
            self.propose(Rule::Grid(Pattern::Descent(wall), field));
            if !self.propose(Rule::Grid(Pattern::OpenAround(wall), field)) {
                for ends in ordered_pairs(&marks).filter(|(a, b)| a < b).map(Some).chain([None]) {
                    self.propose(Rule::Grid(Pattern::Passage { wall, ends }, field));
                }
            }
        }
    }
}

/// Every pair of two different items, both ways round.
pub fn ordered_pairs<T: Copy + PartialEq>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().flat_map(|&a| items.iter().map(move |&b| (a, b))).filter(|(a, b)| a != b)
}

/// The runs of one quantity down to one depth.
pub struct Runs {
    of: Quantity,
    depth: usize,
    runs: Vec<Vec<i128>>,
    longest: usize,
}

impl Runs {
    /// Whether the symbol is in no run more than once, like the start of a maze.
    fn is_mark(&self, symbol: i128) -> bool {
        self.range(Measure::Occurrences(symbol), 1).is_some()
    }

    /// The range of the measure, unless it is ever above `most`.
    fn range(&self, measure: Measure, most: i128) -> Option<(i128, i128)> {
        self.runs.iter().try_fold((i128::MAX, i128::MIN), |(low, high), run| {
            let figure = measure.of(run);
            (figure <= most).then_some((low.min(figure), high.max(figure)))
        })
    }
}

/// Fields with more values than this are quantities, not symbols with a meaning each.
pub const MAX_SYMBOLS: usize = 8;
