//! Routes of a chosen length, and mazes in which they are the shortest.
//!
//! A trail never takes the same step twice, so with one turn on each of its signs it is the only
//! route. Any end of a trail is a trail too.

use super::plan::{Area, ByState, MazePlan, State};
use crate::builtin::abbott::route::Route;
use crate::builtin::abbott::signs::Intersection;
use crate::builtin::common::{DirectionSet, Rng};
use crate::problem::Direction;

/// The longest route of any maze. A corner as entrance and goal leaves 284 steps among the other
/// intersections, and there is one from it and one to it.
pub const LONGEST_ROUTE: usize = 287;

/// The states after each step of a route, which meets its goal only at the end.
#[derive(Debug, Clone)]
pub struct Trail(pub Vec<State>);

impl Trail {
    /// One of exactly `intersections`, anywhere on the grid.
    pub fn of_length(intersections: usize, rng: &mut Rng) -> Self {
        let steps = intersections - 1;
        rng.until(|rng| {
            // A tour has about 4 steps an intersection. A ramble soon gets stuck, but costs far less.
            let side = (steps / 4).isqrt() + 2;
            if steps > 60 {
                return Self::tour(Area::any(side.min(9), 9, rng), rng).last(steps);
            }
            let area = Area::any(side + steps / 20, 9, rng);
            Self::ramble(area.pick(rng), area, steps, rng).last(steps)
        })
    }

    /// The states of a shortest route.
    pub fn along(route: &Route) -> Self {
        let state = |pair: &[Intersection]| Some(State::new(pair[1], pair[0].direction_to(pair[1])?));
        Self(route.intersections().windows(2).filter_map(state).collect())
    }

    /// Its last `steps`, if it has so many.
    pub fn last(mut self, steps: usize) -> Option<Self> {
        Some(Self(self.0.split_off(self.0.len().checked_sub(steps)?)))
    }

    /// A random one of at most `steps` within `area`, made backwards from `goal`.
    pub fn ramble(goal: Intersection, area: Area, steps: usize, rng: &mut Rng) -> Self {
        let mut taken = ByState::filled(false);
        let mut states = Vec::with_capacity(steps);
        let (mut at, mut ways) = (goal, area.ways_from(goal));
        while let Some(back) = ways.pick(rng.bits() as u32).filter(|_| states.len() < steps) {
            let arrival = State::new(at, back.opposite());
            taken[arrival] = true;
            states.push(arrival);
            at = arrival.after(back).at();
            let fresh =
                |way: Direction| !taken[State::new(at, way.opposite())] & (at.step(way) != Some(goal));
            ways = area.ways_from(at).without(back.opposite()) & DirectionSet::such_that(fresh);
        }
        states.reverse();
        Self(states)
    }

    /// One from a corner of `area` back to it, which most often takes every step between the others.
    ///
    /// Each intersection pairs its arrivals with its exits, which splits the steps into cycles. Where
    /// two cycles meet, swapping their exits makes them one.
    pub fn tour(area: Area, rng: &mut Rng) -> Self {
        let corner = rng.pick(&area.corners());
        let ways = |at: Intersection| {
            area.ways_from(at) & DirectionSet::such_that(|way| at.step(way) != Some(corner))
        };
        let mut exits = ByState::filled(None);
        for at in area.all().filter(|&at| at != corner) {
            let ways = ways(at).members();
            let shift = rng.within(1..=ways.len() - 1);
            for (i, from) in ways.iter().enumerate() {
                exits[State::new(at, from.opposite())] = Some(ways[(i + shift) % ways.len()]);
            }
        }
        join_cycles(&mut exits, area);

        let heading = rng.pick(area.ways_from(corner).members());
        let first = State::new(corner, heading).after(heading);
        let start = first.after(rng.pick(ways(first.at()).members()));
        let mut states = Vec::with_capacity(LONGEST_ROUTE);
        states.push(first);
        states.extend(cycle(&exits, start));
        states.push(State::new(corner, heading.opposite()));
        Self(states)
    }

