//! Journaling a closure that is lent a component or a resource.
//!
//! What the closure returns need not have serde, and it may change the script's locals. So the
//! journal has the value as the closure found it. A replay runs the closure again, on a copy.

use std::panic::Location;

use hecs::{Component, Entity};

use crate::director::executor::current;
use crate::director::journal::data::Encoded;
use crate::director::journal::entry::Event;
use crate::director::journal::recorder::{Recorder, label};
use crate::director::journal::registry::Codec;
use crate::director::journal::{self, cannot_save, unrecorded};

/// Records the entity's `C` and gives `None`, or in a replay gives the copy that was recorded.
#[cold]
#[track_caller]
pub(crate) fn component<C: Component>(entity: Entity) -> Option<Option<C>> {
    let engine = current::engine();
    lend(false, |codec| {
        engine.with_tweens(|tweens, cx| {
            tweens.write_entity(entity, Some(std::any::TypeId::of::<C>()), cx);
            let component = cx.world.query_one_mut::<&C>(entity).ok()?;
            Some(codec.and_then(|codec| (codec.encode)(component)))
        })
    })
}

/// The same, for a resource.
#[cold]
#[track_caller]
pub(super) fn resource<R: 'static>() -> Option<Option<R>> {
    let engine = current::engine();
    lend(true, |codec| {
        engine.write_resource_tweens::<R>();
        let resources = engine.host.resources.borrow();
        let resource = resources.get::<R>()?;
        Some(codec.and_then(|codec| (codec.encode)(resource)))
    })
}

#[track_caller]
fn lend<T: 'static>(
    is_resource: bool,
    find: impl FnOnce(Result<&Codec, String>) -> Option<Encoded>,
) -> Option<Option<T>> {
    let recorder = Recorder::current()?;
    let registry = recorder.registry();
    let codec = registry.codec::<T>(is_resource);
    let name = codec.as_ref().map_or("with", |codec| &codec.name);
    // No value's text is empty, so that stands for none.
    if journal::is_replaying() {
        let decode = |text: &str| match text {
            "" => Ok(None),
            _ => codec.clone()?.read(text).map(Some),
        };
        // After a misfit the closure gets a copy of today's value. With none, a script that unwraps
        // would panic, which ends the game on a target that cannot unwind.
        let today = || match find(codec.clone()) {
            Some(text) => text.and_then(|text| decode(&text)).ok(),
            None => Some(None),
        };
        return journal::replayed(name, Location::caller(), decode).or_else(|| unrecorded(today));
    }
    match unrecorded(|| find(codec.clone())).transpose() {
        Ok(text) => {
            let read = Event::Read { label: label(name, 0), value: text.unwrap_or_default() };
            recorder.push(read, Some(Location::caller()));
        }
        Err(reason) => cannot_save(&reason),
    }
    None
}
