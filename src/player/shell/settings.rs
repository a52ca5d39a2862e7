//! What the person who plays has set, and its file.

use serde_json::{Value as Json, json};

use crate::player::audio::mixer::Gains;
use crate::stage::text::own_words;

/// Each speed's name in the file, its word, and what it multiplies the game's own speed by.
pub(super) const TEXT_SPEEDS: [(&str, &str, f32); 4] = [
    ("slow", own_words::SLOW, 0.5),
    ("normal", own_words::NORMAL, 1.0),
    ("fast", own_words::FAST, 2.0),
    ("instant", own_words::INSTANT, f32::INFINITY),
];
pub(super) const LOUDEST: u8 = 10;
/// Each volume's name in the file, and its word.
pub(super) const VOLUMES: [(&str, &str); 3] =
    [("music", own_words::MUSIC), ("sounds", own_words::SOUNDS), ("voices", own_words::VOICES)];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Settings {
    /// A language's code, once one has been chosen.
    pub language: Option<String>,
    /// An index into [`TEXT_SPEEDS`].
    pub text_speed: usize,
    /// In the order of [`VOLUMES`], from 0 to [`LOUDEST`].
    pub volumes: [u8; 3],
    pub is_full_screen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { language: None, text_speed: 1, volumes: [LOUDEST; 3], is_full_screen: false }
    }
}

/// Loudness is heard more nearly as the root of the amplitude than as the amplitude.
pub(super) fn gain(volume: u8) -> f32 {
    (f32::from(volume) / f32::from(LOUDEST)).powi(2)
}

impl Settings {
    /// A setting that is absent or unknown keeps its default, so that files of other releases open.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, serde_json::Error> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let file: Json = serde_json::from_str(&text)?;
        let usual = Self::default();
        let speed = TEXT_SPEEDS.iter().position(|(name, ..)| file["text_speed"] == *name);
        let volume = |name: &str| Some(file[name].as_f64()?.clamp(0.0, LOUDEST.into()) as u8);
        Ok(Self {
            language: file["language"].as_str().map(str::to_owned),
            text_speed: speed.unwrap_or(usual.text_speed),
            volumes: VOLUMES.map(|(name, _)| volume(name).unwrap_or(LOUDEST)),
            is_full_screen: file["full_screen"].as_bool().unwrap_or(usual.is_full_screen),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = json!({
            "language": self.language,
            "text_speed": TEXT_SPEEDS[self.text_speed].0,
            "full_screen": self.is_full_screen,
        });
        for ((name, _), volume) in VOLUMES.into_iter().zip(self.volumes) {
            file[name] = json!(volume);
        }
        format!("{file:#}\n").into_bytes()
    }

    pub fn gains(&self) -> Gains {
        let [music, effects, voices] = self.volumes.map(gain);
        Gains { music, effects, voices }
    }

    pub fn typing_factor(&self) -> f32 {
        TEXT_SPEEDS[self.text_speed].2
    }
}
