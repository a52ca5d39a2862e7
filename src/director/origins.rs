//! Where scripts come from, stored once for all that share it.

use std::any::{TypeId, type_name};
use std::collections::HashMap;

use super::report::Place;

#[derive(Clone, Copy)]
pub(super) struct Origin {
    kind: TypeId,
    pub type_name: fn() -> &'static str,
    /// Where it was spawned.
    pub place: Place,
}

impl Origin {
    #[inline]
    pub fn of<F: 'static>(place: Place) -> Self {
        Self { kind: TypeId::of::<F>(), type_name: type_name::<F>, place }
    }
}

#[derive(Default)]
pub(super) struct Origins {
    all: Vec<Origin>,
    keys: HashMap<(TypeId, usize), u32>,
    /// The key last used by each of a few groups of lines, which saves most hashing.
    recent: [u32; 16],
}

impl Origins {
    #[inline]
    pub fn key(&mut self, origin: Origin) -> u32 {
        let identity = |origin: &Origin| (origin.kind, std::ptr::from_ref(origin.place).addr());
        let recent = &mut self.recent[origin.place.line() as usize % 16];
        if self.all.get(*recent as usize).map(identity) != Some(identity(&origin)) {
            *recent = *self.keys.entry(identity(&origin)).or_insert_with(|| {
                self.all.push(origin);
                self.all.len() as u32 - 1
            });
        }
        *recent
    }

    pub fn get(&self, key: u32) -> Origin {
        self.all[key as usize]
    }
}
