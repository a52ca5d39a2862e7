//! Fields for code, conditions and ids, which complete what is typed.

use std::ops::Range;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Button, Key, Modifiers, RichText, ScrollArea, TextEdit, TextStyle, Ui};

use super::entry::Entry;
use crate::data::authoring::FieldKind;
use crate::editor::document::{Completion, Level};

fn completions(
    ui: &Ui,
    entry: &Entry,
    kind: &FieldKind,
    level: &Level,
) -> Option<(Range<usize>, Vec<Completion>)> {
    let cursor = TextEdit::load_state(ui.ctx(), entry.id)?.cursor.char_range()?.single()?;
    let end = entry.text.char_indices().nth(cursor.index.0).map_or(entry.text.len(), |(at, _)| at);
    let (start, found) = level.completions(kind, &entry.text[..end]);
    (!found.is_empty()).then_some((start..end, found))
}

fn insert(ui: &Ui, entry: &mut Entry, word: Range<usize>, text: &str) {
    entry.text.replace_range(word.clone(), text);
    let mut state = TextEdit::load_state(ui.ctx(), entry.id).unwrap_or_default();
    let end = CCursor::new(entry.text[..word.start + text.len()].chars().count());
    state.cursor.set_char_range(Some(CCursorRange::one(end)));
    state.store(ui.ctx(), entry.id);
    entry.keep(ui);
    ui.memory_mut(|memory| memory.request_focus(entry.id));
}

/// Gives the new text if it has changed.
pub fn show(ui: &mut Ui, mut entry: Entry, kind: &FieldKind, level: &Level) -> Option<String> {
    let has_focus = ui.memory(|memory| memory.has_focus(entry.id));
    let offer = has_focus.then(|| completions(ui, &entry, kind, level)).flatten();
    let mut is_changed = false;
    if let Some((word, found)) = offer
        .as_ref()
        .filter(|_| ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab)))
    {
        insert(ui, &mut entry, word.clone(), &found[0].text);
        is_changed = true;
    }
    let response = entry.show(ui, |text| {
        let edit = match kind {
            FieldKind::Code => TextEdit::multiline(text).desired_rows(2),
            FieldKind::Condition => TextEdit::singleline(text).hint_text("such as: self has key"),
            _ => TextEdit::singleline(text).hint_text("ids, with commas between"),
        };
        edit.font(TextStyle::Monospace).desired_width(f32::INFINITY).lock_focus(offer.is_some())
    });
    // A click on an offer takes the keyboard away, and must still count.
    let is_open = response.has_focus() || response.lost_focus();
    if let Some((word, found)) = is_open.then(|| completions(ui, &entry, kind, level)).flatten() {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Tab:");
            for (nth, Completion { name, text, help }) in found.iter().take(8).enumerate() {
                let button = Button::new(RichText::new(name).monospace()).selected(nth == 0);
                if ui.add(button).on_hover_text(help).clicked() {
                    insert(ui, &mut entry, word.clone(), text);
                    is_changed = true;
                }
            }
        });
    }
    (is_changed || response.changed()).then_some(entry.text)
}

/// A menu of what can be done to the level's elements. Gives the chosen code.
pub fn actions(ui: &mut Ui, level: &Level) -> Option<String> {
    let mut chosen = None;
    ui.menu_button("Add action", |ui| {
        let actions = level.actions();
        if actions.is_empty() {
            ui.weak("Place a door, or a platform with a path, first.");
        }
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for (name, code) in actions {
                if ui.button(name).clicked() {
                    chosen = Some(code);
                }
            }
        });
    });
    chosen
}
