//! Which tweens write, when, and in what order.

use std::any::{Any, TypeId};
use std::hint::black_box;

use hecs::{Entity, TypeIdMap};
use slab::Slab;

use super::lens::{Lens, overlap};
use super::shelf::{BLOCK, Shelf};
use super::table::{DistanceFn, Found, Row, Rows, Table};
use super::{At, Outcome, TweenId};
use crate::director::chains::{Chains, grown};
use crate::director::report::shielded;
use crate::director::slots::ScriptId;
use crate::director::time::Time;

/// The one list in `Tweens::layered`.
const LAYERED: u32 = 0;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Running,
    Suspended {
        elapsed: Time,
    },
    /// It has no row any more, though its future may still be waiting.
    Ended(Outcome),
}

struct Node {
    state: State,
    entity: Entity,
    script: Option<ScriptId>,
    table: u32,
    row: u32,
    /// It shares part of its field with another tween, so the order of writes matters.
    layered: bool,
    speed: Option<f32>,
    /// The last instant at which it was written by itself.
    written: u64,
    age: u64,
    /// Its end in its script's time, if that has changed since its future last looked.
    new_end: Option<Time>,
}

/// Tells tweens where their rows have gone.
fn follow(nodes: &mut Slab<Node>) -> impl FnMut(TweenId, u32) {
    |tween, row| nodes[tween as usize].row = row
}

/// Where a script is in time.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub script: ScriptId,
    pub clock: u32,
    pub script_time: Time,
}

#[derive(Default)]
pub(in crate::director) struct Tweens {
    nodes: Slab<Node>,
    shelves: Vec<Shelf>,
    /// For each type of lens, its shelf for each block of entities.
    shelves_of_lens: TypeIdMap<Vec<Option<u32>>>,
    /// The tweens with rows, oldest first, by entity id.
    by_entity: Chains,
    by_script: Chains,
    layered: Chains,
    last_age: u64,
    /// The last instant at which all were written.
    all_written: u64,
    scratch: Vec<(TweenId, Outcome)>,
    /// Panics in lenses and easings, for the engine to report.
    pub(super) faults: Vec<(Option<ScriptId>, String)>,
}

impl Tweens {
    #[inline]
    fn node(&mut self, id: TweenId) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    #[inline]
    pub fn any_on(&self, entity: Entity) -> bool {
        self.by_entity.first(entity.id()).is_some()
    }

    #[inline]
    pub fn any_of(&self, script: ScriptId) -> bool {
        self.by_script.first(script.slot).is_some()
    }

    /// Reads a little of the first tween of each script in these slots.
    pub fn warm(&self, scripts: impl Iterator<Item = u32> + Clone) {
        let ids = scripts.filter_map(|slot| self.by_script.first(slot));
        for id in ids.clone() {
            let node = &self.nodes[id as usize];
            black_box((node.written, node.row, self.by_script.next(id), self.by_entity.next(id)));
        }
        for node in
            ids.map(|id| &self.nodes[id as usize]).filter(|node| node.state == State::Running)
        {
            black_box(self.any_on(node.entity));
            black_box(self.shelves[node.table as usize].table.tween(node.row as usize));
        }
    }

    /// Runs a tween's own code. A panic ends the tween, and is a fault of its script.
    fn call<O>(&mut self, id: TweenId, code: impl FnOnce(&mut dyn Table, usize) -> O) -> Option<O> {
        let node = &self.nodes[id as usize];
        let table = &mut *self.shelves[node.table as usize].table;
        let output = shielded(|| code(table, node.row as usize));
        output.map_err(|message| self.fault(id, message)).ok()
    }

    #[cold]
    fn fault(&mut self, id: TweenId, message: String) {
        self.faults.push((self.nodes[id as usize].script, message));
        self.end(id, Outcome::Gone);
    }

    /// Visits the running tweens on a component of an entity, or on all of them, oldest first.
    /// `visit` may end the one it is given.
    fn each_running(
        &mut self,
        entity: Entity,
        component: Option<TypeId>,
        mut visit: impl FnMut(&mut Self, TweenId),
    ) {
        let mut next = self.by_entity.first(entity.id());
        while let Some(id) = next {
            next = self.by_entity.next(id);
            let node = &self.nodes[id as usize];
            let on = self.shelves[node.table as usize].component;
            if node.state == State::Running
                && node.entity == entity
                && component.is_none_or(|c| c == on)
            {
                visit(self, id);
            }
        }
    }

    fn group(&self, id: TweenId) -> (Entity, Option<TypeId>) {
        let node = &self.nodes[id as usize];
        (node.entity, Some(self.shelves[node.table as usize].component))
    }

