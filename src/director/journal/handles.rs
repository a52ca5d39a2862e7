//! Saving pointers, so that those which shared an object share one again after a load.
//!
//! A pointer is written as a number. What it points to is written once, at the time of the save. So
//! a journal can name a signal or a script long before the save, and keeps neither alive.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::{self, Rc};
use std::sync::{self, Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::data::Encoded;
use super::recorder::Recorder;
use crate::util::{NumberMap, Pruning};

pub(crate) type HandleId = u64;

/// Something that is saved behind a pointer.
pub(crate) trait Shared: Sized + 'static {
    fn encode(&self) -> Encoded;

    /// `None` stands for an object that was dropped before the save. A replay may still name it.
    fn decode(text: Option<&str>) -> Result<Self, String>;
}

/// `Rc` or `Arc`.
pub(crate) trait Pointer: Deref<Target: Shared> + Clone + 'static {
    type Weak: 'static;

    fn new(target: Self::Target) -> Self;
    fn downgrade(&self) -> Self::Weak;
    fn upgrade(weak: &Self::Weak) -> Option<Self>;
}

macro_rules! pointer {
    ($strong:ident, $weak:ty) => {
        impl<T: Shared> Pointer for $strong<T> {
            type Weak = $weak;

            fn new(target: T) -> Self {
                Self::new(target)
            }

            fn downgrade(&self) -> Self::Weak {
                Self::downgrade(self)
            }

            fn upgrade(weak: &Self::Weak) -> Option<Self> {
                weak.upgrade()
            }
        }
    };
}

pointer!(Rc, rc::Weak<T>);
pointer!(Arc, sync::Weak<T>);

/// The weak pointer also keeps the address from being used again.
struct Tracked<P: Pointer>(P::Weak);

trait AnyTracked: Any {
    fn is_alive(&self) -> bool;
    fn encode(&self) -> Option<Encoded>;
}

impl<P: Pointer> AnyTracked for Tracked<P> {
    fn is_alive(&self) -> bool {
        P::upgrade(&self.0).is_some()
    }

    fn encode(&self) -> Option<Encoded> {
        Some(P::upgrade(&self.0)?.encode())
    }
}

/// The objects that were alive at a save.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedHandles {
    pub objects: BTreeMap<HandleId, String>,
    pub last_id: HandleId,
}

#[derive(Default)]
pub(crate) struct Handles {
    id_at: NumberMap<usize, HandleId>,
    tracked: NumberMap<HandleId, Rc<dyn AnyTracked>>,
    pruning: Pruning,
    last_id: HandleId,
    /// During a load: the objects that nothing has asked for yet.
    undecoded: BTreeMap<HandleId, String>,
    /// During a load: every object, so that none is dropped before its holder has been replayed.
    held: Vec<Box<dyn Any>>,
}

fn address(pointer: &impl Pointer) -> usize {
    std::ptr::from_ref(&**pointer).addr()
}

impl Handles {
    pub fn from_saved(SavedHandles { objects, last_id }: SavedHandles) -> Self {
        Self { undecoded: objects, last_id: last_id.min(HandleId::MAX / 4), ..Self::default() }
    }

    pub fn knows(&self, pointer: &impl Pointer) -> bool {
        self.id_at.contains_key(&address(pointer))
    }

    pub fn id_of(&mut self, pointer: &impl Pointer) -> HandleId {
        if let Some(id) = self.id_at.get(&address(pointer)) {
            return *id;
        }
        if self.pruning.is_due(self.tracked.len()) {
            self.tracked.retain(|_, tracked| tracked.is_alive());
            self.id_at.retain(|_, id| self.tracked.contains_key(id));
            self.pruning.done(self.tracked.len());
        }
        self.last_id += 1;
        self.track(self.last_id, pointer);
        self.last_id
    }

