//! The arena's map, pictures, particles and sounds.

use std::f32::consts::TAU;

use downstage::stage::prelude::*;

use crate::shared::paint::{INK, Paint, Rgb, frames, noise, scatter};
use crate::shared::people::WREN;
use crate::shared::synth::{Wave, blip, chime, rumble, thud, tone, tune};

pub const HURT: Color = Color::hex(0xff6868);
pub const MAGIC: Color = Color::hex(0xd070ff);
pub const GOLD: Color = Color::hex(0xffe080);

/// A sprite whose position is the middle of its square frame. Layers 0 and 1 are for the ground.
pub fn centred(sheet: &str, side: f32) -> Sprite {
    Sprite::new(sheet).offset([-side / 2.0; 2]).layer(2)
}

pub fn sparks() -> Effect {
    Effect::new()
        .speed(60.0..130.0)
        .life(0.12..0.28)
        .size(3.0, 1.0)
        .color(Color::WHITE, GOLD)
        .layer(3)
}

pub fn puff(color: Color) -> Effect {
    let around = Effect::new().area(-5.0..5.0, -5.0..5.0).speed(10.0..45.0);
    around.life(0.25..0.5).size(4.0, 1.0).color(color, color.alpha(0.2)).layer(2)
}

pub fn dust() -> Effect {
    puff(Color::hex(0xe8d0a0)).area(-4.0..4.0, 2.0..7.0).speed(2.0..12.0).layer(1)
}

pub fn shock_wave() -> Effect {
    dust().area(0.0..0.0, 0.0..0.0).speed(100.0..120.0).life(0.25..0.3).size(6.0, 3.0)
}

fn sand(seed: i32) -> Paint {
    let mut paint = Paint::new(16, 16);
    paint.rect([0, 0, 16, 16], 0xb08858);
    for (x, y) in scatter(seed, 4, [0, 0, 14, 15]) {
        paint.rect([x, y, 2, 1], 0xa07850);
    }
    for (x, y) in scatter(seed + 7, 3, [0, 0, 16, 16]) {
        paint.dot(x, y, 0xc8a068);
    }
    paint
}

/// Paving stones in a ring, on the sand.
fn ring() -> Paint {
    let mut paint = Paint::new(128, 128);
    paint.each(|x, y| {
        let [across, down] = [x as f32 - 63.5, (y as f32 - 63.5) * 1.3];
        let out = across.hypot(down);
        let stone = (down.atan2(across) / TAU + 0.5) * 28.0;
        let is_stone =
            (52.0..62.0).contains(&out) && stone.fract() > 0.12 && noise(stone as i32, 3) > 0.15;
        let is_star = across.abs().sqrt() + down.abs().sqrt() < 5.6;
        (is_stone || is_star).then_some(if noise(x, y) > 0.9 { 0xb08858 } else { 0xc09c6c })
    });
    paint
}

fn bricks([light, body, seam]: [Rgb; 3]) -> Paint {
    let mut paint = Paint::new(16, 16);
    paint.each(|x, y| {
        let along = x + y / 4 % 2 * 4;
        Some(match (y % 4, along % 8) {
            (3, _) | (_, 7) => seam,
            (0, _) => light,
            _ => body,
        })
    });
    paint
}

fn wall(has_banner: bool) -> Paint {
    let mut paint = bricks([0x8c7c88, 0x746478, 0x4c405c]);
    paint.rect([0, 14, 16, 2], 0x5c4440);
    if has_banner {
        let key = [('r', 0xc03848), ('d', 0x882840), ('g', 0xf0c858)];
        let rows = "gggggggggg .rrrrrrrd. .rrrrrrrd. .rrrggrrd. .rrggggrd. .rrrggrrd. .rrrrrrrd. \
            .rrrrrrrd. .rrr..rrd. .rr....rd.";
        paint.paste(3, 1, &Paint::from_rows(rows, &key));
    }
    paint
}

/// Puts a body on its shadow.
fn grounded(body: Paint, radius: i32) -> Paint {
    let [width, height] = body.size();
    let mut paint = Paint::new(width as u32, height as u32);
    paint.ball([width / 2, height - 2, radius, 2], &[0x886440]);
    paint.paste(0, 0, &body.outlined(INK));
    paint
}

