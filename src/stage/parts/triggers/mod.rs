//! Which triggers there are, and which of them each move of an actor concerns.
//!
//! [`area`] has their shapes, and [`grid`] finds those that are near.

pub(crate) mod area;
pub(crate) mod grid;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use self::area::Area;
use self::grid::Grid;
use crate::internal::{PauseWatch, WeakEntity};
use crate::stage::base::guard::Panicked;
use crate::{Script, Signal};

/// What a trigger has yet to deal with. It says where to look and not what happened, so it stays
/// small and true however long the trigger is paused.
#[derive(Default)]
pub(crate) struct PendingEvents {
    /// The actors to look at, each with the last frame in which it passed right through.
    pub actors: Vec<(WeakEntity, Option<u64>)>,
    /// The press to answer, and who made it.
    pub press: Option<(u64, WeakEntity)>,
}

/// Whom a trigger answers to.
pub(crate) enum By {
    Players,
    #[cfg_attr(not(feature = "data"), expect(dead_code, reason = "only data files use it"))]
    Anyone,
    These(Vec<WeakEntity>),
}

struct RegisteredTrigger {
    area: Area,
    by: By,
    pending: PendingEvents,
    changed: Signal,
    script: PauseWatch,
}

#[derive(Clone, Copy)]
pub(crate) struct ActorSample {
    pub at: [f32; 2],
    pub playable: bool,
    pub is_anyone: bool,
}

impl RegisteredTrigger {
    fn answers_to(&self, actor: WeakEntity, sample: ActorSample) -> bool {
        match &self.by {
            By::Players => sample.playable,
            By::Anyone => sample.is_anyone,
            By::These(actors) => actors.contains(&actor),
        }
    }

    fn tell(&mut self, actor: WeakEntity, passed: Option<u64>) {
        match self.pending.actors.iter_mut().find(|(known, _)| *known == actor) {
            Some(known) => known.1 = passed,
            None => self.pending.actors.push((actor, passed)),
        }
        self.changed.emit(());
    }
}

#[derive(Default)]
pub(crate) struct TriggerSystem {
    entries: BTreeMap<u64, RegisteredTrigger>,
    grid: Grid,
    last_key: u64,
    /// The entries up to this key have been looked at before.
    looked: u64,
    seen: BTreeMap<WeakEntity, ActorSample>,
    frame: u64,
    /// The last press, until a trigger has answered it or the frame ends.
    press: Option<u64>,
    presses: u64,
    script: Option<Script>,
}

pub(crate) type SharedTriggers = Rc<RefCell<TriggerSystem>>;

/// What one look finds of a tracked actor.
pub(crate) struct Observation {
    pub actor: WeakEntity,
    pub sample: Result<ActorSample, Panicked>,
    /// It has not been teleported since the last look.
    pub not_teleported: bool,
}

impl TriggerSystem {
    /// Adds a trigger of the running script, and gives its key.
    pub fn add(&mut self, area: Area, by: By, changed: Signal) -> u64 {
        self.last_key += 1;
        self.grid.insert(self.last_key, area.bounds());
        let trigger = RegisteredTrigger {
            area,
            by,
            pending: PendingEvents::default(),
            changed,
            script: PauseWatch::current(),
        };
        self.entries.insert(self.last_key, trigger);
        self.last_key
    }

