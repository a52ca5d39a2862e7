//! A finished game in a window.

use std::io;
use std::path::Path;
use std::time::Duration;

use winit::event::KeyEvent;
use winit::keyboard::{Key, NamedKey};

use super::content::{Content, Pointer};
use super::folder::user_storage;
use crate::player::audio::mixer::Mixer;
use crate::player::keys::KeyPress;
use crate::player::options::Player;
use crate::player::saving::slots::read_save;
use crate::player::shell::{Platform, Shell};
use crate::stage::Bitmap;

pub(super) struct Game<'p> {
    shell: Shell<'p>,
    size: [u32; 2],
}

impl<'p> Game<'p> {
    pub fn new(player: &'p Player, mixer: Option<Mixer>) -> Self {
        let (storage, language) = (user_storage(true), sys_locale::get_locale());
        let shell = Shell::new(player, Platform { storage, mixer, language, can_quit: true });
        Self { shell, size: player.frame_size() }
    }
}

impl Content for Game<'_> {
    fn title(&self) -> &str {
        self.shell.title()
    }

    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn key_down(&mut self, key: KeyPress<'_>, event: &KeyEvent) {
        match event.logical_key {
            Key::Named(NamedKey::F11) if !key.is_repeat => {
                self.shell.set_full_screen(!self.shell.wants_full_screen());
            }
            _ => _ = self.shell.key_down(key),
        }
    }

    fn key_up(&mut self, code: &str) {
        self.shell.key_up(code);
    }

    fn lose_focus(&mut self) {
        self.shell.release_keys();
    }

    fn point(&mut self, pointer: Pointer, at: [f32; 2]) {
        match pointer {
            Pointer::Moved => self.shell.point_at(at),
            Pointer::Pressed => self.shell.click_at(at),
            Pointer::Released => {}
            Pointer::RightPressed => self.shell.escape(),
            Pointer::Scrolled { is_down } => self.shell.scroll(is_down),
        }
    }

    fn drop_file(&mut self, path: &Path) {
        self.shell.load_file(read_save(path).map_err(|cause| cause.to_string()));
    }

    fn advance(&mut self, dt: Duration) {
        self.shell.advance(dt);
    }

    fn draw(&mut self) -> &Bitmap {
        self.shell.draw()
    }

    fn wants_full_screen(&self) -> bool {
        self.shell.wants_full_screen()
    }

    fn note_full_screen(&mut self, is_on: bool) {
        self.shell.set_full_screen(is_on);
    }

    fn is_over(&self) -> bool {
        self.shell.has_quit
    }

    fn finish(&mut self) -> io::Result<usize> {
        Ok(self.shell.faults)
    }
}
