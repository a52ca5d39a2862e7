//! A lake at night, and one firefly.

use std::sync::LazyLock;

use downstage::stage::prelude::*;

use crate::scene::SIZE;
use crate::shared::paint::{Paint, lit, noise, scatter};
use crate::shared::scenery::sky;

const WORD: &str = "
    ####...###..#...#.#...#..####.#####..###...####.#####
    #...#.#...#.#...#.##..#.#.......#...#...#.#.....#....
    #...#.#...#.#...#.##..#.#.......#...#...#.#.....#....
    #...#.#...#.#.#.#.#.#.#..###....#...#####.#..##.####.
    #...#.#...#.#.#.#.#..##.....#...#...#...#.#...#.#....
    #...#.#...#.##.##.#..##.....#...#...#...#.#...#.#....
    ####...###..#...#.#...#.####....#...#...#..###..#####";

/// The column and row of each block of the word.
pub static LETTERS: LazyLock<Vec<[f32; 2]>> = LazyLock::new(|| {
    let rows = WORD.split_whitespace().enumerate();
    rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| [x as f32, y as f32]))
        .collect()
});

fn lake() -> Paint {
    let [width, height] = SIZE.map(u32::cast_signed);
    let shore = height - 66;
    let mut paint = sky(
        SIZE[0],
        SIZE[1],
        shore as f32,
        &[0x070818, 0x0a0c22, 0x0e122e, 0x14183c, 0x1e204c, 0x2c2858],
    );
    for (x, y) in scatter(7, 160, [0, 0, width, shore - 60]) {
        paint.dot(x, y, lit(0x9098c8, 0.3 + 0.6 * noise(x, y)));
    }
    paint.hill(shore - 38, 9.0, 2.0, 60.0, &[0x1a1c40, 0x161838]);
    for (x, foot) in scatter(4, 130, [0, shore - 4, width, 4]) {
        let tall = 12 + (noise(x, 1) * 22.0) as i32;
        paint.within([x - 9, foot - tall, 19, tall + 4], |column, y| {
            let down = y - foot + tall;
            ((column - x).abs() <= down / 5 + down % 5 / 2).then_some(0x0a0e20)
        });
    }
    let above = paint.clone();
    paint.within([0, shore, width, height - shore], |x, y| {
        let ripple = (noise(0, y) * 7.0) as i32 - 3;
        let [r, g, b, _] =
            above.0.pixel((x + ripple).clamp(0, width - 1) as u32, (2 * shore - y - 1) as u32);
        Some(lit(u32::from_be_bytes([0, r, g, b]), 0.7 + 0.25 * noise(x / 24, y)))
    });
    paint
}

pub fn dress(stage: &mut Stage) {
    let mut firefly = Paint::new(3, 3);
    for (index, alpha) in (0..).zip([20, 70, 20, 70, 240, 70, 20, 70, 20]) {
        firefly.put(index % 3, index / 3, [255, 255, 255, alpha]);
    }
    stage.add_sheet("firefly", firefly.sheet());
    stage.add_sheet("lake", lake().sheet());
    stage.set_background("lake");
}
