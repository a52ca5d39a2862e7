//! The table of scripts.

use std::borrow::Cow;
use std::hint::black_box;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::pin::Pin;
use std::sync::{Arc, Weak};

use hecs::{Entity, World};
use smallvec::SmallVec;

use super::chains::Chains;
use super::link::Link;
use super::notes::{Kept, Note, WaitKind};
use super::origins::{Origin, Origins};
use super::relay::SharedRelays;
use super::report::{Place, short_name};
use super::roster::{Roster, room};
use super::status::Status;
use super::stopwatch::SharedDial;
use super::time::Time;
use super::timers::{Due, Timer};
use super::waker::ScriptWaker;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScriptId {
    pub(super) slot: u32,
    generation: NonZeroU32,
}

impl ScriptId {
    #[inline]
    pub(super) fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.slot)
    }

    pub(super) fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { slot: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

/// A line of a data file, and the verb on it.
#[derive(Clone)]
pub(super) struct DataLine {
    pub file: Arc<str>,
    pub line: u32,
    pub verb: Arc<str>,
}

impl DataLine {
    /// Counts no reference that it has already.
    #[inline]
    pub fn set(&mut self, file: &Arc<str>, line: u32, verb: &Arc<str>) {
        self.line = line;
        for (old, new) in [(&mut self.file, file), (&mut self.verb, verb)] {
            if !Arc::ptr_eq(old, new) {
                *old = Arc::clone(new);
            }
        }
    }
}

pub(super) trait Warm: Future<Output = ()> {
    /// Reads a little of it.
    fn warm(&self);
}

pub(super) type Task = Pin<Box<dyn Warm>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Free,
    Live,
    /// It has ended, and its future is still to be dropped.
    Stopped,
}

/// At which frame end a script must be polled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Frame {
    None,
    Any,
    /// Not at that of the tick in which it was last polled.
    Later,
}

/// Every script has one, so it is kept small; see [`Extra`].
pub(super) struct Slot {
    /// `None` while the script is being polled.
    pub task: Option<Task>,
    pub status: Arc<Status>,
    generation: NonZeroU32,
    pub phase: Phase,
    origin: u32,
    /// The first thing that it waits on, unless that is in its [`Extra`]. A timed one ends at `alarm`.
    pub wait_kind: Option<WaitKind>,
    pub wait_place: Option<Place>,
    pub owner: Option<Entity>,

    pub clock: u32,
    /// It is in its clock's list.
    listed: bool,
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
    pub frame: Frame,

    pub steps: u32,
    pub waits: u32,
    /// The low bits of the tick in which it was last polled, which `waits` counts.
    pub tick: u32,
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
    pub waker: Option<ScriptWaker>,
}

impl Slot {
    pub fn extra(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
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

    #[inline]
    pub fn set_time(&mut self, time: Time, clock_time: Time) {
        self.base = if self.paused { time } else { clock_time.wrapping_sub(time) };
    }

    #[inline]
    pub fn disarm(&mut self) {
        self.timer_token = self.timer_token.wrapping_add(1);
    }
}

#[derive(Default)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    free: Vec<u32>,
    origins: Origins,
    by_clock: Chains,
    len: usize,
}

impl Slots {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn origin(&self, slot: &Slot) -> Origin {
        self.origins.get(slot.origin)
    }

