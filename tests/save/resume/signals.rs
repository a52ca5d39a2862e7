//! Signals and their listeners.

use crate::rig::*;

#[test]
fn listeners_hear_in_the_order_in_which_they_began() {
    scene(async |Cast { bell, .. }| {
        for (name, delay) in [("a", 0.9), ("b", 0.6), ("c", 0.3)] {
            let bell = bell.clone();
            spawn(async move {
                wait(delay).await;
                log(format!("{name}{}", bell.next().await));
            });
        }
        wait(2.0).await;
        bell.emit(1);
    })
    .gives("c1@2 b1@2 a1@2");
}

#[test]
fn a_listener_keeps_what_it_has_yet_to_hear() {
    scene(async |Cast { bell, .. }| {
        let mut listener = bell.listen();
        for value in 1..=3 {
            bell.emit(value);
        }
        loop {
            log(listener.next().await.unwrap());
            wait(0.5).await;
        }
    })
    .at(250, |game| game.cast().bell.emit(4))
    .at(2500, |game| game.cast().bell.emit(5))
    .gives("1@0 2@0.5 3@1 4@1.5 5@2.5");
}

#[test]
fn a_listener_outside_a_saved_loop_misses_nothing_between_iterations() {
    scene(async |Cast { bell, .. }| {
        let listener = futures::lock::Mutex::new(bell.listen());
        saved_loop((), async |()| {
            log(listener.lock().await.next().await.unwrap());
            wait(0.5).await;
        })
        .await
    })
    .at(250, |game| (1..=3).for_each(|value| game.cast().bell.emit(value)))
    .at(2500, |game| game.cast().bell.emit(4))
    .gives("1@0.25 2@0.75 3@1.25 4@2.5");
}

#[test]
fn a_signal_that_a_script_has_made_closes_when_it_is_dropped() {
    scene(async |_| {
        let door = Signal::<Option<()>>::saved();
        let mut listener = door.listen();
        spawn(async move {
            wait(0.5).await;
            door.emit(Some(()));
            wait(1.0).await;
        });
        log(format!("{:?}", listener.next().await));
        log(format!("{:?}", listener.next().await));
    })
    .gives("Some(Some(()))@0.5 None@1.5");
}

#[test]
fn next_where_passes_over_the_same_values() {
    scene(async |cast: Cast| log(cast.bell.next_where(|value| value % 2 == 0).await))
        .at(500, |game| game.cast().bell.emit(1))
        .at(1500, |game| game.cast().bell.emit(2))
        .gives("2@1.5");
}

#[test]
fn a_paused_script_keeps_its_wake() {
    scene(async |cast: Cast| log(cast.bell.next().await))
        .at(250, |game| game.main().pause())
        .at(1000, |game| game.cast().bell.emit(1))
        .at(2000, |game| game.main().resume())
        .gives("1@2");
}
