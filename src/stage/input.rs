//! The player's buttons, and who gets them.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;

use super::claims::{Claim, Claims};
use super::scene::{Scene, scene};
use super::state::{Stage, with_stage};
use crate::{ActionExt, Signal, needs_player};

/// What the player can press. The host maps its keys to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Up.
    Up,
    /// Down.
    Down,
    /// Left.
    Left,
    /// Right.
    Right,
    /// Up, for a second player.
    SecondUp,
    /// Down, for a second player.
    SecondDown,
    /// Left, for a second player.
    SecondLeft,
    /// Right, for a second player.
    SecondRight,
    /// Advances dialogue, picks an option, or interacts.
    Confirm,
    /// Backs out, or opens a menu.
    Back,
}

#[derive(Default)]
pub(super) struct Input {
    held: Vec<Button>,
    pressed: Signal<Button>,
    /// The presses made while input is not locked.
    pub unlocked: Signal<Button>,
    locks: Claims<()>,
    needed: Signal,
    waits: Claims<()>,
}

impl Stage {
    /// Tells the stage that a button went down. A press does one thing: an open dialogue box takes
    /// it, and otherwise it goes to [`next_press`] and at most one trigger.
    pub fn press(&mut self, button: Button) {
        self.release(button);
        self.input.held.push(button);
        if self.dialogue.is_open() {
            return self.dialogue.press(button);
        }
        if !self.is_input_locked() {
            self.input.unlocked.emit(button);
        }
        self.input.pressed.emit(button);
    }

    /// Tells the stage that a button came up.
    pub fn release(&mut self, button: Button) {
        self.input.held.retain(|held| *held != button);
    }

    /// Whether a question or a hand-over is waiting, which nothing but the player will end.
    pub fn is_player_needed(&self) -> bool {
        self.input.waits.newest().is_some()
    }

    /// Waits until [`is_player_needed`](Self::is_player_needed) next comes true.
    #[track_caller]
    pub fn next_need(&self) -> impl FusedFuture<Output = ()> + Debug + use<> {
        self.input.needed.next()
    }

    /// The buttons that are down, the latest last.
    pub fn held(&self) -> &[Button] {
        &self.input.held
    }

    /// Whether the game should keep the player from acting: a script has [locked](lock_input) input,
    /// or the dialogue box is open.
    pub fn is_input_locked(&self) -> bool {
        self.input.locks.newest().is_some() || self.dialogue.is_open()
    }
}

/// Has a skip, and a host that has no player, stop at this action.
pub(crate) async fn wait_for_player<F: Future>(action: F) -> F::Output {
    let _claim = with_stage(|stage| {
        stage.input.needed.emit(());
        stage.input.waits.add(())
    });
    needs_player(action).await
}

/// Waits for a press that dialogue does not take. It works while input is
/// locked, as a menu needs.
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
    async { with_stage(|stage| stage.input.pressed.next()).await }.located(Location::caller())
}

/// Has [`Stage::is_input_locked`] hold until the last such guard is dropped. It also marks a [`scene`].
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
    InputLock { _claim: with_stage(|stage| stage.input.locks.add(())), _scene: scene() }
}

/// The guard from [`lock_input`].
#[derive(Debug)]
#[must_use = "dropping this unlocks input at once; bind it to a name such as `_lock`"]
pub struct InputLock {
    _claim: Claim,
    _scene: Scene,
}
