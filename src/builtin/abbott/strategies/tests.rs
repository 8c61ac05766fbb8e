//! The suite reaches every situation that it aims at. These tests solve its mazes and ignore its labels.

use std::fmt::Debug;
use std::sync::LazyLock;

use super::plan::{ByState, MazePlan, State, UNREACHED};
use super::trail::Trail;
use crate::builtin::abbott::Abbott;
use crate::builtin::abbott::maze::Maze;
use crate::builtin::abbott::signs::{Intersection, Turn};
use crate::builtin::common::trial::{self, pairs};
use crate::problem::Direction;

/// A maze and what a search finds in it.
struct Solved {
    maze: Maze,
    plan: MazePlan,
    depths: ByState<u16>,
    /// The state after each step of a shortest route; none if there is no route.
    route: Vec<State>,
}

impl Solved {
    fn new(maze: Maze) -> Self {
        let (plan, route) =
            (MazePlan::of(&maze), maze.solve().map_or(Vec::new(), |route| Trail::along(&route).0));
        Self { depths: plan.depths(), maze, plan, route }
    }

    fn is_solvable(&self) -> bool {
        !self.route.is_empty()
    }

    /// The states that a search meets before the goal, the nearest first.
    fn searched(&self) -> Vec<State> {
        let mut states: Vec<State> =
            State::all().filter(|&state| self.depths[state] < self.depths.nearest(self.plan.goal)).collect();
        states.sort_by_key(|&state| self.depths[state]);
        states
    }

    /// The number of shortest routes to each of those, added up.
    fn partial_routes(&self) -> f64 {
        let mut routes = ByState::filled(0.0);
        routes[self.plan.first] = 1.0;
        let states = self.searched();
        for &state in &states {
            let onward = self.plan.exits[state].members().iter().map(|&exit| state.after(exit));
            onward
                .filter(|&next| self.depths[next] > self.depths[state])
                .for_each(|next| routes[next] += routes[state]);
        }
        states.iter().map(|&state| routes[state]).sum()
    }
}

/// The tests of the suite, under each of two seeds.
static SUITES: LazyLock<[Vec<Vec<Solved>>; 2]> = LazyLock::new(|| {
    [1, u64::MAX].map(|seed| {
        trial::suite(&Abbott, seed)
            .into_iter()
            .map(|test| test.into_iter().map(Solved::new).collect())
            .collect()
    })
});

/// Asserts that under each seed the tests show all of `wanted`.
#[track_caller]
fn assert_tests_show<T: Ord + Debug>(
    wanted: impl IntoIterator<Item = T>,
    shown: impl Fn(&[Solved]) -> Vec<T>,
) {
    trial::assert_suites_show(&*SUITES, wanted, shown);
}

#[track_caller]
fn assert_mazes_show<T: Ord + Debug, S: IntoIterator<Item = T>>(
    wanted: impl IntoIterator<Item = T>,
    shown: impl Fn(&Solved) -> S,
) {
    assert_tests_show(wanted, |test| test.iter().flat_map(&shown).collect());
}

#[test]
fn there_is_a_route_of_every_possible_length() {
    assert_mazes_show(2..=287, |solved| solved.maze.solve().map(|route| route.intersections().len()));
}

#[test]
fn every_step_of_the_grid_and_every_turn_is_on_a_route() {
    let steps = State::all().filter(|state| state.origin().is_some());
    let turns = steps
        .flat_map(|state| pairs([(state.at(), state.heading())], state.legal_exits().members().to_vec()));
    assert_mazes_show(turns, |solved| {
        solved
            .route
            .windows(2)
            .map(|pair| ((pair[0].at(), pair[0].heading()), pair[1].heading()))
            .collect::<Vec<_>>()
    });
}

#[test]
fn every_intersection_is_the_entrance_and_the_goal_of_a_route() {
    assert_mazes_show(Intersection::all(), |solved| solved.is_solvable().then_some(solved.maze.entrance));
    assert_mazes_show(Intersection::all(), |solved| solved.is_solvable().then_some(solved.maze.goal));
}

#[test]
fn routes_pass_through_the_entrance_and_end_at_it_in_every_direction() {
    for ends_there in [false, true] {
        assert_mazes_show(pairs(Direction::ALL, Direction::ALL), |Solved { maze, route, .. }| {
            let back = route.iter().find(|state| state.at() == maze.entrance)?;
            ((maze.goal == maze.entrance) == ends_there).then_some((maze.heading, back.heading()))
        });
    }
    assert_mazes_show(Direction::ALL, |solved| {
        (solved.maze.goal == solved.maze.entrance && !solved.is_solvable()).then_some(solved.maze.heading)
    });
}

#[test]
fn a_search_can_come_back_to_its_first_state_and_meet_a_sign_at_the_entrance() {
    assert_mazes_show(pairs(Direction::ALL, [false, true]), |solved| {
        let leads_back = |state: &State| {
            state.at() == solved.maze.entrance && solved.plan.exits[*state].has(solved.maze.heading)
        };
        solved.searched().iter().any(leads_back).then_some((solved.maze.heading, solved.is_solvable()))
    });
    assert_mazes_show(Direction::ALL, |Solved { maze, plan, route, .. }| {
        let sign = plan.exits[State::new(maze.entrance, maze.heading)];
        (!route.is_empty() && !sign.is_empty() && !sign.has(maze.heading)).then_some(maze.heading)
    });
}

