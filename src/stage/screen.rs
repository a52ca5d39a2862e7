//! What covers the whole screen: fades, flashes, the letterbox and captions.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;
use hecs::Entity;

use super::cast::Playable;
use super::claims::Claims;
use super::color::Color;
use super::glide::{Glide, Pace};
use super::ramp::{Fader, Ramp};
use super::state::with_stage;
use super::view::View;
use crate::{ActionExt, Defer, Ease, Seconds, Stopwatch, defer, wait};

/// How fast the letterbox closes and opens, in full closings a second.
const LETTERBOX_SPEED: f32 = 2.5;
/// How long a caption takes to appear and to go.
const CAPTION_FADE: f64 = 0.25;

pub(super) struct Screen {
    fade: Fader<Color>,
    flashes: Claims<(Color, Ramp)>,
    letterbox: Fader<f32>,
    letterbox_holds: u32,
    captions: Claims<(String, f64, Stopwatch)>,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            fade: Fader::new(Color::BLACK.alpha(0.0)),
            flashes: Claims::default(),
            letterbox: Fader::new(0.0),
            letterbox_holds: 0,
            captions: Claims::default(),
        }
    }
}

impl View<'_> {
    /// The colour that covers the scene, beneath captions and dialogue.
    pub fn fade(&self) -> Color {
        self.stage().screen.fade.value()
    }

    /// While the variable `lights` is false, the middles of the [`Playable`] actors, which are all
    /// that should be lit.
    pub fn lanterns(&self) -> Option<Vec<[f32; 2]>> {
        (!self.stage().var("lights").is_true()).then(|| {
            let players: Vec<_> = self.world.query::<Entity>().with::<&Playable>().iter().collect();
            players
                .into_iter()
                .filter_map(|player| self.stage().middle_of(self.world, player))
                .collect()
        })
    }

    /// The colour that flashes over the scene.
    pub fn flash(&self) -> Option<Color> {
        let (color, ramp) = self.stage().screen.flashes.newest()?;
        Some(ramp.between(*color, color.alpha(0.0)))
    }

    /// How far the letterbox has closed, from 0 to 1.
    pub fn letterbox(&self) -> f32 {
        self.stage().screen.letterbox.value()
    }

    /// The caption, and its alpha as it comes and goes.
    pub fn caption(&self) -> Option<(&str, f32)> {
        let (text, secs, since) = self.stage().screen.captions.newest()?;
        let elapsed = since.elapsed().as_secs_f64();
        Some((text, (elapsed.min(secs - elapsed) / CAPTION_FADE).clamp(0.0, 1.0) as f32))
    }
}

/// Covers the scene with a colour. It stays covered until [`fade_in`], through a change of world
/// and after the script has ended; a dropped fade stays where it was.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async {
///     fade_out(Color::BLACK).over(2.0).await;
///     fade_in().over(1.0).await;
/// });
/// director.tick(&mut world, 2.25);
/// assert_eq!(View::new(&director, &world).fade(), Color::BLACK.alpha(0.75));
/// ```
#[track_caller]
pub fn fade_out(color: Color) -> Glide {
    fade(move |fade| {
        if fade.value().a == 0.0 {
            *fade = Fader::new(color.alpha(0.0));
        }
        color
    })
}

/// Uncovers the scene.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async {
///     fade_out(Color::BLACK).over(0.0).await;
///     fade_in().over(2.0).await;
/// });
/// director.tick(&mut world, 1.0);
/// assert_eq!(View::new(&director, &world).fade().a, 0.5);
/// ```
#[track_caller]
pub fn fade_in() -> Glide {
    fade(|fade| fade.value().alpha(0.0))
}

#[track_caller]
fn fade(target: impl FnOnce(&mut Fader<Color>) -> Color + 'static) -> Glide {
    Glide::new(move |pace, ease| {
        with_stage(|stage| {
            let to = target(&mut stage.screen.fade);
            Box::pin(stage.screen.fade.head_for(to, pace, ease).run())
        })
    })
}

/// Covers the scene with a colour that dies away over `secs`.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { flash(Color::WHITE, 1.0).await });
/// director.tick(&mut world, 0.5);
/// assert!(View::new(&director, &world).flash().is_some());
/// ```
#[track_caller]
pub fn flash(color: Color, secs: impl Seconds) -> impl FusedFuture<Output = ()> + Debug {
    let flash = async move {
        let ramp = Ramp::start(Some(Pace::Over(secs.to_secs())), 1.0, Ease::Linear);
        let _claim = with_stage(|stage| stage.screen.flashes.add((color, ramp)));
        wait(secs).await;
    };
    flash.located(Location::caller())
}

/// Shows a line of text, such as a title or a place, for `secs`. `{variables}` are filled in.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { caption("Dawn", 4.0).await });
/// director.tick(&mut world, 2.0);
/// assert_eq!(View::new(&director, &world).caption(), Some(("Dawn", 1.0)));
/// ```
#[track_caller]
pub fn caption<S: Seconds>(text: &str, secs: S) -> impl FusedFuture<Output = ()> + Debug + use<S> {
    let text = text.to_owned();
    let caption = async move {
        let _claim = with_stage(|stage| {
            let caption = (stage.fill_in(&text), secs.to_secs(), Stopwatch::start());
            stage.screen.captions.add(caption)
        });
        wait(secs).await;
    };
    caption.located(Location::caller())
}

/// Slides black bars in over 0.4 s. They slide out when the last such guard is dropped.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async {
///     let _bars = letterbox();
///     wait(9.0).await;
/// });
/// director.tick(&mut world, 1.0);
/// assert_eq!(View::new(&director, &world).letterbox(), 1.0);
/// ```
#[track_caller]
pub fn letterbox() -> Letterbox {
    fn hold(change: i32) {
        with_stage(|stage| {
            let screen = &mut stage.screen;
            screen.letterbox_holds = screen.letterbox_holds.saturating_add_signed(change);
            let to = f32::from(screen.letterbox_holds > 0);
            screen.letterbox.head_for(to, Some(Pace::AtSpeed(LETTERBOX_SPEED)), Ease::Linear);
        });
    }
    let guard = Letterbox { _release: defer(|| hold(-1)) };
    hold(1);
    guard
}

/// The guard from [`letterbox`].
#[derive(Debug)]
#[must_use = "dropping this opens the letterbox at once; bind it to a name such as `_bars`"]
pub struct Letterbox {
    _release: Defer,
}
