//! Writing the tweens' values into the world.
//!
//! Nothing is written twice in one instant, so what a script or the host puts in a field after a
//! write stays there until time moves.

use std::any::TypeId;
use std::cmp::Reverse;

use hecs::Entity;

use super::{LAYERED, TweenState, Tweens, follow_rows};
use crate::director::tweens::home::WriteContext;
use crate::director::tweens::outcome::Outcome;
use crate::director::tweens::row::TweenId;
use crate::util::catch_panic;

impl Tweens {
    pub(super) fn write_one(&mut self, id: TweenId, cx: &mut WriteContext<'_>) {
        self.entry(id).written_at = cx.clocks.instant();
        if let Some(Some(outcome)) = self.call(id, |table, row| table.write(row, cx)) {
            self.end(id, outcome);
        }
    }

    /// Writes a tween that has just been added, and whose start is not what its field holds.
    pub fn write_start(&mut self, id: TweenId, cx: &mut WriteContext<'_>) {
        if self.entry(id).state == TweenState::Running {
            self.write_one(id, cx);
            let (entity, component) = self.target(id);
            self.remember_layered(entity, component, cx);
        }
    }

    /// Writes the tweens on a component of an entity, or on all of its components, as of now.
    pub fn write_entity(
        &mut self,
        entity: Entity,
        component: Option<TypeId>,
        cx: &mut WriteContext<'_>,
    ) {
        let instant = cx.clocks.instant();
        if self.all_written_at == instant || !self.any_on(entity) {
            return;
        }
        if self.layered.first(LAYERED).is_some() {
            self.write_overdue(entity, component, cx);
        }
        let mut wrote_layered = false;
        self.for_each_running(entity, component, |this, id| {
            if this.entry(id).written_at != instant {
                wrote_layered |= this.entry(id).is_layered;
                this.write_one(id, cx);
            }
        });
        if wrote_layered {
            self.remember_layered(entity, component, cx);
        }
    }

    /// A layered tween cannot work out what its field holds, and needs that if it is paused.
    fn remember_layered(
        &mut self,
        entity: Entity,
        component: Option<TypeId>,
        cx: &mut WriteContext<'_>,
    ) {
        self.for_each_running(entity, component, |this, id| {
            if this.entry(id).is_layered {
                this.call(id, |table, row| table.remember_field(row, cx));
            }
        });
    }

    /// Layered tweens write oldest first. One that is past its end, but has not been polled yet,
    /// would overwrite a live one with its final value. So this finishes those first.
    #[cold]
    fn write_overdue(
        &mut self,
        entity: Entity,
        component: Option<TypeId>,
        cx: &mut WriteContext<'_>,
    ) {
        let mut overdue = Vec::new();
        self.for_each_running(entity, component, |this, id| {
            let timing = this.timing(id);
            if let Some(since) = timing.overdue(cx.clocks.read(timing.clock())) {
                overdue.push((since, id));
            }
        });
        overdue.sort_by_key(|(since, _)| Reverse(*since));
        for (_, id) in overdue {
            self.write_one(id, cx);
        }
    }

    /// Writes a tween that is about to stop, and the others on its component.
    pub(super) fn write_before_stopping(&mut self, id: TweenId, cx: &mut WriteContext<'_>) {
        // A punch can go back only if its field holds what it expects, so it is never left stale.
        if self.entry(id).state == TweenState::Running && (!cx.is_stale || self.must_return(id)) {
            let (entity, component) = self.target(id);
            self.write_entity(entity, component, cx);
        }
    }

    /// Writes every running tween as of now.
    pub fn write_all(&mut self, cx: &mut WriteContext<'_>) {
        if self.all_written_at == cx.clocks.instant() {
            return;
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        self.write_active_rows(cx, &mut scratch);
        for (id, outcome) in scratch.drain(..) {
            self.end(id, outcome);
        }
        // The list is copied, because a write may end a tween and so change it.
        scratch.extend(self.layered.iter(LAYERED).map(|id| (id, Outcome::Done)));
        for (id, _) in scratch.drain(..) {
            let (entity, component) = self.target(id);
            self.write_entity(entity, component, cx);
        }
        self.scratch = scratch;
        self.all_written_at = cx.clocks.instant();
    }

    fn write_active_rows(
        &mut self,
        cx: &mut WriteContext<'_>,
        ended: &mut Vec<(TweenId, Outcome)>,
    ) {
        // One chunk at most is sorted in a pass, so that no frame takes much longer than the rest.
        let mut has_sorted = false;
        for chunk in self.chunks.iter_mut().filter(|chunk| !chunk.active_rows().is_empty()) {
            chunk.compact(&mut follow_rows(&mut self.entries));
            if !has_sorted {
                has_sorted = chunk.sort_if_settled(&mut follow_rows(&mut self.entries));
            }
            let mut rows = chunk.active_rows();
            while let Err(message) = catch_panic(|| chunk.table.write_rows(&mut rows, cx, ended)) {
                let Some(id) = rows.next().and_then(|row| chunk.table.tween(row)) else {
                    break;
                };
                self.panics.push((self.entries[id as usize].task, message));
                ended.push((id, Outcome::Gone));
            }
        }
    }
}
