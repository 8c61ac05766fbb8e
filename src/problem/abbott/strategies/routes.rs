//! Strategies that lay a route first, and then build a maze round it.

use super::plan::{Area, Plan, State};
use super::trail::{LONGEST_ROUTE, Trail};
use crate::problem::abbott::{Direction, Intersection, Maze, PER_LINE};
use crate::problem::builtin::{Cue, Dice, DirectionSet};

pub fn of_length(intersections: usize, dice: &mut Dice) -> Plan {
    Trail::of_length(intersections, dice).any_plan(dice)
}

pub fn line_breaks(cue: &mut Cue<Maze>) -> Maze {
    let last_line = cue.each(&[PER_LINE, PER_LINE + 1, PER_LINE - 1]);
    let full_lines = cue.each_below(10);
    of_length(full_lines * PER_LINE + last_line, cue.dice).anyhow(cue.dice)
}

/// The lengths come in strides, so that even a few mazes in a row differ much.
pub fn lengths(cue: &mut Cue<Maze>) -> Maze {
    let (all, stride) = (LONGEST_ROUTE - 1, 109);
    of_length(LONGEST_ROUTE - cue.each_below(all) * stride % all, cue.dice).anyhow(cue.dice)
}

/// The goal is ahead of the entrance, beside it, behind it, the entrance itself, or two steps on.
pub fn first_steps(cue: &mut Cue<Maze>) -> Maze {
    let (place, heading) = (cue.each_below(6), cue.each(&Direction::ALL));
    let sixteenths = cue.each(&[0, 3, 16, 16]);
    let mut plan = cue.dice.until(|dice| {
        let area = Area::any(3, 4, dice);
        let entrance = area.pick(dice);
        let ahead = entrance.step(heading)?;
        let around = [heading.left(), heading.right(), heading.opposite()].map(|way| entrance.step(way));
        let goal =
            [Some(ahead), Some(entrance), around[0], around[1], around[2], ahead.step(heading)][place]?;
        let mut plan = Plan::bare(State::new(ahead, heading), goal);
        plan.scatter(area, sixteenths, dice, |_, _| true);
        Some(plan)
    });
    if cue.dice.one_in(2) {
        plan.exits[plan.first] = DirectionSet::NONE;
    }
    plan.anyhow(cue.dice)
}

/// A trail that sets out towards `heading` and, before it meets the goal, comes back to its entrance
/// towards `arrival`. Also the index of that state.
fn returning(heading: Direction, arrival: Direction, dice: &mut Dice) -> (Trail, usize) {
    dice.until(|dice| {
        let area = Area::any(3, 5, dice);
        let Trail(mut states) = Trail::ramble(area.pick(dice), area, 30, dice);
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
pub fn entrance(cue: &mut Cue<Maze>) -> Maze {
    let (trap, heading, arrival) = (cue.each_below(3), cue.each(&Direction::ALL), cue.each(&Direction::ALL));
    let (trail, back) = returning(heading, arrival, cue.dice);
    let mut plan = if cue.each(&[false, true]) { trail.any_plan(cue.dice) } else { trail.plan() };
    let sign = State::new(plan.entrance(), heading);
    match trap {
        0 => plan.allow(trail.0[back], heading),
        1 if arrival != heading => plan.exits[sign] = sign.legal_exits().without(heading),
        _ => {}
    }
    if trap != 2 && cue.each(&[false, true]) && cue.dice.one_in(2) {
        plan.seal_goal();
    }
    plan.anyhow(cue.dice)
}

pub fn round_trips(cue: &mut Cue<Maze>) -> Maze {
    let (solvable, heading, arrival) =
        (cue.each(&[true, false]), cue.each(&Direction::ALL), cue.each(&Direction::ALL));
    let (mut trail, back) = returning(heading, arrival, cue.dice);
    trail.0.truncate(back + 1);
    let mut plan = trail.any_plan(cue.dice);
    if !solvable {
        plan.seal_goal();
    }
    plan.anyhow(cue.dice)
}

pub fn places(cue: &mut Cue<Maze>) -> Maze {
    let (is_goal, at) = (cue.each(&[true, false]), Intersection::from_index(cue.each_below(81)));
    let trail = cue.dice.until(|dice| {
        let trail = Trail::ramble(at, Area::GRID, dice.within(2..=14), dice);
        if is_goal { Some(trail) } else { reversed(&trail) }
    });
    trail.any_plan(cue.dice).anyhow(cue.dice)
}

/// `trail` from its goal to its entrance, unless that would meet its new goal early.
fn reversed(trail: &Trail) -> Option<Trail> {
    let goal = trail.0[0].origin()?;
    let back = trail.0.iter().rev().map(|state| state.after(state.heading().opposite()));
    trail.0.iter().all(|state| state.at() != goal).then(|| Trail(back.collect()))
}

/// Most of the way round the rim of the grid, or all of it.
pub fn borders(cue: &mut Cue<Maze>) -> Maze {
    const RIM: usize = 32;
    let (heading, hand): (_, fn(Direction) -> Direction) =
        cue.each(&[(Direction::North, Direction::right as _), (Direction::West, Direction::left as _)]);
    let onward = |state: &State| {
        let ahead = state.heading();
        Some(state.after(if state.legal_exits().has(ahead) { ahead } else { hand(ahead) }))
    };
    let rim = std::iter::successors(Some(State::new(Intersection::from_index(0), heading)), onward);
    let trail = Trail(rim.skip(cue.each_below(RIM)).take(cue.dice.within(RIM - 6..=RIM)).collect());
    trail.any_plan(cue.dice).anyhow(cue.dice)
}
