//! The verbs that take an actor.

use std::time::Duration;

use hecs::Entity;

use crate::data::runtime::reports::warn;
use crate::data::text::word::Word;
use crate::data::verbs::Verbs;
use crate::data::verbs::argument::{
    AnimationName, ArtName, Caller, GivenItem, HudName, ItemName, SpawnsActor,
};
use crate::data::verbs::deferred::Variable;
use crate::data::world::place::Marker;
use crate::internal::WeakEntity;
use crate::stage::text::shown::ShownText;
use crate::stage::{
    ActorExt, Color, Effect, Facing, PilotExt, Position, Say, Sprite, cell_size_for, remove_hud,
    set_hud_visible, set_shown_text, summon, tile, with_stage,
};
use crate::{Ease, EntityExt, Outcome, with_world_stale};

const JUMP: (f32, Duration) = (8.0, Duration::from_millis(400));

/// From tiles, which may have fractions, to pixels.
pub(crate) fn tiles(at: [f32; 2]) -> [f32; 2] {
    let size = tile(1, 1);
    [0, 1].map(|i| at[i] * size[i])
}

/// Like [`tiles`], on the map where a verb will move an actor.
pub(crate) fn tiles_for(actor: Entity, at: [f32; 2]) -> [f32; 2] {
    summon(actor);
    let size = cell_size_for(actor);
    [0, 1].map(|i| at[i] * size[i])
}

/// Warns that a verb could not do its job, unless the actor is gone, which has had its warning.
pub(crate) fn warn_unless(is_done: bool, actor: Entity, message: &str) {
    if !is_done && actor.exists() {
        warn(message);
    }
}

/// Puts an actor somewhere, and brings it on first if it is not there.
fn put(
    Caller(caller): Caller,
    name: &str,
    at: impl FnOnce(Entity) -> Option<[f32; 2]>,
) -> Option<Entity> {
    let actor = caller.library.find_or_spawn(name, &caller.name_cache)?;
    if actor.position().is_none() {
        actor.set(Position::default());
    }
    if let Some(at) = at(actor) {
        actor.place(at);
    }
    Some(actor)
}

async fn walk_up_to(who: Entity, other: Entity) -> Outcome {
    let is_marker = other.with(|_: &mut Marker| ()).is_some();
    summon(who);
    let is_open = |at: &[f32; 2]| {
        let size = cell_size_for(who);
        let [x, y] = [0, 1].map(|i| (at[i] / size[i]).round() as i32);
        with_stage(|stage| {
            let key = with_world_stale(|world| stage.whereabouts(world, who));
            let map = key.and_then(|key| stage.scenery.map_at(&key));
            map.is_none_or(|map| map.is_walkable([x, y]))
        })
    };
    match other.position().filter(|at| is_marker && is_open(at)) {
        Some(at) => who.walk_to(at).await,
        None => who.walk_to(other).await,
    }
}

fn sparks(color: Option<Color>) -> Effect {
    let [side, _] = tile(1, 0);
    let color = color.unwrap_or(Color::hex(0xffe060));
    let middle = 0.25 * side..0.75 * side;
    Effect::new()
        .area(middle.clone(), middle)
        .speed(side..2.5 * side)
        .life(0.4..0.8)
        .color(color, color.alpha(0.2))
}

pub(crate) fn add(verbs: &mut Verbs) {
    add_coming_and_going(verbs);
    add_motion(verbs);
    add_looks(verbs);

    verbs
        .add("talk", |Caller(caller): Caller, who: Entity, text: ShownText| {
            caller.begin_scene();
            Say::new(Some(who), text)
        })
        .help("Says a line, and waits until it is dismissed.");
    verbs
        .add("give", |who: Entity, item: GivenItem, count: Option<u32>| {
            who.give(&item, count.unwrap_or(1))
        })
        .doc("ACTOR ITEM [COUNT]", "Gives it one or more of an item.");
    verbs
        .add("take", |who: Entity, item: ItemName, count: Option<u32>| {
            who.take(&item, count.unwrap_or(1).min(who.count(&item)))
        })
        .doc("ACTOR ITEM [COUNT]", "Takes one or more of an item, as far as it has them.");
    verbs
        .add("count", |variable: Variable, who: Entity, item: ItemName| {
            variable.set(who.count(&item))
        })
        .doc("VARIABLE ACTOR ITEM", "Sets a variable to how many of an item it has.");
    verbs
        .add("takeover", |Caller(caller): Caller, who: Entity| {
            let hold = who.take_over();
            caller.holds.borrow_mut().actors.insert(WeakEntity::new(who), hold);
        })
        .help("Pauses its pilot and its own motion, until `handback` or the script's end.");
    verbs
        .add("handback", |Caller(caller): Caller, who: Entity| {
            let hold = caller.holds.borrow_mut().actors.remove(&WeakEntity::new(who));
            warn_unless(
                hold.is_some(),
                who,
                "`handback` needs a `takeover` of that actor in this script",
            );
        })
        .help("Undoes this script's `takeover`.");
}

