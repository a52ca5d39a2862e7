//! Which trigger a press of Confirm goes to.

use super::entry::{ActorSample, Entry, TriggerKey};
use super::grid::Bounds;
use super::{Entries, TriggerSystem};
use crate::internal::WeakEntity;

/// How far ahead an actor reaches, as a share of its own size.
const REACH: f32 = 0.5;
/// The share of its width on each side that does not count, so that a corner is not enough.
const MARGIN: f32 = 0.2;

/// An actor that may press Confirm.
pub(crate) struct Presser {
    pub actor: WeakEntity,
    pub sample: ActorSample,
    pub size: [f32; 2],
    /// One pixel the way that it faces.
    pub ahead: [f32; 2],
}

impl Presser {
    fn middle(&self) -> [f32; 2] {
        [0, 1].map(|i| self.sample.at[i] + self.size[i] / 2.0)
    }

    /// The box from its middle to a little way in front of it.
    fn reach(&self) -> Bounds {
        let middle = self.middle();
        let [x, y] = [0, 1].map(|i| {
            let (back, front) = match self.ahead[i] {
                0.0 => (MARGIN - 0.5, 0.5 - MARGIN),
                sign => (0.0, sign * (0.5 + REACH)),
            };
            [back.min(front), back.max(front)].map(|share| middle[i] + share * self.size[i])
        });
        [[x[0], y[0]], [x[1], y[1]]]
    }
}

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Presses {
    count: u64,
    /// The last press, until a trigger has answered it or the frame ends.
    open: Option<u64>,
    /// The actor of the trigger that would answer a press now.
    prompt: Option<WeakEntity>,
}

impl Entries {
    /// The triggers that an actor's press could go to, the first choice first: those around the
    /// actors that it faces, nearest first, and then those that it is inside, oldest first.
    fn within_reach(&self, presser: &Presser) -> Vec<TriggerKey> {
        let Presser { actor, sample, .. } = presser;
        let reach = presser.reach();
        let mut keys = Vec::new();
        self.near(reach, &mut keys);
        self.near([sample.at; 2], &mut keys);
        let distance = |entry: &Entry| {
            let [low, high] = entry.area.bounds();
            let is_faced = (0..2).all(|i| low[i] < reach[1][i] && reach[0][i] < high[i]);
            if is_faced && entry.anchor.is_some() {
                let apart = [0, 1].map(|i| (low[i] + high[i]) / 2.0 - presser.middle()[i]);
                return Some(apart[0].abs() + apart[1].abs());
            }
            entry.area.contains(sample.at).then_some(f32::INFINITY)
        };
        let mut found = Vec::new();
        for (key, entry) in keys.iter().filter_map(|key| self.by_key.get_key_value(key)) {
            if !entry.script.is_paused() && entry.answers_to(*actor, sample) {
                found.extend(distance(entry).map(|distance| (distance, *key)));
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, key)| key).collect()
    }
}

impl TriggerSystem {
    /// Wakes the triggers that could answer a press. They run in that order, and the first that
    /// does answer closes the press.
    pub fn offer_press(&mut self, pressers: &[Presser]) {
        self.presses.count += 1;
        let press = self.presses.count;
        self.presses.open = Some(press);
        for presser in pressers {
            for key in self.entries.within_reach(presser) {
                if let Some(entry) = self.entries.by_key.get_mut(&key)
                    && entry.pending.press.is_none_or(|(offered, _)| offered != press)
                {
                    entry.pending.press = Some((press, presser.actor));
                    entry.changed.emit(());
                }
            }
        }
    }

    pub fn is_press_open(&self, press: u64) -> bool {
        self.presses.open == Some(press)
    }

    /// Whether a trigger has answered the press that was made in this tick.
    #[cfg(feature = "data")]
    pub fn has_taken_press(&self) -> bool {
        self.has_script() && self.presses.open.is_none()
    }

    /// Keeps any other trigger from answering the last press.
    pub fn close_press(&mut self) {
        self.presses.open = None;
    }

    /// Whether any trigger is around an actor, and so may want a prompt.
    pub fn has_anchors(&self) -> bool {
        !self.entries.anchored.is_empty()
    }

    /// Asks the triggers around actors whether they would answer a press. Only they can test their
    /// conditions, so each that would calls [`offer_prompt`](Self::offer_prompt).
    pub fn ask_for_prompt(&mut self, pressers: &[Presser]) {
        self.presses.prompt = None;
        for presser in pressers {
            for key in self.entries.within_reach(presser) {
                if let Some(entry) = self.entries.by_key.get_mut(&key)
                    && entry.anchor.is_some()
                {
                    entry.pending.faced_by = Some(presser.actor);
                    entry.changed.emit(());
                }
            }
        }
    }

    /// The middle of the top edge of a trigger around this actor.
    pub fn top_around(&self, actor: WeakEntity) -> Option<[f32; 2]> {
        let mut entries = self.entries.by_key.values();
        let entry =
            entries.find(|entry| entry.anchor.as_ref().is_some_and(|it| it.actor == actor))?;
        let [[left, top], [right, _]] = entry.area.bounds();
        Some([(left + right) / 2.0, top])
    }

    pub fn offer_prompt(&mut self, actor: WeakEntity) {
        self.presses.prompt.get_or_insert(actor);
    }

    pub fn prompt(&self) -> Option<WeakEntity> {
        self.presses.prompt
    }
}
