//! Strategies that put up signs first, and then choose a goal among them.

use super::layouts::{FRONTIER, Layout, TIES, vary};
use super::plan::{Area, MazePlan, State, UNREACHED};
use super::spelling::ordinary_name;
use crate::builtin::abbott::maze::{MAX_NAME, Maze};
use crate::builtin::common::{DirectionSet, Rng, StrategyInput, Symmetry};
use crate::problem::Direction;

/// A maze in `area` that has each turn with a chance of `sixteenths`.
pub fn dense_maze(area: Area, sixteenths: u64, rng: &mut Rng) -> MazePlan {
    let mut plan = MazePlan::anywhere(area, rng);
    plan.scatter(area, sixteenths, rng, |_, _| true);
    plan
}

pub fn uniform(cue: &mut StrategyInput<Maze>) -> Maze {
    let area = Area::new(1, 1, cue.rng.within(2..=9), cue.rng.within(2..=9));
    let name = ordinary_name(cue.rng.within(1..=MAX_NAME), cue.rng);
    Maze { name, ..dense_maze(area, 8, cue.rng).plainly() }
}

/// Moves the goal to one of the farthest intersections that can be reached.
fn put_goal_far(plan: &mut MazePlan, area: Area, rng: &mut Rng) {
    let depths = plan.depths();
    let reached = area.all().map(|at| (depths.nearest(at), at)).filter(|&(depth, _)| depth != UNREACHED);
    let farthest = reached.max_by_key(|&(depth, _)| usize::from(depth) + rng.below(6));
    plan.goal = farthest.map_or(plan.goal, |(_, at)| at);
}

pub fn densities(cue: &mut StrategyInput<Maze>) -> Maze {
    let (solvable, sixteenths) = (cue.each(&[true, true, false]), cue.each_below(16) as u64 + 1);
    let area = if cue.each(&[true, false]) { Area::GRID } else { Area::any(2, 9, cue.rng) };
    let mut plan = dense_maze(area, sixteenths, cue.rng);
    // A sparse maze would mostly end at its first sign.
    plan.exits[plan.first] = plan.first.legal_exits();
    put_goal_far(&mut plan, area, cue.rng);
    if !solvable {
        plan.seal_goal();
    }
    plan.anyhow(cue.rng)
}

/// From the centre the search spreads fastest, and from a corner it goes on longest.
pub fn open(cue: &mut StrategyInput<Maze>) -> Maze {
    let (solvable, corner) = (cue.each(&[true, false]), cue.each_below(4));
    let corners = Area::GRID.corners();
    let mut plan = dense_maze(Area::GRID, 16, cue.rng);
    let entrance = cue.each(&[Area::GRID.nth(Area::GRID.len() / 2), corners[corner], plan.entrance()]);
    let heading = cue.rng.pick(Area::GRID.ways_from(entrance).members());
    (plan.first, plan.goal) = (State::new(entrance, heading).after(heading), corners[3 - corner]);
    if !solvable {
        plan.seal_goal();
    }
    Maze { name: ordinary_name(MAX_NAME, cue.rng), ..plan.anyhow(cue.rng) }
}

/// The goal is reached soonest heading one way, and heading another later or just as soon.
pub fn sides(cue: &mut StrategyInput<Maze>) -> Maze {
    let (sooner, turn) = (cue.each(&Direction::ALL), cue.each_below(4));
    let later = Direction::ALL[(sooner as usize + if turn == 3 { 1 } else { turn + 1 }) % 4];
    let plan = cue.rng.until(|rng| {
        let area = Area::any(3, 6, rng);
        let mut plan = dense_maze(area, rng.within(7..=12) as u64, rng);
        let depths = plan.depths();
        plan.goal = rng.pick_from(area.all().filter(|&at| {
            let (near, far) = (depths[State::new(at, sooner)], depths[State::new(at, later)]);
            near == depths.nearest(at) && far != UNREACHED && (near == far) == (turn == 3)
        }))?;
        Some(plan)
    });
    plan.anyhow(cue.rng)
}

/// Like the sample: a sign for every arrival within an area, and entrance and goal just beyond it.
pub fn outside(cue: &mut StrategyInput<Maze>) -> Maze {
    let (heading, exit) = (cue.each(&Direction::ALL), cue.each(&Direction::ALL));
    let plan = cue.rng.until(|rng| {
        let (rows, columns) = (rng.within(2..=7), rng.within(2..=7));
        let area = Area::new(rng.within(2..=9 - rows), rng.within(2..=9 - columns), rows, columns);
        let mut plan = dense_maze(area, rng.within(4..=10) as u64, rng);
        for state in area.all().flat_map(State::all_at) {
            let any = (state.legal_exits() & area.ways_from(state.at())).pick(rng.bits() as u32);
            plan.exits[state] = plan.exits[state] | any.map_or(DirectionSet::NONE, DirectionSet::only);
        }
        let edge = |side| area.all().filter(move |&at| !area.ways_from(at).has(side));
        plan.first = State::new(rng.pick_from(edge(heading.opposite()))?, heading);
        let door = rng.pick_from(edge(exit))?;
        State::all_at(door).into_iter().for_each(|state| plan.allow(state, exit));
        plan.goal = door.step(exit)?;
        (plan.depths().nearest(plan.goal) != UNREACHED).then_some(plan)
    });
    plan.anyhow(cue.rng)
}

pub fn ties(cue: &mut StrategyInput<Maze>) -> Maze {
    varied(TIES, cue)
}

pub fn frontiers(cue: &mut StrategyInput<Maze>) -> Maze {
    varied(&[FRONTIER], cue)
}

fn varied(layouts: &[Layout], cue: &mut StrategyInput<Maze>) -> Maze {
    let (solvable, layout) = (cue.each(&[true, false]), &layouts[cue.each_below(layouts.len())]);
    let mut plan = layout.plan(cue.each(&Symmetry::ALL));
    vary(&mut plan, solvable, cue.rng);
    plan.anyhow(cue.rng)
}
