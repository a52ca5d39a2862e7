//! Getting a frame onto a window, with the GPU or without.

use std::num::NonZeroU32;
use std::sync::Arc;

use pixels::{Pixels, ScalingMode, SurfaceTexture};
use softbuffer::{Context, Surface};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::quiet::catch_silently;
use super::watchdog::Watchdog;
use crate::player::console::print_status;
use crate::stage::Bitmap;

/// How large a frame is shown. Either way it keeps its shape, and is in the middle of the window.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scaling {
    /// At the largest whole scale that fits.
    Whole,
    /// As large as fits.
    Fill,
}

impl Scaling {
    pub fn factor(self, frame: [u32; 2], window: [u32; 2]) -> f64 {
        let [across, down] = [0, 1].map(|i| f64::from(window[i]) / f64::from(frame[i]));
        match self {
            Self::Whole => across.min(down).floor().max(1.0),
            Self::Fill => across.min(down),
        }
    }
}

pub(crate) struct Screen {
    pub window: Arc<Window>,
    scaling: Scaling,
    /// `None` only while it is being replaced.
    output: Option<Output>,
}

enum Output {
    Gpu(Box<Pixels<'static>>, PhysicalSize<u32>, Option<Watchdog>),
    Cpu(Surface<Arc<Window>, Arc<Window>>),
}

impl Screen {
    pub fn new(
        window: Window,
        [width, height]: [u32; 2],
        scaling: Scaling,
    ) -> Result<Self, String> {
        let window = Arc::new(window);
        let size = window.inner_size();
        let texture =
            SurfaceTexture::new(size.width.max(1), size.height.max(1), Arc::clone(&window));
        let mut screen = Self { window, scaling, output: None };
        match catch_silently(|| Pixels::new(width, height, texture)) {
            Ok(mut pixels) => {
                if scaling == Scaling::Fill {
                    pixels.set_scaling_mode(ScalingMode::Fill);
                    // The new mode takes effect with a resize.
                    let resized = pixels.resize_surface(size.width.max(1), size.height.max(1));
                    resized.map_err(|cause| cause.to_string())?;
                }
                screen.output =
                    Some(Output::Gpu(Box::new(pixels), size, Watchdog::new(&screen.window)?))
            }
            Err(reason) => screen.do_without_gpu(&reason)?,
        }
        Ok(screen)
    }

    fn do_without_gpu(&mut self, reason: &str) -> Result<(), String> {
        print_status(format_args!("drawing without the GPU ({reason})"));
        // The window takes one surface at a time.
        if let Err(cause) = catch_silently(|| Ok::<_, String>(self.output.take().map(drop))) {
            log::debug!("the GPU's surface did not close cleanly: {cause}");
        }
        let window = || Arc::clone(&self.window);
        let surface = catch_silently(|| Surface::new(&Context::new(window())?, window()))?;
        self.output = Some(Output::Cpu(surface));
        Ok(())
    }

    /// Where a point of the window is in a frame that is shown in it.
    pub fn to_frame(&self, at: [f64; 2], frame: [u32; 2]) -> [f32; 2] {
        let window: [u32; 2] = self.window.inner_size().into();
        let scale = self.scaling.factor(frame, window);
        [0, 1].map(|i| {
            ((at[i] - f64::from(window[i]) / 2.0) / scale + f64::from(frame[i]) / 2.0) as f32
        })
    }

    pub fn present(&mut self, frame: &Bitmap) -> Result<(), String> {
        let size = self.window.inner_size();
        let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        self.window.pre_present_notify();
        match &mut self.output {
            Some(Output::Gpu(pixels, surface_size, watchdog)) => catch_silently(|| {
                pixels.frame_mut().copy_from_slice(frame.pixels().as_flattened());
                if std::mem::replace(surface_size, size) != size {
                    pixels
                        .resize_surface(size.width, size.height)
                        .map_err(|cause| cause.to_string())?;
                }
                // If it has changed again by now, the next frame will do.
                if self.window.inner_size() != size {
                    return Ok(());
                }
                match watchdog {
                    Some(watchdog) => watchdog.render(pixels, size),
                    None => pixels.render().map_err(|cause| cause.to_string()),
                }
            })
            .or_else(|reason| self.do_without_gpu(&reason)),
            Some(Output::Cpu(surface)) => catch_silently(|| {
                surface.resize(width, height)?;
                let mut buffer = surface.buffer_mut()?;
                enlarge(frame, &mut buffer, size.width as usize, self.scaling);
                buffer.present()
            }),
            None => Ok(()),
        }
    }
}

/// Fills rows of `0RGB` pixels. A frame larger than the window loses its edges.
fn enlarge(frame: &Bitmap, window: &mut [u32], width: usize, scaling: Scaling) {
    let size = [width, window.len() / width].map(|side| side as u32);
    let scale = scaling.factor(frame.size(), size);
    let source = |at: usize, i: usize| {
        let border = ((f64::from(size[i]) - f64::from(frame.size()[i]) * scale) / 2.0).trunc();
        let inside = (at as f64 + 0.5 - border) / scale;
        if inside < 0.0 { u32::MAX } else { inside as u32 }
    };
    let columns: Vec<_> = (0..width).map(|x| source(x, 0)).collect();
    for y in 0..size[1] as usize {
        if y > 0 && source(y, 1) == source(y - 1, 1) {
            window.copy_within((y - 1) * width..y * width, y * width);
            continue;
        }
        let row = source(y, 1);
        for (pixel, &x) in window[y * width..].iter_mut().zip(&columns) {
            let [r, g, b, _] = frame.pixel(x, row);
            *pixel = u32::from_be_bytes([0, r, g, b]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_centred_at_a_whole_scale_or_cut_if_it_does_not_fit() {
        let mut frame = Bitmap::new([3, 1]);
        frame.pixels_mut().copy_from_slice(&[1, 2, 3].map(|blue| [0, 0, blue, 255]));
        let mut window = [9; 32];
        enlarge(&frame, &mut window, 8, Scaling::Whole);
        let (row, blank) = ([0, 1, 1, 2, 2, 3, 3, 0], [0; 8]);
        assert_eq!(window, *[blank, row, row, blank].as_flattened());
        enlarge(&frame, &mut window[..1], 1, Scaling::Whole);
        assert_eq!(window[0], 2);
        enlarge(&frame, &mut window[..8], 4, Scaling::Fill);
        assert_eq!(window[..8], [1, 2, 2, 3, 0, 0, 0, 0]);
    }
}
