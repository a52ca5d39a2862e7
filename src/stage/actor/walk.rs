//! Walking: a route, and the straight legs that it is made of.

use std::collections::BTreeSet;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use hecs::Entity;

use super::animator;
use super::binding::has_position;
use super::ext::{ActorExt, turn};
use super::path::{Ground, steps_between};
use super::pilot::{Pilot, PilotExt};
use crate::internal::{Playback, WeakEntity, WorldEpoch};
use crate::stage::base::claims::Claim;
use crate::stage::base::pace::{Pace, Timing};
use crate::stage::base::verb::give_up;
use crate::stage::base::warnings::{Need, warn_lacks, warn_no_speed};
use crate::stage::components::animation::PlayingAnimation;
use crate::stage::components::cast::{Solid, with_default};
use crate::stage::state::with_stage;
use crate::stage::values::target::{PointOrActor, WeakPointOrActor};
use crate::stage::values::tile_map::Square;
use crate::stage::view::View;
use crate::util::BoxFuture;
use crate::{Distance, EntityExt, Outcome, Stopwatch, Winner, now, select, wait, with_world_stale};

/// How often a follower that has caught up looks again, in seconds.
const FOLLOW_PAUSE: f64 = 0.1;

impl View<'_> {
    /// The points that each walking actor has planned, for a debugging display.
    pub fn routes(&self) -> Vec<Vec<[f32; 2]>> {
        self.world
            .query::<&Pilot>()
            .iter()
            .filter_map(|pilot| pilot.walks.newest().cloned())
            .collect()
    }
}

/// Why a walk cannot go on as planned.
enum Halt {
    Ended(Outcome),
    /// The actor was moved while this script was paused.
    Displaced,
}

const GONE: Halt = Halt::Ended(Outcome::Gone);

/// One walk. Of several for one actor, only the newest takes further steps.
struct Walk {
    actor: WeakEntity,
    verb: &'static str,
    claim: Claim,
    animation: Option<Claim>,
    moved: bool,
}

impl Walk {
    async fn run(
        actor: Entity,
        verb: &'static str,
        mut steps: impl AsyncFnMut(&mut Self) -> Result<(), Halt>,
    ) -> Outcome {
        if !has_position(actor) {
            warn_lacks(actor, verb, Need::Position);
        }
        super::maps::summon(actor);
        let Some(claim) = with_default(actor, |pilot: &mut Pilot| pilot.walks.add(Vec::new()))
        else {
            return give_up(Outcome::Gone).await;
        };
        let actor = WeakEntity::new(actor);
        let mut walk = Self { actor, verb, claim, animation: None, moved: false };
        loop {
            match steps(&mut walk).await {
                Ok(()) => return Outcome::Done,
                Err(Halt::Displaced) => {}
                Err(Halt::Ended(outcome)) if walk.moved => return outcome,
                Err(Halt::Ended(outcome)) => {
                    drop(walk);
                    return give_up(outcome).await;
                }
            }
        }
    }

    /// After a change of world, it is an entity that does not exist.
    fn actor(&self) -> Entity {
        self.actor.or_dangling()
    }

    /// Turns towards a point, if the actor can turn at all.
    fn face(&self, from: [f32; 2], to: [f32; 2]) {
        if let Some(facing) = with_stage(|stage| stage.y_axis).facing(from, to) {
            // An actor with no component for facing still walks.
            turn(self.actor(), facing).ok();
        }
    }

    fn plan(&self, points: impl IntoIterator<Item = [f32; 2]>) {
        let from = self.actor().position();
        self.actor().with(|pilot: &mut Pilot| {
            if let Some(plan) = pilot.walks.get_mut(&self.claim) {
                *plan = from.into_iter().chain(points).collect();
            }
        });
    }

    fn here(&self) -> Result<[f32; 2], Halt> {
        self.actor().position().ok_or(GONE)
    }

    /// Turns and walks in a straight line.
    async fn leg(&mut self, to: [f32; 2]) -> Result<(), Halt> {
        let actor = self.actor();
        let from = self.here()?;
        if actor.with(|pilot: &mut Pilot| pilot.walks.is_newest(&self.claim)) != Some(true) {
            return Err(Halt::Ended(Outcome::Replaced));
        }
        if from == to {
            return Ok(());
        }
        self.face(from, to);
        if actor.speed() == 0.0 {
            warn_no_speed(self.verb);
        }
        if self.animation.is_none() {
            self.animation = animator::play(actor, PlayingAnimation::looping("walk"));
        }
        let (walker, tile_size) =
            with_stage(|stage| (stage.bindings.walker.clone(), stage.tile_size()));
        let began = now();
        let watch = Stopwatch::start();
        // A resumed move whose actor is elsewhere wakes its script, and would head straight back.
        let displaced = poll_fn(|_| {
            let was_paused =
                watch.elapsed().as_micros() + 1 < now().saturating_sub(began).as_micros();
            let is_far = |at| {
                Distance::distance(&at, &to) > Distance::distance(&from, &to) + tile_size / 2.0
            };
            if was_paused && self.actor().position().is_some_and(is_far) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        });
        let outcome = match walker {
            Some(walker) => walker(actor, to, actor.speed()).await,
            None => match select((straight_to(actor, to), displaced)).await {
                Winner::First(outcome) => outcome,
                Winner::Second(()) => return Err(Halt::Displaced),
            },
        };
        self.moved |= outcome == Outcome::Done || !watch.elapsed().is_zero();
        if outcome == Outcome::Done { Ok(()) } else { Err(Halt::Ended(outcome)) }
    }

