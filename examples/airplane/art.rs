//! The storm, the plane and the hay, at half the frame's size.

use downstage::stage::prelude::*;

use crate::shared::paint::{INK, Paint, Rgb, frames, noise, scatter};
use crate::shared::scenery::{cloud, cottage, fence, meadow, sky, tree};

const HAY: [Rgb; 4] = [0xf8e080, 0xe0b850, 0xb88c3c, 0x8a6434];
const WET_LEAVES: [Rgb; 4] = [0x6ca860, 0x488858, 0x306850, 0x204c48];

pub fn add_sheets(stage: &mut Stage) {
    stage.add_sheet("land", land().sheet());
    stage.add_sheet("hay", hay().sheet());
    stage.add_sheet("bolt", frames((0..3).map(bolt)).animation("strike", [1, 2, 1, 2, 2, 0], 0.08));
    let plane = frames((0..5).map(plane)).animation("idle", [0, 1], 0.04);
    stage
        .add_sheet("plane", plane.animation("struck", [2, 3], 0.08).animation("wrecked", [4], 0.5));
}

pub fn smoke() -> Effect {
    let from_wing =
        Effect::new().area(44.0..56.0, 4.0..10.0).direction(225.0..265.0).speed(25.0..55.0);
    from_wing
        .gravity([-14.0, -8.0])
        .life(1.2..2.0)
        .size(8.0, 30.0)
        .color(Color::hex(0x201c28), Color::hex(0xb0b0c0).alpha(0.0))
        .layer(1)
}

pub fn straw() -> Effect {
    let thrown =
        Effect::new().area(20.0..130.0, 4.0..20.0).direction(205.0..335.0).speed(60.0..200.0);
    thrown
        .gravity([0.0, 320.0])
        .life(0.6..1.1)
        .size(4.0, 4.0)
        .color(Color::hex(HAY[0]), Color::hex(HAY[2]))
        .layer(3)
}

pub fn rain() -> Effect {
    let wet = Color::hex(0xc0d8f8).alpha(0.7);
    let falling =
        Effect::new().area(0.0..620.0, 0.0..40.0).direction(104.0..106.0).speed(340.0..440.0);
    falling.life(0.7..1.0).size(2.0, 2.0).color(wet, wet).layer(4)
}

fn land() -> Paint {
    let mut land =
        sky(256, 192, 140.0, &[0x343858, 0x444c70, 0x586488, 0x74809c, 0x9ca0a8, 0xd0c0a0]);
    for (x, y, size) in [(30, 78, 5), (206, 66, 7), (160, 96, 4)] {
        cloud(&mut land, x, y, size, &[0x98a0b8, 0x8088a4, 0x68708c]);
    }
    for (row, ramp) in
        [[0x687090, 0x545a7c, 0x40446a], [0x4c5074, 0x383a5c, 0x282844]].iter().enumerate()
    {
        for x in (row as i32 * 20..290).step_by(41) {
            cloud(&mut land, x, 11 - row as i32 * 12 + (noise(x, 3) * 6.0) as i32, 10, ramp);
        }
    }
    land.hill(122, 6.0, 2.0, 20.0, &[0x688890, 0x547484]);
    land.hill(136, 4.0, 5.0, 18.0, &[0x609468, 0x4c8060]);
    cottage(&mut land, 196, 146);
    for (x, y, size) in [(186, 146, 6), (234, 148, 8), (62, 142, 5), (73, 143, 4)] {
        tree(&mut land, x, y, size, &WET_LEAVES);
    }
    land.hill(151, 2.0, 0.0, 44.0, &[0x8cb058, 0x6c9c50, 0x54884c, 0x407048]);
    meadow(&mut land, 5, [0, 158, 256, 34]);
    fence(&mut land, 176, 256, 168);
    fence(&mut land, 0, 64, 180);
    tree(&mut land, 22, 166, 14, &WET_LEAVES);
    land
}

fn hay() -> Paint {
    let mut hay = Paint::new(76, 28);
    for heap in [[38, 19, 26, 16], [17, 23, 15, 12], [59, 23, 15, 13]] {
        hay.ball(heap, &HAY);
    }
    for (x, y) in scatter(3, 90, [3, 4, 70, 24]) {
        if hay.is_set(x, y) {
            hay.line(&[(x, y), (x + (x - 38) / 14, y + 2)], HAY[(noise(x, y) * 4.0) as usize]);
        }
    }
    hay.outlined(0x584030)
}

