//! The land, the stone and the pumpkin, at half the frame's size.

use downstage::stage::prelude::*;

use crate::shared::paint::{INK, Paint, Rgb, frames, noise, scatter, shade};
use crate::shared::scenery::{GRASS, LEAVES, cloud, cottage, fence, meadow, sky, tree};

const ROCK: [Rgb; 5] = [0xb8b0d0, 0x9088b0, 0x706890, 0x544c74, 0x3c3458];
const RIND: [Rgb; 4] = [0xffc050, 0xf89028, 0xd86420, 0xa04024];

pub fn add_sheets(stage: &mut Stage) {
    stage.add_sheet("land", land().sheet());
    stage.add_sheet("bank", bank().sheet());
    stage.add_sheet("stars", stars().sheet());
    let stone = frames((0..8).map(stone)).animation("idle", [0, 1], 0.25);
    stage.add_sheet("stone", stone.animation("wail", 2..8, 0.45));
    stage.add_sheet("pumpkin", frames((0..3).map(pumpkin)).animation("laugh", [1, 2], 0.15));
}

pub fn embers() -> Effect {
    let rising =
        Effect::new().area(6.0..90.0, 20.0..90.0).direction(250.0..290.0).speed(20.0..50.0);
    rising
        .life(0.7..1.4)
        .size(6.0, 2.0)
        .color(Color::hex(0xff6ac8), Color::hex(0x7038e0).alpha(0.2))
        .layer(1)
}

pub fn confetti() -> Effect {
    let thrown =
        Effect::new().area(16.0..64.0, 20.0..50.0).direction(215.0..325.0).speed(90.0..220.0);
    thrown
        .gravity([0.0, 300.0])
        .life(0.8..1.3)
        .size(6.0, 3.0)
        .color(Color::hex(0xfff090), Color::hex(0xf05030))
        .layer(3)
}

fn land() -> Paint {
    let mut land =
        sky(256, 192, 112.0, &[0x4898e8, 0x60b0f0, 0x88ccf8, 0xb8e4f8, 0xf0f4d8, 0xffe0a8]);
    for (x, y, size) in [(44, 30, 8), (150, 16, 5), (222, 50, 7), (96, 62, 4)] {
        cloud(&mut land, x, y, size, &[0xffffff, 0xffffff, 0xe4eefc, 0xc4d8f4]);
    }
    land.each(|x, y| {
        let peaks = [(20, 74), (66, 84), (132, 80), (176, 68), (238, 82)];
        let (crest, peak) =
            peaks.map(|(at, top)| (top + (x - at).abs() * 3 / 4, at)).into_iter().min()?;
        let lit = x < peak + (y - crest) / 4;
        let snow = y < 82 + (noise(x / 2, 1) * 5.0) as i32;
        (y >= crest).then_some(
            [[0x7880c0, 0x98a4dc], [0xc8d0f0, 0xffffff]][usize::from(snow)][usize::from(lit)],
        )
    });
    land.hill(108, 5.0, 0.6, 22.0, &[0x88cc88, 0x68b480, 0x549c7c]);
    for x in [92, 101, 152, 163, 171] {
        tree(&mut land, x, 119 + x % 3, 4, &LEAVES[1..]);
    }
    land.hill(126, 5.0, 3.4, 70.0, &GRASS);
    meadow(&mut land, 1, [0, 138, 256, 40]);
    cottage(&mut land, 58, 136);
    fence(&mut land, 170, 250, 144);
    tree(&mut land, 22, 156, 16, &[0xffd860, 0xf8a038, 0xd86830, 0x9c4034]);
    tree(&mut land, 240, 138, 11, &LEAVES);
    land.ball([128, 170, 52, 17], &[0x7a5a3c]);
    land.ball([128, 171, 49, 15], &[0x80d8f0, 0x50b0e4, 0x3888d0, 0x2c68b4]);
    for (x, y) in scatter(4, 12, [94, 160, 64, 14]) {
        land.rect([x, y, 5, 1], 0xd0f4ff);
    }
    land
}

/// The near bank of the pond, behind which the stone goes down.
fn bank() -> Paint {
    let mut bank = Paint::new(256, 28);
    bank.hill(12, 1.5, 1.0, 18.0, &GRASS[1..]);
    meadow(&mut bank, 2, [0, 16, 256, 12]);
    for x in [78, 82, 87, 91, 163, 168, 173, 177] {
        let top = (noise(x, 0) * 5.0) as i32;
        bank.line(&[(x, 15), (x, top + 4)], LEAVES[3]);
        bank.rect([x, top, 2, 5], 0x8c5030);
    }
    bank
}

