//! A player's game as bytes.

use std::io;
use std::path::Path;

use hecs::World;
use serde::{Deserialize, Serialize};

use super::Restored;
use super::slots::read_save;
use crate::player::options::Player;
use crate::save::{self, Loaded, Saves};
use crate::stage::Stage;
use crate::{Director, Script};

/// The resource from which a load gets the scene's script back.
#[derive(Serialize, Deserialize)]
struct Scene(Script);

impl Player {
    /// Lets the game be saved: by F5, by a script's [request](crate::stage::request), and for
    /// stepping back quickly. `name` is that of the folder for its slots.
    ///
    /// `prepare` gives a director all that a save does not hold, such as sheets, sounds and
    /// bindings, and returns the game's [`Saves`]. The player adds the stage to those. It is called
    /// for every director: before the set-up for a new game, and in place of it for a load.
    ///
    /// A [stand-in](Self::stand_in) is not saved. It is called again after each load.
    ///
    /// ```
    /// use downstage::player::{Playback, Player};
    /// use downstage::save::{Saves, saved};
    /// use downstage::stage::prelude::*;
    ///
    /// async fn dusk(secs: f32) {
    ///     fade_out(Color::WHITE).over(secs).await;
    /// }
    ///
    /// let player = Player::new("Dusk", [8, 8], |director, _| {
    ///     director.spawn(saved("dusk", 4.0_f32)).handle()
    /// });
    /// let player = player.saves("dusk", |_director| Saves::new("dusk", 1).script("dusk", dusk));
    /// let mut playback = Playback::new(&player);
    /// playback.step(1.0);
    /// assert!(playback.save().is_ok());
    /// ```
    #[must_use]
    pub fn saves(self, name: &str, prepare: impl Fn(&mut Director) -> Saves + 'static) -> Self {
        let prepare = move |director: &mut Director| {
            let saves = prepare(director).stage().resource::<Scene>("downstage.player");
            director.allow_saving(saves);
        };
        Self { prepare: Some(Box::new(prepare)), slots_name: Some(name.to_owned()), ..self }
    }

    /// Starts from the save in this file, in place of a new game. Call it after
    /// [`saves`](Self::saves).
    ///
    /// ```
    /// use downstage::player::{Playback, Player};
    /// use downstage::prelude::*;
    /// use downstage::save::{Saves, saved};
    ///
    /// let player = Player::new("Nap", [8, 8], |director, _| director.spawn(saved("nap", ())).handle());
    /// let player = player.saves("nap", |_| Saves::new("nap", 1).script("nap", |()| wait(2.0)));
    /// let path = std::env::temp_dir().join(format!("nap-{}.save", std::process::id()));
    /// let mut first = Playback::new(&player);
    /// first.step(1.5);
    /// std::fs::write(&path, first.save()?)?;
    /// drop(first);
    ///
    /// let player = player.start_from(&path)?;
    /// let mut second = Playback::new(&player);
    /// second.step(1.0);
    /// assert!(!second.is_running());
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be read or is over 256 MiB, or the save is refused.
    pub fn start_from(self, path: &Path) -> io::Result<Self> {
        let cannot =
            |cause: &dyn std::fmt::Display| format!("cannot load {}: {cause}", path.display());
        let bytes =
            read_save(path).map_err(|cause| io::Error::new(cause.kind(), cannot(&cause)))?;
        // Find out now, while the caller can still be told.
        if let Err(cause) = load(&self, &bytes, &|_| ()) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, cannot(&cause)));
        }
        Ok(Self { first_save: Some((path.to_owned(), bytes)), ..self })
    }
}

/// Why a player with no saves can neither save nor load.
pub(in crate::player) const NO_SAVES: &str =
    "this game has no saves; `Player::saves` gives it some";

/// Has saves keep the scene's script.
pub(in crate::player) fn note_scene(director: &mut Director, scene: &Script) {
    if save::is_allowed(director) {
        director.insert_resource(Scene(scene.handle()));
    }
}

/// Has saves leave out one of the player's own scripts.
pub(in crate::player) fn leave_out(script: Script) -> Script {
    script.unsaved()
}

/// Has a stage hold just the buttons that another holds, since a save leaves them out.
pub(in crate::player) fn copy_buttons(from: &Stage, to: &mut Stage) {
    for button in to.held().to_vec() {
        to.release(button);
    }
    to.carry_over_from(from);
}

pub(in crate::player) fn save(
    director: &mut Director,
    world: &mut World,
) -> Result<Vec<u8>, String> {
    director.save(world).map_err(|error| error.to_string())
}

/// `fit` gives the new director the host's settings.
pub(in crate::player) fn load(
    player: &Player,
    bytes: &[u8],
    fit: &dyn Fn(&mut Director),
) -> Result<Restored, String> {
    let prepare = player.prepare.as_ref().ok_or(NO_SAVES)?;
    let set_up = || {
        let mut director = Director::new();
        fit(&mut director);
        prepare(&mut director);
        director
    };
    let Loaded { director, world, restarted, .. } =
        save::load(bytes, set_up).map_err(|error| error.to_string())?;
    let scene = director.resource::<Scene>().ok_or("this save was not made by a `Player`")?;
    Ok(Restored { scene: scene.0.handle(), director, world, restarted })
}
