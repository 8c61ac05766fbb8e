//! Strategies that lay a route first, and then build a maze round it.

use super::plan::{Area, MazePlan, State};
use super::trail::{LONGEST_ROUTE, Trail};
use crate::builtin::abbott::maze::Maze;
use crate::builtin::abbott::route::PER_LINE;
use crate::builtin::abbott::signs::Intersection;
use crate::builtin::common::{DirectionSet, Rng, StrategyInput};
use crate::problem::Direction;

pub fn of_length(intersections: usize, rng: &mut Rng) -> MazePlan {
    Trail::of_length(intersections, rng).any_plan(rng)
}

pub fn line_breaks(cue: &mut StrategyInput<Maze>) -> Maze {
    let last_line = cue.each(&[PER_LINE, PER_LINE + 1, PER_LINE - 1]);
    let full_lines = cue.each_below(10);
    of_length(full_lines * PER_LINE + last_line, cue.rng).anyhow(cue.rng)
}

/// The lengths come in strides, so that even a few mazes in a row differ much.
pub fn lengths(cue: &mut StrategyInput<Maze>) -> Maze {
    let (all, stride) = (LONGEST_ROUTE - 1, 109);
    of_length(LONGEST_ROUTE - cue.each_below(all) * stride % all, cue.rng).anyhow(cue.rng)
}

/// The goal is ahead of the entrance, beside it, behind it, the entrance itself, or two steps on.
pub fn first_steps(cue: &mut StrategyInput<Maze>) -> Maze {
    let (place, heading) = (cue.each_below(6), cue.each(&Direction::ALL));
    let sixteenths = cue.each(&[0, 3, 16, 16]);
    let mut plan = cue.rng.until(|rng| {
        let area = Area::any(3, 4, rng);
        let entrance = area.pick(rng);
        let ahead = entrance.step(heading)?;
        let around = [heading.left(), heading.right(), heading.opposite()].map(|way| entrance.step(way));
        let goal =
            [Some(ahead), Some(entrance), around[0], around[1], around[2], ahead.step(heading)][place]?;
        let mut plan = MazePlan::bare(State::new(ahead, heading), goal);
        plan.scatter(area, sixteenths, rng, |_, _| true);
        Some(plan)
    });
    if cue.rng.one_in(2) {
        plan.exits[plan.first] = DirectionSet::NONE;
    }
    plan.anyhow(cue.rng)
}

/// A trail that sets out towards `heading` and, before it meets the goal, comes back to its entrance
/// towards `arrival`. Also the index of that state.
fn returning(heading: Direction, arrival: Direction, rng: &mut Rng) -> (Trail, usize) {
    rng.until(|rng| {
        let area = Area::any(3, 5, rng);
        let Trail(mut states) = Trail::ramble(area.pick(rng), area, 30, rng);
        let (start, back) =
            (0..states.len()).filter(|&start| states[start].heading() == heading).find_map(|start| {
                let entrance = states[start].origin()?;
                let back = states[start..].iter().position(|state| state.at() == entrance)?;
                (states[start + back].heading() == arrival).then_some((start, back))
            })?;
        Some((Trail(states.split_off(start)), back))
    })
}

/// The route goes through the entrance; or it could also go from there into its first step again;
/// or the entrance has a sign for the first step that points elsewhere.
pub fn entrance(cue: &mut StrategyInput<Maze>) -> Maze {
    let (trap, heading, arrival) = (cue.each_below(3), cue.each(&Direction::ALL), cue.each(&Direction::ALL));
    let (trail, back) = returning(heading, arrival, cue.rng);
    let mut plan = if cue.each(&[false, true]) { trail.any_plan(cue.rng) } else { trail.plan() };
    let sign = State::new(plan.entrance(), heading);
    match trap {
        0 => plan.allow(trail.0[back], heading),
        1 if arrival != heading => plan.exits[sign] = sign.legal_exits().without(heading),
        _ => {}
    }
    if trap != 2 && cue.each(&[false, true]) && cue.rng.one_in(2) {
        plan.seal_goal();
    }
    plan.anyhow(cue.rng)
}

pub fn round_trips(cue: &mut StrategyInput<Maze>) -> Maze {
    let (solvable, heading, arrival) =
        (cue.each(&[true, false]), cue.each(&Direction::ALL), cue.each(&Direction::ALL));
    let (mut trail, back) = returning(heading, arrival, cue.rng);
    trail.0.truncate(back + 1);
    let mut plan = trail.any_plan(cue.rng);
    if !solvable {
        plan.seal_goal();
    }
    plan.anyhow(cue.rng)
}

pub fn places(cue: &mut StrategyInput<Maze>) -> Maze {
    let (is_goal, at) = (cue.each(&[true, false]), Intersection::from_index(cue.each_below(81)));
    let trail = cue.rng.until(|rng| {
        let trail = Trail::ramble(at, Area::GRID, rng.within(2..=14), rng);
        if is_goal { Some(trail) } else { reversed(&trail) }
    });
    trail.any_plan(cue.rng).anyhow(cue.rng)
}

/// `trail` from its goal to its entrance, unless that would meet its new goal early.
fn reversed(trail: &Trail) -> Option<Trail> {
    let goal = trail.0[0].origin()?;
    let back = trail.0.iter().rev().map(|state| state.after(state.heading().opposite()));
    trail.0.iter().all(|state| state.at() != goal).then(|| Trail(back.collect()))
}

/// Most of the way round the rim of the grid, or all of it.
pub fn borders(cue: &mut StrategyInput<Maze>) -> Maze {
    const RIM: usize = 32;
    let (heading, hand): (_, fn(Direction) -> Direction) =
        cue.each(&[(Direction::North, Direction::right as _), (Direction::West, Direction::left as _)]);
    let onward = |state: &State| {
        let ahead = state.heading();
        Some(state.after(if state.legal_exits().has(ahead) { ahead } else { hand(ahead) }))
    };
    let rim = std::iter::successors(Some(State::new(Intersection::from_index(0), heading)), onward);
    let trail = Trail(rim.skip(cue.each_below(RIM)).take(cue.rng.within(RIM - 6..=RIM)).collect());
    trail.any_plan(cue.rng).anyhow(cue.rng)
}
