//! The resource that holds the stage's state.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use hecs::Entity;

use super::art::Sheet;
use super::binding::Bindings;
use super::camera::Camera;
use super::claims::Claims;
use super::dialogue::Dialogue;
use super::hand_over::HandOver;
use super::input::Input;
use super::map::TileMap;
use super::music::Jukebox;
use super::names::Named;
use super::particles::Particles;
use super::random::{Dice, PARTICLES, SCRIPTS};
use super::scene::Scenes;
use super::screen::Screen;
use super::sound::Sounds;
use super::trigger::SharedLookout;
use super::vars::Value;
use crate::{Director, Signal, init_resource, report_warning, with_resource};

/// The stage's state, apart from what lives in actors' components. It is a resource of the
/// director, added on first use, so it outlasts a change of world.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// Stage::of(&mut director).set_var("gold", 3);
/// director.spawn(async { add_var("gold", 2) });
/// director.tick(&mut world, 0.0);
/// assert_eq!(Stage::of(&mut director).var("gold").number(), 5.0);
/// ```
#[derive(Default)]
pub struct Stage {
    pub(super) bindings: Bindings,
    sheets: Named<Sheet>,
    pub(super) sounds: Sounds,
    pub(super) particles: Particles,
    pub(super) dice: Dice,
    pub(super) jukebox: Jukebox,
    /// Where each name was last found.
    pub(super) actors: Named<Entity>,
    pub(super) vars: Named<Value>,
    pub(super) signals: Named<Signal>,
    pub(super) usual_tile_size: Option<u32>,
    pub(super) maps: Named<TileMap>,
    pub(super) current_map: Option<String>,
    pub(super) background: Option<String>,
    pub(super) camera: Camera,
    pub(super) screen: Screen,
    pub(super) scenes: Scenes,
    pub(super) input: Input,
    pub(super) dialogue: Dialogue,
    pub(super) hand_overs: Claims<HandOver>,
    pub(super) lookout: SharedLookout,
    warned: HashSet<String>,
}

impl Stage {
    /// The director's stage.
    pub fn of(director: &mut Director) -> &mut Self {
        if director.resource::<Self>().is_none() {
            director.insert_resource(Self::default());
        }
        director.resource_mut().expect("the stage was just added")
    }

    /// Starts [`random`](super::random) and the particles afresh. The seed is 0 until this is called.
    pub fn set_seed(&mut self, seed: u64) {
        (self.dice, self.particles.dice) = (Dice::new(seed, SCRIPTS), Dice::new(seed, PARTICLES));
    }

    /// Adds or replaces the sheet that sprites know by this name.
    pub fn add_sheet(&mut self, name: &str, sheet: Sheet) {
        self.sheets.insert(name, sheet);
    }

    /// The sheet with this name.
    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.sheets.get(name)
    }

    /// Like [`sheet`](Self::sheet), and quick for a run of one name.
    pub(crate) fn sheet_finder<'a>(&'a self) -> impl FnMut(&Arc<str>) -> Option<&'a Sheet> {
        let mut last: Option<(Arc<str>, _)> = None;
        move |name| match &last {
            Some((known, sheet)) if known == name => *sheet,
            _ => last.insert((Arc::clone(name), self.sheet(name))).1,
        }
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage").finish_non_exhaustive()
    }
}

#[track_caller]
pub(crate) fn with_stage<O>(access: impl FnOnce(&mut Stage) -> O) -> O {
    init_resource(Stage::default);
    with_resource(access)
}

pub(super) fn warn_once(message: String) {
    if with_stage(|stage| stage.warned.len() < 1000 && stage.warned.insert(message.clone())) {
        report_warning(message);
    }
}
