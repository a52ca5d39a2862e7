//! Journaling what takes no time: reads, effects, and the calls that begin a journal.

#[cfg(feature = "save")]
use std::panic::Location;

#[cfg(feature = "save")]
use serde::de::value::UnitDeserializer;

use super::data::Data;
#[cfg(feature = "save")]
use super::{
    data::{Encoded, decode, encode},
    entry::{Event, NO_SCOPE, Number, Probe, Role},
    mode::{Mode, Switch},
    recorder::{Recorder, label},
};
#[cfg(feature = "save")]
use crate::util::CallSite;

/// Runs `job` and records its result. A replay gives that result, and does not run it. So `job` may
/// do anything, except change what it has captured.
///
/// `name` is hashed into the journal. Changing it, or the result's type, breaks old saves.
#[inline]
#[track_caller]
pub(crate) fn recorded<O: Data>(name: &str, job: impl FnOnce() -> O) -> O {
    cfg_select! {
        feature = "save" => {
            let site = Location::caller();
            if Mode::current() == Mode::Replay
                && let Some(output) = replayed_or_unit(name, site)
            {
                discard(job);
                return output;
            }
            // After a misfit this runs too, since there is no other way to get a value.
            let off = Switch::to(Mode::Off);
            let output = job();
            if off.before == Mode::Record {
                record(name, site, &|| encode(&output));
            }
            output
        }
        _ => {
            let _ = name;
            job()
        }
    }
}

#[cfg(feature = "save")]
#[cold]
fn record(name: &str, site: CallSite, value: &dyn Fn() -> Encoded) {
    if let Some(recorder) = Recorder::current() {
        let label = label(name, 0);
        recorder.push_value(value(), Some(site), |value| Event::Read { label, value });
    }
}

/// After a misfit, a job that gives nothing need not run. It is all effect.
#[cfg(feature = "save")]
#[cold]
fn replayed_or_unit<O: Data>(name: &str, site: CallSite) -> Option<O> {
    let unit = || O::deserialize(UnitDeserializer::<serde::de::value::Error>::new()).ok();
    replayed(name, site, decode).or_else(|| (size_of::<O>() == 0).then(unit).flatten())
}

/// The next read of the journal. `None` is a misfit, which has been noted.
#[cfg(feature = "save")]
#[cold]
pub(crate) fn replayed<O>(
    name: &str,
    site: CallSite,
    decode: impl FnOnce(&str) -> Result<O, String>,
) -> Option<O> {
    let recorder = Recorder::current()?;
    let text = next_read(&recorder, name, site)?;
    recorder.decoded(Some(site), || decode(&text))
}

#[cfg(feature = "save")]
fn next_read(recorder: &Recorder, name: &str, site: CallSite) -> Option<String> {
    let wanted = label(name, 0);
    recorder.expect(name, Some(site), |event| match event {
        Event::Read { label, value } if *label == wanted => Some(value.clone()),
        _ => None,
    })
}

/// Runs `job`, unless this is a replay. It leaves no entry, so a patch may add or remove one.
#[inline]
pub(crate) fn effect(job: impl FnOnce()) {
    match Effect::begin() {
        Some(_effect) => job(),
        None => discard(job),
    }
}

/// Drops a job that a replay skips. The destructors of what it has captured first ran inside it,
/// where nothing was recorded. So they must not use the journal now either.
#[inline]
fn discard<J>(job: J) {
    #[cfg(feature = "save")]
    if std::mem::needs_drop::<J>()
        && let Some(recorder) = Recorder::current()
    {
        return recorder.outside_journal(|| drop(job));
    }
    drop(job);
}

/// An [`effect`] that lasts until this is dropped.
pub(crate) struct Effect {
    #[cfg(feature = "save")]
    _off: Option<Switch>,
}

impl Effect {
    /// `None` in a replay.
    #[inline]
    pub fn begin() -> Option<Self> {
        cfg_select! {
            feature = "save" => match Mode::current() {
                Mode::Off => Some(Self { _off: None }),
                _ if count_effect() == Mode::Replay => None,
                _ => Some(Self { _off: Some(Switch::to(Mode::Off)) }),
            },
            _ => Some(Self {}),
        }
    }
}

