//! Getting out of a `Pixels::render` that would never return.
//!
//! It tries again for as long as the surface does not fit the window, always with the size that it
//! was last told. On X11 a window changes size at any moment, so that can be forever. Taking its
//! device away makes it fail instead.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use pixels::Pixels;
use pixels::wgpu::Device;
use winit::dpi::PhysicalSize;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::quiet::catch_silently;

const PATIENCE: Duration = Duration::from_millis(100);

/// A render that has begun, and the size that it takes the window to have.
type Render = Option<(Device, PhysicalSize<u32>)>;

pub(crate) struct Watchdog(Sender<Render>);

fn is_outgrown(window: &Weak<Window>, size: PhysicalSize<u32>) -> bool {
    window.upgrade().is_some_and(|window| window.inner_size() != size)
}

impl Watchdog {
    /// `None` for a window that needs none, which is any but an X11 one.
    pub fn new(window: &Arc<Window>) -> Result<Option<Self>, String> {
        let handle = window.window_handle().map(|handle| handle.as_raw());
        if !matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))) {
            return Ok(None);
        }
        let window = Arc::downgrade(window);
        let (sender, renders) = channel::<Render>();
        let watch = move || {
            while let Ok(render) = renders.recv() {
                while let Some((device, size)) = &render
                    && matches!(renders.recv_timeout(PATIENCE), Err(RecvTimeoutError::Timeout))
                {
                    if is_outgrown(&window, *size) {
                        device.destroy();
                    }
                }
            }
        };
        std::thread::Builder::new()
            .spawn(watch)
            .map(|_| Some(Self(sender)))
            .map_err(|cause| cause.to_string())
    }

    pub fn render(&self, pixels: &Pixels<'_>, size: PhysicalSize<u32>) -> Result<(), String> {
        let watch = |render| self.0.send(render).map_err(|_| "its watchdog has stopped".to_owned());
        watch(Some((pixels.device().clone(), size)))?;
        let result = catch_silently(|| pixels.render());
        watch(None)?;
        result
    }
}
