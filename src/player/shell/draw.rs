//! Drawing the title screen and the menus, and finding what is under the pointer.

use super::cards::Card;
use super::page::{COLUMNS, Item, Menus, Page, Screen};
use super::settings::LOUDEST;
use crate::Lerp;
use crate::player::front::Wording;
use crate::player::options::Player;
use crate::render::sketch::{BLUE, GOLD, INK, NAVY, PAPER, Sketch};
use crate::stage::text::own_words;
use crate::stage::{Bitmap, Color, Sheet};

/// A row's height, in heights of text.
const ROW: f32 = 1.45;
/// The width of a setting's value, in the same way.
const VALUE: f32 = 9.0;
/// The text under a slot's picture is this much smaller.
const SMALL: f32 = 0.72;

/// A top-left corner and a size.
type Area = ([f32; 2], [f32; 2]);

/// Where an item was drawn, and where its value was if it has one.
struct Hotspot {
    area: Area,
    value: Option<Area>,
}

fn contains((at, size): Area, point: [f32; 2]) -> bool {
    (0..2).all(|i| (at[i]..at[i] + size[i]).contains(&point[i]))
}

pub(super) struct Painter {
    sketch: Sketch,
    frame: [f32; 2],
    /// The height of text.
    text: f32,
    art: Option<Sheet>,
    /// In the order of the page's items.
    hotspots: Vec<Hotspot>,
}

impl Painter {
    pub fn new(player: &Player) -> Self {
        let sketch = Sketch::new(player.frame_size()).font(player.font.clone());
        Self {
            frame: player.frame_size().map(|side| side as f32),
            text: sketch.text_size(),
            sketch,
            art: player.front.art.clone().map(Sheet::new),
            hotspots: Vec::new(),
        }
    }

    /// The item at this point, and how far along its value the point is, if it is on that.
    pub fn item_at(&self, point: [f32; 2]) -> Option<(usize, Option<f32>)> {
        let index = self.hotspots.iter().position(|spot| contains(spot.area, point))?;
        let value = self.hotspots[index].value.filter(|area| contains(*area, point));
        Some((index, value.map(|(at, size)| (point[0] - at[0]) / size[0])))
    }

