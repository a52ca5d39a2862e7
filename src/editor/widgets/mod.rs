//! The editor's window: what stands where, and what each command does.

mod camera;
mod canvas;
mod code;
mod constants;
mod dialogs;
mod entry;
mod grips;
mod lists;
mod marks;
mod menu;
mod picture;
mod properties;
mod trial;

use std::path::PathBuf;

use eframe::egui::{self, CentralPanel, Id, Panel, ScrollArea, Ui, ViewportCommand};

use self::canvas::Canvas;
use self::dialogs::{Dialog, Intent};
use self::menu::Command;
use self::trial::Trial;
use super::document::{Level, Workbench};

/// How much of the world a level shows when it is played.
const VIEW: [u32; 2] = [320, 192];
/// How far a copy stands from its original.
const COPY_OFFSET: [f64; 2] = [16.0; 2];

pub struct App {
    pub bench: Workbench,
    pub canvas: Canvas,
    pub trial: Option<Trial>,
    pub has_sound: bool,
    dialog: Option<Dialog>,
    shows_constants: bool,
    may_close: bool,
    /// Where unsaved work went when the window closed without asking.
    rescue_note: Option<String>,
    /// The text field that had the keyboard in the last frame.
    typing_in: Option<Id>,
    /// The window's title, which is empty until the first frame.
    pub title: String,
}

impl App {
    pub fn new(level: Level, others: Vec<PathBuf>) -> Self {
        Self {
            bench: Workbench::new(level, others),
            canvas: Canvas::default(),
            trial: None,
            has_sound: false,
            dialog: None,
            shows_constants: false,
            may_close: false,
            rescue_note: None,
            typing_in: None,
            title: String::new(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.tend_window(&ctx);
        // One drag, or one stay in a text field, is one step to undo.
        let typing_in = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let (is_pressed, is_down) = ctx.input(|input| {
            (input.pointer.any_pressed(), input.pointer.any_down() || input.pointer.any_released())
        });
        let has_left = std::mem::replace(&mut self.typing_in, typing_in) != typing_in;
        if is_pressed || (!is_down && (has_left || typing_in.is_none())) {
            self.bench.level.end_step();
        }
        for command in self.shortcuts(&ctx) {
            self.obey(&ctx, command);
        }

        if let Some(command) = Panel::top("menu").show(ui, |ui| self.menu(ui)).inner {
            self.obey(&ctx, command);
        }
        Panel::left("lists").default_size(210.0).show(ui, |ui| {
            ui.add_enabled_ui(self.trial.is_none(), |ui| self.lists(ui));
        });
        Panel::right("properties").default_size(350.0).min_size(320.0).show(ui, |ui| {
            ui.add_enabled_ui(self.trial.is_none(), |ui| self.details(ui));
        });
        Panel::bottom("problems").resizable(true).default_size(96.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match &self.trial {
                Some(trial) => trial.log(ui),
                None => self.problems(ui),
            });
        });
        CentralPanel::no_frame().show(ui, |ui| match &mut self.trial {
            Some(trial) => trial.show(ui),
            None => self.canvas.show(ui, &mut self.bench),
        });
        self.show_dialog(&ctx);
        if self.bench.refresh() {
            ctx.request_repaint();
        }
    }

    /// Saves work that the user has neither saved nor discarded to a new file, and says where.
    pub fn rescue(&mut self) -> Option<&str> {
        if !self.may_close && self.rescue_note.is_none() {
            self.rescue_note = self.bench.level.rescue();
        }
        self.rescue_note.as_deref()
    }

    fn tend_window(&mut self, ctx: &egui::Context) {
        if self.title.is_empty() {
            ctx.set_theme(egui::Theme::Dark);
            ctx.global_style_mut(|style| {
                let visuals = &mut style.visuals;
                visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(205);
                visuals.widgets.inactive.fg_stroke.color = egui::Color32::from_gray(215);
                visuals.weak_text_color = Some(egui::Color32::from_gray(150));
            });
            ctx.options_mut(|options| options.zoom_with_keyboard = false);
        }
        let level = &self.bench.level;
        let title =
            format!("{}{} - Downstage", if level.is_changed() { "*" } else { "" }, level.name());
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
        if ctx.input(|input| input.viewport().close_requested())
            && level.is_changed()
            && !self.may_close
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.intend(ctx, Intent::Quit);
        }
    }

    fn details(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_constants, false, "Properties");
            ui.selectable_value(&mut self.shows_constants, true, "Constants");
        });
        ui.separator();
        if std::mem::take(&mut self.bench.is_newly_selected) {
            self.shows_constants = self.bench.only().is_some_and(|only| only.is("Constants"));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.shows_constants {
            true => constants::show(ui, &mut self.bench),
            false => properties::show(ui, &mut self.bench),
        });
    }

    fn obey(&mut self, ctx: &egui::Context, command: Command) {
        let bench = &mut self.bench;
        if command != Command::Save {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        match command {
            Command::New => self.intend(ctx, Intent::New),
            Command::Open => self.intend(ctx, Intent::Open),
            Command::Quit => self.intend(ctx, Intent::Quit),
            Command::Save => self.save(ctx, None),
            Command::SaveAs => self.save_as(None),
            Command::Undo => bench.level.undo(),
            Command::Redo => bench.level.redo(),
            Command::Copy => ctx.copy_text(bench.level.copy(&bench.selection)),
            Command::Cut => {
                for part in [Command::Copy, Command::Delete] {
                    self.obey(ctx, part);
                }
            }
            Command::Paste(None) => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Paste(Some(xml)) => {
                let pasted = bench.level.paste(&xml, COPY_OFFSET);
                if pasted.is_empty() {
                    let text =
                        "Nothing was pasted: the text is not well-formed XML, or has no elements.";
                    self.dialog = Some(Dialog::Message(text.to_owned()));
                } else {
                    bench.select(pasted);
                }
            }
            Command::Duplicate => {
                let xml = bench.level.copy(&bench.selection);
                self.obey(ctx, Command::Paste(Some(xml)));
            }
            Command::Delete => {
                for key in &bench.selection {
                    bench.level.delete(*key);
                }
            }
            Command::SelectAll => bench.select(bench.checked.shapes.keys().copied().collect()),
            Command::Nudge(way) => {
                bench.shift(way.map(|part| f64::from(part) * self.canvas.camera.step()))
            }
            Command::Escape if self.trial.is_none() => self.canvas.escape(bench),
            Command::Zoom(steps) => self.canvas.camera.zoom_by(steps, None),
            Command::Fit => {
                if let Some(area) = bench.extent() {
                    self.canvas.camera.fit(area);
                }
            }
            Command::Play | Command::Escape => self.play_or_stop(),
        }
        self.bench.refresh();
    }

    fn play_or_stop(&mut self) {
        if self.trial.take().is_some() {
            return;
        }
        // The art and the other files may have changed.
        self.bench.check();
        match self.bench.checked.problems.iter().find(|problem| problem.is_error).cloned() {
            Some(problem) => {
                if let Some(key) = problem.key {
                    self.jump_to(key);
                }
                self.dialog = Some(Dialog::Message(format!(
                    "The level cannot be played yet.\n\n{}",
                    problem.text
                )));
            }
            None => self.trial = Some(Trial::new(&self.bench.checked.book, self.has_sound)),
        }
    }
}
