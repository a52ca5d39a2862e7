//! Whether the code that is running now has a journal.

#[cfg(feature = "save")]
use std::cell::Cell;

#[cfg(feature = "save")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The host, a script that is not saved, or the inside of a recorded step.
    Off,
    Record,
    Replay,
}

#[cfg(feature = "save")]
thread_local! {
    static MODE: Cell<Mode> = const { Cell::new(Mode::Off) };
}

#[cfg(feature = "save")]
impl Mode {
    #[inline]
    pub fn current() -> Self {
        // Unlike `get`, `try_with` is inlined into other crates, where the waits are compiled.
        MODE.try_with(Cell::get).unwrap_or(Self::Off)
    }
}

/// Sets the mode until it is dropped.
#[cfg(feature = "save")]
pub(crate) struct Switch {
    pub before: Mode,
}

#[cfg(feature = "save")]
impl Switch {
    #[inline]
    pub fn to(mode: Mode) -> Self {
        Self { before: MODE.try_with(|current| current.replace(mode)).unwrap_or(Mode::Off) }
    }
}

#[cfg(feature = "save")]
impl Drop for Switch {
    #[inline]
    fn drop(&mut self) {
        let _ = MODE.try_with(|current| current.set(self.before));
    }
}

/// Whether the running code is being recorded or replayed.
#[inline]
pub(crate) fn is_on() -> bool {
    cfg_select! {
        feature = "save" => Mode::current() != Mode::Off,
        _ => false,
    }
}

#[inline]
pub(crate) fn is_replaying() -> bool {
    cfg_select! {
        feature = "save" => Mode::current() == Mode::Replay,
        _ => false,
    }
}

/// Runs `job` with no journal, in a replay too. It is for state that is rebuilt and not saved.
#[inline]
pub(crate) fn unrecorded<O>(job: impl FnOnce() -> O) -> O {
    #[cfg(feature = "save")]
    let _off = Switch::to(Mode::Off);
    job()
}
