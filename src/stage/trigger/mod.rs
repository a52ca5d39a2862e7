//! Areas that start scripts.
//!
//! This file has the options, and [`plan`] runs one trigger. [`system`] is the one script that keeps
//! watch for all of them, with what it [`observe`]s of the world.

mod observe;
mod plan;
pub(crate) mod system;

use hecs::Entity;

use self::plan::{ENTER, EXIT, GivenActor, Handler, INTERACT, Place, TriggerPlan};
use super::actor::ext::ActorExt;
use super::base::verb::{Verb, verb};
use super::parts::triggers::area::Area;
use super::parts::triggers::entry::By;
use super::story::input::lock_input;
use super::values::tile_map::MapKey;
use crate::internal::{WeakEntity, has_tweens};
use crate::{Defer, EntityExt, Hold, defer};

verb! {
    /// An area that starts scripts. It is an action, and watches for as long as it is awaited.
    ///
    /// It tests its actors' positions, without its right and bottom edges, along the way that they
    /// went. So a fast mover that passes right through fires enter and then exit; a
    /// [`place`](super::ActorExt::place) does not sweep. An actor that starts inside enters, and
    /// one that is despawned inside exits. A change of world fires nothing.
    ///
    /// What scripts, tweens and [`physics`](super::physics()) move is tested at each multiple of
    /// 1/60 s on the root clock, so the frame rate changes nothing. What the host moves or brings
    /// on is tested at the frame end.
    ///
    /// The scripts are its branches. While one runs, its event is ignored. A trigger that no actor
    /// is near costs nothing: one script, named `triggers`, keeps watch for all of them.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let hero = world.spawn((Position::new(0.0, 8.0), Playable::new()));
    /// let trap = Trigger::new([32.0, 0.0], [16.0, 16.0]).once().on_enter(|who| async move {
    ///     who.give("bruise", 1);
    /// });
    /// director.spawn(trap);
    /// director.run(&mut world, hero.walk_to([64.0, 8.0])).unwrap();
    /// assert_eq!(world.get::<&Items>(hero).unwrap().count("bruise"), 1);
    /// ```
    Trigger(TriggerPlan) => ()
}

fn bounds(corner: [f32; 2], size: [f32; 2]) -> [[f32; 2]; 2] {
    [corner, [0, 1].map(|i| corner[i] + size[i])]
}

impl Trigger {
    /// A rectangle with this top-left corner, width and height, for the
    /// [`Playable`](super::Playable) actors.
    #[track_caller]
    pub fn new(corner: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self::of(Area::Rectangle(bounds(corner.into(), size.into())))
    }

    /// The ellipse that fills such a rectangle.
    #[track_caller]
    pub fn ellipse(corner: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self::of(Area::Ellipse(bounds(corner.into(), size.into())))
    }

    /// The polygon with these corners, which need not be convex.
    #[track_caller]
    pub fn polygon(corners: impl IntoIterator<Item: Into<[f32; 2]>>) -> Self {
        Self::of(Area::Polygon(corners.into_iter().map(Into::into).collect()))
    }

    /// An actor's own box, which moves with it from map to map. That is the size of its
    /// [`Body`](super::Body), or else of a tile.
    ///
    /// A player who is beside it and faces it can [interact](Self::on_interact) too, unless it is
    /// hidden. While one does face it, any [condition](Self::when) is tested at each frame end, for
    /// [`View::talk_prompt`](super::View::talk_prompt).
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// world.spawn((Position::new(0.0, 0.0), Facing::East, Playable::new()));
    /// let baker = world.spawn((Position::new(16.0, 0.0), Name::new("Baker")));
    /// director.spawn(Trigger::around(baker).on_talk(move |_| baker.say("Still warm!")));
    /// director.tick(&mut world, 0.1);
    /// assert_eq!(View::new(&director, &world).talk_prompt(), Some(baker));
    ///
    /// Stage::of(&mut director).press(Button::Confirm);
    /// director.tick(&mut world, 0.1);
    /// assert_eq!(*world.get::<&Facing>(baker).unwrap(), Facing::West);
    /// ```
    #[track_caller]
    pub fn around(actor: Entity) -> Self {
        Self::at(Place::Around(GivenActor::new(actor), None))
    }

    /// Like [`around`](Self::around), with an area that is measured from the actor's position.
    #[cfg(feature = "data")]
    #[track_caller]
    pub(crate) fn moving_with(actor: Entity, area: Area) -> Self {
        Self::at(Place::Around(GivenActor::new(actor), Some(area)))
    }

    #[track_caller]
    pub(crate) fn of(area: Area) -> Self {
        Self::at(Place::Fixed(area))
    }

