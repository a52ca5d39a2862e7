//! New, open, save and quit, with the questions that keep work from being lost.

use std::io;
use std::path::{Path, PathBuf};

use eframe::egui::{Context, Id, Key, Modal, ScrollArea, TextEdit, Ui, ViewportCommand};

use super::App;
use super::entry::Entry;
use crate::editor::document::{Level, Unsaved};

/// What would drop the level.
#[derive(Clone, Copy)]
pub enum Intent {
    New,
    Open,
    Quit,
}

pub struct Browser {
    is_saving: bool,
    folder: PathBuf,
    /// Its folders, with a slash at the end, and then its XML files.
    listing: Vec<String>,
    /// Why the folder could not be listed.
    problem: Option<String>,
    name: String,
    is_new: bool,
}

/// The intents are what follows a save.
pub enum Dialog {
    Unsaved(Intent),
    Browse(Browser, Option<Intent>),
    Overwrite(PathBuf, Option<Intent>),
    Message(String),
}

impl Browser {
    fn new(is_saving: bool, level: &Level) -> Self {
        let beside = level
            .path
            .as_deref()
            .and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let name = if is_saving { level.name() } else { String::new() };
        let mut browser = Self {
            is_saving,
            folder: PathBuf::new(),
            listing: Vec::new(),
            problem: None,
            name,
            is_new: true,
        };
        browser.enter(&beside.unwrap_or_else(|| ".".into()));
        browser
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let entries = self.folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        self.problem =
            entries.as_ref().err().map(|cause| format!("cannot list this folder: {cause}"));
        let names = entries.iter().flatten().filter_map(|entry| {
            Some(
                entry.file_name().into_string().ok()?
                    + if entry.path().is_dir() { "/" } else { "" },
            )
        });
        self.listing = names
            .filter(|name| {
                !name.starts_with('.')
                    && (name.ends_with('/') || name.to_lowercase().ends_with(".xml"))
            })
            .collect();
        self.listing.sort_by_key(|name| (!name.ends_with('/'), name.to_lowercase()));
        self.listing.insert(0, "../".to_owned());
    }

    /// Gives the file once it is chosen. The row of buttons is left to `more` to finish.
    fn show(&mut self, ui: &mut Ui, more: impl FnOnce(&mut Ui)) -> Option<PathBuf> {
        let (verb, mut is_chosen) = (if self.is_saving { "Save" } else { "Open" }, false);
        ui.heading(if self.is_saving { "Save as" } else { "Open a level" });
        ui.weak(self.folder.display().to_string());
        if let Some(problem) = &self.problem {
            ui.colored_label(ui.visuals().warn_fg_color, problem);
        }
        ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(240.0)
            .min_scrolled_height(240.0)
            .show(ui, |ui| {
                for name in self.listing.clone() {
                    let response = ui.selectable_label(name == self.name, &name);
                    match response.clicked() {
                        true if name.ends_with('/') => self.enter(&self.folder.join(name)),
                        true => {
                            self.name = name;
                            is_chosen = response.double_clicked();
                        }
                        false => {}
                    }
                }
            });
        let mut entry = Entry::new(ui, "File name", &self.name);
        let response = entry.show(ui, |text| {
            TextEdit::singleline(text).hint_text("level.xml").desired_width(f32::INFINITY)
        });
        if response.changed() {
            self.name = entry.text;
        }
        if std::mem::take(&mut self.is_new) {
            response.request_focus();
        }
        is_chosen |= response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        ui.horizontal(|ui| {
            is_chosen |= ui.button(verb).clicked();
            more(ui);
        });
        let path = Some(self.folder.join(self.name.trim())).filter(|_| is_chosen)?;
        if path.is_dir() {
            self.enter(&path);
            self.name = String::new();
            self.is_new = true;
            return None;
        }
        Some(if path.extension().is_none() && !path.exists() {
            path.with_extension("xml")
        } else {
            path
        })
    }
}

