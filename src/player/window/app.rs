//! The window and its event loop.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey, PhysicalKey};
use winit::window::WindowId;

use super::controls::Controls;
use super::hud::{Hud, STRIP};
use super::keys::{self, HeldKeys, Tool};
use super::pacing::Pacing;
use super::quiet::{PanicFilter, catch_silently, connected_mixer};
use super::recorder::Recorder;
use super::screen::Screen;
use super::sizing::Sizing;
use crate::player::audio::mixer::Mixer;
use crate::player::console::print_status;
use crate::player::options::Player;
use crate::stage::{Button, Stage};

pub(crate) enum Failure {
    /// No window could be opened, so nothing has been shown.
    NoDisplay(String),
    Broken(String),
    /// The recording could not be saved.
    Unsaved(io::Error),
}

struct App<'a> {
    player: &'a Player,
    controls: Controls<'a>,
    hud: Hud,
    sizing: Sizing,
    keys: HeldKeys<PhysicalKey>,
    /// `None` if there is no sound device.
    mixer: Option<Mixer>,
    /// The pointer's place in the frame.
    pointer: [f32; 2],
    recorder: Option<Recorder>,
    is_dragging: bool,
    open: Option<(Screen, Pacing)>,
    failure: Option<Failure>,
}

/// Plays until the user quits, and returns how many faults there were.
pub(crate) fn play(player: &Player, recorder: Option<Recorder>) -> Result<usize, Failure> {
    let _filter = PanicFilter::install();
    // This panics if a keyboard library is missing.
    let events = catch_silently(EventLoop::new).map_err(Failure::NoDisplay)?;
    let connected = connected_mixer()
        .inspect_err(|cause| print_status(format_args!("playing without sound ({cause})")));
    let mut controls = Controls::new(player, slots_folder(player));
    controls.is_recording = recorder.is_some();
    let mut app = App {
        player,
        controls,
        hud: Hud::new(player.frame_size(), player.zoom),
        mixer: connected.ok(),
        sizing: Sizing::new(size_with_strip(player)),
        keys: HeldKeys::default(),
        pointer: [0.0; 2],
        recorder,
        is_dragging: false,
        open: None,
        failure: None,
    };
    let outcome = events.run_app(&mut app);
    // With no window nothing was played, and an older recording must stay.
    if let Some(recorder) = &app.recorder
        && !matches!(app.failure, Some(Failure::NoDisplay(_)))
    {
        recorder.finish(&app.controls).map_err(Failure::Unsaved)?;
    }
    outcome.map_err(|error| Failure::Broken(error.to_string()))?;
    app.failure.map_or(Ok(app.controls.faults), Err)
}

/// Where this platform keeps such data. Each game has a folder in it.
fn slots_folder(player: &Player) -> Option<PathBuf> {
    let folder = dirs::data_dir().map(|folder| folder.join("downstage"));
    if folder.is_none() && player.prepare.is_some() {
        print_status(
            "warning: there is no home folder, so saves last only until the window closes",
        );
    }
    folder
}

fn size_with_strip(player: &Player) -> [u32; 2] {
    let [width, height] = player.frame_size();
    [width, height + STRIP]
}

impl App<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(Screen, Pacing), String> {
        let size = size_with_strip(self.player);
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let attributes =
            self.sizing.attributes(events, monitor.as_ref()).with_title(&self.player.title);
        let screen = Screen::new(catch_silently(|| events.create_window(attributes))?, size)?;
        let rate = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        Ok((screen, Pacing::new(rate, Instant::now())))
    }

    fn drag(&mut self) {
        self.controls.wanted =
            Some(self.hud.time_at(self.pointer, self.controls.playback.length()));
    }

    /// Returns whether the key is one that edits a text field.
    fn type_key(&mut self, event: &KeyEvent) -> bool {
        let playback = &mut self.controls.playback;
        let text = event.text.as_ref().filter(|text| !text.contains(char::is_control));
        match (&event.logical_key, text) {
            (Key::Named(NamedKey::Backspace), _) => {
                playback.press(Button::Back);
                playback.release(Button::Back);
            }
            // The player was walking with this key when the field opened, and still holds it.
            _ if event.repeat && self.keys.is_held(&event.physical_key) => {}
            (_, Some(text)) => playback.type_text(text),
            // An accent prints nothing until its letter comes.
            (Key::Dead(_), None) => {}
            _ => return false,
        }
        true
    }

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let key = event.physical_key;
        let tool = keys::tool(&event.logical_key, key);
        if !event.state.is_pressed() {
            if let Some(button) = self.keys.release(key) {
                self.controls.playback.release(button);
            }
        } else if self.controls.takes_text() && self.type_key(event) {
            // The key went into the field, and is neither a button nor a tool.
        } else if let Some(button) = keys::button(key) {
            // On Dvorak, for one, a button's key prints the letter of a tool.
            self.hud.shows_function_keys |= tool.is_some();
            if !event.repeat {
                self.keys.press(key, button);
                self.controls.playback.press(button);
            }
        } else if let Some(tool) = tool {
            let repeats = matches!(tool, Tool::Step | Tool::StepBack | Tool::Back | Tool::Forward);
            if repeats || !event.repeat {
                self.controls.apply(tool);
            }
        } else if event.logical_key == Key::Named(NamedKey::Escape) && !event.repeat {
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(events) {
                Ok(open) => self.open = Some(open),
                Err(reason) => {
                    self.failure = Some(Failure::NoDisplay(reason));
                    events.exit();
                }
            }
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display.
        self.open = None;
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.key(events, &event)
            }
            WindowEvent::Focused(false) => {
                self.is_dragging = false;
                for button in self.keys.release_all() {
                    self.controls.playback.release(button);
                }
            }
            WindowEvent::ScaleFactorChanged { scale_factor, inner_size_writer } => {
                if let Some((screen, _)) = &self.open {
                    self.sizing.rescale(&screen.window, scale_factor, inner_size_writer);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                if let Some((screen, _)) = &self.open {
                    self.pointer = screen.to_frame(position.into(), size_with_strip(self.player));
                }
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                let was_dragging = self.is_dragging;
                self.is_dragging = state.is_pressed() && self.hud.is_on_bar(self.pointer);
                if was_dragging {
                    self.drag();
                }
            }
            WindowEvent::RedrawRequested => {
                if let Some((screen, _)) = &mut self.open
                    && let Err(reason) = screen.present(self.hud.draw(&mut self.controls))
                {
                    self.failure = Some(Failure::Broken(reason));
                    events.exit();
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.is_dragging {
            self.drag();
        }
        let Some((screen, pacing)) = &mut self.open else {
            return events.set_control_flow(ControlFlow::Wait);
        };
        if let Some(dt) = pacing.start_frame(Instant::now()) {
            self.controls.advance(dt, Instant::now());
            if let Some(recorder) = &mut self.recorder {
                recorder.save_if_due(&self.controls, Instant::now());
            }
            let stage = Stage::of(self.controls.playback.director());
            for warning in self.mixer.iter_mut().flat_map(|mixer| mixer.update_with_warnings(stage))
            {
                print_status(format_args!("warning: {warning}"));
            }
            screen.window.request_redraw();
            if self.controls.playback.has_quit() {
                events.exit();
            }
        }
        events.set_control_flow(ControlFlow::WaitUntil(pacing.due));
    }
}
