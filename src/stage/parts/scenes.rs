//! Which stretch of which script is the scene that a skip key ends.

use std::rc::{Rc, Weak};

use crate::internal::PauseWatch;
use crate::util::PrunedVec;
use crate::{Listener, Script, Signal, current_script};

struct OpenScene {
    /// It closes as the scene ends.
    signal: Weak<Signal>,
    script: Script,
    pause: PauseWatch,
}

impl OpenScene {
    fn is_open(&self) -> bool {
        self.signal.strong_count() > 0 && self.script.is_running()
    }
}

/// The scenes, oldest first.
#[derive(Default)]
pub(crate) struct Scenes(PrunedVec<OpenScene>);

impl Scenes {
    /// Opens a scene of the running script. It ends when the signal is dropped.
    pub fn open(&mut self) -> Rc<Signal> {
        let open = Rc::default();
        let signal = Rc::downgrade(&open);
        let scene = OpenScene { signal, script: current_script(), pause: PauseWatch::current() };
        self.0.push(scene, OpenScene::is_open);
        open
    }

    /// A listener that ends with the scene to skip, and that scene's script.
    ///
    /// A paused scene must not hide one that plays. It is the last choice, since the host may have
    /// just resumed it.
    pub fn newest(&self) -> Option<(Listener, Script)> {
        let open = || self.0.iter().rev().filter(|scene| scene.is_open());
        let scene = open().find(|scene| !scene.pause.is_paused()).or_else(|| open().next())?;
        Some((scene.signal.upgrade()?.listen(), scene.script.handle()))
    }
}