#[cfg(feature = "save")]
#[cold]
fn count_effect() -> Mode {
    if let Some(recorder) = Recorder::current() {
        recorder.count_effect();
    }
    Mode::current()
}

/// Notes that the running script has done something that a replay could not repeat.
#[inline]
#[track_caller]
pub(crate) fn cannot_save(reason: &str) {
    #[cfg(feature = "save")]
    if let Some(recorder) = Recorder::if_on() {
        let site = Some(Location::caller());
        match Mode::current() {
            Mode::Replay => recorder.misfit(site, format!("its code has changed: {reason}")),
            _ => recorder.add_cause(recorder.scope(), site, reason),
        }
    }
    let _ = reason;
}

/// Whether a game is being loaded. The game's observers must not be called then.
#[cfg(any(feature = "stage", feature = "save"))]
pub(crate) fn is_loading() -> bool {
    cfg_select! {
        feature = "save" => Recorder::current().is_some_and(|recorder| recorder.is_loading()),
        _ => false,
    }
}

#[cfg(feature = "save")]
impl Recorder {
    /// Begins something whose state `probe` gives at each save. Returns its key, and in a replay
    /// its saved state, unless it had been dropped. `None` is a misfit.
    pub fn begin(
        &self,
        name: &str,
        arguments: u64,
        probe: Probe,
    ) -> Option<(Number, Option<String>)> {
        let wanted = label(name, arguments);
        if Mode::current() == Mode::Record {
            let key = self.next_number();
            self.push(
                Event::Begin { label: wanted, key, progress: None, probe: Some(probe) },
                None,
            );
            return Some((key, None));
        }
        self.expect(name, None, |event| match event {
            Event::Begin { label, key, progress, probe: own } if *label == wanted => {
                *own = Some(probe);
                Some((*key, progress.clone()))
            }
            _ => None,
        })
    }
}

/// Has each save store what `state` gives, until that is `None`. A replay gets it back from here.
///
/// It is for state that outlives the iterations which change it.
#[cfg(feature = "save")]
pub(crate) fn keep<S: Data>(name: &str, state: impl Fn() -> Option<S> + 'static) -> Option<S> {
    let recorder = Recorder::if_on()?;
    let (_, saved) = recorder.begin(name, 0, Box::new(move || Some(encode(&state()?))))?;
    let saved = saved?;
    recorder.decoded(None, || decode(&saved))
}

/// Runs `body`, which spawns scripts, with a journal of its own. The caller's history is then not
/// needed to make those scripts again: a load calls the function that is registered as `name`.
///
/// That function must do what `body` does. If none is registered, the scripts have no journals.
#[cfg(feature = "stage")]
#[track_caller]
pub(crate) fn call<A: Data, O: Data>(name: &str, arguments: A, body: impl FnOnce(A) -> O) -> O {
    recorded("call", || {
        #[cfg(feature = "save")]
        if let Some(recorder) = Recorder::current()
            && recorder.registry().calls.contains_key(name)
            && let Ok(encoded) = encode(&arguments)
        {
            return call_with(&recorder, name, encoded, || body(arguments));
        }
        #[cfg(not(feature = "save"))]
        let _ = name;
        body(arguments)
    })
}

/// Runs `body` as a new root.
#[cfg(feature = "save")]
pub(crate) fn call_with<O>(
    recorder: &Recorder,
    name: &str,
    arguments: String,
    body: impl FnOnce() -> O,
) -> O {
    struct Pinned<'a>(&'a Recorder, Number);
    impl Drop for Pinned<'_> {
        fn drop(&mut self) {
            self.0.scopes.borrow_mut().unpin(self.1);
        }
    }

    let caller = recorder.scope();
    let mut scopes = recorder.scopes.borrow_mut();
    let root = scopes.add(NO_SCOPE, Role::Call { name: name.to_owned(), arguments });
    scopes.pin(root);
    drop(scopes);
    let _pinned = Pinned(recorder, root);
    let output = {
        let _inside = recorder.enter(Mode::Record, root, root);
        body()
    };
    // The branches are the caller's, and end if its iteration starts again.
    let mut scopes = recorder.scopes.borrow_mut();
    let branches = scopes.get_mut(root).map(|root| std::mem::take(&mut root.branches));
    if let Some(caller) = scopes.get_mut(caller) {
        caller.branches.extend(branches.into_iter().flatten());
    }
    output
}
