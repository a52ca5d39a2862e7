//! The palette, and the lists of elements and of problems.

use eframe::egui::{Button, Color32, Grid, RichText, ScrollArea, Ui};

use super::App;
use crate::editor::document::{Key, Problem};

pub fn color_of(ui: &Ui, problem: &Problem) -> Color32 {
    if problem.is_error { Color32::from_rgb(255, 128, 120) } else { ui.visuals().warn_fg_color }
}

impl App {
    pub(super) fn jump_to(&mut self, key: Key) {
        self.bench.select(vec![key]);
        let camera = &mut self.canvas.camera;
        if let Some(area) = self
            .bench
            .checked
            .area_of(key)
            .filter(|area| !camera.screen.contains_rect(camera.rect(*area)))
        {
            camera.centre(area);
        }
    }

    pub(super) fn lists(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.strong("Place");
        ScrollArea::vertical().id_salt("palette").max_height(ui.available_height() / 2.0).show(
            ui,
            |ui| {
                Grid::new("palette").spacing([4.0; 2]).show(ui, |ui| self.palette(ui));
            },
        );
        ui.separator();
        ui.strong("Elements");
        self.elements(ui);
    }

    fn palette(&mut self, ui: &mut Ui) {
        let words = self.bench.level.words.clone();
        // `TriggeringArea` is only another spelling.
        for (nth, (kind, schema)) in
            words.types.iter().filter(|(kind, _)| &**kind != "TriggeringArea").enumerate()
        {
            let is_held = self.canvas.tool.as_deref() == Some(kind);
            if ui
                .add_sized([95.0, 22.0], Button::new(&**kind).selected(is_held).truncate())
                .clicked()
            {
                let is_somewhere = schema.fields.iter().any(crate::editor::document::is_place);
                self.canvas.tool = (is_somewhere && !is_held).then(|| kind.to_string());
                if !is_somewhere {
                    let key = self.bench.level.place(kind, [0.0; 2], None);
                    self.bench.select(vec![key]);
                }
            }
            if nth % 2 == 1 {
                ui.end_row();
            }
        }
    }

    fn elements(&mut self, ui: &mut Ui) {
        let elements: Vec<_> = self.bench.level.elements().cloned().collect();
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            height,
            elements.len(),
            |ui, rows| {
                for element in &elements[rows] {
                    let (bench, key) = (&self.bench, element.key);
                    let mut text =
                        RichText::new(bench.checked.names.get(&key).unwrap_or(&element.name));
                    if let Some(problem) =
                        bench.problems_of(key).max_by_key(|problem| problem.is_error)
                    {
                        text = text.color(color_of(ui, problem));
                    }
                    let place = bench.checked.area_of(key).map(|[x, y, ..]| format!("{x}, {y}"));
                    let kind = RichText::new(
                        element.id().map_or(place.unwrap_or_default(), |_| element.name.clone()),
                    )
                    .weak();
                    let row = Button::selectable(bench.selection.contains(&key), text)
                        .right_text(kind)
                        .truncate();
                    if ui.add(row.min_size([ui.available_width(), height].into())).clicked() {
                        match ui.input(|input| input.modifiers.any()) {
                            true => self.bench.toggle(key),
                            false => self.jump_to(key),
                        }
                    }
                }
            },
        );
    }

    pub(super) fn problems(&mut self, ui: &mut Ui) {
        let (checked, mut chosen) = (&self.bench.checked, None);
        ui.add_space(4.0);
        match checked.problems.len() {
            0 => ui.weak("No problems"),
            1 => ui.strong("1 problem"),
            count => ui.strong(format!("{count} problems")),
        };
        for problem in &checked.problems {
            let element = problem.key.and_then(|key| self.bench.level.element(key));
            let name = element.map(|element| element.id().unwrap_or(element.name.clone()));
            let place = name
                .map(|name| format!("{}: ", [name, problem.field.clone()].join(" ").trim()))
                .unwrap_or_default();
            let text =
                RichText::new(format!("{place}{}", problem.text)).color(color_of(ui, problem));
            if ui.add(Button::selectable(false, text).wrap()).clicked() {
                chosen = problem.key;
            }
        }
        if let Some(key) = chosen {
            self.jump_to(key);
        }
    }
}
