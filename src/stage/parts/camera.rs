//! What part of the world is on the screen.

use hecs::{Entity, World};

use super::bindings::PositionFields;
use super::scenery::Scenery;
use crate::Distance;
use crate::internal::{Playback, WorldEpoch};
use crate::stage::base::claims::{Claim, Claims};
use crate::stage::base::pace::Pace;
use crate::stage::base::ramp::Ramp;
use crate::stage::components::gestures::Shake;
use crate::stage::components::sprite::Sprite;
use crate::stage::values::target::{PointOrActor, WeakPointOrActor};

/// The pixel of a zoomed picture at which a coordinate of the world is drawn.
pub(crate) fn nearest_pixel(at: f32, zoom: f32) -> f32 {
    (at * zoom + 0.5).floor()
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Camera {
    #[cfg_attr(feature = "save", serde(skip))]
    size: [f32; 2],
    /// What it looks at while no script holds it.
    usual: Option<WeakPointOrActor>,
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

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Shot {
    /// The screen's corner as the shot began.
    from: [f32; 2],
    pan: Option<Pan>,
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Pan {
    /// `None` is back to what the camera would show without this shot.
    to: Option<WeakPointOrActor>,
    ramp: Ramp,
}

/// What the camera needs to know of the rest of the stage.
pub(crate) struct Surroundings<'a> {
    pub world: &'a World,
    pub epoch: WorldEpoch,
    pub scenery: &'a Scenery,
    pub position: &'a PositionFields,
}

impl Surroundings<'_> {
    pub fn middle_of(&self, actor: Entity) -> Option<[f32; 2]> {
        let at = self.position.read(self.world, actor)?;
        let sprite = self.world.get::<&Sprite>(actor).ok();
        let size =
            sprite.map_or([0.0; 2], |sprite| sprite.size_in(self.scenery.sheet(&sprite.sheet)));
        Some([0, 1].map(|i| at[i] + size[i] / 2.0))
    }
}

impl Camera {
    /// Goes on following the same actor, when the stage is first tied to a director.
    pub fn carry_over(&mut self, from: WorldEpoch, to: WorldEpoch) {
        self.usual = self.usual.and_then(|spot| spot.get_in(from)).map(|spot| spot.downgrade(to));
    }

    pub fn set_size(&mut self, size: [f32; 2]) {
        self.size = size;
    }

    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    pub fn follow(&mut self, target: WeakPointOrActor) {
        self.usual = Some(target);
    }

    /// Whether it has nothing to follow, or no longer has.
    #[cfg(feature = "data")]
    pub fn is_idle(&self, epoch: WorldEpoch) -> bool {
        match self.usual.and_then(|target| target.get_in(epoch)) {
            Some(PointOrActor::Point(_)) => false,
            Some(PointOrActor::Actor(actor)) => !crate::EntityExt::exists(actor),
            None => true,
        }
    }

    pub fn shake(&mut self, shake: Shake) -> Claim {
        self.shakes.add(shake)
    }

    /// Holds the camera where it is.
    pub fn take(&mut self, around: &Surroundings<'_>) -> Claim {
        let from = self.corner(around, None);
        self.shots.add(Shot { from, pan: None })
    }

    /// Starts a pan of a held camera. With no target it goes back to what the hold covers.
    pub fn pan(
        &mut self,
        around: &Surroundings<'_>,
        hold: &Claim,
        to: Option<WeakPointOrActor>,
        pace: Option<Pace>,
        playback: Playback,
    ) -> Ramp {
        let goal = match to {
            Some(target) => self.framing(around, target),
            None => Some(self.corner(around, Some(hold))),
        };
        let from = self.corner(around, None);
        let ramp = Ramp::start(pace, Distance::distance(&from, &goal.unwrap_or(from)), playback);
        if let Some(shot) = self.shots.get_mut(hold) {
            *shot = Shot { from, pan: Some(Pan { to, ramp: ramp.clone() }) };
        }
        ramp
    }

    /// The point of the world at the screen's top-left corner.
    pub fn shaken_corner(&self, around: &Surroundings<'_>) -> [f32; 2] {
        let corner = self.corner(around, None);
        let shake = self.shakes.newest().map_or([0.0; 2], Shake::offset);
        [0, 1].map(|i| corner[i] + shake[i])
    }

    /// The corner that centres a target. It keeps to the map, and centres one that is too small.
    fn framing(&self, around: &Surroundings<'_>, target: WeakPointOrActor) -> Option<[f32; 2]> {
        let middle = match target.get_in(around.epoch)? {
            PointOrActor::Point(point) => point,
            PointOrActor::Actor(actor) => around.middle_of(actor)?,
        };
        let centred = [0, 1].map(|i| middle[i] - self.size[i] / 2.0);
        let Some(map) = around.scenery.map() else {
            return Some(centred);
        };
        let [low, high] = map.camera_limits();
        Some([0, 1].map(|i| {
            let spare = high[i] - low[i] - self.size[i];
            if spare < 0.0 {
                low[i] + spare / 2.0
            } else {
                centred[i].max(low[i]).min(low[i] + spare)
            }
        }))
    }

    /// A corner of the screen in whole pixels, of which `zoom` make one pixel of the world.
    ///
    /// Rounded by itself, the corner would step at other moments than the actor that it follows, who
    /// would jitter by a pixel. So it is measured from the pixel at which that actor is drawn.
    pub fn snapped(&self, around: &Surroundings<'_>, corner: [f32; 2], zoom: f32) -> [f32; 2] {
        let panned_to = self.shots.iter().rev().filter_map(|shot| shot.pan.as_ref()?.to);
        let targets: Vec<_> = panned_to.chain(self.usual).collect();
        [0, 1].map(|i| {
            let from_actor = |target: &WeakPointOrActor| {
                let PointOrActor::Actor(actor) = target.get_in(around.epoch)? else {
                    return None;
                };
                let at = around.position.read(around.world, actor)?[i];
                let sprite = around.world.get::<&Sprite>(actor).ok();
                let (offset, size) = sprite.map_or((0.0, 0.0), |sprite| {
                    (sprite.offset[i], sprite.size_in(around.scenery.sheet(&sprite.sheet))[i])
                });
                // At the map's edge, and in a pan, the actor is meant to move on the screen.
                let is_centred = (at + size / 2.0 - self.size[i] / 2.0 - corner[i]).abs() < 0.01;
                let on_screen = offset + (self.size[i] - size) / 2.0;
                is_centred
                    .then(|| nearest_pixel(offset + at, zoom) - nearest_pixel(on_screen, zoom))
            };
            targets.iter().find_map(from_actor).unwrap_or((corner[i] * zoom).round())
        })
    }

    /// The screen's corner without shaking, leaving out the shot `until` and newer ones.
    fn corner(&self, around: &Surroundings<'_>, until: Option<&Claim>) -> [f32; 2] {
        let origin =
            || self.framing(around, WeakPointOrActor::Point(self.size.map(|side| side / 2.0)));
        let usual = self.usual.and_then(|spot| self.framing(around, spot)).or_else(origin);
        self.shots.older_than(until).fold(usual.unwrap_or_default(), |beneath, shot| {
            match &shot.pan {
                Some(Pan { to, ramp }) => {
                    let to = to.map_or(Some(beneath), |spot| self.framing(around, spot));
                    ramp.between(shot.from, to.unwrap_or(shot.from))
                }
                None => shot.from,
            }
        })
    }
}
