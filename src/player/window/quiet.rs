//! Keeping other libraries' complaints out of the terminal.
//!
//! Window, graphics and sound libraries panic or print when a driver is missing, and we carry on
//! without it. Hiding that takes process-wide means, so it is done only for a window of our own.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, PanicHookInfo};
use std::sync::Arc;
use std::{io, ptr, thread};

use crate::player::audio::mixer::Mixer;
use crate::util::catch_panic;

thread_local!(static IS_SILENT: Cell<bool> = const { Cell::new(false) });

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

/// While this lives, a panic inside [`catch_silently`] is not printed.
pub(crate) struct PanicFilter {
    previous: Option<Arc<Hook>>,
    /// Only compared, to learn whether the game has set a hook of its own since.
    installed: *const (),
}

impl PanicFilter {
    pub fn install() -> Self {
        let previous = Arc::new(panic::take_hook());
        let forward = Arc::clone(&previous);
        let hook: Hook = Box::new(move |info| {
            if !IS_SILENT.get() {
                forward(info);
            }
        });
        let installed = ptr::from_ref(&*hook).cast();
        panic::set_hook(hook);
        Self { previous: Some(previous), installed }
    }
}

impl Drop for PanicFilter {
    fn drop(&mut self) {
        // A panicking thread may not touch the hook.
        if thread::panicking() {
            return;
        }
        let current = panic::take_hook();
        if !ptr::addr_eq(&*current, self.installed) {
            return panic::set_hook(current);
        }
        drop(current);
        if let Some(previous) = self.previous.take().and_then(Arc::into_inner) {
            panic::set_hook(previous);
        }
    }
}

/// Calls into a window or graphics library, and turns an error or a panic into one line.
pub(crate) fn catch_silently<T, E: Display>(
    call: impl FnOnce() -> Result<T, E>,
) -> Result<T, String> {
    let was_silent = IS_SILENT.replace(true);
    let result = catch_panic(|| call().map_err(|error| error.to_string()));
    IS_SILENT.set(was_silent);
    result.flatten().map_err(|reason| {
        // winit puts a place in its own source before the cause.
        let place = reason.split_once("os error at ").and_then(|(_, rest)| rest.split_once(": "));
        let cause = place.map_or(&*reason, |(_, cause)| cause);
        cause.lines().next().unwrap_or_default().trim_end_matches('.').to_owned()
    })
}

/// A mixer that plays to the default sound device.
pub(crate) fn connected_mixer() -> io::Result<Mixer> {
    let mut mixer = Mixer::new();
    with_stderr_closed(|| mixer.connect())?;
    Ok(mixer)
}

/// Keeps ALSA from printing a page of complaints while it looks for a device. Its own
/// switch for that needs `unsafe`.
#[cfg(target_os = "linux")]
fn with_stderr_closed<T>(call: impl FnOnce() -> T) -> T {
    use rustix::stdio::{dup2_stderr, stderr};

    let close = || {
        let usual = stderr().try_clone_to_owned().ok()?;
        dup2_stderr(std::fs::File::options().write(true).open("/dev/null").ok()?).ok()?;
        Some(usual)
    };
    let usual = close();
    let output = call();
    if let Some(Err(cause)) = usual.map(dup2_stderr) {
        log::error!("cannot restore the standard error: {cause}");
    }
    output
}

#[cfg(not(target_os = "linux"))]
fn with_stderr_closed<T>(call: impl FnOnce() -> T) -> T {
    call()
}
