//! One walk under way: its claim on the actor, and the straight legs that it is made of.

use std::future::poll_fn;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::task::Poll;

use hecs::Entity;

use super::census::refile;
use super::ground::{Point, bend_between, is_solid};
use super::navigator::Navigator;
use crate::internal::{
    Loop, PauseWatch, Playback, WeakEntity, answer, compacted, effect, recorded,
};
use crate::stage::actor::animator;
use crate::stage::actor::binding::has_position;
use crate::stage::actor::ext::{ActorExt, turn};
use crate::stage::actor::maps::summon;
use crate::stage::actor::pilot::{Pilot, PilotExt};
use crate::stage::base::block::SKIN;
use crate::stage::base::claims::Claim;
use crate::stage::base::pace::{Pace, Timing};
use crate::stage::base::verb::give_up;
use crate::stage::base::warnings::{Need, warn_lacks, warn_no_speed};
use crate::stage::components::animation::PlayingAnimation;
use crate::stage::components::cast::with_default;
use crate::stage::components::tracked::Tracked;
use crate::stage::components::walks::{Activity, Stride, WalkState, Walks};
use crate::stage::screen::map::cell_size_for;
use crate::stage::state::{with_stage, with_stage_unrecorded};
use crate::util::BoxFuture;
use crate::{Distance, EntityExt, Outcome, Stopwatch, Winner, now, select, wait, with_world_stale};

/// Why a walk cannot go on as planned.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Halt {
    Ended(Outcome),
    /// The actor was moved while this script was paused, or it follows and was warped.
    Displaced,
}

pub(crate) const GONE: Halt = Halt::Ended(Outcome::Gone);
const REPLACED: Halt = Halt::Ended(Outcome::Replaced);

/// One walk. Of several for one actor, only the newest takes further steps.
pub(crate) struct Walk {
    actor: WeakEntity,
    verb: &'static str,
    claim: Claim,
    pub navigator: Navigator,
    pub progress: Progress,
}

/// What one step of a walk hands to the next, besides its navigator.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Progress {
    animation: Option<Claim>,
    has_taken_time: bool,
    /// It is false at the start, and after the actor has been displaced.
    pub is_under_way: bool,
    /// How many points of a path have been reached.
    pub reached: usize,
    /// How often in a row a follower has had nothing to do.
    pub idle_looks: u32,
}

impl Walk {
    /// Takes `step` until it breaks. A step in which the actor is displaced is given up.
    pub async fn run(
        actor: Entity,
        verb: &'static str,
        step: impl AsyncFn(&mut Self) -> Result<ControlFlow<()>, Halt>,
    ) -> Outcome {
        let Some(claim) = recorded(verb, || Self::claim(actor, verb)) else {
            return give_up(Outcome::Gone).await;
        };
        let (actor, navigator) = (WeakEntity::new(actor), Navigator::new(claim.clone()));
        let mut walk = Self { actor, verb, claim, navigator, progress: Progress::default() };
        let steps = async move |steps: &Loop| loop {
            steps.next(&mut walk.progress).await;
            match step(&mut walk).await {
                Ok(ControlFlow::Continue(())) => walk.progress.is_under_way = true,
                Ok(ControlFlow::Break(())) => return Ok(Outcome::Done),
                Err(Halt::Displaced) => {
                    walk.navigator = Navigator::new(walk.claim.clone());
                    walk.progress.is_under_way = false;
                }
                Err(Halt::Ended(outcome)) if walk.progress.has_taken_time => return Ok(outcome),
                Err(Halt::Ended(outcome)) => return Err(outcome),
            }
        };
        match compacted(verb, 0, steps).await {
            Ok(outcome) => outcome,
            Err(ended_at_once) => give_up(ended_at_once).await,
        }
    }

    /// Makes this the actor's newest walk. `None` if the actor is gone.
    fn claim(actor: Entity, verb: &str) -> Option<Claim> {
        if !has_position(actor) {
            warn_lacks(actor, verb, Need::Position);
        }
        summon(actor);
        // The host can read the `Pilot` of any actor that has walked.
        with_default(actor, |_: &mut Pilot| ());
        let state = WalkState {
            script: PauseWatch::current(),
            leader: None,
            plan: Vec::new(),
            passed: 0,
            making_room_for: Vec::new(),
            activity: Activity::Standing,
        };
        with_default(actor, |walks: &mut Walks| walks.all.add(state))
    }

    /// After a change of world, it is an entity that does not exist.
    pub fn actor(&self) -> Entity {
        self.actor.or_dangling()
    }

    pub fn here(&self) -> Result<Point, Halt> {
        recorded("here", || self.actor().position().ok_or(GONE))
    }

    /// Lends what this walk tells the others.
    pub fn with_state(&self, change: impl FnOnce(&mut WalkState)) {
        effect(|| {
            self.actor().with(|walks: &mut Walks| walks.all.get_mut(&self.claim).map(change));
        });
    }

    /// Turns towards a point, if the actor can turn at all.
    pub fn face(&self, from: Point, to: Point) {
        effect(|| {
            if let Some(facing) = with_stage(|stage| stage.y_axis).facing(from, to) {
                // An actor with no component for facing still walks.
                turn(self.actor(), facing).ok();
            }
        });
    }

