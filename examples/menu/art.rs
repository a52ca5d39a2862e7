//! The village's and the menu's pictures and sounds.

use std::f32::consts::FRAC_PI_2;

use downstage::stage::prelude::*;

use crate::shared::paint::{INK, Paint, frames};
use crate::shared::scenery::{GRASS, LEAVES, cloud, cottage, fence, meadow, sky, tree};
use crate::shared::synth::{blip, chime};

fn village() -> Paint {
    let mut paint = sky(320, 192, 120.0, &[0x4c90e0, 0x70b4f0, 0xa4d8f4, 0xfcecd0]);
    for (x, y, size) in [(60, 42, 10), (170, 24, 7), (300, 20, 8)] {
        cloud(&mut paint, x, y, size, &[0xffffff, 0xffffff, 0xd0e0f8]);
    }
    paint.hill(96, 9.0, 2.0, 40.0, &[0x98c8c0, 0x80b8a8]);
    paint.hill(116, 4.0, 5.0, 90.0, &GRASS);
    meadow(&mut paint, 8, [0, 128, 320, 64]);
    for (x, y) in [(48, 128), (132, 124), (176, 127)] {
        cottage(&mut paint, x, y);
    }
    for (x, y, size) in [(18, 134, 12), (104, 126, 8), (222, 128, 7), (308, 136, 10)] {
        tree(&mut paint, x, y, size, &LEAVES);
    }
    let mut mill = Paint::new(40, 72);
    mill.within([1, 14, 38, 57], |x, y| {
        ((x - 20).abs() < 8 + y / 8).then_some(if x > 24 {
            0xc8a890
        } else if y % 7 == 0 {
            0xe8d4b4
        } else {
            0xfcecc8
        })
    });
    mill.ball([20, 12, 11, 9], &[0xf07050, 0xd8503c, 0x9c3038]);
    mill.rect([16, 59, 8, 12], 0x7a4a34);
    mill.rect([18, 42, 4, 6], 0x3c4684);
    paint.paste(248, 58, &mill.outlined(INK));
    fence(&mut paint, 2, 318, 191);
    paint
}

fn sails(angle: f32) -> Paint {
    let mut paint = Paint::new(72, 72);
    paint.each(|x, y| {
        (0..4).find_map(|arm| {
            let (sin, cos) = (angle + arm as f32 * FRAC_PI_2).sin_cos();
            let (x, y) = (x as f32 - 35.5, y as f32 - 35.5);
            match (x * cos + y * sin, y * cos - x * sin) {
                (0.0..33.0, -1.0..1.0) => Some(0x7a4a34),
                (along @ 9.0..33.0, 1.0..8.0) => {
                    Some(if along % 6.0 < 1.2 { 0xc8a890 } else { 0xffffff })
                }
                _ => None,
            }
        })
    });
    paint.outlined(INK)
}

pub fn leaves() -> Effect {
    Effect::new()
        .area(90.0..95.0, -30.0..110.0)
        .direction(165.0..180.0)
        .speed(50.0..90.0)
        .life(7.0..7.0)
        .size(3.0, 3.0)
        .color(Color::hex(0xffb8d0), Color::hex(0xfff0f4))
        .layer(1)
}

pub fn dress(stage: &mut Stage) {
    let mut shade = Paint::new(320, 192);
    shade.rect([0, 0, 320, 192], 0x141030);
    stage.set_background("village");
    stage.add_sheet("village", village().sheet());
    stage.add_sheet(
        "sails",
        frames((0..16).map(|step| sails(step as f32 / 16.0 * FRAC_PI_2))).animation(
            "turn",
            0..16,
            0.05,
        ),
    );
    stage.add_sheet("shade", shade.sheet());
    stage.add_sheet("title", Paint::panel(64, 18, [0xf08878, 0xc84850, 0x882c44]).sheet());
    let ramps = [[0x7884d0, 0x444e98, 0x2c3268], [0xffe088, 0xe08c28, 0xa05820]];
    stage.add_sheet("button", frames(ramps.map(|ramp| Paint::panel(112, 24, ramp))));
    stage.add_sound("open", chime("c5 g5"));
    stage.add_sound("close", chime("g5 c5"));
    stage.add_sound("move", blip(660.0));
}
