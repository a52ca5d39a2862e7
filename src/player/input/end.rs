//! What a stand-in needs, to tell when a game that an input file plays is over.

use crate::stage::Stage;
use crate::toolkit::try_with_resource;
use crate::{Director, Signal};

/// The resource of a director whose input file has yet to end. Removing it closes the signal.
struct InputPlaying(Signal);

pub(crate) fn note_start(director: &mut Director) {
    director.insert_resource(InputPlaying(Signal::new()));
}

pub(crate) fn is_input_playing(director: &Director) -> bool {
    director.resource::<InputPlaying>().is_some()
}

pub(crate) fn note_end(director: &mut Director) {
    director.remove_resource::<InputPlaying>();
}

/// Waits until the [input file](crate::player::Playback::with_input) has been played to its end.
/// With no such file it does not wait.
///
/// ```
/// use downstage::data::Source;
/// use downstage::player::{InputFile, Playback, Player, input_ended};
///
/// let player = Player::new("", [8, 8], |director, _| director.spawn(input_ended()));
/// let input = InputFile::load(Source::new("idle.input", "wait 1.5s"))?;
/// let mut playback = Playback::with_input(&player, input);
/// playback.step(1.0);
/// assert!(playback.is_running());
/// playback.step(1.0);
/// assert!(!playback.is_running());
/// # Ok::<(), downstage::data::LoadError>(())
/// ```
#[doc(hidden)]
pub async fn input_ended() {
    if let Some(mut closed) = try_with_resource(|playing: &mut InputPlaying| playing.0.listen()) {
        closed.next().await;
    }
}

impl Stage {
    /// Whether a script [needs the player](Self::is_player_needed), or a line of dialogue is open.
    /// With auto-play off, that line waits for a press too.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let mut director = Director::new();
    /// director.spawn(say("Hello."));
    /// director.tick(&mut World::new(), 60.0);
    /// assert!(Stage::of(&mut director).is_waiting_for_player());
    /// ```
    #[doc(hidden)]
    pub fn is_waiting_for_player(&mut self) -> bool {
        self.is_player_needed() || self.page_for_press().is_some()
    }
}
