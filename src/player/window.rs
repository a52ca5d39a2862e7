//! The window and its event loop.

use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use super::console::{quietly, tell};
use super::desk::Desk;
use super::hud::{Hud, STRIP};
use super::keys::{self, Tool};
use super::mixer::Mixer;
use super::options::Player;
use super::pacing::Pacing;
use super::screen::Screen;
use crate::stage::Stage;

pub(super) enum Failure {
    /// No window could be opened, so nothing has been shown.
    NoDisplay(String),
    Broken(String),
}

struct App<'a> {
    player: &'a Player,
    desk: Desk<'a>,
    hud: Hud,
    /// `None` if there is no sound device.
    mixer: Option<Mixer>,
    /// The pointer's place in the frame.
    pointer: [f32; 2],
    is_dragging: bool,
    open: Option<(Screen, Pacing)>,
    failure: Option<Failure>,
}

/// Plays until the user quits, and returns how many faults there were.
pub(super) fn play(player: &Player) -> Result<usize, Failure> {
    // This panics if a keyboard library is missing.
    let events = quietly(EventLoop::new).map_err(Failure::NoDisplay)?;
    let mut mixer = Mixer::new();
    let connected =
        mixer.connect().inspect_err(|cause| tell(format_args!("playing without sound ({cause})")));
    let mut app = App {
        player,
        desk: Desk::new(player),
        hud: Hud::new(player.frame_size(), player.zoom),
        mixer: connected.ok().map(|()| mixer),
        pointer: [0.0; 2],
        is_dragging: false,
        open: None,
        failure: None,
    };
    events.run_app(&mut app).map_err(|error| Failure::Broken(error.to_string()))?;
    app.failure.map_or(Ok(app.desk.faults), Err)
}

/// The whole scale at which a frame fills most of a monitor, in its physical pixels.
fn first_scale(frame: [u32; 2], monitor: [u32; 2]) -> u32 {
    let fit = |i: usize| monitor[i] / 16 * 15 / frame[i];
    fit(0).min(fit(1)).max(1)
}

impl App<'_> {
    fn size(&self) -> [u32; 2] {
        let [width, height] = self.player.frame_size();
        [width, height + STRIP]
    }

    fn open(&self, events: &ActiveEventLoop) -> Result<(Screen, Pacing), String> {
        let size = self.size();
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let scale = monitor.as_ref().map_or(1, |monitor| first_scale(size, monitor.size().into()));
        let attributes = Window::default_attributes()
            .with_title(&self.player.title)
            .with_inner_size(PhysicalSize::<u32>::from(size.map(|side| side * scale)))
            .with_min_inner_size(PhysicalSize::<u32>::from(size));
        let screen = Screen::new(quietly(|| events.create_window(attributes))?, size)?;
        let rate = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        Ok((screen, Pacing::new(rate, Instant::now())))
    }

    fn drag(&mut self) {
        self.desk.wanted = Some(self.hud.time_at(self.pointer, self.desk.playback.length()));
    }

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let tool = keys::tool(&event.logical_key);
        let repeats =
            matches!(tool, Some(Tool::Step | Tool::StepBack | Tool::Back | Tool::Forward));
        match (keys::button(event.physical_key), tool, event.state.is_pressed()) {
            _ if event.repeat && !repeats => {}
            (Some(button), _, true) => self.desk.playback.press(button),
            (Some(button), _, false) => self.desk.playback.release(button),
            (_, Some(tool), true) => self.desk.apply(tool),
            (_, _, true) if event.logical_key == Key::Named(NamedKey::Escape) => events.exit(),
            _ => {}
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
                for button in self.desk.playback.view().stage().held().to_vec() {
                    self.desk.playback.release(button);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                if let Some((screen, _)) = &self.open {
                    self.pointer = screen.to_frame(position.into(), self.size());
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
                    && let Err(reason) = screen.present(self.hud.draw(&mut self.desk))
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
            self.desk.advance(dt, Instant::now());
            let stage = Stage::of(self.desk.playback.director());
            for name in self.mixer.iter_mut().flat_map(|mixer| mixer.update(stage)) {
                tell(format_args!("warning: there is no sound `{name}`"));
            }
            screen.window.request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(pacing.due));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_denser_monitor_gets_a_larger_whole_scale() {
        let monitors = [[640, 360], [1920, 1080], [3840, 2160]];
        assert_eq!(monitors.map(|monitor| super::first_scale([512, 384], monitor)), [1, 2, 5]);
    }
}
