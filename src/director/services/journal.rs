//! What the stage's verbs need in order to be saved, besides the journal's own functions.

use crate::director::executor::current;
use crate::director::journal::{self, Data, Effect};
#[cfg(feature = "save")]
use crate::director::journal::{data, recorder::Recorder};

/// Makes the rest of a function one effect. It is `None` in a replay, which must return at once.
///
/// Unlike a closure, it leaves warnings to name the user's line.
#[inline]
pub(crate) fn begin_effect() -> Option<Effect> {
    Effect::begin()
}

/// Panics outside a script, and names the caller.
#[inline]
#[track_caller]
pub(crate) fn require_director() {
    current::engine();
}

/// Like `recorded`, for a job that also changes `state`.
#[track_caller]
pub(crate) fn recorded_change<S: Data, O: Data>(
    name: &str,
    state: &mut S,
    job: impl FnOnce(&mut S) -> O,
) -> O {
    let output = journal::recorded(name, || job(state));
    #[cfg(feature = "save")]
    if journal::is_on() {
        let text = journal::recorded(name, || data::encode(state));
        let decode = || data::decode(&text?);
        if journal::is_replaying()
            && let Some(saved) = Recorder::current().and_then(|it| it.decoded(None, decode))
        {
            *state = saved;
        }
    }
    output
}

/// Notes that the running script cannot be saved, unless the game's saves have this named call.
#[cfg(feature = "save")]
#[inline]
#[track_caller]
pub(crate) fn require_call(name: &str, reason: &str) {
    if Recorder::if_on().is_some_and(|recorder| !recorder.registry().calls.contains_key(name)) {
        journal::cannot_save(reason);
    }
}

/// During a load, has `job` run when all scripts have been replayed.
#[cfg(feature = "save")]
pub(crate) fn after_replay(job: impl FnOnce() + 'static) {
    if let Some(recorder) = Recorder::current() {
        recorder.after_replay(job);
    }
}

/// What a later layer has put in the running director's registry.
#[cfg(all(feature = "save", feature = "data"))]
pub(crate) fn registered<T: 'static>() -> Option<std::rc::Rc<T>> {
    Recorder::current()?.registry().extra()
}
