//! Finds the triggers near a move without looking at the others.

use std::collections::{BTreeSet, HashMap};

/// The side of a square in pixels.
const SIDE: f32 = 128.0;
/// A box that touches more squares than this is not spread over them.
const MAX_SQUARES: i64 = 256;

/// Two opposite corners.
pub(crate) type Bounds = [[f32; 2]; 2];

#[derive(Default)]
pub(crate) struct Grid {
    squares: HashMap<[i32; 2], BTreeSet<u64>>,
    /// The keys that are near everything.
    large: BTreeSet<u64>,
}

fn squares([a, b]: Bounds) -> Option<impl Iterator<Item = [i32; 2]>> {
    let [x, y] =
        [0, 1].map(|i| [a[i].min(b[i]), a[i].max(b[i])].map(|at| (at / SIDE).floor() as i32));
    let count = |[low, high]: [i32; 2]| i64::from(high) - i64::from(low) + 1;
    (count(x).saturating_mul(count(y)) <= MAX_SQUARES)
        .then(|| (x[0]..=x[1]).flat_map(move |x| (y[0]..=y[1]).map(move |y| [x, y])))
}

impl Grid {
    pub fn insert(&mut self, key: u64, bounds: Bounds) {
        match squares(bounds) {
            Some(squares) => {
                for at in squares {
                    self.squares.entry(at).or_default().insert(key);
                }
            }
            None => {
                self.large.insert(key);
            }
        }
    }

    pub fn remove(&mut self, key: u64, bounds: Bounds) {
        self.large.remove(&key);
        for at in squares(bounds).into_iter().flatten() {
            if self.squares.get_mut(&at).is_some_and(|keys| keys.remove(&key) && keys.is_empty()) {
                self.squares.remove(&at);
            }
        }
    }

    /// Adds the keys that may touch a box, in no order and perhaps twice.
    pub fn near(&self, bounds: Bounds, found: &mut Vec<u64>) {
        found.extend(&self.large);
        match squares(bounds) {
            Some(squares) => found.extend(squares.filter_map(|at| self.squares.get(&at)).flatten()),
            None => found.extend(self.squares.values().flatten()),
        }
    }
}
