//! The arcade's pictures and sounds.

use downstage::stage::prelude::*;

use crate::shared::paint::{INK, Paint, Rgb, frames, lit, scatter};
use crate::shared::scenery::sky;
use crate::shared::synth::{blip, chime};

pub const COLORS: [Rgb; 4] = [0xe84c60, 0x48b860, 0x4890e8, 0xf0b030];
const STEEL: [Rgb; 3] = [0xd8e0f0, 0x98a4c8, 0x5c648c];

fn arcade() -> Paint {
    let mut paint = sky(320, 192, 170.0, &[0x1c1840, 0x302058, 0x542c70, 0x883c78, 0xc05878]);
    for (x, y) in scatter(1, 70, [0, 0, 320, 110]) {
        paint.dot(x, y, 0xd8c8f8);
    }
    for (index, (_, top)) in (0..).zip(scatter(4, 18, [0, 70, 1, 50])) {
        paint.within([index * 18, top, 17, 100], |x, y| {
            let is_window = x % 18 % 4 == 2 && y % 6 < 2 && (x * 7 + y / 6 * 13) % 5 < 2;
            Some(if is_window { 0xf8d080 } else { 0x241c44 })
        });
    }
    paint.within([0, 166, 320, 26], |x, y| {
        Some(if (x / 16 + (y - 166) / 9) % 2 == 0 { 0x443c6c } else { 0x342c58 })
    });
    for left in [56, 168] {
        paint.paste(left - 4, 20, &Paint::panel(104, 154, STEEL));
        paint.rect([left, 24, 96, 144], 0x181430);
    }
    paint
}

fn block(color: usize) -> Paint {
    let rgb = COLORS[color];
    let marks = [
        ".xx.xx. xxxxxxx xxxxxxx .xxxxx. ..xxx.. ...x...",
        "...x... ..xxx.. ..xxx.. .xxxxx. .xxxxx. xxxxxxx",
        "..xxx.. .xx.xx. xx...xx xx...xx .xx.xx. ..xxx..",
        "...x... ..xxx.. xxxxxxx .xxxxx. .xxxxx. .x...x.",
    ];
    let mut paint = Paint::panel(16, 16, [lit(rgb, 1.4), rgb, lit(rgb, 0.65)]);
    paint.paste(4, 5, &Paint::from_rows(marks[color], &[('x', lit(rgb, 0.6))]));
    paint.paste(4, 4, &Paint::from_rows(marks[color], &[('x', 0xfff6e4)]));
    paint
}

fn cursor() -> Paint {
    let mut paint = Paint::new(22, 22);
    paint.within([1, 1, 20, 20], |x, y| {
        let [x, y] = [x, y].map(|at| at.min(21 - at));
        (x.min(y) < 3 && x.max(y) < 8).then_some(0xffffff)
    });
    paint.outlined(INK)
}

fn robot(eyes: &str, hands: i32) -> Paint {
    let mut paint = Paint::new(40, 56);
    paint.rect([19, 4, 2, 6], STEEL[2]);
    paint.ball([20, 4, 3, 3], &[0xffd0d0, COLORS[0]]);
    paint.paste(7, 46, &Paint::panel(26, 10, [0x787c98, 0x484c68, 0x30344c]));
    paint.paste(9, 29, &Paint::panel(22, 19, STEEL));
    paint.paste(5, 8, &Paint::panel(30, 23, STEEL));
    paint.rect([9, 12, 22, 13], 0x182838);
    paint.paste(12, 15, &Paint::from_rows(eyes, &[('x', 0x70f8e0)]));
    for (index, rgb) in (0..).zip(COLORS) {
        paint.rect([13 + index * 4, 35, 2, 3], rgb);
    }
    for x in [5, 35] {
        paint.ball([x, hands, 4, 4], &STEEL);
    }
    paint.outlined(INK)
}

pub fn chips(color: usize) -> Effect {
    Effect::new()
        .area(2.0..14.0, 2.0..14.0)
        .speed(20.0..70.0)
        .gravity([0.0, 200.0])
        .life(0.3..0.6)
        .size(4.0, 2.0)
        .color(Color::WHITE, Color::hex(COLORS[color]))
        .layer(1)
}

pub fn dress(stage: &mut Stage) {
    let watching = ".xxx........xxx. .xxx........xxx. .xxx........xxx. .xxx........xxx. ................ ................ .....xxxxxx.....";
    let blinking = "................ ................ xxxxx......xxxxx ................ ................ ................ .....xxxxxx.....";
    let glad = "..x..........x.. .x.x........x.x. x...x......x...x ................ ....xxxxxxxx.... .....xxxxxx..... ......xxxx......";
    let poses = frames([robot(watching, 40), robot(blinking, 40), robot(glad, 30)]);
    stage.add_sheet(
        "robot",
        poses.animation("idle", [0; 14].into_iter().chain([1]), 0.15).animation("cheer", [2], 1.0),
    );
    stage.set_background("arcade");
    stage.add_sheet("arcade", arcade().sheet());
    stage.add_sheet("block", frames((0..COLORS.len()).map(block)));
    stage.add_sheet("cursor", cursor().sheet());
    stage.add_sheet("sign", Paint::panel(104, 40, [0x8890e0, 0x3c4684, 0x282c5c]).sheet());
    stage.add_sound("step", blip(520.0));
    stage.add_sound("strike", chime("e5 a5 -"));
}
