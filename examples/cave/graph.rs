//! The same cutscene, as an event graph.

use std::rc::Rc;

use downstage::stage::prelude::*;
use downstage::{At, GraphError};

use crate::scene::{Cast, aftermath, monster_attacks, open_door, regroup, talk};

pub async fn cutscene(cast: Cast) {
    let _lock = lock_input();
    let _bars = letterbox();
    async { events(cast) }.or_fail().await.await;
}

fn events(cast: Cast) -> Result<EventGraph, GraphError> {
    let Cast { hero, mage, elder, door, .. } = cast;
    let graph = EventGraph::new();
    let camera = Rc::new(take_camera());
    let same_camera = Rc::clone(&camera);

    graph.add("click", async || drop(play_sound("click")))?;
    graph.add("startle", move || hero.emote('!'))?;
    graph.add("pan", move || camera.pan_to(door).over(1.5).ease(Ease::InOutSine))?;
    graph.add("door", move || open_door(cast))?;
    graph.add("party", move || async move { [mage, elder].map(ActorExt::show) })?;
    graph.add("return", move || same_camera.pan_back().over(1.5).ease(Ease::InOutSine))?;
    graph.add("talk", move || talk(cast))?;
    graph.add("monster", move || monster_attacks(cast))?;
    graph.add("battle", async || set_var("won", hand_over("battle").await))?;
    graph.add("aftermath", move || aftermath(cast, var("won").is_true()))?;
    graph.add("fade out", || fade_out(Color::BLACK).over(0.6))?;
    graph.add("regroup", move || async move { regroup(cast) })?;
    graph.add("fade in", || fade_in().over(0.6))?;

    graph
        .link("click", At::Start, 0.0, "startle")
        .link("startle", At::Finish, 0.0, "pan")
        .link("pan", At::Finish, 0.0, "door")
        .link("door", At::Finish, 0.0, "party")
        .link("door", At::Finish, 0.5, "return")
        .link("return", At::Finish, 0.0, "talk")
        .link("talk", At::Finish, 0.0, "monster")
        .link("monster", At::Finish, 0.0, "battle")
        .link("battle", At::Finish, 0.0, "aftermath")
        .link("aftermath", At::Finish, 0.0, "fade out")
        .link("fade out", At::Finish, 0.0, "regroup")
        .link("fade out", At::Finish, 0.0, "fade in");
    graph.start("click")?;
    Ok(graph)
}
