//! The cave's map, pictures and sounds.

use std::sync::LazyLock;

use downstage::stage::prelude::*;

use crate::shared::paint::{INK, Paint, Rgb, frames, noise, scatter};
use crate::shared::people::{BRAM, ISOLDE, WREN};
use crate::shared::synth::{Wave, blip, chime, rumble, thud, tune};

/// `#` is rock, `~` water, `D` the door, `t` a torch on rock, `*` crystals, `o` a boulder and `m`
/// mushrooms.
const MAP: &str = "
    ######################################
    ############################*..*######
    ####t#####t######t##########....######
    ###*.....m...####.*..########DD#######
    ##.............m.......####t#DD#t#####
    ##.................o.............*####
    ##.................................###
    ##..............................m..###
    ###o....................~~~.......####
    ####.m..~~~~....*......~~~~~~...o#####
    #####..~~~~~~..####*...~~~~~~*.#######
    ######################################";

const FLOOR: [Rgb; 4] = [0x6c6078, 0x5c526c, 0x524862, 0x443c56];
const ROCK: [Rgb; 5] = [0x8c8cb0, 0x6a6a92, 0x4c4c74, 0x38385a, 0x201e38];
const CRYSTAL: [Rgb; 4] = [0xe8ffff, 0x78e8f0, 0x38a8d8, 0x2c64b0];

fn c(x: i32, y: i32) -> char {
    static ROWS: LazyLock<Vec<&[u8]>> =
        LazyLock::new(|| MAP.split_whitespace().map(str::as_bytes).collect());
    let c =
        ROWS.get(y.cast_unsigned() as usize).and_then(|row| row.get(x.cast_unsigned() as usize));
    c.map_or('#', |c| char::from(*c))
}

fn is_rock(x: i32, y: i32) -> bool {
    matches!(c(x, y), '#' | 't')
}

/// The whole ground as one picture, so that edges can wander across tiles.
fn ground(size: [u32; 2]) -> Paint {
    let mut paint = Paint::new(size[0] * 16, size[1] * 16);
    let is_water = |x: i32, y: i32| {
        let wet = |dx: i32, dy: i32| c((x + dx) / 16, (y + dy) / 16) == '~';
        wet(0, 0) && (0..25).filter(|i| wet(i % 5 * 3 - 6, i / 5 * 3 - 6)).count() > 14
    };
    paint.each(|x, y| {
        Some(if is_water(x, y) {
            let ripple = noise(x / 5, y) > 0.95;
            if !is_water(x, y - 3) {
                0x1c2c58
            } else if ripple || !is_water(x, y + 1) {
                0x68b8e0
            } else {
                0x2c5c98
            }
        } else {
            let shadow =
                usize::from(is_rock(x / 16, (y - 5) / 16) || is_rock((x - 3) / 16, y / 16));
            FLOOR[1 + shadow + usize::from(noise((x + y / 4 * 3) / 7, y / 4) > 0.72)]
        })
    });
    for (x, y) in scatter(3, 260, [0, 0, size[0] as i32 * 16, size[1] as i32 * 16])
        .filter(|(x, y)| !is_water(*x, *y))
    {
        paint.rect([x, y + 1, 3, 1], FLOOR[3]);
        paint.rect([x, y, 2, 1], FLOOR[0]);
    }
    let cells = (0..size[1] as i32).flat_map(|y| (0..size[0] as i32).map(move |x| (x, y)));
    let rocks: Vec<_> = cells.filter(|(x, y)| is_rock(*x, *y)).collect();
    for (x, y) in rocks.iter() {
        paint.rect([x * 16, y * 16, 16, 16], ROCK[4]);
    }
    for &(x, y) in &rocks {
        let near =
            |reach: i32| (-reach..=reach).any(|i| (-reach..=reach).any(|j| !is_rock(x + i, y + j)));
        let ramp = if near(1) {
            &ROCK[..4]
        } else if near(2) {
            &ROCK[2..]
        } else {
            &ROCK[3..]
        };
        for (index, (dx, dy)) in (0..).zip([(4, 4), (12, 3), (3, 12), (12, 11)]) {
            let wobble = |salt| (noise(x * 4 + index, y + salt) * 3.0) as i32;
            let [cx, cy, rx, ry] = [
                x * 16 + dx + wobble(0) - 1,
                y * 16 + dy + wobble(20) - 1,
                4 + wobble(40),
                4 + wobble(60) / 2,
            ];
            paint.ball([cx, cy + 1, rx + 1, ry + 1], &[ROCK[4]]);
            paint.ball([cx, cy, rx, ry], ramp);
        }
    }
    paint
}

