//! What the user sees in the terminal, and what they do not.

use std::cell::Cell;
use std::fmt::Display;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Tells the user something. Unlike `eprintln!` it does not panic if nobody listens.
pub(super) fn tell(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Calls into a window, graphics or sound library, turning an error or a panic into one line. The
/// panic is not printed.
pub(crate) fn quietly<T, E: Display>(call: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    thread_local!(static QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !QUIET.get() {
                usual(info);
            }
        }));
    });
    let was_quiet = QUIET.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    QUIET.set(was_quiet);
    let reason = match result {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
        }
    };
    // winit puts a place in its own source before the cause.
    let cause = reason.split_once("os error at ").and_then(|(_, rest)| rest.split_once(": "));
    Err(cause.map_or(&*reason, |(_, cause)| cause).lines().next().unwrap_or_default().to_owned())
}
