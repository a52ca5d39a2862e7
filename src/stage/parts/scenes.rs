//! Which stretch of which script is the scene that a skip key ends.

use crate::internal::PauseWatch;
use crate::stage::base::shared::{SharedRc, WeakRc};
use crate::util::PrunedVec;
use crate::{Listener, Script, Signal, current_script};

struct OpenScene {
    /// It closes as the scene ends.
    signal: WeakRc<Signal>,
    script: Script,
    pause: PauseWatch,
}

impl OpenScene {
    fn is_open(&self) -> bool {
        self.signal.is_alive() && self.script.is_running()
    }
}

/// The scenes, oldest first.
#[derive(Default)]
pub(crate) struct Scenes(PrunedVec<OpenScene>);

impl Scenes {
    /// Opens a scene of the running script. It ends when the signal is dropped.
    pub fn open(&mut self) -> SharedRc<Signal> {
        let open = SharedRc::<Signal>::default();
        let signal = open.downgrade();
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

#[cfg(feature = "save")]
impl serde::Serialize for Scenes {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let open = self.0.iter().filter(|scene| scene.is_open());
        to.collect_seq(open.filter_map(|it| Some((it.signal.upgrade()?, &it.script, &it.pause))))
    }
}

#[cfg(feature = "save")]
impl<'de> serde::Deserialize<'de> for Scenes {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut scenes = Self::default();
        for (open, script, pause) in Vec::<(SharedRc<Signal>, _, _)>::deserialize(from)? {
            scenes.0.push(OpenScene { signal: open.downgrade(), script, pause }, |_| true);
        }
        Ok(scenes)
    }
}
