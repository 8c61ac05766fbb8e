//! The coarse half of a grammar: which lines repeat, and how often. It says nothing of their tokens.

use super::formula::Formula;
use super::lines::Line;
use super::path::Path;

/// One kind of line. Slots are numbered in reading order.
pub type Slot = usize;

/// A token of the latest line in a slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub slot: Slot,
    pub token: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Block {
    Line(Slot),
    Repeat(Times, Vec<Block>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Times {
    Counted(Formula<Place>),
    ToEnd,
    Until(Vec<Vec<u8>>),
}

impl Block {
    pub fn slots(&self) -> usize {
        match self {
            Self::Line(_) => 1,
            Self::Repeat(_, body) => body.iter().map(Self::slots).sum(),
        }
    }

    /// How much the block assumes. The cheapest outline that fits is the likeliest.
    pub fn price(&self) -> u32 {
        let Self::Repeat(times, body) = self else { return 10 };
        let own = match times {
            Times::Counted(formula) => 1 + formula.price(),
            Times::Until(_) => 4,
            Times::ToEnd => 16,
        };
        own + body.iter().map(Self::price).sum::<u32>()
    }
}

/// The samples' lines, dealt out to the slots of an outline.
pub struct Deal<'a> {
    pub slots: Vec<Vec<(Path, &'a Line<'a>)>>,
    /// For each sample, how many lines the outline did not reach.
    pub left: Vec<usize>,
}

/// Whether an outline must account for all of a sample.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Start,
    Whole,
}

impl<'a> Deal<'a> {
    pub fn new(outline: &[Block], samples: &[&'a [Line<'a>]], reach: Reach) -> Option<Self> {
        let mut deal =
            Self { slots: vec![Vec::new(); outline.iter().map(Block::slots).sum()], left: Vec::new() };
        for (index, mut lines) in samples.iter().copied().enumerate() {
            deal.blocks(outline, &mut lines, Path::of_test(index), 1)?;
            (reach == Reach::Start || lines.is_empty()).then(|| deal.left.push(lines.len()))?;
        }
        Some(deal)
    }

    fn blocks(&mut self, blocks: &[Block], lines: &mut &'a [Line<'a>], at: Path, depth: usize) -> Option<()> {
        for block in blocks {
            match block {
                Block::Line(slot) => self.slots[*slot].push((at, lines.split_off_first()?)),
                Block::Repeat(times, body) => {
                    let mut turns = 0;
                    while !self.is_done(times, turns, lines)? {
                        let left = lines.len();
                        self.blocks(body, lines, at.with(depth, turns), depth + 1)?;
                        (lines.len() < left).then(|| turns += 1)?;
                    }
                }
            }
        }
        Some(())
    }

    fn is_done(&self, times: &Times, turns: usize, lines: &[Line]) -> Option<bool> {
        let number = |place: Place| self.slots[place.slot].last()?.1.tokens.get(place.token)?.integer;
        match times {
            Times::Counted(formula) => {
                let to_go = formula.evaluate(number, 0)? - turns;
                (to_go <= lines.len()).then_some(to_go == 0)
            }
            Times::ToEnd => Some(lines.is_empty()),
            Times::Until(words) => Some(lines.first()?.reads(words)),
        }
    }
}
