//! More for AI loops and tweens: `use downstage::toolkit::*;`. It includes [`crate::prelude`].
//!
//! The methods here are in traits of their own, so none can clash with a helper of yours unless you
//! import it.
//!
//! | For | Use |
//! |---|---|
//! | ending and pausing | [`unless`](UnlessExt::unless), [`cancel_on_drop`](ScriptGuardExt::cancel_on_drop), [`pause_guard`](ScriptGuardExt::pause_guard) |
//! | waiting | [`despawned`](EntityToolsExt::despawned), [`next_where`](SignalFilterExt::next_where), [`wait_until_time`], [`Semaphore`] |
//! | work in every frame | [`each_frame`](EntityToolsExt::each_frame), [`until`](EntityToolsExt::until) |
//! | tweens | [`RepeatExt`], [`from`](TweenFromExt::from), [paths, angles and punches](TweenRouteExt), [`tween_resource`] |
//! | components and resources | [`with_pair`](EntityToolsExt::with_pair), [`insert`](EntityToolsExt::insert), [`try_with_resource`], [`try_with_world`] |
//!
//! ```
//! use downstage::toolkit::*;
//!
//! async fn strike(tokens: Semaphore, hero: Entity) -> Option<()> {
//!     let _token = tokens.acquire().await;
//!     wait(1.0).unless(|| !hero.exists()).await
//! }
//!
//! let (mut director, mut world, tokens) = (Director::new(), World::new(), Semaphore::new(1));
//! let hero = world.spawn(());
//! let both = join([strike(tokens.clone(), hero), strike(tokens, hero)]);
//! assert_eq!(director.run(&mut world, both), Ok([Some(()); 2]));
//! assert_eq!(director.clock().now().as_secs(), 2);
//! ```

// The files can be read in any order, except that `tween` uses `routes`.
mod entity;
mod guards;
mod routes;
mod semaphore;
pub(crate) mod tween;
mod waits;

pub use crate::director::api::world::{try_with_resource, try_with_world};
#[doc(no_inline)]
pub use crate::prelude::*;
pub use entity::EntityToolsExt;
pub use guards::{CancelGuard, PauseGuard, ScriptGuardExt};
pub use semaphore::{Permit, Semaphore};
pub use tween::{RepeatExt, TweenFromExt, TweenRouteExt, TweenStart, tween_resource};
pub use waits::{SignalFilterExt, UnlessExt, wait_until_time};
