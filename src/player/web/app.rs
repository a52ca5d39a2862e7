//! The game on its page.

use std::rc::Rc;
use std::time::Duration;

use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{
    CanvasRenderingContext2d, Document, HtmlCanvasElement, ImageData, MouseEvent, Window,
};

use super::describe;
use super::speaker::Speaker;
use super::storage::LocalStorage;
use crate::player::audio::mixer::Mixer;
use crate::player::console::print_status;
use crate::player::options::Player;
use crate::player::shell::{MAX_DT, Platform, Screen, Shell};

enum Sound {
    BeforeFirstPress,
    On(Speaker),
    Unavailable,
}

pub(super) struct App {
    pub shell: Shell<'static>,
    pub document: Document,
    pub canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    sound: Sound,
    /// The last frame's time, in milliseconds.
    last_frame: Option<f64>,
}

impl App {
    pub fn new(player: &'static Player, window: &Window) -> Result<Self, String> {
        player.check_size().map_err(|cause| cause.to_string())?;
        let document = window.document().ok_or("there is no page")?;
        let canvas = document.get_element_by_id("game").and_then(|it| it.dyn_into().ok());
        let canvas: HtmlCanvasElement = canvas.ok_or("the page has no canvas called `game`")?;
        let [width, height] = player.frame_size();
        canvas.set_width(width);
        canvas.set_height(height);
        let context = canvas.get_context("2d").map_err(describe)?.ok_or("the canvas is in use")?;
        let platform = Platform {
            storage: Rc::new(LocalStorage),
            mixer: Some(Mixer::new()),
            language: window.navigator().language(),
            can_quit: false,
        };
        Ok(Self {
            shell: Shell::new(player, platform),
            document,
            canvas,
            context: context.unchecked_into(),
            sound: Sound::BeforeFirstPress,
            last_frame: None,
        })
    }

    pub fn frame(&mut self, millis: f64) -> Result<(), JsValue> {
        let passed = millis - self.last_frame.replace(millis).unwrap_or(millis);
        let dt = Duration::try_from_secs_f64(passed / 1000.0).unwrap_or_default();
        self.shell.advance(dt.min(MAX_DT));
        let frame = self.shell.draw();
        let [width, height] = frame.size();
        let pixels = Clamped(frame.pixels().as_flattened());
        let image = ImageData::new_with_u8_clamped_array_and_sh(pixels, width, height)?;
        self.context.put_image_data(&image, 0.0, 0.0)?;
        if let (Sound::On(speaker), Some(mixer)) = (&mut self.sound, &mut self.shell.mixer) {
            speaker.feed(mixer)?;
        }
        self.tell_page()
    }

    /// The page's own script shows its buttons, and a phone's keyboard, by the canvas's `data-state`.
    fn tell_page(&self) -> Result<(), JsValue> {
        let state = match self.shell.screen() {
            Screen::Title => "title",
            Screen::Playing if self.shell.wants_text() => "typing",
            Screen::Playing => "playing",
            Screen::Paused => "paused",
        };
        if self.document.title() != self.shell.title() {
            self.document.set_title(self.shell.title());
        }
        if self.canvas.get_attribute("data-state").as_deref() != Some(state) {
            self.canvas.set_attribute("data-state", state)?;
        }
        Ok(())
    }

    /// Where a pointer's event is in the frame. The page keeps the canvas in the frame's shape.
    pub fn to_frame(&self, event: &MouseEvent) -> [f32; 2] {
        let shown = self.canvas.get_bounding_client_rect();
        let scale = f64::from(self.canvas.width()) / shown.width();
        let inside =
            [f64::from(event.client_x()) - shown.left(), f64::from(event.client_y()) - shown.top()];
        inside.map(|at| (at * scale) as f32)
    }

    /// Does what browsers allow only in answer to a press: starting sound, and filling the screen.
    pub fn after_press(&mut self) -> Result<(), JsValue> {
        match &self.sound {
            Sound::BeforeFirstPress => self.open_speaker(),
            Sound::On(speaker) => speaker.set_running(true)?,
            Sound::Unavailable => {}
        }
        let is_full_screen = self.document.fullscreen_element().is_some();
        match (self.shell.wants_full_screen(), self.document.document_element()) {
            (true, _) if !self.document.fullscreen_enabled() => self.shell.set_full_screen(false),
            (true, Some(page)) if !is_full_screen => page.request_fullscreen()?,
            (false, _) if is_full_screen => self.document.exit_fullscreen(),
            _ => {}
        }
        Ok(())
    }

    fn open_speaker(&mut self) {
        self.sound = match Speaker::open() {
            Ok(speaker) => Sound::On(speaker),
            Err(cause) => {
                print_status(format_args!("playing without sound ({})", describe(cause)));
                self.shell.mixer = None;
                Sound::Unavailable
            }
        };
    }

    /// A hidden tab is silent, and comes back with the menu open.
    pub fn follow_visibility(&mut self) -> Result<(), JsValue> {
        let is_hidden = self.document.hidden();
        if is_hidden {
            self.shell.pause();
        }
        match &self.sound {
            Sound::On(speaker) => speaker.set_running(!is_hidden),
            Sound::BeforeFirstPress | Sound::Unavailable => Ok(()),
        }
    }
}
