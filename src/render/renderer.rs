//! Drawing a whole view.

use std::cell::RefCell;
use std::rc::Rc;

use super::canvas::Canvas;
use super::credits::CreditsLayout;
use super::dialogue::Metrics;
use super::text::{Font, Pen};
use crate::stage::{Bitmap, Color, Stage, View};

/// Where the options of a question were last drawn, for a pointer to pick from.
#[derive(Debug, Default)]
pub(crate) struct OptionRooms {
    /// Each row's option, and its top-left and bottom-right corners.
    pub rows: Vec<(usize, [[f32; 2]; 2])>,
    pub scrolls: bool,
}

#[cfg(feature = "_shell")]
impl OptionRooms {
    pub fn at(&self, point: [f32; 2]) -> Option<usize> {
        let has_point =
            |[from, to]: &[[f32; 2]; 2]| (0..2).all(|i| (from[i]..to[i]).contains(&point[i]));
        self.rows.iter().find(|(_, room)| has_point(room)).map(|(option, _)| *option)
    }
}

/// Draws views into a frame that it keeps. The same view always gives the same pixels.
///
/// ```
/// use downstage::render::Renderer;
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { fade_out(Color::WHITE).over(1.0).await });
/// director.tick(&mut world, 1.0);
/// let mut renderer = Renderer::new([320, 192]).zoom(2);
/// assert_eq!(renderer.draw(&View::new(&director, &world)).pixel(639, 383), [255; 4]);
/// ```
#[derive(Debug)]
pub struct Renderer {
    pub(super) canvas: Canvas,
    pub(super) pen: Pen,
    size: [u32; 2],
    pub(super) zoom: f32,
    pub(crate) options: OptionRooms,
    /// That of the credits in the last frame.
    pub(super) credits_layout: Option<CreditsLayout>,
}

impl Renderer {
    /// A renderer that shows this width and height of the world.
    pub fn new(size: [u32; 2]) -> Self {
        Self {
            canvas: Canvas::new(size),
            pen: Pen::default(),
            size,
            zoom: 1.0,
            options: OptionRooms::default(),
            credits_layout: None,
        }
    }

    /// Draws each pixel of the world this many times as wide, in a frame that is as much larger.
    /// Text and motion gain from the finer pixels.
    #[must_use]
    pub fn zoom(self, zoom: u8) -> Self {
        let zoom = zoom.max(1);
        Self {
            canvas: Canvas::new(self.size.map(|side| side.saturating_mul(zoom.into()))),
            zoom: zoom.into(),
            ..self
        }
    }

    /// Draws text in this font. Any that a screenplay declares come before it.
    #[must_use]
    pub fn font(self, font: Font) -> Self {
        Self { pen: Pen::new(font), credits_layout: None, ..self }
    }

    /// Tells a stage how much of the world shows, and how text fits the dialogue box.
    pub fn fit(&self, stage: &mut Stage) {
        stage.set_view_size(self.size.map(|side| side as f32));
        let metrics = self.metrics();
        let font = RefCell::new(self.pen.font.clone());
        let declared = Rc::clone(&stage.fonts);
        stage.set_text_layout(metrics.text_width(), Metrics::LINES, move |text| {
            let mut font = font.borrow_mut();
            font.declare(&declared.borrow());
            font.width(text, metrics.text)
        });
    }

    /// Draws the scenery from any corner, at any zoom, into a frame of any size. Text keeps the
    /// size that it has in the game.
    #[cfg(feature = "editor")]
    pub(crate) fn survey(
        &mut self,
        view: &View<'_>,
        corner: [f32; 2],
        zoom: f32,
        frame: [u32; 2],
        ground: Color,
    ) -> &Bitmap {
        if self.canvas.frame.size() != frame {
            self.canvas = Canvas::new(frame);
        }
        self.zoom = zoom;
        self.pen.use_fonts_of(view.stage());
        self.canvas.clear(ground);
        self.scene(view, corner);
        &self.canvas.frame
    }

    pub(super) fn metrics(&self) -> Metrics {
        Metrics::new(self.size.map(|side| side as f32 * self.zoom))
    }

    /// Draws a frame. A sprite with neither a sheet nor text shows as a magenta square.
    ///
    /// From back to front: the background, sprites and particles by layer with the map behind
    /// layer 0, emotes, huds, barks, the flash, the fade, the letterbox, the picture, the credits,
    /// the caption and the dialogue box.
    pub fn draw(&mut self, view: &View<'_>) -> &Bitmap {
        self.pen.use_fonts_of(view.stage());
        self.canvas.clear(Color::BLACK);
        self.options.rows.clear();
        let dialogue = view.dialogue();
        if let Some(picture) = view.picture() {
            // With the black round it, it hides all that is beneath it.
            self.picture(view.stage(), &picture);
        } else {
            self.scene(view, view.camera());
            self.talk_prompt(view, view.camera());
            let room = self.free_room(view, dialogue.is_some());
            let huds = self.huds(view, room);
            self.barks(view, room, huds);
            self.overlay(view);
        }
        self.credits(view.credits());
        if let Some((text, alpha)) = view.styled_caption() {
            self.caption(&view.stage().wrap_styled(text), alpha);
        }
        if let Some((dialogue, styled)) = dialogue.zip(view.styled_dialogue()) {
            self.dialogue(view.stage(), &dialogue, &styled);
        }
        &self.canvas.frame
    }
}
