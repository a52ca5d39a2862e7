//! Walking verbs, and the state that an auto-pilot steers by.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;
use hecs::Entity;

use super::ext::ActorExt;
use super::ext::sealed::IsActor;
use super::walk::goal::Aim;
use super::{animator, follow, walk};
use crate::internal::{WeakEntity, begin_effect, effect, recorded, require_director};
use crate::stage::base::names::{NameMap, folded};
use crate::stage::base::verb::give_up;
use crate::stage::base::warnings::{Need, warn_lacks, warn_once};
use crate::stage::components::cast::with_default;
use crate::stage::screen::map::cell_size_for;
use crate::stage::state::with_stage;
use crate::stage::values::target::{PointOrActor, Target};
use crate::{ActionExt, EntityExt, Outcome, Script, Signal};

const ACTIVE: &str = "active";
const TILES_A_SECOND: f32 = 4.0;

/// The component that holds an actor's speed, target, state and flags. The verbs of [`PilotExt`]
/// add it as needed; the host can read it and change its flags.
#[derive(Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Pilot {
    speed: Option<f32>,
    target: Option<PointOrActor>,
    state: Option<String>,
    flags: NameMap<bool>,
    /// A signal for each flag that scripts wait for. Its listeners end when the actor does.
    awaited: NameMap<Signal>,
    script: Option<Script>,
}

impl Pilot {
    /// Starts at this many pixels a second.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Its pixels a second, if they have been set.
    pub(crate) fn own_speed(&self) -> Option<f32> {
        self.speed
    }

    /// The actor's [pilot](PilotExt::pilot) script, which may have ended.
    pub(crate) fn script(&self) -> Option<&Script> {
        self.script.as_ref()
    }

    #[cfg(feature = "data")]
    pub(crate) fn target(&self) -> Option<PointOrActor> {
        self.target
    }

    /// The flags that have been set and not cleared since, by name.
    #[cfg(feature = "data")]
    pub(crate) fn set_flags(&self) -> impl Iterator<Item = &str> {
        self.flags.sorted().filter(|(_, is_set)| **is_set).map(|(flag, _)| flag)
    }

    /// The state that was last set.
    pub fn state(&self) -> Option<&str> {
        self.state.as_deref()
    }

    /// Whether a flag is set. Only `active` is to begin with.
    pub fn flag(&self, flag: &str) -> bool {
        self.flags.get(flag).copied().unwrap_or_else(|| folded(flag) == ACTIVE)
    }

    /// Sets or clears a flag. While `active` is clear, the actor's [pilot](PilotExt::pilot) is
    /// paused.
    pub fn set_flag(&mut self, flag: &str, on: bool) {
        self.flags.insert(flag, on);
        if folded(flag) == ACTIVE {
            match self.script() {
                Some(script) if on => script.resume(),
                Some(script) => script.pause(),
                None => {}
            }
        }
        if on && let Some(awaited) = self.awaited.remove(flag) {
            awaited.emit(());
        }
    }
}

/// Walking and auto-pilot verbs on [`hecs::Entity`].
///
/// An actor turns as it walks, and loops its `walk` animation. A newer walk, move or
/// [`place`](crate::stage::ActorExt::place) ends an older walk as [`Replaced`](Outcome::Replaced).
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let wall = |c| if c == '#' { Tile::solid(1) } else { Tile::open(0) };
/// Stage::of(&mut director).add_map("yard", TileMap::from_text("yard", 16, ".#.\n...", wall));
/// let hero = world.spawn((Position::new(0.0, 0.0),));
///
/// let script = async move { (hero.walk_to(tile(2, 0)).await, now().as_secs()) };
/// assert_eq!(director.run(&mut world, script), Ok((Outcome::Done, 1)));
/// ```
pub trait PilotExt: IsActor {
    /// Walks four-way round solid tiles, [`Solid`](crate::stage::Solid) actors and
    /// [`Collider`](crate::stage::Collider)s, to a point, or to the tile beside an actor and faces
    /// it. It waits for anyone in the way who is moving, and ends [`Blocked`](Outcome::Blocked) when
    /// there is no way. If only colliders leave it none, it walks through them and warns once. With
    /// no map the ground is open.
    #[track_caller]
    fn walk_to<Kind>(
        self,
        target: impl Target<Kind>,
    ) -> impl FusedFuture<Output = Outcome> + Debug {
        walk::walk_to(self.actor(), "walk_to", target.into_spot(), Aim::Beside)
            .located(Location::caller())
    }

    /// Walks straight from point to point, through anything in the way.
    #[track_caller]
    fn walk_path(
        self,
        points: impl IntoIterator<Item: Into<[f32; 2]>>,
    ) -> impl FusedFuture<Output = Outcome> + Debug {
        walk::walk_path(self.actor(), "walk_path", points.into_iter().map(Into::into).collect())
            .located(Location::caller())
    }

    /// Walks after another actor, finding the way anew as that moves, until it is on the same tile.
    #[track_caller]
    fn chase(self, quarry: Entity) -> impl FusedFuture<Output = Outcome> + Debug {
        walk::walk_to(self.actor(), "chase", PointOrActor::Actor(quarry), Aim::Onto)
            .located(Location::caller())
    }

    /// Keeps one tile behind another actor until this action is dropped or either is gone. While
    /// there is no way, it waits. It is never in its leader's way.
    #[track_caller]
    fn follow(self, leader: Entity) -> impl FusedFuture<Output = Outcome> + Debug {
        follow::follow(self.actor(), leader).located(Location::caller())
    }

