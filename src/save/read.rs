//! Loading.

use std::panic::Location;

use hecs::World;

use super::error::Error;
use super::file::{self, Body};
use super::repair::Repairs;
use super::saves::Saves;
use super::world::Flaw;
use crate::director::api::director::Director;
use crate::director::api::take_over::remove_unheld_markers;
use crate::director::diagnostics::{Report, ReportKind};
use crate::director::executor::Engine;
use crate::director::journal::entry::Role;
use crate::director::journal::handles::Handles;
use crate::director::journal::recorder::Recorder;
use crate::director::journal::replay::{Misfit, Replay};
use crate::director::parts::{DeferredOp, Guard};
use crate::util::{CallSite, NumberSet, catch_panic};

/// Each try finds the first misfit of every script. A script needs another for each loop that it
/// has side by side.
const MAX_TRIES: usize = 64;

/// A game that [`load`] has built.
#[non_exhaustive]
pub struct Loaded {
    /// The director, with its scripts where they were.
    pub director: Director,
    /// The world, with the handles that it had.
    pub world: World,
    /// One warning for each iteration or statement that starts again because its code has changed.
    pub restarted: Vec<Report>,
}

impl std::fmt::Debug for Loaded {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Loaded")
            .field("director", &self.director)
            .field("restarted", &self.restarted)
            .finish_non_exhaustive()
    }
}

/// Builds a new director and a new world from a save. It repeats no effect.
///
/// `set_up` makes a director with [`allow_saving`](Director::allow_saving), and all that is not
/// saved: bindings, sheets, sounds, settings. It should spawn nothing. It is called again if code
/// has changed since the save. The example is in [the module](crate::save).
///
/// # Errors
/// If the save is damaged, is from another game or a newer one, or no longer fits the code. The game
/// that is running is not touched.
#[track_caller]
pub fn load(bytes: &[u8], set_up: impl Fn() -> Director) -> Result<Loaded, Error> {
    load_with(bytes, &set_up, Location::caller())
}

fn load_with(bytes: &[u8], set_up: &dyn Fn() -> Director, site: CallSite) -> Result<Loaded, Error> {
    let mut repairs = Repairs::default();
    for _ in 0..MAX_TRIES {
        let mut body = file::read(bytes)?;
        let (mut director, mut world) = (set_up(), World::new());
        let saves = director.saves().ok_or(Error::NotAllowed)?;
        if body.game != saves.game {
            return Err(Error::OtherGame(body.game));
        }
        if body.version > saves.version {
            let (theirs, own) = (body.version, saves.version);
            return Err(Error::Newer(format!("version of the game, {theirs}; this is {own}")));
        }
        repairs.apply(&mut body);
        let posted = director.enter(&mut world, |engine| {
            let recorder = engine.recorder().ok_or(Error::NotAllowed)?;
            let mut loader =
                Loader { engine, recorder, saves: &saves, repairs: &mut repairs, site };
            let panicked = |message| Error::Damaged(format!("reading it panicked: {message}"));
            catch_panic(|| loader.load(body)).map_err(panicked)?
        })?;
        if let Some(posted) = posted {
            director.engine.restore_posted(posted);
            return Ok(Loaded { director, world, restarted: repairs.into_reports() });
        }
    }
    Err(Error::Changed(repairs.into_reports()))
}

struct Loader<'a> {
    engine: &'a Engine,
    recorder: &'a Recorder,
    saves: &'a Saves,
    repairs: &'a mut Repairs,
    site: CallSite,
}

impl Loader<'_> {
    /// Gives what the host had posted, or `None` if the save must be repaired and tried again.
    fn load(&mut self, body: Body) -> Result<Option<Vec<DeferredOp>>, Error> {
        let Self { engine, recorder, .. } = *self;
        let held = engine.hold_changes();
        let (posted, misfits) = self.rebuild(body)?;
        if !misfits.is_empty() {
            self.repairs.plan(recorder, misfits, self.saves.refuses_changes)?;
            return Ok(None);
        }
        drop(held);
        engine.release_unclaimed(recorder);
        engine.with_world(remove_unheld_markers);
        self.catch_up();
        Ok(Some(posted))
    }

    fn changed(&self, message: String) -> Error {
        Error::Changed(vec![Report::new(ReportKind::Failed, "load", self.site, message)])
    }

    fn rebuild(&self, body: Body) -> Result<(Vec<DeferredOp>, Vec<Misfit>), Error> {
        let Self { engine, recorder, saves, .. } = *self;
        let Body { engine: mut saved, world, parts, mut journals, handles, .. } = body;
        let live = journals.iter().filter_map(|(_, scope)| match scope.role {
            Role::Script { status, ended_at: None } => Some(status),
            _ => None,
        });
        saved.retain_journaled(&live.collect());
        let kept: NumberSet<_> = saved.tasks.iter().map(|task| task.status).collect();
        journals.keep_only(|status| kept.contains(&status));
        if recorder.scopes.replace(journals).iter().next().is_some() {
            return Err(self.changed(
                "the set-up has spawned a saved script; spawn it only in a new game".to_owned(),
            ));
        }
        recorder.handles.replace(Handles::from_saved(handles));
        recorder.replay.replace(Some(Replay::default()));

        engine.restore_slots(recorder, &saved).map_err(Error::Damaged)?;
        engine.with_world(|own| world.build(own, &saves.columns)).map_err(|flaw| match flaw {
            Flaw::Damaged => Error::Damaged("its entities are not a world's".to_owned()),
            Flaw::Changed(reason) => self.changed(reason),
        })?;
        if let Some((name, _)) = parts.iter().find(|(name, _)| !saves.has_part(name)) {
            return Err(
                self.changed(format!("it has the resource `{name}`, which is not registered"))
            );
        }
        for part in &saves.parts {
            if let Some((name, text)) = parts.iter().find(|(name, _)| *name == part.name) {
                (part.load)(text)
                    .map_err(|reason| self.changed(format!("`{name}` cannot be read: {reason}")))?;
            }
        }
        let posted = engine.replay(recorder, &saved).map_err(|reason| self.changed(reason))?;
        let misfits =
            recorder.replay.borrow_mut().as_mut().map(|replay| std::mem::take(&mut replay.misfits));
        Ok((posted, misfits.unwrap_or_default()))
    }

    /// Does what a patch calls for. A guard is the way to run code as a script between two ticks.
    fn catch_up(&self) {
        let run = |closure| self.engine.run_guard(Guard { task: None, site: self.site, closure });
        for job in self.repairs.calls_to_repeat(self.recorder) {
            run(job);
        }
        for after_load in self.saves.parts.iter().filter_map(|part| part.after_load.clone()) {
            run(Box::new(move || after_load()));
        }
    }
}
