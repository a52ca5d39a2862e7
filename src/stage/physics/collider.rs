//! What stops bodies: a box, or the shapes inside one.

use std::sync::Arc;

use hecs::{Entity, World};

use super::wall::{Owner, Wall};
use crate::stage::base::block::Block;
use crate::stage::values::shape::Shape;

/// The component of something that stops bodies, and carries those that stand on it. Where there is
/// no gravity, walkers go round it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Collider {
    /// Its corner, from the entity's position.
    pub offset: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
}

impl Collider {
    /// A box at this offset from the entity's position.
    pub fn new(offset: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self { offset: offset.into(), size: size.into() }
    }

    /// Makes an entity as solid as these shapes, which are measured from its position. It gets
    /// their bounding box as its `Collider`, for a game's own physics. With none, nothing changes.
    ///
    /// The shapes count while the entity has that very `Collider`. So a door opens by taking
    /// another, and closes by taking this one back.
    #[cfg(feature = "data")]
    pub(crate) fn set_shapes(entity: Entity, shapes: &[Shape]) {
        use crate::EntityExt;

        let Some(bounds) = shapes.iter().map(super::wall::bounds_of).reduce(|a, b| a.joined(&b))
        else {
            return;
        };
        let collider = Self::new(bounds.at, bounds.size);
        entity.set(collider);
        if matches!(shapes, [Shape::Rectangle { .. }]) {
            entity.remove::<Shapes>();
        } else {
            entity.set(Shapes { collider, shapes: shapes.into() });
        }
    }
}

/// The component that says what a [`Collider`] is the bounding box of.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shapes {
    collider: Collider,
    shapes: Arc<[Shape]>,
}

/// An entity's collider, as it stands in the world.
pub(crate) struct Obstacle {
    pub entity: Entity,
    pub bounds: Block,
    position: [f32; 2],
    /// With none, it fills its bounds.
    shapes: Option<Arc<[Shape]>>,
}

impl Obstacle {
    pub fn new(world: &World, entity: Entity, position: [f32; 2], collider: Collider) -> Self {
        let shapes = world.get::<&Shapes>(entity).ok().filter(|own| own.collider == collider);
        let bounds = Block { at: collider.offset, size: collider.size }.shifted(position);
        Self { entity, bounds, position, shapes: shapes.map(|own| Arc::clone(&own.shapes)) }
    }

    pub fn overlaps(&self, block: &Block) -> bool {
        self.bounds.touches(block) && self.walls(Owner::Map).any(|wall| wall.overlaps(block))
    }

    pub(super) fn position(&self) -> [f32; 2] {
        self.position
    }

    pub(super) fn walls(&self, owner: Owner) -> impl Iterator<Item = Wall<'_>> {
        let whole = self.shapes.is_none().then(|| Wall::of_block(self.bounds, owner));
        let shapes = self.shapes.iter().flat_map(|shapes| shapes.iter());
        shapes.map(move |shape| Wall::of_shape(shape, self.position, owner)).chain(whole)
    }
}
