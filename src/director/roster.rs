//! A list in joining order, whose members leave without telling it.

/// Decides when a collection sheds its dead entries: each time it has doubled. That keeps it
/// within twice its live size at a constant cost per insertion.
#[derive(Debug, Default)]
pub(super) struct Pruning {
    live: usize,
}

impl Pruning {
    #[inline]
    pub fn is_due(&self, len: usize) -> bool {
        len >= 2 * self.live + 8
    }

    pub fn done(&mut self, len: usize) {
        self.live = len;
    }
}

/// The room to add before a push. Doubling would leave up to half of a long list unused.
#[inline]
pub(super) fn room(len: usize, capacity: usize) -> usize {
    if len < capacity { 0 } else { (len / 16).max(len.min(1024)).max(4) }
}

#[derive(Debug)]
pub(super) struct Roster<T> {
    pub members: Vec<T>,
    pruning: Pruning,
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self { members: Vec::new(), pruning: Pruning::default() }
    }
}

impl<T> Roster<T> {
    #[inline]
    pub fn push(&mut self, member: T, is_live: impl FnMut(&T) -> bool) {
        if self.pruning.is_due(self.members.len()) {
            self.prune(is_live);
        }
        self.members.reserve_exact(room(self.members.len(), self.members.capacity()));
        self.members.push(member);
    }

    pub fn prune(&mut self, is_live: impl FnMut(&T) -> bool) {
        self.members.retain(is_live);
        self.pruning.done(self.members.len());
    }
}