fn add_coming_and_going(verbs: &mut Verbs) {
    verbs
        .add("moveto", |caller: Caller, name: SpawnsActor, at: [f32; 2]| {
            put(caller, &name, |who| Some(tiles_for(who, at)))
        })
        .help("Puts it on that tile at once.");
    verbs
        .add("setposition", |caller: Caller, name: SpawnsActor, at: [f32; 2]| {
            put(caller, &name, |_| Some(at))
        })
        .help("Puts it at that pixel at once.");
    verbs
        .add("spawn", |caller: Caller, name: SpawnsActor, at: Option<[f32; 2]>| {
            put(caller, &name, |who| Some(tiles_for(who, at?))).map(ActorExt::show)
        })
        .help("Brings it on, at that tile, and shows it.")
        .or(|caller: Caller, name: SpawnsActor, beside: Entity| {
            let at = beside.position();
            warn_unless(
                at.is_some(),
                beside,
                "`spawn` needs the other actor to have a position; place it first",
            );
            put(caller, &name, |_| at).map(ActorExt::show)
        })
        .doc("ACTOR OTHER", "Brings it on where the other is.");
    verbs
        .add("remove", Entity::despawn)
        .help("Takes it off the stage, and ends its pilot.")
        .or(|name: HudName| remove_hud(&name))
        .doc("HUD", "Takes the hud off the screen.");
    verbs
        .add("show", Entity::show)
        .help("Makes it visible.")
        .or(|name: HudName| set_hud_visible(&name, true))
        .doc("HUD", "Makes the hud visible.");
    verbs
        .add("hide", Entity::hide)
        .help("Makes it invisible.")
        .or(|name: HudName| set_hud_visible(&name, false))
        .doc("HUD", "Makes the hud invisible.");
    verbs
        .add("solid", |who: Entity, solid: Option<bool>| who.set_solid(solid.unwrap_or(true)))
        .help("Says whether others walk round it.");
}

fn add_motion(verbs: &mut Verbs) {
    verbs
        .add("walkto", |who: Entity, to: [f32; 2]| who.walk_to(tiles_for(who, to)))
        .help("Walks to that tile, round what is in the way.")
        .or(walk_up_to)
        .doc("ACTOR OTHER", "Walks up to the other, or onto it if it is only a marker.");
    verbs
        .add("walkpath", |who: Entity, points: Vec<[f32; 2]>| {
            who.walk_path(points.into_iter().map(move |point| tiles_for(who, point)))
        })
        .help("Walks straight from tile to tile.");
    verbs
        .add("chase", |who: Entity, other: Entity| who.chase(other))
        .doc("ACTOR OTHER", "Walks after the other until it is on the same tile.");
    verbs.add("follow", |who: Entity, other: Entity| who.follow(other)).doc(
        "ACTOR OTHER",
        "Keeps beside the other forever; use it with `meanwhile` or in a pilot.",
    );
    verbs
        .add("face", |who: Entity, way: Facing| who.face(way))
        .help("Turns that way.")
        .or(|who: Entity, other: Entity| who.face(other))
        .doc("ACTOR OTHER", "Turns towards the other.");
    verbs
        .add("slide", |who: Entity, to: [f32; 2], time: Duration, ease: Option<Ease>| {
            who.move_to(to).over(time).ease(ease.unwrap_or(Ease::Linear))
        })
        .help("Glides to that pixel.");
    verbs
        .add("jump", |who: Entity, height: Option<f32>, time: Option<Duration>| {
            who.jump(height.unwrap_or(JUMP.0), time.unwrap_or(JUMP.1))
        })
        .doc("ACTOR [HEIGHT] [TIME]", "Jumps on the spot: 8 pixels in 0.4 s by default.");
    verbs
        .add("jumpto", |who: Entity, to: [f32; 2], height: Option<f32>, time: Option<Duration>| {
            who.jump_to(tiles_for(who, to), height.unwrap_or(JUMP.0), time.unwrap_or(JUMP.1))
        })
        .doc("ACTOR X Y [HEIGHT] [TIME]", "Jumps to that tile.");
}

fn add_looks(verbs: &mut Verbs) {
    verbs
        .add("fade", |who: Entity, alpha: f32, time: Option<Duration>| {
            who.fade(alpha).over(time.unwrap_or_default())
        })
        .doc("ACTOR ALPHA [TIME]", "Changes how solid it looks, from 0 to 1.");
    verbs
        .add("tint", |who: Entity, color: Color, time: Option<Duration>| {
            who.tint(color).over(time.unwrap_or_default())
        })
        .help("Colours it; `white` is as it was drawn.");
    verbs
        .add("emote", |who: Entity, symbol: Word| who.emote(symbol.to_string()))
        .doc("ACTOR SYMBOL", "Shows a symbol such as `!` or `?` over its head for a second.");
    verbs
        .add("animate", |who: Entity, name: AnimationName, looping: Option<bool>| {
            if looping == Some(true) { who.animate(&name).looping() } else { who.animate(&name) }
        })
        .doc("ACTOR ANIMATION [LOOP]", "Plays an animation once, or forever if LOOP is `true`.");
    verbs
        .add("image", |who: Entity, art: ArtName| who.set_image(&art))
        .doc("ACTOR ART", "Changes its picture.");
    verbs
        .add("portrait", |who: Entity, art: ArtName| {
            let done = who.with(|sprite: &mut Sprite| sprite.portrait = Some((*art).into()));
            warn_unless(done.is_some(), who, "`portrait` needs a `Sprite`; add one to the actor");
        })
        .doc("ACTOR ART", "Changes the picture beside its dialogue.");
    verbs.add("settext", set_shown_text).help("Writes on it.");
    verbs
        .add("burst", |who: Entity, count: Option<u32>, color: Option<Color>| {
            who.burst(sparks(color), count.unwrap_or(20) as usize)
        })
        .help("Throws out sparks: 20 by default.");
    verbs
        .add("sparkle", |who: Entity, color: Option<Color>| who.emit(sparks(color), 20.0))
        .help("Gives off sparks forever; use it with `meanwhile` or in a pilot.");
}
