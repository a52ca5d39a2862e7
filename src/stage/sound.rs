//! Sounds, and the cues that ask the host to play them.

use std::collections::VecDeque;
use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::sync::Arc;

use futures_core::FusedFuture;

use super::names::Named;
use super::state::{Stage, warn_once, with_stage};
use crate::{ActionExt, Seconds, Stopwatch, skipping, wait};

/// Cues that the host does not take are dropped, oldest first, beyond this many.
const KEPT_CUES: usize = 256;

/// A sound that a script has asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// The name given to [`play_sound`].
    pub name: String,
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

#[derive(Default)]
pub(super) struct Sounds {
    recordings: Named<Sound>,
    cues: VecDeque<Cue>,
    lengths: Named<f64>,
}

impl Stage {
    /// Takes the sounds to play, oldest first. The last 256 are kept until they are taken.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.sounds.cues.drain(..).collect()
    }

    /// Adds or replaces the effect or music that scripts know by this name.
    pub fn add_sound(&mut self, name: &str, sound: Sound) {
        self.set_sound_length(name, sound.samples.len() as f64 / f64::from(sound.rate));
        self.sounds.recordings.insert(name, sound);
    }

    /// The sound with this name.
    pub fn sound(&self, name: &str) -> Option<&Sound> {
        self.sounds.recordings.get(name)
    }

    /// Says how long a sound is that the game plays by its own means, so that scripts can wait for
    /// its end.
    pub fn set_sound_length(&mut self, name: &str, secs: impl Seconds) {
        self.sounds.lengths.insert(name, secs.to_secs());
    }
}

/// Cues a sound effect, unless the director is skipping. Await the result to wait for its end.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let mut director = Director::new();
/// Stage::of(&mut director).set_sound_length("gong", 2.5);
/// let script = async { play_sound("gong").await; now() };
/// assert_eq!(director.run(&mut World::new(), script).unwrap().as_millis(), 2500);
/// ```
#[track_caller]
pub fn play_sound(name: &str) -> Playing {
    if !skipping() {
        with_stage(|stage| {
            if stage.sounds.cues.len() == KEPT_CUES {
                stage.sounds.cues.pop_front();
            }
            stage.sounds.cues.push_back(Cue { name: name.to_owned() });
        });
    }
    Playing { name: name.to_owned(), since: Stopwatch::start(), place: Location::caller() }
}

/// A sound that has been cued. Dropping this does nothing.
///
/// Awaiting it waits, in script time, for what is left of the sound's
/// [length](Stage::set_sound_length). With none known it warns once and takes 0.1 s.
#[derive(Debug)]
pub struct Playing {
    name: String,
    since: Stopwatch,
    place: &'static Location<'static>,
}

impl IntoFuture for Playing {
    type Output = ();
    type IntoFuture = Pin<Box<dyn FusedFuture<Output = ()>>>;

    fn into_future(self) -> Self::IntoFuture {
        let Self { name, since, place } = self;
        let rest = async move {
            let length = with_stage(|stage| stage.sounds.lengths.get(&name).copied());
            if length.is_none() {
                warn_once(format!("cannot wait for the sound `{name}`: its length is not known"));
            }
            wait(length.unwrap_or(0.1) - since.elapsed().as_secs_f64()).await;
        };
        Box::pin(rest.located(place))
    }
}
