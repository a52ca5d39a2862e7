//! Hearing of the page's frames, keys and pointer.
//!
//! The page's own script turns its touch buttons and a phone's keyboard into key events.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Uint8Array;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CustomEvent, Event, EventTarget, KeyboardEvent, MouseEvent, WheelEvent, Window};

use super::app::App;
use super::describe;
use crate::player::console::print_status;
use crate::player::keys::KeyPress;
use crate::player::options::Player;
use crate::player::playback::Wheel;

#[derive(Clone)]
struct Listeners(Rc<RefCell<App>>);

/// Starts the game, which goes on for as long as its page.
pub(super) fn listen(player: &'static Player) -> Result<(), String> {
    let window = web_sys::window().ok_or("there is no window")?;
    let listeners = Listeners(Rc::new(RefCell::new(App::new(player, &window)?)));
    listeners.add_all(&window).map_err(describe)?;
    listeners.request_frame(window).map_err(describe)
}

impl Listeners {
    /// Returns whether the game still runs. After a panic the app stays borrowed.
    fn call(&self, job: impl FnOnce(&mut App) -> Result<(), JsValue>) -> bool {
        let Ok(mut app) = self.0.try_borrow_mut() else {
            return false;
        };
        if let Err(cause) = job(&mut app) {
            print_status(format_args!("warning: {}", describe(cause)));
        }
        true
    }

    fn request_frame(self, window: Window) -> Result<(), JsValue> {
        let again = window.clone();
        let on_frame = Closure::once_into_js(move |millis: f64| {
            if self.call(|app| app.frame(millis)) { self.request_frame(again) } else { Ok(()) }
        });
        window.request_animation_frame(on_frame.unchecked_ref()).map(drop)
    }

    fn on<E: JsCast>(
        &self,
        target: &EventTarget,
        name: &str,
        mut react: impl FnMut(&mut App, E) -> Result<(), JsValue> + 'static,
    ) -> Result<(), JsValue> {
        let listeners = self.clone();
        let listener = Closure::<dyn FnMut(Event)>::new(move |event: Event| {
            listeners.call(|app| react(app, event.unchecked_into()));
        });
        target.add_event_listener_with_callback(name, listener.into_js_value().unchecked_ref())
    }

    fn add_all(&self, window: &Window) -> Result<(), JsValue> {
        let (document, canvas) = {
            let app = self.0.borrow();
            (app.document.clone(), app.canvas.clone())
        };
        self.on(window, "keydown", key_down)?;
        self.on(window, "keyup", |app, event: KeyboardEvent| {
            app.shell.key_up(&event.code());
            Ok(())
        })?;
        self.on(window, "blur", |app, _: Event| {
            app.shell.release_keys();
            Ok(())
        })?;
        self.on(&canvas, "mousemove", |app, event: MouseEvent| {
            app.shell.point_at(app.to_frame(&event));
            Ok(())
        })?;
        self.on(&canvas, "click", |app, event: MouseEvent| {
            app.shell.click_at(app.to_frame(&event));
            app.after_press()
        })?;
        self.on(&canvas, "contextmenu", |app, event: Event| {
            event.prevent_default();
            app.shell.escape();
            Ok(())
        })?;
        let mut wheel = Wheel::default();
        self.on(&canvas, "wheel", move |app, event: WheelEvent| {
            event.prevent_default();
            if let Some(is_down) = wheel.turn(event.delta_y()) {
                app.shell.scroll(is_down);
            }
            Ok(())
        })?;
        // A touch counts as a press only once it ends.
        self.on(window, "touchend", |app, _: Event| app.after_press())?;
        self.on(&document, "visibilitychange", |app, _: Event| app.follow_visibility())?;
        self.on(&document, "fullscreenchange", |app, _: Event| {
            app.shell.set_full_screen(app.document.fullscreen_element().is_some());
            Ok(())
        })?;
        self.on(&canvas, "dropsave", |app, event: CustomEvent| {
            app.shell.load_file(Ok(Uint8Array::new(&event.detail()).to_vec().into()));
            Ok(())
        })
    }
}

fn key_down(app: &mut App, event: KeyboardEvent) -> Result<(), JsValue> {
    if event.key() == "Meta" {
        // macOS tells of no key that comes up while Command is down.
        app.shell.release_keys();
    }
    // These are the browser's own shortcuts, or the steps of an input method.
    let has_modifier = event.ctrl_key() || event.meta_key() || event.alt_key();
    if (has_modifier && !event.get_modifier_state("AltGraph")) || event.is_composing() {
        return Ok(());
    }
    let (place, label) = (event.code(), event.key());
    let text = match label.as_str() {
        "Dead" => Some(""),
        // A key that prints nothing has a word for its label.
        printed => (printed.chars().count() == 1).then_some(printed),
    };
    // A phone's keyboard gives its keys no place.
    let is_named = matches!(label.as_str(), "Escape" | "Enter" | "Backspace");
    let code = if is_named && place != "NumpadEnter" { &label } else { &place };
    if app.shell.key_down(KeyPress { code, text, is_repeat: event.repeat() }) {
        event.prevent_default();
    }
    if code != &place {
        app.shell.key_up(code);
    }
    if event.is_trusted() && code != "Escape" { app.after_press() } else { Ok(()) }
}
