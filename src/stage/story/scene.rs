//! Marking a scene, and skipping it.

use hecs::World;

use crate::stage::base::shared::SharedRc;
use crate::stage::state::{Stage, with_stage};
use crate::{Director, Script, Signal, Skipped, select};

/// The guard from [`scene`].
#[derive(Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[must_use = "dropping this ends the scene at once; bind it to a name such as `_scene`"]
pub struct Scene {
    _open: SharedRc<Signal>,
}

/// Marks a stretch of this script as one scene for [`skip_current_scene`], until the guard is
/// dropped. [`lock_input`](crate::stage::lock_input) does so too.
///
/// ```
/// use downstage::{stage::skip_current_scene, stage::prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async {
///     let intro = scene();
///     wait(30.0).await;
///     drop(intro);
///     wait(90.0).await;
/// });
/// director.tick(&mut world, 1.0);
/// skip_current_scene(&mut director, &mut world, |_, _| ());
/// assert_eq!(director.clock().now().as_secs(), 30);
/// ```
#[track_caller]
pub fn scene() -> Scene {
    Scene { _open: with_stage(|stage| stage.scenes.open()) }
}

/// [Skips](Director::skip) to the end of the newest [`scene`], and leaves the next one playing.
/// Outside any scene it does nothing and gives `None`, so it can be a game's whole skip key.
///
/// ```
/// use downstage::stage::{prelude::*, skip_current_scene};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async {
///     let intro = scene();
///     wait(60.0).await;
///     drop(intro);
///     wait(90.0).await;
/// });
/// director.tick(&mut world, 1.0);
/// assert!(skip_current_scene(&mut director, &mut world, |_, _| ()).is_some());
/// assert!(skip_current_scene(&mut director, &mut world, |_, _| ()).is_none());
/// assert_eq!(director.clock().now().as_secs(), 60);
/// ```
#[track_caller]
pub fn skip_current_scene(
    director: &mut Director,
    world: &mut World,
    systems: impl FnMut(&mut World, f32),
) -> Option<Skipped> {
    let (mut closed, script) = Stage::of(director).scenes.newest()?;
    let script_end = script.handle();
    let scene_end = async move {
        select((closed.next(), script_end)).await;
    };
    let end = director.spawn(scene_end).named("skip");
    let skipped = director.skip_until(world, &script, &end, systems);
    end.cancel();
    Some(skipped)
}

/// Like [`skip_current_scene`], but outside any scene it skips the whole of `otherwise`. That suits
/// a preview of one script. Do not pass a game's main script: it would run for the whole
/// [skip limit](crate::Settings::skip_limit).
///
/// ```
/// use downstage::stage::{prelude::*, skip_scene};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let preview = director.spawn(wait(60.0));
/// skip_scene(&mut director, &mut world, &preview, |_, _| ());
/// assert_eq!(director.clock().now().as_secs(), 60);
/// ```
#[track_caller]
pub fn skip_scene<T>(
    director: &mut Director,
    world: &mut World,
    otherwise: &Script<T>,
    mut systems: impl FnMut(&mut World, f32),
) -> Skipped {
    match skip_current_scene(director, world, &mut systems) {
        Some(skipped) => skipped,
        None => director.skip(world, otherwise, systems),
    }
}

#[cfg(feature = "_shell")]
impl Stage {
    /// Whether there is a scene for [`skip_current_scene`] to skip.
    pub(crate) fn is_in_scene(&mut self) -> bool {
        self.scenes.newest().is_some()
    }
}