fn crystal(paint: &mut Paint, x: i32, foot: i32, height: i32) {
    paint.within([x - 2, foot - height, 4, height], |column, y| {
        let side = column - x + 2;
        (y > foot - height + 1 || (1..3).contains(&side))
            .then(|| CRYSTAL[[1, 0, 2, 3][side as usize]])
    });
}

fn crystals() -> Paint {
    let mut paint = Paint::new(16, 16);
    for (x, foot, height) in [(4, 14, 7), (12, 14, 9), (8, 15, 14)] {
        crystal(&mut paint, x, foot, height);
    }
    paint.outlined(INK)
}

fn boulder() -> Paint {
    let mut paint = Paint::new(16, 16);
    paint.ball([8, 9, 7, 6], &ROCK[..4]);
    paint.outlined(INK)
}

fn mushrooms() -> Paint {
    let mut paint = Paint::new(16, 16);
    for (x, y, radius) in [(5, 7, 4), (11, 11, 3)] {
        paint.rect([x - 1, y, 2, radius + 1], 0xf0e0d0);
        paint.ball([x, y, radius, radius - 1], &[0xffb0e0, 0xe060b8, 0xa03c90]);
    }
    paint.outlined(INK)
}

fn torch(flicker: i32) -> Paint {
    let mut paint = Paint::glow(40, 0xffa040, 0.17 + 0.015 * flicker as f32);
    let mut stick = Paint::new(12, 20);
    stick.rect([5, 10, 2, 8], 0x8c5a38);
    stick.ball([6, 7, 3, 4 + flicker % 2], &[0xffb030, 0xf06020]);
    stick.ball([5 + flicker, 4, 1, 3], &[0xffb030]);
    stick.ball([6, 8, 2, 2], &[0xfff8c0]);
    stick.rect([4, 11, 4, 2], 0x9ca0b0);
    paint.paste(34, 32, &stick.outlined(INK));
    paint
}

fn door(raised: i32) -> Paint {
    let mut paint = Paint::new(48, 40);
    let in_arch =
        |x: i32, y: i32, radius: f32| (x as f32 - 23.5).hypot((y - 22).min(0) as f32) < radius;
    paint.within([1, 1, 46, 38], |x, y| {
        let ring = (x as f32 - 23.5).hypot((y + raised - 23) as f32);
        let slab_y = y + raised;
        if !in_arch(x, y, 14.5) {
            let seam = if y > 20 {
                y % 6 == 0
            } else {
                ((x as f32 - 23.5).atan2((22 - y) as f32) * 2.6).rem_euclid(1.0) < 0.14
            };
            in_arch(x, y, 21.0).then_some(if seam || in_arch(x, y, 15.6) {
                0x6c5848
            } else if x < 24 {
                0xd8c090
            } else {
                0xb09870
            })
        } else if slab_y > 38 {
            None
        } else if (7.0..8.6).contains(&ring)
            || (x as f32 - 23.5).abs() + ((slab_y - 23).abs() as f32) < 4.0
        {
            Some(if raised > 0 { 0xfff0a0 } else { CRYSTAL[1] })
        } else {
            Some(if slab_y % 8 == 6 { 0x403c58 } else { 0x585478 })
        }
    });
    paint.outlined(INK)
}

fn warden(breath: i32) -> Paint {
    let mut paint = Paint::new(44, 42);
    let stone = [0xb0b8a0, 0x84907c, 0x5c6864, 0x40484c];
    for (x, foot, height) in [(14, 15, 10), (22, 13, 12), (30, 15, 9)] {
        crystal(&mut paint, x, foot + breath, height);
    }
    for [x, y, rx, ry] in [
        [15, 37, 5, 4],
        [29, 37, 5, 4],
        [22, 23 + breath, 15, 13],
        [6, 28 + breath, 5, 8],
        [38, 28 + breath, 5, 8],
    ] {
        paint.ball([x, y, rx + 1, ry], &[0x2c3038]);
        paint.ball([x, y, rx, ry], &stone);
    }
    let face = "kkk......kkk .kkkk..kkkk. .kyyk..kyyk. ..kk....kk.. ............ .kkkkkkkkkk. kwkwkkwkkwkk krrrrrrrrrrk .kkwkkkwkkk.";
    paint.paste(
        14,
        18 + breath,
        &Paint::from_rows(face, &[('k', INK), ('y', 0xffe040), ('w', 0xffffff), ('r', 0xe05030)]),
    );
    paint.outlined(INK)
}

fn chest(open: bool) -> Paint {
    let mut paint = Paint::new(16, 16);
    paint.paste(0, 6, &Paint::panel(16, 10, [0xd89850, 0xa86830, 0x6c4028]));
    paint.paste(0, if open { 0 } else { 2 }, &Paint::panel(16, 7, [0xf0b868, 0xc07c38, 0x8c5430]));
    paint.rect(if open { [2, 6, 12, 2] } else { [7, 7, 2, 4] }, 0xffe060);
    paint
}

