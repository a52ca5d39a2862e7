//! Playing the level in place. It runs in a world of its own, so stopping leaves the level as it was.

use eframe::egui::{Color32, Event, Key, Rect, Sense, Ui, Vec2};
use hecs::World;

use super::VIEW;
use super::picture::Picture;
use crate::data::Playbook;
use crate::player::Mixer;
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
    reports: Vec<String>,
}

fn button(key: Key) -> Option<Button> {
    Some(match key {
        Key::ArrowUp | Key::W => Button::Up,
        Key::ArrowDown | Key::S => Button::Down,
        Key::ArrowLeft | Key::A => Button::Left,
        Key::ArrowRight | Key::D => Button::Right,
        Key::Enter | Key::Space => Button::Confirm,
        Key::I => Button::SecondUp,
        Key::K => Button::SecondDown,
        Key::J => Button::SecondLeft,
        Key::L => Button::SecondRight,
        Key::Backspace => Button::Back,
        _ => return None,
    })
}

impl Trial {
    pub fn new(book: &Playbook, has_sound: bool) -> Self {
        let (mut director, renderer, book) =
            (Director::new(), Renderer::new(VIEW).zoom(ZOOM), book.clone());
        renderer.fit(Stage::of(&mut director));
        director.spawn(async move {
            book.set_up();
            with_resource(Stage::add_backdrop);
            if let Some(first) = book.scripts().first() {
                _ = book.script(first).await;
            }
        });
        let mixer =
            has_sound.then(Mixer::new).and_then(|mut mixer| mixer.connect().ok().map(|()| mixer));
        Self {
            director,
            world: World::new(),
            renderer,
            picture: Picture::default(),
            mixer,
            reports: Vec::new(),
        }
    }

    fn listen(&mut self, ui: &Ui) {
        let stage = Stage::of(&mut self.director);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, physical_key, pressed, repeat: false, modifiers } => {
                    match button(physical_key.unwrap_or(key)) {
                        Some(button) if !pressed => stage.release(button),
                        Some(button) if !modifiers.command => stage.press(button),
                        _ => {}
                    }
                }
                Event::WindowFocused(false) => {
                    stage.held().to_vec().into_iter().for_each(|held| stage.release(held))
                }
                _ => {}
            }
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
        }
        let stage = Stage::of(&mut self.director);
        if stage.handed_over().is_some() {
            stage.hand_back(true);
        }
        let missing = self.mixer.iter_mut().flat_map(|mixer| mixer.update(stage));
        self.reports.extend(missing.map(|name| format!("there is no sound `{name}`")));
        self.reports.extend(self.director.reports().iter().map(ToString::to_string));
        self.reports.truncate(KEPT_REPORTS);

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
        self.reports
            .iter()
            .for_each(|report| _ = ui.colored_label(ui.visuals().warn_fg_color, report));
    }
}
