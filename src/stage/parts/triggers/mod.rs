//! Which triggers there are, and which of them each move or press concerns.
//!
//! This file keeps the list of [`entry`]s. [`area`] has their shapes, and [`grid`] finds those that
//! are near. [`watch`] follows the actors, [`press`] hands out presses, and [`bounce`] finds
//! triggers that teleport onto each other.

pub(crate) mod area;
mod bounce;
pub(crate) mod entry;
pub(crate) mod grid;
pub(crate) mod press;
pub(crate) mod watch;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use self::entry::{Entry, PendingEvents, TriggerKey};
use self::grid::{Bounds, Grid};
use self::press::Presses;
use self::watch::Watch;
use crate::Script;
use crate::internal::WeakEntity;
use crate::stage::values::tile_map::MapKey;

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TriggerSystem {
    entries: Entries,
    watch: Watch,
    presses: Presses,
    script: Option<Script>,
}

pub(crate) type SharedTriggers = Rc<RefCell<TriggerSystem>>;

/// The triggers, by key and by place.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Entries {
    by_key: BTreeMap<TriggerKey, Entry>,
    #[cfg_attr(feature = "save", serde(skip))]
    grid: Grid,
    /// Each actor that triggers move with, and their keys.
    anchored: BTreeMap<WeakEntity, BTreeSet<TriggerKey>>,
    last_key: TriggerKey,
}

impl Entries {
    /// Adds the keys of the triggers that may touch a box. They are then in order, each once.
    fn near(&self, bounds: Bounds, keys: &mut Vec<TriggerKey>) {
        self.grid.near(bounds, keys);
        keys.sort_unstable();
        keys.dedup();
    }

    /// Moves the triggers that go with an actor, which may have gone. Returns whether there are any.
    fn follow(&mut self, anchor: WeakEntity, place: Option<([f32; 2], Option<&MapKey>)>) -> bool {
        let Some(keys) = self.anchored.get(&anchor) else {
            return false;
        };
        for key in keys {
            if let Some(entry) = self.by_key.get_mut(key) {
                self.grid.remove(*key, entry.area.bounds());
                entry.follow_anchor(place);
                self.grid.insert(*key, entry.area.bounds());
            }
        }
        true
    }
}

impl TriggerSystem {
    /// `is_timed` says that a script adds it in mid-frame, and not at the host's bidding.
    pub fn add(&mut self, entry: Entry, is_timed: bool) -> TriggerKey {
        let entries = &mut self.entries;
        entries.last_key += 1;
        let key = entries.last_key;
        entries.grid.insert(key, entry.area.bounds());
        if let Some(anchor) = &entry.anchor {
            entries.anchored.entry(anchor.actor).or_default().insert(key);
        }
        entries.by_key.insert(key, entry);
        self.watch.note_change(is_timed);
        key
    }

    pub fn remove(&mut self, key: TriggerKey) {
        let entries = &mut self.entries;
        let Some(entry) = entries.by_key.remove(&key) else {
            return;
        };
        entries.grid.remove(key, entry.area.bounds());
        if let Some(anchor) = entry.anchor
            && let Some(keys) = entries.anchored.get_mut(&anchor.actor)
        {
            keys.remove(&key);
            if keys.is_empty() {
                entries.anchored.remove(&anchor.actor);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.by_key.is_empty()
    }

    /// The outlines of the triggers that are on the map on screen.
    pub fn outlines(&self, current: Option<&MapKey>) -> Vec<Vec<[f32; 2]>> {
        let shown = self.entries.by_key.values().filter(|entry| entry.is_on(current, true));
        shown.map(|entry| entry.area.outline()).collect()
    }

    pub fn has_script(&self) -> bool {
        self.script.as_ref().is_some_and(Script::is_running)
    }

    pub fn set_script(&mut self, script: Script) {
        self.script = Some(script);
        self.watch.forget_actors();
    }

    pub fn take_pending(&mut self, key: TriggerKey) -> PendingEvents {
        let Some(entry) = self.entries.by_key.get_mut(&key) else {
            return PendingEvents::default();
        };
        let mut pending = std::mem::take(&mut entry.pending);
        // A trigger that was paused has missed whoever only passed through meanwhile.
        for change in &mut pending.actors {
            change.passed_in.take_if(|look| *look != self.watch.looks());
        }
        pending
    }
}

impl TriggerSystem {
    pub fn set_label(&mut self, key: TriggerKey, label: String) {
        if let Some(entry) = self.entries.by_key.get_mut(&key) {
            entry.label = label;
        }
    }

    /// After a load: removes the triggers that no script has claimed, and files the others.
    #[cfg(feature = "save")]
    pub fn finish_loading(&mut self) {
        let mut unclaimed = Vec::new();
        for (key, entry) in &self.entries.by_key {
            self.entries.grid.insert(*key, entry.area.bounds());
            unclaimed.extend(entry.label.is_empty().then_some(*key));
        }
        for key in unclaimed {
            self.remove(key);
        }
    }
}