fn eyes(paint: &mut Paint, [x, y]: [i32; 2], gap: i32, color: Rgb) {
    for left in [x - gap - 2, x + gap] {
        paint.rect([left, y, 2, 2], color);
    }
}

fn slime(squash: i32) -> Paint {
    let mut paint = Paint::new(18, 18);
    paint.ball([9, 10 + squash, 7 + squash, 6 - squash], &[0xf0ffff, 0xb0e8f8, 0x78b8e8, 0x5080c8]);
    eyes(&mut paint, [9, 9 + squash], 1, INK);
    grounded(paint, 7)
}

fn bat(flap: i32) -> Paint {
    let mut paint = Paint::new(18, 18);
    for side in [-1, 1] {
        paint.ball([9 + 5 * side, 7 - 2 * flap, 3, 2], &[0x9060b8, 0x603c90]);
        paint.rect([8 + 2 * side, 2, 2, 3], 0x603c90);
    }
    paint.ball([9, 7, 4, 4], &[0x9868c0, 0x70489c, 0x483070]);
    eyes(&mut paint, [9, 6], 1, 0xffe060);
    grounded(paint, 4)
}

fn mage(sway: i32) -> Paint {
    let mut paint = Paint::new(18, 18);
    paint.within([0, 1, 18, 15], |x, y| {
        let from_middle = (2 * x - 17).abs();
        (from_middle < y).then_some(if x < 10 { 0xd84868 } else { 0x98305c })
    });
    paint.ball([9, 9, 4, 3], &[INK]);
    eyes(&mut paint, [9, 8], 1, 0x90ffe0);
    paint.rect([15, 6, 1, 10], 0x785030);
    paint.ball([15, 4 + sway, 2, 2], &[0xffe0ff, 0xd070ff]);
    grounded(paint, 7)
}

fn boss(breath: i32) -> Paint {
    let mut paint = Paint::new(40, 40);
    for side in [-1, 1] {
        paint.ball([20 + 8 * side, 34, 5, 3], &[0x583858, 0x382848]);
        for (step, radius) in (0..).zip([4, 3, 2, 1]) {
            paint.ball(
                [20 + (10 + step + step.min(2)) * side, 13 - 3 * step + breath, radius, 3],
                &[0xfff8e0, 0xd8c090],
            );
        }
    }
    paint.ball([20, 22, 15, 13 - breath], &[0xa878a0, 0x80507c, 0x583860, 0x3c2850]);
    let crown = Paint::from_rows(
        "g...gg...g gg.gggg.gg gggggggggg ggggrrgggg",
        &[('g', 0xf8d050), ('r', 0xe03848)],
    );
    paint.paste(15, 6 + breath, &crown);
    for (left, slope) in [(12, 1), (23, -1)] {
        paint.rect([left, 18, 5, 3], 0xffe060);
        paint.line(&[(left, 17 - slope), (left + 4, 17 + slope)], INK);
    }
    paint.rect([14, 26, 12, 3], INK);
    for x in [15, 23] {
        paint.rect([x, 24, 2, 4], 0xfff8e0);
    }
    grounded(paint, 15)
}

/// The sword's trail, when its tip has gone this share of the way round.
fn arc(tip: f32) -> Paint {
    let mut paint = Paint::new(56, 56);
    paint.each(|x, y| {
        let [x, y] = [x, y].map(|at| at as f32 - 27.5);
        let behind = tip - (y.atan2(x) / TAU + 0.5);
        let thickness = 9.0 * (1.0 - behind / 0.7);
        let is_on = behind >= 0.0 && (26.0 - thickness..26.0).contains(&x.hypot(y));
        is_on.then_some(if x.hypot(y) > 23.0 { 0xffffff } else { 0xb8e8ff })
    });
    paint
}

fn mark() -> Paint {
    let mut paint = Paint::glow(28, 0xe02030, 0.5);
    paint.each(|x, y| {
        (26.0..28.0).contains(&(x as f32 - 27.5).hypot(y as f32 - 27.5)).then_some(0xe02030)
    });
    paint
}

