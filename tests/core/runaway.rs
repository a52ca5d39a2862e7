//! Scripts that would hang the game are stopped, and busy ones are not.

use downstage::prelude::*;
use downstage::{ReportKind, Settings};
use futures::{StreamExt, channel::mpsc, future::ready};

use crate::rig::*;

/// Returns the message of the one runaway, after checking that a neighbour ran on time.
#[track_caller]
fn runaway(scene: impl FnOnce(&mut Rig)) -> String {
    let mut rig = Rig::new();
    scene(&mut rig);
    rig.spawn(log_after(0.5, "neighbour"));
    rig.tick(3600.0);
    assert_eq!(rig.log(), "neighbour@0.5");
    rig.only_report(ReportKind::Runaway)
}

#[test]
fn a_loop_that_takes_no_time_is_a_fault_that_names_the_line() {
    let line = line!() + 3;
    let script = async {
        loop {
            wait(0.0).await;
        }
    };
    let message = runaway(|rig| drop(rig.spawn(script)));
    assert_eq!(
        message,
        format!("100000 steps with no time passing, the last at {}:{line}", file!())
    );
}

#[test]
fn every_kind_of_instant_action_counts() {
    fn looping<F: Future>(action: impl Fn(Entity) -> F + 'static) {
        let message = runaway(|rig| {
            let actor = rig.actor();
            rig.spawn(async move {
                loop {
                    action(actor).await;
                }
            });
        });
        assert!(message.contains("the last at tests/core/runaway.rs:"), "{message}");
    }
    looping(|actor| actor.tween(x).to(0.0).at_speed(1.0));
    looping(|_| until(|| true));
    looping(|_| join(()));
    looping(|_| join((wait(0.0), wait(0.0))));
    looping(|_| select((ready(()), wait(1.0))));
    looping(|_| forever().timeout(0.0).alongside(wait(1.0)));
    looping(|_| spawn(ready(())));
}

#[test]
fn scripts_that_wake_each_other_for_good_are_stopped() {
    runaway(|rig| {
        let (ping, pong) = (Signal::new(), Signal::new());
        for (hear, say) in [(ping.listen(), pong.clone()), (pong.listen(), ping.clone())] {
            rig.spawn(hear.for_each(move |()| {
                say.emit(());
                ready(())
            }));
        }
        ping.emit(());
    });
    runaway(|rig| {
        let ((ping, pings), (pong, pongs)) = (mpsc::unbounded(), mpsc::unbounded());
        ping.unbounded_send(()).unwrap();
        rig.spawn(pings.map(Ok).forward(pong));
        rig.spawn(pongs.map(Ok).forward(ping));
    });
}

#[test]
fn scripts_that_spawn_each_other_for_good_are_stopped() {
    fn again() {
        spawn(async { again() });
    }
    runaway(|rig| drop(rig.spawn(async { again() })));
}

#[test]
fn a_million_waits_in_one_tick_are_a_fault() {
    let script = async {
        loop {
            wait(0.001).await;
        }
    };
    assert!(
        runaway(|rig| drop(rig.spawn(script))).starts_with("more than 1000000 waits in one tick")
    );
}

#[test]
fn a_spawn_past_the_limit_is_a_fault_and_scripts_that_multiply_die_out() {
    fn multiply() {
        spawn(async { multiply() });
        spawn(async { multiply() });
    }
    let mut rig = Rig::with(Director::with_settings(Settings::default().max_scripts(100)));
    rig.spawn(async { multiply() });
    rig.tick(1.0);
    assert!(rig.director.is_empty());
    assert!(rig.director.reports()[0].message.starts_with("spawns past the limit of 100 scripts"));

    let scripts: Vec<_> = (0..101).map(|_| rig.spawn(forever())).collect();
    assert_eq!(
        (scripts[99].take_result(), scripts[100].take_result()),
        (None, Some(Err(Stopped::Faulted)))
    );
    rig.only_report(ReportKind::Runaway);
}

async fn spin() {
    loop {
        wait(0.0).await;
    }
}

