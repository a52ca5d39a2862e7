//! The orchard's pictures and sounds.

use downstage::stage::prelude::*;

use crate::shared::paint::{INK, Paint, Rgb, frames, scatter};
use crate::shared::scenery::{GRASS, LEAVES, cloud, meadow, sky, tree};
use crate::shared::synth::{Wave, chime, tone};

pub const SQUARE: i32 = 24;

fn orchard() -> Paint {
    let mut paint = sky(320, 192, 150.0, &[0x58a8f0, 0x78c0f4, 0xa0dcf8, 0xd0f0f0]);
    cloud(&mut paint, 34, 34, 9, &[0xffffff, 0xffffff, 0xd8e8f8]);
    paint.hill(128, 6.0, 1.0, 50.0, &[0x90d0b0, 0x78c0a0]);
    for (x, size) in [(66, 8), (96, 6), (286, 9), (312, 7)] {
        tree(&mut paint, x, 156, size, &LEAVES);
    }
    paint.hill(156, 1.0, 4.0, 40.0, &GRASS);
    meadow(&mut paint, 5, [0, 162, 320, 30]);

    let mut big = Paint::new(320, 192);
    big.within([150, 80, 60, 88], |x, y| {
        let half = 11 + (y - 146).max(0).pow(2) / 40 + (116 - y).max(0) / 2;
        ((x - 180).abs() < half).then_some(match x - 180 + y / 9 % 2 {
            across if across > half / 2 || across % 7 == 0 => 0x56342e,
            across if across < -half / 2 => 0x9c6844,
            _ => 0x7a4a34,
        })
    });
    let dark = [0x4c9c48, 0x388448, 0x286844, 0x1e503c];
    big.ball([180, 54, 96, 46], &dark[2..]);
    for (x, y) in scatter(2, 60, [90, 14, 176, 76]) {
        big.ball([x, y, 22, 17], &dark);
    }
    paint.paste(0, 0, &big.outlined(0x183c34));
    paint
}

fn square(full: bool) -> Paint {
    let mut paint = Paint::new(24, 24);
    for (x, y) in (1..23).flat_map(|y| (1..23).map(move |x| (x, y))) {
        let on_rim = [x, y].iter().any(|at| [1, 22].contains(at));
        let alpha = match (full, on_rim) {
            (true, true) => 220,
            (true, false) => 80,
            (false, true) => 30,
            _ => 0,
        };
        paint.put(x, y, [255, 248, 190, alpha]);
    }
    paint
}

fn fruit(ramp: [Rgb; 4]) -> Paint {
    let mut paint = Paint::new(24, 24);
    paint.ball([12, 14, 8, 8], &ramp);
    paint.rect([11, 3, 2, 4], 0x7a4a34);
    paint.ball([16, 5, 3, 2], &LEAVES[..2]);
    paint.outlined(INK)
}

/// Its hands are at these heights, and `stride` spreads its feet.
fn monkey(hands: [i32; 2], stride: i32) -> Paint {
    let mut paint = Paint::new(24, 24);
    let fur = [0xc88048, 0xa86038, 0x7c4430];
    let skin = 0xfcd8a8;
    paint.line(&[(14, 19), (19, 20), (22, 17), (21, 14), (20, 15)], fur[1]);
    for (side, hand) in [-1, 1].into_iter().zip(hands) {
        for thick in 0..2 {
            paint.line(&[(11 + side * 3 + thick, 15), (11 + side * 8 + thick, hand)], fur[1]);
            paint.line(
                &[(11 + side * 2 + thick, 19), (11 + side * (2 + stride) + thick, 22)],
                fur[2],
            );
        }
        paint.rect([11 + side * 8, hand - 1, 2, 2], skin);
        paint.ball([12 + side * 7, 8, 2, 2], &[skin]);
    }
    paint.ball([12, 17, 4, 4], &fur);
    paint.ball([12, 18, 2, 2], &[skin]);
    paint.ball([12, 8, 6, 6], &fur);
    let face = ".ss..ss. sesssses sesssses .ssssss. .smssms. ..smms..";
    paint.paste(8, 6, &Paint::from_rows(face, &[('s', skin), ('e', INK), ('m', 0x9c4040)]));
    paint.outlined(INK)
}

pub fn dew() -> Effect {
    Effect::new()
        .area(4.0..20.0, 4.0..16.0)
        .direction(200.0..340.0)
        .speed(20.0..55.0)
        .gravity([0.0, 220.0])
        .life(0.8..0.8)
        .size(3.0, 2.0)
        .color(Color::WHITE, Color::hex(0x70d0ff))
        .layer(2)
}

pub fn dress(stage: &mut Stage, full: &[[i32; 2]]) {
    let mut board = TileMap::new("squares", SQUARE as u32, [13, 8]);
    for (x, y) in (1..4).flat_map(|y| (4..11).map(move |x| (x, y))) {
        board.set(x, y, if full.contains(&[x, y]) { Tile::solid(1) } else { Tile::open(0) });
    }
    stage.add_map("board", board);
    stage.set_background("orchard");
    stage.add_sheet("orchard", orchard().sheet());
    stage.add_sheet("squares", frames([false, true].map(square)));
    let ramps = [
        [0xffd0b0, 0xf86050, 0xd83840, 0x982848],
        [0xfff4b0, 0xffb830, 0xf08820, 0xc05820],
        [0xf0d0ff, 0xb870e8, 0x8848c8, 0x583090],
    ];
    stage.add_sheet("fruit", frames(ramps.map(fruit)));
    let poses = [([19, 19], 0), ([4, 12], 1), ([12, 4], 1), ([6, 6], 4), ([15, 19], 3)];
    let sheet = frames(poses.map(|(hands, stride)| monkey(hands, stride)));
    stage.add_sheet(
        "monkey",
        sheet.animation("tug", [1, 2], 0.08).animation("fly", [3], 1.0).animation(
            "walk",
            [4, 0],
            0.1,
        ),
    );
    stage.add_sound("throw", tone(Wave::Sine, [250.0, 900.0], 0.5, 0.3).sound());
    stage.add_sound("pluck", chime("g5 d6 -"));
}
