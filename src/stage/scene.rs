//! Which stretch of which script is the scene that a skip key ends.

use std::rc::{Rc, Weak};

use hecs::World;

use super::state::{Stage, with_stage};
use crate::{Director, Script, Signal, Skipped, current_script, select};

/// The scenes, oldest first. A scene's signal closes as it ends.
#[derive(Default)]
pub(super) struct Scenes(Vec<(Weak<Signal>, Script)>);

/// The guard from [`scene`].
#[derive(Debug)]
#[must_use = "dropping this ends the scene at once; bind it to a name such as `_scene`"]
pub struct Scene {
    _open: Rc<Signal>,
}

/// Marks a stretch of this script as one scene for [`skip_scene`], until the guard is dropped.
/// [`lock_input`](super::lock_input) does so too.
///
/// ```
/// use downstage::{stage::skip_scene, stage::prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let story = director.spawn(async {
///     let intro = scene();
///     wait(30.0).await;
///     drop(intro);
///     wait(90.0).await;
/// });
/// director.tick(&mut world, 1.0);
/// skip_scene(&mut director, &mut world, &story, |_, _| ());
/// assert_eq!(director.clock().now().as_secs(), 30);
/// ```
#[track_caller]
pub fn scene() -> Scene {
    let (open, script) = (Rc::default(), current_script());
    with_stage(|stage| {
        // Pruning only when the list is full keeps deep recursion linear.
        if stage.scenes.0.len() == stage.scenes.0.capacity() {
            stage.scenes.0.retain(|(open, _)| open.strong_count() > 0);
            stage.scenes.0.reserve(stage.scenes.0.len());
        }
        stage.scenes.0.push((Rc::downgrade(&open), script));
    });
    Scene { _open: open }
}

/// [Skips](Director::skip) to the end of the newest [`scene`], and leaves the next one playing.
/// With none it skips `otherwise`.
///
/// ```
/// use downstage::stage::{prelude::*, skip_scene};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let story = director.spawn(async {
///     for secs in [60.0, 90.0] {
///         let _scene = scene();
///         wait(secs).await;
///     }
/// });
/// director.tick(&mut world, 1.0);
/// skip_scene(&mut director, &mut world, &story, |_, _| ());
/// assert!(director.clock().now().as_secs() == 60 && story.is_running());
/// ```
pub fn skip_scene<T>(
    director: &mut Director,
    world: &mut World,
    otherwise: &Script<T>,
    systems: impl FnMut(&mut World, f32),
) -> Skipped {
    let scenes =
        Stage::of(director).scenes.0.iter().rev().filter(|(_, script)| script.is_running());
    let Some((mut closed, script)) = scenes
        .filter_map(|(open, script)| Some((open.upgrade()?.listen(), script.handle())))
        .next()
    else {
        return director.skip(world, otherwise, systems);
    };
    if director.is_paused(&script) {
        return Skipped::Paused;
    }
    let end =
        director.spawn(async move { _ = select((closed.next(), script)).await }).named("skip");
    let skipped = director.skip(world, &end, systems);
    end.cancel();
    skipped
}
