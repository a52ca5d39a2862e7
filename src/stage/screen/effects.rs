//! What covers the whole screen: fades, flashes, the letterbox and captions.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;
use hecs::Entity;

use crate::stage::actor::glide::Glide;
use crate::stage::base::claims::Claim;
use crate::stage::base::ramp::Fader;
use crate::stage::components::cast::Playable;
use crate::stage::state::{fixed, with_stage};
use crate::stage::text::shown::ShownText;
use crate::stage::text::styled::StyledText;
use crate::stage::values::color::Color;
use crate::stage::view::View;
use crate::{ActionExt, Defer, Seconds, defer, wait};

impl View<'_> {
    /// The colour that covers the scene, beneath captions and dialogue.
    pub fn fade(&self) -> Color {
        self.stage().screen.fade().clamped()
    }

    /// While the variable `lights` is false, the middles of the [`Playable`] actors, which are all
    /// that should be lit.
    pub fn lanterns(&self) -> Option<Vec<[f32; 2]>> {
        (!self.stage().var("lights").is_true()).then(|| {
            let players: Vec<_> = self.world.query::<Entity>().with::<&Playable>().iter().collect();
            players
                .into_iter()
                .filter_map(|player| self.stage().surroundings(self.world).middle_of(player))
                .collect()
        })
    }

    /// The colour that flashes over the scene.
    pub fn flash(&self) -> Option<Color> {
        self.stage().screen.flash().map(Color::clamped)
    }

    /// How far the letterbox has closed, from 0 to 1.
    pub fn letterbox(&self) -> f32 {
        self.stage().screen.letterbox()
    }

    /// The caption, and its alpha as it comes and goes.
    pub fn caption(&self) -> Option<(&str, f32)> {
        self.styled_caption().map(|(caption, alpha)| (&*caption.text, alpha))
    }

    pub(crate) fn styled_caption(&self) -> Option<(&StyledText, f32)> {
        self.stage().screen.caption()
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
        if fade.value().a <= 0.0 {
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
    Glide::new(move |pace, playback| {
        let ramp = with_stage(|stage| {
            let fade = stage.screen.fade_mut();
            let to = target(fade);
            fade.head_for(to, pace, playback)
        });
        Box::pin(ramp.run(playback))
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
        let _claim = with_stage(|stage| stage.screen.add_flash(color, secs.to_secs()));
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
    shown_caption(ShownText::parse(text), secs)
}

#[track_caller]
pub(crate) fn shown_caption<S: Seconds>(
    text: ShownText,
    secs: S,
) -> impl FusedFuture<Output = ()> + Debug + use<S> {
    let caption = async move {
        let text = fixed(text);
        let _claim =
            with_stage(|stage| stage.screen.add_caption(text, secs.to_secs(), &stage.language));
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
    Letterbox::holding(with_stage(|stage| stage.screen.hold_letterbox()))
}

/// The guard from [`letterbox`].
#[derive(Debug)]
#[must_use = "dropping this opens the letterbox at once; bind it to a name such as `_bars`"]
pub struct Letterbox {
    /// It is dropped first, so that the guard has the last clone.
    _hold: Claim,
    _release: Defer,
}

impl Letterbox {
    #[track_caller]
    fn holding(hold: Claim) -> Self {
        let own = hold.clone();
        let release = move || with_stage(|stage| stage.screen.release_letterbox(own));
        Self { _hold: hold, _release: defer(release) }
    }
}

/// Works only as part of a save.
#[cfg(feature = "save")]
impl serde::Serialize for Letterbox {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self._hold.serialize(to)
    }
}

/// Works only as part of a load.
#[cfg(feature = "save")]
impl<'de> serde::Deserialize<'de> for Letterbox {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Claim::deserialize(from).map(Self::holding)
    }
}
