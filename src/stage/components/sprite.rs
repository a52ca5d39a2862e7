//! How an actor looks.

use std::sync::Arc;
use std::time::Duration;

use super::animation::PlayingAnimation;
use super::gestures::Gestures;
use crate::Clock;
use crate::internal::try_current_clock;
use crate::stage::base::claims::Claims;
use crate::stage::text::language::Language;
use crate::stage::text::shown::ShownText;
use crate::stage::values::art::Sheet;
use crate::stage::values::color::Color;
use crate::stage::values::facing::Facing;

/// The component that makes an entity with a position visible.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Sprite {
    /// The name of its [`Sheet`].
    pub sheet: Arc<str>,
    /// The frame that shows when no animation plays.
    pub frame: u32,
    /// Its tint and alpha, unless colour is [bound](crate::stage::bind_color) to another component.
    pub color: Color,
    /// Higher layers are in front. Within a layer, whatever reaches lower on the screen is.
    pub layer: i32,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it is mirrored left to right.
    pub flipped: bool,
    /// Whether it is mirrored top to bottom.
    pub upside_down: bool,
    /// A width and height that it repeats to fill, as a wall does.
    pub repeat: Option<[f32; 2]>,
    /// Its size against the sheet's, from its top-left corner.
    pub scale: f32,
    /// How far from its position it is drawn.
    pub offset: [f32; 2],
    /// Whether its position is on the screen, whatever the camera does.
    pub fixed: bool,
    /// The name of the sheet that shows beside its dialogue.
    pub portrait: Option<Arc<str>>,
    /// Text that is drawn in its colour, at its scale times the size of dialogue: in the middle of
    /// its frame, or from its position if it has no sheet.
    pub text: Option<Arc<str>>,
    /// What `text` was made from. It counts only while `text` is that very string.
    pub(crate) text_source: Option<Arc<(Arc<str>, ShownText)>>,
    /// It is part of a level, so on a negative layer it is behind the actors but not the map.
    pub(crate) is_over_map: bool,
    /// It stays on `frame`, where an animation left it, and does not idle.
    pub(crate) held: bool,
    pub(crate) idle: Option<Arc<str>>,
    /// The clock of the script that made it, which its idle animation follows.
    pub(crate) clock: Option<Clock>,
    pub(crate) held_mirrored: bool,
    pub(crate) state: Option<PlayingAnimation>,
    pub(crate) animations: Claims<PlayingAnimation>,
    pub(crate) gestures: Gestures,
}

impl Sprite {
    /// Frame 0 of the sheet with this name, untinted, on layer 0. If a script makes it, it idles by
    /// that script's clock, and so stands still while the clock is paused.
    pub fn new(sheet: &str) -> Self {
        Self {
            sheet: sheet.into(),
            frame: 0,
            color: Color::WHITE,
            layer: 0,
            visible: true,
            flipped: false,
            upside_down: false,
            repeat: None,
            scale: 1.0,
            offset: [0.0; 2],
            fixed: false,
            portrait: None,
            text: None,
            text_source: None,
            is_over_map: false,
            held: false,
            idle: None,
            clock: try_current_clock(),
            held_mirrored: false,
            state: None,
            animations: Claims::default(),
            gestures: Gestures::default(),
        }
    }

    /// Starts on this frame.
    #[must_use]
    pub fn frame(self, frame: u32) -> Self {
        Self { frame, ..self }
    }

    /// Starts with this tint and alpha.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Starts on this layer.
    #[must_use]
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Starts at this scale.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Starts with this offset.
    #[must_use]
    pub fn offset(self, offset: impl Into<[f32; 2]>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Starts fixed to the screen.
    #[must_use]
    pub fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    /// Starts with this portrait.
    #[must_use]
    pub fn portrait(self, sheet: &str) -> Self {
        Self { portrait: Some(sheet.into()), ..self }
    }

    /// Has it show a text that follows the language, and that reads as `now` at present.
    pub(crate) fn show_text(&mut self, now: &str, source: ShownText) {
        let now = Arc::<str>::from(now);
        self.text_source = Some(Arc::new((Arc::clone(&now), source)));
        self.text = Some(now);
    }

    pub(crate) fn text_in(&self, language: &Language) -> Option<Arc<str>> {
        let text = self.text.as_ref()?;
        match self.text_source.as_deref() {
            Some((made, source)) if made == text => Some(language.fill_in(source).text.into()),
            _ => Some(Arc::clone(text)),
        }
    }

    /// Starts with this text, which is [translated](crate::stage::Stage::set_translation).
    #[must_use]
    pub fn text(mut self, text: &str) -> Self {
        self.show_text(text, ShownText::phrase(text));
        self
    }

    /// Loops this animation, in place of `idle`, while no script animates it. It is for the game's
    /// own motion systems, which may call it every frame.
    pub fn set_idle(&mut self, animation: &str) {
        if self.idle.as_deref().unwrap_or("idle") != animation {
            self.idle = Some(animation.into());
            self.held = false;
        }
    }

    /// Its width and height in the world, which are zero with no sheet.
    pub(crate) fn size_in(&self, sheet: Option<&Sheet>) -> [f32; 2] {
        let size = sheet.map(Sheet::frame_size).unwrap_or_default();
        self.repeat.unwrap_or(size.map(|side| side as f32 * self.scale))
    }

    /// Keeps it in front of any map's floor, even on a negative layer.
    #[cfg(feature = "data")]
    pub(crate) fn over_map(self) -> Self {
        Self { is_over_map: true, ..self }
    }

    /// Starts hidden.
    #[must_use]
    pub fn hidden(self) -> Self {
        Self { visible: false, ..self }
    }
}

impl Sprite {
    /// The frame to draw, and whether its animation is mirrored. Idling follows the sprite's own
    /// clock, or else `root_time`.
    pub(crate) fn current_frame(
        &self,
        sheet: &Sheet,
        facing: Facing,
        root_time: Duration,
    ) -> (u32, bool) {
        let play = |playing: &PlayingAnimation| playing.frame(sheet, facing);
        let played = self.animations.iter().rev().find_map(play);
        let idle = || {
            let time = self.clock.as_ref().map_or(root_time, Clock::now);
            let name = self.idle.as_deref().unwrap_or("idle");
            let (animation, mirrored) = sheet.animation_for(name, facing)?;
            Some((animation.frame(time.as_secs_f64() / animation.secs(), true)?, mirrored))
        };
        let resting = || self.state.as_ref().and_then(play).or_else(idle);
        played
            .or_else(|| resting().filter(|_| !self.held))
            .unwrap_or((self.frame, self.held && self.held_mirrored))
    }
}
