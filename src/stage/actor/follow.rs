//! Keeping beside another actor.
//!
//! A follower takes up its slack: how much further than one cell it is from its leader, along its
//! route. It spreads that over the time in which the leader makes more, so it goes at the leader's
//! pace and does not stop and start.

use std::ops::ControlFlow;

use hecs::Entity;

use super::maps::summon;
use super::walk::census::note_move;
use super::walk::goal::{Aim, Goal};
use super::walk::ground::{Ground, Point, bend_between};
use super::walk::navigator::{Move, Navigator};
use super::walk::walker::{GONE, Halt, Walk};
use crate::internal::{WeakEntity, recorded, recorded_change};
use crate::stage::base::block::SKIN;
use crate::stage::components::cast::with_default;
use crate::stage::components::walks::{Activity, Walks};
use crate::stage::state::with_stage;
use crate::stage::values::target::PointOrActor;
use crate::{ActionExt, Distance, EntityExt, Outcome, Signal, with_world_stale};

/// How often a follower looks at a leader that is not on a walk, in seconds.
const LOOK_EVERY: f32 = 1.0 / 30.0;
/// How often it looks while it has no way.
const RETRY_EVERY: f32 = 0.1;
/// It trusts a leader to keep walking for this long, since the leader may be stopped or paused.
const HORIZON: f32 = 0.25;
/// It comes to rest once it has had no slack at more than this many looks in a row.
const LOOKS_BEFORE_REST: u32 = 2;
/// Less slack than this is none, in cells.
const NO_SLACK: f32 = 0.001;

/// The actors that are following this one now, in a fixed order.
pub(crate) fn followers_of(leader: Entity) -> Vec<Entity> {
    let all = |walks: &mut Walks| walks.followers.iter().copied().collect();
    let mut followers: Vec<Entity> = leader.with(all).unwrap_or_default();
    followers.sort_unstable();
    followers.dedup();
    followers.retain(|follower| follower.exists());
    followers
}

/// Tells an actor's walks that it has just been put on another map, or elsewhere on this one, by a
/// warp. A `follow` goes on from there, where a plain `place` would end it.
pub(crate) fn note_warp(actor: Entity) {
    actor.with(|walks: &mut Walks| walks.warps += 1);
    note_move(actor);
}

pub(super) async fn follow(actor: Entity, leader: Entity) -> Outcome {
    PointOrActor::Actor(leader).check("follow");
    let enlist = |walks: &mut Walks| {
        (walks.followers.add(actor), walks.set_off.get_or_insert_default().clone())
    };
    let (_place_in_party, set_off) = recorded("enlist", || with_default(leader, enlist)).unzip();
    let leader = Leader {
        actor: WeakEntity::new(leader),
        set_off: set_off.unwrap_or_else(crate::internal::saved_signal),
    };
    let step = async |walk: &mut Walk| {
        if !walk.progress.is_under_way {
            walk.with_state(|state| state.leader = leader.actor.get());
            walk.progress.idle_looks = 0;
        }
        keep_up(walk, &leader).await.map(ControlFlow::Continue)
    };
    Walk::run(actor, "follow", step).await
}

struct Leader {
    actor: WeakEntity,
    set_off: Signal,
}

/// Where a leader is known to be going, up to a cell ahead.
struct Forecast {
    at: Point,
    /// How soon it will be there, or else how soon it will be looked at again.
    secs: f32,
    /// Whether it is on a walk, and so may move at any moment.
    is_walking: bool,
}

impl Forecast {
    fn of(ground: &Ground<'_>, leader: Entity, there: Point) -> Self {
        let running = leader.with(|walks: &mut Walks| Some(walks.running()?.activity)).flatten();
        let is_walking = running.is_some_and(|activity| activity != Activity::Standing);
        if let Some(Activity::Striding(stride)) = running
            && stride.speed > 0.0
            && stride.spans(there, SKIN)
        {
            let cells = ground.cells_between(there, stride.to);
            let at = towards(ground, there, stride.to, 1.0);
            if cells > NO_SLACK {
                return Self {
                    at,
                    secs: Distance::distance(&there, &at) / stride.speed,
                    is_walking,
                };
            }
        }
        Self { at: there, secs: LOOK_EVERY, is_walking }
    }
}

