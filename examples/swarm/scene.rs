//! The fireflies' script, and the shapes that they make.

use std::f32::consts::TAU;

use downstage::stage::prelude::*;

use crate::art;

pub const SIZE: [u32; 2] = [768, 432];
/// The seconds from one shape to the next.
pub const BEAT: f64 = 5.0;
const COUNT: u32 = 10_000;

/// A firefly's place in a shape, and its colour there.
type Shape = fn() -> ([f32; 2], Color);

async fn firefly(me: Entity) {
    wait(random(0.0..0.8)).await;
    for shape in [galaxy, word, moth, meadow as Shape].into_iter().cycle() {
        let (place, color) = shape();
        let fly = async {
            let flight = me.move_to(place).over(random(1.2..2.0)).ease(Ease::InOutCubic);
            flight.alongside(me.tint(color).over(1.2)).await;
            hover(me, place).await;
        };
        fly.timeout(BEAT).await;
    }
}

async fn hover(me: Entity, home: [f32; 2]) {
    loop {
        let near = home.map(|at| at + random(-2.0..2.0));
        me.move_to(near).over(random(0.5..1.2)).ease(Ease::InOutSine).await;
    }
}

fn blend(from: u32, to: u32, share: f32) -> Color {
    Lerp::lerp(&Color::hex(from), &Color::hex(to), share)
}

fn meadow() -> ([f32; 2], Color) {
    let height = random(0.0..1.0) * random(0.0..1.0) * random(0.2..1.0);
    ([random(4.0..760.0), 422.0 - 380.0 * height], blend(0x98e850, 0xffe070, random(0.0..1.0)))
}

fn galaxy() -> ([f32; 2], Color) {
    let out = random(0.0..1.0);
    let blur = random(-1.0..1.0) * random(0.0..1.0);
    let angle = random_below(3) as f32 * TAU / 3.0 + out * 5.0 + blur * (1.3 - out);
    let [x, y] = [angle.cos() * out * 320.0, angle.sin() * out * 130.0];
    ([384.0 + x, 170.0 + y - x * 0.14], blend(0xffe8a0, 0x5890ff, out.sqrt()))
}

fn word() -> ([f32; 2], Color) {
    let [column, row] = art::LETTERS[random_below(art::LETTERS.len())];
    let [x, y] = [column + random(0.0..1.0), row + random(0.0..1.0)];
    ([39.0 + x * 13.0, 120.0 + y * 15.0], blend(0xffe070, 0xff6080, y / 7.0))
}

fn moth() -> ([f32; 2], Color) {
    let angle = random(0.0..TAU);
    let out = random(0.0..1.0_f32).powf(0.35);
    let (reach, tilt, length, width) = if random(0.0..1.0) < 0.64 {
        (104.0, -0.5_f32, 106.0, 58.0)
    } else {
        (70.0, 0.8, 72.0, 44.0)
    };
    let [along, across] =
        [reach + angle.cos() * out * length, angle.sin() * out * width * (1.0 + 0.3 * angle.cos())];
    let [x, y] =
        [along * tilt.cos() - across * tilt.sin(), along * tilt.sin() + across * tilt.cos()];
    ([384.0 + x * [-1.0, 1.0][random_below(2)], 176.0 + y], blend(0xff80d0, 0x50e8e0, out.powi(3)))
}

pub fn set_up(director: &mut Director, _: &mut World) -> Script {
    art::dress(Stage::of(director));
    director.spawn(async {
        for _ in 0..COUNT {
            let ([x, y], color) = meadow();
            let parts = (Position::new(x, y), Sprite::new("firefly").color(color));
            let me = with_world_stale(|world| world.spawn(parts));
            me.attach(firefly(me));
        }
        wait(4.0 * BEAT + 1.0).await;
    })
}