    fn track<P: Pointer>(&mut self, id: HandleId, pointer: &P) {
        self.id_at.insert(address(pointer), id);
        self.tracked.insert(id, Rc::new(Tracked::<P>(pointer.downgrade())));
    }

    /// Gives a loaded object its number, and keeps it until the load ends.
    pub fn provide(&mut self, id: HandleId, pointer: impl Pointer) {
        self.track(id, &pointer);
        self.held.push(Box::new(pointer));
    }

    fn find<P: Pointer>(&self, id: HandleId) -> Result<Option<P>, String> {
        let Some(tracked) = self.tracked.get(&id) else {
            return Ok(None);
        };
        let tracked: &dyn Any = &**tracked;
        let Tracked::<P>(weak) = tracked.downcast_ref().ok_or("a handle is of another type")?;
        Ok(P::upgrade(weak))
    }

    /// The objects of one type that a load has made so far.
    pub fn loaded<P: Pointer>(&self) -> Vec<P> {
        self.held.iter().filter_map(|object| object.downcast_ref()).cloned().collect()
    }

    /// Ends a load. Dropping the result drops each object that has found no holder.
    pub fn release(&mut self) -> Vec<Box<dyn Any>> {
        self.undecoded.clear();
        std::mem::take(&mut self.held)
    }
}

impl Recorder {
    pub fn save_handles(&self) -> Result<SavedHandles, String> {
        let mut objects = BTreeMap::new();
        let mut ids: Vec<_> = self.handles.borrow().tracked.keys().copied().collect();
        ids.sort_unstable();
        while !ids.is_empty() {
            let last_known = self.handles.borrow().last_id;
            for id in ids {
                let object = self.handles.borrow().tracked.get(&id).cloned();
                if let Some(text) = object.and_then(|object| object.encode()) {
                    objects.insert(id, text?);
                }
            }
            // Encoding one object may name others, which get the next numbers.
            ids = (last_known + 1..=self.handles.borrow().last_id).collect();
        }
        Ok(SavedHandles { objects, last_id: self.handles.borrow().last_id })
    }

    pub fn resolve<P: Pointer>(&self, id: HandleId) -> Result<P, String> {
        if id > self.handles.borrow().last_id {
            return Err("a handle is out of range".to_owned());
        }
        if let Some(known) = self.handles.borrow().find(id)? {
            return Ok(known);
        }
        // Taking the text out first ends any cycle in a damaged save.
        let text = self.handles.borrow_mut().undecoded.remove(&id);
        let pointer = P::new(Shared::decode(text.as_deref())?);
        if self.is_loading() {
            self.handles.borrow_mut().provide(id, pointer.clone());
        }
        Ok(pointer)
    }
}

const OUTSIDE: &str = "a Downstage handle can be written and read only as part of a save";

/// With [`deserialize`], this is for `#[serde(with = "handles")]`.
pub(crate) fn serialize<S: Serializer>(pointer: &impl Pointer, to: S) -> Result<S::Ok, S::Error> {
    let recorder = Recorder::current().ok_or_else(|| serde::ser::Error::custom(OUTSIDE))?;
    let id = recorder.handles.borrow_mut().id_of(pointer);
    to.serialize_u64(id)
}

pub(crate) fn deserialize<'de, P: Pointer, D: Deserializer<'de>>(from: D) -> Result<P, D::Error> {
    let id = HandleId::deserialize(from)?;
    let recorder = Recorder::current().ok_or_else(|| serde::de::Error::custom(OUTSIDE))?;
    recorder.resolve(id).map_err(serde::de::Error::custom)
}

/// A pointer that is saved by its number, for use inside tuples, options and lists.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(crate) struct Handle<P: Pointer>(#[serde(with = "self")] pub P);

/// A mere identity, such as a claim, has nothing to save.
impl Shared for () {
    fn encode(&self) -> Encoded {
        Ok(String::new())
    }

    fn decode(_: Option<&str>) -> Result<Self, String> {
        Ok(())
    }
}
