//! The table of scripts.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::Waker;

use hecs::Entity;
use smallvec::SmallVec;

use super::link::Link;
use super::notes::{Kept, Note};
use super::relay::SharedRelays;
use super::report::{Place, short_name};
use super::roster::Roster;
use super::status::Status;
use super::stopwatch::SharedDial;
use super::time::Time;
use super::timers::{Due, Timer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScriptId {
    pub(super) slot: u32,
    generation: NonZeroU32,
}

/// A line of a data file, and the verb on it.
#[derive(Clone)]
pub(super) struct DataLine {
    pub file: Arc<str>,
    pub line: u32,
    pub verb: Arc<str>,
}

pub(super) type Task = Pin<Box<dyn Future<Output = ()>>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Free,
    Live,
    /// It has ended, and its future is still to be dropped.
    Stopped,
}

pub(super) struct Slot {
    /// `None` while the script is being polled.
    pub running: Option<(Task, Waker)>,
    pub status: Arc<Status>,
    generation: NonZeroU32,
    pub phase: Phase,
    pub type_name: fn() -> &'static str,
    /// Where it was spawned.
    pub place: Place,
    /// The first thing that it waits on, unless that is in its [`Extra`].
    pub note: Option<Note>,
    pub owner: Option<Entity>,

    pub clock: u32,
    /// While it is paused, its own time. Otherwise its clock's time less its own, wrapping.
    pub base: Time,
    /// Paused by its handle, a hold or its parent. Its clock may be paused besides.
    pub paused: bool,
    /// Its earliest deadline, in its own time.
    pub alarm: Due,
    pub timer_token: u32,

    /// It has not been polled yet.
    pub fresh: bool,
    pub queued: bool,
    /// It was woken while paused.
    pub wake_kept: bool,
    pub in_frame_list: bool,
    /// The low bits of the first tick at whose frame end it must be polled.
    pub frame: Option<u32>,

    pub steps: u32,
    pub waits: u32,
    /// The low bits of the tick that `waits` counts.
    pub waits_tick: u32,
    pub idle_polls: u8,

    pub extra: Option<Box<Extra>>,
}

/// What most scripts do without.
#[derive(Default)]
pub(super) struct Extra {
    pub name: Option<Cow<'static, str>>,
    /// The line of a data file that it is carrying out.
    pub line: Option<DataLine>,
    pub notes: Vec<(Note, Option<DataLine>)>,
    pub memos: Roster<Weak<Kept>>,
    pub parent: Option<ScriptId>,
    pub branches: Roster<ScriptId>,
    pub paused_by_handle: bool,
    pub holds: u32,

    pub relays: Option<SharedRelays>,
    pub dial: Option<SharedDial>,
}

impl Slot {
    pub fn extra(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    pub fn name(&self) -> &str {
        let given = self.extra.as_ref().and_then(|extra| extra.name.as_deref());
        given.unwrap_or_else(|| short_name((self.type_name)()))
    }

    pub fn line(&self) -> Option<&DataLine> {
        self.extra.as_ref()?.line.as_ref()
    }

    pub fn parent(&self) -> Option<ScriptId> {
        self.extra.as_ref()?.parent
    }

    #[inline]
    pub fn relays(&self) -> Option<&SharedRelays> {
        self.extra.as_ref()?.relays.as_ref()
    }

    /// The script's own time when its clock reads `clock_time`.
    #[inline]
    pub fn time(&self, clock_time: Time) -> Time {
        if self.paused { self.base } else { clock_time.wrapping_sub(self.base) }
    }

    pub fn set_paused(&mut self, paused: bool, clock_time: Time) {
        let time = self.time(clock_time);
        self.paused = paused;
        self.set_time(time, clock_time);
    }

    pub fn set_time(&mut self, time: Time, clock_time: Time) {
        self.base = if self.paused { time } else { clock_time.wrapping_sub(time) };
    }

    pub fn disarm(&mut self) {
        self.timer_token = self.timer_token.wrapping_add(1);
    }
}

#[derive(Default)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    /// Each with its waker, if its status can be used again.
    free: Vec<(u32, Option<Waker>)>,
    len: usize,
}

