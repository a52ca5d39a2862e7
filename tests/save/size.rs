//! A save stays small however long the game is, or else there is a warning.

use downstage::{At, current_script};

use crate::rig::*;

/// The save after an hour must be about as large as the one after a minute.
#[track_caller]
fn assert_bounded(saves: Saves) {
    let mut game = Game::new(saves);
    let mut size_after = |secs| {
        for _ in 0..secs / 10 {
            game.main().resume();
            game.tick(10_000);
        }
        assert_eq!(game.reports(), [""; 0]);
        game.save().len()
    };
    let (early, late) = (size_after(60), size_after(3540));
    assert!(late < early * 3 / 2, "it has grown from {early} bytes to {late}");
}

#[test]
fn a_saved_loop_stays_small_with_its_bullets_guards_and_clocks() {
    assert_bounded(saves_with(async |Cast { hero, clock, .. }| {
        saved_loop((), async |()| {
            let bullet = side_effect(|| with_world(|world| world.spawn((Pos::default(),))));
            let flight = bullet.tween(x).to(9.0).over(7.0).finally(move || bullet.despawn());
            bullet.attach(flight).on_clock(&clock.child());
            let _hold = hero.take_over();
            Signal::<()>::saved().next().timeout(2.0).await;
        })
        .await
    }));
}

#[test]
fn a_long_until_stays_small() {
    assert_bounded(saves_with(|cast| until(move || x_of(cast.hero) > 1.0)));
}

#[test]
fn a_loop_that_pauses_itself_stays_small() {
    assert_bounded(saves_with(|_| saved_loop((), async |()| current_script().pause())));
}

#[test]
fn a_script_that_respawns_itself_by_name_stays_small() {
    assert_bounded(saves_with(async |cast| {
        wait(2.0).await;
        spawn(saved("main", cast));
    }));
}

#[test]
fn a_graph_that_loops_stays_small() {
    assert_bounded(saves_with(async |_| {
        let graph = EventGraph::new();
        graph.add("drip", || wait(1.0)).unwrap();
        graph.link("drip", At::Finish, 1.0, "drip").start("drip").unwrap();
        graph.serve().await;
    }));
}

#[test]
fn a_plain_loop_warns_once_past_64_kib_and_still_loads() {
    const LINE: u32 = line!() + 3;
    let mut game = Game::new(saves_with(async |Cast { hero, .. }| {
        loop {
            join((async { hero.with(|pos: &mut Pos| pos.x += 1.0) }, wait(0.01))).await;
        }
    }));
    game.tick(5000);
    assert_eq!(game.reports(), [""; 0]);
    game.tick(15_000);
    let reports = game.director.reports();
    let [warning] = &reports[..] else { panic!("{reports:#?}") };
    assert!(warning.message.contains("64 KiB") && warning.message.contains("`saved_loop`"));
    assert_eq!((&*warning.name, &*warning.file, warning.line), ("main", file!(), LINE));
    game.reload();
    game.tick(1000);
    assert_eq!(game.reports(), [""; 0]);
    assert_eq!(game.world.get::<&Pos>(game.cast().hero).unwrap().x, 2101.0);
}

#[test]
fn a_script_that_respawns_itself_with_no_name_warns_once_and_still_loads() {
    fn relay(hero: Entity) -> std::pin::Pin<Box<dyn Future<Output = ()>>> {
        Box::pin(async move {
            wait(0.01).await;
            hero.with(|pos: &mut Pos| pos.x += 1.0);
            spawn(relay(hero));
        })
    }

    let mut game = Game::new(saves_with(|cast| relay(cast.hero)));
    game.tick(20_000);
    let reports = game.reports();
    assert!(reports.len() == 1 && reports[0].contains("64 KiB"), "{reports:?}");
    game.reload();
    game.tick(1000);
    assert_eq!(game.world.get::<&Pos>(game.cast().hero).unwrap().x, 2100.0);
}
