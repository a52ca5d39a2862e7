//! Taking actors from one map to another.

use std::collections::BTreeSet;

use hecs::Entity;

use super::binding::has_position;
use super::ext::teleport;
use super::follow::{followers_of, note_warp};
use super::pilot::Pilot;
use crate::EntityExt;
use crate::internal::{begin_effect, is_running_within};
use crate::stage::base::warnings::{Need, warn_lacks, warn_once};
use crate::stage::components::cast::{Playable, with_default};
use crate::stage::components::on_map::OnMap;
use crate::stage::components::tracked::{Arrival, Tracked};
use crate::stage::physics::Body;
use crate::stage::screen::map::change_map;
use crate::stage::state::with_stage;
use crate::stage::values::tile_map::MapKey;

/// Brings a Tiled object to the map on screen, as a script other than its own pilot is about to
/// place or move it.
pub(crate) fn summon(actor: Entity) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    if actor.with(|on: &mut OnMap| on.comes_when_moved()) != Some(true) {
        return;
    }
    let pilot = actor.with(|pilot: &mut Pilot| pilot.script().cloned()).flatten();
    if pilot.is_some_and(|pilot| is_running_within(&pilot)) {
        return;
    }
    if let Some(current) = with_stage(|stage| stage.map_name().map(str::to_owned)) {
        actor.with(|on: &mut OnMap| on.move_to(&current));
    }
}

/// Puts an actor at a point of a map, at once. Whoever [follows](super::pilot::PilotExt::follow)
/// it comes along.
///
/// The map on screen changes only if the actor is [`Playable`]. Any other actor is from then on
/// [on that map](OnMap) alone. It does not enter a [`Trigger`](crate::stage::Trigger) that it lands
/// in, though it does exit those that it leaves. An unknown map warns once.
///
/// ```
/// use downstage::stage::{prelude::*, warp};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// Stage::of(&mut director).add_map("street", TileMap::new("tiles", 16, [9, 9]));
/// Stage::of(&mut director).add_map("bakery", TileMap::new("tiles", 16, [4, 4]));
/// let hero = world.spawn((Position::new(0.0, 0.0), Playable::new()));
/// director.run(&mut world, async move { warp(hero, "bakery", [32.0, 48.0]) }).unwrap();
/// assert_eq!(Stage::of(&mut director).map_name(), Some("bakery"));
/// ```
#[track_caller]
pub fn warp(actor: Entity, map: &str, at: impl Into<[f32; 2]>) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    if with_stage(|stage| stage.scenery.map_at(&MapKey::new(map)).is_none()) {
        return warn_once(format!("there is no map `{map}`"));
    }
    if !has_position(actor) {
        return warn_lacks(actor, "warp", Need::Position);
    }
    let at = at.into();
    let party = party_of(actor);
    let is_seen = party.iter().any(|member| member.with(|_: &mut Playable| ()).is_some());
    for member in party {
        let has_own_map = member.with(|on: &mut OnMap| on.move_to(map)).is_some();
        // One with no map of its own goes with the screen, which is right if the screen goes too.
        if !has_own_map && !is_seen {
            member.set(OnMap::new(map));
        }
        with_default(member, |_: &mut Tracked| ());
        teleport(member, at, Arrival::Warped);
        member.with(|body: &mut Body| body.velocity = [0.0; 2]);
        note_warp(member);
    }
    if is_seen {
        change_map(map);
    }
}

/// An actor, its followers, their followers and so on.
fn party_of(leader: Entity) -> Vec<Entity> {
    let mut party = vec![leader];
    let mut known = BTreeSet::from([leader]);
    let mut asked = 0;
    while let Some(member) = party.get(asked).copied() {
        party.extend(followers_of(member).into_iter().filter(|follower| known.insert(*follower)));
        asked += 1;
    }
    party
}
