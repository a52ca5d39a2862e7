//! Turning the stage's cues and music into samples.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use kira::backend::{Backend, Renderer};
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Tween};

use super::speaker::Speaker;
use crate::stage::{Music, Sound, SoundChange, SoundId, Stage};

/// The output end of the mix, which the sound device's thread may hold too.
#[derive(Clone, Default)]
struct Tap(Arc<Mutex<Option<Renderer>>>);

impl Tap {
    fn fill(&self, out: &mut [f32]) {
        if let Some(renderer) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            renderer.on_start_processing();
            renderer.process(out, 2);
        }
    }
}

impl Backend for Tap {
    type Settings = Self;
    type Error = Infallible;

    fn setup(tap: Self, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((tap, Mixer::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(renderer);
        Ok(())
    }
}

/// Short enough to follow a fade from frame to frame, and long enough not to click.
fn smoothly() -> Tween {
    Tween { duration: Duration::from_millis(10), ..Tween::default() }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

/// What the amplitude of each kind of sound is multiplied by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Gains {
    pub music: f32,
    pub effects: f32,
    pub voices: f32,
}

/// A sound that is playing, and is not music.
struct Effect {
    handle: StaticSoundHandle,
    /// As its script has set it.
    volume: f32,
    is_voice: bool,
}

impl Gains {
    fn of_effect(self, is_voice: bool) -> f32 {
        if is_voice { self.voices } else { self.effects }
    }
}

impl Effect {
    fn apply(&mut self, gains: Gains) {
        self.handle.set_volume(decibels(self.volume * gains.of_effect(self.is_voice)), smoothly());
    }
}

/// Plays a stage's [sounds](Stage::add_sound) through kira: to a device, or into a buffer.
///
/// Up to 128 play at once, and further cues are dropped, with one warning in the log.
///
/// ```
/// use downstage::player::Mixer;
/// use downstage::stage::{Sound, prelude::*};
///
/// let (mut director, mut mixer) = (Director::new(), Mixer::new());
/// Stage::of(&mut director).add_sound("hum", Sound::new(Mixer::RATE, [[0.5, 0.25]; 999]));
/// director.run(&mut World::new(), async { play_sound("hum"); }).unwrap();
/// mixer.update(Stage::of(&mut director));
///
/// let mut samples = [[0.0; 2]; 100];
/// mixer.mix(&mut samples);
/// assert_eq!(samples[50], [0.5, 0.25]);
/// ```
pub struct Mixer {
    speaker: Option<Speaker>,
    manager: AudioManager<Tap>,
    /// Each name as scripts spell it, with the sound that it had when last played.
    known: HashMap<String, Option<(Sound, StaticSoundData)>>,
    effects: HashMap<SoundId, Effect>,
    gains: Gains,
    music: Vec<(Music, StaticSoundHandle)>,
    /// The warning about the first sound that could not be started.
    overflow: Option<String>,
}

impl Mixer {
    /// The samples a second of the mix.
    pub const RATE: u32 = 48_000;

    /// A mixer that is connected to nothing yet.
    pub fn new() -> Self {
        let Ok(manager) = AudioManager::new(AudioManagerSettings::default());
        Self {
            speaker: None,
            manager,
            known: HashMap::new(),
            effects: HashMap::new(),
            gains: Gains { music: 1.0, effects: 1.0, voices: 1.0 },
            music: Vec::new(),
            overflow: None,
        }
    }

    /// Sends the mix to the default sound device, until the mixer is dropped.
    ///
    /// # Errors
    /// If there is none that works, or the feature `sound` is off. On Linux, ALSA may print to the
    /// standard error as it looks.
    pub fn connect(&mut self) -> io::Result<()> {
        let tap = self.manager.backend_mut().clone();
        self.speaker =
            Some(Speaker::open(Self::RATE, move |out| tap.fill(out)).map_err(io::Error::other)?);
        Ok(())
    }

    /// Takes the next samples of the mix, for a recording or an output of the game's own.
    pub fn mix(&mut self, out: &mut [[f32; 2]]) {
        self.manager.backend_mut().fill(out.as_flattened_mut());
    }

    /// Starts, changes and stops the stage's sounds, and follows its music. Call it after each
    /// tick.
    ///
    /// Returns the names that have no sound, each the first time only.
    pub fn update(&mut self, stage: &mut Stage) -> Vec<String> {
        let mut missing = Vec::new();
        self.effects.retain(|_, effect| effect.handle.state() != PlaybackState::Stopped);
        for change in stage.take_sound_changes() {
            let (SoundChange::Stop(id) | SoundChange::Volume(id, _)) = change;
            match (self.effects.get_mut(&id), change) {
                (Some(effect), SoundChange::Stop(_)) => effect.handle.stop(smoothly()),
                (Some(effect), SoundChange::Volume(_, volume)) => {
                    effect.volume = volume;
                    effect.apply(self.gains);
                }
                (None, _) => {}
            }
        }
        for cue in stage.take_cues() {
            let is_voice = cue.name.starts_with("voices/");
            let volume = decibels(cue.volume * self.gains.of_effect(is_voice));
            if let Some(data) = self.data(stage, &cue.name, &mut missing)
                && let Some(handle) = self.start(&cue.name, data.volume(volume))
            {
                self.effects.insert(cue.id(), Effect { handle, volume: cue.volume, is_voice });
            }
        }
        let mut before = std::mem::take(&mut self.music);
        for wanted in stage.music() {
            let volume = decibels(wanted.volume * self.gains.music);
            let handle =
                match before.extract_if(.., |(playing, _)| playing.name == wanted.name).next() {
                    Some((playing, mut handle)) => {
                        if playing.volume != wanted.volume {
                            handle.set_volume(volume, smoothly());
                        }
                        Some(handle)
                    }
                    None => self.data(stage, &wanted.name, &mut missing).and_then(|data| {
                        self.start(&wanted.name, data.loop_region(..).volume(volume))
                    }),
                };
            self.music.extend(handle.map(|handle| (wanted, handle)));
        }
        for (_, mut handle) in before {
            handle.stop(smoothly());
        }
        missing
    }

    /// Like [`update`](Self::update), but returns all that the user should be told.
    #[cfg(feature = "_shell")]
    pub(crate) fn update_with_warnings(&mut self, stage: &mut Stage) -> Vec<String> {
        let had_overflowed = self.overflow.is_some();
        let missing = self.update(stage);
        let mut warnings: Vec<_> =
            missing.iter().map(|name| format!("there is no sound `{name}`")).collect();
        if !had_overflowed {
            warnings.extend(self.overflow.clone());
        }
        warnings
    }

    fn start(&mut self, name: &str, data: StaticSoundData) -> Option<StaticSoundHandle> {
        let started = self.manager.play(data);
        if started.is_err() && self.overflow.is_none() {
            let most = self.manager.main_track().sound_capacity();
            let warning = format!("cannot play `{name}`: {most} sounds are playing already");
            log::warn!("{warning}");
            self.overflow = Some(warning);
        }
        started.ok()
    }

    fn data(
        &mut self,
        stage: &Stage,
        name: &str,
        missing: &mut Vec<String>,
    ) -> Option<StaticSoundData> {
        let Some(sound) = stage.sound(name) else {
            if self.known.len() < 1000 && self.known.insert(name.to_owned(), None).is_none() {
                missing.push(name.to_owned());
            }
            return None;
        };
        if !self.known.contains_key(name) {
            // The stage lets go of old voice clips, and so must we.
            self.known.retain(|name, known| known.is_none() || stage.sound(name).is_some());
        }
        let known = self.known.entry(name.to_owned()).or_default();
        known.take_if(|(old, _)| !std::ptr::eq(old.samples(), sound.samples()));
        let (_, data) = known.get_or_insert_with(|| {
            let frames =
                sound.samples().iter().map(|[left, right]| Frame::new(*left, *right)).collect();
            (
                sound.clone(),
                StaticSoundData {
                    sample_rate: sound.rate(),
                    frames,
                    settings: Default::default(),
                    slice: None,
                },
            )
        });
        (!data.frames.is_empty()).then(|| data.clone())
    }
}

/// What a finished game's menus need.
#[cfg(feature = "_shell")]
impl Mixer {
    pub(crate) fn set_gains(&mut self, gains: Gains) {
        self.gains = gains;
        for effect in self.effects.values_mut() {
            effect.apply(gains);
        }
        for (music, handle) in &mut self.music {
            handle.set_volume(decibels(music.volume * gains.music), smoothly());
        }
    }

    /// Music plays on, so that a change of its volume can be heard.
    pub(crate) fn set_effects_paused(&mut self, is_paused: bool) {
        for Effect { handle, .. } in self.effects.values_mut() {
            match (is_paused, handle.state()) {
                (true, PlaybackState::Playing | PlaybackState::Resuming) => {
                    handle.pause(smoothly())
                }
                (false, PlaybackState::Paused | PlaybackState::Pausing) => {
                    handle.resume(smoothly())
                }
                _ => {}
            }
        }
    }

    pub(crate) fn stop_effects(&mut self) {
        for (_, mut effect) in self.effects.drain() {
            effect.handle.stop(smoothly());
        }
    }

    /// Plays a short note at this gain.
    pub(crate) fn beep(&mut self, gain: f32) {
        const SAMPLES: u32 = Mixer::RATE / 10;
        let sample = |index: u32| {
            let phase = std::f32::consts::TAU * 660.0 * index as f32 / Self::RATE as f32;
            Frame::from_mono(0.3 * gain * phase.sin() * (1.0 - index as f32 / SAMPLES as f32))
        };
        let frames = (0..SAMPLES).map(sample).collect();
        let settings = Default::default();
        self.start(
            "beep",
            StaticSoundData { sample_rate: Self::RATE, frames, settings, slice: None },
        );
    }
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mixer").field("connected", &self.speaker.is_some()).finish_non_exhaustive()
    }
}

#[cfg(all(test, feature = "window"))]
mod tests {
    use super::*;
    use crate::Director;
    use crate::stage::play_sound;

    #[test]
    fn too_many_sounds_at_once_give_one_warning() {
        let mut director = Director::new();
        let mut mixer = Mixer::new();
        Stage::of(&mut director).add_sound("hum", Sound::new(8000, [[0.5; 2]; 99]));
        let warnings = [(); 4].map(|()| {
            let cues = async {
                for _ in 0..50 {
                    play_sound("hum");
                }
            };
            director.run(&mut hecs::World::new(), cues).unwrap();
            mixer.update_with_warnings(Stage::of(&mut director)).concat()
        });
        assert_eq!(warnings, ["", "", "cannot play `hum`: 128 sounds are playing already", ""]);
    }
}
