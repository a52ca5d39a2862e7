//! The player's buttons, and who gets them.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;

use super::scene::{Scene, scene};
use crate::internal::{PlayerNeeds, saved_signal};
use crate::stage::base::claims::Claim;
use crate::stage::state::{Stage, with_stage};
use crate::stage::values::button::Button;
use crate::{ActionExt, Signal};

impl Stage {
    /// Tells the stage that a button went down. A press does one thing: an open dialogue box takes
    /// it, and otherwise it goes to [`next_press`] and at most one trigger. A paused script gets no
    /// press, and neither does its line of dialogue.
    pub fn press(&mut self, button: Button) {
        self.input.hold(button);
        if self.dialogue.is_open() {
            self.dialogue.press(button);
        } else {
            self.input.dispatch(button);
        }
    }

    /// Tells the stage that a button came up.
    pub fn release(&mut self, button: Button) {
        self.input.release(button);
    }

    /// Whether a script that is not paused is inside [`needs_player`](crate::needs_player), as it
    /// is at a question or a hand-over.
    pub fn is_player_needed(&self) -> bool {
        self.player_needs.as_deref().is_some_and(PlayerNeeds::any_unpaused)
    }

    /// Waits until [`is_player_needed`](Self::is_player_needed) next comes true.
    #[track_caller]
    pub fn next_need(&self) -> impl FusedFuture<Output = ()> + Debug + use<> {
        self.player_needed.next()
    }

    /// The presses that dialogue does not take, while input is not locked.
    pub(crate) fn unlocked_presses(&self) -> Signal<Button> {
        self.input.unlocked_presses()
    }

    /// The buttons that are down, the latest last.
    pub fn held(&self) -> &[Button] {
        self.input.held()
    }

    /// Whether the game should keep the player from acting: a script has [locked](lock_input)
    /// input, or one that is not paused is talking.
    pub fn is_input_locked(&self) -> bool {
        self.input.is_locked() || self.dialogue.is_open()
    }
}

/// Waits for a press that dialogue does not take. It works while input is
/// locked, as a menu needs. A press while the script is paused is not for it, and is not kept.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let menu = director.spawn(next_press());
/// director.tick(&mut world, 0.1);
/// Stage::of(&mut director).press(Button::Back);
/// director.tick(&mut world, 0.1);
/// assert_eq!(menu.take_result(), Some(Ok(Button::Back)));
/// ```
#[track_caller]
pub fn next_press() -> impl FusedFuture<Output = Button> + Debug {
    let press = async {
        let pressed = saved_signal();
        let next = pressed.next();
        let _claim = with_stage(|stage| stage.input.listen(pressed));
        next.await
    };
    press.located(Location::caller())
}

/// Has [`Stage::is_input_locked`] hold until the last such guard is dropped. It also marks a
/// [`scene`].
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async {
///     let _lock = lock_input();
///     wait(2.0).await;
/// });
/// director.tick(&mut world, 1.0);
/// assert!(Stage::of(&mut director).is_input_locked());
/// ```
#[track_caller]
pub fn lock_input() -> InputLock {
    InputLock { _claim: with_stage(|stage| stage.input.lock()), _scene: scene() }
}

/// The guard from [`lock_input`].
#[derive(Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[must_use = "dropping this unlocks input at once; bind it to a name such as `_lock`"]
pub struct InputLock {
    _claim: Claim,
    _scene: Scene,
}

#[cfg(feature = "save")]
impl Stage {
    /// Holds the buttons that another stage has held, which a save does not keep.
    pub(crate) fn carry_over_from(&mut self, old: &Self) {
        for button in old.held() {
            self.input.hold(*button);
        }
    }
}
