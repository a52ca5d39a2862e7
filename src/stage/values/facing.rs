//! Which way an actor looks.

use std::fmt;

/// One of four directions. It is also the component that says which way an actor looks, unless
/// facing is [bound](crate::stage::bind_facing) to another. An actor without one looks south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Facing {
    /// Up.
    North,
    /// Down.
    #[default]
    South,
    /// Right.
    East,
    /// Left.
    West,
}

impl Facing {
    /// One pixel that way, with y down.
    pub const fn step(self) -> [f32; 2] {
        match self {
            Self::North => [0.0, -1.0],
            Self::South => [0.0, 1.0],
            Self::East => [1.0, 0.0],
            Self::West => [-1.0, 0.0],
        }
    }

    /// The direction nearest to the way from one point to another, sideways in a tie.
    fn between(from: [f32; 2], to: [f32; 2]) -> Option<Self> {
        let (x, y) = (to[0] - from[0], to[1] - from[1]);
        if x.abs() < y.abs() {
            Some(if y < 0.0 { Self::North } else { Self::South })
        } else {
            (x.abs() > 0.0).then_some(if x < 0.0 { Self::West } else { Self::East })
        }
    }
}

/// Which way a game's y points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum YAxis {
    #[default]
    Down,
    Up,
}

impl YAxis {
    /// What y gains on a step down the screen.
    pub fn down(self) -> f32 {
        if self == Self::Down { 1.0 } else { -1.0 }
    }

    /// Turns a vector with y down into the game's, or back.
    pub fn flip(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x, y * self.down()]
    }

    /// The direction from one of the game's points to another.
    pub fn facing(self, from: [f32; 2], to: [f32; 2]) -> Option<Facing> {
        Facing::between(self.flip(from), self.flip(to))
    }
}

/// It displays as `north`, `south`, `east` or `west`.
impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["north", "south", "east", "west"][*self as usize])
    }
}
