//! The verbs for music.

use crate::Seconds;
use crate::stage::state::{Stage, with_stage};
use crate::stage::values::sound::Music;

impl Stage {
    /// The music that can be heard: one piece, or more while they cross-fade.
    pub fn music(&self) -> impl Iterator<Item = Music> {
        self.music.audible()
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
    with_stage(|stage| stage.music.switch_to(Some(name), fade.to_secs()));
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
    with_stage(|stage| stage.music.switch_to(None, fade.to_secs()));
}
