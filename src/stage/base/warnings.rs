//! What a verb says when it cannot do its job.
//!
//! An actor that is gone is ordinary play, so only one that exists and lacks something warns. No
//! message names the entity: a line that fails for a thousand actors warns once.

use std::fmt::Display;

use hecs::Entity;

use crate::EntityExt;
use crate::internal::{self, begin_effect, call_site};

/// What a verb needs of an actor, and how to provide it.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    Position,
    /// The position of another actor, which the verb aims at.
    TargetPosition,
    Color,
    Sprite,
    /// Anything that draws it.
    Look,
    Animation,
}

impl Need {
    fn advice(self) -> &'static str {
        match self {
            Self::Position => {
                "its actor has no position; add a `Position`, or your own component with \
                 `bind_position`"
            }
            Self::TargetPosition => {
                "its target has no position; add a `Position`, or your own component with \
                 `bind_position`"
            }
            Self::Color => {
                "its actor has no colour; add a `Sprite`, or your own component with `bind_color`"
            }
            Self::Sprite => "its actor has no `Sprite`; add one",
            Self::Look => {
                "its actor has no `Sprite`; add one, or your own component with `bind_visible`"
            }
            Self::Animation => {
                "its actor has no `Sprite`; add one, or your own component with `bind_animation`"
            }
        }
    }
}

/// Warns once for each line of the user's.
#[track_caller]
pub(crate) fn warn_once(message: impl Display) {
    internal::warn_once(call_site(), message);
}

/// Warns that `actor` lacks what `verb` needs, unless it is gone.
#[cold]
#[track_caller]
pub(crate) fn warn_lacks(actor: Entity, verb: &str, need: Need) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    if actor.exists() {
        warn_once(format_args!("`{verb}` does nothing, since {}", need.advice()));
    }
}

/// Warns that a move will never end.
#[cold]
#[track_caller]
pub(crate) fn warn_no_speed(verb: &str) {
    warn_once(format_args!("`{verb}` never ends at speed 0; give it a speed above 0"));
}
