//! What the host is given to play.

use std::fmt;
use std::sync::Arc;

/// A sound that a script has asked for. Two are equal if they sound the same, whatever their ids.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// The name given to [`play_sound`].
    ///
    /// [`play_sound`]: crate::stage::play_sound
    pub name: String,
    /// What its samples are multiplied by: 1 by default, and never negative or NaN.
    pub volume: f32,
    id: NotCompared,
}

impl Eq for Cue {}

impl Cue {
    pub(crate) fn new(name: &str, id: SoundId) -> Self {
        Self { name: name.to_owned(), volume: 1.0, id: NotCompared(id) }
    }

    /// Names it in any later [`SoundChange`].
    pub fn id(&self) -> SoundId {
        self.id.0
    }
}

#[derive(Clone, Copy, Debug)]
struct NotCompared(SoundId);

impl PartialEq for NotCompared {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Tells one playing of a sound from all the others on its stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct SoundId(pub(crate) u64);

/// What to do with a sound whose [`Cue`] has been taken. It may have ended by itself since.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SoundChange {
    /// Stop it.
    Stop(SoundId),
    /// Give it this volume.
    Volume(SoundId, f32),
}

/// A recording, as plain data. Clones share their samples.
#[derive(Clone, PartialEq)]
pub struct Sound {
    rate: u32,
    samples: Arc<[[f32; 2]]>,
}

impl Sound {
    /// A sound of `rate` samples a second, each a left and a right value from -1 to 1.
    pub fn new(rate: u32, samples: impl IntoIterator<Item = [f32; 2]>) -> Self {
        let tame = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        Self {
            rate: rate.max(1),
            samples: samples.into_iter().map(|pair| pair.map(tame)).collect(),
        }
    }

    /// Its samples a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Its samples.
    pub fn samples(&self) -> &[[f32; 2]] {
        &self.samples
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({} samples at {} Hz)", self.samples.len(), self.rate)
    }
}

/// A piece of music that should be looping now, from [`Stage::music`].
///
/// [`Stage::music`]: crate::stage::Stage::music
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Music {
    /// The name given to [`play_music`].
    ///
    /// [`play_music`]: crate::stage::play_music
    pub name: Arc<str>,
    /// Its amplitude, from 0 to 1.
    pub volume: f32,
}
