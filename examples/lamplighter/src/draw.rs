//! The game's own drawing, in units of a third of the window's pixels.

use downstage::stage::{DialogueBox, View};
use hecs::World;
use macroquad::prelude::*;

use crate::game::{Game, MENU, Menu};
use crate::world::{Body, Flame, Floor, Kind, Look, TILE, Wall};

pub const SIZE: Vec2 = vec2(320.0, 192.0);
const INK: Color = Color::new(0.07, 0.06, 0.13, 1.0);
const PAPER: Color = Color::new(0.96, 0.92, 0.84, 1.0);
const FIRE: Color = Color::new(1.0, 0.78, 0.35, 1.0);

fn shade(color: Color, by: f32) -> Color {
    Color::new(color.r * by, color.g * by, color.b * by, color.a)
}

fn write(text: &str, x: f32, y: f32, color: Color) {
    draw_text_ex(
        text,
        x,
        y,
        TextParams { font_size: 32, font_scale: 1.0 / 3.0, color, ..Default::default() },
    );
}

pub fn width_of(text: &str) -> f32 {
    measure_text(text, None, 32, 1.0 / 3.0).width
}

fn panel(x: f32, y: f32, w: f32, h: f32) {
    draw_rectangle(x - 1.0, y - 1.0, w + 2.0, h + 2.0, shade(FIRE, 0.7));
    draw_rectangle(x, y, w, h, INK);
}

fn ground(world: &World) {
    for Floor(floor) in &mut world.query::<&Floor>() {
        for (x, y) in (0..20).flat_map(|x| (0..12).map(move |y| (x, y))) {
            let (left, top) = (x as f32 * TILE, y as f32 * TILE);
            draw_rectangle(left, top, TILE, TILE, shade(*floor, 0.55));
            draw_rectangle(
                left,
                top,
                TILE - 1.0,
                TILE - 1.0,
                shade(*floor, 0.66 + ((x * 7 + y * 13 + x * y) % 5) as f32 * 0.025),
            );
        }
    }
    for Wall(wall) in &mut world.query::<&Wall>() {
        draw_rectangle(wall.x, wall.y, TILE, TILE + 3.0, INK.with_alpha(0.5));
    }
    for Wall(wall) in &mut world.query::<&Wall>() {
        draw_rectangle(wall.x, wall.y, TILE, TILE, Color::from_hex(0x242038));
        for (x, y, w) in [(0.0, 0.0, 15.0), (0.0, 8.0, 7.0), (8.0, 8.0, 8.0)] {
            draw_rectangle(wall.x + x, wall.y + y, w, 7.0, Color::from_hex(0x484468));
            draw_rectangle(wall.x + x, wall.y + y, w, 1.0, Color::from_hex(0x605c88));
        }
    }
}

fn figure(body: &Body, look: &Look, flame: f32) {
    let Vec2 { x, y } = body.at + vec2(8.0, 14.0 - look.lift);
    let color = look.color;
    let [dx, dy] = look.facing.step();
    let ink = INK.with_alpha(color.a);
    let fire = FIRE.with_alpha(flame.min(1.0));
    let eyes = |y: f32| {
        for side in [-1.5, 1.5].into_iter().filter(|_| dy >= 0.0) {
            draw_rectangle(x + side + 1.5 * dx - 0.5, y, 1.0, 1.5, ink);
        }
    };
    draw_ellipse(x, y + look.lift, 6.0, 2.0, 0.0, INK.with_alpha(0.4 * color.a));
    match look.kind {
        Kind::Stairs => {
            for step in (0..5_u8).map(f32::from) {
                draw_rectangle(
                    x - 8.0,
                    y - 14.0 + step * 3.2,
                    TILE,
                    3.2,
                    shade(color, 1.0 - step * 0.2),
                );
            }
        }
        Kind::Lamp => {
            draw_rectangle(x - 1.0, y - 12.0, 2.0, 12.0, ink);
            draw_rectangle(x - 3.5, y - 19.0, 7.0, 8.0, ink);
            draw_rectangle(x - 2.5, y - 18.0, 5.0, 6.0, shade(color, 2.5));
            draw_rectangle(x - 2.5, y - 18.0, 5.0, 6.0, fire);
            draw_triangle(vec2(x - 5.0, y - 19.0), vec2(x + 5.0, y - 19.0), vec2(x, y - 23.0), ink);
        }
        Kind::Cat => {
            let tail = if dx > 0.0 { -1.0 } else { 1.0 };
            draw_line(x + 3.0 * tail, y - 2.0, x + 7.0 * tail, y - 7.0, 1.5, shade(color, 0.8));
            draw_ellipse(x, y - 2.5, 4.5, 3.0, 0.0, shade(color, 0.8));
            draw_circle(x + dx, y - 6.5, 3.5, color);
            for ear in [-2.2, 2.2].map(|side| x + dx + side) {
                draw_triangle(
                    vec2(ear - 1.5, y - 8.0),
                    vec2(ear + 1.5, y - 8.0),
                    vec2(ear, y - 12.0),
                    color,
                );
            }
            eyes(y - 7.5);
        }
        Kind::Wick | Kind::Keeper => {
            draw_triangle(vec2(x - 5.5, y), vec2(x + 5.5, y), vec2(x, y - 14.0), color);
            draw_circle(x, y - 11.0, 3.8, Color::from_hex(0xf4d0b0).with_alpha(color.a));
            draw_triangle(
                vec2(x - 5.5, y - 13.0),
                vec2(x + 5.5, y - 13.0),
                vec2(x - dx, y - 20.0),
                shade(color, 0.75),
            );
            eyes(y - 11.8);
            draw_circle(x + if dx < 0.0 { -6.0 } else { 6.0 }, y - 5.0, 3.0 * flame, FIRE);
        }
    }
}

