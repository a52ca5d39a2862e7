//! Asking the host to save, load, end the game or quit.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;

use crate::internal::saved_signal;
use crate::stage::base::warnings::warn_once;
use crate::stage::parts::requests::{Refusal, Request};
use crate::stage::state::{Stage, with_stage};
use crate::{ActionExt, Winner, needs_player, root_clock, select, skipping, wait_frame};

impl Stage {
    /// Takes the oldest open [`request`]. Call it after each tick, until it gives `None`.
    ///
    /// The script goes on in the next tick. So a game that is saved after this call, and then
    /// loaded, goes on just after its request.
    pub fn take_request(&mut self) -> Option<Request> {
        self.requests.take()
    }

    /// Replaces the queued answers with another stage's, as a host does when it serves a load.
    #[cfg(feature = "playback")]
    pub(crate) fn copy_answers_from(&mut self, other: &Self) {
        self.dialogue.copy_answers_from(&other.dialogue);
    }
}

/// Asks the host to save, load, end the game or quit, which no script can do in the middle of a
/// tick. It waits until the host [takes](Stage::take_request) the request, and a skip stops here.
///
/// If the host does not take it within two frames, it warns once and the script goes on.
///
/// ```
/// use downstage::stage::{Request, prelude::*, request};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let scene = director.spawn(request(Request::Save("inn".into())));
/// director.tick(&mut world, 0.1);
/// assert_eq!(Stage::of(&mut director).take_request(), Some(Request::Save("inn".into())));
/// director.tick(&mut world, 0.1);
/// assert!(!scene.is_running());
/// ```
#[track_caller]
pub fn request(request: Request) -> impl FusedFuture<Output = ()> + Debug + use<> {
    post_and_wait(request).or_fail().located(Location::caller())
}

async fn post_and_wait(request: Request) -> Result<(), String> {
    let verb = match request {
        Request::Save(_) => "save",
        Request::Load(_) => "load",
        Request::Quit => "quit",
        Request::EndGame => "endgame",
    };
    let signal = saved_signal();
    let taken = signal.next();
    let _claim = with_stage(|stage| stage.requests.post(request, signal));
    if with_stage(|stage| stage.requests.begin_time_stop()) {
        root_clock().pause();
        taken.await;
    } else if let Winner::Second(()) = select((needs_player(taken), host_has_had_a_turn())).await {
        warn_once(format_args!(
            "`{verb}` does nothing, since the game does not call `Stage::take_request`"
        ));
    }
    match with_stage(|stage| stage.requests.take_refusal()) {
        Some(Refusal::Fault(reason)) => return Err(reason),
        Some(Refusal::Warning(reason)) => warn_once(reason),
        None => {}
    }
    Ok(())
}

/// The host gets no turn between the steps of a skip, and may tick once more after it.
async fn host_has_had_a_turn() {
    let mut frames = 0;
    while frames < 2 {
        wait_frame().await;
        if !skipping() {
            frames += 1;
        }
    }
}
