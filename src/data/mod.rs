//! Scripts that designers write as data, and the verbs that they call.
//!
//! A [`Playbook`] loads screenplays, XML worlds and Tiled maps, and checks them against [`Verbs`]. They then run as ordinary
//! scripts, so time is exact, any of them can be skipped, and a fault ends one alone.
//!
//! ```
//! use downstage::data::{Playbook, Source, Thing, Verbs};
//! use downstage::stage::prelude::*;
//!
//! let mut verbs = Verbs::new();
//! verbs.add("heal", |who: Entity, hp: u32| who.with(|health: &mut u32| *health += hp));
//!
//! let book = Playbook::new(verbs);
//! book.declare(Thing::Actor, "hero");
//! book.load([Source::new("inn.scene", "wait 2s \n heal hero 5")])?;
//!
//! let (mut director, mut world) = (Director::new(), World::new());
//! let hero = world.spawn((Name::new("Hero"), 10_u32));
//! director.spawn(book.script("main"));
//! director.tick(&mut world, 2.0);
//! assert_eq!(*world.get::<&u32>(hero).unwrap(), 15);
//! # Ok::<(), downstage::data::LoadError>(())
//! ```

#[cfg(feature = "editor")]
pub(crate) mod authoring;
mod backdrop;
mod binder;
mod calls;
mod code;
mod condition;
mod cue;
mod diagnostic;
mod link;
mod literal;
mod operand;
mod placeholder;
mod playbook;
mod props;
mod run;
mod screenplay;
mod source;
mod staging;
mod token;
mod verbs;
mod word;
mod world;

pub use cue::Bookmark;
pub use diagnostic::{Diagnostic, LoadError};
pub use playbook::{Playbook, Step};
pub use source::Source;
pub use verbs::{Argument, NewVerb, VerbFn, Verbs};
pub use word::{Thing, Word};
pub use world::{Door, Platform, Properties, Property, Reaction, Route};
