//! The selected element's properties, laid out from its type's description.

use eframe::egui::{Align, Label, Layout, RichText, TextEdit, Ui};

use super::code;
use super::entry::Entry;
use super::lists::color_of;
use crate::data::authoring::{Field, FieldKind, truth};
use crate::editor::document::{Element, Figure, Step, Workbench, parts_of};

const NAME_WIDTH: f32 = 136.0;

struct Sheet<'a> {
    bench: &'a mut Workbench,
    /// The element as the frame began.
    element: &'a Element,
}

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let Some(element) = bench.only() else {
        match bench.selection.len() {
            0 => {
                ui.weak("Select an element, or pick a type on the left and draw it on the canvas.")
            }
            count => ui.weak(format!("{count} elements are selected.")),
        };
        return;
    };
    ui.heading(&element.name);
    let mut fields = bench.level.fields(&element).to_vec();
    fields.sort_by_key(|field| {
        ["Id", "Position", "Size"].iter().position(|name| *name == field.name).unwrap_or(usize::MAX)
    });
    let mut sheet = Sheet { bench, element: &element };
    ui.push_id(element.key, |ui| {
        sheet
            .problems(ui, |name| !fields.iter().any(|field| field.name.eq_ignore_ascii_case(name)));
        if fields.is_empty() {
            ui.weak("The editor keeps this as it is:");
            ui.add(
                TextEdit::multiline(&mut element.to_string().as_str())
                    .code_editor()
                    .desired_width(f32::INFINITY),
            );
            return;
        }
        // Where there is an `OnEnter`, `code` is only its other spelling.
        let is_spare = |field: &Field| {
            field.name == "code"
                && element.get(&[("code", 0)]).is_none()
                && fields.iter().any(|other| other.name == "OnEnter")
        };
        for field in fields.iter().filter(|field| !is_spare(field)) {
            sheet.field(ui, &[], field);
            sheet.problems(ui, |name| field.name.eq_ignore_ascii_case(name));
        }
        sheet.strangers(ui, &fields);
    });
}

fn row(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(
            [NAME_WIDTH, 18.0].into(),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(NAME_WIDTH);
                ui.add(Label::new(name).truncate());
            },
        );
        add(ui);
    });
}

/// A small button, which screen readers call `label`.
pub fn small_button(ui: &mut Ui, text: &str, label: &str) -> bool {
    let response = ui.small_button(text).on_hover_text(label);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(label));
    response.clicked()
}

