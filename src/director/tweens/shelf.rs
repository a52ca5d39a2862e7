//! The order of the rows in one table.

use std::any::TypeId;

use super::TweenId;
use super::table::Table;

/// A shelf serves this many neighbouring entities, so that a pass over it stays in the cache and
/// sorting it takes no time to speak of.
pub(super) const BLOCK: u32 = 2048;
/// Rows are sorted only once none has moved for this many passes, as the order would not last.
const QUIET_PASSES: u32 = 8;

/// Each method that moves rows tells `moved` their tweens' new places.
pub(super) struct Shelf {
    pub table: Box<dyn Table>,
    pub component: TypeId,
    /// The rows before this are written in bulk; the rest are suspended or layered.
    pub bulk: usize,
    /// A row in the bulk that has just been emptied. A script that loops takes it again, so no row
    /// moves.
    pub vacant: Option<usize>,
    /// How many rows have moved since the last sort, and the passes since the last that did.
    shuffled: usize,
    quiet: u32,
}

impl Shelf {
    pub fn new(table: Box<dyn Table>) -> Self {
        Self { component: table.component(), table, bulk: 0, vacant: None, shuffled: 0, quiet: 0 }
    }

    fn tell(&self, rows: impl IntoIterator<Item = usize>, moved: &mut impl FnMut(TweenId, u32)) {
        for row in rows {
            self.table.tween(row).inspect(|tween| moved(*tween, row as u32));
        }
    }

    /// Moves a row into the bulk or out of it, and gives its new place.
    pub fn cross(&mut self, row: usize, moved: &mut impl FnMut(TweenId, u32)) -> usize {
        let edge = self.bulk - usize::from(row < self.bulk);
        self.bulk = edge + usize::from(row >= self.bulk);
        (self.shuffled, self.quiet) = (self.shuffled.saturating_add(1), 0);
        self.table.swap(row, edge);
        self.tell([row, edge], moved);
        edge
    }

    /// Takes the vacant row away.
    #[inline]
    pub fn close_up(&mut self, moved: &mut impl FnMut(TweenId, u32)) {
        if let Some(row) = self.vacant.take() {
            let (row, last) = (self.cross(row, moved), self.table.len() - 1);
            self.table.swap(row, last);
            self.tell([row], moved);
            self.table.pop();
        }
    }

    /// Call it once a pass. Returns whether it put the bulk in the order of its entities, which is
    /// the order that memory is fastest in.
    pub fn sort_if_settled(&mut self, moved: &mut impl FnMut(TweenId, u32)) -> bool {
        self.quiet = self.quiet.saturating_add(1);
        let is_due = self.quiet > QUIET_PASSES && self.shuffled > self.bulk / 16 + 64;
        if is_due {
            self.shuffled = 0;
            self.table.sort(self.bulk);
            self.tell(0..self.bulk, moved);
        }
        is_due
    }
}
