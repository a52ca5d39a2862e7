//! The window and its event loop.

use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use super::console::{quietly, tell};
use super::keys;
use super::mixer::Mixer;
use super::options::Player;
use super::pacing::Pacing;
use super::screen::Screen;
use super::show::Show;

pub(super) enum Failure {
    /// No window could be opened, so nothing has been shown.
    NoDisplay(String),
    Broken(String),
}

struct App<'a> {
    player: &'a Player,
    show: Show,
    /// `None` if there is no sound device.
    mixer: Option<Mixer>,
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
        show: Show::new(player),
        mixer: connected.ok().map(|()| mixer),
        open: None,
        failure: None,
    };
    events.run_app(&mut app).map_err(|error| Failure::Broken(error.to_string()))?;
    app.failure.map_or(Ok(app.show.faults), Err)
}

/// The whole scale at which a frame fills most of a monitor, in its physical pixels.
fn first_scale(frame: [u32; 2], monitor: [u32; 2]) -> u32 {
    let fit = |i: usize| monitor[i] / 8 * 7 / frame[i];
    fit(0).min(fit(1)).max(1)
}

impl App<'_> {
    fn open(&self, events: &ActiveEventLoop) -> Result<(Screen, Pacing), String> {
        let size = self.player.frame_size();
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

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        if let Some(button) = keys::button(event.physical_key).filter(|_| !event.repeat) {
            return self.show.push(button, event.state.is_pressed());
        }
        if !event.state.is_pressed() || event.repeat {
            return;
        }
        match &event.logical_key {
            Key::Named(NamedKey::Escape) => events.exit(),
            Key::Character(letter) if letter.eq_ignore_ascii_case("r") => {
                self.show = Show::new(self.player)
            }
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
                for button in self.show.stage().held().to_vec() {
                    self.show.push(button, false);
                }
            }
            WindowEvent::RedrawRequested => {
                if let Some((screen, _)) = &mut self.open
                    && let Err(reason) = screen.present(self.show.draw())
                {
                    self.failure = Some(Failure::Broken(reason));
                    events.exit();
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some((screen, pacing)) = &mut self.open else {
            return events.set_control_flow(ControlFlow::Wait);
        };
        if let Some(dt) = pacing.start_frame(Instant::now()) {
            self.show.step(dt);
            for name in self.mixer.iter_mut().flat_map(|mixer| mixer.update(self.show.stage())) {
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
        assert_eq!(monitors.map(|monitor| super::first_scale([512, 384], monitor)), [1, 2, 4]);
    }
}
