//! How large the window starts, and how small it may get.

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::InnerSizeWriter;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Window, WindowAttributes};

/// A frame is shown at a whole scale, so sizes are chosen in physical pixels. A Wayland window is
/// sized in logical ones, and learns its scale factor only after it has opened.
pub(crate) struct Sizing {
    frame: [u32; 2],
    /// The size to ask for again, once a Wayland window knows its scale factor.
    pending: Option<[u32; 2]>,
}

impl Sizing {
    pub fn new(frame: [u32; 2]) -> Self {
        Self { frame, pending: None }
    }

    /// The attributes of a window that fills most of the monitor.
    pub fn attributes(
        &mut self,
        events: &ActiveEventLoop,
        monitor: Option<&MonitorHandle>,
    ) -> WindowAttributes {
        let scale = monitor.map_or(1, |monitor| first_scale(self.frame, monitor.size().into()));
        let size = self.frame.map(|side| side * scale);
        let factor = monitor.map_or(1.0, MonitorHandle::scale_factor);
        let display = events.display_handle().map(|display| display.as_raw());
        if matches!(display, Ok(RawDisplayHandle::Wayland(_))) && factor > 1.0 {
            // A monitor's factor is rounded up to a whole number, so this is only an estimate.
            self.pending = Some(size);
            return Window::default_attributes()
                .with_inner_size(logical(size, factor))
                .with_min_inner_size(logical(self.frame, factor));
        }
        Window::default_attributes()
            .with_inner_size(PhysicalSize::<u32>::from(size))
            .with_min_inner_size(PhysicalSize::<u32>::from(self.frame))
    }

    /// Follows a change of the window's scale factor.
    pub fn rescale(&mut self, window: &Window, factor: f64, mut writer: InnerSizeWriter) {
        window.set_min_inner_size(Some(logical(self.frame, factor)));
        if let Some(size) = self.pending.take()
            && let Err(cause) = writer.request_inner_size(logical(size, factor).to_physical(factor))
        {
            log::debug!("the window keeps its estimated size: {cause}");
        }
    }
}

/// The whole scale at which a frame fills most of a monitor, in its physical pixels.
fn first_scale(frame: [u32; 2], monitor: [u32; 2]) -> u32 {
    let fit = |i: usize| monitor[i] / 16 * 15 / frame[i];
    fit(0).min(fit(1)).max(1)
}

/// Rounds up, since a window that is one pixel short would show the frame a whole scale smaller.
fn logical(physical: [u32; 2], factor: f64) -> LogicalSize<u32> {
    physical.map(|side| (f64::from(side) / factor).ceil() as u32).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denser_monitor_gets_a_larger_whole_scale() {
        let monitors = [[640, 360], [1920, 1080], [3840, 2160]];
        assert_eq!(monitors.map(|monitor| first_scale([512, 384], monitor)), [1, 2, 5]);
    }

    #[test]
    fn a_logical_size_holds_the_whole_frame() {
        let sizes: [[u32; 2]; 3] =
            [1.5, 2.0, 3.0].map(|factor| logical([1280, 832], factor).into());
        assert_eq!(sizes, [[854, 555], [640, 416], [427, 278]]);
    }
}
