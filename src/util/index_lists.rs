//! Many doubly linked lists over one set of indices, with no allocation for each list.

use super::growth::get_or_grow;

/// The null index.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Neighbours {
    /// For the first item of a list this is the last item, so that a push need not search.
    previous: u32,
    next: u32,
}

/// Lists and items are both small numbers. An item is in one list at most.
#[derive(Default)]
pub(crate) struct IndexLists {
    heads: Vec<u32>,
    neighbours: Vec<Neighbours>,
}

#[inline]
fn unless_null(item: u32) -> Option<u32> {
    (item != NONE).then_some(item)
}

impl IndexLists {
    #[inline]
    pub fn first(&self, list: u32) -> Option<u32> {
        unless_null(*self.heads.get(list as usize)?)
    }

    #[inline]
    pub fn next(&self, item: u32) -> Option<u32> {
        unless_null(self.neighbours[item as usize].next)
    }

    pub fn iter(&self, list: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first(list), |item| self.next(*item))
    }

    #[inline(always)]
    pub fn push(&mut self, list: u32, item: u32) {
        let mut own = Neighbours { previous: item, next: NONE };
        let head = get_or_grow(&mut self.heads, list, NONE);
        if *head == NONE {
            *head = item;
        } else {
            let last = std::mem::replace(&mut self.neighbours[*head as usize].previous, item);
            self.neighbours[last as usize].next = item;
            own.previous = last;
        }
        *get_or_grow(&mut self.neighbours, item, own) = own;
    }

    /// Removes an item, which must be in this list.
    #[inline]
    pub fn remove(&mut self, list: u32, item: u32) {
        let Neighbours { previous, next } = self.neighbours[item as usize];
        let head = &mut self.heads[list as usize];
        if *head == item {
            *head = next;
        } else {
            self.neighbours[previous as usize].next = next;
        }
        if let Some(after) = unless_null(next).or(unless_null(*head)) {
            self.neighbours[after as usize].previous = previous;
        }
    }
}
