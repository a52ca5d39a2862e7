//! Saving.

use std::collections::HashSet;
use std::panic::Location;

use hecs::World;

use super::error::Error;
use super::file::{self, Body};
use super::saves::Saves;
use super::world::SavedWorld;
use crate::director::api::director::Director;
use crate::director::diagnostics::Report;
use crate::director::executor::Engine;
use crate::director::journal::recorder::Recorder;
use crate::util::catch_panic;

impl Director {
    /// Saves the game as it is between two ticks, and changes nothing.
    ///
    /// What the host has posted since the last tick, such as a spawn or a cancel, is saved and not
    /// carried out. Write the bytes to a new file and rename that, so that a crash leaves the old
    /// save. The example is in [the module](crate::save).
    ///
    /// # Errors
    /// [`Error::Unsavable`] lists everything that stands in the way. Each was a warning when it
    /// happened. [`Error::NotAllowed`] means that [`allow_saving`](Self::allow_saving) was not
    /// called.
    #[track_caller]
    pub fn save(&mut self, world: &mut World) -> Result<Vec<u8>, Error> {
        let site = Location::caller();
        let saves = self.saves().ok_or(Error::NotAllowed)?;
        self.enter(world, |engine| {
            let recorder = engine.recorder().ok_or(Error::NotAllowed)?;
            let _held = engine.hold_changes();
            let mut causes = Vec::new();
            // The game's own `Serialize` or a lens may panic.
            match catch_panic(|| write(engine, recorder, &saves, &mut causes)).flatten() {
                Ok(bytes) if causes.is_empty() => return Ok(bytes),
                Ok(_) => {}
                Err(message) => {
                    causes.push(Report { message, ..engine.blank_report(None, Some(site)) })
                }
            }
            // A thousand bullets have one cause.
            let mut seen = HashSet::new();
            causes.retain(|cause| seen.insert(cause.to_string()));
            Err(Error::Unsavable(causes))
        })
    }
}

fn write(
    engine: &Engine,
    recorder: &Recorder,
    saves: &Saves,
    causes: &mut Vec<Report>,
) -> Result<Vec<u8>, String> {
    engine.apply_leave_outs();
    causes.extend(recorder.note_progress());
    let saved_engine = engine.save(recorder, causes);
    let world = engine.with_world(|world| {
        // An entity that is only reserved is in no archetype.
        world.flush();
        causes.extend(engine.unregistered_components(world));
        SavedWorld::of(world, &saves.columns)
    })?;
    let mut parts = Vec::new();
    for part in &saves.parts {
        if let Some(text) = (part.save)() {
            parts.push((
                part.name.clone(),
                text.map_err(|reason| format!("`{}`: {reason}", part.name))?,
            ));
        }
    }
    // This comes last, since all the above may name more objects.
    let handles = recorder.save_handles()?;
    let journals = &*recorder.scopes.borrow();
    let Saves { game, version, .. } = saves;
    file::write(&Body {
        game: game.clone(),
        version: *version,
        engine: saved_engine,
        world,
        parts,
        journals,
        handles,
    })
}

#[cfg(feature = "playback")]
pub(crate) fn is_allowed(director: &Director) -> bool {
    director.saves().is_some()
}
