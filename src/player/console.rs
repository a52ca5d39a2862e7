//! What the user sees in the terminal.

use std::fmt::Display;
use std::io::Write;

/// Tells the user something. Unlike `eprintln!` it does not panic if nobody listens.
pub(crate) fn print_status(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}
