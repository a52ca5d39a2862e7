//! The table of constants.

use eframe::egui::{Grid, Ui};

use super::entry::Entry;
use super::lists::color_of;
use super::properties::small_button;
use crate::editor::document::{Element, Level, Workbench};

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let tables: Vec<_> =
        bench.level.elements().filter(|element| element.is("Constants")).cloned().collect();
    let mut refusal = None;
    Grid::new("constants").striped(true).min_col_width(16.0).show(ui, |ui| {
        ui.strong("Name");
        ui.strong("Value");
        ui.end_row();
        let rows = tables
            .iter()
            .flat_map(|table| table.children().enumerate().map(move |(nth, _)| (table, nth)));
        for (number, (table, nth)) in (1..).zip(rows) {
            refusal = row(ui, &mut bench.level, table, nth, number).or(refusal.take());
            ui.end_row();
        }
    });
    if ui.button("Add constant").clicked() {
        bench.level.add_constant();
    }
    if let Some(reason) = refusal {
        ui.colored_label(ui.visuals().warn_fg_color, reason);
    }
    for problem in tables.iter().flat_map(|table| bench.problems_of(table.key)) {
        ui.colored_label(color_of(ui, problem), format!("{}: {}", problem.field, problem.text));
    }
    ui.add_space(8.0);
    ui.weak(
        "Code can use a constant by its name. Gravity, PlayerSpeed and JumpSpeed tune the players.",
    );
}

/// Gives the reason if the name that is being typed will not do.
fn row(
    ui: &mut Ui,
    level: &mut Level,
    table: &Element,
    nth: usize,
    number: usize,
) -> Option<String> {
    let constant = table.children().nth(nth)?;
    let at = (
        &*constant.name,
        table.children().take(nth).filter(|twin| twin.is(&constant.name)).count(),
    );
    let refusal = ui.horizontal(|ui| {
        ui.set_min_width(130.0);
        Entry::new(ui, &format!("Name {number}"), &constant.name).name(ui, 130.0, |new| {
            level.abandon_step();
            level.rename_constant(table.key, nth, new.trim())
        })
    });
    ui.vertical(|ui| {
        let parts =
            ["x", "y", "w", "h"].into_iter().filter(|part| constant.get(&[(part, 0)]).is_some());
        let paths: Vec<_> = parts.map(|part| (part, vec![at, (part, 0)])).collect();
        for (part, path) in if paths.is_empty() { vec![("", vec![at])] } else { paths } {
            ui.horizontal(|ui| {
                ui.set_min_width(120.0);
                if !part.is_empty() {
                    ui.weak(part);
                }
                let entry = Entry::new(
                    ui,
                    &format!("Value {number}{part}"),
                    &table.get(&path).unwrap_or_default(),
                );
                if let Some(text) = entry.line(ui, "", 120.0) {
                    level.edit(table.key, |table, line_end| table.set(&path, &text, line_end));
                }
            });
        }
    });
    if small_button(ui, "🗙", &format!("Remove {}", constant.name)) {
        level.edit(table.key, |table, _| table.remove(&[at]));
    }
    refusal.inner
}
