//! Walking.
//!
//! The verbs here drive a [`walker`], which moves the actor. At each cell its [`navigator`] looks at
//! the [`ground`] and decides the next move. It chooses a route to the [`goal`] by the searches in
//! [`path`], and turns to [`deadlock`] when walkers wait for each other. The [`census`] finds who is
//! near.
//!
//! Solid walkers never overlap because each reserves the ground of a step before it sets off, and
//! none steps on ground that is reserved.

pub(crate) mod census;
mod deadlock;
pub(super) mod goal;
pub(crate) mod ground;
pub(super) mod navigator;
mod path;
pub(super) mod walker;

use std::ops::ControlFlow;

use hecs::Entity;

use self::goal::{Aim, Goal};
use self::ground::{Ground, Point};
use self::navigator::Move;
use self::walker::{GONE, Halt, Walk};
use crate::Outcome;
use crate::internal::{WorldEpoch, recorded_change};
use crate::stage::base::verb::give_up;
use crate::stage::components::walks::Walks;
use crate::stage::values::target::{PointOrActor, WeakPointOrActor};
use crate::stage::view::View;

impl View<'_> {
    /// The points that each walking actor has planned, for a debugging display.
    pub fn routes(&self) -> Vec<Vec<[f32; 2]>> {
        let stage = self.stage();
        let mut all = self.world.query::<(Entity, &Walks)>();
        let on_screen = all.iter().filter(|(actor, _)| {
            stage.whereabouts(self.world, *actor).as_ref() == stage.scenery.current_key()
        });
        on_screen.filter_map(|(_, walks)| Some(walks.all.newest()?.plan.clone())).collect()
    }
}

/// Where the next leg ends, on a walk across and then down over open ground. A solid walker goes a
/// cell at a time, to see anyone who comes on meanwhile.
fn next_in_the_open(ground: &Ground<'_>, to: Point) -> Point {
    let axis = usize::from(ground.here[0] == to[0]);
    let mut next = ground.here;
    next[axis] = to[axis];
    let (left, cell) = (to[axis] - ground.here[axis], ground.cell[axis]);
    let a_cell_on = ground.here[axis] + cell.copysign(left);
    if ground.is_walker_solid() && left.abs() > cell && a_cell_on != ground.here[axis] {
        next[axis] = a_cell_on;
    }
    next
}

/// One step towards a target that may move, round what may change.
async fn find_way(
    walk: &mut Walk,
    target: WeakPointOrActor,
    aim_at: fn(Entity) -> Aim,
) -> Result<ControlFlow<()>, Halt> {
    let target = target.get_in(WorldEpoch::current()).ok_or(GONE)?;
    let (actor, here) = (walk.actor(), walk.here()?);
    let at = target.position().ok_or(GONE)?;
    let aim = match target {
        PointOrActor::Point(_) => Aim::Point,
        PointOrActor::Actor(actor) => aim_at(actor),
    };
    let next = recorded_change("look", &mut walk.navigator, |navigator| {
        Ground::look(actor, here, |ground| {
            if aim == Aim::Point && ground.is_open_as_far_as(at) {
                Next::InTheOpen(next_in_the_open(ground, at))
            } else {
                Next::OnTheGrid(navigator.next_move(ground, Goal { at, aim }))
            }
        })
    });
    match next {
        Next::InTheOpen(next) => {
            walk.navigator.forget_route();
            let bend = [at[0], here[1]];
            walk.plan([bend, at]);
            walk.straight(next, f32::INFINITY).await?;
            // A game's own walk need not end exactly where it was told to.
            if next == at {
                return Ok(ControlFlow::Break(()));
            } else if next == bend && walk.here()? != bend {
                return walk.straight(at, f32::INFINITY).await.map(ControlFlow::Break);
            }
        }
        Next::OnTheGrid(Move::Step(next)) => {
            walk.corner(next).await?;
            let actor = walk.actor();
            walk.navigator.note_step(actor);
            if aim == Aim::Point && next == at && !walk.navigator.is_giving_way() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Next::OnTheGrid(Move::Wait(secs)) => walk.stand(secs).await?,
        Next::OnTheGrid(Move::Arrived) => {
            walk.face(here, at);
            return Ok(ControlFlow::Break(()));
        }
        Next::OnTheGrid(Move::Blocked) => return Err(Halt::Ended(Outcome::Blocked)),
    }
    Ok(ControlFlow::Continue(()))
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
enum Next {
    InTheOpen(Point),
    OnTheGrid(Move),
}

/// `aim_at` says how near to come, if the target is an actor.
pub(super) async fn walk_to(
    actor: Entity,
    verb: &'static str,
    target: PointOrActor,
    aim_at: fn(Entity) -> Aim,
) -> Outcome {
    target.check(verb);
    let target = target.downgrade(WorldEpoch::current());
    Walk::run(actor, verb, async |walk| find_way(walk, target, aim_at).await).await
}

pub(super) async fn walk_path(actor: Entity, verb: &'static str, points: Vec<Point>) -> Outcome {
    let step = async |walk: &mut Walk| {
        let ahead = points.get(walk.progress.reached..).unwrap_or_default();
        if !walk.progress.is_under_way {
            walk.plan(ahead.iter().copied());
        }
        let Some(point) = ahead.first() else {
            return walk.here().map(|_| ControlFlow::Break(()));
        };
        walk.straight(*point, f32::INFINITY).await?;
        walk.progress.reached += 1;
        Ok(ControlFlow::Continue(()))
    };
    Walk::run(actor, verb, step).await
}

/// Walks straight to a point that is worked out as the walk starts.
pub(super) async fn walk_straight(
    actor: Entity,
    verb: &'static str,
    to: impl FnOnce() -> Option<Point>,
) -> Outcome {
    match to() {
        Some(to) => walk_path(actor, verb, vec![to]).await,
        None => give_up(Outcome::Gone).await,
    }
}
