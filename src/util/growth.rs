//! How the lists with an entry for each script grow.

/// The room to reserve in a full list: it doubles while it is short, and then grows by a 16th.
///
/// Memory: if these lists always doubled, a sleeping script would take 230 bytes, and not 189.
pub(crate) fn growth(len: usize) -> usize {
    (len / 16).max(len.clamp(4, 1024))
}

/// The item at `index`. A list that is too short is first filled up to there.
#[inline]
pub(crate) fn get_or_grow<T: Clone>(items: &mut Vec<T>, index: u32, filler: T) -> &mut T {
    let index = index as usize;
    if index >= items.len() {
        grow(items, index + 1, filler);
    }
    &mut items[index]
}

#[cold]
fn grow<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) {
    if len > items.capacity() {
        items.reserve_exact(len - items.len() + growth(len));
    }
    items.resize(len, filler);
}
