//! Turning a panic into a message.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs code that we do not trust, and returns its value or the message of its panic.
#[inline]
pub(crate) fn catch_panic<O>(code: impl FnOnce() -> O) -> Result<O, String> {
    catch_unwind(AssertUnwindSafe(code)).map_err(panic_message)
}

#[cold]
fn panic_message(payload: Box<dyn Any + Send>) -> String {
    if let Some(text) = payload.downcast_ref::<&str>() {
        return (*text).to_owned();
    }
    match payload.downcast::<String>() {
        Ok(text) => *text,
        Err(other) => {
            // Leak the payload, because its destructor could panic too.
            std::mem::forget(other);
            "a panic with no message".to_owned()
        }
    }
}
