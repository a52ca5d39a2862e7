//! All the running tweens of a director: how one starts and ends. [`write`](mod@write) puts their
//! values in the world, and [`pause`] holds and resumes them.
//!
//! Two tweens whose fields overlap in part are *layered*. They are written one by one, oldest
//! first. The order of the others does not matter, so they are written a table at a time.

mod pause;
#[cfg(feature = "save")]
mod saving;
mod write;

use std::any::TypeId;

use hecs::{Entity, TypeIdMap};
use slab::Slab;

use super::chunk::{Chunk, ENTITIES_PER_CHUNK};
use super::home::{RESOURCES, WriteContext};
use super::lens::{Lens, Spans, overlap};
use super::outcome::Outcome;
use super::row::{DistanceFn, Row, TweenId};
use super::table::Table;
use super::timing::Timing;
use crate::director::ids::TaskId;
use crate::director::time::Time;
use crate::util::{IndexLists, catch_panic, get_or_grow};

pub(crate) use pause::TaskClock;
#[cfg(feature = "save")]
pub(crate) use saving::{SavedTween, Standing};

/// The only list in [`Tweens::layered`].
const LAYERED: u32 = 0;

#[derive(Clone, Copy, PartialEq)]
enum TweenState {
    Running,
    Suspended {
        elapsed: Time,
    },
    /// It has no row any more, though its future may still be waiting.
    Ended(Outcome),
}

/// What is known about a tween besides its row. It lasts as long as the tween's future.
struct TweenEntry {
    state: TweenState,
    entity: Entity,
    /// `None` if the future has outlived its task.
    task: Option<TaskId>,
    chunk: u32,
    row: u32,
    is_layered: bool,
    speed: Option<f32>,
    /// The last instant at which it was written by itself.
    written_at: u64,
    /// Higher for a tween that started or resumed later.
    sequence: u64,
    /// Its end in its task's time, if that has moved since its future last looked.
    new_end: Option<Time>,
}

/// Tells entries where their rows have moved to.
fn follow_rows(entries: &mut Slab<TweenEntry>) -> impl FnMut(TweenId, usize) {
    |tween, row| entries[tween as usize].row = row as u32
}

/// A tween's row is active exactly if it is running and not layered.
#[derive(Default)]
pub(crate) struct Tweens {
    entries: Slab<TweenEntry>,
    chunks: Vec<Chunk>,
    /// For each type of lens, its chunk for each block of entities.
    chunks_of_lens: TypeIdMap<Vec<Option<u32>>>,
    /// The tweens that have rows, oldest first, by their entity's id.
    by_entity: IndexLists,
    by_task: IndexLists,
    /// The running tweens that are layered.
    layered: IndexLists,
    last_sequence: u64,
    /// The last instant at which all were written.
    all_written_at: u64,
    /// Empty between calls. It is kept so that a steady frame allocates nothing.
    scratch: Vec<(TweenId, Outcome)>,
    /// The panics of lenses and easings, for the executor to report.
    panics: Vec<(Option<TaskId>, String)>,
    /// During a load: the tweens that have been put back.
    #[cfg(feature = "save")]
    restored: Vec<(TweenId, saving::Standing)>,
}

impl Tweens {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub fn any_on(&self, entity: Entity) -> bool {
        self.by_entity.first(entity.id()).is_some()
    }

    /// Whether any tween, running or not, is on a resource.
    #[inline]
    pub fn any_on_resources(&self) -> bool {
        self.by_entity.iter(RESOURCES.id()).any(|id| self.entries[id as usize].entity == RESOURCES)
    }

    #[inline]
    pub fn any_of(&self, task: TaskId) -> bool {
        self.by_task.first(task.index()).is_some()
    }

    #[inline]
    pub fn task_of(&self, id: TweenId) -> Option<TaskId> {
        self.entries[id as usize].task
    }

    #[inline]
    pub fn has_panics(&self) -> bool {
        !self.panics.is_empty()
    }

    pub fn take_panic(&mut self) -> Option<(Option<TaskId>, String)> {
        self.panics.pop()
    }

    /// The id that the next tween to be added will get.
    #[inline]
    pub fn next_id(&self) -> TweenId {
        self.entries.vacant_key() as TweenId
    }

    #[inline]
    fn entry(&mut self, id: TweenId) -> &mut TweenEntry {
        &mut self.entries[id as usize]
    }

    fn timing(&mut self, id: TweenId) -> &mut Timing {
        let entry = &self.entries[id as usize];
        self.chunks[entry.chunk as usize].table.timing(entry.row as usize)
    }

    /// The entity and the component that a tween is on.
    fn target(&self, id: TweenId) -> (Entity, Option<TypeId>) {
        let entry = &self.entries[id as usize];
        (entry.entity, Some(self.chunks[entry.chunk as usize].component()))
    }

    /// Runs a script's code on a tween's row. A panic ends the tween, and is a fault of its script.
    fn call<O>(&mut self, id: TweenId, code: impl FnOnce(&mut dyn Table, usize) -> O) -> Option<O> {
        let entry = &self.entries[id as usize];
        let table = &mut *self.chunks[entry.chunk as usize].table;
        match catch_panic(|| code(table, entry.row as usize)) {
            Ok(output) => Some(output),
            Err(message) => {
                self.panics.push((entry.task, message));
                self.end(id, Outcome::Gone);
                None
            }
        }
    }