fn gauge() -> Paint {
    let mut paint = Paint::panel(224, 40, [0xfff6e4, 0x232850, 0x181c3c]);
    paint.paste(54, 9, &Paint::panel(116, 12, [0x7080c0, 0x4c589c, 0x343c74]));
    paint.paste(92, 9, &Paint::panel(40, 12, [0xfff4b0, 0xffc840, 0xd08828]));
    paint
}

pub fn dust() -> Effect {
    Effect::new()
        .area(0.0..36.0, 28.0..36.0)
        .direction(180.0..360.0)
        .speed(6.0..26.0)
        .life(0.4..0.9)
        .size(2.0, 5.0)
        .color(Color::hex(0xc8b8b0), Color::hex(0x887888).alpha(0.0))
}

pub fn shards() -> Effect {
    Effect::new()
        .area(4.0..28.0, 4.0..24.0)
        .direction(200.0..340.0)
        .speed(30.0..90.0)
        .gravity([0.0, 160.0])
        .life(0.5..1.0)
        .color(Color::hex(CRYSTAL[0]), Color::hex(CRYSTAL[2]))
}

pub fn open_doorway() {
    for (x, y) in [(29, 3), (30, 3), (29, 4), (30, 4)] {
        set_tile(x, y, Tile::EMPTY);
    }
}

/// Adds the map, the sheets and the sounds. No save holds them.
pub fn dress(stage: &mut Stage) {
    for person in [WREN, ISOLDE, BRAM] {
        person.add_sheets(stage);
    }
    let map = TileMap::from_text("", 16, MAP, |c| {
        let mut tile = Tile::EMPTY;
        tile.solid = !matches!(c, '.' | 'm');
        tile
    });
    let size = map.size();
    stage.add_map("cave", map);
    stage.add_sheet("ground", ground(size).sheet());
    stage.add_sheet("*", crystals().sheet());
    stage.add_sheet("o", boulder().sheet());
    stage.add_sheet("m", mushrooms().sheet());
    stage.add_sheet("t", frames((0..3).map(torch)).animation("idle", [0, 1, 2, 1], 0.16));
    stage.add_sheet("shine", Paint::glow(24, CRYSTAL[1], 0.16).sheet());
    stage.add_sheet(
        "door",
        frames((0..16).map(|step| door(step * 2))).animation("open", 0..16, 0.075),
    );
    stage.add_sheet("warden", frames([0, 1].map(warden)).animation("idle", [0, 1], 0.4));
    stage.add_sheet("warden face", warden(0).sheet());
    stage.add_sheet("chest", frames([false, true].map(chest)).animation("open", [1], 0.4));
    stage.add_sheet("gauge", gauge().sheet());
    stage.add_sheet("needle", Paint::panel(5, 16, [0xffffff, 0xffffff, 0xc0c8e0]).sheet());

    stage.add_sound("click", blip(300.0));
    stage.add_sound("door", rumble(1.8));
    stage.add_sound("thud", thud());
    stage.add_sound("victory", chime("c5 e5 g5 c6 - - -"));
    let drips = tune(
        Wave::Sine,
        "a4 - e5 - c5 - b4 - a4 - f5 - e5 - - - d5 - a4 - b4 - c5 - b4 - g#4 - e4 - - -",
        0.3,
        0.16,
    );
    stage.add_sound(
        "cave",
        drips.with(tune(Wave::Triangle, "a2 - f2 - d2 - e2 -", 1.2, 0.2)).sound(),
    );
    let alarm = tune(Wave::Square, "a4 a4 c5 a4 d5 a4 d#5 e5 a4 a4 c5 a4 g5 e5 d#5 b4", 0.14, 0.16);
    stage.add_sound(
        "battle",
        alarm.with(tune(Wave::Triangle, "a2 a2 a2 c3 f2 f2 e2 e2", 0.28, 0.3)).sound(),
    );
}

pub fn spawn_props(stage: &Stage, world: &mut World) {
    let size = stage.map().expect("the stage is dressed").size();
    world.spawn((Position::default(), Sprite::new("ground").layer(-2)));
    for (x, y) in (0..size[1] as i32).flat_map(|y| (0..size[0] as i32).map(move |x| (x, y))) {
        let mut add =
            |sprite: Sprite| world.spawn((Position::new(x as f32 * 16.0, y as f32 * 16.0), sprite));
        match c(x, y) {
            't' => {
                add(Sprite::new("t").offset([-32.0, -34.0]).layer(1));
            }
            '*' => {
                add(Sprite::new("shine").offset([-16.0, -16.0]).layer(-1));
                add(Sprite::new("*"));
            }
            prop @ ('o' | 'm') => {
                add(Sprite::new(&prop.to_string()));
            }
            _ => {}
        }
    }
}
