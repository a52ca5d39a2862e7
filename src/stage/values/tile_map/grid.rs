//! Values by column and row, in memory that grows only with what is filled.

use std::collections::BTreeMap;

/// A column and a row.
pub(crate) type Square = [i32; 2];

/// The side of a chunk.
const SIDE: i32 = 16;

/// An endless grid, in which each square has the default value until it is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    /// By row and then column, so that the chunks of a row are one range.
    chunks: BTreeMap<[i32; 2], Box<[T]>>,
}

/// A square's chunk, and its index in that.
fn address([x, y]: Square) -> ([i32; 2], usize) {
    let index = y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE);
    ([y.div_euclid(SIDE), x.div_euclid(SIDE)], index as usize)
}

impl<T: Copy + Default + PartialEq> Grid<T> {
    pub fn get(&self, square: Square) -> T {
        let (chunk, index) = address(square);
        self.chunks.get(&chunk).map_or_else(T::default, |values| values[index])
    }

    pub fn get_mut(&mut self, square: Square) -> &mut T {
        let (chunk, index) = address(square);
        let empty = || vec![T::default(); (SIDE * SIDE) as usize].into();
        &mut self.chunks.entry(chunk).or_insert_with(empty)[index]
    }

    /// Visits the filled squares from `first` to `last`, both included, chunk by chunk.
    pub fn visit(&self, [first, last]: [Square; 2], mut visit: impl FnMut(Square, T)) {
        let ([mut row, left], _) = address(first);
        let ([bottom, right], _) = address(last);
        while row <= bottom && left <= right {
            // Empty rows are stepped over, since the range may be far larger than the content.
            let mut chunks = self.chunks.range([row, left]..).peekable();
            let Some(&(&[next_row, _], _)) = chunks.peek() else {
                return;
            };
            for (&[_, column], values) in chunks.take_while(|(key, _)| **key <= [row, right]) {
                let corner = [column * SIDE, row * SIDE];
                let [columns, rows] =
                    [0, 1].map(|i| first[i].max(corner[i])..=last[i].min(corner[i] + (SIDE - 1)));
                for y in rows {
                    for x in columns.clone() {
                        let value = values[address([x, y]).1];
                        if value != T::default() {
                            visit([x, y], value);
                        }
                    }
                }
            }
            row = next_row.max(row + 1);
        }
    }

    /// Visits every filled square.
    #[cfg(feature = "data")]
    pub fn visit_all(&self, visit: impl FnMut(Square, T)) {
        self.visit([[i32::MIN; 2], [i32::MAX; 2]], visit);
    }
}
