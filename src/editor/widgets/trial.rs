//! Playing the level in place. It runs in a world of its own, so stopping leaves the level as it
//! was.

use eframe::egui::{Color32, Event, Key, Rect, Sense, Ui, Vec2};
use hecs::World;

use super::VIEW;
use super::picture::Picture;
use crate::data::Playbook;
use crate::player::Mixer;
use crate::player::keys::{BUTTON_KEYS, HeldKeys};
use crate::player::window::quiet::connected_mixer;
use crate::render::Renderer;
use crate::stage::{Button, Stage, View};
use crate::{Director, with_resource};

const ZOOM: u8 = 2;
const LONGEST_FRAME: f32 = 0.1;
const KEPT_REPORTS: usize = 100;

pub struct Trial {
    pub director: Director,
    pub world: World,
    renderer: Renderer,
    picture: Picture,
    mixer: Option<Mixer>,
    keys: HeldKeys<Key>,
    reports: Vec<String>,
}

fn button(key: Key) -> Option<Button> {
    let found = BUTTON_KEYS.iter().find(|(_, name, _)| Key::from_name(name) == Some(key));
    found.map(|(.., button)| *button)
}

impl Trial {
    pub fn new(book: &Playbook, has_sound: bool) -> Self {
        let mut director = Director::new();
        let renderer = Renderer::new(VIEW).zoom(ZOOM);
        let book = book.clone();
        renderer.fit(Stage::of(&mut director));
        director.spawn(async move {
            book.set_up();
            with_resource(Stage::add_backdrop);
            if let Some(first) = book.scripts().first() {
                // A fault reaches the log through the director's reports.
                _ = book.script(first).await;
            }
        });
        let mut reports = Vec::new();
        let mixer = has_sound.then(connected_mixer).transpose().unwrap_or_else(|cause| {
            reports.push(format!("playing without sound ({cause})"));
            None
        });
        Self {
            director,
            world: World::new(),
            renderer,
            picture: Picture::default(),
            mixer,
            keys: HeldKeys::default(),
            reports,
        }
    }

    fn listen(&mut self, ui: &Ui) {
        for event in ui.input(|input| input.events.clone()) {
            let stage = Stage::of(&mut self.director);
            match event {
                Event::Text(text) => _ = stage.type_text(&text),
                // In a text field it types a space, and does not confirm.
                Event::Key { key: Key::Space, pressed: true, .. } if stage.wants_text() => {}
                Event::Key { key, physical_key, pressed, repeat: false, modifiers } => {
                    let key = physical_key.unwrap_or(key);
                    if !pressed {
                        if let Some(button) = self.keys.release(key) {
                            stage.release(button);
                        }
                    } else if let Some(button) = button(key)
                        && !modifiers.command
                    {
                        self.keys.press(key, button);
                        stage.press(button);
                    }
                }
                Event::WindowFocused(false) => self.release_all(),
                _ => {}
            }
        }
    }

    fn release_all(&mut self) {
        for button in self.keys.release_all() {
            Stage::of(&mut self.director).release(button);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if ui.memory(|memory| memory.top_modal_layer().is_none()) {
            // The game's keys must not wander through the widgets and press them.
            ui.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
            self.listen(ui);
            self.director
                .tick(&mut self.world, ui.input(|input| input.stable_dt).min(LONGEST_FRAME));
            ui.ctx().request_repaint();
        } else {
            // The dialog has the keyboard, so a key that comes up now would stay held.
            self.release_all();
        }
        let stage = Stage::of(&mut self.director);
        if let Some(what) = stage.handed_over() {
            self.reports.push(format!("there is no game to run `{what}`, so its result is `true`"));
            stage.hand_back(true);
        }
        if let Some(mixer) = &mut self.mixer {
            self.reports.extend(mixer.update_with_warnings(stage));
        }
        self.reports.extend(self.director.reports().iter().map(ToString::to_string));
        if self.reports.len() > KEPT_REPORTS {
            self.reports.truncate(KEPT_REPORTS);
            self.reports.push(format!("only the first {KEPT_REPORTS} reports are shown"));
        }

        self.picture.set(ui, self.renderer.draw(&View::new(&self.director, &self.world)));
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let size =
            Vec2::from(VIEW.map(|side| side as f32 * f32::from(ZOOM))) / ui.pixels_per_point();
        let most = (response.rect.size() / size).min_elem();
        painter.rect_filled(response.rect, 0, Color32::BLACK);
        let size = size * if most < 1.0 { most } else { most.floor() };
        self.picture.paint(
            &painter,
            Rect::from_min_size((response.rect.center() - size / 2.0).round(), size),
        );
    }

    pub fn log(&self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.weak("The arrows steer, and Enter interacts. Esc or F5 stops.");
        for report in &self.reports {
            ui.colored_label(ui.visuals().warn_fg_color, report);
        }
    }
}