    /// Walks along one axis and then the other, the shorter first.
    async fn corner(&mut self, to: [f32; 2]) -> Result<(), Halt> {
        let from = self.here()?;
        let sideways_first = (to[0] - from[0]).abs() < (to[1] - from[1]).abs();
        let bend = if sideways_first { [to[0], from[1]] } else { [from[0], to[1]] };
        if bend != from {
            self.leg(bend).await?;
        }
        self.leg(to).await
    }

    /// Walks to within `reach` squares of a goal that may move, round what may change.
    async fn find_way(&mut self, weak_goal: WeakPointOrActor, reach: u64) -> Result<(), Halt> {
        // The squares still to walk, last first, and where the goal was when they were found.
        let mut route = Vec::new();
        let mut planned_for = None;
        loop {
            let goal = weak_goal.get_in(WorldEpoch::current()).ok_or(GONE)?;
            let here = self.here()?;
            let there = goal.position().ok_or(GONE)?;
            let (size, has_map) = with_stage(|stage| (stage.tile_size(), stage.map().is_some()));
            let cell = |at: [f32; 2]| at.map(|at| (at / size).round() as i32);
            let occupied: BTreeSet<_> = self.obstacles(goal).into_iter().map(cell).collect();
            if !has_map && occupied.is_empty() && matches!(goal, PointOrActor::Point(_)) {
                self.plan([[there[0], here[1]], there]);
                self.leg([there[0], here[1]]).await?;
                return self.leg(there).await;
            }
            let mut planned = None;
            let next = with_stage(|stage| {
                let ground = Ground { map: stage.map(), occupied: &occupied };
                let usable =
                    |next: &Square| steps_between(cell(here), *next) <= 2 && ground.is_open(*next);
                if planned_for != Some(cell(there)) || !route.last().is_none_or(usable) {
                    route = ground
                        .route(cell(here), cell(there), reach)
                        .ok_or(Halt::Ended(Outcome::Blocked))?;
                    planned = Some(route.clone());
                    route.reverse();
                    planned_for = Some(cell(there));
                }
                Ok(route.pop())
            })?;
            if let Some(route) = planned {
                self.plan(route.into_iter().map(|cell| cell.map(|index| index as f32 * size)));
            }
            match (next, goal) {
                (_, PointOrActor::Point(point)) if route.is_empty() => {
                    return self.corner(point).await;
                }
                (Some(next), _) => self.corner(next.map(|index| index as f32 * size)).await?,
                (None, _) => {
                    self.face(here, there);
                    return Ok(());
                }
            }
        }
    }

    /// Where the other solid actors are.
    fn obstacles(&self, goal: PointOrActor) -> Vec<[f32; 2]> {
        let solids: Vec<_> = with_world_stale(|world| {
            world.query_mut::<Entity>().with::<&Solid>().into_iter().collect()
        });
        let others = solids
            .into_iter()
            .filter(|solid| *solid != self.actor() && PointOrActor::Actor(*solid) != goal);
        let position = with_stage(|stage| Rc::clone(&stage.bindings.position));
        others.filter_map(|other| position.get(other)).collect()
    }
}

/// Moves an actor at its own speed.
fn straight_to(actor: Entity, to: [f32; 2]) -> BoxFuture<'static, Outcome> {
    let timing = Timing { pace: Pace::AtSpeed(actor.speed()), playback: Playback::default() };
    with_stage(|stage| stage.bindings.position.both.tween(actor, to, timing))
}

pub(crate) async fn walk_to(
    actor: Entity,
    verb: &'static str,
    goal: PointOrActor,
    reach: u64,
) -> Outcome {
    goal.check(verb);
    let goal = goal.downgrade(WorldEpoch::current());
    Walk::run(actor, verb, async |walk| walk.find_way(goal, reach).await).await
}

pub(crate) async fn follow(actor: Entity, leader: Entity) -> Outcome {
    PointOrActor::Actor(leader).check("follow");
    let leader = WeakPointOrActor::Actor(WeakEntity::new(leader));
    let keep_up = async |walk: &mut Walk| {
        loop {
            match walk.find_way(leader, 1).await {
                Ok(()) | Err(Halt::Ended(Outcome::Blocked)) => walk.animation = None,
                Err(halt) => return Err(halt),
            }
            wait(FOLLOW_PAUSE).await;
            walk.moved = true;
        }
    };
    Walk::run(actor, "follow", keep_up).await
}

pub(crate) async fn walk_path(actor: Entity, verb: &'static str, points: Vec<[f32; 2]>) -> Outcome {
    let mut reached = 0;
    let steps = async |walk: &mut Walk| {
        walk.plan(points[reached..].iter().copied());
        while let Some(point) = points.get(reached) {
            walk.leg(*point).await?;
            reached += 1;
        }
        walk.here().map(drop)
    };
    Walk::run(actor, verb, steps).await
}

/// Walks straight to a point that is worked out as the walk starts.
pub(crate) async fn walk_straight(
    actor: Entity,
    verb: &'static str,
    to: impl FnOnce() -> Option<[f32; 2]>,
) -> Outcome {
    match to() {
        Some(to) => walk_path(actor, verb, vec![to]).await,
        None => give_up(Outcome::Gone).await,
    }
}

pub(crate) async fn walk_forward(actor: Entity, pixels: f32) -> Outcome {
    let ahead = || {
        let Some(at) = actor.position() else {
            warn_lacks(actor, "walk_forward", Need::Position);
            return None;
        };
        let step = with_stage(|stage| stage.y_axis).flip(actor.facing().step());
        Some([0, 1].map(|i| at[i] + step[i] * pixels))
    };
    walk_straight(actor, "walk_forward", ahead).await
}
