//! What a game's Rust code passes to a script.

use hecs::Entity;

use crate::data::program::operand::LocalValue;
use crate::internal::WeakEntity;
use crate::stage::Value;

/// An argument for [`Playbook::script_with`](crate::data::Playbook::script_with).
///
/// It is made with `into`, from an `Entity`, a [`Value`], or anything that makes a value. Text also
/// serves as the name of an actor, an item, a sound, art or a map.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptArgument(Passed);

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Passed {
    Actor(Entity),
    Value(Value),
}

impl From<Entity> for ScriptArgument {
    fn from(actor: Entity) -> Self {
        Self(Passed::Actor(actor))
    }
}

macro_rules! from_values {
    ($($source:ty),*) => {$(
        impl From<$source> for ScriptArgument {
            fn from(value: $source) -> Self {
                Self(Passed::Value(value.into()))
            }
        }
    )*};
}

from_values!(Value, bool, f32, f64, i32, u32, &str, String, std::time::Duration);

impl ScriptArgument {
    /// An actor is taken to be in the running script's world.
    pub(crate) fn into_passed(self) -> Passed {
        self.0
    }
}

impl Passed {
    pub fn into_local(self) -> LocalValue {
        match self {
            Self::Actor(actor) => LocalValue::Entity(Some(WeakEntity::new(actor))),
            Self::Value(value) => LocalValue::Value(value),
        }
    }
}
