//! Strategies that aim at how a file is read, and at what one maze leaves behind for the next.

use super::dense_mazes::{dense_maze, densities};
use super::plan::{Area, ByState, MazePlan, State};
use super::routes::of_length;
use super::spelling::AWKWARD_NAMES;
use super::trail::Trail;
use crate::builtin::abbott::maze::Maze;
use crate::builtin::abbott::route::PER_LINE;
use crate::builtin::abbott::signs::{Intersection, Sign, Signpost, Turn};
use crate::builtin::common::{DirectionSet, Rng, StrategyInput};
use crate::problem::Direction;

/// The route takes one turn of a line that has all twelve, and no other will do.
pub fn orders(cue: &mut StrategyInput<Maze>) -> Maze {
    let (turn_place, sign_place) = (cue.each_below(3), cue.each_below(4));
    let (turn, heading) = (cue.each(&Turn::ALL), cue.each(&Direction::ALL));
    let at = Area::new(2, 2, 7, 7).pick(cue.rng);
    let first = State::new(at, heading);
    let mut maze = MazePlan::bare(first, first.after(turn.apply(heading)).at()).anyhow(cue.rng);
    let sign = |way, rng: &mut Rng| Sign::new(way, placing(Turn::ALL, turn, turn_place, rng));
    let headings = placing(Direction::ALL, heading, sign_place, cue.rng);
    maze.signposts.push(Signpost::new(at, headings.map(|way| sign(way, cue.rng))));
    maze
}

/// `items` in any order that has `chosen` at `place`.
fn placing<T: PartialEq, const N: usize>(
    mut items: [T; N],
    chosen: T,
    place: usize,
    rng: &mut Rng,
) -> [T; N] {
    rng.shuffle(&mut items);
    let found = items.iter().position(|item| *item == chosen).unwrap_or(place);
    items.swap(found, place);
    items
}

/// Each name comes with a route and without, and after a maze with lines and without.
pub fn names(cue: &mut StrategyInput<Maze>) -> Maze {
    let (name, round) = (cue.each(AWKWARD_NAMES).into(), cue.each_below(4));
    let name = match cue.previous {
        Some(previous) if round == 3 && cue.rng.one_in(2) => previous.name.clone(),
        _ => name,
    };
    let mut plan = of_length(if round == 2 { 2 } else { cue.rng.within(3..=6) }, cue.rng);
    if round == 1 {
        plan.seal_goal();
    }
    Maze { name, ..plan.anyhow(cue.rng) }
}

pub fn successions(cue: &mut StrategyInput<Maze>) -> Maze {
    let plan = match cue.each_sequence::<_, 2>(&[0, 1, 2, 3, 4, 5, 6]) {
        0 => Trail::of_length(2, cue.rng).plan(),
        1 => Trail::of_length(2, cue.rng).plan_among(Area::any(3, 5, cue.rng), 8, cue.rng),
        2 => of_length(cue.rng.within(3..=PER_LINE - 1), cue.rng),
        3 => of_length(PER_LINE * cue.rng.within(1..=2), cue.rng),
        4 => of_length(3 * PER_LINE + cue.rng.within(1..=PER_LINE - 1), cue.rng),
        kind => {
            let mut plan = of_length(cue.rng.within(3..=2 * PER_LINE), cue.rng);
            plan.seal_goal();
            if kind == 6 {
                plan.exits = ByState::filled(DirectionSet::NONE);
            }
            plan
        }
    };
    plan.anyhow(cue.rng)
}

/// Every second maze is the one before with something taken away or moved.
pub fn leftovers(cue: &mut StrategyInput<Maze>) -> Maze {
    let (second, change) = (cue.each(&[false, true]), cue.each_below(7));
    let Some(previous) = cue.previous.filter(|_| second) else {
        return match cue.each_below(4) {
            0 => Trail::of_length(cue.rng.within(3..=40), cue.rng).plan().anyhow(cue.rng),
            1 => of_length(cue.rng.within(3..=120), cue.rng).anyhow(cue.rng),
            2 => dense_maze(Area::GRID, 12, cue.rng).anyhow(cue.rng),
            _ => densities(cue),
        };
    };
    let mut plan = MazePlan::of(previous);
    let states = previous.solve().map_or(vec![plan.first], |route| Trail::along(&route).0);
    let step = cue.rng.below(states.len().max(2) - 1);
    let (state, next) = (states[step], states.get(step + 1));
    match change {
        0 => State::all_at(state.at()).into_iter().for_each(|state| plan.exits[state] = DirectionSet::NONE),
        1 => plan.exits[state] = DirectionSet::NONE,
        2 => plan.exits[state] = state.legal_exits().without(next.unwrap_or(&state).heading()),
        3 => plan.exits = ByState::filled(DirectionSet::NONE),
        4 => plan.first = state,
        // A search that stopped at the goal had these still in its queue.
        5 => plan = MazePlan::bare(MazePlan::anywhere(Area::GRID, cue.rng).first, beside(&plan, cue.rng)),
        _ => return previous.clone(),
    }
    plan.anyhow(cue.rng)
}

/// For each intersection, a maze that is solved by its line, and then the same without that line.
pub fn missing_lines(cue: &mut StrategyInput<Maze>) -> Maze {
    let (second, at) = (cue.each(&[false, true]), Intersection::from_index(cue.each_below(81)));
    if let Some(previous) = cue.previous.filter(|_| second) {
        let others = previous.signposts.iter().filter(|post| post.at() != at);
        return Maze { signposts: others.copied().collect(), ..previous.clone() };
    }
    let first = State::new(at, cue.rng.pick(Area::GRID.ways_from(at).members()).opposite());
    let last = first.after(cue.rng.pick(first.legal_exits().members()));
    Trail(vec![first, last]).any_plan(cue.rng).anyhow(cue.rng)
}

/// The goal, or a neighbour of it.
fn beside(plan: &MazePlan, rng: &mut Rng) -> Intersection {
    plan.goal.step(rng.pick(&Direction::ALL)).filter(|_| rng.one_in(2)).unwrap_or(plan.goal)
}
