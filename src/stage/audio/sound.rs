//! Sounds, and the cues that ask the host to play them.

use std::panic::Location;
use std::pin::Pin;

use futures_core::FusedFuture;

use crate::stage::base::warnings::warn_once;
use crate::stage::state::{Stage, with_stage};
use crate::stage::values::sound::{Cue, Sound, SoundChange, SoundId};
use crate::toolkit::{CancelGuard, ScriptGuardExt};
use crate::{ActionExt, Seconds, Stopwatch, root_clock, skipping, spawn, until, wait};

/// A wait may end this many seconds short of a sound's length.
const ROUNDING: f64 = 1e-6;

impl Stage {
    /// Takes the sounds to play, oldest first. The last 256 are kept until they are taken.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.sounds.take_cues()
    }

    /// Takes what has become of the sounds whose cues were taken earlier: the latest change of
    /// each. Those of the last 256 sounds are kept until they are taken.
    ///
    /// ```
    /// use downstage::stage::{SoundChange, prelude::*};
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// director.spawn(async {
    ///     let siren = play_sound("siren").volume(0.5);
    ///     wait(1.0).await;
    ///     siren.stop();
    /// });
    /// director.tick(&mut world, 0.5);
    /// let cue = Stage::of(&mut director).take_cues().remove(0);
    /// assert_eq!(cue.volume, 0.5);
    /// director.tick(&mut world, 0.5);
    /// assert_eq!(Stage::of(&mut director).take_sound_changes(), [SoundChange::Stop(cue.id())]);
    /// ```
    pub fn take_sound_changes(&mut self) -> Vec<SoundChange> {
        self.sounds.take_changes()
    }

    /// Adds or replaces the effect or music that scripts know by this name.
    pub fn add_sound(&mut self, name: &str, sound: Sound) {
        self.sounds.add(name, sound);
    }

    /// The sound with this name.
    pub fn sound(&self, name: &str) -> Option<&Sound> {
        self.sounds.get(name)
    }

    /// Says how long a sound is that the game plays by its own means, so that scripts can wait for
    /// its end.
    pub fn set_sound_length(&mut self, name: &str, secs: impl Seconds) {
        self.sounds.set_length(name, secs.to_secs());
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
    let id = if skipping() { None } else { Some(with_stage(|stage| stage.sounds.cue(name))) };
    Playing {
        name: name.to_owned(),
        id,
        since: Stopwatch::start(),
        stopper: None,
        place: Location::caller(),
    }
}

/// A sound that has been cued. By default, dropping this does nothing.
///
/// Awaiting it waits, in script time, for what is left of the sound's
/// [length](Stage::set_sound_length). With none known it warns once and takes 0.1 s.
#[derive(Debug)]
pub struct Playing {
    name: String,
    /// `None` if it was left out of a skip.
    id: Option<SoundId>,
    since: Stopwatch,
    /// A script that stops the sound as it ends.
    stopper: Option<CancelGuard>,
    place: &'static Location<'static>,
}

/// # Panics
/// Outside a script.
impl Playing {
    /// Multiplies its samples by this, from now on. A negative, infinite or NaN volume warns, and
    /// changes nothing.
    #[track_caller]
    pub fn volume(self, volume: f32) -> Self {
        if !(0.0..f32::INFINITY).contains(&volume) {
            warn_once(format_args!("ignored a volume of {volume}; give a finite one from 0 up"));
        } else if let Some(id) = self.id {
            with_stage(|stage| stage.sounds.change(SoundChange::Volume(id, volume)));
        }
        self
    }

    /// Stops it now.
    #[track_caller]
    pub fn stop(self) {
        if let Some(id) = self.id {
            with_stage(|stage| stage.sounds.change(SoundChange::Stop(id)));
        }
    }

    /// Has it stop when this is dropped, as it is when its script is cancelled, and when a skip
    /// begins. That is what a voice line needs. Once it has played to its end, it is left alone.
    ///
    /// ```
    /// use downstage::stage::{SoundChange, prelude::*};
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let script = director.spawn(async {
    ///     let _hum = play_sound("hum").stop_on_drop();
    ///     wait(9.0).await;
    /// });
    /// director.tick(&mut world, 0.1);
    /// let cue = Stage::of(&mut director).take_cues().remove(0);
    /// script.cancel();
    /// director.tick(&mut world, 0.1);
    /// assert_eq!(Stage::of(&mut director).take_sound_changes(), [SoundChange::Stop(cue.id())]);
    /// ```
    #[track_caller]
    #[must_use = "dropping this stops the sound at once; await it, or bind it to a name such as `_voice`"]
    pub fn stop_on_drop(mut self) -> Self {
        let Some(id) = self.id.filter(|_| self.stopper.is_none()) else {
            return self;
        };
        // The host plays it in real time, whatever this script's clock does.
        let since = Stopwatch::on_root_clock();
        let length = with_stage(|stage| stage.sounds.length(&self.name)).unwrap_or(f64::INFINITY);
        let left = length - self.since.elapsed().as_secs_f64();
        let stop = move || {
            // The host may be a little behind, so a stop would cut off the sound's very end.
            if skipping() || since.elapsed().as_secs_f64() + ROUNDING < left {
                with_stage(|stage| stage.sounds.change(SoundChange::Stop(id)));
            }
        };
        let stopper = spawn(until(skipping).timeout(left).finally(stop));
        let stopper = stopper.named("stop_on_drop").on_clock(&root_clock());
        self.stopper = Some(stopper.cancel_on_drop());
        self
    }
}

impl IntoFuture for Playing {
    type Output = ();
    type IntoFuture = Pin<Box<dyn FusedFuture<Output = ()>>>;

    fn into_future(self) -> Self::IntoFuture {
        let Self { name, since, stopper, place, .. } = self;
        let rest = async move {
            let _stopper = stopper;
            let length = with_stage(|stage| stage.sounds.length(&name));
            if length.is_none() {
                warn_once(format!("cannot wait for the sound `{name}`: its length is not known"));
            }
            wait(length.unwrap_or(0.1) - since.elapsed().as_secs_f64()).await;
        };
        Box::pin(rest.located(place))
    }
}
