//! Scripts that designers write as data, and the verbs that they call.
//!
//! A [`Playbook`] loads screenplays, XML worlds and Tiled maps, and checks them against [`Verbs`].
//! They then run as ordinary scripts, so time is exact, any of them can be skipped, and a fault
//! ends one alone.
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

pub(crate) mod assets;
// Each of these uses only those before it: `text`, `assets`, `program`, `declarations`, `compile`,
// `screenplay`, `runtime`, `staging`, `world`, `verbs`, `wording`, `ink`, `front_end`, `includes`, `playbook`,
// `saving`, `game`, `shipping`, `lines`, `probe`, `authoring` and `index`.
#[cfg(feature = "editor")]
pub(crate) mod authoring;
mod compile;
mod declarations;
mod front_end;
mod game;
mod includes;
#[cfg(feature = "lsp")]
pub(crate) mod index;
#[cfg(feature = "ink")]
mod ink;
mod lines;
mod playbook;
mod probe;
mod program;
mod runtime;
#[cfg(feature = "save")]
mod saving;
mod screenplay;
#[cfg(feature = "_shell")]
mod shipping;
mod staging;
pub(crate) mod text;
mod verbs;
mod wording;
mod world;

pub use playbook::Playbook;
pub use probe::{Probe, ScriptLine};
pub use runtime::argument::ScriptArgument;
pub use runtime::library::Step;
pub use runtime::reaction::Reaction;
#[cfg(feature = "playback")]
pub(crate) use runtime::reports::FileLine;
pub use runtime::start::Bookmark;
pub use text::diagnostic::{Diagnostic, LoadError};
pub use text::source::Source;
pub use text::word::{Thing, Word};
pub use verbs::{Argument, NewVerb, VerbFn, Verbs};
pub use world::elements::fixtures::{Door, Platform};
pub use world::place::Route;
pub use world::properties::Properties;
pub use world::property::Property;
