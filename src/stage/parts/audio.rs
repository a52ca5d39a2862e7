//! The sounds that are cued, and the music that plays.
//!
//! Music is state and not a cue, so a skip leaves it right.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use crate::internal::Playback;
use crate::stage::base::names::{NameMap, folded};
use crate::stage::base::pace::Pace;
use crate::stage::base::ramp::Fader;
use crate::stage::values::sound::{Cue, Music, Sound, SoundChange, SoundId};

/// Cues and changes that the host does not take are dropped, oldest first, beyond this many.
const KEPT_CUES: usize = 256;
/// A game may have hours of speech, so only this many of the latest clips are kept.
const KEPT_VOICES: usize = 4;

/// Finds the clip for a line's id, in a language.
pub(crate) type Voices = Rc<dyn Fn(&str, Option<&str>) -> Option<Sound>>;

#[derive(Default)]
pub(crate) struct Sounds {
    recordings: NameMap<Sound>,
    /// In the order of their ids.
    cues: VecDeque<Cue>,
    /// The latest for each sound.
    changes: BTreeMap<SoundId, SoundChange>,
    last_id: u64,
    lengths: NameMap<f64>,
    voices: Option<Voices>,
    /// The names of the clips among the recordings, oldest first.
    clips: VecDeque<String>,
}

impl Sounds {
    pub fn add(&mut self, name: &str, sound: Sound) {
        self.set_length(name, sound.samples().len() as f64 / f64::from(sound.rate()));
        self.recordings.insert(name, sound);
    }

    pub fn set_voices(&mut self, voices: Voices) {
        self.voices = Some(voices);
    }

    pub fn voices(&self) -> Option<Voices> {
        self.voices.clone()
    }

    /// Gives the clip's length in seconds.
    pub fn add_voice(&mut self, name: &str, clip: Sound) -> f64 {
        self.clips.retain(|known| folded(known) != folded(name));
        if self.clips.len() == KEPT_VOICES
            && let Some(oldest) = self.clips.pop_front()
        {
            self.recordings.remove(&oldest);
            self.lengths.remove(&oldest);
        }
        self.clips.push_back(name.to_owned());
        self.add(name, clip);
        self.length(name).unwrap_or_default()
    }

    pub fn get(&self, name: &str) -> Option<&Sound> {
        self.recordings.get(name)
    }

    pub fn set_length(&mut self, name: &str, secs: f64) {
        self.lengths.insert(name, secs);
    }

    pub fn length(&self, name: &str) -> Option<f64> {
        self.lengths.get(name).copied()
    }

    pub fn cue(&mut self, name: &str) -> SoundId {
        if self.cues.len() == KEPT_CUES {
            self.cues.pop_front();
        }
        self.last_id += 1;
        let id = SoundId(self.last_id);
        self.cues.push_back(Cue::new(name, id));
        id
    }

    /// Changes the cue itself, if the host has yet to take it.
    pub fn change(&mut self, change: SoundChange) {
        let (SoundChange::Stop(id) | SoundChange::Volume(id, _)) = change;
        match (self.cues.binary_search_by_key(&id, Cue::id), change) {
            (Ok(index), SoundChange::Stop(_)) => drop(self.cues.remove(index)),
            (Ok(index), SoundChange::Volume(_, volume)) => self.cues[index].volume = volume,
            (Err(_), _) => {
                let latest = self.changes.entry(id).or_insert(change);
                if *latest != SoundChange::Stop(id) {
                    *latest = change;
                }
                if self.changes.len() > KEPT_CUES {
                    self.changes.pop_first();
                }
            }
        }
    }

    pub fn take_changes(&mut self) -> Vec<SoundChange> {
        std::mem::take(&mut self.changes).into_values().collect()
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.cues.drain(..).collect()
    }
}

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct MusicState(Vec<(Arc<str>, Fader<f32>)>);

fn is_over(volume: &Fader<f32>) -> bool {
    volume.to == 0.0 && volume.value() == 0.0
}

impl MusicState {
    pub fn audible(&self) -> impl Iterator<Item = Music> {
        let audible = self.0.iter().filter(|(_, volume)| !is_over(volume));
        audible.map(|(name, volume)| Music { name: Arc::clone(name), volume: volume.value() })
    }

    pub fn switch_to(&mut self, name: Option<&str>, secs: f64) {
        self.0.retain(|(_, volume)| !is_over(volume));
        let is_wanted = |playing: &str| name.is_some_and(|name| folded(name) == folded(playing));
        if let Some(name) = name.filter(|_| !self.0.iter().any(|(playing, _)| is_wanted(playing))) {
            self.0.push((name.into(), Fader::new(0.0)));
        }
        for (playing, volume) in &mut self.0 {
            volume.head_for(
                f32::from(is_wanted(playing)),
                Some(Pace::Over(secs)),
                Playback::default(),
            );
        }
    }
}

#[cfg(feature = "save")]
impl Sounds {
    /// Scripts keep the ids of their sounds, so a loaded game must not give them out again.
    pub fn last_id_mut(&mut self) -> &mut u64 {
        &mut self.last_id
    }
}
