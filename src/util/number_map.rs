//! Hash maps whose keys are numbers.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hasher, RandomState};

pub(crate) type NumberMap<K, V> = HashMap<K, V, NumberHasher>;
pub(crate) type NumberSet<K> = HashSet<K, NumberHasher>;

/// One multiplication for each number. The standard hasher takes some 100 instructions.
///
/// It starts from a random seed, since the keys may come from a file.
#[derive(Clone)]
pub(crate) struct NumberHasher(u64);

impl Default for NumberHasher {
    fn default() -> Self {
        Self(RandomState::new().hash_one(0))
    }
}

impl BuildHasher for NumberHasher {
    type Hasher = Self;

    fn build_hasher(&self) -> Self {
        self.clone()
    }
}

impl Hasher for NumberHasher {
    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.write_u64((*byte).into());
        }
    }

    #[inline]
    fn write_u64(&mut self, number: u64) {
        let product = u128::from(self.0 ^ number) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// A map whose keys are added in rising order, and are listed in that order.
///
/// Speed: a `BTreeMap` would do the same, but a load looks up each scope dozens of times.
pub(crate) struct RisingMap<V> {
    /// A removal leaves a gap, until half of the list is gaps.
    entries: Vec<Option<(u64, V)>>,
    index_of: NumberMap<u64, usize>,
}

impl<V> Default for RisingMap<V> {
    fn default() -> Self {
        Self { entries: Vec::new(), index_of: NumberMap::default() }
    }
}

impl<V> RisingMap<V> {
    /// `key` must be greater than any before it.
    pub fn push(&mut self, key: u64, value: V) {
        self.index_of.insert(key, self.entries.len());
        self.entries.push(Some((key, value)));
    }

    pub fn get(&self, key: u64) -> Option<&V> {
        Some(&self.entries[*self.index_of.get(&key)?].as_ref()?.1)
    }

    pub fn get_mut(&mut self, key: u64) -> Option<&mut V> {
        Some(&mut self.entries[*self.index_of.get(&key)?].as_mut()?.1)
    }

    pub fn remove(&mut self, key: u64) -> Option<V> {
        let (_, value) = self.entries[self.index_of.remove(&key)?].take()?;
        if self.index_of.len() * 2 < self.entries.len() {
            self.entries.retain(Option::is_some);
            for (index, (key, _)) in self.entries.iter().flatten().enumerate() {
                self.index_of.insert(*key, index);
            }
        }
        Some(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &V)> {
        self.entries.iter().flatten().map(|(key, value)| (*key, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u64, &mut V)> {
        self.entries.iter_mut().flatten().map(|(key, value)| (*key, value))
    }
}

impl<V: serde::Serialize> serde::Serialize for RisingMap<V> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(to)
    }
}

impl<'de, V: serde::Deserialize<'de>> serde::Deserialize<'de> for RisingMap<V> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let entries = Vec::<(u64, V)>::deserialize(from)?;
        if !entries.is_sorted_by(|(one, _), (next, _)| one < next) {
            return Err(serde::de::Error::custom("its keys are out of order"));
        }
        let index_of = entries.iter().map(|(key, _)| *key).zip(0..).collect();
        Ok(Self { entries: entries.into_iter().map(Some).collect(), index_of })
    }
}
