//! A text field for a value that the level owns.

use eframe::egui::{Id, Response, TextEdit, Ui};

/// While it has the keyboard it shows what was typed, however the level took that.
pub struct Entry {
    pub id: Id,
    pub text: String,
    label: String,
}

impl Entry {
    /// `label` is for screen readers.
    pub fn new(ui: &Ui, label: &str, value: &str) -> Self {
        let id = ui.id().with(label);
        let is_open = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
        let draft = ui.data_mut(|data| data.remove_temp::<String>(id)).filter(|_| is_open);
        Self { id, text: draft.unwrap_or_else(|| value.to_owned()), label: label.to_owned() }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        build: impl FnOnce(&mut String) -> TextEdit<'_>,
    ) -> Response {
        let response = ui.add(build(&mut self.text).id(self.id));
        ui.ctx().accesskit_node_builder(self.id, |node| node.set_label(&*self.label));
        if response.has_focus() {
            self.keep(ui);
        }
        response
    }

    pub fn keep(&self, ui: &Ui) {
        ui.data_mut(|data| data.insert_temp(self.id, self.text.clone()));
    }

    /// Shows it as one line, and gives the new text if that has changed.
    pub fn line(mut self, ui: &mut Ui, hint: &str, width: f32) -> Option<String> {
        let response = self.show(ui, |text| {
            TextEdit::singleline(text).hint_text(hint.to_owned()).desired_width(width)
        });
        response.changed().then_some(self.text)
    }

    /// Shows it as a name, with the reason if `rename` refuses what is typed.
    pub fn name(
        mut self,
        ui: &mut Ui,
        width: f32,
        rename: impl FnOnce(&str) -> Result<(), String>,
    ) -> Option<String> {
        let response = self.show(ui, |text| TextEdit::singleline(text).desired_width(width));
        let note = self.id.with("refusal");
        let earlier = ui.data_mut(|data| data.remove_temp::<String>(note));
        let refusal = if response.changed() { rename(&self.text).err() } else { earlier };
        refusal
            .filter(|_| response.has_focus())
            .inspect(|reason| ui.data_mut(|data| _ = data.insert_temp(note, reason.clone())))
    }
}