    /// Walks this many pixels the way it faces.
    #[track_caller]
    fn walk_forward(self, pixels: f32) -> impl FusedFuture<Output = Outcome> + Debug {
        walk_forward(self.actor(), pixels).located(Location::caller())
    }

    /// Walks straight to where its [target](Self::set_target) is now. With none it warns, and ends
    /// `Gone`.
    #[track_caller]
    fn walk_to_target(self) -> impl FusedFuture<Output = Outcome> + Debug {
        let actor = self.actor();
        let target = move || {
            let Some(target) = with_default(actor, |pilot: &mut Pilot| pilot.target)? else {
                warn_once("`walk_to_target` does nothing with no target; call `set_target` first");
                return None;
            };
            target.check("walk_to_target");
            target.position()
        };
        walk::walk_straight(actor, "walk_to_target", target).located(Location::caller())
    }

    /// Sets the point or actor for [`walk_to_target`](Self::walk_to_target).
    #[track_caller]
    fn set_target<Kind>(self, target: impl Target<Kind>) {
        let Some(_effect) = begin_effect() else {
            return;
        };
        with_default(self.actor(), |pilot: &mut Pilot| pilot.target = Some(target.into_spot()));
    }

    /// Its pixels a second: four tiles unless set.
    #[track_caller]
    fn speed(self) -> f32 {
        require_director();
        recorded("speed", || {
            let own = self.actor().with(|pilot: &mut Pilot| pilot.speed).flatten();
            own.unwrap_or_else(|| TILES_A_SECOND * cell_size_for(self.actor())[0])
        })
    }

    /// Sets its pixels a second, from its next move or straight leg on.
    #[track_caller]
    fn set_speed(self, speed: f32) {
        let Some(_effect) = begin_effect() else {
            return;
        };
        with_default(self.actor(), |pilot: &mut Pilot| pilot.speed = Some(speed));
    }

    /// The state that was last set.
    #[track_caller]
    fn state(self) -> Option<String> {
        self.actor().with(|pilot: &mut Pilot| pilot.state.clone()).flatten()
    }

    /// Sets its state. If its sheet has an animation of that name, that loops in place of `idle`.
    #[track_caller]
    fn set_state(self, state: &str) {
        let Some(_effect) = begin_effect() else {
            return;
        };
        with_default(self.actor(), |pilot: &mut Pilot| pilot.state = Some(state.to_owned()));
        animator::set_state(self.actor(), state);
    }

    /// Whether a flag is set on it. Only `active` is to begin with.
    #[track_caller]
    fn flag(self, flag: &str) -> bool {
        require_director();
        recorded("flag", || {
            with_default(self.actor(), |pilot: &mut Pilot| pilot.flag(flag)).unwrap_or(false)
        })
    }

    /// Sets or clears a flag. While `active` is clear, its [pilot](Self::pilot) is paused.
    #[track_caller]
    fn set_flag(self, flag: &str, on: bool) {
        let Some(_effect) = begin_effect() else {
            return;
        };
        with_default(self.actor(), |pilot: &mut Pilot| pilot.set_flag(flag, on));
        with_stage(|stage| stage.note_change());
    }

    /// Resumes at the instant a flag is set on it, or at once if it is.
    #[track_caller]
    fn wait_for_flag(self, flag: &str) -> impl FusedFuture<Output = Outcome> + Debug {
        wait_for_flag(self.actor(), flag.to_owned()).located(Location::caller())
    }

    /// Starts a script as its auto-pilot, in place of any older one. The script is attached to it,
    /// and has it [taken over](EntityExt::take_over) until it ends.
    #[track_caller]
    fn pilot<T: 'static>(self, script: impl IntoFuture<Output = T> + 'static) -> Script<T> {
        let actor = self.actor();
        let hold = actor.take_over();
        let script = actor.attach(script.finally(move || drop(hold)));
        effect(|| {
            with_default(actor, |pilot: &mut Pilot| {
                if let Some(older) = pilot.script.replace(script.handle()) {
                    older.cancel();
                }
                if !pilot.flag(ACTIVE) {
                    script.pause();
                }
            });
        });
        script
    }
}

impl PilotExt for Entity {}

async fn walk_forward(actor: Entity, pixels: f32) -> Outcome {
    let ahead = || {
        let Some(at) = actor.position() else {
            warn_lacks(actor, "walk_forward", Need::Position);
            return None;
        };
        let step = with_stage(|stage| stage.y_axis).flip(actor.facing().step());
        Some([0, 1].map(|i| at[i] + step[i] * pixels))
    };
    walk::walk_straight(actor, "walk_forward", ahead).await
}

async fn wait_for_flag(actor: Entity, flag: String) -> Outcome {
    let listen = |pilot: &mut Pilot| {
        if pilot.flag(&flag) {
            return None;
        }
        let signal = pilot.awaited.get(&flag).cloned().unwrap_or_default();
        pilot.awaited.insert(&flag, signal.clone());
        Some(signal)
    };
    let mut set = match recorded("flag", || with_default(actor, listen)) {
        Some(Some(signal)) => into_listener(signal),
        Some(None) => return Outcome::Done,
        None => return give_up(Outcome::Gone).await,
    };
    // The signal says that the flag was set, even if it has been cleared again since.
    let actor = WeakEntity::new(actor);
    match set.next().await.and(actor.get()) {
        Some(_) => Outcome::Done,
        None => Outcome::Gone,
    }
}

/// A signal that is kept would never close.
fn into_listener(signal: Signal) -> crate::Listener {
    signal.listen()
}