    #[track_caller]
    fn at(place: Place) -> Self {
        Self(Verb::new(TriggerPlan {
            place,
            map: None,
            actors: Vec::new(),
            by: By::Players,
            once: false,
            condition: Box::new(|_| true),
            handlers: Default::default(),
        }))
    }

    /// Answers only to actors on the map with this name, and not to those on whichever map is on
    /// screen. One that is [around](Self::around) an actor is always on that actor's map.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// Stage::of(&mut director).add_map("street", TileMap::new("tiles", 16, [9, 9]));
    /// Stage::of(&mut director).add_map("crypt", TileMap::new("tiles", 16, [9, 9]));
    /// world.spawn((Position::new(8.0, 8.0), Playable::new()));
    /// let pit = Trigger::new([0.0, 0.0], [16.0, 16.0]).on_map("crypt");
    /// director.spawn(pit.on_enter(|_| async { set_var("fell", true) }));
    /// director.tick(&mut world, 0.1);
    /// assert!(!Stage::of(&mut director).var("fell").is_true());
    ///
    /// director.spawn(async { change_map("crypt") });
    /// director.tick(&mut world, 0.1);
    /// assert!(Stage::of(&mut director).var("fell").is_true());
    /// ```
    pub fn on_map(self, map: &str) -> Self {
        Self(self.0.with(|plan| plan.map = Some(MapKey::new(map))))
    }

    /// Answers to this actor, and any others given so, instead of the playable ones.
    pub fn by(self, actor: Entity) -> Self {
        Self(self.0.with(|plan| plan.actors.push(GivenActor::new(actor))))
    }

    /// Answers to the playable actors and all that data files bring on.
    #[cfg(feature = "data")]
    pub(crate) fn by_anyone(self) -> Self {
        Self(self.0.with(|plan| plan.by = By::Anyone))
    }

    /// Starts each of its scripts only once, and ends when they all have.
    pub fn once(self) -> Self {
        Self(self.0.with(|plan| plan.once = true))
    }

    /// Starts a script only if this holds for the actor at that moment.
    pub fn when(self, condition: impl FnMut(Entity) -> bool + 'static) -> Self {
        Self(self.0.with(|plan| plan.condition = Box::new(condition)))
    }

    /// The script for an actor that comes in.
    #[track_caller]
    pub fn on_enter<F: IntoFuture + 'static>(
        self,
        script: impl FnMut(Entity) -> F + 'static,
    ) -> Self {
        let handler = Handler::new(script);
        Self(self.0.with(|plan| plan.handlers[ENTER] = handler))
    }

    /// The script for an actor that leaves.
    #[track_caller]
    pub fn on_exit<F: IntoFuture + 'static>(
        self,
        script: impl FnMut(Entity) -> F + 'static,
    ) -> Self {
        let handler = Handler::new(script);
        Self(self.0.with(|plan| plan.handlers[EXIT] = handler))
    }

    /// The script for an actor that is inside when [`Confirm`](super::Button::Confirm) is pressed,
    /// unless input is locked. Of several triggers there, the oldest that can answer does.
    #[track_caller]
    pub fn on_interact<F: IntoFuture + 'static>(
        self,
        script: impl FnMut(Entity) -> F + 'static,
    ) -> Self {
        let handler = Handler::new(script);
        Self(self.0.with(|plan| plan.handlers[INTERACT] = handler))
    }

    /// Like [`on_interact`](Self::on_interact), as a conversation. Input is locked while the script
    /// runs, and the actor that the trigger is [around](Self::around) is taken over and faces the
    /// player.
    #[track_caller]
    pub fn on_talk<F: IntoFuture + 'static>(
        self,
        mut script: impl FnMut(Entity) -> F + 'static,
    ) -> Self {
        let mut anchor = None;
        let trigger = Self(self.0.with(|plan| anchor = plan.anchor()));
        trigger.on_interact(move |player| {
            let talk = script(player);
            let player = WeakEntity::new(player);
            async move {
                let _lock = lock_input();
                let npc = anchor.map(|anchor| anchor.weak().or_dangling());
                let _hold = npc.map(|npc| turn_to_talk(npc, player.or_dangling()));
                talk.await;
            }
        })
    }
}

/// Has an actor stand still and face a player, until the guards are dropped.
pub(crate) fn turn_to_talk(npc: Entity, player: Entity) -> (Defer, Hold) {
    // One that is stopped in mid-stride must not go on sideways.
    let old_facing = has_tweens(npc).then(|| npc.facing());
    let hold = npc.take_over();
    npc.face(player);
    let npc = WeakEntity::new(npc);
    let turn_back = defer(move || {
        if let Some(facing) = old_facing {
            npc.or_dangling().face(facing);
        }
    });
    (turn_back, hold)
}
