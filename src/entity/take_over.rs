//! Borrowing an actor from whatever moves it.

use std::rc::Rc;

use hecs::Entity;

use crate::director::api::take_over::TakeOver;
use crate::director::executor::current;
use crate::director::journal::recorded;

/// The guard from [`take_over`](crate::EntityExt::take_over).
#[derive(Debug)]
#[must_use = "dropping this hands the entity back at once; bind it to a name such as `_hold`"]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(transparent))]
pub struct Hold {
    #[cfg_attr(feature = "save", serde(with = "crate::director::journal::handles"))]
    _take_over: Rc<TakeOver>,
}

impl Hold {
    #[track_caller]
    pub(crate) fn new(entity: Entity) -> Self {
        // This panics outside a script, and names the caller.
        current::engine();
        recorded("take_over", || Self { _take_over: Rc::new(TakeOver::begin(entity)) })
    }
}