impl Slots {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn insert(
        &mut self,
        link: &Arc<Link>,
        task: Task,
        type_name: fn() -> &'static str,
        place: Place,
    ) -> ScriptId {
        let (index, spare) = self.free.pop().unwrap_or((self.slots.len() as u32, None));
        let old = self.slots.get(index as usize);
        let (status, waker) = match old.zip(spare) {
            Some((old, waker)) => {
                old.status.restart();
                (Arc::clone(&old.status), waker)
            }
            None => {
                let status = Status::new(link, index);
                (Arc::clone(&status), Waker::from(status))
            }
        };
        let slot = Slot {
            running: Some((task, waker)),
            status,
            generation: old.map_or(NonZeroU32::MIN, |old| old.generation.saturating_add(1)),
            phase: Phase::Live,
            type_name,
            place,
            note: None,
            owner: None,
            clock: 0,
            base: 0,
            paused: false,
            alarm: Due::NEVER,
            timer_token: old.map_or(0, |old| old.timer_token),
            fresh: true,
            queued: false,
            wake_kept: false,
            in_frame_list: false,
            frame: None,
            steps: 0,
            waits: 0,
            waits_tick: 0,
            idle_polls: 0,
            extra: None,
        };
        match self.slots.get_mut(index as usize) {
            Some(old) => *old = slot,
            None => self.slots.push(slot),
        }
        self.len += 1;
        self.id_at(index)
    }

    /// Frees the slot, and returns the status if anything still refers to it.
    pub fn remove(&mut self, id: ScriptId, waker: Waker) -> Option<Arc<Status>> {
        self.len -= 1;
        let slot = &mut self.slots[id.slot as usize];
        (slot.phase, slot.extra) = (Phase::Free, None);
        // The slot and the waker account for two.
        let watched = Arc::strong_count(&slot.status) > 2;
        if slot.generation != NonZeroU32::MAX {
            self.free.push((id.slot, (!watched).then_some(waker)));
        }
        watched.then(|| Arc::clone(&slot.status))
    }

    #[inline]
    pub fn id_at(&self, slot: u32) -> ScriptId {
        let generation = self.slots[slot as usize].generation;
        ScriptId { slot, generation }
    }

    /// The script that has this status, if it is live.
    pub fn find(&self, status: &Arc<Status>) -> Option<ScriptId> {
        let slot = self.slots.get(status.slot as usize)?;
        let found = slot.phase == Phase::Live && Arc::ptr_eq(&slot.status, status);
        found.then(|| self.id_at(status.slot))
    }

    /// The script, if it is live or still being cleaned up.
    pub fn get(&self, id: ScriptId) -> Option<&Slot> {
        let slot = self.slots.get(id.slot as usize)?;
        (slot.generation == id.generation && slot.phase != Phase::Free).then_some(slot)
    }

    #[inline]
    pub fn live(&self, id: ScriptId) -> Option<&Slot> {
        let slot = self.slots.get(id.slot as usize)?;
        (slot.generation == id.generation && slot.phase == Phase::Live).then_some(slot)
    }

    #[inline]
    pub fn live_mut(&mut self, id: ScriptId) -> Option<&mut Slot> {
        let slot = self.slots.get_mut(id.slot as usize)?;
        (slot.generation == id.generation && slot.phase == Phase::Live).then_some(slot)
    }

    #[inline]
    pub fn is_armed(&self, timer: &Timer) -> bool {
        self.slots[timer.owner as usize].timer_token == timer.token
    }

    /// `root` and its branches, if live: parents first, and siblings oldest first.
    pub fn family(&self, root: ScriptId) -> SmallVec<[ScriptId; 2]> {
        let mut family = SmallVec::new();
        let (mut next, mut later) = (Some(root), Vec::new());
        while let Some(id) = next {
            if let Some(slot) = self.live(id) {
                family.push(id);
                if let Some(extra) = &slot.extra {
                    later.extend(extra.branches.members.iter().rev());
                }
            }
            next = later.pop();
        }
        family
    }
}

impl Index<ScriptId> for Slots {
    type Output = Slot;

    #[inline]
    fn index(&self, id: ScriptId) -> &Slot {
        &self.slots[id.slot as usize]
    }
}

impl IndexMut<ScriptId> for Slots {
    #[inline]
    fn index_mut(&mut self, id: ScriptId) -> &mut Slot {
        &mut self.slots[id.slot as usize]
    }
}