fn heart(color: Rgb, shine: Rgb) -> Paint {
    let rows = "........... ..rrr.rrr.. .rwwrrrrrr. .rwrrrrrrr. .rrrrrrrrr. ..rrrrrrr.. ...rrrrr... \
        ....rrr.... .....r..... ...........";
    Paint::from_rows(rows, &[('r', color), ('w', shine)]).outlined(INK)
}

fn bar(color: Rgb) -> Paint {
    let mut paint = Paint::new(1, 5);
    paint.each(|_, y| Some(if y % 4 == 0 { INK } else { color }));
    paint
}

pub fn dress(stage: &mut Stage) {
    WREN.add_sheets(stage);
    let mut map = TileMap::new("tiles", 16, [20, 12]);
    for (x, y) in (0..12).flat_map(|y| (0..20).map(move |x| (x, y))) {
        let frame = match (x, y) {
            (0 | 19, _) | (_, 0 | 11) => 3,
            (_, 1) => 4 + u32::from(x % 3 == 2),
            _ => (noise(x, y) * 3.0) as u32,
        };
        map.set(x, y, Tile::open(frame));
    }
    stage.add_map("arena", map);
    let top = bricks([0x403858, 0x383050, 0x282040]);
    stage.add_sheet("tiles", frames([sand(1), sand(2), sand(3), top, wall(false), wall(true)]));

    let pair = |draw: fn(i32) -> Paint, secs: f32| {
        frames([0, 1].map(draw)).animation("idle", [0, 1], secs)
    };
    stage.add_sheet("slime", pair(slime, 0.25));
    stage.add_sheet("bat", pair(bat, 0.1));
    stage.add_sheet("mage", pair(mage, 0.3));
    stage.add_sheet("boss", pair(boss, 0.35));
    stage.add_sheet(
        "arc",
        frames([0.4, 0.7, 1.0, 1.3].map(arc)).animation("swing", [0, 1, 2, 3], 0.035),
    );
    let mut orb = Paint::glow(6, 0xd070ff, 0.7);
    orb.ball([6, 6, 3, 3], &[0xffffff, 0xf0b0ff, 0x9030d0]);
    stage.add_sheet("orb", orb.sheet());
    stage.add_sheet("ring", ring().sheet());
    stage.add_sheet("mark", mark().sheet());
    stage.add_sheet("heart", frames([heart(0xf04058, 0xffc0c8), heart(0x584868, 0x584868)]));
    stage.add_sheet("bar", frames([bar(0xf04058), bar(0x584868)]));
    add_sounds(stage);
}

fn add_sounds(stage: &mut Stage) {
    let sweep = |wave, pitches, secs, volume| tone(wave, pitches, secs, volume).sound();
    stage.add_sound("slash", sweep(Wave::Noise, [2000.0, 7000.0], 0.12, 0.25));
    stage.add_sound("dash", sweep(Wave::Noise, [3000.0, 600.0], 0.2, 0.25));
    stage.add_sound("hit", sweep(Wave::Square, [320.0, 90.0], 0.1, 0.4));
    stage.add_sound("pop", sweep(Wave::Triangle, [300.0, 900.0], 0.15, 0.4));
    stage.add_sound("ouch", sweep(Wave::Square, [500.0, 70.0], 0.3, 0.45));
    stage.add_sound("shot", sweep(Wave::Sine, [900.0, 300.0], 0.15, 0.25));
    stage.add_sound("warn", blip(700.0));
    stage.add_sound("thud", thud());
    stage.add_sound("roar", rumble(1.3));
    stage.add_sound("clear", chime("a5 c6 e6 a6 -"));
    stage.add_sound("win", chime("a4 c#5 e5 a5 - e5 a5 - - -"));
    stage.add_sound("lose", tune(Wave::Square, "e4 d4 c4 b3 - a3 - - -", 0.16, 0.3).sound());
    let bass = "a2 a2 a3 a2 a2 g3 a2 e3 f2 f2 f3 f2 g2 g2 g3 b2";
    let lead = "a4 - - c5 e5 - d5 c5 a4 - - c5 b4 - g4 -";
    let battle = tune(Wave::Triangle, bass, 0.2, 0.22).with(tune(Wave::Square, lead, 0.2, 0.07));
    stage.add_sound("battle", battle.sound());
}