fn stars() -> Paint {
    let mut stars = Paint::new(256, 70);
    for (x, y) in scatter(7, 70, [0, 0, 256, 66]) {
        if noise(x, y) > 0.85 {
            stars.line(&[(x - 1, y), (x + 1, y), (x, y), (x, y - 1), (x, y + 1)], 0x7880c0);
        }
        stars.dot(x, y, if noise(y, x) > 0.5 { 0xf0f0ff } else { 0x9098d0 });
    }
    stars.ball([196, 24, 13, 13], &[0xfffce0, 0xfffce0, 0xe8e4c0, 0xc0c0b0]);
    for crater in [[192, 20, 2, 2], [201, 27, 3, 3], [193, 30, 2, 1]] {
        stars.ball(crater, &[0xc8c4a8]);
    }
    stars
}

/// Frames 0 and 1 glare. From 2 to 7 it wails, cracks and goes dark.
fn stone(frame: i32) -> Paint {
    let mut stone = Paint::new(48, 48);
    stone.each(|x, y| {
        let u = (x - 24) as f32 / (17.0 + y as f32 / 10.0);
        let v = (y - 24) as f32 / 22.0;
        let rough = noise(x / 4, y / 5) * 0.14;
        let light = (u + 0.5).hypot(v + 0.7) / 2.1 + rough - 0.05;
        (u.abs().powf(3.2) + v.abs().powf(3.2) + rough < 1.0).then(|| shade(&ROCK, light, x, y))
    });
    for moss in [[15, 5, 6, 3], [21, 4, 5, 2], [10, 9, 3, 3], [36, 42, 5, 2]] {
        stone.ball(moss, &LEAVES[1..]);
    }
    let glow = [0xff4060, 0xff8080, 0xffd0a0, 0xfff0c0, 0xffd0a0, 0xff4060, 0x902050, 0x382448]
        [frame as usize];
    for (eye, inward) in [(10, 1), (37, -1)] {
        for step in 0..10 {
            let (x, brow) =
                (eye + step * inward, 14 + if frame < 3 { step / 2 } else { 3 - step / 3 });
            stone.rect([x, brow, 1, 24 - brow], INK);
            stone.dot(x, brow - 1, ROCK[0]);
            if (2..9).contains(&step) {
                stone.rect([x, brow + 2, 1, 21 - brow], glow);
            }
        }
    }
    stone.line(&[(24, 22), (25, 27), (22, 27)], ROCK[4]);
    let gape = [5, 5, 7, 10, 11, 10, 8, 5][frame as usize];
    stone.rect([14, 31, 20, gape], INK);
    stone.rect([16, 33, 16, gape - 3], glow);
    for x in [15, 20, 25, 30] {
        stone.rect([x, 31, 3, 2], ROCK[0]);
        stone.rect([x + 1, 29 + gape, 2, 2], ROCK[1]);
    }
    let crack = [(30, 2), (28, 6), (31, 9), (27, 12), (25, 17), (26, 20), (24, 23)];
    stone.line(&crack[..frame.max(2) as usize], INK);
    stone.outlined(INK)
}

/// Frame 0 grins; 1 and 2 laugh.
fn pumpkin(frame: i32) -> Paint {
    let mut pumpkin = Paint::new(40, 36);
    let top = i32::from(frame == 1);
    pumpkin.rect([18, 2 + top, 4, 7], LEAVES[2]);
    pumpkin.line(&[(18, 7), (18, 2 + top), (23, 1 + top)], LEAVES[1]);
    for (x, width) in [(9, 8), (31, 8), (14, 7), (26, 7), (20, 6)] {
        pumpkin.ball([x, 21, width, 14 - top - i32::from(width == 8) * 2], &RIND);
    }
    let (cut, candle) = (0x602020, 0xfff090);
    for x in [12, 27] {
        for row in 0..if frame == 0 { 5 } else { 3 } {
            pumpkin.rect([x - row - 1, 13 + top + row, 2 * row + 3, 1], cut);
            pumpkin.rect([x - row + 1, 13 + top + row, 2 * row - 1, 1], candle);
        }
    }
    let gape = [4, 6, 9][frame as usize];
    for x in 8..32 {
        let curve = 1.0 - ((x as f32 - 19.5) / 12.5).powi(2);
        let lip = 21 + (curve * 2.0) as i32;
        let tooth = 2 * i32::from(matches!(x, 14..=16 | 23..=25));
        let depth = (curve * gape as f32) as i32 + 1;
        pumpkin.rect([x, lip + tooth, 1, depth - tooth + 1], cut);
        pumpkin.rect([x, lip + tooth + 1, 1, depth - tooth - 1], candle);
    }
    pumpkin.outlined(INK)
}
