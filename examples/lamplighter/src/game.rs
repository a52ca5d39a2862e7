//! One frame of the game, its saves, and its pause menu.

use std::error::Error;
use std::fs;
use std::path::Path;

use downstage::save::{self, saved};
use downstage::stage::prelude::*;
use downstage::stage::skip_current_scene;
use downstage::toolkit::tween_resource;
use macroquad::math::Vec2;

use crate::{physics, scripts};

pub const MENU: [&str; 3] = ["Resume", "Skip scene", "Quit"];

/// How far the menu has slid in.
struct Shown(f32);

/// The menu has a director of its own, which goes on while the game's stands still.
pub struct Menu {
    director: Director,
    world: World,
    pub is_open: bool,
    pub selected: usize,
}

impl Menu {
    fn new() -> Self {
        let mut director = Director::new();
        director.insert_resource(Shown(0.0));
        Self { director, world: World::new(), is_open: false, selected: 0 }
    }

    fn toggle(&mut self) {
        self.is_open = !self.is_open;
        self.selected = 0;
        let slide = tween_resource(|shown: &mut Shown| &mut shown.0).to(f32::from(self.is_open));
        self.director.spawn(slide.over(0.25).ease(Ease::OutCubic));
    }

    /// How far it has slid in.
    pub fn shown(&self) -> f32 {
        self.director.resource::<Shown>().map_or(0.0, |shown| shown.0)
    }
}

pub struct Game {
    pub director: Director,
    pub world: World,
    pub menu: Menu,
    pub has_quit: bool,
    set_up: Box<dyn Fn() -> Director>,
}

impl Game {
    /// `width_of` measures a text in the game's font.
    pub fn new(width_of: fn(&str) -> f32) -> Result<Self, Box<dyn Error>> {
        let book = scripts::playbook()?;
        let set_up = Box::new(move || {
            let mut director = scripts::set_up(&book);
            Stage::of(&mut director).set_text_layout(276.0, 2, width_of);
            director
        });
        let mut director = set_up();
        director.spawn(saved("story", ()));
        Ok(Self { director, world: World::new(), menu: Menu::new(), has_quit: false, set_up })
    }

    pub fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        // A crash in mid-write must leave the old save whole.
        let draft = path.with_extension("draft");
        fs::write(&draft, self.director.save(&mut self.world)?)?;
        Ok(fs::rename(draft, path)?)
    }

    /// If it fails, the game plays on as it was.
    pub fn load(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        let loaded = save::load(&fs::read(path)?, &self.set_up)?;
        for report in &loaded.restarted {
            eprintln!("{report}");
        }
        (self.director, self.world) = (loaded.director, loaded.world);
        Ok(())
    }

    pub fn press(&mut self, button: Button) {
        let menu = &mut self.menu;
        match (button, MENU[menu.selected]) {
            (Button::Back, _) => menu.toggle(),
            _ if !menu.is_open => Stage::of(&mut self.director).press(button),
            (Button::Up, _) => menu.selected = (menu.selected + MENU.len() - 1) % MENU.len(),
            (Button::Down, _) => menu.selected = (menu.selected + 1) % MENU.len(),
            (Button::Confirm, "Quit") => self.has_quit = true,
            (Button::Confirm, chosen) => {
                menu.toggle();
                if chosen == "Skip scene" {
                    self.skip();
                }
            }
            _ => {}
        }
    }

    pub fn skip(&mut self) {
        skip_current_scene(&mut self.director, &mut self.world, physics::step);
    }

    pub fn update(&mut self, push: Vec2, dt: f32) {
        self.menu.director.tick(&mut self.menu.world, dt);
        if !self.menu.is_open {
            self.director.tick(&mut self.world, dt);
            let is_locked = Stage::of(&mut self.director).is_input_locked();
            physics::steer(&mut self.world, if is_locked { Vec2::ZERO } else { push });
            physics::step(&mut self.world, dt);
        }
    }
}
