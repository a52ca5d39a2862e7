//! One table of tweens, and the order of its rows.

use std::any::{Any, TypeId};
use std::ops::Range;

use super::home::Home;
use super::lens::Lens;
use super::row::{DistanceFn, Row, TweenId};
use super::table::{Rows, Table};

/// A chunk serves this many neighbouring entities, so that sorting it is brief.
///
/// Speed: with one unsorted table for each lens, staggered tweens take 37% longer at 100,000
/// scripts.
pub(super) const ENTITIES_PER_CHUNK: u32 = 2048;
/// Rows are sorted only when none has moved for this many passes. The order would not last
/// otherwise.
const QUIET_PASSES: u32 = 8;

/// The *active* rows come first, and are written in one pass. The rest are suspended or layered.
///
/// Each method that moves rows tells `moved` their tweens' new rows.
pub(super) struct Chunk {
    pub table: Box<dyn Table>,
    component: TypeId,
    active_len: usize,
    /// An active row that has just been emptied.
    ///
    /// Speed: a script that loops a tween takes the row again, so no row moves. Without that
    /// the tween workloads take about 20% longer.
    vacant: Option<usize>,
    moves_since_sort: usize,
    passes_since_move: u32,
}

impl Chunk {
    pub fn new<L: Lens>() -> Self {
        Self {
            table: Box::new(Rows::<L>::new()),
            component: L::Home::key(),
            active_len: 0,
            vacant: None,
            moves_since_sort: 0,
            passes_since_move: 0,
        }
    }

    pub fn component(&self) -> TypeId {
        self.component
    }

    pub fn active_rows(&self) -> Range<usize> {
        0..self.active_len
    }

    /// Adds a row, which is active only if it may be and the vacant row is there to take.
    #[inline]
    pub fn add<L: Lens>(
        &mut self,
        row: Row<L>,
        distance: Option<DistanceFn<L::Value>>,
        may_be_active: bool,
    ) -> usize {
        let vacant = self.vacant.take_if(|_| may_be_active);
        let index = vacant.unwrap_or_else(|| self.table.len());
        self.rows::<L>().put(vacant, row, distance);
        index
    }

    #[inline]
    pub fn rows<L: Lens>(&mut self) -> &mut Rows<L> {
        let table: &mut dyn Any = &mut *self.table;
        table.downcast_mut().expect("a chunk is for one type of lens")
    }

    /// Empties an active row. This drops a script's lens and values, so it may panic.
    #[inline]
    pub fn vacate(&mut self, row: usize) {
        debug_assert!(self.vacant.is_none() && row < self.active_len);
        self.vacant = Some(row);
        self.table.vacate(row);
    }

    fn report_move(&self, row: usize, moved: &mut impl FnMut(TweenId, usize)) {
        if let Some(tween) = self.table.tween(row) {
            moved(tween, row);
        }
    }

    /// Moves a row among the active ones or out of them, and returns where it is now.
    pub fn toggle_active(&mut self, row: usize, moved: &mut impl FnMut(TweenId, usize)) -> usize {
        let boundary = if row < self.active_len {
            self.active_len -= 1;
            self.active_len
        } else {
            self.active_len += 1;
            self.active_len - 1
        };
        self.moves_since_sort = self.moves_since_sort.saturating_add(1);
        self.passes_since_move = 0;
        self.table.swap(row, boundary);
        self.report_move(row, moved);
        self.report_move(boundary, moved);
        boundary
    }

    /// Removes the vacant row.
    #[inline]
    pub fn compact(&mut self, moved: &mut impl FnMut(TweenId, usize)) {
        if let Some(vacant) = self.vacant.take() {
            let row = self.toggle_active(vacant, moved);
            self.table.swap(row, self.table.len() - 1);
            self.report_move(row, moved);
            self.table.pop();
        }
    }

    /// Call this once a pass. Returns whether it sorted the active rows by entity.
    ///
    /// Speed: a pass in that order reads the world's memory from start to end. Unsorted, staggered
    /// tweens take 10% longer at 100,000 scripts.
    pub fn sort_if_settled(&mut self, moved: &mut impl FnMut(TweenId, usize)) -> bool {
        self.passes_since_move = self.passes_since_move.saturating_add(1);
        let is_shuffled = self.moves_since_sort > self.active_len / 16 + 64;
        if self.passes_since_move <= QUIET_PASSES || !is_shuffled {
            return false;
        }
        self.moves_since_sort = 0;
        self.table.sort(self.active_len);
        for row in self.active_rows() {
            self.report_move(row, moved);
        }
        true
    }
}
