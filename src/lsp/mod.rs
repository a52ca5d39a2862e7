//! A language server for screenplays, which `downstage lsp` runs.
//!
//! It gives a text editor errors and warnings, completion, help on hover, definitions, references
//! and an outline. A game that has verbs of its own calls [`serve`] with its own book.

// Each of these uses only those before it. A `document` is one file, with its `positions` and its
// `uri`, and a `game` is the files that are loaded together. The `workspace` finds each open file's
// game. `diagnostics`, `navigation`, `hover` and `completion` make what the `server` sends.
mod completion;
mod diagnostics;
mod document;
mod game;
mod hover;
mod navigation;
mod positions;
mod server;
mod uri;
mod workspace;

use std::io;

use lsp_server::Connection;

use crate::data::Playbook;

/// Speaks the Language Server Protocol on the standard input and output, until the editor ends it.
///
/// Files are checked against the book's verbs, element types, Rust scripts and declared names. The
/// book's own files are not used, and no script is run. Nothing else may print to the standard
/// output meanwhile.
///
/// ```
/// use downstage::data::{Playbook, Thing, Verbs};
/// use downstage::stage::prelude::*;
///
/// let mut verbs = Verbs::new();
/// verbs.add("heal", |who: Entity, hp: u32| who.with(|health: &mut u32| *health += hp));
/// let book = Playbook::new(verbs);
/// book.declare(Thing::Actor, "hero");
///
/// if std::env::args().nth(1).as_deref() == Some("lsp") {
///     return downstage::lsp::serve(&book);
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If the input is not that protocol, or if it ends before the editor has asked for a shutdown.
pub fn serve(book: &Playbook) -> io::Result<()> {
    let (connection, threads) = Connection::stdio();
    let ending = server::run(&connection, book);
    drop(connection);
    match ending {
        // The reading thread may be waiting for more input, so it cannot be joined.
        Err(cause) if !cause.channel_is_disconnected() => Err(io::Error::other(cause)),
        Ok(server::Ending::ShutDown) => threads.join(),
        Ok(server::Ending::Abandoned) | Err(_) => {
            threads.join()?;
            Err(io::Error::other("the editor left without asking for a shutdown"))
        }
    }
}