#[test]
fn the_script_that_awaits_a_runaway_goes_on_in_the_same_instant() {
    let mut rig = Rig::new();
    rig.spawn(async {
        log(format!("{:?}", spawn(spin()).await));
        spawn(log_after(0.0, "next")).await
    });
    rig.tick(1.0);
    assert_eq!(rig.log(), "Err(Faulted)@0 next@0");
}

#[test]
fn endless_recursion_is_one_fault_and_every_script_that_awaits_it_goes_on() {
    fn recurse() -> Script {
        spawn(async {
            let _ = recurse().await;
            wait(0.0).await;
        })
    }
    let mut rig = Rig::new();
    rig.spawn(async {
        log(format!("{:?}", recurse().await));
        log_after(0.0, "next").await;
    });
    rig.tick(1.0);
    assert_eq!(rig.log(), "Ok(())@0 next@0");
    rig.only_report(ReportKind::Runaway);
}

#[test]
fn restarting_a_runaway_for_good_does_not_hang_the_tick() {
    let mut rig = Rig::new();
    rig.spawn(async {
        loop {
            spawn(spin()).await.unwrap_err();
        }
    });
    rig.tick(1.0);
    assert_eq!((rig.director.reports().len(), rig.director.len()), (17, 1));
}

#[test]
fn a_loop_of_short_waits_is_no_runaway_across_a_long_tick_or_many_hours() {
    let mut rig = Rig::new();
    rig.director.insert_resource(0_u32);
    rig.spawn(async {
        loop {
            wait(0.1).await;
            wait(0.0).await;
            with_resource(|count: &mut u32| *count += 1);
        }
    });
    rig.tick(10.0);
    rig.ticks(15, 3600.0);
    assert_eq!(rig.director.resource(), Some(&540_100_u32));
    assert_eq!(rig.director.reports(), []);
}

#[test]
fn wide_work_in_one_instant_is_no_runaway() {
    const MANY: usize = 120_000;
    let mut rig = Rig::new();
    let script = async {
        join((0..MANY).map(|_| wait(0.0)).collect::<Vec<_>>()).await;
        let scripts: Vec<_> = (0..MANY).map(|_| spawn(wait(0.0))).collect();
        wait(0.001).await;
        let signal = Signal::new();
        let mut listener = signal.listen();
        for script in scripts {
            signal.emit(script.await);
        }
        drop(signal);
        let mut taken = 0;
        while let Winner::First(Some(_)) = select((listener.next(), wait(1.0))).await {
            taken += 1;
        }
        taken
    };
    assert_eq!(rig.run(script), Ok(MANY));
}

fn keep_attached(owner: Entity) {
    owner.attach(forever().finally(move || keep_attached(owner)));
}

#[test]
fn a_clean_up_that_keeps_attaching_to_a_despawned_entity_is_a_runaway() {
    let mut rig = Rig::new();
    let owner = rig.actor();
    rig.run(async move { keep_attached(owner) }).unwrap();
    rig.world.despawn(owner).unwrap();
    rig.tick(0.1);
    assert!(rig.only_report(ReportKind::Runaway).starts_with("its clean-up keeps starting"));
    assert_eq!(rig.director.len(), 0);
}

#[test]
fn a_clean_up_that_keeps_spawning_does_not_hang_shutdown() {
    let mut rig = Rig::new();
    let owner = rig.actor();
    rig.run(async move { keep_attached(owner) }).unwrap();
    rig.director.shutdown(&mut rig.world);
    assert!(rig.only_report(ReportKind::Runaway).starts_with("its clean-up keeps starting"));
    assert_eq!((rig.director.len(), rig.run(async { 7 })), (0, Ok(7)));
}

#[test]
fn a_loop_over_a_wrapper_of_a_ready_future_is_stopped() {
    let mut rig = Rig::new();
    let endings = [
        rig.run(async {
            loop {
                async { Some(()) }.or_fail().await
            }
        }),
        rig.run(async {
            loop {
                async {}.finally(|| ()).await
            }
        }),
        rig.run(async {
            loop {
                needs_player(async {}).await
            }
        }),
    ];
    assert_eq!(endings, [Err::<(), _>(Stopped::Faulted); 3]);
}
