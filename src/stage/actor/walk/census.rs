//! A spatial index of the solid actors and colliders, so that a step does not cost a look at each.
//!
//! It only says who may be near. Whoever asks then reads the world, so an entry that is out of date
//! does no harm. A missing one would, so the index is built anew whenever it may lack something.

use std::collections::BTreeMap;
use std::time::Duration;

use hecs::{Entity, Or, World};

use crate::internal::{WorldEpoch, begin_effect};
use crate::stage::base::block::Block;
use crate::stage::base::box_grid::BoxGrid;
use crate::stage::components::cast::Solid;
use crate::stage::components::on_map::OnMap;
use crate::stage::components::walks::Walks;
use crate::stage::physics::collider::Collider;
use crate::stage::state::{Stage, with_stage};
use crate::stage::values::tile_map::MapKey;
use crate::{EntityExt, init_resource, root_clock, with_resource, with_world_stale};

/// An index of up to this many entities is built anew for every look.
const FEW: usize = 32;
/// A larger one is kept for this long, so it may learn this late of what the stage's verbs did not
/// do. It is script time, which the frame rate does not change.
const LIFETIME: Duration = Duration::from_millis(16);
/// The side of a bucket, in cells.
const BUCKET: f32 = 8.0;

type InTheWay = Or<&'static Solid, &'static Collider>;

/// A resource of the director.
#[derive(Default)]
pub(crate) struct Census {
    /// In which world it was taken and when, unless it is not to be kept.
    taken: Option<(WorldEpoch, Duration)>,
    /// By their own map, or `None` for those that are on every map.
    filed: BTreeMap<Option<MapKey>, BoxGrid<Entity>>,
    /// Holds every solid actor.
    bounds: Option<Block>,
    solids: usize,
    colliders: usize,
}

/// How many solid actors and colliders there are.
fn count(world: &mut World) -> (usize, usize) {
    let solids = world.query_mut::<&Solid>().into_iter().len();
    (solids, world.query_mut::<&Collider>().into_iter().len())
}

impl Census {
    /// Lends the index, brought up to date.
    pub(super) fn with<O>(stage: &Stage, access: impl FnOnce(&Self) -> O) -> O {
        init_resource(Self::default);
        with_resource(|census: &mut Self| {
            let counts = with_world_stale(count);
            if !census.is_fresh() || counts != (census.solids, census.colliders) {
                census.take(stage, counts);
            }
            access(census)
        })
    }

    fn is_fresh(&self) -> bool {
        self.taken.is_some_and(|(epoch, at)| {
            epoch == WorldEpoch::current() && root_clock().now().saturating_sub(at) < LIFETIME
        })
    }

    fn take(&mut self, stage: &Stage, (solids, colliders): (usize, usize)) {
        let is_kept = solids + colliders > FEW;
        let taken = is_kept.then(|| (WorldEpoch::current(), root_clock().now()));
        *self = Self { taken, solids, colliders, ..Self::default() };
        let mut all: Vec<_> = with_world_stale(|world| {
            world.query_mut::<Entity>().with::<InTheWay>().into_iter().collect()
        });
        all.sort_unstable();
        for entity in all {
            self.file(stage, entity);
        }
    }

    fn file(&mut self, stage: &Stage, entity: Entity) {
        let Some(at) = stage.bindings.position.get(entity) else {
            return;
        };
        with_world_stale(|world| {
            type Parts<'a> = (InTheWay, Option<&'a OnMap>, Option<&'a Walks>);
            let Ok((kind, on, walks)) = world.query_one_mut::<Parts<'_>>(entity) else {
                return;
            };
            let map = on.map(|on| on.key().clone());
            let size = stage.cell_size_on(map.as_ref().or(stage.scenery.current_key()));
            let actor = Block { at, size };
            let mut area = walks.map_or(actor, |walks| walks.reserved(actor));
            let (solid, collider) = kind.split();
            if solid.is_some() {
                self.bounds = Some(self.bounds.map_or(area, |bounds| bounds.joined(&area)));
            }
            if let Some(collider) = collider {
                area = area.joined(&Block { at: collider.offset, size: collider.size }.shifted(at));
            }
            let bucket = self.taken.map(|_| BUCKET * actor.longer_side());
            // The margin is for what moves while the index is kept.
            let area = area.grown(actor.longer_side() / 2.0);
            self.filed.entry(map).or_insert_with(|| BoxGrid::new(bucket)).insert(area, entity);
        });
    }

    /// The entities that may touch a box on a map. One may come more than once.
    pub(super) fn near(&self, map: Option<&MapKey>, block: Block) -> impl Iterator<Item = Entity> {
        let own = map.and_then(|map| self.filed.get(&Some(map.clone())));
        let grids = self.filed.get(&None).into_iter().chain(own);
        grids.flat_map(move |grid| grid.near(block)).copied()
    }

    pub(super) fn bounds_of_solids(&self) -> Option<Block> {
        self.bounds
    }

    pub(super) fn solids(&self) -> usize {
        self.solids
    }

    pub(super) fn has_colliders(&self) -> bool {
        self.colliders > 0
    }
}

/// Tells the index that an actor is somewhere new, or has reserved new ground.
pub(crate) fn refile(actor: Entity) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    init_resource(Census::default);
    with_stage(|stage| {
        with_resource(|census: &mut Census| {
            if census.is_fresh() {
                census.file(stage, actor);
            }
        });
    });
}

/// Makes an actor solid or not, without a new index for each of a crowd.
pub(crate) fn set_solid(actor: Entity, is_solid: bool) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    let is_now = || with_world_stale(|world| usize::from(world.satisfies::<&Solid>(actor)));
    let before = is_now();
    if is_solid {
        actor.set(Solid);
    } else {
        actor.remove::<Solid>();
    }
    refile(actor);
    let after = is_now();
    with_resource(|census: &mut Census| {
        census.solids = (census.solids + after).saturating_sub(before);
    });
}

/// Tells walkers that a script has placed an actor, or started it gliding.
pub(crate) fn note_move(actor: Entity) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    actor.with(|walks: &mut Walks| walks.moves += 1);
    refile(actor);
}
