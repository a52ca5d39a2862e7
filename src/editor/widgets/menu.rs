//! The commands, with their menus and keys.

use eframe::egui::{
    Button, Context, DragValue, Event, Key, KeyboardShortcut, MenuBar, Modifiers, Popup, Ui,
};

use super::App;

#[derive(Clone, PartialEq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    /// With the clipboard's text, once that has come.
    Paste(Option<String>),
    Duplicate,
    Delete,
    SelectAll,
    Nudge([i8; 2]),
    Escape,
    Zoom(isize),
    Fit,
    Play,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const BOTH: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const BARE: Modifiers = Modifiers::NONE;

/// Each command's menu, name and keys. Those with no menu have keys alone.
const COMMANDS: [(&str, &str, Modifiers, Key, Command); 25] = [
    ("File", "New", CTRL, Key::N, Command::New),
    ("File", "Open…", CTRL, Key::O, Command::Open),
    ("File", "Save", CTRL, Key::S, Command::Save),
    ("File", "Save as…", BOTH, Key::S, Command::SaveAs),
    ("File", "Quit", CTRL, Key::Q, Command::Quit),
    ("Edit", "Undo", CTRL, Key::Z, Command::Undo),
    ("Edit", "Redo", CTRL, Key::Y, Command::Redo),
    ("Edit", "Cut", CTRL, Key::X, Command::Cut),
    ("Edit", "Copy", CTRL, Key::C, Command::Copy),
    ("Edit", "Paste", CTRL, Key::V, Command::Paste(None)),
    ("Edit", "Duplicate", CTRL, Key::D, Command::Duplicate),
    ("Edit", "Delete", BARE, Key::Delete, Command::Delete),
    ("Edit", "Select all", CTRL, Key::A, Command::SelectAll),
    ("View", "Zoom in", CTRL, Key::Equals, Command::Zoom(1)),
    ("View", "Zoom out", CTRL, Key::Minus, Command::Zoom(-1)),
    ("View", "Whole level", CTRL, Key::Num0, Command::Fit),
    ("", "", CTRL, Key::Plus, Command::Zoom(1)),
    ("", "", BOTH, Key::Z, Command::Redo),
    ("", "", BARE, Key::Backspace, Command::Delete),
    ("", "", BARE, Key::ArrowLeft, Command::Nudge([-1, 0])),
    ("", "", BARE, Key::ArrowRight, Command::Nudge([1, 0])),
    ("", "", BARE, Key::ArrowUp, Command::Nudge([0, -1])),
    ("", "", BARE, Key::ArrowDown, Command::Nudge([0, 1])),
    ("", "", BARE, Key::Escape, Command::Escape),
    ("", "", BARE, Key::F5, Command::Play),
];

impl Command {
    fn is_about_file(&self) -> bool {
        matches!(self, Self::New | Self::Open | Self::Save | Self::SaveAs | Self::Quit)
    }
}

impl App {
    fn allows(&self, command: &Command) -> bool {
        match command {
            Command::Escape => true,
            _ if self.canvas.is_in_gesture() => false,
            _ if command.is_about_file() || *command == Command::Play => true,
            _ if self.trial.is_some() => false,
            Command::Undo => self.bench.level.can_undo(),
            Command::Redo => self.bench.level.can_redo(),
            Command::Cut | Command::Copy | Command::Duplicate | Command::Delete => {
                !self.bench.selection.is_empty()
            }
            _ => true,
        }
    }

    /// Takes the keys that are commands out of the input.
    pub(super) fn shortcuts(&self, ctx: &Context) -> Vec<Command> {
        if self.dialog.is_some() || Popup::is_any_open(ctx) {
            return Vec::new();
        }
        let is_typing = self.typing_in.is_some();
        let mut commands = Vec::new();
        let works = |command: &Command| {
            let passes_text = command.is_about_file()
                || matches!(command, Command::Undo | Command::Redo | Command::Play);
            self.allows(command) && (!is_typing || passes_text)
        };
        let meaning = |event: &Event| match event {
            Event::Cut => Some(Command::Cut),
            Event::Copy => Some(Command::Copy),
            Event::Paste(text) => Some(Command::Paste(Some(text.clone()))),
            Event::Key { key, pressed: true, modifiers, .. } => {
                let fitting = COMMANDS
                    .iter()
                    .filter(|row| row.3 == *key && modifiers.matches_logically(row.2));
                fitting.max_by_key(|row| row.2.shift).map(|row| row.4.clone())
            }
            _ => None,
        };
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                meaning(event).filter(works).map(|command| commands.push(command)).is_none()
            });
        });
        commands
    }

    pub(super) fn menu(&mut self, ui: &mut Ui) -> Option<Command> {
        let mut chosen = None;
        MenuBar::new().ui(ui, |ui| {
            for menu in ["File", "Edit", "View"] {
                ui.menu_button(menu, |ui| {
                    for (_, name, modifiers, key, command) in
                        COMMANDS.into_iter().filter(|row| row.0 == menu)
                    {
                        let keys = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
                        if ui
                            .add_enabled(
                                self.allows(&command),
                                Button::new(name).shortcut_text(keys),
                            )
                            .clicked()
                        {
                            chosen = Some(command);
                        }
                    }
                });
            }
            ui.separator();
            if ui
                .button(if self.trial.is_some() { "⏹ Stop" } else { "▶ Play" })
                .on_hover_text("F5")
                .clicked()
            {
                chosen = Some(Command::Play);
            }
            ui.separator();
            let camera = &mut self.canvas.camera;
            ui.checkbox(&mut camera.snaps, "Snap");
            ui.checkbox(&mut camera.shows_grid, "Grid");
            ui.add(DragValue::new(&mut camera.grid).range(1..=256).suffix(" px"));
            ui.separator();
            ui.label(format!("{}%", camera.zoom * 100.0));
        });
        chosen
    }
}
