//! How large the window starts, and how small it may get.

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::InnerSizeWriter;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Window, WindowAttributes};

use super::screen::Scaling;

/// A frame is shown at a whole scale, so sizes are chosen in physical pixels. A Wayland window is
/// sized in logical ones, and learns its scale factor only after it has opened.
pub(crate) struct Sizing {
    frame: [u32; 2],
    scaling: Scaling,
    /// The size to ask for again, once a Wayland window knows its scale factor.
    pending: Option<[u32; 2]>,
}

impl Sizing {
    pub fn new(frame: [u32; 2], scaling: Scaling) -> Self {
        Self { frame, scaling, pending: None }
    }

    fn smallest(&self) -> [u32; 2] {
        match self.scaling {
            Scaling::Whole => self.frame,
            Scaling::Fill => self.frame.map(|side| side.div_ceil(4)),
        }
    }

    /// The size that fills most of a monitor, in its physical pixels.
    fn first_size(&self, monitor: [u32; 2]) -> [u32; 2] {
        let scale = self.scaling.factor(self.frame, monitor.map(|side| side / 16 * 15));
        // A whole scale is the sharpest, wherever one fits.
        let scale = if scale >= 1.0 { scale.floor() } else { scale.max(0.25) };
        self.frame.map(|side| (f64::from(side) * scale).ceil() as u32)
    }

    /// The attributes of a window that fills most of the monitor.
    pub fn attributes(
        &mut self,
        events: &ActiveEventLoop,
        monitor: Option<&MonitorHandle>,
    ) -> WindowAttributes {
        let size = monitor.map_or(self.frame, |monitor| self.first_size(monitor.size().into()));
        let factor = monitor.map_or(1.0, MonitorHandle::scale_factor);
        let display = events.display_handle().map(|display| display.as_raw());
        if matches!(display, Ok(RawDisplayHandle::Wayland(_))) && factor > 1.0 {
            // A monitor's factor is rounded up to a whole number, so this is only an estimate.
            self.pending = Some(size);
            return Window::default_attributes()
                .with_inner_size(logical(size, factor))
                .with_min_inner_size(logical(self.smallest(), factor));
        }
        Window::default_attributes()
            .with_inner_size(PhysicalSize::<u32>::from(size))
            .with_min_inner_size(PhysicalSize::<u32>::from(self.smallest()))
    }

    /// Follows a change of the window's scale factor.
    pub fn rescale(&mut self, window: &Window, factor: f64, mut writer: InnerSizeWriter) {
        window.set_min_inner_size(Some(logical(self.smallest(), factor)));
        if let Some(size) = self.pending.take()
            && let Err(cause) = writer.request_inner_size(logical(size, factor).to_physical(factor))
        {
            log::debug!("the window keeps its estimated size: {cause}");
        }
    }
}

/// Rounds up, since a window that is one pixel short would show the frame a whole scale smaller.
fn logical(physical: [u32; 2], factor: f64) -> LogicalSize<u32> {
    physical.map(|side| (f64::from(side) / factor).ceil() as u32).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denser_monitor_gets_a_larger_whole_scale_and_a_finished_game_shrinks_to_a_small_one() {
        let monitors = [[640, 360], [1920, 1080], [3840, 2160]];
        let widths =
            |scaling| monitors.map(|it| Sizing::new([512, 384], scaling).first_size(it)[0]);
        assert_eq!(widths(Scaling::Whole), [512, 1024, 2560]);
        assert_eq!(widths(Scaling::Fill), [440, 1024, 2560]);
    }

    #[test]
    fn a_logical_size_holds_the_whole_frame() {
        let sizes: [[u32; 2]; 3] =
            [1.5, 2.0, 3.0].map(|factor| logical([1280, 832], factor).into());
        assert_eq!(sizes, [[854, 555], [640, 416], [427, 278]]);
    }
}
