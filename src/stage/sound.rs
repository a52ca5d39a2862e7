//! Sound cues, for the host to play.

use std::collections::VecDeque;
use std::panic::Location;
use std::pin::Pin;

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

#[derive(Default)]
pub(super) struct Sounds {
    cues: VecDeque<Cue>,
    lengths: Named<f64>,
}

impl Stage {
    /// Takes the sounds to play, oldest first. The last 256 are kept until they are taken.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.sounds.cues.drain(..).collect()
    }

    /// Says how long a sound is, so that scripts can wait for its end.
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
