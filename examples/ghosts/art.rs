//! The hedge maze's map, pictures and sounds.

use downstage::stage::prelude::*;

use crate::shared::paint::{INK, Paint, frames, noise, scatter};
use crate::shared::synth::{Wave, chime, tone, tune};

/// `#` is hedge, `=` the pen's railing, `_` its floor, `+` a grave and `c` a candle.
const MAP: &str = "
    ###################
    #c......+#+......c#
    #.###.#..#..#.###.#
    #....c.......c....#
    #.##.#.==_==.#.##.#
    #..+.#.=___=.#.+..#
    ##.#.#.=====.#.#.##
    #..#.....c.....#..#
    #.##.###.#.###.##.#
    #.+..#+..#..+#..+.#
    #c......c.c......c#
    ###################";

pub const GHOSTS: [Color; 3] = [Color::hex(0xffffff), Color::hex(0xb0ffd8), Color::hex(0xe8c0ff)];

pub fn candles() -> impl Iterator<Item = [i32; 2]> {
    let rows = (0..).zip(MAP.split_whitespace());
    rows.flat_map(|(y, row)| row.match_indices('c').map(move |(x, _)| [x as i32, y]))
}

fn path(seed: i32) -> Paint {
    let mut paint = Paint::new(16, 16);
    paint.each(|x, y| {
        let along = x + y / 4 % 2 * 4;
        let is_seam = y % 4 == 3 || along % 8 == 7;
        Some(if is_seam {
            0x2c2c48
        } else if noise(along / 8 + seed * 3, y / 4) > 0.7 {
            0x444468
        } else {
            0x3a3a5c
        })
    });
    paint
}

fn hedge(seed: i32) -> Paint {
    let mut paint = Paint::new(16, 16);
    paint.rect([0, 0, 16, 16], 0x122430);
    for (x, y) in [(4, 11), (12, 11), (4, 4), (12, 4), (8, 7)] {
        paint.ball([x, y, 5, 4], &[0x4c9078, 0x307060, 0x245450, 0x1a3c40]);
    }
    for (x, y) in scatter(seed, 5, [1, 1, 14, 11]) {
        paint.dot(x, y, 0x68b088);
    }
    paint
}

fn on_path(prop: Paint) -> Paint {
    let mut paint = path(0);
    paint.paste(0, 0, &prop.outlined(INK));
    paint
}

fn railing() -> Paint {
    let mut paint = Paint::new(16, 16);
    for y in [5, 11] {
        paint.rect([0, y, 16, 1], 0x7078a0);
    }
    for x in [2, 7, 12] {
        paint.rect([x, 2, 2, 13], 0xa0a8d0);
        paint.rect([x, 1, 2, 2], 0xf0d070);
    }
    paint
}

fn grave() -> Paint {
    let mut paint = Paint::new(16, 16);
    paint.ball([8, 7, 5, 6], &[0xc0c4e0, 0x9498c0, 0x6c7098]);
    paint.rect([3, 8, 10, 5], 0x8488b0);
    paint.rect([2, 13, 12, 2], 0x585c84);
    for (y, width) in [(6, 4), (5, 6), (9, 4)] {
        paint.rect([8 - width / 2, y + y / 9, width, 1], 0x484c70);
    }
    paint
}

/// It looks `gaze` pixels off centre.
fn ghost(gaze: [i32; 2], ripple: i32) -> Paint {
    let mut paint = Paint::new(16, 18);
    let cloth = [0xffffff, 0xf0f0ff, 0xc8c8e8];
    paint.ball([8, 7, 6, 6], &cloth);
    for (index, (y, radius)) in (0..).zip([(10, 5), (13, 3), (15, 2)]) {
        paint.ball([8 + index * (ripple * 2 - 1) - index * gaze[0] / 2, y, radius, 2], &cloth[1..]);
    }
    for x in [2, 14] {
        paint.ball([x, 9 + ripple, 1, 2], &cloth);
    }
    let face = Paint::from_rows("kk..kk kk..kk kk..kk ...... ..kk..", &[('k', 0x302858)]);
    paint.paste(5 + gaze[0], 5 + gaze[1], &face);
    paint.outlined(0x302858)
}

fn candle(flicker: i32) -> Paint {
    let mut paint = Paint::glow(8, 0xffc060, 0.35);
    let mut stick = Paint::new(16, 16);
    stick.rect([7, 8, 3, 5], 0xf8ecd8);
    stick.rect([5, 13, 7, 1], 0xd0a040);
    stick.ball([8 + flicker, 5, 2, 3], &[0xfff8c0, 0xffb030]);
    paint.paste(0, 0, &stick.outlined(0x583828));
    paint
}

pub fn wisps() -> Effect {
    Effect::new()
        .area(2.0..14.0, 2.0..14.0)
        .direction(230.0..310.0)
        .speed(10.0..40.0)
        .life(0.5..1.0)
        .size(3.0, 1.0)
        .color(Color::WHITE, Color::hex(0x80a0ff).alpha(0.2))
}

pub fn dress(stage: &mut Stage) {
    let mut count = 0;
    let map = TileMap::from_text("tiles", 16, MAP, |c| {
        count += 1;
        let variant = u32::from(noise(count, 0) > 0.5);
        match c {
            '#' => Tile::solid(2 + variant),
            '=' => Tile::solid(4),
            '+' => Tile::solid(5),
            '_' => Tile::solid(6),
            _ => Tile::open(variant),
        }
    });
    stage.add_map("maze", map);
    let mut pen = Paint::new(16, 16);
    pen.each(|x, y| Some(if noise(x, y) > 0.9 { 0x483868 } else { 0x282040 }));
    stage.add_sheet(
        "tiles",
        frames([path(0), path(1), hedge(0), hedge(1), on_path(railing()), on_path(grave()), pen]),
    );

    let ways = [("south", [0, 0]), ("north", [0, -2]), ("east", [2, 0])];
    let mut sheet =
        frames(ways.iter().flat_map(|(_, gaze)| [0, 1].map(|ripple| ghost(*gaze, ripple))));
    for (first, (way, _)) in (0..).step_by(2).zip(ways) {
        sheet = sheet.animation(&format!("idle_{way}"), [first, first + 1], 0.25);
    }
    stage.add_sheet("ghost", sheet);
    stage.add_sheet("candle", frames([0, 1].map(candle)).animation("idle", [0, 1], 0.3));
    let mut moon = Paint::glow(20, 0xfff8d0, 0.3);
    moon.ball([20, 26, 11, 11], &[0xfffff0, 0xf8f0c8, 0xd0c8a8]);
    stage.add_sheet("moon", moon.sheet());

    stage.add_sound("candle", chime("e6 b6"));
    stage.add_sound("leave", tone(Wave::Sine, [300.0, 620.0], 0.7, 0.3).sound());
    stage.add_sound(
        "caught",
        tune(Wave::Square, "e5 d#5 d5 c#5 c5 b4 - - e4 - - -", 0.13, 0.3).sound(),
    );
}
