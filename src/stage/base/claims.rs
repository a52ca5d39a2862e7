//! State that lasts only while a script holds it.

use std::sync::{Arc, Weak};

use crate::util::PrunedVec;

/// Keeps a claim alive. Giving it up needs no access to anything, so it works however the script
/// ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claim(Arc<()>);

impl Claim {
    /// Whether this claim has a clone. A count of clones is the cheapest set of claims.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

#[derive(Clone, Debug)]
struct Claimed<T> {
    claim: Weak<()>,
    value: T,
}

impl<T> Claimed<T> {
    fn is_live(&self) -> bool {
        self.claim.strong_count() > 0
    }

    fn is(&self, claim: &Claim) -> bool {
        std::ptr::eq(self.claim.as_ptr(), Arc::as_ptr(&claim.0))
    }
}

/// Claims on one thing, of which the newest live one counts.
#[derive(Clone, Debug)]
pub(crate) struct Claims<T>(PrunedVec<Claimed<T>>);

impl<T> Default for Claims<T> {
    fn default() -> Self {
        Self(PrunedVec::default())
    }
}

impl<T> Claims<T> {
    #[must_use]
    pub fn add(&mut self, value: T) -> Claim {
        // Most claims end before the next begins, and then the list never grows.
        while self.0.pop_if(|entry| !entry.is_live()).is_some() {}
        let claim = Claim::default();
        self.0.push(Claimed { claim: Arc::downgrade(&claim.0), value }, Claimed::is_live);
        claim
    }

    fn live(&self) -> impl DoubleEndedIterator<Item = &Claimed<T>> {
        self.0.iter().filter(|entry| entry.is_live())
    }

    /// The values of the live claims, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.live().map(|entry| &entry.value)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().filter(|entry| entry.is_live()).map(|entry| &mut entry.value)
    }

    pub fn newest(&self) -> Option<&T> {
        self.iter().next_back()
    }

    /// The values of the live claims, oldest first, up to but not including `until`.
    pub fn older_than(&self, until: Option<&Claim>) -> impl Iterator<Item = &T> {
        let is_older = move |entry: &&Claimed<T>| !until.is_some_and(|until| entry.is(until));
        self.live().take_while(is_older).map(|entry| &entry.value)
    }

    pub fn get_mut(&mut self, claim: &Claim) -> Option<&mut T> {
        let entry = self.0.iter_mut().rfind(|entry| entry.is(claim))?;
        Some(&mut entry.value)
    }

    pub fn is_newest(&self, claim: &Claim) -> bool {
        self.live().next_back().is_some_and(|newest| newest.is(claim))
    }
}
