//! Simpler mazes that may fail as a given one does.

mod edit;
mod search;

use super::maze::{Arrow, Maze, is_legal_name};
use super::signs::{Intersection, SIDE};
use super::strategies::{Area, MazePlan, PLAIN_NAME, State, Trail};
use crate::builtin::common::{Rng, Simplification, Symmetry};
use crate::problem::Direction;

pub use search::{SEARCHES, simplest};

pub const PASSES: &[Simplification<Maze>] =
    &[fragments, strip, move_ends, drop_many, drop_one, shorten_route, close_up, respell, relocate];

/// About how many arrows the candidates of one pass may hold in all, which bounds its time.
const ARROWS_A_PASS: usize = 12_000;

/// How many candidates a pass may make from `maze`.
fn allowance(maze: &Maze) -> usize {
    ARROWS_A_PASS / (maze.arrows().count() + 20)
}

/// As many of `items` as a pass may use, each to make `apiece` candidates.
fn some_of<T>(mut items: Vec<T>, apiece: usize, maze: &Maze, rng: &mut Rng) -> Vec<T> {
    rng.shuffle(&mut items);
    items.truncate(allowance(maze) / apiece + 1);
    items
}

/// The states of its route, or none.
fn route(maze: &Maze) -> Vec<State> {
    maze.solve().map_or_else(Vec::new, |route| Trail::along(&route).0)
}

pub fn make_legal(maze: &Maze) -> Maze {
    let mut legal = maze.keeping(|arrow| arrow.target().is_some());
    if !is_legal_name(&legal.name) {
        legal.name = PLAIN_NAME.to_vec();
    }
    if legal.entrance.step(legal.heading).is_none() {
        legal.heading = legal.heading.opposite();
    }
    legal
}

/// With the entrance and goal of `plan`: the route alone, all that a search meets on its way to the
/// goal, and all that can be reached.
fn stripped(maze: &Maze, plan: &MazePlan) -> [Maze; 3] {
    let depths = plan.depths();
    let reachable = maze.between(plan, |arrow| depths.reaches(arrow.state()));
    let searched = reachable.keeping(|arrow| depths[arrow.state()] < depths.nearest(plan.goal));
    let route = route(&searched);
    let needed = if route.is_empty() { MazePlan::bare(plan.first, plan.goal) } else { Trail(route).plan() };
    [searched.keeping(|arrow| needed.exits[arrow.state()].has(arrow.exit())), searched, reachable]
}

/// A maze with no signs in which a walker comes to `state`, and whose goal is beyond `exit`.
fn one_step_short(maze: &Maze, state: State, exit: Direction) -> Option<Maze> {
    let (entrance, goal) = (state.origin()?, state.at().step(exit)?);
    Some(Maze { name: maze.name.clone(), entrance, heading: state.heading(), goal, signposts: Vec::new() })
}

/// Each arrow by itself, followed by the same maze without it, and by the same again.
pub fn related_pairs(maze: &Maze) -> Vec<[Maze; 2]> {
    let echo = |arrow: Arrow| {
        let bare = one_step_short(maze, arrow.state(), arrow.exit())?;
        let signed = bare.with_arrows([arrow]);
        Some([[signed.clone(), bare], [signed.clone(), signed]])
    };
    maze.arrows().filter_map(echo).flatten().collect()
}

/// One turn's worth of the maze, in its place: with that intersection's line, with the one arrow, or
/// with no sign at all.
fn fragments(maze: &Maze, rng: &mut Rng) -> Vec<Maze> {
    let plan = MazePlan::of(maze);
    let depths = plan.depths();
    let matters = |&state: &State| depths.reaches(state) || !plan.exits[state].is_empty();
    let exits = |state: State| state.legal_exits().members().iter().map(move |&exit| (state, exit));
    let mut steps: Vec<_> = State::all().filter(matters).flat_map(exits).collect();
    rng.shuffle(&mut steps);
    let mut mazes = Vec::new();
    for (state, exit) in steps.into_iter().take(300) {
        let Some(bare) = one_step_short(maze, state, exit) else { continue };
        if plan.exits[state].has(exit) {
            let line = maze.signposts.iter().filter(|post| post.at() == state.at());
            mazes.push(Maze { signposts: line.copied().collect(), ..bare.clone() });
            mazes.push(bare.with_arrows(Arrow::new(state, exit)));
        }
        mazes.push(bare);
    }
    mazes
}

fn strip(maze: &Maze, _: &mut Rng) -> Vec<Maze> {
    let as_written = stripped(maze, &MazePlan::of(maze));
    as_written.iter().map(|maze| MazePlan::of(maze).plainly()).chain(as_written.clone()).collect()
}

/// The entrance moved on to where the walker comes, the goal moved back, or both.
fn move_ends(maze: &Maze, rng: &mut Rng) -> Vec<Maze> {
    let plan = MazePlan::of(maze);
    let (depths, route) = (plan.depths(), route(maze));
    let reached: Vec<State> = State::all().filter(|&state| depths.reaches(state)).collect();
    let way = if route.is_empty() { &reached } else { &route };
    let mut ends: Vec<_> =
        way.iter().flat_map(|&state| [(state, plan.goal), (plan.first, state.at())]).collect();
    ends = some_of(ends, 3, maze, rng);
    let anywhere = (0..allowance(maze) / 8).map(|_| (rng.pick(&reached), rng.pick(&reached).at()));
    ends.extend(anywhere);
    ends.into_iter()
        .flat_map(|(first, goal)| stripped(maze, &MazePlan { first, goal, ..plan.clone() }))
        .collect()
}

