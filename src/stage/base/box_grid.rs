//! A spatial hash: finds the things near a box without looking at the others.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::block::Block;

/// A box that touches more buckets than this is not spread over them.
const MAX_BUCKETS: i64 = 256;

pub(crate) struct BoxGrid<T> {
    /// The side of a bucket, or `None` if there are no buckets.
    side: Option<f32>,
    items: Vec<(Block, T)>,
    /// Indexes of `items`.
    buckets: HashMap<[i32; 2], SmallVec<[usize; 2]>>,
    /// The indexes that are in no bucket, and that every search looks at.
    loose: Vec<usize>,
}

impl<T> BoxGrid<T> {
    /// With no `side` it is a plain list, which is quicker if it is searched only a few times.
    pub fn new(side: Option<f32>) -> Self {
        Self { side, items: Vec::new(), buckets: HashMap::new(), loose: Vec::new() }
    }

    fn buckets_of(&self, block: &Block) -> Option<impl Iterator<Item = [i32; 2]> + use<T>> {
        let side = self.side?;
        let [low, high] = block.corners().map(|corner| corner.map(|at| (at / side).floor() as i32));
        let count = |i: usize| (i64::from(high[i]) - i64::from(low[i]) + 1).max(1);
        let row = move |y| (low[0]..=high[0]).map(move |x| [x, y]);
        (count(0).saturating_mul(count(1)) <= MAX_BUCKETS).then(|| (low[1]..=high[1]).flat_map(row))
    }

    pub fn insert(&mut self, block: Block, item: T) {
        let index = self.items.len();
        match self.buckets_of(&block) {
            Some(buckets) => {
                for bucket in buckets {
                    self.buckets.entry(bucket).or_default().push(index);
                }
            }
            None => self.loose.push(index),
        }
        self.items.push((block, item));
    }

    /// The items whose boxes touch this one, in the order in which they were inserted.
    pub fn near(&self, block: Block) -> impl Iterator<Item = &T> {
        let touches = |index: &usize| self.items[*index].0.touches(&block);
        let mut found = SmallVec::<[usize; 8]>::new();
        match self.buckets_of(&block) {
            Some(buckets) => {
                let filed = buckets.filter_map(|bucket| self.buckets.get(&bucket)).flatten();
                found.extend(filed.chain(&self.loose).copied().filter(touches));
                found.sort_unstable();
                found.dedup();
            }
            None => found.extend((0..self.items.len()).filter(touches)),
        }
        found.into_iter().map(|index| &self.items[index].1)
    }
}
