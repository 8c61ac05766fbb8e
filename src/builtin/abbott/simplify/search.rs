//! Small mazes made afresh, for faults whose smallest test is no simplification of the one at hand.

use super::allowance;
use crate::builtin::abbott::maze::{Arrow, Maze};
use crate::builtin::abbott::signs::Intersection;
use crate::builtin::abbott::strategies::{Area, MazePlan, State, Trail};
use crate::builtin::common::{Rng, Simplification};
use crate::problem::Direction;

pub const SEARCHES: &[Simplification<Maze>] = &[knots, mutants, tight_trails, mutants];

/// Every maze of up to two turns, and of up to five in which ways meet, in the top left corner.
pub fn simplest() -> Vec<Maze> {
    let stuck = |heading| {
        let first = State::new(centre(), heading);
        let near = Direction::ALL.map(|way| first.origin().and_then(|entrance| entrance.step(way)));
        let beyond = Direction::ALL.map(|way| centre().step(way));
        near.into_iter().chain(beyond).flatten().map(move |goal| MazePlan::bare(first, goal))
    };
    let plans = Direction::ALL.into_iter().flat_map(stuck).chain(small_plans(2, 5));
    plans.filter_map(|plan| plan.plainly().in_corner()).collect()
}

fn centre() -> Intersection {
    Area::GRID.nth(Area::GRID.len() / 2)
}

/// The mazes whose every arrow can be reached: all of up to `any` turns, and those of up to `most` in
/// which ways meet and none leads nowhere. The goal is at the end of a way.
fn small_plans(any: usize, most: usize) -> Vec<MazePlan> {
    let mut plans = Vec::new();
    for heading in Direction::ALL {
        let first = State::new(centre(), heading);
        let mut grower =
            Grower { plan: MazePlan::bare(first, centre()), reached: vec![first], turns: 0, any, most };
        grower.grow(0, &mut plans);
    }
    plans
}

struct Grower {
    plan: MazePlan,
    reached: Vec<State>,
    turns: usize,
    any: usize,
    most: usize,
}

impl Grower {
    /// Adds each arrow from the `next` on, counting four to a state in the order that they were
    /// reached, so that every set of arrows comes up once.
    fn grow(&mut self, next: usize, plans: &mut Vec<MazePlan>) {
        self.collect(plans);
        for arrow in next..if self.turns < self.most { self.reached.len() * 4 } else { 0 } {
            let (state, exit) = (self.reached[arrow / 4], Direction::ALL[arrow % 4]);
            if state.legal_exits().has(exit) {
                let known = self.reached.len();
                self.reached.extend(Some(state.after(exit)).filter(|new| !self.reached.contains(new)));
                self.plan.allow(state, exit);
                self.turns += 1;
                self.grow(arrow + 1, plans);
                self.turns -= 1;
                self.plan.exits[state] = self.plan.exits[state].without(exit);
                self.reached.truncate(known);
            }
        }
    }

    fn collect(&self, plans: &mut Vec<MazePlan>) {
        let mut ends =
            self.reached.iter().filter(|&&state| self.plan.exits[state].is_empty()).map(|state| state.at());
        if self.turns <= self.any {
            plans.extend(
                ends.chain([self.plan.entrance()]).map(|goal| MazePlan { goal, ..self.plan.clone() }),
            );
            return;
        }
        let goal = ends.next();
        if !ends.all(|end| Some(end) == goal) {
            return;
        }
        let mut places: Vec<_> =
            self.reached.iter().map(|state| state.at()).chain([self.plan.entrance()]).collect();
        places.sort_unstable();
        places.dedup();
        if places.len() < self.turns + 2 {
            // With no end to any way, the goal is best out of reach.
            let beside = Direction::ALL.into_iter().filter_map(|way| self.plan.entrance().step(way));
            let goal = goal.or_else(|| beside.rev().find(|at| !places.contains(at)));
            plans.extend(goal.map(|goal| MazePlan { goal, ..self.plan.clone() }));
        }
    }
}

/// Mazes a little larger than the simplest in which ways meet.
fn knots(maze: &Maze, _: &mut Rng) -> Vec<Maze> {
    let plans = if maze.arrows().count() < 6 { Vec::new() } else { small_plans(0, 6) };
    plans.iter().filter_map(|plan| Maze { name: maze.name.clone(), ..plan.plainly() }.in_corner()).collect()
}

/// A few edits at once, which can cross a ridge that no single one can.
fn mutants(maze: &Maze, rng: &mut Rng) -> Vec<Maze> {
    let turns = maze.arrows().count();
    let mutant = |rng: &mut Rng| {
        let mut mutant = maze.clone();
        (0..rng.within(1..=3)).for_each(|_| mutant = mutate(&mutant, rng));
        if rng.one_in(4) { mutant } else { mutant.pruned() }
    };
    (0..2 * allowance(maze)).map(|_| mutant(rng)).filter(|mutant| mutant.arrows().count() <= turns).collect()
}

/// Moves the entrance or the goal, or leads a short new way from a state that can be reached.
fn mutate(maze: &Maze, rng: &mut Rng) -> Maze {
    let mut plan = MazePlan::of(maze);
    let targets = maze.arrows().map(|arrow| arrow.state().after(arrow.exit()));
    let mut state = rng.pick_from(targets.chain([plan.first])).unwrap_or(plan.first);
    let edit = rng.below(6);
    if edit == 0 {
        let other = State::new(state.at(), rng.pick(&Direction::ALL));
        plan.first = if other.origin().is_some() { other } else { state };
        return maze.between(&plan, |_| true);
    }
    let dropped = (edit > 1).then_some(state);
    let mut arrows: Vec<Arrow> = maze.arrows().filter(|arrow| Some(arrow.state()) != dropped).collect();
    for _ in 0..rng.below(4) {
        let exit = rng.pick(state.legal_exits().members());
        arrows.extend(Arrow::new(state, exit));
        state = state.after(exit);
    }
    Maze { goal: if edit == 2 { state.at() } else { maze.goal }, ..maze.with_arrows(arrows) }
}

/// Routes of up to the same length, wound into few intersections so that they take few lines.
fn tight_trails(maze: &Maze, rng: &mut Rng) -> Vec<Maze> {
    let turns = maze.arrows().count();
    let one = |rng: &mut Rng| {
        let steps = turns + 1 - rng.pick(&[0, 0, 1, 2, turns / 4, turns / 2]).min(turns);
        let side = ((steps / 4).isqrt() + 1).min(8);
        let area = Area::any(side.max(2), (side + 2).min(9), rng);
        let tight =
            if side > 2 { Trail::tour(area, rng) } else { Trail::ramble(area.pick(rng), area, steps, rng) };
        Some(Maze { name: maze.name.clone(), ..tight.last(steps)?.plan().plainly() })
    };
    (0..allowance(maze)).filter_map(|_| one(rng)).collect()
}
