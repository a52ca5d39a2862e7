//! One value of each type, shared by the host and its scripts.

use std::any::{Any, TypeId};
use std::cell::RefCell;

use hecs::TypeIdMap;

/// An entry is `None` while a closure has it.
#[derive(Default)]
pub struct Resources(TypeIdMap<Option<Box<dyn Any>>>);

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

    /// Whether a closure has it now.
    pub fn is_checked_out<R: 'static>(&self) -> bool {
        self.0.get(&TypeId::of::<R>()).is_some_and(Option::is_none)
    }

    pub fn into_values(self) -> impl Iterator<Item = Box<dyn Any>> {
        self.0.into_values().flatten()
    }
}

/// A resource that has been taken out, so that the others stay free. Dropping this puts it back.
pub struct CheckedOut<'a, R: 'static> {
    resources: &'a RefCell<Resources>,
    value: Option<Box<R>>,
}

impl<'a, R> CheckedOut<'a, R> {
    pub fn new(resources: &'a RefCell<Resources>) -> Self {
        let value = resources.borrow_mut().0.get_mut(&TypeId::of::<R>()).and_then(Option::take);
        Self { resources, value: value.and_then(|value| value.downcast().ok()) }
    }

    /// `None` if there is no such resource, or it was checked out already.
    pub fn get(&mut self) -> Option<&mut R> {
        self.value.as_deref_mut()
    }
}

impl<R> Drop for CheckedOut<'_, R> {
    fn drop(&mut self) {
        if let Some(value) = self.value.take() {
            self.resources.borrow_mut().insert(value);
        }
    }
}
