//! Moving a box as far as it can go.

use hecs::Entity;

use crate::stage::values::tile_map::TileMap;

/// Boxes that overlap by less than this only touch.
const SKIN: f32 = 0.01;
/// A box that spans more tiles than this is tested against only so many on each axis.
const MAX_TILES: i32 = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub at: [f32; 2],
    pub size: [f32; 2],
}

impl Block {
    fn end(&self, axis: usize) -> f32 {
        self.at[axis] + self.size[axis]
    }

    fn overlaps_on(&self, other: &Self, axis: usize) -> bool {
        self.end(axis).min(other.end(axis)) - self.at[axis].max(other.at[axis]) > SKIN
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_on(other, 0) && self.overlaps_on(other, 1)
    }

    pub fn grown(&self, by: f32) -> Self {
        Self { at: self.at.map(|at| at - by), size: self.size.map(|side| side + 2.0 * by) }
    }

    pub fn holds_middle_of(&self, other: &Self) -> bool {
        (0..2).all(|i| (self.at[i]..self.end(i)).contains(&(other.at[i] + other.size[i] / 2.0)))
    }
}

/// A collider with its entity and that entity's position, or a tile.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub block: Block,
    pub owner: Option<(Entity, [f32; 2])>,
}

/// The solid tiles in a box. Unlike walkers, bodies may leave the map.
pub(super) fn tiles(map: &TileMap, within: Block) -> impl Iterator<Item = Wall> {
    let side = map.tile_size() as f32;
    let [columns, rows] = [0, 1].map(|i| {
        let [first, last] = [within.at[i], within.end(i)].map(|at| (at / side).floor() as i32);
        first..=last.min(first.saturating_add(MAX_TILES))
    });
    rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
        .filter(|[x, y]| map.get(*x, *y).is_some_and(|tile| tile.solid))
        .map(move |cell| Wall {
            block: Block { at: cell.map(|index| index as f32 * side), size: [side; 2] },
            owner: None,
        })
}

/// Moves along one axis, and gives the wall that stopped it. Walls that it is in already do not.
pub(super) fn slide<'w>(
    mover: &mut Block,
    axis: usize,
    by: f32,
    walls: impl IntoIterator<Item = &'w Wall>,
) -> Option<Wall> {
    let (mut goal, mut hit) = (mover.at[axis] + by, None);
    for wall in
        walls.into_iter().filter(|wall| by != 0.0 && mover.overlaps_on(&wall.block, 1 - axis))
    {
        let stop =
            if by > 0.0 { wall.block.at[axis] - mover.size[axis] } else { wall.block.end(axis) };
        if (stop - mover.at[axis]) * by.signum() >= -SKIN && (goal - stop) * by.signum() > 0.0 {
            goal = stop;
            hit = Some(*wall);
        }
    }
    mover.at[axis] = goal;
    hit
}

/// Takes the shortest way out of a wall that has moved into it, if that ends in no other.
pub(super) fn squeeze_out(mover: &mut Block, walls: &[Wall]) {
    let Some(Wall { block, .. }) = walls.iter().find(|wall| mover.overlaps(&wall.block)) else {
        return;
    };
    let ways = [0, 1].into_iter().flat_map(|axis| {
        [block.at[axis] - mover.size[axis], block.end(axis)].map(|to| {
            let mut moved = *mover;
            moved.at[axis] = to;
            ((to - mover.at[axis]).abs(), moved)
        })
    });
    let is_free = |(distance, moved): &(f32, Block)| {
        *distance <= mover.size[0].max(mover.size[1])
            && !walls.iter().any(|wall| moved.overlaps(&wall.block))
    };
    if let Some((_, moved)) = ways.filter(is_free).min_by(|a, b| a.0.total_cmp(&b.0)) {
        *mover = moved;
    }
}
