//! A finished game in a browser.
//!
//! It runs in the page that `downstage pack --web` writes. The [`app`] draws on that page's canvas
//! and hears its [`events`]. The [`speaker`] and the [`storage`] are the browser's.

mod app;
mod events;
mod speaker;
mod storage;

use std::process::ExitCode;

use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use super::console::print_status;
use super::files::{Bundle, Launch};
use super::options::Player;

impl Player {
    /// Plays the game on the page that `downstage pack --web --player` writes, as a
    /// [`release`](Self::release). It returns at once, and the browser keeps the game going.
    ///
    /// A panic stops the game, and the page shows its message.
    pub fn main(self) -> ExitCode {
        start(|| Ok(self))
    }
}

impl Bundle {
    /// Plays the bundle that the page holds.
    pub fn play_from_page() -> ExitCode {
        start(|| {
            let bytes =
                Reflect::get(&js_sys::global(), &"downstageGame".into()).map_err(describe)?;
            let bundle = Self::from_bytes(&Uint8Array::new(&bytes).to_vec());
            let game = bundle.ok_or("this page holds no game")?.game();
            let hash = web_sys::window().and_then(|window| window.location().hash().ok());
            let launch = Launch { traces: hash.as_deref() == Some("#trace"), ..Launch::default() };
            game.release(launch).map_err(|error| error.to_string())
        })
    }
}

fn start(make_player: impl FnOnce() -> Result<Player, String>) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| show_failure(&panic.to_string())));
    // The game lasts as long as its page.
    let started = make_player().and_then(|player| events::listen(Box::leak(Box::new(player))));
    if let Err(cause) = started {
        show_failure(&cause);
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn show_failure(cause: &str) {
    print_status(format_args!("error: {cause}"));
    let document = web_sys::window().and_then(|window| window.document());
    if let Some(place) = document.and_then(|document| document.get_element_by_id("failure")) {
        place.set_text_content(Some(&format!("The game has stopped: {cause}")));
    }
}

/// What a JavaScript exception says.
fn describe(exception: JsValue) -> String {
    match exception.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => format!("{exception:?}"),
    }
}