    pub fn plan(&self, points: impl IntoIterator<Item = Point>) {
        effect(|| {
            let from = self.actor().position();
            self.with_state(|walk| {
                walk.plan = from.into_iter().chain(points).collect();
                walk.passed = 0;
            });
        });
    }

    pub fn stop_animation(&mut self) {
        self.progress.animation = None;
    }

    pub fn note_time_taken(&mut self) {
        self.progress.has_taken_time = true;
    }

    fn check_is_newest(&self) -> Result<(), Halt> {
        recorded("is newest", || {
            let is_newest = self.actor().with(|walks: &mut Walks| walks.all.is_newest(&self.claim));
            if is_newest == Some(true) { Ok(()) } else { Err(REPLACED) }
        })
    }

    /// Stands still. As with a leg, placing or moving the actor meanwhile replaces the walk.
    pub async fn stand(&mut self, secs: f64) -> Result<(), Halt> {
        self.check_is_newest()?;
        self.stop_animation();
        let moves =
            |actor: Entity| recorded("moves", || actor.with(|walks: &mut Walks| walks.moves));
        let script = PauseWatch::current();
        let (moves_before, resumes_before) = (moves(self.actor()), script.resumes());
        wait(secs).await;
        self.progress.has_taken_time = true;
        match moves(self.actor()) {
            None => Err(GONE),
            moves if moves == moves_before => Ok(()),
            _ if script.resumes() != resumes_before => Err(Halt::Displaced),
            _ => Err(REPLACED),
        }
    }

    /// Turns and walks in a straight line, at the actor's speed or at `most` if that is less.
    pub async fn straight(&mut self, to: Point, most: f32) -> Result<(), Halt> {
        self.announce(to, most)?;
        self.leg(to, most).await
    }

    /// Walks along one axis and then the other, the shorter first.
    pub async fn corner(&mut self, to: Point) -> Result<(), Halt> {
        let from = self.announce(to, f32::INFINITY)?;
        let bend = bend_between(from, to);
        if bend != from {
            self.leg(bend, f32::INFINITY).await?;
        }
        self.leg(to, f32::INFINITY).await
    }

    fn speed(&self, most: f32) -> f32 {
        let own = self.actor().speed();
        if most < own { most } else { own }
    }

    /// Reserves the ground from here to a point, and wakes any followers. Returns where here is.
    fn announce(&self, to: Point, most: f32) -> Result<Point, Halt> {
        recorded("announce", || {
            let from = self.here()?;
            self.check_is_newest()?;
            if from == to {
                return Ok(from);
            }
            let stride = Stride { from, to, speed: self.speed(most) };
            self.with_state(|walk| walk.activity = Activity::Striding(stride));
            refile(self.actor());
            if let Some(Some(set_off)) =
                self.actor().with(|walks: &mut Walks| walks.set_off.clone())
            {
                set_off.emit(());
            }
            Ok(from)
        })
    }

    async fn leg(&mut self, to: Point, most: f32) -> Result<(), Halt> {
        let actor = self.actor();
        let from = self.here()?;
        self.check_is_newest()?;
        if from == to {
            return Ok(());
        }
        self.face(from, to);
        let speed = self.speed(most);
        if speed == 0.0 {
            warn_no_speed(self.verb);
        }
        if self.progress.animation.is_none() {
            self.progress.animation =
                recorded("play", || animator::play(actor, PlayingAnimation::looping("walk")));
        }
        effect(|| with_world_stale(|world| Tracked::note_turn(world, actor, from)));
        let began = now();
        let watch = Stopwatch::start();
        // A resumed move whose actor is elsewhere wakes its script, and would head straight back.
        let look = || {
            let was_paused =
                watch.elapsed().as_micros() + 1 < now().saturating_sub(began).as_micros();
            if was_paused && is_astray(self.actor(), Stride { from, to, speed }) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        };
        // It looks in every poll, so only its end is recorded. It is the one such wait in a step.
        let displaced =
            poll_fn(|cx| answer(0, cx, |is_replay| if is_replay { Poll::Pending } else { look() }));
        let outcome = match with_stage_unrecorded(|stage| stage.bindings.walker.clone()) {
            Some(walker) => walker(actor, to, speed).await,
            None => match select((straight_to(actor, to, speed), displaced)).await {
                Winner::First(outcome) => outcome,
                Winner::Second(()) => return Err(Halt::Displaced),
            },
        };
        self.progress.has_taken_time |= outcome == Outcome::Done || !watch.elapsed().is_zero();
        if outcome == Outcome::Done { Ok(()) } else { Err(Halt::Ended(outcome)) }
    }
}

/// Whether an actor is too far from a leg to go on with it. A solid one may not leave the ground
/// that it has reserved at all.
fn is_astray(actor: Entity, leg: Stride) -> bool {
    let Some(at) = actor.position() else {
        return false;
    };
    let [width, height] = cell_size_for(actor);
    let allowed = Distance::distance(&leg.from, &leg.to) + width.min(height) / 2.0;
    Distance::distance(&at, &leg.to) > allowed
        || (with_world_stale(|world| is_solid(world, actor)) && !leg.spans(at, SKIN))
}

fn straight_to(actor: Entity, to: Point, speed: f32) -> BoxFuture<'static, Outcome> {
    let timing = Timing { pace: Pace::AtSpeed(speed), playback: Playback::default() };
    with_stage_unrecorded(|stage| Rc::clone(&stage.bindings.position.both)).tween(actor, to, timing)
}