/// Frame 0 is clear. Frame 1 lights up the whole sky.
fn bolt(frame: i32) -> Paint {
    let mut bolt = Paint::new(256, 192);
    if frame == 0 {
        return bolt;
    }
    let sway = frame * 3;
    let path = [
        (168, 0),
        (158 - sway, 9),
        (162, 11),
        (143 + sway, 19),
        (144, 15),
        (132, 22),
        (135, 24),
        (125, 29),
    ];
    for dx in 0..2 {
        bolt.line(&path.map(|(x, y)| (x + dx, y)), 0xffffff);
    }
    bolt.line(&[path[2], (172, 22), (168 + sway, 28), (180, 44)], 0xffffff);
    bolt.line(&[path[4], (128, 10 + frame), (121, 15), (108, 13)], 0xffffff);
    let mut sky = Paint::new(256, 192);
    sky.0.pixels_mut().fill([230, 236, 255, if frame == 1 { 110 } else { 30 }]);
    sky.paste(0, 0, &bolt.outlined(0xffe860));
    sky
}

/// Frames 0 and 1 turn the propeller, 2 and 3 are struck, and 4 is sooty.
fn plane(frame: usize) -> Paint {
    let rows = "
        ................................................
        ................................................
        ...................lllllllllllllllll............
        ..................yyyyyyyyyyyyyyyyyyy...........
        ..................YYYYYYYYYYYYYYYYYYY...........
        ..lll...........hhh....b.......b................
        .lrrrr.........hhhhh...b......bb................
        .rwwrrr........hhgGgg..b.....b.b................
        .rwwrrr....ss..hhffff..b....b..b................
        .rrrrrrr..s..sssffff.G.b...b...b................
        .rrrrrrrr......sssss.GGb..b....b....mmmm........
        .rrrrrrrrllllllbbbbbbbllllllllllllllmMmmm.......
        ..rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrmMmmmy......
        yyyyyyyyyrrrrwwwrrrrrrrrrrrrrrrrrrrrmMmmmyy.....
        .YYYYYYYrrrrwwRwwrrrrrrrrrrrrrrrrrrrmMmmmYY.....
        ....RRRRRRRrrwwwrrrrrrrrrrrrrrrrrrrrMMMMMY......
        .....b..RRRRRRRRRRRRlllllllllllllRRRMMMMM.......
        ....kk......RRRRRRRyyyyyyyyyyyyyyyRRMMMM........
        ...................YYYYYYYYYYYYYYY..............
        ............................b..b................
        ............................kkkk................
        ...........................kkmmkk...............
        ...........................kkmmkk...............
        ............................kkkk................";
    let key = [
        ('r', 0xe04038),
        ('R', 0x9c2838),
        ('l', 0xffa078),
        ('y', 0xf8d050),
        ('Y', 0xc08830),
        ('w', 0xfff8e8),
        ('b', 0x684030),
        ('h', 0x8c5a38),
        ('g', 0x404860),
        ('G', 0xa0e0f8),
        ('f', 0xf8c098),
        ('s', 0xffffff),
        ('m', 0xc0c4d4),
        ('M', 0x787c94),
        ('k', 0x38344c),
    ];
    let key = key.map(|(c, rgb): (char, Rgb)| match frame {
        2 => (c, 0xffffff),
        3 => (c, INK),
        4 => (c, rgb - (rgb >> 2 & 0x3f3f3f)),
        _ => (c, rgb),
    });
    let mut plane = Paint::new(50, 26);
    plane.paste(1, 0, &Paint::from_rows(rows, &key));
    let mut plane = plane.outlined(if frame == 3 { 0xffe860 } else { INK });
    match frame {
        1 => plane.rect([45, 10, 1, 8], 0xd8dcec),
        4 => plane.line(&[(48, 7), (45, 10), (45, 17), (47, 19)], 0x787c94),
        _ => plane.rect([45, 4, 1, 20], 0xd8dcec),
    }
    plane
}