    /// Visits the running tweens on a component of an entity, or on all of them, oldest first.
    /// `visit` may end the one that it is given.
    fn for_each_running(
        &mut self,
        entity: Entity,
        component: Option<TypeId>,
        mut visit: impl FnMut(&mut Self, TweenId),
    ) {
        let mut next = self.by_entity.first(entity.id());
        while let Some(id) = next {
            next = self.by_entity.next(id);
            let (own_entity, own_component) = self.target(id);
            let is_wanted =
                own_entity == entity && (component.is_none() || component == own_component);
            if is_wanted && self.entry(id).state == TweenState::Running {
                visit(self, id);
            }
        }
    }

    /// Adds a running tween. The other tweens on its component must have been written.
    pub fn add<L: Lens>(
        &mut self,
        row: Row<L>,
        speed: Option<(f32, DistanceFn<L::Value>)>,
        task: TaskId,
        cx: &mut WriteContext<'_>,
    ) -> TweenId {
        let id = row.tween;
        let has_rivals = self.any_on(row.entity);
        if !self.insert(row, speed, task, !has_rivals, cx.clocks.instant()) {
            self.activate(id, cx);
        }
        id
    }

    /// Adds a tween as suspended, unless it may run and there is a place for it among those that do.
    /// Returns whether it runs.
    #[inline]
    fn insert<L: Lens>(
        &mut self,
        row: Row<L>,
        speed: Option<(f32, DistanceFn<L::Value>)>,
        task: TaskId,
        may_run: bool,
        written_at: u64,
    ) -> bool {
        let Row { tween: id, entity, .. } = row;
        let blocks = self.chunks_of_lens.entry(TypeId::of::<L>()).or_default();
        let block = get_or_grow(blocks, entity.id() / ENTITIES_PER_CHUNK, None);
        let chunk_index = *block.get_or_insert_with(|| {
            self.chunks.push(Chunk::new::<L>());
            self.chunks.len() as u32 - 1
        });
        let chunk = &mut self.chunks[chunk_index as usize];
        let row = chunk.add(row, speed.map(|(_, distance)| distance), may_run);
        let is_active = chunk.active_rows().contains(&row);

        self.last_sequence += 1;
        self.entries.insert(TweenEntry {
            state: if is_active {
                TweenState::Running
            } else {
                TweenState::Suspended { elapsed: 0 }
            },
            entity,
            task: Some(task),
            chunk: chunk_index,
            row: row as u32,
            is_layered: false,
            speed: speed.map(|(speed, _)| speed),
            written_at,
            sequence: self.last_sequence,
            new_end: None,
        });
        self.by_task.push(task.index(), id);
        self.by_entity.push(entity.id(), id);
        is_active
    }

    /// Makes a suspended tween the newest running one. It replaces those that it covers.
    fn activate(&mut self, id: TweenId, cx: &mut WriteContext<'_>) {
        let (entity, component) = self.target(id);
        let mut has_rivals = false;
        self.for_each_running(entity, component, |_, _| has_rivals = true);
        let mut is_layered = self.entry(id).is_layered;
        if has_rivals {
            let Some(own) = self.call(id, |table, row| table.spans(row, cx)) else {
                return;
            };
            self.for_each_running(entity, component, |this, older| {
                let Some(theirs) = this.call(older, |table, row| table.spans(row, cx)) else {
                    return;
                };
                match overlap(&own, &theirs) {
                    0 => {}
                    shared if shared == overlap(&theirs, &theirs) => {
                        this.end(older, Outcome::Replaced)
                    }
                    _ => {
                        is_layered = true;
                        this.set_state(older, TweenState::Running, true);
                    }
                }
            });
        }
        self.last_sequence += 1;
        self.entry(id).sequence = self.last_sequence;
        self.entry(id).written_at = cx.clocks.instant();
        self.set_state(id, TweenState::Running, is_layered);
        self.by_entity.remove(entity.id(), id);
        self.by_entity.push(entity.id(), id);
    }

    #[inline]
    fn compact_chunk_of(&mut self, id: TweenId) {
        let chunk = &mut self.chunks[self.entries[id as usize].chunk as usize];
        chunk.compact(&mut follow_rows(&mut self.entries));
    }

    /// Changes a tween that has a row, and makes that row active or not to match.
    fn set_state(&mut self, id: TweenId, state: TweenState, is_layered: bool) {
        self.compact_chunk_of(id);
        let entry = &mut self.entries[id as usize];
        let is_running = state == TweenState::Running;
        let was_listed = entry.state == TweenState::Running && entry.is_layered;
        entry.state = state;
        entry.is_layered = is_layered;
        match (was_listed, is_running && is_layered) {
            (false, true) => self.layered.push(LAYERED, id),
            (true, false) => self.layered.remove(LAYERED, id),
            _ => {}
        }
        let chunk = &mut self.chunks[entry.chunk as usize];
        let row = entry.row as usize;
        if chunk.active_rows().contains(&row) != (is_running && !is_layered) {
            chunk.toggle_active(row, &mut follow_rows(&mut self.entries));
        }
    }

