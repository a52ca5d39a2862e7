//! What covers the whole screen: the fade, flashes, the letterbox, cards and captions.

use super::cards::Cards;
use crate::Stopwatch;
use crate::internal::Playback;
use crate::stage::base::claims::{Claim, Claims};
use crate::stage::base::pace::Pace;
use crate::stage::base::ramp::{Fader, Ramp};
use crate::stage::text::language::Language;
use crate::stage::text::shown::ShownText;
use crate::stage::text::styled::StyledText;
use crate::stage::values::color::Color;

/// How fast the letterbox closes and opens, in full closings a second.
const LETTERBOX_SPEED: f32 = 2.5;

/// How long a caption takes to appear and to go.
const CAPTION_FADE: f64 = 0.25;

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Screen {
    fade: Fader<Color>,
    flashes: Claims<(Color, Ramp)>,
    letterbox: Fader<f32>,
    /// Each guard has a clone.
    letterbox_hold: Claim,
    captions: Claims<Caption>,
    #[cfg_attr(feature = "save", serde(default))]
    pub cards: Cards,
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Caption {
    source: ShownText,
    text: StyledText,
    secs: f64,
    since: Stopwatch,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            fade: Fader::new(Color::BLACK.alpha(0.0)),
            flashes: Claims::default(),
            letterbox: Fader::new(0.0),
            letterbox_hold: Claim::default(),
            captions: Claims::default(),
            cards: Cards::default(),
        }
    }
}

impl Screen {
    pub fn fade(&self) -> Color {
        self.fade.value()
    }

    pub fn fade_mut(&mut self) -> &mut Fader<Color> {
        &mut self.fade
    }

    pub fn add_flash(&mut self, color: Color, secs: f64) -> Claim {
        let ramp = Ramp::start(Some(Pace::Over(secs)), 1.0, Playback::default());
        self.flashes.add((color, ramp))
    }

    pub fn flash(&self) -> Option<Color> {
        let (color, ramp) = self.flashes.newest()?;
        Some(ramp.between(*color, color.alpha(0.0)))
    }

    pub fn add_caption(&mut self, source: ShownText, secs: f64, language: &Language) -> Claim {
        let text = language.fill_in(&source);
        self.captions.add(Caption { source, text, secs, since: Stopwatch::start() })
    }

    pub fn translate(&mut self, language: &Language) {
        for caption in self.captions.iter_mut() {
            caption.text = language.fill_in(&caption.source);
        }
        self.cards.translate(language);
    }

    pub fn caption(&self) -> Option<(&StyledText, f32)> {
        let Caption { text, secs, since, .. } = self.captions.newest()?;
        let elapsed = since.elapsed().as_secs_f64();
        Some((text, (elapsed.min(secs - elapsed) / CAPTION_FADE).clamp(0.0, 1.0) as f32))
    }

    pub fn letterbox(&self) -> f32 {
        self.letterbox.value()
    }

    pub fn hold_letterbox(&mut self) -> Claim {
        let hold = self.letterbox_hold.clone();
        self.slide_letterbox();
        hold
    }

    pub fn release_letterbox(&mut self, hold: Claim) {
        drop(hold);
        self.slide_letterbox();
    }

    /// After a load: slides the bars out if only scripts that were left out had held them.
    #[cfg(feature = "save")]
    pub fn release_unheld_letterbox(&mut self) {
        if self.letterbox.to != 0.0 && !self.letterbox_hold.is_shared() {
            self.slide_letterbox();
        }
    }

    fn slide_letterbox(&mut self) {
        let pace = Some(Pace::AtSpeed(LETTERBOX_SPEED));
        if self.letterbox_hold.is_shared() {
            self.letterbox.head_for(1.0, pace, Playback::default());
        } else {
            // Nobody holds the bars now, so no script's pause may keep them on the screen.
            self.letterbox.head_for(0.0, pace, Playback::default());
            self.letterbox.follow_root_clock();
        }
    }
}
