//! Which music plays, and how loud. It is state and not a cue, so a skip leaves it right.

use std::sync::Arc;

use super::glide::Pace;
use super::names::folded;
use super::ramp::Fader;
use super::state::{Stage, with_stage};
use crate::{Ease, Seconds};

/// A piece of music that should be looping now, from [`Stage::music`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Music {
    /// The name given to [`play_music`].
    pub name: Arc<str>,
    /// Its amplitude, from 0 to 1.
    pub volume: f32,
}

#[derive(Default)]
pub(super) struct Jukebox(Vec<(Arc<str>, Fader<f32>)>);

fn is_over(volume: &Fader<f32>) -> bool {
    volume.to == 0.0 && volume.value() == 0.0
}

impl Jukebox {
    fn switch_to(&mut self, name: Option<&str>, secs: f64) {
        self.0.retain(|(_, volume)| !is_over(volume));
        let is_wanted = |playing: &str| name.is_some_and(|name| folded(name) == folded(playing));
        if let Some(name) = name.filter(|_| !self.0.iter().any(|(playing, _)| is_wanted(playing))) {
            self.0.push((name.into(), Fader::new(0.0)));
        }
        for (playing, volume) in &mut self.0 {
            volume.head_for(f32::from(is_wanted(playing)), Some(Pace::Over(secs)), Ease::Linear);
        }
    }
}

impl Stage {
    /// The music that can be heard: one piece, or more while they cross-fade.
    pub fn music(&self) -> impl Iterator<Item = Music> {
        let audible = self.jukebox.0.iter().filter(|(_, volume)| !is_over(volume));
        audible.map(|(name, volume)| Music { name: Arc::clone(name), volume: volume.value() })
    }
}

/// Loops a piece of music, fading it in and any other out over `fade`. If it is playing already it
/// goes on. The script does not wait.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { play_music("cave", 2.0) });
/// director.tick(&mut world, 0.5);
/// assert_eq!(Stage::of(&mut director).music().next().unwrap().volume, 0.25);
/// ```
#[track_caller]
pub fn play_music(name: &str, fade: impl Seconds) {
    with_stage(|stage| stage.jukebox.switch_to(Some(name), fade.to_secs()));
}

/// Fades all music out over `fade`. The script does not wait.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { play_music("theme", 0.0); stop_music(1.0) });
/// director.tick(&mut world, 2.0);
/// assert_eq!(Stage::of(&mut director).music().count(), 0);
/// ```
#[track_caller]
pub fn stop_music(fade: impl Seconds) {
    with_stage(|stage| stage.jukebox.switch_to(None, fade.to_secs()));
}