    #[inline]
    fn close_up(&mut self, id: TweenId) {
        self.shelves[self.nodes[id as usize].table as usize].close_up(&mut follow(&mut self.nodes));
    }

    /// Changes a tween that has a row, and moves the row in or out of the bulk to match.
    fn restate(&mut self, id: TweenId, state: State, layered: bool) {
        self.close_up(id);
        let node = &mut self.nodes[id as usize];
        let was_running = std::mem::replace(&mut node.state, state) == State::Running;
        let was_layered = std::mem::replace(&mut node.layered, layered);
        let (running, table, row) = (state == State::Running, node.table, node.row as usize);
        match (was_running && was_layered, running && layered) {
            (false, true) => self.layered.push(LAYERED, id),
            (true, false) => self.layered.remove(LAYERED, id),
            _ => {}
        }
        let shelf = &mut self.shelves[table as usize];
        if (row < shelf.bulk) != (running && !layered) {
            shelf.cross(row, &mut follow(&mut self.nodes));
        }
    }

    fn end(&mut self, id: TweenId, outcome: Outcome) {
        if matches!(self.node(id).state, State::Ended(_)) {
            return;
        }
        // Rows leave from the bulk.
        if self.node(id).state != State::Running || self.node(id).layered {
            self.restate(id, State::Running, false);
        }
        self.close_up(id);
        self.node(id).state = State::Ended(outcome);
        let &mut Node { table, row, entity, .. } = self.node(id);
        let shelf = &mut self.shelves[table as usize];
        shelf.vacant = Some(row as usize);
        // This drops the lens and the values, which are the script's.
        if let Err(message) = shielded(|| shelf.table.vacate(row as usize)) {
            self.faults.push((self.nodes[id as usize].script, message));
        }
        self.by_entity.remove(entity.id(), id);
    }

    fn write(&mut self, id: TweenId, at: &mut At<'_>) {
        self.node(id).written = at.clocks.instant();
        if let Some(outcome) = self.call(id, |table, row| table.write(row, at)).flatten() {
            self.end(id, outcome);
        }
    }

    /// Writes the tweens on a component of an entity, or on all of them, as of now.
    pub fn sync(&mut self, entity: Entity, component: Option<TypeId>, at: &mut At<'_>) {
        let (instant, mut layered) = (at.clocks.instant(), false);
        if self.all_written == instant || !self.any_on(entity) {
            return;
        }
        if self.layered.first(LAYERED).is_some() {
            self.write_overdue(entity, component, at);
        }
        self.each_running(entity, component, |this, id| {
            if this.node(id).written != instant {
                layered |= this.node(id).layered;
                this.write(id, at);
            }
        });
        if layered {
            self.each_running(entity, component, |this, id| {
                if this.node(id).layered {
                    this.call(id, |table, row| table.remember_field(row, at.world));
                }
            });
        }
    }

    /// A layered tween whose future has not been polled at its end must not write over those that
    /// have run on since.
    #[cold]
    fn write_overdue(&mut self, entity: Entity, component: Option<TypeId>, at: &mut At<'_>) {
        let mut overdue = Vec::new();
        self.each_running(entity, component, |this, id| {
            let &mut Node { table, row, .. } = this.node(id);
            let track = this.shelves[table as usize].table.track(row as usize);
            overdue.extend(track.overdue(at.clocks.read(track.clock)).map(|by| (by, id)));
        });
        overdue.sort_by_key(|(by, _)| std::cmp::Reverse(*by));
        overdue.into_iter().for_each(|(_, id)| self.write(id, at));
    }

