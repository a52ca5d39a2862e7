//! Borrowing an actor from whatever moves it.

use hecs::Entity;

use crate::director::api::defer::{Defer, defer};
use crate::director::api::take_over::take_over;

/// The guard from [`take_over`](crate::EntityExt::take_over).
#[derive(Debug)]
#[must_use = "dropping this hands the entity back at once; bind it to a name such as `_hold`"]
pub struct Hold {
    _hand_back: Defer,
}

impl Hold {
    #[track_caller]
    pub(crate) fn new(entity: Entity) -> Self {
        let undo = take_over(entity);
        Self { _hand_back: defer(move || undo.hand_back()) }
    }
}
