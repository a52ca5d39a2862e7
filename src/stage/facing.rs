//! Which way an actor looks.

use std::fmt;

use hecs::{Component, Entity, World};

use super::state::Stage;
use crate::{Director, EntityExt};

/// One of four directions. It is also the component that says which way an actor looks, unless
/// facing is [bound](bind_facing) to another. An actor without one looks south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// One pixel that way.
    pub const fn step(self) -> [f32; 2] {
        match self {
            Self::North => [0.0, -1.0],
            Self::South => [0.0, 1.0],
            Self::East => [1.0, 0.0],
            Self::West => [-1.0, 0.0],
        }
    }

    /// The direction nearest to the way from one point to another, sideways in a tie.
    pub(super) fn between(from: [f32; 2], to: [f32; 2]) -> Option<Self> {
        let (x, y) = (to[0] - from[0], to[1] - from[1]);
        if x.abs() < y.abs() {
            Some(if y < 0.0 { Self::North } else { Self::South })
        } else {
            (x.abs() > 0.0).then_some(if x < 0.0 { Self::West } else { Self::East })
        }
    }
}

/// It displays as `north`, `south`, `east` or `west`.
impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["north", "south", "east", "west"][*self as usize])
    }
}

/// Has the stage use the game's own component in place of [`Facing`].
///
/// ```
/// use downstage::stage::{bind_facing, prelude::*};
///
/// struct Runner { leftwards: bool }
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// bind_facing(
///     &mut director,
///     |runner: &Runner| if runner.leftwards { Facing::West } else { Facing::East },
///     |runner, facing| runner.leftwards = facing == Facing::West,
/// );
/// let hero = world.spawn((Runner { leftwards: false },));
/// director.run(&mut world, async move { hero.face(Facing::West) }).unwrap();
/// assert!(world.get::<&Runner>(hero).unwrap().leftwards);
/// ```
pub fn bind_facing<C: Component>(
    director: &mut Director,
    get: impl Fn(&C) -> Facing + 'static,
    set: impl Fn(&mut C, Facing) + 'static,
) {
    Stage::of(director).bindings.facing = FacingField {
        read: Box::new(move |world, actor| Some(get(&*world.get::<&C>(actor).ok()?))),
        put: Box::new(move |actor, facing| _ = actor.with(|component| set(component, facing))),
    };
}

type Read = Box<dyn Fn(&World, Entity) -> Option<Facing>>;

pub(super) struct FacingField {
    pub read: Read,
    pub put: Box<dyn Fn(Entity, Facing)>,
}

impl Default for FacingField {
    fn default() -> Self {
        Self {
            read: Box::new(|world, actor| Some(*world.get::<&Facing>(actor).ok()?)),
            put: Box::new(EntityExt::set),
        }
    }
}