fn cast(world: &World) {
    let mut query = world.query::<(&Body, &Look, Option<&Flame>)>();
    let mut all: Vec<_> = query
        .iter()
        .map(|(body, look, flame)| (body, look, flame.map_or(0.0, |flame| flame.0)))
        .collect();
    all.sort_by_key(|(body, look, _)| (look.kind != Kind::Stairs, body.at.y as i32));
    for (body, _, flame) in &all {
        for ring in [18.0, 30.0, 44.0, 60.0] {
            draw_poly(
                body.at.x + 8.0,
                body.at.y + 4.0,
                48,
                ring * flame,
                0.0,
                FIRE.with_alpha(0.06),
            );
        }
    }
    for (body, look, flame) in all {
        figure(body, look, flame);
    }
}

fn list<'a>(options: impl IntoIterator<Item = &'a str>, selected: usize, x: f32, y: f32) {
    for (row, option) in options.into_iter().enumerate() {
        let (mark, color) = if row == selected { (">", FIRE) } else { (" ", PAPER) };
        write(&format!("{mark} {option}"), x, y + row as f32 * 11.0, color);
    }
}

fn dialogue(shown: &DialogueBox) {
    panel(16.0, 144.0, 288.0, 40.0);
    write(shown.name.as_deref().unwrap_or_default(), 22.0, 154.0, FIRE);
    for (row, line) in shown.lines.iter().enumerate() {
        write(line, 22.0, 166.0 + row as f32 * 11.0, PAPER);
    }
    if !shown.options.is_empty() {
        let height = shown.options.len() as f32 * 11.0 + 6.0;
        panel(232.0, 139.0 - height, 72.0, height);
        list(shown.options.iter().map(String::as_str), shown.selected, 237.0, 150.0 - height);
    }
}

fn menu(menu: &Menu) {
    let y = 64.0 - 140.0 * (1.0 - menu.shown());
    draw_rectangle(0.0, 0.0, SIZE.x, SIZE.y, INK.with_alpha(0.6 * menu.shown()));
    panel(116.0, y, 88.0, 56.0);
    write("Paused", 160.0 - width_of("Paused") / 2.0, y + 12.0, shade(PAPER, 0.7));
    list(MENU, menu.selected, 126.0, y + 26.0);
}

pub fn frame(game: &Game) {
    let view = View::new(&game.director, &game.world);
    let scale = (vec2(screen_width(), screen_height()) / SIZE).min_element();
    set_camera(&Camera2D {
        target: SIZE / 2.0,
        zoom: 2.0 * scale / vec2(screen_width(), screen_height()),
        ..Default::default()
    });
    clear_background(BLACK);
    ground(&game.world);
    cast(&game.world);
    if view.dialogue().is_none() {
        write("Arrows walk   Enter talks   Tab skips   Esc pauses", 40.0, 187.0, PAPER);
    }
    draw_rectangle(0.0, 0.0, SIZE.x, SIZE.y, <[f32; 4]>::from(view.fade()).into());
    let bar = 16.0 * view.letterbox();
    for y in [0.0, SIZE.y - bar] {
        draw_rectangle(0.0, y, SIZE.x, bar, BLACK);
    }
    view.dialogue().inspect(dialogue);
    menu(&game.menu);
}