    /// Writes every running tween as of now.
    pub fn sync_all(&mut self, at: &mut At<'_>) {
        if self.all_written == at.clocks.instant() {
            return;
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        let mut has_sorted = false;
        for shelf in self.shelves.iter_mut().filter(|shelf| shelf.bulk > 0) {
            shelf.close_up(&mut follow(&mut self.nodes));
            has_sorted = has_sorted || shelf.sort_if_settled(&mut follow(&mut self.nodes));
            let (table, mut rows) = (&mut shelf.table, 0..shelf.bulk);
            while !rows.is_empty() {
                let pass = || table.write_rows(&mut rows, at.world, at.clocks, &mut scratch);
                if let Err(message) = shielded(pass) {
                    let id = table.track(rows.start).tween;
                    self.faults.push((self.nodes[id as usize].script, message));
                    scratch.push((id, Outcome::Gone));
                    rows.start += 1;
                }
            }
        }
        for (id, outcome) in scratch.drain(..) {
            self.end(id, outcome);
        }
        scratch.extend(self.layered.iter(LAYERED).map(|id| (id, Outcome::Done)));
        for (id, _) in scratch.drain(..) {
            let (entity, component) = self.group(id);
            self.sync(entity, component, at);
        }
        self.scratch = scratch;
        self.all_written = at.clocks.instant();
    }

    pub fn end_running(&mut self, entity: Entity, component: TypeId, outcome: Outcome) {
        self.each_running(entity, Some(component), |this, id| this.end(id, outcome));
    }

    pub fn leave_world(&mut self) {
        for id in self.nodes.iter().map(|(id, _)| id as TweenId).collect::<Vec<_>>() {
            self.end(id, Outcome::Gone);
        }
    }

    /// Adds a running tween. The entity's other tweens must have been written.
    pub(super) fn add<L: Lens>(
        &mut self,
        mut row: Row<L>,
        speed: Option<(f32, DistanceFn<L::Value>)>,
        script: ScriptId,
        at: &mut At<'_>,
    ) -> TweenId {
        let shelves = self.shelves_of_lens.entry(TypeId::of::<L>()).or_default();
        let table = *grown(shelves, row.track.entity.id() / BLOCK, None).get_or_insert_with(|| {
            self.shelves.push(Shelf::new(Box::new(Rows::<L>::default())));
            self.shelves.len() as u32 - 1
        });
        let (entity, id) = (row.track.entity, self.nodes.vacant_key() as TweenId);
        row.track.tween = id;
        // With no rivals it can go straight into the bulk.
        let is_alone = !self.any_on(entity);
        let shelf = &mut self.shelves[table as usize];
        let (vacant, len) = (shelf.vacant.take_if(|_| is_alone), shelf.table.len());
        if let Some(rows) = (&mut *shelf.table as &mut dyn Any).downcast_mut::<Rows<L>>() {
            rows.distance = speed.map(|(_, distance)| distance).or(rows.distance);
            rows.put(vacant, row);
        }
        self.last_age += 1;
        self.nodes.insert(Node {
            state: if vacant.is_some() { State::Running } else { State::Suspended { elapsed: 0 } },
            entity,
            script: Some(script),
            table,
            row: vacant.unwrap_or(len) as u32,
            layered: false,
            speed: speed.map(|(speed, _)| speed),
            written: at.clocks.instant(),
            age: self.last_age,
            new_end: None,
        });
        self.by_script.push(script.slot, id);
        self.by_entity.push(entity.id(), id);
        if vacant.is_none() {
            self.activate(id, at);
        }
        id
    }

    /// Makes a suspended tween the newest running one, in place of those that it covers.
    fn activate(&mut self, id: TweenId, at: &mut At<'_>) {
        let (entity, component) = self.group(id);
        let mut rivals = false;
        self.each_running(entity, component, |_, _| rivals = true);
        let mut layered = self.node(id).layered;
        if rivals {
            let Some(own) = self.call(id, |table, row| table.spans(row, at.world)) else {
                return;
            };
            self.each_running(entity, component, |this, older| {
                let theirs = this.call(older, |table, row| table.spans(row, at.world));
                match theirs.map(|theirs| (overlap(&own, &theirs), overlap(&theirs, &theirs))) {
                    None | Some((0, _)) => {}
                    Some((shared, all)) if shared == all => this.end(older, Outcome::Replaced),
                    Some(_) => {
                        layered = true;
                        this.restate(older, State::Running, true);
                    }
                }
            });
        }
        self.last_age += 1;
        let node = &mut self.nodes[id as usize];
        (node.age, node.written) = (self.last_age, at.clocks.instant());
        self.restate(id, State::Running, layered);
        self.by_entity.remove(entity.id(), id);
        self.by_entity.push(entity.id(), id);
    }

    /// Writes a tween that is about to stop, and the others on its component.
    fn write_last(&mut self, id: TweenId, at: &mut At<'_>) {
        if self.node(id).state == State::Running && !at.stale {
            let (entity, component) = self.group(id);
            self.sync(entity, component, at);
        }
    }

    fn suspend(&mut self, id: TweenId, at: &mut At<'_>) {
        self.write_last(id, at);
        let &mut Node { state, table, row, layered, .. } = self.node(id);
        if state == State::Running {
            let track = self.shelves[table as usize].table.track(row as usize);
            let elapsed = track.elapsed(at.clocks.read(track.clock));
            self.restate(id, State::Suspended { elapsed }, layered);
        }
    }

    pub(super) fn suspend_all(&mut self, script: ScriptId, at: &mut At<'_>) {
        let mut next = self.by_script.first(script.slot);
        while let Some(id) = next {
            next = self.by_script.next(id);
            self.suspend(id, at);
        }
    }

    /// Carries a script's running tweens over to another clock, in the order that they are in.
    pub fn change_clock(&mut self, script: ScriptId, clock: u32, at: &At<'_>) {
        let nodes = self.by_script.iter(script.slot).map(|id| &self.nodes[id as usize]);
        for node in nodes.filter(|node| node.state == State::Running) {
            let track = self.shelves[node.table as usize].table.track(node.row as usize);
            let elapsed = track.elapsed(at.clocks.read(track.clock));
            (track.clock, track.start) = (clock, at.clocks.read(clock).wrapping_sub(elapsed));
        }
    }

    /// Returns whether the tween started again, which moves its end.
    fn resume(&mut self, id: TweenId, moment: Moment, at: &mut At<'_>) -> bool {
        let &mut Node { state: State::Suspended { elapsed }, speed, .. } = self.node(id) else {
            return false;
        };
        let (entity, component) = self.group(id);
        self.sync(entity, component, at);
        let (elapsed, restarted) =
            match self.call(id, |table, row| table.check_field(row, elapsed, speed, at.world)) {
                Some(Found::Unchanged) => (elapsed, false),
                Some(Found::Changed) => (0, true),
                Some(Found::Gone) | None => {
                    self.end(id, Outcome::Gone);
                    return false;
                }
            };
        let node = &mut self.nodes[id as usize];
        let track = self.shelves[node.table as usize].table.track(node.row as usize);
        track.clock = moment.clock;
        track.start = at.clocks.read(moment.clock).wrapping_sub(elapsed);
        node.new_end = Some(moment.script_time.saturating_add(track.length() - elapsed));
        self.activate(id, at);
        restarted
    }

    /// Resumes these scripts' tweens, oldest first. Returns the scripts whose tweens started again.
    pub(super) fn resume_all(&mut self, scripts: &[Moment], at: &mut At<'_>) -> Vec<ScriptId> {
        let of = |moment: &Moment| {
            let moment = *moment;
            self.by_script.iter(moment.script.slot).map(move |id| (id, moment))
        };
        let mut tweens: Vec<_> = scripts.iter().flat_map(of).collect();
        tweens.sort_by_key(|(id, _)| self.nodes[*id as usize].age);
        tweens.retain(|(id, moment)| self.resume(*id, *moment, at));
        tweens.into_iter().map(|(_, moment)| moment.script).collect()
    }

    /// Lets go of the tweens whose futures outlive their script.
    #[inline]
    pub fn disown(&mut self, script: ScriptId) {
        while let Some(id) = self.by_script.first(script.slot) {
            self.by_script.remove(script.slot, id);
            self.node(id).script = None;
        }
    }

    #[inline]
    pub(super) fn script_of(&self, id: TweenId) -> Option<ScriptId> {
        self.nodes[id as usize].script
    }

    /// Gives a tween to the script that now polls it.
    pub(super) fn adopt(&mut self, id: TweenId, moment: Moment, at: &mut At<'_>) {
        self.suspend(id, at);
        if let Some(old) = self.node(id).script.replace(moment.script) {
            self.by_script.remove(old.slot, id);
        }
        self.by_script.push(moment.script.slot, id);
        self.resume(id, moment, at);
    }

    #[inline]
    pub(super) fn take_new_end(&mut self, id: TweenId) -> Option<Time> {
        self.node(id).new_end.take()
    }

    /// Forgets a tween whose time is up, leaving exactly its target.
    pub(super) fn finish(&mut self, id: TweenId, at: &mut At<'_>) -> Outcome {
        let entity = self.node(id).entity.id();
        if self.by_entity.first(entity) != Some(id) || self.by_entity.next(id).is_some() {
            self.write_last(id, at);
        }
        if self.node(id).state == State::Running {
            // It is alone on its entity, or began in this instant.
            self.write(id, at);
        }
        let state = self.node(id).state;
        self.forget(id);
        match state {
            State::Ended(outcome) => outcome,
            _ => Outcome::Done,
        }
    }

    /// Forgets a tween, leaving its value as of now.
    pub fn remove(&mut self, id: TweenId, at: &mut At<'_>) {
        self.write_last(id, at);
        self.forget(id);
    }

    #[inline]
    fn forget(&mut self, id: TweenId) {
        self.end(id, Outcome::Done);
        if let Some(script) = self.nodes.remove(id as usize).script {
            self.by_script.remove(script.slot, id);
        }
    }
}