    pub fn draw<'a>(
        &'a mut self,
        game: Option<&'a Bitmap>,
        menus: &Menus,
        wording: &Wording,
    ) -> &'a Bitmap {
        self.hotspots.clear();
        let is_bare = menus.page.is_none() && menus.notice.is_none() && menus.curtain == 0.0;
        match game {
            Some(frame) if is_bare => return frame,
            Some(frame) => self.sketch.paste(frame),
            None => self.backdrop(),
        }
        self.sketch.use_fonts(&wording.fonts);
        if let Some(page) = &menus.page {
            let is_front = menus.screen == Screen::Title && page.heading.is_none();
            if is_front {
                self.title(&wording.title);
            } else {
                self.sketch.fill([0.0; 2], self.frame, INK.alpha(0.6));
            }
            let middle = self.frame[1] * if is_front { 0.67 } else { 0.5 };
            self.page(page, middle + (1.0 - menus.arrival) * self.text * 0.6, wording);
            if page.heading.is_none() {
                self.key_hints(wording);
            }
        }
        self.sketch.fill([0.0; 2], self.frame, Color::BLACK.alpha(menus.curtain));
        if let Some((word, cause)) = &menus.notice {
            self.notice(wording.own_word(word), cause);
        }
        self.sketch.frame()
    }

    fn backdrop(&mut self) {
        const BANDS: u8 = 16;
        if let Some(art) = &self.art {
            self.sketch.fill([0.0; 2], self.frame, Color::BLACK);
            return self.sketch.fit(art, [0.0; 2], self.frame);
        }
        let height = self.frame[1] / f32::from(BANDS);
        for band in (0..BANDS).map(f32::from) {
            let color = Color::lerp(&INK, &BLUE, band / f32::from(BANDS));
            self.sketch.fill([0.0, band * height], [self.frame[0], height + 1.0], color);
        }
    }

    /// It is as large as fits in the top of the frame.
    fn title(&mut self, title: &str) {
        let room = [self.frame[0] * 0.9, self.frame[1] * 0.32];
        let mut size = (self.text * 2.4).round();
        let mut lines = self.sketch.wrap(title, size, room[0]);
        while size > self.text && lines.len() as f32 * size * 1.15 > room[1] {
            size -= 2.0;
            lines = self.sketch.wrap(title, size, room[0]);
        }
        let top = self.frame[1] * 0.2 - lines.len() as f32 * size * 1.15 / 2.0;
        for (row, line) in lines.iter().enumerate() {
            let left = (self.frame[0] - self.sketch.width(line, size)) / 2.0;
            let at = [left, top + row as f32 * size * 1.15];
            self.sketch.write_outlined(line, at, size, PAPER);
        }
    }

    fn key_hints(&mut self, wording: &Wording) {
        let [skip, menu] = [own_words::SKIP, own_words::OPEN_MENU].map(|it| wording.own_word(it));
        let hints = format!("← ↑ ↓ →  Enter      Tab  {skip}      Esc  {menu}");
        let size = (self.text * SMALL).round();
        let left = (self.frame[0] - self.sketch.width(&hints, size)) / 2.0;
        let top = (self.frame[1] - 1.8 * size).round();
        self.sketch.fill([0.0, top], self.frame, INK.alpha(0.8));
        self.sketch.write(&hints, [left, top + 0.4 * size], size, PAPER);
    }

    fn notice(&mut self, word: &str, cause: &str) {
        let size = (self.text * 0.8).round();
        let widest = self.frame[0] - 4.0 * size;
        let mut lines = self.sketch.wrap(word, size, widest);
        let heading = lines.len();
        if !cause.is_empty() {
            lines.extend(self.sketch.wrap(cause, size, widest).into_iter().take(4));
        }
        let width = lines.iter().map(|line| self.sketch.width(line, size)).fold(0.0, f32::max);
        let panel = [width + 2.0 * size, (lines.len() as f32 * 1.2 + 1.0) * size];
        let at = [self.frame[0] - panel[0] - size / 2.0, size / 2.0].map(f32::round);
        self.sketch.panel(at, panel.map(f32::round));
        for (row, line) in lines.iter().enumerate() {
            let at = [at[0] + size, at[1] + (0.6 + row as f32 * 1.2) * size];
            self.sketch.write(line, at, size, if row < heading { GOLD } else { PAPER });
        }
    }

    fn page(&mut self, page: &Page, middle: f32, wording: &Wording) {
        let (text, row) = (self.text, (self.text * ROW).round());
        let padding = (text * 0.7).round();
        let slots = page.slot_count();
        let heading = page.heading.map(|word| wording.own_word(word));
        let heading_height = if heading.is_some() { (row * 1.2).round() } else { 0.0 };
        let rows_height = (page.items.len() - slots) as f32 * row;
        let grid = [slots.min(COLUMNS), slots.div_ceil(COLUMNS)].map(|count| count as f32);
        let cell = self.cell_size(heading_height + rows_height + 2.0 * padding);

        let widths = page.items.iter().map(|item| self.row_width(item, wording));
        let heading_width = self.sketch.width(heading.unwrap_or_default(), text) + text;
        let widest = widths.fold(heading_width.max(grid[0] * cell[0]).max(8.0 * text), f32::max);
        let width = widest.min(self.frame[0] - 2.0 * padding).round();
        let size = [width, heading_height + grid[1] * cell[1] + rows_height];
        let left = ((self.frame[0] - width) / 2.0).round();
        let mut y = (middle - size[1] / 2.0).round();
        self.sketch.panel([left - padding, y - padding], size.map(|side| side + 2.0 * padding));
        if let Some(heading) = heading {
            self.centred(heading, ([left, y], [width, row]), text, GOLD);
        }
        y += heading_height;

        let grid_left = left + ((width - grid[0] * cell[0]) / 2.0).round();
        for (index, item) in page.items.iter().enumerate() {
            let area = if index < slots {
                let [column, line] = [index % COLUMNS, index / COLUMNS].map(|at| at as f32);
                ([grid_left + column * cell[0], y + line * cell[1]], cell)
            } else {
                ([left, y + grid[1] * cell[1] + (index - slots) as f32 * row], [width, row])
            };
            self.item(item, area, index == page.selected, wording);
        }
    }

    /// The size of a slot, such that two rows of them fit beside this height of other things.
    fn cell_size(&self, taken: f32) -> [f32; 2] {
        let margin = self.text * 0.6;
        let caption = self.text * SMALL * 1.4;
        let widest = (self.frame[0] - 3.0 * self.text) / COLUMNS as f32 - margin;
        let tallest = (self.frame[1] - taken - self.text) / 2.0 - margin - caption;
        let scale = (widest / self.frame[0]).min(tallest / self.frame[1]).clamp(0.0, 0.25);
        [self.frame[0] * scale + margin, self.frame[1] * scale + margin + caption].map(f32::round)
    }

    fn row_width(&self, item: &Item, wording: &Wording) -> f32 {
        let width = |word| self.sketch.width(wording.own_word(word), self.text);
        match item {
            Item::Button(word) => width(word) + 3.0 * self.text,
            Item::Choice(word, _) | Item::Volume(word, _) => {
                width(word) + (VALUE + 2.5) * self.text
            }
            Item::Slot(..) => 0.0,
        }
    }

    fn item(&mut self, item: &Item, area: Area, is_selected: bool, wording: &Wording) {
        let (at, size) = area;
        let color = if is_selected { GOLD } else { PAPER };
        if is_selected {
            self.sketch.plate(at, size, BLUE);
        }
        let margin = (self.text / 2.0).round();
        let value_width = (VALUE * self.text).min(size[0] / 2.0);
        let value = ([at[0] + size[0] - value_width - margin, at[1]], [value_width, size[1]]);
        let mut hotspot = Hotspot { area, value: None };
        if let Item::Choice(word, _) | Item::Volume(word, _) = item {
            let label = wording.own_word(word);
            let text = self.fitting_size(label, self.text, value.0[0] - at[0] - 2.0 * margin);
            let corner = [at[0] + margin, at[1] + (size[1] - text) / 2.0];
            self.sketch.write(label, corner, text, color);
            hotspot.value = Some(value);
        }
        match item {
            Item::Button(word) => self.centred(wording.own_word(word), area, self.text, color),
            Item::Choice(_, word) => self.choice(wording.own_word(word), value, color),
            Item::Volume(_, volume) => self.volume(*volume, value, color),
            Item::Slot(label, card) => self.slot(label, card.as_ref(), area, color, wording),
        }
        self.hotspots.push(hotspot);
    }

    /// A translation may be longer than there is room for.
    fn fitting_size(&self, text: &str, size: f32, width: f32) -> f32 {
        (size * (width / self.sketch.width(text, size)).min(1.0)).floor().max(size / 2.0)
    }

    fn centred(&mut self, text: &str, (at, room): Area, size: f32, color: Color) {
        let size = self.fitting_size(text, size, room[0]);
        let spare = [room[0] - self.sketch.width(text, size), room[1] - size];
        self.sketch.write(text, [0, 1].map(|i| (at[i] + spare[i] / 2.0).round()), size, color);
    }

    fn choice(&mut self, value: &str, ([left, top], [width, height]): Area, color: Color) {
        let arrow = self.text;
        self.centred("◂", ([left, top], [arrow, height]), self.text, color);
        self.centred(value, ([left + arrow, top], [width - 2.0 * arrow, height]), self.text, color);
        self.centred("▸", ([left + width - arrow, top], [arrow, height]), self.text, color);
    }

    /// A staircase, whose first step is silence.
    fn volume(&mut self, volume: u8, ([left, top], [width, height]): Area, color: Color) {
        let pitch = width / f32::from(LOUDEST + 1);
        let foot = top + (height + self.text * 0.8) / 2.0;
        for step in 0..=LOUDEST {
            let rise = self.text * (0.12 + 0.68 * f32::from(step) / f32::from(LOUDEST));
            let at = [left + (f32::from(step) + 0.15) * pitch, foot - rise].map(f32::round);
            let size = [(pitch * 0.7).round(), foot.round() - at[1]];
            self.sketch.fill(at, size, if step <= volume { color } else { INK });
        }
    }

    fn slot(
        &mut self,
        label: &str,
        card: Option<&Card>,
        area: Area,
        color: Color,
        words: &Wording,
    ) {
        let margin = (self.text * 0.3).round();
        let small = (self.text * SMALL).round();
        let caption = (small * 1.4).round();
        let at = area.0.map(|at| at + margin);
        let size = [area.1[0] - 2.0 * margin, area.1[1] - 2.0 * margin - caption];
        self.sketch.fill(at, size, INK);
        if let Some(picture) = card.and_then(|card| card.picture.as_deref()) {
            self.sketch.fit(picture, at, size);
        } else if card.is_none() {
            self.centred(words.own_word(own_words::EMPTY), (at, size), small, PAPER.alpha(0.5));
        }
        let label = self.sketch.wrap(label, small, size[0] - small).swap_remove(0);
        let tag = [self.sketch.width(&label, small) + small * 0.7, caption];
        self.sketch.fill(at, tag, NAVY);
        self.centred(&label, (at, tag), small, color);
        if let Some(time) = card.and_then(|card| card.time) {
            let below = ([at[0], at[1] + size[1] + margin / 2.0], [size[0], caption]);
            self.centred(&time.format("%Y-%m-%d  %H:%M").to_string(), below, small, color);
        }
    }
}