#[test]
fn the_goal_is_one_step_away_and_the_walker_is_stuck_with_signs_and_without() {
    assert_mazes_show(pairs(pairs(Direction::ALL, [0, 1]), [false, true]), |solved| {
        let stops_at_once = solved.route.len() == 1 || solved.plan.exits[solved.plan.first].is_empty();
        stops_at_once.then_some(((solved.maze.heading, solved.route.len()), solved.maze.signposts.is_empty()))
    });
}

#[test]
fn each_side_of_the_goal_is_reached_sooner_than_each_other() {
    let sides = pairs(Direction::ALL, Direction::ALL);
    assert_mazes_show(sides.iter().copied().filter(|(a, b)| a != b), |solved| {
        let depth = |heading| solved.depths[State::new(solved.plan.goal, heading)];
        let is_so = |&(near, far): &_| {
            depth(near) == solved.depths.nearest(solved.plan.goal)
                && depth(near) < depth(far)
                && depth(far) != UNREACHED
        };
        sides.iter().copied().filter(is_so).collect::<Vec<_>>()
    });
}

#[test]
fn mazes_run_from_sparse_to_full_both_solvable_and_not() {
    assert_mazes_show(pairs(0..=8, [false, true]), |solved| {
        Some((solved.maze.arrows().count() / 100, solved.is_solvable()))
    });
    assert_tests_show([200 * 81], |test| {
        vec![test.iter().map(|solved| solved.maze.signposts.len()).sum::<usize>()]
    });
}

#[test]
fn some_frontiers_are_wide_and_some_ties_are_countless() {
    assert_mazes_show([true], |solved| {
        Some(
            solved
                .searched()
                .chunk_by(|&a, &b| solved.depths[a] == solved.depths[b])
                .any(|frontier| frontier.len() >= 99),
        )
    });
    assert_mazes_show([false, true], |solved| {
        (solved.partial_routes() > 1e15).then_some(solved.is_solvable())
    });
}

#[test]
fn the_turn_that_a_route_needs_stands_at_every_place_of_a_full_line() {
    assert_mazes_show(pairs(0..12, Turn::ALL), |Solved { maze, route, .. }| {
        let [first, last] = route[..] else { return None };
        let place = maze
            .arrows()
            .position(|arrow| arrow.heading == first.heading() && arrow.target() == Some(last.at()))?;
        Turn::between(first.heading(), last.heading())
            .filter(|_| maze.signposts.len() == 1 && maze.arrows().count() == 12)
            .map(|turn| (place, turn))
    });
    assert_mazes_show([(true, false), (false, true), (false, false)], |Solved { maze, .. }| {
        let places = || maze.signposts.iter().map(|post| post.at());
        Some((places().is_sorted(), places().rev().is_sorted()))
    });
}

#[test]
fn awkward_names_come_first_in_a_file_and_later() {
    let traits = |Solved { maze: Maze { name, .. }, .. }: &Solved| {
        let traits = [
            name.len() == 20,
            name[0].is_ascii_digit(),
            name.starts_with(b"END"),
            name == b"0",
            name == b"end",
            name.len() == 1,
        ];
        (0..traits.len()).filter(|&i| traits[i]).collect::<Vec<_>>()
    };
    assert_tests_show(0..4, |test| traits(&test[0]));
    assert_tests_show(0..6, |test| test[1..].iter().flat_map(traits).collect());
    assert_tests_show([true], |test| {
        test.windows(2)
            .map(|pair| pair[0].maze.name == pair[1].maze.name && pair[0].maze != pair[1].maze)
            .collect()
    });
}

#[test]
fn each_kind_of_answer_follows_each_other() {
    let kind = |solved: &Solved| match solved.route.len() + 1 {
        1 => "none",
        2 => "one step",
        10 | 20 => "full lines",
        3..10 => "short",
        _ => "long",
    };
    let kinds = ["none", "one step", "full lines", "short", "long"];
    assert_tests_show(pairs(kinds, kinds), |test| {
        test.windows(2).map(|pair| (kind(&pair[0]), kind(&pair[1]))).collect()
    });
}

#[test]
fn signs_left_over_at_any_intersection_would_spoil_the_next_maze() {
    let spoiler = |pair: &[Solved]| {
        let (before, after) = (&pair[0], &pair[1]);
        let (at, mut plan) = (after.plan.first.at(), after.plan.clone());
        State::all_at(at).into_iter().for_each(|state| plan.exits[state] = before.plan.exits[state]);
        let is_bare = after.maze.signposts.iter().all(|post| post.at() != at);
        (is_bare && !after.is_solvable() && plan.depths().nearest(plan.goal) != UNREACHED).then_some(at)
    };
    assert_tests_show(Intersection::all(), |test| test.windows(2).filter_map(spoiler).collect());
}
