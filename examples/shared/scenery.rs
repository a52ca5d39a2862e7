//! Countryside that several examples share.

use super::paint::{INK, Paint, Rgb, noise, scatter, shade};

pub const LEAVES: [Rgb; 4] = [0xa6dc5a, 0x62b446, 0x3a8a48, 0x256048];
pub const GRASS: [Rgb; 4] = [0xb4e266, 0x7cc84e, 0x5cac48, 0x469244];

pub fn sky(width: u32, height: u32, horizon: f32, ramp: &[Rgb]) -> Paint {
    let mut paint = Paint::new(width, height);
    paint.each(|x, y| Some(shade(ramp, y as f32 / horizon, x, y)));
    paint
}

pub fn cloud(paint: &mut Paint, x: i32, y: i32, size: i32, ramp: &[Rgb]) {
    for (dx, dy, radius) in [(-5, 2, 3), (6, 2, 3), (3, 0, 4), (-2, -1, 5), (0, 3, 3)] {
        let radius = radius * size / 4;
        paint.ball([x + dx * size / 3, y + dy * size / 4, radius * 3 / 2, radius], ramp);
    }
}

/// `x` and `y` are the foot of the trunk.
pub fn tree(paint: &mut Paint, x: i32, y: i32, size: i32, leaves: &[Rgb]) {
    let mut tree = Paint::new(size as u32 * 4, size as u32 * 4);
    let middle = size * 2;
    let girth = (size / 5).max(1);
    tree.rect([middle - girth, middle, girth * 2, middle], 0x7a4a34);
    tree.rect([middle, middle, girth, middle], 0x56342e);
    for (dx, dy, radius) in [(7, 2, 8), (-7, 2, 8), (0, 3, 8), (4, -5, 8), (-4, -6, 9)] {
        let radius = radius * size / 10;
        tree.ball([middle + dx * size / 10, middle + dy * size / 10 - 1, radius, radius], leaves);
    }
    paint.paste(x - middle, y - size * 4, &tree.outlined(0x1e4440));
}

/// `x` and `y` are its bottom-left corner.
pub fn cottage(paint: &mut Paint, x: i32, y: i32) {
    let rows = "
        ..................ss......
        ......rrrrrrrrrrrrsSr.....
        .....rrRrrrrRrrrrrsSrr....
        ....rrrrrRrrrrrRrrrrrrr...
        ...rrRrrrrrrRrrrrrrRrrrr..
        ..rrrrrrRrrrrrrrRrrrrrRrr.
        .RRRRRRRRRRRRRRRRRRRRRRRRR
        ...WWWWWWWWWWWWWWWWWWWWW..
        ...wwbbbbwwwwwwwwwbbbbww..
        ...wwbyybwwwbbbwwwbyybww..
        ...wwbyybwwbdddbwwbyybww..
        ...wwbbbbwwbdddbwwbbbbww..
        ...wwwwwwwwbddybwwwwwwww..
        ...sssssssSbdddbssssssSS..";
    let key = [
        ('r', 0xd8503c),
        ('R', 0x9c3038),
        ('w', 0xfcecc8),
        ('W', 0xc8a890),
        ('b', 0x56342e),
        ('d', 0x8c5a38),
        ('y', 0xffd860),
        ('s', 0xa09ca8),
        ('S', 0x6c6880),
    ];
    let mut house = Paint::new(28, 16);
    house.paste(1, 1, &Paint::from_rows(rows, &key));
    paint.paste(x, y - 16, &house.outlined(INK));
}

pub fn fence(paint: &mut Paint, from: i32, to: i32, y: i32) {
    for rail in [y - 6, y - 3] {
        paint.rect([from, rail, to - from, 1], 0x9c6c44);
    }
    for x in (from..=to).step_by(8) {
        paint.rect([x, y - 8, 1, 8], 0xd8a868);
        paint.rect([x + 1, y - 8, 1, 8], 0x7a4a34);
    }
}

/// Tufts and flowers, on what is painted already.
pub fn meadow(paint: &mut Paint, seed: i32, area: [i32; 4]) {
    for (x, y) in scatter(seed, area[2] * area[3] / 70, area) {
        if !paint.is_set(x, y) {
            continue;
        }
        if noise(x, y) < 0.75 {
            paint.line(&[(x - 1, y - 1), (x, y), (x + 1, y - 2)], LEAVES[2]);
        } else {
            paint.dot(x, y, LEAVES[2]);
            paint.rect([x, y - 2, 2, 2], [0xfff4e0, 0xffd040, 0xf878a0][(x + y) as usize % 3]);
        }
    }
}
