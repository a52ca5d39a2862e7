//! Replacing the world from a script.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;
use hecs::World;

use crate::director::api::functions::{branch, spawn_at};
use crate::director::api::take_over::{cancel_attached, forget_entities};
use crate::director::api::world::with_world;
use crate::director::journal::{cannot_save, effect, recorded, unrecorded};
use crate::flow::ext::ActionExt;
use crate::util::unit;

/// Does what [`Director::leave_world`](crate::Director::leave_world) does, and then has `replace`
/// clear or replace the world. It takes no time, and works in a [skip](crate::Director::skip).
///
/// Attached scripts are cancelled first, and their guards see the old world. If this script is one
/// of them, the world is still replaced. Drop every `Entity` of the old world: hecs reuses the
/// handles.
///
/// ```
/// use downstage::{leave_world, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let patrol = director.attach(world.spawn(("guard",)), wait(60.0));
/// let go_down = leave_world(|world| {
///     world.clear();
///     world.spawn(("rat",))
/// });
/// let rat = director.run(&mut world, go_down).unwrap();
/// assert!(*world.get::<&&str>(rat).unwrap() == "rat" && !patrol.is_running());
/// ```
#[track_caller]
pub fn leave_world<O: 'static>(
    replace: impl FnOnce(&mut World) -> O + 'static,
) -> impl FusedFuture<Output = O> + Debug {
    let site = Location::caller();
    let leave = async move {
        // Guards run before any other script does, and may attach more.
        while recorded("leave_world", cancel_attached) {
            let_cleanups_run().await;
        }
        let replace = || {
            forget_entities();
            with_world(replace)
        };
        match unit() {
            Some(nothing) => {
                effect(|| drop(replace()));
                nothing
            }
            None => {
                cannot_save("its `leave_world` gives a value; keep that in a resource");
                unrecorded(replace)
            }
        }
    };
    // A script of its own does the work, because this one may be attached and so be cancelled.
    let spawn_and_wait =
        async move { spawn_at(site, leave.located(site)).named("leave_world").or_fail().await };
    spawn_and_wait.located(site)
}

/// Suspends for no time. Queued clean-ups run before any other script does, and so before the
/// branch.
async fn let_cleanups_run() {
    let _ = branch(async {}).await;
}
