//! Letting time pass, and serving the scripts' requests on the way.
//!
//! A request pauses the root clock at its own instant. The host serves it, resumes the clock, and
//! ticks the rest of the frame. So a request takes no game time, whatever the frame rate.

use std::rc::Rc;
use std::time::Duration;

use super::duration;
use super::run::{Exit, Host, Run};
use crate::player::input::time::{to_secs, to_units};
use crate::player::saving::game;
use crate::player::saving::slots::Slot;
use crate::stage::{Refusal, Request, Stage, skip_scene};
use crate::{Skipped, with_resource};

/// A script that makes more requests than this while no time passes is a runaway.
const MAX_IN_A_ROW: usize = 100;
/// A skip that is still meeting saves after this long is taken to have no end.
const SKIP_LIMIT: Duration = Duration::from_secs(600);

/// What came of a request.
pub(super) struct Reply {
    request: Request,
    /// For a load, it has the slot's bytes.
    outcome: Result<Option<Rc<[u8]>>, String>,
}

impl Run {
    pub fn frame(&mut self, host: &mut Host<'_>, dt: Duration) {
        self.played.time += dt;
        if self.exit.is_some() {
            return;
        }
        // A `Duration` has lost the fractions of a nanosecond.
        let mut left = to_units(dt.as_secs_f64());
        let mut in_a_row = 0;
        loop {
            let before = self.director.clock().now();
            self.director.tick(&mut self.world, to_secs(left));
            let passed = to_units((self.director.clock().now() - before).as_secs_f64());
            left = left.saturating_sub(passed);
            in_a_row = if passed == 0 { in_a_row + 1 } else { 1 };
            if !self.resume_after_request() {
                break;
            }
            if in_a_row > MAX_IN_A_ROW {
                self.refuse_runaway();
                break;
            }
            self.serve(host);
            if self.exit.is_some() {
                break;
            }
        }
        (host.player.systems)(Stage::of(&mut self.director), &mut self.world, dt.as_secs_f32());
    }

    /// A skip goes on through saves, and ends at a load, at `quit` or at `endgame`.
    pub fn skip(&mut self, host: &mut Host<'_>) -> Skipped {
        if self.exit.is_some() {
            return Skipped::Ended;
        }
        let limit = self.played.time + SKIP_LIMIT;
        let mut in_a_row = 0;
        loop {
            let before = self.director.clock().now();
            let time = &mut self.played.time;
            let systems = &host.player.systems;
            let skipped =
                skip_scene(&mut self.director, &mut self.world, &self.skippable, |world, dt| {
                    with_resource(|stage: &mut Stage| systems(stage, world, dt));
                    *time += duration(dt);
                });
            in_a_row = if self.director.clock().now() == before { in_a_row + 1 } else { 1 };
            if !self.resume_after_request() {
                return skipped;
            }
            if in_a_row > MAX_IN_A_ROW || self.played.time > limit {
                return Skipped::Limit { waiting_on: "one `save` after another".to_owned() };
            }
            let is_save = matches!(self.serve(host), Some(Request::Save(_)) | None);
            if !is_save || skipped == Skipped::Ended {
                return Skipped::Ended;
            }
        }
    }

    /// Returns whether a request had stopped time.
    fn resume_after_request(&mut self) -> bool {
        let was_stopped = Stage::of(&mut self.director).requests.end_time_stop();
        if was_stopped {
            self.director.clock().resume();
        }
        was_stopped
    }

    fn refuse_runaway(&mut self) {
        let stage = Stage::of(&mut self.director);
        if stage.take_request().is_some() {
            let reason = format!("saved or loaded {MAX_IN_A_ROW} times while no time passed");
            stage.requests.refuse(Refusal::Fault(reason));
        }
    }

    /// Serves the open request, and returns it. There is none if its script has been cancelled.
    fn serve(&mut self, host: &mut Host<'_>) -> Option<Request> {
        let request = Stage::of(&mut self.director).take_request()?;
        let outcome = match self.reply_to(host, &request) {
            Ok(Some(bytes)) => self.load(host, &bytes),
            other => other.map(|_| ()),
        };
        let refusal = match (&request, outcome) {
            (Request::Save(slot), Err(cause)) => format!("cannot save `{slot}`: {cause}"),
            (Request::Load(slot), Err(cause)) => format!("cannot load `{slot}`: {cause}"),
            _ => {
                self.exit = Exit::of(&request);
                return Some(request);
            }
        };
        Stage::of(&mut self.director).requests.refuse(Refusal::Warning(refusal));
        Some(request)
    }

    /// Writes or reads the slot, unless the recording knows what came of that.
    fn reply_to(
        &mut self,
        host: &mut Host<'_>,
        request: &Request,
    ) -> Result<Option<Rc<[u8]>>, String> {
        let index = self.played.requests;
        self.played.requests += 1;
        if let Some(known) = host.replies.get(index).filter(|known| known.request == *request) {
            return known.outcome.clone();
        }
        let outcome = match request {
            Request::Save(slot) => self.draft_slot(host, slot).map(|()| None),
            Request::Load(slot) => host.read_slot(slot).map(Some),
            Request::Quit | Request::EndGame => Ok(None),
        };
        host.replies.truncate(index);
        host.replies.push(Reply { request: request.clone(), outcome: outcome.clone() });
        outcome
    }

    pub fn draft_slot(&mut self, host: &mut Host<'_>, name: &str) -> Result<(), String> {
        let slot = host.slot(name)?;
        host.slots.draft(slot, name, self.save_with(game::save)?);
        Ok(())
    }
}

impl Host<'_> {
    fn slot(&self, name: &str) -> Result<Slot, String> {
        Slot::new(self.player.slots_name.as_deref().ok_or(game::NO_SAVES)?, name)
    }

    pub fn read_slot(&self, name: &str) -> Result<Rc<[u8]>, String> {
        self.slots.read(&self.slot(name)?)
    }
}