    pub fn name<'a>(&self, slot: &'a Slot) -> &'a str {
        let given = slot.extra.as_ref().and_then(|extra| extra.name.as_deref());
        given.unwrap_or_else(|| short_name((self.origin(slot).type_name)()))
    }

    #[inline]
    pub fn insert(&mut self, link: &Arc<Link>, task: Task, origin: Origin) -> ScriptId {
        let index = self.free.pop().unwrap_or_else(|| self.grow(link));
        let slot = &mut self.slots[index as usize];
        if Arc::strong_count(&slot.status) == 1 {
            slot.status.restart();
        } else {
            slot.status = Status::new(link, index);
        }
        slot.task = Some(task);
        slot.generation = slot.generation.saturating_add(1);
        slot.origin = self.origins.key(origin);
        (slot.phase, slot.fresh, slot.paused) = (Phase::Live, true, false);
        (slot.owner, slot.wait_kind, slot.clock, slot.base) = (None, None, 0, 0);
        (slot.alarm, slot.frame, slot.in_frame_list) = (Due::NEVER, Frame::None, false);
        (slot.queued, slot.wake_kept) = (false, false);
        (slot.steps, slot.waits, slot.idle_polls) = (0, 0, 0);
        self.len += 1;
        ScriptId { slot: index, generation: slot.generation }
    }

    /// Adds a free slot.
    fn grow(&mut self, link: &Arc<Link>) -> u32 {
        let index = self.slots.len();
        self.slots.reserve_exact(room(index, self.slots.capacity()));
        self.slots.push(Slot {
            task: None,
            status: Status::new(link, index as u32),
            generation: NonZeroU32::MIN,
            phase: Phase::Free,
            origin: 0,
            wait_kind: None,
            wait_place: None,
            owner: None,
            clock: 0,
            listed: false,
            base: 0,
            paused: false,
            alarm: Due::NEVER,
            timer_token: 0,
            fresh: false,
            queued: false,
            wake_kept: false,
            in_frame_list: false,
            frame: Frame::None,
            steps: 0,
            waits: 0,
            tick: 0,
            idle_polls: 0,
            extra: None,
        });
        index as u32
    }

    /// Frees the slot, and returns the status if a handle still refers to it.
    #[inline]
    pub fn remove(&mut self, id: ScriptId) -> Option<Arc<Status>> {
        self.len -= 1;
        let slot = &mut self.slots[id.slot as usize];
        (slot.phase, slot.extra) = (Phase::Free, None);
        if std::mem::take(&mut slot.listed) {
            self.by_clock.remove(slot.clock, id.slot);
        }
        if slot.generation != NonZeroU32::MAX {
            self.free.push(id.slot);
        }
        (Arc::strong_count(&slot.status) > 1).then(|| Arc::clone(&slot.status))
    }

    #[inline]
    pub fn id_at(&self, slot: u32) -> ScriptId {
        let generation = self.slots[slot as usize].generation;
        ScriptId { slot, generation }
    }

    /// Makes the script the newest on a clock.
    #[inline]
    pub fn set_clock(&mut self, id: ScriptId, clock: u32) {
        let slot = &mut self.slots[id.slot as usize];
        if std::mem::replace(&mut slot.listed, true) {
            self.by_clock.remove(slot.clock, id.slot);
        }
        slot.clock = clock;
        self.by_clock.push(clock, id.slot);
    }

    /// The scripts on a clock, in the order they came to it.
    pub fn on_clock(&self, clock: u32) -> impl Iterator<Item = ScriptId> {
        self.by_clock.iter(clock).map(|slot| self.id_at(slot))
    }

    /// The script that has this status, if it is live.
    pub fn find(&self, status: &Arc<Status>) -> Option<ScriptId> {
        let slot = self.slots.get(status.slot as usize)?;
        let found = slot.phase == Phase::Live && Arc::ptr_eq(&slot.status, status);
        found.then(|| self.id_at(status.slot))
    }

    /// The script, if it is live or still being cleaned up.
    #[inline]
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

    /// How many scripts there have been at once.
    #[inline]
    pub fn peak(&self) -> usize {
        self.slots.len()
    }

    /// Reads a little of these scripts and their entities.
    pub fn warm(&self, scripts: impl Iterator<Item = u32> + Clone, world: &World) {
        let slots = scripts.map(|slot| &self.slots[slot as usize]);
        black_box(
            slots
                .clone()
                .filter(|slot| slot.task.is_some() & slot.owner.is_some() & slot.fresh)
                .count(),
        );
        for slot in slots {
            slot.task.as_ref().inspect(|task| task.warm());
            black_box(slot.owner.is_some_and(|owner| world.contains(owner)));
        }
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
