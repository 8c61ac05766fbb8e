//! Finds the grammars that fit every sample, by growing outlines block by block, the cheapest first.

use std::collections::{BTreeMap, HashSet};

use super::columns::{self, Style};
use super::formula::Formula;
use super::grammar::Grammar;
use super::lines::Line;
use super::outline::{Block, Deal, Place, Reach, Slot, Times};
use crate::input::infer::statistics::grow_together;

/// Outlines grow on this many samples. Only a finished one is tried on all.
const PROBES: usize = 16;
/// An outline this much dearer than the best is still a rival. It allows for one more line.
const MARGIN: u32 = 13;
const MAX_OUTLINES: usize = 6;
const MAX_SLOTS: usize = 14;
/// Bounds on a search that finds nothing: outlines grown, and tokens looked at in growing them.
const MAX_STEPS: usize = 1_500;
const MAX_WORK: usize = 6_000_000;

pub struct Fit {
    pub grammar: Grammar,
    /// How much it assumes or leaves unexplained.
    pub price: u32,
    /// The same for grammars that group the lines in the same way.
    pub outline: usize,
}

/// The likeliest grammars, the cheapest first.
pub fn fits(samples: &[Vec<Line>]) -> Vec<Fit> {
    let all: Vec<&[Line]> = samples.iter().map(Vec::as_slice).collect();
    let probes: Vec<&[Line]> = all.iter().copied().step_by(all.len().div_ceil(PROBES).max(1)).collect();
    let mut search =
        Search { terminators: terminators(&all), all, probes, tried: HashSet::new(), found: Vec::new() };
    search.run();
    let bound = search.bound();
    let mut fits = Vec::new();
    for (outline, fit) in search.found.into_iter().filter(|found| found.1.price <= bound).take(MAX_OUTLINES) {
        let split = Deal::new(&outline, &search.all, Reach::Whole)
            .and_then(|deal| columns::grammar(&outline, &deal, Style::Split))
            .filter(|(grammar, _)| *grammar != fit.grammar)
            .map(|(grammar, _)| Fit { grammar, ..fit });
        fits.push(fit);
        fits.extend(split);
    }
    fits
}

struct Search<'a> {
    all: Vec<&'a [Line<'a>]>,
    probes: Vec<&'a [Line<'a>]>,
    terminators: Vec<Vec<Vec<u8>>>,
    tried: HashSet<Vec<Block>>,
    /// Sorted by price.
    found: Vec<(Vec<Block>, Fit)>,
}

impl Search<'_> {
    fn bound(&self) -> u32 {
        self.found.first().map_or(u32::MAX, |best| best.1.price + MARGIN)
    }

    fn run(&mut self) {
        let tokens: usize = self.probes.iter().copied().flatten().map(|line| line.tokens.len() + 1).sum();
        let mut steps = (MAX_WORK / tokens.max(1)).clamp(20, MAX_STEPS);
        // The second part of the key keeps outlines of one price in the order of their making.
        let mut queue = BTreeMap::from([((0, 0), Vec::new())]);
        let mut made = 0;
        while let Some(((least, _), outline)) = queue.pop_first() {
            if least > self.bound() || steps == 0 {
                return;
            }
            let Some(deal) = Deal::new(&outline, &self.probes, Reach::Start) else { continue };
            steps -= 1;
            let Some((_, unexplained)) = columns::grammar(&outline, &deal, Style::Lumped) else { continue };
            let places = places(&outline, &deal);
            for whole in self.closings(&outline, &places) {
                self.finish(whole);
            }
            for block in self.next_blocks(&deal, &places) {
                let longer = [&outline[..], &[block]].concat();
                made += 1;
                queue.insert((price(&longer) + unexplained, made), longer);
            }
        }
    }

    fn next_blocks(&self, deal: &Deal, places: &[Place]) -> Vec<Block> {
        let slot = deal.slots.len();
        if slot >= MAX_SLOTS || deal.left.iter().all(|&left| left == 0) {
            return Vec::new();
        }
        let mut blocks = vec![Block::Line(slot)];
        for formula in Formula::over(places) {
            let Some(counts) = counts(formula, deal) else { continue };
            let constant = counts.iter().all(|&count| count == counts[0]);
            if constant && (counts[0] <= 1 || formula.price() > 2) {
                continue;
            }
            for height in 1..=if formula.price() == 0 { 3 } else { 1 } {
                blocks.push(Block::Repeat(
                    Times::Counted(formula),
                    (slot..slot + height).map(Block::Line).collect(),
                ));
            }
        }
        let mut open: Vec<Times> = self.terminators.iter().cloned().map(Times::Until).collect();
        if deal.left.iter().any(|&left| left != deal.left[0]) {
            open.push(Times::ToEnd);
        } else if deal.left[0] >= 4 {
            open.push(Times::Counted(Formula::Fixed(deal.left[0] as i128)));
        }
        blocks.extend(open.into_iter().map(|times| Block::Repeat(times, vec![Block::Line(slot)])));
        blocks
    }

    /// The outline as it stands, and with its last blocks taken as the first of several cases.
    fn closings(&self, outline: &[Block], places: &[Place]) -> Vec<Vec<Block>> {
        let slots = |blocks: &[Block]| blocks.iter().map(Block::slots).sum::<Slot>();
        let mut closings = vec![outline.to_vec()];
        for (header, case) in (0..outline.len()).map(|start| outline.split_at(start)) {
            // A lone line that repeats is a block already.
            if matches!(case, [Block::Line(_)]) {
                continue;
            }
            let cases = |times| [header, &[Block::Repeat(times, case.to_vec())]].concat();
            let counts = places.iter().filter(|place| place.slot < slots(header));
            closings.extend(counts.map(|&place| cases(Times::Counted(Formula::just(place)))));
            if matches!(case[0], Block::Repeat(..)) {
                continue;
            }
            closings.push(cases(Times::ToEnd));
            for words in &self.terminators {
                closings
                    .push([cases(Times::Until(words.clone())), vec![Block::Line(slots(outline))]].concat());
            }
        }
        closings
    }

    fn finish(&mut self, outline: Vec<Block>) {
        if price(&outline) > self.bound() || Deal::new(&outline, &self.probes, Reach::Whole).is_none() {
            return;
        }
        if !self.tried.insert(outline.clone()) {
            return;
        }
        let Some(deal) = Deal::new(&outline, &self.all, Reach::Whole) else { return };
        if !outline.iter().all(|block| is_credible(block, &deal)) {
            return;
        }
        if let Some((grammar, unexplained)) = columns::grammar(&outline, &deal, Style::Lumped) {
            let fit = Fit { grammar, price: price(&outline) + unexplained, outline: self.found.len() };
            let rank = self.found.partition_point(|found| found.1.price <= fit.price);
            self.found.insert(rank, (outline, fit));
        }
    }
}

