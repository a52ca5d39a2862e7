//! What scripts have asked the host to do with the game as a whole.

use crate::Signal;
use crate::stage::base::claims::{Claim, Claims};

/// What a script [asks](crate::stage::request) of the host.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Request {
    /// Save the game in the slot with this name.
    Save(String),
    /// Replace the game with the one in the slot with this name.
    Load(String),
    /// Leave the program.
    Quit,
    /// End this playthrough, since the story is over. A host with a title screen goes back to it.
    EndGame,
}

/// Why the host did not do what a request asked. The script reports it, since it knows its line.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(not(feature = "playback"), allow(dead_code, reason = "only our player refuses"))]
pub(crate) enum Refusal {
    Warning(String),
    /// It ends the script.
    Fault(String),
}

/// What becomes of game time between a request and the host's taking it.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(not(feature = "playback"), allow(dead_code, reason = "only our player stops time"))]
enum Timing {
    /// The rest of the tick passes.
    #[default]
    GoesOn,
    /// The next request pauses the root clock, and the host resumes it.
    WillStop,
    Stopped,
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Posted {
    /// `None` once the host has taken it.
    request: Option<Request>,
    taken: Signal,
}

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Requests {
    posted: Claims<Posted>,
    /// It is the host's setting, so a save leaves it out.
    #[cfg_attr(feature = "save", serde(skip))]
    timing: Timing,
    refusal: Option<Refusal>,
}

impl Requests {
    pub fn post(&mut self, request: Request, taken: Signal) -> Claim {
        self.posted.add(Posted { request: Some(request), taken })
    }

    /// Takes the oldest open request, and wakes its script.
    pub fn take(&mut self) -> Option<Request> {
        let posted = self.posted.iter_mut().find(|posted| posted.request.is_some())?;
        posted.taken.emit(());
        posted.request.take()
    }

    /// Whether the script that has just posted must pause the root clock.
    pub fn begin_time_stop(&mut self) -> bool {
        if self.timing == Timing::GoesOn {
            return false;
        }
        self.timing = Timing::Stopped;
        true
    }

    pub fn take_refusal(&mut self) -> Option<Refusal> {
        self.refusal.take()
    }
}

/// What our own player needs, so that a request takes no game time at any frame rate.
#[cfg(feature = "playback")]
impl Requests {
    pub fn stop_time_for_each(&mut self) {
        self.timing = Timing::WillStop;
    }

    /// Whether a script has paused the root clock since the last call. The caller must resume it.
    pub fn end_time_stop(&mut self) -> bool {
        std::mem::replace(&mut self.timing, Timing::WillStop) == Timing::Stopped
    }

    /// Leaves the reason for the script whose request was last taken.
    pub fn refuse(&mut self, refusal: Refusal) {
        self.refusal = Some(refusal);
    }
}
