//! A frame of the game's renderer, as a texture.

use eframe::egui::{
    Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2,
};

use crate::stage::Bitmap;

#[derive(Default)]
pub struct Picture(Option<TextureHandle>);

impl Picture {
    pub fn set(&mut self, ui: &Ui, frame: &Bitmap) {
        let pixels = frame.pixels().iter().map(|[r, g, b, _]| Color32::from_rgb(*r, *g, *b));
        let image = ColorImage::new(frame.size().map(|side| side as usize), pixels.collect());
        match &mut self.0 {
            Some(texture) => texture.set(image, TextureOptions::NEAREST),
            None => self.0 = Some(ui.ctx().load_texture("frame", image, TextureOptions::NEAREST)),
        }
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        if let Some(texture) = &self.0 {
            painter.image(
                texture.id(),
                rect,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }
}
