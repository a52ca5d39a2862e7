//! Which actors' names are taken.

use std::cell::RefCell;
use std::collections::HashSet;

use crate::stage::Name;
use crate::stage::base::names::folded;
use crate::with_world_stale;

/// The names in the world, for a script that brings on one actor after another.
///
/// To learn that a name is free takes a search of every named entity. With this, one search serves
/// them all. The game may rename an entity at any time, so [`forget`](Self::forget) it whenever the
/// game's code may have run.
#[derive(Default)]
pub(crate) struct NameCache(RefCell<Knowledge>);

#[derive(Default)]
enum Knowledge {
    #[default]
    Nothing,
    /// One actor has been brought on. Listing the names costs more than one search, so it waits
    /// for a second.
    OneSpawned,
    Names(Box<Names>),
}

struct Names {
    folded: HashSet<String>,
    /// The size of the world that they are right for.
    entities: u32,
}

impl NameCache {
    #[inline]
    pub fn forget(&self) {
        self.0.take();
    }

    /// Whether the name is known to be free.
    pub fn rules_out(&self, name: &str) -> bool {
        let Knowledge::Names(names) = &*self.0.borrow() else {
            return false;
        };
        names.entities == with_world_stale(|world| world.len())
            && !names.folded.contains(&*folded(name))
    }

    /// Notes an actor that has just been spawned.
    pub fn add(&self, name: &str) {
        let entities = with_world_stale(|world| world.len());
        let known = &mut *self.0.borrow_mut();
        match known {
            Knowledge::Nothing => *known = Knowledge::OneSpawned,
            Knowledge::Names(names) if names.entities + 1 == entities => {
                names.folded.insert(folded(name).into_owned());
                names.entities = entities;
            }
            Knowledge::Names(_) => *known = Knowledge::OneSpawned,
            Knowledge::OneSpawned => {
                let folded = with_world_stale(|world| {
                    let names = world.query_mut::<&Name>().into_iter();
                    names.map(|name| folded(name.as_str()).into_owned()).collect()
                });
                *known = Knowledge::Names(Box::new(Names { folded, entities }));
            }
        }
    }
}
