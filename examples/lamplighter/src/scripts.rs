//! Everything that the game asks of Downstage.

use std::error::Error;

use downstage::data::{Playbook, Source, Thing, Verbs, Word};
use downstage::leave_world;
use downstage::save::{Saves, saved_loop};
use downstage::stage::prelude::*;
use downstage::stage::{bind_color, bind_facing, bind_position, bind_walk};
use downstage::toolkit::{EntityToolsExt, RepeatExt};
use macroquad::math::Vec2;

use crate::world::{self, Body, CAST, Flame, Floor, Look, ROOMS, TILE, Wall};

/// Tells the stage about the game's components, physics and rooms. A new game and a load both begin
/// here.
pub fn set_up(book: &Playbook) -> Director {
    let mut director = Director::new();
    director.allow_saving(saves(book.clone()));
    bind_position(&mut director, |body: &mut Body| body.at.as_mut().each_mut());
    bind_color(&mut director, |Look { color, .. }| {
        [&mut color.r, &mut color.g, &mut color.b, &mut color.a]
    });
    bind_facing(&mut director, |look: &Look| look.facing, |look, facing| look.facing = facing);
    bind_walk(&mut director, walk);
    for room in &ROOMS {
        let tile = |c| if c == '#' { Tile::solid(0) } else { Tile::EMPTY };
        Stage::of(&mut director)
            .add_map(room.name, TileMap::from_text("", TILE as u32, room.plan, tile));
    }
    director
}

fn saves(book: Playbook) -> Saves {
    Saves::new("lamplighter", 1)
        .playbook(&book)
        .component::<Body>("body")
        .component::<Look>("look")
        .component::<Flame>("flame")
        .component::<Wall>("wall")
        .component::<Floor>("floor")
        .script("story", move |()| story(book.clone()).or_fail())
}

pub fn playbook() -> Result<Playbook, Box<dyn Error>> {
    let mut verbs = Verbs::new();
    verbs.add("kindle", kindle);
    verbs.add("enter", |room: Word| async move { enter(&room).await }.or_fail());
    let book = Playbook::new(verbs);
    for (_, name, ..) in CAST {
        book.declare(Thing::Actor, name);
    }
    book.declare(Thing::Variable, "lamps");
    for warning in book.load([Source::new("errand.scene", include_str!("../errand.scene"))])? {
        eprintln!("{warning}");
    }
    Ok(book)
}

async fn walk(who: Entity, to: [f32; 2], speed: f32) -> Outcome {
    let head_for = move |goal| who.with(|body: &mut Body| body.goal = goal);
    let _halt = defer(move || _ = head_for(None));
    head_for(Some((Vec2::from(to), speed)));
    who.until(|body: &Body| body.goal.is_none()).await
}

async fn kindle(lamp: Entity) {
    lamp.tween(|flame: &mut Flame| &mut flame.0).to(1.0).over(0.8).ease(Ease::OutBack).await;
    add_var("lamps", 1);
}

/// Each room is a world of its own.
async fn enter(name: &str) -> Result<(), String> {
    let room =
        ROOMS.iter().find(|room| room.name == name).ok_or(format!("there is no room `{name}`"))?;
    leave_world(|world| *world = world::build(room)).await;
    change_map(name);
    if let Some(cat) = actor("cat") {
        cat.attach(prowl(cat));
    }
    Ok(())
}

async fn hop(who: Entity) {
    let lift = who.tween(|look: &mut Look| &mut look.lift);
    lift.to(5.0).over(0.15).ease(Ease::OutQuad).yoyo().await;
}

async fn prowl(cat: Entity) {
    cat.set_speed(36.0);
    // Unlike a plain loop, this leaves its finished rounds out of a save.
    saved_loop((), async |()| {
        wait(random(0.5..2.0)).await;
        if cat.walk_to(tile(8 + random_below(11) as i32, 1 + random_below(7) as i32)).await
            == Outcome::Done
        {
            hop(cat).await;
        }
    })
    .await
}

async fn arrival(wick: Entity, keeper: Entity) {
    let _lock = lock_input();
    let _bars = letterbox();
    let _hold = wick.take_over();
    join((wick.walk_to(tile(8, 4)), keeper.fade(1.0).over(1.5))).await;
    keeper.face(wick);
    hop(keeper).await;
    keeper.say("A lamplighter, at last! Come here and press Enter. I have work for you.").await;
}

async fn story(book: Playbook) -> Result<(), String> {
    enter("yard").await?;
    let (wick, keeper) = actor("wick").zip(actor("keeper")).ok_or("the yard lacks its people")?;
    keeper.fade(0.0).await;
    arrival(wick, keeper).await;
    // The errand is a script of its own, since it outlives the yard and this trigger.
    let talk = move |_| spawn(book.script("errand"));
    keeper.attach(Trigger::around(keeper).on_talk(talk));
    Ok(())
}
