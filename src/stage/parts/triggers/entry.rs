//! One trigger, as the trigger system knows it.

use super::area::Area;
use crate::Signal;
use crate::internal::{PauseWatch, WeakEntity};
use crate::stage::values::tile_map::MapKey;

/// Counts up from the oldest trigger.
pub(crate) type TriggerKey = u64;

/// Whom a trigger answers to.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum By {
    Players,
    #[cfg_attr(
        not(any(feature = "data", feature = "save")),
        expect(dead_code, reason = "only data files use it")
    )]
    Anyone,
    These(Vec<WeakEntity>),
}

/// What one look finds of a tracked actor.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ActorSample {
    pub at: [f32; 2],
    pub map: Option<MapKey>,
    pub is_on_screen: bool,
    pub playable: bool,
    pub is_anyone: bool,
}

/// The actor that a trigger moves with.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Anchor {
    pub actor: WeakEntity,
    /// The trigger's area while the actor is at 0, 0.
    pub area: Area,
    /// The actor has a position.
    pub is_there: bool,
}

/// An actor that a trigger should look at.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ActorChange {
    pub actor: WeakEntity,
    /// Whether it was inside at the last look.
    pub is_inside: bool,
    /// It came in by a warp, which is no entering.
    pub is_warped_in: bool,
    /// The look at which it had passed right through.
    pub passed_in: Option<u64>,
}

/// What a trigger has yet to deal with. It says how things stand and not all that happened, so it
/// stays small and true however long the trigger is paused.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct PendingEvents {
    pub actors: Vec<ActorChange>,
    /// The press to answer, and who made it.
    pub press: Option<(u64, WeakEntity)>,
    /// A player whose press would come here.
    pub faced_by: Option<WeakEntity>,
    /// The labels of some triggers, this one among them, that teleport an actor round and round.
    #[cfg_attr(feature = "save", serde(skip))]
    pub bounce: Option<Vec<String>>,
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Entry {
    pub area: Area,
    pub by: By,
    /// With none it is on whichever map is on screen.
    pub map: Option<MapKey>,
    pub anchor: Option<Anchor>,
    /// Its script's name and line, for warnings.
    /// It has a path, so it is not saved. The trigger sets it again as it is replayed.
    #[cfg_attr(feature = "save", serde(skip))]
    pub label: String,
    pub script: PauseWatch,
    pub changed: Signal,
    pub pending: PendingEvents,
}

impl Entry {
    pub fn is_on(&self, map: Option<&MapKey>, is_on_screen: bool) -> bool {
        let is_there = self.anchor.as_ref().is_none_or(|anchor| anchor.is_there);
        is_there && self.map.as_ref().map_or(is_on_screen, |own| Some(own) == map)
    }

    pub fn answers_to(&self, actor: WeakEntity, sample: &ActorSample) -> bool {
        let is_wanted = match &self.by {
            By::Players => sample.playable,
            By::Anyone => sample.is_anyone,
            By::These(actors) => actors.contains(&actor),
        };
        let is_anchor = self.anchor.as_ref().is_some_and(|anchor| anchor.actor == actor);
        is_wanted && !is_anchor && self.is_on(sample.map.as_ref(), sample.is_on_screen)
    }

    pub fn holds(&self, actor: WeakEntity, sample: &ActorSample) -> bool {
        self.answers_to(actor, sample) && self.area.contains(sample.at)
    }

    /// Goes to its anchor's position and map. With no place, it is nowhere.
    pub fn follow_anchor(&mut self, place: Option<([f32; 2], Option<&MapKey>)>) {
        let Some(anchor) = &mut self.anchor else {
            return;
        };
        anchor.is_there = place.is_some();
        if let Some((at, map)) = place {
            self.area = anchor.area.shifted(at);
            self.map = map.cloned();
        }
    }

    pub fn tell(&mut self, change: ActorChange) {
        match self.pending.actors.iter_mut().find(|known| known.actor == change.actor) {
            Some(known) => *known = change,
            None => self.pending.actors.push(change),
        }
        self.changed.emit(());
    }
}
