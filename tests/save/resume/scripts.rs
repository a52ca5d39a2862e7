//! Scripts that spawn, await, pause and cancel scripts.

use std::ops::ControlFlow;

use downstage::current_script;

use crate::rig::*;

#[test]
fn a_result_needs_no_serde_and_waits_for_its_parent() {
    struct Loot(u32);

    scene(async |_| {
        let search = spawn(async {
            wait(0.5).await;
            Loot(7)
        });
        wait(2.0).await;
        log(search.await.unwrap().0);
    })
    .gives("7@2");
}

#[test]
fn a_script_that_pauses_itself_stays_at_its_next_await() {
    scene(async |cast: Cast| {
        cast.bell.emit(1);
        wait(0.0).await;
        current_script().pause();
        cast.bell.emit(2);
        wait(0.0).await;
        log("resumed");
    })
    .at(1500, |game| game.main().resume())
    .gives("resumed@1.5");
}

#[test]
fn a_script_that_ends_as_it_resumes_still_has_its_result() {
    scene(async |_| {
        let child = spawn(async {
            current_script().pause();
            wait(0.0).await;
            7
        });
        wait(0.5).await;
        child.resume();
        wait(1.0).await;
        log(child.await.unwrap());
    })
    .gives("7@1.5");
}

#[test]
fn a_script_that_cancels_itself_gets_no_further() {
    scene(async |_| {
        let child = spawn(async {
            wait(0.5).await;
            current_script().cancel();
            log_after(0.0, "too far").await;
        });
        wait(1.5).await;
        log(format!("{:?}", child.await));
    })
    .gives("Err(Cancelled)@1.5");
}

#[test]
fn a_fault_is_reported_once_and_its_orphan_goes_on() {
    scene(async |Cast { hero, .. }| {
        let failing = spawn(async move {
            spawn(log_after(2.0, "orphan"));
            wait(0.5).await;
            async { hero.get::<Pos>().filter(|pos| pos.x > 0.0) }.or_fail().await;
        });
        let panicking = spawn(async {
            wait(0.75).await;
            std::panic::resume_unwind(Box::new("on purpose"));
        });
        wait(1.5).await;
        log(format!("{:?}", (failing.await, panicking.await)));
    })
    .with_reports(2)
    .gives("(Err(Faulted), Err(Faulted))@1.5 orphan@2");
}

#[test]
fn bullets_outlive_their_iteration_and_their_turret() {
    scene(async |_| {
        saved_loop(0_u32, async |shots| {
            *shots += 1;
            let number = *shots;
            let bullet = side_effect(|| with_world(|world| world.spawn((Pos::default(),))));
            bullet.attach(async move {
                bullet.tween(x).to(9.0).over(1.1).await;
                log(number);
                bullet.despawn();
            });
            wait(0.4).await;
            if number == 4 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
        .await;
    })
    .gives("1@1.1 2@1.5 3@1.9 4@2.3");
}

#[test]
fn a_branch_still_ends_with_its_parent() {
    scene(async |_| {
        branch(async {
            branch(forever().finally(|| log("twig")));
            forever().finally(|| log("branch")).await;
        });
        wait(2.0).await;
    })
    .gives("twig@2 branch@2");
}

#[test]
fn a_saved_script_can_be_spawned_or_awaited_inside_another() {
    scene(async |_| {
        let first = spawn(saved("chime", 1));
        side_effect(|| drop(spawn(saved("chime", 4))));
        saved("chime", 2).await;
        log(first.await.is_ok());
    })
    .saves(|saves| saves.script("chime", |halves: u32| log_after(f64::from(halves) / 2.0, halves)))
    .gives("1@0.5 2@1 true@1 4@2");
}

#[test]
fn a_loop_gives_its_result_long_after_it_has_ended() {
    scene(async |_| {
        let sum = saved_loop((0_u32, 0_u32), async |(turn, sum)| {
            *turn += 1;
            *sum += saved_loop(*turn, async |turn| ControlFlow::Break(*turn * 10)).await;
            wait(0.4).await;
            if *turn == 3 { ControlFlow::Break(*sum) } else { ControlFlow::Continue(()) }
        })
        .await;
        log_after(1.0, sum).await;
    })
    .gives("60@2.2");
}

#[test]
fn a_director_that_is_ticked_inside_a_script_writes_nothing_to_its_journal() {
    scene(async |_| {
        let (mut inner, mut world) = (Director::new(), World::new());
        let entity = world.spawn((0.0_f32,));
        inner.spawn(entity.tween(|value: &mut f32| value).to(4.0).over(4.0));
        inner.spawn(async { with_world(|world| world.len()) });
        for _ in 0..2 {
            wait(1.0).await;
            inner.tick(&mut world, 1.0);
            log(*world.get::<&f32>(entity).unwrap());
        }
    })
    .gives("1@1 2@2");
}

#[test]
fn a_restarting_script_starts_from_its_top_and_lets_go_of_what_it_held() {
    let patrol = async |hero: Entity| {
        log("top");
        let _hold = hero.take_over();
        let _guard = guard("guard");
        spawn(log_after(1.5, "unnamed"));
        branch(saved("child", ()));
        with_world(|_| ());
        forever().await;
    };
    let saves = saves_with(async |cast: Cast| drop(cast.hero.attach(log_after(0.5, "own script"))))
        .restarting_script("patrol", patrol)
        .script("child", |()| log_after(1.5, "branch"));
    let mut game = Game::new(saves);
    let Cast { hero, troll, .. } = game.cast();
    game.tick(250);
    game.director.attach(troll, saved("patrol", hero));
    game.tick(750);
    game.reload();
    game.tick(2000);
    game.world.despawn(troll).unwrap();
    game.tick(1000);
    assert_eq!(events(), "top@0.25 top@1 unnamed@2.5 branch@2.5 guard@3 own script@3.25");
    assert_eq!(game.reports(), [""; 0]);
}

#[test]
fn an_unsaved_script_is_gone_after_a_load_with_all_that_it_held() {
    let mut game = Game::new(saves_with(async |Cast { hero, .. }| {
        hero.attach(log_after(0.5, "own script"));
        let menu = async move {
            let _hold = hero.take_over();
            Signal::<()>::new().next().await;
        };
        log(format!("{:?}", spawn(menu).unsaved().await));
    }));
    game.tick(1000);
    game.director.spawn(log_after(0.25, "the host's")).unsaved();
    game.reload();
    game.tick(1000);
    assert_eq!(events(), "Err(Cancelled)@1 own script@1.5");
    assert_eq!(game.reports(), [""; 0]);
    assert_eq!(game.director.len(), 0);
}
