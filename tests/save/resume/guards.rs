//! Guards run once, and what they hold stays held.

use downstage::AutoPilot;

use crate::rig::*;

#[test]
fn past_guards_do_not_run_again_and_held_ones_still_run() {
    scene(async |_| {
        let _held = guard("held");
        drop(guard("past"));
        wait(0.5).finally(|| log("finally")).await;
        forever().finally(|| log("cut short")).await;
    })
    .at(2000, |game| game.main().cancel())
    .gives("past@0 finally@0.5 cut short@2 held@2");
}

#[test]
fn destructors_in_a_cancelled_child_and_in_a_past_guard_are_not_repeated() {
    struct Fine(Entity);
    impl Drop for Fine {
        fn drop(&mut self) {
            // A director that is dropped has an empty world.
            if self.0.with(|pos: &mut Pos| pos.x -= 1.0).is_some() {
                log("fined");
            }
        }
    }

    scene(async |Cast { hero, .. }| {
        let child = spawn(async move {
            let _fine = Fine(hero);
            forever().await;
        });
        wait(0.5).await;
        child.cancel();
        let fine = Fine(hero);
        wait(0.5).finally(move || drop(fine)).await;
        wait(0.5).await;
        log(x_of(hero));
    })
    .gives("fined@0.5 fined@1 -2@1.5");
}

#[test]
fn an_entity_is_handed_back_when_its_last_hold_goes() {
    scene(async |Cast { hero, .. }| {
        hero.attach(log_after(0.5, "own script"));
        wait(0.25).await;
        for secs in [1.0, 0.5] {
            spawn(async move {
                let _hold = hero.take_over();
                wait(secs).await;
            });
        }
        for _ in 0..2 {
            wait(0.75).await;
            log(hero.with(|_: &mut AutoPilot| ()).is_some());
        }
    })
    .gives("true@1 own script@1.5 false@1.75");
}

#[test]
fn pause_guards_are_counted_and_cancel_guards_cancel() {
    scene(async |_| {
        let worker = spawn(log_after(0.5, "worked"));
        let _helper = spawn(forever().finally(|| log("helper"))).cancel_on_drop();
        wait(0.25).await;
        let (first, second) = (worker.pause_guard(), worker.pause_guard());
        wait(0.5).await;
        drop(first);
        wait(0.5).await;
        drop(second);
        wait(1.0).await;
    })
    .gives("worked@1.5 helper@2.25");
}

#[test]
fn a_semaphore_keeps_its_permits_and_its_queue() {
    scene(async |_| {
        let tokens = Semaphore::new(1);
        for (name, delay) in [("a", 0.4), ("b", 0.2), ("c", 0.0)] {
            let tokens = tokens.clone();
            spawn(async move {
                wait(delay).await;
                let _token = tokens.acquire().await;
                log_after(0.75, name).await;
            });
        }
        wait(1.0).await;
        log(tokens.try_acquire().is_some());
        wait(1.5).await;
        log(tokens.available());
    })
    .gives("c@0.75 false@1 b@1.5 a@2.25 1@2.5");
}
