//! One scene with most things in it. The kept save is of this, so its scripts must never change.
//!
//! The fuzzer plays it too, so it must not panic in a game that has lost an entity or a resource.

use std::ops::ControlFlow;

use downstage::save::{Saves, saved, saved_loop, side_effect};
use downstage::toolkit::*;
use downstage::{At, Stopwatch, root_clock};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spot(pub [f32; 2]);

#[derive(Default, Serialize, Deserialize)]
pub struct Events(pub Vec<String>);

#[derive(Serialize, Deserialize)]
struct Tide(f32);

#[derive(Serialize, Deserialize)]
pub struct Bell(pub Signal<u32>);

fn log(what: impl std::fmt::Display) {
    side_effect(|| {
        let event = format!("{what}@{}", root_clock().now().as_secs_f64());
        try_with_resource(|Events(events)| events.push(event));
    });
}

fn spot(spot: &mut Spot) -> &mut [f32; 2] {
    &mut spot.0
}

fn new_entity() -> Entity {
    side_effect(|| with_world(|world| world.spawn((Spot::default(),))))
}

async fn turret(_: ()) {
    saved_loop(0_u32, async |shots| {
        *shots += 1;
        let (shot, bullet) = (*shots, new_entity());
        bullet.attach(async move {
            bullet.tween(spot).to([9.0, 0.0]).over(1.1).await;
            log(format!("hit {shot}"));
            bullet.despawn();
        });
        wait(0.4).await;
        if shot == 4 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
    .await;
}

async fn patrol(me: Entity) {
    let outcome = me.tween(spot).through([[4.0, 0.0], [4.0, 4.0]]).at_speed(8.0).await;
    log(format!("patrol {outcome:?}"));
}

async fn ambush(hero: Entity) {
    wait(0.25).await;
    let _hold = hero.take_over();
    let _guard = defer(|| log("handed back"));
    let stopwatch = Stopwatch::start();
    hero.tween(spot).punch([1.0, 1.0], 3).over(1.0).alongside((wait_frames(3),)).await;
    log(format!("ambush took {:?}", stopwatch.elapsed()));
}

async fn duels() {
    let tokens = Semaphore::new(1);
    let duel = async |number: u32| {
        let _token = tokens.acquire().await;
        wait(0.2).await;
        number
    };
    log(format!("duels {:?}", join((0..9).map(duel).collect::<Vec<_>>()).await.len()));
}

async fn collapse() {
    let graph = EventGraph::new();
    let rumble = || tween_resource(|tide: &mut Tide| &mut tide.0).by(2.0).over(1.5);
    graph.add("rumble", rumble).unwrap();
    graph
        .add("door", async || {
            log(format!("door {}", try_with_resource(|Tide(at)| *at).unwrap_or(0.0)))
        })
        .unwrap();
    graph.link("rumble", At::Start, 2.0, "door").start("rumble").unwrap();
    let queue = Queue::new();
    queue.push(wait(0.5)).push(graph).call(|| log("collapsed"));
    queue.await;
}

async fn story((hero, bell): (Entity, Signal<u32>)) {
    let mut listener = bell.listen();
    bell.emit(1);
    let slow = root_clock().child();
    slow.set_scale(0.5);
    let loot = spawn(async { wait(0.25).timeout(1.0).await.map(|()| "gold") }).on_clock(&slow);
    let sleeper = spawn(wait_until_time(1.6).finally(|| log("woke")));
    let stunned = sleeper.pause_guard();
    let ghost = new_entity();
    spawn(ghost.each_frame(|spot: &mut Spot, dt| spot.0[0] += dt));
    spawn(ghost.despawned().finally(|| log("ghost gone")));
    hero.attach(saved("patrol", hero));
    branch(ambush(hero));
    branch(duels());
    branch(collapse());
    until(|| ghost.get::<Spot>().is_some_and(|spot| spot.0[0] >= 1.5)).await;
    drop(stunned);
    ghost.despawn();
    log(format!("{:?}", (listener.next().await, listener.next().await, loot.await)));
    wait(1.25).await;
}

pub fn set_up() -> Director {
    let saves = Saves::new("rich scene", 1)
        .component::<Spot>("spot")
        .resource::<Events>("events")
        .resource::<Tide>("tide")
        .resource::<Bell>("bell")
        .script("story", story)
        .script("turret", turret)
        .script("patrol", patrol)
        .restarting_script("music", async |()| {
            log("music");
            wait(f32::INFINITY).await;
        });
    let mut director = Director::new();
    director.allow_saving(saves);
    director
}

/// A save after one second, with an emit that the host has just posted.
pub fn new_save() -> Vec<u8> {
    let (mut director, mut world, bell) = (set_up(), World::new(), Signal::saved());
    director.insert_resource(Events::default());
    director.insert_resource(Tide(0.0));
    director.insert_resource(Bell(bell.clone()));
    director.spawn(saved("story", (world.spawn((Spot::default(),)), bell.clone())));
    director.spawn(saved("turret", ()));
    director.spawn(saved("music", ()));
    for _ in 0..4 {
        director.tick(&mut world, 0.25);
    }
    bell.emit(2);
    director.save(&mut world).unwrap()
}

/// Gives a body the header that makes it pass for a save, as the first format has it.
pub fn with_header(body: &[u8]) -> Vec<u8> {
    let numbers = [1, body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [b"DSTGSV\r\n", numbers.as_flattened(), body].concat()
}