    pub fn remove(&mut self, key: u64) {
        if let Some(trigger) = self.entries.remove(&key) {
            self.grid.remove(key, trigger.area.bounds());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn outlines(&self) -> Vec<Vec<[f32; 2]>> {
        self.entries.values().map(|entry| entry.area.outline()).collect()
    }

    pub fn has_script(&self) -> bool {
        self.script.as_ref().is_some_and(Script::is_running)
    }

    pub fn set_script(&mut self, script: Script) {
        self.script = Some(script);
    }

    pub fn take_pending(&mut self, key: u64) -> PendingEvents {
        let trigger = self.entries.get_mut(&key);
        trigger.map(|trigger| std::mem::take(&mut trigger.pending)).unwrap_or_default()
    }

    /// Whether the actor was inside the trigger at the last look.
    pub fn holds(&self, key: u64, actor: WeakEntity) -> bool {
        let found = self.entries.get(&key).zip(self.seen.get(&actor));
        found.is_some_and(|(entry, now)| {
            entry.answers_to(actor, *now) && entry.area.contains(now.at)
        })
    }

    /// The number of the last look.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub fn is_press_open(&self, press: u64) -> bool {
        self.press == Some(press)
    }

    /// Keeps any other trigger from answering the last press.
    pub fn close_press(&mut self) {
        self.press = None;
    }

    pub fn look(&mut self, samples: Vec<Observation>) {
        self.frame += 1;
        self.press = None;
        let has_new = self.looked < self.last_key;
        let mut before = std::mem::take(&mut self.seen);

        for Observation { actor, sample, not_teleported } in samples {
            let then = before.remove(&actor);
            let Ok(now) = sample else {
                // The actor stays where it was last seen, so that it does not seem to leave.
                self.seen.extend(then.map(|then| (actor, then)));
                if has_new && let Some(then) = then {
                    self.follow(actor, Some(then), Some(then), false);
                }
                continue;
            };
            if has_new || then.is_none_or(|then| then.at != now.at || then.playable != now.playable)
            {
                self.follow(actor, then, Some(now), not_teleported);
            }
            self.seen.insert(actor, now);
        }
        for (actor, then) in before {
            self.follow(actor, Some(then), None, false);
        }
        self.looked = self.last_key;
    }

    /// Tells the triggers that a move concerns, in the order that it meets them.
    fn follow(
        &mut self,
        actor: WeakEntity,
        then: Option<ActorSample>,
        now: Option<ActorSample>,
        not_teleported: bool,
    ) {
        let sweep = then.zip(now).filter(|_| not_teleported);
        let mut keys = Vec::new();
        match sweep {
            Some((then, now)) => self.grid.near([then.at, now.at], &mut keys),
            None => {
                for end in then.into_iter().chain(now) {
                    self.grid.near([end.at; 2], &mut keys);
                }
            }
        }
        keys.sort_unstable();
        keys.dedup();
        let meet = |key: u64| {
            let entry = self.entries.get(&key)?;
            let holds =
                |end: ActorSample| entry.answers_to(actor, end) && entry.area.contains(end.at);
            let is_old = key <= self.looked;
            let swept = || {
                let (then, now) =
                    sweep.filter(|(_, now)| is_old && entry.answers_to(actor, *now))?;
                entry.area.entered_at(then.at, now.at)
            };
            match (is_old && then.is_some_and(holds), now.is_some_and(holds)) {
                (true, true) => None,
                (true, false) => Some((-1.0, key, false)),
                (false, true) => Some((swept().unwrap_or(1.0), key, false)),
                (false, false) => Some((swept()?, key, true)),
            }
        };
        let mut met: Vec<_> = keys.into_iter().filter_map(meet).collect();
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, key, passed) in met {
            if let Some(entry) = self.entries.get_mut(&key) {
                entry.tell(actor, passed.then_some(self.frame));
            }
        }
    }

    pub fn offer_press(&mut self, samples: Vec<Observation>) {
        self.presses += 1;
        self.press = Some(self.presses);
        for Observation { actor, sample, .. } in samples {
            let Ok(now) = sample else {
                continue;
            };
            let mut keys = Vec::new();
            self.grid.near([now.at; 2], &mut keys);
            keys.sort_unstable();
            for key in keys {
                if let Some(entry) = self.entries.get_mut(&key)
                    && !entry.script.is_paused()
                    && entry.answers_to(actor, now)
                    && entry.area.contains(now.at)
                    && entry.pending.press.is_none_or(|(press, _)| press != self.presses)
                {
                    entry.pending.press = Some((self.presses, actor));
                    entry.changed.emit(());
                }
            }
        }
    }
}