/// The point that is so many cells from one point towards another, but not beyond it.
fn towards(ground: &Ground<'_>, from: Point, to: Point, cells: f32) -> Point {
    let whole = ground.cells_between(from, to);
    if cells + NO_SLACK >= whole {
        return to;
    }
    let at = [0, 1].map(|i| from[i] + (to[i] - from[i]) * cells / whole);
    // Rounding must not leave a follower a hair off the grid.
    let corner = ground.corner_of(ground.square_at(at));
    if ground.cells_between(at, corner) < NO_SLACK { corner } else { at }
}

/// What a follower does next.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
enum Next {
    Leg {
        to: Point,
        speed: f32,
        /// Whether it ends on the next point of the route.
        ends_step: bool,
    },
    /// A whole step at full speed.
    Step(Point),
    /// A step that is not on the route.
    Aside(Point),
    /// Someone is in the way.
    Wait(f64),
    CaughtUp,
    /// There is no route, or the leader is on another map.
    NoWay,
}

async fn keep_up(walk: &mut Walk, leader: &Leader) -> Result<(), Halt> {
    let warps =
        |walk: &Walk| recorded("warps", || walk.actor().with(|walks: &mut Walks| walks.warps));
    let (actor, here) = (walk.actor(), walk.here()?);
    let ahead = leader.actor.get().ok_or(GONE)?;
    let there = PointOrActor::Actor(ahead).position().ok_or(GONE)?;
    if !are_together(actor, ahead) {
        summon(actor);
    }
    let is_resting = walk.progress.idle_looks > LOOKS_BEFORE_REST;
    let (next, is_leader_walking) = recorded_change("look", &mut walk.navigator, |navigator| {
        if !are_together(actor, ahead) {
            return (Next::NoWay, false);
        }
        Ground::look(actor, here, |ground| {
            let forecast = Forecast::of(ground, ahead, there);
            let next = match decide(ground, navigator, ahead, &forecast) {
                Next::CaughtUp if is_resting && !forecast.is_walking => {
                    step_aside(ground, ahead, there)
                }
                next => next,
            };
            (next, forecast.is_walking)
        })
    });

    let warps_before = warps(walk);
    let idle_looks = &mut walk.progress.idle_looks;
    *idle_looks = if matches!(next, Next::CaughtUp) { idle_looks.saturating_add(1) } else { 0 };
    let result = match next {
        Next::Leg { to, speed, .. } => walk.straight(to, speed).await,
        Next::Step(to) | Next::Aside(to) => walk.corner(to).await,
        Next::Wait(secs) => walk.stand(secs).await,
        Next::CaughtUp => {
            if walk.progress.idle_looks > LOOKS_BEFORE_REST {
                walk.stop_animation();
                walk.face(here, there);
            }
            idle(walk, leader, is_leader_walking.then_some(ahead), LOOK_EVERY).await;
            Ok(())
        }
        Next::NoWay => {
            walk.stop_animation();
            idle(walk, leader, None, RETRY_EVERY).await;
            Ok(())
        }
    };
    if warps(walk) != warps_before {
        return Err(Halt::Displaced);
    }
    result?;
    if matches!(next, Next::Step(_) | Next::Leg { ends_step: true, .. }) {
        let actor = walk.actor();
        walk.navigator.note_step(actor);
    } else if matches!(next, Next::Aside(_)) {
        walk.navigator.forget_route();
    }
    Ok(())
}

