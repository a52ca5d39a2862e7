//! What part of the world is on the screen.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;
use hecs::{Entity, World};

use super::claims::{Claim, Claims};
use super::glide::Glide;
use super::ramp::Ramp;
use super::shake::Shake;
use super::spot::{Spot, Target};
use super::sprite::Sprite;
use super::state::{Stage, with_stage};
use super::view::View;
use crate::{ActionExt, Distance, Seconds, wait, with_world};

pub(super) struct Camera {
    size: [f32; 2],
    /// What it looks at while no script holds it.
    usual: Option<Spot>,
    shots: Claims<Shot>,
    shakes: Claims<Shake>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            size: [320.0, 192.0],
            usual: None,
            shots: Claims::default(),
            shakes: Claims::default(),
        }
    }
}

struct Shot {
    /// The screen's corner as the shot began.
    from: [f32; 2],
    pan: Option<Pan>,
}

struct Pan {
    /// `None` is back to what the camera would show without this shot.
    to: Option<Spot>,
    ramp: Ramp,
}

impl Stage {
    /// Says how much of the world fits on the screen, in its pixels. It is 320 × 192 until set.
    pub fn set_view_size(&mut self, size: impl Into<[f32; 2]>) {
        self.camera.size = size.into();
    }

    /// Keeps an actor or a point in the middle of the screen while no script holds the camera.
    pub fn camera_follow<Kind>(&mut self, target: impl Target<Kind>) {
        self.camera.usual = Some(target.into_spot());
    }

    /// Whether it has nothing to follow, or no longer has.
    #[cfg(feature = "data")]
    pub(crate) fn camera_is_idle(&self) -> bool {
        self.camera.usual.is_none_or(
            |spot| matches!(spot, Spot::Actor(actor) if !crate::EntityExt::exists(actor)),
        )
    }

    pub(super) fn middle_of(&self, world: &World, actor: Entity) -> Option<[f32; 2]> {
        let at = self.bindings.position.both.read(world, actor)?;
        let sprite = world.get::<&Sprite>(actor).ok();
        let size = sprite.map_or([0.0; 2], |sprite| sprite.size(self));
        Some([0, 1].map(|i| at[i] + size[i] / 2.0))
    }

    /// The corner that centres a spot. It keeps to the map, and centres one that is too small.
    fn framing(&self, world: &World, spot: Spot) -> Option<[f32; 2]> {
        let middle = match spot {
            Spot::Point(point) => point,
            Spot::Actor(actor) => self.middle_of(world, actor)?,
        };
        let size = self.camera.size;
        Some([0, 1].map(|i| {
            let edge = self.map().map_or(0.0, |map| map.origin()[i] as f32 * self.tile_size());
            let corner = middle[i] - size[i] / 2.0 - edge;
            let spare = self.map().map(|map| map.size()[i] as f32 * self.tile_size() - size[i]);
            edge + spare.map_or(corner, |spare| {
                if spare < 0.0 { spare / 2.0 } else { corner.max(0.0).min(spare) }
            })
        }))
    }

    /// The screen's corner without shaking, leaving out the shot `until` and newer ones.
    fn corner(&self, world: &World, until: Option<&Claim>) -> [f32; 2] {
        let origin = || self.framing(world, Spot::Point(self.camera.size.map(|side| side / 2.0)));
        let usual = self.camera.usual.and_then(|spot| self.framing(world, spot)).or_else(origin);
        self.camera.shots.older_than(until).fold(usual.unwrap_or_default(), |beneath, shot| {
            match &shot.pan {
                Some(Pan { to, ramp }) => {
                    let to = to.map_or(Some(beneath), |spot| self.framing(world, spot));
                    ramp.between(shot.from, to.unwrap_or(shot.from))
                }
                None => shot.from,
            }
        })
    }
}

impl View<'_> {
    /// The point of the world at the screen's top-left corner.
    pub fn camera(&self) -> [f32; 2] {
        let corner = self.stage().corner(self.world, None);
        let shake = self.stage().camera.shakes.newest().map_or([0.0; 2], Shake::offset);
        [0, 1].map(|i| corner[i] + shake[i])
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
    with_stage(|stage| stage.camera_follow(target));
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
        let _claim =
            with_stage(|stage| stage.camera.shakes.add(Shake::start(pixels, secs.to_secs())));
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
    with_stage(|stage| {
        let from = with_world(|world| stage.corner(world, None));
        CameraHold(stage.camera.shots.add(Shot { from, pan: None }))
    })
}

/// The guard from [`take_camera`]. The newest of several has the camera, and a pan keeps it too.
#[derive(Debug)]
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
    fn pan(&self, to: Option<Spot>) -> Glide {
        let claim = self.0.clone();
        Glide::new(move |pace, ease| {
            let ramp = with_stage(|stage| {
                let (from, goal) = with_world(|world| {
                    let goal = to.map_or(Some(stage.corner(world, Some(&claim))), |spot| {
                        stage.framing(world, spot)
                    });
                    (stage.corner(world, None), goal)
                });
                let ramp =
                    Ramp::start(pace, Distance::distance(&from, &goal.unwrap_or(from)), ease);
                if let Some(shot) = stage.camera.shots.get_mut(&claim) {
                    *shot = Shot { from, pan: Some(Pan { to, ramp: ramp.clone() }) };
                }
                ramp
            });
            Box::pin(ramp.run().finally(move || drop(claim)))
        })
    }
}
