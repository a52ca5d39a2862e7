//! Saving a tween that is under way, and putting it back.

use serde::{Deserialize, Serialize};

use super::{TweenState, Tweens};
use crate::director::ids::{ClockId, TaskId};
use crate::director::time::Time;
use crate::director::tweens::home::WriteContext;
use crate::director::tweens::lens::Lens;
use crate::director::tweens::outcome::Outcome;
use crate::director::tweens::row::{DistanceFn, Row, TweenId};
use crate::director::tweens::saved_row::SavedRow;

#[derive(Serialize, Deserialize)]
pub(crate) enum SavedTween {
    Ended(Outcome),
    Live(SavedRow, Standing),
}

/// A tween's place among the others.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Standing {
    /// How far it had got, if it is suspended.
    suspended: Option<Time>,
    is_layered: bool,
    is_written: bool,
    sequence: u64,
}

impl Tweens {
    pub fn are_written_at(&self, instant: u64) -> bool {
        self.all_written_at == instant
    }

    /// Where its future must move its deadline to, if that has yet to be polled.
    pub fn new_end(&self, id: TweenId) -> Option<Time> {
        self.entries[id as usize].new_end
    }

    pub fn save(&self, id: TweenId, cx: &mut WriteContext<'_>) -> Result<SavedTween, String> {
        let entry = &self.entries[id as usize];
        let suspended = match entry.state {
            TweenState::Ended(outcome) => return Ok(SavedTween::Ended(outcome)),
            TweenState::Suspended { elapsed } => Some(elapsed),
            TweenState::Running => None,
        };
        let standing = Standing {
            suspended,
            is_layered: entry.is_layered,
            is_written: entry.written_at == cx.clocks.instant(),
            sequence: entry.sequence,
        };
        Ok(match self.chunks[entry.chunk as usize].table.save(entry.row as usize, cx)? {
            Some(row) => SavedTween::Live(row, standing),
            None => SavedTween::Ended(Outcome::Gone),
        })
    }

    /// Adds a tween that writes nothing until [`finish_restoring`](Self::finish_restoring).
    pub fn restore<L: Lens>(
        &mut self,
        (row, last_written): (Row<L>, Option<L::Value>),
        speed: Option<(f32, DistanceFn<L::Value>)>,
        task: TaskId,
        standing: Standing,
        instant: u64,
    ) -> TweenId {
        let id = row.tween;
        self.insert(row, speed, task, false, if standing.is_written { instant } else { 0 });
        let chunk = self.entries[id as usize].chunk as usize;
        self.chunks[chunk].rows::<L>().set_last_written(id, last_written);
        self.restored.push((id, standing));
        id
    }

    /// Gives a restored tween to the task that it had been handed to.
    pub fn reassign(&mut self, id: TweenId, task: TaskId, clock: ClockId) {
        if let Some(old_task) = self.entry(id).task.replace(task) {
            self.by_task.remove(old_task.index(), id);
        }
        self.by_task.push(task.index(), id);
        self.timing(id).set_clock(clock);
    }

    /// Starts the restored tweens, oldest first, since that is the order in which they write.
    pub fn finish_restoring(&mut self, all_written_at: Option<u64>) {
        self.all_written_at = all_written_at.unwrap_or(0);
        let mut restored = std::mem::take(&mut self.restored);
        restored.sort_by_key(|(_, standing)| standing.sequence);
        for (id, Standing { suspended, is_layered, .. }) in restored {
            let state =
                suspended.map_or(TweenState::Running, |elapsed| TweenState::Suspended { elapsed });
            self.set_state(id, state, is_layered);
            self.last_sequence += 1;
            self.entry(id).sequence = self.last_sequence;
            let entity = self.entry(id).entity.id();
            self.by_entity.remove(entity, id);
            self.by_entity.push(entity, id);
        }
    }
}