/// Stands until the leader sets off, or for at most `secs`. Other walkers wait for a follower only
/// while it is `behind` a leader that is on a walk.
async fn idle(walk: &mut Walk, leader: &Leader, behind: Option<Entity>, secs: f32) {
    let activity = match behind {
        Some(_) => Activity::Waiting { behind, retreat_cost: None },
        None => Activity::Standing,
    };
    walk.with_state(|state| state.activity = activity);
    leader.set_off.next().timeout(secs).await;
    walk.note_time_taken();
}

fn are_together(a: Entity, b: Entity) -> bool {
    with_stage(|stage| {
        with_world_stale(|world| stage.whereabouts(world, a) == stage.whereabouts(world, b))
    })
}

fn decide(ground: &Ground<'_>, navigator: &mut Navigator, leader: Entity, soon: &Forecast) -> Next {
    let is_near = ground.cells_between(ground.here, soon.at) <= 1.0 + NO_SLACK;
    if is_near && !navigator.is_giving_way() {
        return Next::CaughtUp;
    }
    let leaders_cell = ground.corner_of(ground.square_at(soon.at));
    let waypoint = match navigator.next_move(ground, Goal { at: soon.at, aim: Aim::Follow(leader) })
    {
        Move::Step(to) if navigator.is_giving_way() || ground.has_own_walk() => {
            return Next::Step(to);
        }
        Move::Step(to) => to,
        // The leader may be on the far side of its cell.
        Move::Arrived if !ground.has_own_walk() && ground.can_step(leaders_cell, leader) => {
            leaders_cell
        }
        Move::Arrived => return Next::CaughtUp,
        Move::Wait(secs) => return Next::Wait(secs),
        Move::Blocked => return Next::NoWay,
    };
    let slack = slack(ground, navigator.route(), soon.at);
    if slack <= NO_SLACK {
        return Next::CaughtUp;
    }
    let bend = bend_between(ground.here, waypoint);
    let end = if bend == ground.here { waypoint } else { bend };
    let to = towards(ground, ground.here, end, slack * (HORIZON / soon.secs).min(1.0));
    let cell = ground.cell[usize::from(to[0] == ground.here[0])];
    let ends_step = navigator.route().last() == Some(&to);
    if to == ground.here && !ends_step {
        return Next::CaughtUp;
    }
    Next::Leg { to, speed: slack * cell / soon.secs, ends_step }
}

/// How much more than one cell it is to the leader, by a route that is given last point first.
fn slack(ground: &Ground<'_>, route: &[Point], leader: Point) -> f32 {
    let leaders_cell = ground.corner_of(ground.square_at(leader));
    let beside = route.first().copied();
    let on_route = route
        .last()
        .map_or(0.0, |next| ground.cells_between(ground.here, *next) + (route.len() - 1) as f32);
    let last_leg = ground.cells_between(beside.unwrap_or(ground.here), leaders_cell);
    // Of the leader's offset from its cell, only the part along the last leg makes it further.
    let from = beside.unwrap_or(ground.here);
    let along = [0, 1].map(|i| (leaders_cell[i] - from[i]) / ground.cell[i]);
    let axis = usize::from(along[1].abs() > along[0].abs());
    let offset = (leader[axis] - leaders_cell[axis]) / ground.cell[axis] * along[axis].signum();
    on_route + last_leg + offset - 1.0
}

/// Takes a solid follower off a leader that has come to rest on top of it.
fn step_aside(ground: &Ground<'_>, leader: Entity, there: Point) -> Next {
    if !ground.is_walker_solid() || ground.cells_between(ground.here, there) >= 0.5 {
        return Next::CaughtUp;
    }
    let [x, y] = ground.square_at(ground.here);
    let around = [[-1, 0], [1, 0], [0, -1], [0, 1]]
        .map(|[across, down]| ground.corner_of([x.saturating_add(across), y.saturating_add(down)]));
    let is_free =
        |to: &Point| ground.cells_between(*to, there) >= 0.5 && ground.can_step(*to, leader);
    around.into_iter().find(is_free).map_or(Next::CaughtUp, Next::Aside)
}
