//! The buttons that are down, and who listens for them.

use crate::Signal;
use crate::internal::PauseWatch;
use crate::stage::base::claims::{Claim, Claims};
use crate::stage::values::button::Button;

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Input {
    #[cfg_attr(feature = "save", serde(skip))]
    held: Vec<Button>,
    /// The scripts in `next_press`.
    listeners: Claims<(PauseWatch, Signal<Button>)>,
    /// The presses made while input is not locked.
    unlocked: Signal<Button>,
    /// Each lock is a clone of this.
    lock: Claim,
}

impl Input {
    pub fn hold(&mut self, button: Button) {
        self.release(button);
        self.held.push(button);
    }

    pub fn release(&mut self, button: Button) {
        self.held.retain(|held| *held != button);
    }

    pub fn held(&self) -> &[Button] {
        &self.held
    }

    /// Passes on a press that dialogue has not taken.
    pub fn dispatch(&self, button: Button) {
        if !self.is_locked() {
            self.unlocked.emit(button);
        }
        for (script, pressed) in self.listeners.iter() {
            if !script.is_paused() {
                pressed.emit(button);
            }
        }
    }

    /// Has the running script hear presses, locked or not, while the claim lasts.
    pub fn listen(&mut self, pressed: Signal<Button>) -> Claim {
        self.listeners.add((PauseWatch::current(), pressed))
    }

    pub fn unlocked_presses(&self) -> Signal<Button> {
        self.unlocked.clone()
    }

    pub fn lock(&self) -> Claim {
        self.lock.clone()
    }

    pub fn is_locked(&self) -> bool {
        self.lock.is_shared()
    }
}
