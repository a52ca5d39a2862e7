//! State that lasts only while a script holds it.

use std::sync::{Arc, Weak};

use crate::util::PrunedVec;

/// Keeps a claim alive. Giving it up needs no access to anything, so it works however the script
/// ends.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(transparent))]
pub(crate) struct Claim(
    #[cfg_attr(feature = "save", serde(with = "crate::internal::handles"))] Arc<()>,
);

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

/// Only the values whose claims are held.
#[cfg(feature = "save")]
impl<T: serde::Serialize> serde::Serialize for Claims<T> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(
            self.0.iter().filter_map(|entry| Some((Claim(entry.claim.upgrade()?), &entry.value))),
        )
    }
}

/// A load holds every claim until its end. Those that no script has taken by then are gone.
#[cfg(feature = "save")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Claims<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut claims = Self::default();
        for (Claim(claim), value) in Vec::<(Claim, T)>::deserialize(from)? {
            claims.0.push(Claimed { claim: Arc::downgrade(&claim), value }, Claimed::is_live);
        }
        Ok(claims)
    }
}
