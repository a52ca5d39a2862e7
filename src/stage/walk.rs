//! Walking: a route, and the straight legs that it is made of.

use std::collections::BTreeSet;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use hecs::Entity;

use super::actor::ActorExt;
use super::animate::Performance;
use super::cast::{Solid, with_default};
use super::claims::Claim;
use super::facing::Facing;
use super::map::Cell;
use super::path::{Ground, steps_between};
use super::pilot::{Pilot, PilotExt};
use super::spot::Spot;
use super::sprite::Sprite;
use super::state::{Stage, with_stage};
use super::verb::{Boxed, give_up};
use super::view::View;
use crate::{
    Director, Distance, EntityExt, Outcome, Stopwatch, Winner, now, select, wait, with_world_stale,
};

/// How often a follower that has caught up looks again, in seconds.
const FOLLOW_PAUSE: f64 = 0.1;

pub(super) type Walker = Rc<dyn Fn(Entity, [f32; 2], f32) -> Boxed<Outcome>>;

/// Replaces how walking is done, such as by the game's physics.
///
/// The stage still finds the way and turns the actor. For each straight leg it awaits
/// `walk(actor, to, pixels_a_second)`, and any outcome but `Done` ends the walk.
///
/// ```
/// use downstage::stage::{bind_walk, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// bind_walk(&mut director, |frog, to, _| frog.jump_to(to, 8.0, 0.5));
/// let frog = world.spawn((Position::new(0.0, 0.0),));
/// director.run(&mut world, frog.walk_path([[16.0, 0.0], [16.0, 99.0]])).unwrap();
/// assert_eq!(director.clock().now().as_secs(), 1);
/// ```
pub fn bind_walk<F>(director: &mut Director, walk: impl Fn(Entity, [f32; 2], f32) -> F + 'static)
where
    F: IntoFuture<Output = Outcome> + 'static,
{
    let walker = move |actor, to, speed| Box::pin(walk(actor, to, speed).into_future()) as _;
    Stage::of(director).bindings.walker = Some(Rc::new(walker));
}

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
struct Stride {
    actor: Entity,
    claim: Claim,
    animation: Option<Claim>,
    moved: bool,
}

impl Stride {
    async fn run(
        actor: Entity,
        mut walk: impl AsyncFnMut(&mut Self) -> Result<(), Halt>,
    ) -> Outcome {
        let Some(claim) = with_default(actor, |pilot: &mut Pilot| pilot.walks.add(Vec::new()))
        else {
            return give_up(Outcome::Gone).await;
        };
        let mut stride = Self { actor, claim, animation: None, moved: false };
        loop {
            match walk(&mut stride).await {
                Ok(()) => return Outcome::Done,
                Err(Halt::Displaced) => {}
                Err(Halt::Ended(outcome)) if stride.moved => return outcome,
                Err(Halt::Ended(outcome)) => {
                    drop(stride);
                    return give_up(outcome).await;
                }
            }
        }
    }

    fn plan(&self, points: impl IntoIterator<Item = [f32; 2]>) {
        let from = self.actor.position();
        self.actor.with(|pilot: &mut Pilot| {
            pilot
                .walks
                .get_mut(&self.claim)
                .map(|plan| *plan = from.into_iter().chain(points).collect())
        });
    }

    fn here(&self) -> Result<[f32; 2], Halt> {
        self.actor.position().ok_or(GONE)
    }

    /// Turns and walks in a straight line.
    async fn leg(&mut self, to: [f32; 2]) -> Result<(), Halt> {
        let (actor, from) = (self.actor, self.here()?);
        if actor.with(|pilot: &mut Pilot| pilot.walks.is_newest(&self.claim)) != Some(true) {
            return Err(Halt::Ended(Outcome::Replaced));
        }
        if from == to {
            return Ok(());
        }
        actor.face(to);
        if self.animation.is_none() {
            self.animation = actor
                .with(|sprite: &mut Sprite| sprite.performances.add(Performance::looping("walk")));
        }
        let (walker, tile_size) =
            with_stage(|stage| (stage.bindings.walker.clone(), stage.tile_size()));
        let (began, watch) = (now(), Stopwatch::start());
        // A resumed move whose actor is elsewhere wakes its script, and would head straight back.
        let displaced = poll_fn(|_| {
            let was_paused =
                watch.elapsed().as_micros() + 1 < now().saturating_sub(began).as_micros();
            let is_far = |at| {
                Distance::distance(&at, &to) > Distance::distance(&from, &to) + tile_size / 2.0
            };
            if was_paused && actor.position().is_some_and(is_far) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        });
        let outcome = match walker {
            Some(walker) => walker(actor, to, actor.speed()).await,
            None => match select((actor.move_to(to), displaced)).await {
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
    async fn find_way(&mut self, goal: Spot, reach: u64) -> Result<(), Halt> {
        // The squares still to walk, last first, and where the goal was when they were found.
        let (mut route, mut planned_for) = (Vec::new(), None);
        loop {
            let (here, there) = (self.here()?, goal.position().ok_or(GONE)?);
            let (size, has_map) = with_stage(|stage| (stage.tile_size(), stage.map().is_some()));
            let cell = |at: [f32; 2]| at.map(|at| (at / size).round() as i32);
            let occupied: BTreeSet<_> = self.obstacles(goal).into_iter().map(cell).collect();
            if !has_map && occupied.is_empty() && matches!(goal, Spot::Point(_)) {
                self.plan([[there[0], here[1]], there]);
                self.leg([there[0], here[1]]).await?;
                return self.leg(there).await;
            }
            let mut planned = None;
            let next = with_stage(|stage| {
                let ground = Ground { map: stage.map(), occupied: &occupied };
                let usable =
                    |next: &Cell| steps_between(cell(here), *next) <= 2 && ground.is_open(*next);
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
            planned.into_iter().for_each(|route| {
                self.plan(route.into_iter().map(|cell| cell.map(|index| index as f32 * size)))
            });
            match (next, goal) {
                (_, Spot::Point(point)) if route.is_empty() => return self.corner(point).await,
                (Some(next), _) => self.corner(next.map(|index| index as f32 * size)).await?,
                (None, _) => {
                    self.actor.face(there);
                    return Ok(());
                }
            }
        }
    }

    /// Where the other solid actors are.
    fn obstacles(&self, goal: Spot) -> Vec<[f32; 2]> {
        let solids: Vec<_> = with_world_stale(|world| {
            world.query_mut::<Entity>().with::<&Solid>().into_iter().collect()
        });
        let others =
            solids.into_iter().filter(|solid| *solid != self.actor && Spot::Actor(*solid) != goal);
        others.filter_map(ActorExt::position).collect()
    }
}

pub(super) async fn walk_to(actor: Entity, goal: Spot, reach: u64) -> Outcome {
    Stride::run(actor, async |stride| stride.find_way(goal, reach).await).await
}

pub(super) async fn follow(actor: Entity, leader: Entity) -> Outcome {
    let keep_up = async |stride: &mut Stride| {
        loop {
            match stride.find_way(Spot::Actor(leader), 1).await {
                Ok(()) | Err(Halt::Ended(Outcome::Blocked)) => stride.animation = None,
                Err(halt) => return Err(halt),
            }
            wait(FOLLOW_PAUSE).await;
            stride.moved = true;
        }
    };
    Stride::run(actor, keep_up).await
}

pub(super) async fn walk_path(actor: Entity, points: Vec<[f32; 2]>) -> Outcome {
    let mut reached = 0;
    let walk = async |stride: &mut Stride| {
        stride.plan(points[reached..].iter().copied());
        while let Some(point) = points.get(reached) {
            stride.leg(*point).await?;
            reached += 1;
        }
        stride.here().map(drop)
    };
    Stride::run(actor, walk).await
}

/// Walks straight to a point that is worked out as the walk starts.
pub(super) async fn walk_straight(actor: Entity, to: impl FnOnce() -> Option<[f32; 2]>) -> Outcome {
    match to() {
        Some(to) => walk_path(actor, vec![to]).await,
        None => give_up(Outcome::Gone).await,
    }
}

pub(super) async fn walk_forward(actor: Entity, pixels: f32) -> Outcome {
    let ahead = || {
        let (at, step) = (actor.position()?, Facing::step(actor.facing()));
        Some([0, 1].map(|i| at[i] + step[i] * pixels))
    };
    walk_straight(actor, ahead).await
}
