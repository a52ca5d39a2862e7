//! The actors that players steer, and where they come back to.

use hecs::{Entity, World};

use super::element::Origin;
use crate::data::runtime::reports::warn;
use crate::internal::{Loop, begin_effect, effect, forever};
use crate::stage::{
    ActorExt, Body, Collider, Effect, Facing, ForceField, Playable, Position, Sensor, Stage,
    Tracked, with_stage,
};
use crate::{EntityExt, wait, with_world};

/// How often falling players are looked at, in seconds.
const FALL_CHECK: f64 = 0.1;
/// How far below everything a player falls before it respawns, so that it is seen to go.
const FALL_MARGIN: f32 = 128.0;

/// Where a player comes back.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Home(pub [f32; 2]);

/// Gives the camera to an actor, unless it has something to follow.
pub(crate) fn offer_camera(actor: Entity) {
    // The actor may get its position later in its set-up, so this must not warn that it has none.
    with_stage(|stage| {
        if stage.camera_is_idle() {
            stage.camera_follow(actor);
        }
    });
}

/// The first player is steered by the first buttons, and any other by the second.
pub(crate) fn make_player(me: Entity, size: [f32; 2]) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    let mut body = Body::new(size);
    body.player =
        Some(with_world(|world| world.query_mut::<&Playable>().into_iter().len().min(1) as u8));
    me.set(body);
    me.set(Playable::new());
    if me.get::<Facing>().is_none() {
        me.set(Facing::South);
    }
    if let Some(at) = me.position() {
        me.set(Home(at));
    }
    Tracked::include(me);
    offer_camera(me);
}

pub(crate) fn respawn(player: Entity) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    if let Some(Home(at)) = player.get() {
        player.burst(Effect::new().area(0.0..16.0, 0.0..16.0).speed(20.0..70.0).life(0.3..0.6), 24);
        player.place(at);
        player.with(|body: &mut Body| body.velocity = [0.0; 2]);
    } else if player.exists() {
        warn(
            "an actor cannot respawn unless it is a world's `Player` or has touched a `Checkpoint`",
        );
    }
}

/// The lowest edge of any element, trigger or tile. `None` if there is nothing but bodies.
fn lowest_edge(stage: &Stage, world: &mut World) -> Option<f32> {
    type Parts<'a> =
        (&'a Position, Option<&'a Collider>, Option<&'a Sensor>, Option<&'a ForceField>);
    let elements = world.query_mut::<Parts<'_>>().with::<&Origin>().without::<&Body>();
    let elements = elements.into_iter().map(|(at, collider, sensor, field)| {
        let heights = [
            collider.map(|collider| collider.offset[1] + collider.size[1]),
            sensor.map(|sensor| sensor.size[1]),
            field.map(|field| field.size[1]),
        ];
        at.y + heights.into_iter().flatten().fold(0.0, f32::max)
    });
    let tiles = stage
        .map()
        .map(|map| (map.origin()[1] as f32 + map.size()[1] as f32) * map.tile_size() as f32);
    elements.chain(tiles).chain(stage.lowest_trigger_edge()).reduce(f32::max)
}

/// Respawns the players who have fallen below everything, for as long as it is awaited.
pub(super) async fn catch_falls() {
    let check = async |checks: &Loop| loop {
        checks.next(&mut ()).await;
        wait(FALL_CHECK).await;
        effect(respawn_the_fallen);
    };
    forever("falls", check).await;
}

fn respawn_the_fallen() {
    let lost = with_stage(|stage| {
        if stage.var("gravity").number() <= 0.0 {
            return Vec::new();
        }
        with_world(|world| {
            let players = world.query_mut::<(Entity, &Position, &Body, &Home)>().into_iter();
            let mut falling: Vec<_> = players
                .filter(|(_, at, body, Home(home))| body.velocity[1] > 0.0 && at.y > home[1])
                .map(|(player, at, ..)| (player, at.y))
                .collect();
            let floor = if falling.is_empty() { None } else { lowest_edge(stage, world) };
            falling.retain(|(_, y)| floor.is_some_and(|floor| *y > floor + FALL_MARGIN));
            falling.sort_by_key(|(player, _)| *player);
            falling
        })
    });
    for (player, _) in lost {
        respawn(player);
    }
}
