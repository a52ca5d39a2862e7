//! The game's components and rooms.

use downstage::stage::{Facing, Name, Playable};
use hecs::World;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};

pub const TILE: f32 = 16.0;

#[derive(Serialize, Deserialize)]
pub struct Body {
    pub at: Vec2,
    pub velocity: Vec2,
    /// Where it heads by itself, and how fast.
    pub goal: Option<(Vec2, f32)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Wick,
    Keeper,
    Cat,
    Lamp,
    Stairs,
}

#[derive(Serialize, Deserialize)]
pub struct Look {
    pub kind: Kind,
    #[serde(with = "SavedColor")]
    pub color: Color,
    pub facing: Facing,
    /// How far it is off the ground.
    pub lift: f32,
}

/// How brightly a lamp burns.
#[derive(Serialize, Deserialize)]
pub struct Flame(pub f32);

#[derive(Serialize, Deserialize)]
pub struct Wall(#[serde(with = "SavedRect")] pub Rect);

#[derive(Serialize, Deserialize)]
pub struct Floor(#[serde(with = "SavedColor")] pub Color);

// Macroquad's own types have no serde, so these two tell it their fields.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Color")]
struct SavedColor {
    r: f32,
    g: f32,
    b: f32,
    a: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rect")]
struct SavedRect {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

pub struct Room {
    pub name: &'static str,
    pub floor: Color,
    pub plan: &'static str,
}

pub static ROOMS: [Room; 2] = [
    Room {
        name: "yard",
        floor: Color::new(0.27, 0.40, 0.36, 1.0),
        plan: "\
####################
#..................#
#..........b.....>.#
#...##.............#
#...##......k......#
#w.................#
#..............##..#
#......c.......##..#
#..................#
#..................#
#..................#
####################",
    },
    Room {
        name: "cellar",
        floor: Color::new(0.33, 0.27, 0.34, 1.0),
        plan: "\
####################
#......#...........#
#.>w...#.....n.....#
#......#...........#
#..................#
#......#....##.....#
####.###....##..c..#
#........s.........#
#..................#
#..................#
#..................#
####################",
    },
];

/// Each letter of a plan that stands for somebody or something.
pub const CAST: [(char, &str, Kind, u32); 7] = [
    ('w', "Wick", Kind::Wick, 0xe8a040),
    ('k', "Keeper", Kind::Keeper, 0x8878d8),
    ('c', "Cat", Kind::Cat, 0xe0d8d0),
    ('b', "beacon", Kind::Lamp, 0x30283c),
    ('n', "north_lamp", Kind::Lamp, 0x30283c),
    ('s', "south_lamp", Kind::Lamp, 0x30283c),
    ('>', "stairs", Kind::Stairs, 0x888098),
];

pub fn build(room: &Room) -> World {
    let mut world = World::new();
    world.spawn((Floor(room.floor),));
    for (y, row) in room.plan.lines().enumerate() {
        for (x, c) in row.chars().enumerate() {
            let at = vec2(x as f32, y as f32) * TILE;
            if c == '#' {
                world.spawn((Wall(Rect::new(at.x, at.y, TILE, TILE)),));
            } else if let Some((_, name, kind, color)) =
                CAST.into_iter().find(|(own, ..)| *own == c)
            {
                let mut parts = hecs::EntityBuilder::new();
                parts.add(Name::new(name)).add(Body { at, velocity: Vec2::ZERO, goal: None });
                parts.add(Look {
                    kind,
                    color: Color::from_hex(color),
                    facing: Facing::South,
                    lift: 0.0,
                });
                match kind {
                    Kind::Wick => parts.add(Playable::new()).add(Flame(0.6)),
                    Kind::Lamp => parts.add(Flame(0.0)),
                    _ => &mut parts,
                };
                world.spawn(parts.build());
            }
        }
    }
    world
}
