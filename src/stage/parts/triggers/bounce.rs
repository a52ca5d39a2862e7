//! Finding triggers that teleport an actor onto each other without end.

use std::collections::{BTreeSet, VecDeque};

use super::Entries;
use super::entry::TriggerKey;
use crate::internal::GridStep;

/// A trip there and back may be meant, so it takes this many arrivals in one trigger.
const LAPS: usize = 3;
/// A circle of more triggers than a third of this is not found.
const REMEMBERED: usize = 48;

/// The triggers that an actor has been teleported into, one step after another.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hops {
    keys: VecDeque<TriggerKey>,
    last_step: Option<GridStep>,
    /// This run of hops has had its warning.
    has_warned: bool,
}

impl Hops {
    /// Has the oldest trigger of a circle warn of it.
    pub fn note(&mut self, key: TriggerKey, step: GridStep, entries: &mut Entries) {
        if self.last_step.is_none_or(|last| step.steps_since(last) > 1) {
            *self = Self::default();
        }
        self.last_step = Some(step);
        self.keys.truncate(REMEMBERED);
        self.keys.push_front(key);
        if self.has_warned || self.keys.iter().filter(|other| **other == key).count() < LAPS {
            return;
        }
        self.has_warned = true;
        let last_lap = self.keys.iter().skip(1).take_while(|other| **other != key);
        let circle: BTreeSet<_> = last_lap.chain([&key]).collect();
        let members = circle.iter().filter_map(|key| entries.by_key.get(key));
        let labels = members.map(|entry| entry.label.clone()).collect();
        if let Some(oldest) = circle.first().and_then(|key| entries.by_key.get_mut(key)) {
            oldest.pending.bounce = Some(labels);
            oldest.changed.emit(());
        }
    }
}
