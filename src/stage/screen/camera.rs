//! The verbs for the camera.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;
use hecs::World;

use crate::internal::{Data, WorldEpoch};
use crate::stage::actor::glide::Glide;
use crate::stage::base::claims::Claim;
use crate::stage::components::gestures::Shake;
use crate::stage::parts::camera::{Camera, Surroundings};
use crate::stage::state::{Stage, with_stage};
use crate::stage::values::target::{PointOrActor, Target};
use crate::stage::view::View;
use crate::{ActionExt, Seconds, wait, with_world};

impl Stage {
    /// Says how much of the world fits on the screen, in its pixels. It is 320 × 192 until set.
    pub fn set_view_size(&mut self, size: impl Into<[f32; 2]>) {
        self.camera.set_size(size.into());
    }

    /// Keeps an actor or a point in the middle of the screen while no script holds the camera.
    pub fn camera_follow<Kind>(&mut self, target: impl Target<Kind>) {
        let target = target.into_spot().downgrade(self.epoch());
        self.camera.follow(target);
    }

    /// Whether it has nothing to follow, or no longer has.
    #[cfg(feature = "data")]
    pub(crate) fn camera_is_idle(&self) -> bool {
        self.camera.is_idle(self.epoch())
    }

    pub(super) fn surroundings<'a>(&'a self, world: &'a World) -> Surroundings<'a> {
        Surroundings {
            world,
            epoch: self.epoch(),
            scenery: &self.scenery,
            position: &self.bindings.position,
        }
    }
}

impl View<'_> {
    /// The point of the world at the screen's top-left corner.
    pub fn camera(&self) -> [f32; 2] {
        self.stage().camera.shaken_corner(&self.stage().surroundings(self.world))
    }

    /// The [`camera`](Self::camera) in whole pixels of a picture that is zoomed this many times.
    ///
    /// A renderer of pixel art draws a figure at `(position * zoom + 0.5).floor()` less this. An
    /// actor that the camera follows then holds still, where rounding each by itself would jitter.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let (mut director, world) = (Director::new(), World::new());
    /// Stage::of(&mut director).camera_follow([170.3, 96.0]);
    /// assert_eq!(View::new(&director, &world).snapped_camera(2.0), [21.0, 0.0]);
    /// ```
    pub fn snapped_camera(&self, zoom: f32) -> [f32; 2] {
        self.snapped(self.camera(), zoom)
    }

    pub(crate) fn snapped(&self, corner: [f32; 2], zoom: f32) -> [f32; 2] {
        self.stage().camera.snapped(&self.stage().surroundings(self.world), corner, zoom)
    }
}

/// Keeps an actor or a point in the middle of the screen while no script holds the camera.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { camera_follow([560.0, 96.0]) });
/// director.tick(&mut world, 0.0);
/// assert_eq!(View::new(&director, &world).camera(), [400.0, 0.0]);
/// ```
#[track_caller]
pub fn camera_follow<Kind>(target: impl Target<Kind>) {
    let spot = target.into_spot();
    spot.check("camera_follow");
    with_stage(|stage| stage.camera.follow(spot.downgrade(WorldEpoch::current())));
}

/// Shakes the camera by up to `pixels`, dying away over `secs`.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { shake_camera(8.0, 1.0).await });
/// director.tick(&mut world, 0.25);
/// assert_ne!(View::new(&director, &world).camera(), [0.0, 0.0]);
/// ```
#[track_caller]
pub fn shake_camera(pixels: f32, secs: impl Seconds) -> impl FusedFuture<Output = ()> + Debug {
    let shake = async move {
        let _claim = with_stage(|stage| stage.camera.shake(Shake::start(pixels, secs.to_secs())));
        wait(secs).await;
    };
    shake.located(Location::caller())
}

/// Holds the camera still where it is, until it is panned or the hold is dropped.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let scene = director.spawn(async {
///     let camera = take_camera();
///     camera.pan_to([560.0, 96.0]).over(2.0).await;
///     camera.pan_back().over(1.0).await;
/// });
/// director.tick(&mut world, 1.0);
/// assert_eq!(View::new(&director, &world).camera(), [200.0, 0.0]);
///
/// scene.cancel();
/// director.tick(&mut world, 0.0);
/// assert_eq!(View::new(&director, &world).camera(), [0.0, 0.0]);
/// ```
#[track_caller]
pub fn take_camera() -> CameraHold {
    CameraHold(with_camera(Camera::take))
}

/// The guard from [`take_camera`]. The newest of several has the camera, and a pan keeps it too.
#[derive(Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[must_use = "dropping this gives the camera back at once; bind it to a name"]
pub struct CameraHold(Claim);

impl CameraHold {
    /// Centres a point, or an actor, which it then follows.
    #[track_caller]
    pub fn pan_to<Kind>(&self, target: impl Target<Kind>) -> Glide {
        self.pan(Some(target.into_spot()))
    }

    /// Returns to what the camera would show without this hold.
    #[track_caller]
    pub fn pan_back(&self) -> Glide {
        self.pan(None)
    }

    #[track_caller]
    fn pan(&self, to: Option<PointOrActor>) -> Glide {
        let claim = self.0.clone();
        Glide::new(move |pace, playback| {
            if let Some(spot) = to {
                spot.check("pan_to");
            }
            let to = to.map(|spot| spot.downgrade(WorldEpoch::current()));
            let ramp = with_camera(|camera, around| camera.pan(around, &claim, to, pace, playback));
            Box::pin(ramp.run(playback).finally(move || drop(claim)))
        })
    }
}

/// Lends the running script the camera.
#[track_caller]
fn with_camera<O: Data + 'static>(access: impl FnOnce(&mut Camera, &Surroundings<'_>) -> O) -> O {
    with_stage(|stage| {
        let epoch = stage.epoch();
        let Stage { camera, scenery, bindings, .. } = stage;
        with_world(|world| {
            access(camera, &Surroundings { world, epoch, scenery, position: &bindings.position })
        })
    })
}