    /// The maze in which it is the only route.
    pub fn plan(&self) -> MazePlan {
        let mut plan = MazePlan::bare(self.0[0], self.0[self.0.len() - 1].at());
        self.0.windows(2).for_each(|pair| plan.allow(pair[0], pair[1].heading()));
        plan
    }

    /// A maze in which it is a shortest route, among dead ends, ways back and longer ways round.
    ///
    /// Every state gets a rank: its place on the trail, or any. No arrow climbs more than one rank,
    /// so no route can be shorter.
    pub fn plan_among(&self, area: Area, sixteenths: u64, rng: &mut Rng) -> MazePlan {
        let mut plan = self.plan();
        let mut ranks = ByState::filled(0);
        for at in area.all() {
            let roll = rng.bits();
            for (i, state) in State::all_at(at).into_iter().enumerate() {
                ranks[state] = (((roll >> (16 * i) & 0xffff) * self.0.len() as u64) >> 16) as u16;
            }
        }
        State::all_at(plan.goal).into_iter().for_each(|state| ranks[state] = self.0.len() as u16 - 1);
        (0..).zip(&self.0).for_each(|(rank, &state)| ranks[state] = rank);
        plan.scatter(area, sixteenths, rng, |from, to| ranks[to] <= ranks[from] + 1);
        plan
    }

    /// A maze in which it is a shortest route, with few other signs or many.
    pub fn any_plan(&self, rng: &mut Rng) -> MazePlan {
        match rng.pick(&[0, 0, 2, 5, 10, 16]) {
            0 => self.plan(),
            sixteenths => self.plan_among(self.area(), sixteenths, rng),
        }
    }

    /// The least area that holds it.
    fn area(&self) -> Area {
        let stops = self.0.iter().map(|state| state.at()).chain(self.0[0].origin());
        let span = |part: fn(Intersection) -> u8| {
            let (least, most) = stops.clone().map(part).fold((u8::MAX, 0), |(a, b), n| (a.min(n), b.max(n)));
            (usize::from(least), usize::from(most - least + 1))
        };
        let ((top, rows), (left, columns)) = (span(Intersection::row), span(Intersection::column));
        Area::new(top, left, rows, columns)
    }
}

/// The states of the cycle through `start`.
fn cycle(exits: &ByState<Option<Direction>>, start: State) -> impl Iterator<Item = State> {
    std::iter::successors(Some(start), move |&state| {
        exits[state].map(|exit| state.after(exit)).filter(|&next| next != start)
    })
}

fn join_cycles(exits: &mut ByState<Option<Direction>>, area: Area) {
    // Each state's cycle as it was first found, and the cycle that each of those is now part of.
    let mut found = ByState::filled(None);
    let mut joined: Vec<usize> = Vec::new();
    for start in area.all().flat_map(State::all_at) {
        if found[start].is_none() && exits[start].is_some() {
            cycle(exits, start).for_each(|state| found[state] = Some(joined.len() as u8));
            joined.push(joined.len());
        }
    }
    let mut apart = joined.len();
    for states in area.all().map(State::all_at) {
        for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(a, b)| (states[a], states[b])) {
            let Some((of_a, of_b)) = found[a].zip(found[b]) else { continue };
            let (of_a, of_b) = (joined[usize::from(of_a)], joined[usize::from(of_b)]);
            let turns_back =
                |arrival: State, other: State| exits[other] == Some(arrival.heading().opposite());
            if of_a != of_b && !turns_back(a, b) && !turns_back(b, a) {
                (exits[a], exits[b]) = (exits[b], exits[a]);
                joined.iter_mut().filter(|part| **part == of_b).for_each(|part| *part = of_a);
                apart -= 1;
            }
        }
        if apart == 1 {
            return;
        }
    }
}
