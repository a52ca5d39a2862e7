//! One value of each type, shared by the host and its scripts.

use std::any::{Any, TypeId};

use hecs::TypeIdMap;

/// An entry is `None` while a closure has it.
#[derive(Default)]
pub(super) struct Resources(TypeIdMap<Option<Box<dyn Any>>>);

impl Resources {
    pub fn contains<R: 'static>(&self) -> bool {
        self.0.contains_key(&TypeId::of::<R>())
    }

    pub fn get<R: 'static>(&self) -> Option<&R> {
        self.0.get(&TypeId::of::<R>())?.as_ref()?.downcast_ref()
    }

    pub fn get_mut<R: 'static>(&mut self) -> Option<&mut R> {
        self.0.get_mut(&TypeId::of::<R>())?.as_mut()?.downcast_mut()
    }

    pub fn insert<R: 'static>(&mut self, value: Box<R>) -> Option<Box<R>> {
        let entry = self.0.entry(TypeId::of::<R>()).or_default();
        entry.replace(value)?.downcast().ok()
    }

    pub fn remove<R: 'static>(&mut self) -> Option<Box<R>> {
        self.0.remove(&TypeId::of::<R>())??.downcast().ok()
    }

    /// Takes the value out but keeps its entry, until [`insert`](Self::insert) puts it back.
    pub fn check_out<R: 'static>(&mut self) -> Option<Box<R>> {
        self.0.get_mut(&TypeId::of::<R>())?.take()?.downcast().ok()
    }

    pub fn into_values(self) -> impl Iterator<Item = Box<dyn Any>> {
        self.0.into_values().flatten()
    }
}
