//! A scene with the author's tools.
//!
//! Keys go to the [`controls`], which [`watch`] the files. The [`hud`] is drawn beneath the scene,
//! and lists its [`values`]. The [`recorder`] saves what is pressed.

mod controls;
mod hud;
pub(super) mod recorder;
mod values;
mod watch;

use std::io;
use std::time::{Duration, Instant};

use winit::event::KeyEvent;
use winit::keyboard::{Key, NamedKey};

use self::controls::Controls;
use self::hud::{Hud, STRIP};
use self::recorder::Recorder;
use super::content::{Content, Pointer};
use super::folder::user_storage;
use super::keys::{self, Tool};
use crate::player::audio::mixer::Mixer;
use crate::player::console::print_status;
use crate::player::keys::{HeldKeys, KeyPress};
use crate::player::options::Player;
use crate::stage::{Bitmap, Stage};

pub(super) struct Tools<'p> {
    player: &'p Player,
    controls: Controls<'p>,
    hud: Hud,
    keys: HeldKeys<String>,
    /// `None` if there is no sound device.
    mixer: Option<Mixer>,
    recorder: Option<Recorder>,
    /// Where the pointer is, while it drags the bar.
    drag: Option<[f32; 2]>,
    is_closed: bool,
}

impl<'p> Tools<'p> {
    pub fn new(player: &'p Player, mixer: Option<Mixer>, recorder: Option<Recorder>) -> Self {
        let mut controls = Controls::new(player, user_storage(player.prepare.is_some()));
        controls.is_recording = recorder.is_some();
        Self {
            player,
            controls,
            hud: Hud::new(player.frame_size(), player.zoom),
            keys: HeldKeys::default(),
            mixer,
            recorder,
            drag: None,
            is_closed: false,
        }
    }

    fn seek_to(&mut self, point: [f32; 2]) {
        self.controls.wanted = Some(self.hud.time_at(point, self.controls.playback.length()));
    }
}

impl Content for Tools<'_> {
    fn title(&self) -> &str {
        &self.player.title
    }

    fn size(&self) -> [u32; 2] {
        let [width, height] = self.player.frame_size();
        [width, height + STRIP]
    }

    fn key_down(&mut self, key: KeyPress<'_>, event: &KeyEvent) {
        let tool = keys::tool(&event.logical_key, event.physical_key);
        if self.controls.takes_text() && self.controls.playback.type_key(key, &self.keys) {
            // The key went into the field, and is neither a button nor a tool.
        } else if self.controls.playback.press_key(key, &mut self.keys) {
            // On Dvorak, for one, a button's key prints the letter of a tool.
            self.hud.shows_function_keys |= tool.is_some();
        } else if let Some(tool) = tool {
            let repeats = matches!(tool, Tool::Step | Tool::StepBack | Tool::Back | Tool::Forward);
            if repeats || !key.is_repeat {
                self.controls.apply(tool);
            }
        } else if event.logical_key == Key::Named(NamedKey::Escape) && !key.is_repeat {
            self.is_closed = true;
        }
    }

    fn key_up(&mut self, code: &str) {
        self.controls.playback.release_key(code, &mut self.keys);
    }

    fn lose_focus(&mut self) {
        self.drag = None;
        self.controls.playback.release_keys(&mut self.keys);
    }

    fn point(&mut self, pointer: Pointer, at: [f32; 2]) {
        // The click that brings the window back after an edit must not cut a replay short.
        let is_live = !self.controls.is_paused && !self.controls.playback.is_replaying();
        match pointer {
            Pointer::Moved if self.drag.is_some() => self.drag = Some(at),
            Pointer::Pressed if self.hud.is_on_bar(at) => self.drag = Some(at),
            Pointer::Released if self.drag.take().is_some() => self.seek_to(at),
            Pointer::Moved if is_live => self.controls.playback.point_at(at),
            Pointer::Pressed if is_live => self.controls.playback.click_at(at),
            Pointer::Scrolled { is_down } if is_live => self.controls.playback.scroll(is_down),
            _ => {}
        }
    }

    fn advance(&mut self, dt: Duration) {
        if let Some(point) = self.drag {
            self.seek_to(point);
        }
        self.controls.advance(dt, Instant::now());
        if let Some(recorder) = &mut self.recorder {
            recorder.save_if_due(&self.controls, Instant::now());
        }
        let stage = Stage::of(self.controls.playback.director());
        for warning in self.mixer.iter_mut().flat_map(|mixer| mixer.update_with_warnings(stage)) {
            print_status(format_args!("warning: {warning}"));
        }
    }

    fn draw(&mut self) -> &Bitmap {
        self.hud.draw(&mut self.controls)
    }

    fn is_over(&self) -> bool {
        self.is_closed || self.controls.playback.has_quit()
    }

    fn finish(&mut self) -> io::Result<usize> {
        if let Some(recorder) = &self.recorder {
            recorder.finish(&self.controls)?;
        }
        Ok(self.controls.faults)
    }
}
