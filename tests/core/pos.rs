//! A component to tween, and its lenses. The tests of the stage and of saves use it too.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pos {
    pub x: f32,
    pub y: f32,
}

pub fn x(pos: &mut Pos) -> &mut f32 {
    &mut pos.x
}

pub fn y(pos: &mut Pos) -> &mut f32 {
    &mut pos.y
}

pub fn xy(pos: &mut Pos) -> [&mut f32; 2] {
    [&mut pos.x, &mut pos.y]
}
