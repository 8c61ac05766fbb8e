//! Strategies that put up signs first, and then choose a goal among them.

use super::layouts::{FRONTIER, Layout, TIES, vary};
use super::plan::{Area, Plan, State, UNREACHED};
use super::spelling::ordinary_name;
use crate::problem::abbott::{Direction, MAX_NAME, Maze};
use crate::problem::builtin::{Cue, Dice, DirectionSet, Symmetry};

/// A maze in `area` that has each turn with a chance of `sixteenths`.
pub fn thicket(area: Area, sixteenths: u64, dice: &mut Dice) -> Plan {
    let mut plan = Plan::anywhere(area, dice);
    plan.scatter(area, sixteenths, dice, |_, _| true);
    plan
}

pub fn uniform(cue: &mut Cue<Maze>) -> Maze {
    let area = Area::new(1, 1, cue.dice.within(2..=9), cue.dice.within(2..=9));
    let name = ordinary_name(cue.dice.within(1..=MAX_NAME), cue.dice);
    Maze { name, ..thicket(area, 8, cue.dice).plainly() }
}

/// Moves the goal to one of the farthest intersections that can be reached.
fn put_goal_far(plan: &mut Plan, area: Area, dice: &mut Dice) {
    let depths = plan.depths();
    let reached = area.all().map(|at| (depths.nearest(at), at)).filter(|&(depth, _)| depth != UNREACHED);
    let farthest = reached.max_by_key(|&(depth, _)| usize::from(depth) + dice.below(6));
    plan.goal = farthest.map_or(plan.goal, |(_, at)| at);
}

pub fn densities(cue: &mut Cue<Maze>) -> Maze {
    let (solvable, sixteenths) = (cue.each(&[true, true, false]), cue.each_below(16) as u64 + 1);
    let area = if cue.each(&[true, false]) { Area::GRID } else { Area::any(2, 9, cue.dice) };
    let mut plan = thicket(area, sixteenths, cue.dice);
    // A sparse maze would mostly end at its first sign.
    plan.exits[plan.first] = plan.first.legal_exits();
    put_goal_far(&mut plan, area, cue.dice);
    if !solvable {
        plan.seal_goal();
    }
    plan.anyhow(cue.dice)
}

/// From the centre the search spreads fastest, and from a corner it goes on longest.
pub fn open(cue: &mut Cue<Maze>) -> Maze {
    let (solvable, corner) = (cue.each(&[true, false]), cue.each_below(4));
    let corners = Area::GRID.corners();
    let mut plan = thicket(Area::GRID, 16, cue.dice);
    let entrance = cue.each(&[Area::GRID.nth(Area::GRID.len() / 2), corners[corner], plan.entrance()]);
    let heading = cue.dice.pick(Area::GRID.ways_from(entrance).members());
    (plan.first, plan.goal) = (State::new(entrance, heading).after(heading), corners[3 - corner]);
    if !solvable {
        plan.seal_goal();
    }
    Maze { name: ordinary_name(MAX_NAME, cue.dice), ..plan.anyhow(cue.dice) }
}

/// The goal is reached soonest heading one way, and heading another later or just as soon.
pub fn sides(cue: &mut Cue<Maze>) -> Maze {
    let (sooner, turn) = (cue.each(&Direction::ALL), cue.each_below(4));
    let later = Direction::ALL[(sooner as usize + if turn == 3 { 1 } else { turn + 1 }) % 4];
    let plan = cue.dice.until(|dice| {
        let area = Area::any(3, 6, dice);
        let mut plan = thicket(area, dice.within(7..=12) as u64, dice);
        let depths = plan.depths();
        plan.goal = dice.pick_from(area.all().filter(|&at| {
            let (near, far) = (depths[State::new(at, sooner)], depths[State::new(at, later)]);
            near == depths.nearest(at) && far != UNREACHED && (near == far) == (turn == 3)
        }))?;
        Some(plan)
    });
    plan.anyhow(cue.dice)
}

/// Like the sample: a sign for every arrival within an area, and entrance and goal just beyond it.
pub fn outside(cue: &mut Cue<Maze>) -> Maze {
    let (heading, exit) = (cue.each(&Direction::ALL), cue.each(&Direction::ALL));
    let plan = cue.dice.until(|dice| {
        let (rows, columns) = (dice.within(2..=7), dice.within(2..=7));
        let area = Area::new(dice.within(2..=9 - rows), dice.within(2..=9 - columns), rows, columns);
        let mut plan = thicket(area, dice.within(4..=10) as u64, dice);
        for state in area.all().flat_map(State::all_at) {
            let any = (state.legal_exits() & area.ways_from(state.at())).pick(dice.bits() as u32);
            plan.exits[state] = plan.exits[state] | any.map_or(DirectionSet::NONE, DirectionSet::only);
        }
        let edge = |side| area.all().filter(move |&at| !area.ways_from(at).has(side));
        plan.first = State::new(dice.pick_from(edge(heading.opposite()))?, heading);
        let door = dice.pick_from(edge(exit))?;
        State::all_at(door).into_iter().for_each(|state| plan.allow(state, exit));
        plan.goal = door.step(exit)?;
        (plan.depths().nearest(plan.goal) != UNREACHED).then_some(plan)
    });
    plan.anyhow(cue.dice)
}

pub fn ties(cue: &mut Cue<Maze>) -> Maze {
    varied(TIES, cue)
}

pub fn frontiers(cue: &mut Cue<Maze>) -> Maze {
    varied(&[FRONTIER], cue)
}

fn varied(layouts: &[Layout], cue: &mut Cue<Maze>) -> Maze {
    let (solvable, layout) = (cue.each(&[true, false]), &layouts[cue.each_below(layouts.len())]);
    let mut plan = layout.plan(cue.each(&Symmetry::ALL));
    vary(&mut plan, solvable, cue.dice);
    plan.anyhow(cue.dice)
}
