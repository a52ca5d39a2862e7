//! Getting out of a `Pixels::render` that would never return.
//!
//! It tries again for as long as the surface does not fit the window, always with the size that it
//! was last told. On X11 a window changes size at any moment, so that can be for good. Taking its
//! device away makes it fail instead.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use pixels::Pixels;
use pixels::wgpu::Device;
use winit::dpi::PhysicalSize;
use winit::window::Window;

const PATIENCE: Duration = Duration::from_millis(100);

/// A render that has begun, and the size that it takes the window to have.
type Render = Option<(Device, PhysicalSize<u32>)>;

pub(super) struct Watchdog(Sender<Render>);

fn is_outgrown(window: &Weak<Window>, size: PhysicalSize<u32>) -> bool {
    window.upgrade().is_some_and(|window| window.inner_size() != size)
}

impl Watchdog {
    pub fn new(window: &Arc<Window>) -> Result<Self, String> {
        let (window, (sender, renders)) = (Arc::downgrade(window), channel::<Render>());
        let watch = move || {
            while let Ok(render) = renders.recv() {
                while let Some((device, size)) = &render
                    && matches!(renders.recv_timeout(PATIENCE), Err(RecvTimeoutError::Timeout))
                {
                    is_outgrown(&window, *size).then(|| device.destroy());
                }
            }
        };
        std::thread::Builder::new()
            .spawn(watch)
            .map(|_| Self(sender))
            .map_err(|cause| cause.to_string())
    }

    pub fn render(&self, pixels: &Pixels<'_>, size: PhysicalSize<u32>) -> Result<(), String> {
        _ = self.0.send(Some((pixels.device().clone(), size)));
        let result = super::console::quietly(|| pixels.render());
        _ = self.0.send(None);
        result
    }
}
