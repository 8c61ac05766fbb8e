//! What is done to whole strings once their letters are drawn.

use num_bigint::BigInt;

use super::plan::Step;
use crate::input::eval::Evaluator;
use crate::input::expr::Expr;
use crate::input::functions::GraphShape;
use crate::input::model::{Form, Spec, letters_of, text_of};
use crate::input::operator::Op;
use crate::input::repair::Repair;
use crate::input::table::{ABSENT, Table, VarId};
use crate::rng::Rng;

pub fn is_about_words(repair: &Repair) -> bool {
    repair.call.runs.iter().any(|run| matches!(run.0.unconditional().0, Expr::Word(_)))
}

pub fn finish(spec: &Spec, table: &mut Table, step: &Step, rng: &mut Rng) {
    if let Some((_, Form::Number(low, high))) = spec.string_of(step.var) {
        let mut words = words_of(spec, table, step.var);
        words.iter_mut().flatten().for_each(|digits| *digits = number(digits, low, high, rng));
        store(spec, table, step.var, words);
        put_in_order(spec, table, step.var);
    }
    for repair in step.repairs.iter().filter(|repair| is_about_words(repair)) {
        let name = repair.call.function.name;
        if let (Expr::Word(letters), "distinct" | "increasing" | "decreasing") =
            (&repair.call.runs[0].0, name)
        {
            make_distinct(spec, table, repair, *letters, rng);
        }
        rearrange(spec, table, repair, rng);
    }
}

/// Swaps large numbers of one line, where a rule has the first at most the second.
fn put_in_order(spec: &Spec, table: &mut Table, last: VarId) {
    for condition in spec.conditions() {
        let Expr::Binary(Op::AtMost, low, high) = condition else { continue };
        let (&Expr::Digits(low), &Expr::Digits(high)) = (&**low, &**high) else { continue };
        if low.max(high) == last && spec.vars[low - 1].level == spec.vars[high - 1].level {
            let (mut lows, mut highs) = (words_of(spec, table, low), words_of(spec, table, high));
            let value = |word: &Option<Vec<i128>>| text_of(word.as_deref()?).parse::<BigInt>().ok();
            lows.iter_mut()
                .zip(&mut highs)
                .filter(|(low, high)| value(low) > value(high))
                .for_each(|(low, high)| std::mem::swap(low, high));
            store(spec, table, low, lows);
            store(spec, table, high, highs);
        }
    }
}

/// The number from `low` to `high` that these digits come nearest to spelling.
fn number(digits: &[i128], low: &BigInt, high: &BigInt, rng: &mut Rng) -> Vec<i128> {
    let mut text = text_of(digits);
    if text.len() > 1 && text.starts_with('0') {
        text.replace_range(..1, "1");
    }
    let size: BigInt = text.parse().unwrap_or_default();
    let value = if *low < BigInt::ZERO && (*high <= BigInt::ZERO || rng.one_in(2)) { -size } else { size };
    let held = value.clone().min(high - rng.below(2)).max(low.clone());
    letters_of(&if held == value && *low >= BigInt::ZERO { text } else { held.to_string() })
}

/// The string in each row of its level, or `None` where the row lacks it.
fn words_of(spec: &Spec, table: &Table, letters: VarId) -> Vec<Option<Vec<i128>>> {
    let evaluator = Evaluator::new(spec);
    table
        .places(spec.vars[letters - 1].level)
        .map(|at| evaluator.word(table, letters, at).ok().map(<[i128]>::to_vec))
        .collect()
}

/// A string whose length is a count of other things too keeps that length, or stays as it is.
fn store(spec: &Spec, table: &mut Table, letters: VarId, words: Vec<Option<Vec<i128>>>) {
    let (level, lines) = (spec.vars[letters].level, spec.vars[letters - 1].level);
    if is_free(spec, letters) {
        table.clear_rows(level);
        table.columns[letters].clear();
        for (row, word) in words.iter().enumerate() {
            table.add_rows(level, row, word.as_ref().map_or(0, Vec::len));
            table.set(letters - 1, row, word.as_ref().map_or(ABSENT, |word| word.len() as i128));
        }
    }
    for (at, word) in table.places(lines).zip(words) {
        let rows = table.within(at, level);
        let word = word.filter(|word| word.len() == rows.len()).unwrap_or_default();
        rows.zip(word).for_each(|(row, letter)| table.set(letters, row, letter));
    }
}

fn is_free(spec: &Spec, letters: VarId) -> bool {
    let level = spec.vars[letters].level;
    spec.levels[level].count == Expr::Var(letters - 1)
        && spec.vars.iter().filter(|var| var.level == level).count() == 1
}

/// Changes letters of each repeat until it is new, and makes it longer where that takes too long.
fn make_distinct(spec: &Spec, table: &mut Table, repair: &Repair, letters: VarId, rng: &mut Rng) {
    let (mut words, lines) = (words_of(spec, table, letters), spec.vars[letters - 1].level);
    let (alphabet, longest) = (&spec.vars[letters].domain, spec.vars[letters - 1].domain.range().1);
    let alphabet = Vec::from_iter(alphabet.simplest(alphabet.range(), 1).take(1000));
    for scope in table.places(repair.call.scope) {
        // Strings that are nearly alike would collide under a weaker hash.
        let mut seen = std::collections::HashSet::new();
        for word in words[table.within(scope, lines)].iter_mut().flatten() {
            for attempt in 1..200 {
                if seen.insert(word.clone()) {
                    break;
                }
                match spec.string_of(letters) {
                    Some((_, Form::Words(listed))) => word.clone_from(&listed[rng.below(listed.len())]),
                    _ if (attempt % 8 == 0 || word.is_empty())
                        && is_free(spec, letters)
                        && (word.len() as i128) < longest =>
                    {
                        word.push(rng.pick(&alphabet))
                    }
                    _ => word.iter_mut().rev().take(attempt).for_each(|letter| *letter = rng.pick(&alphabet)),
                }
            }
        }
    }
    store(spec, table, letters, words);
}

/// Applies a repair that moves or copies values, with each string standing as its rank.
fn rearrange(spec: &Spec, table: &mut Table, repair: &Repair, rng: &mut Rng) {
    let (run, level) = &repair.call.runs[0];
    let (&Expr::Word(letters), true) = (run.unconditional().0, spec.level_of(run) == Some(*level)) else {
        return;
    };
    let mut words = words_of(spec, table, letters);
    for scope in table.places(repair.call.scope).filter(|_| spec.vars[letters - 1].level == *level) {
        let Some(repaired) = repair.repaired(spec, table, scope, GraphShape::Random, rng) else { continue };
        for (&rank, &row) in repaired.args.first().iter().zip(&repaired.rows[0]) {
            if let Some(word) = usize::try_from(rank).ok().and_then(|rank| repaired.words.get(rank)) {
                words[row as usize] = Some(word.to_vec());
            }
        }
    }
    store(spec, table, letters, words);
}
