//! What the host does between ticks, and around a load.

use downstage::{Skipped, skipping};

use crate::rig::*;

#[test]
fn what_the_host_has_posted_is_carried_out_in_order() {
    scene(async |cast: Cast| {
        let _guard = guard("cancelled");
        spawn(async move { log(cast.bell.next().await) });
        forever().await;
    })
    .saves(|saves| saves.script("say", async |word: String| log_after(0.5, word).await))
    .at(1000, |game| {
        let Cast { hero, troll, bell, clock } = game.cast();
        let fast = clock.child();
        fast.set_scale(2.0);
        let say = |word: &str| saved("say", word.to_owned());
        game.director.spawn(say("spawned"));
        game.director.attach(hero, say("attached"));
        game.director.attach(troll, say("never"));
        game.world.despawn(troll).unwrap();
        game.director.spawn(say("fast")).on_clock(&fast);
        game.director.spawn(say("never")).cancel();
        game.director.spawn(say("never")).pause();
        bell.emit(1);
        game.main().cancel();
    })
    .gives("cancelled@1 1@1 fast@1.25 spawned@1.5 attached@1.5");
}

#[test]
fn a_script_that_the_host_has_just_cancelled_wakes_those_who_await_it() {
    scene(async |_| {
        let own = downstage::current_script();
        spawn(async { log(format!("{:?}", own.await)) });
        forever().await;
    })
    .at(1000, |game| game.main().cancel())
    .gives("Err(Cancelled)@1");
}

#[test]
fn a_scene_can_be_skipped_after_a_load_and_saved_after_a_skip() {
    scene(async |Cast { hero, .. }| {
        spawn(log_after(2.5, "later"));
        hero.tween(x).to(8.0).over(2.0).await;
        log(skipping());
    })
    .at(500, |game| {
        let main = game.main();
        assert_eq!(game.director.skip(&mut game.world, &main, |_, _| ()), Skipped::Ended);
    })
    .gives("true@2 later@2.5");
}

#[test]
fn a_loaded_script_keeps_its_name() {
    let mut game = Game::new(saves_with(|_| spawn(forever()).named("sentry")));
    game.tick(100);
    game.reload();
    let names: Vec<_> = game.director.inspect().iter().map(|it| it.name.to_string()).collect();
    assert_eq!(names, ["main", "sentry"]);
}

#[test]
fn a_load_in_a_new_thread_keeps_new_deadlines_behind_old_ones() {
    let saves = || {
        saves_with(async |_| {
            for _ in 0..50 {
                wait(0.01).await;
            }
            spawn(log_after(1.5, "old"));
            wait(1.0).await;
            log_after(0.5, "new").await;
        })
    };
    let mut game = Game::new(saves());
    game.tick(1000);
    let bytes = game.save();
    let play_on = move || {
        Game::load(&bytes, saves()).unwrap().0.tick(2000);
        events()
    };
    assert_eq!(std::thread::spawn(play_on).join().unwrap(), "old@2 new@2");
}

#[test]
fn a_resource_that_is_not_registered_comes_from_the_set_up() {
    let mut game = Game::new(saves_with(async |_| ()));
    game.director.insert_resource("old");
    let set_up = |saves: &Saves| {
        let mut director = Director::new();
        director.allow_saving(saves.clone());
        director.insert_resource("new");
        director.insert_resource(Score(9.0));
        director
    };
    let loaded = save::load(&game.save(), || set_up(&game.saves)).unwrap();
    assert_eq!(loaded.director.resource::<&str>(), Some(&"new"));
    assert_eq!(loaded.director.resource::<Score>().unwrap().0, 0.0);
}
