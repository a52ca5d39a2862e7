//! What a window shows: a finished game, or a scene with the author's tools.

use std::io;
use std::path::Path;
use std::time::Duration;

use winit::event::KeyEvent;

use crate::player::keys::KeyPress;
use crate::stage::Bitmap;

#[derive(Clone, Copy)]
pub(super) enum Pointer {
    Moved,
    Pressed,
    Released,
    RightPressed,
    Scrolled { is_down: bool },
}

pub(super) trait Content {
    fn title(&self) -> &str;

    /// The size of what it draws.
    fn size(&self) -> [u32; 2];

    fn key_down(&mut self, key: KeyPress<'_>, event: &KeyEvent);

    fn key_up(&mut self, code: &str);

    fn lose_focus(&mut self);

    /// `at` is in the frame's pixels.
    fn point(&mut self, pointer: Pointer, at: [f32; 2]);

    fn drop_file(&mut self, _path: &Path) {}

    fn advance(&mut self, dt: Duration);

    fn draw(&mut self) -> &Bitmap;

    fn wants_full_screen(&self) -> bool {
        false
    }

    fn note_full_screen(&mut self, _is_on: bool) {}

    fn is_over(&self) -> bool;

    /// Is called once its window has closed, and gives how many faults there were.
    fn finish(&mut self) -> io::Result<usize>;
}