    /// Takes a tween's row away, unless it has ended already.
    fn end(&mut self, id: TweenId, outcome: Outcome) {
        let entry = self.entry(id);
        match entry.state {
            TweenState::Ended(_) => return,
            TweenState::Running if !entry.is_layered => {}
            // Only an active row can be vacated.
            _ => self.set_state(id, TweenState::Running, false),
        }
        self.compact_chunk_of(id);
        let entry = &mut self.entries[id as usize];
        entry.state = TweenState::Ended(outcome);
        let chunk = &mut self.chunks[entry.chunk as usize];
        if let Err(message) = catch_panic(|| chunk.vacate(entry.row as usize)) {
            self.panics.push((entry.task, message));
        }
        self.by_entity.remove(entry.entity.id(), id);
    }

    pub fn end_running(&mut self, entity: Entity, component: TypeId, outcome: Outcome) {
        self.for_each_running(entity, Some(component), |this, id| this.end(id, outcome));
    }

    /// Ends all but the tweens of resources.
    pub fn leave_world(&mut self, cx: &mut WriteContext<'_>) {
        let in_world = self.entries.iter().filter(|(_, entry)| entry.entity != RESOURCES);
        let all: Vec<_> = in_world.map(|(id, _)| id as TweenId).collect();
        for id in all {
            // The game may keep the entity.
            if !matches!(self.entry(id).state, TweenState::Ended(_)) && self.must_return(id) {
                self.write_before_stopping(id, cx);
                self.return_if_it_must(id, cx);
            }
            self.end(id, Outcome::Gone);
        }
    }

    /// Forgets a tween whose time is up, and leaves exactly its target.
    pub fn finish(&mut self, id: TweenId, cx: &mut WriteContext<'_>) -> Outcome {
        let entity = self.entry(id).entity.id();
        let is_alone =
            self.by_entity.first(entity) == Some(id) && self.by_entity.next(id).is_none();
        if !is_alone {
            self.write_before_stopping(id, cx);
        }
        // That passes over a tween that began in this instant.
        if self.entry(id).state == TweenState::Running {
            self.write_one(id, cx);
        }
        let state = self.entry(id).state;
        self.forget(id);
        if let TweenState::Ended(outcome) = state { outcome } else { Outcome::Done }
    }

    /// Forgets a tween whose future has been dropped, and leaves its value as of now.
    pub fn remove(&mut self, id: TweenId, cx: &mut WriteContext<'_>) {
        self.write_before_stopping(id, cx);
        self.return_if_it_must(id, cx);
        self.forget(id);
    }

    /// Whether a tween that has a row is a punch.
    fn must_return(&self, id: TweenId) -> bool {
        let entry = &self.entries[id as usize];
        self.chunks[entry.chunk as usize].table.must_return(entry.row as usize)
    }

    /// Puts a punch's field back to where it began. Returns whether the tween is a punch.
    fn return_if_it_must(&mut self, id: TweenId, cx: &mut WriteContext<'_>) -> bool {
        let elapsed = match self.entry(id).state {
            TweenState::Running => self.elapsed(id, cx),
            TweenState::Suspended { elapsed } => elapsed,
            TweenState::Ended(_) => return false,
        };
        let must_return = self.must_return(id);
        if must_return {
            self.call(id, |table, row| table.return_to_start(row, elapsed, cx));
        }
        must_return
    }

    /// Replaces the punches that share any of `fields`, even paused ones, so that a new punch
    /// starts from rest. They must have been written.
    pub fn end_punches(
        &mut self,
        entity: Entity,
        component: TypeId,
        fields: &Spans,
        cx: &mut WriteContext<'_>,
    ) {
        let mut on_component: Vec<_> = self.by_entity.iter(entity.id()).collect();
        on_component.retain(|id| self.target(*id) == (entity, Some(component)));
        for id in on_component {
            let theirs = self.call(id, |table, row| table.spans(row, cx));
            if theirs.is_some_and(|theirs| overlap(fields, &theirs) > 0)
                && self.return_if_it_must(id, cx)
            {
                self.end(id, Outcome::Replaced);
            }
        }
    }

    /// Writes a tween as of now, and returns whether it has ended.
    pub fn has_ended(&mut self, id: TweenId, cx: &mut WriteContext<'_>) -> bool {
        self.write_before_stopping(id, cx);
        // Its entity may have gone since it was written in this instant.
        if self.entry(id).state == TweenState::Running
            && self.call(id, |table, row| table.spans(row, cx).is_empty()) == Some(true)
        {
            self.end(id, Outcome::Gone);
        }
        matches!(self.entry(id).state, TweenState::Ended(_))
    }

    #[inline]
    fn forget(&mut self, id: TweenId) {
        self.end(id, Outcome::Done);
        if let Some(task) = self.entries.remove(id as usize).task {
            self.by_task.remove(task.index(), id);
        }
    }
}
