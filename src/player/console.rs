//! What the user sees in the terminal, or in a browser's console.

use std::fmt::Display;

/// Tells the user something. Unlike `eprintln!` it does not panic if nobody listens.
pub(crate) fn print_status(message: impl Display) {
    cfg_select! {
        all(feature = "web", target_family = "wasm") => {
            web_sys::console::log_1(&message.to_string().into());
        }
        _ => {
            use std::io::Write;
            let _ = writeln!(std::io::stderr(), "{message}");
        }
    }
}
