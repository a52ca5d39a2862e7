//! Borrowing an actor from whatever moves it.

use hecs::Entity;

use crate::director::context;
use crate::director::defer::{Defer, defer};

/// The guard from [`take_over`](crate::EntityExt::take_over).
#[derive(Debug)]
#[must_use = "dropping this hands the entity back at once; bind it to a name such as `_hold`"]
pub struct Hold {
    _hand_back: Defer,
}

impl Hold {
    #[track_caller]
    pub(super) fn new(entity: Entity) -> Self {
        let grip = context::current().take_over(entity);
        Self { _hand_back: defer(move || context::current().hand_back(grip)) }
    }
}
