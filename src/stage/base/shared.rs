//! State that the stage shares with a script, and that a save must share again.

use std::ops::Deref;
use std::rc::Rc;

#[cfg(feature = "save")]
use crate::internal::{Data, Encoded, Shared, decode, encode};

/// An `Rc` that keeps its identity in a save.
#[derive(Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(transparent, bound = "T: Data + Gone"))]
pub(crate) struct SharedRc<T>(
    #[cfg_attr(feature = "save", serde(with = "crate::internal::handles"))] Rc<Target<T>>,
);

#[derive(Debug, Default)]
struct Target<T>(T);

/// A pointer that does not keep its value alive.
pub(crate) struct WeakRc<T>(std::rc::Weak<Target<T>>);

/// What a replay is given for a value that was dropped before the save. It never looks inside.
#[cfg(feature = "save")]
pub(crate) trait Gone: Sized + 'static {
    fn gone() -> Result<Self, String>;
}

#[cfg(feature = "save")]
impl<T: Default + 'static> Gone for T {
    fn gone() -> Result<Self, String> {
        Ok(Self::default())
    }
}

#[cfg(feature = "save")]
impl<T: Data + Gone> Shared for Target<T> {
    fn encode(&self) -> Encoded {
        encode(&self.0)
    }

    fn decode(text: Option<&str>) -> Result<Self, String> {
        text.map_or_else(T::gone, decode).map(Self)
    }
}

impl<T> SharedRc<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(Target(value)))
    }

    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    pub fn downgrade(&self) -> WeakRc<T> {
        WeakRc(Rc::downgrade(&self.0))
    }
}

impl<T> WeakRc<T> {
    pub fn upgrade(&self) -> Option<SharedRc<T>> {
        self.0.upgrade().map(SharedRc)
    }

    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl<T> Clone for SharedRc<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> Deref for SharedRc<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}
