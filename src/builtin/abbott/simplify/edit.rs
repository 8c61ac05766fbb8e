//! Changes to a maze that keep its name and the order of what is left, since either may matter.

use crate::builtin::abbott::maze::{Arrow, Maze};
use crate::builtin::abbott::signs::{Intersection, Sign, Signpost, Turn};
use crate::builtin::abbott::strategies::{MazePlan, State, image};
use crate::builtin::common::Symmetry;
use crate::problem::Direction;

impl Arrow {
    /// The arrow that lets a walker in `state` leave by `exit`, unless that would turn back.
    pub(super) fn new(state: State, exit: Direction) -> Option<Self> {
        Some(Self { at: state.at(), heading: state.heading(), turn: Turn::between(state.heading(), exit)? })
    }

    pub(super) fn state(self) -> State {
        State::new(self.at, self.heading)
    }

    pub(super) fn exit(self) -> Direction {
        self.turn.apply(self.heading)
    }
}

impl Maze {
    /// With these arrows in place of its own. Lines, signs and turns stand where they first occur.
    pub(super) fn with_arrows(&self, arrows: impl IntoIterator<Item = Arrow>) -> Self {
        let mut lines = [None; 81];
        let mut signposts = Vec::new();
        arrows.into_iter().for_each(|arrow| {
            let line = *lines[arrow.at.index()].get_or_insert_with(|| {
                signposts.push(Signpost::new(arrow.at, []));
                signposts.len() - 1
            });
            signposts[line].add(Sign::new(arrow.heading, [arrow.turn]));
        });
        Self { name: self.name.clone(), signposts, ..*self }
    }

    pub(super) fn keeping(&self, keep: impl FnMut(&Arrow) -> bool) -> Self {
        self.with_arrows(self.arrows().filter(keep))
    }

    /// With the entrance and goal of `plan`, and those of its own arrows that `keep` passes.
    pub(super) fn between(&self, plan: &MazePlan, keep: impl FnMut(&Arrow) -> bool) -> Self {
        Self {
            entrance: plan.entrance(),
            heading: plan.first.heading(),
            goal: plan.goal,
            ..self.keeping(keep)
        }
    }

    /// Without the arrows that no walker comes to.
    pub(super) fn pruned(&self) -> Self {
        let depths = MazePlan::of(self).depths();
        self.keeping(|arrow| depths.reaches(arrow.state()))
    }

    pub(super) fn turned(&self, symmetry: Symmetry) -> Self {
        let (place, way) = (|at| image(at, symmetry), |direction| symmetry.direction(direction));
        let arrow =
            |arrow: Arrow| Arrow::new(State::new(place(arrow.at), way(arrow.heading)), way(arrow.exit()));
        let turned = self.with_arrows(self.arrows().filter_map(arrow));
        Self { entrance: place(self.entrance), heading: way(self.heading), goal: place(self.goal), ..turned }
    }

    /// With everything at the place that `to` gives, and without the arrows that have none.
    pub(super) fn moved(&self, to: impl Fn(Intersection) -> Option<Intersection>) -> Option<Self> {
        let (entrance, goal) = (to(self.entrance)?, to(self.goal)?);
        let arrows = self.arrows().filter_map(|arrow| Some(Arrow { at: to(arrow.at)?, ..arrow }));
        Some(Self { entrance, goal, ..self.with_arrows(arrows) })
    }

    pub(super) fn shifted(&self, down: i8, across: i8) -> Option<Self> {
        self.moved(|at| {
            Intersection::new(at.row().wrapping_add_signed(down), at.column().wrapping_add_signed(across))
        })
    }

    /// The top left and bottom right of all that it mentions or points at.
    pub(super) fn extent(&self) -> [(i8, i8); 2] {
        let ends = [Some(self.entrance), self.entrance.step(self.heading), Some(self.goal)];
        let places = self.arrows().flat_map(|arrow| [Some(arrow.at), arrow.target()]).chain(ends).flatten();
        places.map(|at| (at.row() as i8, at.column() as i8)).fold(
            [(9, 9), (1, 1)],
            |[least, most], (row, column)| {
                [(least.0.min(row), least.1.min(column)), (most.0.max(row), most.1.max(column))]
            },
        )
    }

    /// As near the top left as it will go.
    pub(super) fn in_corner(&self) -> Option<Self> {
        let [(top, left), _] = self.extent();
        self.shifted(1 - top, 1 - left)
    }
}