/// Many arrows dropped at once: at random, a block of lines, or all beyond an area. The route's own
/// are spared half of the time.
fn drop_many(maze: &Maze, rng: &mut Rng) -> Vec<Maze> {
    let [needed, ..] = stripped(maze, &MazePlan::of(maze));
    let (needed, arrows) = (MazePlan::of(&needed), maze.arrows().count());
    let one = |rng: &mut Rng| {
        let (manner, spare, share) = (rng.below(4), rng.one_in(2), rng.pick(&[1, 2, 4, 8, 16, 24]));
        let (area, start) = (Area::any(2, 9, rng), rng.below(arrows));
        let mut place = 0_usize;
        let fewer = maze.keeping(|arrow| {
            place += 1;
            let dropped = match manner {
                0 => (place + start) % arrows <= arrows * share / 32,
                1 => !area.contains(arrow.at),
                _ => rng.below(32) < share,
            };
            !dropped || spare && needed.exits[arrow.state()].has(arrow.exit())
        });
        if rng.one_in(4) { fewer } else { fewer.pruned() }
    };
    (0..if arrows > 4 { allowance(maze).min(199) } else { 0 }).map(|_| one(rng)).collect()
}

/// One turn, sign or line dropped, with what that cuts off and without.
fn drop_one(maze: &Maze, rng: &mut Rng) -> Vec<Maze> {
    let fewer = |gone: Arrow| {
        let without_turn = maze.keeping(|&arrow| arrow != gone);
        let without_sign = maze.keeping(|arrow| arrow.state() != gone.state());
        [without_turn.pruned(), without_turn, without_sign, maze.keeping(|arrow| arrow.at != gone.at)]
    };
    some_of(maze.arrows().collect(), 2, maze, rng).into_iter().flat_map(fewer).collect()
}

/// One arrow led straight to a later state of the route, past all between.
fn shorten_route(maze: &Maze, rng: &mut Rng) -> Vec<Maze> {
    let route = route(maze);
    let pairs = (0..route.len()).flat_map(|to| (0..to.saturating_sub(1)).map(move |from| (from, to)));
    let cuts = pairs.filter(|&(from, to)| route[to].origin() == Some(route[from].at())).collect();
    let cut = |(from, to): (usize, usize)| {
        let (old, new) = (
            Arrow::new(route[from], route[from + 1].heading())?,
            Arrow::new(route[from], route[to].heading())?,
        );
        Some(maze.with_arrows(maze.arrows().map(|arrow| if arrow == old { new } else { arrow })).pruned())
    };
    some_of(cuts, 1, maze, rng).into_iter().filter_map(cut).collect()
}

/// A row or column taken out, and the gap closed from either side.
fn close_up(maze: &Maze, _: &mut Rng) -> Vec<Maze> {
    let closed = |gone: u8, towards: Direction| {
        let (down, across) = towards.delta();
        maze.moved(|at| {
            let beyond = i32::from(if down == 0 { at.column() } else { at.row() }) - i32::from(gone);
            let is_end = at == maze.entrance || at == maze.goal;
            match beyond * (down + across) {
                ..0 => at.step(towards),
                0 => is_end.then_some(at),
                _ => Some(at),
            }
        })
    };
    (1..=SIDE).flat_map(|gone| Direction::ALL.map(|towards| closed(gone, towards))).flatten().collect()
}

/// A shorter or plainer name, and lines, signs and turns in order.
fn respell(maze: &Maze, _: &mut Rng) -> Vec<Maze> {
    let name = &maze.name[..];
    let mut names = vec![PLAIN_NAME.to_vec(), b"B".to_vec(), b"1".to_vec()];
    for at in 0..name.len() {
        let (before, after) = (&name[..at], &name[at + 1..]);
        names.extend([
            before.to_vec(),
            after.to_vec(),
            [before, after].concat(),
            vec![name[at]],
            vec![b'A'; at + 1],
        ]);
        names.extend([b"0", b"1", b"A", b"a"].map(|plain| [before, plain, after].concat()));
    }
    let mut mazes: Vec<Maze> = names.into_iter().map(|name| Maze { name, ..maze.clone() }).collect();
    let mut arrows: Vec<Arrow> = maze.arrows().collect();
    arrows.sort_by_key(|arrow| arrow.at);
    mazes.extend([maze.with_arrows(arrows), Maze { name: name.to_vec(), ..MazePlan::of(maze).plainly() }]);
    mazes
}

/// The whole maze turned, mirrored and moved, or its goal put elsewhere.
fn relocate(maze: &Maze, rng: &mut Rng) -> Vec<Maze> {
    let mut mazes = Vec::new();
    for turned in Symmetry::ALL.map(|symmetry| maze.turned(symmetry)) {
        let [(top, left), (bottom, right)] = turned.extent();
        let room = |least: i8, most: i8| 1 - least..=SIDE as i8 - most;
        let shifts = room(top, bottom).flat_map(|down| room(left, right).map(move |across| (down, across)));
        for shifted in shifts.filter_map(|(down, across)| turned.shifted(down, across)) {
            mazes.push(Maze { name: maze.name.clone(), ..MazePlan::of(&shifted).plainly() });
            mazes.push(shifted);
        }
    }
    let goals = some_of(Intersection::all().collect(), 2, maze, rng);
    mazes.extend(goals.into_iter().map(|goal| Maze { goal, ..maze.clone() }));
    mazes
}