impl App {
    pub(super) fn intend(&mut self, ctx: &Context, intent: Intent) {
        match self.bench.level.is_changed() {
            true => self.dialog = Some(Dialog::Unsaved(intent)),
            false => self.carry_out(ctx, intent),
        }
    }

    fn carry_out(&mut self, ctx: &Context, intent: Intent) {
        let level = &self.bench.level;
        match intent {
            Intent::New => self.replace(Level::new(level.words.clone(), None)),
            Intent::Open => self.dialog = Some(Dialog::Browse(Browser::new(false, level), None)),
            Intent::Quit => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn replace(&mut self, level: Level) {
        self.bench.replace(level);
        self.trial = None;
        self.canvas.is_astray = true;
    }

    pub(super) fn save(&mut self, ctx: &Context, then: Option<Intent>) {
        match self.bench.level.path.clone() {
            Some(path) => self.save_to(ctx, path, false, then),
            None => self.save_as(then),
        }
    }

    pub(super) fn save_as(&mut self, then: Option<Intent>) {
        self.dialog = Some(Dialog::Browse(Browser::new(true, &self.bench.level), then));
    }

    fn save_to(&mut self, ctx: &Context, path: PathBuf, overwrite: bool, then: Option<Intent>) {
        match self.bench.save(&path, overwrite) {
            Ok(()) => {
                // Its art is found from its folder, which may be another now.
                self.bench.check();
                if let Some(intent) = then {
                    self.carry_out(ctx, intent);
                }
            }
            Err(Unsaved::Differs) => self.dialog = Some(Dialog::Overwrite(path, then)),
            Err(Unsaved::Failed(reason)) => self.dialog = Some(Dialog::Message(reason)),
        }
    }

    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let modal = Modal::new(Id::new(std::mem::discriminant(&dialog))).show(ctx, |ui| {
            ui.set_max_width(460.0);
            ui.spacing_mut().button_padding = [10.0, 4.0].into();
            ui.spacing_mut().item_spacing.y = 8.0;
            self.ask(ui, &mut dialog)
        });
        if modal.inner || modal.should_close() {
            ctx.request_repaint();
        } else {
            self.dialog = Some(dialog);
        }
    }

    /// Says whether it has been answered.
    fn ask(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> bool {
        let ctx = &ui.ctx().clone();
        let question = |ui: &mut Ui, text: &str, answers: &[&'static str]| {
            ui.label(text);
            ui.horizontal(|ui| {
                answers.iter().copied().filter(|answer| ui.button(*answer).clicked()).last()
            })
            .inner
        };
        match dialog {
            Dialog::Message(text) => question(ui, text, &["OK"]).is_some(),
            Dialog::Unsaved(intent) => {
                let text = format!("{} has changes that are not saved.", self.bench.level.name());
                let answer = question(ui, &text, &["Save", "Discard", "Cancel"]);
                match answer {
                    Some("Save") => self.save(ctx, Some(*intent)),
                    Some("Discard") => self.carry_out(ctx, *intent),
                    _ => {}
                }
                answer.is_some()
            }
            Dialog::Overwrite(path, then) => {
                let state = if self.bench.level.is_at(path) {
                    "has changed on disk"
                } else {
                    "is there already"
                };
                let answer = question(
                    ui,
                    &format!("{} {state}.", path.display()),
                    &["Overwrite", "Save as…", "Cancel"],
                );
                match answer {
                    Some("Overwrite") => self.save_to(ctx, path.clone(), true, *then),
                    Some("Save as…") => self.save_as(*then),
                    _ => {}
                }
                answer.is_some()
            }
            Dialog::Browse(browser, then) => {
                let mut is_cancelled = false;
                let Some(path) =
                    browser.show(ui, |ui| is_cancelled = ui.button("Cancel").clicked())
                else {
                    return is_cancelled;
                };
                if browser.is_saving {
                    self.save_to(ctx, path, false, *then);
                } else {
                    match Level::open(self.bench.level.words.clone(), &path) {
                        Ok(level) => self.replace(level),
                        Err(reason) => self.dialog = Some(Dialog::Message(reason)),
                    }
                }
                true
            }
        }
    }
}
