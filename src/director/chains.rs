//! Many ordered lists over one set of keys, with no allocation per list.

use super::roster::room;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    /// The first key's `previous` is the last key.
    previous: u32,
    next: u32,
}

/// A key is in at most one list.
#[derive(Default)]
pub(super) struct Chains {
    heads: Vec<u32>,
    links: Vec<Link>,
}

#[inline]
fn some(key: u32) -> Option<u32> {
    (key != NONE).then_some(key)
}

#[inline]
pub(super) fn grown<T: Clone>(items: &mut Vec<T>, index: u32, filler: T) -> &mut T {
    if items.len() <= index as usize {
        items.reserve_exact(room(index as usize, items.capacity()));
        items.resize(index as usize + 1, filler);
    }
    &mut items[index as usize]
}

impl Chains {
    #[inline]
    pub fn first(&self, list: u32) -> Option<u32> {
        some(*self.heads.get(list as usize)?)
    }

    #[inline]
    pub fn next(&self, key: u32) -> Option<u32> {
        some(self.links[key as usize].next)
    }

    pub fn iter(&self, list: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first(list), |key| self.next(*key))
    }

    #[inline]
    pub fn push(&mut self, list: u32, key: u32) {
        let mut link = Link { previous: key, next: NONE };
        match self.first(list) {
            Some(first) => {
                link.previous = std::mem::replace(&mut self.links[first as usize].previous, key);
                self.links[link.previous as usize].next = key;
            }
            None => *grown(&mut self.heads, list, NONE) = key,
        }
        *grown(&mut self.links, key, link) = link;
    }

    #[inline]
    pub fn remove(&mut self, list: u32, key: u32) {
        let Link { previous, next } = self.links[key as usize];
        let head = &mut self.heads[list as usize];
        if *head == key {
            *head = next;
        } else {
            self.links[previous as usize].next = next;
        }
        if let Some(after) = some(next).or(some(*head)) {
            self.links[after as usize].previous = previous;
        }
    }
}
