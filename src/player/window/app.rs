//! The window and its event loop.

use std::io;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, WindowId};

use super::content::{Content, Pointer};
use super::game::Game;
use super::keys;
use super::pacing::Pacing;
use super::quiet::{PanicFilter, catch_silently, connected_mixer};
use super::screen::{Scaling, Screen};
use super::sizing::Sizing;
use super::tools::Tools;
use super::tools::recorder::Recorder;
use crate::player::console::print_status;
use crate::player::keys::KeyPress;
use crate::player::options::Player;
use crate::player::playback::Wheel;

pub(crate) enum Failure {
    /// No window could be opened, so nothing has been shown.
    NoDisplay(String),
    Broken(String),
    /// The recording could not be saved.
    Unsaved(io::Error),
}

struct App<'a> {
    content: Box<dyn Content + 'a>,
    sizing: Sizing,
    scaling: Scaling,
    /// The pointer's place in the frame.
    pointer: [f32; 2],
    wheel: Wheel,
    /// What the window was last told.
    title: String,
    is_full_screen: bool,
    /// What it last said of itself, which may lag behind that, or be the system's own doing.
    was_seen_full: bool,
    open: Option<(Screen, Pacing)>,
    failure: Option<Failure>,
}

/// Plays until the user quits, and returns how many faults there were.
pub(super) fn play(player: &Player, recorder: Option<Recorder>) -> Result<usize, Failure> {
    let _filter = PanicFilter::install();
    // This panics if a keyboard library is missing.
    let events = catch_silently(EventLoop::new).map_err(Failure::NoDisplay)?;
    let mixer = connected_mixer()
        .inspect_err(|cause| print_status(format_args!("playing without sound ({cause})")))
        .ok();
    let (content, scaling): (Box<dyn Content>, _) = match recorder {
        None if player.front.is_release => (Box::new(Game::new(player, mixer)), Scaling::Fill),
        recorder => (Box::new(Tools::new(player, mixer, recorder)), Scaling::Whole),
    };
    let mut app = App {
        sizing: Sizing::new(content.size(), scaling),
        title: content.title().to_owned(),
        content,
        scaling,
        pointer: [0.0; 2],
        wheel: Wheel::default(),
        was_seen_full: false,
        is_full_screen: false,
        open: None,
        failure: None,
    };
    let outcome = events.run_app(&mut app);
    // With no window nothing was played, and an older recording must stay.
    if let Some(Failure::NoDisplay(reason)) = app.failure {
        return Err(Failure::NoDisplay(reason));
    }
    let faults = app.content.finish().map_err(Failure::Unsaved)?;
    outcome.map_err(|error| Failure::Broken(error.to_string()))?;
    app.failure.map_or(Ok(faults), Err)
}

impl App<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(Screen, Pacing), String> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let attributes = self.sizing.attributes(events, monitor.as_ref()).with_title(&self.title);
        let window = catch_silently(|| events.create_window(attributes))?;
        let screen = Screen::new(window, self.content.size(), self.scaling)?;
        self.is_full_screen = false;
        self.was_seen_full = false;
        let rate = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        Ok((screen, Pacing::new(rate, Instant::now())))
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        let pixels_up = match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines) * Wheel::NOTCH_PIXELS,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y,
        };
        if let Some(is_down) = self.wheel.turn(-pixels_up) {
            self.content.point(Pointer::Scrolled { is_down }, self.pointer);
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
                let code = &keys::code(&event);
                if event.state.is_pressed() {
                    let key = KeyPress { code, text: keys::text(&event), is_repeat: event.repeat };
                    self.content.key_down(key, &event);
                } else {
                    self.content.key_up(code);
                }
            }
            WindowEvent::Focused(false) => self.content.lose_focus(),
            WindowEvent::ScaleFactorChanged { scale_factor, inner_size_writer } => {
                if let Some((screen, _)) = &self.open {
                    self.sizing.rescale(&screen.window, scale_factor, inner_size_writer);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                if let Some((screen, _)) = &self.open {
                    self.pointer = screen.to_frame(position.into(), self.content.size());
                    self.content.point(Pointer::Moved, self.pointer);
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let pointer = match (button, state.is_pressed()) {
                    (MouseButton::Left, true) => Pointer::Pressed,
                    (MouseButton::Left, false) => Pointer::Released,
                    (MouseButton::Right, true) => Pointer::RightPressed,
                    _ => return,
                };
                self.content.point(pointer, self.pointer);
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::DroppedFile(path) => self.content.drop_file(&path),
            WindowEvent::RedrawRequested => {
                if let Some((screen, _)) = &mut self.open
                    && let Err(reason) = screen.present(self.content.draw())
                {
                    self.failure = Some(Failure::Broken(reason));
                    events.exit();
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.content.is_over() {
            return events.exit();
        }
        let Some((screen, pacing)) = &mut self.open else {
            return events.set_control_flow(ControlFlow::Wait);
        };
        if let Some(dt) = pacing.start_frame(Instant::now()) {
            self.content.advance(dt);
            if self.title != self.content.title() {
                self.content.title().clone_into(&mut self.title);
                screen.window.set_title(&self.title);
            }
            if self.was_seen_full != screen.window.fullscreen().is_some() {
                self.was_seen_full ^= true;
                self.content.note_full_screen(self.was_seen_full);
            }
            if self.is_full_screen != self.content.wants_full_screen() {
                self.is_full_screen ^= true;
                let mode = self.is_full_screen.then_some(Fullscreen::Borderless(None));
                screen.window.set_fullscreen(mode);
            }
            screen.window.request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(pacing.due));
    }
}
