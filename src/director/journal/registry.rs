//! What a game has said can be saved.

use std::any::{Any, TypeId, type_name};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use hecs::TypeIdMap;

use super::data::{Data, Encoded, decode, encode};
use crate::util::{BoxFuture, CallSite};

type Encode = Rc<dyn Fn(&dyn Any) -> Encoded>;
type Decode = Rc<dyn Fn(&str) -> Result<Box<dyn Any>, String>>;

/// Writes and reads one type of component or resource.
#[derive(Clone)]
pub(crate) struct Codec {
    pub name: Rc<str>,
    pub encode: Encode,
    pub decode: Decode,
}

impl Codec {
    pub fn of<T: Data + 'static>(name: &str) -> Self {
        Self::through::<T>(name, encode, decode)
    }

    pub fn through<T: 'static>(
        name: &str,
        write: impl Fn(&T) -> Encoded + 'static,
        read: impl Fn(&str) -> Result<T, String> + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            encode: Rc::new(move |value| {
                write(value.downcast_ref().ok_or("it is of another type")?)
            }),
            decode: Rc::new(move |text| Ok(Box::new(read(text)?))),
        }
    }

    pub fn read<T: 'static>(&self, text: &str) -> Result<T, String> {
        let value = (self.decode)(text)?.downcast().map_err(|_| "it is of another type")?;
        Ok(*value)
    }
}

/// Makes a script's future from its encoded arguments.
pub(crate) type MakeScript = Rc<dyn Fn(&str) -> Result<BoxFuture<'static>, String>>;

/// A script that `saved` can name.
#[derive(Clone)]
pub(crate) struct NamedScript {
    pub make: MakeScript,
    /// It has no journal, and starts from its top after a load.
    pub restarts: bool,
    pub site: CallSite,
}

/// What a load does if the code of a call no longer fits, and no iteration can start again.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "data"), allow(dead_code, reason = "only later layers register calls"))]
pub(crate) enum IfChanged {
    Refuse,

    CallAgain,
}

/// Takes a call's encoded arguments.
type Run = Rc<dyn Fn(&str) -> Result<(), String>>;

/// A function that spawns scripts, and that a load can call again by its name.
#[derive(Clone)]
pub(crate) struct NamedCall {
    pub run: Run,
    pub if_changed: IfChanged,
}

#[derive(Clone, Default)]
pub(crate) struct Registry {
    pub components: TypeIdMap<Codec>,
    pub left_out: HashSet<TypeId>,
    pub resources: TypeIdMap<Codec>,
    pub scripts: HashMap<String, NamedScript>,
    pub calls: HashMap<String, NamedCall>,
    /// What the layers above need besides, by its type.
    pub extras: TypeIdMap<Rc<dyn Any>>,
}

impl Registry {
    /// The codec of a type that a script reads or tweens, or what the user must do about it.
    pub fn codec<T: 'static>(&self, is_resource: bool) -> Result<&Codec, String> {
        let (all, kind) = if is_resource {
            (&self.resources, "resource")
        } else {
            (&self.components, "component")
        };
        all.get(&TypeId::of::<T>()).ok_or_else(|| {
            format!(
                "it uses the {kind} `{}`, which is not registered; add it with `Saves::{kind}`, or \
                 use it inside `side_effect`",
                type_name::<T>()
            )
        })
    }

    pub fn extra<T: 'static>(&self) -> Option<Rc<T>> {
        Rc::clone(self.extras.get(&TypeId::of::<T>())?).downcast().ok()
    }
}