/// Such as `Path point 2 x`.
fn label(path: &[Step<'_>]) -> String {
    let words =
        path.iter().map(
            |(name, nth)| if *nth == 0 { name.to_string() } else { format!("{name} {}", nth + 1) },
        );
    words.collect::<Vec<_>>().join(" ")
}

impl Sheet<'_> {
    fn edit(&mut self, change: impl FnOnce(&mut Element, &str)) {
        self.bench.level.edit(self.element.key, change);
    }

    fn entry(&self, ui: &Ui, path: &[Step<'_>]) -> Entry {
        let text = self.element.get(path).unwrap_or_default();
        Entry::new(
            ui,
            &label(path),
            &text.lines().map(str::trim_start).collect::<Vec<_>>().join("\n"),
        )
    }

    /// A property that may be left out goes when it is emptied.
    fn store(&mut self, path: &[Step<'_>], field: &Field, text: Option<String>) {
        match text {
            Some(text) if text.trim().is_empty() && !field.is_required => {
                self.edit(|element, _| element.remove(path))
            }
            Some(text) => self.edit(|element, line_end| element.set(path, &text, line_end)),
            None => {}
        }
    }

    fn problems(&self, ui: &mut Ui, is_here: impl Fn(&str) -> bool) {
        // In a scope of their own, so that the widgets after them keep their ids.
        ui.vertical(|ui| {
            for problem in
                self.bench.problems_of(self.element.key).filter(|problem| is_here(&problem.field))
            {
                ui.colored_label(color_of(ui, problem), &problem.text);
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, above: &[Step<'_>], field: &Field) {
        let path = &[above, &[(field.name, 0)]].concat();
        let default = field.default.join(", ");
        let value = self.element.get(path);
        match &field.kind {
            FieldKind::Text if above.is_empty() && field.name == "Id" => self.id(ui),
            FieldKind::Text
                if field.name == "Text"
                    || value.as_ref().is_some_and(|text| text.contains('\n')) =>
            {
                row(ui, field.name, |ui| {
                    let mut entry = self.entry(ui, path);
                    let is_changed = entry
                        .show(ui, |text| {
                            TextEdit::multiline(text).desired_rows(2).desired_width(f32::INFINITY)
                        })
                        .changed();
                    self.store(path, field, is_changed.then_some(entry.text));
                })
            }
            FieldKind::Number | FieldKind::Text => row(ui, field.name, |ui| {
                let text = self.entry(ui, path).line(
                    ui,
                    if default == "inf" { "no limit" } else { &default },
                    f32::INFINITY,
                );
                self.store(path, field, text);
            }),
            FieldKind::Bool => {
                let mut is_on = truth(&value.unwrap_or(default)).unwrap_or(false);
                let is_changed = ui.checkbox(&mut is_on, field.name).changed();
                self.store(path, field, is_changed.then(|| is_on.to_string()));
            }
            FieldKind::Code | FieldKind::Condition | FieldKind::Names(_) => {
                self.code(ui, path, field)
            }
            FieldKind::Groups(fields) => self.groups(ui, above, field.name, fields),
            FieldKind::Vector | FieldKind::Rectangle | FieldKind::Path => {
                self.compound(ui, path, field)
            }
        }
    }

    fn id(&mut self, ui: &mut Ui) {
        let (key, level, mut refusal) = (self.element.key, &mut self.bench.level, None);
        let id = level.id_of(key).unwrap_or_default();
        row(ui, "Id", |ui| {
            refusal = Entry::new(ui, "Id", &id).name(ui, f32::INFINITY, |new| {
                // So that the names on the way to the new one leave no trace.
                level.abandon_step();
                level.rename(key, new)
            });
        });
        ui.vertical(|ui| {
            refusal.map(|reason| ui.colored_label(ui.visuals().warn_fg_color, reason))
        });
    }

    fn code(&mut self, ui: &mut Ui, path: &[Step<'_>], field: &Field) {
        let mut added = None;
        row(ui, field.name, |ui| {
            added = (field.kind == FieldKind::Code)
                .then(|| code::actions(ui, &self.bench.level))
                .flatten();
        });
        let entry = self.entry(ui, path);
        let added = added.map(|line| format!("{}\n{line}", entry.text.trim_end()));
        let typed = ui.vertical(|ui| code::show(ui, entry, &field.kind, &self.bench.level)).inner;
        self.store(path, field, added.or(typed));
    }

    fn numbers(&mut self, ui: &mut Ui, path: &[Step<'_>], parts: &[&str]) {
        ui.spacing_mut().item_spacing.x = 4.0;
        for part in parts {
            let path = &[path, &[(part, 0)]].concat();
            ui.label(RichText::new(*part).weak());
            if let Some(text) = self.entry(ui, path).line(ui, "", 48.0) {
                self.edit(|element, _| element.set(path, &text, ""));
            }
        }
    }

    fn compound(&mut self, ui: &mut Ui, path: &[Step<'_>], field: &Field) {
        let is_there = self.element.get(path).is_some();
        let parts = parts_of(&field.kind);
        row(ui, field.name, |ui| {
            if is_there && field.kind == FieldKind::Vector {
                self.numbers(ui, path, parts);
            }
            if !is_there && small_button(ui, "Add", &format!("Add {}", field.name)) {
                let area =
                    self.bench.checked.area_of(self.element.key).unwrap_or([0.0, 0.0, 32.0, 32.0]);
                self.edit(|element, _| element.start_field(field, area));
            }
            if is_there
                && !field.is_required
                && small_button(ui, "🗙", &format!("Remove {}", field.name))
            {
                self.edit(|element, _| element.remove(path));
            }
            if !is_there {
                ui.weak(field.default.join(", "));
            }
        });
        match field.kind {
            FieldKind::Rectangle if is_there => {
                ui.horizontal(|ui| self.numbers(ui, path, parts));
            }
            FieldKind::Path if is_there => self.points(ui, path),
            _ => {}
        }
    }

    fn points(&mut self, ui: &mut Ui, path: &[Step<'_>]) {
        let count = self.element.count(path, "point");
        let point = |nth| [path, &[("point", nth)]].concat();
        for nth in 0..count {
            row(ui, &format!("    point {}", nth + 1), |ui| {
                self.numbers(ui, &point(nth), &["x", "y"]);
                if small_button(ui, "🗙", &format!("Remove point {}", nth + 1)) {
                    self.edit(|element, _| element.remove(&point(nth)));
                }
            });
        }
        row(ui, "", |ui| {
            if ui.small_button("Add point").clicked() {
                let last =
                    self.bench.checked.shapes_of(self.element.key).iter().rev().find_map(|shape| {
                        match &shape.figure {
                            Figure::Path(points) if shape.field == path[0].0 => {
                                points.last().copied()
                            }
                            Figure::Body([x, y, ..], _) => Some([*x, *y]),
                            _ => None,
                        }
                    });
                let [x, y] = last.unwrap_or_default();
                self.edit(|element, _| element.set_numbers(&point(count), &[x + 32.0, y]));
            }
        });
    }

    fn groups(&mut self, ui: &mut Ui, above: &[Step<'_>], name: &str, fields: &[Field]) {
        let count = self.element.count(above, name);
        let group = |nth| [above, &[(name, nth)]].concat();
        for nth in 0..count {
            ui.group(|ui| {
                row(ui, name, |ui| {
                    if small_button(ui, "🗙", &format!("Remove {name} {}", nth + 1)) {
                        self.edit(|element, _| element.remove(&group(nth)));
                    }
                });
                for field in fields.iter() {
                    self.field(ui, &group(nth), field);
                }
            });
        }
        if ui.button(format!("Add {name}")).clicked() {
            self.edit(|element, _| _ = element.reach(&group(count)));
        }
    }

    /// Offers to remove the properties that the loader refuses to know.
    fn strangers(&mut self, ui: &mut Ui, fields: &[Field]) {
        let named = self.bench.problems_of(self.element.key).map(|problem| problem.field.clone());
        let strange: Vec<_> = named
            .filter(|name| {
                !name.is_empty()
                    && !fields.iter().any(|field| field.name.eq_ignore_ascii_case(name))
            })
            .collect();
        for name in strange {
            if ui.button(format!("Remove {name}")).clicked() {
                self.edit(|element, _| element.remove(&[(&name, 0)]));
            }
        }
    }
}
