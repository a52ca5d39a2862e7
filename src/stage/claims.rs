//! State that lasts only while a script holds it.

use std::sync::{Arc, Weak};

/// Keeps a claim alive. Giving it up needs no access to anything, so it works however the script
/// ends.
#[derive(Clone, Debug, Default)]
pub(super) struct Claim(Arc<()>);

/// Claims on one thing, of which the newest live one counts.
#[derive(Clone, Debug)]
pub(super) struct Claims<T>(Vec<(Weak<()>, T)>);

impl<T> Default for Claims<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Claims<T> {
    #[must_use]
    pub fn add(&mut self, value: T) -> Claim {
        self.0.retain(|(claim, _)| claim.strong_count() > 0);
        let claim = Claim::default();
        self.0.push((Arc::downgrade(&claim.0), value));
        claim
    }

    fn live(&self) -> impl DoubleEndedIterator<Item = &(Weak<()>, T)> {
        self.0.iter().filter(|(claim, _)| claim.strong_count() > 0)
    }

    pub fn newest(&self) -> Option<&T> {
        self.live().next_back().map(|(_, value)| value)
    }

    /// The live claims, oldest first, up to but not including `until`.
    pub fn older_than(&self, until: Option<&Claim>) -> impl Iterator<Item = &T> {
        self.live()
            .take_while(move |(claim, _)| !until.is_some_and(|until| until.is(claim)))
            .map(|(_, value)| value)
    }

    /// The live claims, oldest first.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().filter(|(claim, _)| claim.strong_count() > 0).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, claim: &Claim) -> Option<&mut T> {
        self.0.iter_mut().find(|(entry, _)| claim.is(entry)).map(|(_, value)| value)
    }

    pub fn is_newest(&self, claim: &Claim) -> bool {
        self.live().next_back().is_some_and(|(newest, _)| claim.is(newest))
    }
}

impl Claim {
    fn is(&self, entry: &Weak<()>) -> bool {
        std::ptr::eq(entry.as_ptr(), Arc::as_ptr(&self.0))
    }
}
