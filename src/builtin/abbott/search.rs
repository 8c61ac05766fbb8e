//! The breadth-first search over (intersection, direction of arrival).

use super::maze::Maze;
use super::route::Route;
use super::sign_table::{STATES, SignTable, state};
use super::signs::{Intersection, Turn};
use crate::problem::Direction;

/// The state after a step off the grid. It counts as seen from the start.
const NOWHERE: u16 = STATES as u16;

/// The state that each turn leads to from each state.
static NEXT: [[u16; 3]; STATES] = {
    let mut next = [[NOWHERE; 3]; STATES];
    let mut i = 0;
    while i < STATES * 3 {
        let (from, turn) = (i / 3, i % 3);
        let heading = Turn::ALL[turn].apply(Direction::ALL[from % 4]);
        if let Some(to) = Intersection::from_index(from / 4).step(heading) {
            next[from][turn] = state(to, heading) as u16;
        }
        i += 1;
    }
    next
};

impl Maze {
    /// A shortest route, if there is any. Among equally short ones it is the first that a
    /// breadth-first search finds when it tries turns in the order F, L, R.
    pub fn solve(&self) -> Option<Route> {
        let mut stops = Vec::new();
        self.search(|stop| stops.push(stop));
        (!stops.is_empty()).then_some(Route { stops })
    }

    /// Calls `visit` with each intersection of the route that `solve` gives, or never if there is none.
    pub(super) fn search(&self, mut visit: impl FnMut(Intersection)) {
        let Some(first) = self.entrance.step(self.heading) else { return };
        let allowed = SignTable::of(self).allowed;
        let mut seen = [false; STATES + 1];
        // Each entry is a state and the place in the queue of the state before it.
        let mut queue = [(0_u16, 0_u16); STATES + 1];
        queue[0].0 = state(first, self.heading) as u16;
        seen[usize::from(queue[0].0)] = true;
        seen[usize::from(NOWHERE)] = true;

        let (mut front, mut back) = (0, 1);
        while usize::from(queue[front].0) / 4 != self.goal.index() {
            let from = usize::from(queue[front].0);
            // Signs are as good as random, so a branch on them would be mispredicted half the time.
            for (turn, &to) in NEXT[from].iter().enumerate() {
                let open = allowed[from] >> turn & 1 == 1;
                queue[back] = (to, front as u16);
                back += usize::from(open & !seen[usize::from(to)]);
                seen[usize::from(to)] |= open;
            }
            front += 1;
            if front == back {
                return;
            }
        }

        let mut path = [0; STATES];
        let mut len = 0;
        loop {
            let (state, before) = queue[front];
            path[len] = state;
            len += 1;
            if front == 0 {
                break;
            }
            front = usize::from(before);
        }
        visit(self.entrance);
        path[..len].iter().rev().for_each(|&state| visit(Intersection::from_index(usize::from(state) / 4)));
    }
}