fn price(outline: &[Block]) -> u32 {
    outline.iter().map(Block::price).sum()
}

/// The tokens that could be counts: on lines that do not repeat, and small enough in every probe.
fn places(outline: &[Block], deal: &Deal) -> Vec<Place> {
    const LIKELY: i128 = 1 << 24;
    let mut places = Vec::new();
    for block in outline {
        let &Block::Line(slot) = block else { continue };
        let lines = &deal.slots[slot];
        let is_record = lines.iter().all(|(_, line)| line.tokens.len() == lines[0].1.tokens.len());
        for token in 0..if is_record { 6 } else { 1 } {
            let number = |line: &Line| line.tokens.get(token)?.integer;
            if lines.iter().all(|(_, line)| number(line).is_some_and(|count| (0..LIKELY).contains(&count))) {
                places.push(Place { slot, token });
            }
        }
    }
    places
}

/// What the formula gives for each probe, if each has that many lines left.
fn counts(formula: Formula<Place>, deal: &Deal) -> Option<Vec<usize>> {
    let count = |(probe, &left): (usize, &usize)| {
        let number = |place: Place| deal.slots[place.slot][probe].1.tokens[place.token].integer;
        formula.evaluate(number, 0).filter(|&count| count <= left)
    };
    deal.left.iter().enumerate().map(count).collect()
}

/// The last two lines, where every sample has the same.
fn terminators(samples: &[&[Line]]) -> Vec<Vec<Vec<u8>>> {
    let shared = |back: usize| {
        let first = samples.first()?.iter().nth_back(back)?;
        let words: Vec<Vec<u8>> = first.tokens.iter().map(|token| token.text.to_vec()).collect();
        let ends_so = |lines: &&[Line]| lines.iter().nth_back(back).is_some_and(|line| line.reads(&words));
        samples.iter().all(ends_so).then_some(words)
    };
    (0..2).map_while(shared).collect()
}

/// A repeat must really repeat. And one with no count fits any text, so it is believed only if its
/// length varies and owes nothing to the numbers before it or on its first line.
fn is_credible(block: &Block, deal: &Deal) -> bool {
    let Block::Repeat(times, body) = block else { return true };
    let Some(&Block::Line(first)) = body.first() else { return true };
    let mut turns = vec![0; deal.left.len()];
    for (at, _) in &deal.slots[first] {
        turns[at.step(0)] += 1;
    }
    if matches!(times, Times::Counted(_)) {
        return turns.iter().any(|&count| count != 1);
    }
    let governs = |slot: Slot, token: usize| {
        let firsts = deal.slots[slot].iter().filter(|(at, _)| *at == at.up_to(0));
        let pairs =
            firsts.filter_map(|(at, line)| Some((line.tokens.get(token)?.integer?, turns[at.step(0)])));
        grow_together(&pairs.collect::<Vec<_>>())
    };
    match times {
        Times::ToEnd if (0..=first).any(|slot| (0..4).any(|token| governs(slot, token))) => false,
        Times::ToEnd => turns.iter().any(|&count| count != turns[0]),
        _ => turns.iter().any(|&count| count > 1),
    }
}
